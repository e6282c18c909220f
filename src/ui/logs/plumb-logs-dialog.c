/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "ui/logs/plumb-logs-dialog.h"

#include "project/logs/plumb-log-parts.h"
#include "ui/logs/plumb-log-row.h"
#include "ui/shell/plumb-shell.h"

struct _PlumbLogsDialog
{
  AdwWindow parent_instance;

  PlumbProject *project;
  GPtrArray *rows;

  GtkStack *stack;
  GtkWidget *error_group;
  GtkLabel *error_label;
  AdwPreferencesGroup *logs_group;
};

G_DEFINE_FINAL_TYPE (PlumbLogsDialog, plumb_logs_dialog, ADW_TYPE_WINDOW)

static guint add_requested_signal;

static void
update (PlumbLogsDialog *self)
{
  guint n_logs = plumb_logs_get_length (plumb_project_get (self->project, &plumb_part_logs));
  const GError *error = plumb_project_get_error (self->project, &plumb_part_jobs);

  while (self->rows->len > n_logs)
    adw_preferences_group_remove (self->logs_group,
                                  g_ptr_array_steal_index (self->rows, self->rows->len - 1));

  while (self->rows->len < n_logs)
    {
      PlumbLogRow *row = plumb_log_row_new (self->project, self->rows->len);

      g_ptr_array_add (self->rows, row);
      adw_preferences_group_add (self->logs_group, GTK_WIDGET (row));
    }

  for (guint i = 0; i < self->rows->len; i++)
    plumb_log_row_update (self->rows->pdata[i]);

  gtk_label_set_text (self->error_label, error != NULL ? error->message : "");
  gtk_widget_set_visible (self->error_group, error != NULL);
  gtk_stack_set_visible_child_name (self->stack, n_logs > 0 ? "logs" : "empty");
}

static void
on_add_clicked (PlumbLogsDialog *self)
{
  g_signal_emit (self, add_requested_signal, 0);
}

/* Dropping the focus applies the text of the row being edited. The parent is unset since a running
 * task may keep the dialog alive for longer, and GTK would leave the pointer dangling. */
static gboolean
plumb_logs_dialog_close_request (GtkWindow *window)
{
  gtk_window_set_focus (window, NULL);
  gtk_window_set_transient_for (window, NULL);

  return GTK_WINDOW_CLASS (plumb_logs_dialog_parent_class)->close_request (window);
}

static void
plumb_logs_dialog_finalize (GObject *object)
{
  PlumbLogsDialog *self = PLUMB_LOGS_DIALOG (object);

  g_clear_object (&self->project);
  g_ptr_array_unref (self->rows);

  G_OBJECT_CLASS (plumb_logs_dialog_parent_class)->finalize (object);
}

static void
plumb_logs_dialog_class_init (PlumbLogsDialogClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = plumb_logs_dialog_finalize;
  GTK_WINDOW_CLASS (klass)->close_request = plumb_logs_dialog_close_request;

  add_requested_signal = g_signal_new ("add-requested", G_TYPE_FROM_CLASS (klass),
                                       G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);

  gtk_widget_class_set_template_from_resource (widget_class,
                                               PLUMB_RESOURCE_PATH "/ui/logs/plumb-logs-dialog.ui");
  gtk_widget_class_bind_template_child (widget_class, PlumbLogsDialog, stack);
  gtk_widget_class_bind_template_child (widget_class, PlumbLogsDialog, error_group);
  gtk_widget_class_bind_template_child (widget_class, PlumbLogsDialog, error_label);
  gtk_widget_class_bind_template_child (widget_class, PlumbLogsDialog, logs_group);
  gtk_widget_class_bind_template_callback (widget_class, on_add_clicked);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_Escape, 0, "window.close", NULL);
}

static void
plumb_logs_dialog_init (PlumbLogsDialog *self)
{
  self->rows = g_ptr_array_new ();
  gtk_widget_init_template (GTK_WIDGET (self));
}

PlumbLogsDialog *
plumb_logs_dialog_new (PlumbProject *project)
{
  PlumbLogsDialog *self = g_object_new (PLUMB_TYPE_LOGS_DIALOG, NULL);

  self->project = g_object_ref (project);
  g_signal_connect_object (project, "changed::logs", G_CALLBACK (update), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (project, "changed::jobs", G_CALLBACK (update), self, G_CONNECT_SWAPPED);
  plumb_project_require (project, &plumb_part_jobs);
  update (self);
  return self;
}
