/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "ui/prometheus/plumb-prometheus-dialog.h"

#include <glib/gi18n.h>

#include "metrics/import/prometheus/plumb-prometheus-client.h"
#include "ui/prometheus/plumb-prometheus-form.h"
#include "ui/prometheus/plumb-prometheus-outcome.h"
#include "ui/shell/plumb-shell.h"

#define PROGRESS_INTERVAL_MSEC 100
#define PROGRESS_STEPS 1000

struct _PlumbPrometheusDialog
{
  AdwWindow parent_instance;

  GtkStack *stack;
  PlumbPrometheusForm *form;
  GtkWidget *fetch_button;
  GtkWidget *problem_box;
  GtkLabel *problem_label;
  GtkLabel *server_label;
  GtkProgressBar *progress_bar;

  GCancellable *cancellable; /* Only while fetching. */
  guint progress_source;
  int progress_steps; /* Set by the worker. */
};

G_DEFINE_FINAL_TYPE (PlumbPrometheusDialog, plumb_prometheus_dialog, ADW_TYPE_WINDOW)

static void
show_problem (PlumbPrometheusDialog *self, const GError *problem)
{
  gtk_widget_set_visible (self->problem_box, problem != NULL);
  gtk_label_set_text (self->problem_label, problem != NULL ? problem->message : "");
  plumb_prometheus_form_point_at (self->form, problem);
  if (g_error_matches (problem, PLUMB_HTTP_ERROR, PLUMB_HTTP_ERROR_DENIED))
    plumb_prometheus_form_focus_secret (self->form);
}

static void
show_fetching (PlumbPrometheusDialog *self, gboolean is_fetching)
{
  gtk_stack_set_visible_child_name (self->stack, is_fetching ? "progress" : "form");
  gtk_widget_set_sensitive (self->fetch_button, !is_fetching);
}

static void
stop_fetching (PlumbPrometheusDialog *self)
{
  g_cancellable_cancel (self->cancellable);
  g_clear_object (&self->cancellable);
  g_clear_handle_id (&self->progress_source, g_source_remove);
}

static gboolean
on_progress_due (gpointer user_data)
{
  PlumbPrometheusDialog *self = user_data;
  int steps = g_atomic_int_get (&self->progress_steps);

  if (steps > 0)
    gtk_progress_bar_set_fraction (self->progress_bar, (double) steps / PROGRESS_STEPS);
  else
    gtk_progress_bar_pulse (self->progress_bar);

  return G_SOURCE_CONTINUE;
}

static void
store_progress (const char *stage, double fraction, gpointer user_data)
{
  PlumbPrometheusDialog *self = user_data;

  g_atomic_int_set (&self->progress_steps, (int) (fraction * PROGRESS_STEPS));
}

static void
fetch_in_thread (GTask *task, gpointer self, gpointer job, GCancellable *cancellable)
{
  PlumbMonitor monitor = { cancellable, store_progress, self };
  GError *error = NULL;

  if (plumb_prometheus_job_run (job, &monitor, &error))
    g_task_return_boolean (task, TRUE);
  else
    g_task_return_error (task, error);
}

static void
on_fetched (GObject *source, GAsyncResult *result, gpointer user_data)
{
  PlumbPrometheusDialog *self = PLUMB_PROMETHEUS_DIALOG (source);
  g_autoptr (GError) error = NULL;
  GtkWindow *window;

  g_task_propagate_boolean (G_TASK (result), &error);
  if (g_error_matches (error, G_IO_ERROR, G_IO_ERROR_CANCELLED))
    return;

  stop_fetching (self);
  if (error != NULL)
    {
      show_fetching (self, FALSE);
      show_problem (self, error);
      return;
    }

  window = gtk_window_get_transient_for (GTK_WINDOW (self));
  gtk_window_destroy (GTK_WINDOW (self));
  plumb_prometheus_outcome_show (GTK_WIDGET (window), g_task_get_task_data (G_TASK (result)));
}

static void
on_fetch (PlumbPrometheusDialog *self)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (GTask) task = NULL;
  PlumbPrometheusJob *job;

  if (self->cancellable != NULL)
    return;

  job = plumb_prometheus_form_make_job (self->form, plumb_shell_get_project (GTK_WIDGET (self)),
                                        &error);
  show_problem (self, error);
  if (job == NULL)
    return;

  self->cancellable = g_cancellable_new ();
  g_atomic_int_set (&self->progress_steps, 0);
  self->progress_source = g_timeout_add (PROGRESS_INTERVAL_MSEC, on_progress_due, self);
  gtk_label_set_text (self->server_label, job->query->address);
  show_fetching (self, TRUE);

  task = g_task_new (self, self->cancellable, on_fetched, NULL);
  g_task_set_task_data (task, job, (GDestroyNotify) plumb_prometheus_job_unref);
  g_task_run_in_thread (task, fetch_in_thread);
}

/* While fetching, Cancel goes back to what was typed. */
static void
cancel (GtkWidget *widget, const char *action, GVariant *parameter)
{
  PlumbPrometheusDialog *self = PLUMB_PROMETHEUS_DIALOG (widget);

  if (self->cancellable == NULL)
    {
      gtk_window_close (GTK_WINDOW (self));
      return;
    }

  stop_fetching (self);
  show_fetching (self, FALSE);
}

/* A running task keeps the dialog from being disposed of, so closing must stop it. */
static void
plumb_prometheus_dialog_unmap (GtkWidget *widget)
{
  stop_fetching (PLUMB_PROMETHEUS_DIALOG (widget));

  GTK_WIDGET_CLASS (plumb_prometheus_dialog_parent_class)->unmap (widget);
}

static void
plumb_prometheus_dialog_class_init (PlumbPrometheusDialogClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  widget_class->unmap = plumb_prometheus_dialog_unmap;
  gtk_widget_class_set_accessible_role (widget_class, GTK_ACCESSIBLE_ROLE_DIALOG);

  g_type_ensure (PLUMB_TYPE_PROMETHEUS_FORM);
  gtk_widget_class_set_template_from_resource (widget_class, PLUMB_RESOURCE_PATH
                                               "/ui/prometheus/plumb-prometheus-dialog.ui");
  gtk_widget_class_bind_template_child (widget_class, PlumbPrometheusDialog, stack);
  gtk_widget_class_bind_template_child (widget_class, PlumbPrometheusDialog, form);
  gtk_widget_class_bind_template_child (widget_class, PlumbPrometheusDialog, fetch_button);
  gtk_widget_class_bind_template_child (widget_class, PlumbPrometheusDialog, problem_box);
  gtk_widget_class_bind_template_child (widget_class, PlumbPrometheusDialog, problem_label);
  gtk_widget_class_bind_template_child (widget_class, PlumbPrometheusDialog, server_label);
  gtk_widget_class_bind_template_child (widget_class, PlumbPrometheusDialog, progress_bar);
  gtk_widget_class_bind_template_callback (widget_class, on_fetch);

  gtk_widget_class_install_action (widget_class, "dialog.cancel", NULL, cancel);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_Escape, 0, "dialog.cancel", NULL);
}

static void
plumb_prometheus_dialog_init (PlumbPrometheusDialog *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

void
plumb_prometheus_dialog_present (GtkWidget *window,
                                 PlumbPrometheusPurpose purpose,
                                 const GError *problem)
{
  PlumbPrometheusDialog *self =
      g_object_new (PLUMB_TYPE_PROMETHEUS_DIALOG, "transient-for", window, NULL);

  plumb_prometheus_form_fill (self->form, plumb_shell_get_project (window), purpose);
  show_problem (self, problem);
  gtk_window_present (GTK_WINDOW (self));
}
