/* SPDX-License-Identifier: GPL-3.0-or-later */

/* The limits of reading and preparing that are cheap to pass, each at its value and just past it.
 */

#include "config.h"

#include "base/plumb-error.h"
#include "io/plumb-encoding.h"
#include "io/plumb-unpack.h"
#include "metrics/import/plumb-import.h"
#include "metrics/prepare/plumb-prepare.h"
#include "support/plumb-test-series.h"
#include "support/plumb-test-workbook.h"

#define NOON "1773489600"
#define SHEET_HEAD "<row><c t='s'><v>1</v></c></row><row><c><v>5</v></c></row>"

static GString *
repeat (GString *text, const char *part, guint count)
{
  for (guint i = 0; i < count; i++)
    g_string_append (text, part);

  return text;
}

/* Takes over @bytes. Without a @cause, they must be read. */
static void
check_bytes (GBytes *bytes, const char *cause)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (PlumbSamples) samples = plumb_import_bytes ("file", bytes, NULL, NULL, NULL, &error);

  if (cause != NULL)
    plumb_test_assert_message (error, cause);
  else
    g_assert_no_error (error);
  g_bytes_unref (bytes);
}

static void
check_text (const char *start, const char *part, guint count, const char *end, const char *cause)
{
  check_bytes (
      g_string_free_to_bytes (g_string_append (repeat (g_string_new (start), part, count), end)),
      cause);
}

static void
check_sheet (const char *start, const char *part, guint count, const char *end, const char *cause)
{
  g_autoptr (GString) rows = g_string_append (repeat (g_string_new (start), part, count), end);

  check_bytes (plumb_test_workbook (FALSE, (const char *[]){ rows->str, NULL }), cause);
}

static void
test_unpacked (void)
{
  const gsize max_bytes = (gsize) 2 << 30;

  g_assert_cmpuint (plumb_unpack_get_limit (1000, max_bytes), ==, 128 << 20);
  g_assert_cmpuint (plumb_unpack_get_limit (1 << 20, max_bytes), ==, 500 << 20);
  g_assert_cmpuint (plumb_unpack_get_limit (1 << 30, max_bytes), ==, max_bytes);
}

static void
test_converted (void)
{
  g_autoptr (GBytes) latin = g_bytes_new_static ("\xe4\xf6\xfc", 3);
  g_autoptr (GBytes) fitting = plumb_encoding_convert (latin, "LATIN1", 6, NULL);
  g_autoptr (GError) error = NULL;

  g_assert_cmpuint (g_bytes_get_size (fitting), ==, 6);
  g_assert_null (plumb_encoding_convert (latin, "LATIN1", 5, &error));
  g_assert_error (error, PLUMB_ERROR, PLUMB_ERROR_TOO_LARGE);
}

static void
test_lines (void)
{
  const char *banner = "AAA,host,a\nCPU,Title,a\nZZZZ,T0001,12:00:00,14-MAR-2026\nCPU,T0001,5\n";
  const char *sixteen = "0123456789abcdef";

  check_text (banner, sixteen, 1 << 20, "\n", NULL);
  check_text (banner, sixteen, 1 << 20, "x\n", "Line 5: It is longer than 16 MiB");
  check_text ("time,", "a,", 4 << 20, "\n" NOON ",1\n", "Line 1 has more than 4194304 fields");
  check_text ("", "A title\n", 198, "time,a\n" NOON ",1\n", NULL);
  check_text ("", "A title\n", 199, "time,a\n" NOON ",1\n", "first 200 lines");
}

static void
test_short_rows (void)
{
  g_autoptr (GString) head = repeat (g_string_new ("time"), ",a", 4096);

  repeat (g_string_append (head, "\n" NOON), ",1", 4096);
  check_text (head->str, "\n" NOON ",1", 4096, "\n", "4097 lines and 4096 columns is too large");
}

static void
test_labelled_series (void)
{
  g_autoptr (GString) text = repeat (g_string_new ("time,host"), ",a", 2000);

  for (int host = 0; host < 2001; host++)
    g_string_append_printf (text, "\n" NOON ",h%d%s", host, ",1");
  check_text (text->str, "", 0, "\n", "more than 4 million series");
}

static void
test_workbook (void)
{
  const char *sheets[1002] = { NULL };

  check_sheet (SHEET_HEAD, "", 0, "<row r='1048576'><c><v>1</v></c></row>", NULL);
  check_sheet (SHEET_HEAD, "", 0, "<row r='1048577'><c><v>1</v></c></row>", "1,048,576 rows");
  check_sheet (SHEET_HEAD, "", 0, "<row><c r='XFD3'><v>1</v></c></row>", NULL);
  check_sheet (SHEET_HEAD, "", 0, "<row><c r='XFE3'><v>1</v></c></row>", "16,384 columns");
  check_sheet (SHEET_HEAD "<row><c t='str'><v>", "x", 256 << 10, "</v></c></row>", NULL);
  check_sheet (SHEET_HEAD "<row><c t='str'><v>", "x", 256 << 10, "x</v></c></row>", "256 KiB");

  for (int i = 0; i < 1001; i++)
    sheets[i] = SHEET_HEAD;
  check_bytes (plumb_test_workbook (FALSE, sheets), "1001 visible sheets");
}

/* @n_series of @n_samples each, a second apart but for the last, which ends the table. */
static void
assert_rows_refused (guint n_series, guint n_samples, double n_rows)
{
  g_autoptr (PlumbSamples) samples = plumb_samples_new (TRUE);
  g_autoptr (PlumbRecipe) recipe = plumb_recipe_new (1, 1);
  g_autoptr (GError) error = NULL;
  double *seconds = g_new (double, n_samples);
  g_autoptr (GBytes) times = g_bytes_new_take (seconds, n_samples * sizeof (double));

  for (guint i = 0; i < n_samples; i++)
    seconds[i] = i + 1 < n_samples ? i : n_rows - 1;
  for (guint i = 0; i < n_series; i++)
    plumb_samples_add (samples, "a", NULL, PLUMB_KIND_GAUGE, times, times);

  g_assert_null (plumb_prepare_continue (samples, recipe, 0, NULL, &error));
  g_assert_error (error, PLUMB_ERROR, PLUMB_ERROR_TOO_LARGE);
}

static void
test_prepared (void)
{
  assert_rows_refused (1, 100000, (1 << 26) + 1);
  assert_rows_refused (1024, 1000, (1 << 18) + 1);
  assert_rows_refused (1, 1000, (1 << 22) + 1);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/import-limits/unpacked", test_unpacked);
  g_test_add_func ("/import-limits/converted", test_converted);
  g_test_add_func ("/import-limits/lines", test_lines);
  g_test_add_func ("/import-limits/short-rows", test_short_rows);
  g_test_add_func ("/import-limits/labelled-series", test_labelled_series);
  g_test_add_func ("/import-limits/workbook", test_workbook);
  g_test_add_func ("/import-limits/prepared", test_prepared);

  return g_test_run ();
}
