/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "ui/faults/plumb-faults-view.h"

#include <glib/gi18n.h>
#include <math.h>

#include "project/faults/plumb-baseline-edits.h"
#include "project/faults/plumb-following.h"
#include "ui/faults/plumb-baseline-dialog.h"
#include "ui/faults/plumb-detection-pane.h"
#include "ui/faults/plumb-fault-actions.h"
#include "ui/faults/plumb-mute-dialog.h"
#include "ui/shell/plumb-shell.h"
#include "ui/shell/plumb-status-page.h"

struct _PlumbFaultsView
{
  PlumbView parent_instance;

  GtkWidget *toolbar;
  GtkWidget *following_icon;
  GtkLabel *source_label;
  GtkLabel *problem_label;
  GtkWidget *back_button;
  GtkWidget *stop_button;
  GtkWidget *follow_button;
  GtkStack *stack;
  AdwStatusPage *status_page;
  GtkButton *status_button;
  PlumbDetectionPane *detection_pane;

  gboolean shows_baseline; /* The user has asked what changed in a period of it. */
  PlumbPeriod question;    /* The period to select once that is ready; NaN for none. */
};

G_DEFINE_FINAL_TYPE (PlumbFaultsView, plumb_faults_view, PLUMB_TYPE_VIEW)

static PlumbFollowing *
get_following (PlumbFaultsView *self)
{
  return plumb_following_get (plumb_view_get_project (PLUMB_VIEW (self)));
}

static gboolean
has_new_data (PlumbFaultsView *self)
{
  return plumb_following_get_name (get_following (self)) != NULL
         || plumb_project_get (plumb_view_get_project (PLUMB_VIEW (self)),
                               &plumb_part_checked_samples)
                != NULL;
}

/* Without new data the project's own is checked, since it may hold the outage. */
static const PlumbPart *
get_shown_part (PlumbFaultsView *self)
{
  return has_new_data (self) && !self->shows_baseline ? &plumb_part_detection
                                                      : &plumb_part_baseline_review;
}

static void
show_status (PlumbFaultsView *self,
             const char *title,
             const char *description,
             const char *button_label,
             const char *action)
{
  plumb_status_page_fill (self->status_page, title, description, self->status_button, button_label,
                          action);
  gtk_stack_set_visible_child_name (self->stack, "status");
}

static void
explain_absence (PlumbFaultsView *self, PlumbProject *project)
{
  const GError *error = plumb_project_get_error (project, get_shown_part (self));

  if (plumb_project_get (project, &plumb_part_samples) == NULL)
    show_status (
        self, _ ("No Metrics"),
        _ ("Add metrics to see the incidents in them, and to check new data against them."),
        _ ("_Add Files…"), "win.add-files");
  else if (g_error_matches (error, G_IO_ERROR, G_IO_ERROR_CANCELLED))
    show_status (self, _ ("Checking Was Stopped"), "", _ ("_Try Again"), "win.retry");
  else if (error != NULL)
    show_status (self, _ ("Cannot Check the Data"), error->message, _ ("Check _Other Data…"),
                 "faults.check");
  else if (plumb_following_get_name (get_following (self)) != NULL)
    show_status (self, _ ("Waiting for Samples"), _ ("Incidents will appear here as they happen."),
                 NULL, NULL);
  else
    show_status (self, _ ("Looking for Faults…"), "", NULL, NULL);
}

static void
show_toolbar (PlumbFaultsView *self, const PlumbDetection *detection)
{
  const char *followed = plumb_following_get_name (get_following (self));
  const char *problem = plumb_following_get_problem (get_following (self));
  g_autofree char *source = NULL;

  if (self->shows_baseline && has_new_data (self))
    source = g_strdup (_ ("The Baseline Itself"));
  else if (followed != NULL)
    source = g_strdup_printf (_ ("Following %s"), followed);
  else if (detection != NULL)
    source = g_path_get_basename (detection->source);

  gtk_label_set_text (self->source_label, source != NULL ? source : "");
  gtk_label_set_text (self->problem_label, problem != NULL ? problem : "");
  gtk_widget_set_tooltip_text (GTK_WIDGET (self->problem_label), problem);
  gtk_widget_set_visible (self->following_icon, followed != NULL);
  gtk_widget_set_visible (self->stop_button, followed != NULL);
  gtk_widget_set_visible (self->follow_button, followed == NULL);
  gtk_widget_set_visible (self->back_button, self->shows_baseline && has_new_data (self));
}

static void
update (PlumbView *view)
{
  PlumbFaultsView *self = PLUMB_FAULTS_VIEW (view);
  PlumbProject *project = plumb_view_get_project (view);
  const PlumbPart *part = get_shown_part (self);
  gboolean has_failed = plumb_project_get_status (project, part) == PLUMB_PART_FAILED;
  PlumbDetection *detection = has_failed ? NULL : plumb_project_get (project, part);

  if (gtk_widget_get_mapped (GTK_WIDGET (self)))
    plumb_project_require (project, part);

  gtk_widget_set_visible (self->toolbar, plumb_project_get (project, &plumb_part_samples) != NULL);
  show_toolbar (self, detection);
  plumb_detection_pane_show (self->detection_pane, detection,
                             plumb_project_get (project, &plumb_part_incident_notes),
                             plumb_project_get (project, &plumb_part_notes));

  if (detection == NULL)
    {
      explain_absence (self, project);
      return;
    }

  gtk_stack_set_visible_child_name (self->stack, "results");
  if (!isnan (self->question.from_seconds))
    plumb_detection_pane_select_period (self->detection_pane, self->question.from_seconds,
                                        self->question.to_seconds);

  self->question = (PlumbPeriod){ NAN, NAN };
}

static void
show_new_data (PlumbFaultsView *self)
{
  self->shows_baseline = FALSE;
  update (PLUMB_VIEW (self));
}

static void
on_what_changed (PlumbFaultsView *self, GVariant *parameter)
{
  PlumbProject *project = plumb_view_get_project (PLUMB_VIEW (self));

  g_variant_get (parameter, "(dd)", &self->question.from_seconds, &self->question.to_seconds);
  self->shows_baseline =
      plumb_baseline_covers (plumb_project_get (project, &plumb_part_samples), self->question);

  plumb_project_require (project, get_shown_part (self));
  plumb_shell_show_view (GTK_WIDGET (self), "faults");
  update (PLUMB_VIEW (self));
}

static void
on_action (GtkWidget *widget, const char *action, GVariant *parameter)
{
  PlumbFaultsView *self = PLUMB_FAULTS_VIEW (widget);

  if (g_str_equal (action, "faults.baseline"))
    plumb_baseline_dialog_present (widget);
  else if (g_str_equal (action, "faults.mute"))
    plumb_mute_dialog_present (widget, "");
  else if (g_str_equal (action, "faults.stop"))
    plumb_following_stop (get_following (self));
  else
    show_new_data (self);

  if (g_str_equal (action, "faults.check"))
    plumb_fault_actions_check (widget);
  else if (g_str_equal (action, "faults.follow"))
    plumb_fault_actions_follow (widget);
}

static void
add_window_action (PlumbFaultsView *self, const char *name, const char *type, GCallback callback)
{
  g_autoptr (GSimpleAction) action = g_simple_action_new (name, (const GVariantType *) type);

  g_signal_connect_object (action, "activate", callback, self, G_CONNECT_SWAPPED);
  g_action_map_add_action (G_ACTION_MAP (gtk_widget_get_root (GTK_WIDGET (self))),
                           G_ACTION (action));
}

static void
plumb_faults_view_root (GtkWidget *widget)
{
  GTK_WIDGET_CLASS (plumb_faults_view_parent_class)->root (widget);

  add_window_action (PLUMB_FAULTS_VIEW (widget), "what-changed", "(dd)",
                     G_CALLBACK (on_what_changed));
  add_window_action (PLUMB_FAULTS_VIEW (widget), "validate", NULL,
                     G_CALLBACK (plumb_fault_actions_validate));
}

static void
plumb_faults_view_constructed (GObject *object)
{
  PlumbFaultsView *self = PLUMB_FAULTS_VIEW (object);
  PlumbView *view = PLUMB_VIEW (object);

  G_OBJECT_CLASS (plumb_faults_view_parent_class)->constructed (object);

  plumb_detection_pane_set_selection (self->detection_pane, plumb_view_get_selection (view));
  plumb_view_watch (view, &plumb_part_samples, update);
  plumb_view_watch (view, &plumb_part_checked_samples, update);
  plumb_view_watch (view, &plumb_part_detection, update);
  plumb_view_watch (view, &plumb_part_incident_notes, update);
  plumb_view_watch (view, &plumb_part_notes, update);

  /* Not watched, since it is only to be computed once it is shown. */
  g_signal_connect_object (plumb_view_get_project (view), "changed::baseline-review",
                           G_CALLBACK (update), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (get_following (self), "changed", G_CALLBACK (update), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (get_following (self), "incident-opened",
                           G_CALLBACK (plumb_fault_actions_notify), self, G_CONNECT_SWAPPED);
}

static void
plumb_faults_view_dispose (GObject *object)
{
  PlumbFaultsView *self = PLUMB_FAULTS_VIEW (object);

  g_signal_handlers_disconnect_by_data (plumb_view_get_project (PLUMB_VIEW (self)), self);
  g_signal_handlers_disconnect_by_data (get_following (self), self);
  plumb_following_stop (get_following (self));

  G_OBJECT_CLASS (plumb_faults_view_parent_class)->dispose (object);
}

static void
plumb_faults_view_class_init (PlumbFaultsViewClass *klass)
{
  static const char *const actions[] = { "faults.baseline",       "faults.check", "faults.follow",
                                         "faults.leave-baseline", "faults.mute",  "faults.stop" };
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->constructed = plumb_faults_view_constructed;
  G_OBJECT_CLASS (klass)->dispose = plumb_faults_view_dispose;
  widget_class->root = plumb_faults_view_root;

  for (gsize i = 0; i < G_N_ELEMENTS (actions); i++)
    gtk_widget_class_install_action (widget_class, actions[i], NULL, on_action);

  g_type_ensure (PLUMB_TYPE_DETECTION_PANE);
  gtk_widget_class_set_template_from_resource (widget_class, PLUMB_RESOURCE_PATH
                                               "/ui/faults/plumb-faults-view.ui");
  gtk_widget_class_bind_template_child (widget_class, PlumbFaultsView, back_button);
  gtk_widget_class_bind_template_child (widget_class, PlumbFaultsView, detection_pane);
  gtk_widget_class_bind_template_child (widget_class, PlumbFaultsView, follow_button);
  gtk_widget_class_bind_template_child (widget_class, PlumbFaultsView, following_icon);
  gtk_widget_class_bind_template_child (widget_class, PlumbFaultsView, problem_label);
  gtk_widget_class_bind_template_child (widget_class, PlumbFaultsView, source_label);
  gtk_widget_class_bind_template_child (widget_class, PlumbFaultsView, stack);
  gtk_widget_class_bind_template_child (widget_class, PlumbFaultsView, status_button);
  gtk_widget_class_bind_template_child (widget_class, PlumbFaultsView, status_page);
  gtk_widget_class_bind_template_child (widget_class, PlumbFaultsView, stop_button);
  gtk_widget_class_bind_template_child (widget_class, PlumbFaultsView, toolbar);
}

static void
plumb_faults_view_init (PlumbFaultsView *self)
{
  self->question = (PlumbPeriod){ NAN, NAN };
  gtk_widget_init_template (GTK_WIDGET (self));
}
