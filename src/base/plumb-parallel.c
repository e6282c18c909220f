/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "base/plumb-parallel.h"

#include <stdatomic.h>

/* It is reference-counted, because a pool thread may start only after the loop has ended. */
typedef struct
{
  gsize n_items;
  PlumbParallelFunc func;
  gpointer user_data;
  const PlumbMonitor *monitor;
  const char *stage;
  atomic_size_t next_item;

  GMutex mutex;
  GCond helper_left;
  guint n_joined;
  guint n_helping;
  gboolean has_ended;
} Loop;

static guint chosen_n_threads;

static void
loop_clear (Loop *loop)
{
  g_mutex_clear (&loop->mutex);
  g_cond_clear (&loop->helper_left);
}

static void
loop_unref (Loop *loop)
{
  g_atomic_rc_box_release_full (loop, (GDestroyNotify) loop_clear);
}

static void
work (Loop *loop, guint worker)
{
  for (;;)
    {
      gsize item = atomic_fetch_add (&loop->next_item, 1);

      if (item >= loop->n_items
          || !plumb_monitor_step (loop->monitor, loop->stage, (double) item / loop->n_items, NULL))
        return;

      loop->func (item, worker, loop->user_data);
    }
}

static void
help (gpointer data, gpointer user_data)
{
  Loop *loop = data;

  g_mutex_lock (&loop->mutex);
  if (!loop->has_ended)
    {
      guint worker = ++loop->n_joined;

      loop->n_helping++;
      g_mutex_unlock (&loop->mutex);
      work (loop, worker);
      g_mutex_lock (&loop->mutex);
      loop->n_helping--;
      g_cond_signal (&loop->helper_left);
    }
  g_mutex_unlock (&loop->mutex);

  loop_unref (loop);
}

/* Threads are kept in a pool. The kernel tends to leave a new thread on its parent's core for
 * longer than a short loop takes, whereas it wakes a waiting one on an idle core. */
static GThreadPool *
get_helpers (void)
{
  static GThreadPool *pool;

  if (g_once_init_enter (&pool))
    g_once_init_leave (&pool, g_thread_pool_new (help, NULL, PLUMB_MAX_THREADS, FALSE, NULL));

  return pool;
}

void
plumb_parallel_set_n_threads (guint n_threads)
{
  chosen_n_threads = MIN (n_threads, PLUMB_MAX_THREADS);
}

guint
plumb_parallel_get_n_threads (void)
{
  /* Asked once, because callers size their scratch space by the answer. */
  static gsize n_cores;

  if (g_once_init_enter (&n_cores))
    g_once_init_leave (&n_cores, MIN (g_get_num_processors (), PLUMB_MAX_THREADS));

  return chosen_n_threads > 0 ? chosen_n_threads : n_cores;
}

gboolean
plumb_parallel_for (gsize n_items,
                    PlumbParallelFunc func,
                    gpointer user_data,
                    const PlumbMonitor *monitor,
                    const char *stage,
                    GError **error)
{
  Loop *loop = g_atomic_rc_box_new (Loop);
  gsize n_threads = MIN (plumb_parallel_get_n_threads (), n_items);

  *loop = (Loop){ n_items, func, user_data, monitor, stage };
  g_mutex_init (&loop->mutex);
  g_cond_init (&loop->helper_left);

  for (gsize i = 1; i < n_threads; i++)
    g_thread_pool_push (get_helpers (), g_atomic_rc_box_acquire (loop), NULL);
  work (loop, 0);

  g_mutex_lock (&loop->mutex);
  loop->has_ended = TRUE;
  while (loop->n_helping > 0)
    g_cond_wait (&loop->helper_left, &loop->mutex);
  g_mutex_unlock (&loop->mutex);
  loop_unref (loop);

  return plumb_monitor_step (monitor, stage, 1, error);
}
