/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include <gsl/gsl_sort_double.h>
#include <math.h>

#include "stats/plumb-quantile.h"
#include "stats/plumb-radix-order.h"
#include "stats/plumb-vector.h"

#define MAX_ROWS 60

static void
test_known_answers (void)
{
  const double values[] = { 5, NAN, 1, 4, 2, NAN };

  g_assert_cmpfloat (plumb_quantile (values, 6, 0), ==, 1);
  g_assert_cmpfloat (plumb_quantile (values, 6, PLUMB_LOW_MEDIAN), ==, 2);
  g_assert_cmpfloat (plumb_quantile (values, 6, 0.5), ==, 4);
  g_assert_cmpfloat (plumb_quantile (values, 6, 1), ==, 5);
  g_assert_cmpfloat (plumb_quantile ((double[]){ -INFINITY, 0, INFINITY }, 3, 0), ==, -INFINITY);
  g_assert_cmpfloat (plumb_quantile ((double[]){ -INFINITY, 0, INFINITY }, 3, 1), ==, INFINITY);
}

static void
test_no_values (void)
{
  double gaps[] = { NAN, NAN };

  g_assert_true (isnan (plumb_quantile (NULL, 0, 0.5)));
  g_assert_true (isnan (plumb_quantile (gaps, 2, 0.5)));
  g_assert_true (isnan (plumb_quantile_in_place (gaps, 2, 0.5)));
}

/* The lengths cover both ways of selecting, and one array is asked in place again and again. */
static void
test_against_sorting (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (1);

  for (guint trial = 0; trial < 10 * MAX_ROWS; trial++)
    {
      const gsize n_rows = trial % MAX_ROWS + 1;
      double values[MAX_ROWS], sorted[MAX_ROWS];
      gsize n;

      values[0] = 0;
      for (gsize row = 1; row < n_rows; row++)
        values[row] = g_rand_double (random) < 0.2 ? NAN : g_rand_int_range (random, -20, 20);
      n = plumb_drop_gaps (values, n_rows, sorted);
      gsl_sort (sorted, 1, n);

      for (guint step = 0; step <= 16; step++)
        {
          double share = step / 16.0, expected = sorted[lround (share * (n - 1))];

          g_assert_cmpfloat (plumb_quantile (values, n_rows, share), ==, expected);
          g_assert_cmpfloat (plumb_quantile_in_place (values, n_rows, share), ==, expected);
        }
      g_assert_cmpfloat (plumb_quantile (values, n_rows, PLUMB_LOW_MEDIAN), ==,
                         sorted[(n - 1) / 2]);
    }
}

static void
test_histogram (void)
{
  const double counts[] = { 0, 2, 0, 8, 0 };

  g_assert_cmpfloat (plumb_histogram_quantile (counts, 5, 0), ==, 1);
  g_assert_cmpfloat (plumb_histogram_quantile (counts, 5, 0.2), ==, 2);
  g_assert_cmpfloat (plumb_histogram_quantile (counts, 5, 0.5), ==, 3.375);
  g_assert_cmpfloat (plumb_histogram_quantile (counts, 5, 1), ==, 4);
  g_assert_true (isnan (plumb_histogram_quantile (counts, 1, 0.5)));
}

static void
test_radix_order (void)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (1);
  gint64 keys[500];

  g_free (plumb_radix_order (NULL, 0));
  for (guint shift = 0; shift <= 56; shift += 7)
    {
      g_autofree guint32 *order = NULL;

      for (gsize i = 0; i < G_N_ELEMENTS (keys); i++)
        keys[i] =
            g_rand_int_range (rand, -128, 127) * ((gint64) 1 << shift) + g_rand_boolean (rand);

      order = plumb_radix_order (keys, G_N_ELEMENTS (keys));
      for (gsize i = 1; i < G_N_ELEMENTS (keys); i++)
        g_assert_true (keys[order[i - 1]] < keys[order[i]]
                       || (keys[order[i - 1]] == keys[order[i]] && order[i - 1] < order[i]));
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);

  g_test_add_func ("/quantile/known-answers", test_known_answers);
  g_test_add_func ("/quantile/no-values", test_no_values);
  g_test_add_func ("/quantile/against-sorting", test_against_sorting);
  g_test_add_func ("/quantile/histogram", test_histogram);
  g_test_add_func ("/radix-order/is-stable", test_radix_order);

  return g_test_run ();
}
