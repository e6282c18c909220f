/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "base/plumb-init.h"
#include "present/text/plumb-shift-words.h"
#include "project/notes/plumb-shift-names.h"

#define START_SECONDS 1767225600.0
#define DAY_SECONDS 86400.0
#define SHIFT_SECONDS (START_SECONDS + 249.5 * DAY_SECONDS)

/* A row a day, of a load and one other metric. */
static PlumbTable *
make_table (const char *load, const char *metric, guint n_rows)
{
  PlumbTable *table = plumb_table_new (2, n_rows, START_SECONDS, DAY_SECONDS);
  g_autoptr (GBytes) zeros = g_bytes_new_take (g_new0 (double, n_rows), n_rows * sizeof (double));

  plumb_table_set_metric (table, 0, load, NULL, PLUMB_KIND_GAUGE, zeros);
  plumb_table_set_metric (table, 1, metric, NULL, PLUMB_KIND_GAUGE, zeros);
  plumb_table_finish (table);

  return table;
}

static void
test_sentences (void)
{
  static const struct
  {
    const char *load, *metric;
    double after;
    gboolean is_gradual;
    const char *size, *sentence;
  } cases[] = {
    { "requests", "web_cpu_percent", 16, FALSE, "+60%",
      "Since 7 Sep, a request costs 60% more CPU on web" },
    { "db_queries", "memory_used", 5, FALSE, "−50%", "Since 7 Sep, a query costs 50% less memory" },
    { "orders", "api/CpuUsage(m)", 24, FALSE, "2.4×",
      "Since 7 Sep, an order costs 2.4 times as much CPU on api" },

    /* These are not what a request costs. */
    { "requests", "memory_free", 8, FALSE, "−20%",
      "Since 7 Sep, memory_free is 20% lower for the same requests" },
    { "requests", "cpu_system", 30, FALSE, "3×",
      "Since 7 Sep, cpu_system is 3 times as high for the same requests" },
    { "a/m1", "a/cpu", 11, FALSE, "+10%", "Since 7 Sep, a/cpu is 10% higher for the same m1" },
    { "requests", "cpu", 11, TRUE, "+10%",
      "Since about 7 Sep, cpu has crept up by 10% for the same requests" },
    { "requests", "cpu", 10.01, FALSE, "±0%",
      "Since 7 Sep, cpu is as it was for the same requests" },
    { "requests", "cpu", -2, FALSE, "−12",
      "Since 7 Sep, cpu has gone from 10 to -2 for the same requests" },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (PlumbTable) table = make_table (cases[i].load, cases[i].metric, 300);
      const PlumbShift shift = { .seconds = SHIFT_SECONDS,
                                 .metric = 1,
                                 .factor = cases[i].after > 0 ? cases[i].after / 10 : NAN,
                                 .before = 10,
                                 .after = cases[i].after,
                                 .is_gradual = cases[i].is_gradual };
      g_autofree char *size = plumb_shift_format_size (&shift, table);
      g_autofree char *sentence =
          plumb_shift_describe (&shift, table, (const char *[]){ cases[i].load, cases[i].metric });

      g_assert_cmpstr (size, ==, cases[i].size);
      g_assert_cmpstr (sentence, ==, cases[i].sentence);
    }
}

static void
assert_time (guint n_rows, gboolean has_clock, double seconds, const char *expected)
{
  g_autoptr (PlumbTable) table = make_table ("a", "b", n_rows);
  g_autofree char *text = NULL;

  table->has_clock = has_clock;
  text = plumb_shift_format_time (table, seconds);
  g_assert_cmpstr (text, ==, expected);
}

static void
test_times (void)
{
  assert_time (500, TRUE, SHIFT_SECONDS, "7 Sep 2026");
  assert_time (10, TRUE, START_SECONDS + 1.5 * DAY_SECONDS, "2 Jan 12:00 UTC");
  assert_time (10, FALSE, 7, "row 7");
}

static void
test_names (void)
{
  g_autoptr (PlumbTable) table = make_table ("a", "b", 300);
  g_autoptr (PlumbNotes) notes = plumb_notes_new (NULL);

  plumb_notes_annotate (notes, "Rollout", SHIFT_SECONDS - DAY_SECONDS, SHIFT_SECONDS + DAY_SECONDS);
  g_assert_cmpstr (plumb_notes_get_shift_name (notes, table, SHIFT_SECONDS), ==, "Rollout");
  g_assert_null (plumb_notes_get_shift_name (notes, table, SHIFT_SECONDS + 5 * DAY_SECONDS));

  plumb_notes_set_shift_name (notes, table, SHIFT_SECONDS, "Release");
  g_assert_cmpuint (notes->annotations->len, ==, 1);
  g_assert_cmpstr (g_array_index (notes->annotations, PlumbAnnotation, 0).text, ==, "Release");
  g_assert_cmpfloat (g_array_index (notes->annotations, PlumbAnnotation, 0).to_seconds, ==,
                     SHIFT_SECONDS + DAY_SECONDS);

  plumb_notes_set_shift_name (notes, table, SHIFT_SECONDS, "");
  g_assert_cmpuint (notes->annotations->len, ==, 0);
}

int
main (int argc, char **argv)
{
  g_setenv ("TZ", "UTC", TRUE);
  g_test_init (&argc, &argv, NULL);
  plumb_init ();

  g_test_add_func ("/shift-words/sentences", test_sentences);
  g_test_add_func ("/shift-words/times", test_times);
  g_test_add_func ("/shift-words/names", test_names);

  return g_test_run ();
}
