/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "base/plumb-init.h"
#include "present/tables/plumb-metric-listings.h"
#include "present/text/plumb-row-names.h"

/* @names are separated by bars. */
static PlumbTable *
make_table (const char *names)
{
  static const double values[] = { 1, 2, 4 };
  g_auto (GStrv) list = g_strsplit (names, "|", -1);
  g_autoptr (GBytes) bytes = g_bytes_new_static (values, sizeof values);
  PlumbTable *table = plumb_table_new (g_strv_length (list), G_N_ELEMENTS (values), 0, 1);

  for (guint m = 0; list[m] != NULL; m++)
    plumb_table_set_metric (table, m, list[m], NULL, PLUMB_KIND_GAUGE, bytes);
  plumb_table_finish (table);

  return table;
}

static void
assert_row (const PlumbRowNames *names, guint metric, guint max_chars, const char *expected)
{
  g_autofree char *measure =
      plumb_row_names_fit_chars (names, metric, PLUMB_NAME_MEASURE, max_chars);
  g_autofree char *owner = plumb_row_names_fit_chars (names, metric, PLUMB_NAME_OWNER, max_chars);
  g_autofree char *row = g_strconcat (measure, *owner != '\0' ? "\n" : NULL, owner, NULL);

  g_assert_cmpstr (row, ==, expected);
}

static void
assert_first_row (const char *list, guint max_chars, const char *expected)
{
  g_autoptr (PlumbTable) table = make_table (list);
  g_autoptr (PlumbRowNames) names = plumb_row_names_new (table, table->n_metrics, NULL);

  assert_row (names, 0, max_chars, expected);
}

static void
test_parts (void)
{
  assert_first_row ("hits_total{instance=\"a:80\",job=\"web\"}|hits_total{instance=\"b:80\"}", 40,
                    "hits\na");
  assert_first_row ("ts-auth/Cpu(m)|ts-auth/Memory|ts-api/Cpu(m)", 40, "Cpu(m)\nauth");
  assert_first_row ("eth0/rxkB/s|eth0/txkB/s|load", 40, "rxkB/s\neth0");
  assert_first_row ("שרת/<b>&|שרת/طلبات|load", 40, "<b>&\nשרת");

  assert_first_row ("reads/sec|writes/sec", 40, "reads/sec");
  assert_first_row ("kB/s read|kB/s written|load", 40, "kB/s read");
  assert_first_row ("I/O wait|I/O rate|load", 40, "I/O wait");
}

static void
test_whole_words_go (void)
{
  const char *processes = "exporter_group_context_switches|exporter_group_states|"
                          "exporter_group_threads|node_context_switches";

  assert_first_row (processes, 31, "exporter_group_context_switches");
  assert_first_row (processes, 30, "…group_context_switches");
  assert_first_row ("basic-info-service/Cpu|basic-info-service/Mem|auth-service/Cpu|"
                    "auth-service/Mem",
                    14, "Cpu\nbasic-info…");
  assert_first_row ("PodClientLatencyP95(s)|PodServerLatencyP95(s)|PodClientLatencyP99(s)", 16,
                    "…Client…P95(s)");
  assert_first_row ("latency le=0.005|latency le=1.005|load", 8, "…=0.005");
  assert_first_row ("שרת_ראשי_בקשות|שרת_ראשי_שגיאות", 12, "…ראשי_בקשות");
}

static void
test_telling_words_stay (void)
{
  assert_first_row ("node_disk_bytes|redis_disk_bytes|node_net_bytes", 1, "node_disk…");
  assert_first_row ("unbreakable|other", 3, "unbreakable");
  assert_first_row ("%%%|other", 1, "%%%");
}

static void
test_titles_and_pools_stay_whole (void)
{
  g_autoptr (PlumbTable) table = make_table ("web/cpu|web/disk|db/cpu|web/all the replicas");
  g_autoptr (PlumbNotes) notes = plumb_notes_new (NULL);
  g_autoptr (PlumbRowNames) names = NULL;

  plumb_notes_set_title (notes, "web/cpu", "Front end · busy time");
  names = plumb_row_names_new (table, 3, notes);

  assert_row (names, 0, 5, "Front end · busy time");
  assert_row (names, 1, 5, "disk\nweb");
  assert_row (names, 3, 5, "web/all the replicas");
}

/* Lines of a few words, some of them very long, are as alike as lines can be. */
static void
test_lines_stay_distinct (void)
{
  static const char *const words[] = { "_cpu", "_seconds", "_größe", "_שרת", "_7" };
  g_autoptr (PlumbAbridger) abridger = plumb_abridger_new ();
  g_autoptr (GHashTable) lines = g_hash_table_new (NULL, NULL);
  g_autoptr (GHashTable) seen = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_autoptr (GRand) random = g_rand_new_with_seed (1);
  GHashTableIter iter;
  gpointer line;

  for (guint i = 0; i < 400; i++)
    {
      g_autoptr (GString) text = g_string_new (NULL);

      for (int n = g_rand_int_range (random, 1, i % 10 == 0 ? 50 : 7); n > 0; n--)
        g_string_append (text, words[g_rand_int_range (random, 0, G_N_ELEMENTS (words))]);
      g_hash_table_add (lines, (gpointer) plumb_abridger_add (abridger, text->str + 1));
    }

  g_hash_table_iter_init (&iter, lines);
  while (g_hash_table_iter_next (&iter, &line, NULL))
    {
      char *text = plumb_abridger_fit (abridger, line, plumb_fits_chars, GUINT_TO_POINTER (12));

      g_assert_true (g_utf8_validate (text, -1, NULL));
      g_assert_true (g_hash_table_add (seen, text));
    }
}

static void
assert_invariant_cell (guint input, const char *detail, const char *full_text)
{
  g_autoptr (PlumbTable) table = make_table ("ts-web/cpu|ts-web/hits|ts-db/cpu|ts-db/hits");
  g_autoptr (PlumbRowNames) names = plumb_row_names_new (table, table->n_metrics, NULL);
  g_autoptr (GPtrArray) invariants = plumb_relation_array_new ();
  g_autoptr (PlumbNetwork) network = NULL;
  g_autoptr (PlumbListing) listing = NULL;
  g_auto (PlumbCell) cell = { 0 };

  g_ptr_array_add (invariants, plumb_relation_new_line (0, input, 0, 1));
  network = plumb_network_new (table, invariants, NULL, NULL);
  listing = plumb_listing_of_invariants (network, names);
  cell = plumb_listing_get_cell (listing, 0, plumb_listing_get_column (listing, 0));

  g_assert_cmpstr (cell.text, ==, "cpu");
  g_assert_cmpstr (cell.detail, ==, detail);
  g_assert_cmpstr (cell.full_text, ==, full_text);
}

static void
test_invariants (void)
{
  assert_invariant_cell (1, "web\n∼ hits", "ts-web/cpu\n∼ ts-web/hits");
  assert_invariant_cell (3, "web\n∼ hits · db", "ts-web/cpu\n∼ ts-db/hits");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  plumb_init ();

  g_test_add_func ("/row-names/parts", test_parts);
  g_test_add_func ("/row-names/whole-words-go", test_whole_words_go);
  g_test_add_func ("/row-names/telling-words-stay", test_telling_words_stay);
  g_test_add_func ("/row-names/titles-and-pools-stay-whole", test_titles_and_pools_stay_whole);
  g_test_add_func ("/row-names/lines-stay-distinct", test_lines_stay_distinct);
  g_test_add_func ("/row-names/invariants", test_invariants);

  return g_test_run ();
}
