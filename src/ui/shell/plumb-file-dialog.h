/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <gtk/gtk.h>

typedef enum
{
  PLUMB_CHOOSE_FILE,
  PLUMB_CHOOSE_FILES,
  PLUMB_CHOOSE_FOLDER,
} PlumbChoose;

/* Called only if the user chose something, and @widget is still in a window. */
typedef void (*PlumbPathsFunc) (GtkWidget *widget, const char *const *paths, gpointer user_data);

/* Both go through the desktop's portal where there is one. @free_data may be NULL. */
void plumb_file_dialog_open (GtkWidget *widget,
                             const char *title,
                             PlumbChoose choose,
                             PlumbPathsFunc callback,
                             gpointer user_data,
                             GDestroyNotify free_data);
void plumb_file_dialog_save (GtkWidget *widget,
                             const char *title,
                             const char *suggested_name,
                             PlumbPathsFunc callback,
                             gpointer user_data,
                             GDestroyNotify free_data);

/* The paths of @files, a list of GFile. Fails if one is not on this computer. */
GStrv plumb_paths_from_files (GListModel *files, GError **error);
