/* SPDX-License-Identifier: GPL-3.0-or-later */

/* What "sadf -d" prints: for each activity a header, then rows of host;interval;time;values. */

#include "config.h"

#include <glib/gi18n.h>
#include <math.h>
#include <string.h>

#include "base/plumb-error.h"
#include "metrics/import/system-tools/plumb-sysstat-activity.h"
#include "metrics/import/system-tools/plumb-tool-readers.h"

#define HEADER "^[\" ]*#? ?hostname[\" ]*([;,\t|])[\" ]*interval[\" ]*\\1[\" ]*timestamp"

/* The same after a spreadsheet has moved the columns. Any table could have them without the #. */
#define MOVED_HEADER                                                                               \
  "^(?=.*# hostname\\b)(?=.*\\binterval\\b)(?=.*\\btimestamp\\b)[^;,\t|\r\n]*([;,\t|])"

/* Without -d, sadf prints one value a line, and no header. */
#define WITHOUT_D                                                                                  \
  "\\A\\S+\t-?\\d+\t[\\d-]+ [\\d:]+ UTC\t(?:LINUX-RESTART|[^\t]+\t[^\t]+\t[\\d.,]+$)"

#define N_LAYOUT_FIELDS 3

/* Where a line says whose values it holds. */
typedef struct
{
  guint host, interval, time;
} Layout;

typedef struct
{
  PlumbSeriesBuilder *builder;
  PlumbTimeSurvey *survey;
  Layout layout;
  PlumbSysstatActivity *activity;
  GString *time_text;
  double seconds;
  char *zone_name;
} Parser;

/* Leaves @index as it is if no field holds @word. */
static gboolean
find_field (const PlumbToolLines *line, const char *word, guint *index)
{
  for (guint i = 0; i < line->record.n_fields; i++)
    if (strcasestr (line->fields[i].text, word) != NULL)
      {
        *index = i;
        return TRUE;
      }

  return FALSE;
}

/* Whether the line is a header, whose layout then holds for the rows below. One heading may have
 * been retyped: to miss a header would file its rows under the one before. */
static gboolean
take_layout (Parser *parser, const PlumbToolLines *line)
{
  Layout layout = parser->layout;
  int n_found = find_field (line, "hostname", &layout.host)
                + find_field (line, "interval", &layout.interval)
                + find_field (line, "timestamp", &layout.time);
  gboolean is_header = n_found >= 2 && !plumb_tool_lines_has (line, parser->layout.interval, "-1");

  if (is_header)
    parser->layout = layout;

  return is_header;
}

/* Restarts and comments have an interval of -1. */
static gboolean
is_row (const Parser *parser, const PlumbToolLines *line)
{
  return g_ascii_isdigit (*plumb_tool_lines_get (line, parser->layout.interval));
}

/* sadf's own dates are unambiguous. Only after a spreadsheet has rewritten them does it take a
 * survey to tell day from month. */
static gboolean
survey_times (const PlumbToolLines *line, gpointer user_data, GError **error)
{
  Parser *parser = user_data;
  const char *time = plumb_tool_lines_get (line, parser->layout.time);

  if (is_row (parser, line))
    return !plumb_time_survey_add (parser->survey, time, -1) || strspn (time, "0123456789") < 4;

  take_layout (parser, line);

  return TRUE;
}

static gboolean
read_header (Parser *parser, const PlumbToolLines *line, GError **error)
{
  g_clear_pointer (&parser->activity, plumb_sysstat_activity_free);
  parser->activity = plumb_sysstat_activity_new (line, 0, error);
  parser->seconds = NAN;
  g_string_truncate (parser->time_text, 0);

  return parser->activity != NULL;
}

/* With -t or -T, sadf follows a local time with the name that its zone has in winter. */
static gboolean
read_time (Parser *parser, const PlumbToolLines *line, const char *time, GError **error)
{
  PlumbTimeFormat format = line->reading->options->time;
  const char *name = strrchr (time, ' ');
  g_autoptr (GTimeZone) place = NULL;
  g_autofree char *wall = NULL;

  if (name != NULL && g_strcmp0 (++name, parser->zone_name) != 0)
    {
      place = g_ascii_isalpha (*name) ? plumb_time_zone_find_place (name) : NULL;
      g_clear_pointer (&parser->zone_name, g_free);
      if (place != NULL)
        {
          parser->zone_name = g_strdup (name);
          plumb_reading_name_zone (line->reading, name);
        }
    }

  if (name != NULL && parser->zone_name != NULL)
    {
      time = wall = g_strndup (time, name - time);
      format.zone = plumb_reading_assume_zone (line->reading);
    }

  return plumb_tool_lines_read_time (line, &format, time, &parser->seconds, error);
}

static gboolean
read_line (const PlumbToolLines *line, gpointer user_data, GError **error)
{
  Parser *parser = user_data;
  const char *time = plumb_tool_lines_get (line, parser->layout.time);

  if (!is_row (parser, line))
    return !take_layout (parser, line) || read_header (parser, line, error);

  if (parser->activity == NULL || line->record.n_fields <= N_LAYOUT_FIELDS || *time == '\0')
    return plumb_tool_lines_reject (line, error);

  if (!g_str_equal (time, parser->time_text->str))
    {
      if (!read_time (parser, line, time, error))
        return FALSE;
      g_string_assign (parser->time_text, time);
    }

  return plumb_sysstat_activity_read_row (parser->activity, line, 0,
                                          plumb_tool_lines_get (line, parser->layout.host),
                                          parser->seconds, parser->builder, error);
}

static gboolean
recognise (const char *text, gsize length)
{
  return plumb_tool_text_matches (text, length, HEADER "|" MOVED_HEADER "|" WITHOUT_D);
}

static gboolean
read_sadf (PlumbReading *reading, GError **error)
{
  char separator = plumb_tool_text_find_separator (reading->text, reading->length,
                                                   "(?|" HEADER "|" MOVED_HEADER ")");
  g_autoptr (PlumbTimeSurvey) survey = plumb_time_survey_new ();
  g_autoptr (PlumbSeriesBuilder) builder = plumb_series_builder_new ();
  g_autoptr (GString) time_text = g_string_new (NULL);
  Parser parser = { builder, survey, { 0, 1, 2 }, NULL, time_text, NAN };
  gboolean is_read;

  if (separator == '\0')
    {
      g_set_error_literal (error, PLUMB_ERROR, PLUMB_ERROR_INVALID,
                           _ ("This is sadf’s default output; run it with -d"));
      return FALSE;
    }

  is_read = plumb_tool_lines_decide_numbers (reading, separator, error)
            && plumb_tool_lines_for_each (reading, separator, survey_times, &parser, error)
            && plumb_reading_decide_times (reading, survey, PLUMB_DATE_ORDER_UNKNOWN, error)
            && plumb_tool_lines_for_each (reading, separator, read_line, &parser, error);

  g_clear_pointer (&parser.activity, plumb_sysstat_activity_free);
  g_free (parser.zone_name);

  return is_read && plumb_series_builder_finish (builder, reading, error);
}

const PlumbReader plumb_reader_sadf = { N_ ("sysstat (sadf -d)"), FALSE, recognise, read_sadf };
