/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <gtk/gtk.h>

/* Fixes what early versions of GTK 4 and libadwaita tell screen readers: they expose the hidden
 * pages of a stack, and leave the buttons in toasts, drop-downs and password rows without names. */
void plumb_accessibility_init (void);

/* Names the row of a list view that holds @child. That row takes the focus, so it is what a screen
 * reader reads. @description may be NULL. */
void plumb_accessibility_name_row (GtkWidget *child, const char *name, const char *description);
