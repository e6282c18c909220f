/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Holds a frozen plan against what came, as an accountant's variance analysis does.
 *
 * A workload's highest forecast so far stands against its highest monthly peak. A resource's need
 * at that forecast stands against its need at that peak, at the costs of the last month. Of the
 * difference, demand's part is what the frozen costs make of the other load, and cost's part is the
 * rest. A stock is compared at the last row, and grows by the mean load and not by the peak.
 *
 * Takes O(metrics × workloads × rows) time. */

#include "config.h"

#include "metrics/capacity/review/plumb-review.h"

#include <math.h>

#include "stats/plumb-quantile.h"
#include "stats/plumb-sums.h"

/* Costs are measured on the rows whose load is at least this quantile. */
#define BUSY_SHARE 0.9

typedef struct
{
  PlumbReview *review;
  guint first_row, end_row; /* The rows since the plan was frozen. */
  guint month_rows;         /* At most as many as those. */
} Period;

static double
get (const GArray *numbers, guint index)
{
  return g_array_index (numbers, double, index);
}

/* @y at @x, along straight lines between the points. NaN outside of them. */
static double
interpolate (const GArray *xs, const GArray *ys, double x)
{
  for (guint i = 1; i < ys->len && x >= get (xs, 0); i++)
    if (x <= get (xs, i))
      return get (ys, i - 1)
             + (get (ys, i) - get (ys, i - 1)) * (x - get (xs, i - 1))
                   / (get (xs, i) - get (xs, i - 1));

  return NAN;
}

/* A stock is where it has got to. Anything else is at its highest so far, which is unknown if any
 * moment is. */
static double
read_forecast (const PlumbReview *self, const PlumbFrozenMetric *metric, const GArray *values)
{
  const GArray *months = self->frozen->months;
  double most = interpolate (months, values, self->months);

  for (guint i = 0; metric->kind != PLUMB_FROZEN_STOCK && get (months, i) < self->months; i++)
    most = get (values, i) > most || isnan (get (values, i)) ? get (values, i) : most;

  return most;
}

static double
measure_peak (const Period *period, const double *values, PlumbPeak peak)
{
  guint last_start = period->end_row - period->month_rows;
  double most = NAN;

  for (guint row = period->first_row; row < period->end_row; row += period->month_rows)
    most = fmax (most, plumb_quantile (values + MIN (row, last_start), period->month_rows,
                                       plumb_peak_shares[peak]));

  return most;
}

static double
get_cost (const PlumbReview *self, const PlumbFrozenMetric *resource, const double *loads)
{
  double factor = 0;

  for (guint i = 0; i < resource->weights->len; i++)
    factor += get (resource->weights, i) * loads[i];

  return interpolate (self->frozen->factors, resource->costs, factor);
}

static const double *
get_workload_values (const PlumbReview *self, guint position)
{
  guint metric = self->misses[position].metric;

  return metric != PLUMB_NO_METRIC ? self->table->metrics[metric].values : NULL;
}

/* How many times the frozen cost the busy rows of the last month had. */
static double
measure_cost_ratio (const Period *period, const PlumbFrozenMetric *resource, const double *values)
{
  const PlumbReview *review = period->review;
  guint n_rows = period->month_rows, first_row = period->end_row - n_rows;
  g_autofree double *expected = g_new (double, n_rows);
  double busy;

  for (guint row = 0; row < n_rows; row++)
    {
      double loads[PLUMB_MAX_WORKLOADS] = { 0 };

      for (guint i = 0; i < review->frozen->n_workloads; i++)
        {
          const double *workload = get_workload_values (review, i);

          loads[i] = workload != NULL ? workload[first_row + row] : NAN;
        }
      expected[row] = get_cost (review, resource, loads);
    }

  busy = plumb_quantile (expected, n_rows, BUSY_SHARE);
  for (guint row = 0; row < n_rows; row++)
    expected[row] =
        expected[row] >= busy && busy > 0 ? values[first_row + row] / expected[row] : NAN;

  return plumb_quantile_in_place (expected, n_rows, 0.5);
}

static void
review_resource (const Period *period,
                 const PlumbFrozenMetric *resource,
                 const double *values,
                 PlumbMiss *miss)
{
  const PlumbReview *review = period->review;
  double forecast[PLUMB_MAX_WORKLOADS] = { 0 }, actual[PLUMB_MAX_WORKLOADS] = { 0 }, at_actual;

  if (resource->costs->len == 0)
    {
      miss->actual = plumb_mean (values + period->end_row - period->month_rows, period->month_rows);
      miss->demand_miss = 0;
      return;
    }

  for (guint i = 0; i < review->frozen->n_workloads; i++)
    {
      forecast[i] = review->misses[i].forecast;
      actual[i] = review->misses[i].actual;
    }

  at_actual = get_cost (review, resource, actual);
  miss->demand_miss = at_actual - get_cost (review, resource, forecast);
  miss->actual = at_actual * measure_cost_ratio (period, resource, values);
  if (isnan (miss->actual))
    miss->actual = measure_peak (period, values, plumb_frozen_plan_get (review->frozen, 0)->peak);
}

static void
review_stock (const Period *period,
              const PlumbFrozenMetric *stock,
              const double *values,
              PlumbMiss *miss)
{
  const PlumbReview *review = period->review;
  double forecast[PLUMB_MAX_WORKLOADS] = { 0 }, actual[PLUMB_MAX_WORKLOADS] = { 0 };

  for (guint row = period->end_row; row > period->first_row && isnan (miss->actual); row--)
    miss->actual = values[row - 1];

  for (guint i = 0; i < review->frozen->n_workloads; i++)
    {
      const double *workload = get_workload_values (review, i);

      forecast[i] = interpolate (review->frozen->months,
                                 plumb_frozen_plan_get (review->frozen, i)->means, review->months);
      actual[i] = workload != NULL ? plumb_mean (workload + period->first_row,
                                                 period->end_row - period->first_row)
                                   : NAN;
    }

  miss->demand_miss = stock->costs->len == 0
                          ? 0
                          : (get_cost (review, stock, actual) - get_cost (review, stock, forecast))
                                * review->months * PLUMB_SECONDS_PER_MONTH;
}

static void
review_metric (const Period *period, guint position)
{
  PlumbReview *review = period->review;
  const PlumbFrozenMetric *frozen = plumb_frozen_plan_get (review->frozen, position);
  PlumbMiss *miss = &review->misses[position];
  const double *values;

  *miss = (PlumbMiss){ plumb_table_find (review->table, frozen->name),
                       read_forecast (review, frozen, frozen->values),
                       read_forecast (review, frozen, frozen->lows),
                       read_forecast (review, frozen, frozen->highs),
                       NAN,
                       NAN,
                       NAN };
  if (miss->metric == PLUMB_NO_METRIC || review->months == 0)
    return;

  values = review->table->metrics[miss->metric].values;
  if (frozen->kind == PLUMB_FROZEN_WORKLOAD)
    {
      miss->actual = measure_peak (period, values, frozen->peak);
      miss->demand_miss = miss->actual - miss->forecast;
      return;
    }

  (frozen->kind == PLUMB_FROZEN_STOCK ? review_stock : review_resource) (period, frozen, values,
                                                                         miss);
  miss->cost_miss = miss->actual - miss->forecast - miss->demand_miss;
  if (isnan (miss->cost_miss))
    miss->demand_miss = NAN;
}

/* How many rows lie at or before @seconds. */
static guint
count_rows (const PlumbTable *table, double seconds)
{
  double n_rows = round ((seconds - table->start_seconds) / table->step_seconds) + 1;

  return (guint) CLAMP (n_rows, 0, table->n_rows);
}

PlumbReview *
plumb_review_new (PlumbFrozenPlan *frozen, PlumbTable *table)
{
  PlumbReview *self = g_atomic_rc_box_new0 (PlumbReview);
  double last_month = get (frozen->months, frozen->months->len - 1);
  Period period = { self, count_rows (table, frozen->start_seconds),
                    count_rows (table,
                                frozen->start_seconds + last_month * PLUMB_SECONDS_PER_MONTH) };

  self->frozen = g_atomic_rc_box_acquire (frozen);
  self->table = plumb_table_ref (table);
  if (table->has_clock && period.end_row > period.first_row)
    self->months = fmin ((plumb_table_get_time (table, period.end_row - 1) - frozen->start_seconds)
                             / PLUMB_SECONDS_PER_MONTH,
                         last_month);
  period.month_rows = (guint) fmin (ceil (PLUMB_SECONDS_PER_MONTH / table->step_seconds),
                                    period.end_row - period.first_row);

  self->misses = g_new (PlumbMiss, frozen->metrics->len);
  for (guint i = 0; i < frozen->metrics->len; i++)
    review_metric (&period, i);

  return self;
}

static void
clear_review (PlumbReview *self)
{
  plumb_frozen_plan_unref (self->frozen);
  plumb_table_unref (self->table);
  g_free (self->misses);
}

void
plumb_review_unref (PlumbReview *self)
{
  g_atomic_rc_box_release_full (self, (GDestroyNotify) clear_review);
}
