/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <adwaita.h>

/* Makes the list inside it one stop for the Tab key, which would otherwise visit each of its
 * thousands of rows. The focus enters at the selected row, and the arrows move it from there. */
#define PLUMB_TYPE_TAB_STOP (plumb_tab_stop_get_type ())
G_DECLARE_FINAL_TYPE (PlumbTabStop, plumb_tab_stop, PLUMB, TAB_STOP, AdwBin)

/* Gives the focus to the row at which Tab enters. Returns whether there is one. */
gboolean plumb_tab_stop_enter (PlumbTabStop *self);
