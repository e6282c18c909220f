/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "cli/plumb-plan-arguments.h"

#include <glib/gi18n.h>
#include <string.h>

#include "base/plumb-error.h"
#include "cli/plumb-command.h"
#include "io/plumb-number.h"
#include "metrics/capacity/plan/plumb-event-parse.h"
#include "metrics/capacity/plan/plumb-lookup.h"
#include "metrics/capacity/plan/plumb-plan-parse.h"
#include "project/capacity/plumb-capacity-parts.h"
#include "project/plumb-metric-parts.h"

/* The pattern holds the equals signs here, so the split is at the first. */
static gboolean
add_pool (PlumbSetup *setup, const char *assignment, GError **error)
{
  g_auto (GStrv) parts = g_strsplit (assignment, "=", 2);

  if (g_strv_length (parts) < 2 || *parts[0] == '\0')
    {
      g_set_error (error, G_OPTION_ERROR, G_OPTION_ERROR_BAD_VALUE,
                   _ ("“%s” is not of the form NAME=PATTERN"), assignment);
      return FALSE;
    }

  plumb_setup_set_pool (setup, parts[0], parts[1]);

  return TRUE;
}

static gboolean
add_workloads (PlumbSetup *setup, const PlumbTable *table, const char *pattern, GError **error)
{
  g_autoptr (GArray) matches = NULL;

  if (plumb_setup_find_pool (setup, pattern) != NULL)
    {
      plumb_setup_add_workload (setup, pattern);
      return TRUE;
    }

  matches = plumb_lookup_require (table, table->n_metrics, pattern, error);
  for (guint i = 0; matches != NULL && i < matches->len; i++)
    plumb_setup_add_workload (setup, table->metrics[g_array_index (matches, guint, i)].name);

  return matches != NULL;
}

static gboolean
edit_setup (const PlumbPlanArguments *self,
            PlumbSetup *setup,
            const PlumbTable *table,
            GError **error)
{
  for (GStrv pool = self->pools; pool != NULL && *pool != NULL; pool++)
    if (!add_pool (setup, *pool, error))
      return FALSE;

  for (GStrv pattern = self->workloads; pattern != NULL && *pattern != NULL; pattern++)
    if (!add_workloads (setup, table, *pattern, error))
      return FALSE;

  for (GStrv forecast = self->forecasts; forecast != NULL && *forecast != NULL; forecast++)
    {
      const char *value;
      g_autofree char *pattern = plumb_command_split_assignment (*forecast, &value, error);

      if (pattern == NULL || !add_workloads (setup, table, pattern, error))
        return FALSE;
    }

  return TRUE;
}

static gboolean
ask_for_workloads (PlumbState *state, GError **error)
{
  g_autoptr (GString) message = g_string_new (_ ("Name the workloads with --set NAME=VALUE."));
  const PlumbSetup *suggestion;

  if (!plumb_state_settle (state, &plumb_part_suggestion, plumb_command_get_monitor (), error))
    return FALSE;

  suggestion = plumb_state_get (state, &plumb_part_suggestion);
  if (suggestion->workloads->len > 0)
    g_string_append_printf (message, " %s", _ ("These metrics look like workloads:"));
  for (guint i = 0; i < suggestion->workloads->len; i++)
    g_string_append_printf (message, "\n  %s", (const char *) suggestion->workloads->pdata[i]);

  g_set_error_literal (error, PLUMB_ERROR, PLUMB_ERROR_TOO_LITTLE, message->str);
  return FALSE;
}

static gboolean
settle_model (const PlumbPlanArguments *self,
              PlumbState *state,
              gboolean stands_alone,
              GError **error)
{
  g_autoptr (PlumbSetup) setup =
      plumb_setup_new (plumb_state_get (state, &plumb_part_capacity_setup));
  const char *submitted = plumb_cluster_metric_names[PLUMB_CLUSTER_SUBMITTED];
  const PlumbTable *table;

  if (!plumb_state_settle (state, &plumb_part_table, plumb_command_get_monitor (), error))
    return FALSE;

  table = plumb_state_get (state, &plumb_part_table);
  if (table == NULL)
    {
      g_set_error_literal (error, PLUMB_ERROR, PLUMB_ERROR_TOO_LITTLE,
                           _ ("The project has no metrics"));
      return FALSE;
    }

  if (stands_alone)
    g_ptr_array_set_size (setup->workloads, 0);
  if (!edit_setup (self, setup, table, error))
    return FALSE;
  if (setup->workloads->len == 0 && plumb_table_find (table, submitted) != PLUMB_NO_METRIC)
    plumb_setup_add_workload (setup, submitted);
  if (setup->workloads->len == 0)
    return ask_for_workloads (state, error);

  plumb_state_take (state, &plumb_part_capacity_setup, g_steal_pointer (&setup));

  return plumb_state_settle (state, &plumb_part_capacity_model, plumb_command_get_monitor (),
                             error);
}

static gboolean
set_peak (PlumbScenario *scenario,
          const PlumbCapacityModel *model,
          const char *name,
          GError **error)
{
  guint peak = PLUMB_PEAK_P95;

  if (!plumb_command_parse_choice ("--peak", name, plumb_peak_names, &peak, error))
    return FALSE;

  for (guint i = 0; i < model->n_workloads; i++)
    {
      const char *metric = model->table->metrics[model->workloads[i].metric].name;
      PlumbForecast forecast = *plumb_scenario_get_forecast (scenario, metric);

      forecast.peak = peak;
      plumb_scenario_set_forecast (scenario, metric, &forecast);
    }

  return TRUE;
}

static gboolean
set_forecast (PlumbScenario *scenario, const PlumbMetric *metric, const char *text, GError **error)
{
  g_auto (PlumbForecast) forecast = {
    .peak = plumb_scenario_get_forecast (scenario, metric->name)->peak
  };

  if (*text == '@')
    {
      forecast.kind = PLUMB_FORECAST_TABLE;
      forecast.dates = plumb_forecast_read_dates (metric, text + 1, error);
      if (forecast.dates == NULL)
        return FALSE;
    }
  else if (!plumb_forecast_parse (&forecast, metric, text, error))
    {
      g_prefix_error (error, "--set %s: ", metric->name);
      return FALSE;
    }

  plumb_scenario_set_forecast (scenario, metric->name, &forecast);

  return TRUE;
}

static gboolean
set_forecasts (PlumbScenario *scenario,
               const PlumbCapacityModel *model,
               const char *assignment,
               GError **error)
{
  const char *text;
  g_autofree char *pattern = plumb_command_split_assignment (assignment, &text, NULL);
  g_autoptr (GArray) matches = plumb_capacity_model_match (model, pattern);

  for (guint i = 0; i < matches->len; i++)
    if (!set_forecast (scenario, &model->table->metrics[g_array_index (matches, guint, i)], text,
                       error))
      return FALSE;

  return TRUE;
}

static gboolean
set_horizon (PlumbScenario *scenario, const char *text, GError **error)
{
  const char *unit = NULL;
  double months;

  if (!plumb_number_parse_typed (text, &months, &unit, NULL) || unit != NULL || months < 0
      || months > PLUMB_MAX_HORIZON_MONTHS)
    {
      g_set_error (error, G_OPTION_ERROR, G_OPTION_ERROR_BAD_VALUE,
                   _ ("--horizon must be a number of months up to %d, not “%s”"),
                   PLUMB_MAX_HORIZON_MONTHS, text);
      return FALSE;
    }

  scenario->horizon_months = months;

  return TRUE;
}

/* The name of the one pool that @pattern matches, or else @pattern, which the plan then refuses. */
static const char *
name_pool (const PlumbCapacityModel *model, const char *pattern)
{
  const char *found = NULL;

  for (guint i = 0; i < model->table->n_metrics; i++)
    if (plumb_capacity_model_get_census (model, i) != NULL
        && g_pattern_match_simple (pattern, model->table->metrics[i].name))
      {
        if (found != NULL)
          return pattern;
        found = model->table->metrics[i].name;
      }

  return found != NULL ? found : pattern;
}

/* A service's pool is named after its total, whose labels hold equals signs too. */
static gboolean
set_loss (PlumbScenario *scenario,
          const PlumbCapacityModel *model,
          const char *assignment,
          GError **error)
{
  const char *sign = strrchr (assignment, '=');
  const gboolean has_count = sign != NULL && strpbrk (sign, "}*") == NULL;
  g_autofree char *pool =
      has_count ? g_strndup (assignment, sign - assignment) : g_strdup (assignment);
  guint64 n_lost = 1;

  if (has_count && !g_ascii_string_to_unsigned (sign + 1, 10, 0, G_MAXINT, &n_lost, error))
    {
      g_prefix_error (error, "--lose: ");
      return FALSE;
    }

  plumb_scenario_set_loss (scenario, n_lost > 0 ? name_pool (model, pool) : NULL, n_lost);

  return TRUE;
}

static gboolean
edit_events (const PlumbPlanArguments *self,
             PlumbScenario *scenario,
             const PlumbCapacityModel *model,
             GError **error)
{
  for (GStrv name = self->removed_events; name != NULL && *name != NULL; name++)
    {
      int index = plumb_event_edits_find (scenario->events, *name);

      if (index < 0)
        {
          g_set_error (error, PLUMB_ERROR, PLUMB_ERROR_INVALID, _ ("There is no “%s” to remove"),
                       *name);
          return FALSE;
        }
      g_array_remove_index (scenario->events, index);
    }

  for (GStrv event = self->events; event != NULL && *event != NULL; event++)
    {
      const char *text;
      g_autofree char *name = plumb_command_split_assignment (*event, &text, error);

      if (name == NULL || !plumb_scenario_parse_event (scenario, model, name, text, error))
        {
          g_prefix_error (error, "--event %s: ", *event);
          return FALSE;
        }
    }

  return TRUE;
}

static gboolean
edit_scenario (const PlumbPlanArguments *self,
               PlumbScenario *scenario,
               const PlumbCapacityModel *model,
               GError **error)
{
  if (self->peak != NULL && !set_peak (scenario, model, self->peak, error))
    return FALSE;

  for (GStrv forecast = self->forecasts; forecast != NULL && *forecast != NULL; forecast++)
    if (!set_forecasts (scenario, model, *forecast, error))
      return FALSE;

  if (self->scale != NULL && !plumb_scale_parse (self->scale, &scenario->scale, error))
    {
      g_prefix_error (error, "--scale: ");
      return FALSE;
    }

  if (self->commentary != NULL)
    plumb_scenario_set_commentary (scenario, self->commentary);

  return edit_events (self, scenario, model, error)
         && (self->horizon == NULL || set_horizon (scenario, self->horizon, error))
         && (self->loss == NULL || set_loss (scenario, model, self->loss, error));
}

/* Makes the scenario to edit the current one. */
static gboolean
choose_scenario (const PlumbPlanArguments *self,
                 PlumbPlanning *planning,
                 const char *name,
                 gboolean stands_alone,
                 GError **error)
{
  guint existing = 0;
  gboolean exists = name != NULL && plumb_planning_find_scenario (planning, name, &existing);

  if (self->scenario != NULL
      && !plumb_planning_find_scenario (planning, self->scenario, &planning->current))
    {
      g_set_error (error, PLUMB_ERROR, PLUMB_ERROR_INVALID, _ ("There is no scenario called “%s”"),
                   self->scenario);
      return FALSE;
    }

  if (exists && (self->scenario == NULL || planning->current == existing))
    planning->current = existing;
  else if (name != NULL)
    plumb_planning_add_scenario (
        planning, name, self->scenario != NULL ? plumb_planning_get_current (planning) : NULL);
  else if (stands_alone)
    plumb_planning_add_scenario (planning, "Forecast", NULL); /* Untranslated, for the JSON. */

  if (exists && planning->current != existing)
    plumb_planning_remove_scenario (planning, existing);

  return TRUE;
}

void
plumb_plan_arguments_add (PlumbPlanArguments *self, GOptionContext *context)
{
  const GOptionEntry entries[] = {
    { "set", 0, 0, G_OPTION_ARG_STRING_ARRAY, &self->forecasts,
      N_ ("Forecast a workload: 1.2k, 3x, 5%/month, trend or @FILE.csv"), N_ ("NAME=VALUE") },
    { "workload", 0, 0, G_OPTION_ARG_STRING_ARRAY, &self->workloads,
      N_ ("A workload that stays at last month’s peak"), N_ ("NAME") },
    { "peak", 0, 0, G_OPTION_ARG_STRING, &self->peak,
      N_ ("What counts as a month’s peak (default: p95)"), "p95|p99|max" },
    { "scale", 0, 0, G_OPTION_ARG_STRING, &self->scale, N_ ("Scale all workloads: +20% or 2x"),
      N_ ("SIZE") },
    { "event", 0, 0, G_OPTION_ARG_STRING_ARRAY, &self->events,
      N_ ("Confirm, change or add an event: Sale=2030-11-29,4d,+30%"), N_ ("NAME=DETAILS") },
    { "remove-event", 0, 0, G_OPTION_ARG_STRING_ARRAY, &self->removed_events,
      N_ ("Discard what the scenario says of an event"), N_ ("NAME") },
    { "horizon", 0, 0, G_OPTION_ARG_STRING, &self->horizon,
      N_ ("How far ahead to plan (default: 12)"), N_ ("MONTHS") },
    { "pool", 0, 0, G_OPTION_ARG_STRING_ARRAY, &self->pools,
      N_ ("Sum the matching replicas into one resource"), N_ ("POOL=PATTERN") },
    { "lose", 0, 0, G_OPTION_ARG_STRING, &self->loss, N_ ("Plan for the loss of replicas"),
      N_ ("POOL[=COUNT]") },
    { "commentary", 0, 0, G_OPTION_ARG_STRING, &self->commentary,
      N_ ("Your own words for the report’s first page"), N_ ("TEXT") },
    { "scenario", 0, 0, G_OPTION_ARG_STRING, &self->scenario, N_ ("Start from a saved scenario"),
      N_ ("NAME") },
    { NULL },
  };

  g_option_context_add_main_entries (context, entries, GETTEXT_PACKAGE);
  plumb_limit_arguments_add (&self->resources, context);
}

void
plumb_plan_arguments_clear (PlumbPlanArguments *self)
{
  g_free (self->scenario);
  g_strfreev (self->forecasts);
  g_strfreev (self->workloads);
  g_free (self->peak);
  g_free (self->scale);
  g_strfreev (self->events);
  g_strfreev (self->removed_events);
  g_free (self->horizon);
  g_strfreev (self->pools);
  g_free (self->loss);
  g_free (self->commentary);
  plumb_limit_arguments_clear (&self->resources);
}

gboolean
plumb_plan_arguments_make_changes (const PlumbPlanArguments *self)
{
  return self->forecasts != NULL || self->workloads != NULL || self->peak != NULL
         || self->scale != NULL || self->events != NULL || self->removed_events != NULL
         || self->horizon != NULL || self->pools != NULL || self->loss != NULL
         || plumb_limit_arguments_make_changes (&self->resources) || self->commentary != NULL;
}

gboolean
plumb_plan_arguments_apply (const PlumbPlanArguments *self,
                            PlumbState *state,
                            const char *name,
                            GError **error)
{
  gboolean stands_alone = name == NULL && plumb_plan_arguments_stand_alone (self);
  g_autoptr (PlumbPlanning) planning =
      plumb_planning_new (plumb_state_get (state, &plumb_part_capacity_planning));
  PlumbCapacityModel *model;

  if (!choose_scenario (self, planning, name, stands_alone, error)
      || !plumb_limit_arguments_settle_kinds (&self->resources, state, error)
      || !settle_model (self, state, stands_alone, error))
    return FALSE;

  model = plumb_state_get (state, &plumb_part_capacity_model);
  if (!edit_scenario (self, plumb_planning_get_current (planning), model, error)
      || !plumb_limit_arguments_apply (&self->resources, planning, model, error))
    return FALSE;

  plumb_state_take (state, &plumb_part_capacity_planning, g_steal_pointer (&planning));

  return TRUE;
}

PlumbPlan *
plumb_plan_arguments_plan (const PlumbPlanArguments *self, PlumbState *state, GError **error)
{
  PlumbPlanning *planning;

  if (!plumb_plan_arguments_apply (self, state, NULL, error))
    return NULL;

  planning = plumb_state_get (state, &plumb_part_capacity_planning);

  return plumb_plan_new (plumb_state_get (state, &plumb_part_capacity_model), planning,
                         planning->current, error);
}

gboolean
plumb_plan_arguments_stand_alone (const PlumbPlanArguments *self)
{
  return self->scenario == NULL && (self->forecasts != NULL || self->workloads != NULL);
}
