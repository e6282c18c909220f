/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "ui/widgets/plumb-listing-view.h"

#include <glib/gi18n.h>

#include "present/tables/plumb-listing-search.h"
#include "present/tables/plumb-listing-writers.h"
#include "present/text/plumb-search-words.h"
#include "ui/shell/plumb-export-dialog.h"
#include "ui/shell/plumb-shell.h"
#include "ui/widgets/plumb-listing-columns.h"
#include "ui/widgets/plumb-tab-stop.h"
#include "ui/widgets/plumb-widget-task.h"

/* Which rows to show, and in what order. A copy can go to a worker. */
typedef struct
{
  PlumbListing *listing; /* May be NULL, but not in a copy. */
  GStrv words;
  guint order_by;
  gboolean is_descending;
} Query;

struct _PlumbListingView
{
  AdwBin parent_instance;

  PlumbTabStop *tab_stop;
  GtkColumnView *view;
  GtkLabel *placeholder;
  GtkWidget *menu;
  GMenu *sort_items;
  PlumbRowList *list;

  char *empty_text;
  Query query;
  gboolean is_stale;    /* The query changed while the view was hidden. */
  gboolean wants_focus; /* For the selected row, once the rows have been sorted. */
  GCancellable *search;
  GCancellable *copying;
};

typedef struct
{
  GBytes *csv;
  guint n_rows;
} Clipping;

G_DEFINE_FINAL_TYPE (PlumbListingView, plumb_listing_view, ADW_TYPE_BIN)

enum
{
  PROP_TITLE = 1,
  PROP_PLACEHOLDER,
  PROP_SINGLE_CLICK_ACTIVATE,
};

static Query *
query_copy (const Query *self)
{
  Query *copy = g_memdup2 (self, sizeof *self);

  copy->listing = plumb_listing_ref (self->listing);
  copy->words = g_strdupv (self->words);
  return copy;
}

static void
query_free (gpointer data)
{
  Query *self = data;

  plumb_listing_unref (self->listing);
  g_strfreev (self->words);
  g_free (self);
}

static gpointer
query_run (gconstpointer data, GCancellable *cancellable)
{
  const Query *self = data;
  g_autoptr (PlumbListing) found = plumb_listing_filter (self->listing, self->words, cancellable);

  if (self->order_by == PLUMB_NO_COLUMN)
    return g_steal_pointer (&found);

  return plumb_listing_sort (found, plumb_listing_get_column (found, self->order_by),
                             self->is_descending, cancellable);
}

/* Before GTK 4.12, only the column view's inner list knows how to scroll to a row. */
static void
scroll (PlumbListingView *self)
{
  plumb_row_list_scroll (self->list, gtk_widget_get_last_child (GTK_WIDGET (self->view)));
}

/* @shown may be NULL. */
static void
show (PlumbListingView *self, const PlumbListing *shown)
{
  gboolean has_rows = shown != NULL && self->query.listing->rows->len > 0;

  plumb_row_list_set_rows (self->list, shown != NULL ? shown->rows : NULL);
  gtk_label_set_text (self->placeholder,
                      has_rows ? _ ("No row matches the filter") : self->empty_text);
  gtk_widget_set_visible (GTK_WIDGET (self->placeholder),
                          plumb_row_list_get_n_rows (self->list) == 0);
  scroll (self);

  if (self->wants_focus)
    plumb_tab_stop_enter (self->tab_stop);
  self->wants_focus = FALSE;
}

static void
on_searched (gpointer self, gpointer found, gconstpointer query)
{
  show (self, found);
  plumb_listing_unref (found);
}

static void
refresh (PlumbListingView *self)
{
  static const PlumbWidgetTask task = { query_run, on_searched, query_free,
                                        (GDestroyNotify) plumb_listing_unref };
  const Query *query = &self->query;

  plumb_widget_task_cancel (&self->search);
  self->is_stale = !gtk_widget_get_mapped (GTK_WIDGET (self));
  if (self->is_stale)
    return;

  if (query->listing == NULL || (query->words == NULL && query->order_by == PLUMB_NO_COLUMN))
    show (self, query->listing);
  else
    plumb_widget_task_start (&task, query_copy (query), self, &self->search);
}

static void
on_sorter_changed (PlumbListingView *self)
{
  self->query.order_by = plumb_listing_columns_get_order (self->view, &self->query.is_descending);
  refresh (self);
}

/* Like a click on the column's title, which the keyboard cannot reach. */
static void
on_sort (GtkWidget *widget, const char *action, GVariant *parameter)
{
  PlumbListingView *self = PLUMB_LISTING_VIEW (widget);
  guint index = g_variant_get_uint32 (parameter);
  g_autoptr (GtkColumnViewColumn) column =
      g_list_model_get_item (gtk_column_view_get_columns (self->view), index);
  gboolean reverses = self->query.order_by == index && !self->query.is_descending;

  self->wants_focus = TRUE;
  gtk_column_view_sort_by_column (self->view, column,
                                  reverses ? GTK_SORT_DESCENDING : GTK_SORT_ASCENDING);
}

static gboolean
on_menu (GtkWidget *widget, GVariant *arguments, gpointer user_data)
{
  GtkPopover *menu = GTK_POPOVER (PLUMB_LISTING_VIEW (widget)->menu);

  gtk_popover_set_pointing_to (menu, &(GdkRectangle){ 0, 0, gtk_widget_get_width (widget), 1 });
  gtk_popover_popup (menu);
  return GDK_EVENT_STOP;
}

static void
on_row_chosen (PlumbListingView *self, guint row)
{
  g_signal_emit_by_name (self, "row-chosen", row);
}

static void
on_activate (PlumbListingView *self, guint position)
{
  g_signal_emit_by_name (self, "row-activated", plumb_row_list_get_row (self->list, position));
}

static char *
make_csv (gconstpointer query, const PlumbMonitor *monitor, GError **error)
{
  g_autoptr (PlumbListing) found = query_run (query, NULL);

  return plumb_listing_to_csv (found);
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
  g_autoptr (PlumbListing) found = query_run (query, cancellable);
  char *csv = plumb_listing_to_csv (found);
  Clipping *clipping = g_new (Clipping, 1);

  *clipping = (Clipping){ g_bytes_new_take (csv, strlen (csv)), found->rows->len };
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

/* Copies @row, or for PLUMB_NO_ROW all that are shown. */
static void
copy (PlumbListingView *self, guint row)
{
  static const PlumbWidgetTask task = { make_clipping, on_clipped, query_free,
                                        (GDestroyNotify) clipping_free };
  g_autoptr (PlumbListing) one = NULL;
  Query query = self->query;

  if (query.listing == NULL)
    return;

  if (row != PLUMB_NO_ROW)
    query.listing = one =
        plumb_listing_select (query.listing, g_array_append_val (plumb_rows_new (0), row));
  plumb_widget_task_start (&task, query_copy (&query), self, &self->copying);
}

static gboolean
on_copy (GtkWidget *widget, GVariant *takes_all, gpointer user_data)
{
  PlumbListingView *self = PLUMB_LISTING_VIEW (widget);

  copy (self, g_variant_get_boolean (takes_all) ? PLUMB_NO_ROW
                                                : plumb_row_list_get_selected (self->list));
  return GDK_EVENT_STOP;
}

static void
plumb_listing_view_set_property (GObject *object, guint id, const GValue *value, GParamSpec *pspec)
{
  PlumbListingView *self = PLUMB_LISTING_VIEW (object);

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
plumb_listing_view_map (GtkWidget *widget)
{
  GTK_WIDGET_CLASS (plumb_listing_view_parent_class)->map (widget);
  if (PLUMB_LISTING_VIEW (widget)->is_stale)
    refresh (PLUMB_LISTING_VIEW (widget));
}

static void
plumb_listing_view_dispose (GObject *object)
{
  PlumbListingView *self = PLUMB_LISTING_VIEW (object);

  /* Newer column views reset their sorter as they go, when they can no longer be asked. */
  if (self->menu != NULL)
    g_signal_handlers_disconnect_by_data (gtk_column_view_get_sorter (self->view), self);

  g_clear_pointer (&self->menu, gtk_widget_unparent);
  G_OBJECT_CLASS (plumb_listing_view_parent_class)->dispose (object);

  plumb_widget_task_cancel (&self->search);
  plumb_widget_task_cancel (&self->copying);
}

static void
plumb_listing_view_finalize (GObject *object)
{
  PlumbListingView *self = PLUMB_LISTING_VIEW (object);

  g_clear_pointer (&self->query.listing, plumb_listing_unref);
  g_strfreev (self->query.words);
  g_free (self->empty_text);

  G_OBJECT_CLASS (plumb_listing_view_parent_class)->finalize (object);
}

static void
plumb_listing_view_class_init (PlumbListingViewClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);
  GObjectClass *object_class = G_OBJECT_CLASS (klass);
  GParamFlags flags = G_PARAM_WRITABLE | G_PARAM_STATIC_STRINGS;

  object_class->set_property = plumb_listing_view_set_property;
  object_class->dispose = plumb_listing_view_dispose;
  object_class->finalize = plumb_listing_view_finalize;
  widget_class->map = plumb_listing_view_map;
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
  gtk_widget_class_set_css_name (widget_class, "listingview");
  gtk_widget_class_set_template_from_resource (widget_class, PLUMB_RESOURCE_PATH
                                               "/ui/widgets/plumb-listing-view.ui");
  gtk_widget_class_bind_template_child (widget_class, PlumbListingView, tab_stop);
  gtk_widget_class_bind_template_child (widget_class, PlumbListingView, view);
  gtk_widget_class_bind_template_child (widget_class, PlumbListingView, placeholder);
  gtk_widget_class_bind_template_child (widget_class, PlumbListingView, menu);
  gtk_widget_class_bind_template_child (widget_class, PlumbListingView, sort_items);
  gtk_widget_class_bind_template_child (widget_class, PlumbListingView, list);
  gtk_widget_class_bind_template_callback (widget_class, on_row_chosen);
  gtk_widget_class_bind_template_callback (widget_class, on_activate);
  gtk_widget_class_bind_template_callback (widget_class, plumb_tab_stop_enter);
}

static void
plumb_listing_view_init (PlumbListingView *self)
{
  self->query.order_by = PLUMB_NO_COLUMN;
  self->is_stale = TRUE;
  gtk_widget_init_template (GTK_WIDGET (self));
  gtk_widget_set_parent (self->menu, GTK_WIDGET (self));
  g_signal_connect_object (gtk_column_view_get_sorter (self->view), "changed",
                           G_CALLBACK (on_sorter_changed), self, G_CONNECT_SWAPPED);
}

static void
add_columns (PlumbListingView *self)
{
  plumb_listing_columns_add (self->view, self->list, &self->query.listing);
  for (guint i = 0; i < self->query.listing->columns->len; i++)
    {
      g_autofree char *action = g_strdup_printf ("rows.sort(uint32 %u)", i);

      g_menu_append (self->sort_items, plumb_listing_get_column (self->query.listing, i)->heading,
                     action);
    }
}

void
plumb_listing_view_set_listing (PlumbListingView *self, const PlumbListing *listing)
{
  g_autoptr (PlumbListing) previous = self->query.listing;

  /* The rows on show mean nothing in other data. */
  if (listing == NULL || previous == NULL || !plumb_listing_shares_data (listing, previous))
    {
      plumb_row_list_set_rows (self->list, NULL);
      plumb_row_list_select (self->list, PLUMB_NO_ROW);
    }

  self->query.listing = listing != NULL ? plumb_listing_ref (listing) : NULL;
  if (listing != NULL && g_list_model_get_n_items (gtk_column_view_get_columns (self->view)) == 0)
    add_columns (self);
  refresh (self);
}

void
plumb_listing_view_set_filter (PlumbListingView *self, const char *text)
{
  g_strfreev (self->query.words);
  self->query.words = plumb_search_words_new (text);
  refresh (self);
}

void
plumb_listing_view_select (PlumbListingView *self, guint row)
{
  plumb_row_list_select (self->list, row);
  if (plumb_row_list_get_selected (self->list) != PLUMB_NO_ROW)
    scroll (self);
}

void
plumb_listing_view_export (PlumbListingView *self, const char *file_name)
{
  if (self->query.listing != NULL)
    plumb_export_dialog_save_text (GTK_WIDGET (self), file_name, make_csv,
                                   query_copy (&self->query), query_free);
}

void
plumb_listing_view_copy_all (PlumbListingView *self)
{
  copy (self, PLUMB_NO_ROW);
}
