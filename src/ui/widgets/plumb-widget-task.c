/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "ui/widgets/plumb-widget-task.h"

typedef struct
{
  PlumbWidgetTask task;
  gpointer request;
  GCancellable **running;
} Run;

static void
run_free (Run *self)
{
  self->task.free_request (self->request);
  g_free (self);
}

static void
work_in_thread (GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
  const Run *run = data;
  gpointer result = run->task.work (run->request, cancellable);

  g_task_return_pointer (task, result, result != NULL ? run->task.free_result : NULL);
}

/* An owner cancels its task before it is destroyed, and a cancelled task has no result. So if there
 * is a result, @owner is still valid. */
static void
on_worked (GObject *source, GAsyncResult *task, gpointer owner)
{
  const Run *run = g_task_get_task_data (G_TASK (task));
  gpointer result = g_task_propagate_pointer (G_TASK (task), NULL);

  if (result == NULL)
    return;

  g_clear_object (run->running);
  run->task.finish (owner, result, run->request);
}

void
plumb_widget_task_start (const PlumbWidgetTask *self,
                         gpointer request,
                         gpointer owner,
                         GCancellable **running)
{
  g_autoptr (GTask) task = NULL;
  Run *run = g_new (Run, 1);

  plumb_widget_task_cancel (running);
  *running = g_cancellable_new ();
  *run = (Run){ *self, request, running };
  task = g_task_new (NULL, *running, on_worked, owner);
  g_task_set_task_data (task, run, (GDestroyNotify) run_free);
  g_task_run_in_thread (task, work_in_thread);
}

void
plumb_widget_task_cancel (GCancellable **running)
{
  g_cancellable_cancel (*running);
  g_clear_object (running);
}

static void
discard_in_thread (GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
  run_free (data);
  g_task_return_boolean (task, TRUE);
}

static void
start_discarding (gpointer run)
{
  g_autoptr (GTask) task = g_task_new (NULL, NULL, NULL, NULL);

  g_task_set_task_data (task, run, NULL);
  g_task_run_in_thread (task, discard_in_thread);
}

void
plumb_widget_task_discard (gpointer data, GDestroyNotify free_data)
{
  const Run run = { { .free_request = free_data }, data };

  if (data != NULL)
    g_idle_add_once (start_discarding, g_memdup2 (&run, sizeof run));
}
