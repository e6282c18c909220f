/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <gio/gio.h>

/* @stage is a translated phrase that outlives the work. The call may come from any thread. */
typedef void (*PlumbProgressFunc) (const char *stage, double fraction, gpointer user_data);

/* How a caller watches and stops long work. Any member may be NULL, and so may the monitor. */
typedef struct
{
  GCancellable *cancellable;
  PlumbProgressFunc progress;
  gpointer user_data;
} PlumbMonitor;

gboolean plumb_monitor_is_cancelled (const PlumbMonitor *self);

/* The same for a tight loop: it looks only at every so many values of @index. */
static inline gboolean
plumb_monitor_poll (const PlumbMonitor *self, gsize index)
{
  return G_UNLIKELY (index % 4096 == 0) && plumb_monitor_is_cancelled (self);
}

/* Fails with G_IO_ERROR_CANCELLED once the work is cancelled. */
gboolean plumb_monitor_check (const PlumbMonitor *self, GError **error);

/* A monitor that is cancelled with @self but reports nothing, for a small part of a stage. */
PlumbMonitor plumb_monitor_silence (const PlumbMonitor *self);

/* Reports how far @stage has come, and then checks. */
gboolean plumb_monitor_step (const PlumbMonitor *self,
                             const char *stage,
                             double fraction,
                             GError **error);

/* For each item of a long loop: checks, and now and then reports @done / @total as progress. */
gboolean plumb_monitor_count (const PlumbMonitor *self,
                              const char *stage,
                              gsize done,
                              gsize total,
                              GError **error);
