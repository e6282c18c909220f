/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <gtk/gtk.h>

/* Opens the manual at the page with this id, in the desktop's help viewer. */
void plumb_help_show (GtkWindow *parent, const char *page);
void plumb_help_show_shortcuts (GtkWindow *parent);
