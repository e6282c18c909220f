/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "io/plumb-number.h"
#include "metrics/series/plumb-table.h"

/* The unit in which to show the metric's values, such as “GiB” for one called “used_gib”. It is
 * NULL where neither the data nor the name gives one, and is never freed before the metric. */
const char *plumb_metric_get_unit (const PlumbMetric *metric);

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
