/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "base/plumb-monitor.h"
#include "metrics/services/plumb-grouping.h"

/* Appends each service's totals and its count of live replicas. The table's measured metrics are
 * the series of @grouping. */
gboolean plumb_totals_append (PlumbTable *table,
                              const PlumbGrouping *grouping,
                              const PlumbMonitor *monitor,
                              GError **error);

/* Whether a service's total is the sum of its replicas, even if it was derived from other totals.
 */
gboolean plumb_total_is_sum (const PlumbMetric *total);
