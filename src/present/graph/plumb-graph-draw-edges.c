/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "present/graph/plumb-graph-draw-private.h"

/* Once lines would cover this share of a map, they are drawn fainter so that the nodes stay
 * visible. If that is not enough, only a sample is drawn, which looks the same and takes bounded
 * time. */
#define MAX_COVERAGE 0.06
#define MIN_OPACITY 0.05

#define STUB_POINTS 30.0
#define MIN_STUB_PIXELS 6.0
#define MAX_SALIENT_EDGES                                                                          \
  600 /* Of more edges that are marked or pointed at, only a sample is drawn. */

static void
set_line (cairo_t *cr, PlumbLine line, double width)
{
  double unit = MAX (width, 1.5);
  double dashes[] = { 4 + 1.2 * unit, 3 + 0.3 * unit };
  double dots[] = { 0, 1.2 * unit + 2 };

  cairo_set_line_width (cr, width);
  cairo_set_line_cap (cr, line == PLUMB_LINE_DOTTED ? CAIRO_LINE_CAP_ROUND : CAIRO_LINE_CAP_BUTT);
  cairo_set_dash (cr, line == PLUMB_LINE_DOTTED ? dots : dashes, line == PLUMB_LINE_SOLID ? 0 : 2,
                  0);
}

/* Draws the arrow at the end of @curve, and shortens the curve to meet its base. */
static void
paint_arrow (cairo_t *cr, GArray *curve, double width, double scale)
{
  PlumbPoint *end = &g_array_index (curve, PlumbPoint, curve->len - 1);
  double angle = atan2 (end->y - end[-1].y, end->x - end[-1].x);
  double length = 6 * scale + 0.5 * width;
  PlumbPoint tip = *end;
  PlumbPoint corner;

  *end = plumb_point_around (tip, -length, angle);
  end[-1] = plumb_point_around (end[-1], -length, angle);
  cairo_move_to (cr, tip.x, tip.y);
  for (int side = -1; side <= 1; side += 2)
    {
      corner = plumb_point_around (*end, side * (3 * scale + width / 2), angle + G_PI_2);
      cairo_line_to (cr, corner.x, corner.y);
    }
  cairo_fill (cr);
}

/* Strokes the curve that is in the painter's scratch space. */
static void
paint_edge (const PlumbGraphPainter *self,
            const PlumbGraphEdge *edge,
            PlumbLine line,
            double extra_width)
{
  double scale = self->graph->kind == PLUMB_GRAPH_MAP ? 1 : self->camera->zoom;
  double width = MAX (edge->width * scale, 0.75) + extra_width;
  const PlumbPoint *p = &g_array_index (self->curve, PlumbPoint, 0);

  if (edge->has_arrow)
    paint_arrow (self->cr, self->curve, width, scale);

  set_line (self->cr, line, width);
  cairo_move_to (self->cr, p[0].x, p[0].y);
  if (edge->n_points == 0 && edge->bend == 0)
    cairo_line_to (self->cr, p[3].x, p[3].y);
  else
    for (guint i = 1; i < self->curve->len; i += 3)
      cairo_curve_to (self->cr, p[i].x, p[i].y, p[i + 1].x, p[i + 1].y, p[i + 2].x, p[i + 2].y);
  cairo_stroke (self->cr);
}

/* The opacity that keeps the edges in view from hiding everything else. */
static double
choose_opacity (const PlumbGraphPainter *self)
{
  double usual = self->theme->is_high_contrast ? 0.9 : 0.55;
  double diagonal = hypot (self->camera->width, self->camera->height);
  double length = 0;

  if (self->graph->kind == PLUMB_GRAPH_DIAGRAM)
    return usual;

  for (guint e = 0; e < self->graph->edges->len; e++)
    if (plumb_camera_locate_edge (self->camera, self->graph, e, FALSE, self->curve))
      length +=
          MIN (diagonal / 2, plumb_point_distance (g_array_index (self->curve, PlumbPoint, 0),
                                                   g_array_index (self->curve, PlumbPoint, 3)));

  return MIN (MAX_COVERAGE * self->camera->width * self->camera->height / (length + 1), usual);
}

/* On a map, pointing at a node or a collapsed group shows its edges. */
static gboolean
is_end_hovered (const PlumbGraphPainter *self, guint node)
{
  return self->graph->kind == PLUMB_GRAPH_MAP
         && (plumb_camera_hides_node (self->camera, self->graph, node)
                 ? plumb_graph_painter_is_hovered (self, PLUMB_HIT_GROUP,
                                                   plumb_graph_get_node (self->graph, node)->group)
                 : plumb_graph_painter_is_hovered (self, PLUMB_HIT_NODE, node));
}

static gboolean
stands_out (const PlumbGraphPainter *self, guint index)
{
  const PlumbGraphEdge *edge = plumb_graph_get_edge (self->graph, index);

  return self->marks->edges[index] != PLUMB_MARK_NONE
         || plumb_graph_painter_is_hovered (self, PLUMB_HIT_EDGE, index)
         || (!self->marks->has_any
             && (is_end_hovered (self, edge->tail) || is_end_hovered (self, edge->head)));
}

static void
paint_stub (const PlumbGraphPainter *self, guint node, guint other)
{
  PlumbPoint from =
      plumb_camera_project (self->camera, plumb_graph_get_node (self->graph, node)->centre);
  PlumbPoint to =
      plumb_camera_project (self->camera, plumb_graph_get_node (self->graph, other)->centre);

  if (!plumb_box_contains (plumb_camera_get_frame (self->camera), from))
    return;

  to = plumb_point_between (from, to,
                            STUB_POINTS * self->camera->zoom / plumb_point_distance (from, to));
  cairo_move_to (self->cr, from.x, from.y);
  cairo_line_to (self->cr, to.x, to.y);
  cairo_stroke (self->cr);
}

/* A long edge of an overlay that is not drawn in full leaves a stub at each end, which points to
 * the other. */
static void
paint_stubs (const PlumbGraphPainter *self)
{
  double opacity = self->theme->is_high_contrast ? 0.9 : 0.5;

  if (STUB_POINTS * self->camera->zoom < MIN_STUB_PIXELS)
    return;

  cairo_save (self->cr);
  cairo_set_antialias (self->cr, CAIRO_ANTIALIAS_FAST);
  cairo_set_line_width (self->cr, 1);
  plumb_theme_use (self->theme, self->cr, PLUMB_INK_DIM_TEXT,
                   self->marks->has_any ? opacity * PLUMB_FADED_OPACITY : opacity);
  for (guint e = 0; e < self->graph->edges->len; e++)
    {
      const PlumbGraphEdge *edge = plumb_graph_get_edge (self->graph, e);

      if (edge->bend != 0 && plumb_graph_is_abridged (self->graph, e) && !stands_out (self, e))
        {
          paint_stub (self, edge->tail, edge->head);
          paint_stub (self, edge->head, edge->tail);
        }
    }
  cairo_restore (self->cr);
}

static void
paint_background_edges (const PlumbGraphPainter *self)
{
  double opacity = choose_opacity (self);
  gboolean is_crowded = opacity < 0.3;
  guint stride = MAX (MIN_OPACITY / opacity, 1);

  opacity = MAX (opacity, MIN_OPACITY);
  if (self->marks->has_any)
    opacity = MAX (opacity * PLUMB_FADED_OPACITY, MIN_OPACITY / 2);

  cairo_save (self->cr);
  if (is_crowded)
    {
      cairo_set_antialias (self->cr, CAIRO_ANTIALIAS_FAST);
      cairo_set_tolerance (self->cr, 0.5);
    }
  for (guint e = 0; e < self->graph->edges->len; e += stride)
    if (!stands_out (self, e)
        && plumb_camera_locate_edge (self->camera, self->graph, e, FALSE, self->curve))
      {
        const PlumbGraphEdge *edge = plumb_graph_get_edge (self->graph, e);

        plumb_theme_use (self->theme, self->cr, edge->ink, opacity);
        paint_edge (self, edge, is_crowded ? PLUMB_LINE_SOLID : edge->line, 0);
      }
  cairo_restore (self->cr);
}

static void
paint_marked_edge (const PlumbGraphPainter *self, guint index)
{
  const PlumbGraphEdge *edge = plumb_graph_get_edge (self->graph, index);
  PlumbMark mark = self->marks->edges[index];
  gboolean is_bold =
      mark > PLUMB_MARK_LIT || plumb_graph_painter_is_hovered (self, PLUMB_HIT_EDGE, index);
  PlumbInk ink = edge->ink;

  if (mark == PLUMB_MARK_BROKEN)
    ink = PLUMB_INK_DANGER;
  else if (mark == PLUMB_MARK_SELECTED && self->graph->kind == PLUMB_GRAPH_MAP)
    ink = PLUMB_INK_TEXT;

  plumb_theme_use (self->theme, self->cr, ink, is_bold ? 1 : 0.85);
  paint_edge (self, edge, mark == PLUMB_MARK_BROKEN ? PLUMB_LINE_DASHED : edge->line,
              is_bold ? 1.5 : 0.5);

  if (mark == PLUMB_MARK_BROKEN
      && plumb_point_distance (plumb_curve_get_point (self->curve, 0),
                               plumb_curve_get_point (self->curve, 1))
             > 30)
    plumb_graph_paint_badge (self, PLUMB_BADGE_CROSS, plumb_curve_get_point (self->curve, 0.5), ink,
                             1);
}

void
plumb_graph_paint_edges (const PlumbGraphPainter *self)
{
  g_autoptr (GArray) salient = g_array_new (FALSE, FALSE, sizeof (guint));

  paint_background_edges (self);
  paint_stubs (self);

  for (guint e = 0; e < self->graph->edges->len; e++)
    if (stands_out (self, e)
        && plumb_camera_locate_edge (self->camera, self->graph, e, TRUE, self->curve))
      g_array_append_val (salient, e);

  cairo_save (self->cr);
  for (guint i = 0; i < salient->len; i++)
    {
      guint e = g_array_index (salient, guint, i);

      if (self->marks->edges[e] > PLUMB_MARK_LIT || self->graph->kind == PLUMB_GRAPH_DIAGRAM
          || i % (1 + salient->len / MAX_SALIENT_EDGES) == 0)
        {
          plumb_camera_locate_edge (self->camera, self->graph, e, TRUE, self->curve);
          paint_marked_edge (self, e);
        }
    }
  cairo_restore (self->cr);
}
