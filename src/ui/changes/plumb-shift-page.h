/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "metrics/relations/plumb-network.h"
#include "project/notes/plumb-notes.h"

#include <adwaita.h>

/* One shift: its sentence, its values and its charts. Its buttons activate changes.back,
 * changes.edit and changes.dismiss. */
#define PLUMB_TYPE_SHIFT_PAGE (plumb_shift_page_get_type ())
G_DECLARE_FINAL_TYPE (PlumbShiftPage, plumb_shift_page, PLUMB, SHIFT_PAGE, AdwBin)

/* @shift is one of @network's, and @names are as for plumb_shift_describe(). */
void plumb_shift_page_show (PlumbShiftPage *self,
                            PlumbNetwork *network,
                            const PlumbShift *shift,
                            PlumbNotes *notes,
                            const char *const *names);

/* Whether it stands alone, and so needs a way back to the list. */
void plumb_shift_page_set_folded (PlumbShiftPage *self, gboolean is_folded);
