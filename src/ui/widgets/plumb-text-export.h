/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <gtk/gtk.h>

#include "base/plumb-monitor.h"

/* Runs in a worker. Returns the file's content, or NULL with an error. */
typedef char *(*PlumbTextFunc) (gconstpointer data, const PlumbMonitor *monitor, GError **error);

/* Asks where to save, suggesting @file_name, and writes there what @func makes of @data. */
void plumb_text_export (GtkWidget *widget,
                        const char *file_name,
                        PlumbTextFunc func,
                        gpointer data,
                        GDestroyNotify free_data);
