/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Sums with gaps against plain loops. The values are whole, so every order of adding is exact. */

#include "config.h"

#include <math.h>

#include "stats/plumb-blocks.h"
#include "stats/plumb-design.h"
#include "stats/plumb-sums.h"
#include "stats/plumb-vector.h"

#define MAX_ROWS 700
#define MAX_SIZE (PLUMB_MAX_DESIGN_COLUMNS + 1)
#define N_BLOCKS 5
#define ORIGIN 1e12

static void
fill (GRand *random, double *values, gsize n_rows, double gap_share)
{
  for (gsize row = 0; row < n_rows; row++)
    values[row] =
        g_rand_double (random) < gap_share ? NAN : ORIGIN + g_rand_int_range (random, -50, 50);
}

static void
test_against_loops (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (1);

  for (gsize n_rows = 0; n_rows < 70; n_rows++)
    {
      double x[MAX_ROWS], y[MAX_ROWS];
      PlumbSums single = { 0 }, sums;
      PlumbPairSums both = { 0 }, pair_sums;
      PlumbExtremes extremes = { INFINITY, -INFINITY };

      fill (random, x, n_rows, 0.2);
      fill (random, y, n_rows, 0.2);
      for (gsize row = 0; row < n_rows; row++)
        {
          double u = x[row] - ORIGIN, v = y[row] - (ORIGIN + 7);

          extremes = (PlumbExtremes){ fmin (extremes.min, x[row]), fmax (extremes.max, x[row]) };
          if (!isnan (u))
            single = (PlumbSums){ single.count + 1, single.sum + u, single.squares + u * u };
          if (!isnan (u) && !isnan (v))
            plumb_pair_sums_add (&both, &(PlumbPairSums){ 1, u, v, u * u, u * v, v * v });
        }

      sums = plumb_sum (x, n_rows, ORIGIN);
      pair_sums = plumb_sum_pairs (x, y, n_rows, ORIGIN, ORIGIN + 7);
      g_assert_cmpmem (&sums, sizeof sums, &single, sizeof single);
      g_assert_cmpmem (&pair_sums, sizeof pair_sums, &both, sizeof both);
      g_assert_cmpfloat (plumb_find_extremes (x, n_rows).min, ==, extremes.min);
      g_assert_cmpfloat (plumb_find_extremes (x, n_rows).max, ==, extremes.max);
    }
}

static void
test_summary_at_any_scale (void)
{
  for (int exponent = -100; exponent <= 100; exponent += 50)
    {
      double unit = pow (10, exponent);
      PlumbSummary summary = plumb_summarise ((double[]){ NAN, unit, 3 * unit, NAN }, 4);

      g_assert_cmpuint (summary.count, ==, 2);
      g_assert_cmpfloat_with_epsilon (summary.mean / unit, 2, 1e-14);
      g_assert_cmpfloat_with_epsilon (summary.deviation / unit, 1, 1e-14);
    }

  g_assert_cmpfloat (plumb_summarise ((double[]){ 0.1, 0.1, 0.1 }, 3).deviation, ==, 0);
}

static void
test_only_gaps (void)
{
  const double gaps[] = { NAN, NAN };
  PlumbSummary summary = plumb_summarise (gaps, 2);

  g_assert_cmpuint (summary.count, ==, 0);
  g_assert_true (isnan (summary.min) && isnan (summary.max));
  g_assert_true (isnan (summary.mean) && isnan (summary.deviation));
  g_assert_true (isnan (plumb_mean (gaps, 2)));
  g_assert_true (isnan (plumb_find_first_value (gaps, 2)));
  g_assert_cmpuint (plumb_skip_gaps (gaps, 0, 2), ==, 2);
}

static void
test_vectors (void)
{
  const double columns[] = { 1, 2, 3, 10, 20, 30 }, holed[] = { NAN, 4, 5 };
  double sums[3];

  plumb_combine (columns, (double[]){ 2, -1 }, 2, 3, sums);
  g_assert_cmpmem (sums, sizeof sums, ((double[]){ -8, -16, -24 }), sizeof sums);
  g_assert_cmpfloat (plumb_dot (columns, columns + 3, 3), ==, 140);
  g_assert_true (isnan (plumb_dot (columns, holed, 3)));
  g_assert_cmpfloat (plumb_find_first_value (holed, 3), ==, 4);
}

static void
test_blocks_are_even (void)
{
  static const gsize lengths[] = { 0, 3, 20, 1439, G_MAXUINT };

  for (gsize i = 0; i < G_N_ELEMENTS (lengths); i++)
    {
      const gsize n = lengths[i];

      g_assert_cmpuint (plumb_block_start (0, 20, n), ==, 0);
      g_assert_cmpuint (plumb_block_start (20, 20, n), ==, n);
      for (guint block = 0; block < 20; block++)
        g_assert_cmpuint (plumb_block_start (block + 1, 20, n) - plumb_block_start (block, 20, n)
                              - n / 20,
                          <=, 1);
    }
}

static void
add_row (const PlumbDesign *design, gsize row, double *products)
{
  const guint n = design->n_columns + 1;
  double values[MAX_SIZE] = { 1 };

  for (guint i = 1; i < n; i++)
    {
      const PlumbDesignColumn *column = &design->columns[i - 1];

      values[i] = (column->values[row] - column->mean) / column->deviation;
      if (isnan (values[i]))
        return;
    }

  for (guint i = 0; i < n * n; i++)
    products[i] += values[i / n] * values[i % n];
}

static void
assert_design (const PlumbDesign *design)
{
  const guint n = design->n_columns + 1;
  double all[MAX_SIZE * MAX_SIZE] = { 0 }, n_counted = 0;
  gsize starts[N_BLOCKS + 1];

  for (gsize row = 0; row < design->n_rows; row++)
    add_row (design, row, all);

  plumb_design_cut (design, N_BLOCKS, starts);
  for (guint block = 0; block < N_BLOCKS; block++)
    {
      double expected[MAX_SIZE * MAX_SIZE] = { 0 }, products[MAX_SIZE * MAX_SIZE];

      for (gsize row = starts[block]; row < starts[block + 1]; row++)
        add_row (design, row, expected);

      plumb_design_sum_products (design, starts[block], starts[block + 1], products);
      for (guint i = 0; i < n * n; i++)
        g_assert_cmpfloat (products[i], ==, expected[i]);

      g_assert_cmpfloat (fabs (products[0] - all[0] / N_BLOCKS), <, 1);
      n_counted += products[0];
    }

  g_assert_cmpfloat (n_counted, ==, all[0]);
}

static void
test_design (void)
{
  static const double gap_shares[] = { 0, 0.05, 0.6, 1 };
  static const gsize lengths[] = { 3, 100, 3 * MAX_ROWS };
  g_autoptr (GRand) random = g_rand_new_with_seed (2);

  for (guint trial = 0; trial < 12 * PLUMB_MAX_DESIGN_COLUMNS; trial++)
    {
      PlumbDesign design = { .n_columns = trial / 12 + 1,
                             .n_rows = lengths[trial % 3],
                             .has_gaps = trial % 4 > 0 };
      g_autofree double *values = g_new (double, design.n_columns *design.n_rows);

      fill (random, values, design.n_columns * design.n_rows, gap_shares[trial % 4]);
      for (guint i = 0; i < design.n_columns; i++)
        design.columns[i] = (PlumbDesignColumn){ &values[i * design.n_rows], ORIGIN + i, exp2 (i) };

      assert_design (&design);
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);

  g_test_add_func ("/sums/against-loops", test_against_loops);
  g_test_add_func ("/sums/summary-at-any-scale", test_summary_at_any_scale);
  g_test_add_func ("/sums/only-gaps", test_only_gaps);
  g_test_add_func ("/sums/vectors", test_vectors);
  g_test_add_func ("/sums/blocks-are-even", test_blocks_are_even);
  g_test_add_func ("/sums/design", test_design);

  return g_test_run ();
}
