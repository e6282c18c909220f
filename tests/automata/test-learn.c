/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "base/plumb-error.h"
#include "jobs/automata/plumb-model-check.h"
#include "jobs/automata/plumb-model-edits.h"
#include "jobs/automata/plumb-model-file.h"
#include "jobs/automata/plumb-model-private.h"
#include "jobs/automata/plumb-model-traffic.h"
#include "jobs/automata/plumb-stays.h"
#include "support/plumb-test-flows.h"

/* Two ways in, which share their last step, and one rare failure. */
static PlumbModel *
learn_forks (void)
{
  g_autoptr (GString) text = g_string_new ("a@0 x@8 failed@9\n");

  for (int i = 0; i < 60; i++)
    g_string_append_printf (text, "a@%d x@%d ok\nb y ok\n", 10 * i, 10 * i + 8);

  return plumb_test_learn (text->str, NULL, 0);
}

static guint32
reach (const PlumbModel *model, const char *line)
{
  return model->dfa->edges[plumb_test_find_edge (model, line)].to;
}

static void
test_accepts_sample (void)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (1);

  for (guint trial = 0; trial < 200; trial++)
    {
      PlumbModelOptions options = { trial % 2, trial / 2 % 2 };
      g_autoptr (GString) text = g_string_new (NULL);
      g_autoptr (PlumbTraces) traces = NULL;
      g_autoptr (PlumbModel) model = NULL;
      g_autoptr (PlumbCheck) check = NULL;
      guint n_jobs = g_rand_int_range (rand, 1, 30);
      double n_steps = 0;

      for (guint job = 0; job < n_jobs; job++)
        {
          for (int rest = g_rand_int_range (rand, 0, 7); rest > 0; rest--, n_steps++)
            g_string_append_printf (text, rest > 1 ? "%d " : "%d", g_rand_int_range (rand, 0, 3));
          g_string_append_c (text, '\n');
        }

      traces = plumb_test_traces (text->str);
      model = plumb_model_learn (traces, &options, NULL, NULL, NULL);
      check = plumb_model_check (model, traces, NULL, NULL);
      g_assert_cmpuint (check->n_jobs[PLUMB_VERDICT_ACCEPTED], ==, n_jobs);

      for (guint32 i = 0; i < model->dfa->n_edges; i++)
        {
          n_steps -= model->dfa->edges[i].count;
          g_assert_true (options.score == PLUMB_MODEL_SCORE_PAPER || model->dfa->edges[i].to != 0);
        }
      g_assert_cmpfloat (n_steps, ==, 0);
    }
}

static void
test_true_machine (void)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (2);
  g_autofree char *text = plumb_test_jobs (rand, 3000, 0, 2);
  g_autoptr (PlumbModel) model = plumb_test_learn (text, NULL, 0);

  /* Three before the gateway, six for each site, and two around the outcome. */
  g_assert_cmpuint (model->dfa->n_states, ==, 3 + 2 * 6 + 2);
  g_assert_cmpfloat (model->bits, <, model->prefix_tree_bits);
}

/* Each state has two ways on, and shares each of them with another state. So the true model
 * takes one bit a step. */
static void
test_few_long_paths (void)
{
  static const char *const symbols[] = { "ab", "cd", "ae", "fc", "be", "df" };
  static const guint jumps[] = { 3, 0, 5, 1, 1, 2 };
  guint n_exact = 0;

  for (guint32 seed = 0; seed < 10; seed++)
    {
      g_autoptr (GRand) rand = g_rand_new_with_seed (seed);
      g_autoptr (GString) text = g_string_new (NULL);
      g_autoptr (PlumbModel) model = NULL;

      for (guint job = 0; job < 3; job++)
        {
          g_string_append (text, "open");
          for (guint step = 0, state = 0; step < 2000 || state != 0; step++)
            {
              gboolean does_jump = g_rand_boolean (rand);

              g_string_append_printf (text, " %c", symbols[state][does_jump]);
              state = does_jump ? jumps[state] : (state + 1) % 6;
            }
          g_string_append (text, " close\n");
        }

      model = plumb_test_learn (text->str, NULL, 0);
      g_assert_cmpfloat (model->bits, <, 1.1 * 3 * 2000);
      n_exact += model->dfa->n_states == 6 + 2 && model->dfa->n_edges == 2 * 6 + 2;
    }

  g_assert_cmpuint (n_exact, >=, 7);
}

static void
test_paper_score (void)
{
  g_autoptr (PlumbTraces) traces = plumb_test_traces ("a\na b a\na b a b a\na b a b a b a");
  g_autoptr (PlumbModel) model =
      plumb_model_learn (traces, &(PlumbModelOptions){ PLUMB_MODEL_SCORE_PAPER }, NULL, NULL, NULL);

  /* A bitmap of 4 bits, 2 targets and 2 accepting bits. The sample is all that is accepted. */
  g_assert_cmpuint (model->dfa->n_states, ==, 2);
  g_assert_cmpfloat_with_epsilon (model->bits, 8, 1e-9);
}

static void
test_refusals (void)
{
  g_autoptr (PlumbTraces) cut = plumb_test_traces ("< b c\n< c");
  g_autoptr (PlumbTraces) whole = plumb_test_traces ("a b");
  g_autoptr (GCancellable) cancellable = g_cancellable_new ();
  g_autoptr (GError) error = NULL;

  g_assert_null (plumb_model_learn (cut, NULL, NULL, NULL, &error));
  g_assert_error (error, PLUMB_ERROR, PLUMB_ERROR_TOO_LITTLE);
  g_clear_error (&error);

  g_cancellable_cancel (cancellable);
  g_assert_null (plumb_model_learn (whole, NULL, NULL, &(PlumbMonitor){ cancellable }, &error));
  g_assert_error (error, G_IO_ERROR, G_IO_ERROR_CANCELLED);
}

static void
test_verdicts (void)
{
  static const PlumbFinding expected[] = {
    { PLUMB_VERDICT_ACCEPTED, .n_steps = 3 },  { PLUMB_VERDICT_REORDERED, .n_steps = 0 },
    { PLUMB_VERDICT_ANOMALOUS, .n_steps = 1 }, { PLUMB_VERDICT_ANOMALOUS, .n_steps = 2 },
    { PLUMB_VERDICT_ACCEPTED, .n_steps = 2 },  { PLUMB_VERDICT_ACCEPTED, .n_steps = 2 },
    { PLUMB_VERDICT_ANOMALOUS, .n_steps = 1 },
  };
  g_autoptr (PlumbModel) model = learn_forks ();
  g_autoptr (PlumbTraces) traces =
      plumb_test_traces ("a x ok\nx a ok\na new ok\na x\na x >\n< y ok\n< y y");
  g_autoptr (PlumbCheck) check = plumb_model_check (model, traces, NULL, NULL);

  for (gsize i = 0; i < G_N_ELEMENTS (expected); i++)
    {
      g_assert_cmpint (check->findings[i].verdict, ==, expected[i].verdict);
      g_assert_cmpuint (check->findings[i].n_steps, ==, expected[i].n_steps);
    }

  g_assert_cmpuint (check->findings[2].state, ==, reach (model, "a"));
  g_assert_cmpstr (plumb_check_get_leaving_symbol (check, 2), ==, "new");
  g_assert_null (plumb_check_get_leaving_symbol (check, 3));
}

static void
repeat (GString *text, guint n_times, const char *line)
{
  while (n_times-- > 0)
    g_string_append_printf (text, "%s\n", line);
}

/* A short log: no job of the long queue lies wholly within it, and none of the stuck one starts. */
static PlumbModel *
learn_cut_off (const char *name)
{
  g_autoptr (GString) text = g_string_new (NULL);

  repeat (text, 30, "gateway:g queue:short@0 node:a@10 outcome:ok@110");
  repeat (text, 10,
          "gateway:g queue:short@0 node:a@10 outcome:requeued@20 node:a@5000 outcome:ok@5100");
  repeat (text, 300, "gateway:g queue:short@0 node:a@10 >");
  repeat (text, 41, "< gateway:g queue:long@0 node:b@9000 outcome:timeout@99000");
  repeat (text, 7, "gateway:g queue:stuck@0 >");
  repeat (text, 5, "< gateway:g queue:short outcome:requeued node:a outcome:ok");
  repeat (text, 3, "< outcome:ok");
  repeat (text, 4, "queue:long@0 >");

  return plumb_test_learn (text->str, name, 1);
}

static double
get_stay (const PlumbModel *model, const char *line)
{
  g_autoptr (PlumbStays) stays = plumb_stays_new (model);

  return plumb_stays_get_median (stays, &(guint32){ plumb_test_find_edge (model, line) }, 1);
}

static double
count_symbol (const PlumbModel *model, const char *symbol)
{
  g_autoptr (GArray) edges = plumb_model_find_edges (model, symbol);

  return plumb_model_count_edges (model, edges);
}

static void
assert_cut_off_jobs (const PlumbModel *model, guint n_copies)
{
  guint32 running = reach (model, "gateway:g queue:short node:a");

  g_assert_cmpfloat (plumb_model_get_n_jobs (model), ==, n_copies * 400);
  g_assert_cmpfloat (plumb_model_get_n_cut_off (model), ==, n_copies * 360);
  g_assert_cmpfloat (count_symbol (model, "outcome:ok"), ==, n_copies * 48);
  g_assert_cmpfloat (count_symbol (model, "outcome:requeued"), ==, n_copies * 15);
  g_assert_true (plumb_test_accepts (model, "gateway:g queue:long node:b outcome:timeout"));

  /* Being cut off is no way to end, and makes a first run no different from a second. */
  g_assert_cmpfloat (model->dfa->cuts[running], ==, n_copies * 300);
  g_assert_cmpfloat (model->dfa->cuts[reach (model, "gateway:g queue:stuck")], ==, n_copies * 7);
  g_assert_cmpuint (reach (model, "gateway:g queue:short node:a outcome:requeued node:a"), ==,
                    running);
  g_assert_false (plumb_test_accepts (model, "gateway:g queue:short node:a"));

  /* Gaps make no short cuts. */
  g_assert_cmpuint (plumb_dfa_get_degree (model->dfa, 0), ==, 1);
  g_assert_cmpfloat (count_symbol (model, "queue:long"), ==, n_copies * 45);
  g_assert_false (plumb_test_accepts (model, "outcome:ok"));
  g_assert_false (
      plumb_test_accepts (model, "gateway:g queue:short outcome:requeued node:a outcome:ok"));
}

static void
test_cut_off (void)
{
  g_autoptr (PlumbModel) model = learn_cut_off ("north");
  g_autoptr (PlumbModel) other = learn_cut_off ("south");
  g_autoptr (PlumbModel) merged = plumb_test_merge (PLUMB_MERGE_CONGRUENT, model, other);
  g_autoptr (GBytes) bytes = plumb_model_to_bytes (model);
  g_autoptr (PlumbModel) loaded = plumb_model_from_bytes (bytes, &plumb_model_limits_file, NULL);
  g_autoptr (GBytes) again = plumb_model_to_bytes (loaded);
  g_autoptr (PlumbTraces) fresh =
      plumb_test_traces ("queue:long >\n< outcome:timeout\n< node:a >\nqueue:new >\nnode:a >");
  g_autoptr (PlumbCheck) check = plumb_model_check (model, fresh, NULL, NULL);
  g_autofree gboolean *all = plumb_model_find_common_edges (model, 1);

  assert_cut_off_jobs (model, 1);
  assert_cut_off_jobs (loaded, 1);
  assert_cut_off_jobs (merged, 2);
  g_assert_true (g_bytes_equal (bytes, again));
  g_assert_cmpfloat (plumb_model_measure_share (loaded, all), ==, 1);

  for (guint32 i = 0; i < plumb_traces_get_n_distinct (fresh); i++)
    g_assert_cmpint (check->findings[i].verdict, ==,
                     i < 3 ? PLUMB_VERDICT_ACCEPTED : PLUMB_VERDICT_ANOMALOUS);
}

static void
test_stays (void)
{
  g_autoptr (PlumbModel) model = learn_cut_off (NULL);
  g_autoptr (PlumbModel) shared = plumb_model_copy (model);

  g_assert_cmpfloat (get_stay (model, "gateway:g queue:short"), ==, 10);
  g_assert_cmpfloat (get_stay (model, "gateway:g queue:long"), ==, 9000);
  g_assert_cmpfloat (get_stay (model, "gateway:g queue:stuck"), <, 0);
  g_assert_cmpfloat (get_stay (model, "gateway:g queue:short node:a"), ==, 100);
  g_assert_cmpfloat (get_stay (model, "gateway:g queue:long node:b"), ==, 90000);

  g_clear_pointer (&g_array_index (shared->sources, PlumbSource, 0).traces, plumb_traces_unref);
  g_assert_cmpfloat_with_epsilon (get_stay (shared, "gateway:g queue:long"), 9000, 1500);
  g_assert_cmpfloat_with_epsilon (get_stay (shared, "gateway:g queue:long node:b"), 90000, 15000);
}

static void
test_traffic (void)
{
  g_autoptr (PlumbModel) model = learn_forks ();
  const PlumbTraces *traces = plumb_model_get_source (model, 0)->traces;
  guint32 edge = plumb_test_find_edge (model, "a x");
  g_autoptr (GArray) one = g_array_append_val (g_array_new (FALSE, FALSE, sizeof edge), edge);
  g_autoptr (GArray) untimed = plumb_model_find_edges (model, "b");
  g_autoptr (PlumbTraffic) traffic = plumb_model_count_traffic (model, traces, one, 100, NULL);
  g_autoptr (GError) error = NULL;

  g_assert_cmpfloat (model->dfa->edges[edge].count, ==, 61);
  g_assert_cmpfloat (plumb_model_get_typical_wait (model, &edge, 1), ==, 8);

  g_assert_cmpuint (traffic->n_intervals, ==, 6);
  for (gsize i = 0; i < traffic->n_intervals; i++)
    g_assert_cmpfloat (traffic->counts[i], ==, i == 0 ? 11 : 10);

  g_assert_null (plumb_model_count_traffic (model, traces, untimed, 0, &error));
  g_assert_error (error, PLUMB_ERROR, PLUMB_ERROR_TOO_LITTLE);
}

static void
test_threshold (void)
{
  g_autoptr (PlumbModel) model = learn_forks ();
  g_autofree gboolean *is_common = plumb_model_find_common_edges (model, 2);
  g_autofree gboolean *none = plumb_model_find_common_edges (model, 1000);

  g_assert_cmpfloat_with_epsilon (plumb_model_measure_share (model, is_common), 120.0 / 121, 1e-12);
  for (guint32 i = 0; i < model->dfa->n_edges; i++)
    g_assert_cmpint (is_common[i], ==, i != plumb_test_find_edge (model, "a x failed"));

  g_assert_cmpfloat (plumb_model_measure_share (model, none), ==, 0);
}

static void
test_edits (void)
{
  g_autoptr (PlumbModel) model = learn_forks ();
  g_autoptr (PlumbModelEdits) named =
      plumb_model_edits_rename (NULL, model, reach (model, "b"), "Second");
  g_autoptr (PlumbModelEdits) moved =
      plumb_model_edits_move (named, model, reach (model, "a"), 3, 4);
  g_autoptr (PlumbModelEdits) joined =
      plumb_model_edits_merge (moved, model, reach (model, "a"), reach (model, "b"));
  g_autoptr (PlumbModel) edited = plumb_model_edits_apply (joined, model, NULL, NULL);
  const PlumbStateLabel *label = &edited->labels[reach (edited, "a")];
  g_autoptr (PlumbModel) other = plumb_test_learn ("0 1 2\nb z", NULL, 0);
  g_autoptr (PlumbModel) relearnt = plumb_model_edits_apply (joined, other, NULL, NULL);

  g_assert_false (plumb_test_accepts (model, "a y ok"));
  g_assert_true (plumb_test_accepts (edited, "a y ok"));
  g_assert_cmpfloat (edited->bits, >, model->bits + 100);
  g_assert_cmpstr (label->name, ==, "Second");
  g_assert_true (label->is_placed && label->x == 3 && label->y == 4);
  g_assert_cmpfloat (
      plumb_model_get_typical_wait (edited, &(guint32){ plumb_test_find_edge (edited, "b x") }, 1),
      ==, 8);

  g_assert_cmpuint (relearnt->dfa->n_states, ==, other->dfa->n_states);
  g_assert_cmpstr (relearnt->labels[reach (relearnt, "b")].name, ==, "Second");
}

static void
test_removal (void)
{
  g_autoptr (PlumbModel) model = learn_forks ();
  g_autoptr (PlumbModelEdits) one = plumb_model_edits_remove_edges (
      NULL, model, &(guint32){ plumb_test_find_edge (model, "b y") }, 1);
  g_autoptr (PlumbModelEdits) both = plumb_model_edits_remove_edges (
      one, model, &(guint32){ plumb_test_find_edge (model, "a") }, 1);
  g_autoptr (PlumbModel) edited = plumb_model_edits_apply (both, model, NULL, NULL);

  /* The dead end goes with its edge, and the last path stays. */
  g_assert_cmpuint (plumb_model_find_symbol (edited, "b"), ==, PLUMB_DFA_NONE);
  g_assert_true (plumb_test_accepts (edited, "a x ok"));
  g_assert_cmpfloat (edited->bits, >, model->bits);
}

/* The shortest path to the second edge leads over the first. */
static void
test_removal_of_several (void)
{
  g_autoptr (GString) text = g_string_new (NULL);
  g_autoptr (PlumbModel) model = NULL;
  g_autoptr (PlumbModel) edited = NULL;
  g_autoptr (PlumbModelEdits) edits = NULL;
  guint32 edges[2];

  for (int i = 0; i < 50; i++)
    g_string_append (text, "a x\na y\nb c x\nb c y\n");
  model = plumb_test_learn (text->str, NULL, 0);
  edges[0] = plumb_test_find_edge (model, "a");
  edges[1] = plumb_test_find_edge (model, "a x");
  edits = plumb_model_edits_remove_edges (NULL, model, edges, 2);
  edited = plumb_model_edits_apply (edits, model, NULL, NULL);

  g_assert_true (plumb_test_accepts (edited, "b c y"));
  g_assert_false (plumb_test_accepts (edited, "b c x"));
  g_assert_false (plumb_test_accepts (edited, "a y"));
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);

  g_test_add_func ("/learn/accepts-sample", test_accepts_sample);
  g_test_add_func ("/learn/true-machine", test_true_machine);
  g_test_add_func ("/learn/few-long-paths", test_few_long_paths);
  g_test_add_func ("/learn/paper-score", test_paper_score);
  g_test_add_func ("/learn/refusals", test_refusals);
  g_test_add_func ("/learn/verdicts", test_verdicts);
  g_test_add_func ("/learn/traffic", test_traffic);
  g_test_add_func ("/learn/cut-off", test_cut_off);
  g_test_add_func ("/learn/stays", test_stays);
  g_test_add_func ("/learn/threshold", test_threshold);
  g_test_add_func ("/learn/edits", test_edits);
  g_test_add_func ("/learn/removal", test_removal);
  g_test_add_func ("/learn/removal-of-several", test_removal_of_several);

  return g_test_run ();
}
