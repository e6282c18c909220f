/* SPDX-License-Identifier: GPL-3.0-or-later */

/* The regression of a metric within one period. Spikes are set aside and remembered, a bend is
 * tried, and the scatter is measured. Takes O(rows × terms) time. */

#include "config.h"

#include "metrics/relations/fit/plumb-period-fit.h"

#include <gsl/gsl_cdf.h>
#include <math.h>
#include <string.h>

#include "base/plumb-parallel.h"
#include "metrics/relations/fit/plumb-regression.h"
#include "stats/plumb-independent-rows.h"
#include "stats/plumb-least-squares.h"
#include "stats/plumb-quantile.h"
#include "stats/plumb-vector.h"

#define MAX_TRIMMING_PASSES 3
#define MAX_QUANTILE_ROWS 400
#define MAX_SAMPLE_ROWS (4 * MAX_QUANTILE_ROWS)
#define NORMAL_QUANTILE_85 1.44 /* Of the absolute value. */
#define MIN_BEND_SHARE 0.02
#define MIN_BEND_WINDOWS 5
#define CURVE_STATISTIC 12.0
#define BEND_STATISTIC 20.0
#define BEND_SLOPE_RATIO 1.4
#define MIN_DRIFT_SHARE 0.5
#define BUSY_QUANTILE 0.75

/* Rows with a value, evenly spread, for quantiles. */
typedef struct
{
  guint n_values; /* Sampled or not. */
  guint len;
  guint rows[MAX_SAMPLE_ROWS];
} Sample;

static void
take_sample (Sample *sample, const PlumbFitRows *rows)
{
  const guint n_values = plumb_sum (rows->values, rows->basis->n_rows, 0).count;
  guint stride = (n_values - 1) / MAX_SAMPLE_ROWS + 1, wait = 0, n = 0;

  for (guint i = 0; i < rows->basis->n_rows; i++)
    if (!isnan (rows->values[i]) && wait-- == 0)
      {
        sample->rows[n++] = i;
        wait = stride - 1;
      }

  sample->len = n;
  sample->n_values = n_values;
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
apply (PlumbFit *self, const PlumbFitRows *rows, const Sample *sample)
{
  const PlumbBasis *basis = rows->basis;
  gsize n = basis->n_rows;
  double direction = find_direction (self, basis);
  PlumbBend bend;

  plumb_combine (basis->terms, self->coefficients, basis->n_terms, n, rows->fitted);
  plumb_bend_fit (&bend, direction, rows->fitted, rows->kept, n,
                  MAX (MIN_BEND_WINDOWS * basis->window_rows, MIN_BEND_SHARE * sample->n_values));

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
set_spikes_aside (const PlumbFit *self, PlumbFitRows *rows, const Sample *sample)
{
  double sigma =
      fmax (get_size_quantile (rows->errors, sample->rows, sample->len, 0.85) / NORMAL_QUANTILE_85,
            PLUMB_ROUNDING_DEVIATIONS);
  double bound = pow (PLUMB_SPIKE_SIGMAS * sigma, 2);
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

  rows->sigma = sigma;

  return n_changed > 0;
}

void
plumb_period_fit_start (PlumbFit *self, PlumbFitRows *rows)
{
  const PlumbSums sizes = plumb_sum (rows->values, rows->basis->n_rows, rows->zero);
  Sample sample;

  self->usual_square = sizes.squares / sizes.count;
  memcpy (rows->kept, rows->values, rows->basis->n_rows * sizeof (double));
  take_sample (&sample, rows);

  for (guint pass = 0;; pass++)
    {
      g_autoptr (PlumbRegression) regression =
          plumb_regression_new (rows->basis, rows->kept, rows->spare);

      plumb_regression_solve_least_squares (regression, self->coefficients);
      apply (self, rows, &sample);
      if (pass == MAX_TRIMMING_PASSES || plumb_monitor_is_cancelled (rows->monitor)
          || !set_spikes_aside (self, rows, &sample))
        return;
    }
}

/* The sum of the squared errors of the kept rows, and what they are worth in independent rows. */
static double
sum_kept_squares (const PlumbFitRows *rows, double *n_kept, double *n_independent)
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

/* The mean square error of the bent fit in the rows beyond its knot. */
static double
measure_variance_beyond_knot (const PlumbFit *self, const PlumbFitRows *rows)
{
  double squares = 0, count = 0;

  for (guint i = 0; i < rows->basis->n_rows; i++)
    {
      const double level = self->direction * rows->fitted[i];

      if (level > self->bend.knot && !isnan (rows->kept[i]))
        {
          squares += pow (rows->kept[i] - plumb_bend_evaluate (&self->bend, level), 2);
          count++;
        }
    }

  return squares / count;
}

static PlumbShape
judge_shape (const PlumbFit *self, const PlumbFitRows *rows)
{
  double n_kept, n_independent;
  double squares = sum_kept_squares (rows, &n_kept, &n_independent);
  double variance = fmax (squares / n_kept, PLUMB_ROUNDING_DEVIATIONS * PLUMB_ROUNDING_DEVIATIONS);
  double statistic = self->bend.gain / n_kept / variance * fmax (n_independent - 4, 1);
  double below = self->direction * self->bend.slope;
  double above = below + self->direction * self->bend.slope_change;

  /* A bend rests on the busiest rows, and those scatter most. */
  if (statistic > CURVE_STATISTIC)
    statistic *= fmin (variance / measure_variance_beyond_knot (self, rows), 1);

  if (statistic > BEND_STATISTIC && above * BEND_SLOPE_RATIO < below)
    return PLUMB_SHAPE_SATURATING;
  if (statistic > BEND_STATISTIC && above > below * BEND_SLOPE_RATIO)
    return PLUMB_SHAPE_STEEPENING;

  return statistic > CURVE_STATISTIC ? PLUMB_SHAPE_CURVED : PLUMB_SHAPE_STRAIGHT;
}

PLUMB_VECTORISED static void
measure_scatter (PlumbFit *self, const PlumbFitRows *rows, const Sample *sample)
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
  self->deviation_left = sqrt (squares / fmax (n_kept - n_terms, 1));
  self->explained = fmax (1 - squares / (values.squares - values.sum * values.sum / n_kept), 0);
  self->scatter =
      self->deviation_left * gsl_cdf_tdist_Pinv (0.975, fmax (n_independent - n_terms, 3));
  self->scatter = fmax (self->scatter, PLUMB_ROUNDING_DEVIATIONS);
  self->scatter =
      fmax (self->scatter, get_size_quantile (rows->errors, sample->rows, sample->len, 0.95));
}

static void
measure_widening (PlumbFit *self, const PlumbFitRows *rows, const Sample *sample)
{
  double levels[MAX_QUANTILE_ROWS], start, sum = 0, scatter;
  guint busy[MAX_SAMPLE_ROWS], n_levels = 0, n_busy = 0;

  for (guint i = 0; i < sample->len; i += (sample->len - 1) / MAX_QUANTILE_ROWS + 1)
    levels[n_levels++] = self->direction * rows->fitted[sample->rows[i]];
  start = plumb_quantile_in_place (levels, n_levels, BUSY_QUANTILE);

  /* A load that is mostly idle has its upper quartile below its mean. */
  start = fmax (start, self->bend.centre);
  for (guint i = 0; i < sample->len; i++)
    if (self->direction * rows->fitted[sample->rows[i]] >= start)
      {
        busy[n_busy++] = sample->rows[i];
        sum += self->direction * rows->fitted[sample->rows[i]];
      }

  self->busy_level = n_busy > 0 ? sum / n_busy : self->bend.top;

  scatter = get_size_quantile (rows->errors, busy, n_busy, 0.95);
  if (self->busy_level > self->bend.centre)
    self->widening = fmax (scatter - self->scatter, 0) / (self->busy_level - self->bend.centre);
  if (self->bend.top > self->bend.centre)
    self->hidden_slope = self->scatter / (self->bend.top - self->bend.centre);
}

/* Rows that share an averaging window belong to one spike. */
void
plumb_period_fit_count_spikes (PlumbFit *self, const PlumbFitRows *rows)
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

/* A leak raises a metric beside its load, so time is tried as one more term. Sets @per_row to its
 * coefficient. */
PLUMB_VECTORISED static PlumbDrift
measure_leak (const PlumbFit *self, const PlumbFitRows *rows, double *per_row)
{
  const PlumbBasis *basis = rows->basis;
  g_autofree double *unexplained = NULL;
  gsize n = basis->n_rows;
  double *errors = rows->spare;
  PlumbTable since = *rows->table;
  PlumbPairSums sums;
  PlumbLineFit line;

#pragma omp simd
  for (gsize i = 0; i < n; i++)
    errors[i] = rows->kept[i] - rows->fitted[i];

  sums = plumb_sum_pairs (basis->time_left, errors, n, 0, 0);
  line = plumb_line_fit_through_origin (&sums);
  *per_row = line.slope;
  if (!(line.slope > 0
        && line.explained > fmax (MIN_DRIFT_SHARE, PLUMB_ROUNDING_DEVIATIONS / sums.yy)))
    return (PlumbDrift){ 0 };

  since.start_seconds = plumb_fit_rows_get_time (rows, 0);
  since.n_rows -= basis->rows[0];
  unexplained = g_new (double, since.n_rows);
  for (guint row = 0; row < since.n_rows; row++)
    unexplained[row] = NAN;
  for (guint i = 0; i < basis->n_rows; i++)
    unexplained[basis->rows[i] - basis->rows[0]] =
        self->deviation
        * (errors[i]
           + line.slope * (basis->rows[i] - basis->time_coefficients[0] - basis->time_left[i]));

  return plumb_drift_measure (&since, unexplained);
}

gboolean
plumb_period_fit_leaks (const PlumbFit *self, const PlumbFitRows *rows)
{
  double per_row;

  return measure_leak (self, rows, &per_row).is_rising;
}

gboolean
plumb_period_fit_finish (PlumbFit *self, const PlumbFitRows *rows)
{
  const PlumbBasis *basis = rows->basis;
  g_autoptr (PlumbRegression) regression = plumb_regression_new (basis, rows->kept, rows->spare);
  double per_row;
  Sample sample;

  take_sample (&sample, rows);
  if (sample.n_values < PLUMB_MIN_FIT_ROWS + basis->n_terms - 1
      || !plumb_regression_solve (regression, self->coefficients, self->margins))
    return FALSE;

  /* The coefficients lose what they had taken up of a leak. */
  self->drift = measure_leak (self, rows, &per_row);
  for (guint j = 1; j < basis->n_terms && self->drift.is_rising; j++)
    self->coefficients[j] -= per_row * basis->time_coefficients[j];

  apply (self, rows, &sample);
  self->shape = judge_shape (self, rows);
  measure_scatter (self, rows, &sample);
  measure_widening (self, rows, &sample);

  return TRUE;
}
