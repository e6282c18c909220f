/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "metrics/capacity/plan/plumb-backtest.h"
#include "metrics/capacity/plan/plumb-plan.h"

/* Whole sentences about a plan, the same in the window, in reports and on the command line. */

/* The plan's answer in brief. @names is as in plumb-plan-words.h. */
char *plumb_describe_headline (const PlumbPlan *plan, const char *const *names);

/* The length of time over which each value is averaged. */
char *plumb_describe_window (const PlumbTable *table);

/* How far the forecast lies beyond the load that was observed. */
char *plumb_describe_reach (const PlumbPlan *plan);

char *plumb_describe_backtest (const PlumbBacktest *backtest);

/* How many replicas a pool has now, and how many it had at the most. */
char *plumb_describe_alive (const PlumbCensus *census);

/* What a pool leaves out, so as not to add one quantity twice. Empty if nothing. */
char *plumb_describe_repeats (const PlumbTable *table, const PlumbCensus *census);

/* The reasons to be careful with the estimate of @metric. There may be none. */
GStrv plumb_describe_caveats (const PlumbPlan *plan, guint metric);

GStrv plumb_describe_assumptions (const PlumbPlan *plan);
