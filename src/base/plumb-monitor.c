/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "base/plumb-monitor.h"

#define REPORTS_PER_COUNT 200

gboolean
plumb_monitor_is_cancelled (const PlumbMonitor *self)
{
  return self != NULL && g_cancellable_is_cancelled (self->cancellable);
}

gboolean
plumb_monitor_check (const PlumbMonitor *self, GError **error)
{
  return self == NULL || !g_cancellable_set_error_if_cancelled (self->cancellable, error);
}

PlumbMonitor
plumb_monitor_silence (const PlumbMonitor *self)
{
  return (PlumbMonitor){ .cancellable = self != NULL ? self->cancellable : NULL };
}

gboolean
plumb_monitor_step (const PlumbMonitor *self, const char *stage, double fraction, GError **error)
{
  if (self != NULL && self->progress != NULL)
    self->progress (stage, CLAMP (fraction, 0.0, 1.0), self->user_data);

  return plumb_monitor_check (self, error);
}

gboolean
plumb_monitor_count (const PlumbMonitor *self,
                     const char *stage,
                     gsize done,
                     gsize total,
                     GError **error)
{
  return done % (total / REPORTS_PER_COUNT + 1) == 0
             ? plumb_monitor_step (self, stage, (double) done / (double) total, error)
             : plumb_monitor_check (self, error);
}
