/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "ui/capacity/plumb-event-row.h"

#include <glib/gi18n.h>

#include "metrics/capacity/plan/plumb-event-parse.h"
#include "present/text/plumb-demand-words.h"
#include "ui/capacity/plumb-event-dialog.h"
#include "ui/shell/plumb-shell.h"

struct _PlumbEventRow
{
  AdwActionRow parent_instance;

  PlumbPlanner *planner;
  guint index;

  GtkWidget *dismiss_button;
  GtkWidget *remove_button;
};

G_DEFINE_FINAL_TYPE (PlumbEventRow, plumb_event_row, ADW_TYPE_ACTION_ROW)

static const PlumbPlanEvent *
get_event (PlumbEventRow *self)
{
  return &g_array_index (plumb_planner_get_plan (self->planner)->events, PlumbPlanEvent,
                         self->index);
}

static void
on_edit_clicked (PlumbEventRow *self)
{
  if (!plumb_planner_is_behind (self->planner))
    plumb_event_dialog_present (GTK_WIDGET (self), self->planner, get_event (self)->edit_index,
                                &get_event (self)->next);
}

static void
on_dismiss_clicked (PlumbEventRow *self)
{
  PlumbEventEdit edit = get_event (self)->next;

  edit.is_dismissed = TRUE;
  plumb_event_commit (GTK_WIDGET (self), self->planner, _ ("Dismiss Event"), get_event (self),
                      edit);
}

static void
on_remove_clicked (PlumbEventRow *self)
{
  g_autoptr (PlumbPlanner) planner = g_object_ref (self->planner);
  GtkWidget *list = gtk_widget_get_parent (GTK_WIDGET (self));
  PlumbPlanning *planning;
  const char *toast = get_event (self)->next.found_date != 0 ? _ ("The event is as it was found")
                                                             : _ ("Event removed");

  if (plumb_planner_is_behind (planner))
    return;

  planning = plumb_planning_new (plumb_planner_get_planning (planner));
  g_array_remove_index (plumb_planning_get_current (planning)->events,
                        get_event (self)->edit_index);
  plumb_planner_edit (planner, _ ("Remove Event"), NULL, planning);
  plumb_shell_toast_edit (list, "%s", toast);
}

static void
plumb_event_row_finalize (GObject *object)
{
  g_clear_object (&PLUMB_EVENT_ROW (object)->planner);

  G_OBJECT_CLASS (plumb_event_row_parent_class)->finalize (object);
}

static void
plumb_event_row_class_init (PlumbEventRowClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = plumb_event_row_finalize;

  gtk_widget_class_set_template_from_resource (widget_class, PLUMB_RESOURCE_PATH
                                               "/ui/capacity/plumb-event-row.ui");
  gtk_widget_class_bind_template_child (widget_class, PlumbEventRow, dismiss_button);
  gtk_widget_class_bind_template_child (widget_class, PlumbEventRow, remove_button);
  gtk_widget_class_bind_template_callback (widget_class, on_dismiss_clicked);
  gtk_widget_class_bind_template_callback (widget_class, on_edit_clicked);
  gtk_widget_class_bind_template_callback (widget_class, on_remove_clicked);
}

static void
plumb_event_row_init (PlumbEventRow *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

GtkWidget *
plumb_event_row_new (PlumbPlanner *planner, guint index)
{
  PlumbEventRow *self = g_object_new (PLUMB_TYPE_EVENT_ROW, NULL);

  self->planner = g_object_ref (planner);
  self->index = index;

  return GTK_WIDGET (self);
}

void
plumb_event_row_refresh (PlumbEventRow *self, guint position)
{
  const PlumbPlanEvent *event = get_event (self);
  g_autofree char *days = plumb_word_event_days (event);
  g_autofree char *height = plumb_word_event_height (event, position);
  g_autofree char *facts =
      g_strjoin (" · ", days, height, plumb_word_event_status (event->status), NULL);

  adw_preferences_row_set_title (ADW_PREFERENCES_ROW (self), plumb_word_event_name (event));
  adw_action_row_set_subtitle (ADW_ACTION_ROW (self), facts);
  gtk_widget_set_visible (self->dismiss_button,
                          event->next.found_date != 0 && !event->next.is_dismissed);
  gtk_widget_set_visible (self->remove_button, event->edit_index >= 0);
}

void
plumb_event_commit (GtkWidget *widget,
                    PlumbPlanner *planner,
                    const char *label,
                    const PlumbPlanEvent *event,
                    PlumbEventEdit edit)
{
  g_autoptr (PlumbPlanning) planning = plumb_planning_new (plumb_planner_get_planning (planner));
  PlumbScenario *scenario = plumb_planning_get_current (planning);
  g_autofree char *name = plumb_word_free_event_name (scenario, &edit);
  g_autoptr (GError) error = NULL;

  if (plumb_planner_is_behind (planner))
    return;

  edit.name = name;
  if (plumb_scenario_set_event (scenario, plumb_planner_get_plan (planner)->model,
                                event->edit_index, &edit, &error))
    plumb_planner_edit (planner, label, NULL, g_steal_pointer (&planning));
  else
    plumb_shell_toast (widget, "%s", error->message);
}
