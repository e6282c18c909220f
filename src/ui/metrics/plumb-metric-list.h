/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "ui/metrics/plumb-metric-set.h"

#include <adwaita.h>

/* The outline of the metrics, with folds that a click, Enter or the arrow keys open and close.
 *
 * Signals: node-chosen (guint node), when the user has selected another row;
 *          node-opened, when the user asks for the selected row's page. */
#define PLUMB_TYPE_METRIC_LIST (plumb_metric_list_get_type ())
G_DECLARE_FINAL_TYPE (PlumbMetricList, plumb_metric_list, PLUMB, METRIC_LIST, AdwBin)

/* Lists the @matches among @metrics, which is borrowed. Call it whenever that changes. */
void plumb_metric_list_show (PlumbMetricList *self, const PlumbMetricSet *metrics, GArray *matches);

/* Unfolds, selects and scrolls to @node, without a signal. It may be PLUMB_NO_NODE. */
void plumb_metric_list_select (PlumbMetricList *self, guint node);

/* Selects the first metric on show, as the user would. */
void plumb_metric_list_choose_first (PlumbMetricList *self);
