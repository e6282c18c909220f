/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <gio/gio.h>

#include "present/graph/plumb-graph.h"

/* Places the nodes of a diagram from left to right, starting with the first, and routes its edges.
 * @notice is as for plumb_layout_arrange(). */
gboolean plumb_diagram_lay_out (PlumbGraph *graph,
                                GCancellable *cancellable,
                                char **notice,
                                GError **error);
