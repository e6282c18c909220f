/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "base/plumb-monitor.h"
#include "metrics/series/plumb-table.h"

/* Appends what people read and exporters leave out, wherever the metrics from @first_metric on have
 * its makings: means and percentiles of histograms, error shares, user plus system time, and cores
 * in use. Buckets become ingredients, unless it @keeps_buckets. Fails only when cancelled.
 *
 * The table must be indexed. If those metrics are services' totals, what was derived for their
 * replicas before gets the new metrics as its totals. */
gboolean plumb_derive (PlumbTable *table,
                       guint first_metric,
                       gboolean keeps_buckets,
                       const PlumbMonitor *monitor,
                       GError **error);
