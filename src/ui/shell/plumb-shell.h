/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "present/drawing/plumb-theme.h"
#include "project/notes/plumb-notes.h"
#include "project/plumb-project.h"

#include <adwaita.h>

#define PLUMB_RESOURCE_PATH "/io/github/plumbline/Plumbline"

/* The main window, as views and dialogs see it. */
#define PLUMB_TYPE_SHELL (plumb_shell_get_type ())
G_DECLARE_INTERFACE (PlumbShell, plumb_shell, PLUMB, SHELL, GtkWindow)

struct _PlumbShellInterface
{
  GTypeInterface parent_iface;

  PlumbProject *(*get_project) (PlumbShell *self);
  void (*show_view) (PlumbShell *self, const char *name);
  void (*show_metric) (PlumbShell *self, const char *name);
  void (*show_toast) (PlumbShell *self, const char *text, gboolean can_undo);
  PlumbShell *(*open_apart) (PlumbShell *self, const char *name, const PlumbState *state);
};

/* The main window that @widget, or its dialog, belongs to. NULL once that window has closed. */
PlumbShell *plumb_shell_find (GtkWidget *widget);

/* What any @widget may ask of that window. All text is plain. Once the window has closed, these do
 * nothing. */

void plumb_shell_toast (GtkWidget *widget, const char *format, ...) G_GNUC_PRINTF (2, 3);

/* For the edit just made: the toast has an Undo button. */
void plumb_shell_toast_edit (GtkWidget *widget, const char *format, ...) G_GNUC_PRINTF (2, 3);

/* Says nothing if the user cancelled. */
void plumb_shell_show_error (GtkWidget *widget, const char *heading, const GError *error);

/* @name is "metrics", "network", "capacity", "faults", "flows" or "changes". */
void plumb_shell_show_view (GtkWidget *widget, const char *name);

/* Selects the metric and shows it in the Metrics view. */
void plumb_shell_show_metric (GtkWidget *widget, const char *name);

/* Opens another window, with an unsaved project of the choices in @state, and returns it. NULL once
 * the window has closed. */
GtkWidget *plumb_shell_open_apart (GtkWidget *widget, const char *name, const PlumbState *state);

/* NULL once the window has closed. */
PlumbProject *plumb_shell_get_project (GtkWidget *widget);

/* For the names that the user gave to metrics. May be NULL. */
PlumbNotes *plumb_shell_get_notes (GtkWidget *widget);

/* The desktop's current look. */
const PlumbTheme *plumb_shell_get_theme (void);

/* Redraws @widget whenever that changes. */
void plumb_shell_follow_theme (GtkWidget *widget);
