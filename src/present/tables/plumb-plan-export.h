/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "io/plumb-json-writer.h"
#include "metrics/capacity/plan/plumb-backtest.h"
#include "metrics/capacity/plan/plumb-plan.h"

/* Each writes the members of an object that the caller has begun. @backtest may be NULL. */
void plumb_plan_write_json (const PlumbPlan *plan,
                            const PlumbBacktest *backtest,
                            PlumbJsonWriter *json);
void plumb_backtest_write_json (const PlumbBacktest *backtest, PlumbJsonWriter *json);

/* A row for each metric, the resources first. */
char *plumb_plan_to_csv (const PlumbPlan *plan, const PlumbBacktest *backtest);
