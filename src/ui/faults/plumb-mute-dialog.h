/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <adwaita.h>

/* Asks for a pattern, says how many metrics it matches, and mutes them. */
#define PLUMB_TYPE_MUTE_DIALOG (plumb_mute_dialog_get_type ())
G_DECLARE_FINAL_TYPE (PlumbMuteDialog, plumb_mute_dialog, PLUMB, MUTE_DIALOG, AdwMessageDialog)

void plumb_mute_dialog_present (GtkWidget *parent, const char *pattern);
