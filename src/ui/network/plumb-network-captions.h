/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "present/graph/plumb-network-hits.h"

/* What the picture holds, such as “5 services · 6 links”. */
char *plumb_network_caption_graph (const PlumbNetworkGraph *graph);

/* The tooltip of what is at @hit. @notes may be NULL. */
char *plumb_network_caption_hit (const PlumbNetworkGraph *graph,
                                 const PlumbNotes *notes,
                                 const PlumbHit *hit);
