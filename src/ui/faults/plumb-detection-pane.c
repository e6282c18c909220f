/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "ui/faults/plumb-detection-pane.h"

#include <glib/gi18n.h>
#include <math.h>

#include "metrics/faults/incidents/plumb-incident-order.h"
#include "present/chart/plumb-fault-charts.h"
#include "present/text/plumb-incident-words.h"
#include "project/faults/plumb-baseline-edits.h"
#include "project/faults/plumb-following.h"
#include "ui/faults/plumb-incident-list.h"
#include "ui/faults/plumb-incident-pane.h"
#include "ui/shell/plumb-shell.h"
#include "ui/widgets/chart/plumb-chart-view.h"
#include "ui/widgets/plumb-naming.h"

/* A click this near an incident, as a share of the timeline, still picks it. */
#define CLICK_REACH 0.01

struct _PlumbDetectionPane
{
  AdwBin parent_instance;

  PlumbIncidentList *incident_list;
  PlumbChartView *timeline;
  GtkStack *detail_stack;
  AdwStatusPage *calm_page;
  PlumbIncidentPane *incident_pane;

  PlumbSelection *selection;
  PlumbDetection *detection;
  PlumbIncidentNotes *remedies;
  PlumbNotes *notes;
  PlumbNaming naming;

  /* The user's choice: a period, else the incident nearest a time. NaN is none. */
  PlumbPeriod period;
  double chosen_seconds;
  guint chosen_number; /* Decides among incidents that opened at once. */
  GCancellable *cancellable;
};

typedef struct
{
  PlumbDetection *detection;
  PlumbPeriod period;
} Request;

G_DEFINE_FINAL_TYPE (PlumbDetectionPane, plumb_detection_pane, ADW_TYPE_BIN)

static void
highlight (PlumbDetectionPane *self, const PlumbIncidentDetails *details)
{
  g_autoptr (GPtrArray) members = g_ptr_array_new_with_free_func ((GDestroyNotify) g_strfreev);
  g_autoptr (GArray) broken =
      details != NULL
          ? plumb_incident_list_broken (details->incident, details->watch, -INFINITY, INFINITY)
          : NULL;
  g_autofree char *title = details != NULL ? plumb_incident_dup_title (details->incident) : NULL;

  for (guint i = 0; broken != NULL && i < broken->len; i++)
    g_ptr_array_add (members, plumb_members_get_names (&g_array_index (broken, PlumbMembers, i),
                                                       details->watch->network->table));

  if (members->len > 0)
    plumb_selection_set_highlight (self->selection, PLUMB_HIGHLIGHT_BROKEN, title, members);
  else if (plumb_selection_get_highlight_kind (self->selection) == PLUMB_HIGHLIGHT_BROKEN)
    plumb_selection_set_highlight (self->selection, PLUMB_HIGHLIGHT_NONE, NULL, NULL);
}

static void
show_status (PlumbDetectionPane *self, const char *icon, const char *title)
{
  adw_status_page_set_icon_name (self->calm_page, icon);
  adw_status_page_set_title (self->calm_page, title);
  gtk_stack_set_visible_child_name (self->detail_stack, "none");
  highlight (self, NULL);
}

static void
show_incident (PlumbDetectionPane *self, PlumbIncident *incident)
{
  g_autoptr (PlumbIncidentDetails) details =
      plumb_incident_details_new (self->detection, incident, self->notes, self->naming.names);

  plumb_incident_pane_show (self->incident_pane, details, self->remedies);
  gtk_stack_set_visible_child_name (self->detail_stack, "incident");
  highlight (self, details);
}

static void
request_free (gpointer data)
{
  plumb_detection_unref (((Request *) data)->detection);
  g_free (data);
}

static void
explain_in_thread (GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
  const Request *request = data;
  const PlumbMonitor monitor = { cancellable };
  GError *error = NULL;
  PlumbIncident *changes = plumb_explain_period (
      request->detection->watch, request->detection->table, request->period.from_seconds,
      request->period.to_seconds, &monitor, &error);

  if (changes != NULL)
    g_task_return_pointer (task, changes, (GDestroyNotify) plumb_incident_unref);
  else
    g_task_return_error (task, error);
}

static void
on_explained (GObject *source, GAsyncResult *result, gpointer user_data)
{
  PlumbDetectionPane *self = PLUMB_DETECTION_PANE (source);
  g_autoptr (GError) error = NULL;
  g_autoptr (PlumbIncident) changes = g_task_propagate_pointer (G_TASK (result), &error);

  if (changes != NULL && changes->suspects->len > 0)
    show_incident (self, changes);
  else if (changes != NULL)
    show_status (self, "emblem-ok-symbolic", _ ("Nothing Changed Here"));
  else if (!g_error_matches (error, G_IO_ERROR, G_IO_ERROR_CANCELLED))
    show_status (self, "dialog-question-symbolic", _ ("No Values in That Period"));
}

static void
explain_period (PlumbDetectionPane *self)
{
  Request request = { plumb_detection_ref (self->detection), self->period };
  g_autoptr (GTask) task = NULL;

  self->cancellable = g_cancellable_new ();
  task = g_task_new (self, self->cancellable, on_explained, NULL);
  g_task_set_task_data (task, g_memdup2 (&request, sizeof request), request_free);
  g_task_run_in_thread (task, explain_in_thread);
}

static void
cancel_explaining (PlumbDetectionPane *self)
{
  g_cancellable_cancel (self->cancellable);
  g_clear_object (&self->cancellable);
}

/* By default the worst, unless data is being followed and one is still open. */
static PlumbIncident *
find_chosen (PlumbDetectionPane *self)
{
  g_autoptr (GPtrArray) incidents = plumb_incidents_sort_worst_first (self->detection->incidents);
  PlumbFollowing *following = plumb_following_get (plumb_shell_get_project (GTK_WIDGET (self)));
  gboolean prefers_open =
      isnan (self->chosen_seconds) && plumb_following_get_name (following) != NULL;
  PlumbIncident *best = NULL;

  for (guint i = 0; i < incidents->len; i++)
    {
      PlumbIncident *incident = incidents->pdata[i];

      if (best == NULL || (prefers_open && incident->is_open && !best->is_open)
          || fabs (incident->opened_seconds - self->chosen_seconds)
                 < fabs (best->opened_seconds - self->chosen_seconds)
          || (incident->opened_seconds == self->chosen_seconds
              && incident->number == self->chosen_number))
        best = incident;
    }

  return best;
}

static void
show_choice (PlumbDetectionPane *self)
{
  PlumbIncident *incident;

  cancel_explaining (self);
  plumb_chart_view_set_period (self->timeline, self->period.from_seconds, self->period.to_seconds);
  if (self->detection == NULL)
    return;

  incident = isnan (self->period.from_seconds) ? find_chosen (self) : NULL;
  plumb_incident_list_show (self->incident_list, self->detection, self->remedies,
                            self->naming.names, incident);

  if (!isnan (self->period.from_seconds))
    explain_period (self);
  else if (incident != NULL)
    show_incident (self, incident);
  else if (self->detection->coverage->missing->len > 0
           || plumb_coverage_is_poor (self->detection->coverage))
    show_status (self, "dialog-warning-symbolic", _ ("No Incidents, but Metrics Are Missing"));
  else
    show_status (self, "emblem-ok-symbolic", _ ("No Incidents"));
}

static void
on_incident_selected (PlumbDetectionPane *self, guint index)
{
  self->chosen_seconds =
      ((const PlumbIncident *) self->detection->incidents->pdata[index])->opened_seconds;
  self->chosen_number = index + 1;
  plumb_detection_pane_select_period (self, NAN, NAN);
}

static void
on_timeline_clicked (PlumbDetectionPane *self, double seconds)
{
  const PlumbTable *table = self->detection->table;
  double nearest = CLICK_REACH * table->n_rows * table->step_seconds;
  guint found = G_MAXUINT;

  for (guint i = 0; i < self->detection->incidents->len; i++)
    {
      const PlumbIncident *incident = self->detection->incidents->pdata[i];
      double distance =
          fabs (seconds - CLAMP (seconds, incident->start_seconds, incident->end_seconds));

      if (distance <= nearest)
        {
          nearest = distance;
          found = i;
        }
    }

  if (found != G_MAXUINT)
    on_incident_selected (self, found);
}

static void
on_scrubbed (PlumbDetectionPane *self, double seconds)
{
  if (self->detection != NULL)
    plumb_chart_view_set_cursor (self->timeline, seconds);
}

static void
on_names_ready (gpointer self)
{
  show_choice (self);
}

static void
name_metrics (PlumbDetectionPane *self)
{
  PlumbTable *table = self->detection->watch->network->table;

  plumb_naming_require (&self->naming, table, table->n_metrics, self->notes, on_names_ready, self);
}

static void
set_detection (PlumbDetectionPane *self, PlumbDetection *detection)
{
  g_autoptr (PlumbDetection) old = self->detection;
  g_autoptr (PlumbChart) chart =
      detection != NULL ? plumb_chart_new_for_detection (detection) : NULL;

  self->detection = detection != NULL ? plumb_detection_ref (detection) : NULL;
  plumb_chart_view_set_chart (self->timeline, chart);

  if (detection == NULL)
    {
      highlight (self, NULL);
      return;
    }

  if (old == NULL || old->watch->network->table != detection->watch->network->table)
    plumb_naming_clear (&self->naming);

  if (old == NULL || !g_str_equal (old->source, detection->source))
    {
      self->chosen_seconds = NAN;
      plumb_chart_view_show_range (self->timeline, NAN, NAN);
    }

  if (!plumb_periods_overlap (self->period, plumb_period_of_table (detection->table)))
    self->period = (PlumbPeriod){ NAN, NAN };
}

static void
plumb_detection_pane_dispose (GObject *object)
{
  PlumbDetectionPane *self = PLUMB_DETECTION_PANE (object);

  cancel_explaining (self);
  g_clear_object (&self->selection);
  g_clear_pointer (&self->detection, plumb_detection_unref);
  g_clear_pointer (&self->remedies, plumb_incident_notes_unref);
  g_clear_pointer (&self->notes, plumb_notes_unref);
  plumb_naming_clear (&self->naming);

  G_OBJECT_CLASS (plumb_detection_pane_parent_class)->dispose (object);
}

static void
plumb_detection_pane_class_init (PlumbDetectionPaneClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = plumb_detection_pane_dispose;

  g_type_ensure (PLUMB_TYPE_CHART_VIEW);
  g_type_ensure (PLUMB_TYPE_INCIDENT_LIST);
  g_type_ensure (PLUMB_TYPE_INCIDENT_PANE);
  gtk_widget_class_set_template_from_resource (widget_class, PLUMB_RESOURCE_PATH
                                               "/ui/faults/plumb-detection-pane.ui");
  gtk_widget_class_bind_template_child (widget_class, PlumbDetectionPane, calm_page);
  gtk_widget_class_bind_template_child (widget_class, PlumbDetectionPane, detail_stack);
  gtk_widget_class_bind_template_child (widget_class, PlumbDetectionPane, incident_list);
  gtk_widget_class_bind_template_child (widget_class, PlumbDetectionPane, incident_pane);
  gtk_widget_class_bind_template_child (widget_class, PlumbDetectionPane, timeline);
  gtk_widget_class_bind_template_callback (widget_class, on_incident_selected);
  gtk_widget_class_bind_template_callback (widget_class, on_scrubbed);
  gtk_widget_class_bind_template_callback (widget_class, on_timeline_clicked);
  gtk_widget_class_bind_template_callback (widget_class, plumb_detection_pane_select_period);
}

static void
plumb_detection_pane_init (PlumbDetectionPane *self)
{
  self->period = (PlumbPeriod){ NAN, NAN };
  gtk_widget_init_template (GTK_WIDGET (self));
}

void
plumb_detection_pane_set_selection (PlumbDetectionPane *self, PlumbSelection *selection)
{
  g_set_object (&self->selection, selection);
  plumb_incident_pane_set_selection (self->incident_pane, selection);
}

void
plumb_detection_pane_show (PlumbDetectionPane *self,
                           PlumbDetection *detection,
                           PlumbIncidentNotes *remedies,
                           PlumbNotes *notes)
{
  if (detection == self->detection && remedies == self->remedies && notes == self->notes)
    return;

  if (detection != self->detection)
    set_detection (self, detection);

  if (notes != self->notes)
    {
      plumb_naming_clear (&self->naming);
      g_clear_pointer (&self->notes, plumb_notes_unref);
      self->notes = plumb_part_value_ref (notes);
    }

  if (detection != NULL && self->naming.names == NULL)
    name_metrics (self);

  g_clear_pointer (&self->remedies, plumb_incident_notes_unref);
  self->remedies = plumb_part_value_ref (remedies);
  show_choice (self);
}

void
plumb_detection_pane_select_period (PlumbDetectionPane *self,
                                    double from_seconds,
                                    double to_seconds)
{
  self->period = (PlumbPeriod){ from_seconds, to_seconds };
  show_choice (self);
}
