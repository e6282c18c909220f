/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <adwaita.h>

#define PLUMB_TYPE_PREFERENCES (plumb_preferences_get_type ())
G_DECLARE_FINAL_TYPE (PlumbPreferences, plumb_preferences, PLUMB, PREFERENCES, AdwPreferencesWindow)

void plumb_preferences_present (GtkWindow *parent);
