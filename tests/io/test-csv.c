/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include <math.h>

#include "base/plumb-error.h"
#include "base/plumb-safe-text.h"
#include "io/plumb-csv-writer.h"
#include "io/plumb-csv.h"

/* Each record as LINE:FIELD|FIELD, with a blank after it. */
static void
assert_records (const char *text, const char *expected)
{
  g_autoptr (PlumbCsvReader) reader = plumb_csv_reader_new (text, strlen (text), 0);
  g_autoptr (GString) actual = g_string_new (NULL);
  g_autoptr (GError) error = NULL;
  const PlumbCsvRecord *record;

  while ((record = plumb_csv_reader_next (reader, &error)) != NULL)
    {
      g_string_append_printf (actual, "%zu:", record->line);
      for (guint i = 0; i < record->n_fields; i++)
        g_string_append_printf (actual, "%s%c", record->fields[i].text,
                                i + 1 < record->n_fields ? '|' : ' ');
    }

  g_assert_no_error (error);
  g_assert_cmpstr (actual->str, ==, expected);
}

static void
test_records (void)
{
  assert_records ("a,b\r\n\r\n,\r1, 2 \n3,", "1:a|b 4:1|2 5:3| ");
  assert_records ("\"a,\"\"b\"\"\",c\n\"two\nlines\",d\ne,f\n",
                  "1:a,\"b\"|c 2:two\nlines|d 4:e|f ");
  assert_records ("a\tb\tc\n1\t\t3\n", "1:a|b|c 2:1||3 ");
  assert_records ("  a   b\n  1  22\n", "1:a|b 2:1|22 ");
  assert_records ("sep=;\na,b;c\n", "2:a,b|c ");
  assert_records ("a;b\n1,5;2,5\n3,5;4,5\n", "1:a|b 2:1,5|2,5 3:3,5|4,5 ");
  assert_records ("A title\na,b\n1,x;y\n", "1:A title 2:a|b 3:1|x;y ");
}

static void
test_unclosed_quote (void)
{
  static const char text[] = "a,b\n\"1,2\n3,4\n";
  g_autoptr (PlumbCsvReader) reader = plumb_csv_reader_new (text, strlen (text), ',');
  g_autoptr (GError) error = NULL;

  g_assert_nonnull (plumb_csv_reader_next (reader, &error));
  g_assert_null (plumb_csv_reader_next (reader, &error));
  g_assert_error (error, PLUMB_ERROR, PLUMB_ERROR_INVALID);
  g_assert_nonnull (strstr (error->message, "Line 2"));
}

static void
test_writing (void)
{
  g_autoptr (GString) csv = g_string_new (NULL);

  plumb_csv_add_time (csv, 1773489600.25);
  plumb_csv_add_text (csv, "=SUM(A1)");
  plumb_csv_add_text (csv, "up{a=\"b\"}");
  plumb_csv_add_number (csv, -0.05);
  plumb_csv_add_number (csv, 1e22);
  plumb_csv_add_number (csv, NAN);
  plumb_csv_end_row (csv);

  g_assert_cmpstr (csv->str, ==,
                   "2026-03-14T12:00:00.250Z,'=SUM(A1),\"up{a=\"\"b\"\"}\",-0.05,1e+22,\n");
}

static void
test_unsafe_text (void)
{
  static const char *const cases[][2] = {
    { "größe 👩\u200d💻", "größe 👩\u200d💻" },
    { "a\033[2Jb\302\233", "a\ufffd[2Jb\ufffd" },
    { "a\357\277\276\360\237\277\277\ufdd0", "a\ufffd\ufffd\ufffd" },
    { "a\342\200\256b\342\201\246\u200f", "ab" },
    { "a\377\r\n\tb", "a\ufffd   b" },
  };
  g_autoptr (GString) csv = g_string_new (NULL);

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autofree char *name = plumb_safe_text_dup_name (cases[i][0], -1);

      g_assert_cmpstr (name, ==, cases[i][1]);
      g_assert_cmpint (plumb_safe_text_is_name (cases[i][0], -1), ==, i == 0);
    }

  plumb_csv_add_text (csv, "\u200e=1\a\n");
  g_assert_cmpstr (csv->str, ==, "\"'=1\ufffd\n\",");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/csv/records", test_records);
  g_test_add_func ("/csv/unclosed-quote", test_unclosed_quote);
  g_test_add_func ("/csv/writing", test_writing);
  g_test_add_func ("/csv/unsafe-text", test_unsafe_text);

  return g_test_run ();
}
