/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Parses a table's body in parallel, in chunks of whole lines.
 *
 * Counting the lines first gives every chunk its place in the columns. A quoted cell may hold line
 * ends; in the rare case that one straddles two chunks, the body is parsed again as one. */

#include "config.h"

#include <glib/gi18n.h>

#include "base/plumb-error.h"
#include "base/plumb-memory.h"
#include "io/plumb-csv.h"
#include "metrics/import/sheets/plumb-sheet-chunk.h"

#define MIN_CHUNK_BYTES (128 << 10)
#define MIN_CHUNKS 24

/* Cells take memory even where rows are too short to have them. */
#define MAX_CELLS_PER_BYTE 2
#define ANY_CELLS (16 << 20)

static void
clear_chunk (PlumbChunk *chunk)
{
  g_array_unref (chunk->defective_rows);
  plumb_interner_free (chunk->keys);
}

static GArray *
split (const PlumbSheet *sheet, gsize chunk_bytes)
{
  GArray *chunks = g_array_new (FALSE, FALSE, sizeof (PlumbChunk));
  const char *end = sheet->text + sheet->length;

  g_array_set_clear_func (chunks, (GDestroyNotify) clear_chunk);
  for (const char *start = sheet->text + sheet->body_offset; start < end;)
    {
      const char *from = start + MIN (chunk_bytes, (gsize) (end - start));
      const char *feed = memchr (from, '\n', end - from);
      PlumbChunk chunk = { start, feed != NULL ? feed + 1 : end,
                           .defective_rows = g_array_new (FALSE, FALSE, sizeof (PlumbDefectiveRow)),
                           .keys = plumb_interner_new () };

      g_array_append_val (chunks, chunk);
      plumb_sheet_release (sheet, start - sheet->text, chunk.end - sheet->text);
      start = chunk.end;
    }

  return chunks;
}

/* Every chunk writes to every column, so without this the workers would fault on the same pages. */
static void
touch_page (gsize page, guint worker, gpointer user_data)
{
  ((char *) user_data)[page * PLUMB_HUGE_PAGE_BYTES] = 0;
}

static gboolean
allocate (PlumbScan *scan, const PlumbMonitor *monitor, GError **error)
{
  const PlumbSheet *sheet = scan->sheet;
  PlumbCells *cells = scan->cells;
  gsize n_cells;

  for (guint i = 0; i < scan->chunks->len; i++)
    {
      g_array_index (scan->chunks, PlumbChunk, i).first_row = cells->n_rows;
      cells->n_rows += g_array_index (scan->chunks, PlumbChunk, i).n_rows;
    }

  cells->columns = g_new (guint, sheet->n_columns);
  for (guint i = 0; i < sheet->n_columns; i++)
    if (sheet->roles[i] == PLUMB_COLUMN_VALUE)
      cells->columns[cells->n_slots++] = i;

  n_cells = cells->n_rows * cells->n_slots;
  if (cells->n_rows > PLUMB_SHEET_MAX_ROWS)
    {
      g_set_error (error, PLUMB_ERROR, PLUMB_ERROR_TOO_LARGE,
                   _ ("The table has more than %u million lines; split it"),
                   PLUMB_SHEET_MAX_ROWS / 1000000);
      return FALSE;
    }
  if (n_cells > MAX (ANY_CELLS, MAX_CELLS_PER_BYTE * sheet->length)
      || (cells->values = plumb_try_alloc_large (n_cells, sizeof (double))) == NULL)
    {
      g_set_error (error, PLUMB_ERROR, PLUMB_ERROR_TOO_LARGE,
                   _ ("A table of %zu lines and %u columns is too large; choose some columns"),
                   cells->n_rows, cells->n_slots);
      return plumb_error_add_option (error, "include", NULL);
    }

  cells->storage = g_bytes_new_take (cells->values, n_cells * sizeof (double));
  cells->marks = g_malloc0 (n_cells + 1);
  cells->is_marked = g_new0 (int, cells->n_slots);
  cells->times = g_new (double, cells->n_rows);
  cells->is_wall = g_malloc0 (cells->n_rows);
  cells->keys = sheet->labels->len > 0 ? g_new0 (guint32, cells->n_rows) : NULL;

  return plumb_parallel_for (n_cells * sizeof (double) / PLUMB_HUGE_PAGE_BYTES, touch_page,
                             cells->values, monitor, NULL, error);
}

/* One spelling for each label: accents composed, on one line. */
static char *
unquote (const char *cell, char separator)
{
  g_autoptr (PlumbCsvReader) reader =
      *cell == '"' ? plumb_csv_reader_new (cell, strlen (cell), separator) : NULL;
  const PlumbCsvRecord *record = reader != NULL ? plumb_csv_reader_next (reader, NULL) : NULL;
  char *text;

  if (reader != NULL)
    cell = record != NULL ? record->fields[0].text : "";
  text = g_str_is_ascii (cell) ? g_strdup (cell) : g_utf8_normalize (cell, -1, G_NORMALIZE_NFC);

  return g_strchomp (g_strdelimit (text, "\r\n\t", ' '));
}

static GStrv
unquote_key (const PlumbSheet *sheet, const char *key, const char *end)
{
  GStrv tuple = g_new0 (char *, sheet->labels->len + 1);

  for (guint i = 0; i < sheet->labels->len; i++)
    {
      tuple[i] = unquote (key < end ? key : "", sheet->separator);
      key += key < end ? strlen (key) + 1 : 0;
    }

  return tuple;
}

static gboolean
merge_chunks (const PlumbScan *scan, GError **error)
{
  const PlumbMonitor *monitor = scan->sheet->reading->monitor;
  PlumbCells *cells = scan->cells;
  g_autoptr (PlumbInterner) keys = plumb_interner_new ();

  for (guint i = 0; i < scan->chunks->len && !plumb_monitor_is_cancelled (monitor); i++)
    {
      const PlumbChunk *chunk = &g_array_index (scan->chunks, PlumbChunk, i);
      guint n_keys = plumb_interner_get_length (chunk->keys);
      g_autofree guint32 *renumbered = g_new (guint32, n_keys);

      g_array_append_vals (cells->defective_rows, chunk->defective_rows->data,
                           chunk->defective_rows->len);
      cells->survey.n_point += chunk->survey.n_point;
      cells->survey.n_comma += chunk->survey.n_comma;
      if (*cells->survey.doubtful == '\0')
        memcpy (cells->survey.doubtful, chunk->survey.doubtful, sizeof chunk->survey.doubtful);

      for (guint j = 0; j < n_keys; j++)
        renumbered[j] = plumb_interner_add (keys, plumb_interner_get (chunk->keys, j),
                                            plumb_interner_get_size (chunk->keys, j));
      for (gsize j = 0; n_keys > 0 && j < chunk->n_rows; j++)
        cells->keys[chunk->first_row + j] = renumbered[cells->keys[chunk->first_row + j]];
    }

  if (plumb_interner_get_length (keys) == 0)
    plumb_interner_add (keys, "", 0);

  for (guint i = 0; i < plumb_interner_get_length (keys) && !plumb_monitor_poll (monitor, i); i++)
    {
      const char *key = plumb_interner_get (keys, i);

      g_ptr_array_add (cells->tuples,
                       unquote_key (scan->sheet, key, key + plumb_interner_get_size (keys, i)));
    }

  return plumb_monitor_check (monitor, error);
}

static PlumbCells *
scan_in_chunks (const PlumbSheet *sheet, PlumbDecimalMark mark, gsize chunk_bytes, GError **error)
{
  const PlumbMonitor *monitor = sheet->reading->monitor;
  const PlumbMonitor silent = plumb_monitor_silence (monitor);
  g_autoptr (PlumbCells) cells = g_new0 (PlumbCells, 1);
  g_autoptr (GArray) chunks = split (sheet, chunk_bytes);
  g_autofree guint *runs = g_new0 (guint, sheet->n_columns + 1);
  PlumbScan scan = { sheet, cells, mark, runs, chunks };
  gboolean is_done;

  cells->defective_rows = g_array_new (FALSE, FALSE, sizeof (PlumbDefectiveRow));
  cells->tuples = g_ptr_array_new_with_free_func ((GDestroyNotify) g_strfreev);
  for (guint i = sheet->n_columns; i-- > 0;)
    runs[i] = sheet->roles[i] == PLUMB_COLUMN_VALUE ? runs[i + 1] + 1 : 0;

  is_done =
      plumb_parallel_for (chunks->len, plumb_chunk_count, &scan, &silent, NULL, error)
      && allocate (&scan, &silent, error)
      && plumb_parallel_for (chunks->len, plumb_chunk_parse, &scan, monitor, _ ("Reading"), error);

  for (guint i = 0; i < PLUMB_MAX_THREADS; i++)
    g_free (scan.tiles[i]);
  if (!is_done)
    return NULL;

  for (guint i = 0; i < chunks->len; i++)
    cells->is_overrun |= g_array_index (chunks, PlumbChunk, i).is_overrun;
  return merge_chunks (&scan, error) ? g_steal_pointer (&cells) : NULL;
}

PlumbCells *
plumb_sheet_scan (const PlumbSheet *self, PlumbDecimalMark mark, GError **error)
{
  gsize chunk_bytes = CLAMP (self->length / MIN_CHUNKS, MIN_CHUNK_BYTES, PLUMB_SHEET_CHUNK_BYTES);
  PlumbCells *cells = scan_in_chunks (self, mark, chunk_bytes, error);

  if (cells == NULL || !cells->is_overrun)
    return cells;

  plumb_cells_free (cells);

  return scan_in_chunks (self, mark, self->length, error);
}

void
plumb_cells_free (PlumbCells *self)
{
  g_free (self->times);
  g_free (self->is_wall);
  g_free (self->columns);
  g_clear_pointer (&self->storage, g_bytes_unref);
  g_free (self->marks);
  g_free (self->is_marked);
  g_free (self->keys);
  g_ptr_array_unref (self->tuples);
  g_array_unref (self->defective_rows);
  g_free (self);
}
