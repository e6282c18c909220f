/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "metrics/relations/plumb-network.h"

#define PLUMB_ROUTE_DIRECT (G_MAXUINT - 2)

/* An invariant, solved for one of its members. */
typedef struct
{
  guint metric;
  guint invariant; /* Its index in the network, or PLUMB_ROUTE_DIRECT. */
} PlumbRouteStep;

/* How the invariants lead from the given metrics to the others. */
typedef struct _PlumbRoutes PlumbRoutes;

PlumbRoutes *plumb_routes_new (PlumbNetwork *network, const guint *given, guint n_given);
void plumb_routes_free (PlumbRoutes *self);

/* If no route reaches @metric yet, starts one there with a direct step. */
void plumb_routes_add_direct (PlumbRoutes *self, guint metric);

/* The PlumbRouteStep that lead to @metric, each after those that it needs. Empty for a metric that
 * is given, is out of the invariants' reach, or is not in the network. */
GArray *plumb_routes_trace (const PlumbRoutes *self, guint metric);
