/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "ui/sites/plumb-sites-window.h"

#include <glib/gi18n.h>

#include "project/sites/plumb-site-link.h"
#include "ui/shell/plumb-file-dialog.h"
#include "ui/shell/plumb-shell.h"
#include "ui/sites/plumb-site-row.h"

struct _PlumbSitesWindow
{
  AdwWindow parent_instance;

  PlumbProject *project;
  GPtrArray *rows;
  gboolean is_updating;

  AdwWindowTitle *title;
  GtkWidget *connect_button;
  GtkWidget *disconnect_button;
  GtkLabel *error_label;
  GtkStack *stack;
  GtkEditable *place_row;
  GtkWidget *server_group;
  GtkEditable *user_row;
  GtkEditable *password_row;
  GtkEditable *ca_row;
  GtkEditable *credentials_row;
  GtkSwitch *insecure_switch;
  AdwComboRow *own_row;
  GtkStringList *names;
  AdwPreferencesGroup *sites_group;
};

G_DEFINE_FINAL_TYPE (PlumbSitesWindow, plumb_sites_window, ADW_TYPE_WINDOW)

static char *
dup_place (PlumbSitesWindow *self)
{
  return g_strstrip (g_strdup (gtk_editable_get_text (self->place_row)));
}

/* The first choice stands for no site. The list is rebuilt only if it has changed, since it may be
 * open. */
static void
update_own_row (PlumbSitesWindow *self, const GArray *sites)
{
  const char *own = plumb_project_get (self->project, &plumb_part_own_site);
  guint n_listed = g_list_model_get_n_items (G_LIST_MODEL (self->names)) - 1;
  g_autofree const char **names = g_new0 (const char *, sites->len + 1);
  gboolean is_right = n_listed == sites->len;
  guint selected = 0;

  for (guint i = 0; i < sites->len; i++)
    {
      names[i] = g_array_index (sites, PlumbSite, i).name;
      is_right =
          is_right && g_str_equal (names[i], gtk_string_list_get_string (self->names, i + 1));
      selected = g_strcmp0 (names[i], own) == 0 ? i + 1 : selected;
    }

  self->is_updating = TRUE;
  if (!is_right)
    gtk_string_list_splice (self->names, 1, n_listed, names);
  adw_combo_row_set_selected (self->own_row, selected);
  self->is_updating = FALSE;
}

static void
update_rows (PlumbSitesWindow *self, const GArray *sites)
{
  while (self->rows->len > sites->len)
    adw_preferences_group_remove (self->sites_group,
                                  g_ptr_array_steal_index (self->rows, self->rows->len - 1));

  for (guint i = 0; i < sites->len; i++)
    {
      if (i == self->rows->len)
        {
          g_ptr_array_add (self->rows, g_object_new (PLUMB_TYPE_SITE_ROW, NULL));
          adw_preferences_group_add (self->sites_group, self->rows->pdata[i]);
        }
      plumb_site_row_set_site (self->rows->pdata[i], &g_array_index (sites, PlumbSite, i));
    }
}

/* This also moves the focus, since a hidden button that kept it would leave the keyboard dead. */
static void
show_page (PlumbSitesWindow *self, const char *name)
{
  if (g_str_equal (name, gtk_stack_get_visible_child_name (self->stack)))
    return;

  gtk_stack_set_visible_child_name (self->stack, name);
  if (g_str_equal (name, "form"))
    gtk_widget_grab_focus (GTK_WIDGET (self->place_row));
  else
    gtk_window_set_focus (GTK_WINDOW (self), NULL);
}

static void
update (PlumbSitesWindow *self)
{
  PlumbSiteLink *link = plumb_site_link_get (self->project);
  const PlumbSites *sites = plumb_site_link_get_sites (link);
  const GError *error = plumb_site_link_get_error (link);
  const char *problem = error != NULL ? error->message : sites != NULL ? sites->problem : NULL;
  gboolean is_active = plumb_site_link_is_active (link);
  g_autofree char *place = dup_place (self);

  gtk_widget_set_visible (self->connect_button, !is_active);
  gtk_widget_set_sensitive (self->connect_button, *place != '\0');
  gtk_widget_set_visible (self->disconnect_button, is_active);
  gtk_widget_set_visible (self->server_group, !g_path_is_absolute (place));
  adw_window_title_set_subtitle (self->title, is_active ? place : "");
  gtk_label_set_text (self->error_label, problem != NULL ? problem : "");
  gtk_widget_set_visible (GTK_WIDGET (self->error_label), problem != NULL);

  if (sites == NULL)
    {
      show_page (self, is_active ? "connecting" : "form");
      return;
    }

  update_rows (self, sites->sites);
  update_own_row (self, sites->sites);
  show_page (self, sites->sites->len > 0 ? "sites" : "empty");
}

static void
on_connect (PlumbSitesWindow *self)
{
  g_autofree char *place = dup_place (self);
  const char *password = gtk_editable_get_text (self->password_row);
  g_autoptr (PlumbSiteSource) source = plumb_site_source_new (
      place, gtk_editable_get_text (self->user_row), gtk_editable_get_text (self->ca_row),
      gtk_editable_get_text (self->credentials_row));
  PlumbSiteLink *link = plumb_site_link_get (self->project);

  if (*place == '\0' || plumb_site_link_is_active (link))
    return;

  plumb_shell_show_view (GTK_WIDGET (self), "flows");
  plumb_site_link_connect (link, source, *password != '\0' ? password : NULL,
                           gtk_switch_get_active (self->insecure_switch));
}

static void
on_disconnect (PlumbSitesWindow *self)
{
  gtk_editable_set_text (self->password_row, "");
  plumb_site_link_disconnect (plumb_site_link_get (self->project));
}

static void
on_own_selected (PlumbSitesWindow *self)
{
  guint selected = adw_combo_row_get_selected (self->own_row);

  if (self->project != NULL && !self->is_updating)
    plumb_sites_set_own (self->project,
                         selected > 0 ? gtk_string_list_get_string (self->names, selected) : NULL);
}

static void
on_path_chosen (GtkWidget *row, const char *const *paths, gpointer user_data)
{
  gtk_editable_set_text (GTK_EDITABLE (row), paths[0]);
}

static void
on_choose_path (PlumbSitesWindow *self, GtkWidget *button)
{
  GtkWidget *row = gtk_widget_get_ancestor (button, ADW_TYPE_ENTRY_ROW);

  plumb_file_dialog_open (row, gtk_widget_get_tooltip_text (button),
                          row == GTK_WIDGET (self->place_row) ? PLUMB_CHOOSE_FOLDER
                                                              : PLUMB_CHOOSE_FILE,
                          on_path_chosen, NULL, NULL);
}

static void
plumb_sites_window_dispose (GObject *object)
{
  PlumbSitesWindow *self = PLUMB_SITES_WINDOW (object);

  if (self->project != NULL)
    {
      g_signal_handlers_disconnect_by_data (plumb_site_link_get (self->project), self);
      g_signal_handlers_disconnect_by_data (self->place_row, self);
    }
  g_clear_object (&self->project);
  g_clear_pointer (&self->rows, g_ptr_array_unref);

  G_OBJECT_CLASS (plumb_sites_window_parent_class)->dispose (object);
}

static void
plumb_sites_window_class_init (PlumbSitesWindowClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = plumb_sites_window_dispose;

  gtk_widget_class_set_template_from_resource (widget_class, PLUMB_RESOURCE_PATH
                                               "/ui/sites/plumb-sites-window.ui");
  gtk_widget_class_bind_template_child (widget_class, PlumbSitesWindow, title);
  gtk_widget_class_bind_template_child (widget_class, PlumbSitesWindow, connect_button);
  gtk_widget_class_bind_template_child (widget_class, PlumbSitesWindow, disconnect_button);
  gtk_widget_class_bind_template_child (widget_class, PlumbSitesWindow, error_label);
  gtk_widget_class_bind_template_child (widget_class, PlumbSitesWindow, stack);
  gtk_widget_class_bind_template_child (widget_class, PlumbSitesWindow, place_row);
  gtk_widget_class_bind_template_child (widget_class, PlumbSitesWindow, server_group);
  gtk_widget_class_bind_template_child (widget_class, PlumbSitesWindow, user_row);
  gtk_widget_class_bind_template_child (widget_class, PlumbSitesWindow, password_row);
  gtk_widget_class_bind_template_child (widget_class, PlumbSitesWindow, ca_row);
  gtk_widget_class_bind_template_child (widget_class, PlumbSitesWindow, credentials_row);
  gtk_widget_class_bind_template_child (widget_class, PlumbSitesWindow, insecure_switch);
  gtk_widget_class_bind_template_child (widget_class, PlumbSitesWindow, own_row);
  gtk_widget_class_bind_template_child (widget_class, PlumbSitesWindow, names);
  gtk_widget_class_bind_template_child (widget_class, PlumbSitesWindow, sites_group);
  gtk_widget_class_bind_template_callback (widget_class, on_connect);
  gtk_widget_class_bind_template_callback (widget_class, on_disconnect);
  gtk_widget_class_bind_template_callback (widget_class, on_own_selected);
  gtk_widget_class_bind_template_callback (widget_class, on_choose_path);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_Escape, 0, "window.close", NULL);
}

static void
plumb_sites_window_init (PlumbSitesWindow *self)
{
  self->rows = g_ptr_array_new ();
  gtk_widget_init_template (GTK_WIDGET (self));
}

static void
fill_row (GtkEditable *row, const char *text)
{
  gtk_editable_set_text (row, text != NULL ? text : "");
}

void
plumb_sites_present (GtkWidget *parent, PlumbProject *project)
{
  PlumbSitesWindow *self =
      g_object_new (PLUMB_TYPE_SITES_WINDOW, "transient-for", gtk_widget_get_root (parent), NULL);
  const PlumbSiteSource *source = plumb_project_get (project, &plumb_part_site_source);

  if (source != NULL)
    {
      fill_row (self->place_row, source->place);
      fill_row (self->user_row, source->user);
      fill_row (self->ca_row, source->ca_file);
      fill_row (self->credentials_row, source->credentials_file);
    }

  self->project = g_object_ref (project);
  g_signal_connect_swapped (plumb_site_link_get (project), "changed", G_CALLBACK (update), self);
  g_signal_connect_swapped (self->place_row, "changed", G_CALLBACK (update), self);
  gtk_widget_grab_focus (GTK_WIDGET (self->place_row));
  update (self);
  gtk_window_present (GTK_WINDOW (self));
}
