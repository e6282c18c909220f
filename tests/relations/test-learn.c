/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include <math.h>

#include "base/plumb-error.h"
#include "base/plumb-init.h"
#include "base/plumb-parallel.h"
#include "base/plumb-partition.h"
#include "metrics/relations/search/plumb-learn.h"
#include "metrics/relations/plumb-network-edits.h"
#include "metrics/relations/search/plumb-correlations.h"
#include "metrics/relations/search/plumb-overlay.h"
#include "support/plumb-test-system.h"
#include "support/plumb-test-table.h"

static PlumbNetwork *
learn (const PlumbTestSystem *system, const PlumbLearnOptions *options)
{
  g_autoptr (PlumbTable) table = plumb_test_system_to_table (system);
  g_autoptr (GError) error = NULL;
  PlumbNetwork *network = plumb_learn (table, options, NULL, &error);

  g_assert_no_error (error);

  return network;
}

/* m3 = m0 + 2 m1 + 3 m2, and m4 and m5 follow m0. m6 is noise. */
static PlumbTestSystem *
make_small_system (void)
{
  PlumbTestSystem *system = plumb_test_system_new (1, 400);

  for (guint i = 0; i < 3; i++)
    plumb_test_system_add_wander (system, 10, 0.8);
  plumb_test_system_add_sum (system, (PlumbTerm[]){ { 0, 0, 1 }, { 1, 0, 2 }, { 2, 0, 3 } }, 3,
                             0.001);
  plumb_test_system_add_sum (system, &(PlumbTerm){ 0, 0, 5 }, 1, 0.02);
  plumb_test_system_add_sum (system, &(PlumbTerm){ 0, 0, 7 }, 1, 0.02);
  plumb_test_system_add_wander (system, 10, 0);

  return system;
}

static void
test_sum_bridges_subnets (void)
{
  g_autoptr (PlumbTestSystem) system = make_small_system ();

  for (PlumbMethod method = PLUMB_METHOD_AUTO; method <= PLUMB_METHOD_LAR; method++)
    {
      PlumbLearnOptions options = *plumb_learn_options_get_defaults ();
      g_autoptr (PlumbNetwork) network = NULL;
      const PlumbRelation *overlay;

      options.method = method;
      network = learn (system, &options);

      g_assert_cmpuint (network->n_pairwise, ==, 3);
      g_assert_cmpuint (network->n_invariants, ==, 4);
      g_assert_cmpuint (network->subnets[0].representative, ==, 0);
      g_assert_cmpuint (network->subnets[0].n_pairs, ==, 3);
      g_assert_cmpuint (plumb_network_measure_largest_part (network), ==, 6);

      overlay = network->invariants[3];
      g_assert_cmpuint (overlay->response, ==, 3);
      g_assert_cmpuint (overlay->n_inputs, ==, 3);
      for (guint i = 0; i < 3; i++)
        g_assert_cmpfloat_with_epsilon (overlay->inputs[i].weight, i + 1, 0.01);
    }
}

static void
test_paper_set (void)
{
  for (guint32 seed = 0; seed < 4; seed++)
    {
      g_autoptr (PlumbTestSystem) system = plumb_test_system_new (seed, PLUMB_TEST_PAPER_ROWS);
      g_autoptr (PlumbNetwork) network = NULL;
      PlumbMembers sums[PLUMB_TEST_N_SUMS];

      plumb_test_system_add_paper_set (system, 0.3 * seed, sums);
      network = learn (system, plumb_learn_options_get_defaults ());

      g_assert_cmpuint (network->n_invariants, ==, PLUMB_TEST_N_SUMS);
      g_assert_cmpuint (plumb_test_count_correct (network->invariants, network->n_invariants, sums),
                        ==, PLUMB_TEST_N_SUMS);
    }
}

static void
test_without_the_matrix (void)
{
  g_autoptr (PlumbTestSystem) system = plumb_test_system_new (7, PLUMB_TEST_PAPER_ROWS);
  g_autoptr (PlumbTable) table = NULL;
  g_autoptr (PlumbVerifier) verifier = NULL;
  g_autofree guint *metrics = plumb_partition_new (300);
  PlumbMembers sums[PLUMB_TEST_N_SUMS];

  plumb_test_system_add_paper_set (system, 0, sums);
  while (system->columns->len < 300)
    plumb_test_system_add_wander (system, 0, 0);
  table = plumb_test_system_to_table (system);
  verifier = plumb_verifier_new (table, 0.9, NULL, NULL);

  for (PlumbMethod method = PLUMB_METHOD_AUTO; method <= PLUMB_METHOD_MRLR; method++)
    {
      const PlumbLearnOptions options = {
        .threshold = 0.9, .max_inputs = 4, .runs = 3, .method = method
      };
      g_autoptr (GPtrArray) found = plumb_overlay_search (
          verifier, &(PlumbOverlayCandidates){ metrics, 300, 130, 0 }, &options, NULL, NULL);

      g_assert_cmpuint (
          plumb_test_count_correct ((const PlumbRelation *const *) found->pdata, found->len, sums),
          >=, method == PLUMB_METHOD_AUTO ? 30 : 27);
    }
}

/* Inputs of either sign and of very different sizes, one of them delayed, among enough others to
 * fill several blocks of the index. */
static void
test_shortlists (void)
{
  const guint n_loads = 700, n_sums = 40, n = n_loads + n_sums;
  g_autoptr (PlumbTestSystem) system = plumb_test_system_new (8, 300);
  g_autofree guint *metrics = plumb_partition_new (n);
  PlumbLearnOptions options = *plumb_learn_options_get_defaults ();
  g_autoptr (PlumbTable) table = NULL;
  g_autoptr (PlumbVerifier) verifier = NULL;

  for (guint i = 0; i < n_loads; i++)
    plumb_test_system_add_wander (system, 10, 0.9);
  for (guint i = 0; i < n_sums; i++)
    plumb_test_system_add_sum (
        system, (PlumbTerm[]){ { i, 0, 10 }, { 300 + i, 1, -4 }, { 600 + i, 0, 0.5 } }, 3, 0.005);
  table = plumb_test_system_to_table (system);
  verifier = plumb_verifier_new (table, options.threshold, NULL, NULL);
  options.max_lag = 1;

  for (guint n_threads = 1; n_threads <= 3; n_threads += 2)
    {
      g_autoptr (GPtrArray) found = NULL;

      plumb_parallel_set_n_threads (n_threads);
      found = plumb_overlay_search (verifier, &(PlumbOverlayCandidates){ metrics, n, n, 0 },
                                    &options, NULL, NULL);

      g_assert_cmpuint (found->len, ==, n_sums);
      for (guint i = 0; i < n_sums; i++)
        {
          const PlumbMembers members = plumb_relation_get_members (found->pdata[i]);

          g_assert_true (plumb_members_equal (
              &members, &(PlumbMembers){ 4, { i, 300 + i, 600 + i, n_loads + i } }));
        }
    }
  plumb_parallel_set_n_threads (0);
}

static void
test_lags (void)
{
  g_autoptr (PlumbTestSystem) system = plumb_test_system_new (2, 500);

  for (guint i = 0; i < 6; i++)
    plumb_test_system_add_wander (system, 100, 0.5);
  plumb_test_system_add_sum (system, (PlumbTerm[]){ { 1, 1, 2 }, { 4, 2, 3 } }, 2, 0.01);

  for (PlumbMethod method = PLUMB_METHOD_AUTO; method <= PLUMB_METHOD_LAR; method++)
    {
      const PlumbLearnOptions options = {
        .threshold = 0.9, .max_inputs = 4, .runs = 10, .max_lag = 2, .method = method
      };
      g_autoptr (PlumbNetwork) network = learn (system, &options);
      const PlumbTerm *inputs = network->invariants[0]->inputs;

      g_assert_cmpuint (network->n_invariants, ==, 1);
      g_assert_cmpuint (network->invariants[0]->n_inputs, ==, 2);
      g_assert_true (inputs[0].metric == 1 && inputs[0].lag == 1 && inputs[1].metric == 4
                     && inputs[1].lag == 2);
      g_assert_cmpfloat_with_epsilon (inputs[1].weight, 3, 0.01);
    }
}

static void
test_all_keeps_more_than_best (void)
{
  g_autoptr (PlumbTestSystem) system = plumb_test_system_new (3, 300);
  g_autoptr (PlumbNetwork) best = NULL;
  g_autoptr (PlumbNetwork) all = NULL;
  PlumbLearnOptions options = *plumb_learn_options_get_defaults ();

  /* Any two of these six give each of the others. */
  plumb_test_system_add_wander (system, 10, 0);
  plumb_test_system_add_wander (system, 10, 0);
  for (guint i = 1; i <= 4; i++)
    plumb_test_system_add_sum (
        system, (PlumbTerm[]){ { 0, 0, cos (0.6 * i) }, { 1, 0, sin (0.6 * i) } }, 2, 0.01);

  options.max_inputs = 2;
  best = learn (system, &options);
  options.keep = PLUMB_KEEP_ALL;
  all = learn (system, &options);

  g_assert_cmpuint (best->n_invariants, <=, 6);
  g_assert_cmpuint (all->n_invariants, >, 6);
}

static void
test_gaps (void)
{
  g_autoptr (PlumbTestSystem) system = make_small_system ();
  g_autoptr (PlumbNetwork) network = NULL;

  for (guint metric = 0; metric < system->columns->len; metric++)
    for (guint row = 0; row < system->n_rows; row++)
      if (g_rand_double (system->rand) < 0.2)
        plumb_test_system_get (system, metric)[row] = NAN;

  network = learn (system, plumb_learn_options_get_defaults ());
  g_assert_cmpuint (plumb_network_measure_largest_part (network), ==, 6);
}

static void
test_random_walks_have_none (void)
{
  g_autoptr (PlumbTestSystem) system = plumb_test_system_new (4, 200);
  g_autoptr (PlumbNetwork) network = NULL;

  for (guint i = 0; i < 600; i++)
    plumb_test_system_add_wander (system, 0, 1);

  network = learn (system, plumb_learn_options_get_defaults ());
  g_assert_cmpuint (network->n_invariants, ==, 0);
}

static void
test_same_on_any_number_of_threads (void)
{
  g_autoptr (PlumbTestSystem) system = plumb_test_system_new (5, PLUMB_TEST_PAPER_ROWS);
  g_autoptr (PlumbNetwork) one = NULL;
  g_autoptr (PlumbNetwork) many = NULL;
  PlumbMembers sums[PLUMB_TEST_N_SUMS];

  plumb_test_system_add_paper_set (system, 0.6, sums);
  for (guint i = 0; i < 500; i++)
    plumb_test_system_add_sum (system, &(PlumbTerm){ i % 20, 0, 1 + i }, 1, 0.07);

  plumb_parallel_set_n_threads (1);
  one = learn (system, plumb_learn_options_get_defaults ());
  plumb_parallel_set_n_threads (5);
  many = learn (system, plumb_learn_options_get_defaults ());
  plumb_parallel_set_n_threads (0);

  g_assert_cmpuint (one->n_invariants, ==, many->n_invariants);
  for (guint i = 0; i < one->n_invariants; i++)
    {
      const PlumbRelation *a = one->invariants[i], *b = many->invariants[i];

      g_assert_true (a->response == b->response && a->intercept == b->intercept
                     && a->fitness == b->fitness);
      g_assert_cmpmem (a->inputs, a->n_inputs * sizeof (PlumbTerm), b->inputs,
                       b->n_inputs * sizeof (PlumbTerm));
    }
}

static void
test_nothing_to_learn_from (void)
{
  g_autoptr (PlumbTestSystem) system = make_small_system ();
  g_autoptr (PlumbTable) table = plumb_test_system_to_table (system);
  g_autoptr (PlumbTable) three_rows = plumb_test_table_slice (table, 0, 3);
  g_autoptr (PlumbNetwork) network = NULL;
  g_autoptr (GError) error = NULL;

  g_assert_null (plumb_learn (three_rows, plumb_learn_options_get_defaults (), NULL, &error));
  g_assert_error (error, PLUMB_ERROR, PLUMB_ERROR_TOO_LITTLE);

  for (guint metric = 0; metric < system->columns->len; metric++)
    for (guint row = 0; row < system->n_rows; row++)
      plumb_test_system_get (system, metric)[row] = metric % 2 == 0 ? 0.1 : NAN;
  network = learn (system, plumb_learn_options_get_defaults ());
  g_assert_cmpuint (network->n_subnets, ==, 0);
}

static void
test_cancel (void)
{
  g_autoptr (PlumbTestSystem) system = make_small_system ();
  g_autoptr (PlumbTable) table = plumb_test_system_to_table (system);
  g_autoptr (GCancellable) cancellable = g_cancellable_new ();
  g_autoptr (GError) error = NULL;

  g_cancellable_cancel (cancellable);
  g_assert_null (plumb_learn (table, plumb_learn_options_get_defaults (),
                              &(PlumbMonitor){ cancellable }, &error));
  g_assert_error (error, G_IO_ERROR, G_IO_ERROR_CANCELLED);
}

static void
test_edits (void)
{
  g_autoptr (PlumbTestSystem) system = make_small_system ();
  g_autoptr (PlumbNetwork) learnt = learn (system, plumb_learn_options_get_defaults ());
  g_autoptr (PlumbNetworkEdits) edits = plumb_network_edits_new (NULL);
  g_autoptr (PlumbNetwork) edited = NULL;
  const PlumbRelation *overlay = learnt->invariants[3];
  g_autoptr (PlumbRelation) added = NULL;
  guint n_disabled;

  g_assert_null (
      plumb_relation_fit_names (learnt->table, (const char *[]){ "m3", "m3", NULL }, NULL));
  g_assert_null (
      plumb_relation_fit_names (learnt->table, (const char *[]){ "m3", "gone", NULL }, NULL));
  added =
      plumb_relation_fit_names (learnt->table, (const char *[]){ "m3", "m1", "m2", NULL }, NULL);
  g_assert_nonnull (added);

  plumb_network_edits_add (edits, learnt->table, added);
  plumb_network_edits_disable (edits, learnt->table, overlay);
  plumb_network_edits_choose_representative (edits, "m5");
  edited = plumb_network_edits_apply (edits, learnt);

  g_assert_cmpuint (edited->n_invariants, ==, 4);
  g_assert_cmpuint (plumb_network_find_invariant (edited, &(PlumbMembers){ 3, { 1, 2, 3 } }), ==,
                    3);
  g_assert_cmpfloat_with_epsilon (edited->invariants[3]->fitness,
                                  plumb_test_measure_fitness (added, learnt->table), 1e-9);
  g_assert_cmpuint (edited->subnets[0].representative, ==, 5);

  n_disabled = edits->disabled->len;
  plumb_network_edits_add (edits, learnt->table, overlay);
  g_assert_cmpuint (edits->disabled->len, ==, n_disabled - 1);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  plumb_init ();

  g_test_add_func ("/learn/sum-bridges-subnets", test_sum_bridges_subnets);
  g_test_add_func ("/learn/paper-set", test_paper_set);
  g_test_add_func ("/learn/without-the-matrix", test_without_the_matrix);
  g_test_add_func ("/learn/shortlists", test_shortlists);
  g_test_add_func ("/learn/lags", test_lags);
  g_test_add_func ("/learn/all-keeps-more-than-best", test_all_keeps_more_than_best);
  g_test_add_func ("/learn/gaps", test_gaps);
  g_test_add_func ("/learn/random-walks-have-none", test_random_walks_have_none);
  g_test_add_func ("/learn/same-on-any-number-of-threads", test_same_on_any_number_of_threads);
  g_test_add_func ("/learn/nothing-to-learn-from", test_nothing_to_learn_from);
  g_test_add_func ("/learn/cancel", test_cancel);
  g_test_add_func ("/learn/edits", test_edits);

  return g_test_run ();
}
