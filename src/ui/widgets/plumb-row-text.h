/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <gtk/gtk.h>

#include "present/text/plumb-row-names.h"

/* Lines of plain text, for widgets that draw their own. */

/* One line in the font of @widget. It loses its middle if it is wider than @width. */
PangoLayout *plumb_row_text_new (GtkWidget *widget, const char *text, double scale, int width);

/* One line of a metric's name, less the words for which there is no room. */
PangoLayout *plumb_row_text_new_for_name (GtkWidget *widget,
                                          const PlumbRowNames *names,
                                          guint metric,
                                          PlumbNamePart part,
                                          int width);

void plumb_row_text_draw (GtkWidget *widget,
                          GtkSnapshot *snapshot,
                          PangoLayout *layout,
                          int x,
                          int y,
                          gboolean is_dim);
