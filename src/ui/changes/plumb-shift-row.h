/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "metrics/relations/plumb-network.h"
#include "project/notes/plumb-notes.h"

#include <gtk/gtk.h>

/* A shift in the list. */
#define PLUMB_TYPE_SHIFT_ROW (plumb_shift_row_get_type ())
G_DECLARE_FINAL_TYPE (PlumbShiftRow, plumb_shift_row, PLUMB, SHIFT_ROW, GtkBox)

void plumb_shift_row_show (PlumbShiftRow *self,
                           const PlumbTable *table,
                           const PlumbShift *shift,
                           const PlumbNotes *notes,
                           const char *const *names);
