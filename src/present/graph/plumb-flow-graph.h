/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "present/graph/plumb-flow-types.h"

/* Waits for Graphviz. Fails only when cancelled. */
PlumbFlowGraph *plumb_flow_graph_new (const PlumbFlowRequest *request,
                                      GCancellable *cancellable,
                                      GError **error);
PlumbFlowGraph *plumb_flow_graph_ref (const PlumbFlowGraph *self);
void plumb_flow_graph_unref (PlumbFlowGraph *self);

/* The result's transitions belong to the graph. */
PlumbFlowItem plumb_flow_graph_get_item (const PlumbFlowGraph *self, PlumbHit hit);

/* The jobs of an item of the kind PLUMB_FLOW_CUTS. */
char *plumb_flow_graph_format_cuts (const PlumbFlowGraph *self, PlumbStayKind kind);

/* Selects whatever is drawn of @item, and lights what is next to it. */
void plumb_flow_graph_mark (const PlumbFlowGraph *self,
                            PlumbGraphMarks *marks,
                            const PlumbFlowItem *item);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PlumbFlowGraph, plumb_flow_graph_unref)
