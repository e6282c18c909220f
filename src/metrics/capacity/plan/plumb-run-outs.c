/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Finds at what load and on what date a need meets its target, by walking a course and joining its
 * points by lines, which is exact for a straight fit. Takes O(points × terms²) time. */

#include "config.h"

#include "metrics/capacity/plan/plumb-plan-private.h"

#include <math.h>

#define N_HALVINGS 14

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
measure_excess_at (const Walk *walk, const PlumbDemand *demand)
{
  double months = walk->is_time ? demand->position : walk->plan->scenario->horizon_months;
  double usable = plumb_resource_get_usable (walk->resource);
  PlumbEstimate need =
      plumb_plan_estimate_need (walk->plan, walk->resource->metric, demand, months);

  if (need.outcome == PLUMB_OUTCOME_OVERLOADED)
    return (PlumbRunOut){ INFINITY, INFINITY };

  return (PlumbRunOut){ need.value - usable, need.cautious - usable };
}

static PlumbRunOut
measure_excess (const Walk *walk, guint step)
{
  return measure_excess_at (walk, &g_array_index (walk->course, PlumbDemand, step));
}

/* A queue is far from straight between two points, so its crossing is found by halving. Returns the
 * share of the way from the step before. */
static double
bisect (const Walk *walk, guint step, gboolean is_cautious)
{
  const PlumbDemand *from = &g_array_index (walk->course, PlumbDemand, step - 1), *to = from + 1;
  double low = 0, high = 1;

  for (guint i = 0; i < N_HALVINGS; i++)
    {
      const double share = (low + high) / 2;
      PlumbDemand middle = *to;
      PlumbRunOut excess;

      plumb_load_blend (&middle.load, &from->load, 1 - share);
      if (from->has_range && to->has_range)
        plumb_load_blend (&middle.high_load, &from->high_load, 1 - share);
      excess = measure_excess_at (walk, &middle);
      *((is_cautious ? excess.cautious : excess.expected) < 0 ? &low : &high) = share;
    }

  return low;
}

/* Settles @found if the need stops being within the target between the two steps. */
static void
cross (const Walk *walk,
       guint step,
       double before,
       double after,
       gboolean is_cautious,
       double *found)
{
  double from = get_position (walk, step - 1), to = get_position (walk, step);

  if (!isinf (*found) || after < 0)
    return;

  if (isnan (after))
    *found = is_cautious ? from : NAN;
  else if (plumb_fit_is_queue (&walk->plan->model->fits[walk->resource->metric]))
    *found = from + (to - from) * bisect (walk, step, is_cautious);
  else
    *found = from + (to - from) * before / (before - after);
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

      cross (walk, step, before.expected, after.expected, FALSE, &found.expected);
      if (isfinite (found.expected) && !walk->is_time && step + 1 < walk->course->len
          && before.expected == -plumb_resource_get_usable (walk->resource))
        found.expected = cross_from_above (walk, step, after.expected, found.expected);
      cross (walk, step, before.cautious, after.cautious, TRUE, &found.cautious);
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

  if (!plumb_fit_has_estimates (fit) && fit->outcome != PLUMB_OUTCOME_GIVEN)
    return;

  if (plan->demand->load.is_seen || fit->outcome != PLUMB_OUTCOME_FOLLOWS)
    resource->factor = find_run_out (&growth, plan->growth_unit);
  if (plan->is_dated || fit->drift.is_rising)
    resource->months = find_run_out (&time, 0);
}
