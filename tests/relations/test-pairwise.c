/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include <gsl/gsl_statistics_double.h>
#include <math.h>

#include "base/plumb-init.h"
#include "base/plumb-partition.h"
#include "metrics/relations/search/plumb-learn.h"
#include "metrics/relations/search/plumb-neighbours.h"
#include "metrics/relations/search/plumb-pairwise.h"
#include "support/plumb-test-system.h"

#define N_ROWS 200 /* Enough for a sample of them to be screened first. */

typedef enum
{
  GAPS_NONE,
  GAPS_SHARED,
  GAPS_SCATTERED,
  GAPS_LONG, /* Every fourth metric starts late or ends early. */
} Gaps;

static gboolean
is_gap (Gaps gaps, GRand *rand, guint metric, guint row)
{
  if (gaps == GAPS_SCATTERED)
    return g_rand_double (rand) < 0.1 * (metric % 3);
  if (gaps == GAPS_LONG)
    return metric % 4 == 0 && (metric % 8 == 0 ? row : N_ROWS - row) < metric % 150;

  return gaps == GAPS_SHARED && row % 50 < 7;
}

/* Followers of both signs whose noise puts many pairs close to the threshold, on either side. */
static PlumbTable *
make_table (guint32 seed, guint n_drivers, guint n_metrics, Gaps gaps)
{
  g_autoptr (PlumbTestSystem) system = plumb_test_system_new (seed, N_ROWS);

  for (guint i = 0; i < n_drivers; i++)
    plumb_test_system_add_wander (system, 10, i % 2 == 0 ? 0 : 0.9);

  for (guint i = n_drivers; i < n_metrics; i++)
    plumb_test_system_add_sum (
        system, &(PlumbTerm){ i % n_drivers, 0, g_rand_double_range (system->rand, -50, 50) }, 1,
        g_rand_double_range (system->rand, 0.02, 0.11));

  for (guint i = 0; i < n_metrics; i++)
    for (guint row = 0; row < N_ROWS; row++)
      if (is_gap (gaps, system->rand, i, row))
        plumb_test_system_get (system, i)[row] = NAN;

  return plumb_test_system_to_table (system);
}

static void
compare_with_exhaustive (const PlumbTable *table, double threshold)
{
  const guint n = table->n_metrics;
  g_autoptr (PlumbVerifier) verifier = plumb_verifier_new (table, threshold, NULL, NULL);
  g_autoptr (PlumbPairs) pairs =
      plumb_pairwise_search (verifier, PLUMB_MAX_SCREENED_PAIRS, NULL, NULL);
  g_autoptr (PlumbNetwork) network = plumb_network_new ((PlumbTable *) table, pairs->invariants,
                                                        pairs->degrees, pairs->is_representative);
  g_autofree guint *degrees = g_new0 (guint, n);
  g_autofree double *strengths = g_new0 (double, n);
  g_autofree double *best = g_new0 (double, n);
  g_autofree guint *parents = plumb_partition_new (n);
  guint n_subnets = n;

  for (guint a = 0; a < n; a++)
    for (guint b = 0; b < a; b++)
      {
        PlumbRelationDraft invariant;

        if (!plumb_verify_pair (verifier, a, b, &invariant))
          continue;

        n_subnets -= plumb_partition_join (parents, a, b);
        g_assert_true (plumb_network_get_subnet (network, a)
                       == plumb_network_get_subnet (network, b));
        for (guint side = 0; side < 2; side++)
          {
            guint metric = side == 0 ? a : b;

            degrees[metric]++;
            strengths[metric] += invariant.fitness;
            best[metric] = fmax (best[metric], invariant.fitness);
          }
      }

  g_assert_cmpmem (pairs->degrees, n * sizeof (guint), degrees, n * sizeof (guint));
  g_assert_cmpuint (network->n_subnets, ==, n_subnets);
  g_assert_cmpuint (network->n_pairwise, >, n / 4);
  g_assert_cmpuint (network->n_pairwise, <=, 5 * n);

  for (guint metric = 0; metric < n; metric++)
    {
      guint n_kept;
      const guint *kept = plumb_network_get_invariants_of (network, metric, &n_kept);

      g_assert_cmpfloat (strengths[metric], <=,
                         strengths[plumb_network_get_subnet (network, metric)->representative]
                             + 1e-6);
      g_assert_cmpfloat_with_epsilon (n_kept > 0 ? network->invariants[kept[0]]->fitness : 0,
                                      best[metric], 1e-9);
    }
}

static void
test_many_subnets (void)
{
  for (Gaps gaps = GAPS_NONE; gaps <= GAPS_LONG; gaps++)
    {
      g_autoptr (PlumbTable) table = make_table (gaps, 60, 280, gaps);

      compare_with_exhaustive (table, 0.9);
    }
}

static void
test_few_large_subnets (void)
{
  for (Gaps gaps = GAPS_NONE; gaps <= GAPS_LONG; gaps++)
    {
      g_autoptr (PlumbTable) table = make_table (10 + gaps, 3, 280, gaps);

      compare_with_exhaustive (table, 0.9);
    }
}

static void
test_grouped (void)
{
  for (Gaps gaps = GAPS_NONE; gaps <= GAPS_LONG; gaps++)
    {
      g_autoptr (PlumbTable) table =
          make_table (30 + gaps, gaps == GAPS_SHARED ? 3 : 150, 900, gaps);
      g_autoptr (PlumbVerifier) verifier = plumb_verifier_new (table, 0.9, NULL, NULL);
      g_autoptr (PlumbPairs) all = plumb_pairwise_search (verifier, INFINITY, NULL, NULL);
      g_autoptr (PlumbPairs) grouped = plumb_pairwise_search (verifier, 0, NULL, NULL);
      const gsize n = table->n_metrics;

      g_assert_cmpuint (all->invariants->len, >, n / 2);
      g_assert_cmpmem (grouped->degrees, n * sizeof (guint), all->degrees, n * sizeof (guint));
      g_assert_cmpmem (grouped->is_representative, n * sizeof (gboolean), all->is_representative,
                       n * sizeof (gboolean));
    }
}

static void
test_other_thresholds (void)
{
  g_autoptr (PlumbTable) table = make_table (20, 10, 120, GAPS_NONE);

  compare_with_exhaustive (table, 0.4);
  compare_with_exhaustive (table, 0.94);
}

typedef struct
{
  GCancellable *cancellable;
  int n_steps;
} Countdown;

static void
count_down (const char *stage, double fraction, gpointer user_data)
{
  Countdown *countdown = user_data;

  if (g_atomic_int_dec_and_test (&countdown->n_steps))
    g_cancellable_cancel (countdown->cancellable);
}

static void
test_cancelled (void)
{
  g_autoptr (PlumbTable) table = make_table (21, 3, 40, GAPS_NONE);
  g_autoptr (GCancellable) cancellable = g_cancellable_new ();
  gboolean is_done = FALSE;

  for (guint n_steps = 1; !is_done; n_steps += 7)
    {
      Countdown countdown = { cancellable, n_steps };
      const PlumbMonitor monitor = { cancellable, count_down, &countdown };
      g_autoptr (GError) error = NULL;
      g_autoptr (PlumbNetwork) network =
          plumb_learn (table, plumb_learn_options_get_defaults (), &monitor, &error);

      is_done = !g_cancellable_is_cancelled (cancellable);
      g_assert_true (is_done ? network != NULL
                             : network == NULL
                                   && g_error_matches (error, G_IO_ERROR, G_IO_ERROR_CANCELLED));
      g_cancellable_reset (cancellable);
    }
}

static double
correlate_common_rows (const PlumbTable *table, guint a, guint b)
{
  double x[N_ROWS], y[N_ROWS];
  guint count = 0;

  for (guint row = 0; row < N_ROWS; row++)
    {
      x[count] = table->metrics[a].values[row];
      y[count] = table->metrics[b].values[row];
      count += !isnan (x[count] + y[count]);
    }

  return gsl_stats_correlation (x, 1, y, 1, count);
}

static void
test_neighbours (void)
{
  const guint k = 6;
  g_autoptr (PlumbTable) table = make_table (30, 90, 270, GAPS_SCATTERED);
  g_autofree PlumbNeighbour *neighbours = plumb_neighbours_find (table, k, 0, NULL, NULL);

  for (guint a = 0; a < table->n_metrics; a += 7)
    {
      const PlumbNeighbour *list = neighbours + a * k;
      guint n_closer = 0;

      for (guint i = 0; i < k; i++)
        g_assert_cmpfloat_with_epsilon (list[i].correlation,
                                        correlate_common_rows (table, a, list[i].metric), 1e-4);

      for (guint b = 0; b < table->n_metrics; b++)
        n_closer +=
            b != a
            && fabs (correlate_common_rows (table, a, b)) > fabsf (list[k - 1].correlation) + 1e-4;
      g_assert_cmpuint (n_closer, <, k);
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  plumb_init ();

  g_test_add_func ("/pairwise/many-subnets", test_many_subnets);
  g_test_add_func ("/pairwise/few-large-subnets", test_few_large_subnets);
  g_test_add_func ("/pairwise/grouped", test_grouped);
  g_test_add_func ("/pairwise/other-thresholds", test_other_thresholds);
  g_test_add_func ("/pairwise/cancelled-in-any-stage", test_cancelled);
  g_test_add_func ("/pairwise/neighbours", test_neighbours);

  return g_test_run ();
}
