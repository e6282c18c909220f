/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "ui/capacity/plumb-capacity-dialog.h"

#include <glib/gi18n.h>
#include <math.h>

#include "metrics/capacity/plan/plumb-plan-parse.h"
#include "metrics/capacity/plan/plumb-purchase-parse.h"
#include "present/text/plumb-plan-words.h"
#include "ui/capacity/plumb-gauge-bar.h"
#include "ui/shell/plumb-shell.h"

struct _PlumbCapacityDialog
{
  AdwMessageDialog parent_instance;

  PlumbPlanner *planner;
  PlumbCapacityModel *model;
  guint metric;

  GtkEditable *capacity_row;
  GtkLabel *status_label;
};

G_DEFINE_FINAL_TYPE (PlumbCapacityDialog, plumb_capacity_dialog, ADW_TYPE_MESSAGE_DIALOG)

static PlumbPlanning *
read_form (PlumbCapacityDialog *self, GError **error)
{
  g_autoptr (PlumbPlanning) planning =
      plumb_planning_new (plumb_planner_get_planning (self->planner));

  return plumb_planning_parse_capacity (planning, self->model, self->metric,
                                        gtk_editable_get_text (self->capacity_row), error)
             ? g_steal_pointer (&planning)
             : NULL;
}

static void
check (PlumbCapacityDialog *self)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (PlumbPlanning) planning = read_form (self, &error);

  gtk_label_set_text (self->status_label, planning != NULL
                                              ? _ ("Leave it empty for what there is today")
                                              : error->message);
  plumb_widget_set_tone (GTK_WIDGET (self->status_label),
                         planning != NULL ? PLUMB_TONE_PLAIN : PLUMB_TONE_DANGER);
  adw_message_dialog_set_response_enabled (ADW_MESSAGE_DIALOG (self), "apply", planning != NULL);
}

static void
plumb_capacity_dialog_response (AdwMessageDialog *dialog, const char *response)
{
  PlumbCapacityDialog *self = PLUMB_CAPACITY_DIALOG (dialog);
  PlumbPlanning *planning = g_str_equal (response, "apply") ? read_form (self, NULL) : NULL;

  if (planning != NULL)
    plumb_planner_edit (self->planner, _ ("Set Capacity"), NULL, planning);
}

static void
plumb_capacity_dialog_finalize (GObject *object)
{
  PlumbCapacityDialog *self = PLUMB_CAPACITY_DIALOG (object);

  g_clear_object (&self->planner);
  g_clear_pointer (&self->model, plumb_capacity_model_unref);

  G_OBJECT_CLASS (plumb_capacity_dialog_parent_class)->finalize (object);
}

static void
plumb_capacity_dialog_class_init (PlumbCapacityDialogClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = plumb_capacity_dialog_finalize;
  ADW_MESSAGE_DIALOG_CLASS (klass)->response = plumb_capacity_dialog_response;

  gtk_widget_class_set_template_from_resource (widget_class, PLUMB_RESOURCE_PATH
                                               "/ui/capacity/plumb-capacity-dialog.ui");
  gtk_widget_class_bind_template_child (widget_class, PlumbCapacityDialog, capacity_row);
  gtk_widget_class_bind_template_child (widget_class, PlumbCapacityDialog, status_label);
  gtk_widget_class_bind_template_callback (widget_class, check);
}

static void
plumb_capacity_dialog_init (PlumbCapacityDialog *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

/* To two digits. */
static double
round_up (double value)
{
  double step = pow (10, floor (log10 (value)) - 1);

  return step * ceil (value / step);
}

/* Starts from the scenario's own capacity or, failing that, from the advice. */
static void
fill_form (PlumbCapacityDialog *self, const PlumbPlan *plan, const PlumbResource *resource)
{
  gboolean is_advised =
      resource->planned == resource->installed && resource->recommended > resource->installed;
  g_autofree char *today = plumb_word_size (plan, resource, resource->installed);
  double capacity = is_advised ? resource->recommended : resource->planned;
  g_autofree char *size = isnan (resource->n_units)
                              ? plumb_format_for_entry (is_advised ? round_up (capacity) : capacity,
                                                        &self->model->table->metrics[self->metric])
                              : plumb_word_size (plan, resource, capacity);

  /* Translators: a resource and its capacity. */
  adw_message_dialog_format_body (ADW_MESSAGE_DIALOG (self), _ ("%s has %s today."),
                                  plumb_planner_get_names (self->planner)[self->metric], today);
  gtk_editable_set_text (self->capacity_row, size);
}

void
plumb_capacity_dialog_present (GtkWidget *parent, PlumbPlanner *planner, guint metric)
{
  PlumbCapacityDialog *self = g_object_new (PLUMB_TYPE_CAPACITY_DIALOG, "transient-for",
                                            gtk_widget_get_root (parent), NULL);
  const PlumbPlan *plan = plumb_planner_get_plan (planner);

  self->planner = g_object_ref (planner);
  self->model = plumb_capacity_model_ref (plan->model);
  self->metric = metric;
  if (plumb_plan_get_resource (plan, metric) != NULL)
    fill_form (self, plan, plumb_plan_get_resource (plan, metric));
  check (self);

  gtk_window_present (GTK_WINDOW (self));
  gtk_widget_grab_focus (GTK_WIDGET (self->capacity_row));
}
