/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "present/drawing/plumb-text.h"
#include "present/graph/plumb-graph-draw-private.h"

#define LEGEND_MARGIN 24
#define MIN_LEGEND_WIDTH 320

#define EXPORT_MAP_ZOOM 2.0
#define MAX_EXPORT_POINTS 12000.0 /* Within the largest page that PDF readers open. */

static PlumbCamera
frame_whole (const PlumbGraph *graph)
{
  PlumbBox bounds = plumb_graph_get_bounds (graph);
  double width = bounds.right - bounds.left;
  double height = bounds.bottom - bounds.top;
  gboolean is_map = graph->kind == PLUMB_GRAPH_MAP;
  double zoom = MIN (is_map ? EXPORT_MAP_ZOOM : 1, MAX_EXPORT_POINTS / MAX (width, height));

  return (PlumbCamera){
    .width = ceil (width * zoom) + (is_map ? 360 : 80),
    .height = ceil (height * zoom) + (is_map ? 100 : 60),
    .focus = plumb_box_get_centre (bounds),
    .zoom = zoom,
  };
}

PlumbGraphPicture *
plumb_graph_picture_new (PlumbGraph *graph, PlumbGraphMarks *marks, const PlumbCamera *camera)
{
  PlumbGraphPicture *self = g_new0 (PlumbGraphPicture, 1);

  self->graph = plumb_graph_ref (graph);
  self->marks = marks != NULL ? plumb_graph_marks_ref (marks) : plumb_graph_marks_new (graph);
  self->camera = camera != NULL ? *camera : frame_whole (graph);
  return self;
}

void
plumb_graph_picture_free (PlumbGraphPicture *self)
{
  plumb_graph_unref (self->graph);
  plumb_graph_marks_unref (self->marks);
  g_free (self);
}

void
plumb_graph_picture_draw (const PlumbGraphPicture *self, cairo_t *cr, const PlumbTheme *theme)
{
  g_autoptr (GArray) curve = g_array_new (FALSE, FALSE, sizeof (PlumbPoint));
  PlumbGraphPainter painter = { cr,          theme, self->graph, self->marks, &self->camera,
                                self->hover, curve };
  gboolean groups_are_nodes = plumb_camera_hides_members (&self->camera);

  cairo_save (cr);
  if (!groups_are_nodes)
    plumb_graph_paint_groups (&painter);
  plumb_graph_paint_edges (&painter);
  if (groups_are_nodes)
    plumb_graph_paint_groups (&painter);
  plumb_graph_paint_nodes (&painter);
  plumb_graph_paint_labels (&painter);
  cairo_restore (cr);
}

static PlumbTextStyle
get_legend_style (const PlumbGraphPicture *self)
{
  return (PlumbTextStyle){ .max_width =
                               fmax (self->camera.width, MIN_LEGEND_WIDTH) - 2 * LEGEND_MARGIN,
                           .wraps = TRUE };
}

static void
draw (cairo_t *cr, double width, double height, const PlumbTheme *theme, gconstpointer picture)
{
  const PlumbGraphPicture *self = picture;
  PlumbTextStyle style = get_legend_style (self);

  plumb_graph_picture_draw (self, cr, theme);
  plumb_theme_use (theme, cr, PLUMB_INK_DIM_TEXT, 1);
  if (self->graph->legend != NULL)
    plumb_text_draw (cr, self->graph->legend, LEGEND_MARGIN, self->camera.height, &style);
}

PlumbDrawing
plumb_graph_picture_get_drawing (const PlumbGraphPicture *self)
{
  PlumbDrawing drawing = { self->camera.width, self->camera.height, draw, self };
  PlumbTextStyle style = get_legend_style (self);

  if (self->graph->legend != NULL)
    {
      drawing.width = fmax (drawing.width, MIN_LEGEND_WIDTH);
      drawing.height +=
          ceil (plumb_text_measure (self->graph->legend, &style).height) + LEGEND_MARGIN;
    }

  return drawing;
}
