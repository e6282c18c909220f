/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include <math.h>

#include "stats/plumb-robust.h"

#define N_ROWS 400

static void
test_outage_is_not_usual (void)
{
  double values[N_ROWS];
  PlumbSpread spread;

  for (guint row = 0; row < N_ROWS; row++)
    values[row] = row >= 105 && row < 135 ? 500 : row % 2 == 0 ? -1 : 1;
  values[6] = values[7] = NAN;

  spread = plumb_robust_measure_spread (values, N_ROWS);
  g_assert_cmpfloat (spread.centre, ==, 0);
  g_assert_cmpfloat (spread.deviation, ==, 1);
  g_assert_cmpfloat (spread.low, ==, -1);
  g_assert_cmpfloat (spread.high, ==, 1);
  g_assert_cmpfloat (plumb_robust_measure_scale (values, N_ROWS, NULL), ==, 1);
}

static void
test_recurring_spikes_are_usual (void)
{
  double values[N_ROWS];

  for (guint row = 0; row < N_ROWS; row++)
    values[row] = row % 30 < 2 ? 500 : 0;

  g_assert_cmpfloat (plumb_robust_measure_spread (values, N_ROWS).high, ==, 500);
}

static void
test_drift (void)
{
  double trend[N_ROWS], cycle[N_ROWS];

  for (guint row = 0; row < N_ROWS; row++)
    {
      trend[row] = 1e9 + row + row % 3;
      cycle[row] = sin (row / 5.0);
    }

  g_assert_true (plumb_robust_measure_spread (trend, N_ROWS).drifts);
  g_assert_false (plumb_robust_measure_spread (cycle, N_ROWS).drifts);
}

static void
test_line_ignores_outages (void)
{
  double x[N_ROWS], y[N_ROWS], intercept, weight;

  for (guint row = 0; row < N_ROWS; row++)
    {
      x[row] = 10 + sin (row / 7.0);
      y[row] = 3 * x[row] + 2 + (row % 2 == 0 ? 1e-3 : -1e-3);
      y[row] *= row >= 45 && row < 70 ? 1.6 : 1;
    }
  x[300] = 1e4;
  y[200] = NAN;

  g_assert_true (plumb_robust_fit_line (x, y, N_ROWS, 10, 30, &intercept, &weight));
  g_assert_cmpfloat_with_epsilon (weight, 3, 1e-3);
  g_assert_cmpfloat_with_epsilon (intercept, 2, 1e-2);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/robust/outage-is-not-usual", test_outage_is_not_usual);
  g_test_add_func ("/robust/recurring-spikes-are-usual", test_recurring_spikes_are_usual);
  g_test_add_func ("/robust/drift", test_drift);
  g_test_add_func ("/robust/line-ignores-outages", test_line_ignores_outages);

  return g_test_run ();
}
