/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "metrics/capacity/plan/plumb-plan.h"
#include "present/chart/plumb-chart.h"

typedef enum
{
  PLUMB_PLAN_CHART_BY_LOAD,
  PLUMB_PLAN_CHART_OVER_TIME,
} PlumbPlanChartKind;

extern const char *const plumb_plan_chart_kind_names[];

/* The kind of chart to show first for @metric. */
PlumbPlanChartKind plumb_plan_chart_choose (const PlumbPlan *plan, guint metric);

/* The history of @metric, its forecast with the range, and its limit. @name titles an export. */
PlumbChart *plumb_plan_chart_new (const PlumbPlan *plan,
                                  guint metric,
                                  const char *name,
                                  PlumbPlanChartKind kind);
