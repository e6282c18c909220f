/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "metrics/capacity/plan/plumb-plan-events.h"

typedef struct
{
  double value, low, high;
} PlumbMeanLoad;

/* The workloads at one point on a course. */
typedef struct
{
  double position; /* In months, or as a multiple, by the course. */
  PlumbForecastValue values[PLUMB_MAX_WORKLOADS];
  PlumbMeanLoad means[PLUMB_MAX_WORKLOADS]; /* Over all the time from now until then. */
  const PlumbPlanEvent *event;              /* The one that is on, or NULL. */

  gboolean has_range;     /* If not, the low and the high load are not set. */
  gboolean has_event_top; /* If not, the cautious load is not set. */
  PlumbLoad load, low_load, high_load, cautious_load;
  PlumbLoad mean_load, low_mean_load, high_mean_load;
} PlumbDemand;

/* How far ahead dates are sought, at the least. */
#define PLUMB_OUTLOOK_MONTHS 60

/* Courses are arrays of PlumbDemand by rising position, close enough to be joined by lines.
 *
 * The first runs through time under @scenario, from now to beyond its horizon, and has a point at
 * the horizon, at each date of a table and on both sides of each end of the @events. The second
 * runs through multiples of @demand, from 0 to 1,024; @unit is set to the index of the multiple 1.
 */
GArray *plumb_course_through_time (const PlumbCapacityModel *model,
                                   const PlumbScenario *scenario,
                                   const GArray *events);
GArray *plumb_course_through_growth (const PlumbCapacityModel *model,
                                     const PlumbDemand *demand,
                                     guint *unit);

/* The busiest moment of @timeline up to the horizon. Any other moment may turn out busier, so its
 * ranges are the highest of all, and its means are those at the horizon. */
PlumbDemand *plumb_course_dup_busiest (const GArray *timeline,
                                       const PlumbCapacityModel *model,
                                       double horizon_months);

/* The top of the range and the cautious figure are infinite where they lie beyond what the fit can
 * say. */
PlumbEstimate plumb_demand_estimate (const PlumbDemand *self,
                                     const PlumbCapacityModel *model,
                                     guint metric);

/* That of the trend of the workload at @position, for the kind of peak that @scenario plans with.
 */
const PlumbTrendBacktest *plumb_demand_get_backtest (const PlumbCapacityModel *model,
                                                     const PlumbScenario *scenario,
                                                     guint position);

/* What a metric that fills has reached after @months, under the mean load until then. For one that
 * follows the workloads and leaks beside that, what the leak adds. */
PlumbEstimate plumb_demand_estimate_rise (const PlumbDemand *self,
                                          const PlumbCapacityModel *model,
                                          guint metric,
                                          double months);
