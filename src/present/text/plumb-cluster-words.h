/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "metrics/capacity/plan/plumb-plan.h"

/* The answer in nodes and waiting time, or why there is none. NULL if the plan is for no cluster.
 */
char *plumb_describe_cluster (const PlumbPlan *plan);

/* Adds what there is to know about the estimate of @metric, if it is a cluster's. */
void plumb_describe_replay (const PlumbPlan *plan, guint metric, GPtrArray *sentences);

/* What a replay takes for granted. NULL if the plan rests on none. */
char *plumb_describe_replay_assumptions (const PlumbPlan *plan);
