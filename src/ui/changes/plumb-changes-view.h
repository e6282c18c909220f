/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "ui/shell/plumb-view.h"

/* The shifts in plain words, the latest first. It gives the window two actions on what is selected:
 * win.add-shift and win.refit. */
#define PLUMB_TYPE_CHANGES_VIEW (plumb_changes_view_get_type ())
G_DECLARE_FINAL_TYPE (PlumbChangesView, plumb_changes_view, PLUMB, CHANGES_VIEW, PlumbView)
