/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "metrics/capacity/plan/plumb-backtest.h"
#include "metrics/capacity/plan/plumb-plan.h"
#include "present/tables/plumb-listing.h"

/* The tables of a plan. @names is as in plumb-plan-words.h, and any @backtest may be NULL. Where
 * there is a @max_rows, rows past it are only counted. */

PlumbListing *plumb_listing_of_workloads (const PlumbPlan *plan, const char *const *names);
PlumbListing *plumb_listing_of_resources (const PlumbPlan *plan,
                                          const char *const *names,
                                          guint max_rows);

/* The metrics that follow the workloads, whether they have a limit or not. */
PlumbListing *plumb_listing_of_estimates (const PlumbPlan *plan,
                                          const PlumbBacktest *backtest,
                                          const char *const *names,
                                          guint max_rows);

/* A column for each of @plans, which share a model: the workloads, then the resources or, where no
 * limits are set, the estimates. */
PlumbListing *plumb_listing_of_scenarios (const GPtrArray *plans,
                                          const char *const *names,
                                          guint max_rows);

PlumbListing *plumb_listing_of_backtest (const PlumbBacktest *backtest);

/* Two columns: every fact about one metric. */
PlumbListing *plumb_listing_of_facts (const PlumbPlan *plan,
                                      const PlumbBacktest *backtest,
                                      const char *const *names,
                                      guint metric);

PlumbGauge plumb_resource_get_gauge (const PlumbResource *resource);

/* That of the worst verdict. */
PlumbTone plumb_plan_get_tone (const PlumbPlan *plan);
