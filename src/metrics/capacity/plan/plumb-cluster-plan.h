/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "metrics/capacity/plan/plumb-demand.h"
#include "metrics/capacity/plan/plumb-limits.h"
#include "metrics/cluster/plumb-allocation.h"

/* What a scenario says of a cluster whose jobs are replayed. It borrows the model. */
typedef struct
{
  const PlumbCapacityModel *model;
  double todays_submissions; /* The peak that the forecast starts from. */
  double installed_cores, planned_cores;
  double objective_seconds; /* For the mean wait. */
} PlumbClusterPlan;

/* @model must have a replay. */
void plumb_cluster_plan_init (PlumbClusterPlan *self,
                              const PlumbCapacityModel *model,
                              const PlumbScenario *scenario,
                              const PlumbLimits *limits);

/* The jobs at @load, as a multiple of today's. */
double plumb_cluster_plan_get_load (const PlumbClusterPlan *self, const PlumbLoad *load);

/* The scenario's cluster, as a multiple of the one that the jobs ran on. */
double plumb_cluster_plan_get_size (const PlumbClusterPlan *self);

/* FALSE if jobs wait longer than the objective even for idle nodes. The need is then what leaves no
 * queue. The replay must hold. */
gboolean plumb_cluster_plan_can_keep_wait (const PlumbClusterPlan *self);

/* For a metric whose fit says that it is replayed. That of the wait is on the scenario's cluster,
 * and that of cores, nodes and GPUs is what keeps the wait to its objective. */
PlumbEstimate plumb_cluster_plan_estimate (const PlumbClusterPlan *self,
                                           guint metric,
                                           const PlumbDemand *demand);
