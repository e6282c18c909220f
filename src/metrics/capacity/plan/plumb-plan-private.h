/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "metrics/capacity/plan/plumb-limits.h"
#include "metrics/capacity/plan/plumb-plan.h"

/* The PlumbResource of a plan that is complete but for them: those that are short, those at risk,
 * then the rest, each in the order in which they run out. */
GArray *plumb_plan_assess_resources (const PlumbPlan *plan, const PlumbLimits *limits);

/* Sets the growth factor and the date at which @resource meets its target. */
void plumb_resource_find_run_outs (PlumbResource *resource, const PlumbPlan *plan);
