/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "present/tables/plumb-plan-listings.h"

#include <glib/gi18n.h>
#include <math.h>

#include "present/tables/plumb-budget-listings.h"
#include "present/tables/plumb-plan-cells.h"
#include "present/text/plumb-plan-words.h"

/* What the cells are computed from. Each listing uses only some of it. */
typedef struct
{
  const PlumbPlan *plan;
  const PlumbBacktest *backtest;
  const char *const *names;
  guint metric;
  const PlumbPlan *const *plans;
} Subject;

enum
{
  WORKLOAD_NAME,
  WORKLOAD_ESTIMATE,
  WORKLOAD_FORECAST,
  WORKLOAD_P95,
  WORKLOAD_MAX,
};

enum
{
  BACKTEST_NAME,
  BACKTEST_ERROR,
  BACKTEST_PREDICTED,
  BACKTEST_ACTUAL,
  BACKTEST_COVERAGE,
};

enum
{
  FACTS_LABEL,
  FACTS_VALUE,
};

static const char *const fact_labels[] = {
  [PLUMB_FACT_NEED_OR_REASON] = N_ ("Need"),
  [PLUMB_FACT_PEAK_AND_NEED] = N_ ("Observed peak"),
  [PLUMB_FACT_BACKTEST_ERROR_AND_COVERAGE] = N_ ("Backtest error"),
  [PLUMB_FACT_USE] = N_ ("Use"),
  [PLUMB_FACT_CAPACITY] = N_ ("Capacity"),
  [PLUMB_FACT_FACTOR] = N_ ("Growth factor"),
  [PLUMB_FACT_BREAKING_LOAD] = N_ ("Breaks at"),
  [PLUMB_FACT_PRICE] = N_ ("Price"),
  [PLUMB_FACT_DATE] = N_ ("Runs out"),
  [PLUMB_FACT_ADVICE] = N_ ("Advice"),
};

/* A metric's facts have the rows below this one, and its cost for each workload those from here. */
#define FIRST_COST_ROW G_N_ELEMENTS (fact_labels)

/* Among the rows of scenarios, which are otherwise metrics. */
#define TOTAL_ROW (PLUMB_NO_METRIC - 1)

static gpointer
copy_subject (Subject subject)
{
  return g_memdup2 (&subject, sizeof subject);
}

static PlumbCell
get_metric_cell (gconstpointer data, guint metric, guint fact)
{
  const Subject *self = data;

  return plumb_plan_get_cell (self->plan, self->backtest, self->names, metric, fact);
}

static const PlumbListingSource metric_source = { get_metric_cell, NULL, g_free };

static PlumbCell
get_workload_cell (gconstpointer data, guint position, guint id)
{
  const Subject *self = data;
  const PlumbWorkload *workload = &self->plan->model->workloads[position];

  switch (id)
    {
    case WORKLOAD_NAME:
      return get_metric_cell (self, workload->metric, PLUMB_FACT_NAME);
    case WORKLOAD_ESTIMATE:
      return get_metric_cell (self, workload->metric, PLUMB_FACT_ESTIMATE);
    case WORKLOAD_FORECAST:
      return (PlumbCell){ plumb_word_forecast (self->plan, position) };
    default:
      return (PlumbCell){ plumb_word_value (
          self->plan->model->table, workload->metric,
          workload->peaks[id == WORKLOAD_P95 ? PLUMB_PEAK_P95 : PLUMB_PEAK_MAX]) };
    }
}

PlumbListing *
plumb_listing_of_workloads (const PlumbPlan *plan, const char *const *names)
{
  static const PlumbListingSource source = { get_workload_cell, NULL, g_free };
  const PlumbColumn columns[] = {
    { WORKLOAD_NAME, _ ("Workload") },     { WORKLOAD_ESTIMATE, _ ("Planned for") },
    { WORKLOAD_FORECAST, _ ("Forecast") }, { WORKLOAD_P95, _ ("Last month’s p95") },
    { WORKLOAD_MAX, _ ("Its maximum") },
  };

  return plumb_listing_new (&source, copy_subject ((Subject){ plan, .names = names }), columns,
                            G_N_ELEMENTS (columns), plumb_rows_new (plan->model->n_workloads));
}

static gboolean
has_dates (const PlumbPlan *plan)
{
  for (guint i = 0; i < plan->resources->len; i++)
    if (!isnan (g_array_index (plan->resources, PlumbResource, i).months.cautious))
      return TRUE;

  return FALSE;
}

PlumbListing *
plumb_listing_of_resources (const PlumbPlan *plan, const char *const *names)
{
  const PlumbColumn columns[] = {
    { PLUMB_FACT_NAME, _ ("Resource") },
    { PLUMB_FACT_USE, _ ("Use") },
    { PLUMB_FACT_NEED, _ ("Need") },
    { PLUMB_FACT_PEAK, _ ("Observed peak") },
    { PLUMB_FACT_CAPACITY, _ ("Capacity") },
    { PLUMB_FACT_FACTOR, _ ("Growth factor") },
    { PLUMB_FACT_DATE, has_dates (plan) ? _ ("Runs out") : NULL },
    { PLUMB_FACT_ADVICE, _ ("Advice") },
  };
  GArray *rows = plumb_rows_new (0);

  for (guint i = 0; i < plan->resources->len; i++)
    plumb_rows_add (rows, g_array_index (plan->resources, PlumbResource, i).metric);

  return plumb_listing_new (&metric_source, copy_subject ((Subject){ plan, .names = names }),
                            columns, G_N_ELEMENTS (columns), rows);
}

PlumbListing *
plumb_listing_of_estimates (const PlumbPlan *plan,
                            const PlumbBacktest *backtest,
                            const char *const *names)
{
  const PlumbColumn columns[] = {
    { PLUMB_FACT_NAME_AND_CAVEATS, _ ("Metric") },
    { PLUMB_FACT_VALUE, _ ("Estimate") },
    { PLUMB_FACT_RANGE, _ ("95% range") },
    { PLUMB_FACT_PEAK, _ ("Observed peak") },
    { PLUMB_FACT_BACKTEST_ERROR, backtest != NULL ? _ ("Backtest error") : NULL },
  };
  GArray *rows = plumb_rows_new (0);

  for (guint i = 0; i < plan->model->table->n_metrics; i++)
    {
      PlumbOutcome outcome = plan->estimates[plan->model->order[i]].outcome;

      if (outcome == PLUMB_OUTCOME_FOLLOWS || outcome == PLUMB_OUTCOME_BEYOND_BEND
          || outcome == PLUMB_OUTCOME_OVERLOADED || outcome == PLUMB_OUTCOME_REPLAYED)
        plumb_rows_add (rows, plan->model->order[i]);
    }

  return plumb_listing_new (&metric_source, copy_subject ((Subject){ plan, backtest, names }),
                            columns, G_N_ELEMENTS (columns), rows);
}

/* Column 0 has the names, and column i the plan i - 1. */
static PlumbCell
get_scenario_cell (gconstpointer data, guint metric, guint id)
{
  const Subject *self = data;

  if (metric == TOTAL_ROW)
    return id == 0 ? (PlumbCell){ g_strdup (_ ("Total cost")) }
                   : plumb_cell_of_total (self->plans[id - 1]);
  if (id == 0)
    return plumb_plan_get_cell (self->plans[0], NULL, self->names, metric, PLUMB_FACT_NAME);

  return plumb_plan_get_cell (self->plans[id - 1], NULL, self->names, metric, PLUMB_FACT_OUTLOOK);
}

/* Adds the metrics that are a resource in any of @plans, ordered by their best rank. One plan is
 * not enough, because it may count a replica with its pool while another lists it on its own. */
static void
add_resource_rows (GArray *rows, const PlumbPlan *const *plans, guint n_plans)
{
  guint n_metrics = plans[0]->model->table->n_metrics;
  g_autofree gboolean *is_listed = g_new0 (gboolean, n_metrics);

  for (guint rank = 0; rank < n_metrics; rank++)
    for (guint i = 0; i < n_plans; i++)
      {
        const GArray *resources = plans[i]->resources;
        guint metric = rank < resources->len ? g_array_index (resources, PlumbResource, rank).metric
                                             : PLUMB_NO_METRIC;

        if (metric == PLUMB_NO_METRIC || is_listed[metric])
          continue;

        plumb_rows_add (rows, metric);
        is_listed[metric] = TRUE;
      }
}

static gboolean
has_prices (const PlumbPlanning *planning)
{
  for (guint i = 0; i < planning->limits->len; i++)
    if (g_array_index (planning->limits, PlumbLimit, i).price.amount > 0)
      return TRUE;

  return FALSE;
}

PlumbListing *
plumb_listing_of_scenarios (const PlumbPlan *const *plans, guint n_plans, const char *const *names)
{
  static const PlumbListingSource source = { get_scenario_cell, NULL, g_free };
  const PlumbCapacityModel *model = plans[0]->model;
  g_autofree PlumbColumn *columns = g_new (PlumbColumn, n_plans + 1);
  GArray *rows = plumb_rows_new (0);
  guint n_workload_rows;

  columns[0] = (PlumbColumn){ 0, _ ("Metric") };
  for (guint i = 0; i < n_plans; i++)
    columns[i + 1] = (PlumbColumn){ i + 1, plans[i]->scenario->name };

  for (guint i = 0; i < model->n_workloads; i++)
    if (plumb_plan_get_resource (plans[0], model->workloads[i].metric) == NULL)
      plumb_rows_add (rows, model->workloads[i].metric);

  if (has_prices (plans[0]->planning))
    plumb_rows_add (rows, TOTAL_ROW);

  n_workload_rows = rows->len;
  add_resource_rows (rows, plans, n_plans);
  if (rows->len == n_workload_rows)
    for (guint i = 0; i < model->table->n_metrics; i++)
      if (model->fits[model->order[i]].outcome == PLUMB_OUTCOME_FOLLOWS)
        plumb_rows_add (rows, model->order[i]);

  return plumb_listing_new (&source, copy_subject ((Subject){ .names = names, .plans = plans }),
                            columns, n_plans + 1, rows);
}

static PlumbCell
get_backtest_cell (gconstpointer data, guint metric, guint id)
{
  const PlumbBacktest *backtest = data;
  const PlumbBacktestResult *result = &backtest->results[metric];
  const PlumbTable *table = backtest->model->table;

  switch (id)
    {
    case BACKTEST_NAME:
      return (PlumbCell){ g_strdup (table->metrics[metric].name) };
    case BACKTEST_ERROR:
      return (PlumbCell){ plumb_word_backtest_error (backtest, metric) };
    case BACKTEST_PREDICTED:
      return plumb_cell_of_estimate (
          table, metric, (PlumbEstimate){ .value = result->predicted, result->low, result->high });
    case BACKTEST_ACTUAL:
      return (PlumbCell){ plumb_word_value (table, metric, result->actual) };
    default:
      return (PlumbCell){ plumb_word_share (result->coverage) };
    }
}

PlumbListing *
plumb_listing_of_backtest (const PlumbBacktest *backtest)
{
  static const PlumbListingSource source = { get_backtest_cell };
  const PlumbColumn columns[] = {
    { BACKTEST_NAME, _ ("Metric") },
    { BACKTEST_ERROR, _ ("Error") },
    { BACKTEST_PREDICTED, _ ("Predicted") },
    { BACKTEST_ACTUAL, _ ("Actual") },
    { BACKTEST_COVERAGE, _ ("Rows inside range") },
  };
  GArray *rows = plumb_rows_new (0);

  for (guint metric = 0; metric < backtest->model->table->n_metrics; metric++)
    if (!isnan (backtest->results[metric].error))
      plumb_rows_add (rows, metric);

  return plumb_listing_new (&source, (gpointer) backtest, columns, G_N_ELEMENTS (columns), rows);
}

static PlumbCell
get_cost_label (const Subject *self, guint position)
{
  const PlumbCapacityModel *model = self->plan->model;
  guint workload = model->workloads[position].metric;
  g_autofree char *one = plumb_word_value (model->table, workload, 1);

  /* Translators: %s is one unit of a workload, such as “1/s”. */
  return (PlumbCell){ g_strdup_printf (_ ("Cost of %s more"), one),
                      g_strdup (plumb_word_name (model->table, self->names, workload)) };
}

static PlumbCell
get_cost (const Subject *self, guint position)
{
  const PlumbCapacityModel *model = self->plan->model;
  double cost = plumb_capacity_model_get_cost (model, self->metric, position);
  double margin = plumb_fit_get_weight_margin (&model->fits[self->metric], model->basis, position);

  return plumb_cell_of_estimate (model->table, self->metric,
                                 (PlumbEstimate){ .value = cost, cost - margin, cost + margin });
}

static const char *
label_fact (const Subject *self, PlumbPlanFact fact)
{
  const PlumbResource *resource = plumb_plan_get_resource (self->plan, self->metric);

  if (resource != NULL && resource->is_objective && fact == PLUMB_FACT_CAPACITY)
    return _ ("Objective");
  if (resource != NULL && resource->is_objective && fact == PLUMB_FACT_DATE)
    return _ ("Breaks on");

  return _ (fact_labels[fact]);
}

static PlumbCell
get_fact_cell (gconstpointer data, guint row, guint id)
{
  const Subject *self = data;

  if (row >= FIRST_COST_ROW)
    return (id == FACTS_LABEL ? get_cost_label : get_cost) (self, row - FIRST_COST_ROW);

  return id == FACTS_LABEL ? (PlumbCell){ g_strdup (label_fact (self, row)) }
                           : get_metric_cell (self, self->metric, row);
}

static void
add_limit_rows (GArray *rows, const PlumbResource *resource)
{
  plumb_rows_add (rows, PLUMB_FACT_CAPACITY);
  plumb_rows_add (rows, PLUMB_FACT_USE);
  if (!isnan (resource->factor.cautious))
    plumb_rows_add (rows, resource->is_objective ? PLUMB_FACT_BREAKING_LOAD : PLUMB_FACT_FACTOR);
  if (!isnan (resource->months.cautious))
    plumb_rows_add (rows, PLUMB_FACT_DATE);
  if (!isnan (resource->is_objective ? resource->cause_growth : resource->recommended))
    plumb_rows_add (rows, PLUMB_FACT_ADVICE);
  if (resource->limit.price.amount > 0)
    plumb_rows_add (rows, PLUMB_FACT_PRICE);
}

PlumbListing *
plumb_listing_of_facts (const PlumbPlan *plan,
                        const PlumbBacktest *backtest,
                        const char *const *names,
                        guint metric)
{
  static const PlumbListingSource source = { get_fact_cell, NULL, g_free };
  static const PlumbColumn columns[] = { { FACTS_LABEL, "" }, { FACTS_VALUE, "" } };
  const PlumbResource *resource = plumb_plan_get_resource (plan, metric);
  g_autofree char *error = plumb_word_backtest_error (backtest, metric);
  GArray *rows = plumb_rows_new (0);

  plumb_rows_add (rows, PLUMB_FACT_NEED_OR_REASON);
  plumb_rows_add (rows, PLUMB_FACT_PEAK_AND_NEED);
  if (resource != NULL)
    add_limit_rows (rows, resource);
  if (error != NULL)
    plumb_rows_add (rows, PLUMB_FACT_BACKTEST_ERROR_AND_COVERAGE);
  for (guint i = 0; i < plan->model->n_workloads; i++)
    if (!isnan (plumb_capacity_model_get_cost (plan->model, metric, i)))
      plumb_rows_add (rows, FIRST_COST_ROW + i);

  return plumb_listing_new (&source, copy_subject ((Subject){ plan, backtest, names, metric }),
                            columns, G_N_ELEMENTS (columns), rows);
}
