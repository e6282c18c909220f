/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "ui/app/plumb-settings.h"

#include "base/plumb-helper.h"

#define MAX_RECENT_PROJECTS 5

/* Relative to the executable: the schemas in the build folder, then those installed in a prefix
 * that the desktop does not search. */
static const char *const schema_folders[] = { "../data", "../share/glib-2.0/schemas" };

static GSettings *
create_settings (void)
{
  for (guint i = 0; i < G_N_ELEMENTS (schema_folders); i++)
    {
      g_autofree char *folder = plumb_helper_find_beside_program (schema_folders[i]);
      g_autoptr (GSettingsSchema) schema = NULL;
      GSettingsSchemaSource *source =
          folder != NULL ? g_settings_schema_source_new_from_directory (folder, NULL, FALSE, NULL)
                         : NULL;

      if (source == NULL)
        continue;

      schema = g_settings_schema_source_lookup (source, APP_ID, FALSE);
      g_settings_schema_source_unref (source);
      if (schema != NULL)
        return g_settings_new_full (schema, NULL, NULL);
    }

  return g_settings_new (APP_ID);
}

static void
on_remember_changed (GSettings *settings, const char *key)
{
  if (!g_settings_get_boolean (settings, key))
    g_settings_reset (settings, "recent-projects");
}

GSettings *
plumb_settings_get (void)
{
  static GSettings *settings;

  if (settings == NULL)
    {
      settings = create_settings ();
      g_signal_connect (settings, "changed::remember-recent", G_CALLBACK (on_remember_changed),
                        NULL);
    }

  return settings;
}

void
plumb_settings_add_recent (const char *path)
{
  g_auto (GStrv) old = g_settings_get_strv (plumb_settings_get (), "recent-projects");
  g_autoptr (GFile) file = g_file_new_for_path (path);
  g_autofree char *uri = g_file_get_uri (file);
  const char *uris[MAX_RECENT_PROJECTS + 1] = { uri };

  if (!g_settings_get_boolean (plumb_settings_get (), "remember-recent"))
    return;

  for (guint i = 0, n_uris = 1; old[i] != NULL && n_uris < MAX_RECENT_PROJECTS; i++)
    if (!g_str_equal (old[i], uri))
      uris[n_uris++] = old[i];

  g_settings_set_strv (plumb_settings_get (), "recent-projects", uris);
}
