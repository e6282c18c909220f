/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <gtk/gtk.h>

#define PLUMB_NO_ROW G_MAXUINT

/* The list model of every long list, which is also its selection model. It holds row numbers, such
 * as the indices of metrics, and makes an item only when GTK asks for one.
 *
 * GTK keeps widgets for some 200 items, in sight or not, and building or refilling them at once
 * would stall the window. So an item stands only for a position, and keeps its widget when the rows
 * change. Widgets in sight are refilled at once; the rest, and new items, follow in small steps.
 *
 * The selection belongs to a row, and follows it when the rows are sorted or filtered.
 *
 * Property: can-unselect, whether the user may leave nothing selected.
 * Signal:   row-chosen (guint row), when the user has selected another row. */
#define PLUMB_TYPE_ROW_LIST (plumb_row_list_get_type ())
G_DECLARE_FINAL_TYPE (PlumbRowList, plumb_row_list, PLUMB, ROW_LIST, GObject)

/* Makes @widget, which the factory's "setup" handler has built, show @row. */
typedef void (*PlumbRowFunc) (gpointer data, GtkWidget *widget, guint row);

/* Fills the widgets of @factory with @func, in place of a "bind" handler. */
void plumb_row_list_connect (PlumbRowList *self,
                             GtkListItemFactory *factory,
                             PlumbRowFunc func,
                             gpointer data);

/* Takes a reference to @rows, which holds guint and must not change, or is NULL for none. Call it
 * as soon as the data behind the rows has changed, since widgets may be refilled at any time. */
void plumb_row_list_set_rows (PlumbRowList *self, GArray *rows);

guint plumb_row_list_get_n_rows (PlumbRowList *self);

/* PLUMB_NO_ROW if @position is past the end. */
guint plumb_row_list_get_row (PlumbRowList *self, guint position);

/* Selects @row without a signal. It may be PLUMB_NO_ROW, or not be listed at present. */
void plumb_row_list_select (PlumbRowList *self, guint row);

/* PLUMB_NO_ROW unless the selected row is listed. */
guint plumb_row_list_get_selected (PlumbRowList *self);

/* Scrolls @list_view to the selected row, or else to the top, as soon as it can. An empty list does
 * not scroll later, when it gets rows. */
void plumb_row_list_scroll (PlumbRowList *self, GtkWidget *list_view);
