/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include <glib/gi18n.h>

#include "cli/plumb-commands.h"
#include "cli/plumb-model-arguments.h"
#include "jobs/automata/plumb-model-file.h"
#include "jobs/automata/plumb-model-share.h"

static gboolean
make_policy (const char *fields, int min_jobs, PlumbSharePolicy *policy, GError **error)
{
  if (min_jobs < 1)
    {
      g_set_error_literal (error, G_OPTION_ERROR, G_OPTION_ERROR_BAD_VALUE,
                           _ ("--min-jobs takes a number from 1"));
      return FALSE;
    }

  policy->min_jobs = min_jobs;
  return fields == NULL || plumb_fields_parse (fields, &policy->fields, error);
}

PlumbExit
plumb_command_dfa_share (GOptionContext *context, GStrv *arguments, GError **error)
{
  PlumbSharePolicy policy = PLUMB_SHARE_POLICY_DEFAULT;
  g_autofree char *fields = NULL;
  int min_jobs = PLUMB_SHARE_MIN_JOBS;
  const GOptionEntry entries[] = {
    { "fields", 0, 0, G_OPTION_ARG_STRING, &fields,
      N_ ("What may be shared; by default organisation, gateway, queue, node-group and outcome"),
      N_ ("FIELD,…") },
    { "min-jobs", 0, 0, G_OPTION_ARG_INT, &min_jobs,
      N_ ("Withhold paths of fewer jobs than this; by default 5"), "N" },
    G_OPTION_ENTRY_NULL,
  };
  g_auto (PlumbModelArguments) given = { NULL };
  g_autoptr (PlumbModel) model = NULL;
  g_autoptr (PlumbModel) shared = NULL;

  plumb_model_arguments_init (&given, context, FALSE);
  if (!plumb_command_parse (context, entries, arguments, 1, 1, error)
      || !plumb_model_arguments_check (&given, (const char *const *) *arguments, error)
      || !make_policy (fields, min_jobs, &policy, error))
    return PLUMB_EXIT_FAILED;

  model = plumb_model_load ((*arguments)[0], error);
  if (model == NULL)
    return PLUMB_EXIT_FAILED;

  shared = plumb_model_share (model, &policy, plumb_command_get_monitor (), error);
  if (shared == NULL)
    g_prefix_error (error, "%s: ", (*arguments)[0]);
  else
    plumb_command_note (_ ("Jobs withheld: %.0f of %.0f"),
                        plumb_model_get_n_jobs (model) - plumb_model_get_n_jobs (shared),
                        plumb_model_get_n_jobs (model));

  return plumb_model_arguments_write (&given, shared, error);
}
