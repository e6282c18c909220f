/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "ui/shell/plumb-export-dialog.h"

#include "io/plumb-output.h"
#include "ui/shell/plumb-file-dialog.h"
#include "ui/shell/plumb-shell.h"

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

typedef struct
{
  PlumbTextFunc func;
  gpointer data;
  GDestroyNotify free_data;
} Text;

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
  PlumbProject *project = plumb_shell_get_project (widget);
  Export *export = user_data;

  if (project == NULL)
    return;

  /* The main window reports the outcome, since a dialog may have closed by then. */
  export->path = g_strdup (paths[0]);
  plumb_project_run_async (project, write_export, g_atomic_rc_box_acquire (export), unref_export,
                           g_free, on_exported, g_object_ref (plumb_shell_find (widget)));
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

  /* If the file's extension names a format, it overrides the one chosen in the menu. */
  plumb_image_format_from_path (path, &format, NULL);

  return plumb_drawing_export (&picture->drawing, format, path, monitor, error);
}

static void
free_text (gpointer data)
{
  Text *text = data;

  text->free_data (text->data);
  g_free (text);
}

static gboolean
write_text (gconstpointer data, const char *path, const PlumbMonitor *monitor, GError **error)
{
  const Text *text = data;
  g_autofree char *content = text->func (text->data, monitor, error);

  return content != NULL && plumb_monitor_check (monitor, error)
         && plumb_output_replace (path, content, strlen (content), error);
}

void
plumb_export_dialog_save (GtkWidget *widget,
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
plumb_export_dialog_save_drawing (GtkWidget *widget,
                                  const char *name,
                                  PlumbImageFormat format,
                                  const PlumbDrawing *drawing,
                                  GDestroyNotify free_data)
{
  g_autofree char *file_name = g_strconcat (name, ".", plumb_image_format_names[format], NULL);
  Picture *picture = g_new (Picture, 1);

  *picture = (Picture){ *drawing, free_data, format };
  plumb_export_dialog_save (widget, file_name, write_picture, picture, free_picture);
}

void
plumb_export_dialog_save_text (GtkWidget *widget,
                               const char *file_name,
                               PlumbTextFunc func,
                               gpointer data,
                               GDestroyNotify free_data)
{
  Text *text = g_new (Text, 1);

  *text = (Text){ func, data, free_data };
  plumb_export_dialog_save (widget, file_name, write_text, text, free_text);
}
