/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "present/tables/plumb-plan-listings.h"

#include <glib/gi18n.h>
#include <math.h>

#include "present/text/plumb-plan-words.h"

static const PlumbTone tones[PLUMB_N_VERDICTS] = {
  PLUMB_TONE_DANGER, PLUMB_TONE_WARNING, PLUMB_TONE_PLAIN, PLUMB_TONE_GOOD, PLUMB_TONE_GOOD,
};

static PlumbListing *
new_headed (const char *const *headings)
{
  PlumbListing *listing = plumb_listing_new (g_strv_length ((GStrv) headings));

  for (; *headings != NULL; headings++)
    plumb_listing_add (listing, *headings);

  return listing;
}

/* Counts the row as omitted where there is none. */
static gboolean
find_room (PlumbListing *listing, guint max_rows)
{
  gboolean has_room = plumb_listing_get_n_rows (listing) <= max_rows;

  listing->n_omitted += !has_room;

  return has_room;
}

static void
add_estimate (PlumbListing *listing, const PlumbTable *table, guint metric, PlumbEstimate estimate)
{
  plumb_listing_take (listing, plumb_word_value (table, metric, estimate.value),
                      estimate.low < estimate.high
                          ? plumb_word_range (table, metric, estimate.low, estimate.high)
                          : NULL);
}

static void
add_peak (PlumbListing *listing, const PlumbTable *table, guint metric, double need)
{
  double peak = table->metrics[metric].max;
  g_autofree char *multiple = plumb_word_factor (need / peak);

  plumb_listing_take (
      listing, plumb_word_value (table, metric, peak),
      /* Translators: %s is a multiple, such as “1.5×”. */
      need > peak && peak > 0 ? g_strdup_printf (_ ("the need is %s this peak"), multiple) : NULL);
}

static void
add_use (PlumbListing *listing, const PlumbResource *resource, const char *detail)
{
  PlumbGauge gauge = plumb_resource_get_gauge (resource);
  PlumbCell *cell = plumb_listing_take (listing, plumb_word_use (resource), g_strdup (detail));

  cell->tone = gauge.tone;
  cell->has_gauge = !isnan (gauge.expected);
  cell->gauge = gauge;
}

/* Takes both strings. */
static void
add_run_out (PlumbListing *listing, char *expected, char *cautious)
{
  plumb_listing_take (
      listing, expected,
      g_str_equal (expected, cautious) ? NULL : g_strdup_printf (_ ("cautious: %s"), cautious));
  g_free (cautious);
}

static void
add_factor (PlumbListing *listing, const PlumbResource *resource)
{
  add_run_out (listing, plumb_word_factor (resource->factor.expected),
               plumb_word_factor (resource->factor.cautious));
}

static void
add_date (PlumbListing *listing, const PlumbPlan *plan, const PlumbResource *resource)
{
  add_run_out (listing, plumb_word_date (plan, resource->months.expected),
               plumb_word_date (plan, resource->months.cautious));
}

static void
add_capacity (PlumbListing *listing, const PlumbPlan *plan, const PlumbResource *resource)
{
  g_autofree char *target = plumb_word_share (resource->limit.target);

  plumb_listing_take (listing, plumb_word_size (plan, resource, resource->limit.capacity),
                      resource->limit.target < 1 ? g_strdup_printf (_ ("target %s"), target)
                                                 : NULL);
}

static void
add_advice (PlumbListing *listing, const PlumbPlan *plan, const PlumbResource *resource)
{
  g_autofree char *shortfall =
      plumb_word_value (plan->model->table, resource->metric, resource->shortfall);
  char *advice = plumb_word_advice (plan, resource);

  if (advice == NULL)
    plumb_listing_add (listing, resource->verdict == PLUMB_VERDICT_FITS
                                    ? _ ("Keep")
                                    : plumb_word_reason (resource->need.outcome));
  else
    plumb_listing_take (listing, advice,
                        resource->shortfall > 0 ? g_strdup_printf (_ ("short by %s"), shortfall)
                                                : NULL);
}

PlumbTone
plumb_plan_get_tone (const PlumbPlan *plan)
{
  PlumbVerdict worst = plan->resources->len > 0 ? PLUMB_VERDICT_FITS : PLUMB_VERDICT_UNKNOWN;

  for (guint i = 0; i < plan->resources->len; i++)
    worst = MIN (worst, g_array_index (plan->resources, PlumbResource, i).verdict);

  return tones[worst];
}

PlumbGauge
plumb_resource_get_gauge (const PlumbResource *resource)
{
  return (PlumbGauge){ resource->need.value / resource->limit.capacity,
                       resource->need.cautious / resource->limit.capacity, resource->limit.target,
                       tones[resource->verdict] };
}

PlumbListing *
plumb_listing_of_workloads (const PlumbPlan *plan, const char *const *names)
{
  PlumbListing *listing =
      new_headed ((const char *[]){ _ ("Workload"), _ ("Planned for"), _ ("Forecast"),
                                    _ ("Observed p95"), _ ("Observed maximum"), NULL });
  const PlumbTable *table = plan->model->table;

  for (guint i = 0; i < plan->model->n_workloads; i++)
    {
      const PlumbWorkload *workload = &plan->model->workloads[i];
      guint metric = workload->metric;

      plumb_listing_add (listing, plumb_word_name (table, names, metric));
      add_estimate (listing, table, metric, plan->estimates[metric]);
      plumb_listing_take (listing, plumb_word_forecast (plan, i), NULL);
      plumb_listing_take (listing,
                          plumb_word_value (table, metric, workload->peaks[PLUMB_PEAK_P95]), NULL);
      plumb_listing_take (listing,
                          plumb_word_value (table, metric, workload->peaks[PLUMB_PEAK_MAX]), NULL);
    }

  return listing;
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
plumb_listing_of_resources (const PlumbPlan *plan, const char *const *names, guint max_rows)
{
  const PlumbTable *table = plan->model->table;
  gboolean is_dated = has_dates (plan);
  PlumbListing *listing = new_headed (
      (const char *[]){ _ ("Resource"), _ ("Use"), _ ("Need"), _ ("Observed peak"), _ ("Capacity"),
                        _ ("Growth factor"), is_dated ? _ ("Runs out") : _ ("Advice"),
                        is_dated ? _ ("Advice") : NULL, NULL });

  for (guint i = 0; i < plan->resources->len; i++)
    {
      const PlumbResource *resource = &g_array_index (plan->resources, PlumbResource, i);

      if (!find_room (listing, max_rows))
        continue;

      plumb_listing_add (listing, plumb_word_name (table, names, resource->metric));
      add_use (listing, resource, NULL);
      add_estimate (listing, table, resource->metric, resource->need);
      add_peak (listing, table, resource->metric, NAN);
      add_capacity (listing, plan, resource);
      add_factor (listing, resource);
      if (is_dated)
        add_date (listing, plan, resource);
      add_advice (listing, plan, resource);
    }

  return listing;
}

static void
add_named_with_caveats (PlumbListing *listing,
                        const PlumbPlan *plan,
                        const char *const *names,
                        guint metric)
{
  g_auto (GStrv) caveats = plumb_describe_caveats (plan, metric);

  plumb_listing_take (listing, g_strdup (plumb_word_name (plan->model->table, names, metric)),
                      caveats[0] != NULL ? g_strjoinv (" ", caveats) : NULL);
}

PlumbListing *
plumb_listing_of_estimates (const PlumbPlan *plan,
                            const PlumbBacktest *backtest,
                            const char *const *names,
                            guint max_rows)
{
  const PlumbTable *table = plan->model->table;
  PlumbListing *listing = new_headed (
      (const char *[]){ _ ("Metric"), _ ("Estimate"), _ ("95% range"), _ ("Observed peak"),
                        backtest != NULL ? _ ("Backtest error") : NULL, NULL });

  for (guint i = 0; i < table->n_metrics; i++)
    {
      guint metric = plan->model->order[i];
      const PlumbEstimate *estimate = &plan->estimates[metric];

      if ((estimate->outcome != PLUMB_OUTCOME_FOLLOWS
           && estimate->outcome != PLUMB_OUTCOME_BEYOND_BEND)
          || !find_room (listing, max_rows))
        continue;

      add_named_with_caveats (listing, plan, names, metric);
      plumb_listing_take (listing, plumb_word_value (table, metric, estimate->value), NULL);
      plumb_listing_take (listing, plumb_word_range (table, metric, estimate->low, estimate->high),
                          NULL);
      add_peak (listing, table, metric, NAN);
      if (backtest != NULL)
        plumb_listing_take (listing, plumb_word_backtest_error (backtest, metric), NULL);
    }

  return listing;
}

static void
compare_metric (PlumbListing *listing,
                const GPtrArray *plans,
                const char *const *names,
                guint metric)
{
  const PlumbTable *table = ((const PlumbPlan *) plans->pdata[0])->model->table;

  plumb_listing_add (listing, plumb_word_name (table, names, metric));
  for (guint i = 0; i < plans->len; i++)
    {
      const PlumbPlan *plan = plans->pdata[i];
      const PlumbResource *resource = plumb_plan_get_resource (plan, metric);
      g_autofree char *advice = NULL;
      g_autofree char *date = NULL;
      g_autofree char *both = NULL;

      if (resource == NULL)
        {
          add_estimate (listing, table, metric, plan->estimates[metric]);
          continue;
        }

      advice = plumb_word_advice (plan, resource);
      if (isfinite (resource->months.expected))
        {
          date = plumb_word_date (plan, resource->months.expected);
          both = g_strjoin (" · ", date, advice, NULL);
        }
      add_use (listing, resource, both != NULL ? both : advice);
    }
}

/* The metrics that are a resource in any of @plans, by the best rank that they have in one. The
 * first plan may fold a replica into its pool that runs out in another. */
static GArray *
list_resources (const GPtrArray *plans)
{
  guint n_metrics = ((const PlumbPlan *) plans->pdata[0])->model->table->n_metrics;
  g_autofree gboolean *is_listed = g_new0 (gboolean, n_metrics);
  GArray *metrics = g_array_new (FALSE, FALSE, sizeof (guint));

  for (guint rank = 0; rank < n_metrics; rank++)
    for (guint i = 0; i < plans->len; i++)
      {
        const GArray *resources = ((const PlumbPlan *) plans->pdata[i])->resources;
        guint metric = rank < resources->len ? g_array_index (resources, PlumbResource, rank).metric
                                             : PLUMB_NO_METRIC;

        if (metric == PLUMB_NO_METRIC || is_listed[metric])
          continue;

        g_array_append_val (metrics, metric);
        is_listed[metric] = TRUE;
      }

  return metrics;
}

PlumbListing *
plumb_listing_of_scenarios (const GPtrArray *plans, const char *const *names, guint max_rows)
{
  const PlumbPlan *first = plans->pdata[0];
  const PlumbCapacityModel *model = first->model;
  g_autoptr (GArray) resources = list_resources (plans);
  PlumbListing *listing = plumb_listing_new (plans->len + 1);

  plumb_listing_add (listing, _ ("Metric"));
  for (guint i = 0; i < plans->len; i++)
    plumb_listing_add (listing, ((const PlumbPlan *) plans->pdata[i])->scenario->name);

  for (guint i = 0; i < model->n_workloads; i++)
    if (plumb_plan_get_resource (first, model->workloads[i].metric) == NULL)
      compare_metric (listing, plans, names, model->workloads[i].metric);

  for (guint i = 0; i < resources->len; i++)
    if (find_room (listing, max_rows))
      compare_metric (listing, plans, names, g_array_index (resources, guint, i));

  for (guint i = 0; resources->len == 0 && i < model->table->n_metrics; i++)
    if (model->fits[model->order[i]].outcome == PLUMB_OUTCOME_FOLLOWS
        && find_room (listing, max_rows))
      compare_metric (listing, plans, names, model->order[i]);

  return listing;
}

PlumbListing *
plumb_listing_of_backtest (const PlumbBacktest *backtest)
{
  const PlumbTable *table = backtest->model->table;
  PlumbListing *listing = new_headed ((const char *[]){
      _ ("Metric"), _ ("Error"), _ ("Predicted"), _ ("Actual"), _ ("Rows inside range"), NULL });

  for (guint metric = 0; metric < table->n_metrics; metric++)
    {
      const PlumbBacktestResult *result = &backtest->results[metric];

      if (isnan (result->error))
        continue;

      plumb_listing_add (listing, table->metrics[metric].name);
      plumb_listing_take (listing, plumb_word_backtest_error (backtest, metric), NULL);
      add_estimate (listing, table, metric,
                    (PlumbEstimate){ .value = result->predicted, result->low, result->high });
      plumb_listing_take (listing, plumb_word_value (table, metric, result->actual), NULL);
      plumb_listing_take (listing, plumb_word_share (result->coverage), NULL);
    }

  return listing;
}

static void
add_limit_facts (PlumbListing *listing, const PlumbPlan *plan, const PlumbResource *resource)
{
  plumb_listing_add (listing, _ ("Capacity"));
  add_capacity (listing, plan, resource);
  plumb_listing_add (listing, _ ("Use"));
  add_use (listing, resource, NULL);

  if (!isnan (resource->factor.cautious))
    {
      plumb_listing_add (listing, _ ("Growth factor"));
      add_factor (listing, resource);
    }
  if (!isnan (resource->months.cautious))
    {
      plumb_listing_add (listing, _ ("Runs out"));
      add_date (listing, plan, resource);
    }
  if (!isnan (resource->recommended))
    {
      plumb_listing_add (listing, _ ("Advice"));
      add_advice (listing, plan, resource);
    }
}

static void
add_costs (PlumbListing *listing,
           const PlumbCapacityModel *model,
           const char *const *names,
           guint metric)
{
  for (guint i = 0; i < model->n_workloads; i++)
    {
      guint workload = model->workloads[i].metric;
      double cost = plumb_capacity_model_get_cost (model, metric, i);
      g_autofree char *one = plumb_word_value (model->table, workload, 1);
      double margin;

      if (isnan (cost))
        continue;

      margin = plumb_fit_get_weight_margin (&model->fits[metric], model->basis, i);
      plumb_listing_take (
          /* Translators: %s is one unit of a workload, such as “1/s”. */
          listing, g_strdup_printf (_ ("Cost of %s more"), one),
          g_strdup (plumb_word_name (model->table, names, workload)));
      add_estimate (listing, model->table, metric,
                    (PlumbEstimate){ .value = cost, cost - margin, cost + margin });
    }
}

PlumbListing *
plumb_listing_of_facts (const PlumbPlan *plan,
                        const PlumbBacktest *backtest,
                        const char *const *names,
                        guint metric)
{
  const PlumbTable *table = plan->model->table;
  const PlumbResource *resource = plumb_plan_get_resource (plan, metric);
  PlumbEstimate need = resource != NULL ? resource->need : plan->estimates[metric];
  PlumbListing *listing = new_headed ((const char *[]){ "", "", NULL });
  char *error = plumb_word_backtest_error (backtest, metric);

  plumb_listing_add (listing, _ ("Need"));
  if (isnan (need.value))
    plumb_listing_add (listing, plumb_word_reason (need.outcome));
  else
    add_estimate (listing, table, metric, need);
  plumb_listing_add (listing, _ ("Observed peak"));
  add_peak (listing, table, metric, need.value);

  if (resource != NULL)
    add_limit_facts (listing, plan, resource);

  if (error != NULL)
    {
      g_autofree char *coverage = plumb_word_share (backtest->results[metric].coverage);

      plumb_listing_add (listing, _ ("Backtest error"));
      plumb_listing_take (listing, error,
                          g_strdup_printf (_ ("%s of busy rows in range"), coverage));
    }
  add_costs (listing, plan->model, names, metric);

  return listing;
}
