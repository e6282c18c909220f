/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Preloaded into the window by bench_features.py. For each turn of the main loop, it appends the
 * seconds between two looks at the events to the file that PLUMBLINE_STALLS names. */

#include "config.h"

#include <fcntl.h>
#include <glib.h>
#include <stdio.h>

static int
poll_and_note (GPollFD *fds, guint n_fds, int timeout_milliseconds)
{
  static gint64 last_look_usec;
  static int log;
  int n_ready;

  if (last_look_usec == 0)
    log = open (g_getenv ("PLUMBLINE_STALLS"), O_WRONLY | O_APPEND | O_CLOEXEC);
  else
    dprintf (log, "%" G_GINT64_FORMAT "e-6\n", g_get_monotonic_time () - last_look_usec);

  n_ready = g_poll (fds, n_fds, timeout_milliseconds);
  last_look_usec = g_get_monotonic_time ();

  return n_ready;
}

__attribute__ ((constructor)) static void
start (void)
{
  g_main_context_set_poll_func (g_main_context_default (), poll_and_note);
}
