/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "present/tables/plumb-listing-search.h"

#include <math.h>
#include <string.h>

#include "present/text/plumb-search-words.h"

typedef struct
{
  guint row;
  double number;
  char *key; /* For text, in place of the number. */
} Entry;

static gboolean
matches (const PlumbListing *self, guint row, GStrv words)
{
  g_autoptr (GString) text = g_string_new (NULL);

  for (guint i = 0; i < self->columns->len; i++)
    if (plumb_listing_get_column (self, i)->type != PLUMB_COLUMN_NUMBER)
      {
        g_auto (PlumbCell) cell =
            plumb_listing_get_cell (self, row, plumb_listing_get_column (self, i));

        g_string_append (text, cell.text);
        g_string_append_c (text, ' ');
      }

  return plumb_search_words_match (words, text->str, NULL);
}

static Entry
make_entry (const PlumbListing *self, guint row, const PlumbColumn *column)
{
  g_auto (PlumbCell) cell = { 0 };
  g_autofree char *text = NULL;

  /* fmax() turns NaN, which cannot be ordered, into the lowest value. */
  if (column->type != PLUMB_COLUMN_TEXT)
    return (Entry){ row, fmax (plumb_listing_get_number (self, row, column), -INFINITY) };

  cell = plumb_listing_get_cell (self, row, column);
  text = g_strjoin (" ", cell.text, column->has_details ? cell.detail : NULL, NULL);

  return (Entry){ row, 0, g_utf8_collate_key_for_filename (text, -1) };
}

static int
compare_entries (gconstpointer first, gconstpointer second, gpointer is_descending)
{
  const Entry *a = is_descending ? second : first;
  const Entry *b = is_descending ? first : second;

  return a->key != NULL ? strcmp (a->key, b->key)
                        : (a->number > b->number) - (a->number < b->number);
}

PlumbListing *
plumb_listing_filter (const PlumbListing *self, GStrv words, GCancellable *cancellable)
{
  GArray *rows;

  if (words == NULL)
    return plumb_listing_ref (self);

  rows = plumb_rows_new (0);
  for (guint i = 0; i < self->rows->len && !g_cancellable_is_cancelled (cancellable); i++)
    if (matches (self, plumb_listing_get_row (self, i), words))
      plumb_rows_add (rows, plumb_listing_get_row (self, i));

  return plumb_listing_select (self, rows);
}

PlumbListing *
plumb_listing_sort (const PlumbListing *self,
                    const PlumbColumn *column,
                    gboolean is_descending,
                    GCancellable *cancellable)
{
  g_autoptr (GArray) entries = g_array_sized_new (FALSE, FALSE, sizeof (Entry), self->rows->len);
  GArray *rows = plumb_rows_new (0);

  for (guint i = 0; i < self->rows->len && !g_cancellable_is_cancelled (cancellable); i++)
    {
      Entry entry = make_entry (self, plumb_listing_get_row (self, i), column);

      g_array_append_val (entries, entry);
    }

  g_array_sort_with_data (entries, compare_entries, GINT_TO_POINTER (is_descending));
  for (guint i = 0; i < entries->len; i++)
    {
      plumb_rows_add (rows, g_array_index (entries, Entry, i).row);
      g_free (g_array_index (entries, Entry, i).key);
    }

  return plumb_listing_select (self, rows);
}
