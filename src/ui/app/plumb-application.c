/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "ui/app/plumb-application.h"

#include "ui/app/plumb-low-memory.h"
#include "ui/app/plumb-preferences.h"
#include "ui/app/plumb-settings.h"
#include "ui/app/plumb-window.h"
#include "ui/shell/plumb-shell.h"
#include "ui/widgets/plumb-accessibility.h"

#include <glib/gi18n.h>

struct _PlumbApplication
{
  AdwApplication parent_instance;
};

G_DEFINE_FINAL_TYPE (PlumbApplication, plumb_application, ADW_TYPE_APPLICATION)

static const struct
{
  const char *action;
  const char *keys[3];
} shortcuts[] = {
  { "app.new-window", { "<Control>n" } },
  { "app.preferences", { "<Control>comma" } },
  { "app.quit", { "<Control>q" } },
  { "win.add-files", { "<Control><Shift>o" } },
  { "win.cancel", { "<Control>period" } },
  { "win.find", { "<Control>f" } },
  { "win.help", { "F1" } },
  { "win.learning", { "<Control>l" } },
  { "win.open", { "<Control>o" } },
  { "win.prometheus-refresh", { "F5" } },
  { "win.save", { "<Control>s" } },
  { "win.save-as", { "<Control><Shift>s" } },
  { "win.show-help-overlay", { "<Control>question" } },
  { "win.view::metrics", { "<Alt>1" } },
  { "win.view::network", { "<Alt>2" } },
  { "win.view::capacity", { "<Alt>3" } },
  { "win.view::faults", { "<Alt>4" } },
  { "win.view::flows", { "<Alt>5" } },
  { "win.view::changes", { "<Alt>6" } },
  { "window.close", { "<Control>w" } },
};

/* libadwaita loads style.css; each view may bring a style sheet of its own. */
static void
load_view_styles (void)
{
  g_auto (GStrv) names = g_resources_enumerate_children (PLUMB_RESOURCE_PATH, 0, NULL);

  for (guint i = 0; names[i] != NULL; i++)
    if (g_str_has_suffix (names[i], ".css") && !g_str_has_prefix (names[i], "style"))
      {
        g_autofree char *path = g_build_path ("/", PLUMB_RESOURCE_PATH, names[i], NULL);
        g_autoptr (GtkCssProvider) provider = gtk_css_provider_new ();

        gtk_css_provider_load_from_resource (provider, path);
        gtk_style_context_add_provider_for_display (gdk_display_get_default (),
                                                    GTK_STYLE_PROVIDER (provider),
                                                    GTK_STYLE_PROVIDER_PRIORITY_APPLICATION);
      }
}

static void
apply_color_scheme (PlumbApplication *self)
{
  adw_style_manager_set_color_scheme (adw_style_manager_get_default (),
                                      g_settings_get_enum (plumb_settings_get (), "color-scheme"));
}

static void
on_new_window (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  gtk_window_present (GTK_WINDOW (plumb_window_new (self)));
}

static void
on_preferences (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  plumb_preferences_present (gtk_application_get_active_window (self));
}

static void
on_about (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  adw_show_about_window (gtk_application_get_active_window (self), "application-name",
                         _ ("Plumbline"), "application-icon", APP_ID, "version", PACKAGE_VERSION,
                         "developer-name", _ ("The Plumbline Project"), "license-type",
                         GTK_LICENSE_GPL_3_0, "comments",
                         _ ("Plumbline learns the relations that hold among a system’s metrics and "
                            "the paths that its jobs take, to plan capacity and find faults."),
                         NULL);
}

/* Each window is closed separately, so that it can ask about its unsaved work. */
static void
on_quit (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  g_autolist (GtkWindow) windows = g_list_copy_deep (gtk_application_get_windows (self),
                                                     (GCopyFunc) (GCallback) g_object_ref, NULL);

  for (const GList *link = windows; link != NULL; link = link->next)
    gtk_window_close (link->data);
}

static const GActionEntry actions[] = {
  { "about", on_about },
  { "new-window", on_new_window },
  { "preferences", on_preferences },
  { "quit", on_quit },
};

static int
plumb_application_handle_local_options (GApplication *application, GVariantDict *options)
{
  if (!g_variant_dict_contains (options, "version"))
    return -1;

  g_print ("plumbline %s\n", PACKAGE_VERSION);
  return EXIT_SUCCESS;
}

static void
plumb_application_startup (GApplication *application)
{
  g_autoptr (GAction) color_scheme =
      g_settings_create_action (plumb_settings_get (), "color-scheme");

  G_APPLICATION_CLASS (plumb_application_parent_class)->startup (application);

  g_set_application_name (_ ("Plumbline"));
  gtk_window_set_default_icon_name (APP_ID);
  load_view_styles ();
  plumb_accessibility_init ();
  plumb_low_memory_init (GTK_APPLICATION (application));

  g_signal_connect_object (plumb_settings_get (), "changed::color-scheme",
                           G_CALLBACK (apply_color_scheme), application, G_CONNECT_SWAPPED);
  apply_color_scheme (PLUMB_APPLICATION (application));

  g_action_map_add_action (G_ACTION_MAP (application), color_scheme);
  g_action_map_add_action_entries (G_ACTION_MAP (application), actions, G_N_ELEMENTS (actions),
                                   application);
  for (guint i = 0; i < G_N_ELEMENTS (shortcuts); i++)
    gtk_application_set_accels_for_action (GTK_APPLICATION (application), shortcuts[i].action,
                                           shortcuts[i].keys);
}

static void
plumb_application_activate (GApplication *application)
{
  GtkWindow *window = gtk_application_get_active_window (GTK_APPLICATION (application));
  gboolean is_first = window == NULL;

  if (is_first)
    window = GTK_WINDOW (plumb_window_new (GTK_APPLICATION (application)));

  gtk_window_present (window);
  if (is_first)
    plumb_window_offer_recovery (PLUMB_WINDOW (window));
}

static void
plumb_application_open (GApplication *application, GFile **files, int n_files, const char *hint)
{
  g_autoptr (GListStore) list = g_list_store_new (G_TYPE_FILE);

  g_list_store_splice (list, 0, 0, (gpointer *) files, n_files);
  plumb_application_activate (application);
  plumb_window_open_files (
      PLUMB_WINDOW (gtk_application_get_windows (GTK_APPLICATION (application))->data),
      G_LIST_MODEL (list), PLUMB_OPEN_AT_ONCE);
}

static void
plumb_application_class_init (PlumbApplicationClass *klass)
{
  GApplicationClass *application_class = G_APPLICATION_CLASS (klass);

  application_class->handle_local_options = plumb_application_handle_local_options;
  application_class->startup = plumb_application_startup;
  application_class->activate = plumb_application_activate;
  application_class->open = plumb_application_open;
}

static void
plumb_application_init (PlumbApplication *self)
{
  g_application_set_option_context_parameter_string (G_APPLICATION (self), _ ("[FILE…]"));
  g_application_add_main_option (G_APPLICATION (self), "version", 0, 0, G_OPTION_ARG_NONE,
                                 _ ("Show the version"), NULL);
}

PlumbApplication *
plumb_application_new (void)
{
  return g_object_new (PLUMB_TYPE_APPLICATION, "application-id", APP_ID, "flags",
                       G_APPLICATION_HANDLES_OPEN, "resource-base-path", PLUMB_RESOURCE_PATH, NULL);
}
