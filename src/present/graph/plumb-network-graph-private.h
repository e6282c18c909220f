/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "present/graph/plumb-network-graph.h"

/* Makes the graph and its keys, of the invariants that are shown and their members. */
void plumb_network_graph_add_metrics (PlumbNetworkGraph *self);
