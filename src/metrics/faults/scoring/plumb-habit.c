/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "metrics/faults/scoring/plumb-habit.h"

#include <math.h>

#include "metrics/relations/plumb-calendar.h"

/* A fault that came twice long ago must not be excused for ever. */
#define HALF_LIFE_SECONDS PLUMB_WEEK_SECONDS

float
plumb_habit_add (PlumbHabit *self, double seconds, float news, double pause_seconds)
{
  const double pause = fabs (seconds - self->seconds);

  if (pause > pause_seconds)
    {
      const float kept = exp2 (-pause / HALF_LIFE_SECONDS);

      self->second = kept * MAX (self->second, MIN (self->greatest, self->current));
      self->greatest = kept * MAX (self->greatest, self->current);
      self->current = 0;
    }

  self->seconds = seconds;
  self->current = MAX (self->current, news);

  return self->second;
}
