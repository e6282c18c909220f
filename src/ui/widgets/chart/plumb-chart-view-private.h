/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "present/chart/plumb-plot.h"
#include "ui/widgets/chart/plumb-chart-view.h"

typedef enum
{
  PLUMB_DRAG_NONE,
  PLUMB_DRAG_ZOOM,
  PLUMB_DRAG_SELECT,
  PLUMB_DRAG_PAN,
  PLUMB_DRAG_MOVE,
} PlumbChartDrag;

struct _PlumbChartView
{
  GtkWidget parent_instance;

  PlumbChart *chart;
  char *title;
  gboolean is_selectable;

  PlumbRange zoom; /* Empty while all is shown, so that a growing chart stays whole. */
  GHashTable *hidden;
  double text_scale; /* Widget pixels per plot pixel: more than 1 with large text. */

  /* These are cached, so that moving the crosshair or the selection does not redraw the chart. */
  PlumbPlot *plot;
  GdkTexture *picture;
  const PlumbTheme *picture_theme;

  PlumbRange period;
  double cursor;
  double crosshair;
  double shared_crosshair; /* The crosshair of another chart in the window. */

  PlumbChartDrag drag;
  PlumbRange dragged;       /* What a drag has covered. */
  PlumbRange gesture_range; /* What was shown when a pan or pinch began, or the period moved. */
  double pointer_pixel;

  GCancellable *building;
  GCancellable *copying;

  GtkWidget *toolbar;
  GtkToggleButton *select_button;
};

/* NULL without a chart or a size. */
const PlumbPlot *plumb_chart_view_get_plot (PlumbChartView *self);
PlumbRange plumb_chart_view_get_range (PlumbChartView *self);

/* Shows @factor times as much as @range, keeping @anchor in its place. */
void plumb_chart_view_zoom (PlumbChartView *self, PlumbRange range, double factor, double anchor);
void plumb_chart_view_set_crosshair (PlumbChartView *self, double x);
void plumb_chart_view_toggle_layer (PlumbChartView *self, const char *label);

/* plumb-chart-view-export.c */
void plumb_chart_view_class_add_exports (GtkWidgetClass *widget_class);

/* plumb-chart-view-input.c */
void plumb_chart_view_init_input (PlumbChartView *self);
