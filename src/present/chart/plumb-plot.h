/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "present/chart/plumb-chart-private.h"
#include "present/chart/plumb-ticks.h"

#define PLUMB_SWATCH_WIDTH 18

/* How a chart is being looked at. */
typedef struct
{
  PlumbRange range;    /* Of the x axis. */
  GHashTable *hidden;  /* The labels switched off in the legend. May be NULL. */
  double corner_width; /* Kept free at the top right, for buttons. */
} PlumbViewpoint;

typedef struct
{
  const PlumbPanel *panel;
  cairo_rectangle_t box;
  PlumbRange range;
  PlumbTicks ticks;
} PlumbPlotPanel;

typedef struct
{
  const PlumbLayer *layer;
  cairo_rectangle_t box;
} PlumbLegendEntry;

/* A chart laid out for one size and viewpoint. It borrows both the chart and the hidden labels. */
typedef struct
{
  const PlumbChart *chart;
  PlumbViewpoint viewpoint;
  double width, height;
  cairo_rectangle_t box; /* Around all panels. */
  PlumbTicks ticks;
  guint n_panels;
  PlumbPlotPanel *panels;
  GArray *legend; /* PlumbLegendEntry */
} PlumbPlot;

PlumbPlot *plumb_plot_new (const PlumbChart *chart,
                           const PlumbViewpoint *viewpoint,
                           double width,
                           double height);
void plumb_plot_free (PlumbPlot *self);

gboolean plumb_plot_shows_layer (const PlumbPlot *self, const PlumbLayer *layer);

/* The label of the legend's entry at a point, or NULL. */
const char *plumb_plot_find_legend_entry (const PlumbPlot *self, double x, double y);

double plumb_plot_x_to_pixel (const PlumbPlot *self, double x);
double plumb_plot_x_from_pixel (const PlumbPlot *self, double pixel);
double plumb_plot_panel_y_to_pixel (const PlumbPlotPanel *self, double y);

/* plumb-plot-draw.c */
void plumb_plot_draw (const PlumbPlot *self, cairo_t *cr, const PlumbTheme *theme);
void plumb_plot_draw_period (const PlumbPlot *self,
                             cairo_t *cr,
                             const PlumbTheme *theme,
                             PlumbInk ink,
                             PlumbRange period);

/* Lays out and draws @chart under its heading. */
void plumb_chart_draw_alone (const PlumbChart *chart,
                             const PlumbViewpoint *viewpoint,
                             cairo_t *cr,
                             double width,
                             double height,
                             const PlumbTheme *theme);

/* plumb-plot-layers.c */
void plumb_plot_draw_layer (const PlumbPlot *self,
                            cairo_t *cr,
                            const PlumbTheme *theme,
                            const PlumbPlotPanel *panel,
                            const PlumbLayer *layer);
void plumb_layer_draw_swatch (const PlumbLayer *self,
                              cairo_t *cr,
                              const PlumbTheme *theme,
                              double left,
                              double middle);

/* plumb-plot-readout.c: the values nearest to @x, marked on a crosshair, also listed beside it, or
 * as plain text. */
void plumb_plot_draw_crosshair (const PlumbPlot *self,
                                cairo_t *cr,
                                const PlumbTheme *theme,
                                double x);
void plumb_plot_draw_readout (const PlumbPlot *self,
                              cairo_t *cr,
                              const PlumbTheme *theme,
                              double x);
char *plumb_plot_describe (const PlumbPlot *self, double x);

static inline gboolean
plumb_rectangle_contains (const cairo_rectangle_t *box, double x, double y)
{
  return x >= box->x && x <= box->x + box->width && y >= box->y && y <= box->y + box->height;
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PlumbPlot, plumb_plot_free)
