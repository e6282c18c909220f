/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Holds each metric's need against its limit, and says what capacity would do. Takes
 * O(resources × points × terms²) time. */

#include "config.h"

#include "metrics/capacity/plan/plumb-plan-private.h"

#include <math.h>

#include "base/plumb-parallel.h"
#include "metrics/capacity/plan/plumb-objectives.h"

#define OVERSIZED_SHARE 0.5
#define STEADY_SHARE 0.1
#define SOONER_SHARE 0.95
#define ROUNDING_SHARE 1e-9
#define RESOURCES_PER_TASK 256

typedef struct
{
  const PlumbPlan *plan;
  GArray *resources;
} Assessment;

/* Whether the metric has a limit worth holding it against. */
static gboolean
find_limit (const PlumbPlan *plan, const PlumbLimits *limits, PlumbResource *resource)
{
  const PlumbFit *fit = &plan->model->fits[resource->metric];
  const PlumbCensus *census = plumb_capacity_model_get_census (plan->model, resource->metric);

  resource->limit = plumb_limits_get (limits, resource->metric);
  if (resource->limit.capacity == 0 || fit->outcome == PLUMB_OUTCOME_ENDED
      || plan->model->table->metrics[resource->metric].status == PLUMB_METRIC_PASSING
      || (census != NULL && census->n_alive == 0))
    return FALSE;

  resource->installed = resource->limit.capacity;
  resource->planned = plumb_limits_get_capacity (limits, plan->scenario, resource->metric);
  resource->limit.capacity = resource->planned;
  if (census != NULL)
    {
      if (g_strcmp0 (plan->scenario->lost_pool, plan->model->table->metrics[resource->metric].name)
          == 0)
        resource->n_lost = plan->scenario->n_lost;
      resource->limit.capacity -= resource->installed * resource->n_lost / census->n_alive;
      return TRUE;
    }

  /* A share that growth does not raise, such as idle time or a hit rate, is nothing to run out of.
   */
  resource->is_implied = resource->limit.pattern == NULL;
  resource->is_objective = plumb_plan_is_objective (plan, resource->metric);

  return !resource->is_implied || plumb_fit_rises_with_load (fit) || fit->drift.is_rising;
}

static void
recommend (PlumbResource *resource, double most)
{
  const PlumbLimit *limit = &resource->limit;
  double lost = resource->planned - limit->capacity;

  resource->required = isnan (resource->need.value) ? NAN : most / limit->target + lost;
  resource->recommended = resource->required;
  resource->n_units = NAN;
  if (limit->unit_size > 0 && !isnan (resource->required))
    {
      resource->n_units = fmax (ceil (resource->required / limit->unit_size - ROUNDING_SHARE), 1);
      resource->recommended = resource->n_units * limit->unit_size;
    }
}

static PlumbVerdict
judge (const PlumbPlan *plan, const PlumbResource *resource, double most)
{
  double usable = plumb_resource_get_usable (resource), horizon = plan->scenario->horizon_months;

  if (resource->need.value > usable || resource->need.outcome == PLUMB_OUTCOME_OVERLOADED
      || resource->months.expected < horizon)
    return PLUMB_VERDICT_SHORT;
  /* A metric that touched its limit may have wanted more. */
  if (most >= usable)
    return PLUMB_VERDICT_AT_RISK;
  if (isnan (resource->need.value))
    return PLUMB_VERDICT_UNKNOWN;
  if (resource->months.cautious < horizon)
    return PLUMB_VERDICT_AT_RISK;
  /* What bends is under strain already, whatever its limit says. */
  if (!resource->is_implied && !resource->is_steady
      && !plumb_fit_is_bent (&plan->model->fits[resource->metric]) && most > 0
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
      double cautious = other.cautious > need.cautious ? other.cautious : need.cautious;

      if (other.value > need.value || other.outcome == PLUMB_OUTCOME_OVERLOADED)
        need = other;
      need.cautious = cautious;
    }

  return need;
}

/* A steady metric, such as a server's memory, follows no workload. But if load caused all of its
 * variation, it would still rise only so far. Where that is far under the target, it fits. */
static void
bound_steady_need (const PlumbPlan *plan, PlumbResource *resource)
{
  const PlumbCapacityModel *model = plan->model;
  const PlumbMetric *metric = &model->table->metrics[resource->metric];
  PlumbOutcome outcome = resource->need.outcome;
  double share = plan->shares[resource->metric], n_spans = 0, bound;

  if ((outcome != PLUMB_OUTCOME_UNRELATED && outcome != PLUMB_OUTCOME_CONSTANT)
      || !(metric->deviation <= STEADY_SHARE * metric->mean))
    return;

  for (guint i = 0; i < model->n_workloads; i++)
    {
      const PlumbMetric *load = &model->table->metrics[model->workloads[i].metric];

      n_spans =
          fmax (n_spans, (plan->demand->values[i].high - load->max) / (load->max - load->min));
    }

  bound = share * (metric->max + n_spans * (metric->max - metric->min));
  resource->is_steady = bound <= OVERSIZED_SHARE * plumb_resource_get_usable (resource);
  if (resource->is_steady)
    resource->need =
        (PlumbEstimate){ outcome, share * metric->mean, share * metric->min, bound, bound };
}

static PlumbRunOut
find_installed_months (const PlumbPlan *plan, PlumbResource resource)
{
  if (resource.planned != resource.installed)
    {
      resource.limit.capacity += resource.installed - resource.planned;
      plumb_resource_find_run_outs (&resource, plan);
    }

  return resource.months;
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

/* Returns the most that the resource must hold. */
static double
assess_resource (const PlumbPlan *plan, PlumbResource *resource)
{
  double peak = plumb_plan_get_past_need (plan, resource->metric) * plan->shares[resource->metric];
  double most, size;

  resource->need = find_need (plan, resource->metric);
  bound_steady_need (plan, resource);
  if (runs_negative (plan->model, resource))
    resource->need = (PlumbEstimate){ PLUMB_OUTCOME_NEGATIVE, NAN, NAN, NAN, NAN };
  most = fmax (resource->need.cautious, peak);

  plumb_resource_find_run_outs (resource, plan);
  resource->installed_months = find_installed_months (plan, *resource);

  /* A cautious need beyond what the fit can say is a risk, but gives no size. */
  size = isinf (most) ? fmax (resource->need.value, peak) : most;
  recommend (resource, size);
  resource->verdict = judge (plan, resource, most);

  return size;
}

static void
assess_objective (const PlumbPlan *plan, PlumbResource *objective)
{
  if (objective->cause == PLUMB_NO_METRIC)
    {
      assess_resource (plan, objective);
      objective->cause_growth = 1 / objective->factor.cautious;
    }
  else if (plan->model->fits[objective->metric].outcome == PLUMB_OUTCOME_REPLAYED)
    {
      assess_resource (plan, objective);
      objective->cause_growth =
          find_need (plan, objective->cause).cautious / plan->cluster.installed_cores;
    }
  else
    {
      PlumbResource stand_in = plumb_objective_get_stand_in (objective, plan);
      double most = assess_resource (plan, &stand_in);

      objective->need = find_need (plan, objective->metric);
      objective->verdict = stand_in.verdict;
      objective->factor = stand_in.factor;
      objective->months = objective->installed_months = stand_in.months;
      objective->cause_growth = most / stand_in.limit.capacity / plan->shares[stand_in.metric]
                                / plan->strains[stand_in.metric];
    }

  objective->verdict = MIN (objective->verdict, PLUMB_VERDICT_FITS);
  objective->required = objective->recommended = objective->n_units = NAN;
}

static void
assess (gsize task, guint worker, gpointer user_data)
{
  const Assessment *assessment = user_data;
  gsize end = MIN ((task + 1) * RESOURCES_PER_TASK, assessment->resources->len);

  for (gsize i = task * RESOURCES_PER_TASK; i < end; i++)
    {
      PlumbResource *resource = &g_array_index (assessment->resources, PlumbResource, i);
      double excess;

      if (resource->is_objective)
        assess_objective (assessment->plan, resource);
      else
        assess_resource (assessment->plan, resource);

      excess = resource->need.value - plumb_resource_get_usable (resource);
      resource->shortfall = excess < 0 ? 0 : excess;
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
  /* With that much room, it does not matter which replica has the least. */
  if (replica->verdict == PLUMB_VERDICT_OVERSIZED)
    return FALSE;

  return replica->verdict < MIN (pool->verdict, PLUMB_VERDICT_UNKNOWN)
         || replica->factor.expected < SOONER_SHARE * pool->factor.expected
         || replica->months.expected < SOONER_SHARE * pool->months.expected;
}

/* What is derived from a pool's repeats alone, such as user plus system time, is one too. */
static void
mark_derived (const PlumbTable *table, gboolean *is_repeat)
{
  for (guint i = table->n_measured; i < table->n_metrics; i++)
    {
      const PlumbMetric *metric = &table->metrics[i];
      guint n_repeats = 0;

      for (guint j = 0; metric->origin == PLUMB_ORIGIN_DERIVED && j < metric->n_sources; j++)
        n_repeats += is_repeat[metric->sources[j]];
      is_repeat[i] |= n_repeats > 0 && n_repeats == metric->n_sources;
    }
}

/* A pool speaks for its replicas, which are bought together, unless one that still runs is
 * worse off than it. One that the user has made speaks for their service too. What it leaves out as
 * a repeat is never a resource, or the same cores would be bought twice. */
static void
fold_replicas (const PlumbCapacityModel *model, GArray *resources)
{
  g_autofree const PlumbResource **pools = g_new0 (const PlumbResource *, model->table->n_metrics);
  g_autofree gboolean *has_stopped = g_new0 (gboolean, model->table->n_metrics);
  g_autofree gboolean *is_restated = g_new0 (gboolean, model->table->n_metrics);
  g_autofree gboolean *is_repeat = g_new0 (gboolean, model->table->n_metrics);
  guint n_kept = 0;

  for (guint i = 0; i < resources->len; i++)
    {
      const PlumbResource *pool = &g_array_index (resources, PlumbResource, i);
      const PlumbCensus *census = plumb_capacity_model_get_census (model, pool->metric);

      for (guint j = 0; census != NULL && j < census->replicas->len; j++)
        {
          const PlumbReplica *replica = plumb_census_get (census, j);
          const guint total = model->table->metrics[replica->metric].total;
          const PlumbCensus *service =
              total != PLUMB_NO_METRIC ? plumb_capacity_model_get_census (model, total) : NULL;

          pools[replica->metric] = pool;
          has_stopped[replica->metric] = replica->state == PLUMB_REPLICA_STOPPED;
          is_repeat[replica->metric] = replica->state == PLUMB_REPLICA_REPEAT;
          if (service != NULL && service != census && service->n_alive <= census->n_alive)
            is_restated[total] = TRUE;
        }
    }

  mark_derived (model->table, is_repeat);

  /* Pools come last, so none has moved before its replicas are judged. */
  for (guint i = 0; i < resources->len; i++)
    {
      const PlumbResource *resource = &g_array_index (resources, PlumbResource, i);
      const PlumbResource *pool = pools[resource->metric];

      if (!is_restated[resource->metric] && !is_repeat[resource->metric]
          && (pool == NULL || (!has_stopped[resource->metric] && is_worse_off (resource, pool))))
        g_array_index (resources, PlumbResource, n_kept++) = *resource;
    }
  g_array_set_size (resources, n_kept);
}

GArray *
plumb_plan_assess_resources (const PlumbPlan *plan, const PlumbLimits *limits)
{
  guint n_metrics = plan->model->table->n_metrics;
  Assessment assessment = { plan, g_array_new (FALSE, FALSE, sizeof (PlumbResource)) };

  for (guint metric = 0; metric < n_metrics; metric++)
    {
      PlumbResource resource = { .metric = metric,
                                 .cause = PLUMB_NO_METRIC,
                                 .objective = PLUMB_NO_METRIC };

      if (find_limit (plan, limits, &resource))
        g_array_append_val (assessment.resources, resource);
    }

  plumb_objectives_bind (assessment.resources, plan);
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
