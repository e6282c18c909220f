/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include <glib/gi18n.h>

#include "cli/plumb-commands.h"
#include "cli/plumb-model-arguments.h"
#include "jobs/automata/plumb-model-file.h"
#include "jobs/automata/plumb-model-share.h"

static void
note_withheld (const PlumbModel *model, const PlumbModel *shared)
{
  g_autofree char *names = plumb_model_describe_withheld_names (shared);

  plumb_command_note (_ ("Jobs withheld: %.0f of %.0f"),
                      plumb_model_get_n_jobs (model) - plumb_model_get_n_jobs (shared),
                      plumb_model_get_n_jobs (model));
  if (names == NULL)
    return;

  plumb_command_note ("%s", names);
  for (guint i = 0; i < model->sources->len; i++)
    {
      const PlumbSource *source = plumb_model_get_source (model, i);

      if (source->traces != NULL && plumb_traces_get_public_names (source->traces) == NULL)
        plumb_command_note (
            _ ("The source “%s” was learnt by an earlier release, and does not say which names are public. Learn it again to share those"),
            source->id);
    }
}

PlumbExit
plumb_command_dfa_share (GOptionContext *context, GStrv *arguments, GError **error)
{
  g_autoptr (PlumbOptionArguments) typed = NULL;
  PlumbSharePolicy policy;
  g_auto (PlumbModelArguments) given = { NULL };
  g_autoptr (PlumbModel) model = NULL;
  g_autoptr (PlumbModel) shared = NULL;

  plumb_model_arguments_init (&given, context, FALSE);
  typed = plumb_option_arguments_add (context, &plumb_share_option_set);
  plumb_options_init (&plumb_share_option_set, &policy, NULL);
  if (!plumb_command_parse (context, NULL, arguments, 1, 1, error)
      || !plumb_model_arguments_check (&given, (const char *const *) *arguments, error)
      || !plumb_option_arguments_apply (typed, &policy, NULL, error))
    return PLUMB_EXIT_FAILED;

  model = plumb_model_load ((*arguments)[0], error);
  if (model == NULL)
    return PLUMB_EXIT_FAILED;

  shared = plumb_model_share (model, &policy, plumb_command_get_monitor (), error);
  if (shared == NULL)
    g_prefix_error (error, "%s: ", (*arguments)[0]);
  else
    note_withheld (model, shared);

  return plumb_model_arguments_write (&given, shared, error);
}
