/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <gio/gio.h>

/* The application's settings, which last as long as the process. */
GSettings *plumb_settings_get (void);

/* Puts @path first among the recent projects. */
void plumb_settings_add_recent (const char *path);
