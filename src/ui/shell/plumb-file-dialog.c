/* SPDX-License-Identifier: GPL-3.0-or-later */

/* GtkFileChooserNative is the one file dialog that GTK 4.8 and every later GTK 4 have. */

#include "config.h"

#include "ui/shell/plumb-file-dialog.h"

#include "ui/shell/plumb-shell.h"

#include <glib/gi18n.h>

typedef struct
{
  GtkWidget *widget;
  PlumbPathsFunc callback;
  gpointer user_data;
  GDestroyNotify free_data;
} Request;

static void
answer (const Request *request, GtkFileChooser *chooser)
{
  g_autoptr (GListModel) files = gtk_file_chooser_get_files (chooser);
  g_autoptr (GError) error = NULL;
  g_auto (GStrv) paths = plumb_paths_from_files (files, &error);

  if (paths == NULL)
    plumb_shell_show_error (request->widget, _ ("Could Not Use the File"), error);
  else if (paths[0] != NULL)
    request->callback (request->widget, (const char *const *) paths, request->user_data);
}

static void
on_response (GtkNativeDialog *dialog, int response, Request *request)
{
  if (response == GTK_RESPONSE_ACCEPT && gtk_widget_get_root (request->widget) != NULL)
    answer (request, GTK_FILE_CHOOSER (dialog));

  if (request->free_data != NULL)
    request->free_data (request->user_data);
  g_object_unref (request->widget);
  g_free (request);
  g_object_unref (dialog);
}

static GtkFileChooser *
create_dialog (const char *title, GtkFileChooserAction action, const Request *request)
{
  GtkWindow *parent = GTK_WINDOW (gtk_widget_get_root (g_object_ref (request->widget)));
  GtkFileChooserNative *dialog = gtk_file_chooser_native_new (title, parent, action, NULL, NULL);

  gtk_native_dialog_set_modal (GTK_NATIVE_DIALOG (dialog), TRUE);
  g_signal_connect (dialog, "response", G_CALLBACK (on_response),
                    g_memdup2 (request, sizeof *request));

  return GTK_FILE_CHOOSER (dialog);
}

void
plumb_file_dialog_open (GtkWidget *widget,
                        const char *title,
                        PlumbChoose choose,
                        PlumbPathsFunc callback,
                        gpointer user_data,
                        GDestroyNotify free_data)
{
  GtkFileChooserAction action = choose == PLUMB_CHOOSE_FOLDER
                                    ? GTK_FILE_CHOOSER_ACTION_SELECT_FOLDER
                                    : GTK_FILE_CHOOSER_ACTION_OPEN;
  GtkFileChooser *dialog =
      create_dialog (title, action, &(Request){ widget, callback, user_data, free_data });

  gtk_file_chooser_set_select_multiple (dialog, choose == PLUMB_CHOOSE_FILES);
  gtk_native_dialog_show (GTK_NATIVE_DIALOG (dialog));
}

void
plumb_file_dialog_save (GtkWidget *widget,
                        const char *title,
                        const char *suggested_name,
                        PlumbPathsFunc callback,
                        gpointer user_data,
                        GDestroyNotify free_data)
{
  g_autofree char *name = g_strdelimit (g_strdup (suggested_name), "/\n", '-');
  GtkFileChooser *dialog = create_dialog (title, GTK_FILE_CHOOSER_ACTION_SAVE,
                                          &(Request){ widget, callback, user_data, free_data });

  gtk_file_chooser_set_current_name (dialog, name);
  gtk_native_dialog_show (GTK_NATIVE_DIALOG (dialog));
}

GStrv
plumb_paths_from_files (GListModel *files, GError **error)
{
  g_auto (GStrv) paths = g_new0 (char *, g_list_model_get_n_items (files) + 1);

  for (guint i = 0; i < g_list_model_get_n_items (files); i++)
    {
      g_autoptr (GFile) file = g_list_model_get_item (files, i);

      paths[i] = g_file_get_path (file);
      if (paths[i] == NULL)
        {
          g_autofree char *name = g_file_get_parse_name (file);

          g_set_error (error, G_IO_ERROR, G_IO_ERROR_NOT_SUPPORTED,
                       _ ("%s is not a file on this computer."), name);
          return NULL;
        }
    }

  return g_steal_pointer (&paths);
}
