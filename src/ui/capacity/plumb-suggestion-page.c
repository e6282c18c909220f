/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "ui/capacity/plumb-suggestion-page.h"

#include <glib/gi18n.h>

#include "ui/capacity/plumb-workload-dialog.h"
#include "ui/shell/plumb-shell.h"

struct _PlumbSuggestionPage
{
  AdwBin parent_instance;

  PlumbPlanner *planner;
  PlumbSetup *suggestion;

  GtkListBox *list;
  AdwStatusPage *status_page;
  GtkWidget *use_button;
};

G_DEFINE_FINAL_TYPE (PlumbSuggestionPage, plumb_suggestion_page, ADW_TYPE_BIN)

static PlumbSetup *
read_choice (PlumbSuggestionPage *self)
{
  PlumbSetup *setup = plumb_setup_new (plumb_planner_get_setup (self->planner));
  GtkListBoxRow *row;

  for (int i = 0; (row = gtk_list_box_get_row_at_index (self->list, i)) != NULL; i++)
    if (gtk_check_button_get_active (
            GTK_CHECK_BUTTON (adw_action_row_get_activatable_widget (ADW_ACTION_ROW (row)))))
      plumb_setup_add_workload (setup, self->suggestion->workloads->pdata[i]);

  return setup;
}

static void
on_toggled (PlumbSuggestionPage *self)
{
  g_autoptr (PlumbSetup) setup = read_choice (self);

  gtk_widget_set_sensitive (self->use_button, setup->workloads->len > 0);
}

static void
on_use_clicked (PlumbSuggestionPage *self)
{
  plumb_planner_edit_setup (self->planner, _ ("Choose Workloads"), read_choice (self));
}

static void
on_choose_clicked (PlumbSuggestionPage *self)
{
  plumb_workload_dialog_present (GTK_WIDGET (self), self->planner);
}

static void
add_row (PlumbSuggestionPage *self, const char *metric)
{
  GtkWidget *check = g_object_new (GTK_TYPE_CHECK_BUTTON, "active", TRUE, "valign",
                                   GTK_ALIGN_CENTER, "tooltip-text", metric, NULL);
  AdwActionRow *row = g_object_new (ADW_TYPE_ACTION_ROW, "activatable-widget", check, NULL);

  g_signal_connect_object (check, "toggled", G_CALLBACK (on_toggled), self, G_CONNECT_SWAPPED);
  adw_action_row_add_prefix (row, check);
  gtk_list_box_append (self->list, GTK_WIDGET (row));
}

static void
name_row (PlumbSuggestionPage *self, guint index)
{
  GtkListBoxRow *row = gtk_list_box_get_row_at_index (self->list, index);
  GtkWidget *check = adw_action_row_get_activatable_widget (ADW_ACTION_ROW (row));
  const char *name =
      plumb_planner_shorten (self->planner, self->suggestion->workloads->pdata[index]);
  g_autofree char *title = g_markup_escape_text (name, -1);

  adw_preferences_row_set_title (ADW_PREFERENCES_ROW (row), title);
  gtk_accessible_update_property (GTK_ACCESSIBLE (check), GTK_ACCESSIBLE_PROPERTY_LABEL, name, -1);
}

static void
set_suggestion (PlumbSuggestionPage *self, PlumbSetup *suggestion)
{
  guint n = suggestion != NULL ? suggestion->workloads->len : 0;
  GtkListBoxRow *row;

  g_clear_pointer (&self->suggestion, plumb_setup_unref);
  self->suggestion = plumb_part_value_ref (suggestion);
  while ((row = gtk_list_box_get_row_at_index (self->list, 0)) != NULL)
    gtk_list_box_remove (self->list, GTK_WIDGET (row));
  for (guint i = 0; i < n; i++)
    add_row (self, suggestion->workloads->pdata[i]);

  gtk_widget_set_visible (GTK_WIDGET (self->list), n > 0);
  g_object_set (self->use_button, "visible", n > 0, "sensitive", TRUE, NULL);
  adw_status_page_set_description (
      self->status_page,
      n > 0 ? _ ("A workload is what you can forecast, such as requests or orders. "
                 "These look the part.")
            : _ ("A workload is what you can forecast, such as requests or orders. "
                 "No metric stands out, so please choose."));
}

/* The short names may come after the suggestion, and must not undo the user's ticks. */
static void
refresh (PlumbSuggestionPage *self)
{
  PlumbSetup *suggestion =
      plumb_project_get (plumb_planner_get_project (self->planner), &plumb_part_suggestion);

  if (suggestion != self->suggestion)
    set_suggestion (self, suggestion);
  for (guint i = 0; suggestion != NULL && i < suggestion->workloads->len; i++)
    name_row (self, i);
}

static void
plumb_suggestion_page_finalize (GObject *object)
{
  PlumbSuggestionPage *self = PLUMB_SUGGESTION_PAGE (object);

  g_clear_object (&self->planner);
  g_clear_pointer (&self->suggestion, plumb_setup_unref);

  G_OBJECT_CLASS (plumb_suggestion_page_parent_class)->finalize (object);
}

static void
plumb_suggestion_page_class_init (PlumbSuggestionPageClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = plumb_suggestion_page_finalize;

  gtk_widget_class_set_template_from_resource (widget_class, PLUMB_RESOURCE_PATH
                                               "/ui/capacity/plumb-suggestion-page.ui");
  gtk_widget_class_bind_template_child (widget_class, PlumbSuggestionPage, list);
  gtk_widget_class_bind_template_child (widget_class, PlumbSuggestionPage, status_page);
  gtk_widget_class_bind_template_child (widget_class, PlumbSuggestionPage, use_button);
  gtk_widget_class_bind_template_callback (widget_class, on_choose_clicked);
  gtk_widget_class_bind_template_callback (widget_class, on_use_clicked);
}

static void
plumb_suggestion_page_init (PlumbSuggestionPage *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

void
plumb_suggestion_page_set_planner (PlumbSuggestionPage *self, PlumbPlanner *planner)
{
  self->planner = g_object_ref (planner);
  g_signal_connect_object (planner, "changed", G_CALLBACK (refresh), self, G_CONNECT_SWAPPED);
}
