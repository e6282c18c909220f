/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "ui/shell/plumb-view.h"

/* Adds a shift, or names and moves one. */
#define PLUMB_TYPE_SHIFT_DIALOG (plumb_shift_dialog_get_type ())
G_DECLARE_FINAL_TYPE (PlumbShiftDialog, plumb_shift_dialog, PLUMB, SHIFT_DIALOG, AdwMessageDialog)

/* Called once the project has been edited, with where the shift is now. */
typedef void (*PlumbShiftEditedFunc) (PlumbView *view, const char *metric, double seconds);

/* Starts from the selected metric and period. */
void plumb_shift_dialog_add (PlumbView *view,
                             PlumbNetwork *network,
                             PlumbShiftEditedFunc on_edited);

/* @shift is one of @network's. */
void plumb_shift_dialog_edit (PlumbView *view,
                              PlumbNetwork *network,
                              const PlumbShift *shift,
                              PlumbShiftEditedFunc on_edited);
