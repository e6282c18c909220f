/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "metrics/capacity/plan/plumb-plan.h"
#include "metrics/cluster/plumb-allocation.h"

/* The jobs at @load, as a multiple of today's. The model must have a replay. */
double plumb_cluster_plan_get_load (const PlumbPlan *plan, const PlumbLoad *load);

/* For a metric whose fit says that it is replayed. That of the wait is on the scenario's cluster,
 * and that of cores, nodes and GPUs is what keeps the wait to its objective. */
PlumbEstimate plumb_cluster_plan_estimate (const PlumbPlan *plan,
                                           guint metric,
                                           const PlumbDemand *demand);
