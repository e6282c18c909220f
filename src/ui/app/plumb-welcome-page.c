/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "ui/app/plumb-welcome-page.h"

#include "ui/app/plumb-settings.h"
#include "ui/shell/plumb-shell.h"

struct _PlumbWelcomePage
{
  AdwBin parent_instance;

  GtkWidget *recent_group;
  GtkListBox *recent_list;
};

G_DEFINE_FINAL_TYPE (PlumbWelcomePage, plumb_welcome_page, ADW_TYPE_BIN)

static GtkWidget *
create_recent_row (const char *uri)
{
  g_autoptr (GFile) file = g_file_new_for_uri (uri);
  g_autofree char *path = g_file_get_parse_name (file);
  g_autofree char *name = g_path_get_basename (path);
  g_autofree char *folder = g_path_get_dirname (path);
  GtkWidget *row = g_object_new (ADW_TYPE_ACTION_ROW, "use-markup", FALSE, "activatable", TRUE,
                                 "title-lines", 1, "subtitle-lines", 1, "tooltip-text", path, NULL);

  g_object_set (row, "title", name, "subtitle", folder, NULL);
  gtk_actionable_set_action_target (GTK_ACTIONABLE (row), "s", uri);
  gtk_actionable_set_action_name (GTK_ACTIONABLE (row), "win.open-recent");
  adw_action_row_add_suffix (ADW_ACTION_ROW (row),
                             gtk_image_new_from_icon_name ("go-next-symbolic"));

  return row;
}

static void
update_recent (PlumbWelcomePage *self)
{
  g_auto (GStrv) uris = g_settings_get_strv (plumb_settings_get (), "recent-projects");
  GtkListBoxRow *row;

  while ((row = gtk_list_box_get_row_at_index (self->recent_list, 0)) != NULL)
    gtk_list_box_remove (self->recent_list, GTK_WIDGET (row));
  for (guint i = 0; uris[i] != NULL; i++)
    gtk_list_box_append (self->recent_list, create_recent_row (uris[i]));

  gtk_widget_set_visible (self->recent_group, uris[0] != NULL);
}

static void
on_clear_clicked (PlumbWelcomePage *self)
{
  g_settings_reset (plumb_settings_get (), "recent-projects");
}

static void
plumb_welcome_page_class_init (PlumbWelcomePageClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  gtk_widget_class_set_template_from_resource (widget_class,
                                               PLUMB_RESOURCE_PATH "/ui/app/plumb-welcome-page.ui");
  gtk_widget_class_bind_template_child (widget_class, PlumbWelcomePage, recent_group);
  gtk_widget_class_bind_template_child (widget_class, PlumbWelcomePage, recent_list);
  gtk_widget_class_bind_template_callback (widget_class, on_clear_clicked);
}

static void
plumb_welcome_page_init (PlumbWelcomePage *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  g_signal_connect_object (plumb_settings_get (), "changed::recent-projects",
                           G_CALLBACK (update_recent), self, G_CONNECT_SWAPPED);
  update_recent (self);
}
