/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "base/plumb-monitor.h"
#include "metrics/series/plumb-table.h"

typedef struct
{
  guint metric; /* PLUMB_NO_METRIC in the places that are left over. */
  float correlation;
} PlumbNeighbour;

/* For each metric of @table in turn, the @n_neighbours active ones that it correlates with most,
 * in either direction and by at least @min_correlation, the closest first. A metric that is not
 * active has none. O(metrics² × rows) time, and memory only for the answer. */
PlumbNeighbour *plumb_neighbours_find (const PlumbTable *table,
                                       guint n_neighbours,
                                       double min_correlation,
                                       const PlumbMonitor *monitor,
                                       GError **error);
