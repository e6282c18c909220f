/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include <math.h>

#include "base/plumb-error.h"
#include "io/plumb-csv-writer.h"
#include "io/plumb-decimal-run.h"
#include "io/plumb-decimal.h"
#include "io/plumb-format.h"
#include "io/plumb-number.h"

#define POINT PLUMB_DECIMAL_POINT
#define COMMA PLUMB_DECIMAL_COMMA

static void
test_spellings (void)
{
  static const struct
  {
    const char *text;
    PlumbDecimalMark mark;
    double value;
    const char *unit;
  } cases[] = {
    { " 12.5 ", POINT, 12.5 },
    { "+.5", POINT, 0.5 },
    { "−3", POINT, -3 },
    { "(7.5)", POINT, -7.5 },
    { "7-", POINT, -7 },
    { "1.5E+300", POINT, 1.5e300 },
    { "1,250,000.5", POINT, 1250000.5 },
    { "12,50,000", POINT, 1250000 },
    { "1.250,5", COMMA, 1250.5 },
    { "1\u202f250,5", COMMA, 1250.5 },
    { "1'250.5", POINT, 1250.5 },
    { "1.5 KiB", POINT, 1536, "B" },
    { "900\u00a0MiB", POINT, 900 << 20, "B" },
    { "7.71 kb/s", POINT, 7710, "b/s" },
    { "1,1 MB/s", COMMA, 1100000, "B/s" },
    { "45%", POINT, 45, "%" },
    { "250 µs", POINT, 250e-6, "s" },
    { "2 hour", POINT, 7200, "s" },
    { "1.2K req/s", POINT, 1200, "req/s" },
    { "3.3 Mil", POINT, 3.3e6 },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      const char *unit;
      double value;

      g_test_message ("%s", cases[i].text);
      g_assert_cmpint (plumb_number_parse (cases[i].text, -1, cases[i].mark, &value, &unit), ==,
                       PLUMB_CELL_NUMBER);
      g_assert_cmpfloat (value, ==, cases[i].value);
      g_assert_cmpstr (unit, ==, cases[i].unit);
    }
}

static void
test_not_numbers (void)
{
  static const char *const missing[] = { "",     " ",       "null", "NaN",  "+Inf",
                                         "#N/A", "No data", "-",    "1e999" };
  static const char *const texts[] = { ".",   "1,5",  "0,500", "1,2345", "1.2.3",
                                       "5 m", "5 mb", "0x10",  "12:30",  "e5" };
  double value;

  for (gsize i = 0; i < G_N_ELEMENTS (missing); i++)
    {
      g_assert_cmpint (plumb_number_parse (missing[i], -1, POINT, &value, NULL), ==,
                       PLUMB_CELL_MISSING);
      g_assert_true (isnan (value));
    }
  for (gsize i = 0; i < G_N_ELEMENTS (texts); i++)
    g_assert_cmpint (plumb_number_parse (texts[i], -1, POINT, &value, NULL), ==, PLUMB_CELL_TEXT);
}

static void
assert_rounds_like_strtod (const char *text)
{
  double expected = g_ascii_strtod (text, NULL), value;

  g_assert_cmpint (plumb_number_parse (text, -1, POINT, &value, NULL), ==, PLUMB_CELL_NUMBER);
  if (value != expected)
    g_error ("%s is read as %.17g", text, value);
}

static void
test_rounding (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (1);

  for (int i = 0; i < 100000; i++)
    {
      g_autoptr (GString) text = g_string_new (NULL);
      int n_digits = g_rand_int_range (random, 1, 22);

      for (int j = 0; j < n_digits; j++)
        g_string_append_c (text, (char) g_rand_int_range (random, '0', '9' + 1));
      g_string_insert_c (text, g_rand_int_range (random, 0, n_digits + 1), '.');
      if (i % 4 == 0)
        g_string_append_printf (text, "e%d", g_rand_int_range (random, -30, 30));

      assert_rounds_like_strtod (text->str);
    }

  /* Halfway between two doubles, and just off it. */
  assert_rounds_like_strtod ("9007199254740993");
  assert_rounds_like_strtod ("9007199254740993.001");
  assert_rounds_like_strtod ("4503599627370497.5");
}

static void
test_short_path (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (2);
  static const char alphabet[] = "01234567890123456789..,-e/:\xb5";

  for (int i = 0; i < 100000; i++)
    {
      guint length = g_rand_int_range (random, 1, 9);
      char text[9] = "";
      double value;
      char *end;

      for (guint j = 0; j < length; j++)
        text[j] = alphabet[g_rand_int_range (random, 0, sizeof alphabet - 1)];

      if (plumb_decimal_read_short (text, length, '.', &value))
        {
          g_assert_cmpfloat (value, ==, g_ascii_strtod (text, &end));
          g_assert_true (end == text + length);
        }
      else
        g_assert_cmpuint (strspn (text, "0123456789"), <, length);
    }
}

static void
test_runs (void)
{
  static const char *const formats[] = { "%.7g", "%.0f", "%.2f", "%.17g", "-%.3g", "%.3e", "" };
  static const char *const stoppers[] = { "1.2.3", ".", "12 ", "5%", "7\n8", "NaN", "\"1\"" };
  g_autoptr (GRand) random = g_rand_new_with_seed (3);

  for (guint n_cells = 0; n_cells < PLUMB_DECIMAL_MAX_RUN; n_cells++)
    {
      g_autoptr (GString) text = g_string_new ("1234567,");
      double expected[PLUMB_DECIMAL_MAX_RUN], values[PLUMB_DECIMAL_MAX_RUN];
      const gsize first = text->len;
      const char *at;
      gsize end;

      for (guint i = 0; i < n_cells; i++)
        {
          const char *format = formats[g_rand_int_range (random, 0, G_N_ELEMENTS (formats))];
          char cell[G_ASCII_DTOSTR_BUF_SIZE] = "-";

          if (*format != '\0')
            g_ascii_formatd (cell + (*format == '-'), sizeof cell - 1, format + (*format == '-'),
                             g_rand_int_range (random, 1, 1 << 20) / 64.0);
          expected[i] = *format != '\0' ? g_ascii_strtod (cell, NULL) : NAN;
          g_string_append_printf (text, "%s,", *format != '\0' ? cell : "");
        }
      end = text->len;
      g_string_append_printf (text, "%s,1,2,%64s", stoppers[n_cells % G_N_ELEMENTS (stoppers)], "");

      at = text->str + first;
      g_assert_cmpuint (plumb_decimal_read_run (&at, text->str + text->len, ',', '.', values,
                                                PLUMB_DECIMAL_MAX_RUN),
                        ==, n_cells);
      g_assert_true (at == text->str + end);
      for (guint i = 0; i < n_cells; i++)
        g_assert_true (isnan (expected[i]) ? isnan (values[i]) : values[i] == expected[i]);
    }
}

static PlumbDecimalMark
decide (const char *cells)
{
  g_auto (GStrv) list = g_strsplit (cells, ";", -1);
  PlumbDecimalMark mark = PLUMB_DECIMAL_UNKNOWN;
  PlumbNumberSurvey survey = { 0 };
  g_autoptr (GError) error = NULL;

  for (char **cell = list; *cell != NULL; cell++)
    plumb_number_survey_add (&survey, *cell, -1);

  if (!plumb_number_survey_decide (&survey, PLUMB_DECIMAL_UNKNOWN, &mark, &error))
    {
      g_assert_error (error, PLUMB_ERROR, PLUMB_ERROR_AMBIGUOUS);
      g_assert_cmpstr (plumb_error_get_option (error, 0)->key, ==, "decimal");
    }

  return mark;
}

static void
test_survey (void)
{
  g_assert_cmpint (decide ("1.100;980,25"), ==, COMMA);
  g_assert_cmpint (decide ("1.100;0.125"), ==, POINT);
  g_assert_cmpint (decide ("987,250;1,250,000"), ==, POINT);
  g_assert_cmpint (decide ("1.100;980"), ==, PLUMB_DECIMAL_UNKNOWN);
  g_assert_cmpint (decide ("1.5;2,5"), ==, PLUMB_DECIMAL_UNKNOWN);
}

static void
test_typed (void)
{
  g_autoptr (GError) error = NULL;
  const char *unit;
  double value;

  g_assert_true (plumb_number_parse_typed ("1,5 GiB", &value, &unit, NULL));
  g_assert_cmpfloat (value, ==, 1.5 * (1 << 30));
  g_assert_cmpstr (unit, ==, "B");
  g_assert_true (plumb_number_parse_typed ("1,500", &value, NULL, NULL));
  g_assert_cmpfloat (value, ==, 1500);
  g_assert_false (plumb_number_parse_typed ("NaN", &value, NULL, &error));
  g_assert_error (error, PLUMB_ERROR, PLUMB_ERROR_INVALID);
}

static void
test_written_numbers_read_back (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (3);
  g_autoptr (GString) csv = g_string_new (NULL);

  for (int i = 0; i < 10000; i++)
    {
      double value =
          g_rand_double_range (random, -1, 1) * pow (10, g_rand_int_range (random, -20, 20));

      if (i % 2 == 0)
        value = round (value * 1000) / 1000;

      plumb_csv_add_number (g_string_truncate (csv, 0), value);
      g_assert_cmpfloat (g_ascii_strtod (csv->str, NULL), ==, value);
    }
}

static void
assert_text (char *actual, const char *expected)
{
  g_assert_cmpstr (actual, ==, expected);
  g_free (actual);
}

static void
test_format (void)
{
  assert_text (plumb_format_value (1536, "B/s"), "1.5 KiB/s");
  assert_text (plumb_format_value (999700, "b/s"), "1 Mb/s");
  assert_text (plumb_format_value (0.25, "s"), "250 ms");
  assert_text (plumb_format_value (45.04, "%"), "45%");
  assert_text (plumb_format_value (12345, NULL), "12.3k");
  assert_text (plumb_format_value (-100, "req/s"), "-100 req/s");
  assert_text (plumb_format_value (NAN, "B"), "—");
  assert_text (plumb_format_value (2.5e40, "B"), "2.5e+40 B");
  assert_text (plumb_format_value (2.5e40, "s"), "2.5e+40 s");
  assert_text (plumb_format_duration (150), "2 min 30 s");
  assert_text (plumb_format_duration (3599.9), "1 h");
  assert_text (plumb_format_duration (187200), "2 d 4 h");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/number/spellings", test_spellings);
  g_test_add_func ("/number/not-numbers", test_not_numbers);
  g_test_add_func ("/number/rounding", test_rounding);
  g_test_add_func ("/number/short-path", test_short_path);
  g_test_add_func ("/number/runs", test_runs);
  g_test_add_func ("/number/survey", test_survey);
  g_test_add_func ("/number/typed", test_typed);
  g_test_add_func ("/number/written-numbers-read-back", test_written_numbers_read_back);
  g_test_add_func ("/number/format", test_format);

  return g_test_run ();
}
