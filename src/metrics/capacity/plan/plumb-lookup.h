/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "io/plumb-number.h"
#include "metrics/series/plumb-table.h"

/* The indices of the metric called @pattern or, if there is none, of all whose names it matches,
 * with * for any text and ? for one character. Only the first @n_metrics take part in matching. */
GArray *plumb_lookup_match (const PlumbTable *table, guint n_metrics, const char *pattern);

/* Sets @error to say that nothing matches @pattern, naming a metric that comes close. */
void plumb_lookup_set_error (const PlumbTable *table, const char *pattern, GError **error);

/* Whether the metric is a share of something that ends at 100. */
gboolean plumb_metric_is_percentage (const PlumbMetric *metric);

/* Reads a quantity that a user typed for @metric. Bits become bytes or the
 * reverse, as the metric needs; a unit of another kind is refused. */
gboolean plumb_metric_parse_quantity (const PlumbMetric *metric,
                                      const char *text,
                                      double *value,
                                      GError **error);

/* The same in a table whose decimal mark may be known. */
gboolean plumb_metric_read_quantity (const PlumbMetric *metric,
                                     const char *text,
                                     PlumbDecimalMark mark,
                                     double *value,
                                     GError **error);
