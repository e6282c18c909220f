/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "ui/widgets/plumb-row-list.h"

/* GTK makes widgets for some 200 rows, on show or not, which takes too long for one frame. */
#define ROWS_PER_STEP 24
#define ROWS_WITH_WIDGETS 210

G_DEFINE_FINAL_TYPE (PlumbRow, plumb_row, G_TYPE_OBJECT)

static void
plumb_row_class_init (PlumbRowClass *klass)
{
}

static void
plumb_row_init (PlumbRow *self)
{
}

struct _PlumbRowList
{
  GObject parent_instance;

  GArray *rows;
  guint n_items;
};

static GType
get_item_type (GListModel *model)
{
  return PLUMB_TYPE_ROW;
}

static guint
get_n_items (GListModel *model)
{
  return PLUMB_ROW_LIST (model)->n_items;
}

static gpointer
get_item (GListModel *model, guint position)
{
  PlumbRow *row;

  if (position >= get_n_items (model))
    return NULL;

  row = g_object_new (PLUMB_TYPE_ROW, NULL);
  row->number = g_array_index (PLUMB_ROW_LIST (model)->rows, guint, position);
  return row;
}

static void
list_model_init (GListModelInterface *interface)
{
  interface->get_item_type = get_item_type;
  interface->get_n_items = get_n_items;
  interface->get_item = get_item;
}

G_DEFINE_FINAL_TYPE_WITH_CODE (PlumbRowList,
                               plumb_row_list,
                               G_TYPE_OBJECT,
                               G_IMPLEMENT_INTERFACE (G_TYPE_LIST_MODEL, list_model_init))

static void
plumb_row_list_finalize (GObject *object)
{
  g_array_unref (PLUMB_ROW_LIST (object)->rows);

  G_OBJECT_CLASS (plumb_row_list_parent_class)->finalize (object);
}

static void
plumb_row_list_class_init (PlumbRowListClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = plumb_row_list_finalize;
}

static void
plumb_row_list_init (PlumbRowList *self)
{
  self->rows = g_array_new (FALSE, FALSE, sizeof (guint));
}

void
plumb_row_list_set_rows (PlumbRowList *self, GArray *rows)
{
  g_autoptr (GArray) previous = self->rows;
  guint n_removed = self->n_items;

  self->rows = g_array_ref (rows);
  self->n_items = MIN (rows->len, ROWS_PER_STEP);
  g_list_model_items_changed (G_LIST_MODEL (self), 0, n_removed, self->n_items);
}

gboolean
plumb_row_list_grow (PlumbRowList *self)
{
  guint n_before = self->n_items;

  self->n_items =
      MIN (self->rows->len, n_before < ROWS_WITH_WIDGETS ? n_before + ROWS_PER_STEP : G_MAXUINT);
  g_list_model_items_changed (G_LIST_MODEL (self), n_before, 0, self->n_items - n_before);
  return self->n_items < self->rows->len;
}

guint
plumb_row_list_find (PlumbRowList *self, guint row)
{
  for (guint i = 0; i < self->n_items; i++)
    if (g_array_index (self->rows, guint, i) == row)
      return i;

  return G_MAXUINT;
}
