/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Preloaded into the window by bench_features.py. For each turn of the main loop, it appends a line
 * to the file that PLUMBLINE_STALLS names: the seconds between two looks at the events, and how
 * many of them the main thread worked. Only the second holds on a busy machine. */

#include "config.h"

#include <fcntl.h>
#include <glib.h>
#include <stdio.h>
#include <time.h>

static double
read_seconds (clockid_t clock)
{
  struct timespec now;

  clock_gettime (clock, &now);

  return now.tv_sec + now.tv_nsec / 1e9;
}

static int
poll_and_note (GPollFD *fds, guint n_fds, int timeout_milliseconds)
{
  static double last_look_seconds, worked_seconds;
  static int log;
  int n_ready;

  /* Whole numbers are written alike in every locale. */
  if (last_look_seconds == 0)
    log = open (g_getenv ("PLUMBLINE_STALLS"), O_WRONLY | O_APPEND | O_CLOEXEC);
  else
    dprintf (log, "%.0fe-6 %.0fe-6\n", 1e6 * (read_seconds (CLOCK_MONOTONIC) - last_look_seconds),
             1e6 * (read_seconds (CLOCK_THREAD_CPUTIME_ID) - worked_seconds));

  n_ready = g_poll (fds, n_fds, timeout_milliseconds);
  last_look_seconds = read_seconds (CLOCK_MONOTONIC);
  worked_seconds = read_seconds (CLOCK_THREAD_CPUTIME_ID);

  return n_ready;
}

__attribute__ ((constructor)) static void
start (void)
{
  g_main_context_set_poll_func (g_main_context_default (), poll_and_note);
}
