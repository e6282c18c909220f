/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <adwaita.h>

#include "present/drawing/plumb-export.h"
#include "present/graph/plumb-network-graph.h"
#include "project/network/plumb-network-pins.h"

/* A network to look around in. It is laid out in a worker, once the widget is shown. Metrics and
 * invariants are given by their indices in the network.
 *
 * Signals: metric-selected (const char *name), with NULL for a click on nothing
 *          invariant-selected (guint index)
 *          service-selected (guint service), as plumb_table_get_owner() numbers it
 *          pinned (const char *key, double x, double y), if it has been given pins
 *          menu (const char *key), which returns a GMenuModel for what is selected, or NULL; the
 *          key is NULL unless that is a node
 *          laid-out () */
#define PLUMB_TYPE_NETWORK_MAP (plumb_network_map_get_type ())
G_DECLARE_FINAL_TYPE (PlumbNetworkMap, plumb_network_map, PLUMB, NETWORK_MAP, AdwBin)

/* @network may be NULL. Another network clears all that is lit and selected. */
void plumb_network_map_set_network (PlumbNetworkMap *self, PlumbNetwork *network);

/* NULL until the network is laid out. */
const PlumbNetworkGraph *plumb_network_map_get_graph (PlumbNetworkMap *self);

/* Each lights invariants or marks them as broken, fades the rest, and brings them into view. The
 * arrays hold PlumbMembers. Where no invariant has those members, the members alone are marked. */
void plumb_network_map_show_route (PlumbNetworkMap *self, const GArray *steps);
void plumb_network_map_show_broken (PlumbNetworkMap *self, const GArray *broken);

/* Lights @metrics, which holds guint and may be NULL. */
void plumb_network_map_show_matches (PlumbNetworkMap *self, GArray *metrics);

/* Selects @invariant or, if that is PLUMB_NO_INVARIANT, @metric with its neighbours. */
void plumb_network_map_select (PlumbNetworkMap *self, guint metric, guint invariant);
void plumb_network_map_reveal_selection (PlumbNetworkMap *self);

/* From this call on, the user can move nodes. @pins may be NULL. */
void plumb_network_map_set_pins (PlumbNetworkMap *self, PlumbNetworkPins *pins);

/* @look may be NULL. Also takes up the names that the user has given to metrics since. */
void plumb_network_map_set_look (PlumbNetworkMap *self, PlumbNetworkLook *look);

/* As in PlumbNetworkRequest. */
void plumb_network_map_set_whole (PlumbNetworkMap *self, gboolean is_whole);

/* Shows the metrics of the service of that @name, or for NULL all services from outside. */
void plumb_network_map_open_service (PlumbNetworkMap *self, const char *name);

/* The name of the service whose card is selected, or NULL. */
const char *plumb_network_map_get_selected_service (PlumbNetworkMap *self);

void plumb_network_map_set_collapses_subnets (PlumbNetworkMap *self, gboolean collapses);
void plumb_network_map_export (PlumbNetworkMap *self, PlumbImageFormat format);
