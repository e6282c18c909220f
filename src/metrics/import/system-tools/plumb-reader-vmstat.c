/* SPDX-License-Identifier: GPL-3.0-or-later */

/* What vmstat prints on Linux: with -t, with a time that a script put before or after each line, or
 * with none. A run's first row holds averages since boot, and is left out. */

#include "config.h"

#include <glib/gi18n.h>
#include <math.h>
#include <string.h>

#include "base/plumb-error.h"
#include "metrics/import/reading/plumb-series-builder.h"
#include "metrics/import/system-tools/plumb-tool-lines.h"
#include "metrics/import/system-tools/plumb-tool-readers.h"

#define HEADER "swpd(?: |\u00a0)+free(?: |\u00a0)+(?:buff|inact)"

#define MIN_ROW_NUMBERS 8

/* Times are whole seconds, and the interval drifts. */
#define STEP_TOLERANCE_SECONDS 1.0

/* How little the averages since boot move from one run to the next. */
#define BOOT_AVERAGE_TOLERANCE 0.02

static const char *const groups[][2] = {
  { "procs", " r b " },    { "memory", " swpd free buff cache inact active " },
  { "swap", " si so " },   { "io", " bi bo " },
  { "system", " in cs " }, { "cpu", " us sy id wa st gu " },
};

typedef struct
{
  PlumbSeriesBuilder *builder;
  PlumbTimeSurvey *survey; /* Only in the first pass. */
  PlumbTimeFormat format;
  char *zone_name;
  gboolean has_times;

  GArray *series; /* guint, by column. */
  guint interrupts_column;
  gboolean has_prefix;

  gboolean follows_header;
  double seconds;
  double step_seconds;
  double boot_averages[2]; /* Interrupts and context switches. */
  guint n_rows;
} Parser;

static const char *
find_group (const char *column)
{
  g_autofree char *lower = g_ascii_strdown (column, -1);
  g_autofree char *word = g_strconcat (" ", lower, " ", NULL);

  for (gsize i = 0; i < G_N_ELEMENTS (groups); i++)
    if (strstr (groups[i][1], word) != NULL)
      return groups[i][0];

  return NULL;
}

static void
read_header (Parser *parser, const PlumbToolLines *line)
{
  const char *group;
  guint first = 0, index;

  while (first < line->record.n_fields && !plumb_tool_lines_has (line, first + 2, "swpd"))
    first++;
  if (first == line->record.n_fields)
    return;

  g_array_set_size (parser->series, 0);
  for (index = first; (group = find_group (plumb_tool_lines_get (line, index))) != NULL; index++)
    {
      g_autofree char *name = g_strconcat (group, "/", plumb_tool_lines_get (line, index), NULL);
      guint series = plumb_series_builder_declare (
          parser->builder, name, g_str_equal (group, "cpu") ? "%" : NULL, PLUMB_KIND_GAUGE);

      if (plumb_tool_lines_has (line, index, "in"))
        parser->interrupts_column = parser->series->len;
      g_array_append_val (parser->series, series);
    }

  if (parser->zone_name == NULL && index + 1 == line->record.n_fields)
    parser->zone_name = g_strdup (plumb_tool_lines_get (line, index));
  parser->has_prefix = first > 0;
  parser->follows_header = TRUE;
}

static gboolean
is_whole_number (const char *text)
{
  const char *end = text;

  while (*end >= '0' && *end <= '9')
    end++;

  return end > text && *end == '\0';
}

/* Titles, and a script's marks between runs, are no rows. */
static gboolean
is_row (const PlumbToolLines *line)
{
  guint n_numbers = 0;

  for (guint i = 0; i < line->record.n_fields && n_numbers < MIN_ROW_NUMBERS; i++)
    n_numbers += is_whole_number (line->fields[i].text);

  return n_numbers >= MIN_ROW_NUMBERS;
}

/* The header comes again both after each screenful and where another run was appended. A new run
 * breaks the rhythm, or repeats the averages that the run before it began with. */
static gboolean
starts_run (Parser *parser, const PlumbToolLines *line, guint first, double gap_seconds)
{
  gboolean keeps_rhythm =
      islessequal (fabs (gap_seconds - parser->step_seconds), STEP_TOLERANCE_SECONDS)
      && gap_seconds > 0;
  gboolean repeats_averages = TRUE;
  double averages[2];

  for (guint i = 0; i < G_N_ELEMENTS (averages); i++)
    {
      guint index = first + parser->interrupts_column + i;

      averages[i] =
          index < line->n_written && plumb_tool_lines_parse (line, index) == PLUMB_CELL_NUMBER
              ? line->values[index]
              : NAN;
      repeats_averages &=
          fabs (averages[i] - parser->boot_averages[i]) <= BOOT_AVERAGE_TOLERANCE * averages[i];
    }

  if (keeps_rhythm && !repeats_averages)
    return FALSE;

  memcpy (parser->boot_averages, averages, sizeof averages);

  return TRUE;
}

static gboolean
add_row (Parser *parser, const PlumbToolLines *line, guint first, double seconds, GError **error)
{
  double gap_seconds = seconds - parser->seconds;
  gboolean follows_header = parser->follows_header;

  parser->seconds = seconds;
  parser->follows_header = FALSE;
  if (!follows_header)
    parser->step_seconds = gap_seconds;
  else if (starts_run (parser, line, first, gap_seconds))
    return TRUE;

  parser->n_rows++;

  return plumb_tool_lines_add_row (line, first, parser->series, seconds, parser->builder, error);
}

static gboolean
read_line (const PlumbToolLines *line, gpointer user_data, GError **error)
{
  Parser *parser = user_data;
  guint n_fields = line->record.n_fields, n_columns = parser->series->len, first;
  double seconds = parser->seconds;
  const char *time;

  if (!is_row (line))
    {
      read_header (parser, line);
      return TRUE;
    }

  if (n_columns == 0)
    {
      plumb_samples_add_note (line->reading->samples,
                              _ ("The rows above the first header were left out."));
      return TRUE;
    }

  if (n_fields < n_columns + (parser->has_times ? 1 : 0))
    return parser->survey != NULL || plumb_tool_lines_reject (line, error);

  first = parser->has_prefix || !is_whole_number (line->fields[0].text) ? n_fields - n_columns : 0;
  time = first > 0 ? plumb_tool_lines_join (line, 0, first)
                   : plumb_tool_lines_join (line, n_columns, n_fields);

  /* A time that is cut short would still read as one. */
  if (line->is_unfinished && first == 0 && parser->zone_name != NULL
      && strlen (time) < strlen ("2026-03-14 12:00:00"))
    return parser->survey != NULL || plumb_tool_lines_reject (line, error);

  if (parser->survey != NULL)
    {
      parser->has_times |= *time != '\0' && plumb_time_survey_add (parser->survey, time, -1);

      /* The tool's own times have one reading. */
      return !parser->has_times || parser->zone_name == NULL;
    }

  if (*time == '\0')
    seconds = isnan (seconds) ? -1 : seconds + 1;
  else if (!plumb_tool_lines_read_time (line, &parser->format, time, &seconds, error))
    return FALSE;

  return add_row (parser, line, first, seconds, error);
}

static gboolean
read_rows (PlumbReading *reading, Parser *parser, GError **error)
{
  g_autoptr (PlumbTimeSurvey) survey = plumb_time_survey_new ();
  g_autoptr (GTimeZone) zone = NULL;

  parser->survey = survey;
  if (!plumb_tool_lines_for_each (reading, ' ', read_line, parser, error))
    return FALSE;

  if (parser->has_times && parser->zone_name != NULL)
    zone = plumb_tool_choose_zone (reading, parser->zone_name);
  else if (parser->has_times
           && !plumb_reading_decide_times (reading, survey, PLUMB_DATE_ORDER_UNKNOWN, error))
    return FALSE;

  parser->survey = NULL;
  parser->format = reading->options->time;
  if (zone != NULL)
    parser->format.zone = zone;
  g_array_set_size (parser->series, 0);

  return plumb_tool_lines_for_each (reading, ' ', read_line, parser, error);
}

static gboolean
recognise (const char *text, gsize length)
{
  return plumb_tool_text_matches (text, length, HEADER);
}

static gboolean
read_vmstat (PlumbReading *reading, GError **error)
{
  g_autoptr (PlumbSeriesBuilder) builder = plumb_series_builder_new ();
  g_autoptr (GArray) series = g_array_new (FALSE, FALSE, sizeof (guint));
  Parser parser = { builder, .series = series, .seconds = NAN, .step_seconds = NAN };
  gboolean is_read = read_rows (reading, &parser, error);

  g_free (parser.zone_name);
  if (!is_read)
    return FALSE;

  if (parser.n_rows == 0)
    {
      g_set_error_literal (
          error, PLUMB_ERROR, PLUMB_ERROR_TOO_LITTLE,
          _ ("There are only averages since boot; give vmstat an interval, as in “vmstat -t 10”"));
      return FALSE;
    }

  reading->samples->has_clock = parser.has_times;
  plumb_samples_add_note (reading->samples,
                          _ ("The first row of each run averages since boot, and was left out."));
  if (!parser.has_times)
    plumb_samples_add_note (reading->samples,
                            _ ("The rows have no times; “vmstat -t” writes them."));

  return plumb_series_builder_finish (builder, reading, error);
}

const PlumbReader plumb_reader_vmstat = { N_ ("vmstat"), FALSE, recognise, read_vmstat };
