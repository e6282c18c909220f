/* SPDX-License-Identifier: GPL-3.0-or-later */

/* What "docker stats" and "podman stats" print: their table, JSON lines, or separated values under
 * the names of docker's fields. None has times of its own, so a script may have put them into a
 * column, before each line, or between the tables. All are rewritten as one labelled table. */

#include "config.h"

#include <glib/gi18n.h>
#include <string.h>

#include "base/plumb-error.h"
#include "io/plumb-json-cursor.h"
#include "metrics/import/sheets/plumb-heading.h"
#include "metrics/import/sheets/plumb-typed-sheet.h"
#include "metrics/import/system-tools/plumb-tool-lines.h"
#include "metrics/import/system-tools/plumb-tool-readers.h"

#define TABLE_HEADER "(?:CONTAINER|NAME|ID)\\b.*(?:  |\t)(?:CPU %|MEM USAGE / LIMIT)(?:  |\t| *$)"
#define JSON_LINE "\\{.*\"(?:CPUPerc|MemUsage)\" ?: ?\""
#define SEPARATED_HEADER                                                                           \
  "^(?=.*\\b(?:Name|Container)\\b).*\\b(?:CPUPerc|MemUsage|MEM USAGE / LIMIT)\\b"
#define PAIR "B / \\d"

#define MAX_TIME_BYTES 64
#define MAX_LINE_BYTES (64 << 10)

typedef struct
{
  const char *spellings; /* In lower case, without punctuation, and with "perc" for %. */
  const char *names[2];  /* A second if its cells hold pairs. */
  gboolean is_counter;
} Field;

/* Of the first three, only the first that a file has is kept. */
#define N_NAMING_FIELDS 3

static const Field fields[] = {
  { " name ", { "container" } },
  { " container ", { "container" } },
  { " id containerid ", { "container" } },
  { " cpuperc ", { "cpu_percent" } },
  { " memperc ", { "memory_percent" } },
  { " memusage memusagelimit ", { "memory_used", "memory_limit" } },
  { " netio ", { "network_received", "network_sent" }, TRUE },
  { " blockio ", { "disk_read", "disk_written" }, TRUE },
  { " pids ", { "pids" } },
};

typedef struct
{
  PlumbTypedSheet *sheet;
  GStrv headings;
  const Field **columns; /* NULL for one that is not docker's. */
  const Field *naming;
  char *time; /* The latest that stood before or between the lines. */
  gboolean has_started;
  gboolean has_time_column;
  PlumbOccurrences short_rows;
} Parser;

static void
clear_parser (Parser *parser)
{
  plumb_typed_sheet_free (parser->sheet);
  g_strfreev (parser->headings);
  g_free (parser->columns);
  g_free (parser->time);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Parser, clear_parser)

static const Field *
find_field (const char *heading)
{
  g_autoptr (GString) word = g_string_new (" ");

  for (const char *c = heading; *c != '\0'; c++)
    if (*c == '%')
      g_string_append (word, "perc");
    else if (g_ascii_isalnum (*c))
      g_string_append_c (word, g_ascii_tolower (*c));
  g_string_append_c (word, ' ');

  for (gsize i = 0; i < G_N_ELEMENTS (fields); i++)
    if (strstr (fields[i].spellings, word->str) != NULL)
      return &fields[i];

  return NULL;
}

/* Whether @cells name a container and one of docker's values. The first such are the headings. */
static gboolean
take_header (Parser *parser, const char *const *cells)
{
  guint n_cells = g_strv_length ((GStrv) cells);
  g_autofree const Field **columns = g_new (const Field *, n_cells + 1);
  const Field *naming = NULL;
  gboolean has_value = FALSE;

  for (guint i = 0; i < n_cells; i++)
    {
      columns[i] = g_ascii_isdigit (*cells[i]) ? NULL : find_field (cells[i]);
      if (columns[i] != NULL && columns[i] >= fields + N_NAMING_FIELDS)
        has_value = TRUE;
      else if (columns[i] != NULL && (naming == NULL || columns[i] < naming))
        naming = columns[i];
    }

  if (naming != NULL && has_value && parser->headings == NULL)
    {
      parser->headings = g_strdupv ((GStrv) cells);
      parser->columns = g_steal_pointer (&columns);
      parser->naming = naming;
    }

  return naming != NULL && has_value;
}

static gboolean
is_kept (const Parser *parser, const Field *field)
{
  return field == NULL || field == parser->naming || field >= fields + N_NAMING_FIELDS;
}

static void
add_header (Parser *parser)
{
  parser->has_started = TRUE;
  parser->has_time_column = parser->time != NULL;
  if (parser->has_time_column)
    plumb_typed_sheet_add_text (parser->sheet, "time");

  for (guint i = 0; parser->headings[i] != NULL; i++)
    {
      const Field *field = parser->columns[i];

      if (field == NULL)
        plumb_typed_sheet_add_text (parser->sheet, parser->headings[i]);
      for (guint j = 0;
           j < 2 && field != NULL && is_kept (parser, field) && field->names[j] != NULL; j++)
        plumb_typed_sheet_add_text (parser->sheet, field->names[j]);
    }

  plumb_typed_sheet_end_row (parser->sheet);
}

/* Titles and docker's complaints have fewer cells than a row. */
static gboolean
add_cells (Parser *parser, const char *const *cells, gsize line, GError **error)
{
  gboolean is_header = take_header (parser, cells);
  guint n_cells = g_strv_length ((GStrv) cells);

  if (parser->headings == NULL)
    return TRUE;

  if (n_cells < g_strv_length (parser->headings))
    {
      if (n_cells > 2)
        plumb_occurrences_add (&parser->short_rows, line);
      return TRUE;
    }

  if (n_cells > g_strv_length (parser->headings)
      || (is_header && !g_strv_equal (cells, (const char *const *) parser->headings)))
    {
      g_set_error_literal (error, PLUMB_ERROR, PLUMB_ERROR_INVALID,
                           _ ("The values do not match the header above them"));
      g_prefix_error (error, _ ("Line %u: "), (guint) line);
      return FALSE;
    }
  if (is_header)
    return TRUE;

  if (!parser->has_started)
    add_header (parser);

  plumb_typed_sheet_skip_to_row (parser->sheet, line);
  if (parser->has_time_column)
    plumb_typed_sheet_add_text (parser->sheet, parser->time);
  for (guint i = 0; i < n_cells; i++)
    if (parser->columns[i] != NULL && parser->columns[i]->names[1] != NULL)
      plumb_typed_sheet_add_pair (parser->sheet, cells[i]);
    else if (is_kept (parser, parser->columns[i]))
      plumb_typed_sheet_add_text (parser->sheet, cells[i]);
  plumb_typed_sheet_end_row (parser->sheet);

  return TRUE;
}

/* A container's id may be all digits too, but it has twelve. */
static gboolean
is_time (const char *text, gsize length)
{
  gsize n_digits = strspn (text, "0123456789");
  PlumbStamp stamp;

  return plumb_stamp_scan (&stamp, text, (gssize) length) && n_digits != 12
         && (stamp.is_number ? n_digits == 10 || n_digits == 13 : stamp.has_clock);
}

/* Keeps the longest time that the line starts with, and returns the rest. */
static const char *
take_time (Parser *parser, const char *line)
{
  static const char decoration[] = " \t=#*-[]|:";
  const char *start = line + strspn (line, decoration);

  for (gsize length = strnlen (start, MAX_TIME_BYTES); length > 0; length--)
    if (strchr (" \t]{", start[length]) != NULL && g_ascii_isalnum (start[length - 1])
        && is_time (start, length))
      {
        g_free (parser->time);
        parser->time = g_strndup (start, length);
        start += length + strspn (start + length, decoration);
        return start - (*start == '{' && start[-1] == '[');
      }

  return line + strspn (line, " \t");
}

/* The members come in the same order in every object. One that is damaged has no cells. */
static GStrv
split_json (Parser *parser, PlumbJsonCursor *json, gsize number)
{
  g_autoptr (GStrvBuilder) key_builder = g_strv_builder_new ();
  g_autoptr (GStrvBuilder) cells = g_strv_builder_new ();
  g_auto (GStrv) keys = NULL;
  const char *key;

  plumb_json_cursor_enter (json, PLUMB_JSON_OBJECT);
  while ((key = plumb_json_cursor_next_member (json)) != NULL)
    {
      g_strv_builder_add (key_builder, key);
      g_strv_builder_add (cells, plumb_json_cursor_read_string (json));
    }

  keys = g_strv_builder_end (key_builder);
  if (!plumb_json_cursor_check (json, NULL) || !take_header (parser, (const char *const *) keys))
    {
      plumb_occurrences_add (&parser->short_rows, number);
      return g_new0 (char *, 1);
    }

  return g_strv_equal ((const char *const *) keys, (const char *const *) parser->headings)
             ? g_strv_builder_end (cells)
             : g_steal_pointer (&keys);
}

/* A script may gather the objects of one time into a list, on one line. */
static gboolean
add_objects (Parser *parser, const char *text, gsize number, GError **error)
{
  g_autoptr (PlumbJsonCursor) json = plumb_json_cursor_new (text, strlen (text), NULL);
  const gboolean is_list = *text == '[';

  if (is_list)
    plumb_json_cursor_enter (json, PLUMB_JSON_ARRAY);

  for (guint i = 0; is_list ? plumb_json_cursor_next_element (json) : i == 0; i++)
    {
      g_auto (GStrv) cells = split_json (parser, json, number);

      if (!add_cells (parser, (const char *const *) cells, number, error))
        return FALSE;
    }

  return TRUE;
}

static gboolean
add_line (Parser *parser, const char *text, const GRegex *gap, gsize number, GError **error)
{
  g_auto (GStrv) cells = NULL;
  gboolean heads_time;

  if (*text == '{' || g_str_has_prefix (text, "[{"))
    return add_objects (parser, text, number, error);

  /* The rows below have just lost their times. */
  cells = g_regex_split (gap, text, 0);
  heads_time = *cells != NULL && plumb_heading_classify (*cells) == PLUMB_HEADING_TIME;

  return add_cells (parser, (const char *const *) cells + heads_time, number, error);
}

static gboolean
read_lines (PlumbReading *reading, Parser *parser, GError **error)
{
  g_autoptr (GRegex) escape = g_regex_new ("\033\\[[0-9;?]*[A-Za-z]|\r", G_REGEX_RAW, 0, NULL);
  g_autoptr (GRegex) gap = g_regex_new ("\\s{2,}|\t", G_REGEX_RAW, 0, NULL);
  const char *end = reading->text + reading->length;
  const char line_end = memchr (reading->text, '\n', reading->length) != NULL ? '\n' : '\r';
  gsize number = 1;

  for (const char *at = reading->text, *stop; at < end; at = stop + (stop < end), number++)
    {
      g_autofree char *plain = NULL;
      g_autoptr (GString) line = NULL;
      const char *rest;

      stop = memchr (at, line_end, end - at);
      stop = stop != NULL ? stop : end;
      plain = g_regex_replace_literal (escape, at, MIN (stop - at, MAX_LINE_BYTES), 0, "", 0, NULL);
      line = g_string_new (plain);
      g_string_replace (line, "\u00a0", " ", 0);
      rest = take_time (parser, g_strchomp (line->str));
      if (!plumb_monitor_check (reading->monitor, error)
          || !add_line (parser, rest, gap, number, error))
        return FALSE;
    }

  return TRUE;
}

static gboolean
read_records (PlumbReading *reading, Parser *parser, GError **error)
{
  g_autoptr (PlumbCsvReader) reader =
      plumb_csv_reader_new (reading->text, reading->length, reading->options->separator);
  g_autoptr (GPtrArray) cells = g_ptr_array_new ();
  const PlumbCsvRecord *record;
  GError *cause = NULL;

  reading->relevant |= 1 << PLUMB_IMPORT_OPTION_SEPARATOR;
  while (cause == NULL && plumb_monitor_check (reading->monitor, &cause)
         && (record = plumb_csv_reader_next (reader, &cause)) != NULL)
    {
      g_ptr_array_set_size (cells, 0);
      for (guint i = 0; i < record->n_fields; i++)
        g_ptr_array_add (cells, (gpointer) record->fields[i].text);
      g_ptr_array_add (cells, NULL);
      add_cells (parser, (const char *const *) cells->pdata, record->line, &cause);
    }

  if (cause != NULL)
    g_propagate_error (error, cause);

  return cause == NULL;
}

/* Traffic is counted from the container's start. */
static void
set_kinds (PlumbSamples *samples)
{
  for (guint i = 0; i < samples->series->len; i++)
    {
      PlumbSeries *series = &g_array_index (samples->series, PlumbSeries, i);

      for (const Field *field = fields + N_NAMING_FIELDS; field < fields + G_N_ELEMENTS (fields);
           field++)
        for (guint j = 0; j < 2 && field->names[j] != NULL; j++)
          if (g_str_has_prefix (series->name, field->names[j]))
            series->kind = field->is_counter ? PLUMB_KIND_COUNTER : PLUMB_KIND_GAUGE;
    }
}

/* Containers come and go, so without times no cycle would show that their names are labels. */
static void
choose_labels (const Parser *parser, PlumbImportOptions *options)
{
  for (guint i = 0; parser->headings != NULL && parser->headings[i] != NULL; i++)
    if (parser->columns[i] == NULL
        && plumb_heading_classify (parser->headings[i]) == PLUMB_HEADING_LABEL)
      return;

  if (options->labels == NULL)
    options->labels = g_strsplit (parser->naming != NULL ? parser->naming->names[0] : "", ",", -1);
}

static gboolean
has_lines (const char *text, gsize length)
{
  return plumb_tool_text_matches (text, length, "(?-i)" TABLE_HEADER "|" JSON_LINE);
}

static gboolean
recognise (const char *text, gsize length)
{
  return has_lines (text, length)
         || (plumb_tool_text_matches (text, length, PAIR)
             && plumb_tool_text_matches (text, length, SEPARATED_HEADER));
}

static gboolean
read_docker (PlumbReading *reading, GError **error)
{
  g_auto (Parser) parser = { plumb_typed_sheet_new () };

  if (!(has_lines (reading->text, reading->length) ? read_lines : read_records) (reading, &parser,
                                                                                 error))
    return FALSE;

  /* The first rows came before any time, as they do when a script prints it after each table. */
  if (parser.time != NULL && !parser.has_time_column)
    {
      clear_parser (&parser);
      parser = (Parser){ plumb_typed_sheet_new (), .time = g_strdup ("") };
      if (!read_lines (reading, &parser, error))
        return FALSE;
    }

  if (parser.short_rows.count > 0)
    plumb_samples_add_note (
        reading->samples,
        _ ("Rows with fewer values than their header, such as line %u, were left out."),
        (guint) parser.short_rows.first_line);

  choose_labels (&parser, reading->options);
  if (!plumb_typed_sheet_read (parser.sheet, FALSE, reading, error))
    return FALSE;

  set_kinds (reading->samples);

  return TRUE;
}

const PlumbReader plumb_reader_docker = { N_ ("docker stats"), FALSE, recognise, read_docker };
