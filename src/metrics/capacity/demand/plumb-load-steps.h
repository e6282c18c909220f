/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "metrics/capacity/demand/plumb-days.h"

/* A sudden and lasting change in a workload's level, as when a customer joins. */
typedef struct
{
  guint day;   /* The first at the new level. */
  double size; /* The logarithm of the new level over the old. */
} PlumbLoadStep;

/* Brings the days before each step to the level after it, and turns those of a holiday at the end
 * into gaps. Returns the PlumbLoadStep, in order. */
GArray *plumb_load_steps_remove (PlumbDays *days);
