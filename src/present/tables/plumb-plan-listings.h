/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "metrics/capacity/plan/plumb-backtest.h"
#include "metrics/capacity/plan/plumb-plan.h"
#include "present/tables/plumb-listing.h"

/* The listings of a plan. @names is as in plumb-plan-words.h, and a @backtest that comes with a
 * plan may be NULL. A listing only borrows its arguments, so they must outlive it. */

PlumbListing *plumb_listing_of_workloads (const PlumbPlan *plan, const char *const *names);
PlumbListing *plumb_listing_of_resources (const PlumbPlan *plan, const char *const *names);

/* The metrics that follow the workloads, whether they have a limit or not. */
PlumbListing *plumb_listing_of_estimates (const PlumbPlan *plan,
                                          const PlumbBacktest *backtest,
                                          const char *const *names);

/* A column for each of @plans, which share a model. The rows are the workloads, any total cost,
 * then the resources or, where no limits are set, the estimates. */
PlumbListing *plumb_listing_of_scenarios (const PlumbPlan *const *plans,
                                          guint n_plans,
                                          const char *const *names);

PlumbListing *plumb_listing_of_backtest (const PlumbBacktest *backtest);

/* Every fact about one metric, each a label and a value. It has no headings. */
PlumbListing *plumb_listing_of_facts (const PlumbPlan *plan,
                                      const PlumbBacktest *backtest,
                                      const char *const *names,
                                      guint metric);
