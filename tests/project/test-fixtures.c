/* SPDX-License-Identifier: GPL-3.0-or-later */

/* What users get from the files of earlier releases. */

#include "config.h"

#include "base/plumb-init.h"
#include "jobs/agents/plumb-batch.h"
#include "jobs/automata/plumb-model-file.h"
#include "project/flows/plumb-flow-parts.h"
#include "project/plumb-state-file.h"
#include "support/plumb-test-cli.h"

static const char *
get_fixture (const char *name)
{
  return g_test_get_filename (G_TEST_DIST, "project", "fixtures", "format-1", name, NULL);
}

static PlumbState *
load_project (const char *path)
{
  g_autoptr (GError) error = NULL;
  PlumbState *state = plumb_state_load (path, NULL, &error);

  g_assert_no_error (error);

  return state;
}

static void
assert_shows_invariants (const char *path)
{
  /* The first two show the edits: a chosen representative, and an added invariant. */
  static const char *const expected[] = {
    "pairwise 1.0000: sent_total = -0.007 +10.000 web@0",
    "pairwise 0.0206: größe = 3.978 +0.019 jobs@0",
    "overlay 0.9958: web = -25.033 -1.999 jobs@0 +5.000 cpu@0 -0.000 queue@0",
    "overlay 0.9969: cpu = 5.007 +0.200 web@0 +0.400 jobs@0",
    "overlay 0.9956: queue = -75.069 +0.007 cpu@0 -5.995 jobs@1 +14.989 cpu@1",
  };
  g_autoptr (PlumbTestRun) run = plumb_test_cli ("show", path, "--json", NULL);
  g_autoptr (JsonObject) answer = plumb_test_run_get_json (run);
  JsonArray *invariants = json_object_get_array_member (answer, "invariants");

  g_assert_cmpuint (json_array_get_length (invariants), ==, G_N_ELEMENTS (expected));
  for (guint i = 0; i < G_N_ELEMENTS (expected); i++)
    {
      JsonObject *invariant = json_array_get_object_element (invariants, i);
      JsonArray *inputs = json_object_get_array_member (invariant, "inputs");
      g_autoptr (GString) text = g_string_new (NULL);

      g_string_printf (text, "%s %.4f: %s = %.3f",
                       json_object_get_string_member (invariant, "kind"),
                       json_object_get_double_member (invariant, "fitness"),
                       json_object_get_string_member (invariant, "response"),
                       json_object_get_double_member (invariant, "intercept"));
      for (guint j = 0; j < json_array_get_length (inputs); j++)
        {
          JsonObject *input = json_array_get_object_element (inputs, j);

          g_string_append_printf (text, " %+.3f %s@%d",
                                  json_object_get_double_member (input, "weight"),
                                  json_object_get_string_member (input, "metric"),
                                  (int) json_object_get_int_member (input, "lag"));
        }
      g_assert_cmpstr (text->str, ==, expected[i]);
    }
}

static void
test_invariants (void)
{
  g_autoptr (PlumbState) state = load_project (get_fixture ("metrics.plumb"));
  g_autofree char *copy = plumb_test_file ("copy.plumb", NULL);

  assert_shows_invariants (get_fixture ("metrics.plumb"));
  g_assert_true (plumb_state_save (state, copy, NULL, NULL));
  assert_shows_invariants (copy);
}

static void
assert_model (const PlumbModel *model, gboolean is_shared)
{
  const PlumbSource *source = plumb_model_get_source (model, 0);
  g_autofree char *symbols = g_strjoinv (" ", model->symbols);

  g_assert_cmpstr (symbols, ==, "done hold run submit");
  g_assert_cmpint (model->score, ==, PLUMB_MODEL_SCORE_PAPER);
  g_assert_cmpfloat_with_epsilon (model->prefix_tree_bits, 42.3523, 1e-4);
  g_assert_cmpuint (model->dfa->n_states, ==, 2);
  g_assert_cmpuint (model->dfa->n_edges, ==, 4);
  g_assert_cmpfloat (model->dfa->edges[1].count, ==, 6);
  g_assert_cmpfloat (model->dfa->ends[1], ==, 18);
  g_assert_cmpfloat_with_epsilon (plumb_model_get_typical_wait (model, &(guint32){ 1 }, 1), 10, 2);

  g_assert_cmpuint (model->sources->len, ==, 1);
  g_assert_cmpstr (source->id, ==, "north");
  g_assert_cmpint (source->revision, ==, 42);
  g_assert_cmpfloat (source->n_jobs, ==, 18);
  g_assert_true (source->is_named);
  g_assert_cmpint (source->is_shareable, ==, is_shared);
  g_assert_cmpint (source->traces == NULL, ==, is_shared);
}

static void
test_model (gconstpointer name)
{
  const gboolean is_shared = g_str_equal (name, "model-shared.json");
  g_autoptr (PlumbModel) model = plumb_model_load (get_fixture (name), NULL);
  g_autoptr (GBytes) bytes = plumb_model_to_bytes (model);
  g_autoptr (PlumbModel) copy = plumb_model_from_bytes (bytes, &plumb_model_limits_file, NULL);

  assert_model (model, is_shared);
  assert_model (copy, is_shared);
}

/* Only the private part knows that these steps were once taken in another order. */
static void
test_private_part (void)
{
  g_autofree char *trace = plumb_test_file ("trace.txt", "done submit run\n");
  g_autoptr (PlumbTestRun) run =
      plumb_test_cli ("dfa", "check", get_fixture ("model-private.json"), trace, "--json", NULL);

  g_assert_nonnull (strstr (run->output, "\"verdict\":\"reordered\""));
}

static void
test_logs_are_read (void)
{
  g_autoptr (PlumbState) state = load_project (get_fixture ("flows.plumb"));
  const PlumbModel *model;

  g_assert_true (plumb_state_settle (state, &plumb_part_learnt_model, NULL, NULL));
  model = plumb_state_get (state, &plumb_part_learnt_model);
  g_assert_cmpfloat (plumb_model_get_n_jobs (model), ==, 18 + 4200);
}

static void
describe_event (const PlumbEvent *event, gpointer text)
{
  const PlumbSlice ids[] = { event->job, event->alias, event->grid_job };

  g_assert_cmpint (event->time, ==,
                   event->kind == PLUMB_EVENT_SUBMITTED ? 1772704800250000 : PLUMB_STEP_NO_TIME);
  g_assert_cmpint (event->is_grid_job_reused, ==, event->kind == PLUMB_EVENT_SUBMITTED);
  g_string_append (text, event->kind == PLUMB_EVENT_ENDED ? "; ended" : "submitted");

  for (guint i = 0; i < G_N_ELEMENTS (ids) + PLUMB_N_FIELDS; i++)
    {
      PlumbSlice value = i < G_N_ELEMENTS (ids) ? ids[i] : event->values[i - G_N_ELEMENTS (ids)];

      if (value.length > 0)
        g_string_append_printf (text, " %.*s", (int) value.length, value.data);
    }
}

static void
test_batch (void)
{
  g_autoptr (GFile) file = g_file_new_for_path (get_fixture ("batch.json"));
  g_autoptr (GBytes) batch = g_file_load_bytes (file, NULL, NULL, NULL);
  g_autoptr (GString) events = g_string_new (NULL);
  g_auto (PlumbBatchLabel) label = { NULL };

  g_assert_true (plumb_batch_read (batch, &label, describe_event, events, NULL));
  g_assert_cmpstr (events->str, ==,
                   "submitted 17.batch C17 https://broker.example.org/x "
                   "v0 v1 v2 v3 v4 v5 v6 v7 v8 note:v9 v10; ended 17.batch");
  g_assert_cmpstr (label.log, ==, "gateway");
  g_assert_cmpstr (label.host, ==, "gate1");
  g_assert_cmpint (label.time, ==, 1772704860000000);
  g_assert_cmpfloat (label.interval_seconds, ==, 2.5);
  g_assert_cmpstr (label.bookmark.path, ==, "/var/log/grid jobs.log");
  g_assert_cmpuint (label.bookmark.start.inode, ==, 11);
  g_assert_cmpuint (label.bookmark.start.fingerprint, ==, G_MAXUINT64);
  g_assert_cmpuint (label.bookmark.end.offset, ==, 450);
  g_assert_cmpuint (label.bookmark.n_events, ==, 3);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  plumb_init ();

  g_test_add_func ("/fixtures/invariants", test_invariants);
  g_test_add_data_func ("/fixtures/private-model", "model-private.json", test_model);
  g_test_add_data_func ("/fixtures/shared-model", "model-shared.json", test_model);
  g_test_add_func ("/fixtures/private-part", test_private_part);
  g_test_add_func ("/fixtures/logs-are-read", test_logs_are_read);
  g_test_add_func ("/fixtures/batch", test_batch);

  return g_test_run ();
}
