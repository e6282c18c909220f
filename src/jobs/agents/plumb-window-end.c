/* SPDX-License-Identifier: GPL-3.0-or-later */

/* The window ends at the latest event, or now if that is earlier. But an event with a wrong date
 * must not push all others out. So events of the future do not move it, nor do a few that lie more
 * than a window after the rest, until so many have come that the logs clearly go on from there. */

#include "config.h"

#include "jobs/agents/plumb-window-end.h"

#include "jobs/logs/plumb-traces.h"

/* A log that is read in the wrong zone is ahead by less. */
#define MAX_AHEAD_USEC G_TIME_SPAN_DAY

void
plumb_window_end_add (PlumbWindowEnd *self, gint64 time, gint64 now)
{
  guint place = self->n_times;

  if (time == PLUMB_STEP_NO_TIME || time > now + MAX_AHEAD_USEC)
    return;

  self->n_times = MIN (self->n_times + 1, G_N_ELEMENTS (self->times));
  for (; place > 0 && self->times[place - 1] < time; place--)
    if (place < self->n_times)
      self->times[place] = self->times[place - 1];
  if (place < self->n_times)
    self->times[place] = time;
}

gint64
plumb_window_end_get (const PlumbWindowEnd *self, gint64 window_length, gint64 now)
{
  guint n_strays = 0;

  if (self->n_times == 0)
    return PLUMB_STEP_NO_TIME;

  for (guint i = 1; 2 * i <= self->n_times; i++)
    if ((double) self->times[i - 1] - (double) self->times[i] > (double) window_length)
      n_strays = i;

  return MIN (self->times[n_strays], now);
}
