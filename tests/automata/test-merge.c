/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include <math.h>

#include "base/plumb-error.h"
#include "jobs/automata/plumb-layers.h"
#include "jobs/automata/plumb-model-compare.h"
#include "jobs/automata/plumb-model-file.h"
#include "jobs/automata/plumb-model-private.h"
#include "jobs/automata/plumb-model-share.h"
#include "jobs/automata/plumb-sentences.h"
#include "support/plumb-test-flows.h"

#define N_SYMBOLS 3
#define MAX_LENGTH 6
#define N_SITES 6

static double
count_source (const PlumbModel *model, guint32 edge, guint source)
{
  g_autofree double *counts = plumb_model_count_by_source (model, &edge, 1);

  return counts[source];
}

static const char *const alphabet[N_SYMBOLS] = { "0", "1", "2" };

static PlumbModel *
learn_random (GRand *rand, const char *name)
{
  g_autoptr (GString) text = g_string_new (NULL);

  for (int n_jobs = g_rand_int_range (rand, 1, 8); n_jobs > 0; n_jobs--)
    for (int rest = g_rand_int_range (rand, 1, 6); rest > 0; rest--)
      g_string_append_printf (text, rest > 1 ? "%d " : "%d\n",
                              g_rand_int_range (rand, 0, N_SYMBOLS));

  return plumb_test_learn (text->str, name, 1);
}

/* Symbols are single characters with blanks between them. */
static gboolean
accepts_stitched (const PlumbModel *earlier, const PlumbModel *later, const GString *line)
{
  const char *const last[] = { line->str + line->len - 1, NULL };

  for (gsize at = 0; at < line->len; at += 2)
    {
      g_autofree char *head = g_strndup (line->str, at + 1);

      if (plumb_test_accepts (earlier, head) && plumb_test_accepts (later, line->str + at))
        return TRUE;
    }

  return plumb_test_accepts (earlier, line->str)
         && plumb_model_follow (later, last) == PLUMB_DFA_NONE;
}

typedef struct
{
  PlumbMergeKind kind;
  const PlumbModel *first;
  const PlumbModel *second;
  const PlumbModel *joined; /* Before the general learner. */
  const PlumbModel *merged;
} Trial;

static void
check_sentences (const Trial *trial, GString *line)
{
  gsize length = line->len;

  for (guint symbol = 0; symbol < N_SYMBOLS && length < 2 * MAX_LENGTH - 1; symbol++)
    {
      gboolean expected;

      g_string_append_printf (line, length > 0 ? " %u" : "%u", symbol);
      if (trial->kind == PLUMB_MERGE_CONGRUENT)
        expected = plumb_test_accepts (trial->first, line->str)
                   || plumb_test_accepts (trial->second, line->str);
      else
        expected = accepts_stitched (trial->first, trial->second, line);

      g_assert_cmpint (plumb_test_accepts (trial->joined, line->str), ==, expected);
      g_assert_true (!expected || plumb_test_accepts (trial->merged, line->str));
      check_sentences (trial, line);
      g_string_truncate (line, length);
    }
}

static PlumbModel *
join (PlumbMergeKind kind, const PlumbModel *first, const PlumbModel *second)
{
  PlumbPickedSource picks[] = { { first, 0 }, { second, 0 } };
  g_autoptr (GPtrArray) symbols = g_ptr_array_new ();
  g_autoptr (PlumbNfa) nfa = NULL;

  for (guint i = 0; i < N_SYMBOLS; i++)
    g_ptr_array_add (symbols, (gpointer) alphabet[i]);

  nfa = kind == PLUMB_MERGE_CONGRUENT ? plumb_layers_side_by_side (picks, 2, symbols)
                                      : plumb_layers_stitched (picks, 1, second, symbols, NULL);
  return plumb_model_new (plumb_nfa_determinise (nfa, PLUMB_MERGE_MAX_STATES, NULL, NULL), alphabet,
                          N_SYMBOLS);
}

static void
test_languages (void)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (1);

  for (guint i = 0; i < 60; i++)
    {
      PlumbMergeKind kind = i % 2;
      g_autoptr (PlumbModel) first = learn_random (rand, "first");
      g_autoptr (PlumbModel) second = learn_random (rand, "second");
      g_autoptr (PlumbModel) joined = join (kind, first, second);
      g_autoptr (PlumbModel) merged = plumb_test_merge (kind, first, second);
      g_autoptr (GBytes) bytes = plumb_model_to_bytes (merged);
      g_autoptr (PlumbModel) again = plumb_model_from_bytes (bytes, &plumb_model_limits_file, NULL);
      g_autoptr (GString) line = g_string_new (NULL);
      double n_ends = 0;

      g_assert_nonnull (again);
      check_sentences (&(Trial){ kind, first, second, joined, again }, line);
      for (guint32 state = 0; state < merged->dfa->n_states; state++)
        n_ends += merged->dfa->ends[state];
      g_assert_cmpfloat_with_epsilon (n_ends, plumb_model_get_n_jobs (merged), 1e-6);
    }
}

static void
assert_same_file (const PlumbModel *a, const PlumbModel *b)
{
  g_autoptr (GBytes) first = plumb_model_to_bytes (a);
  g_autoptr (GBytes) second = plumb_model_to_bytes (b);

  g_assert_true (g_bytes_equal (first, second));
}

static void
test_sites (void)
{
  static const PlumbSharePolicy everything = { PLUMB_FIELDS_ALL, 1 };
  g_autoptr (GRand) rand = g_rand_new_with_seed (2);
  g_autoptr (GPtrArray) models =
      g_ptr_array_new_with_free_func ((GDestroyNotify) plumb_model_unref);
  g_autoptr (GString) all = g_string_new (NULL);
  g_autoptr (PlumbModel) single = NULL;

  for (guint site = 0; site < N_SITES; site++)
    {
      g_autofree char *text = plumb_test_jobs (rand, 1000, site % 4, 1);
      g_autoptr (PlumbTraces) traces = plumb_test_traces (text);

      g_ptr_array_add (models,
                       plumb_model_learn_shareable (traces, plumb_traces_get_public_names (traces),
                                                    &everything, NULL, NULL, NULL, NULL));
      g_string_append (all, text);
    }
  single = plumb_test_learn (all->str, NULL, 0);

  for (guint turn = 0; turn < N_SITES; turn++)
    {
      const PlumbModel *const *list = (const PlumbModel *const *) models->pdata;
      g_autoptr (PlumbModel) merged =
          plumb_model_merge (PLUMB_MERGE_CONGRUENT, list, models->len, NULL, NULL, NULL);
      g_autoptr (PlumbModel) shuffled = NULL;
      g_auto (PlumbModelCoverage) there = { 0 };
      g_auto (PlumbModelCoverage) back = { 0 };

      g_ptr_array_insert (models, 0,
                          plumb_model_ref (list[g_rand_int_range (rand, 0, (int) models->len)]));
      shuffled =
          plumb_model_merge (PLUMB_MERGE_CONGRUENT, (const PlumbModel *const *) models->pdata,
                             models->len, NULL, NULL, NULL);
      assert_same_file (merged, shuffled);

      g_assert_true (plumb_model_find_coverage (merged, single, &there, NULL));
      g_assert_true (plumb_model_find_coverage (single, merged, &back, NULL));
      g_assert_true (there.example == NULL && back.example == NULL);
      g_assert_cmpfloat_with_epsilon (merged->bits / single->bits, 1, 1e-3);
    }
}

static void
test_revisions (void)
{
  g_autoptr (PlumbModel) old = plumb_test_learn ("a old\na old", "north", 1);
  g_autoptr (PlumbModel) new = plumb_test_learn ("a new", "north", 2);
  g_autoptr (PlumbModel) south = plumb_test_learn ("a@0 new@4\na@0 new@4\nb", "south", 1);
  g_autoptr (PlumbModel) before = plumb_test_merge (PLUMB_MERGE_CONGRUENT, old, south);
  g_autoptr (PlumbModel) after = plumb_test_merge (PLUMB_MERGE_CONGRUENT, before, new);
  g_autoptr (PlumbModel) late = plumb_test_merge (PLUMB_MERGE_CONGRUENT, old, after);
  g_autoptr (PlumbModel) twice = plumb_test_merge (PLUMB_MERGE_CONGRUENT, after, south);
  guint32 edge = plumb_test_find_edge (twice, "a new");

  g_assert_true (plumb_test_accepts (before, "a old"));
  g_assert_false (plumb_test_accepts (after, "a old"));
  assert_same_file (after, late);

  g_assert_cmpfloat (plumb_model_get_n_jobs (twice), ==, 4);
  g_assert_cmpfloat (count_source (twice, edge, 0), ==, 1);
  g_assert_cmpfloat (count_source (twice, edge, 1), ==, 2);
  g_assert_cmpfloat (plumb_model_get_typical_wait (twice, &edge, 1), ==, 4);
}

static void
test_stitching (void)
{
  g_autoptr (PlumbModel) gateway = plumb_test_learn ("in q\nin q\nin lost", "gateway", 3);
  g_autoptr (PlumbModel) batch = plumb_test_learn ("q@0 n@16\nq@0 n@16\nlocal m", "batch", 4);
  g_autoptr (PlumbModel) node = plumb_test_learn ("n ok\nn failed", "node", 5);
  const PlumbModel *models[] = { gateway, batch, node };
  g_autoptr (PlumbModel) two = plumb_test_merge (PLUMB_MERGE_COMPLEMENTARY, gateway, batch);
  g_autoptr (PlumbModel) three =
      plumb_model_merge (PLUMB_MERGE_COMPLEMENTARY, models, 3, NULL, NULL, NULL);
  const PlumbOpenEnd *ends = (const PlumbOpenEnd *) two->open_ends->data;
  guint32 edge = plumb_test_find_edge (three, "in q n");

  g_assert_cmpuint (two->open_ends->len, ==, 2);
  g_assert_true (g_str_equal (ends[0].symbol, "lost") && !ends[0].is_start && ends[0].n_jobs == 1);
  g_assert_true (g_str_equal (ends[1].symbol, "local") && ends[1].is_start && ends[1].n_jobs == 1);
  g_assert_cmpuint (two->sample.max_length, ==, 2 + 2 - 1);

  g_assert_true (plumb_test_accepts (three, "in q n failed")
                 && plumb_test_accepts (three, "in lost"));
  g_assert_false (plumb_test_accepts (three, "in q n"));
  g_assert_cmpfloat (three->dfa->edges[edge].count, ==, 2);
  g_assert_cmpfloat (plumb_model_get_typical_wait (three, &edge, 1), ==, 16);
  g_assert_cmpstr (plumb_model_get_source (three, 0)->id, ==, "gateway+batch+node");
  g_assert_cmpint (plumb_model_get_source (three, 0)->revision, ==, 12);
}

static void
test_density (void)
{
  /* The first has seen two of the four paths that it accepts, and the second its only one. */
  g_autoptr (PlumbModel) sparse = plumb_test_learn ("a x p\nb x q", NULL, 0);
  g_autoptr (PlumbModel) dense = plumb_test_learn ("c d", NULL, 0);
  g_autoptr (PlumbModel) merged = plumb_test_merge (PLUMB_MERGE_CONGRUENT, sparse, dense);

  g_assert_cmpfloat (plumb_sentences_count (sparse->dfa, 3), ==, 2);
  g_assert_cmpuint (merged->sample.max_length, ==, 3);
  g_assert_cmpfloat_with_epsilon (exp2 (merged->sample.lg_sentences), 5 * (0.5 + 1) / 2, 1e-9);
}

static void
test_coverage (void)
{
  g_autoptr (PlumbModel) both = plumb_test_learn ("a x\na x\na x\nb y", NULL, 0);
  g_autoptr (PlumbModel) one = plumb_test_learn ("a x", NULL, 0);
  g_auto (PlumbModelCoverage) coverage = { 0 };

  g_assert_true (plumb_model_find_coverage (both, one, &coverage, NULL));
  g_assert_cmpfloat_with_epsilon (coverage.share, 0.75, 1e-12);
  g_assert_cmpstrv (coverage.example, ((const char *[]){ "b", "y", NULL }));
}

/* A cycle of one symbol, whose products with others are as large as they can be. */
static PlumbModel *
make_cycle (guint32 n_states)
{
  g_autofree PlumbEdge *edges = g_new (PlumbEdge, n_states);
  g_autofree double *ends = g_new0 (double, n_states);
  g_autofree char *id = g_strdup_printf ("%u", n_states);
  PlumbModel *model;

  ends[0] = 1;
  for (guint32 i = 0; i < n_states; i++)
    edges[i] = (PlumbEdge){ i, 0, (i + 1) % n_states, 1 };

  model = plumb_model_new (plumb_dfa_new (n_states, ends, NULL, n_states, edges), alphabet, 1);
  plumb_model_add_source (model, &(PlumbSource){ id, .n_jobs = 1 });
  for (PlumbTally tally = { .count = 1 }; tally.slot <= n_states; tally.slot++)
    g_array_append_val (model->tallies, tally);
  plumb_model_finish (model);

  return model;
}

static void
test_state_limit (void)
{
  g_autoptr (PlumbModel) first = make_cycle (1999);
  g_autoptr (PlumbModel) second = make_cycle (1997);
  const PlumbModel *models[] = { first, second };
  g_autoptr (PlumbModel) merged = NULL;
  g_autoptr (GError) error = NULL;

  g_assert_null (plumb_model_merge (PLUMB_MERGE_CONGRUENT, models, 2, NULL, NULL, &error));
  g_assert_error (error, PLUMB_ERROR, PLUMB_ERROR_TOO_LARGE);

  /* With their private parts, they are learnt from those. */
  g_array_index (first->sources, PlumbSource, 0).traces = plumb_test_traces ("0@0 0@8");
  g_array_index (second->sources, PlumbSource, 0).traces = plumb_test_traces ("0\n0 0 0 >");
  merged = plumb_test_merge (PLUMB_MERGE_CONGRUENT, first, second);
  g_assert_true (plumb_test_accepts (merged, "0") && plumb_test_accepts (merged, "0 0"));
  g_assert_cmpstr (plumb_model_get_source (merged, 1)->id, ==, "1999");
  g_assert_cmpfloat (count_source (merged, 0, 0), ==, 2);
  g_assert_cmpfloat (
      plumb_model_get_typical_wait (merged, &(guint32){ plumb_test_find_edge (merged, "0 0") }, 1),
      ==, 8);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);

  g_test_add_func ("/merge/languages", test_languages);
  g_test_add_func ("/merge/sites", test_sites);
  g_test_add_func ("/merge/revisions", test_revisions);
  g_test_add_func ("/merge/stitching", test_stitching);
  g_test_add_func ("/merge/density", test_density);
  g_test_add_func ("/merge/coverage", test_coverage);
  g_test_add_func ("/merge/state-limit", test_state_limit);

  return g_test_run ();
}
