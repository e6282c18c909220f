/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include <glib/gi18n.h>

#include "cli/plumb-commands.h"
#include "cli/plumb-model-arguments.h"
#include "cli/plumb-trace-arguments.h"

static void
note_left_out (const PlumbTraces *traces)
{
  guint n_refused = plumb_traces_count_jobs (traces, PLUMB_TRACE_NOT_EXAMPLE);

  if (n_refused > 0)
    plumb_command_note (ngettext ("Left out %u trace that is not labelled as accepted",
                                  "Left out %u traces that are not labelled as accepted",
                                  n_refused),
                        n_refused);
}

PlumbExit
plumb_command_dfa_learn (GOptionContext *context, GStrv *arguments, GError **error)
{
  g_autoptr (PlumbTraceArguments) logs = plumb_trace_arguments_new (context);
  g_auto (PlumbModelArguments) given = { NULL };
  g_autoptr (PlumbTraces) traces = NULL;
  g_autoptr (PlumbModel) model = NULL;

  plumb_model_arguments_init (&given, context, TRUE);
  if (!plumb_command_parse (context, NULL, arguments, 1, G_MAXUINT, error)
      || !plumb_model_arguments_check (&given, (const char *const *) *arguments, error))
    return PLUMB_EXIT_FAILED;

  traces = plumb_trace_arguments_read (logs, (const char *const *) *arguments, error);
  if (traces == NULL)
    return PLUMB_EXIT_FAILED;

  note_left_out (traces);
  model = plumb_model_learn (traces, &given.options, &(PlumbSourceName){ NULL, given.revision },
                             plumb_command_get_monitor (), error);
  if (model == NULL)
    g_prefix_error (error, "%s: ", (*arguments)[0]);

  return plumb_model_arguments_write (&given, model, error);
}
