/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "metrics/capacity/demand/plumb-days.h"

/* A few days in the history whose load stood far above that of the weeks around them. */
typedef struct
{
  guint first_day, end_day; /* All the days that stood out. */

  PlumbDate date; /* The first of those at over half the height, which are n_days in all. */
  guint n_days;
  double factor; /* The highest peak over that of a usual busy day. */

  gboolean is_yearly;     /* It has its like a year before or after. */
  gboolean keeps_weekday; /* It does not keep its date, or there is no telling yet. */
  PlumbDate next_date;    /* When it would come again, or 0 if that is past. */
} PlumbSurge;

/* Turns the days of each surge into gaps. Returns the PlumbSurge, in order. */
GArray *plumb_surges_remove (PlumbDays *days);
