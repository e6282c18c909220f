/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "ui/shell/plumb-shell.h"

#include <glib/gi18n.h>

G_DEFINE_INTERFACE (PlumbShell, plumb_shell, GTK_TYPE_WINDOW)

static void
plumb_shell_default_init (PlumbShellInterface *iface)
{
}

/* A window that has closed no longer belongs to the application. */
PlumbShell *
plumb_shell_find (GtkWidget *widget)
{
  GtkWindow *window = GTK_WINDOW (gtk_widget_get_root (widget));

  while (window != NULL && !PLUMB_IS_SHELL (window))
    window = gtk_window_get_transient_for (window);

  if (window == NULL || gtk_window_get_application (window) == NULL)
    return NULL;

  return PLUMB_SHELL (window);
}

G_GNUC_PRINTF (3, 0)
static void
add_toast (GtkWidget *widget, gboolean can_undo, const char *format, va_list arguments)
{
  PlumbShell *shell = plumb_shell_find (widget);
  g_autofree char *text = g_strdup_vprintf (format, arguments);

  if (shell != NULL)
    PLUMB_SHELL_GET_IFACE (shell)->show_toast (shell, text, can_undo);
}

void
plumb_shell_toast (GtkWidget *widget, const char *format, ...)
{
  va_list arguments;

  va_start (arguments, format);
  add_toast (widget, FALSE, format, arguments);
  va_end (arguments);
}

void
plumb_shell_toast_edit (GtkWidget *widget, const char *format, ...)
{
  va_list arguments;

  va_start (arguments, format);
  add_toast (widget, TRUE, format, arguments);
  va_end (arguments);
}

void
plumb_shell_show_error (GtkWidget *widget, const char *heading, const GError *error)
{
  GtkWidget *dialog;

  if (plumb_shell_find (widget) == NULL
      || g_error_matches (error, G_IO_ERROR, G_IO_ERROR_CANCELLED))
    return;

  dialog =
      adw_message_dialog_new (GTK_WINDOW (gtk_widget_get_root (widget)), heading, error->message);
  adw_message_dialog_add_response (ADW_MESSAGE_DIALOG (dialog), "close", _ ("_Close"));
  gtk_window_present (GTK_WINDOW (dialog));
}

void
plumb_shell_show_view (GtkWidget *widget, const char *name)
{
  PlumbShell *shell = plumb_shell_find (widget);

  if (shell != NULL)
    PLUMB_SHELL_GET_IFACE (shell)->show_view (shell, name);
}

void
plumb_shell_show_metric (GtkWidget *widget, const char *name)
{
  PlumbShell *shell = plumb_shell_find (widget);

  if (shell != NULL)
    PLUMB_SHELL_GET_IFACE (shell)->show_metric (shell, name);
}

GtkWidget *
plumb_shell_open_apart (GtkWidget *widget, const char *name, const PlumbState *state)
{
  PlumbShell *shell = plumb_shell_find (widget);

  return shell != NULL ? GTK_WIDGET (PLUMB_SHELL_GET_IFACE (shell)->open_apart (shell, name, state))
                       : NULL;
}

PlumbProject *
plumb_shell_get_project (GtkWidget *widget)
{
  PlumbShell *shell = plumb_shell_find (widget);

  return shell != NULL ? PLUMB_SHELL_GET_IFACE (shell)->get_project (shell) : NULL;
}

PlumbNotes *
plumb_shell_get_notes (GtkWidget *widget)
{
  PlumbProject *project = plumb_shell_get_project (widget);

  return project != NULL ? plumb_project_get (project, &plumb_part_notes) : NULL;
}

const PlumbTheme *
plumb_shell_get_theme (void)
{
  AdwStyleManager *style = adw_style_manager_get_default ();

  return plumb_theme_get (adw_style_manager_get_dark (style),
                          adw_style_manager_get_high_contrast (style));
}

void
plumb_shell_follow_theme (GtkWidget *widget)
{
  g_signal_connect_object (adw_style_manager_get_default (), "notify",
                           G_CALLBACK (gtk_widget_queue_draw), widget, G_CONNECT_SWAPPED);
}
