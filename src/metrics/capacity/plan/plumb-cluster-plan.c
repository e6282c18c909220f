/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Takes a plan's questions about a cluster to the replay of its jobs, which knows sizes only as
 * multiples of the one in the log. */

#include "config.h"

#include "metrics/capacity/plan/plumb-cluster-plan.h"

/* A real scheduler's waits differ from the replay's by about this factor at the same load. */
#define WAIT_MARGIN 1.3

/* The cores that the user says there are, but that the jobs in the log waited in spite of. */
static double
count_idle_cores (const PlumbPlan *plan)
{
  const PlumbJobReplay *replay = plan->model->replay;

  return replay->is_full ? fmax (plan->cluster.installed_cores - replay->size.cores, 0) : 0;
}

static double
evaluate (const PlumbPlan *plan, PlumbClusterMetric kind, double load, double margin)
{
  const PlumbCapacityModel *model = plan->model;
  const PlumbJobReplay *replay = model->replay;
  const double idle = count_idle_cores (plan);
  double size;

  if (kind == PLUMB_CLUSTER_WAIT)
    return margin
           * plumb_job_replay_get_wait (replay, load,
                                        (plan->cluster.planned_cores - idle) / replay->size.cores);

  size = plumb_job_replay_find_size (replay, load, plan->cluster.objective_seconds);

  return kind == PLUMB_CLUSTER_CORES   ? size * replay->size.cores + idle
         : kind == PLUMB_CLUSTER_NODES ? (size + idle / replay->size.cores) * replay->n_nodes
                                       : size * replay->size.gpus;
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

  return load->values[position] / workload->peaks[plumb_forecast_get_peak (forecast, workload)];
}

PlumbEstimate
plumb_cluster_plan_estimate (const PlumbPlan *plan, guint metric, const PlumbDemand *demand)
{
  const double doubt = 1 + plan->model->replay->doubt;
  const double load = plumb_cluster_plan_get_load (plan, &demand->load);
  const double low =
      demand->has_range ? plumb_cluster_plan_get_load (plan, &demand->low_load) : load;
  const double high =
      demand->has_range ? plumb_cluster_plan_get_load (plan, &demand->high_load) : load;
  const double top =
      demand->has_event_top ? plumb_cluster_plan_get_load (plan, &demand->cautious_load) : high;
  PlumbClusterMetric kind = 0;
  double value;

  while (plan->model->cluster_metrics[kind] != metric)
    kind++;

  value = evaluate (plan, kind, load, 1);
  if (isinf (value))
    return (PlumbEstimate){ PLUMB_OUTCOME_OVERLOADED, NAN, NAN, NAN, NAN };

  return (PlumbEstimate){ PLUMB_OUTCOME_REPLAYED, value,
                          evaluate (plan, kind, fmin (low, load) / doubt, 1 / WAIT_MARGIN),
                          evaluate (plan, kind, fmax (high, load) * doubt, WAIT_MARGIN),
                          evaluate (plan, kind, fmax (top, load) * doubt, WAIT_MARGIN) };
}
