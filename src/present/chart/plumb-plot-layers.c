/* SPDX-License-Identifier: GPL-3.0-or-later */

/* With more points than pixels, a layer is drawn as the least and greatest value of each column of
 * pixels. No spike is lost, and a frame costs the same however long the series is. */

#include "config.h"

#include "present/chart/plumb-plot.h"

#include "present/drawing/plumb-text.h"

#define MAX_POINTS_PER_PIXEL 1.25
#define SMOOTH_HEIGHT 6 /* Taller columns are rounded to whole pixels. */
#define DASH_LENGTH 5
#define DASH_GAP 4
#define DOT_RADIUS 2.0
#define MAX_ROUND_DOTS 3000

typedef struct
{
  const PlumbPlot *plot;
  const PlumbPlotPanel *panel;
  const PlumbLayer *layer;
  cairo_t *cr;
  gsize first, end; /* The points in sight. */
} Pen;

static double
get_x (const Pen *pen, gsize index)
{
  return plumb_plot_x_to_pixel (pen->plot, plumb_curve_get_x (pen->layer->values, index));
}

static double
get_y (const Pen *pen, const PlumbCurve *curve, gsize index)
{
  return plumb_plot_panel_y_to_pixel (pen->panel, curve->y[index]);
}

static gboolean
has_value (const Pen *pen, gsize index)
{
  return !isnan (pen->layer->values->y[index])
         && (pen->layer->highs == NULL || !isnan (pen->layer->highs->y[index]));
}

static void
set_style (const PlumbLayer *layer, cairo_t *cr, const PlumbTheme *theme)
{
  static const double dashes[] = { DASH_LENGTH, DASH_GAP };
  double band_opacity = theme->is_high_contrast ? 0.32 : theme->is_dark ? 0.22 : 0.17;

  plumb_theme_use (theme, cr, layer->ink, layer->kind == PLUMB_LAYER_BAND ? band_opacity : 1);
  cairo_set_line_width (cr, theme->line_width);
  cairo_set_line_join (cr, CAIRO_LINE_JOIN_BEVEL);
  cairo_set_dash (cr, dashes, layer->stroke == PLUMB_STROKE_DASHED ? G_N_ELEMENTS (dashes) : 0, 0);
}

static void
add_dot (cairo_t *cr, double x, double y, double radius)
{
  cairo_new_sub_path (cr);
  cairo_arc (cr, x, y, radius, 0, 2 * G_PI);
}

/* Draws the points from @first to @last, which have no gap among them. */
static void
draw_run (const Pen *pen, gsize first, gsize last)
{
  if (first == last && pen->layer->highs == NULL)
    {
      add_dot (pen->cr, get_x (pen, first), get_y (pen, pen->layer->values, first),
               DOT_RADIUS * 0.75);
      cairo_fill (pen->cr);
      return;
    }

  for (gsize i = first; i <= last; i++)
    cairo_line_to (pen->cr, get_x (pen, i), get_y (pen, pen->layer->values, i));

  if (pen->layer->highs == NULL)
    {
      cairo_stroke (pen->cr);
      return;
    }

  for (gsize i = last + 1; i > first; i--)
    cairo_line_to (pen->cr, get_x (pen, i - 1), get_y (pen, pen->layer->highs, i - 1));
  cairo_fill (pen->cr);
}

static void
draw_runs (const Pen *pen)
{
  for (gsize first = pen->first; first < pen->end; first++)
    if (has_value (pen, first))
      {
        gsize last = first;

        while (last + 1 < pen->end && has_value (pen, last + 1))
          last++;
        draw_run (pen, first, last);
        first = last;
      }
}

/* The value where the line from the point before @index to that at @index passes @x. */
static double
interpolate (const PlumbCurve *curve, gsize index, double x)
{
  double left, right;

  if (index == 0 || index == curve->length)
    return NAN;

  left = plumb_curve_get_x (curve, index - 1);
  right = plumb_curve_get_x (curve, index);

  return curve->y[index - 1]
         + (x - left) / (right - left) * (curve->y[index] - curve->y[index - 1]);
}

static PlumbRange
get_column_extremes (const PlumbCurve *curve, gsize first, gsize end, PlumbRange column)
{
  PlumbRange extremes = plumb_curve_get_extremes (curve, first, end);
  double entry = interpolate (curve, first, column.from);
  double exit = interpolate (curve, end, column.to);

  plumb_range_widen (&extremes, entry, entry);
  plumb_range_widen (&extremes, exit, exit);

  return extremes;
}

static gboolean
has_whole_pixels (cairo_t *cr)
{
  cairo_matrix_t matrix;

  cairo_get_matrix (cr, &matrix);

  return cairo_surface_get_type (cairo_get_target (cr)) == CAIRO_SURFACE_TYPE_IMAGE
         && matrix.xx == floor (matrix.xx);
}

/* On pixels, Cairo is quickest with one whole-numbered rectangle at a time. A vector drawing needs
 * them all in one path, or seams would show. */
static void
add_column (cairo_t *cr, gboolean is_raster, double x, double top, double bottom)
{
  if (is_raster && bottom - top > SMOOTH_HEIGHT)
    cairo_rectangle (cr, x, round (top), 1, round (bottom) - round (top));
  else
    cairo_rectangle (cr, x, top, 1, bottom - top);

  if (is_raster)
    cairo_fill (cr);
}

/* Of a dashed line only the outline is drawn, so that it does not hide the line it is compared
 * with. */
static void
draw_columns (const Pen *pen, double thickness)
{
  const cairo_rectangle_t *box = &pen->panel->box;
  const PlumbLayer *layer = pen->layer;
  gboolean is_raster = has_whole_pixels (pen->cr);
  gsize first = plumb_curve_search (layer->values, pen->plot->viewpoint.range.from);

  for (int i = 0; i < box->width; i++)
    {
      PlumbRange column = { plumb_plot_x_from_pixel (pen->plot, box->x + i),
                            plumb_plot_x_from_pixel (pen->plot, box->x + i + 1) };
      gsize end = i + 1 < box->width ? plumb_curve_search (layer->values, column.to) : pen->end;
      PlumbRange extremes = get_column_extremes (layer->values, first, end, column);
      double top, bottom;

      if (layer->highs != NULL)
        extremes.to = get_column_extremes (layer->highs, first, end, column).to;
      first = end;
      if (plumb_range_is_empty (extremes))
        continue;

      top = plumb_plot_panel_y_to_pixel (pen->panel, extremes.to) - thickness / 2;
      bottom = plumb_plot_panel_y_to_pixel (pen->panel, extremes.from) + thickness / 2;
      if (layer->stroke != PLUMB_STROKE_DASHED)
        {
          add_column (pen->cr, is_raster, box->x + i, top, bottom);
        }
      else if (i % (DASH_LENGTH + DASH_GAP) < DASH_LENGTH)
        {
          add_column (pen->cr, is_raster, box->x + i, top, top + thickness);
          add_column (pen->cr, is_raster, box->x + i, bottom - thickness, bottom);
        }
    }

  cairo_fill (pen->cr);
}

/* Where there are very many dots, only one is drawn in each cell of a fine grid. */
static void
draw_cells (const Pen *pen)
{
  const cairo_rectangle_t *box = &pen->panel->box;
  gsize n_rows = (gsize) (box->height / DOT_RADIUS) + 1;
  g_autofree gsize *filled_until = g_new0 (gsize, n_rows);

  for (gsize i = pen->first; i < pen->end; i++)
    {
      double column = floor ((get_x (pen, i) - box->x) / DOT_RADIUS);
      double row = floor ((get_y (pen, pen->layer->values, i) - box->y) / DOT_RADIUS);

      if (row >= 0 && row < n_rows && column >= filled_until[(gsize) row])
        {
          filled_until[(gsize) row] = (gsize) column + 1;
          cairo_rectangle (pen->cr, box->x + column * DOT_RADIUS, box->y + row * DOT_RADIUS,
                           DOT_RADIUS, DOT_RADIUS);
        }
    }

  cairo_fill (pen->cr);
}

static void
draw_dots (const Pen *pen)
{
  if (pen->end - pen->first > MAX_ROUND_DOTS)
    {
      draw_cells (pen);
      return;
    }

  for (gsize i = pen->first; i < pen->end; i++)
    if (has_value (pen, i))
      {
        add_dot (pen->cr, get_x (pen, i), get_y (pen, pen->layer->values, i), DOT_RADIUS);
        cairo_fill (pen->cr);
      }
}

/* A label that is close to an earlier limit's goes to the right of all those. */
static double
indent_limit_label (const Pen *pen, const PlumbTextStyle *style)
{
  double y = plumb_plot_panel_y_to_pixel (pen->panel, pen->layer->level);
  gboolean is_close = FALSE;
  double indent = 0;

  for (const PlumbLayer *other = plumb_panel_get_layer (pen->panel->panel, 0); other < pen->layer;
       other++)
    if (other->kind == PLUMB_LAYER_LIMIT && other->label != NULL)
      {
        PlumbSize size = plumb_text_measure (other->label, style);

        is_close |=
            fabs (plumb_plot_panel_y_to_pixel (pen->panel, other->level) - y) < 2 * size.height + 4;
        indent += size.width + 16;
      }

  return is_close ? indent : 0;
}

static void
draw_limit (const Pen *pen, const PlumbTheme *theme)
{
  const cairo_rectangle_t *box = &pen->panel->box;
  double y = round (plumb_plot_panel_y_to_pixel (pen->panel, pen->layer->level)) + 0.5;
  PlumbTextStyle style = { .is_bold = TRUE, .max_width = box->width / 2 - 16 };
  PlumbSize size;
  double left, top;

  cairo_move_to (pen->cr, box->x, y);
  cairo_rel_line_to (pen->cr, box->width, 0);
  cairo_stroke (pen->cr);

  if (pen->layer->label == NULL)
    return;

  size = plumb_text_measure (pen->layer->label, &style);
  left = box->x + 2 + indent_limit_label (pen, &style);
  top = y - size.height - 2 >= box->y ? y - size.height - 2 : y + 2;
  plumb_theme_use (theme, pen->cr, PLUMB_INK_BACKGROUND, 0.8);
  plumb_add_rounded_rectangle (pen->cr,
                               &(cairo_rectangle_t){ left, top, size.width + 8, size.height }, 4);
  cairo_fill (pen->cr);
  plumb_theme_use (theme, pen->cr, pen->layer->ink, 1);
  plumb_text_draw (pen->cr, pen->layer->label, left + 4, top, &style);
}

void
plumb_plot_draw_layer (const PlumbPlot *self,
                       cairo_t *cr,
                       const PlumbTheme *theme,
                       const PlumbPlotPanel *panel,
                       const PlumbLayer *layer)
{
  Pen pen = { self, panel, layer, cr };

  if (layer->kind != PLUMB_LAYER_LIMIT)
    plumb_curve_find_visible (layer->values, self->viewpoint.range, &pen.first, &pen.end);

  cairo_save (cr);
  cairo_rectangle (cr, panel->box.x, panel->box.y - 1, panel->box.width, panel->box.height + 2);
  cairo_clip (cr);
  set_style (layer, cr, theme);
  cairo_set_antialias (cr, CAIRO_ANTIALIAS_FAST);

  if (layer->kind == PLUMB_LAYER_LIMIT)
    draw_limit (&pen, theme);
  else if (layer->stroke == PLUMB_STROKE_DOTS)
    draw_dots (&pen);
  else if (pen.end - pen.first <= MAX_POINTS_PER_PIXEL * panel->box.width)
    draw_runs (&pen);
  else
    draw_columns (&pen, layer->kind == PLUMB_LAYER_LINE ? theme->line_width : 0);

  cairo_restore (cr);
}

void
plumb_layer_draw_swatch (const PlumbLayer *self,
                         cairo_t *cr,
                         const PlumbTheme *theme,
                         double left,
                         double middle)
{
  cairo_save (cr);
  set_style (self, cr, theme);

  if (self->kind == PLUMB_LAYER_BAND)
    {
      plumb_add_rounded_rectangle (
          cr, &(cairo_rectangle_t){ left, middle - 6, PLUMB_SWATCH_WIDTH, 12 }, 3);
      cairo_fill_preserve (cr);
      cairo_fill (cr);
    }
  else if (self->stroke == PLUMB_STROKE_DOTS)
    {
      add_dot (cr, left + PLUMB_SWATCH_WIDTH / 2.0, middle, 1.5 * DOT_RADIUS);
      cairo_fill (cr);
    }
  else
    {
      cairo_set_line_width (cr, 2);
      cairo_move_to (cr, left, round (middle));
      cairo_rel_line_to (cr, PLUMB_SWATCH_WIDTH, 0);
      cairo_stroke (cr);
    }

  cairo_restore (cr);
}
