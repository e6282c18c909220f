/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "metrics/capacity/plan/plumb-plan.h"

/* Workloads' forecasts and events in words, the same in the window, in reports and on the command
 * line. */

/* The planner's name for @event, or one that says what is known of it. */
const char *plumb_word_event_name (const PlumbPlanEvent *event);
const char *plumb_word_event_status (PlumbEventStatus status);

/* The name of @edit or, if it has none, one that no event of @scenario has. */
char *plumb_word_free_event_name (const PlumbScenario *scenario, const PlumbEventEdit *edit);

/* “26 Nov 2027, 3 days” */
char *plumb_word_event_days (const PlumbPlanEvent *event);

/* “2.2× a busy day”, for the workload at @position. */
char *plumb_word_event_height (const PlumbPlanEvent *event, guint position);

/* What the trend of the workload at @position rests on. Empty if it has none. */
char *plumb_describe_trend (const PlumbPlan *plan, guint position);

/* How the trend was tested, or why it could not be. */
const char *plumb_describe_trend_backtest (const PlumbTrendBacktest *backtest);

/* Names the first event within the horizon that takes @resource over its target. NULL for none. */
char *plumb_describe_event_risk (const PlumbPlan *plan, const PlumbResource *resource);

/* How a metric whose drift is rising does so. */
char *plumb_describe_rise (const PlumbTable *table, guint metric, const PlumbFit *fit);
