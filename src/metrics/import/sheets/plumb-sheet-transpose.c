/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Some tables run sideways, with a row for each metric and the times as headings. */

#include "config.h"

#include <glib/gi18n.h>

#include "base/plumb-error.h"
#include "io/plumb-csv.h"
#include "io/plumb-stamp.h"
#include "metrics/import/sheets/plumb-sheet-private.h"
#include "metrics/import/sheets/plumb-typed-sheet.h"

#define MAX_NAME_COLUMNS 8
#define MAX_CELLS (32 << 20)

static gboolean
is_time (const char *heading)
{
  PlumbStamp stamp;

  return plumb_stamp_scan (&stamp, heading, -1)
         && (!stamp.is_number
             || plumb_stamp_guess_epoch_unit (stamp.number) != PLUMB_EPOCH_UNKNOWN);
}

static guint
count_name_columns (const PlumbSheet *self)
{
  guint count = 0;

  while (count < MIN (self->n_columns, MAX_NAME_COLUMNS) && !is_time (self->headings[count]))
    count++;

  return count;
}

gboolean
plumb_sheet_is_sideways (const PlumbSheet *self)
{
  guint first = count_name_columns (self);

  if (first == 0 || first + 2 > self->n_columns || !is_time (self->headings[first])
      || !is_time (self->headings[first + 1]))
    return FALSE;

  for (guint i = 0; i < first; i++)
    if (is_time (plumb_sheet_get_cell (self, 0, i)))
      return FALSE;

  return TRUE;
}

/* The cells of all rows, one row after another, with those of a name made one. */
static gboolean
read_cells (const PlumbSheet *self,
            guint first,
            GStringChunk *storage,
            GPtrArray *cells,
            GError **error)
{
  g_autoptr (PlumbCsvReader) reader =
      plumb_csv_reader_new (self->text, self->length, self->separator);
  g_autoptr (GString) name = g_string_new (NULL);
  GError *cause = NULL;
  const PlumbCsvRecord *record;

  plumb_csv_reader_seek (reader, self->body_offset, self->body_line);
  while (cells->len <= MAX_CELLS && plumb_monitor_check (self->reading->monitor, &cause)
         && (record = plumb_csv_reader_next (reader, &cause)) != NULL)
    {
      g_string_truncate (name, 0);
      for (guint i = 0; i < first; i++)
        g_string_append_printf (name, "%s%s", name->len > 0 ? "/" : "",
                                plumb_csv_record_get (record, i)->text);

      g_ptr_array_add (cells, g_string_chunk_insert (storage, name->str));
      for (guint i = first; i < self->n_columns; i++)
        g_ptr_array_add (cells,
                         g_string_chunk_insert (storage, plumb_csv_record_get (record, i)->text));
    }

  if (cause != NULL)
    g_propagate_error (error, cause);
  else if (cells->len > MAX_CELLS)
    g_set_error (error, PLUMB_ERROR, PLUMB_ERROR_TOO_LARGE,
                 _ ("A table with its times across the top may have %u cells at most"), MAX_CELLS);

  return cause == NULL && cells->len <= MAX_CELLS;
}

gboolean
plumb_sheet_read_sideways (const PlumbSheet *self, GError **error)
{
  g_autoptr (GStringChunk) storage = g_string_chunk_new (PLUMB_SHEET_CHUNK_BYTES);
  g_autoptr (GPtrArray) cells = g_ptr_array_new ();
  g_autoptr (PlumbTypedSheet) typed = plumb_typed_sheet_new ();
  guint first = count_name_columns (self);
  guint width = self->n_columns - first + 1;

  if (!read_cells (self, first, storage, cells, error))
    return FALSE;

  for (guint i = 0; i < width; i++)
    {
      if (!plumb_monitor_check (self->reading->monitor, error))
        return FALSE;

      plumb_typed_sheet_add_text (typed, i == 0 ? "time" : self->headings[first + i - 1]);
      for (guint j = i; j < cells->len; j += width)
        plumb_typed_sheet_add_text (typed, cells->pdata[j]);
      plumb_typed_sheet_end_row (typed);
    }

  plumb_samples_add_note (self->reading->samples,
                          _ ("The times run across the top, so each row is read as a metric."));

  return plumb_typed_sheet_read (typed, self->dialect->counts_from_1904, self->reading, error);
}
