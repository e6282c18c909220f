/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "cli/plumb-model-arguments.h"

#include <glib/gi18n.h>

#include "cli/plumb-model-output.h"
#include "jobs/automata/plumb-model-file.h"
#include "jobs/automata/plumb-model-paths.h"

void
plumb_model_arguments_init (PlumbModelArguments *self, GOptionContext *context, gboolean learns)
{
  const GOptionEntry output_entries[] = {
    { "json", 0, 0, G_OPTION_ARG_NONE, &self->wants_json, N_ ("Print the result as JSON") },
    G_OPTION_ENTRY_NULL,
  };
  const GOptionEntry learning_entries[] = {

    { "revision", 0, 0, G_OPTION_ARG_INT64, &self->revision,
      N_ ("The revision of a named site’s model; by default the Unix time"), "N" },
    G_OPTION_ENTRY_NULL,
  };

  *self = (PlumbModelArguments){ .revision = g_get_real_time () / G_USEC_PER_SEC };
  plumb_output_arguments_add (&self->output, context, N_ ("The model file to write"),
                              N_ ("MODEL.json"));
  g_option_context_add_main_entries (context, output_entries, GETTEXT_PACKAGE);
  plumb_options_init (&plumb_model_option_set, &self->options, NULL);
  if (!learns)
    return;

  self->typed = plumb_option_arguments_add (context, &plumb_model_option_set);
  g_option_context_add_main_entries (context, learning_entries, GETTEXT_PACKAGE);
}

void
plumb_model_arguments_clear (PlumbModelArguments *self)
{
  plumb_output_arguments_clear (&self->output);
  g_clear_pointer (&self->typed, plumb_option_arguments_free);
}

gboolean
plumb_model_arguments_check (PlumbModelArguments *self, const char *const *inputs, GError **error)
{
  if (self->revision < 0 || self->revision > PLUMB_MODEL_MAX_REVISION)
    {
      g_set_error_literal (error, G_OPTION_ERROR, G_OPTION_ERROR_BAD_VALUE,
                           _ ("--revision takes a number from 0 to 2^53"));
      return FALSE;
    }

  if (self->typed != NULL
      && !plumb_option_arguments_apply (self->typed, &self->options, NULL, error))
    return FALSE;

  return plumb_output_arguments_check (&self->output, PLUMB_OUTPUT_DOCUMENT, inputs, error);
}

PlumbExit
plumb_model_arguments_write (PlumbModelArguments *self, const PlumbModel *model, GError **error)
{
  if (model == NULL || !plumb_model_save (model, self->output.path, &self->output.tag, error))
    return PLUMB_EXIT_FAILED;

  if (self->wants_json)
    plumb_model_print_json (model);
  else
    plumb_model_print_summary (model);

  return PLUMB_EXIT_DONE;
}

PlumbTraces *
plumb_model_read_logs (const PlumbModel *model,
                       PlumbTraceArguments *logs,
                       const char *const *paths,
                       GError **error)
{
  g_autoptr (PlumbJobs) jobs = plumb_trace_arguments_read_jobs (logs, paths, error);

  if (jobs == NULL)
    return NULL;

  return plumb_model_make_traces (model, jobs, plumb_trace_arguments_get_path_options (logs),
                                  plumb_command_get_monitor (), error);
}
