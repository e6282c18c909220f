/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "ui/shell/plumb-shell.h"

#include "ui/shell/plumb-file-dialog.h"
#include "ui/shell/plumb-window.h"

#include <glib/gi18n.h>

typedef struct
{
  PlumbExportFunc func;
  gpointer data;
  GDestroyNotify free_data;
  char *path;
} Export;

typedef struct
{
  PlumbDrawing drawing;
  GDestroyNotify free_data;
  PlumbImageFormat format;
} Picture;

static PlumbWindow *
find_window (GtkWidget *widget)
{
  GtkWindow *window = GTK_WINDOW (gtk_widget_get_root (widget));

  while (window != NULL && !PLUMB_IS_WINDOW (window))
    window = gtk_window_get_transient_for (window);

  return window != NULL && gtk_window_get_application (window) != NULL ? PLUMB_WINDOW (window)
                                                                       : NULL;
}

G_GNUC_PRINTF (3, 0)
static void
add_toast (GtkWidget *widget, gboolean can_undo, const char *format, va_list arguments)
{
  PlumbWindow *window = find_window (widget);
  g_autofree char *text = g_strdup_vprintf (format, arguments);

  if (window != NULL)
    plumb_window_show_toast (window, text, can_undo);
}

static void
clear_export (gpointer data)
{
  Export *export = data;

  export->free_data (export->data);
  g_free (export->path);
}

static void
unref_export (gpointer export)
{
  g_atomic_rc_box_release_full (export, clear_export);
}

static gpointer
write_export (gpointer data, const PlumbMonitor *monitor, GError **error)
{
  const Export *export = data;

  if (!plumb_monitor_step (monitor, _ ("Exporting"), 0, error)
      || !export->func (export->data, export->path, monitor, error))
    return NULL;

  return g_filename_display_basename (export->path);
}

static void
on_exported (GObject *project, GAsyncResult *result, gpointer user_data)
{
  g_autoptr (GtkWidget) widget = user_data;
  g_autoptr (GError) error = NULL;
  g_autofree char *name = plumb_project_run_finish (PLUMB_PROJECT (project), result, &error);

  if (name == NULL)
    plumb_shell_show_error (widget, _ ("Could Not Export"), error);
  else
    plumb_shell_toast (widget, _ ("Exported “%s”"), name);
}

static void
on_export_path_chosen (GtkWidget *widget, const char *const *paths, gpointer user_data)
{
  PlumbWindow *window = find_window (widget);
  Export *export = user_data;

  if (window == NULL)
    return;

  export->path = g_strdup (paths[0]);
  plumb_project_run_async (plumb_window_get_project (window), write_export,
                           g_atomic_rc_box_acquire (export), unref_export, g_free, on_exported,
                           g_object_ref (window));
}

static void
free_picture (gpointer data)
{
  Picture *picture = data;

  if (picture->free_data != NULL)
    picture->free_data ((gpointer) picture->drawing.data);
  g_free (picture);
}

static gboolean
write_picture (gconstpointer data, const char *path, const PlumbMonitor *monitor, GError **error)
{
  const Picture *picture = data;
  PlumbImageFormat format = picture->format;

  /* A name that says another format wins over the menu item that was chosen. */
  plumb_image_format_from_path (path, &format, NULL);

  return plumb_drawing_export (&picture->drawing, format, path, monitor, error);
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

  if (find_window (widget) == NULL || g_error_matches (error, G_IO_ERROR, G_IO_ERROR_CANCELLED))
    return;

  dialog =
      adw_message_dialog_new (GTK_WINDOW (gtk_widget_get_root (widget)), heading, error->message);
  adw_message_dialog_add_response (ADW_MESSAGE_DIALOG (dialog), "close", _ ("_Close"));
  gtk_window_present (GTK_WINDOW (dialog));
}

void
plumb_shell_show_view (GtkWidget *widget, const char *name)
{
  PlumbWindow *window = find_window (widget);

  if (window != NULL)
    plumb_window_show_view (window, name);
}

void
plumb_shell_show_metric (GtkWidget *widget, const char *name)
{
  PlumbWindow *window = find_window (widget);

  if (window == NULL)
    return;

  plumb_selection_set_metric (plumb_window_get_selection (window), name);
  plumb_window_show_view (window, "metrics");
}

PlumbProject *
plumb_shell_get_project (GtkWidget *widget)
{
  PlumbWindow *window = find_window (widget);

  return window != NULL ? plumb_window_get_project (window) : NULL;
}

PlumbNotes *
plumb_shell_get_notes (GtkWidget *widget)
{
  PlumbProject *project = plumb_shell_get_project (widget);

  return project != NULL ? plumb_project_get (project, &plumb_part_notes) : NULL;
}

void
plumb_shell_export (GtkWidget *widget,
                    const char *file_name,
                    PlumbExportFunc func,
                    gpointer data,
                    GDestroyNotify free_data)
{
  Export *export = g_atomic_rc_box_new (Export);

  *export = (Export){ func, data, free_data };
  plumb_file_dialog_save (widget, _ ("Export"), file_name, on_export_path_chosen, export,
                          unref_export);
}

void
plumb_shell_export_drawing (GtkWidget *widget,
                            const char *name,
                            PlumbImageFormat format,
                            const PlumbDrawing *drawing,
                            GDestroyNotify free_data)
{
  g_autofree char *file_name = g_strconcat (name, ".", plumb_image_format_names[format], NULL);
  Picture *picture = g_new (Picture, 1);

  *picture = (Picture){ *drawing, free_data, format };
  plumb_shell_export (widget, file_name, write_picture, picture, free_picture);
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
