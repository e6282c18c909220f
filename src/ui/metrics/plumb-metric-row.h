/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "ui/metrics/plumb-metric-set.h"

#include <gtk/gtk.h>

/* A node of the outline in the list. A metric has its name, a sparkline of its values and its best
 * fitness. A fold has an arrow, and the sparkline of the metric that stands for it. */
#define PLUMB_TYPE_METRIC_ROW (plumb_metric_row_get_type ())
G_DECLARE_FINAL_TYPE (PlumbMetricRow, plumb_metric_row, PLUMB, METRIC_ROW, GtkWidget)

void plumb_metric_row_set_node (PlumbMetricRow *self,
                                const PlumbMetricSet *metrics,
                                guint node,
                                gboolean is_open);
guint plumb_metric_row_get_node (PlumbMetricRow *self);

/* Whether @x, in the row's coordinates, is on a fold's arrow or before it. */
gboolean plumb_metric_row_is_on_arrow (PlumbMetricRow *self, double x);
