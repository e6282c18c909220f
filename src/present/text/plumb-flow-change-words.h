/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "jobs/automata/plumb-flow-comparison.h"

/* "Queue long", "All jobs" or "crash after run". */
char *plumb_flow_change_name_subject (const PlumbFlowChange *self);

/* "Failure rate", "Median wait" or "Share of starts". */
const char *plumb_flow_change_name_measure (const PlumbFlowChange *self);

/* "12%" or "2.5 h". */
char *plumb_flow_change_format_value (const PlumbFlowChange *self, PlumbSide side);

/* "Failure rate 4.1% → 31%". */
char *plumb_flow_change_describe (const PlumbFlowChange *self);

/* "Before: 4,012 jobs in 12 h from 2024-03-05 00:00:00 CET", and the same for after. */
char *plumb_flow_comparison_describe (const PlumbFlowComparison *self, const char *separator);

/* How many measures changed, or that none did. */
char *plumb_flow_comparison_summarise (const PlumbFlowComparison *self);
