/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "base/plumb-monitor.h"
#include "metrics/relations/plumb-network.h"

/* Proposes relations between parts of a network that its @invariants leave apart. The array holds
 * PlumbMembers: a response, and the inputs that it is most likely a cost of. Each subnet responds
 * at most once, and always through the same member. */
GArray *plumb_partners_propose (const PlumbTable *table,
                                const GPtrArray *invariants,
                                const gboolean *is_representative,
                                guint max_inputs,
                                const PlumbMonitor *monitor,
                                GError **error);

/* The metric that @metric is most likely a cost of, or PLUMB_NO_METRIC. */
guint plumb_partners_choose_load (const PlumbTable *table, guint metric);
