/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "ui/capacity/plumb-planner.h"
#include "ui/widgets/chart/plumb-chart-view.h"

#include <adwaita.h>

/* What goes under a workload's demand chart: its events, and its trend's backtest. */
#define PLUMB_TYPE_DEMAND_PANEL (plumb_demand_panel_get_type ())
G_DECLARE_FINAL_TYPE (PlumbDemandPanel, plumb_demand_panel, PLUMB, DEMAND_PANEL, AdwBin)

/* While the panel is shown, events can also be opened, moved and marked out on @chart_view. */
void plumb_demand_panel_attach (PlumbDemandPanel *self,
                                PlumbPlanner *planner,
                                PlumbChartView *chart_view);

/* Hides the panel unless @metric is a workload with times. The planner must have a plan. */
void plumb_demand_panel_show (PlumbDemandPanel *self, guint metric);
