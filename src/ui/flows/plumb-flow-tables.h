/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "jobs/causes/plumb-job-times.h"
#include "present/graph/plumb-flow-graph.h"
#include "ui/widgets/plumb-listing-view.h"

/* The tables under a model's graph: its transitions, the jobs of what is selected, the resubmitted
 * jobs, the causes of failures, the waits of queues, the deviations of checked logs and the changes
 * in a comparison.
 *
 * Signals: item-chosen (const PlumbFlowItem *), jobs-chosen (PlumbField, const char *value) */
#define PLUMB_TYPE_FLOW_TABLES (plumb_flow_tables_get_type ())
G_DECLARE_FINAL_TYPE (PlumbFlowTables, plumb_flow_tables, PLUMB, FLOW_TABLES, AdwBin)

/* Each may be NULL. @traces are those of the logs, with the jobs that are cut off. */
void plumb_flow_tables_set_content (PlumbFlowTables *self,
                                    const PlumbFlowGraph *flow,
                                    const PlumbCauses *causes,
                                    const PlumbJobTimes *times,
                                    const PlumbTraces *traces);

/* Lists the jobs of @item, which may be nothing. If @comes_forward, that page is shown. */
void plumb_flow_tables_select (PlumbFlowTables *self,
                               const PlumbFlowItem *item,
                               gboolean comes_forward);

/* The table on show. */
PlumbListingView *plumb_flow_tables_get_current (PlumbFlowTables *self);
void plumb_flow_tables_start_search (PlumbFlowTables *self);
