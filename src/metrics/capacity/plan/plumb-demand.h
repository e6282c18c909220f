/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "metrics/capacity/plan/plumb-capacity-model.h"
#include "metrics/capacity/plan/plumb-planning.h"

/* The workloads at one point on a course. */
typedef struct
{
  double position; /* In months, or as a multiple, by the course. */
  PlumbForecastValue values[PLUMB_MAX_WORKLOADS];
  gboolean has_range;
  PlumbLoad load, low_load, high_load;
} PlumbDemand;

/* How far ahead dates are sought, at the least. */
#define PLUMB_OUTLOOK_MONTHS 60

/* Courses are arrays of PlumbDemand by rising position, close enough to be joined by lines.
 *
 * The first runs through time under @scenario, from now to beyond its horizon, and has a point at
 * the horizon and at each date of a table. The second runs through multiples of @demand, from 0
 * to 1,024; @unit is set to the index of the multiple 1. */
GArray *plumb_course_through_time (const PlumbCapacityModel *model, const PlumbScenario *scenario);
GArray *plumb_course_through_growth (const PlumbCapacityModel *model,
                                     const PlumbDemand *demand,
                                     guint *unit);

PlumbEstimate plumb_demand_estimate (const PlumbDemand *self,
                                     const PlumbCapacityModel *model,
                                     guint metric);
