/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "present/drawing/plumb-export.h"

#include <gtk/gtk.h>

typedef gboolean (*PlumbExportFunc) (gconstpointer data,
                                     const char *path,
                                     const PlumbMonitor *monitor,
                                     GError **error);

/* Runs in a worker. Returns the file's content, or NULL with an error. */
typedef char *(*PlumbTextFunc) (gconstpointer data, const PlumbMonitor *monitor, GError **error);

/* Asks where to save, suggesting @file_name, calls @func in a worker, and tells how that went.
 * Whatever the user answers, @free_data then frees @data. */
void plumb_export_dialog_save (GtkWidget *widget,
                               const char *file_name,
                               PlumbExportFunc func,
                               gpointer data,
                               GDestroyNotify free_data);

/* The same for a picture. @name has no extension, and @free_data frees the drawing's data. */
void plumb_export_dialog_save_drawing (GtkWidget *widget,
                                       const char *name,
                                       PlumbImageFormat format,
                                       const PlumbDrawing *drawing,
                                       GDestroyNotify free_data);

/* The same for the text that @func makes of @data. */
void plumb_export_dialog_save_text (GtkWidget *widget,
                                    const char *file_name,
                                    PlumbTextFunc func,
                                    gpointer data,
                                    GDestroyNotify free_data);
