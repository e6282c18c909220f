/* SPDX-License-Identifier: GPL-3.0-or-later */

/* The limits on models that are cheap to pass, each just beyond its value. */

#include "config.h"

#include "base/plumb-error.h"
#include "jobs/automata/plumb-model-file.h"
#include "jobs/automata/plumb-model-traffic.h"
#include "support/plumb-test-flows.h"

/* Frees @error. */
static void
assert_too_large (GError **error, const char *cause)
{
  g_assert_error (*error, PLUMB_ERROR, PLUMB_ERROR_TOO_LARGE);
  g_assert_nonnull (strstr ((*error)->message, cause));
  g_clear_error (error);
}

static PlumbModel *
learn_sites (guint n_sites, GError **error)
{
  PlumbTracesBuilder *builder = plumb_traces_builder_new ();
  guint32 symbol = plumb_traces_builder_intern (builder, PLUMB_FIELD_ACTIVITY, "a", -1);
  g_autoptr (PlumbTraces) traces = NULL;

  for (guint i = 0; i < n_sites; i++)
    {
      g_autofree char *site = g_strdup_printf ("s%u", i);

      plumb_traces_builder_add_step (builder, symbol, PLUMB_STEP_NO_TIME);
      plumb_traces_builder_end_job (builder, &(PlumbJobLabel){ NULL, site });
    }

  traces = plumb_traces_builder_finish (builder);
  return plumb_model_learn (traces, NULL, NULL, NULL, error);
}

/* Reads the file of @model, with the last @from in it changed to @to. */
static PlumbModel *
read_changed (const PlumbModel *model,
              const char *from,
              const char *to,
              const PlumbModelLimits *limits,
              GError **error)
{
  g_autoptr (GBytes) bytes = plumb_model_to_bytes (model);
  GString *text =
      g_string_new_len (g_bytes_get_data (bytes, NULL), (gssize) g_bytes_get_size (bytes));
  gssize place = g_strrstr (text->str, from) - text->str;
  g_autoptr (GBytes) changed = NULL;

  g_string_insert (g_string_erase (text, place, (gssize) strlen (from)), place, to);
  changed = g_string_free_to_bytes (text);
  return plumb_model_from_bytes (changed, limits, error);
}

static void
test_sites (void)
{
  g_autoptr (PlumbModel) full = learn_sites (PLUMB_MODEL_MAX_SOURCES, NULL);
  g_autoptr (PlumbModel) other = plumb_test_learn ("a", "other", 1);
  const PlumbModel *both[] = { full, other };
  GError *error = NULL;

  g_assert_cmpuint (full->sources->len, ==, 4096);
  g_assert_null (learn_sites (PLUMB_MODEL_MAX_SOURCES + 1, &error));
  assert_too_large (&error, "at most 4096 sites");
  g_assert_null (plumb_model_merge (PLUMB_MERGE_CONGRUENT, both, 2, NULL, NULL, &error));
  assert_too_large (&error, "at most 4096 sites");
  g_assert_null (
      read_changed (full, "\"sources\":[", "\"sources\":[{},", &plumb_model_limits_file, &error));
  assert_too_large (&error, "more than 4096 entries in “sources”");
}

/* The first source has one job already. */
static void
test_private_jobs (void)
{
  g_autoptr (PlumbModel) model = learn_sites (2, NULL);
  GError *error = NULL;

  g_assert_null (
      read_changed (model, "\"1 0\"", "\"50000000 0\"", &plumb_model_limits_file, &error));
  assert_too_large (&error, "at most 50 million jobs");
}

static void
test_received (void)
{
  static const struct
  {
    const char *key;
    guint limit;
  } lists[] = { { "states", 2000 }, { "transitions", 20000 }, { "sources", 16 } };
  g_autoptr (PlumbModel) model = plumb_test_learn ("a", NULL, 0);
  g_autofree char *blanks = g_strnfill (1 << 20, ' ');
  GError *error = NULL;

  for (gsize i = 0; i < G_N_ELEMENTS (lists); i++)
    {
      g_autofree char *start = g_strdup_printf ("\"%s\":[", lists[i].key);
      g_autofree char *cause =
          g_strdup_printf ("more than %u entries in “%s”", lists[i].limit, lists[i].key);
      g_autoptr (GString) longer = g_string_new (start);

      for (guint n = 0; n < lists[i].limit; n++)
        g_string_append (longer, "0,");
      g_assert_null (
          read_changed (model, start, longer->str, &plumb_model_limits_received, &error));
      assert_too_large (&error, cause);
    }

  g_assert_null (read_changed (model, "}", blanks, &plumb_model_limits_received, &error));
  assert_too_large (&error, "larger than 1 MiB");
}

static void
test_sentences (void)
{
  g_autoptr (PlumbModel) learnt = plumb_test_learn ("a", NULL, 0);
  g_autoptr (PlumbModel) model = read_changed (
      learnt, "\"max_length\":1", "\"max_length\":16777216", &plumb_model_limits_file, NULL);
  GError *error = NULL;

  /* Or it would be learnt from that. */
  g_clear_pointer (&g_array_index (model->sources, PlumbSource, 0).traces, plumb_traces_unref);
  g_assert_null (plumb_model_merge (PLUMB_MERGE_CONGRUENT, (const PlumbModel *const[]){ model }, 1,
                                    &(PlumbModelOptions){ PLUMB_MODEL_SCORE_PAPER }, NULL, &error));
  assert_too_large (&error, "too long for the paper’s score");
}

static void
test_intervals (void)
{
  g_autoptr (PlumbModel) model = plumb_test_learn ("a@0\na@10000000", NULL, 0);
  g_autoptr (GArray) edges = plumb_model_find_edges (model, "a");
  GError *error = NULL;

  g_assert_null (plumb_model_count_traffic (model, plumb_model_get_source (model, 0)->traces, edges,
                                            1, &error));
  assert_too_large (&error, "more than 10000000 such intervals");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);

  g_test_add_func ("/model-limits/sites", test_sites);
  g_test_add_func ("/model-limits/private-jobs", test_private_jobs);
  g_test_add_func ("/model-limits/received", test_received);
  g_test_add_func ("/model-limits/sentences", test_sentences);
  g_test_add_func ("/model-limits/intervals", test_intervals);

  return g_test_run ();
}
