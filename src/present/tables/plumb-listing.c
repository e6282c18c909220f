/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "present/tables/plumb-listing.h"

#define COLUMN_GAP 2

static void
clear_cell (PlumbCell *cell)
{
  g_free (cell->text);
  g_free (cell->detail);
}

/* Appends the texts of the row that starts at @cells, or their details, unless all are empty. */
static void
append_line (GString *text,
             const PlumbCell *cells,
             const glong *widths,
             guint n_columns,
             gboolean is_detail)
{
  g_autoptr (GString) line = g_string_new (NULL);

  for (guint i = 1; i <= n_columns; i++)
    {
      const PlumbCell *cell = &cells[i % n_columns];
      const char *words = !is_detail ? cell->text : cell->detail != NULL ? cell->detail : "";

      g_string_append_printf (
          line, "%s%*s", words,
          (int) (widths[i % n_columns] - g_utf8_strlen (words, -1)) + COLUMN_GAP, "");
    }

  if (*g_strchomp (line->str) != '\0')
    g_string_append_printf (text, "%s\n", line->str);
}

PlumbListing *
plumb_listing_new (guint n_columns)
{
  PlumbListing *self = g_new0 (PlumbListing, 1);

  self->n_columns = n_columns;
  self->cells = g_array_new (FALSE, FALSE, sizeof (PlumbCell));
  g_array_set_clear_func (self->cells, (GDestroyNotify) clear_cell);

  return self;
}

void
plumb_listing_free (PlumbListing *self)
{
  g_array_unref (self->cells);
  g_free (self);
}

PlumbCell *
plumb_listing_take (PlumbListing *self, char *text, char *detail)
{
  PlumbCell cell = { 0 };

  cell.text = text != NULL ? text : g_strdup ("");
  cell.detail = detail;
  g_array_append_val (self->cells, cell);

  return &g_array_index (self->cells, PlumbCell, self->cells->len - 1);
}

PlumbCell *
plumb_listing_add (PlumbListing *self, const char *text)
{
  return plumb_listing_take (self, g_strdup (text), NULL);
}

char *
plumb_listing_to_text (const PlumbListing *self)
{
  g_autofree glong *widths = g_new0 (glong, self->n_columns);
  GString *text = g_string_new (NULL);

  for (guint i = 0; i < self->cells->len; i++)
    {
      const PlumbCell *cell = &g_array_index (self->cells, PlumbCell, i);
      glong *width = &widths[i % self->n_columns];

      *width = MAX (*width, g_utf8_strlen (cell->text, -1));
      if (cell->detail != NULL)
        *width = MAX (*width, g_utf8_strlen (cell->detail, -1));
    }

  for (guint row = 0; row < plumb_listing_get_n_rows (self); row++)
    {
      append_line (text, plumb_listing_get (self, row, 0), widths, self->n_columns, FALSE);
      append_line (text, plumb_listing_get (self, row, 0), widths, self->n_columns, TRUE);
    }

  return g_string_free (text, FALSE);
}
