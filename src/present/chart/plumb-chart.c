/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "present/chart/plumb-chart-private.h"

/* Dots at the very ends would be cut in half. */
#define DOTS_MARGIN_SHARE 0.02

typedef struct
{
  double x, y;
} Point;

static void
clear_layer (gpointer data)
{
  PlumbLayer *layer = data;

  g_free (layer->label);
  g_clear_pointer (&layer->values, plumb_curve_free);
  g_clear_pointer (&layer->highs, plumb_curve_free);
}

static void
clear_period (gpointer data)
{
  g_free (((PlumbChartPeriod *) data)->label);
}

static void
free_panel (gpointer data)
{
  PlumbPanel *panel = data;

  g_free (panel->title);
  g_free (panel->unit);
  g_array_unref (panel->layers);
  g_free (panel);
}

static void
clear_chart (gpointer data)
{
  PlumbChart *self = data;

  g_free (self->heading);
  g_free (self->x_title);
  g_ptr_array_unref (self->panels);
  g_array_unref (self->periods);
}

static int
compare_points (const void *a, const void *b)
{
  double left = ((const Point *) a)->x, right = ((const Point *) b)->x;

  return (left > right) - (left < right);
}

static PlumbCurve *
create_sorted_curve (const PlumbPositions *positions, const double *values)
{
  g_autofree Point *points = g_new (Point, positions->length + 1);
  g_autofree double *x = g_new (double, positions->length);
  g_autofree double *y = g_new (double, positions->length);
  gsize length = 0;

  for (gsize i = 0; i < positions->length; i++)
    if (isfinite (positions->x[i]) && isfinite (values[i]))
      points[length++] = (Point){ positions->x[i], values[i] };
  qsort (points, length, sizeof *points, compare_points);

  for (gsize i = 0; i < length; i++)
    {
      x[i] = points[i].x;
      y[i] = points[i].y;
    }

  return plumb_curve_new (&(PlumbPositions){ length, x }, y);
}

static void
add_layer (PlumbPanel *self, const char *label, PlumbLayer layer)
{
  const PlumbCurve *curve = layer.values;

  if (curve != NULL && curve->length > 0)
    plumb_range_widen (&self->chart->extent, plumb_curve_get_x (curve, 0),
                       plumb_curve_get_x (curve, curve->length - 1));

  layer.label = g_strdup (label);
  g_array_append_val (self->layers, layer);
}

PlumbChart *
plumb_chart_new (PlumbAxisKind x_kind, const char *x_title)
{
  PlumbChart *self = g_atomic_rc_box_new0 (PlumbChart);

  self->x_kind = x_kind;
  self->x_title = g_strdup (x_title);
  self->extent = PLUMB_EMPTY_RANGE;
  self->panels = g_ptr_array_new_with_free_func (free_panel);
  self->periods = g_array_new (FALSE, FALSE, sizeof (PlumbChartPeriod));
  g_array_set_clear_func (self->periods, clear_period);

  return self;
}

PlumbChart *
plumb_chart_ref (PlumbChart *self)
{
  return g_atomic_rc_box_acquire (self);
}

void
plumb_chart_unref (PlumbChart *self)
{
  g_atomic_rc_box_release_full (self, clear_chart);
}

PlumbPanel *
plumb_chart_add_panel (PlumbChart *self, const char *title, const char *unit, double weight)
{
  PlumbPanel *panel;

  g_return_val_if_fail (weight > 0, NULL);

  panel = g_new (PlumbPanel, 1);
  *panel =
      (PlumbPanel){ self,   g_strdup (title),  g_strdup (unit),
                    weight, PLUMB_EMPTY_RANGE, g_array_new (FALSE, FALSE, sizeof (PlumbLayer)) };
  g_array_set_clear_func (panel->layers, clear_layer);
  g_ptr_array_add (self->panels, panel);

  return panel;
}

void
plumb_chart_set_heading (PlumbChart *self, const char *heading)
{
  g_free (self->heading);
  self->heading = g_strdup (heading);
}

void
plumb_chart_add_period (PlumbChart *self, const char *label, PlumbInk ink, double from, double to)
{
  PlumbChartPeriod period = { g_strdup (label), ink, { from, to } };

  g_array_append_val (self->periods, period);
}

void
plumb_chart_add_movable_period (PlumbChart *self,
                                const char *label,
                                PlumbInk ink,
                                double from,
                                double to)
{
  plumb_chart_add_period (self, label, ink, from, to);
  g_array_index (self->periods, PlumbChartPeriod, self->periods->len - 1).is_movable = TRUE;
}

PlumbRange
plumb_chart_find_movable_period (const PlumbChart *self, double x, double slack)
{
  PlumbRange nearest = PLUMB_EMPTY_RANGE;

  for (guint i = 0; i < self->periods->len; i++)
    {
      const PlumbChartPeriod *period = &g_array_index (self->periods, PlumbChartPeriod, i);
      double distance = fmax (period->range.from - x, x - period->range.to);

      if (period->is_movable && distance <= slack)
        {
          nearest = period->range;
          slack = distance;
        }
    }

  return nearest;
}

PlumbRange
plumb_chart_get_extent (const PlumbChart *self)
{
  double margin = self->has_dots ? DOTS_MARGIN_SHARE * (self->extent.to - self->extent.from) : 0;

  if (plumb_range_is_empty (self->extent))
    return (PlumbRange){ 0, 1 };
  if (self->extent.from == self->extent.to)
    margin = fmax (1, 1e-9 * fabs (self->extent.to));

  return (PlumbRange){ self->extent.from - margin, self->extent.to + margin };
}

void
plumb_panel_add_line (PlumbPanel *self,
                      const char *label,
                      PlumbInk ink,
                      PlumbStroke stroke,
                      const PlumbPositions *positions,
                      const double *values)
{
  gboolean is_scatter = stroke == PLUMB_STROKE_DOTS && positions->x != NULL;

  self->chart->has_dots |= stroke == PLUMB_STROKE_DOTS;
  add_layer (self, label,
             (PlumbLayer){ PLUMB_LAYER_LINE, .ink = ink, .stroke = stroke,
                           .values = is_scatter ? create_sorted_curve (positions, values)
                                                : plumb_curve_new (positions, values) });
}

void
plumb_panel_add_band (PlumbPanel *self,
                      const char *label,
                      PlumbInk ink,
                      const PlumbPositions *positions,
                      const double *lows,
                      const double *highs)
{
  add_layer (self, label,
             (PlumbLayer){ PLUMB_LAYER_BAND, .ink = ink,
                           .values = plumb_curve_new (positions, lows),
                           .highs = plumb_curve_new (positions, highs) });
}

void
plumb_panel_add_limit (PlumbPanel *self, const char *label, PlumbInk ink, double value)
{
  if (isfinite (value))
    add_layer (self, label,
               (PlumbLayer){ PLUMB_LAYER_LIMIT, .ink = ink, .stroke = PLUMB_STROKE_DASHED,
                             .level = value });
}

void
plumb_panel_include (PlumbPanel *self, double value)
{
  if (isfinite (value))
    plumb_range_widen (&self->included, value, value);
}

void
plumb_chart_set_focus (PlumbChart *self, PlumbRange focus)
{
  self->focus =
      (PlumbRange){ fmax (focus.from, self->extent.from), fmin (focus.to, self->extent.to) };
}
