/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "metrics/import/reading/plumb-reader.h"

/* A sheet of typed cells, given from left to right and top to bottom, and read as any other table
 * is. Give empty rows too, so that messages count rows as the sheet does. */
typedef struct _PlumbTypedSheet PlumbTypedSheet;

PlumbTypedSheet *plumb_typed_sheet_new (void);
void plumb_typed_sheet_free (PlumbTypedSheet *self);

/* An empty cell is "". */
void plumb_typed_sheet_add_text (PlumbTypedSheet *self, const char *text);
void plumb_typed_sheet_add_number (PlumbTypedSheet *self, double value);

/* A date cell, as Unix seconds as if its zone were UTC. Below one day, it is a time of day. */
void plumb_typed_sheet_add_time (PlumbTypedSheet *self, double wall_seconds);

/* Adds two cells, from a text such as "100MiB / 8GiB". */
void plumb_typed_sheet_add_pair (PlumbTypedSheet *self, const char *text);
void plumb_typed_sheet_end_row (PlumbTypedSheet *self);

/* Adds empty rows until the next is number @row, counted from 1. */
void plumb_typed_sheet_skip_to_row (PlumbTypedSheet *self, gsize row);

gboolean plumb_typed_sheet_read (const PlumbTypedSheet *self,
                                 gboolean counts_from_1904,
                                 PlumbReading *reading,
                                 GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PlumbTypedSheet, plumb_typed_sheet_free)
