/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <adwaita.h>

#include "project/plumb-project.h"

/* Chooses what the job flows are compared with: other logs, or their own from some time on.
 *
 * Signal: split-changed () */
#define PLUMB_TYPE_COMPARISON_BAR (plumb_comparison_bar_get_type ())
G_DECLARE_FINAL_TYPE (PlumbComparisonBar, plumb_comparison_bar, PLUMB, COMPARISON_BAR, AdwBin)

/* Unix seconds, or NaN for the middle of the logs. */
double plumb_comparison_bar_get_split (PlumbComparisonBar *self);

/* Shows the logs and the comparison that @project now has. */
void plumb_comparison_bar_update (PlumbComparisonBar *self, PlumbProject *project);
