/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "ui/capacity/plumb-scenario-dialog.h"

#include <glib/gi18n.h>

#include "ui/shell/plumb-shell.h"

struct _PlumbScenarioDialog
{
  AdwMessageDialog parent_instance;

  PlumbPlanner *planner;
  gboolean is_new;

  GtkEditable *name_row;
};

G_DEFINE_FINAL_TYPE (PlumbScenarioDialog, plumb_scenario_dialog, ADW_TYPE_MESSAGE_DIALOG)

static char *
dup_name (PlumbScenarioDialog *self)
{
  return g_strstrip (g_strdup (gtk_editable_get_text (self->name_row)));
}

static gboolean
is_name_free (PlumbScenarioDialog *self)
{
  g_autofree char *name = dup_name (self);
  guint index;

  return *name != '\0'
         && !plumb_planning_find_scenario (plumb_planner_get_planning (self->planner), name,
                                           &index);
}

static void
check (PlumbScenarioDialog *self)
{
  adw_message_dialog_set_response_enabled (ADW_MESSAGE_DIALOG (self), "apply", is_name_free (self));
}

static void
plumb_scenario_dialog_response (AdwMessageDialog *dialog, const char *response)
{
  PlumbScenarioDialog *self = PLUMB_SCENARIO_DIALOG (dialog);
  g_autofree char *name = dup_name (self);
  PlumbPlanning *planning;

  if (!g_str_equal (response, "apply") || !is_name_free (self))
    return;

  planning = plumb_planning_new (plumb_planner_get_planning (self->planner));
  if (self->is_new)
    plumb_planning_add_scenario (planning, name, plumb_planning_get_current (planning));
  else
    plumb_scenario_set_name (plumb_planning_get_current (planning), name);
  plumb_planner_edit (self->planner, adw_message_dialog_get_heading (dialog), NULL, planning);
}

static void
plumb_scenario_dialog_finalize (GObject *object)
{
  PlumbScenarioDialog *self = PLUMB_SCENARIO_DIALOG (object);

  g_clear_object (&self->planner);

  G_OBJECT_CLASS (plumb_scenario_dialog_parent_class)->finalize (object);
}

static void
plumb_scenario_dialog_class_init (PlumbScenarioDialogClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = plumb_scenario_dialog_finalize;
  ADW_MESSAGE_DIALOG_CLASS (klass)->response = plumb_scenario_dialog_response;

  gtk_widget_class_set_template_from_resource (widget_class, PLUMB_RESOURCE_PATH
                                               "/ui/capacity/plumb-scenario-dialog.ui");
  gtk_widget_class_bind_template_child (widget_class, PlumbScenarioDialog, name_row);
  gtk_widget_class_bind_template_callback (widget_class, check);
}

static void
plumb_scenario_dialog_init (PlumbScenarioDialog *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

static void
present (GtkWidget *parent, PlumbPlanner *planner, gboolean is_new)
{
  PlumbScenarioDialog *self =
      g_object_new (PLUMB_TYPE_SCENARIO_DIALOG, "transient-for", gtk_widget_get_root (parent),
                    "heading", is_new ? _ ("New Scenario") : _ ("Rename Scenario"), "body",
                    is_new ? _ ("It starts as a copy of the current one.") : "", NULL);

  self->planner = g_object_ref (planner);
  self->is_new = is_new;
  if (!is_new)
    gtk_editable_set_text (self->name_row,
                           plumb_planning_get_current (plumb_planner_get_planning (planner))->name);
  check (self);

  gtk_window_present (GTK_WINDOW (self));
  gtk_widget_grab_focus (GTK_WIDGET (self->name_row));
}

void
plumb_scenario_dialog_present_new (GtkWidget *parent, PlumbPlanner *planner)
{
  present (parent, planner, TRUE);
}

void
plumb_scenario_dialog_present_rename (GtkWidget *parent, PlumbPlanner *planner)
{
  present (parent, planner, FALSE);
}
