/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "present/graph/plumb-graph.h"
#include "present/graph/plumb-network-graph.h"

/* What a hit on a network's picture stands for: NULL, PLUMB_NO_INVARIANT or PLUMB_NO_METRIC if it
 * is nothing of that kind. */

/* The card of a service, or NULL. */
const PlumbGraphNode *plumb_network_graph_get_card_at (const PlumbNetworkGraph *self,
                                                       const PlumbHit *hit);

guint plumb_network_graph_get_invariant_at (const PlumbNetworkGraph *self, const PlumbHit *hit);

/* A host, or a label's value. Unlike a subnet, no one metric stands for it. */
const PlumbGraphGroup *plumb_network_graph_get_named_group_at (const PlumbNetworkGraph *self,
                                                               const PlumbHit *hit);

guint plumb_network_graph_get_metric_at (const PlumbNetworkGraph *self, const PlumbHit *hit);
