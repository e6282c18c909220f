/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "metrics/relations/plumb-formula.h"
#include "present/tables/plumb-cluster-export.h"
#include "present/tables/plumb-plan-export.h"

#include <math.h>

#include "base/plumb-locale.h"
#include "present/tables/plumb-listing-writers.h"
#include "present/text/plumb-budget-words.h"
#include "present/text/plumb-plan-sentences.h"
#include "present/text/plumb-plan-words.h"

static const char *const outcome_names[] = {
  "given",     "follows",           "replayed",        "beyond-bend", "overloaded", "unseen-mix",
  "fills",     "unrelated",         "constant",        "too-few",     "indirect",   "no-log",
  "short-log", "unexplained-waits", "part-of-cluster", "ended",       "negative",
};
static const char *const shape_names[] = { "straight", "curved", "saturating", "steepening",
                                           "queueing" };

typedef struct
{
  const PlumbPlan *plan;
  const PlumbBacktest *backtest;
  const PlumbBudget *budget;
} Export;

typedef enum
{
  FIELD_METRIC,
  FIELD_UNIT,
  FIELD_VALUE,
  FIELD_LOW,
  FIELD_HIGH,
  FIELD_CAUTIOUS,
  FIELD_PEAK,
  FIELD_ERROR,
  FIELD_NOTES,

  /* These are empty for a metric without a limit. */
  FIELD_VERDICT,
  FIELD_CAPACITY,
  FIELD_TARGET,
  FIELD_SHORTFALL,
  FIELD_FACTOR,
  FIELD_CAUTIOUS_FACTOR,
  FIELD_RECOMMENDED,
  FIELD_UNITS,
  FIELD_DATE,
  FIELD_CAUTIOUS_DATE,
  FIELD_BUY,
  FIELD_ORDER_BY,
  FIELD_COST,
} Field;

static const PlumbColumn csv_columns[] = {
  { FIELD_METRIC, NULL, "metric" },
  { FIELD_UNIT, NULL, "unit" },
  { FIELD_VALUE, NULL, "value", PLUMB_COLUMN_NUMBER },
  { FIELD_LOW, NULL, "low", PLUMB_COLUMN_NUMBER },
  { FIELD_HIGH, NULL, "high", PLUMB_COLUMN_NUMBER },
  { FIELD_CAUTIOUS, NULL, "cautious", PLUMB_COLUMN_NUMBER },
  { FIELD_PEAK, NULL, "observed_peak", PLUMB_COLUMN_NUMBER },
  { FIELD_ERROR, NULL, "backtest_error", PLUMB_COLUMN_NUMBER },
  { FIELD_NOTES, NULL, "notes" },
  { FIELD_VERDICT, NULL, "verdict" },
  { FIELD_CAPACITY, NULL, "capacity", PLUMB_COLUMN_NUMBER },
  { FIELD_TARGET, NULL, "target", PLUMB_COLUMN_NUMBER },
  { FIELD_SHORTFALL, NULL, "shortfall", PLUMB_COLUMN_NUMBER },
  { FIELD_FACTOR, NULL, "factor", PLUMB_COLUMN_NUMBER },
  { FIELD_CAUTIOUS_FACTOR, NULL, "cautious_factor", PLUMB_COLUMN_NUMBER },
  { FIELD_RECOMMENDED, NULL, "recommended", PLUMB_COLUMN_NUMBER },
  { FIELD_UNITS, NULL, "units", PLUMB_COLUMN_NUMBER },
  { FIELD_DATE, NULL, "date", PLUMB_COLUMN_TIME },
  { FIELD_CAUTIOUS_DATE, NULL, "cautious_date", PLUMB_COLUMN_TIME },
  { FIELD_BUY, NULL, "buy", PLUMB_COLUMN_NUMBER },
  { FIELD_ORDER_BY, NULL, "order_by", PLUMB_COLUMN_TIME },
  { FIELD_COST, NULL, "cost", PLUMB_COLUMN_NUMBER },
};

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
  plumb_relation_write_parts_json (fit->relation, json);
  if (fit->utilisation != PLUMB_NO_METRIC)
    plumb_json_add_string (json, "queues_for", model->table->metrics[fit->utilisation].name);
  if (!isnan (fit->knee_value))
    {
      plumb_json_begin_object (json, "knee");
      plumb_json_add_double (json, "value", fit->knee_value);
      plumb_json_add_double (json, "load", fit->knee_load);
      plumb_json_end_object (json);
    }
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
  plumb_json_add_double (json, "observed_peak", plan->model->fits[index].peak);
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
write_objective (PlumbJsonWriter *json, const PlumbPlan *plan, const PlumbResource *objective)
{
  const PlumbMetric *metrics = plan->model->table->metrics;

  plumb_json_begin_object (json, "objective");
  plumb_json_begin_array (json, "load");
  for (guint i = 0; i < plan->model->n_workloads; i++)
    plumb_json_add_double (json, NULL, objective->factor.expected * plan->demand->values[i].value);
  plumb_json_end_array (json);
  plumb_json_add_string (json, "resource",
                         objective->cause != PLUMB_NO_METRIC ? metrics[objective->cause].name
                                                             : NULL);
  plumb_json_add_double (json, "growth", objective->cause_growth);
  plumb_json_end_object (json);
}

static void
write_purchase (PlumbJsonWriter *json, const PlumbPlan *plan, const PlumbPurchase *purchase)
{
  const PlumbLimit *limit = &purchase->resource->limit;
  g_autofree char *purpose = plumb_word_purpose (plan, NULL, purchase);

  plumb_json_begin_object (json, NULL);
  plumb_json_add_string (json, "metric",
                         plan->model->table->metrics[purchase->resource->metric].name);
  plumb_json_add_boolean (json, "planned", purchase->is_planned);
  plumb_json_add_double (json, "amount", purchase->amount);
  plumb_json_add_double (json, "units", purchase->n_units);
  plumb_json_add_double (json, "needed_by", get_time (plan, purchase->needed_months));
  plumb_json_add_double (json, "order_by", get_time (plan, purchase->order_months));
  plumb_json_add_double (json, "lead_days", limit->lead_days);
  plumb_json_add_double (json, "price", limit->price.amount > 0 ? limit->price.amount : NAN);
  plumb_json_add_boolean (json, "monthly", limit->price.is_monthly);
  plumb_json_add_double (json, "cost", purchase->cost);
  plumb_json_add_string (json, "why", purpose);
  plumb_json_end_object (json);
}

static void
write_budget (PlumbJsonWriter *json, const PlumbPlan *plan)
{
  g_autoptr (PlumbBudget) budget = plumb_budget_new (plan);

  plumb_json_add_string (json, "commentary", plan->scenario->commentary);
  plumb_json_add_string (json, "currency", plumb_planning_get_currency (plan->planning));
  plumb_json_add_double (json, "total_cost", budget->total_cost);
  plumb_json_add_double (json, "planned_cost", budget->planned_cost);
  plumb_json_add_int (json, "unpriced", budget->n_unpriced);
  plumb_json_begin_array (json, "purchases");
  for (guint i = 0; i < budget->purchases->len; i++)
    write_purchase (json, plan, plumb_budget_get_purchase (budget, i));
  plumb_json_end_array (json);
}

static void
write_resource (PlumbJsonWriter *json, const PlumbPlan *plan, const PlumbResource *resource)
{
  g_autofree char *advice = plumb_word_advice (plan, NULL, resource);

  plumb_json_begin_object (json, NULL);
  plumb_json_add_string (json, "metric", plan->model->table->metrics[resource->metric].name);
  plumb_json_add_string (json, "verdict", plumb_verdict_names[resource->verdict]);
  write_numbers (json, resource->need);
  plumb_json_add_double (json, "capacity", resource->limit.capacity);
  plumb_json_add_double (json, "installed", resource->installed);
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
  plumb_json_add_string (json, "reason", plumb_word_reason (resource->need.outcome));
  if (resource->is_objective)
    write_objective (json, plan, resource);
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

  plumb_cluster_write_json (plan, json);
  write_budget (json, plan);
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

static const PlumbEstimate *
get_need (const PlumbPlan *plan, guint metric)
{
  const PlumbResource *resource = plumb_plan_get_resource (plan, metric);

  return resource != NULL ? &resource->need : &plan->estimates[metric];
}

static char *
join_notes (const PlumbPlan *plan, guint metric)
{
  const char *reason = plumb_word_reason (get_need (plan, metric)->outcome);
  g_auto (GStrv) caveats = plumb_describe_caveats (plan, metric);
  g_autofree char *joined = g_strjoinv (" ", caveats);

  return g_strchomp (reason != NULL ? g_strjoin (". ", reason, joined, NULL) : g_strdup (joined));
}

static PlumbCell
get_csv_text (gconstpointer data, guint metric, guint field)
{
  const PlumbPlan *plan = ((const Export *) data)->plan;
  const PlumbResource *resource = plumb_plan_get_resource (plan, metric);

  switch (field)
    {
    case FIELD_METRIC:
      return (PlumbCell){ g_strdup (plan->model->table->metrics[metric].name) };
    case FIELD_UNIT:
      return (PlumbCell){ g_strdup (plan->model->table->metrics[metric].unit) };
    case FIELD_NOTES:
      return (PlumbCell){ join_notes (plan, metric) };
    default:
      return (PlumbCell){ resource != NULL ? g_strdup (plumb_verdict_names[resource->verdict])
                                           : NULL };
    }
}

static double
get_limit_number (const PlumbPlan *plan, const PlumbResource *resource, Field field)
{
  const double numbers[] = {
    [FIELD_CAPACITY] = resource->limit.capacity,
    [FIELD_TARGET] = resource->limit.target,
    [FIELD_SHORTFALL] = resource->shortfall,
    [FIELD_FACTOR] = resource->factor.expected,
    [FIELD_CAUTIOUS_FACTOR] = resource->factor.cautious,
    [FIELD_RECOMMENDED] = resource->recommended,
    [FIELD_UNITS] = resource->n_units,
    [FIELD_DATE] = get_time (plan, resource->months.expected),
    [FIELD_CAUTIOUS_DATE] = get_time (plan, resource->months.cautious),
  };

  return numbers[field];
}

/* Of all purchases for @resource together. */
static double
get_purchase_number (const PlumbBudget *budget, const PlumbResource *resource, Field field)
{
  double amount = 0, cost = 0, months = NAN;

  for (guint i = 0; i < budget->purchases->len; i++)
    {
      const PlumbPurchase *purchase = plumb_budget_get_purchase (budget, i);

      if (purchase->resource != resource)
        continue;

      amount += purchase->amount;
      cost += purchase->cost;
      months = fmin (months, purchase->order_months);
    }

  if (amount == 0)
    return NAN;

  return field == FIELD_BUY ? amount : field == FIELD_COST ? cost : get_time (budget->plan, months);
}

static double
get_csv_number (gconstpointer data, guint metric, guint field)
{
  const Export *self = data;
  const PlumbResource *resource = plumb_plan_get_resource (self->plan, metric);
  const PlumbEstimate *need = get_need (self->plan, metric);
  const double numbers[] = {
    [FIELD_VALUE] = need->value,
    [FIELD_LOW] = need->low,
    [FIELD_HIGH] = need->high,
    [FIELD_CAUTIOUS] = need->cautious,
    [FIELD_PEAK] = self->plan->model->fits[metric].peak,
    [FIELD_ERROR] = self->backtest != NULL ? self->backtest->results[metric].error : NAN,
  };

  if (field < G_N_ELEMENTS (numbers))
    return numbers[field];

  if (resource != NULL && field >= FIELD_BUY)
    return get_purchase_number (self->budget, resource, field);

  return resource != NULL ? get_limit_number (self->plan, resource, field) : NAN;
}

char *
plumb_plan_to_csv (const PlumbPlan *plan, const PlumbBacktest *backtest)
{
  static const PlumbListingSource source = { get_csv_text, get_csv_number };
  g_autoptr (PlumbBudget) budget = plumb_budget_new (plan);
  Export export = { plan, backtest, budget };
  g_autoptr (PlumbListing) listing = plumb_listing_new (
      &source, &export, csv_columns, G_N_ELEMENTS (csv_columns), plumb_plan_list_metrics (plan));
  g_autoptr (PlumbPlainLocale) locale = plumb_plain_locale_enter ();

  return plumb_listing_to_csv (listing);
}
