/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Tells a metric that follows the workloads from one that only drifts beside them.
 *
 * The levels of two unrelated slow series correlate by chance; their changes do not (Granger and
 * Newbold, “Spurious regressions in econometrics”, 1974). So the changes of a metric are regressed
 * on the changes of its fit, from row to row and between the means of ever longer runs of rows,
 * which lets a noisy or slightly late metric through. At one of these scales the relation must be
 * far beyond chance, and at one its slope must be at least half the fitted one. The two need not be
 * the same: targets scraped at different moments flatten the slope at the finest scales.
 *
 * A fit on many workloads has many ways to match by chance, which hides a faint relation. So the
 * overall load, which is fitted to nothing, may prove the relation in its place.
 *
 * A load test in steps has too few changes for that. There the levels may prove the relation, if
 * they leave an error without memory, which a random walk never does.
 *
 * Changes are clipped, so that the reset of a sawtooth or one shared spike proves nothing, and the
 * number of independent changes comes from Bartlett's formula. Takes O(rows × window) time. */

#include "config.h"

#include "metrics/relations/fit/plumb-relatedness.h"

#include <gsl/gsl_cdf.h>
#include <math.h>

#include "base/plumb-parallel.h"
#include "stats/plumb-independent-rows.h"
#include "stats/plumb-least-squares.h"
#include "stats/plumb-robust.h"

/* The chance allowed to a false relation falls with the number of windows, as the evidence that a
 * true one can give rises. */
#define MAX_CHANCE 1e-4
#define CHANCE_TIMES_WINDOWS 4e-3
#define MAX_GAIN_CHANCE 1e-2
#define MIN_GAIN 0.5
#define SCALE_STEP 2
#define FINE_SCALE_WINDOWS 4
#define MAX_SCALE_WINDOWS 16
#define MIN_COARSE_RUNS 100
#define CLIP_MEAN_DEVIATIONS 3.5
#define MAX_MEMORY_LAGS 64

#define MIN_INDEPENDENT_ERRORS 30
#define MIN_MIDDLE_SHARE 0.1
#define MAX_MISFIT_SHARE 0.03
#define MIN_LEAD_OVER_TIME 16

typedef struct
{
  double chance; /* Of so close a relation between unrelated series. */
  double gain;
  double gain_error;
} Response;

PLUMB_VECTORISED static void
centre_and_clip (double *changes, gsize n)
{
  double mean = 0, bound = 0, clipped_mean = 0;

#pragma omp simd reduction(+ : mean)
  for (gsize i = 0; i < n; i++)
    mean += changes[i];
  mean /= n;

#pragma omp simd reduction(+ : bound)
  for (gsize i = 0; i < n; i++)
    bound += fabs (changes[i] - mean);
  bound *= CLIP_MEAN_DEVIATIONS / n;

#pragma omp simd reduction(+ : clipped_mean)
  for (gsize i = 0; i < n; i++)
    {
      double change = changes[i] - mean;

      change = change > bound ? bound : change;
      changes[i] = change < -bound ? -bound : change;
      clipped_mean += changes[i];
    }
  clipped_mean /= n;

#pragma omp simd
  for (gsize i = 0; i < n; i++)
    changes[i] -= clipped_mean;
}

/* How the changes between neighbouring @levels follow those of @fitted. */
PLUMB_VECTORISED static Response
measure_response (const double *levels,
                  const double *fitted,
                  gsize n_levels,
                  guint n_slopes,
                  gsize n_lags,
                  double *scratch)
{
  gsize n = n_levels - 1;
  double *a = scratch, *b = a + n;
  double explained, freedom;
  PlumbPairSums sums;
  PlumbLineFit line;

#pragma omp simd
  for (gsize i = 0; i < n; i++)
    {
      a[i] = levels[i + 1] - levels[i];
      b[i] = fitted[i + 1] - fitted[i];
    }

  centre_and_clip (a, n);
  centre_and_clip (b, n);
  sums = plumb_sum_pairs (b, a, n, 0, 0);
  line = plumb_line_fit_through_origin (&sums);
  if (!(line.slope > 0))
    return (Response){ .chance = 1 };

  explained = fmin (line.explained, 1 - 1e-15);
  freedom = plumb_count_independent_products (a, b, n, n_lags) - n_slopes - 1;
  if (!(freedom >= 2))
    return (Response){ .chance = 1 };

  return (Response){
    .chance = gsl_cdf_fdist_Q (explained / (1 - explained) * freedom / n_slopes, n_slopes, freedom),
    .gain = line.slope,
    .gain_error = sqrt (sums.yy / sums.xx * (1 - explained) / freedom),
  };
}

static void
coarsen (double *values, gsize n_runs)
{
  for (gsize run = 0; run < n_runs; run++)
    {
      double sum = 0;

      for (gsize i = 0; i < SCALE_STEP; i++)
        sum += values[run * SCALE_STEP + i];
      values[run] = sum / SCALE_STEP;
    }
}

static gboolean
changes_follow (const PlumbFitRows *rows, guint n_periods, gboolean has_tasks, double *doubt)
{
  const PlumbBasis *basis = rows->basis;
  const double *values = rows->kept, *fitted = rows->fitted;
  double *levels = rows->spare, *fitted_levels = levels + basis->n_rows;
  double *loads = fitted_levels + basis->n_rows, *changes = loads + basis->n_rows;
  gsize n = 0, window = basis->window_rows;
  const guint n_slopes = n_periods * (basis->n_terms - 1);
  double max_chance, level_jump = 0, load_jump = 0, fitted_jump = 0;
  gboolean is_related = FALSE;

  for (guint i = 0, last = 0; i < basis->n_rows; i++)
    if (!isnan (values[i]))
      {
        /* The change across the hours of a task is one of level, which proves nothing. */
        if (has_tasks && n > 0 && i - last > 1)
          {
            level_jump += values[i] - values[last];
            load_jump += basis->overall[i] - basis->overall[last];
            fitted_jump += fitted[i] - fitted[last];
          }

        levels[n] = values[i] - level_jump;
        loads[n] = basis->overall[i] - load_jump;
        fitted_levels[n++] = fitted[i] - fitted_jump;
        last = i;
      }

  max_chance = fmin (MAX_CHANCE, CHANCE_TIMES_WINDOWS * window / n);
  *doubt = INFINITY;
  for (gsize scale = 1; n >= PLUMB_MIN_FIT_ROWS; scale *= SCALE_STEP)
    {
      gsize n_lags = MIN (2 * window / scale + 3, MAX_MEMORY_LAGS);
      Response response;

      if (scale > MAX_SCALE_WINDOWS * window
          || (scale > FINE_SCALE_WINDOWS * window && n < MIN_COARSE_RUNS))
        break;

      response = measure_response (levels, fitted_levels, n, n_slopes, n_lags, changes);
      is_related |= response.chance < max_chance;
      if (!is_related && n_slopes > 1)
        is_related = measure_response (levels, loads, n, 1, n_lags, changes).chance < max_chance;
      if (response.chance < MAX_GAIN_CHANCE && response.gain >= MIN_GAIN)
        *doubt = fmin (*doubt, fmax (fabs (response.gain - 1) - 2 * response.gain_error, 0));

      if (is_related && *doubt == 0)
        break;

      n /= SCALE_STEP;
      coarsen (levels, n);
      coarsen (loads, n);
      coarsen (fitted_levels, n);
    }

  return is_related && isfinite (*doubt);
}

/* One shared spike or one shared jump has no rows between its two levels. */
static gboolean
has_middle_levels (const double *levels, gsize n)
{
  const PlumbExtremes span = plumb_find_extremes (levels, n);
  guint count = 0;

  for (gsize i = 0; i < n; i++)
    count += fabs (2 * levels[i] - span.min - span.max) < 0.6 * (span.max - span.min);

  return count >= MIN_MIDDLE_SHARE * n;
}

static gboolean
levels_follow (const PlumbFitRows *rows)
{
  const gsize n_rows = rows->basis->n_rows;
  double *errors = rows->spare, *levels = errors + n_rows, *values = levels + n_rows;
  double *times = values + n_rows, variance, signal, time_variance, n_independent;
  PlumbPairSums trend;
  PlumbWander wander;
  gsize n = 0;

  for (gsize i = 0; i < n_rows; i++)
    if (!isnan (rows->kept[i]))
      {
        errors[n] = rows->errors[i];
        values[n] = rows->kept[i];
        levels[n] = rows->fitted[i];
        times[n++] = rows->basis->rows[i];
      }

  variance = pow (plumb_summarise (errors, n).deviation, 2);
  signal = pow (plumb_summarise (values, n).deviation, 2) - variance;
  plumb_robust_measure_scale (errors, n, &wander);
  if (!(wander.share * variance < MAX_MISFIT_SHARE * signal) || !has_middle_levels (levels, n))
    return FALSE;

  trend = plumb_sum_pairs (times, values, n, times[0], 0);
  time_variance = (signal + variance) * (1 - plumb_line_fit (&trend).explained);
  n_independent = plumb_count_independent_rows (errors, n);

  /* The count never falls below √n for a walk under white noise. */
  return n_independent >= fmax (MIN_INDEPENDENT_ERRORS, 1.5 * sqrt (n))
         && (time_variance - variance) * n_independent > MIN_LEAD_OVER_TIME * variance;
}

gboolean
plumb_test_relatedness (const PlumbFitRows *rows,
                        guint n_periods,
                        gboolean has_tasks,
                        double *doubt)
{
  if (changes_follow (rows, n_periods, has_tasks, doubt))
    return TRUE;

  *doubt = 0;

  /* Once the hours that do not fit sit out as tasks, any daily cycle has the levels of any other.
   */
  return n_periods == 1 && !has_tasks && levels_follow (rows);
}
