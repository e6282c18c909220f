/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "project/capacity/plumb-capacity-parts.h"

#include <float.h>

static void
save_forecast (PlumbJsonWriter *json, const char *metric, const PlumbForecast *forecast)
{
  plumb_json_begin_object (json, NULL);
  plumb_json_add_string (json, "metric", metric);
  plumb_json_add_string (json, "kind", plumb_forecast_kind_names[forecast->kind]);
  plumb_json_add_double (json, "amount", forecast->amount);
  plumb_json_add_string (json, "peak", plumb_peak_names[forecast->peak]);

  plumb_json_begin_array (json, "dates");
  for (guint i = 0; forecast->dates != NULL && i < forecast->dates->len; i++)
    {
      const PlumbDatedValue *point = &g_array_index (forecast->dates, PlumbDatedValue, i);

      plumb_json_begin_object (json, NULL);
      plumb_json_add_double (json, "time", point->seconds);
      plumb_json_add_double (json, "value", point->value);
      plumb_json_end_object (json);
    }
  plumb_json_end_array (json);
  plumb_json_end_object (json);
}

static void
save_capacities (PlumbJsonWriter *json, const PlumbScenario *scenario)
{
  g_autoptr (GList) resources = plumb_scenario_list_capacities (scenario);

  plumb_json_begin_array (json, "capacities");
  for (const GList *link = resources; link != NULL; link = link->next)
    {
      plumb_json_begin_object (json, NULL);
      plumb_json_add_string (json, "metric", link->data);
      plumb_json_add_double (json, "capacity", plumb_scenario_get_capacity (scenario, link->data));
      plumb_json_end_object (json);
    }
  plumb_json_end_array (json);
}

static void
save_event (PlumbJsonWriter *json, const PlumbEventEdit *edit)
{
  plumb_json_begin_object (json, NULL);
  plumb_json_add_string (json, "name", edit->name);
  plumb_json_add_int (json, "day", edit->date);
  plumb_json_add_int (json, "days", edit->n_days);
  plumb_json_add_double (json, "size", edit->size);
  plumb_json_add_boolean (json, "is_yearly", edit->is_yearly);
  plumb_json_add_boolean (json, "is_dismissed", edit->is_dismissed);
  plumb_json_add_int (json, "found_day", edit->found_date);
  plumb_json_add_double (json, "found_factor", edit->found_factor);
  plumb_json_end_object (json);
}

static void
save_scenario (PlumbJsonWriter *json, const PlumbScenario *scenario)
{
  g_autoptr (GList) metrics =
      g_list_sort (g_hash_table_get_keys (scenario->forecasts), (GCompareFunc) g_strcmp0);

  plumb_json_begin_object (json, NULL);
  plumb_json_add_string (json, "name", scenario->name);
  plumb_json_add_double (json, "horizon_months", scenario->horizon_months);
  plumb_json_add_string (json, "lost_pool", scenario->lost_pool);
  plumb_json_add_int (json, "lost_replicas", scenario->n_lost);
  plumb_json_add_string (json, "commentary", scenario->commentary);
  plumb_json_add_double (json, "scale", scenario->scale);
  save_capacities (json, scenario);

  plumb_json_begin_array (json, "events");
  for (guint i = 0; i < scenario->events->len; i++)
    save_event (json, &g_array_index (scenario->events, PlumbEventEdit, i));
  plumb_json_end_array (json);

  plumb_json_begin_array (json, "forecasts");
  for (const GList *link = metrics; link != NULL; link = link->next)
    save_forecast (json, link->data, plumb_scenario_get_forecast (scenario, link->data));
  plumb_json_end_array (json);
  plumb_json_end_object (json);
}

static void
save_limit (PlumbJsonWriter *json, const PlumbLimit *limit)
{
  plumb_json_begin_object (json, NULL);
  plumb_json_add_string (json, "pattern", limit->pattern);
  plumb_json_add_double (json, "capacity", limit->capacity);
  plumb_json_add_double (json, "target", limit->target);
  plumb_json_add_double (json, "unit_size", limit->unit_size);
  plumb_json_add_string (json, "unit_name", limit->unit_name);
  plumb_json_add_double (json, "price", limit->price.amount);
  plumb_json_add_boolean (json, "price_is_monthly", limit->price.is_monthly);
  plumb_json_add_string (json, "currency", limit->price.currency);
  plumb_json_add_double (json, "lead_days", limit->lead_days);
  plumb_json_end_object (json);
}

static void
save_planning (gconstpointer value, PlumbJsonWriter *json, PlumbArchiveWriter *archive)
{
  const PlumbPlanning *planning = value;

  plumb_json_add_int (json, "current", planning->current);
  plumb_json_begin_array (json, "scenarios");
  for (guint i = 0; i < planning->scenarios->len; i++)
    save_scenario (json, planning->scenarios->pdata[i]);
  plumb_json_end_array (json);

  plumb_json_begin_array (json, "limits");
  for (guint i = 0; i < planning->limits->len; i++)
    save_limit (json, &g_array_index (planning->limits, PlumbLimit, i));
  plumb_json_end_array (json);
}

static double
get_between (JsonObject *object, const char *key, double min, double max, GError **error)
{
  double value = plumb_json_get_double (object, key, error);

  plumb_json_expect (value >= min && value <= max, key, error);

  return value;
}

static GArray *
load_dates (JsonArray *array, GError **error)
{
  GArray *dates = g_array_new (FALSE, FALSE, sizeof (PlumbDatedValue));
  guint n_dates = plumb_json_get_length (array);
  double previous = -DBL_MAX;

  plumb_json_expect (n_dates > 0 && n_dates <= PLUMB_MAX_FORECAST_DATES, "dates", error);
  for (guint i = 0; i < n_dates && *error == NULL; i++)
    {
      JsonObject *object = plumb_json_object_at (array, i, error);
      PlumbDatedValue point;

      previous = point.seconds = get_between (object, "time", previous, DBL_MAX, error);
      point.value = get_between (object, "value", -DBL_MAX, DBL_MAX, error);
      g_array_append_val (dates, point);
    }

  return dates;
}

static void
load_forecast (PlumbScenario *scenario, JsonObject *object, GError **error)
{
  g_auto (PlumbForecast) forecast = { 0 };

  forecast.kind = plumb_json_get_choice (object, "kind", plumb_forecast_kind_names, error);
  forecast.peak = plumb_json_get_choice (object, "peak", plumb_peak_names, error);
  forecast.amount = get_between (
      object, "amount", forecast.kind == PLUMB_FORECAST_GROWTH ? -100 : -DBL_MAX, DBL_MAX, error);
  if (forecast.kind == PLUMB_FORECAST_TABLE)
    forecast.dates = load_dates (plumb_json_get_array (object, "dates", error), error);

  plumb_scenario_set_forecast (scenario, plumb_json_get_string (object, "metric", error),
                               &forecast);
}

static void
load_capacities (PlumbScenario *scenario, JsonArray *array, GError **error)
{
  for (guint i = 0; i < plumb_json_get_length (array) && *error == NULL; i++)
    {
      JsonObject *object = plumb_json_object_at (array, i, error);
      double capacity = get_between (object, "capacity", DBL_TRUE_MIN, DBL_MAX, error);

      plumb_scenario_set_capacity (scenario, plumb_json_get_string (object, "metric", error),
                                   capacity);
    }
}

static void
load_events (PlumbScenario *scenario, JsonArray *array, GError **error)
{
  plumb_json_expect (plumb_json_get_length (array) <= PLUMB_MAX_EVENT_EDITS, "events", error);
  for (guint i = 0; i < plumb_json_get_length (array) && *error == NULL; i++)
    {
      JsonObject *object = plumb_json_object_at (array, i, error);
      PlumbEventEdit edit;

      edit.name = g_strdup (plumb_json_get_string (object, "name", error));
      edit.date = (PlumbDate) plumb_json_get_int (object, "day", 0, PLUMB_LAST_DATE, error);
      edit.n_days = plumb_json_get_int (object, "days", 1, PLUMB_MAX_EVENT_DAYS, error);
      edit.size = get_between (object, "size", DBL_TRUE_MIN, PLUMB_MAX_SCALE, error);
      edit.is_yearly = plumb_json_get_boolean (object, "is_yearly", error);
      edit.is_dismissed = plumb_json_get_boolean (object, "is_dismissed", error);
      edit.found_date =
          (PlumbDate) plumb_json_get_int (object, "found_day", 0, PLUMB_LAST_DATE, error);
      edit.found_factor = get_between (object, "found_factor", 0, DBL_MAX, error);
      g_array_append_val (scenario->events, edit);
    }
}

static void
load_scenario (PlumbPlanning *planning, JsonObject *object, GError **error)
{
  PlumbScenario *scenario =
      plumb_planning_add_scenario (planning, plumb_json_get_string (object, "name", error), NULL);
  JsonArray *forecasts = plumb_json_get_array (object, "forecasts", error);
  const char *pool = plumb_json_get_optional_string (object, "lost_pool", error);

  scenario->horizon_months =
      get_between (object, "horizon_months", 0, PLUMB_MAX_HORIZON_MONTHS, error);
  plumb_scenario_set_loss (scenario, pool,
                           plumb_json_get_int (object, "lost_replicas", 0, G_MAXINT, error));
  plumb_scenario_set_commentary (scenario,
                                 plumb_json_get_optional_string (object, "commentary", error));
  scenario->scale = get_between (object, "scale", DBL_TRUE_MIN, PLUMB_MAX_SCALE, error);
  load_events (scenario, plumb_json_get_array (object, "events", error), error);
  load_capacities (scenario, plumb_json_get_array (object, "capacities", error), error);
  for (guint i = 0; i < plumb_json_get_length (forecasts) && *error == NULL; i++)
    load_forecast (scenario, plumb_json_object_at (forecasts, i, error), error);
}

static void
load_limit (PlumbPlanning *planning, JsonObject *object, GError **error)
{
  PlumbLimit limit = { 0 };

  limit.pattern = g_strdup (plumb_json_get_string (object, "pattern", error));
  limit.capacity = get_between (object, "capacity", 0, DBL_MAX, error);
  limit.target = get_between (object, "target", DBL_TRUE_MIN, 1, error);
  limit.unit_size = get_between (object, "unit_size", 0, DBL_MAX, error);
  limit.unit_name = g_strdup (plumb_json_get_optional_string (object, "unit_name", error));
  limit.price.amount = get_between (object, "price", 0, DBL_MAX, error);
  limit.price.is_monthly = plumb_json_get_boolean (object, "price_is_monthly", error);
  limit.price.currency =
      g_intern_string (plumb_json_get_optional_string (object, "currency", error));
  limit.lead_days = get_between (object, "lead_days", 0, G_MAXINT, error);
  g_array_append_val (planning->limits, limit);
}

static gpointer
load_planning (JsonObject *object,
               const PlumbArchive *archive,
               const PlumbState *inputs,
               GError **error)
{
  g_autoptr (PlumbPlanning) planning = plumb_planning_new (NULL);
  GError *failure = NULL;
  JsonArray *scenarios = plumb_json_get_array (object, "scenarios", &failure);
  JsonArray *limits = plumb_json_get_array (object, "limits", &failure);
  guint n_scenarios = plumb_json_get_length (scenarios);

  plumb_json_expect (n_scenarios > 0 && n_scenarios <= PLUMB_MAX_SCENARIOS, "scenarios", &failure);
  g_ptr_array_set_size (planning->scenarios, 0);
  for (guint i = 0; i < n_scenarios && failure == NULL; i++)
    load_scenario (planning, plumb_json_object_at (scenarios, i, &failure), &failure);
  for (guint i = 0; i < plumb_json_get_length (limits) && failure == NULL; i++)
    load_limit (planning, plumb_json_object_at (limits, i, &failure), &failure);
  planning->current = plumb_json_get_int (object, "current", 0, (gint64) n_scenarios - 1, &failure);

  return plumb_json_check (failure, error) ? g_steal_pointer (&planning) : NULL;
}

const PlumbPart plumb_part_capacity_planning = {
  .name = "capacity-planning",
  .unref = (GDestroyNotify) plumb_planning_unref,
  .save = save_planning,
  .load = load_planning,
};
