/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "metrics/capacity/plan/plumb-backtest.h"
#include "metrics/capacity/plan/plumb-plan.h"
#include "present/tables/plumb-listing.h"

/* What a plan can say about one metric. Its listings differ in which facts they show. */
typedef enum
{
  PLUMB_FACT_NAME,
  PLUMB_FACT_NAME_AND_CAVEATS,
  PLUMB_FACT_VALUE,
  PLUMB_FACT_RANGE,
  PLUMB_FACT_ESTIMATE, /* The value, with its range as the detail. */
  PLUMB_FACT_NEED,     /* Like the estimate, but with a resource's growth over time. */
  PLUMB_FACT_NEED_OR_REASON,
  PLUMB_FACT_PEAK,
  PLUMB_FACT_PEAK_AND_NEED, /* With how far the need exceeds it. */
  PLUMB_FACT_OUTLOOK,       /* A resource's use, date and advice, or else the estimate. */
  PLUMB_FACT_BACKTEST_ERROR,
  PLUMB_FACT_BACKTEST_ERROR_AND_COVERAGE,

  /* Only a resource has these. */
  PLUMB_FACT_USE,
  PLUMB_FACT_CAPACITY,
  PLUMB_FACT_FACTOR,
  PLUMB_FACT_BREAKING_LOAD,
  PLUMB_FACT_DATE,
  PLUMB_FACT_ADVICE,
  PLUMB_FACT_PRICE,
} PlumbPlanFact;

/* @backtest may be NULL, and @names is as in plumb-plan-words.h. */
PlumbCell plumb_plan_get_cell (const PlumbPlan *plan,
                               const PlumbBacktest *backtest,
                               const char *const *names,
                               guint metric,
                               PlumbPlanFact fact);

/* A value in the unit of @metric, with its range as the detail. */
PlumbCell plumb_cell_of_estimate (const PlumbTable *table, guint metric, PlumbEstimate estimate);

PlumbGauge plumb_resource_get_gauge (const PlumbResource *resource);

/* The tone of the plan's worst verdict. */
PlumbTone plumb_plan_get_tone (const PlumbPlan *plan);
