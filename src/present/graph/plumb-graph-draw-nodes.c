/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "present/drawing/plumb-text.h"
#include "present/graph/plumb-graph-draw-private.h"

#define MIN_COUNTED_GROUP_PIXELS 20
#define MIN_CAPTIONED_RADIUS_PIXELS 5
#define FADED_CARD_OPACITY 0.6
#define MAX_SOLID_RADIUS_PIXELS 60
#define MAX_SPECK_RADIUS_PIXELS 2

static void
add_circle (cairo_t *cr, PlumbPoint centre, double radius)
{
  cairo_new_sub_path (cr);
  cairo_arc (cr, centre.x, centre.y, radius, 0, 2 * G_PI);
}

static void
add_diamond (cairo_t *cr, PlumbPoint centre, double radius)
{
  cairo_move_to (cr, centre.x - radius, centre.y);
  cairo_line_to (cr, centre.x, centre.y - radius);
  cairo_line_to (cr, centre.x + radius, centre.y);
  cairo_line_to (cr, centre.x, centre.y + radius);
  cairo_close_path (cr);
}

static void
paint_halo (const PlumbGraphPainter *self, PlumbPoint centre, double radius, gboolean is_selected)
{
  plumb_theme_use (self->theme, self->cr, PLUMB_INK_TEXT, is_selected ? 1 : 0.4);
  cairo_set_line_width (self->cr, 2);
  add_circle (self->cr, centre, radius + 3.5);
  cairo_stroke (self->cr);
}

/* A collapsed group is filled with its colour, unless it is so large that it would dominate the
 * picture. */
static void
paint_group (const PlumbGraphPainter *self, guint index, PlumbBox box, PlumbMark mark)
{
  const PlumbGraphGroup *group = plumb_graph_get_group (self->graph, index);
  PlumbInk ink = plumb_graph_get_node (self->graph, group->anchor)->ink;
  gboolean is_collapsed = plumb_camera_hides_members (self->camera);
  gboolean is_hovered = plumb_graph_painter_is_hovered (self, PLUMB_HIT_GROUP, index);
  double opacity = self->marks->has_any && mark == PLUMB_MARK_NONE ? PLUMB_FADED_OPACITY * 1.5 : 1;
  PlumbPoint centre = plumb_box_get_centre (box);
  double radius = (box.right - box.left) / 2;
  gboolean is_solid = is_collapsed && radius <= MAX_SOLID_RADIUS_PIXELS;

  add_circle (self->cr, centre, radius);
  plumb_theme_use (self->theme, self->cr, ink,
                   opacity
                       * (is_solid       ? 1
                          : is_collapsed ? 0.2
                                         : 0.08));
  cairo_fill_preserve (self->cr);
  if (!is_solid)
    {
      plumb_theme_use (self->theme, self->cr, ink,
                       is_hovered || self->theme->is_high_contrast ? 0.8 : opacity * 0.3);
      cairo_set_line_width (self->cr, 1);
      cairo_stroke (self->cr);
    }

  cairo_new_path (self->cr);
  if (!is_collapsed)
    return;

  if (is_hovered || mark == PLUMB_MARK_SELECTED)
    paint_halo (self, centre, radius, mark == PLUMB_MARK_SELECTED);
  if (2 * radius >= MIN_COUNTED_GROUP_PIXELS)
    {
      g_autofree char *count = g_strdup_printf ("%'u", group->n_members);
      PlumbTextStyle style = { floor (MIN (radius, 18)), .is_bold = TRUE, .x_align = 0.5,
                               .y_align = 0.5 };

      plumb_theme_use (self->theme, self->cr, is_solid ? PLUMB_INK_BACKGROUND : PLUMB_INK_TEXT, 1);
      plumb_text_draw (self->cr, count, centre.x, centre.y, &style);
    }
}

void
plumb_graph_paint_groups (const PlumbGraphPainter *self)
{
  g_autofree guint8 *marks = g_new0 (guint8, self->graph->groups->len);

  for (guint n = 0; n < self->graph->nodes->len; n++)
    {
      guint group = plumb_graph_get_node (self->graph, n)->group;

      if (group != PLUMB_GRAPH_NONE)
        marks[group] = MAX (marks[group], self->marks->nodes[n]);
    }

  for (guint g = 0; g < self->graph->groups->len; g++)
    {
      PlumbBox box = plumb_camera_locate_group (self->camera, self->graph, g);

      if (plumb_box_overlaps (box, plumb_camera_get_frame (self->camera)))
        paint_group (self, g, box, marks[g]);
    }
}

static void
paint_ring (const PlumbGraphPainter *self,
            PlumbPoint centre,
            double radius,
            double rim,
            PlumbInk ink,
            double opacity)
{
  add_circle (self->cr, centre, radius - rim / 2);
  plumb_theme_use (self->theme, self->cr, PLUMB_INK_BACKGROUND, 1);
  cairo_fill_preserve (self->cr);
  plumb_theme_use (self->theme, self->cr, ink, opacity);
  cairo_set_line_width (self->cr, rim);
  cairo_stroke (self->cr);
}

static void
paint_circle (const PlumbGraphPainter *self,
              const PlumbGraphNode *node,
              PlumbPoint centre,
              double radius,
              double opacity)
{
  double zoom = self->camera->zoom;
  PlumbTextStyle style = { .size_pixels = 10, .x_align = 0.5, .y_align = 0.5 };

  paint_ring (self, centre, radius, 1.4 * zoom, node->ink, opacity);
  if (node->shape == PLUMB_SHAPE_DOUBLE_CIRCLE)
    paint_ring (self, centre, radius - 3 * zoom, 1.4 * zoom, node->ink, opacity);
  if (node->caption == NULL || radius < MIN_CAPTIONED_RADIUS_PIXELS)
    return;

  cairo_save (self->cr);
  cairo_translate (self->cr, centre.x, centre.y);
  cairo_scale (self->cr, zoom, zoom);
  plumb_text_draw (self->cr, node->caption, 0, 0, &style);
  cairo_restore (self->cr);
}

static void
paint_dot (const PlumbGraphPainter *self, guint index, PlumbBox box, double opacity)
{
  const PlumbGraphNode *node = plumb_graph_get_node (self->graph, index);
  PlumbMark mark = self->marks->nodes[index];
  PlumbInk ink = mark == PLUMB_MARK_BROKEN ? PLUMB_INK_DANGER : node->ink;
  PlumbPoint centre = plumb_box_get_centre (box);
  double radius = (box.right - box.left) / 2;

  /* Thousands of tiny lone nodes at full strength would hide the groups. */
  if (mark == PLUMB_MARK_NONE && node->group == PLUMB_GRAPH_NONE
      && radius < MAX_SPECK_RADIUS_PIXELS)
    opacity *= 0.45;

  if (node->shape == PLUMB_SHAPE_CIRCLE || node->shape == PLUMB_SHAPE_DOUBLE_CIRCLE)
    paint_circle (self, node, centre, radius, opacity);
  else if (node->shape == PLUMB_SHAPE_DIAMOND)
    add_diamond (self->cr, centre, radius);
  else if (node->shape == PLUMB_SHAPE_RINGED_DOT)
    {
      paint_ring (self, centre, radius, radius / 4, ink, opacity);
      add_circle (self->cr, centre, radius / 2);
    }
  else
    add_circle (self->cr, centre, radius);
  plumb_theme_use (self->theme, self->cr, ink, opacity);
  cairo_fill (self->cr);

  if (mark == PLUMB_MARK_BROKEN && node->shape != PLUMB_SHAPE_DIAMOND)
    plumb_graph_paint_badge (self, PLUMB_BADGE_CROSS, centre, ink, 1);
  if (mark == PLUMB_MARK_SELECTED || plumb_graph_painter_is_hovered (self, PLUMB_HIT_NODE, index))
    paint_halo (self, centre, radius, mark == PLUMB_MARK_SELECTED);
}

void
plumb_graph_paint_nodes (const PlumbGraphPainter *self)
{
  PlumbBox frame = plumb_box_grow (plumb_camera_get_frame (self->camera), 8);

  for (guint n = 0; n < self->graph->nodes->len; n++)
    {
      PlumbBox box = plumb_camera_locate_node (self->camera, self->graph, n);
      gboolean is_faded = self->marks->has_any && self->marks->nodes[n] == PLUMB_MARK_NONE;

      if (plumb_camera_hides_node (self->camera, self->graph, n)
          || (self->marks->nodes[n] == PLUMB_MARK_NONE
              && plumb_camera_overlooks_node (self->camera, self->graph, n))
          || !plumb_box_overlaps (box, frame))
        continue;

      if (plumb_graph_get_node (self->graph, n)->shape == PLUMB_SHAPE_CARD)
        plumb_graph_paint_card (self, n, is_faded ? FADED_CARD_OPACITY : 1);
      else
        paint_dot (self, n, box, is_faded ? PLUMB_FADED_OPACITY : 1);
    }
}
