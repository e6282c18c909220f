/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "ui/widgets/plumb-row-query.h"

#include <math.h>
#include <string.h>

#include "io/plumb-csv-writer.h"
#include "ui/widgets/plumb-search-words.h"

typedef struct
{
  guint row;
  double number;
  char *key;
} Entry;

PlumbRowQuery *
plumb_row_query_copy (const PlumbRowQuery *self)
{
  PlumbRowQuery *copy = g_memdup2 (self, sizeof *self);

  if (self->data != NULL)
    g_atomic_rc_box_acquire (self->data);
  g_array_ref (self->rows);
  copy->words = g_strdupv (self->words);
  return copy;
}

void
plumb_row_query_free (PlumbRowQuery *self)
{
  if (self->data != NULL)
    self->source->unref (self->data);
  g_array_unref (self->rows);
  g_strfreev (self->words);
  g_free (self);
}

static gboolean
matches (const PlumbRowQuery *self, guint row)
{
  g_autoptr (GString) text = g_string_new (NULL);

  for (const PlumbColumn *column = self->source->columns; column->title != NULL; column++)
    if (column->get_number == NULL)
      {
        g_autofree char *cell = column->dup_text (self->data, row);

        g_string_append (text, cell);
        g_string_append_c (text, ' ');
      }

  return plumb_search_words_match (self->words, text->str, NULL);
}

/* What is not known sorts first, and "node9" before "node10". */
static Entry
make_entry (const PlumbRowQuery *self, guint row)
{
  g_autofree char *text = NULL;

  if (self->order_by == NULL)
    return (Entry){ row };
  if (self->order_by->get_number != NULL)
    return (Entry){ row, fmax (self->order_by->get_number (self->data, row), -INFINITY) };

  text = self->order_by->dup_text (self->data, row);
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

GArray *
plumb_row_query_run (const PlumbRowQuery *self, GCancellable *cancellable)
{
  g_autoptr (GArray) entries = g_array_new (FALSE, FALSE, sizeof (Entry));
  GArray *rows = g_array_new (FALSE, FALSE, sizeof (guint));

  for (guint i = 0; i < self->rows->len && !g_cancellable_is_cancelled (cancellable); i++)
    if (self->words == NULL || matches (self, g_array_index (self->rows, guint, i)))
      {
        Entry entry = make_entry (self, g_array_index (self->rows, guint, i));

        g_array_append_val (entries, entry);
      }

  if (self->order_by != NULL)
    g_array_sort_with_data (entries, compare_entries, GINT_TO_POINTER (self->is_descending));

  for (guint i = 0; i < entries->len; i++)
    {
      g_array_append_val (rows, g_array_index (entries, Entry, i).row);
      g_free (g_array_index (entries, Entry, i).key);
    }

  return rows;
}

char *
plumb_row_query_dup_csv (const PlumbRowQuery *self, const GArray *rows)
{
  GString *csv;

  if (self->source->dup_csv != NULL && self->data != NULL)
    return self->source->dup_csv (self->data, rows);

  csv = g_string_new (NULL);
  for (const PlumbColumn *column = self->source->columns; column->title != NULL; column++)
    plumb_csv_add_text (csv, column->title);
  plumb_csv_end_row (csv);

  for (guint i = 0; i < rows->len; i++)
    {
      for (const PlumbColumn *column = self->source->columns; column->title != NULL; column++)
        {
          guint row = g_array_index (rows, guint, i);
          g_autofree char *text =
              column->get_number == NULL ? column->dup_text (self->data, row) : NULL;

          if (column->get_number == NULL)
            plumb_csv_add_text (csv, text);
          else
            plumb_csv_add_number (csv, column->get_number (self->data, row));
        }
      plumb_csv_end_row (csv);
    }

  return g_string_free (csv, FALSE);
}
