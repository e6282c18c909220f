/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "ui/capacity/plumb-event-dialog.h"

#include <glib/gi18n.h>

#include "metrics/capacity/plan/plumb-event-parse.h"
#include "present/text/plumb-demand-words.h"
#include "present/text/plumb-plan-words.h"
#include "ui/capacity/plumb-gauge-bar.h"
#include "ui/shell/plumb-shell.h"

struct _PlumbEventDialog
{
  AdwMessageDialog parent_instance;

  PlumbPlanner *planner;
  PlumbCapacityModel *model; /* NULL until the rows are filled in. */
  int index;
  PlumbEventEdit start; /* Without its name. */

  GtkEditable *date_row;
  GtkSpinButton *days_spin;
  GtkEditable *name_row;
  GtkEditable *size_row;
  GtkLabel *status_label;
  GtkSwitch *yearly_switch;
};

G_DEFINE_FINAL_TYPE (PlumbEventDialog, plumb_event_dialog, ADW_TYPE_MESSAGE_DIALOG)

static gboolean
read_rows (PlumbEventDialog *self, PlumbEventEdit *edit, GError **error)
{
  *edit = self->start;
  edit->name = g_strstrip (g_strdup (gtk_editable_get_text (self->name_row)));
  edit->n_days = gtk_spin_button_get_value_as_int (self->days_spin);
  edit->is_yearly = gtk_switch_get_active (self->yearly_switch);
  edit->is_dismissed = FALSE;

  return plumb_date_parse (gtk_editable_get_text (self->date_row), &edit->date, error)
         && plumb_scale_parse (gtk_editable_get_text (self->size_row), &edit->size, error);
}

/* Fills in @edit, and returns the planning as it would be with that. */
static PlumbPlanning *
try_rows (PlumbEventDialog *self, PlumbEventEdit *edit, GError **error)
{
  g_autoptr (PlumbPlanning) planning =
      plumb_planning_new (plumb_planner_get_planning (self->planner));

  return read_rows (self, edit, error)
                 && plumb_scenario_set_event (plumb_planning_get_current (planning), self->model,
                                              self->index, edit, error)
             ? g_steal_pointer (&planning)
             : NULL;
}

static void
check (PlumbEventDialog *self)
{
  g_auto (PlumbEventEdit) edit = { 0 };
  g_autoptr (PlumbPlanning) planning = NULL;
  g_autoptr (GError) error = NULL;
  g_autofree char *factor = NULL, *status = NULL;

  if (self->model == NULL)
    return;

  planning = try_rows (self, &edit, &error);
  factor = plumb_word_factor (edit.size * MAX (edit.found_factor, 1));
  /* Translators: %s is a multiple, such as “1.5×”. */
  status = g_strdup_printf (_ ("The load reaches %s that of a busy day"), factor);

  gtk_label_set_text (self->status_label, planning != NULL ? status : error->message);
  plumb_widget_set_tone (GTK_WIDGET (self->status_label),
                         planning != NULL ? PLUMB_TONE_PLAIN : PLUMB_TONE_DANGER);
  adw_message_dialog_set_response_enabled (ADW_MESSAGE_DIALOG (self), "apply", planning != NULL);
}

static void
plumb_event_dialog_response (AdwMessageDialog *dialog, const char *response)
{
  PlumbEventDialog *self = PLUMB_EVENT_DIALOG (dialog);
  g_auto (PlumbEventEdit) edit = { 0 };
  PlumbPlanning *planning = g_str_equal (response, "apply") ? try_rows (self, &edit, NULL) : NULL;

  if (planning != NULL)
    plumb_planner_edit (self->planner, adw_message_dialog_get_heading (dialog), NULL, planning);
}

static void
plumb_event_dialog_finalize (GObject *object)
{
  PlumbEventDialog *self = PLUMB_EVENT_DIALOG (object);

  g_clear_object (&self->planner);
  g_clear_pointer (&self->model, plumb_capacity_model_unref);

  G_OBJECT_CLASS (plumb_event_dialog_parent_class)->finalize (object);
}

static void
plumb_event_dialog_class_init (PlumbEventDialogClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = plumb_event_dialog_finalize;
  ADW_MESSAGE_DIALOG_CLASS (klass)->response = plumb_event_dialog_response;

  gtk_widget_class_set_template_from_resource (widget_class, PLUMB_RESOURCE_PATH
                                               "/ui/capacity/plumb-event-dialog.ui");
  gtk_widget_class_bind_template_child (widget_class, PlumbEventDialog, date_row);
  gtk_widget_class_bind_template_child (widget_class, PlumbEventDialog, days_spin);
  gtk_widget_class_bind_template_child (widget_class, PlumbEventDialog, name_row);
  gtk_widget_class_bind_template_child (widget_class, PlumbEventDialog, size_row);
  gtk_widget_class_bind_template_child (widget_class, PlumbEventDialog, status_label);
  gtk_widget_class_bind_template_child (widget_class, PlumbEventDialog, yearly_switch);
  gtk_widget_class_bind_template_callback (widget_class, check);
}

static void
plumb_event_dialog_init (PlumbEventDialog *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  gtk_spin_button_set_range (self->days_spin, 1, PLUMB_MAX_EVENT_DAYS);
}

void
plumb_event_dialog_present (GtkWidget *parent,
                            PlumbPlanner *planner,
                            int index,
                            const PlumbEventEdit *edit)
{
  const PlumbPlan *plan = plumb_planner_get_plan (planner);
  gboolean is_found = edit->found_date != 0;
  const char *heading = index >= 0 ? _ ("Change Event")
                        : is_found ? _ ("Confirm Event")
                                   : _ ("Add Event");
  PlumbEventDialog *self = g_object_new (PLUMB_TYPE_EVENT_DIALOG, "transient-for",
                                         gtk_widget_get_root (parent), "heading", heading, NULL);
  g_autofree char *name = plumb_word_free_event_name (plan->scenario, edit);
  g_autofree char *date = plumb_date_format (edit->date);
  g_autofree char *size = plumb_scale_format (edit->size);

  self->planner = g_object_ref (planner);
  self->index = index;
  self->start = *edit;
  self->start.name = NULL;

  adw_preferences_row_set_title (ADW_PREFERENCES_ROW (self->size_row),
                                 is_found ? _ ("Size, against last time")
                                          : _ ("Size, against a busy day"));
  gtk_editable_set_text (self->name_row, name);
  gtk_editable_set_text (self->date_row, date);
  gtk_editable_set_text (self->size_row, size);
  gtk_spin_button_set_value (self->days_spin, edit->n_days);
  gtk_switch_set_active (self->yearly_switch, edit->is_yearly);

  self->model = plumb_capacity_model_ref (plan->model);
  check (self);

  gtk_window_present (GTK_WINDOW (self));
  gtk_widget_grab_focus (GTK_WIDGET (edit->name != NULL ? self->size_row : self->name_row));
}
