/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "metrics/capacity/plan/plumb-plan.h"
#include "present/chart/plumb-chart.h"

/* The history of the workload at @position, its forecast with the range, and its events. @name
 * titles an export. The plan's table must have a clock. */
PlumbChart *plumb_demand_chart_new (const PlumbPlan *plan, guint position, const char *name);
