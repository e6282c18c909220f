/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "present/text/plumb-row-names.h"
#include "ui/metrics/plumb-metric-set.h"

#include <gtk/gtk.h>

/* A metric in the list: its name, a sketch of its values and its best fitness. */
#define PLUMB_TYPE_METRIC_ROW (plumb_metric_row_get_type ())
G_DECLARE_FINAL_TYPE (PlumbMetricRow, plumb_metric_row, PLUMB, METRIC_ROW, GtkWidget)

/* @names are those of the same table, or NULL while they are not known. */
void plumb_metric_row_set_metric (PlumbMetricRow *self,
                                  const PlumbMetricSet *metrics,
                                  PlumbRowNames *names,
                                  guint metric);
