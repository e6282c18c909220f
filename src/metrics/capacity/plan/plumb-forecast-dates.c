/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Reads a forecast's table by date. As in any file, the order of day and month and the decimal
 * mark are decided once from all rows. */

#include "config.h"

#include "metrics/capacity/plan/plumb-plan-parse.h"

#include <glib/gi18n.h>
#include <math.h>
#include <string.h>

#include "base/plumb-error.h"
#include "io/plumb-csv.h"
#include "io/plumb-input.h"
#include "io/plumb-number.h"
#include "io/plumb-time-survey.h"
#include "metrics/capacity/plan/plumb-quantity.h"

#define NO_COLUMN G_MAXUINT

/* Titles, headings and totals. */
#define MAX_SKIPPED_ROWS 1000

typedef struct
{
  char *date;
  char *value;
  gsize line;
} Row;

static void
clear_row (Row *row)
{
  g_free (row->date);
  g_free (row->value);
}

/* Budgets name months: “2027-03” and “Mar 2027” mean the first of the month. A bare number would
 * be read as Unix seconds, which no planner means. */
static char *
survey_date (PlumbTimeSurvey *survey, const char *text)
{
  g_autofree char *with_day = g_ascii_isdigit (*text) && strlen (text) == strlen ("2027-03")
                                  ? g_strconcat (text, "-01", NULL)
                                  : g_strconcat ("1 ", text, NULL);

  if (text[strspn (text, "0123456789.,")] == '\0' && strchr (text, '.') == strrchr (text, '.'))
    return NULL;
  if (plumb_time_survey_add (survey, text, -1))
    return g_strdup (text);

  return plumb_time_survey_add (survey, with_day, -1) ? g_steal_pointer (&with_day) : NULL;
}

static guint
find_heading (const PlumbCsvRecord *record, const char *name, guint fallback)
{
  for (guint i = 0; i < record->n_fields; i++)
    if (g_ascii_strcasecmp (record->fields[i].text, name) == 0)
      return i;

  return fallback;
}

/* The first row that has a date settles @column. */
static char *
take_date (PlumbTimeSurvey *survey, const PlumbCsvRecord *record, guint *column)
{
  if (*column != NO_COLUMN)
    return survey_date (survey, plumb_csv_record_get (record, *column)->text);

  for (guint i = 0; i < record->n_fields; i++)
    {
      char *date = survey_date (survey, record->fields[i].text);

      if (date != NULL)
        {
          *column = i;
          return date;
        }
    }

  return NULL;
}

/* Without a heading to choose by, the value is the rest of the row. Blanks may set a unit apart. */
static char *
take_value (const PlumbCsvRecord *record, guint column, guint date_column, char separator)
{
  g_autoptr (GString) value = g_string_new (NULL);

  if (column != NO_COLUMN)
    return g_strdup (plumb_csv_record_get (record, column)->text);

  for (guint i = 0; i < record->n_fields; i++)
    {
      const char *text = record->fields[i].text;

      if (i == date_column || *text == '\0')
        continue;
      if (value->len > 0 && (separator != ' ' || g_ascii_isdigit (*text)))
        return NULL;
      g_string_append_printf (value, "%s%s", value->len > 0 ? " " : "", text);
    }

  return g_strdup (value->str);
}

static gboolean
is_total (const PlumbCsvRecord *record)
{
  return find_heading (record, "total", find_heading (record, "sum", NO_COLUMN)) != NO_COLUMN;
}

static gboolean
read_rows (const char *text,
           const char *name,
           PlumbTimeSurvey *survey,
           GArray *rows,
           GError **error)
{
  g_autoptr (PlumbCsvReader) reader = plumb_csv_reader_new (text, strlen (text), 0);
  GError *failure = NULL;
  const PlumbCsvRecord *record;
  guint column = NO_COLUMN, date_column = NO_COLUMN, n_skipped = 0;

  while (failure == NULL && (record = plumb_csv_reader_next (reader, &failure)) != NULL)
    {
      Row row = { take_date (survey, record, &date_column), NULL, record->line };

      if (row.date == NULL && rows->len == 0 && !g_ascii_isdigit (*record->fields[0].text)
          && n_skipped++ < MAX_SKIPPED_ROWS)
        {
          column = find_heading (record, name, column);
          continue;
        }

      if (row.date == NULL && is_total (record) && n_skipped++ < MAX_SKIPPED_ROWS)
        continue;

      row.value = take_value (record, column, date_column, plumb_csv_reader_get_separator (reader));
      g_array_append_val (rows, row);

      if (row.date == NULL)
        g_set_error (
            &failure, PLUMB_ERROR, PLUMB_ERROR_INVALID, _ ("Line %zu: “%s” is not a date"),
            row.line,
            plumb_csv_record_get (record, date_column != NO_COLUMN ? date_column : 0)->text);
      else if (row.value == NULL)
        g_set_error (&failure, PLUMB_ERROR, PLUMB_ERROR_AMBIGUOUS,
                     _ ("Line %zu has several values, and no column is headed “%s”"), row.line,
                     name);
      else if (rows->len > PLUMB_MAX_FORECAST_DATES)
        g_set_error (&failure, PLUMB_ERROR, PLUMB_ERROR_TOO_LARGE,
                     _ ("A forecast can have at most %d dates"), PLUMB_MAX_FORECAST_DATES);
    }

  if (failure != NULL)
    g_propagate_error (error, failure);

  return failure == NULL;
}

/* What is typed or pasted follows the locale, but a file may come from anywhere. Commas between its
 * cells show a decimal point, while semicolons show nothing. */
static gboolean
find_decimal_mark (const GArray *rows, char separator, PlumbDecimalMark *mark, GError **error)
{
  PlumbNumberSurvey survey = { 0 };

  for (guint i = 0; i < rows->len; i++)
    plumb_number_survey_add (&survey, g_array_index (rows, Row, i).value, -1);

  *mark = separator == ',' ? PLUMB_DECIMAL_POINT : PLUMB_DECIMAL_UNKNOWN;
  if ((survey.n_point > 0) != (survey.n_comma > 0))
    *mark = survey.n_point > 0 ? PLUMB_DECIMAL_POINT : PLUMB_DECIMAL_COMMA;
  else if (separator == ';' && *survey.doubtful != '\0')
    {
      g_set_error (error, PLUMB_ERROR, PLUMB_ERROR_AMBIGUOUS,
                   _ ("“%s” may have decimals or thousands; write the numbers without marks for "
                      "thousands, and with more or fewer than three decimals"),
                   survey.doubtful);
      return FALSE;
    }

  return TRUE;
}

static int
compare_dates (gconstpointer a, gconstpointer b)
{
  const PlumbDatedValue *first = a, *second = b;

  return (first->seconds > second->seconds) - (first->seconds < second->seconds);
}

static gboolean
add_date (GArray *dates,
          const Row *row,
          const PlumbTimeFormat *format,
          PlumbDecimalMark mark,
          const PlumbMetric *metric,
          GError **error)
{
  PlumbDatedValue point = { NAN, NAN };

  if (*row->value == '\0')
    return TRUE;

  if (!plumb_time_parse (format, row->date, -1, &point.seconds))
    {
      g_set_error (error, PLUMB_ERROR, PLUMB_ERROR_INVALID, _ ("“%s” is not a date"), row->date);
      return FALSE;
    }
  if (!plumb_metric_read_quantity (metric, row->value, mark, &point.value, error))
    return FALSE;

  for (guint i = 0; i < dates->len; i++)
    if (g_array_index (dates, PlumbDatedValue, i).seconds == point.seconds)
      {
        g_set_error (error, PLUMB_ERROR, PLUMB_ERROR_INVALID, _ ("“%s” comes twice"), row->date);
        return FALSE;
      }

  g_array_append_val (dates, point);

  return TRUE;
}

GArray *
plumb_forecast_parse_dates (const PlumbMetric *metric, const char *text, GError **error)
{
  g_autoptr (PlumbTimeSurvey) survey = plumb_time_survey_new ();
  g_autoptr (GArray) rows = g_array_new (FALSE, FALSE, sizeof (Row));
  g_autoptr (GArray) dates = g_array_new (FALSE, FALSE, sizeof (PlumbDatedValue));
  PlumbTimeFormat format = { 0 };
  PlumbDecimalMark mark;

  g_array_set_clear_func (rows, (GDestroyNotify) clear_row);
  if (!read_rows (text, metric->name, survey, rows, error))
    return NULL;

  if (rows->len > 0 && !plumb_time_survey_decide (survey, PLUMB_DATE_ORDER_UNKNOWN, &format, NULL))
    {
      g_set_error_literal (error, PLUMB_ERROR, PLUMB_ERROR_AMBIGUOUS,
                           _ ("The dates do not show whether the day or the month comes first; "
                              "write them like 2030-12-31"));
      return NULL;
    }

  if (!find_decimal_mark (rows, plumb_csv_detect_separator (text, strlen (text)), &mark, error))
    return NULL;

  for (guint i = 0; i < rows->len; i++)
    if (!add_date (dates, &g_array_index (rows, Row, i), &format, mark, metric, error))
      {
        g_prefix_error (error, _ ("Line %zu: "), g_array_index (rows, Row, i).line);
        return NULL;
      }

  if (dates->len == 0)
    {
      g_set_error_literal (error, PLUMB_ERROR, PLUMB_ERROR_INVALID,
                           _ ("No line has a date and a value"));
      return NULL;
    }

  g_array_sort (dates, compare_dates);

  return g_steal_pointer (&dates);
}

GArray *
plumb_forecast_read_dates (const PlumbMetric *metric, const char *path, GError **error)
{
  g_autoptr (GBytes) bytes = plumb_input_read_text (path, NULL, error);
  g_autofree char *name = plumb_input_get_display_name (path);
  g_autofree char *text = NULL;
  GArray *dates;

  if (bytes == NULL)
    return NULL;

  text = g_strndup (g_bytes_get_data (bytes, NULL), g_bytes_get_size (bytes));
  dates = plumb_forecast_parse_dates (metric, text != NULL ? text : "", error);
  if (dates == NULL)
    g_prefix_error (error, "%s: ", name);

  return dates;
}
