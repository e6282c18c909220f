/* SPDX-License-Identifier: GPL-3.0-or-later */

/* What iostat prints on Linux: reports of an optional time, the processors' shares, and a row for
 * each device. A run's first report holds averages since boot, and is left out. Metrics are named
 * as sar's are. */

#include "config.h"

#include <glib/gi18n.h>
#include <math.h>
#include <string.h>

#include "base/plumb-error.h"
#include "metrics/import/system-tools/plumb-sysstat-activity.h"
#include "metrics/import/system-tools/plumb-tool-readers.h"

#define HEADER                                                                                     \
  "avg-cpu:\\s+%user|\\bDevice:?[ \\t]+(?:tps|r/s|rrqm/s)\\s"                                      \
  "|^[ \\t]*(?:tps|r/s)[ \\t].*\\bDevice\\s*$"

/* "Thu 14 Mar 2026 12:00:00 PM CET" is the longest. */
#define MAX_TIME_FIELDS 7

/* With -y, iostat prints an empty line in place of the first report. */
#define LINES_TO_LATER_REPORT 3

typedef enum
{
  SECTION_NONE,
  SECTION_CPU,
  SECTION_DEVICES,
} Section;

typedef struct
{
  PlumbSeriesBuilder *builder;
  PlumbTimeSurvey *survey;
  char *first_header;
  gsize n_surveyed_times, n_surveyed_reports;
  gboolean has_times;
  gboolean puts_day_first;

  char *host;
  gsize banner_line; /* Until the line after it has been read; then 0. */

  Section section;
  GStrv columns;
  guint n_prefix_fields; /* A time that a script put before each line. */
  gboolean has_name_last;
  char *wrapped_name;           /* A long name stands on a line of its own. */
  GHashTable *series_by_header; /* To a table from each device to an array of guint. */
  GHashTable *series_by_device;
  GHashTable *reported_headers;

  double next_seconds; /* The time that was last read. */
  gboolean has_new_time;
  double seconds;
  gboolean starts_run;
  gboolean is_since_boot;
  guint n_reports;
  guint n_left_out;
  PlumbOccurrences untimed;
} Parser;

static gboolean
is_time (const PlumbToolLines *line, guint n_fields)
{
  PlumbStamp stamp;

  return n_fields > 0 && n_fields <= MAX_TIME_FIELDS
         && plumb_stamp_scan (&stamp, plumb_tool_lines_join (line, 0, n_fields), -1)
         && (stamp.is_number ? plumb_stamp_guess_epoch_unit (stamp.number) == PLUMB_EPOCH_SECONDS
                             : stamp.has_seconds);
}

/* The field at which a header starts, or the number of fields if the line is none. */
static guint
find_header (const PlumbToolLines *line, Section *section)
{
  const guint n_fields = line->record.n_fields;
  const char *last = plumb_tool_lines_get (line, n_fields - 1);

  for (guint i = 0; i + 1 < n_fields && i <= MAX_TIME_FIELDS && !g_ascii_isdigit (*last); i++)
    {
      *section = plumb_tool_lines_has (line, i, "avg-cpu:") ? SECTION_CPU : SECTION_DEVICES;
      if (*section == SECTION_CPU || plumb_tool_lines_has (line, i, "Device")
          || plumb_tool_lines_has (line, i, "Device:")
          || plumb_tool_lines_has (line, i, "Filesystem:")
          || (g_str_has_prefix (last, "Device")
              && (plumb_tool_lines_has (line, i, "tps")
                  || strchr (line->fields[i].text, '/') == line->fields[i].text + 1)
              && !g_ascii_isdigit (*line->fields[i].text)))
        return i;
    }

  return n_fields;
}

static gboolean
survey_time (const PlumbToolLines *line, gpointer user_data, GError **error)
{
  Parser *parser = user_data;
  Section section = SECTION_NONE;
  guint first = find_header (line, &section);

  if (is_time (line, first))
    {
      const char *text = plumb_tool_lines_join (line, 0, first);

      parser->n_surveyed_times += plumb_time_survey_add (parser->survey, text, -1);
      parser->puts_day_first |= strchr (text, '/') == NULL;
    }

  if (first < line->record.n_fields)
    {
      const char *header = plumb_tool_lines_join (line, first, line->record.n_fields);

      if (parser->first_header == NULL)
        parser->first_header = g_strdup (header);
      parser->n_surveyed_reports += g_str_equal (header, parser->first_header);
    }

  return TRUE;
}

static gboolean
read_banner (Parser *parser, const PlumbToolLines *line)
{
  for (guint i = 0; i + 2 < line->record.n_fields && i <= MAX_TIME_FIELDS; i++)
    if (plumb_tool_lines_has (line, i, "Linux") && *line->fields[i + 2].text == '(')
      {
        const char *host = line->fields[i + 2].text + 1;

        g_free (parser->host);
        parser->host = g_strdup_printf ("%.*s/", (int) strcspn (host, ")"), host);
        parser->banner_line = line->record.line;
        parser->starts_run = TRUE;
        parser->section = SECTION_NONE;
        g_hash_table_remove_all (parser->series_by_header);
        g_hash_table_remove_all (parser->reported_headers);
        return TRUE;
      }

  return FALSE;
}

/* A script may print the date and then run iostat for two reports, so the first leaves its time to
 * the second. A report whose time was lost must not pass for the one before. */
static void
start_report (Parser *parser, const PlumbToolLines *line)
{
  g_hash_table_remove_all (parser->reported_headers);
  parser->is_since_boot = parser->starts_run;
  parser->starts_run = FALSE;
  parser->n_left_out += parser->is_since_boot;
  if (parser->is_since_boot)
    return;

  parser->seconds = !parser->has_times     ? parser->n_reports
                    : parser->has_new_time ? parser->next_seconds
                                           : NAN;
  parser->has_new_time = FALSE;
  parser->n_reports++;
  if (isnan (parser->seconds))
    plumb_occurrences_add (&parser->untimed, line->record.line);
}

static void
read_header (Parser *parser, const PlumbToolLines *line, Section section, guint first)
{
  const guint n_fields = line->record.n_fields;
  const char *header;

  parser->section = section;
  parser->n_prefix_fields = first;
  parser->has_name_last = g_str_has_prefix (plumb_tool_lines_get (line, n_fields - 1), "Device");
  header = plumb_tool_lines_join (line, first + !parser->has_name_last,
                                  n_fields - parser->has_name_last);

  /* With -h, a report has several tables of devices, but no header comes twice. */
  if (g_hash_table_size (parser->reported_headers) == 0
      || g_hash_table_contains (parser->reported_headers, header))
    start_report (parser, line);
  g_hash_table_add (parser->reported_headers, g_strdup (header));

  g_strfreev (parser->columns);
  parser->columns = g_strsplit (header, " ", -1);
  parser->series_by_device = g_hash_table_lookup (parser->series_by_header, header);
  if (parser->series_by_device == NULL)
    {
      parser->series_by_device =
          g_hash_table_new_full (g_str_hash, g_str_equal, g_free, (GDestroyNotify) g_array_unref);
      g_hash_table_insert (parser->series_by_header, g_strdup (header), parser->series_by_device);
    }
}

static const GArray *
get_series (Parser *parser, const char *device)
{
  GArray *series = g_hash_table_lookup (parser->series_by_device, device);

  if (series != NULL)
    return series;

  series = g_array_new (FALSE, FALSE, sizeof (guint));
  g_hash_table_insert (parser->series_by_device, g_strdup (device), series);
  for (GStrv column = parser->columns; *column != NULL; column++)
    {
      g_autofree char *name =
          g_strconcat (parser->host, parser->section == SECTION_CPU ? "CPU/" : "DEV/", device, "/",
                       *column, NULL);
      guint number = plumb_series_builder_declare (parser->builder, name,
                                                   **column == '%' ? "%" : NULL, PLUMB_KIND_GAUGE);

      g_array_append_val (series, number);
    }

  return series;
}

static gboolean
read_row (Parser *parser, const PlumbToolLines *line, GError **error)
{
  const guint n_columns = g_strv_length (parser->columns), n_fields = line->record.n_fields;
  g_autofree char *wrapped_name = g_steal_pointer (&parser->wrapped_name);
  const gboolean has_name =
      parser->section == SECTION_DEVICES && n_fields > parser->n_prefix_fields + n_columns;
  const char *device = parser->section == SECTION_CPU ? "all" : wrapped_name;
  guint first = parser->n_prefix_fields;
  const GArray *series;

  if (n_fields == first + 1 && parser->section == SECTION_DEVICES && !line->is_unfinished)
    parser->wrapped_name = g_strdup (plumb_tool_lines_get (line, first));

  /* What a script wrote between the reports has words where a row has numbers. */
  if (n_fields <= first + 1
      || !g_ascii_isdigit (*plumb_tool_lines_get (line, n_fields - 1 - parser->has_name_last))
      || !g_ascii_isdigit (*plumb_tool_lines_get (line, first + !parser->has_name_last)))
    return TRUE;

  if (has_name)
    device = plumb_tool_lines_get (line, parser->has_name_last ? n_fields - 1 : first++);
  if (device == NULL || n_fields != parser->n_prefix_fields + n_columns + has_name)
    return plumb_tool_lines_reject (line, error);

  series = get_series (parser, device);

  return plumb_sysstat_check_unrounded (line, first, series, error)
         && (parser->is_since_boot
             || plumb_tool_lines_add_row (line, first, series, parser->seconds, parser->builder,
                                          error));
}

static gboolean
read_line (const PlumbToolLines *line, gpointer user_data, GError **error)
{
  Parser *parser = user_data;
  Section section = SECTION_NONE;
  guint first = find_header (line, &section);

  if (parser->banner_line != 0 && line->record.line == parser->banner_line + LINES_TO_LATER_REPORT)
    parser->starts_run = FALSE;
  parser->banner_line = 0;

  if (is_time (line, first))
    {
      if (parser->has_times
          && !plumb_tool_lines_read_time (line, &line->reading->options->time,
                                          plumb_tool_lines_join (line, 0, first),
                                          &parser->next_seconds, error))
        return FALSE;
      if (first == line->record.n_fields)
        {
          parser->section = SECTION_NONE;
          g_hash_table_remove_all (parser->reported_headers);
        }
      parser->has_new_time = TRUE;
    }

  if (first < line->record.n_fields)
    {
      read_header (parser, line, section, first);
      return TRUE;
    }

  return read_banner (parser, line) || parser->section == SECTION_NONE
         || read_row (parser, line, error);
}

static gboolean
recognise (const char *text, gsize length)
{
  return plumb_tool_text_matches (text, length, HEADER);
}

static gboolean
read_reports (PlumbReading *reading, Parser *parser, GError **error)
{
  if (!plumb_tool_lines_decide_numbers (reading, ' ', error)
      || !plumb_tool_lines_for_each (reading, ' ', survey_time, parser, error))
    return FALSE;

  /* One date above a whole run does not say when each report was made. */
  parser->has_times =
      parser->n_surveyed_times > 0 && 2 * parser->n_surveyed_times >= parser->n_surveyed_reports;
  if ((parser->has_times
       && !plumb_reading_decide_times (
           reading, parser->survey,
           parser->puts_day_first ? PLUMB_DATE_ORDER_DMY : PLUMB_DATE_ORDER_MDY, error))
      || !plumb_tool_lines_for_each (reading, ' ', read_line, parser, error))
    return FALSE;

  if (parser->n_reports == 0)
    g_set_error_literal (
        error, PLUMB_ERROR, PLUMB_ERROR_TOO_LITTLE,
        _ ("There are only averages since boot; give iostat an interval, as in “iostat -tx 10”"));

  return parser->n_reports > 0;
}

static gboolean
read_iostat (PlumbReading *reading, GError **error)
{
  g_autoptr (PlumbSeriesBuilder) builder = plumb_series_builder_new ();
  g_autoptr (PlumbTimeSurvey) survey = plumb_time_survey_new ();
  g_autoptr (GHashTable) series =
      g_hash_table_new_full (g_str_hash, g_str_equal, g_free, (GDestroyNotify) g_hash_table_unref);
  g_autoptr (GHashTable) headers = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  Parser parser = { builder,
                    survey,
                    .host = g_strdup (""),
                    .series_by_header = series,
                    .reported_headers = headers,
                    .next_seconds = NAN,
                    .starts_run = TRUE };
  gboolean is_read = read_reports (reading, &parser, error);

  g_free (parser.first_header);
  g_free (parser.host);
  g_free (parser.wrapped_name);
  g_strfreev (parser.columns);
  if (!is_read)
    return FALSE;

  reading->samples->has_clock = parser.has_times;
  if (parser.n_left_out > 0)
    plumb_samples_add_note (reading->samples,
                            _ ("The first row of each run averages since boot, and was left out."));
  if (parser.untimed.count > 0)
    plumb_samples_add_note (
        reading->samples,
        ngettext ("%zu row has no time or no values, and is left out (line %zu).",
                  "%zu rows have no time or no values, and are left out (such as line %zu).",
                  parser.untimed.count),
        parser.untimed.count, parser.untimed.first_line);
  if (!parser.has_times)
    plumb_samples_add_note (reading->samples,
                            _ ("The reports have no times; “iostat -t” writes them."));

  return plumb_series_builder_finish (builder, reading, error);
}

const PlumbReader plumb_reader_iostat = { N_ ("sysstat (iostat)"), FALSE, recognise, read_iostat,
                                          .needs_whole_file = TRUE };
