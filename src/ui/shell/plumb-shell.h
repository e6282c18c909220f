/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "present/drawing/plumb-export.h"
#include "project/notes/plumb-notes.h"
#include "project/plumb-project.h"

#include <adwaita.h>

#define PLUMB_RESOURCE_PATH "/io/github/plumbline/Plumbline"

typedef gboolean (*PlumbExportFunc) (gconstpointer data,
                                     const char *path,
                                     const PlumbMonitor *monitor,
                                     GError **error);

/* What any @widget may ask of the main window that it, or its dialog, belongs to. All text is
 * plain. Once that window has closed, these do nothing. */

void plumb_shell_toast (GtkWidget *widget, const char *format, ...) G_GNUC_PRINTF (2, 3);

/* For the edit just made: the toast has an Undo button. */
void plumb_shell_toast_edit (GtkWidget *widget, const char *format, ...) G_GNUC_PRINTF (2, 3);

/* Says nothing if the user cancelled. */
void plumb_shell_show_error (GtkWidget *widget, const char *heading, const GError *error);

/* @name is "metrics", "network", "capacity", "faults" or "flows". */
void plumb_shell_show_view (GtkWidget *widget, const char *name);

/* Selects the metric and shows it in the Metrics view. */
void plumb_shell_show_metric (GtkWidget *widget, const char *name);

/* NULL once the window has closed. */
PlumbProject *plumb_shell_get_project (GtkWidget *widget);

/* For the names that the user gave to metrics. May be NULL. */
PlumbNotes *plumb_shell_get_notes (GtkWidget *widget);

/* Asks where to save, suggesting @file_name, calls @func in a worker, and tells how that went.
 * Whatever the user answers, @free_data then frees @data. */
void plumb_shell_export (GtkWidget *widget,
                         const char *file_name,
                         PlumbExportFunc func,
                         gpointer data,
                         GDestroyNotify free_data);

/* The same for a picture. @name has no extension, and @free_data frees the drawing's data. */
void plumb_shell_export_drawing (GtkWidget *widget,
                                 const char *name,
                                 PlumbImageFormat format,
                                 const PlumbDrawing *drawing,
                                 GDestroyNotify free_data);

/* The desktop's current look. */
const PlumbTheme *plumb_shell_get_theme (void);

/* Redraws @widget whenever that changes. */
void plumb_shell_follow_theme (GtkWidget *widget);
