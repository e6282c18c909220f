/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <gio/gio.h>

/* A list model of row numbers, whose items exist only while they are on show. */
#define PLUMB_TYPE_ROW_LIST (plumb_row_list_get_type ())
G_DECLARE_FINAL_TYPE (PlumbRowList, plumb_row_list, PLUMB, ROW_LIST, GObject)

#define PLUMB_TYPE_ROW (plumb_row_get_type ())
G_DECLARE_FINAL_TYPE (PlumbRow, plumb_row, PLUMB, ROW, GObject)

struct _PlumbRow
{
  GObject parent_instance;

  guint number;
};

/* Takes a reference to @rows, which holds guint. Only the first few become items at once. */
void plumb_row_list_set_rows (PlumbRowList *self, GArray *rows);

/* Makes items of some more rows. Returns whether any are left. */
gboolean plumb_row_list_grow (PlumbRowList *self);

/* The position of the item for @row, or G_MAXUINT. */
guint plumb_row_list_find (PlumbRowList *self, guint row);
