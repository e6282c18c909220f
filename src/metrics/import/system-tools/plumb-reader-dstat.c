/* SPDX-License-Identifier: GPL-3.0-or-later */

/* What dstat, dool and pcp-dstat write with --output. Each run has a banner, a row of groups, a row
 * of columns and a row of averages since boot. Its times have no year, or are not there at all. */

#include "config.h"

#include <glib/gi18n.h>
#include <math.h>
#include <string.h>

#include "base/plumb-error.h"
#include "metrics/import/reading/plumb-series-builder.h"
#include "metrics/import/system-tools/plumb-tool-lines.h"
#include "metrics/import/system-tools/plumb-tool-readers.h"

#define COMMAND_LINE "^\"?Cmdline:\"?([,;\t|]).*Date:"
#define SCREEN_HEADER "-(?:total-cpu-usage|total-usage|dsk/total|net/total|memory-usage)-"
#define YEARLESS_TIME "^(\\d\\d?|\\p{L}+)-(\\d\\d?) (\\d+:.*)"
#define OPTION_WITH_VALUE "^(?:-[a-zA-Z]*[CDIMNSo]|--output|--pidfile|--diskset)$"

#define NO_COLUMN G_MAXUINT
#define MAX_TIME_BYTES 128
#define MAX_SETBACK_SECONDS (2 * 86400.0)

typedef enum
{
  STAGE_BANNER,
  STAGE_GROUPS,
  STAGE_COLUMNS,
  STAGE_BOOT_AVERAGES,
  STAGE_ROWS,
} Stage;

typedef struct
{
  PlumbSeriesBuilder *builder;
  GRegex *yearless;
  Stage stage;
  gboolean has_bit_rates;
  gboolean lacks_times;

  /* Of the current run. */
  char *host;
  gboolean counts_bytes;
  PlumbTimeFormat format;
  double delay_seconds;
  double seconds;
  int year;
  GPtrArray *names; /* By column; NULL for a column that holds no metric. */
  GArray *series;
  guint time_column;
  gboolean is_epoch;
  char *day;  /* Of the last row, as it was written, with the blank after it. */
  char *date; /* The same in full. */
} Parser;

static void
clear_parser (Parser *parser)
{
  plumb_series_builder_free (parser->builder);
  g_regex_unref (parser->yearless);
  g_free (parser->host);
  g_free (parser->day);
  g_free (parser->date);
  g_clear_pointer (&parser->format.zone, g_time_zone_unref);
  g_ptr_array_unref (parser->names);
  g_array_unref (parser->series);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Parser, clear_parser)

/* The delay is the first operand. */
static double
find_delay_seconds (const char *command)
{
  g_auto (GStrv) words = g_strsplit (command, " ", -1);
  guint64 seconds;

  for (guint i = 1; words[0] != NULL && words[i] != NULL; i++)
    if (g_ascii_string_to_unsigned (words[i], 10, 1, G_MAXINT, &seconds, NULL)
        && !g_regex_match_simple (OPTION_WITH_VALUE, words[i - 1], 0, 0))
      return (double) seconds;

  return 1;
}

static gboolean
start_run (Parser *parser, const PlumbToolLines *line, GError **error)
{
  const char *command = plumb_tool_lines_get (line, 1);
  g_autofree char *date = g_strdup (plumb_tool_lines_get (line, line->record.n_fields - 1));
  char *zone_name = strrchr (date, ' ');
  g_autoptr (GDateTime) start = NULL;
  g_autoptr (GDateTime) local_start = NULL;

  if (zone_name != NULL && !g_ascii_isdigit (zone_name[1]))
    *zone_name++ = '\0';
  else
    zone_name = NULL;

  g_clear_pointer (&parser->format.zone, g_time_zone_unref);
  parser->format = line->reading->options->time;
  parser->format.zone = plumb_tool_choose_zone (line->reading, zone_name);
  parser->delay_seconds = find_delay_seconds (command);
  parser->counts_bytes = !g_regex_match_simple ("^\\S*dool", command, 0, 0)
                         || strstr (command, " --bytes") != NULL
                         || strstr (command, " --dstat") != NULL;
  parser->seconds = NAN;
  parser->stage = STAGE_GROUPS;
  g_clear_pointer (&parser->day, g_free);
  if (!plumb_tool_lines_read_time (line, &parser->format, date, &parser->seconds, error))
    return FALSE;

  start = g_date_time_new_from_unix_utc ((gint64) parser->seconds);
  local_start = start != NULL ? g_date_time_to_timezone (start, parser->format.zone) : NULL;
  parser->year = local_start != NULL ? g_date_time_get_year (local_start) : 0;

  return TRUE;
}

/* A group is named only above its first column. */
static void
read_groups (Parser *parser, const PlumbToolLines *line)
{
  g_ptr_array_set_size (parser->names, 0);
  for (guint i = 0; i < line->record.n_fields; i++)
    g_ptr_array_add (parser->names, g_strdup (line->fields[i].text));
}

static void
read_columns (Parser *parser, const PlumbToolLines *line)
{
  g_autoptr (GPtrArray) groups = g_steal_pointer (&parser->names);
  const char *group = "";

  parser->names = g_ptr_array_new_with_free_func (g_free);
  parser->time_column = NO_COLUMN;
  parser->is_epoch = FALSE;

  for (guint i = 0; i < line->record.n_fields; i++)
    {
      const char *column = line->fields[i].text;
      gboolean is_epoch = plumb_tool_lines_has (line, i, "epoch");
      gboolean is_time = is_epoch || plumb_tool_lines_has (line, i, "time")
                         || plumb_tool_lines_has (line, i, "date/time");

      if (i < groups->len && *(const char *) g_ptr_array_index (groups, i) != '\0')
        group = g_ptr_array_index (groups, i);
      if (g_str_has_prefix (column, group) && column[strlen (group)] == ':')
        column += strlen (group) + 1;

      if (is_time && !parser->is_epoch)
        {
          parser->time_column = i;
          parser->is_epoch = is_epoch;
        }

      g_ptr_array_add (parser->names, is_time ? NULL : g_strconcat (group, "/", column, NULL));
    }

  parser->lacks_times |= parser->time_column == NO_COLUMN;
}

/* The plug-ins that name the busiest process write text. */
static void
declare_series (Parser *parser, PlumbSamples *samples)
{
  g_array_set_size (parser->series, parser->names->len);
  for (guint i = 0; i < parser->names->len; i++)
    {
      const char *column = g_ptr_array_index (parser->names, i);
      g_autofree char *name = NULL;
      const char *unit = NULL;

      g_array_index (parser->series, guint, i) = PLUMB_NO_SERIES;
      if (column == NULL)
        continue;

      if (g_str_has_prefix (column, "most expensive"))
        {
          plumb_samples_add_note (samples, _ ("The column “%s” holds text, and was left out."),
                                  column);
          continue;
        }

      if (g_str_has_prefix (column, "dsk/") || g_str_has_prefix (column, "net/"))
        {
          gboolean is_rate = g_regex_match_simple ("/(?:read|writ|recv|send)$", column, 0, 0);

          unit = is_rate && parser->counts_bytes ? "B/s" : NULL;
          parser->has_bit_rates |= is_rate && !parser->counts_bytes;
        }
      else if (g_str_has_prefix (column, "memory usage/"))
        unit = "B";
      else if (g_regex_match_simple ("^(?:total|cpu\\d+) (?:cpu )?usage/", column, 0, 0))
        unit = "%";

      name = g_strconcat (parser->host != NULL ? parser->host : "dstat", "/", column, NULL);
      g_array_index (parser->series, guint, i) =
          plumb_series_builder_declare (parser->builder, name, unit, PLUMB_KIND_GAUGE);
    }
}

/* dstat writes "31-12 23:59:59", and dool "Dec-31 23:59:59". */
static gboolean
read_yearless_time (Parser *parser, const GMatchInfo *match)
{
  g_autofree char *first = g_match_info_fetch (match, 1);
  g_autofree char *second = g_match_info_fetch (match, 2);
  g_autofree char *clock = g_match_info_fetch (match, 3);
  gboolean is_day_first =
      g_ascii_isdigit (*first) && parser->format.date_order != PLUMB_DATE_ORDER_MDY;
  PlumbTimeFormat format = { .date_order = PLUMB_DATE_ORDER_DMY, .zone = parser->format.zone };

  for (int year = parser->year; year <= parser->year + 1; year++)
    {
      g_autofree char *date = g_strdup_printf ("%s-%s-%d ", is_day_first ? first : second,
                                               is_day_first ? second : first, year);
      g_autofree char *text = g_strconcat (date, clock, NULL);
      double seconds = parser->seconds;

      if (!plumb_time_parse (&format, text, -1, &seconds)
          || seconds < parser->seconds - MAX_SETBACK_SECONDS)
        continue;

      /* The first row is written as the run starts, so a later date was read the wrong way round.
       */
      if (parser->stage == STAGE_BOOT_AVERAGES && seconds > parser->seconds + MAX_SETBACK_SECONDS)
        return FALSE;

      parser->seconds = seconds;
      parser->year = year;
      g_free (parser->day);
      g_free (parser->date);
      parser->day = g_strconcat (first, "-", second, " ", NULL);
      parser->date = g_steal_pointer (&date);
      return TRUE;
    }

  return FALSE;
}

static gboolean
read_time (Parser *parser, const PlumbToolLines *line, GError **error)
{
  const char *text = plumb_tool_lines_get (line, parser->time_column);
  g_autoptr (GMatchInfo) match = NULL;

  if (parser->time_column == NO_COLUMN)
    {
      parser->seconds += parser->stage == STAGE_ROWS ? parser->delay_seconds : 0;
      return TRUE;
    }

  if (parser->day != NULL && g_str_has_prefix (text, parser->day))
    {
      PlumbTimeFormat format = { .date_order = PLUMB_DATE_ORDER_DMY, .zone = parser->format.zone };
      char full[MAX_TIME_BYTES];

      g_strlcpy (full, parser->date, sizeof full);
      g_strlcat (full, text + strlen (parser->day), sizeof full);

      return plumb_tool_lines_read_time (line, &format, full, &parser->seconds, error);
    }

  if (parser->is_epoch || !g_regex_match (parser->yearless, text, 0, &match))
    return plumb_tool_lines_read_time (line, &parser->format, text, &parser->seconds, error);

  return read_yearless_time (parser, match)
         || plumb_reading_ask (line->reading, PLUMB_IMPORT_OPTION_DATE_ORDER, error,
                               _ ("“%s” does not follow the date in the banner; "
                                  "the month may come first"),
                               text);
}

static gboolean
has_digit (const PlumbToolLines *line)
{
  for (guint i = 0; i < line->record.n_fields; i++)
    if (g_ascii_isdigit (*line->fields[i].text)
        || strpbrk (line->fields[i].text, "0123456789") != NULL)
      return TRUE;

  return FALSE;
}

static gboolean
read_row (Parser *parser, const PlumbToolLines *line, GError **error)
{
  if (!has_digit (line))
    return TRUE;

  if (line->n_written < parser->names->len || line->record.n_fields > parser->names->len
      || (line->is_unfinished && parser->time_column == parser->names->len - 1
          && line->fields[parser->time_column].length
                 < strlen (parser->is_epoch ? "1773489600" : "14-03 12:00:00")))
    return plumb_tool_lines_reject (line, error);

  if (!read_time (parser, line, error))
    return FALSE;

  if (parser->stage == STAGE_BOOT_AVERAGES)
    {
      declare_series (parser, line->reading->samples);
      parser->stage = STAGE_ROWS;
      return TRUE;
    }

  return plumb_tool_lines_add_row (line, 0, parser->series, parser->seconds, parser->builder,
                                   error);
}

static gboolean
read_line (const PlumbToolLines *line, gpointer user_data, GError **error)
{
  Parser *parser = user_data;

  if (plumb_tool_lines_has (line, 0, "Cmdline:"))
    return start_run (parser, line, error);

  if (plumb_tool_lines_has (line, 0, "Host:"))
    {
      g_free (parser->host);
      parser->host = g_strdup (plumb_tool_lines_get (line, 1));
      parser->stage = STAGE_BANNER;
    }
  else if (!g_ascii_isdigit (*line->fields[0].text)
           && strcasestr (line->fields[0].text, " CSV output") != NULL)
    parser->stage = STAGE_BANNER;
  else if (parser->stage >= STAGE_BOOT_AVERAGES)
    return read_row (parser, line, error);
  else if (parser->stage != STAGE_BANNER)
    (parser->stage++ == STAGE_GROUPS ? read_groups : read_columns) (parser, line);

  return TRUE;
}

static gboolean
recognise (const char *text, gsize length)
{
  return plumb_tool_text_matches (text, length, COMMAND_LINE "|" SCREEN_HEADER);
}

static gboolean
read_dstat (PlumbReading *reading, GError **error)
{
  char separator = plumb_tool_text_find_separator (reading->text, reading->length, COMMAND_LINE);
  g_auto (Parser) parser = {
    .builder = plumb_series_builder_new (),
    .yearless = g_regex_new (YEARLESS_TIME, G_REGEX_OPTIMIZE, 0, NULL),
    .names = g_ptr_array_new_with_free_func (g_free),
    .series = g_array_new (FALSE, FALSE, sizeof (guint)),
  };

  if (separator == '\0')
    {
      g_set_error_literal (error, PLUMB_ERROR, PLUMB_ERROR_INVALID,
                           _ ("This is what dstat or dool shows on the screen, where "
                              "values are rounded; record with its --output option instead"));
      return FALSE;
    }

  if (!plumb_tool_lines_decide_numbers (reading, separator, error)
      || !plumb_tool_lines_for_each (reading, separator, read_line, &parser, error))
    return FALSE;

  plumb_samples_add_note (reading->samples,
                          _ ("The first row of each run averages since boot, and was left out."));
  if (parser.lacks_times)
    plumb_samples_add_note (reading->samples, _ ("The rows have no times, so they were counted "
                                                 "from the date and the delay in the banner."));
  if (parser.has_bit_rates)
    plumb_samples_add_note (reading->samples,
                            _ ("Without --bytes, dool writes disk and network rates "
                               "in bits per second. They were kept as they are."));

  return plumb_series_builder_finish (parser.builder, reading, error);
}

const PlumbReader plumb_reader_dstat = { N_ ("dstat or dool"), FALSE, recognise, read_dstat };
