/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "present/graph/plumb-network-graph.h"

void plumb_network_graph_make_keys (PlumbNetworkGraph *self);

/* Fails unless @earlier has each node, in the same group, and not many more. */
gboolean plumb_network_graph_inherit_places (PlumbNetworkGraph *self,
                                             const PlumbNetworkGraph *earlier);
