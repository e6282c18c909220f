/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "present/chart/plumb-curve.h"
#include "present/drawing/plumb-theme.h"

#define PLUMB_CHART_EXPORT_WIDTH 960
#define PLUMB_CHART_EXPORT_HEIGHT 540

/* What a chart shows: panels, stacked over one shared x axis. It keeps copies of all that it is
 * given, may be built in any thread, and is immutable once handed on. */
typedef struct _PlumbChart PlumbChart;
typedef struct _PlumbPanel PlumbPanel;

typedef enum
{
  PLUMB_AXIS_TIME, /* Unix seconds. */
  PLUMB_AXIS_NUMBER,
} PlumbAxisKind;

typedef enum
{
  PLUMB_STROKE_SOLID,
  PLUMB_STROKE_DASHED,
  PLUMB_STROKE_DOTS, /* Unjoined points, whose positions may come in any order. */
} PlumbStroke;

/* Every title, unit and label may be NULL. */
PlumbChart *plumb_chart_new (PlumbAxisKind x_kind, const char *x_title);
PlumbChart *plumb_chart_ref (PlumbChart *self);
void plumb_chart_unref (PlumbChart *self);

/* Panels share the height in proportion to their @weight. The chart owns the result. */
PlumbPanel *plumb_chart_add_panel (PlumbChart *self,
                                   const char *title,
                                   const char *unit,
                                   double weight);

/* Heads the chart where it stands alone, as in an export. The window has its own headings. */
void plumb_chart_set_heading (PlumbChart *self, const char *heading);

/* Has plumb_chart_draw() show only what the extent has of @focus. */
void plumb_chart_set_focus (PlumbChart *self, PlumbRange focus);

/* Shades a stretch of every panel. Where @from equals @to, it is an annotation of one moment. */
void plumb_chart_add_period (PlumbChart *self,
                             const char *label,
                             PlumbInk ink,
                             double from,
                             double to);

/* A period that the user may drag along the axis, in a view that allows selecting. */
void plumb_chart_add_movable_period (PlumbChart *self,
                                     const char *label,
                                     PlumbInk ink,
                                     double from,
                                     double to);

/* The nearest movable period that comes within @slack of @x, or else an empty range. */
PlumbRange plumb_chart_find_movable_period (const PlumbChart *self, double x, double slack);

/* The stretch of the x axis that has values. */
PlumbRange plumb_chart_get_extent (const PlumbChart *self);

/* Layers are drawn in the order added, bands first. NaN is a gap. Layers with a label are in the
 * legend, and those with the same label share an entry. */
void plumb_panel_add_line (PlumbPanel *self,
                           const char *label,
                           PlumbInk ink,
                           PlumbStroke stroke,
                           const PlumbPositions *positions,
                           const double *values);
void plumb_panel_add_band (PlumbPanel *self,
                           const char *label,
                           PlumbInk ink,
                           const PlumbPositions *positions,
                           const double *lows,
                           const double *highs);

/* A level line, which the y axis always reaches. */
void plumb_panel_add_limit (PlumbPanel *self, const char *label, PlumbInk ink, double value);

/* Makes the y axis reach @value, such as zero. */
void plumb_panel_include (PlumbPanel *self, double value);

/* Draws the chart, or its focus. It fits a PlumbDrawFunc. */
void plumb_chart_draw (cairo_t *cr,
                       double width,
                       double height,
                       const PlumbTheme *theme,
                       gconstpointer chart);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PlumbChart, plumb_chart_unref)
