/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "ui/app/plumb-help.h"

#include "base/plumb-helper.h"
#include "ui/shell/plumb-shell.h"

#include <glib/gi18n.h>

/* Relative to the executable: the help in the build folder, then the installed help. */
static const char *const help_folders[] = { "../help/C", "../share/help/C/plumbline" };

static gboolean
is_known_to_desktop (void)
{
  for (const char *const *folder = g_get_system_data_dirs (); *folder != NULL; folder++)
    {
      g_autofree char *path = g_build_filename (*folder, "help/C/plumbline", NULL);

      if (g_file_test (path, G_FILE_TEST_IS_DIR))
        return TRUE;
    }

  return FALSE;
}

static char *
create_uri (const char *page)
{
  for (guint i = 0; i < G_N_ELEMENTS (help_folders) && !is_known_to_desktop (); i++)
    {
      g_autofree char *folder = plumb_helper_find_beside_program (help_folders[i]);

      if (folder != NULL)
        return g_uri_join (G_URI_FLAGS_NONE, "ghelp", NULL, NULL, -1, folder, page, NULL);
    }

  return g_strconcat ("help:plumbline/", page, NULL);
}

static void
on_shown (GObject *parent, GAsyncResult *result, gpointer user_data)
{
  g_autoptr (GError) error = NULL;

  if (gtk_show_uri_full_finish (GTK_WINDOW (parent), result, &error))
    return;

  g_prefix_error (&error, "%s\n\n", _ ("The help needs Yelp, GNOME’s help viewer."));
  plumb_shell_show_error (GTK_WIDGET (parent), _ ("Could Not Show the Help"), error);
}

void
plumb_help_show (GtkWindow *parent, const char *page)
{
  g_autofree char *uri = create_uri (page);

  gtk_show_uri_full (parent, uri, GDK_CURRENT_TIME, NULL, on_shown, NULL);
}

void
plumb_help_show_shortcuts (GtkWindow *parent)
{
  g_autoptr (GtkBuilder) builder =
      gtk_builder_new_from_resource (PLUMB_RESOURCE_PATH "/ui/app/plumb-shortcuts.ui");
  GtkWindow *window = GTK_WINDOW (gtk_builder_get_object (builder, "shortcuts"));

  gtk_window_set_transient_for (window, parent);
  gtk_window_present (window);
}
