/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "metrics/relations/plumb-service-links.h"

/* The network for other graph tools, with full names. A pairwise invariant is an edge from its
 * input to its response; an overlay invariant is a node between its inputs and its response. */
char *plumb_network_to_dot (const PlumbNetwork *network);
char *plumb_network_to_graphml (const PlumbNetwork *network);

/* The services that have metrics that vary, and all links between them. */
char *plumb_service_links_to_dot (const PlumbServiceLinks *links);
char *plumb_service_links_to_graphml (const PlumbServiceLinks *links);
