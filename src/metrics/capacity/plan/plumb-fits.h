/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "metrics/relations/fit/plumb-fit.h"
#include "metrics/relations/plumb-network.h"

/* A PlumbFit for each metric of @table, which begins with the metrics of @network. Those that are
 * given only say so. With @earlier fits, only the metrics that followed there are tried, and they
 * keep their latest shift. Fails only when cancelled. */
GArray *plumb_fits_new (const PlumbBasis *basis,
                        const PlumbTable *table,
                        const PlumbNetwork *network,
                        const PlumbFit *earlier,
                        const PlumbMonitor *monitor,
                        GError **error);

/* The metrics of @table that follow the given ones, the closest first, and without duplicates. */
GArray *plumb_fits_list_followers (const PlumbFit *fits, const PlumbTable *table);
