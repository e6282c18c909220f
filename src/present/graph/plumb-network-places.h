/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "present/graph/plumb-graph.h"
#include "project/network/plumb-network-pins.h"

/* Finds the nodes of a map by their keys, which stay the same from one map to the next. That lets
 * a node keep the place where the user pinned it, or where an earlier map had it. */
typedef struct _PlumbNetworkPlaces PlumbNetworkPlaces;

/* @keys has one for each node. Both it and @graph must outlive the result. */
PlumbNetworkPlaces *plumb_network_places_new (PlumbGraph *graph, GStrv keys);
void plumb_network_places_free (PlumbNetworkPlaces *self);

/* Puts each node where it is in @earlier. Fails unless that has each node, in the same group, and
 * not many more. */
gboolean plumb_network_places_inherit (PlumbNetworkPlaces *self, const PlumbNetworkPlaces *earlier);

/* The graph with its nodes moved to @pins, which may be NULL. */
PlumbGraph *plumb_network_places_apply_pins (const PlumbNetworkPlaces *self,
                                             const PlumbNetworkPins *pins);
