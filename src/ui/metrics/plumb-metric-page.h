/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "ui/metrics/plumb-metric-set.h"
#include "ui/shell/plumb-view.h"

/* The selected metric: its facts, and a chart of one of its invariants or of its replicas. */
#define PLUMB_TYPE_METRIC_PAGE (plumb_metric_page_get_type ())
G_DECLARE_FINAL_TYPE (PlumbMetricPage, plumb_metric_page, PLUMB, METRIC_PAGE, PlumbView)

/* @metrics is borrowed until the next call. With PLUMB_NO_METRIC, the page lets go of it. */
void plumb_metric_page_show (PlumbMetricPage *self, const PlumbMetricSet *metrics, guint metric);

/* Turns to the selected invariant, if it is one of the metric's. */
void plumb_metric_page_follow_selection (PlumbMetricPage *self);
