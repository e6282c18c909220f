/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "jobs/automata/plumb-flow-comparison.h"
#include "project/plumb-project.h"

/* Questions about the project's jobs, and their answers. They are a way of looking, so they are
 * neither stored nor undone. */

/* A double: the Unix seconds at which to divide the logs, or NaN for their middle. NULL while
 * nothing is compared. */
extern const PlumbPart plumb_part_flow_split;

/* A PlumbFlowComparison: with the checked logs if there are any, or else of the two periods. */
extern const PlumbPart plumb_part_flow_comparison;

/* The PlumbModel of its jobs, as learnt and with the edits applied. */
extern const PlumbPart plumb_part_learnt_compared_model;
extern const PlumbPart plumb_part_compared_model;

/* A symbol such as "user:ann", and the PlumbTraces of the jobs that have it. */
extern const PlumbPart plumb_part_chosen_symbol;
extern const PlumbPart plumb_part_chosen_traces;

/* Each does nothing if that is asked already. NULL withdraws the question. */
void plumb_flows_ask_split (PlumbProject *project, const double *seconds);
void plumb_flows_choose_jobs (PlumbProject *project, const char *symbol);
