/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "cli/plumb-commands.h"

#include <glib/gi18n.h>
#include <string.h>

#include "base/plumb-error.h"
#include "cli/plumb-plan-arguments.h"
#include "cli/plumb-output-arguments.h"
#include "metrics/capacity/plan/plumb-lookup.h"
#include "present/drawing/plumb-export.h"
#include "present/report/plumb-plan-chart.h"
#include "present/report/plumb-report.h"
#include "present/text/plumb-short-names.h"
#include "project/capacity/plumb-review-parts.h"
#include "project/notes/plumb-notes.h"

typedef struct
{
  PlumbPlanArguments plan;
  PlumbOutputArguments output;
  char *subject;
  char *metric;
  char *axis;
  PlumbReportFormat report_format;
  PlumbImageFormat image_format;
} Options;

static void
clear_options (Options *self)
{
  plumb_plan_arguments_clear (&self->plan);
  plumb_output_arguments_clear (&self->output);
  g_free (self->subject);
  g_free (self->metric);
  g_free (self->axis);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Options, clear_options)

/* Neither the project nor a table of dates may be replaced. */
static gboolean
check_output (PlumbOutputArguments *output,
              const char *project,
              const PlumbPlanArguments *options,
              GError **error)
{
  g_autoptr (GPtrArray) inputs = g_ptr_array_new ();

  g_ptr_array_add (inputs, (gpointer) project);
  for (GStrv forecast = options->forecasts; forecast != NULL && *forecast != NULL; forecast++)
    if (strstr (*forecast, "=@") != NULL)
      g_ptr_array_add (inputs, g_strrstr (*forecast, "=@") + strlen ("=@"));
  g_ptr_array_add (inputs, NULL);

  return plumb_output_arguments_check (output, PLUMB_OUTPUT_EXPORT,
                                       (const char *const *) inputs->pdata, error);
}

static gboolean
choose_format (Options *options, GError **error)
{
  if (options->metric != NULL)
    return plumb_image_format_from_path (options->output.path, &options->image_format, error);

  if (options->axis == NULL
      && plumb_report_format_from_path (options->output.path, &options->report_format))
    return TRUE;

  g_set_error_literal (error, PLUMB_ERROR, PLUMB_ERROR_INVALID,
                       _ ("A report’s name must end in .pdf, .html, .csv or .json. "
                          "For one chart, as .svg, .png or .pdf, give --metric"));
  return FALSE;
}

static guint
find_metric (const PlumbCapacityModel *model, const char *pattern, GError **error)
{
  g_autoptr (GArray) matches = plumb_capacity_model_match (model, pattern);

  if (matches->len == 1)
    return g_array_index (matches, guint, 0);

  if (matches->len == 0)
    plumb_lookup_set_error (model->table, pattern, error);
  else
    g_set_error (error, PLUMB_ERROR, PLUMB_ERROR_AMBIGUOUS,
                 _ ("A chart is of one metric, and “%s” matches several, such as “%s”"), pattern,
                 model->table->metrics[g_array_index (matches, guint, 0)].name);

  return PLUMB_NO_METRIC;
}

static gboolean
write_chart (const Options *options, const PlumbPlan *plan, GStrv names, GError **error)
{
  guint metric = find_metric (plan->model, options->metric, error), kind;
  g_autoptr (PlumbChart) chart = NULL;

  if (metric == PLUMB_NO_METRIC)
    return FALSE;

  kind = plumb_plan_chart_choose (plan, metric);
  if (options->axis != NULL
      && !plumb_command_parse_choice ("--by", options->axis, plumb_plan_chart_kind_names, &kind,
                                      error))
    return FALSE;

  chart = plumb_plan_chart_new (plan, metric,
                                options->subject != NULL ? options->subject : names[metric], kind);

  return plumb_drawing_export (&(PlumbDrawing){ PLUMB_CHART_EXPORT_WIDTH, PLUMB_CHART_EXPORT_HEIGHT,
                                                plumb_chart_draw, chart },
                               options->image_format, options->output.path,
                               plumb_command_get_monitor (), error);
}

static gboolean
run (const Options *options, const char *path, GError **error)
{
  g_autoptr (PlumbState) state = plumb_state_load (path, plumb_command_get_monitor (), error);
  g_autoptr (PlumbPlan) plan = NULL;
  g_autofree char *project_name = plumb_state_file_get_name (path);
  g_auto (GStrv) names = NULL;

  if (state == NULL || (plan = plumb_plan_arguments_plan (&options->plan, state, error)) == NULL)
    return FALSE;

  names = plumb_name_metrics (plan->model->table, plan->model->first_pool,
                              plumb_state_get (state, &plumb_part_notes));
  if (options->metric != NULL)
    return write_chart (options, plan, names, error);

  return plumb_report_write (
      &(PlumbReport){ .plan = plan,
                      .names = (const char *const *) names,
                      .subject = options->subject != NULL ? options->subject : project_name,
                      .compares = !plumb_plan_arguments_stand_alone (&options->plan),
                      .frozen = plumb_state_get (state, &plumb_part_frozen_plan),
                      .format = options->report_format },
      options->output.path, plumb_command_get_monitor (), error);
}

PlumbExit
plumb_command_report (GOptionContext *context, GStrv *arguments, GError **error)
{
  g_auto (Options) options = { 0 };
  const GOptionEntry entries[] = {
    { "title", 0, 0, G_OPTION_ARG_STRING, &options.subject,
      N_ ("What the plan is for (default: the project’s name)"), N_ ("TEXT") },
    { "metric", 0, 0, G_OPTION_ARG_STRING, &options.metric,
      N_ ("Write only this resource’s chart, as SVG, PNG or PDF"), N_ ("NAME") },
    { "by", 0, 0, G_OPTION_ARG_STRING, &options.axis,
      N_ ("What to chart it against (default: whichever says more)"), "load|time" },
    { NULL },
  };

  plumb_output_arguments_add (&options.output, context,
                              N_ ("The PDF, HTML, CSV or JSON file to write"), N_ ("FILE"));
  plumb_plan_arguments_add (&options.plan, context);

  return plumb_command_parse (context, entries, arguments, 1, 1, error)
                 && check_output (&options.output, (*arguments)[0], &options.plan, error)
                 && choose_format (&options, error) && run (&options, (*arguments)[0], error)
             ? PLUMB_EXIT_DONE
             : PLUMB_EXIT_FAILED;
}
