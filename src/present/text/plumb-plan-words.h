/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "metrics/capacity/plan/plumb-backtest.h"
#include "metrics/capacity/plan/plumb-plan.h"

/* A plan in words, the same in the window, in reports and on the command line. Where a function
 * takes @names, they are what to call each metric; NULL stands for the full names. */

const char *plumb_word_name (const PlumbTable *table, const char *const *names, guint metric);

/* The same for use among other words, whose order a right-to-left name must not upset.
 * Returns @line. */
GString *plumb_word_append_name (GString *line,
                                 const PlumbTable *table,
                                 const char *const *names,
                                 guint metric);

const char *plumb_word_verdict (PlumbVerdict verdict);

/* Why there is no estimate; NULL where there is one. */
const char *plumb_word_reason (PlumbOutcome outcome);

const char *plumb_word_unit (const PlumbMetric *metric);
char *plumb_word_value (const PlumbTable *table, guint metric, double value);
char *plumb_word_range (const PlumbTable *table, guint metric, double low, double high);
char *plumb_word_share (double share);
char *plumb_word_factor (double factor);
char *plumb_word_day (double seconds);
char *plumb_word_date (const PlumbPlan *plan, double months);
char *plumb_word_forecast (const PlumbPlan *plan, guint position);

/* “Runs out 2 Mar 2027”; NULL if there is neither a date nor a growth factor. */
char *plumb_word_run_out (const PlumbPlan *plan, const PlumbResource *resource);

/* “5 replicas”, “3 × 16 GiB” or a plain amount. */
char *plumb_word_size (const PlumbPlan *plan, const PlumbResource *resource, double capacity);

/* What to buy or give back; NULL if nothing. */
char *plumb_word_advice (const PlumbPlan *plan, const PlumbResource *resource);

/* “132% · Short” */
char *plumb_word_use (const PlumbResource *resource);

/* The fit, with @separator before each workload's term. NULL where there is no straight one. */
char *plumb_word_formula (const PlumbCapacityModel *model,
                          const char *const *names,
                          guint metric,
                          const char *separator);

/* A line for each of the route's last steps; empty where there is no route. */
char *plumb_word_route (const PlumbCapacityModel *model, const char *const *names, guint metric);

/* NULL where the metric was not tested. */
char *plumb_word_backtest_error (const PlumbBacktest *backtest, guint metric);

/* The rest are whole sentences. */
char *plumb_describe_headline (const PlumbPlan *plan, const char *const *names);
char *plumb_describe_window (const PlumbTable *table);
char *plumb_describe_reach (const PlumbPlan *plan);
char *plumb_describe_backtest (const PlumbBacktest *backtest);
GStrv plumb_describe_caveats (const PlumbPlan *plan, guint metric);
GStrv plumb_describe_assumptions (const PlumbPlan *plan);
