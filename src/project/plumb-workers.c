/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "project/plumb-workers.h"

#include <glib/gi18n.h>
#include <stdatomic.h>

/* Workers only store their progress; the main loop looks at it this often. */
#define PROGRESS_INTERVAL_MSEC 100

typedef struct
{
  GTask *task;
  PlumbWorkFunc func;
  gpointer data;
  GDestroyNotify free_data;
  GDestroyNotify free_result;
  GApplication *application;

  _Atomic (const char *) stage;
  _Atomic double fraction;
} Work;

struct _PlumbWorkers
{
  GObject parent_instance;

  GPtrArray *running; /* Work, the oldest first. */
  guint progress_source;
};

enum
{
  SIGNAL_CHANGED,
  N_SIGNALS
};

static guint signals[N_SIGNALS];

G_DEFINE_FINAL_TYPE (PlumbWorkers, plumb_workers, G_TYPE_OBJECT)

static Work *
find_oldest (PlumbWorkers *self)
{
  for (guint i = 0; i < self->running->len; i++)
    {
      Work *work = self->running->pdata[i];

      if (!g_cancellable_is_cancelled (g_task_get_cancellable (work->task)))
        return work;
    }

  return NULL;
}

static void
store_progress (const char *stage, double fraction, gpointer user_data)
{
  Work *work = user_data;

  if (stage != NULL)
    atomic_store (&work->stage, stage);
  atomic_store (&work->fraction, fraction);
}

static gboolean
on_progress_due (gpointer user_data)
{
  g_signal_emit (user_data, signals[SIGNAL_CHANGED], 0);

  return G_SOURCE_CONTINUE;
}

static void
work_in_thread (GTask *task, gpointer source, gpointer task_data, GCancellable *cancellable)
{
  Work *work = task_data;
  const PlumbMonitor monitor = { g_task_get_cancellable (work->task), store_progress, work };
  GError *error = NULL;
  gpointer result = NULL;

  if (plumb_monitor_step (&monitor, NULL, 0, &error))
    result = work->func (work->data, &monitor, &error);

  if (error != NULL)
    g_task_return_error (task, error);
  else
    g_task_return_pointer (task, result, NULL);
}

static void
on_work_done (GObject *source, GAsyncResult *outcome, gpointer user_data)
{
  g_autoptr (PlumbWorkers) self = user_data;
  g_autofree Work *work = g_task_get_task_data (G_TASK (outcome));
  GError *error = NULL;
  gpointer result = g_task_propagate_pointer (G_TASK (outcome), &error);

  g_ptr_array_remove (self->running, work);

  if (error != NULL)
    g_task_return_error (work->task, error);
  else
    g_task_return_pointer (work->task, result, result != NULL ? work->free_result : NULL);

  g_object_unref (work->task);
  if (work->free_data != NULL)
    work->free_data (work->data);

  if (self->running->len == 0)
    g_clear_handle_id (&self->progress_source, g_source_remove);
  g_signal_emit (self, signals[SIGNAL_CHANGED], 0);

  if (work->application != NULL)
    g_application_release (work->application);
}

static void
plumb_workers_finalize (GObject *object)
{
  g_ptr_array_unref (PLUMB_WORKERS (object)->running);

  G_OBJECT_CLASS (plumb_workers_parent_class)->finalize (object);
}

static void
plumb_workers_class_init (PlumbWorkersClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = plumb_workers_finalize;

  signals[SIGNAL_CHANGED] = g_signal_new ("changed", PLUMB_TYPE_WORKERS, G_SIGNAL_RUN_LAST, 0, NULL,
                                          NULL, NULL, G_TYPE_NONE, 0);
}

static void
plumb_workers_init (PlumbWorkers *self)
{
  self->running = g_ptr_array_new ();
}

PlumbWorkers *
plumb_workers_new (void)
{
  return g_object_new (PLUMB_TYPE_WORKERS, NULL);
}

void
plumb_workers_run (PlumbWorkers *self,
                   GTask *task,
                   PlumbWorkFunc func,
                   gpointer data,
                   GDestroyNotify free_data,
                   GDestroyNotify free_result)
{
  /* A task of its own runs the thread, since a thread may drop the last reference to its task,
   * and the caller's may be holding widgets. */
  g_autoptr (GTask) thread_task = g_task_new (NULL, NULL, on_work_done, g_object_ref (self));
  Work *work = g_new (Work, 1);

  *work = (Work){ g_object_ref (task),          func,          data, free_data, free_result,
                  g_application_get_default (), _ ("Working"), 0 };

  /* Holding the application keeps exit handlers from tearing down a library that a worker is still
   * using. */
  if (work->application != NULL)
    g_application_hold (work->application);

  g_ptr_array_add (self->running, work);
  if (self->progress_source == 0)
    self->progress_source = g_timeout_add (PROGRESS_INTERVAL_MSEC, on_progress_due, self);

  g_task_set_task_data (thread_task, work, NULL);
  g_task_run_in_thread (thread_task, work_in_thread);

  g_signal_emit (self, signals[SIGNAL_CHANGED], 0);
}

void
plumb_workers_cancel (PlumbWorkers *self)
{
  for (guint i = 0; i < self->running->len; i++)
    g_cancellable_cancel (g_task_get_cancellable (((Work *) self->running->pdata[i])->task));

  g_signal_emit (self, signals[SIGNAL_CHANGED], 0);
}

gboolean
plumb_workers_is_busy (PlumbWorkers *self)
{
  return find_oldest (self) != NULL;
}

const char *
plumb_workers_get_activity (PlumbWorkers *self)
{
  Work *work = find_oldest (self);

  return work != NULL ? atomic_load (&work->stage) : NULL;
}

double
plumb_workers_get_progress (PlumbWorkers *self)
{
  Work *work = find_oldest (self);

  return work != NULL ? atomic_load (&work->fraction) : 0;
}
