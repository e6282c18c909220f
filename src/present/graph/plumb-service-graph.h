/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <gio/gio.h>

#include "metrics/relations/plumb-service-links.h"
#include "present/graph/plumb-graph.h"

/* A card for each service that has metrics that vary, with the service as its item, and an edge for
 * each link, at the link's index. Very many services are dots instead. Of very many links, only the
 * main ones have an edge.
 * @node_of_service gets PLUMB_GRAPH_NONE for a service without a card. */
PlumbGraph *plumb_service_graph_new (const PlumbServiceLinks *links, guint *node_of_service);

/* Places the linked cards by their main links, and the others in rows below them. Fails only when
 * cancelled. */
gboolean plumb_service_graph_lay_out (PlumbGraph *graph, GCancellable *cancellable, GError **error);
