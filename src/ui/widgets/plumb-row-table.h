/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <adwaita.h>

#include "ui/widgets/plumb-row-query.h"

#define PLUMB_NO_ROW G_MAXUINT

/* The table beside a graph: numbered rows to sort, choose from and copy. Ctrl+C copies the chosen
 * row, and Shift+Ctrl+C all. Shift+F10 offers the columns to sort by. Filtering, sorting and
 * copying are done in a worker.
 *
 * Properties: title, its accessible name; placeholder, shown while there are no rows;
 *             single-click-activate.
 * Signals:    row-chosen (guint row) and row-activated (guint row), by the user. */
#define PLUMB_TYPE_ROW_TABLE (plumb_row_table_get_type ())
G_DECLARE_FINAL_TYPE (PlumbRowTable, plumb_row_table, PLUMB, ROW_TABLE, AdwBin)

void plumb_row_table_set_source (PlumbRowTable *self, const PlumbRowSource *source);

/* Takes references to @data and to @rows, which holds guint. Both are NULL for an empty table. */
void plumb_row_table_set_rows (PlumbRowTable *self, gconstpointer data, GArray *rows);

/* Shows only the rows whose texts hold all the words of @text. */
void plumb_row_table_set_filter (PlumbRowTable *self, const char *text);

/* Selects @row and scrolls to it, without a signal. It may be PLUMB_NO_ROW, or not be shown. */
void plumb_row_table_select (PlumbRowTable *self, guint row);

/* Asks where to save the rows as CSV. */
void plumb_row_table_export (PlumbRowTable *self, const char *file_name);
void plumb_row_table_copy_all (PlumbRowTable *self);
