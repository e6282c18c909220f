/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "ui/app/plumb-preferences.h"

#include "ui/app/plumb-settings.h"
#include "ui/shell/plumb-shell.h"

struct _PlumbPreferences
{
  AdwPreferencesWindow parent_instance;

  AdwComboRow *style_row;
};

G_DEFINE_FINAL_TYPE (PlumbPreferences, plumb_preferences, ADW_TYPE_PREFERENCES_WINDOW)

/* In the order of the row's choices. */
static const char *const styles[] = { "system", "light", "dark" };

static gboolean
style_to_position (GValue *position, GVariant *style, gpointer user_data)
{
  for (guint i = 0; i < G_N_ELEMENTS (styles); i++)
    if (g_str_equal (styles[i], g_variant_get_string (style, NULL)))
      g_value_set_uint (position, i);

  return TRUE;
}

static GVariant *
style_from_position (const GValue *position, const GVariantType *type, gpointer user_data)
{
  return g_variant_new_string (styles[g_value_get_uint (position)]);
}

static void
plumb_preferences_class_init (PlumbPreferencesClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  gtk_widget_class_set_template_from_resource (widget_class,
                                               PLUMB_RESOURCE_PATH "/ui/app/plumb-preferences.ui");
  gtk_widget_class_bind_template_child (widget_class, PlumbPreferences, style_row);
}

static void
plumb_preferences_init (PlumbPreferences *self)
{
  static const char *const switches[] = { "autosave", "remember-recent", "review-imports" };
  g_autoptr (GSimpleActionGroup) actions = g_simple_action_group_new ();

  for (guint i = 0; i < G_N_ELEMENTS (switches); i++)
    {
      g_autoptr (GAction) action = g_settings_create_action (plumb_settings_get (), switches[i]);

      g_action_map_add_action (G_ACTION_MAP (actions), action);
    }

  gtk_widget_insert_action_group (GTK_WIDGET (self), "settings", G_ACTION_GROUP (actions));
  gtk_widget_init_template (GTK_WIDGET (self));
  g_settings_bind_with_mapping (plumb_settings_get (), "color-scheme", self->style_row, "selected",
                                G_SETTINGS_BIND_DEFAULT, style_to_position, style_from_position,
                                NULL, NULL);
}

void
plumb_preferences_present (GtkWindow *parent)
{
  gtk_window_present (g_object_new (PLUMB_TYPE_PREFERENCES, "transient-for", parent, NULL));
}
