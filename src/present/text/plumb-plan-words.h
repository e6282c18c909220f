/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "metrics/capacity/plan/plumb-backtest.h"
#include "metrics/capacity/plan/plumb-plan.h"

/* A plan in words, the same in the window, in reports and on the command line. Where a function
 * takes @names, they are what to call each metric; NULL stands for the full names. */

const char *plumb_word_name (const PlumbTable *table, const char *const *names, guint metric);

/* Appends that name to @line and returns @line. A name from @names is isolated, so that one written
 * from right to left does not reorder the words around it. */
GString *plumb_word_append_name (GString *line,
                                 const PlumbTable *table,
                                 const char *const *names,
                                 guint metric);

/* That name as a new string, ready to stand within a sentence. */
char *plumb_word_dup_name (const PlumbTable *table, const char *const *names, guint metric);

const char *plumb_word_verdict (PlumbVerdict verdict);

/* Why there is no estimate; NULL where there is one. */
const char *plumb_word_reason (PlumbOutcome outcome);

const char *plumb_word_unit (const PlumbMetric *metric);
char *plumb_word_value (const PlumbTable *table, guint metric, double value);
char *plumb_word_range (const PlumbTable *table, guint metric, double low, double high);
char *plumb_word_share (double share);
char *plumb_word_miss (double share); /* With its sign: “+12%”. */
char *plumb_word_factor (double factor);
char *plumb_word_day (double seconds);
char *plumb_word_date (const PlumbPlan *plan, double months);
char *plumb_word_forecast (const PlumbPlan *plan, guint position);

/* “Runs out 2 Mar 2027”; NULL if there is neither a date nor a growth factor. */
char *plumb_word_run_out (const PlumbPlan *plan, const PlumbResource *resource);

/* The workloads at @factor times the plan's demand: “requests = 1.2k/s”, or the factor itself if
 * there are several. */
char *plumb_word_load (const PlumbPlan *plan, const char *const *names, double factor);

/* “5 replicas”, “3 × 16 GiB” or a plain amount. */
char *plumb_word_size (const PlumbPlan *plan, const PlumbResource *resource, double capacity);

/* What to buy or give back; NULL if nothing. */
char *plumb_word_advice (const PlumbPlan *plan,
                         const char *const *names,
                         const PlumbResource *resource);

/* “132% · Short” */
char *plumb_word_use (const PlumbResource *resource);

/* The fit, with @separator before each workload's term. NULL unless the fit is linear. */
char *plumb_word_formula (const PlumbCapacityModel *model,
                          const char *const *names,
                          guint metric,
                          const char *separator);

/* How the workloads lead to @metric through other metrics: a line for each of the last steps.
 * Empty where there is no such route. */
char *plumb_word_route (const PlumbCapacityModel *model, const char *const *names, guint metric);

/* NULL where the metric was not tested. */
char *plumb_word_backtest_error (const PlumbBacktest *backtest, guint metric);
