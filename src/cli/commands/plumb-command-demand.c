/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "cli/plumb-commands.h"

#include <glib/gi18n.h>

#include "cli/plumb-plan-arguments.h"
#include "present/tables/plumb-demand-listings.h"
#include "present/text/plumb-demand-words.h"
#include "present/text/plumb-plan-words.h"

static void
print_workload (const PlumbPlan *plan, guint position)
{
  const PlumbWorkload *workload = &plan->model->workloads[position];
  g_autofree char *forecast = plumb_word_forecast (plan, position);
  g_autofree char *trend = plumb_describe_trend (plan, position);
  const PlumbTrendBacktest *backtest =
      plumb_demand_get_backtest (plan->model, plan->scenario, position);

  plumb_command_print ("%s: %s\n\n", plan->model->table->metrics[workload->metric].name, forecast);
  plumb_command_print_section (plumb_listing_of_months (plan, position));
  plumb_command_print_section (plumb_listing_of_coming_events (plan, position));
  plumb_command_print_section (plumb_listing_of_trend_backtest (plan, position));
  if (workload->trend.is_known)
    plumb_command_print ("%s\n%s\n", plumb_describe_trend_backtest (backtest), trend);
}

static void
print_json (const PlumbPlan *plan)
{
  const PlumbCapacityModel *model = plan->model;
  g_autoptr (PlumbJsonWriter) json = plumb_json_writer_new ();

  plumb_json_begin_object (json, NULL);
  plumb_json_begin_array (json, "workloads");
  for (guint i = 0; i < model->n_workloads; i++)
    {
      plumb_json_begin_object (json, NULL);
      plumb_json_add_string (json, "metric",
                             model->table->metrics[model->workloads[i].metric].name);
      plumb_demand_write_json (plan, i, json);
      plumb_json_end_object (json);
    }
  plumb_json_end_array (json);
  plumb_json_end_object (json);
  plumb_command_print_json (json);
}

PlumbExit
plumb_command_demand (GOptionContext *context, GStrv *arguments, GError **error)
{
  g_auto (PlumbPlanArguments) options = { 0 };
  g_autoptr (PlumbState) state = NULL;
  g_autoptr (PlumbPlan) plan = NULL;
  gboolean as_json = FALSE;
  const GOptionEntry entries[] = {
    { "json", 0, 0, G_OPTION_ARG_NONE, &as_json, N_ ("Print JSON"), NULL },
    { NULL },
  };

  plumb_plan_arguments_add (&options, context);
  if (!plumb_command_parse (context, entries, arguments, 1, 1, error)
      || (state = plumb_state_load ((*arguments)[0], plumb_command_get_monitor (), error)) == NULL
      || (plan = plumb_plan_arguments_plan (&options, state, error)) == NULL)
    return PLUMB_EXIT_FAILED;

  if (as_json)
    print_json (plan);

  for (guint i = 0; !as_json && i < plan->model->n_workloads; i++)
    {
      plumb_command_print ("%s", i > 0 ? "\n" : "");
      print_workload (plan, i);
    }

  return PLUMB_EXIT_DONE;
}
