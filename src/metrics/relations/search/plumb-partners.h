/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "base/plumb-monitor.h"
#include "metrics/relations/plumb-network.h"

typedef struct
{
  PlumbMembers members; /* A response, and the inputs that it is most likely a cost of, if any. */
  guint closest;        /* The one input that explains most, or PLUMB_NO_METRIC. */
  gboolean is_close;    /* That input explains nearly all. */
} PlumbPartners;

/* Proposes relations between the subnets of @invariants. The array holds
 * PlumbPartners. Each subnet responds
 * at most once, and always through the same member. */
GArray *plumb_partners_propose (const PlumbTable *table,
                                const GPtrArray *invariants,
                                const gboolean *is_representative,
                                guint max_inputs,
                                const PlumbMonitor *monitor,
                                GError **error);

/* The metric that @metric is most likely a cost of, or PLUMB_NO_METRIC. */
guint plumb_partners_choose_load (const PlumbTable *table, guint metric);
