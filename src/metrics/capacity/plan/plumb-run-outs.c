/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Finds at what load and on what date a need meets its target, by walking a course and joining its
 * points by lines, which is exact for a straight fit. Takes O(points × terms²) time. */

#include "config.h"

#include "metrics/capacity/plan/plumb-plan-private.h"

#include <math.h>

typedef struct
{
  const PlumbPlan *plan;
  const PlumbResource *resource;
  const GArray *course;
  gboolean is_time;
} Walk;

static double
get_position (const Walk *walk, guint step)
{
  return g_array_index (walk->course, PlumbDemand, step).position;
}

/* By how much the need exceeds the target. NaN where there is no estimate. */
static PlumbRunOut
measure_excess (const Walk *walk, guint step)
{
  const PlumbDemand *demand = &g_array_index (walk->course, PlumbDemand, step);
  double months = walk->is_time ? demand->position : walk->plan->scenario->horizon_months;
  double usable = plumb_resource_get_usable (walk->resource);
  PlumbEstimate need =
      plumb_plan_estimate_need (walk->plan, walk->resource->metric, demand, months);

  return (PlumbRunOut){ need.value - usable, need.cautious - usable };
}

/* Settles @found if the need stops being within the target between the two steps. */
static void
cross (const Walk *walk, guint step, double before, double after, double unknown, double *found)
{
  double from = get_position (walk, step - 1), to = get_position (walk, step);

  if (isinf (*found) && !(after < 0))
    *found = isnan (after) ? unknown : from + (to - from) * before / (before - after);
}

/* An estimate that was held up at zero bends the line to @step, so the one after it is drawn back.
 */
static double
cross_from_above (const Walk *walk, guint step, double excess, double fallback)
{
  double to = get_position (walk, step);
  double slope =
      (measure_excess (walk, step + 1).expected - excess) / (get_position (walk, step + 1) - to);

  return slope > 0 ? fmax (to - excess / slope, fallback) : fallback;
}

/* Walks on from the last step up to @start at which the need is surely within the target. */
static PlumbRunOut
find_run_out (const Walk *walk, guint start)
{
  PlumbRunOut found = { INFINITY, INFINITY }, before = measure_excess (walk, start);

  while (start > 0 && !(before.cautious < 0))
    before = measure_excess (walk, --start);

  if (isnan (before.expected))
    return (PlumbRunOut){ NAN, NAN };
  if (before.expected >= 0)
    found.expected = 0;
  if (before.cautious >= 0)
    found.cautious = 0;

  for (guint step = start + 1; step < walk->course->len && isinf (found.expected); step++)
    {
      PlumbRunOut after = measure_excess (walk, step);

      cross (walk, step, before.expected, after.expected, NAN, &found.expected);
      if (isfinite (found.expected) && !walk->is_time && step + 1 < walk->course->len
          && before.expected == -plumb_resource_get_usable (walk->resource))
        found.expected = cross_from_above (walk, step, after.expected, found.expected);
      cross (walk, step, before.cautious, after.cautious, get_position (walk, step - 1),
             &found.cautious);
      before = after;
    }

  return found;
}

static double
get_months_to_fill (const PlumbDrift *drift, double room, double margins)
{
  double months = fmax (room - margins * drift->level_margin, 0)
                  / (drift->per_month + margins * drift->per_month_margin);

  return months <= drift->reach_months ? months : NAN;
}

void
plumb_resource_find_run_outs (PlumbResource *resource, const PlumbPlan *plan)
{
  const PlumbFit *fit = &plan->model->fits[resource->metric];
  Walk growth = { plan, resource, plan->growth, FALSE };
  Walk time = { plan, resource, plan->timeline, TRUE };

  resource->factor = resource->months = (PlumbRunOut){ NAN, NAN };
  if (resource->need.outcome == PLUMB_OUTCOME_NEGATIVE)
    return;

  if (fit->outcome == PLUMB_OUTCOME_FILLS && fit->growth != NULL)
    {
      resource->months = find_run_out (&time, 0);
      return;
    }

  if (fit->outcome == PLUMB_OUTCOME_FILLS)
    {
      double room =
          plumb_resource_get_usable (resource) / plan->shares[resource->metric] - fit->drift.level;

      resource->months = (PlumbRunOut){ get_months_to_fill (&fit->drift, room, 0),
                                        get_months_to_fill (&fit->drift, room, 1) };
      return;
    }

  if (fit->outcome != PLUMB_OUTCOME_FOLLOWS && fit->outcome != PLUMB_OUTCOME_GIVEN)
    return;

  if (plan->demand->load.is_seen || fit->outcome == PLUMB_OUTCOME_GIVEN)
    resource->factor = find_run_out (&growth, plan->growth_unit);
  if (plan->is_dated || fit->drift.is_rising)
    resource->months = find_run_out (&time, 0);
}
