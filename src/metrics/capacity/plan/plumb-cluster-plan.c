/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Takes a plan's questions about a cluster to the replay of its jobs, which knows sizes only as
 * multiples of the one in the log. */

#include "config.h"

#include "metrics/capacity/plan/plumb-cluster-plan.h"

static int
find_submissions (const PlumbCapacityModel *model)
{
  return plumb_basis_find_given (model->basis, model->cluster_metrics[PLUMB_CLUSTER_SUBMITTED]);
}

/* The cores that the user says there are, but that the jobs in the log waited in spite of. */
static double
count_idle_cores (const PlumbClusterPlan *self)
{
  const PlumbJobReplay *replay = self->model->replay;

  return replay->is_full ? fmax (self->installed_cores - replay->size.cores, 0) : 0;
}

/* @margin multiplies the wait for room. */
static double
evaluate (const PlumbClusterPlan *self, PlumbClusterMetric kind, double load, double margin)
{
  const PlumbJobReplay *replay = self->model->replay;
  const double idle = count_idle_cores (self) / replay->size.cores;
  const double least = plumb_allocation_get_least_wait (replay);
  PlumbAllocation needed;
  double gpus = 0;

  if (kind == PLUMB_CLUSTER_WAIT)
    return least
           + margin
                 * (plumb_allocate_size (replay, load, plumb_cluster_plan_get_size (self)).wait
                    - least);

  needed =
      plumb_allocate_for_wait (replay, load, least + (self->objective_seconds - least) / margin);
  for (guint i = 0; i < replay->n_partitions; i++)
    gpus += needed.sizes[i] * replay->partitions[i].gpus;

  return kind == PLUMB_CLUSTER_GPUS    ? gpus
         : kind == PLUMB_CLUSTER_NODES ? (needed.size + idle) * replay->n_nodes
                                       : (needed.size + idle) * replay->size.cores;
}

/* The two margins mostly stand for the same chance, so only the wider one counts. */
static double
find_bound (const PlumbClusterPlan *self, PlumbClusterMetric kind, double load, gboolean is_upper)
{
  const PlumbJobReplay *replay = self->model->replay;
  const double power = is_upper ? 1 : -1;
  const double by_load = evaluate (self, kind, load * pow (replay->load_margin, power), 1);
  const double by_wait = evaluate (self, kind, load, pow (replay->wait_margin, power));

  return is_upper ? fmax (by_load, by_wait) : fmin (by_load, by_wait);
}

void
plumb_cluster_plan_init (PlumbClusterPlan *self,
                         const PlumbCapacityModel *model,
                         const PlumbScenario *scenario,
                         const PlumbLimits *limits)
{
  const guint cores = model->cluster_metrics[PLUMB_CLUSTER_CORES];
  const guint wait = model->cluster_metrics[PLUMB_CLUSTER_WAIT];
  const PlumbWorkload *workload = &model->workloads[find_submissions (model)];
  const PlumbForecast *forecast =
      plumb_scenario_get_forecast (scenario, model->table->metrics[workload->metric].name);

  *self = (PlumbClusterPlan){
    .model = model,
    .todays_submissions = workload->peaks[plumb_forecast_get_peak (forecast, workload)],
    .installed_cores = plumb_limits_get (limits, cores).capacity,
    .planned_cores = plumb_limits_get_capacity (limits, scenario, cores),
    .objective_seconds =
        plumb_limits_get_capacity (limits, scenario, wait) * plumb_limits_get (limits, wait).target,
  };
}

double
plumb_cluster_plan_get_load (const PlumbClusterPlan *self, const PlumbLoad *load)
{
  return self->todays_submissions > 0
             ? load->values[find_submissions (self->model)] / self->todays_submissions
             : 0;
}

double
plumb_cluster_plan_get_size (const PlumbClusterPlan *self)
{
  return (self->planned_cores - count_idle_cores (self)) / self->model->replay->size.cores;
}

gboolean
plumb_cluster_plan_can_keep_wait (const PlumbClusterPlan *self)
{
  return !(self->objective_seconds < plumb_allocation_get_least_wait (self->model->replay));
}

PlumbEstimate
plumb_cluster_plan_estimate (const PlumbClusterPlan *self, guint metric, const PlumbDemand *demand)
{
  const double load = plumb_cluster_plan_get_load (self, &demand->load);
  const double low =
      demand->has_range ? plumb_cluster_plan_get_load (self, &demand->low_load) : load;
  const double high =
      demand->has_range ? plumb_cluster_plan_get_load (self, &demand->high_load) : load;
  const double top =
      demand->has_event_top ? plumb_cluster_plan_get_load (self, &demand->cautious_load) : high;
  PlumbClusterMetric kind = 0;
  double value, upper;

  while (self->model->cluster_metrics[kind] != metric)
    kind++;

  value = evaluate (self, kind, load, 1);
  if (isinf (value))
    return (PlumbEstimate){ PLUMB_OUTCOME_OVERLOADED, NAN, NAN, NAN, NAN };

  upper = find_bound (self, kind, fmax (high, load), TRUE);

  return (PlumbEstimate){ PLUMB_OUTCOME_REPLAYED, value,
                          find_bound (self, kind, fmin (low, load), FALSE), upper,
                          top > high ? find_bound (self, kind, top, TRUE) : upper };
}
