/* SPDX-License-Identifier: GPL-3.0-or-later */

/* An allocation that fails deep inside a library cannot be turned into an error. Instead, some
 * memory is held in reserve and given up at that moment, and all running work is cancelled. If the
 * reserve is enough, the worker reaches its next check and unwinds as after any Cancel. If not, it
 * waits where it is, which harms nothing since a worker changes no project. */

#include "config.h"

#include "ui/app/plumb-low-memory.h"

#include <glib-unix.h>
#include <glib/gi18n.h>
#include <stdatomic.h>
#include <sys/eventfd.h>
#include <sys/mman.h>

#include "base/plumb-allocator.h"
#include "base/plumb-error.h"
#include "ui/shell/plumb-shell.h"

/* The pages are never touched, so they take no physical memory. */
#define RESERVE_BYTES (64 << 20)
#define RETRY_INTERVAL_USEC (G_USEC_PER_SEC / 4)
#define QUIET_SECONDS 2

/* The main loop has a reserve of its own, which workers cannot use up beforehand. */
static void *_Atomic main_reserve;
static void *_Atomic worker_reserve;

static int alarm_fd;
static atomic_uint n_failures;

/* Whether the user has been told of the present shortage, and what the count was last time. */
static gboolean is_reported;
static guint n_failures_seen;

static void
fill (void *_Atomic *reserve)
{
  if (*reserve == NULL)
    {
      void *memory =
          mmap (NULL, RESERVE_BYTES, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);

      *reserve = memory != MAP_FAILED ? memory : NULL;
    }
}

static gboolean
release (void *_Atomic *reserve)
{
  void *memory = atomic_exchange (reserve, NULL);

  return memory != NULL && munmap (memory, RESERVE_BYTES) == 0;
}

static gboolean
on_out_of_memory (void)
{
  static _Thread_local gint64 last_failure_usec;
  const gint64 now = g_get_monotonic_time ();

  /* A worker that is still waiting must not cancel what the user starts next, such as a save. */
  if (now - last_failure_usec > QUIET_SECONDS * G_TIME_SPAN_SECOND)
    eventfd_write (alarm_fd, 1);
  last_failure_usec = now;
  n_failures++;

  if (gettid () == getpid ())
    return release (&worker_reserve) || release (&main_reserve);

  /* The pause lets the main loop cancel the work before it uses up the reserve too. */
  release (&worker_reserve);
  g_usleep (RETRY_INTERVAL_USEC);

  return TRUE;
}

static gboolean
check_shortage (gpointer application)
{
  const guint n_now = n_failures;

  if (n_now != n_failures_seen)
    {
      /* A worker that waits for memory would keep the program running without a window. */
      if (gtk_application_get_windows (application) == NULL)
        g_application_quit (application);

      n_failures_seen = n_now;
      return G_SOURCE_CONTINUE;
    }

  fill (&main_reserve);
  fill (&worker_reserve);
  is_reported = FALSE;

  return G_SOURCE_REMOVE;
}

static gboolean
on_alarm (int fd, GIOCondition condition, gpointer application)
{
  GList *windows = gtk_application_get_windows (application);
  g_autoptr (GError) error = NULL;

  eventfd_read (fd, &(eventfd_t){ 0 });
  for (const GList *link = windows; link != NULL; link = link->next)
    if (PLUMB_IS_SHELL (link->data))
      plumb_project_cancel (plumb_shell_get_project (link->data));

  if (is_reported)
    return G_SOURCE_CONTINUE;

  is_reported = TRUE;
  g_timeout_add_seconds (QUIET_SECONDS, check_shortage, application);
  error = g_error_new_literal (PLUMB_ERROR, PLUMB_ERROR_TOO_LARGE,
                               _ ("Plumbline has stopped what it was doing. Save your work, then "
                                  "start Plumbline again and try with less data."));
  if (windows != NULL)
    plumb_shell_show_error (windows->data, _ ("Not Enough Memory"), error);

  return G_SOURCE_CONTINUE;
}

void
plumb_low_memory_init (GtkApplication *application)
{
  alarm_fd = eventfd (0, EFD_CLOEXEC | EFD_NONBLOCK);
  g_unix_fd_add_full (G_PRIORITY_HIGH, alarm_fd, G_IO_IN, on_alarm, application, NULL);

  fill (&main_reserve);
  fill (&worker_reserve);
  plumb_allocator_set_handler (on_out_of_memory);
}
