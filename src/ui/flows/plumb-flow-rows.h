/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "present/graph/plumb-flow-graph.h"
#include "ui/widgets/plumb-row-table.h"

/* Jobs to list. Immutable. */
typedef struct
{
  GPtrArray *traces; /* Keeps alive what the items point to. */
  GArray *items;
} PlumbJobList;

/* The jobs that were learnt from and passed through @item, or that deviate there. For nothing, all
 * jobs, also those that are cut off. */
PlumbJobList *plumb_job_list_new (const PlumbFlowGraph *flow, const PlumbFlowItem *item);

/* Whether they are whole or not. */
PlumbJobList *plumb_job_list_new_resubmitted (const PlumbTraces *traces);
void plumb_job_list_unref (PlumbJobList *self);

extern const PlumbRowSource plumb_transition_rows; /* Of a PlumbFlowGraph. */
extern const PlumbRowSource plumb_deviation_rows;  /* Likewise. */
extern const PlumbRowSource plumb_job_rows;        /* Of a PlumbJobList. */
extern const PlumbRowSource plumb_black_hole_rows; /* Of PlumbBlackHoles. */

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PlumbJobList, plumb_job_list_unref)
