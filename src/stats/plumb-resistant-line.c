/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Least median of squares over a few lines through two points each, and then least squares on the
 * points near the best of them. Unlike plumb_robust_fit_line(), it withstands outliers that recur
 * in every block of time, such as those of a nightly backup. Takes O(points) time. */

#include "config.h"

#include "stats/plumb-resistant-line.h"

#include <math.h>

#include "stats/plumb-least-squares.h"
#include "stats/plumb-quantile.h"

#define N_TRIALS 16
#define N_JUDGES 24
#define N_REFINEMENTS 2
#define NEAR_DEVIATIONS 3.0
#define NORMAL_MEDIAN_SIZE 0.6745

/* Multiples of the golden ratio fall evenly, and never in step with a cycle in the points. */
static guint
pick (guint number, guint n_points)
{
  double turns = number * 0.6180339887498949;

  return (guint) ((turns - floor (turns)) * n_points);
}

static double
measure_median_error (const PlumbResistantLine *line,
                      const double *x,
                      const double *y,
                      guint n_points)
{
  double errors[PLUMB_MAX_RESISTANT_POINTS];

  for (guint i = 0; i < n_points; i++)
    errors[i] = fabs (y[i] - plumb_resistant_line_evaluate (line, x[i]));

  return plumb_quantile (errors, n_points, 0.5);
}

static PlumbResistantLine
try_lines (const double *x, const double *y, guint n_points)
{
  const guint n_judges = MIN (n_points, N_JUDGES);
  double judge_x[N_JUDGES] = { 0 }, judge_y[N_JUDGES] = { 0 }, least;
  PlumbResistantLine best;

  for (guint i = 0; i < n_judges; i++)
    {
      guint point = n_points > N_JUDGES ? pick (i, n_points) : i;

      judge_x[i] = x[point];
      judge_y[i] = y[point];
    }

  best = (PlumbResistantLine){ plumb_quantile (judge_y, n_judges, 0.5) };
  least = measure_median_error (&best, judge_x, judge_y, n_judges);
  for (guint trial = 0; trial < N_TRIALS; trial++)
    {
      guint a = pick (N_JUDGES + trial, n_points), b = pick (trial * trial + 1, n_points);
      double slope = x[a] != x[b] ? (y[a] - y[b]) / (x[a] - x[b]) : 0;
      PlumbResistantLine line = { y[a] - slope * x[a], slope };
      double error = measure_median_error (&line, judge_x, judge_y, n_judges);

      if (error < least)
        {
          least = error;
          best = line;
        }
    }

  return best;
}

PlumbResistantLine
plumb_resistant_line_fit (const double *x, const double *y, guint n_points)
{
  PlumbResistantLine line = try_lines (x, y, n_points);

  for (guint step = 0; step < N_REFINEMENTS; step++)
    {
      PlumbPairSums sums = { 0 };
      PlumbLineFit fit;

      line.deviation = measure_median_error (&line, x, y, n_points) / NORMAL_MEDIAN_SIZE;
      for (guint i = 0; i < n_points; i++)
        {
          double dx = x[i] - x[0], error = y[i] - plumb_resistant_line_evaluate (&line, x[i]);

          if (fabs (error) <= NEAR_DEVIATIONS * line.deviation)
            plumb_pair_sums_add (
                &sums, &(PlumbPairSums){ 1, dx, error, dx * dx, dx * error, error * error });
        }

      fit = plumb_line_fit (&sums);
      if (isfinite (fit.slope + fit.intercept))
        {
          line.slope += fit.slope;
          line.intercept += fit.intercept - fit.slope * x[0];
        }
    }

  return line;
}
