/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "ui/metrics/plumb-metric-set.h"

/* Its kind, spread, lifetime and gaps, in one line. */
char *plumb_metric_describe (const PlumbTable *table, const PlumbMetric *metric);

/* Why a metric has no invariants of its own. NULL if it has some. */
char *plumb_metric_explain (const PlumbMetricSet *metrics, guint metric);

/* "99.2% with a, b": tells one of @metric's invariants from the others. */
char *plumb_metric_name_invariant (const PlumbMetricSet *metrics,
                                   guint metric,
                                   const PlumbRelation *invariant);

/* A time, or a row's number where there is no clock; and two of them. */
char *plumb_format_position (gboolean has_clock, double seconds);
char *plumb_format_period (gboolean has_clock, double from_seconds, double to_seconds);

/* The period from @first_row up to, but without, @end_row. */
char *plumb_format_rows (const PlumbTable *table, guint first_row, guint end_row);
