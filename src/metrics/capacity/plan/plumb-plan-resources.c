/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Holds each metric's need against its limit: at what load and on what date they meet, and what
 * capacity would do. The meeting point is found by walking a course and joining its points by
 * lines, which is exact for a straight fit. Takes O(resources × points × terms²) time. */

#include "config.h"

#include "metrics/capacity/plan/plumb-plan-private.h"

#include <math.h>

#include "base/plumb-parallel.h"
#include "metrics/capacity/plan/plumb-limits.h"

#define OVERSIZED_SHARE 0.5
#define SOONER_SHARE 0.95
#define ROUNDING_SHARE 1e-9
#define RESOURCES_PER_TASK 256

typedef struct
{
  const PlumbPlan *plan;
  GArray *resources;
} Assessment;

typedef struct
{
  const PlumbPlan *plan;
  const PlumbResource *resource;
  const GArray *course;
  gboolean is_time;
} Walk;

/* Whether the metric has a limit worth holding it against. */
static gboolean
find_limit (const PlumbPlan *plan, const PlumbLimits *limits, PlumbResource *resource)
{
  const PlumbFit *fit = &plan->model->fits[resource->metric];
  const PlumbCensus *census = plumb_capacity_model_get_census (plan->model, resource->metric);

  resource->limit = plumb_limits_get (limits, resource->metric);
  if (resource->limit.capacity == 0 || fit->outcome == PLUMB_OUTCOME_ENDED
      || (census != NULL && census->n_alive == 0))
    return FALSE;

  if (census != NULL)
    {
      if (resource->limit.unit_size == 0)
        resource->limit.unit_size = resource->limit.capacity / census->n_alive;
      if (g_strcmp0 (plan->scenario->lost_pool, plan->model->table->metrics[resource->metric].name)
          == 0)
        resource->n_lost = plan->scenario->n_lost;
      resource->limit.capacity *= 1 - (double) resource->n_lost / census->n_alive;
      return TRUE;
    }

  /* A share that growth does not raise, such as idle time or a hit rate, is nothing to run out of.
   */
  resource->is_implied = resource->limit.pattern == NULL;

  return !resource->is_implied || plumb_fit_rises_with_load (fit) || fit->drift.is_rising;
}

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

static void
find_run_outs (const PlumbPlan *plan, PlumbResource *resource)
{
  const PlumbFit *fit = &plan->model->fits[resource->metric];
  Walk growth = { plan, resource, plan->growth, FALSE };
  Walk time = { plan, resource, plan->timeline, TRUE };

  resource->factor = resource->months = (PlumbRunOut){ NAN, NAN };
  if (resource->need.outcome == PLUMB_OUTCOME_NEGATIVE)
    return;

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

static void
recommend (const PlumbPlan *plan, PlumbResource *resource, double most)
{
  const PlumbCensus *census = plumb_capacity_model_get_census (plan->model, resource->metric);
  const PlumbLimit *limit = &resource->limit;

  resource->recommended = isnan (resource->need.value) ? NAN : most / limit->target;
  if (resource->n_lost > 0)
    resource->recommended +=
        limit->capacity * resource->n_lost / (census->n_alive - resource->n_lost);

  resource->n_units = NAN;
  if (limit->unit_size > 0 && !isnan (resource->recommended))
    {
      resource->n_units =
          fmax (ceil (resource->recommended / limit->unit_size - ROUNDING_SHARE), 1);
      resource->recommended = resource->n_units * limit->unit_size;
    }
}

static PlumbVerdict
judge (const PlumbPlan *plan, const PlumbResource *resource, double most)
{
  double usable = plumb_resource_get_usable (resource), horizon = plan->scenario->horizon_months;

  if (resource->need.value > usable || resource->months.expected < horizon)
    return PLUMB_VERDICT_SHORT;
  /* A metric that touched its limit may have wanted more. */
  if (most >= usable)
    return PLUMB_VERDICT_AT_RISK;
  if (isnan (resource->need.value))
    return PLUMB_VERDICT_UNKNOWN;
  if (resource->months.cautious < horizon)
    return PLUMB_VERDICT_AT_RISK;
  /* What bends is under strain already, whatever its limit says. */
  if (!resource->is_implied && !plumb_fit_is_bent (&plan->model->fits[resource->metric]) && most > 0
      && most <= OVERSIZED_SHARE * usable
      && resource->recommended < resource->limit.capacity * (1 - ROUNDING_SHARE))
    return PLUMB_VERDICT_OVERSIZED;

  return PLUMB_VERDICT_FITS;
}

/* The plan's demand is the busiest on the whole, but this resource may peak under another mix. */
static PlumbEstimate
find_need (const PlumbPlan *plan, guint metric)
{
  double horizon = plan->scenario->horizon_months;
  const PlumbDemand *demands = &g_array_index (plan->timeline, PlumbDemand, 0);
  PlumbEstimate need = plumb_plan_estimate_need (plan, metric, plan->demand, horizon);

  for (guint i = 0; plan->is_dated && i < plan->timeline->len && demands[i].position <= horizon;
       i++)
    {
      PlumbEstimate other =
          plumb_plan_estimate_need (plan, metric, &demands[i], demands[i].position);

      if (other.value > need.value)
        need = other;
    }

  return need;
}

/* Some sources negate one direction of traffic to draw it below the axis. Such a metric stays under
 * any ceiling however it grows, and in a pool it cancels the others. Its size is not taken instead,
 * because the sign may be real, as that of a temperature or a balance is. */
static gboolean
runs_negative (const PlumbCapacityModel *model, const PlumbResource *resource)
{
  const PlumbCensus *census = plumb_capacity_model_get_census (model, resource->metric);

  for (guint i = 0; census != NULL && i < census->replicas->len; i++)
    if (model->table->metrics[plumb_census_get (census, i)->metric].mean < 0)
      return TRUE;

  return model->table->metrics[resource->metric].mean < 0 || resource->need.value < 0;
}

static void
assess (gsize task, guint worker, gpointer user_data)
{
  const Assessment *assessment = user_data;
  const PlumbPlan *plan = assessment->plan;
  gsize end = MIN ((task + 1) * RESOURCES_PER_TASK, assessment->resources->len);

  for (gsize i = task * RESOURCES_PER_TASK; i < end; i++)
    {
      PlumbResource *resource = &g_array_index (assessment->resources, PlumbResource, i);
      double peak = plan->model->table->metrics[resource->metric].max, most, excess;

      resource->need = find_need (plan, resource->metric);
      if (runs_negative (plan->model, resource))
        resource->need = (PlumbEstimate){ PLUMB_OUTCOME_NEGATIVE, NAN, NAN, NAN, NAN };
      most = fmax (resource->need.cautious, peak * plan->shares[resource->metric]);
      excess = resource->need.value - plumb_resource_get_usable (resource);
      resource->shortfall = excess < 0 ? 0 : excess;

      find_run_outs (plan, resource);
      recommend (plan, resource, most);
      resource->verdict = judge (plan, resource, most);
    }
}

/* Where the expected point is unknown, the cautious one is all that can be relied on. */
static int
compare_run_outs (PlumbRunOut a, PlumbRunOut b)
{
  double first = fmin (isnan (a.expected) ? a.cautious : a.expected, INFINITY);
  double second = fmin (isnan (b.expected) ? b.cautious : b.expected, INFINITY);

  return (first > second) - (first < second);
}

/* A verdict worse than @first_calm comes first, whenever it runs out. */
static int
compare_resources (const PlumbResource *first, const PlumbResource *second, PlumbVerdict first_calm)
{
  int order = (int) MIN (first->verdict, first_calm) - (int) MIN (second->verdict, first_calm);

  if (order == 0)
    order = compare_run_outs (first->months, second->months);
  if (order == 0)
    order = compare_run_outs (first->factor, second->factor);

  return order != 0 ? order : (int) first->verdict - (int) second->verdict;
}

static int
compare_urgency (gconstpointer a, gconstpointer b)
{
  return compare_resources (a, b, PLUMB_VERDICT_UNKNOWN);
}

static gboolean
is_worse_off (const PlumbResource *replica, const PlumbResource *pool)
{
  return replica->verdict < MIN (pool->verdict, PLUMB_VERDICT_UNKNOWN)
         || replica->factor.expected < SOONER_SHARE * pool->factor.expected
         || replica->months.expected < SOONER_SHARE * pool->months.expected;
}

/* A pool speaks for its replicas, which are bought together, unless one that still runs is
 * worse off than it. */
static void
fold_replicas (const PlumbCapacityModel *model, GArray *resources)
{
  g_autofree const PlumbResource **pools = g_new0 (const PlumbResource *, model->table->n_metrics);
  g_autofree gboolean *has_stopped = g_new0 (gboolean, model->table->n_metrics);
  guint n_kept = 0;

  for (guint i = 0; i < resources->len; i++)
    {
      const PlumbResource *pool = &g_array_index (resources, PlumbResource, i);
      const PlumbCensus *census = plumb_capacity_model_get_census (model, pool->metric);

      for (guint j = 0; census != NULL && j < census->replicas->len; j++)
        {
          const PlumbReplica *replica = plumb_census_get (census, j);

          pools[replica->metric] = pool;
          has_stopped[replica->metric] = replica->state == PLUMB_REPLICA_STOPPED;
        }
    }

  /* Pools come last, so none has moved before its replicas are judged. */
  for (guint i = 0; i < resources->len; i++)
    {
      const PlumbResource *resource = &g_array_index (resources, PlumbResource, i);
      const PlumbResource *pool = pools[resource->metric];

      if (pool == NULL || (!has_stopped[resource->metric] && is_worse_off (resource, pool)))
        g_array_index (resources, PlumbResource, n_kept++) = *resource;
    }
  g_array_set_size (resources, n_kept);
}

GArray *
plumb_plan_assess_resources (const PlumbPlan *plan)
{
  guint n_metrics = plan->model->table->n_metrics;
  g_autoptr (PlumbLimits) limits = plumb_limits_new (plan->planning, plan->model);
  Assessment assessment = { plan, g_array_new (FALSE, FALSE, sizeof (PlumbResource)) };

  for (guint metric = 0; metric < n_metrics; metric++)
    {
      PlumbResource resource = { .metric = metric };

      if (find_limit (plan, limits, &resource))
        g_array_append_val (assessment.resources, resource);
    }

  plumb_parallel_for ((assessment.resources->len + RESOURCES_PER_TASK - 1) / RESOURCES_PER_TASK,
                      assess, &assessment, NULL, NULL, NULL);
  fold_replicas (plan->model, assessment.resources);
  g_array_sort (assessment.resources, compare_urgency);

  return assessment.resources;
}

const PlumbResource *
plumb_plan_find_first_to_run_out (const PlumbPlan *self)
{
  const GArray *resources = self->resources;
  const PlumbResource *all = (const PlumbResource *) resources->data, *first = all;

  for (guint i = 1; i < resources->len; i++)
    if (compare_resources (&all[i], first, PLUMB_VERDICT_AT_RISK) < 0)
      first = &all[i];

  return first;
}
