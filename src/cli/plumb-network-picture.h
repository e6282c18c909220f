/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "present/drawing/plumb-export.h"
#include "project/plumb-state.h"
#include "present/graph/plumb-network-graph.h"

/* Draws the network of @state, which must be settled, as the window would. @request has the look
 * and any opened service; the rest of it is taken from @state. @broken is NULL, or holds the
 * PlumbMembers of each relation to mark. */
gboolean plumb_network_picture_export (const PlumbState *state,
                                       PlumbNetworkRequest request,
                                       const GArray *broken,
                                       PlumbImageFormat format,
                                       const char *path,
                                       GError **error);
