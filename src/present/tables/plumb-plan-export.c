/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "present/tables/plumb-plan-export.h"

#include <math.h>

#include "base/plumb-locale.h"
#include "io/plumb-csv-writer.h"
#include "present/text/plumb-plan-words.h"

static const char *const outcome_names[] = {
  "given", "follows", "beyond-bend", "unseen-mix", "fills", "unrelated", "constant", "too-few",
};
static const char *const shape_names[] = { "straight", "curved", "saturating", "steepening" };

static double
get_time (const PlumbPlan *plan, double months)
{
  return plan->model->table->has_clock ? round (plumb_plan_get_time (plan, months)) : NAN;
}

static void
write_numbers (PlumbJsonWriter *json, PlumbEstimate estimate)
{
  plumb_json_add_double (json, "value", estimate.value);
  plumb_json_add_double (json, "low", estimate.low);
  plumb_json_add_double (json, "high", estimate.high);
  plumb_json_add_double (json, "cautious", estimate.cautious);
}

static void
write_workload (PlumbJsonWriter *json, const PlumbPlan *plan, guint position)
{
  const PlumbWorkload *workload = &plan->model->workloads[position];
  g_autofree char *forecast = plumb_word_forecast (plan, position);

  plumb_json_begin_object (json, NULL);
  plumb_json_add_string (json, "metric", plan->model->table->metrics[workload->metric].name);
  plumb_json_add_string (json, "forecast", forecast);
  write_numbers (json, plan->estimates[workload->metric]);
  for (PlumbPeak peak = 0; peak < PLUMB_N_PEAKS; peak++)
    plumb_json_add_double (json, plumb_peak_names[peak], workload->peaks[peak]);
  plumb_json_end_object (json);
}

static void
write_route (PlumbJsonWriter *json, const PlumbCapacityModel *model, guint metric)
{
  g_autoptr (GArray) links = plumb_capacity_model_get_route (model, metric);

  plumb_json_begin_array (json, "route");
  for (guint i = 0; i < links->len; i++)
    {
      const PlumbRouteLink *link = &g_array_index (links, PlumbRouteLink, i);

      plumb_json_begin_object (json, NULL);
      plumb_json_add_string (json, "metric", model->table->metrics[link->metric].name);
      plumb_json_add_string (
          json, "kind",
          link->invariant != NULL ? plumb_relation_get_kind_name (link->invariant) : "direct");
      plumb_json_begin_array (json, "from");
      for (guint j = 0; j < link->n_sources; j++)
        plumb_json_add_string (json, NULL, model->table->metrics[link->sources[j]].name);
      plumb_json_end_array (json);
      plumb_json_end_object (json);
    }
  plumb_json_end_array (json);
}

static void
write_fit (PlumbJsonWriter *json, const PlumbCapacityModel *model, guint metric)
{
  const PlumbFit *fit = &model->fits[metric];

  plumb_json_add_string (json, "shape", shape_names[fit->shape]);
  plumb_json_add_double (json, "explained", fit->explained);
  plumb_json_add_int (json, "spikes", fit->n_spikes);
  plumb_json_begin_array (json, "costs");
  for (guint i = 0; i < model->n_workloads; i++)
    plumb_json_add_double (json, NULL, plumb_capacity_model_get_cost (model, metric, i));
  plumb_json_end_array (json);
}

static void
write_estimate (PlumbJsonWriter *json,
                const PlumbPlan *plan,
                const PlumbBacktest *backtest,
                guint index)
{
  const PlumbMetric *metric = &plan->model->table->metrics[index];
  const PlumbEstimate *estimate = &plan->estimates[index];
  g_auto (GStrv) caveats = plumb_describe_caveats (plan, index);

  plumb_json_begin_object (json, NULL);
  plumb_json_add_string (json, "metric", metric->name);
  plumb_json_add_string (json, "unit", metric->unit);
  write_numbers (json, *estimate);
  plumb_json_add_double (json, "observed_peak", metric->max);
  plumb_json_add_string (json, "outcome", outcome_names[estimate->outcome]);
  plumb_json_add_string (json, "reason", plumb_word_reason (estimate->outcome));
  plumb_json_add_strings (json, "caveats", (const char *const *) caveats, g_strv_length (caveats));
  write_route (json, plan->model, index);
  if (plan->model->fits[index].outcome == PLUMB_OUTCOME_FOLLOWS)
    write_fit (json, plan->model, index);
  if (backtest != NULL)
    plumb_json_add_double (json, "backtest_error", backtest->results[index].error);
  plumb_json_end_object (json);
}

static void
write_resource (PlumbJsonWriter *json, const PlumbPlan *plan, const PlumbResource *resource)
{
  g_autofree char *advice = plumb_word_advice (plan, resource);

  plumb_json_begin_object (json, NULL);
  plumb_json_add_string (json, "metric", plan->model->table->metrics[resource->metric].name);
  plumb_json_add_string (json, "verdict", plumb_verdict_names[resource->verdict]);
  write_numbers (json, resource->need);
  plumb_json_add_double (json, "capacity", resource->limit.capacity);
  plumb_json_add_double (json, "target", resource->limit.target);
  plumb_json_add_double (json, "utilisation", resource->need.value / resource->limit.capacity);
  plumb_json_add_double (json, "shortfall", resource->shortfall);
  plumb_json_add_double (json, "factor", resource->factor.expected);
  plumb_json_add_double (json, "cautious_factor", resource->factor.cautious);
  plumb_json_add_double (json, "months", resource->months.expected);
  plumb_json_add_double (json, "cautious_months", resource->months.cautious);
  plumb_json_add_double (json, "date", get_time (plan, resource->months.expected));
  plumb_json_add_double (json, "cautious_date", get_time (plan, resource->months.cautious));
  plumb_json_add_double (json, "recommended", resource->recommended);
  plumb_json_add_double (json, "units", resource->n_units);
  plumb_json_add_string (json, "advice", advice);
  plumb_json_end_object (json);
}

static int
compare_factors (gconstpointer a, gconstpointer b)
{
  const PlumbResource *first = a, *second = b;

  return (first->factor.expected > second->factor.expected)
         - (first->factor.expected < second->factor.expected);
}

static void
write_bottlenecks (PlumbJsonWriter *json, const PlumbPlan *plan)
{
  g_autoptr (GArray) met = g_array_new (FALSE, FALSE, sizeof (PlumbResource));

  for (guint i = 0; i < plan->resources->len; i++)
    if (isfinite (g_array_index (plan->resources, PlumbResource, i).factor.expected))
      g_array_append_val (met, g_array_index (plan->resources, PlumbResource, i));
  g_array_sort (met, compare_factors);

  plumb_json_begin_array (json, "bottlenecks");
  for (guint i = 0; i < met->len; i++)
    {
      const PlumbResource *resource = &g_array_index (met, PlumbResource, i);

      plumb_json_begin_object (json, NULL);
      plumb_json_add_string (json, "metric", plan->model->table->metrics[resource->metric].name);
      plumb_json_add_double (json, "factor", resource->factor.expected);
      plumb_json_end_object (json);
    }
  plumb_json_end_array (json);
}

void
plumb_plan_write_json (const PlumbPlan *plan, const PlumbBacktest *backtest, PlumbJsonWriter *json)
{
  const PlumbTable *table = plan->model->table;
  g_autoptr (PlumbPlainLocale) locale = plumb_plain_locale_enter ();
  g_auto (GStrv) assumptions = plumb_describe_assumptions (plan);

  plumb_json_add_string (json, "scenario", plan->scenario->name);
  plumb_json_add_double (json, "horizon", get_time (plan, plan->scenario->horizon_months));
  plumb_json_add_double (json, "window_seconds",
                         table->has_clock ? table->window_rows * table->step_seconds : NAN);
  plumb_json_add_double (json, "reach", plan->reach);
  plumb_json_add_strings (json, "assumptions", (const char *const *) assumptions,
                          g_strv_length (assumptions));

  plumb_json_begin_array (json, "workloads");
  for (guint i = 0; i < plan->model->n_workloads; i++)
    write_workload (json, plan, i);
  plumb_json_end_array (json);

  write_bottlenecks (json, plan);
  plumb_json_begin_array (json, "resources");
  for (guint i = 0; i < plan->resources->len; i++)
    write_resource (json, plan, &g_array_index (plan->resources, PlumbResource, i));
  plumb_json_end_array (json);

  plumb_json_begin_array (json, "estimates");
  for (guint i = 0; i < table->n_metrics; i++)
    write_estimate (json, plan, backtest, i);
  plumb_json_end_array (json);
}

void
plumb_backtest_write_json (const PlumbBacktest *backtest, PlumbJsonWriter *json)
{
  const PlumbTable *table = backtest->model->table;

  plumb_json_add_int (json, "quiet_rows", backtest->n_quiet_rows);
  plumb_json_add_int (json, "busy_rows", backtest->n_busy_rows);
  plumb_json_add_double (json, "load_ratio", backtest->load_ratio);
  plumb_json_add_double (json, "median_error", backtest->median_error);
  plumb_json_add_double (json, "coverage", backtest->coverage);

  plumb_json_begin_array (json, "results");
  for (guint i = 0; i < table->n_metrics; i++)
    {
      const PlumbBacktestResult *result = &backtest->results[i];

      if (isnan (result->error))
        continue;

      plumb_json_begin_object (json, NULL);
      plumb_json_add_string (json, "metric", table->metrics[i].name);
      plumb_json_add_double (json, "actual", result->actual);
      plumb_json_add_double (json, "predicted", result->predicted);
      plumb_json_add_double (json, "low", result->low);
      plumb_json_add_double (json, "high", result->high);
      plumb_json_add_double (json, "error", result->error);
      plumb_json_add_double (json, "coverage", result->coverage);
      plumb_json_end_object (json);
    }
  plumb_json_end_array (json);
}

#define CSV_HEADER                                                                                 \
  "metric,unit,value,low,high,cautious,observed_peak,backtest_error,notes,verdict,capacity,"       \
  "target,shortfall,factor,cautious_factor,recommended,units,date,cautious_date\n"
#define N_LIMIT_COLUMNS 10

static void
add_numbers (GString *csv, const double *numbers, gsize n_numbers)
{
  for (gsize i = 0; i < n_numbers; i++)
    plumb_csv_add_number (csv, numbers[i]);
}

static void
add_limit_columns (GString *csv, const PlumbPlan *plan, const PlumbResource *resource)
{
  const double numbers[] = {
    resource->limit.capacity,  resource->limit.target,    resource->shortfall,
    resource->factor.expected, resource->factor.cautious, resource->recommended,
    resource->n_units,
  };

  plumb_csv_add_text (csv, plumb_verdict_names[resource->verdict]);
  add_numbers (csv, numbers, G_N_ELEMENTS (numbers));
  plumb_csv_add_time (csv, get_time (plan, resource->months.expected));
  plumb_csv_add_time (csv, get_time (plan, resource->months.cautious));
}

static void
add_row (GString *csv, const PlumbPlan *plan, const PlumbBacktest *backtest, guint index)
{
  const PlumbMetric *metric = &plan->model->table->metrics[index];
  const PlumbResource *resource = plumb_plan_get_resource (plan, index);
  PlumbEstimate need = resource != NULL ? resource->need : plan->estimates[index];
  const char *reason = plumb_word_reason (need.outcome);
  g_auto (GStrv) caveats = plumb_describe_caveats (plan, index);
  g_autofree char *joined = g_strjoinv (" ", caveats);
  g_autofree char *notes =
      reason != NULL ? g_strjoin (". ", reason, joined, NULL) : g_strdup (joined);
  const double numbers[] = {
    need.value,    need.low,    need.high,
    need.cautious, metric->max, backtest != NULL ? backtest->results[index].error : NAN,
  };

  plumb_csv_add_text (csv, metric->name);
  plumb_csv_add_text (csv, metric->unit != NULL ? metric->unit : "");
  add_numbers (csv, numbers, G_N_ELEMENTS (numbers));
  plumb_csv_add_text (csv, g_strchomp (notes));

  if (resource != NULL)
    add_limit_columns (csv, plan, resource);
  for (guint i = 0; resource == NULL && i < N_LIMIT_COLUMNS; i++)
    plumb_csv_add_number (csv, NAN);
  plumb_csv_end_row (csv);
}

char *
plumb_plan_to_csv (const PlumbPlan *plan, const PlumbBacktest *backtest)
{
  GString *csv = g_string_new (CSV_HEADER);
  g_autoptr (GArray) metrics = plumb_plan_list_metrics (plan);
  g_autoptr (PlumbPlainLocale) locale = plumb_plain_locale_enter ();

  for (guint i = 0; i < metrics->len; i++)
    add_row (csv, plan, backtest, g_array_index (metrics, guint, i));

  return g_string_free (csv, FALSE);
}
