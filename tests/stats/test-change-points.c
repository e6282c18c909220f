/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include <math.h>

#include "stats/plumb-change-points.h"
#include "stats/plumb-resistant-line.h"

#define N_VALUES 200

static void
test_finds_short_bump (void)
{
  double values[N_VALUES], smooth[N_VALUES];
  guint starts[4];

  for (guint i = 0; i < N_VALUES; i++)
    values[i] = 1e6 + 0.1 * sin (i * i) + (i >= 90 && i < 94) - 3 * (i >= 170) + 50 * (i % 40 < 2);
  plumb_smooth_by_medians (values, N_VALUES, smooth);

  g_assert_cmpuint (plumb_find_change_points (smooth, N_VALUES, 0.5, 4, starts), ==, 3);
  g_assert_cmpmem (starts, 3 * sizeof *starts, ((guint[]){ 90, 94, 170 }), 3 * sizeof *starts);

  g_assert_cmpuint (plumb_find_change_points (smooth, N_VALUES, 0.5, 1, starts), ==, 1);
  g_assert_cmpuint (starts[0], ==, 170);
  g_assert_cmpuint (plumb_find_change_points (smooth, 80, 0.5, 4, starts), ==, 0);
}

static void
test_line_resists_outliers (void)
{
  double x[N_VALUES], y[N_VALUES];
  PlumbResistantLine line;

  for (guint i = 0; i < N_VALUES; i++)
    {
      x[i] = i % 24;
      y[i] = 3 + 2 * x[i] + 0.01 * sin (i * i) + 500 * (x[i] < 7);
    }

  line = plumb_resistant_line_fit (x, y, N_VALUES);
  g_assert_cmpfloat_with_epsilon (line.slope, 2, 0.001);
  g_assert_cmpfloat_with_epsilon (line.intercept, 3, 0.01);

  line = plumb_resistant_line_fit ((double[]){ 4, 4, 4 }, (double[]){ 1, 90, 2 }, 3);
  g_assert_cmpfloat (line.slope, ==, 0);
  g_assert_cmpfloat (line.intercept, ==, 2);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);

  g_test_add_func ("/change-points/short-bump", test_finds_short_bump);
  g_test_add_func ("/resistant-line/outliers", test_line_resists_outliers);

  return g_test_run ();
}
