/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "present/chart/plumb-chart.h"

#include <gtk/gtk.h>

/* A chart to explore, with its own zoom, crosshair, legend toggles and export. The other
 * charts of its window follow the crosshair. Its accessible name is its "title" property, which
 * also names exported files. While "selecting" is set, a drag selects a period instead of zooming;
 * the user has a button for that.
 *
 * Signals: clicked (double x), and, if its property "selectable" is set,
 *          period-selected (double from, double to), with NaN when the user clears the period,
 *          and period-moved (double x, double distance), for the movable period around x. A click
 *          near such a period counts as one on its middle. */
#define PLUMB_TYPE_CHART_VIEW (plumb_chart_view_get_type ())
G_DECLARE_FINAL_TYPE (PlumbChartView, plumb_chart_view, PLUMB, CHART_VIEW, GtkWidget)

/* @chart may be NULL. The zoom stays, as far as the new chart reaches. */
void plumb_chart_view_set_chart (PlumbChartView *self, PlumbChart *chart);

/* Zooms to a stretch of the x axis; NaN shows all. */
void plumb_chart_view_show_range (PlumbChartView *self, double from, double to);

/* Neither emits a signal, and NaN clears each. The cursor is an upright line. */
void plumb_chart_view_set_period (PlumbChartView *self, double from, double to);
void plumb_chart_view_set_cursor (PlumbChartView *self, double x);
