/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "ui/widgets/plumb-accessibility.h"

#include <adwaita.h>
#include <glib/gi18n.h>

#define HIDDEN_KEY "plumb-hidden"

static void
update_hidden (GtkWidget *widget)
{
  gboolean is_hidden = !gtk_widget_get_child_visible (widget);

  if (!is_hidden && g_object_get_data (G_OBJECT (widget), HIDDEN_KEY) == NULL)
    return;

  g_object_set_data (G_OBJECT (widget), HIDDEN_KEY, GINT_TO_POINTER (is_hidden));
  gtk_accessible_update_state (GTK_ACCESSIBLE (widget), GTK_ACCESSIBLE_STATE_HIDDEN,
                               is_hidden || !gtk_widget_get_visible (widget), -1);
}

static void
name_inner_button (GtkButton *button, GtkWidget *parent)
{
  if (GTK_IS_DROP_DOWN (parent))
    gtk_accessible_update_relation (GTK_ACCESSIBLE (button), GTK_ACCESSIBLE_RELATION_LABELLED_BY,
                                    parent, NULL, -1);
  else if (gtk_button_get_icon_name (button) != NULL
           && g_str_equal (gtk_widget_get_css_name (parent), "toast"))
    gtk_accessible_update_property (GTK_ACCESSIBLE (button), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                    _ ("Dismiss"), -1);
  else if (gtk_widget_get_ancestor (parent, ADW_TYPE_PASSWORD_ENTRY_ROW) != NULL)
    gtk_accessible_update_property (GTK_ACCESSIBLE (button), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                    _ ("Show or Hide Password"), -1);
}

static gboolean
on_mapping_changed (GSignalInvocationHint *hint,
                    guint n_values,
                    const GValue *values,
                    gpointer data)
{
  GtkWidget *widget = g_value_get_object (&values[0]);

  if (GTK_IS_BUTTON (widget) && gtk_widget_get_parent (widget) != NULL)
    name_inner_button (GTK_BUTTON (widget), gtk_widget_get_parent (widget));

  update_hidden (widget);
  for (GtkWidget *child = gtk_widget_get_first_child (widget); child != NULL;
       child = gtk_widget_get_next_sibling (child))
    update_hidden (child);

  return TRUE;
}

void
plumb_accessibility_init (void)
{
  g_autoptr (GTypeClass) widget_class = g_type_class_ref (GTK_TYPE_WIDGET);

  g_signal_add_emission_hook (g_signal_lookup ("map", widget_class->g_type), 0, on_mapping_changed,
                              NULL, NULL);
  g_signal_add_emission_hook (g_signal_lookup ("unmap", widget_class->g_type), 0,
                              on_mapping_changed, NULL, NULL);
}

void
plumb_accessibility_name_row (GtkWidget *child, const char *name, const char *description)
{
  GtkWidget *row = gtk_widget_get_parent (child);

  gtk_accessible_update_property (
      GTK_ACCESSIBLE (row != NULL ? row : child), GTK_ACCESSIBLE_PROPERTY_LABEL, name,
      GTK_ACCESSIBLE_PROPERTY_DESCRIPTION, description != NULL ? description : "", -1);
}
