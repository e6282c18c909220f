/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "metrics/capacity/plan/plumb-setup.h"
#include "metrics/series/plumb-table.h"

/* The metrics of @table, at the same indices, and after them the sum of each PlumbReplicaPool of
 * @pools, whose PlumbCensus is appended to @censuses. */
PlumbTable *plumb_pools_append (PlumbTable *table,
                                const GArray *pools,
                                GHashTable *censuses,
                                GError **error);
