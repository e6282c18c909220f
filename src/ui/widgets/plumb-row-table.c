/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "ui/widgets/plumb-row-table.h"

#include <glib/gi18n.h>

#include "ui/shell/plumb-shell.h"
#include "ui/widgets/plumb-accessibility.h"
#include "ui/widgets/plumb-row-list.h"
#include "ui/widgets/plumb-search-words.h"
#include "ui/widgets/plumb-tab-stop.h"
#include "ui/widgets/plumb-text-export.h"
#include "ui/widgets/plumb-widget-task.h"

struct _PlumbRowTable
{
  AdwBin parent_instance;

  PlumbTabStop *tab_stop;
  GtkColumnView *view;
  GtkLabel *placeholder;
  GtkWidget *menu;
  GMenu *sort_items;
  GtkSingleSelection *selection;
  PlumbRowList *list;

  char *empty_text;
  PlumbRowQuery *query;
  gboolean is_stale; /* The query changed while the table was hidden. */
  GCancellable *search;
  GCancellable *copying;
  guint growth_tick;
  guint selected_row;
  gboolean is_updating;
  gboolean wants_focus; /* Sorting replaces the row that had it. */
};

/* What the callbacks of one column need. */
typedef struct
{
  PlumbRowTable *table;
  const PlumbColumn *column;
} Binding;

typedef struct
{
  GBytes *csv;
  guint n_rows;
} Clipping;

G_DEFINE_FINAL_TYPE (PlumbRowTable, plumb_row_table, ADW_TYPE_BIN)

enum
{
  PROP_TITLE = 1,
  PROP_PLACEHOLDER,
  PROP_SINGLE_CLICK_ACTIVATE,
};

static GtkWidget *
make_label (const PlumbColumn *column, const char *style)
{
  gboolean is_number = column->get_number != NULL;
  GtkWidget *label =
      g_object_new (GTK_TYPE_LABEL, "xalign", is_number ? 1.0 : 0.0, "single-line-mode", TRUE,
                    "ellipsize", is_number ? PANGO_ELLIPSIZE_NONE : PANGO_ELLIPSIZE_MIDDLE,
                    "width-chars", column->width_chars > 0 ? 8 : -1, "max-width-chars",
                    is_number ? -1 : MAX (column->width_chars, 8), NULL);

  gtk_widget_add_css_class (label, style);
  return label;
}

static gboolean
on_cell_tooltip (GtkWidget *cell, int x, int y, gboolean by_keyboard, GtkTooltip *tooltip)
{
  g_autofree char *text =
      g_strjoin ("\n", gtk_label_get_text (GTK_LABEL (gtk_widget_get_first_child (cell))),
                 gtk_label_get_text (GTK_LABEL (gtk_widget_get_last_child (cell))), NULL);

  gtk_tooltip_set_text (tooltip, text);
  return TRUE;
}

static void
on_setup (GtkListItemFactory *factory, GtkListItem *item, const Binding *binding)
{
  GtkWidget *cell = make_label (binding->column, "numeric");

  if (binding->column->dup_detail != NULL)
    {
      GtkWidget *label = cell;

      cell = gtk_box_new (GTK_ORIENTATION_VERTICAL, 0);
      gtk_box_append (GTK_BOX (cell), label);
      gtk_box_append (GTK_BOX (cell), make_label (binding->column, "detail"));
      gtk_widget_set_has_tooltip (cell, TRUE);
      g_signal_connect (cell, "query-tooltip", G_CALLBACK (on_cell_tooltip), NULL);
    }

  gtk_list_item_set_child (item, cell);
}

static void
name_row (PlumbRowTable *self, GtkWidget *cell, guint row)
{
  g_autoptr (GString) name = g_string_new (NULL);

  for (const PlumbColumn *column = self->query->source->columns; column->title != NULL; column++)
    {
      g_autofree char *text = column->dup_text (self->query->data, row);
      g_autofree char *detail =
          column->dup_detail != NULL ? column->dup_detail (self->query->data, row) : NULL;

      g_string_append_printf (name, "%s%s: %s", name->len > 0 ? "; " : "", _ (column->title), text);
      if (detail != NULL && *detail != '\0')
        g_string_append_printf (name, " %s", detail);
    }

  plumb_accessibility_name_row (gtk_widget_get_parent (cell), name->str, NULL);
}

static void
on_bind (GtkListItemFactory *factory, GtkListItem *item, const Binding *binding)
{
  guint row = PLUMB_ROW (gtk_list_item_get_item (item))->number;
  g_autofree char *text = binding->column->dup_text (binding->table->query->data, row);
  GtkWidget *cell = gtk_list_item_get_child (item);

  if (binding->column == binding->table->query->source->columns)
    name_row (binding->table, cell, row);

  if (binding->column->dup_detail != NULL)
    {
      g_autofree char *detail = binding->column->dup_detail (binding->table->query->data, row);

      gtk_label_set_text (GTK_LABEL (gtk_widget_get_last_child (cell)), detail);
      cell = gtk_widget_get_first_child (cell);
    }
  gtk_label_set_text (GTK_LABEL (cell), text);
}

/* GTK 4.8 does not tell which column is sorted by, but its sorter will ask that one first. */
static int
note_column (gconstpointer a, gconstpointer b, gpointer user_data)
{
  const Binding *binding = user_data;

  binding->table->query->order_by = binding->column;
  return GTK_ORDERING_SMALLER;
}

/* Before GTK 4.12, only the column view's inner list knows how to scroll to a row. */
static void
scroll_to (PlumbRowTable *self, guint position)
{
  gtk_widget_activate_action (gtk_widget_get_last_child (GTK_WIDGET (self->view)),
                              "list.scroll-to-item", "u", position);
}

static gboolean
grow (GtkWidget *widget, GdkFrameClock *clock, gpointer user_data)
{
  PlumbRowTable *self = PLUMB_ROW_TABLE (widget);

  if (!plumb_row_list_grow (self->list))
    self->growth_tick = 0;
  if (gtk_single_selection_get_selected (self->selection) == GTK_INVALID_LIST_POSITION)
    plumb_row_table_select (self, self->selected_row);

  if (self->wants_focus && self->growth_tick == 0)
    {
      self->wants_focus = FALSE;
      plumb_tab_stop_enter (self->tab_stop);
    }

  return self->growth_tick != 0;
}

static void
show (PlumbRowTable *self, GArray *rows)
{
  self->is_updating = TRUE;
  plumb_row_list_set_rows (self->list, rows);
  self->is_updating = FALSE;

  gtk_label_set_text (self->placeholder, self->query->rows->len > 0
                                             ? _ ("No row matches the filter")
                                             : self->empty_text);
  gtk_widget_set_visible (GTK_WIDGET (self->placeholder), rows->len == 0);
  if (rows->len == 0)
    return;

  scroll_to (self, 0);
  plumb_row_table_select (self, self->selected_row);
  if (self->growth_tick == 0)
    self->growth_tick = gtk_widget_add_tick_callback (GTK_WIDGET (self), grow, NULL, NULL);
}

static gpointer
search (gconstpointer query, GCancellable *cancellable)
{
  return plumb_row_query_run (query, cancellable);
}

static void
on_searched (gpointer self, gpointer rows, gconstpointer query)
{
  show (self, rows);
  g_array_unref (rows);
}

static void
refresh (PlumbRowTable *self)
{
  static const PlumbWidgetTask task = { search, on_searched, (GDestroyNotify) plumb_row_query_free,
                                        (GDestroyNotify) g_array_unref };
  const PlumbRowQuery *query = self->query;

  plumb_widget_task_cancel (&self->search);
  self->is_stale = !gtk_widget_get_mapped (GTK_WIDGET (self));
  if (self->is_stale)
    return;

  if (query->words == NULL && query->order_by == NULL)
    show (self, query->rows);
  else
    plumb_widget_task_start (&task, plumb_row_query_copy (query), self, &self->search);
}

static void
on_sorter_changed (PlumbRowTable *self, GtkSorterChange change, GtkSorter *sorter)
{
  g_autoptr (PlumbRow) a = g_object_new (PLUMB_TYPE_ROW, NULL);
  g_autoptr (PlumbRow) b = g_object_new (PLUMB_TYPE_ROW, NULL);

  self->query->order_by = NULL;
  self->query->is_descending = gtk_sorter_compare (sorter, a, b) == GTK_ORDERING_LARGER;
  refresh (self);
}

/* Like a click on the column's title, which the keyboard cannot reach. */
static void
on_sort (GtkWidget *widget, const char *action, GVariant *parameter)
{
  PlumbRowTable *self = PLUMB_ROW_TABLE (widget);
  guint index = g_variant_get_uint32 (parameter);
  g_autoptr (GtkColumnViewColumn) column =
      g_list_model_get_item (gtk_column_view_get_columns (self->view), index);
  gboolean reverses =
      self->query->order_by == &self->query->source->columns[index] && !self->query->is_descending;

  self->wants_focus = TRUE;
  gtk_column_view_sort_by_column (self->view, column,
                                  reverses ? GTK_SORT_DESCENDING : GTK_SORT_ASCENDING);
}

static gboolean
on_menu (GtkWidget *widget, GVariant *arguments, gpointer user_data)
{
  GtkPopover *menu = GTK_POPOVER (PLUMB_ROW_TABLE (widget)->menu);

  gtk_popover_set_pointing_to (menu, &(GdkRectangle){ 0, 0, gtk_widget_get_width (widget), 1 });
  gtk_popover_popup (menu);
  return GDK_EVENT_STOP;
}

static void
on_selected (PlumbRowTable *self)
{
  const PlumbRow *row = gtk_single_selection_get_selected_item (self->selection);

  if (self->is_updating || row == NULL)
    return;

  self->selected_row = row->number;
  g_signal_emit_by_name (self, "row-chosen", self->selected_row);
}

static void
on_activate (PlumbRowTable *self, guint position)
{
  g_autoptr (PlumbRow) row = g_list_model_get_item (G_LIST_MODEL (self->list), position);

  g_signal_emit_by_name (self, "row-activated", row->number);
}

static char *
make_csv (gconstpointer query, const PlumbMonitor *monitor, GError **error)
{
  g_autoptr (GArray) rows = plumb_row_query_run (query, NULL);

  return plumb_row_query_dup_csv (query, rows);
}

static void
clipping_free (Clipping *self)
{
  g_bytes_unref (self->csv);
  g_free (self);
}

static gpointer
make_clipping (gconstpointer query, GCancellable *cancellable)
{
  g_autoptr (GArray) rows = plumb_row_query_run (query, cancellable);
  char *csv = plumb_row_query_dup_csv (query, rows);
  Clipping *clipping = g_new (Clipping, 1);

  *clipping = (Clipping){ g_bytes_new_take (csv, strlen (csv)), rows->len };
  return clipping;
}

static void
on_clipped (gpointer self, gpointer result, gconstpointer query)
{
  Clipping *clipping = result;
  g_autoptr (GdkContentProvider) content =
      gdk_content_provider_new_for_bytes ("text/plain;charset=utf-8", clipping->csv);

  gdk_clipboard_set_content (gtk_widget_get_clipboard (self), content);
  plumb_shell_toast (self, ngettext ("Copied %'u row", "Copied %'u rows", clipping->n_rows),
                     clipping->n_rows);
  clipping_free (clipping);
}

static void
copy (PlumbRowTable *self, GArray *rows)
{
  static const PlumbWidgetTask task = { make_clipping, on_clipped,
                                        (GDestroyNotify) plumb_row_query_free,
                                        (GDestroyNotify) clipping_free };
  PlumbRowQuery query = *self->query;

  query.rows = rows;
  plumb_widget_task_start (&task, plumb_row_query_copy (&query), self, &self->copying);
}

static gboolean
on_copy (GtkWidget *widget, GVariant *takes_all, gpointer user_data)
{
  PlumbRowTable *self = PLUMB_ROW_TABLE (widget);
  g_autoptr (GArray) row = g_array_new (FALSE, FALSE, sizeof (guint));
  gboolean has_row =
      gtk_single_selection_get_selected (self->selection) != GTK_INVALID_LIST_POSITION;

  g_array_append_val (row, self->selected_row);
  copy (self, has_row && !g_variant_get_boolean (takes_all) ? row : self->query->rows);
  return GDK_EVENT_STOP;
}

static void
plumb_row_table_set_property (GObject *object, guint id, const GValue *value, GParamSpec *pspec)
{
  PlumbRowTable *self = PLUMB_ROW_TABLE (object);

  if (id == PROP_TITLE)
    gtk_accessible_update_property (GTK_ACCESSIBLE (self->view), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                    g_value_get_string (value), -1);
  else if (id == PROP_SINGLE_CLICK_ACTIVATE)
    gtk_column_view_set_single_click_activate (self->view, g_value_get_boolean (value));
  else
    {
      g_free (self->empty_text);
      self->empty_text = g_value_dup_string (value);
    }
}

static void
plumb_row_table_map (GtkWidget *widget)
{
  GTK_WIDGET_CLASS (plumb_row_table_parent_class)->map (widget);
  if (PLUMB_ROW_TABLE (widget)->is_stale)
    refresh (PLUMB_ROW_TABLE (widget));
}

static void
plumb_row_table_dispose (GObject *object)
{
  PlumbRowTable *self = PLUMB_ROW_TABLE (object);

  g_clear_pointer (&self->menu, gtk_widget_unparent);
  G_OBJECT_CLASS (plumb_row_table_parent_class)->dispose (object);

  plumb_widget_task_cancel (&self->search);
  plumb_widget_task_cancel (&self->copying);
}

static void
plumb_row_table_finalize (GObject *object)
{
  PlumbRowTable *self = PLUMB_ROW_TABLE (object);

  plumb_row_query_free (self->query);
  g_free (self->empty_text);

  G_OBJECT_CLASS (plumb_row_table_parent_class)->finalize (object);
}

static void
plumb_row_table_class_init (PlumbRowTableClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);
  GObjectClass *object_class = G_OBJECT_CLASS (klass);
  GParamFlags flags = G_PARAM_WRITABLE | G_PARAM_STATIC_STRINGS;

  object_class->set_property = plumb_row_table_set_property;
  object_class->dispose = plumb_row_table_dispose;
  object_class->finalize = plumb_row_table_finalize;
  widget_class->map = plumb_row_table_map;
  g_object_class_install_property (object_class, PROP_TITLE,
                                   g_param_spec_string ("title", NULL, NULL, "", flags));
  g_object_class_install_property (object_class, PROP_PLACEHOLDER,
                                   g_param_spec_string ("placeholder", NULL, NULL, "", flags));
  g_object_class_install_property (
      object_class, PROP_SINGLE_CLICK_ACTIVATE,
      g_param_spec_boolean ("single-click-activate", NULL, NULL, FALSE, flags));
  g_signal_new ("row-activated", G_TYPE_FROM_CLASS (klass), G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                G_TYPE_NONE, 1, G_TYPE_UINT);
  g_signal_new ("row-chosen", G_TYPE_FROM_CLASS (klass), G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                G_TYPE_NONE, 1, G_TYPE_UINT);

  gtk_widget_class_add_binding (widget_class, GDK_KEY_c, GDK_CONTROL_MASK, on_copy, "b", FALSE);
  gtk_widget_class_add_binding (widget_class, GDK_KEY_c, GDK_CONTROL_MASK | GDK_SHIFT_MASK, on_copy,
                                "b", TRUE);
  gtk_widget_class_add_binding (widget_class, GDK_KEY_F10, GDK_SHIFT_MASK, on_menu, NULL);
  gtk_widget_class_add_binding (widget_class, GDK_KEY_Menu, 0, on_menu, NULL);
  gtk_widget_class_install_action (widget_class, "rows.sort", "u", on_sort);

  g_type_ensure (PLUMB_TYPE_ROW_LIST);
  g_type_ensure (PLUMB_TYPE_TAB_STOP);
  gtk_widget_class_set_css_name (widget_class, "rowtable");
  gtk_widget_class_set_template_from_resource (widget_class, PLUMB_RESOURCE_PATH
                                               "/ui/widgets/plumb-row-table.ui");
  gtk_widget_class_bind_template_child (widget_class, PlumbRowTable, tab_stop);
  gtk_widget_class_bind_template_child (widget_class, PlumbRowTable, view);
  gtk_widget_class_bind_template_child (widget_class, PlumbRowTable, placeholder);
  gtk_widget_class_bind_template_child (widget_class, PlumbRowTable, menu);
  gtk_widget_class_bind_template_child (widget_class, PlumbRowTable, sort_items);
  gtk_widget_class_bind_template_child (widget_class, PlumbRowTable, selection);
  gtk_widget_class_bind_template_child (widget_class, PlumbRowTable, list);
  gtk_widget_class_bind_template_callback (widget_class, on_selected);
  gtk_widget_class_bind_template_callback (widget_class, on_activate);
  gtk_widget_class_bind_template_callback (widget_class, plumb_tab_stop_enter);
}

static void
plumb_row_table_init (PlumbRowTable *self)
{
  self->query = g_new0 (PlumbRowQuery, 1);
  self->query->rows = g_array_new (FALSE, FALSE, sizeof (guint));
  self->selected_row = PLUMB_NO_ROW;
  self->is_stale = TRUE;
  gtk_widget_init_template (GTK_WIDGET (self));
  gtk_widget_set_parent (self->menu, GTK_WIDGET (self));
  g_signal_connect_object (gtk_column_view_get_sorter (self->view), "changed",
                           G_CALLBACK (on_sorter_changed), self, G_CONNECT_SWAPPED);
}

/* Numbers are set at the far side of their column, so their title goes there too. */
static void
flip_last_title (PlumbRowTable *self)
{
  GtkWidget *header = gtk_widget_get_first_child (GTK_WIDGET (self->view));

  gtk_widget_set_direction (
      gtk_widget_get_first_child (gtk_widget_get_last_child (header)),
      gtk_widget_get_direction (header) == GTK_TEXT_DIR_RTL ? GTK_TEXT_DIR_LTR : GTK_TEXT_DIR_RTL);
}

void
plumb_row_table_set_source (PlumbRowTable *self, const PlumbRowSource *source)
{
  g_autoptr (GtkColumnViewColumn) filler =
      g_object_new (GTK_TYPE_COLUMN_VIEW_COLUMN, "title", "", "expand", TRUE, NULL);
  gboolean fills_width = FALSE;

  self->query->source = source;

  for (const PlumbColumn *column = source->columns; column->title != NULL; column++)
    {
      GtkListItemFactory *factory = gtk_signal_list_item_factory_new ();
      Binding *binding = g_memdup2 (&(Binding){ self, column }, sizeof (Binding));
      g_autoptr (GtkColumnViewColumn) shown = NULL;
      g_autoptr (GtkCustomSorter) sorter = gtk_custom_sorter_new (note_column, binding, NULL);
      g_autofree char *sort_action =
          g_strdup_printf ("rows.sort(uint32 %td)", column - source->columns);

      g_menu_append (self->sort_items, _ (column->title), sort_action);
      g_signal_connect (factory, "setup", G_CALLBACK (on_setup), binding);
      g_signal_connect (factory, "bind", G_CALLBACK (on_bind), binding);
      g_object_set_data_full (G_OBJECT (factory), "binding", binding, g_free);

      shown = gtk_column_view_column_new (_ (column->title), factory);
      gtk_column_view_column_set_expand (shown,
                                         column->get_number == NULL && column->width_chars == 0);
      gtk_column_view_column_set_sorter (shown, GTK_SORTER (sorter));
      gtk_column_view_append_column (self->view, shown);
      if (column->get_number != NULL)
        flip_last_title (self);
      fills_width |= gtk_column_view_column_get_expand (shown);
    }

  if (!fills_width)
    gtk_column_view_append_column (self->view, filler);
}

void
plumb_row_table_set_rows (PlumbRowTable *self, gconstpointer data, GArray *rows)
{
  g_autoptr (GArray) none = g_array_new (FALSE, FALSE, sizeof (guint));
  PlumbRowQuery *previous = self->query;
  PlumbRowQuery query = *previous;

  /* The rows on show mean nothing in other data. */
  if (data != previous->data)
    {
      self->selected_row = PLUMB_NO_ROW;
      plumb_row_list_set_rows (self->list, none);
    }

  query.data = (gpointer) data;
  query.rows = rows != NULL ? rows : none;
  self->query = plumb_row_query_copy (&query);
  plumb_row_query_free (previous);
  refresh (self);
}

void
plumb_row_table_set_filter (PlumbRowTable *self, const char *text)
{
  g_strfreev (self->query->words);
  self->query->words = plumb_search_words_new (text);
  refresh (self);
}

void
plumb_row_table_select (PlumbRowTable *self, guint row)
{
  guint position = plumb_row_list_find (self->list, row);

  self->selected_row = row;
  self->is_updating = TRUE;
  gtk_single_selection_set_selected (self->selection, position);
  self->is_updating = FALSE;

  if (position != GTK_INVALID_LIST_POSITION)
    scroll_to (self, position);
}

void
plumb_row_table_export (PlumbRowTable *self, const char *file_name)
{
  plumb_text_export (GTK_WIDGET (self), file_name, make_csv, plumb_row_query_copy (self->query),
                     (GDestroyNotify) plumb_row_query_free);
}

void
plumb_row_table_copy_all (PlumbRowTable *self)
{
  copy (self, self->query->rows);
}
