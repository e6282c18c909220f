/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "metrics/capacity/plan/plumb-setup.h"
#include "metrics/series/plumb-table.h"

/* The metrics of @table, at the same indices, and after them sums of them:
 *
 * First a total for each processor time that comes in a user and a system part. A limit is on the
 * two together, and their sum is far less noisy, since the kernel splits it by sampling.
 *
 * Then each PlumbReplicaPool of @pools, whose PlumbCensus is appended to @censuses. */
PlumbTable *plumb_sums_append (PlumbTable *table,
                               const GArray *pools,
                               GPtrArray *censuses,
                               GError **error);

/* The indices of the metrics that a pool of @pattern is made from, in a table with such sums. */
GArray *plumb_sums_match_replicas (const PlumbTable *table,
                                   guint first_total,
                                   guint first_pool,
                                   const char *pattern);
