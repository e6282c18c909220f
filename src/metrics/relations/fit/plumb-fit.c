/* SPDX-License-Identifier: GPL-3.0-or-later */

/* A direct fit of one metric on the given ones.
 *
 * Errors pile up along a chain of invariants and an inverted fit is biased, so numbers come from
 * here and not from the route. Spikes are set aside and remembered; a metric whose changes do not
 * follow the given ones gets no estimate; one that bends gets none beyond the load that was seen.
 *
 * Takes O(rows × terms) time for each metric. */

#include "config.h"

#include "metrics/relations/fit/plumb-fit.h"

#include <gsl/gsl_cdf.h>
#include <glib/gi18n.h>
#include <math.h>

#include "base/plumb-memory.h"
#include "base/plumb-parallel.h"
#include "metrics/relations/fit/plumb-regression.h"
#include "metrics/relations/fit/plumb-relatedness.h"
#include "metrics/services/plumb-lifetime.h"
#include "stats/plumb-independent-rows.h"
#include "stats/plumb-least-squares.h"
#include "stats/plumb-quantile.h"
#include "stats/plumb-vector.h"

#define MAX_TRIMMING_PASSES 3
#define MAX_QUANTILE_ROWS 400
#define MAX_SAMPLE_ROWS (4 * MAX_QUANTILE_ROWS)
#define SPIKE_SIGMAS 5.0
#define NORMAL_QUANTILE_85 1.44 /* Of the absolute value. */
#define ROUNDING_DEVIATIONS 1e-5
#define MIN_BEND_SHARE 0.02
#define MIN_BEND_WINDOWS 5
#define CURVE_STATISTIC 12.0
#define BEND_STATISTIC 20.0
#define BEND_SLOPE_RATIO 1.4
#define MIN_DRIFT_SHARE 0.5
#define BUSY_QUANTILE 0.75
#define N_COLUMNS 8

typedef struct
{
  const PlumbBasis *basis;
  const PlumbTable *table;
  const PlumbFit *earlier;
  const PlumbMonitor *monitor;
  PlumbFit *fits;

  /* N_COLUMNS for each worker. On long tables, fresh memory would cost as much as the work. */
  double *spaces[PLUMB_MAX_THREADS];
} Job;

/* The columns have an entry for each of the basis's rows, in standard units. */
typedef struct
{
  const PlumbBasis *basis;
  const PlumbMonitor *monitor;
  guint n_values;

  double *values;
  double *kept; /* The values, with gaps for spikes. */
  double *fitted;
  double *errors;
  double *spare; /* The remaining columns. */

  /* Rows with a value, evenly spread, for quantiles. */
  guint n_sampled;
  guint sample[MAX_SAMPLE_ROWS];
} Rows;

PLUMB_VECTORISED static void
gather (Rows *rows, const PlumbMetric *metric)
{
  const guint *indices = rows->basis->rows;
  const double *source = metric->values;
  double *values = rows->values, *kept = rows->kept;
  double mean = metric->mean, scale = 1 / metric->deviation;
  gsize n = rows->basis->n_rows, n_values = 0;

#pragma omp simd reduction(+ : n_values)
  for (gsize i = 0; i < n; i++)
    {
      double value = (source[indices[i]] - mean) * scale;

      kept[i] = values[i] = value;
      n_values += !isnan (value);
    }

  rows->n_values = n_values;
}

static void
take_sample (Rows *rows)
{
  guint stride = (rows->n_values - 1) / MAX_SAMPLE_ROWS + 1, wait = 0, n = 0;

  for (guint i = 0; i < rows->basis->n_rows; i++)
    if (!isnan (rows->values[i]) && wait-- == 0)
      {
        rows->sample[n++] = i;
        wait = stride - 1;
      }

  rows->n_sampled = n;
}

static double
find_direction (const PlumbFit *self, const PlumbBasis *basis)
{
  double weights[PLUMB_MAX_WORKLOADS];

  plumb_basis_get_weights (basis, self->coefficients, weights);

  return plumb_dot (weights, basis->mean, basis->n_given) < 0 ? -1 : 1;
}

/* Fills in the fitted values for the current coefficients, and the errors around their bend. */
PLUMB_VECTORISED static void
apply (PlumbFit *self, Rows *rows)
{
  const PlumbBasis *basis = rows->basis;
  gsize n = basis->n_rows;
  double direction = find_direction (self, basis);
  PlumbBend bend;

  plumb_combine (basis->terms, self->coefficients, basis->n_terms, n, rows->fitted);
  plumb_bend_fit (&bend, direction, rows->fitted, rows->kept, n,
                  MAX (MIN_BEND_WINDOWS * basis->window_rows, MIN_BEND_SHARE * rows->n_values));

#pragma omp simd
  for (gsize i = 0; i < n; i++)
    rows->errors[i] = rows->values[i] - plumb_bend_evaluate (&bend, direction * rows->fitted[i]);

  self->direction = direction;
  self->bend = bend;
}

/* Of the absolute values in @column at the rows of @sample. */
static double
get_size_quantile (const double *column, const guint *sample, guint n_sampled, double share)
{
  double sizes[MAX_QUANTILE_ROWS];
  guint n = 0;

  for (guint i = 0; i < n_sampled; i += (n_sampled - 1) / MAX_QUANTILE_ROWS + 1)
    sizes[n++] = fabs (column[sample[i]]);

  return plumb_quantile_in_place (sizes, n, share);
}

/* Returns whether the choice of rows changed. */
PLUMB_VECTORISED static gboolean
set_spikes_aside (const PlumbFit *self, Rows *rows)
{
  double sigma =
      get_size_quantile (rows->errors, rows->sample, rows->n_sampled, 0.85) / NORMAL_QUANTILE_85;
  double bound = pow (SPIKE_SIGMAS * fmax (sigma, ROUNDING_DEVIATIONS), 2);
  const double *values = rows->values, *errors = rows->errors, *fitted = rows->fitted;
  double *kept = rows->kept;
  gsize n = rows->basis->n_rows, n_changed = 0;
  PlumbFit fit = *self;

#pragma omp simd reduction(+ : n_changed)
  for (gsize i = 0; i < n; i++)
    {
      double value = values[i];

      if (errors[i] * errors[i] > bound * plumb_fit_get_scatter_growth (&fit, fitted[i]))
        value = NAN;
      n_changed += !isnan (value) != !isnan (kept[i]);
      kept[i] = value;
    }

  return n_changed > 0;
}

static PlumbRegression *
regress_without_spikes (PlumbFit *self, Rows *rows)
{
  for (guint pass = 0;; pass++)
    {
      g_autoptr (PlumbRegression) regression =
          plumb_regression_new (rows->basis, rows->kept, rows->spare);

      plumb_regression_solve_least_squares (regression, self->coefficients);
      apply (self, rows);
      if (pass == MAX_TRIMMING_PASSES || plumb_monitor_is_cancelled (rows->monitor)
          || !set_spikes_aside (self, rows))
        return g_steal_pointer (&regression);
    }
}

/* The sum of the squared errors of the kept rows, and what they are worth in independent rows. */
static double
sum_kept_squares (const Rows *rows, double *n_kept, double *n_independent)
{
  double *errors = rows->spare, squares;
  gsize n = 0;

  for (guint i = 0; i < rows->basis->n_rows; i++)
    if (!isnan (rows->kept[i]))
      errors[n++] = rows->errors[i];

  squares = plumb_dot (errors, errors, n);
  *n_kept = n;
  *n_independent = plumb_count_independent_rows (errors, n);

  return squares;
}

static PlumbShape
judge_shape (const PlumbFit *self, const Rows *rows)
{
  double n_kept, n_independent;
  double squares = sum_kept_squares (rows, &n_kept, &n_independent);
  double variance = fmax (squares / n_kept, ROUNDING_DEVIATIONS * ROUNDING_DEVIATIONS);
  double statistic = self->bend.gain / n_kept / variance * fmax (n_independent - 4, 1);
  double below = self->direction * self->bend.slope;
  double above = below + self->direction * self->bend.slope_change;

  if (statistic > BEND_STATISTIC && above * BEND_SLOPE_RATIO < below)
    return PLUMB_SHAPE_SATURATING;
  if (statistic > BEND_STATISTIC && above > below * BEND_SLOPE_RATIO)
    return PLUMB_SHAPE_STEEPENING;

  return statistic > CURVE_STATISTIC ? PLUMB_SHAPE_CURVED : PLUMB_SHAPE_STRAIGHT;
}

PLUMB_VECTORISED static void
measure_scatter (PlumbFit *self, Rows *rows)
{
  gsize n_terms = rows->basis->n_terms, n = rows->basis->n_rows;
  double n_kept, n_independent, squares;
  PlumbSums values = plumb_sum (rows->kept, n, 0);

  if (!plumb_fit_is_bent (self))
    {
#pragma omp simd
      for (gsize i = 0; i < n; i++)
        rows->errors[i] = rows->values[i] - rows->fitted[i];
    }

  squares = sum_kept_squares (rows, &n_kept, &n_independent);
  self->explained = fmax (1 - squares / (values.squares - values.sum * values.sum / n_kept), 0);
  self->scatter = sqrt (squares / fmax (n_kept - n_terms, 1))
                  * gsl_cdf_tdist_Pinv (0.975, fmax (n_independent - n_terms, 3));
  self->scatter = fmax (self->scatter, ROUNDING_DEVIATIONS);
  self->scatter =
      fmax (self->scatter, get_size_quantile (rows->errors, rows->sample, rows->n_sampled, 0.95));
}

static void
measure_widening (PlumbFit *self, const Rows *rows)
{
  double levels[MAX_QUANTILE_ROWS], start, sum = 0, scatter;
  guint busy[MAX_SAMPLE_ROWS], n_levels = 0, n_busy = 0;

  for (guint i = 0; i < rows->n_sampled; i += (rows->n_sampled - 1) / MAX_QUANTILE_ROWS + 1)
    levels[n_levels++] = self->direction * rows->fitted[rows->sample[i]];
  start = plumb_quantile_in_place (levels, n_levels, BUSY_QUANTILE);

  /* A load that is mostly idle has its upper quartile below its mean. */
  start = fmax (start, self->bend.centre);
  for (guint i = 0; i < rows->n_sampled; i++)
    if (self->direction * rows->fitted[rows->sample[i]] >= start)
      {
        busy[n_busy++] = rows->sample[i];
        sum += self->direction * rows->fitted[rows->sample[i]];
      }

  self->busy_level = n_busy > 0 ? sum / n_busy : self->bend.top;

  scatter = get_size_quantile (rows->errors, busy, n_busy, 0.95);
  if (self->busy_level > self->bend.centre)
    self->widening = fmax (scatter - self->scatter, 0) / (self->busy_level - self->bend.centre);
  if (self->bend.top > self->bend.centre)
    self->hidden_slope = self->scatter / (self->bend.top - self->bend.centre);
}

/* Rows that share an averaging window belong to one spike. */
static void
count_spikes (PlumbFit *self, const Rows *rows)
{
  guint next_free = 0;

  for (guint i = 0; i < rows->basis->n_rows; i++)
    if (isnan (rows->kept[i]) && rows->errors[i] > self->scatter)
      {
        self->n_spikes += i >= next_free;
        self->spike = fmax (self->spike, rows->errors[i] * self->deviation);
        next_free = i + rows->basis->window_rows + 1;
      }
}

/* A leak raises a metric beside its load. Time is tried as one more term, and if the rise that it
 * finds is steady, the coefficients lose what they had taken up of it. */
PLUMB_VECTORISED static void
separate_drift (PlumbFit *self, const Rows *rows, const PlumbTable *table)
{
  const PlumbBasis *basis = rows->basis;
  g_autofree double *unexplained = NULL;
  gsize n = basis->n_rows;
  double *errors = rows->spare, per_row;
  PlumbPairSums sums;
  PlumbLineFit line;

#pragma omp simd
  for (gsize i = 0; i < n; i++)
    errors[i] = rows->kept[i] - rows->fitted[i];

  sums = plumb_sum_pairs (basis->time_left, errors, n, 0, 0);
  line = plumb_line_fit_through_origin (&sums);
  per_row = line.slope;
  if (!(per_row > 0 && line.explained > fmax (MIN_DRIFT_SHARE, ROUNDING_DEVIATIONS / sums.yy)))
    return;

  unexplained = g_new (double, table->n_rows);
  for (guint row = 0; row < table->n_rows; row++)
    unexplained[row] = NAN;
  for (guint i = 0; i < basis->n_rows; i++)
    unexplained[basis->rows[i]] =
        self->deviation
        * (errors[i]
           + per_row * (basis->rows[i] - basis->time_coefficients[0] - basis->time_left[i]));

  self->drift = plumb_drift_measure (table, unexplained);
  for (guint j = 1; j < basis->n_terms && self->drift.is_rising; j++)
    self->coefficients[j] -= per_row * basis->time_coefficients[j];
}

static PlumbOutcome
fit_rows (PlumbFit *self, Rows *rows, const PlumbTable *table)
{
  g_autoptr (PlumbRegression) regression = NULL;
  gsize n_terms = rows->basis->n_terms;

  if (rows->n_values < PLUMB_MIN_FIT_ROWS + n_terms - 1)
    return PLUMB_OUTCOME_TOO_FEW;

  self->coefficients = g_new (double, n_terms *(n_terms + 1));
  self->margins = self->coefficients + n_terms;

  take_sample (rows);
  regression = regress_without_spikes (self, rows);

  /* The errors are measured anew below, so they are spare too. */
  if (plumb_monitor_is_cancelled (rows->monitor)
      || !plumb_test_relatedness (rows->basis, rows->kept, rows->fitted, rows->errors, &self->doubt)
      || plumb_monitor_is_cancelled (rows->monitor))
    return PLUMB_OUTCOME_UNRELATED;
  if (!plumb_regression_solve (regression, self->coefficients, self->margins))
    return PLUMB_OUTCOME_TOO_FEW;

  separate_drift (self, rows, table);
  apply (self, rows);
  self->shape = judge_shape (self, rows);
  measure_scatter (self, rows);
  measure_widening (self, rows);
  count_spikes (self, rows);

  return PLUMB_OUTCOME_FOLLOWS;
}

static void
fit_metric (gsize index, guint worker, gpointer user_data)
{
  Job *job = user_data;
  const PlumbMetric *metric = &job->table->metrics[index];
  PlumbFit *self = &job->fits[index];
  gsize n = job->basis->n_rows;
  double *space;
  Rows rows;

  *self = (PlumbFit){ .outcome = PLUMB_OUTCOME_UNRELATED,
                      .peak = metric->max,
                      .utilisation = PLUMB_NO_METRIC,
                      .mean = metric->mean,
                      .deviation = metric->deviation,
                      .floor = metric->min >= 0 ? 0 : -INFINITY };
  if (plumb_basis_find_given (job->basis, index) >= 0)
    self->outcome = PLUMB_OUTCOME_GIVEN;
  else if (plumb_lifetime_has_ended (job->table, index))
    self->outcome = PLUMB_OUTCOME_ENDED;
  else if (metric->status == PLUMB_METRIC_CONSTANT)
    self->outcome = PLUMB_OUTCOME_CONSTANT;
  else if (metric->status == PLUMB_METRIC_SPARSE)
    self->outcome = PLUMB_OUTCOME_TOO_FEW;

  if (self->outcome != PLUMB_OUTCOME_UNRELATED
      || (job->earlier != NULL && job->earlier[index].outcome != PLUMB_OUTCOME_FOLLOWS))
    return;

  if (job->spaces[worker] == NULL)
    job->spaces[worker] = plumb_alloc_large (N_COLUMNS * n, sizeof (double));
  space = job->spaces[worker];
  rows = (Rows){ job->basis,    job->monitor, 0, space, space + n, space + 2 * n,
                 space + 3 * n, space + 4 * n };

  gather (&rows, metric);
  self->outcome = fit_rows (self, &rows, job->table);
  if (self->outcome == PLUMB_OUTCOME_FOLLOWS)
    return;

  self->drift = plumb_drift_measure (job->table, metric->values);
  if (self->drift.is_rising)
    self->outcome = PLUMB_OUTCOME_FILLS;
}

static void
clear_fit (PlumbFit *self)
{
  g_free (self->coefficients);
}

GArray *
plumb_fits_new (const PlumbBasis *basis,
                const PlumbTable *table,
                const PlumbFit *earlier,
                const PlumbMonitor *monitor,
                GError **error)
{
  g_autoptr (GArray) fits = g_array_sized_new (FALSE, TRUE, sizeof (PlumbFit), table->n_metrics);
  const char *stage = earlier != NULL ? _ ("Backtesting") : _ ("Fitting resources to workloads");
  Job job = { basis, table, earlier, monitor };
  gboolean is_done;

  g_array_set_clear_func (fits, (GDestroyNotify) clear_fit);
  job.fits = (PlumbFit *) g_array_set_size (fits, table->n_metrics)->data;
  is_done = plumb_parallel_for (table->n_metrics, fit_metric, &job, monitor, stage, error);

  for (guint i = 0; i < plumb_parallel_get_n_threads (); i++)
    g_free (job.spaces[i]);

  return is_done ? g_steal_pointer (&fits) : NULL;
}
