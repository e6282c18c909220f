/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include <gsl/gsl_randist.h>
#include <math.h>

#include "stats/plumb-block-test.h"
#include "stats/plumb-exact-test.h"

#define MAX_TABLES 4

static guint
count_bits (guint bits)
{
  return (guint) __builtin_popcount (bits);
}

/* Tries every way to deal out the hits of each table, and gives the share with @missing or more in
 * the group. */
static double
enumerate (const PlumbContingency *tables, gsize n_tables, int missing)
{
  double sum = 0, n_ways = 0;

  if (n_tables == 0)
    return missing <= 0;

  for (guint hits = 0; hits < 1u << (tables->trials + tables->other_trials); hits++)
    if (count_bits (hits) == tables->hits + tables->other_hits)
      {
        sum += enumerate (tables + 1, n_tables - 1,
                          missing - (int) count_bits (hits % (1u << tables->trials)));
        n_ways++;
      }

  return sum / n_ways;
}

static void
test_against_enumeration (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (1);

  for (guint round = 0; round < 500; round++)
    {
      PlumbContingency tables[MAX_TABLES];
      gsize n_tables = round % (MAX_TABLES + 1);
      int hits = 0;

      for (gsize i = 0; i < n_tables; i++)
        {
          tables[i].trials = g_rand_int_range (random, 0, 4);
          tables[i].hits = g_rand_int_range (random, 0, (int) tables[i].trials + 1);
          tables[i].other_trials = g_rand_int_range (random, 0, 5);
          tables[i].other_hits = g_rand_int_range (random, 0, (int) tables[i].other_trials + 1);
          hits += (int) tables[i].hits;
        }

      g_assert_cmpfloat_with_epsilon (plumb_exact_test (tables, n_tables),
                                      log (enumerate (tables, n_tables, hits)), 1e-9);
    }
}

static double
get_chance (const PlumbContingency *table, guint hits)
{
  return gsl_ran_hypergeometric_pdf (hits, table->trials, table->other_trials,
                                     table->hits + table->other_hits);
}

/* Far out in the tail, where dropping small chances without the tilt would leave nothing. */
static void
test_far_tails (void)
{
  for (guint32 hits = 0; hits <= 150; hits += 10)
    {
      const PlumbContingency tables[] = { { 150, hits, 50000, 2000 }, { 80, hits / 2, 120, 30 } };
      double tail = 0;

      for (guint first = 0; first <= tables[0].trials; first++)
        for (guint second = 0; second <= tables[1].trials; second++)
          if (first + second >= hits + hits / 2)
            tail += get_chance (&tables[0], first) * get_chance (&tables[1], second);

      g_assert_cmpfloat_with_epsilon (plumb_exact_test (tables, 2), log (tail), 1e-6);
    }
}

static void
test_beyond_doubles (void)
{
  double large = plumb_exact_test (&(PlumbContingency){ 5000, 4000, 90000, 900 }, 1);
  double larger = plumb_exact_test (&(PlumbContingency){ 5000, 5000, 90000, 0 }, 1);

  g_assert_true (isfinite (larger));
  g_assert_cmpfloat (larger, <, large);
  g_assert_cmpfloat (large, <, -1000);
}

/* The group does better in each stratum, though worse in their sum. */
static void
test_odds_ratio (void)
{
  const PlumbContingency tables[] = { { 90, 60, 10, 8 }, { 10, 1, 90, 18 } };

  g_assert_cmpfloat_with_epsilon (plumb_common_odds_ratio (tables, 2), (120 + 72) / (240 + 162.0),
                                  1e-12);
  g_assert_true (isnan (plumb_common_odds_ratio (&(PlumbContingency){ 3, 3, 4, 4 }, 1)));
}

static void
test_holm (void)
{
  g_assert_cmpfloat_with_epsilon (plumb_holm_correct (log (0.01), 1, 4, 0.02), 0.03, 1e-12);
  g_assert_cmpfloat (plumb_holm_correct (log (0.011), 2, 4, 0.03), ==, 0.03);
  g_assert_cmpfloat (plumb_holm_correct (log (0.5), 0, 4, 0), ==, 1);
}

/* The critical values are those of any table of Student's t. */
static void
test_student (void)
{
  g_assert_cmpfloat_with_epsilon (plumb_student_tail (12.7062, 1), 0.05, 1e-6);
  g_assert_cmpfloat_with_epsilon (plumb_student_tail (4.30265, 2), 0.05, 1e-6);
  g_assert_cmpfloat_with_epsilon (plumb_student_tail (-4.03214, 5), 0.01, 1e-6);
  g_assert_cmpfloat_with_epsilon (plumb_student_tail (3.84952, 20), 0.001, 1e-7);
  g_assert_cmpfloat (plumb_student_tail (0, 7), ==, 1);
}

/* 1,000 more failures are one accident if they fall in one block, and a change if they are spread.
 */
static void
test_blocks (void)
{
  PlumbBlockSums usual, burst, spread, brief = { .counts = { 500, 500 } };

  for (guint i = 0; i < PLUMB_N_TEST_BLOCKS; i++)
    {
      usual.counts[i] = burst.counts[i] = spread.counts[i] = 1100;
      usual.sums[i] = 100;
      burst.sums[i] = i == 7 ? 1100 : 100;
      spread.sums[i] = 150;
    }

  for (PlumbMemory memory = PLUMB_MEMORY_SHORT; memory <= PLUMB_MEMORY_LONG; memory++)
    {
      g_assert_cmpfloat (plumb_block_test (&usual, &burst, 0.1, memory), >, 0.2);
      g_assert_cmpfloat (plumb_block_test (&usual, &spread, 0.1, memory), <, 1e-4);
      g_assert_true (isnan (plumb_block_test (&usual, &brief, 0.1, memory)));
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);

  g_test_add_func ("/exact-test/enumeration", test_against_enumeration);
  g_test_add_func ("/exact-test/far-tails", test_far_tails);
  g_test_add_func ("/exact-test/beyond-doubles", test_beyond_doubles);
  g_test_add_func ("/exact-test/odds-ratio", test_odds_ratio);
  g_test_add_func ("/exact-test/holm", test_holm);
  g_test_add_func ("/block-test/student", test_student);
  g_test_add_func ("/block-test/bursts", test_blocks);

  return g_test_run ();
}
