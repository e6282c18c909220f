/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <gtk/gtk.h>

/* Sets its children side by side, or one above the other where they would not fit so. They are
 * added in a template. Property: spacing. */
#define PLUMB_TYPE_FOLD_BOX (plumb_fold_box_get_type ())
G_DECLARE_FINAL_TYPE (PlumbFoldBox, plumb_fold_box, PLUMB, FOLD_BOX, GtkWidget)
