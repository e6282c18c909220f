/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "ui/shell/plumb-view.h"

/* Lists what the user has changed in the network, to take back one edit at a time. */
#define PLUMB_TYPE_EDITS_DIALOG (plumb_edits_dialog_get_type ())
G_DECLARE_FINAL_TYPE (PlumbEditsDialog, plumb_edits_dialog, PLUMB, EDITS_DIALOG, AdwWindow)

void plumb_edits_dialog_present (PlumbView *view);
