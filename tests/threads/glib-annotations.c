/* SPDX-License-Identifier: GPL-3.0-or-later */

/* ThreadSanitizer cannot see GLib's locks and atomics, and so takes all that they order for races.
 * These functions take the place of GLib's: they tell it of the order and then call the real ones.
 */

#include "config.h"

#include <dlfcn.h>
#include <gio/gio.h>

void tsan_acquire (const volatile void *address) __asm__("__tsan_acquire");
void tsan_release (const volatile void *address) __asm__("__tsan_release");

#define REAL(function)                                                                             \
  ({                                                                                               \
    static _Thread_local __typeof__ (&(function)) real;                                            \
    if (real == NULL)                                                                              \
      real = (__typeof__ (&(function))) dlsym (RTLD_NEXT, #function);                              \
    real;                                                                                          \
  })

typedef struct
{
  GFunc func;
  gpointer user_data;
} PoolCall;

static _Thread_local GDestroyNotify pending_clear;

void
g_mutex_lock (GMutex *mutex)
{
  REAL (g_mutex_lock) (mutex);
  tsan_acquire (mutex);
}

void
g_mutex_unlock (GMutex *mutex)
{
  tsan_release (mutex);
  REAL (g_mutex_unlock) (mutex);
}

void
g_cond_wait (GCond *cond, GMutex *mutex)
{
  tsan_release (mutex);
  REAL (g_cond_wait) (cond, mutex);
  tsan_acquire (mutex);
}

gboolean
g_cond_wait_until (GCond *cond, GMutex *mutex, gint64 end_time)
{
  gboolean is_signalled;

  tsan_release (mutex);
  is_signalled = REAL (g_cond_wait_until) (cond, mutex, end_time);
  tsan_acquire (mutex);

  return is_signalled;
}

gboolean (g_once_init_enter) (volatile void *location)
{
  gboolean is_first = REAL (g_once_init_enter) (location);

  tsan_acquire (location);

  return is_first;
}

void (g_once_init_leave) (volatile void *location, gsize result)
{
  tsan_release (location);
  REAL (g_once_init_leave) (location, result);
}

static void
run_pool_call (gpointer data, gpointer user_data)
{
  const PoolCall *call = user_data;

  tsan_acquire (data);
  call->func (data, call->user_data);
}

/* GTask's workers are in such a pool too. Pools last as long as the program. */
GThreadPool *
g_thread_pool_new (GFunc func,
                   gpointer user_data,
                   gint max_threads,
                   gboolean exclusive,
                   GError **error)
{
  PoolCall *call = g_memdup2 (&(PoolCall){ func, user_data }, sizeof *call);

  return REAL (g_thread_pool_new) (run_pool_call, call, max_threads, exclusive, error);
}

gboolean
g_thread_pool_push (GThreadPool *pool, gpointer data, GError **error)
{
  tsan_release (data);

  return REAL (g_thread_pool_push) (pool, data, error);
}

/* A worker's task reaches the main loop in a source. */
guint
g_source_attach (GSource *source, GMainContext *context)
{
  tsan_release (context != NULL ? context : g_main_context_default ());

  return REAL (g_source_attach) (source, context);
}

gboolean
g_task_propagate_boolean (GTask *task, GError **error)
{
  tsan_acquire (g_task_get_context (task));

  return REAL (g_task_propagate_boolean) (task, error);
}

gpointer
g_task_get_task_data (GTask *task)
{
  tsan_acquire (g_task_get_context (task));

  return REAL (g_task_get_task_data) (task);
}

gpointer
g_task_propagate_pointer (GTask *task, GError **error)
{
  tsan_acquire (g_task_get_context (task));

  return REAL (g_task_propagate_pointer) (task, error);
}

static void
clear_box (gpointer box)
{
  tsan_acquire (box);
  if (pending_clear != NULL)
    pending_clear (box);
}

void
g_atomic_rc_box_release_full (gpointer mem_block, GDestroyNotify clear_func)
{
  tsan_release (mem_block);
  pending_clear = clear_func;
  REAL (g_atomic_rc_box_release_full) (mem_block, clear_box);
}
