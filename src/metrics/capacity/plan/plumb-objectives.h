/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "metrics/capacity/plan/plumb-plan.h"

/* Whether a limit on @metric is an objective. */
gboolean plumb_plan_is_objective (const PlumbPlan *plan, guint metric);

/* For an objective that has a cause: that metric as a resource, with the value at which
 * the objective breaks under the scenario's capacities as its limit. That is 0 if it always does.
 */
PlumbResource plumb_objective_get_stand_in (const PlumbResource *self, const PlumbPlan *plan);

/* Finds the cause of each objective among @resources, and tightens its target. */
void plumb_objectives_bind (GArray *resources, const PlumbPlan *plan);
