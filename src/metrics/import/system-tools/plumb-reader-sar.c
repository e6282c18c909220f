/* SPDX-License-Identifier: GPL-3.0-or-later */

/* The text that sar and mpstat print. Only the banner has a date. Each activity goes through the
 * whole day again, so each keeps its own calendar, and turns a page when its clock goes back. */

#include "config.h"

#include <glib/gi18n.h>
#include <math.h>
#include <string.h>

#include "metrics/import/system-tools/plumb-sysstat-activity.h"
#include "metrics/import/system-tools/plumb-tool-readers.h"

#define BANNER "^Linux +\\S+ +\\(\\S+\\)\\s+\\d"
#define DAY_SECONDS 86400.0

/* A clock that goes back no further than this has left summer time, or has been set. */
#define MAX_SETBACK_SECONDS 3600.0

enum
{
  BANNER_HOST = 2,
  BANNER_DATE,
};

typedef struct
{
  PlumbSysstatActivity *activity;
  double wall_seconds;
  double seconds;
} Block;

typedef struct
{
  PlumbSeriesBuilder *builder;
  PlumbTimeSurvey *survey;
  PlumbDateOrder convention;

  char *host;
  double midnight_wall_seconds;
  GHashTable *block_by_header;
  Block *block;

  GString *clock_text;
  gboolean was_afternoon;
  double clock_seconds;
} Parser;

static void
free_block (Block *block)
{
  plumb_sysstat_activity_free (block->activity);
  g_free (block);
}

static gboolean
is_banner (const PlumbToolLines *line)
{
  return *plumb_tool_lines_get (line, BANNER_HOST) == '(' && plumb_tool_lines_has (line, 0, "Linux")
         && g_ascii_isdigit (*plumb_tool_lines_get (line, BANNER_DATE));
}

/* East Asian locales write a character after each of the three numbers. */
static void
append_plainly (GString *plain, const char *text, char mark)
{
  for (const char *c = text; *c != '\0'; c = g_utf8_next_char (c))
    if ((guchar) *c < 0x80)
      g_string_append_c (plain, mark == ':' && *c == '.' ? mark : *c);
    else if (*g_utf8_next_char (c) != '\0')
      g_string_append_c (plain, mark);
}

static char *
get_midnight (const PlumbToolLines *banner)
{
  GString *text = g_string_new (NULL);

  append_plainly (text, plumb_tool_lines_get (banner, BANNER_DATE), '-');

  return g_string_free (g_string_append (text, " 00:00:00"), FALSE);
}

static gboolean
may_be_banner (const char *line, gsize length)
{
  return length > 0 && !g_ascii_isdigit (*line);
}

static gboolean
survey_banner (const PlumbToolLines *line, gpointer user_data, GError **error)
{
  Parser *parser = user_data;
  g_autofree char *midnight = is_banner (line) ? get_midnight (line) : NULL;

  if (midnight != NULL && plumb_time_survey_add (parser->survey, midnight, -1)
      && strchr (midnight, '/') == NULL)
    parser->convention = PLUMB_DATE_ORDER_DMY;

  return TRUE;
}

static gboolean
read_banner (Parser *parser, const PlumbToolLines *line, GError **error)
{
  g_autoptr (GTimeZone) utc = g_time_zone_new_utc ();
  PlumbTimeFormat format = { .date_order = line->reading->options->time.date_order, .zone = utc };
  g_autofree char *midnight = get_midnight (line);
  const PlumbCsvField *host = &line->fields[BANNER_HOST];

  g_free (parser->host);
  parser->host = g_strndup (host->text + 1, strcspn (host->text + 1, ")"));
  parser->block = NULL;
  g_hash_table_remove_all (parser->block_by_header);

  return plumb_tool_lines_read_time (line, &format, midnight, &parser->midnight_wall_seconds,
                                     error);
}

/* Reads the time of day at the line's start, and returns how many fields it takes: none on the
 * lines of averages, whose first word is translated. */
static guint
read_clock (Parser *parser, const PlumbToolLines *line)
{
  const PlumbTimeFormat format = { 0 };
  const char *clock = plumb_tool_lines_get (line, 0);
  gboolean is_afternoon = plumb_tool_lines_has (line, 1, "PM");
  guint n_fields = is_afternoon || plumb_tool_lines_has (line, 1, "AM") ? 2 : 1;
  g_autoptr (GString) text = NULL;

  if (!g_ascii_isdigit (*clock))
    return 0;
  if (g_str_equal (clock, parser->clock_text->str) && is_afternoon == parser->was_afternoon)
    return n_fields;

  text = g_string_new ("1970-01-01 ");
  append_plainly (text, clock, ':');
  g_string_append (text, n_fields == 1 ? " UTC" : is_afternoon ? " PM UTC" : " AM UTC");
  if (!plumb_time_parse (&format, text->str, text->len, &parser->clock_seconds))
    return 0;

  g_string_assign (parser->clock_text, clock);
  parser->was_afternoon = is_afternoon;

  return n_fields;
}

static void
set_clock (Block *block, double clock_seconds, GTimeZone *zone)
{
  double wall_seconds = floor (block->wall_seconds / DAY_SECONDS) * DAY_SECONDS + clock_seconds;

  if (wall_seconds < block->wall_seconds - MAX_SETBACK_SECONDS)
    wall_seconds += DAY_SECONDS;

  if (wall_seconds != block->wall_seconds || isnan (block->seconds))
    block->seconds = plumb_time_from_wall_clock (zone, wall_seconds, block->seconds);
  block->wall_seconds = wall_seconds;
}

/* Interrupts have numbers for names, as in "16/s". */
static gboolean
is_header (const PlumbToolLines *line, guint first)
{
  for (guint i = line->record.n_fields; i-- > first;)
    if (g_ascii_isdigit (*line->fields[i].text)
            ? !g_str_has_suffix (line->fields[i].text, "/s")
            : plumb_tool_lines_parse (line, i) != PLUMB_CELL_TEXT)
      return FALSE;

  return TRUE;
}

static gboolean
read_header (Parser *parser, const PlumbToolLines *line, guint first, GError **error)
{
  const char *header = plumb_tool_lines_join (line, first, line->record.n_fields);
  PlumbSysstatActivity *activity;

  parser->block = g_hash_table_lookup (parser->block_by_header, header);
  if (parser->block != NULL)
    return TRUE;

  activity = plumb_sysstat_activity_new (line, first, error);
  if (activity == NULL)
    return FALSE;

  parser->block = g_new (Block, 1);
  *parser->block = (Block){ activity, parser->midnight_wall_seconds, NAN };
  g_hash_table_insert (parser->block_by_header, g_strdup (header), parser->block);

  return TRUE;
}

static gboolean
read_line (const PlumbToolLines *line, gpointer user_data, GError **error)
{
  Parser *parser = user_data;
  gboolean starts_block;
  guint first;

  if (is_banner (line))
    return read_banner (parser, line, error);

  first = parser->host != NULL ? read_clock (parser, line) : 0;
  if (first == 0 || first >= line->record.n_fields || plumb_tool_lines_has (line, first, "LINUX")
      || plumb_tool_lines_has (line, first, "COM"))
    return TRUE;

  starts_block = is_header (line, first);
  if (starts_block && !read_header (parser, line, first, error))
    return FALSE;
  if (parser->block == NULL)
    return plumb_tool_lines_reject (line, error);

  set_clock (parser->block, parser->clock_seconds, line->reading->options->time.zone);

  return starts_block
         || plumb_sysstat_activity_read_row (parser->block->activity, line, first, parser->host,
                                             parser->block->seconds, parser->builder, error);
}

static gboolean
recognise (const char *text, gsize length)
{
  return plumb_tool_text_matches (text, length, BANNER);
}

static gboolean
read_sar (PlumbReading *reading, GError **error)
{
  g_autoptr (PlumbSeriesBuilder) builder = plumb_series_builder_new ();
  g_autoptr (PlumbTimeSurvey) survey = plumb_time_survey_new ();
  g_autoptr (GString) clock_text = g_string_new (NULL);
  g_autoptr (GHashTable) blocks =
      g_hash_table_new_full (g_str_hash, g_str_equal, g_free, (GDestroyNotify) free_block);
  Parser parser = { builder, survey, PLUMB_DATE_ORDER_MDY, .block_by_header = blocks,
                    .clock_text = clock_text };
  gboolean is_read;

  is_read = plumb_tool_lines_decide_numbers (reading, ' ', error)
            && plumb_tool_lines_survey (reading, ' ', may_be_banner, survey_banner, &parser, error)
            && plumb_reading_decide_times (reading, survey, parser.convention, error)
            && plumb_tool_lines_for_each (reading, ' ', read_line, &parser, error);
  g_free (parser.host);

  return is_read && plumb_series_builder_finish (builder, reading, error);
}

const PlumbReader plumb_reader_sar = { N_ ("sysstat (sar)"), FALSE, recognise, read_sar };
