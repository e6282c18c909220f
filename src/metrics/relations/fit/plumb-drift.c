/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Tests whether a series rises steadily with time, as a filling disk does.
 *
 * The rows are cut into runs, and a t-test asks whether each run's mean lies above the one before.
 * A random walk fails it, since its steps have mean zero, and so does a sawtooth, since its steps
 * include the resets. Runs are whole days where there are enough, which takes out the daily cycle.
 * A series that ever gave back a large part of its rise is being cleaned up, and has no drift
 * either. Takes O(rows) time. */

#include "config.h"

#include "metrics/relations/fit/plumb-drift.h"

#include <gsl/gsl_cdf.h>
#include <gsl/gsl_statistics_double.h>
#include <math.h>

#include "stats/plumb-sums.h"

#define N_RUNS 16
#define MIN_RUNS 6
#define MAX_RUNS (2 * N_RUNS)
#define SIGNIFICANCE 1e-4
#define SMOOTHING_ROWS 4
#define MAX_SETBACK_SHARE 0.4
#define REACH_SPANS 100

static guint
choose_run_rows (const PlumbTable *table)
{
  double day_rows = round (PLUMB_SECONDS_PER_DAY / table->step_seconds);

  if (day_rows >= 1 && table->n_rows >= MIN_RUNS * day_rows)
    return (guint) (day_rows * fmax (floor (table->n_rows / day_rows / N_RUNS), 1));

  return MAX (table->n_rows / N_RUNS, table->window_rows);
}

/* The deepest fall of the smoothed series from an earlier level to a later one. */
static double
measure_setback (const double *values, guint n_rows)
{
  double lowest_later = INFINITY, setback = 0;

  for (guint end = n_rows; end >= SMOOTHING_ROWS; end -= SMOOTHING_ROWS)
    {
      double level = plumb_mean (&values[end - SMOOTHING_ROWS], SMOOTHING_ROWS);

      lowest_later = fmin (lowest_later, level);
      setback = fmax (setback, level - lowest_later);
    }

  return setback;
}

PlumbDrift
plumb_drift_measure (const PlumbTable *table, const double *values)
{
  guint run_rows = choose_run_rows (table), n_runs = MIN (table->n_rows / run_rows, MAX_RUNS),
        n = 0;
  double run_months = run_rows * table->step_seconds / PLUMB_SECONDS_PER_MONTH;
  double increments[MAX_RUNS], latest, later, rise, error, setback;

  if (!table->has_clock || n_runs < MIN_RUNS)
    return (PlumbDrift){ 0 };

  later = latest = plumb_mean (&values[table->n_rows - run_rows], run_rows);
  for (guint run = 2; run <= n_runs; run++)
    {
      double mean = plumb_mean (&values[table->n_rows - run * run_rows], run_rows);

      if (!isnan (later - mean))
        increments[n++] = later - mean;
      later = mean;
    }
  if (isnan (latest) || n + 1 < MIN_RUNS)
    return (PlumbDrift){ 0 };

  rise = gsl_stats_mean (increments, 1, n);
  error = gsl_stats_sd_m (increments, 1, n, rise) / sqrt (n);
  if (rise <= 0 || (error > 0 && gsl_cdf_tdist_Q (rise / error, n - 1) > SIGNIFICANCE))
    return (PlumbDrift){ 0 };

  setback = measure_setback (values, table->n_rows);
  if (setback > MAX_SETBACK_SHARE * rise * n_runs)
    return (PlumbDrift){ 0 };

  return (PlumbDrift){
    .is_rising = TRUE,
    .level = latest + rise * (run_rows - 1) / 2 / run_rows,
    .level_margin = setback / 2 + error * sqrt (n),
    .per_month = rise / run_months,
    .recent_per_month = rise / run_months,
    .per_month_margin = gsl_cdf_tdist_Pinv (0.975, n - 1) * error / run_months,
    .reach_months = REACH_SPANS * n_runs * run_months,
  };
}
