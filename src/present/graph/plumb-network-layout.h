/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <gio/gio.h>

#include "present/graph/plumb-graph.h"

/* Gives the nodes of a map their places and the groups their radii: members on rings around their
 * anchor, and groups near those that they have edges to. Fails only when cancelled. */
gboolean plumb_network_lay_out (PlumbGraph *graph,
                                GCancellable *cancellable,

                                GError **error);
