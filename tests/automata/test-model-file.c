/* SPDX-License-Identifier: GPL-3.0-or-later */

/* The model file: what it keeps, what it must not tell, and what it must withstand. */

#include "config.h"

#include <string.h>

#include "base/plumb-error.h"
#include "jobs/automata/plumb-model-check.h"
#include "jobs/automata/plumb-model-dot.h"
#include "jobs/automata/plumb-model-file.h"
#include "jobs/automata/plumb-model-share.h"
#include "jobs/automata/plumb-model-traffic.h"
#include "support/plumb-test-flows.h"

/* As the first release wrote it. Every later one must read it. */
static const char version_1[] =
    "{\"format\":\"plumbline-model\",\"version\":1,\"score\":\"frequency\","
    "\"prefix_tree_bits\":20,\"removed_bits\":0,\"lg_sentences\":1,\"max_length\":2,"
    "\"symbols\":[\"outcome:ok\",\"queue:long\"],"
    "\"states\":[{\"ends\":[]},{\"ends\":[[0,0,5]],\"name\":\"Queued\",\"x\":1,\"y\":2},"
    "{\"ends\":[[0,0,6]]}],"
    "\"transitions\":[{\"from\":0,\"symbol\":1,\"to\":1,\"counts\":[[0,0,11]]},"
    "{\"from\":1,\"symbol\":0,\"to\":2,\"counts\":[[0,34,6]]}],"
    "\"open_ends\":[{\"symbol\":\"queue:long\",\"start\":false,\"jobs\":5}],"
    "\"sources\":[{\"id\":\"north\",\"revision\":7,\"named\":true,\"shareable\":true,\"jobs\":11,"
    "\"max_length\":2,\"lg_density\":0}]}";

static PlumbModel *
parse (const char *text, const PlumbModelLimits *limits, GError **error)
{
  g_autoptr (GBytes) bytes = g_bytes_new (text, strlen (text));

  return plumb_model_from_bytes (bytes, limits, error);
}

static char *
format (const PlumbModel *model)
{
  g_autoptr (GBytes) bytes = plumb_model_to_bytes (model);

  return g_strndup (g_bytes_get_data (bytes, NULL), g_bytes_get_size (bytes));
}

static char *
share_text (const char *log)
{
  g_autoptr (PlumbModel) model = plumb_test_learn (log, NULL, 0);
  g_autoptr (PlumbModel) shared = plumb_model_share (model, NULL, NULL, NULL);

  return format (shared);
}

static void
test_version_1 (void)
{
  g_autoptr (PlumbModel) model = parse (version_1, &plumb_model_limits_received, NULL);
  g_autofree char *written = format (model);
  g_autofree gboolean *is_common = plumb_model_find_common_edges (model, 7);

  g_assert_cmpstr (written, ==, version_1);
  g_assert_true (plumb_test_accepts (model, "queue:long outcome:ok"));
  g_assert_cmpfloat (plumb_model_get_typical_wait (model, &(guint32){ 1 }, 1), ==, 64);

  g_assert_cmpfloat_with_epsilon (plumb_model_measure_share (model, is_common), 5.0 / 11, 1e-9);
}

static void
test_round_trip (void)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (1);
  g_autofree char *log = plumb_test_jobs (rand, 500, 0, 2);
  g_autoptr (PlumbModel) model = plumb_test_learn (log, "north", 3);
  g_autofree char *text = format (model);
  g_autoptr (PlumbModel) read = parse (text, &plumb_model_limits_file, NULL);
  g_autofree char *again = format (read);
  g_autoptr (PlumbModel) shared = plumb_model_share (read, NULL, NULL, NULL);
  guint32 edge =
      plumb_test_find_edge (shared, "organisation:o0 gateway:s0-0 queue:s0 node-group:s0-0");
  g_autoptr (GError) error = NULL;

  g_assert_cmpstr (text, ==, again);
  g_assert_cmpstr (plumb_model_get_source (shared, 0)->id, ==, "north");
  g_assert_cmpint (plumb_model_get_source (shared, 0)->revision, ==, 3);
  g_assert_cmpfloat_with_epsilon (plumb_model_get_typical_wait (shared, &edge, 1), 300, 100);

  g_assert_null (parse (text, &plumb_model_limits_received, &error));
  g_assert_error (error, PLUMB_ERROR, PLUMB_ERROR_INVALID);
}

/* Two logs that differ only in what is private must give the same bytes, hash and all. */
static void
test_privacy (void)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (2);
  g_autofree char *log = plumb_test_jobs (rand, 2000, 0, 1);
  g_autoptr (GString) other = g_string_new (log);
  g_autofree char *text = share_text (log);
  g_autofree char *other_text = NULL;
  g_autoptr (PlumbModel) received = parse (text, &plumb_model_limits_received, NULL);

  g_string_replace (other, "user:u1", "user:u2 account:physics", 0);
  g_string_replace (other, "node:s", "secret node:t", 0);
  for (int i = 0; i < PLUMB_SHARE_MIN_JOBS - 1; i++)
    g_string_prepend (other, "organisation:rare queue:s0 outcome:ok\norganisation:cut >\n");
  other_text = share_text (other->str);

  g_assert_cmpstr (text, ==, other_text);
  g_assert_null (strstr (text, "user:"));
  g_assert_null (strstr (text, "private"));
  g_assert_nonnull (received);
}

static void
test_threshold_by_site (void)
{
  PlumbTracesBuilder *builder = plumb_traces_builder_new ();
  guint32 queue = plumb_traces_builder_intern (builder, PLUMB_FIELD_QUEUE, "queue:long", -1);
  g_autoptr (PlumbTraces) traces = NULL;
  g_autoptr (PlumbModel) shared = NULL;

  for (int i = 0; i < 2 * PLUMB_SHARE_MIN_JOBS - 1; i++)
    {
      plumb_traces_builder_add_step (builder, queue, PLUMB_STEP_NO_TIME);
      plumb_traces_builder_end_job (builder,
                                    &(PlumbJobLabel){ "4711", i % 2 == 0 ? "big" : "small" });
    }

  traces = plumb_traces_builder_finish (builder);
  shared = plumb_model_learn_shareable (traces, NULL, NULL, NULL, NULL, NULL, NULL);
  g_assert_cmpuint (shared->sources->len, ==, 1);
  g_assert_cmpstr (plumb_model_get_source (shared, 0)->id, ==, "big");
  g_assert_cmpfloat (shared->dfa->edges[0].count, ==, PLUMB_SHARE_MIN_JOBS);
}

static void
test_passing_on (void)
{
  g_autoptr (PlumbModel) own = plumb_test_learn ("user:ann queue:a", "own", 1);
  g_autoptr (PlumbModel) open =
      plumb_model_share (own, &(PlumbSharePolicy){ PLUMB_FIELDS_ALL, 1 }, NULL, NULL);
  g_autoptr (PlumbModel) old = parse (version_1, &plumb_model_limits_received, NULL);
  PlumbSharePolicy vouching = { PLUMB_FIELDS_SHAREABLE, 1, PLUMB_FIELD_BIT (PLUMB_FIELD_QUEUE) };
  g_autoptr (PlumbModel) vouched = plumb_model_share (old, &vouching, NULL, NULL);
  g_autofree char *posting =
      share_text ("queue:long\nqueue:long\nqueue:long\nqueue:long\nqueue:long");
  g_autoptr (PlumbModel) peer = parse (posting, &plumb_model_limits_received, NULL);
  g_autoptr (PlumbModel) with_old = plumb_test_merge (PLUMB_MERGE_CONGRUENT, peer, old);
  g_autoptr (PlumbModel) stitched = plumb_test_merge (PLUMB_MERGE_COMPLEMENTARY, own, peer);
  g_autoptr (PlumbModel) both = plumb_test_merge (PLUMB_MERGE_CONGRUENT, own, peer);
  g_autoptr (PlumbModel) shared = plumb_model_share (both, NULL, NULL, NULL);
  g_autofree char *text = format (shared);

  g_assert_null (strstr (text, "user:"));
  g_assert_null (strstr (text, "queue:a"));
  g_assert_cmpfloat (plumb_model_get_n_jobs (shared), ==, 5);
  g_assert_cmpfloat (plumb_model_get_n_jobs (vouched), ==, 11);

  g_assert_null (plumb_model_share (own, NULL, NULL, NULL));
  g_assert_null (plumb_model_share (with_old, NULL, NULL, NULL));
  g_assert_null (plumb_model_share (open, NULL, NULL, NULL));
  g_assert_null (plumb_model_share (stitched, NULL, NULL, NULL));
}

static void
test_refusals (void)
{
  static const struct
  {
    const char *from;
    const char *to;
    PlumbError code;
  } changes[] = {
    { "\"version\":1", "\"version\":3", PLUMB_ERROR_NEWER_VERSION },
    { "plumbline-model", "other", PLUMB_ERROR_INVALID },
    { "\"to\":2", "\"to\":3", PLUMB_ERROR_INVALID },
    { "\"to\":2", "\"to\":1", PLUMB_ERROR_INVALID },
    { "[[0,34,6]]", "[[1,34,6]]", PLUMB_ERROR_INVALID },
    { "[[0,34,6]]", "[[0,75,6]]", PLUMB_ERROR_INVALID },
    { "[[0,34,6]]", "[[0,34,-6]]", PLUMB_ERROR_INVALID },
    { "[[0,34,6]]", "[[0,34,1e300]]", PLUMB_ERROR_INVALID },
    { "[[0,34,6]]", "[[0,34]]", PLUMB_ERROR_INVALID },
    { "[[0,34,6]]", "[]", PLUMB_ERROR_INVALID },
    { "outcome:ok", "queue:long", PLUMB_ERROR_INVALID },
    { "\"north\"", "\"\"", PLUMB_ERROR_INVALID },
    { "\"states\":[", "\"states\":[{},", PLUMB_ERROR_TOO_LARGE },
    { "Queued", "A name that is far longer than the size limit leaves room for",
      PLUMB_ERROR_TOO_LARGE },
  };
  PlumbModelLimits limits = { sizeof version_1 + 20, 3, 2, 1, TRUE };

  for (gsize i = 0; i < G_N_ELEMENTS (changes); i++)
    {
      g_autoptr (GString) text = g_string_new (version_1);
      g_autoptr (GError) error = NULL;

      g_assert_cmpuint (g_string_replace (text, changes[i].from, changes[i].to, 1), ==, 1);
      g_assert_null (parse (text->str, &limits, &error));
      g_assert_error (error, PLUMB_ERROR, (int) changes[i].code);
    }
}

/* Whatever is read must be fit for every use, and what comes of that must be read in turn. */
static void
test_changed_digits (void)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (3);
  g_autoptr (PlumbModel) first = plumb_test_learn ("queue:a@1 b@3 b c\nqueue:a c\nd", "first", 1);
  g_autoptr (PlumbModel) second = plumb_test_learn ("queue:a e\nc c c", "second", 1);
  g_autoptr (PlumbModel) both = plumb_test_merge (PLUMB_MERGE_CONGRUENT, first, second);
  g_autoptr (PlumbModel) peer = plumb_test_learn ("c f\nd d", "peer", 1);
  g_autofree char *original = format (both);
  guint n_read = 0;

  for (guint trial = 0; trial < 1500; trial++)
    {
      g_autofree char *text = g_strdup (original);
      g_autoptr (GError) error = NULL;
      g_autoptr (PlumbModel) model = NULL;
      g_autoptr (PlumbModel) merged = NULL;
      g_autoptr (PlumbModel) again = NULL;
      g_autofree char *written = NULL;

      for (int n_changes = 0; n_changes < 2; n_changes++)
        {
          char *digit =
              strpbrk (text + g_rand_int_range (rand, 0, (int) strlen (text)), "0123456789");

          if (digit != NULL)
            *digit = (char) g_rand_int_range (rand, '0', '4');
        }

      model = parse (text, &plumb_model_limits_file, &error);
      g_assert_true ((model == NULL) == (error != NULL));
      if (model != NULL)
        merged = plumb_model_merge (trial % 2, (const PlumbModel *[]){ model, peer }, 2, NULL, NULL,
                                    NULL);
      if (merged == NULL)
        continue;

      written = format (merged);
      again = parse (written, &plumb_model_limits_file, &error);
      g_assert_no_error (error);
      plumb_check_unref (
          plumb_model_check (again, plumb_model_get_source (peer, 0)->traces, NULL, NULL));
      n_read++;
    }

  g_assert_cmpuint (n_read, >, 100);
}

static void
test_dot (void)
{
  g_autoptr (PlumbModel) model = plumb_test_learn ("a\"];\\N&lt; failed", NULL, 0);
  g_autofree char *dot = plumb_model_to_dot (model);

  g_assert_nonnull (strstr (dot, "s0 -> s1 [label=\"a\\\"];\\\\N&amp;lt;\\n1\", penwidth=6.00];"));
  g_assert_nonnull (strstr (dot, "style=dashed"));
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);

  g_test_add_func ("/model-file/version-1", test_version_1);
  g_test_add_func ("/model-file/round-trip", test_round_trip);
  g_test_add_func ("/model-file/privacy", test_privacy);
  g_test_add_func ("/model-file/threshold-by-site", test_threshold_by_site);
  g_test_add_func ("/model-file/passing-on", test_passing_on);
  g_test_add_func ("/model-file/refusals", test_refusals);
  g_test_add_func ("/model-file/changed-digits", test_changed_digits);
  g_test_add_func ("/model-file/dot", test_dot);

  return g_test_run ();
}
