/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "support/plumb-test-flows.h"

#include <string.h>

#include "jobs/logs/plumb-public-names.h"

static void
add_step (PlumbTracesBuilder *builder, char *word)
{
  char *at = strchr (word, '@');
  gint64 time =
      at != NULL ? (gint64) (g_ascii_strtod (at + 1, NULL) * G_USEC_PER_SEC) : PLUMB_STEP_NO_TIME;

  if (at != NULL)
    *at = '\0';
  plumb_traces_builder_add_step (
      builder, plumb_traces_builder_intern (builder, plumb_symbol_get_field (word), word, -1),
      time);
}

PlumbTraces *
plumb_test_traces (const char *text)
{
  PlumbTracesBuilder *builder = plumb_traces_builder_new ();
  g_autoptr (GHashTable) public_names = plumb_public_names_new ();

  plumb_traces_builder_set_public_names (builder, public_names);
  while (*text != '\0')
    {
      const char *end = strchrnul (text, '\n');
      g_autofree char *line = g_strndup (text, end - text);
      g_auto (GStrv) words = g_strsplit_set (line, " ", -1);
      PlumbJobLabel label = { .resubmitted = strstr (line, "blocked") != NULL };

      for (GStrv word = words; *word != NULL; word++)
        if (g_str_equal (*word, "<"))
          label.flags |= PLUMB_TRACE_CUT_HEAD;
        else if (g_str_equal (*word, ">"))
          label.flags |= PLUMB_TRACE_CUT_TAIL;
        else
          {
            add_step (builder, *word);
            g_hash_table_add (public_names, g_strdup (*word));
          }

      plumb_traces_builder_end_job (builder, &label);
      text = end + (*end != '\0');
    }

  return plumb_traces_builder_finish (builder);
}

PlumbModel *
plumb_test_learn (const char *text, const char *name, gint64 revision)
{
  g_autoptr (PlumbTraces) traces = plumb_test_traces (text);
  g_autoptr (GError) error = NULL;
  PlumbModel *model =
      plumb_model_learn (traces, NULL, &(PlumbSourceName){ name, revision }, NULL, &error);

  g_assert_no_error (error);
  return model;
}

PlumbModel *
plumb_test_merge (PlumbMergeKind kind, const PlumbModel *first, const PlumbModel *second)
{
  const PlumbModel *models[] = { first, second };
  g_autoptr (GError) error = NULL;
  PlumbModel *merged = plumb_model_merge (kind, models, 2, NULL, NULL, &error);

  g_assert_no_error (error);
  return merged;
}

static GStrv
split_symbols (const char *line)
{
  GStrv words = g_strsplit (line, " ", -1);

  for (GStrv word = words; *word != NULL; word++)
    *strchrnul (*word, '@') = '\0';

  return words;
}

gboolean
plumb_test_accepts (const PlumbModel *model, const char *line)
{
  g_auto (GStrv) path = split_symbols (line);
  guint32 state = plumb_model_follow (model, (const char *const *) path);

  return state != PLUMB_DFA_NONE && model->dfa->ends[state] > 0;
}

guint32
plumb_test_find_edge (const PlumbModel *model, const char *line)
{
  g_auto (GStrv) path = split_symbols (line);
  g_autofree char *last = g_steal_pointer (&path[g_strv_length (path) - 1]);
  guint32 state = plumb_model_follow (model, (const char *const *) path);

  g_assert_cmpuint (state, !=, PLUMB_DFA_NONE);
  return plumb_dfa_find_edge (model->dfa, state, plumb_model_find_symbol (model, last));
}

static void
append_job (GString *text, GRand *rand, guint site)
{
  int group = g_rand_int_range (rand, 0, 3);
  double now = g_rand_double_range (rand, 0, 86400);

  g_string_append_printf (text, "user:u%d", g_rand_int_range (rand, 0, 5));
  g_string_append_printf (text, " organisation:o%d", g_rand_int_range (rand, 0, 4));
  g_string_append_printf (text, " gateway:s%u-%d@%.0f", site, g_rand_int_range (rand, 0, 2), now);
  while (g_rand_double (rand) < 0.2)
    g_string_append_printf (text, " outcome:blocked gateway:s%u-%d", site,
                            g_rand_int_range (rand, 0, 2));

  g_string_append_printf (text, " queue:s%u@%.0f", site, now);
  now += g_rand_double_range (rand, 1, 600);
  g_string_append_printf (text, " node-group:s%u-%d@%.0f", site, group, now);
  g_string_append_printf (text, " node:s%u-%d-%d@%.0f", site, group, g_rand_int_range (rand, 0, 4),
                          now);
  now += g_rand_double_range (rand, 10, 20000);
  g_string_append_printf (text, " outcome:%s@%.0f\n", g_rand_double (rand) < 0.85 ? "ok" : "failed",
                          now);
}

char *
plumb_test_jobs (GRand *rand, guint n_jobs, guint first_site, guint n_sites)
{
  GString *text = g_string_new (NULL);

  for (guint i = 0; i < n_jobs; i++)
    append_job (text, rand, first_site + g_rand_int_range (rand, 0, (int) n_sites));

  return g_string_free (text, FALSE);
}

char *
plumb_test_corrupt (GRand *rand, const char *line, const char *other)
{
  g_auto (GStrv) words = split_symbols (line);
  g_auto (GStrv) others = split_symbols (other);
  const char *stranger = others[g_rand_int_range (rand, 0, (int) g_strv_length (others))];
  int place = g_rand_int_range (rand, 0, (int) g_strv_length (words));
  int change = g_rand_int_range (rand, 0, 3);
  GString *text = g_string_new (NULL);

  for (int i = 0; words[i] != NULL; i++)
    {
      if (i == place && change != 0)
        g_string_append_printf (text, " %s", stranger);
      if (i != place || change == 2)
        g_string_append_printf (text, " %s", words[i]);
    }

  return g_string_free (g_string_erase (text, 0, 1), FALSE);
}
