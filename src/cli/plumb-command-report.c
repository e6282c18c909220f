/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "cli/plumb-commands.h"

#include <glib/gi18n.h>
#include <string.h>

#include "cli/plumb-plan-arguments.h"
#include "project/notes/plumb-notes.h"
#include "render/plumb-short-names.h"
#include "render/report/plumb-report.h"

/* Neither the project nor a table of dates may be replaced, nor, under any name, another project.
 */
static gboolean
check_output (const char *output,
              const char *project,
              const PlumbPlanArguments *options,
              GError **error)
{
  g_autoptr (GPtrArray) inputs = g_ptr_array_new ();

  g_ptr_array_add (inputs, (gpointer) project);
  for (GStrv forecast = options->forecasts; forecast != NULL && *forecast != NULL; forecast++)
    if (strstr (*forecast, "=@") != NULL)
      g_ptr_array_add (inputs, g_strrstr (*forecast, "=@") + strlen ("=@"));
  if (output != NULL && plumb_archive_has_signature (output))
    g_ptr_array_add (inputs, (gpointer) output);
  g_ptr_array_add (inputs, NULL);

  return plumb_command_check_output (output, (const char *const *) inputs->pdata, TRUE, error);
}

PlumbExit
plumb_command_report (GOptionContext *context, GStrv *arguments, GError **error)
{
  g_auto (PlumbPlanArguments) options = { 0 };
  g_autoptr (PlumbState) state = NULL;
  g_autoptr (PlumbPlan) plan = NULL;
  g_autofree char *output = NULL;
  g_autofree char *subject = NULL;
  g_auto (GStrv) names = NULL;
  const PlumbNotes *notes;
  PlumbReport report = { 0 };
  const GOptionEntry entries[] = {
    { "output", 'o', 0, G_OPTION_ARG_FILENAME, &output,
      N_ ("The PDF, HTML, CSV or JSON file to write"), N_ ("FILE") },
    { "title", 0, 0, G_OPTION_ARG_STRING, &subject,
      N_ ("What the plan is for (default: the project’s name)"), N_ ("TEXT") },
    { NULL },
  };

  plumb_plan_arguments_add (&options, context);
  if (!plumb_command_parse (context, entries, arguments, 1, 1, error)
      || !check_output (output, (*arguments)[0], &options, error)
      || !plumb_report_format_from_path (output, &report.format, error)
      || (state = plumb_state_load ((*arguments)[0], plumb_command_get_monitor (), error)) == NULL
      || (plan = plumb_plan_arguments_plan (&options, state, error)) == NULL)
    return PLUMB_EXIT_FAILED;

  if (subject == NULL)
    subject = plumb_report_name_project ((*arguments)[0]);
  notes = plumb_state_get (state, &plumb_part_notes);
  names = plumb_name_metrics (plan->model->table, plan->model->network->table->n_metrics, notes);

  report.plan = plan;
  report.names = (const char *const *) names;
  report.subject = subject;
  report.compares = !plumb_plan_arguments_stand_alone (&options);

  return plumb_report_write (&report, output, plumb_command_get_monitor (), error)
             ? PLUMB_EXIT_DONE
             : PLUMB_EXIT_FAILED;
}
