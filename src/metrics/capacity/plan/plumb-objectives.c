/* SPDX-License-Identifier: GPL-3.0-or-later */

/* A queue's latency rises with the utilisation of the resource that it waits for. An objective for
 * the latency is therefore a target for that utilisation, which rises in a straight line with the
 * load, and falls in proportion to the capacity that is added. */

#include "config.h"

#include "metrics/capacity/plan/plumb-objectives.h"

#include <math.h>

#include "metrics/services/plumb-role.h"

/* The value of @metric, which rises with the utilisation, at which the objective breaks under
 * today's capacities. NaN if it has no estimate. */
static double
find_breaking_point (const PlumbResource *self, const PlumbPlan *plan, guint metric)
{
  const PlumbFit *fit = &plan->model->fits[self->metric];
  double point = fmax (plumb_fit_find_utilisation (fit, plumb_resource_get_usable (self)), 0);

  if (metric == fit->utilisation)
    return point;

  return point * plumb_demand_estimate (plan->demand, plan->model, metric).value
         / plumb_demand_estimate (plan->demand, plan->model, fit->utilisation).value;
}

/* What is bought to relieve @utilisation: the pool that it belongs to or stands for, else its
 * service's total, since one replica is no use alone, or else itself. The user's pools come last,
 * and speak for a service's. */
static guint
find_cause (const PlumbCapacityModel *model, guint utilisation)
{
  guint total = model->table->metrics[utilisation].total;

  for (guint pool = model->table->n_metrics; pool-- > 0;)
    {
      const PlumbCensus *census = plumb_capacity_model_get_census (model, pool);

      for (guint i = 0; census != NULL && i < census->n_alive; i++)
        {
          guint replica = plumb_census_get (census, i)->metric;

          if (replica == utilisation || model->table->metrics[replica].total == utilisation)
            return pool;
        }
    }

  return total != PLUMB_NO_METRIC ? total : utilisation;
}

static void
tighten (PlumbResource *cause, const PlumbResource *objective, const PlumbPlan *plan)
{
  double target = find_breaking_point (objective, plan, cause->metric) / cause->installed;

  if (target > 0 && target < cause->limit.target)
    {
      cause->limit.target = target;
      cause->objective = objective->metric;
    }
}

gboolean
plumb_plan_is_objective (const PlumbPlan *plan, guint metric)
{
  PlumbMetricRole role = plumb_metric_role_judge (plan->model->table, metric, NULL);

  return plan->model->fits[metric].utilisation != PLUMB_NO_METRIC
         || (plan->model->replay != NULL
             && metric == plan->model->cluster_metrics[PLUMB_CLUSTER_WAIT])
         || plumb_metric_role_is_symptom (role);
}

PlumbResource
plumb_objective_get_stand_in (const PlumbResource *self, const PlumbPlan *plan)
{
  guint metric = isfinite (find_breaking_point (self, plan, self->cause))
                     ? self->cause
                     : plan->model->fits[self->metric].utilisation;
  double capacity = find_breaking_point (self, plan, metric) / plan->strains[metric];

  return (PlumbResource){ .metric = metric,
                          .limit = { .capacity = capacity, .target = 1 },
                          .installed = capacity,
                          .planned = capacity };
}

/* The need of a cluster's cores already is what keeps its wait. */
static void
bind_cluster (PlumbResource *resource, const PlumbCapacityModel *model)
{
  const guint cores = model->cluster_metrics[PLUMB_CLUSTER_CORES];
  const guint wait = model->cluster_metrics[PLUMB_CLUSTER_WAIT];

  if (resource->metric == wait)
    resource->cause = cores;
  else if (resource->metric == cores)
    resource->objective = wait;
}

void
plumb_objectives_bind (GArray *resources, const PlumbPlan *plan)
{
  PlumbResource *all = (PlumbResource *) resources->data;

  for (PlumbResource *objective = all; objective < all + resources->len; objective++)
    {
      guint utilisation = plan->model->fits[objective->metric].utilisation;

      if (plan->model->fits[objective->metric].outcome == PLUMB_OUTCOME_REPLAYED
          && plumb_cluster_plan_can_keep_wait (&plan->cluster))
        bind_cluster (objective, plan->model);
      if (utilisation == PLUMB_NO_METRIC)
        continue;

      objective->cause = find_cause (plan->model, utilisation);
      for (PlumbResource *cause = all; cause < all + resources->len; cause++)
        if (cause->metric == objective->cause
            || (plan->model->table->metrics[cause->metric].total == objective->cause
                && !plan->is_pooled[cause->metric]))
          tighten (cause, objective, plan);
    }
}
