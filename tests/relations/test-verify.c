/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include <gsl/gsl_fit.h>
#include <math.h>

#include "base/plumb-init.h"
#include "metrics/relations/search/plumb-pairwise.h"
#include "support/plumb-test-system.h"

#define N_ROWS 300
#define BLOCK_ROWS (N_ROWS / PLUMB_N_FOLDS)

static gboolean
pair_holds (const PlumbTestSystem *system, double threshold, PlumbRelationDraft *invariant)
{
  g_autoptr (PlumbTable) table = plumb_test_system_to_table (system);
  g_autoptr (PlumbVerifier) verifier = plumb_verifier_new (table, threshold, NULL, NULL);

  return plumb_verify_pair (verifier, 0, 1, invariant);
}

static PlumbTestSystem *
make_pair (guint32 seed, double noise_share)
{
  PlumbTestSystem *system = plumb_test_system_new (seed, N_ROWS);

  plumb_test_system_add_wander (system, 10, 0.8);
  plumb_test_system_add_sum (system, &(PlumbTerm){ 0, 0, 3 }, 1, noise_share);

  return system;
}

static double
measure_variation (const double *values, guint n_values)
{
  double mean = 0, variation = 0;

  for (guint i = 0; i < n_values; i++)
    mean += values[i] / n_values;
  for (guint i = 0; i < n_values; i++)
    variation += (values[i] - mean) * (values[i] - mean);

  return variation;
}

/* The least of the cross-validated fitness and those of the five fits, by fitting the rows. */
static double
find_highest_threshold (const double *x, const double *y)
{
  double held_out_error = 0, least = 1;

  for (guint block = 0; block < PLUMB_N_FOLDS; block++)
    {
      double other_x[N_ROWS], other_y[N_ROWS], intercept, slope, unused, error;
      guint count = 0;

      for (guint row = 0; row < N_ROWS; row++)
        if (row / BLOCK_ROWS != block)
          {
            other_x[count] = x[row];
            other_y[count++] = y[row];
          }

      gsl_fit_linear (other_x, 1, other_y, 1, count, &intercept, &slope, &unused, &unused, &unused,
                      &error);
      least = fmin (least, 1 - sqrt (error / measure_variation (other_y, count)));

      for (guint row = block * BLOCK_ROWS; row < (block + 1) * BLOCK_ROWS; row++)
        held_out_error += pow (y[row] - intercept - slope * x[row], 2);
    }

  return fmin (least, 1 - sqrt (held_out_error / measure_variation (y, N_ROWS)));
}

static void
test_cross_validation_by_brute_force (void)
{
  for (guint32 seed = 0; seed < 20; seed++)
    {
      g_autoptr (PlumbTestSystem) system = make_pair (seed, 0.1);
      double threshold = find_highest_threshold (plumb_test_system_get (system, 0),
                                                 plumb_test_system_get (system, 1));
      PlumbRelationDraft invariant;

      g_assert_true (pair_holds (system, threshold - 1e-9, &invariant));
      g_assert_false (pair_holds (system, threshold + 1e-9, &invariant));
    }
}

static void
test_fit_matches_the_rows (void)
{
  g_autoptr (PlumbTestSystem) system = make_pair (1, 0.05);
  g_autoptr (PlumbTable) table = plumb_test_system_to_table (system);
  g_autoptr (PlumbRelation) fitted = NULL;
  double intercept, slope, unused, error;
  PlumbRelationDraft invariant;

  gsl_fit_linear (table->metrics[0].values, 1, table->metrics[1].values, 1, N_ROWS, &intercept,
                  &slope, &unused, &unused, &unused, &error);

  g_assert_true (pair_holds (system, 0.9, &invariant));
  g_assert_cmpuint (invariant.response, ==, 1);
  g_assert_cmpfloat_with_epsilon (invariant.inputs[0].weight, slope, 1e-10);
  g_assert_cmpfloat_with_epsilon (invariant.intercept, intercept, 1e-9);
  g_assert_cmpfloat_with_epsilon (invariant.residual_deviation, sqrt (error / (N_ROWS - 2)), 1e-10);

  fitted = plumb_relation_new (&invariant);
  g_assert_cmpfloat_with_epsilon (invariant.fitness, plumb_test_measure_fitness (fitted, table),
                                  1e-10);
}

static void
test_shared_spike (void)
{
  g_autoptr (PlumbTestSystem) system = make_pair (2, 5);
  PlumbRelationDraft invariant;

  plumb_test_system_get (system, 0)[100] = 1e4;
  plumb_test_system_get (system, 1)[100] = 3e4;

  g_assert_false (pair_holds (system, 0.9, &invariant));
}

/* Three metrics have six spikes in the same rows, and there the last is about the sum of the
 * others.
 */
static gboolean
spiky_overlay_holds (gboolean is_sum_throughout)
{
  g_autoptr (PlumbTestSystem) system = plumb_test_system_new (1, N_ROWS);
  PlumbRelationDraft relation = { PLUMB_RELATION_OVERLAY, 2, 2, { { 0 }, { 1 } } };
  g_autoptr (PlumbTable) table = NULL;
  g_autoptr (PlumbVerifier) verifier = NULL;
  double *a, *b, *sum;

  /* The other metrics are those that the search would have chosen among. */
  for (guint i = 0; i < 500; i++)
    plumb_test_system_add_wander (system, 10, 0);
  a = plumb_test_system_get (system, 0);
  b = plumb_test_system_get (system, 1);
  sum = plumb_test_system_get (system, 2);

  for (guint row = 0; row < N_ROWS; row++)
    {
      gboolean is_spike = row % 50 == 25;

      if (is_spike)
        (row % 100 == 25 ? a : b)[row] += row;
      if (is_spike || is_sum_throughout)
        sum[row] = a[row] + b[row] + 0.05 * sum[row];
      else
        sum[row] += 10.5;
    }

  table = plumb_test_system_to_table (system);
  verifier = plumb_verifier_new (table, 0.8, NULL, NULL);

  return plumb_verify_overlay (verifier, PLUMB_TEST_CROSS_VALIDATION, &relation);
}

static void
test_few_spikes_make_no_overlay (void)
{
  g_assert_false (spiky_overlay_holds (FALSE));
  g_assert_true (spiky_overlay_holds (TRUE));
}

static void
test_two_drifts (void)
{
  g_autoptr (PlumbTestSystem) system = make_pair (3, 2);
  PlumbRelationDraft invariant;

  for (guint row = 0; row < N_ROWS; row++)
    {
      plumb_test_system_get (system, 0)[row] += row;
      plumb_test_system_get (system, 1)[row] += 5.0 * row;
    }

  g_assert_false (pair_holds (system, 0.9, &invariant));
}

static void
test_law_under_growth (void)
{
  g_autoptr (PlumbTestSystem) system = make_pair (4, 0.05);
  PlumbRelationDraft invariant;

  for (guint row = 0; row < N_ROWS; row++)
    {
      plumb_test_system_get (system, 0)[row] += row;
      plumb_test_system_get (system, 1)[row] += 3.0 * row;
    }

  g_assert_true (pair_holds (system, 0.9, &invariant));
}

static void
test_metric_that_lives_briefly (void)
{
  g_autoptr (PlumbTestSystem) system = make_pair (5, 0.01);
  PlumbRelationDraft invariant;

  for (guint row = 50; row < N_ROWS; row++)
    plumb_test_system_get (system, 1)[row] = NAN;
  g_assert_true (pair_holds (system, 0.9, &invariant));

  for (guint row = 6; row < 50; row++)
    plumb_test_system_get (system, 1)[row] = NAN;
  g_assert_false (pair_holds (system, 0.9, &invariant));
}

static void
test_extreme_magnitudes (void)
{
  g_autoptr (PlumbTestSystem) system = make_pair (6, 0);
  PlumbRelationDraft invariant;

  for (guint row = 0; row < N_ROWS; row++)
    {
      double steps = round (100 * plumb_test_system_get (system, 0)[row]);

      plumb_test_system_get (system, 0)[row] = 1e-12 * steps;
      plumb_test_system_get (system, 1)[row] = 1e15 + steps;
    }

  g_assert_true (pair_holds (system, 0.9999, &invariant));
  g_assert_cmpfloat_with_epsilon (invariant.inputs[0].weight / 1e12, 1, 1e-9);
  g_assert_cmpfloat_with_epsilon (invariant.intercept, 1e15, 0.5);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  plumb_init ();

  g_test_add_func ("/verify/cross-validation-by-brute-force", test_cross_validation_by_brute_force);
  g_test_add_func ("/verify/fit-matches-the-rows", test_fit_matches_the_rows);
  g_test_add_func ("/verify/shared-spike", test_shared_spike);
  g_test_add_func ("/verify/few-spikes-make-no-overlay", test_few_spikes_make_no_overlay);
  g_test_add_func ("/verify/two-drifts", test_two_drifts);
  g_test_add_func ("/verify/law-under-growth", test_law_under_growth);
  g_test_add_func ("/verify/metric-that-lives-briefly", test_metric_that_lives_briefly);
  g_test_add_func ("/verify/extreme-magnitudes", test_extreme_magnitudes);

  return g_test_run ();
}
