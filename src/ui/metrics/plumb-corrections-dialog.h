/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <adwaita.h>

/* Lists the user's corrections of the grouping, to remove some or all. */
#define PLUMB_TYPE_CORRECTIONS_DIALOG (plumb_corrections_dialog_get_type ())
G_DECLARE_FINAL_TYPE (PlumbCorrectionsDialog,
                      plumb_corrections_dialog,
                      PLUMB,
                      CORRECTIONS_DIALOG,
                      AdwMessageDialog)

void plumb_corrections_dialog_present (GtkWidget *parent);
