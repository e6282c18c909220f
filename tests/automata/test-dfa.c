/* SPDX-License-Identifier: GPL-3.0-or-later */

/* The algorithms on automata, against enumeration of all short sentences. */

#include "config.h"

#include <math.h>
#include <string.h>

#include "jobs/automata/plumb-code-length.h"
#include "jobs/automata/plumb-folding.h"
#include "jobs/automata/plumb-generalise.h"
#include "jobs/automata/plumb-minimise.h"
#include "jobs/automata/plumb-sentences.h"
#include "jobs/automata/plumb-waits.h"

#define N_TRIALS 300
#define MAX_STATES 7
#define N_SYMBOLS 2
#define MAX_LENGTH 8

static PlumbDfa *
make_random_dfa (GRand *rand)
{
  int n_states = g_rand_int_range (rand, 1, MAX_STATES + 1);
  PlumbEdge edges[MAX_STATES * N_SYMBOLS];
  double ends[MAX_STATES] = { 0 };
  g_autoptr (PlumbDfa) dfa = NULL;
  guint32 n_edges = 0;

  for (int state = 0; state < n_states; state++)
    {
      ends[state] = g_rand_boolean (rand) ? g_rand_int_range (rand, 1, 9) : 0;
      for (guint32 symbol = 0; symbol < N_SYMBOLS; symbol++)
        if (g_rand_double (rand) < 0.8)
          edges[n_edges++] = (PlumbEdge){ state, symbol, g_rand_int_range (rand, 0, n_states),
                                          1 + n_states - state };
    }

  dfa = plumb_dfa_new (n_states, ends, NULL, n_edges, edges);
  return plumb_dfa_get_visits (dfa, 0) > 0 ? g_steal_pointer (&dfa) : make_random_dfa (rand);
}

/* The bits of @sentence below its highest are its symbols. */
static gboolean
accepts (const PlumbDfa *dfa, guint32 state, guint sentence)
{
  for (; sentence > 1; sentence /= N_SYMBOLS)
    {
      guint32 edge = plumb_dfa_find_edge (dfa, state, sentence % N_SYMBOLS);

      if (edge == PLUMB_DFA_NONE)
        return FALSE;
      state = dfa->edges[edge].to;
    }

  return dfa->ends[state] > 0;
}

static gboolean
includes (const PlumbDfa *large, guint32 large_state, const PlumbDfa *small, guint32 small_state)
{
  for (guint sentence = 1; sentence < 2U << MAX_LENGTH; sentence++)
    if (accepts (small, small_state, sentence) && !accepts (large, large_state, sentence))
      return FALSE;

  return TRUE;
}

static double
sum_visits (const PlumbDfa *dfa)
{
  double sum = 0;

  for (guint32 state = 0; state < dfa->n_states; state++)
    sum += plumb_dfa_get_visits (dfa, state);

  return sum;
}

static double
code_data (const PlumbDfa *dfa)
{
  return plumb_code_length (dfa, N_SYMBOLS, PLUMB_MODEL_SCORE_FREQUENCY, (PlumbSampleSize){ 0 })
         - plumb_code_model (dfa->n_states, N_SYMBOLS, dfa->n_edges);
}

static void
check_counting (const PlumbDfa *dfa, GRand *rand)
{
  guint length = g_rand_int_range (rand, 0, MAX_LENGTH + 1);
  guint n_accepted = 0;

  for (guint sentence = 1; sentence < 2U << length; sentence++)
    n_accepted += accepts (dfa, 0, sentence);

  g_assert_cmpfloat_with_epsilon (exp2 (plumb_sentences_count (dfa, length)), n_accepted, 1e-9);
}

static void
check_minimising (const PlumbDfa *dfa, GRand *rand)
{
  g_autoptr (PlumbDfa) minimal = plumb_dfa_minimise (dfa, FALSE);

  g_assert_true (includes (minimal, 0, dfa, 0) && includes (dfa, 0, minimal, 0));
  g_assert_cmpfloat (sum_visits (minimal), ==, sum_visits (dfa));

  for (guint32 a = 0; a < minimal->n_states; a++)
    for (guint32 b = 0; b < a; b++)
      g_assert_false (includes (minimal, a, minimal, b) && includes (minimal, b, minimal, a));
}

static void
check_folding (const PlumbDfa *dfa, GRand *rand)
{
  g_autoptr (PlumbFolding) folding = plumb_folding_new (dfa, NULL);
  guint32 kept = g_rand_int_range (rand, 0, (int) dfa->n_states);
  guint32 gone = g_rand_int_range (rand, 0, (int) dfa->n_states);
  double cost = plumb_folding_merge (folding, kept, gone, INFINITY);
  g_autoptr (PlumbDfa) merged = plumb_folding_to_dfa (folding);
  g_autofree guint32 *map = plumb_dfa_map_states (dfa, merged);
  g_autoptr (PlumbDfa) restored = NULL;

  g_assert_cmpuint (map[kept], ==, map[gone]);
  g_assert_cmpuint (merged->n_states, ==, folding->n_states);
  g_assert_cmpuint (merged->n_edges, ==, folding->n_edges);
  g_assert_true (includes (merged, 0, dfa, 0));
  g_assert_cmpfloat_with_epsilon (cost, code_data (merged) - code_data (dfa), 1e-9);

  plumb_folding_undo (folding);
  restored = plumb_folding_to_dfa (folding);
  g_assert_cmpuint (restored->n_edges, ==, dfa->n_edges);
  g_assert_true (includes (dfa, 0, restored, 0));
  g_assert_cmpfloat (code_data (restored), ==, code_data (dfa));
}

static void
check_generalising (const PlumbDfa *dfa, GRand *rand)
{
  PlumbSearch search = { g_rand_int_range (rand, 0, 2), g_rand_boolean (rand), N_SYMBOLS };
  g_autoptr (PlumbDfa) minimal = NULL;
  g_autoptr (PlumbDfa) general = NULL;

  search.sample = (PlumbSampleSize){ plumb_sentences_count (dfa, MAX_LENGTH) / 2, MAX_LENGTH };
  general = plumb_generalise (dfa, &search, NULL, NULL);
  minimal = plumb_dfa_minimise (dfa, search.score == PLUMB_MODEL_SCORE_FREQUENCY);

  g_assert_true (includes (general, 0, dfa, 0));
  g_assert_cmpuint (general->n_states, <=, minimal->n_states);
  g_assert_cmpfloat (sum_visits (general), ==, sum_visits (dfa));
}

typedef struct
{
  const char *path;
  void (*check) (const PlumbDfa *dfa, GRand *rand);
} Property;

static void
test_property (gconstpointer data)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (1);
  const Property *property = data;

  for (guint trial = 0; trial < N_TRIALS; trial++)
    {
      g_autoptr (PlumbDfa) dfa = make_random_dfa (rand);

      property->check (dfa, rand);
    }
}

static void
test_huge_counts (void)
{
  const PlumbEdge loops[] = { { 0, 0, 0, 1 }, { 0, 1, 0, 1 } };
  g_autoptr (PlumbDfa) all = plumb_dfa_new (1, (double[]){ 1 }, NULL, 2, loops);

  g_assert_cmpfloat_with_epsilon (plumb_sentences_count (all, 5000), 5001, 1e-6);
  g_assert_true (isnan (plumb_sentences_count (all, G_MAXINT32)));
}

static void
test_subsets (void)
{
  static const double sizes[] = { 1000, 1e6, 2e7, 1e12, 1e38, 1e300 };

  for (gsize i = 0; i < G_N_ELEMENTS (sizes); i++)
    {
      double exact = 0;

      for (int chosen = 1; chosen < 1000; chosen++)
        {
          exact += log2 ((sizes[i] - chosen + 1) / chosen);
          g_assert_cmpfloat_with_epsilon (plumb_code_subset (log2 (sizes[i]), log2 (chosen)), exact,
                                          1e-6);
        }
    }

  g_assert_cmpfloat (plumb_code_subset (10, 10), ==, 0);
  g_assert_cmpfloat_with_epsilon (plumb_code_subset (5000, 1), 9999, 1e-6);
}

static void
test_sequential_code (void)
{
  /* Going on twice and then ending has the chance 1/2 × 3/4 × 1/6. */
  g_autoptr (PlumbDfa) loop =
      plumb_dfa_new (1, (double[]){ 1 }, NULL, 1, &(PlumbEdge){ 0, 0, 0, 2 });

  g_assert_cmpfloat_with_epsilon (code_data (loop), 4, 1e-12);
}

static void
test_waits (void)
{
  double counts[PLUMB_N_WAITS] = { [PLUMB_WAIT_UNKNOWN] = 9 };

  g_assert_cmpfloat (plumb_waits_get_median (counts), <, 0);
  for (int seconds = 1; seconds < 2000; seconds++)
    counts[plumb_wait_from_seconds (seconds)]++;

  g_assert_cmpfloat_with_epsilon (plumb_waits_get_median (counts), 1000, 30);
  g_assert_cmpfloat (plumb_wait_to_seconds (plumb_wait_from_seconds (64), 0), ==, 64);
  g_assert_cmpfloat_with_epsilon (
      plumb_wait_to_seconds (plumb_wait_from_seconds (432000), plumb_wait_get_place (432000)),
      432000, 400);
  g_assert_cmpuint (plumb_wait_from_seconds (1e300), ==, PLUMB_N_WAITS - 1);
  g_assert_cmpuint (plumb_wait_from_seconds (1e-300), ==, PLUMB_WAIT_NONE);
}

int
main (int argc, char **argv)
{
  static const Property properties[] = {
    { "/dfa/counting", check_counting },
    { "/dfa/minimising", check_minimising },
    { "/dfa/folding", check_folding },
    { "/dfa/generalising", check_generalising },
  };

  g_test_init (&argc, &argv, NULL);

  for (gsize i = 0; i < G_N_ELEMENTS (properties); i++)
    g_test_add_data_func (properties[i].path, &properties[i], test_property);
  g_test_add_func ("/dfa/huge-counts", test_huge_counts);
  g_test_add_func ("/dfa/subsets", test_subsets);
  g_test_add_func ("/dfa/sequential-code", test_sequential_code);
  g_test_add_func ("/dfa/waits", test_waits);

  return g_test_run ();
}
