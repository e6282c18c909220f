/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "ui/capacity/plumb-scenario-form.h"

#include <glib/gi18n.h>

#include "metrics/capacity/plan/plumb-event-parse.h"
#include "ui/capacity/plumb-comparison-dialog.h"
#include "ui/capacity/plumb-gauge-bar.h"
#include "ui/capacity/plumb-limit-group.h"
#include "ui/capacity/plumb-scenario-dialog.h"
#include "ui/capacity/plumb-workload-dialog.h"
#include "ui/capacity/plumb-workload-row.h"
#include "ui/shell/plumb-shell.h"

struct _PlumbScenarioForm
{
  AdwBin parent_instance;

  PlumbPlanner *planner;
  gboolean is_refreshing;
  double shown_scale; /* What the entry last held that was valid. */

  GtkSpinButton *horizon_spin;
  PlumbLimitGroup *limit_group;
  AdwComboRow *loss_row;
  GtkWidget *lost_row;
  GtkSpinButton *lost_spin;
  GtkStringList *pool_names;
  GtkEditable *scale_entry;
  GtkDropDown *scenario_drop_down;
  GtkStringList *scenario_names;
  GtkListBox *workload_list;
};

G_DEFINE_FINAL_TYPE (PlumbScenarioForm, plumb_scenario_form, ADW_TYPE_BIN)

/* Returns a copy of the planning to edit. Returns NULL while the program itself fills in the form,
 * since the signals then do not come from the user. */
static PlumbPlanning *
start_edit (PlumbScenarioForm *self)
{
  return self->planner != NULL && !self->is_refreshing
             ? plumb_planning_new (plumb_planner_get_planning (self->planner))
             : NULL;
}

static void
on_scenario_selected (PlumbScenarioForm *self)
{
  PlumbPlanning *planning = start_edit (self);

  if (planning == NULL)
    return;

  planning->current =
      MIN (gtk_drop_down_get_selected (self->scenario_drop_down), planning->scenarios->len - 1);
  plumb_planner_edit (self->planner, _ ("Switch Scenario"), "scenario", planning);
}

static void
on_horizon_changed (PlumbScenarioForm *self)
{
  PlumbPlanning *planning = start_edit (self);

  if (planning == NULL)
    return;

  plumb_planning_get_current (planning)->horizon_months =
      gtk_spin_button_get_value (self->horizon_spin);
  plumb_planner_edit (self->planner, _ ("Change Horizon"), "horizon", planning);
}

static void
on_scale_changed (PlumbScenarioForm *self)
{
  g_autoptr (PlumbPlanning) planning = start_edit (self);
  gboolean is_valid =
      planning == NULL
      || plumb_scale_parse (gtk_editable_get_text (self->scale_entry), &self->shown_scale, NULL);

  plumb_widget_set_tone (GTK_WIDGET (self->scale_entry),
                         is_valid ? PLUMB_TONE_PLAIN : PLUMB_TONE_DANGER);
  if (planning == NULL || !is_valid)
    return;

  plumb_planning_get_current (planning)->scale = self->shown_scale;
  plumb_planner_edit (self->planner, _ ("Scale All Workloads"), "scale",
                      g_steal_pointer (&planning));
}

static void
on_loss_changed (PlumbScenarioForm *self)
{
  PlumbPlanning *planning = start_edit (self);
  guint choice = adw_combo_row_get_selected (self->loss_row);

  if (planning == NULL)
    return;

  plumb_scenario_set_loss (plumb_planning_get_current (planning),
                           choice > 0 ? gtk_string_list_get_string (self->pool_names, choice)
                                      : NULL,
                           gtk_spin_button_get_value_as_int (self->lost_spin));
  plumb_planner_edit (self->planner, _ ("Change Lost Replicas"), "loss", planning);
}

static void
on_new (GtkWidget *widget, const char *action, GVariant *parameter)
{
  plumb_scenario_dialog_present_new (widget, PLUMB_SCENARIO_FORM (widget)->planner);
}

static void
on_rename (GtkWidget *widget, const char *action, GVariant *parameter)
{
  plumb_scenario_dialog_present_rename (widget, PLUMB_SCENARIO_FORM (widget)->planner);
}

static void
on_delete (GtkWidget *widget, const char *action, GVariant *parameter)
{
  PlumbScenarioForm *self = PLUMB_SCENARIO_FORM (widget);
  PlumbPlanning *planning = start_edit (self);

  plumb_planning_remove_scenario (planning, planning->current);
  plumb_planner_edit (self->planner, _ ("Delete Scenario"), NULL, planning);
  plumb_shell_toast_edit (widget, _ ("Scenario deleted"));
}

static void
on_compare (GtkWidget *widget, const char *action, GVariant *parameter)
{
  plumb_comparison_dialog_present (widget, PLUMB_SCENARIO_FORM (widget)->planner);
}

static void
on_add_workload (GtkWidget *widget, const char *action, GVariant *parameter)
{
  plumb_workload_dialog_present (widget, PLUMB_SCENARIO_FORM (widget)->planner);
}

/* Leaves alone what is right already, since the list may be in the middle of a selection. */
static void
set_strings (GtkStringList *list, GPtrArray *strings)
{
  guint n_old = g_list_model_get_n_items (G_LIST_MODEL (list)), n_same = 0;

  while (n_same < MIN (n_old, strings->len)
         && g_str_equal (gtk_string_list_get_string (list, n_same), strings->pdata[n_same]))
    n_same++;

  g_ptr_array_add (strings, NULL);
  gtk_string_list_splice (list, n_same, n_old - n_same,
                          (const char *const *) strings->pdata + n_same);
}

static void
refresh_scenarios (PlumbScenarioForm *self, const PlumbPlanning *planning)
{
  g_autoptr (GPtrArray) names = g_ptr_array_new ();
  GtkWidget *widget = GTK_WIDGET (self);

  for (guint i = 0; i < planning->scenarios->len; i++)
    g_ptr_array_add (names, ((PlumbScenario *) planning->scenarios->pdata[i])->name);
  set_strings (self->scenario_names, names);
  gtk_drop_down_set_selected (self->scenario_drop_down, planning->current);

  gtk_widget_action_set_enabled (widget, "scenario.new",
                                 planning->scenarios->len < PLUMB_MAX_SCENARIOS);
  gtk_widget_action_set_enabled (widget, "scenario.delete", planning->scenarios->len > 1);
  gtk_widget_action_set_enabled (widget, "scenario.compare",
                                 planning->scenarios->len > 1
                                     && plumb_planner_get_model (self->planner) != NULL);
}

static void
refresh_assumptions (PlumbScenarioForm *self, const PlumbScenario *scenario, const GArray *pools)
{
  g_autoptr (GPtrArray) names = g_ptr_array_new ();
  guint choice = 0;

  g_ptr_array_add (names, (gpointer) C_ ("pool", "None"));
  for (guint i = 0; i < pools->len; i++)
    {
      g_ptr_array_add (names, g_array_index (pools, PlumbReplicaPool, i).name);
      if (g_strcmp0 (names->pdata[i + 1], scenario->lost_pool) == 0)
        choice = i + 1;
    }

  set_strings (self->pool_names, names);
  adw_combo_row_set_selected (self->loss_row, choice);
  gtk_spin_button_set_value (self->lost_spin, MAX (scenario->n_lost, 1));
  gtk_spin_button_set_value (self->horizon_spin, scenario->horizon_months);
  gtk_widget_set_visible (GTK_WIDGET (self->loss_row), pools->len > 0);
  gtk_widget_set_visible (self->lost_row, choice > 0);
}

/* Leaves alone what is being typed. */
static void
refresh_scale (PlumbScenarioForm *self, double scale)
{
  g_autofree char *text = plumb_scale_format (scale);

  if (scale != self->shown_scale)
    gtk_editable_set_text (self->scale_entry, scale != 1 ? text : "");
  self->shown_scale = scale;
}

/* Rows that stay keep their focus and what is half typed in them. */
static void
refresh_workloads (PlumbScenarioForm *self, const PlumbSetup *setup)
{
  for (guint i = 0;; i++)
    {
      PlumbWorkloadRow *row;

      while ((row = PLUMB_WORKLOAD_ROW (gtk_list_box_get_row_at_index (self->workload_list, i)))
                 != NULL
             && (i == setup->workloads->len
                 || !g_str_equal (plumb_workload_row_get_metric (row), setup->workloads->pdata[i])))
        gtk_list_box_remove (self->workload_list, GTK_WIDGET (row));
      if (i == setup->workloads->len)
        break;

      if (row == NULL)
        {
          row = PLUMB_WORKLOAD_ROW (
              plumb_workload_row_new (self->planner, setup->workloads->pdata[i]));
          gtk_list_box_append (self->workload_list, GTK_WIDGET (row));
        }
      plumb_workload_row_refresh (row);
    }

  gtk_widget_action_set_enabled (GTK_WIDGET (self), "scenario.add-workload",
                                 setup->workloads->len < PLUMB_MAX_WORKLOADS);
}

static void
refresh (PlumbScenarioForm *self)
{
  const PlumbPlanning *planning = plumb_planner_get_planning (self->planner);
  const PlumbSetup *setup = plumb_planner_get_setup (self->planner);

  self->is_refreshing = TRUE;
  refresh_scenarios (self, planning);
  refresh_assumptions (self, plumb_planning_get_current (planning), setup->pools);
  refresh_scale (self, plumb_planning_get_current (planning)->scale);
  refresh_workloads (self, setup);
  self->is_refreshing = FALSE;
}

static void
plumb_scenario_form_finalize (GObject *object)
{
  PlumbScenarioForm *self = PLUMB_SCENARIO_FORM (object);

  g_clear_object (&self->planner);

  G_OBJECT_CLASS (plumb_scenario_form_parent_class)->finalize (object);
}

static void
plumb_scenario_form_class_init (PlumbScenarioFormClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = plumb_scenario_form_finalize;

  gtk_widget_class_install_action (widget_class, "scenario.add-workload", NULL, on_add_workload);
  gtk_widget_class_install_action (widget_class, "scenario.compare", NULL, on_compare);
  gtk_widget_class_install_action (widget_class, "scenario.delete", NULL, on_delete);
  gtk_widget_class_install_action (widget_class, "scenario.new", NULL, on_new);
  gtk_widget_class_install_action (widget_class, "scenario.rename", NULL, on_rename);

  g_type_ensure (PLUMB_TYPE_LIMIT_GROUP);
  gtk_widget_class_set_template_from_resource (widget_class, PLUMB_RESOURCE_PATH
                                               "/ui/capacity/plumb-scenario-form.ui");
  gtk_widget_class_bind_template_child (widget_class, PlumbScenarioForm, horizon_spin);
  gtk_widget_class_bind_template_child (widget_class, PlumbScenarioForm, limit_group);
  gtk_widget_class_bind_template_child (widget_class, PlumbScenarioForm, loss_row);
  gtk_widget_class_bind_template_child (widget_class, PlumbScenarioForm, lost_row);
  gtk_widget_class_bind_template_child (widget_class, PlumbScenarioForm, lost_spin);
  gtk_widget_class_bind_template_child (widget_class, PlumbScenarioForm, pool_names);
  gtk_widget_class_bind_template_child (widget_class, PlumbScenarioForm, scale_entry);
  gtk_widget_class_bind_template_child (widget_class, PlumbScenarioForm, scenario_drop_down);
  gtk_widget_class_bind_template_child (widget_class, PlumbScenarioForm, scenario_names);
  gtk_widget_class_bind_template_child (widget_class, PlumbScenarioForm, workload_list);
  gtk_widget_class_bind_template_callback (widget_class, on_horizon_changed);
  gtk_widget_class_bind_template_callback (widget_class, on_loss_changed);
  gtk_widget_class_bind_template_callback (widget_class, on_scale_changed);
  gtk_widget_class_bind_template_callback (widget_class, on_scenario_selected);
}

static void
plumb_scenario_form_init (PlumbScenarioForm *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

void
plumb_scenario_form_set_planner (PlumbScenarioForm *self, PlumbPlanner *planner)
{
  self->planner = g_object_ref (planner);
  g_signal_connect_object (planner, "changed", G_CALLBACK (refresh), self, G_CONNECT_SWAPPED);
  plumb_limit_group_set_planner (self->limit_group, planner);
}
