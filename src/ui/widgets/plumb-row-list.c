/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "ui/widgets/plumb-row-list.h"

/* The first scroll goes by estimated heights, and can leave the row just out of sight. It is
 * repeated over the next frames, once the rows there have been measured. */
#define N_SCROLLS 3

#define ITEMS_PER_STEP 16
#define STEP_MILLISECONDS 16

/* A list view builds no more widgets than this, so any further items cost nothing. */
#define ITEMS_WITH_WIDGETS 208

struct _PlumbRowList
{
  GObject parent_instance;

  GArray *rows;
  guint n_items; /* The first rows, which GTK has been told about. */
  guint selected_row;
  guint selected_position; /* Among the rows, so it may not be an item yet. */
  gboolean can_unselect;
  guint n_scrolls_left;

  guint n_factories;
  GHashTable *bindings; /* The Binding of each GtkListItem that is bound. */
  GHashTable *stale;    /* Those list items whose widget still shows an earlier row. */
  guint step_source;
};

typedef struct
{
  PlumbRowList *list;
  PlumbRowFunc func;
  gpointer data;
} Binding;

enum
{
  PROP_CAN_UNSELECT = 1,
};

static guint row_chosen_signal;

static void list_model_init (GListModelInterface *interface);
static void selection_model_init (GtkSelectionModelInterface *interface);

G_DEFINE_FINAL_TYPE_WITH_CODE (PlumbRowList,
                               plumb_row_list,
                               G_TYPE_OBJECT,
                               G_IMPLEMENT_INTERFACE (G_TYPE_LIST_MODEL, list_model_init)
                                   G_IMPLEMENT_INTERFACE (GTK_TYPE_SELECTION_MODEL,
                                                          selection_model_init))

static void
fill_widget (PlumbRowList *self, GtkListItem *item)
{
  const Binding *binding = g_hash_table_lookup (self->bindings, item);

  binding->func (binding->data, gtk_list_item_get_child (item),
                 plumb_row_list_get_row (self, gtk_list_item_get_position (item)));
}

/* Refills the stale widgets in sight, which are the mapped ones, and up to @n_hidden others. */
static void
refill_widgets (PlumbRowList *self, guint n_hidden)
{
  GHashTableIter iter;
  gpointer item;

  g_hash_table_iter_init (&iter, self->stale);
  while (g_hash_table_iter_next (&iter, &item, NULL))
    {
      gboolean is_in_sight = gtk_widget_get_mapped (gtk_list_item_get_child (item));

      if (!is_in_sight && n_hidden == 0)
        continue;

      n_hidden -= !is_in_sight;
      g_hash_table_iter_remove (&iter);
      fill_widget (self, item);
    }
}

/* GTK 4.8 removes the wrong items if the cut falls within a run of them that has no widgets, and
 * keeps the widgets beyond it, with their old positions. So the cut follows the last widget kept.
 */
static guint
find_cut (PlumbRowList *self)
{
  gboolean loses_widgets = FALSE;
  GHashTableIter iter;
  gpointer item;
  guint cut = 0;

  g_hash_table_iter_init (&iter, self->bindings);
  while (g_hash_table_iter_next (&iter, &item, NULL))
    if (gtk_list_item_get_position (item) < self->rows->len)
      cut = MAX (cut, gtk_list_item_get_position (item) + 1);
    else
      loses_widgets = TRUE;

  return loses_widgets ? cut : self->rows->len;
}

static void
set_n_items (PlumbRowList *self, guint n_after)
{
  guint n_before = self->n_items, n_kept = MIN (n_before, n_after);

  self->n_items = n_after;
  if (n_after != n_before)
    g_list_model_items_changed (G_LIST_MODEL (self), n_kept, n_before - n_kept, n_after - n_kept);
}

/* Removes the items that have no row, and adds the next few. */
static void
resize (PlumbRowList *self)
{
  if (self->n_items > self->rows->len)
    set_n_items (self, find_cut (self));

  set_n_items (self, MIN (self->rows->len, self->n_items < ITEMS_WITH_WIDGETS
                                               ? self->n_items + ITEMS_PER_STEP
                                               : G_MAXUINT));
}

static gboolean
has_steps_left (PlumbRowList *self)
{
  return self->n_items < self->rows->len || g_hash_table_size (self->stale) > 0;
}

static gboolean
on_step (gpointer user_data)
{
  PlumbRowList *self = user_data;

  refill_widgets (self, ITEMS_PER_STEP * self->n_factories);
  if (g_hash_table_size (self->stale) == 0)
    resize (self);
  if (has_steps_left (self))
    return G_SOURCE_CONTINUE;

  self->step_source = 0;
  return G_SOURCE_REMOVE;
}

static guint
find_position (PlumbRowList *self, guint row)
{
  for (guint i = 0; row != PLUMB_NO_ROW && i < self->rows->len; i++)
    if (g_array_index (self->rows, guint, i) == row)
      return i;

  return GTK_INVALID_LIST_POSITION;
}

static void
move_selection (PlumbRowList *self, guint position)
{
  guint previous = self->selected_position;

  if (position == previous)
    return;

  self->selected_position = position;
  if (previous < self->n_items)
    gtk_selection_model_selection_changed (GTK_SELECTION_MODEL (self), previous, 1);
  if (position < self->n_items)
    gtk_selection_model_selection_changed (GTK_SELECTION_MODEL (self), position, 1);
}

static void
on_bind (GtkListItemFactory *factory, GtkListItem *item, Binding *binding)
{
  g_hash_table_insert (binding->list->bindings, item, binding);
  fill_widget (binding->list, item);
}

static void
on_unbind (GtkListItemFactory *factory, GtkListItem *item, Binding *binding)
{
  g_hash_table_remove (binding->list->bindings, item);
  g_hash_table_remove (binding->list->stale, item);
}

static void
free_binding (gpointer binding, GClosure *closure)
{
  g_object_unref (((Binding *) binding)->list);
  g_free (binding);
}

/* A list view scrolls to the wrong place until it has a size. Returns whether to try again at the
 * next frame; a hidden view tries again when it is mapped. */
static gboolean
try_scroll (GtkWidget *list_view, GdkFrameClock *clock, gpointer user_data)
{
  PlumbRowList *self = user_data;
  guint position = self->selected_position < self->rows->len ? self->selected_position : 0;

  if (self->n_scrolls_left == 0 || self->rows->len == 0)
    return G_SOURCE_REMOVE;
  if (position >= self->n_items || gtk_widget_get_height (list_view) == 0)
    return gtk_widget_get_mapped (list_view);

  self->n_scrolls_left--;
  gtk_widget_activate_action (list_view, "list.scroll-to-item", "u", position);
  return self->n_scrolls_left > 0;
}

static void
resume_scroll (GtkWidget *list_view, PlumbRowList *self)
{
  if (try_scroll (list_view, NULL, self))
    gtk_widget_add_tick_callback (list_view, try_scroll, g_object_ref (self), g_object_unref);
}

static GType
get_item_type (GListModel *model)
{
  return G_TYPE_OBJECT;
}

static guint
get_n_items (GListModel *model)
{
  return PLUMB_ROW_LIST (model)->n_items;
}

static gpointer
get_item (GListModel *model, guint position)
{
  return position < get_n_items (model) ? g_object_new (G_TYPE_OBJECT, NULL) : NULL;
}

static void
list_model_init (GListModelInterface *interface)
{
  interface->get_item_type = get_item_type;
  interface->get_n_items = get_n_items;
  interface->get_item = get_item;
}

static gboolean
is_selected (GtkSelectionModel *model, guint position)
{
  PlumbRowList *self = PLUMB_ROW_LIST (model);

  return position == self->selected_position && position < self->n_items;
}

static GtkBitset *
get_selection_in_range (GtkSelectionModel *model, guint position, guint n_items)
{
  guint selected = PLUMB_ROW_LIST (model)->selected_position;

  return is_selected (model, selected) ? gtk_bitset_new_range (selected, 1)
                                       : gtk_bitset_new_empty ();
}

static gboolean
select_item (GtkSelectionModel *model, guint position, gboolean unselects_rest)
{
  PlumbRowList *self = PLUMB_ROW_LIST (model);

  if (position < self->n_items && position != self->selected_position)
    {
      self->selected_row = plumb_row_list_get_row (self, position);
      move_selection (self, position);
      g_signal_emit (self, row_chosen_signal, 0, self->selected_row);
    }

  return TRUE;
}

static gboolean
unselect_item (GtkSelectionModel *model, guint position)
{
  PlumbRowList *self = PLUMB_ROW_LIST (model);

  if (self->can_unselect && position == self->selected_position)
    plumb_row_list_select (self, PLUMB_NO_ROW);

  return self->can_unselect;
}

static void
selection_model_init (GtkSelectionModelInterface *interface)
{
  interface->is_selected = is_selected;
  interface->get_selection_in_range = get_selection_in_range;
  interface->select_item = select_item;
  interface->unselect_item = unselect_item;
}

static void
plumb_row_list_set_property (GObject *object, guint id, const GValue *value, GParamSpec *pspec)
{
  PLUMB_ROW_LIST (object)->can_unselect = g_value_get_boolean (value);
}

static void
plumb_row_list_finalize (GObject *object)
{
  PlumbRowList *self = PLUMB_ROW_LIST (object);

  g_clear_handle_id (&self->step_source, g_source_remove);
  g_array_unref (self->rows);
  g_hash_table_unref (self->bindings);
  g_hash_table_unref (self->stale);

  G_OBJECT_CLASS (plumb_row_list_parent_class)->finalize (object);
}

static void
plumb_row_list_class_init (PlumbRowListClass *klass)
{
  GObjectClass *object_class = G_OBJECT_CLASS (klass);

  object_class->set_property = plumb_row_list_set_property;
  object_class->finalize = plumb_row_list_finalize;
  g_object_class_install_property (
      object_class, PROP_CAN_UNSELECT,
      g_param_spec_boolean ("can-unselect", NULL, NULL, FALSE,
                            G_PARAM_WRITABLE | G_PARAM_STATIC_STRINGS));
  row_chosen_signal = g_signal_new ("row-chosen", G_TYPE_FROM_CLASS (klass), G_SIGNAL_RUN_LAST, 0,
                                    NULL, NULL, NULL, G_TYPE_NONE, 1, G_TYPE_UINT);
}

static void
plumb_row_list_init (PlumbRowList *self)
{
  self->rows = g_array_new (FALSE, FALSE, sizeof (guint));
  self->selected_row = PLUMB_NO_ROW;
  self->selected_position = GTK_INVALID_LIST_POSITION;
  self->bindings = g_hash_table_new (NULL, NULL);
  self->stale = g_hash_table_new (NULL, NULL);
}

void
plumb_row_list_connect (PlumbRowList *self,
                        GtkListItemFactory *factory,
                        PlumbRowFunc func,
                        gpointer data)
{
  Binding *binding = g_new (Binding, 1);

  *binding = (Binding){ g_object_ref (self), func, data };
  g_signal_connect (factory, "bind", G_CALLBACK (on_bind), binding);
  g_signal_connect_data (factory, "unbind", G_CALLBACK (on_unbind), binding, free_binding, 0);
  self->n_factories++;
}

void
plumb_row_list_set_rows (PlumbRowList *self, GArray *rows)
{
  g_autoptr (GArray) previous = self->rows;
  GHashTableIter iter;
  gpointer item;

  self->rows = rows != NULL ? g_array_ref (rows) : g_array_new (FALSE, FALSE, sizeof (guint));
  g_hash_table_iter_init (&iter, self->bindings);
  while (g_hash_table_iter_next (&iter, &item, NULL))
    g_hash_table_add (self->stale, item);

  resize (self);
  move_selection (self, find_position (self, self->selected_row));
  refill_widgets (self, 0);

  if (self->step_source == 0 && has_steps_left (self))
    self->step_source = g_timeout_add_full (G_PRIORITY_LOW, STEP_MILLISECONDS, on_step, self, NULL);
}

guint
plumb_row_list_get_n_rows (PlumbRowList *self)
{
  return self->rows->len;
}

guint
plumb_row_list_get_row (PlumbRowList *self, guint position)
{
  return position < self->rows->len ? g_array_index (self->rows, guint, position) : PLUMB_NO_ROW;
}

void
plumb_row_list_select (PlumbRowList *self, guint row)
{
  self->selected_row = row;
  move_selection (self, find_position (self, row));
}

guint
plumb_row_list_get_selected (PlumbRowList *self)
{
  return plumb_row_list_get_row (self, self->selected_position);
}

void
plumb_row_list_scroll (PlumbRowList *self, GtkWidget *list_view)
{
  self->n_scrolls_left = self->rows->len > 0 ? N_SCROLLS : 0;
  g_signal_handlers_disconnect_by_func (list_view, resume_scroll, self);
  g_signal_connect_object (list_view, "map", G_CALLBACK (resume_scroll), self, G_CONNECT_AFTER);
  resume_scroll (list_view, self);
}
