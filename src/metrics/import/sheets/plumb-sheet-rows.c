/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Accounts for every defective row that the scan found: it is harmless, or worth a note, or an
 * error. */

#include "config.h"

#include <glib/gi18n.h>
#include <math.h>

#include "base/plumb-error.h"
#include "io/plumb-csv.h"
#include "io/plumb-stamp.h"
#include "metrics/import/sheets/plumb-heading.h"
#include "metrics/import/sheets/plumb-sheet-private.h"

/* A few totals and footnotes are usual. More than this many, and than one row in ten, are not. */
#define MAX_FOOTNOTES 8
#define ROWS_PER_FOOTNOTE 10

typedef struct
{
  PlumbSheet *sheet;
  PlumbCsvReader *reader;
  PlumbOccurrences untimed_rows; /* Rows with numbers but no time. */
  PlumbOccurrences text_rows;    /* Rows without numbers. */
  PlumbOccurrences short_rows;
  PlumbOccurrences long_rows;
} Review;

static gboolean
has_number (const PlumbCells *cells, gsize row)
{
  for (guint slot = 0; slot < cells->n_slots; slot++)
    if (!isnan (plumb_cells_get_values (cells, slot)[row]))
      return TRUE;

  return FALSE;
}

static gboolean
is_same_header (const PlumbSheet *sheet, const PlumbCsvRecord *record)
{
  for (guint i = 0; i < MAX (sheet->n_columns, record->n_fields); i++)
    if (g_ascii_strcasecmp (plumb_csv_record_get (record, i)->text,
                            i < sheet->n_columns ? sheet->headings[i] : "")
        != 0)
      return FALSE;

  return TRUE;
}

static gboolean
review_timeless (Review *self, const PlumbDefectiveRow *odd, gsize line, GError **error)
{
  PlumbSheet *sheet = self->sheet;
  gboolean has_clock = sheet->time_column != PLUMB_SHEET_NONE;
  guint column = has_clock ? sheet->time_column : 0;
  gboolean is_data = has_number (sheet->cells, odd->row);
  const PlumbCsvRecord *record;
  const char *cell;
  PlumbStamp stamp;

  plumb_csv_reader_seek (self->reader, odd->offset, line);
  record = plumb_csv_reader_next (self->reader, NULL);
  if (record == NULL || record->fields[0].text[0] == '#' || is_same_header (sheet, record))
    return TRUE;

  cell = plumb_csv_record_get (record, column)->text;
  if (*cell != '\0' && !is_data && !odd->is_unended && g_str_equal (cell, sheet->headings[column]))
    {
      g_set_error (
          error, PLUMB_ERROR, PLUMB_ERROR_INVALID,
          _ ("Line %zu starts another table, with other columns; put it in a file of its own"),
          line);
      return FALSE;
    }

  if (has_clock && !odd->is_unended && plumb_stamp_scan (&stamp, cell, -1) && !stamp.is_number
      && !stamp.is_settled)
    return plumb_reading_ask (
        sheet->reading, PLUMB_IMPORT_OPTION_DATE_ORDER, error,
        _ ("Line %zu: “%s” is no date in the order of day and month that applies "
           "to the file"),
        line, cell);

  if (!has_clock && is_data && plumb_heading_classify (cell) != PLUMB_HEADING_TOTAL)
    sheet->cells->times[odd->row] = 0;
  else
    plumb_occurrences_add (is_data ? &self->untimed_rows : &self->text_rows, line);

  return TRUE;
}

static gboolean
is_on_last_line (const PlumbSheet *sheet, const PlumbDefectiveRow *odd)
{
  return odd->row + 1 == sheet->cells->n_rows;
}

static gboolean
review_row (Review *self, const PlumbDefectiveRow *odd, GError **error)
{
  PlumbSheet *sheet = self->sheet;
  gsize line = sheet->body_line + odd->row;

  if (odd->defect == PLUMB_DEFECT_TIME)
    return review_timeless (self, odd, line, error);

  /* In a workbook, no cell can have slipped into the next. */
  if (odd->defect == PLUMB_DEFECT_LONG && sheet->dialect->is_typed)
    {
      plumb_occurrences_add (&self->long_rows, line);
      return TRUE;
    }
  if (odd->defect == PLUMB_DEFECT_LONG)
    return plumb_reading_ask (
        sheet->reading, PLUMB_IMPORT_OPTION_SEPARATOR, error,
        _ ("Line %zu has more cells than the table’s %u columns. A cell that holds "
           "the separator must be quoted; or name another separator"),
        line, sheet->n_columns);

  if (odd->defect == PLUMB_DEFECT_QUOTE && !is_on_last_line (sheet, odd))
    {
      g_set_error (error, PLUMB_ERROR, PLUMB_ERROR_INVALID,
                   _ ("Line %zu opens a quote that is never closed"), line);
      return FALSE;
    }

  if (odd->defect == PLUMB_DEFECT_QUOTE || (odd->is_unended && self->short_rows.count == 0))
    {
      sheet->cells->times[odd->row] = NAN;
      plumb_samples_add_note (sheet->reading->samples,
                              _ ("The last line is cut short, and is left out."));
    }
  else
    plumb_occurrences_add (&self->short_rows, line);

  return TRUE;
}

static gboolean
report (const Review *self, GError **error)
{
  PlumbReading *reading = self->sheet->reading;
  gsize n_timeless = self->untimed_rows.count, n_short = self->short_rows.count;
  gsize n_left_out = n_timeless + self->text_rows.count;

  if (n_timeless > MAX (MAX_FOOTNOTES, self->sheet->cells->n_rows / ROWS_PER_FOOTNOTE))
    return plumb_reading_ask (reading, PLUMB_IMPORT_OPTION_TIME_COLUMN, error,
                              _ ("Many rows have no time that can be read, starting with line %zu; "
                                 "name the right column"),
                              self->untimed_rows.first_line);

  if (n_left_out > 0)
    plumb_samples_add_note (
        reading->samples,
        ngettext ("%zu row has no time or no values, and is left out (line %zu).",
                  "%zu rows have no time or no values, and are left out (such as line %zu).",
                  n_left_out),
        n_left_out, n_timeless > 0 ? self->untimed_rows.first_line : self->text_rows.first_line);
  if (n_short > 0 && !self->sheet->dialect->is_typed)
    plumb_samples_add_note (
        reading->samples,
        ngettext ("%zu row ends early; the rest of it is a gap (line %zu).",
                  "%zu rows end early; the rest of each is a gap (such as line %zu).", n_short),
        n_short, self->short_rows.first_line);
  if (self->long_rows.count > 0)
    plumb_samples_add_note (
        reading->samples,
        _ ("Cells to the right of the last heading are left out, such as in row %zu."),
        self->long_rows.first_line);

  return TRUE;
}

/* Times that count from some start stand for row numbers only if they are even. */
static gboolean
check_count (PlumbSheet *self, GError **error)
{
  const PlumbCells *cells = self->cells;
  double previous = NAN, step = NAN;
  const double *counts;
  guint slot = 0;

  while (cells->columns[slot] != self->count_column)
    slot++;
  counts = plumb_cells_get_values (cells, slot);

  for (gsize row = 0; row < cells->n_rows; row++)
    {
      if (isnan (cells->times[row]))
        continue;
      if (counts[row] <= previous || fabs (counts[row] - previous - step) > step / 4)
        {
          plumb_reading_ask (self->reading, PLUMB_IMPORT_OPTION_EPOCH, error,
                             _ ("The times in “%s” are neither dates nor evenly spaced (line %zu). "
                                "Give their unit, or read the rows without a time column"),
                             self->names[self->count_column], self->body_line + row);
          return plumb_error_add_option (error, "time-column", PLUMB_NO_COLUMN);
        }

      if (isnan (step))
        step = counts[row] - previous;
      previous = counts[row];
    }

  return TRUE;
}

/* Labelled rows share a number until a label recurs. */
static gboolean
number_rows (PlumbSheet *self, GError **error)
{
  PlumbCells *cells = self->cells;
  g_autofree gsize *n_rounds_by_key = g_new0 (gsize, cells->tuples->len);
  gsize n_rounds = 1;

  for (gsize row = 0; row < cells->n_rows; row++)
    if (!isnan (cells->times[row]))
      {
        gsize *seen = &n_rounds_by_key[cells->keys != NULL ? cells->keys[row] : 0];

        n_rounds += *seen == n_rounds;
        *seen = n_rounds;
        cells->times[row] = n_rounds - 1;
      }

  self->reading->samples->has_clock = FALSE;
  plumb_samples_add_note (self->reading->samples,
                          _ ("There are no dates, so the rows are taken as evenly spaced."));

  return self->count_column == PLUMB_SHEET_NONE || check_count (self, error);
}

static gboolean
convert_times (PlumbSheet *self, GError **error)
{
  PlumbCells *cells = self->cells;
  GTimeZone *zone;
  gsize skipped;

  if (memchr (cells->is_wall, TRUE, cells->n_rows) == NULL)
    return TRUE;

  zone = plumb_reading_assume_zone (self->reading);
  skipped = plumb_time_convert_wall (zone, cells->times, cells->is_wall, cells->n_rows, cells->keys,
                                     cells->tuples->len);

  return skipped == cells->n_rows
         || plumb_reading_ask (
             self->reading, PLUMB_IMPORT_OPTION_ZONE, error,
             _ ("Line %zu has a time that clocks in %s skipped; name the file’s zone, "
                "such as UTC"),
             self->body_line + skipped, g_time_zone_get_identifier (zone));
}

gboolean
plumb_sheet_settle_rows (PlumbSheet *self, GError **error)
{
  g_autoptr (PlumbCsvReader) reader =
      plumb_csv_reader_new (self->text, self->length, self->separator);
  const GArray *defective_rows = self->cells->defective_rows;
  Review review = { self, reader };

  for (guint i = 0; i < defective_rows->len; i++)
    if (!plumb_monitor_check (self->reading->monitor, error)
        || !review_row (&review, &g_array_index (defective_rows, PlumbDefectiveRow, i), error))
      return FALSE;

  return report (&review, error)
         && (self->time_column == PLUMB_SHEET_NONE ? number_rows (self, error)
                                                   : convert_times (self, error));
}
