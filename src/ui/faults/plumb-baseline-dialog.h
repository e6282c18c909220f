/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <adwaita.h>

/* Shows the project's own data on a timeline, where the user chooses what to learn from. Below it
 * is a list of the changes made to the baseline. */
#define PLUMB_TYPE_BASELINE_DIALOG (plumb_baseline_dialog_get_type ())
G_DECLARE_FINAL_TYPE (PlumbBaselineDialog, plumb_baseline_dialog, PLUMB, BASELINE_DIALOG, AdwWindow)

void plumb_baseline_dialog_present (GtkWidget *parent);
