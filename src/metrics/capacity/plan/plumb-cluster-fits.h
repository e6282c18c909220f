/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "metrics/cluster/plumb-cluster-samples.h"
#include "metrics/cluster/plumb-job-replay.h"
#include "metrics/series/plumb-table.h"

/* Writes the index of each PlumbClusterMetric, or PLUMB_NO_METRIC. */
void plumb_cluster_find_metrics (const PlumbTable *table, guint *metrics);

/* If a cluster's submissions are given, empties the PlumbFit of its other metrics, and has each say
 * where its answer lies or why there is none. Returns whether @replay, which may be NULL, applies.
 */
gboolean plumb_cluster_fits_replace (GArray *fits,
                                     const PlumbTable *table,
                                     const guint *metrics,
                                     const PlumbJobReplay *replay);
