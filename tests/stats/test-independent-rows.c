/* SPDX-License-Identifier: GPL-3.0-or-later */

/* A count is right if tests that rest on it err as often as they claim to. Run with --verbose to
 * see the rates. */

#include "config.h"

#include <gsl/gsl_cdf.h>
#include <math.h>

#include "stats/plumb-independent-rows.h"
#include "stats/plumb-sums.h"
#include "stats/plumb-vector.h"

#define N_ROWS 2000
#define N_CHANGES 90
#define WINDOW_ROWS 5

/* Uniform, with mean 0 and variance 1. */
static double
draw (GRand *random)
{
  return g_rand_double_range (random, -sqrt (3), sqrt (3));
}

/* An autoregression of variance 1, under white noise. */
static void
fill (GRand *random, double *values, double memory, double noise)
{
  double state = draw (random);

  for (guint row = 0; row < N_ROWS; row++)
    {
      state = memory * state + sqrt (1 - memory * memory) * draw (random);
      values[row] = state + noise * draw (random);
    }
}

/* The share of series whose 95% range for the mean holds the true one. */
static double
measure_coverage (double memory, double noise)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (1);
  const guint n_trials = 500;
  double n_inside = 0;

  for (guint trial = 0; trial < n_trials; trial++)
    {
      double values[N_ROWS];
      PlumbSummary summary;

      fill (random, values, memory, noise);
      summary = plumb_summarise (values, N_ROWS);
      n_inside += fabs (summary.mean)
                  < 1.96 * summary.deviation / sqrt (plumb_count_independent_rows (values, N_ROWS));
    }

  g_test_message ("memory %g, noise %g: %.1f%% inside", memory, noise, 100 * n_inside / n_trials);

  return n_inside / n_trials;
}

static void
test_ranges_hold_the_mean (void)
{
  g_assert_cmpfloat_with_epsilon (measure_coverage (0, 0), 0.95, 0.03);
  g_assert_cmpfloat_with_epsilon (measure_coverage (0.9, 0), 0.95, 0.03);

  /* The lag-one autocorrelation alone would give about a half. */
  g_assert_cmpfloat (measure_coverage (0.95, 1), >, 0.82);
}

static void
test_gaps_and_levels_do_not_count (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (2);
  double values[N_ROWS], holed[2 * N_ROWS];

  fill (random, values, 0.8, 0);
  for (guint row = 0; row < 2 * N_ROWS; row++)
    holed[row] = row % 2 == 0 ? NAN : 1e6 + 3 * values[row / 2];

  g_assert_cmpfloat_with_epsilon (plumb_count_independent_rows (holed, G_N_ELEMENTS (holed)),
                                  plumb_count_independent_rows (values, N_ROWS), 1e-4);
}

static void
test_limits (void)
{
  double ramp[N_ROWS];

  for (guint row = 0; row < N_ROWS; row++)
    ramp[row] = row;

  g_assert_cmpfloat_with_epsilon (plumb_count_independent_rows (ramp, N_ROWS), 1.5, 0.01);
  g_assert_cmpfloat (plumb_count_independent_rows ((double[]){ 2, 2, 2, 2 }, 4), ==, 4);
  g_assert_cmpfloat (plumb_count_independent_rows ((double[]){ 1, NAN, 2 }, 3), ==, 2);
  g_assert_cmpfloat (plumb_count_independent_rows ((double[]){ NAN }, 1), ==, 0);
}

/* The changes of white noise that was averaged over a window, less their mean. */
static void
fill_changes (GRand *random, double *changes)
{
  double noise[N_CHANGES + WINDOW_ROWS], mean;

  for (gsize row = 0; row < G_N_ELEMENTS (noise); row++)
    noise[row] = draw (random);
  for (guint row = 0; row < N_CHANGES; row++)
    changes[row] = noise[row + WINDOW_ROWS] - noise[row];

  mean = plumb_mean (changes, N_CHANGES);
  for (guint row = 0; row < N_CHANGES; row++)
    changes[row] -= mean;
}

static void
test_unrelated_series_rarely_correlate (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (3);
  const guint n_trials = 10000;
  double n_false = 0;

  for (guint trial = 0; trial < n_trials; trial++)
    {
      double a[N_CHANGES], b[N_CHANGES], explained, freedom;

      fill_changes (random, a);
      fill_changes (random, b);
      explained = pow (plumb_dot (a, b, N_CHANGES), 2) / plumb_dot (a, a, N_CHANGES)
                  / plumb_dot (b, b, N_CHANGES);
      freedom = plumb_count_independent_products (a, b, N_CHANGES, 2 * WINDOW_ROWS) - 2;
      n_false += gsl_cdf_fdist_Q (explained / (1 - explained) * freedom, 1, freedom) < 0.01;
    }

  g_test_message ("%.2f%% pass a test at 1%%", 100 * n_false / n_trials);
  g_assert_cmpfloat_with_epsilon (n_false / n_trials, 0.01, 0.005);
}

static void
test_shared_spike_is_few_rows (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (4);
  double a[N_ROWS], b[N_ROWS];

  fill (random, a, 0, 0);
  fill (random, b, 0, 0);
  g_assert_cmpfloat (plumb_count_independent_products (a, b, N_ROWS, 3), >, 0.95 * N_ROWS);

  a[100] = b[100] = 300;
  g_assert_cmpfloat (plumb_count_independent_products (a, b, N_ROWS, 3), <, 4);
}

static void
test_informative_rows (void)
{
  double even[1000], spiky[1000] = { NAN };
  PlumbSummary summary;

  for (guint row = 0; row < G_N_ELEMENTS (even); row++)
    even[row] = row % 2 == 0 ? 1 : -1;
  for (guint row = 100; row <= 500; row += 100)
    spiky[row] = 7;
  summary = plumb_summarise (spiky, G_N_ELEMENTS (spiky));

  g_assert_cmpfloat (plumb_count_informative_rows (even, G_N_ELEMENTS (even), 0, 1), ==, 1000);
  g_assert_cmpfloat_with_epsilon (
      plumb_count_informative_rows (spiky, G_N_ELEMENTS (spiky), summary.mean, summary.deviation),
      5, 0.15);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);

  g_test_add_func ("/independent-rows/ranges-hold-the-mean", test_ranges_hold_the_mean);
  g_test_add_func ("/independent-rows/gaps-and-levels-do-not-count",
                   test_gaps_and_levels_do_not_count);
  g_test_add_func ("/independent-rows/limits", test_limits);
  g_test_add_func ("/independent-rows/unrelated-series-rarely-correlate",
                   test_unrelated_series_rarely_correlate);
  g_test_add_func ("/independent-rows/shared-spike-is-few-rows", test_shared_spike_is_few_rows);
  g_test_add_func ("/independent-rows/informative-rows", test_informative_rows);

  return g_test_run ();
}
