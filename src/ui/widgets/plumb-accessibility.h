/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <gtk/gtk.h>

/* Mends what early versions of GTK 4 and libadwaita give screen readers: the pages of a stack that
 * are not on show, and nameless buttons inside toasts, drop-downs and password rows. */
void plumb_accessibility_init (void);

/* Names the row of a list view that holds @child. That row takes the focus, so it is what a screen
 * reader reads. @description may be NULL. */
void plumb_accessibility_name_row (GtkWidget *child, const char *name, const char *description);
