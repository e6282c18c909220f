/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "present/tables/plumb-listing.h"

static const PlumbListing *
get_owner (const PlumbListing *self)
{
  return self->owner != NULL ? self->owner : self;
}

static void
clear_listing (gpointer data)
{
  PlumbListing *self = data;

  g_array_unref (self->columns);
  g_array_unref (self->csv_columns);
  g_array_unref (self->rows);
  if (self->owner != NULL)
    plumb_listing_unref (self->owner);
  else if (self->data != NULL && self->source->free_data != NULL)
    self->source->free_data (self->data);
}

GArray *
plumb_rows_new (guint n_rows)
{
  GArray *rows = g_array_set_size (g_array_new (FALSE, FALSE, sizeof (guint)), n_rows);

  for (guint row = 0; row < n_rows; row++)
    g_array_index (rows, guint, row) = row;

  return rows;
}

void
plumb_rows_add (GArray *rows, guint row)
{
  g_array_append_val (rows, row);
}

PlumbListing *
plumb_listing_new (const PlumbListingSource *source,
                   gpointer data,
                   const PlumbColumn *columns,
                   guint n_columns,
                   GArray *rows)
{
  PlumbListing *self = g_atomic_rc_box_new0 (PlumbListing);

  self->columns = g_array_new (FALSE, FALSE, sizeof (PlumbColumn));
  self->csv_columns = g_array_new (FALSE, FALSE, sizeof (PlumbColumn));
  self->rows = rows;
  self->source = source;
  self->data = data;

  for (guint i = 0; i < n_columns; i++)
    {
      if (columns[i].heading != NULL)
        g_array_append_val (self->columns, columns[i]);
      if (columns[i].key != NULL)
        g_array_append_val (self->csv_columns, columns[i]);
    }

  return self;
}

PlumbListing *
plumb_listing_ref (const PlumbListing *self)
{
  return g_atomic_rc_box_acquire ((PlumbListing *) self);
}

void
plumb_listing_unref (PlumbListing *self)
{
  g_atomic_rc_box_release_full (self, clear_listing);
}

PlumbListing *
plumb_listing_select (const PlumbListing *self, GArray *rows)
{
  PlumbListing *selection = g_atomic_rc_box_dup (sizeof *self, (PlumbListing *) self);

  g_array_ref (selection->columns);
  g_array_ref (selection->csv_columns);
  selection->rows = rows;
  selection->n_omitted = 0;
  selection->owner = plumb_listing_ref (get_owner (self));

  return selection;
}

PlumbListing *
plumb_listing_head (const PlumbListing *self, guint max_rows)
{
  guint n_rows = MIN (self->rows->len, max_rows);
  PlumbListing *head = plumb_listing_select (
      self, g_array_append_vals (plumb_rows_new (0), self->rows->data, n_rows));

  head->n_omitted = self->n_omitted + self->rows->len - n_rows;

  return head;
}

gboolean
plumb_listing_shares_data (const PlumbListing *self, const PlumbListing *other)
{
  return get_owner (self) == get_owner (other);
}

gboolean
plumb_listing_has_headings (const PlumbListing *self)
{
  return *plumb_listing_get_column (self, 0)->heading != '\0';
}

PlumbCell
plumb_listing_get_cell (const PlumbListing *self, guint row, const PlumbColumn *column)
{
  PlumbCell cell = self->source->get_cell (self->data, row, column->id);

  if (cell.text == NULL)
    cell.text = g_strdup ("");

  return cell;
}

double
plumb_listing_get_number (const PlumbListing *self, guint row, const PlumbColumn *column)
{
  return self->source->get_number (self->data, row, column->id);
}

GArray *
plumb_listing_dup_cells (const PlumbListing *self)
{
  GArray *cells = g_array_sized_new (FALSE, FALSE, sizeof (PlumbCell),
                                     (self->rows->len + 1) * self->columns->len);

  g_array_set_clear_func (cells, (GDestroyNotify) plumb_cell_clear);
  for (guint i = 0; plumb_listing_has_headings (self) && i < self->columns->len; i++)
    {
      PlumbCell heading = { g_strdup (plumb_listing_get_column (self, i)->heading) };

      g_array_append_val (cells, heading);
    }

  for (guint position = 0; position < self->rows->len; position++)
    for (guint i = 0; i < self->columns->len; i++)
      {
        PlumbCell cell = plumb_listing_get_cell (self, plumb_listing_get_row (self, position),
                                                 plumb_listing_get_column (self, i));

        g_array_append_val (cells, cell);
      }

  return cells;
}

void
plumb_cell_clear (PlumbCell *self)
{
  g_clear_pointer (&self->text, g_free);
  g_clear_pointer (&self->detail, g_free);
  g_clear_pointer (&self->full_text, g_free);
}
