/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "metrics/relations/plumb-network.h"

/* The network for other graph tools, with full names. A pairwise invariant is an edge from its
 * input to its response; an overlay invariant is a node between its inputs and its response. */
char *plumb_network_to_dot (const PlumbNetwork *network);
char *plumb_network_to_graphml (const PlumbNetwork *network);
