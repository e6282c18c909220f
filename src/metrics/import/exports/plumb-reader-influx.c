/* SPDX-License-Identifier: GPL-3.0-or-later */

/* InfluxDB's annotated CSV: blocks, each with its own annotations, header and columns. */

#include "config.h"

#include <glib/gi18n.h>

#include "base/plumb-error.h"
#include "io/plumb-csv.h"
#include "metrics/import/exports/plumb-export-readers.h"
#include "metrics/import/sheets/plumb-sheet.h"
#include "metrics/import/system-tools/plumb-tool-lines.h"

#define MAX_TITLE_BYTES 4096

/* A header whose columns were moved or removed, so that no line opens a block. */
#define REARRANGED_HEADER "^(?=.*\\b_time\\b)(?=.*(?:^|[,;\t\"])table(?:[,;\t\"\r]|$))"

typedef struct
{
  GStrv types;
  GStrv defaults;
  GStrv names;
  char *first_cell; /* The first cell of the rows, which in an error block is the message. */
  char *result;     /* The name of the query's result that the rows belong to. */
  gboolean has_rows;
} Block;

static const char *const bookkeeping[] = { "", "result", "table", "_start", "_stop", NULL };
static const char *const bookkeeping_of_results[] = { "", "table", "_start", "_stop", NULL };
static const char *const openings[] = { "#group", "#datatype", "#default", ",result,table" };

static void
clear_block (Block *block)
{
  g_strfreev (block->types);
  g_strfreev (block->defaults);
  g_strfreev (block->names);
  g_free (block->first_cell);
  g_free (block->result);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Block, clear_block)

static gboolean
opens_block (const char *line, const char *end)
{
  line += line < end && *line == '"';

  for (gsize i = 0; line < end && (*line == '#' || *line == ',') && i < G_N_ELEMENTS (openings);
       i++)
    {
      gsize length = strlen (openings[i]);

      if ((gsize) (end - line) > length && g_ascii_strncasecmp (line, openings[i], length) == 0)
        return strchr (",;\t\"", line[length]) != NULL || (line[length] == ' ' && line[1] == 'd');
    }

  return FALSE;
}

/* There may be a title above it. NULL if there is none. */
static const char *
find_first_block (const char *text, gsize length)
{
  for (const char *line = text; line < text + MIN (length, MAX_TITLE_BYTES); line++)
    if ((line == text || line[-1] == '\n') && opens_block (line, text + length))
      return line;

  return NULL;
}

static gboolean
recognise (const char *text, gsize length)
{
  return find_first_block (text, length) != NULL
         || plumb_tool_text_matches (text, length, REARRANGED_HEADER);
}

/* The start of the next block: the first line after the rows that opens like one. */
static const char *
find_block_end (const char *text, const char *end, const PlumbMonitor *monitor)
{
  gboolean is_past_header = FALSE;
  gsize n_lines = 0;

  for (const char *line = text; line < end && !plumb_monitor_poll (monitor, n_lines++); line++)
    {
      if (is_past_header && opens_block (line, end))
        return line;

      is_past_header |= strchr ("# \t\r\n", line[*line == '"' && line + 1 < end]) == NULL;
      line = memchr (line, '\n', end - line);
      if (line == NULL)
        break;
    }

  return end;
}

/* When writing, an annotation's first value shares a cell with its name. */
static GStrv
copy_cells (const PlumbCsvRecord *record, const char *annotation)
{
  GStrv cells = g_new0 (char *, record->n_fields + 1);

  for (guint i = 0; i < record->n_fields; i++)
    cells[i] = g_strchug (g_strdup (record->fields[i].text + (i == 0 ? strlen (annotation) : 0)));

  return cells;
}

static char *
dup_result (const Block *block, const PlumbCsvRecord *row)
{
  for (guint i = 0; block->names[i] != NULL; i++)
    if (g_str_equal (block->names[i], "result"))
      return g_strdup (plumb_csv_record_get (row, i)->length == 0 && block->defaults != NULL
                               && i < g_strv_length (block->defaults)
                           ? block->defaults[i]
                           : plumb_csv_record_get (row, i)->text);

  return NULL;
}

static void
read_head (Block *block, const char *text, gsize length)
{
  g_autoptr (PlumbCsvReader) reader = plumb_csv_reader_new (text, length, 0);
  const PlumbCsvRecord *record;

  while (!block->has_rows && (record = plumb_csv_reader_next (reader, NULL)) != NULL)
    {
      const char *first = record->fields[0].text;

      if (block->types == NULL && g_str_has_prefix (first, "#datatype"))
        block->types = copy_cells (record, "#datatype");
      else if (block->defaults == NULL && g_str_has_prefix (first, "#default"))
        block->defaults = copy_cells (record, "#default");
      else if (*first != '#' && block->names == NULL)
        block->names = copy_cells (record, "");
      else if (*first != '#')
        {
          block->has_rows = TRUE;
          block->first_cell = g_strdup (plumb_csv_record_get (record, 1)->text);
          block->result = dup_result (block, record);
        }
    }
}

static gboolean
read_block (PlumbReading *reading,
            const char *text,
            gsize length,
            PlumbDialect *dialect,
            GError **error)
{
  static const char *const label_types[] = { "string", "tag", "measurement", NULL };
  g_autoptr (GPtrArray) labels = g_ptr_array_new ();
  g_auto (Block) block = { 0 };

  read_head (&block, text, length);
  if (!block.has_rows)
    return TRUE;

  if (g_strv_length (block.names) == 3 && g_str_equal (block.names[1], "error"))
    {
      g_set_error (error, PLUMB_ERROR, PLUMB_ERROR_INVALID,
                   _ ("InfluxDB broke off the query, so the data is incomplete: %s"),
                   block.first_cell);
      return FALSE;
    }

  for (guint i = 0; block.types != NULL && block.types[i] != NULL && block.names[i] != NULL; i++)
    {
      if (g_str_equal (block.names[i], "_value")
          && (g_str_equal (block.types[i], "string") || g_str_equal (block.types[i], "boolean")))
        {
          plumb_samples_add_note (reading->samples, _ ("Fields that hold text are left out."));
          return TRUE;
        }
      if (g_strv_contains (label_types, block.types[i])
          && !g_strv_contains (dialect->ignored, block.names[i]))
        g_ptr_array_add (labels, block.names[i]);
    }
  g_ptr_array_add (labels, NULL);

  dialect->labels = block.types != NULL ? (const char *const *) labels->pdata : NULL;
  dialect->defaults = (const char *const *) block.defaults;

  return plumb_sheet_read (reading, text, length, dialect, error);
}

static gsize
count_lines (const char *text, const char *end)
{
  gsize n_lines = 0;

  for (; (text = memchr (text, '\n', end - text)) != NULL; text++)
    n_lines++;

  return n_lines;
}

/* Finds where each block ends. Returns whether they belong to several results, as they do when a
 * query yields both a mean and a maximum of the same series. */
static gboolean
survey_blocks (const char *text, const char *end, GPtrArray *ends, const PlumbMonitor *monitor)
{
  g_autofree char *first_result = NULL;
  gboolean has_several = FALSE;

  for (const char *next; text < end && !plumb_monitor_is_cancelled (monitor); text = next)
    {
      g_auto (Block) block = { 0 };

      next = find_block_end (text, end, monitor);
      g_ptr_array_add (ends, (gpointer) next);
      read_head (&block, text, next - text);
      if (block.result == NULL || *block.result == '\0')
        continue;

      if (first_result == NULL)
        first_result = g_steal_pointer (&block.result);
      else
        has_several |= !g_str_equal (block.result, first_result);
    }

  return has_several;
}

static gboolean
read_influx (PlumbReading *reading, GError **error)
{
  g_autoptr (PlumbSeriesBuilder) builder = plumb_series_builder_new ();
  g_autoptr (GPtrArray) ends = g_ptr_array_new ();
  PlumbDialect dialect = { .decimal_mark = PLUMB_DECIMAL_POINT, .builder = builder };
  const char *end = reading->text + reading->length;
  const char *text = find_first_block (reading->text, reading->length);

  if (text == NULL)
    return plumb_sheet_read (reading, reading->text, reading->length,
                             &(PlumbDialect){ .ignored = bookkeeping }, error);

  dialect.lines_before = count_lines (reading->text, text);
  dialect.ignored =
      survey_blocks (text, end, ends, reading->monitor) ? bookkeeping_of_results : bookkeeping;
  for (guint i = 0; i < ends->len; text = ends->pdata[i++])
    {
      const char *next = ends->pdata[i];

      if (!plumb_monitor_check (reading->monitor, error)
          || !read_block (reading, text, next - text, &dialect, error))
        return FALSE;

      if (next < end)
        dialect.lines_before += count_lines (text, next);
    }

  return plumb_monitor_check (reading->monitor, error)
         && plumb_series_builder_finish (builder, reading, error);
}

const PlumbReader plumb_reader_influx = { N_ ("InfluxDB annotated CSV"), FALSE, recognise,
                                          read_influx };
