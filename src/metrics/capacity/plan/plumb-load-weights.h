/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "metrics/capacity/plan/plumb-plan.h"

/* Puts all workloads on one axis: the multiple of the plan's demand that would need as much of
 * what @fit estimates as they do. That is their sum under @weights, which has room for each. */
void plumb_plan_weigh_workloads (const PlumbPlan *plan, const PlumbFit *fit, double *weights);
