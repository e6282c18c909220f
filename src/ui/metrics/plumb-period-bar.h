/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "ui/shell/plumb-view.h"
#include "ui/widgets/chart/plumb-chart-view.h"

/* The bar under a chart of the project's metrics. It keeps the chart's selected period in step with
 * the window's selection, and offers actions on that period. */
#define PLUMB_TYPE_PERIOD_BAR (plumb_period_bar_get_type ())
G_DECLARE_FINAL_TYPE (PlumbPeriodBar, plumb_period_bar, PLUMB, PERIOD_BAR, PlumbView)

PlumbPeriodBar *plumb_period_bar_new (PlumbView *parent, PlumbChartView *chart_view);
