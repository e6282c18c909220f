/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Takes a plan's questions about a cluster to the replay of its jobs, which knows sizes only as
 * multiples of the one in the log. */

#include "config.h"

#include "metrics/capacity/plan/plumb-cluster-plan.h"

/* The cores that the user says there are, but that the jobs in the log waited in spite of. */
static double
count_idle_cores (const PlumbPlan *plan)
{
  const PlumbJobReplay *replay = plan->model->replay;

  return replay->is_full ? fmax (plan->cluster.installed_cores - replay->size.cores, 0) : 0;
}

/* @margin multiplies the wait for room. */
static double
evaluate (const PlumbPlan *plan, PlumbClusterMetric kind, double load, double margin)
{
  const PlumbJobReplay *replay = plan->model->replay;
  const double idle = count_idle_cores (plan) / replay->size.cores;
  const double least = plumb_allocation_get_least_wait (replay);
  PlumbAllocation needed;
  double gpus = 0;

  if (kind == PLUMB_CLUSTER_WAIT)
    return least
           + margin
                 * (plumb_allocate_size (replay, load,
                                         plan->cluster.planned_cores / replay->size.cores - idle)
                        .wait
                    - least);

  needed = plumb_allocate_for_wait (replay, load,
                                    least + (plan->cluster.objective_seconds - least) / margin);
  for (guint i = 0; i < replay->n_partitions; i++)
    gpus += needed.sizes[i] * replay->partitions[i].gpus;

  return kind == PLUMB_CLUSTER_GPUS    ? gpus
         : kind == PLUMB_CLUSTER_NODES ? (needed.size + idle) * replay->n_nodes
                                       : (needed.size + idle) * replay->size.cores;
}

/* The two margins mostly stand for the same chance, so only the wider one counts. */
static double
find_bound (const PlumbPlan *plan, PlumbClusterMetric kind, double load, gboolean is_upper)
{
  const PlumbJobReplay *replay = plan->model->replay;
  const double power = is_upper ? 1 : -1;
  const double by_load = evaluate (plan, kind, load * pow (replay->load_margin, power), 1);
  const double by_wait = evaluate (plan, kind, load, pow (replay->wait_margin, power));

  return is_upper ? fmax (by_load, by_wait) : fmin (by_load, by_wait);
}

double
plumb_cluster_plan_get_load (const PlumbPlan *plan, const PlumbLoad *load)
{
  const PlumbCapacityModel *model = plan->model;
  const guint metric = model->cluster_metrics[PLUMB_CLUSTER_SUBMITTED];
  const int position = plumb_basis_find_given (model->basis, metric);
  const PlumbWorkload *workload = &model->workloads[position];
  const PlumbForecast *forecast =
      plumb_scenario_get_forecast (plan->scenario, model->table->metrics[metric].name);
  const double today = workload->peaks[plumb_forecast_get_peak (forecast, workload)];

  return today > 0 ? load->values[position] / today : 0;
}

PlumbEstimate
plumb_cluster_plan_estimate (const PlumbPlan *plan, guint metric, const PlumbDemand *demand)
{
  const double load = plumb_cluster_plan_get_load (plan, &demand->load);
  const double low =
      demand->has_range ? plumb_cluster_plan_get_load (plan, &demand->low_load) : load;
  const double high =
      demand->has_range ? plumb_cluster_plan_get_load (plan, &demand->high_load) : load;
  const double top =
      demand->has_event_top ? plumb_cluster_plan_get_load (plan, &demand->cautious_load) : high;
  PlumbClusterMetric kind = 0;
  double value, upper;

  while (plan->model->cluster_metrics[kind] != metric)
    kind++;

  value = evaluate (plan, kind, load, 1);
  if (isinf (value))
    return (PlumbEstimate){ PLUMB_OUTCOME_OVERLOADED, NAN, NAN, NAN, NAN };

  upper = find_bound (plan, kind, fmax (high, load), TRUE);

  return (PlumbEstimate){ PLUMB_OUTCOME_REPLAYED, value,
                          find_bound (plan, kind, fmin (low, load), FALSE), upper,
                          top > high ? find_bound (plan, kind, top, TRUE) : upper };
}
