/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "present/tables/plumb-listing-writers.h"

#include <string.h>

#include "io/plumb-csv-writer.h"

#define COLUMN_GAP_CHARS 2

static const char *
get_words (const PlumbCell *cell, gboolean is_detail)
{
  if (!is_detail)
    return cell->text;

  return cell->detail != NULL ? cell->detail : "";
}

static void
append_spaces (GString *text, gsize count)
{
  g_string_set_size (text, text->len + count);
  memset (text->str + text->len - count, ' ', count);
}

/* Appends the texts of the row that starts at @cells, or their details, unless all are empty. */
static void
append_line (GString *text,
             const PlumbListing *listing,
             const PlumbCell *cells,
             const glong *widths,
             gboolean is_detail)
{
  gsize start = text->len, end;

  for (guint i = 1; i < listing->columns->len; i++)
    {
      const char *words = get_words (&cells[i], is_detail);
      glong spare = widths[i] - g_utf8_strlen (words, -1);
      glong before = plumb_listing_get_column (listing, i)->type == PLUMB_COLUMN_NUMBER ? spare : 0;

      append_spaces (text, before);
      g_string_append (text, words);
      append_spaces (text, spare - before + COLUMN_GAP_CHARS);
    }
  g_string_append (text, get_words (&cells[0], is_detail));

  for (end = text->len; end > start && text->str[end - 1] == ' ';)
    end--;
  g_string_truncate (text, end);
  if (end > start)
    g_string_append_c (text, '\n');
}

static glong
measure_column (const PlumbListing *listing, const GArray *cells, guint column)
{
  glong width = plumb_listing_get_column (listing, column)->width_chars;

  for (guint i = column; i < cells->len; i += listing->columns->len)
    {
      const PlumbCell *cell = &g_array_index (cells, PlumbCell, i);
      glong text = g_utf8_strlen (cell->text, -1);
      glong detail = g_utf8_strlen (get_words (cell, TRUE), -1);

      width = MAX (width, text);
      width = MAX (width, detail);
    }

  return width;
}

static void
append_field (GString *csv, const PlumbListing *listing, guint row, const PlumbColumn *column)
{
  g_auto (PlumbCell) cell = { 0 };

  switch (column->type)
    {
    case PLUMB_COLUMN_TEXT:
      cell = plumb_listing_get_cell (listing, row, column);
      plumb_csv_add_text (csv, cell.text);
      break;

    case PLUMB_COLUMN_NUMBER:
      plumb_csv_add_number (csv, plumb_listing_get_number (listing, row, column));
      break;

    case PLUMB_COLUMN_TIME:
      plumb_csv_add_time (csv, plumb_listing_get_number (listing, row, column));
      break;
    }
}

char *
plumb_listing_to_text (const PlumbListing *self)
{
  g_autoptr (GArray) cells = plumb_listing_dup_cells (self);
  g_autofree glong *widths = g_new0 (glong, self->columns->len);
  GString *text = g_string_new (NULL);

  for (guint column = 1; column < self->columns->len; column++)
    widths[column] = measure_column (self, cells, column);

  for (guint first = 0; first < cells->len; first += self->columns->len)
    {
      append_line (text, self, &g_array_index (cells, PlumbCell, first), widths, FALSE);
      append_line (text, self, &g_array_index (cells, PlumbCell, first), widths, TRUE);
    }

  return g_string_free (text, FALSE);
}

char *
plumb_listing_to_csv (const PlumbListing *self)
{
  const GArray *columns = self->csv_columns;
  GString *csv = g_string_new (NULL);

  for (guint i = 0; i < columns->len; i++)
    plumb_csv_add_text (csv, g_array_index (columns, PlumbColumn, i).key);
  plumb_csv_end_row (csv);

  for (guint position = 0; position < self->rows->len; position++)
    {
      for (guint i = 0; i < columns->len; i++)
        append_field (csv, self, plumb_listing_get_row (self, position),
                      &g_array_index (columns, PlumbColumn, i));
      plumb_csv_end_row (csv);
    }

  return g_string_free (csv, FALSE);
}
