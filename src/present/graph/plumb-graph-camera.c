/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "present/graph/plumb-graph-camera.h"

#define MIN_MEMBER_PITCH_PIXELS 6.0
#define MIN_DOT_PIXELS 3.0
#define MAX_DOT_SCALE 1.0
#define MAX_MAP_FRAMING_ZOOM 3.0
#define MAX_DIAGRAM_FRAMING_ZOOM 1.25
#define CROWDED_MAP_EDGES 300
#define TANGLED_MAP_EDGES 2000
#define MAX_TANGLED_EDGE_POINTS (8 * PLUMB_GRAPH_MEMBER_PITCH)
#define MIN_DIAMOND_ZOOM 0.1
#define MANY_GROUPS 100
#define REACH_PIXELS 5.0
#define SAMPLES_PER_SEGMENT 12

void
plumb_camera_frame (PlumbCamera *self, const PlumbGraph *graph, PlumbBox box)
{
  gboolean is_map = graph->kind == PLUMB_GRAPH_MAP;
  double width = MAX (self->width - (is_map ? MIN (150, self->width / 5) : 90), self->width / 2);
  double height = MAX (self->height - (is_map ? 90 : 24), self->height / 2);

  self->focus = plumb_box_get_centre (box);
  self->zoom = MIN (MAX (width, 1) / MAX (box.right - box.left, 1),
                    MAX (height, 1) / MAX (box.bottom - box.top, 1));
  self->zoom = MIN (self->zoom, is_map ? MAX_MAP_FRAMING_ZOOM : MAX_DIAGRAM_FRAMING_ZOOM);
}

void
plumb_camera_zoom_at (PlumbCamera *self, double zoom, PlumbPoint pivot)
{
  self->focus =
      plumb_point_between (plumb_camera_unproject (self, pivot), self->focus, self->zoom / zoom);
  self->zoom = zoom;
}

gboolean
plumb_camera_hides_members (const PlumbCamera *self)
{
  return self->collapses_groups || self->zoom * PLUMB_GRAPH_MEMBER_PITCH < MIN_MEMBER_PITCH_PIXELS;
}

gboolean
plumb_camera_hides_node (const PlumbCamera *self, const PlumbGraph *graph, guint node)
{
  return plumb_graph_get_node (graph, node)->group != PLUMB_GRAPH_NONE
         && plumb_camera_hides_members (self);
}

gboolean
plumb_camera_overlooks_node (const PlumbCamera *self, const PlumbGraph *graph, guint node)
{
  return self->zoom < MIN_DIAMOND_ZOOM && graph->groups->len > MANY_GROUPS
         && plumb_graph_get_node (graph, node)->shape == PLUMB_SHAPE_DIAMOND;
}

PlumbBox
plumb_camera_locate_group (const PlumbCamera *self, const PlumbGraph *graph, guint group)
{
  const PlumbGraphGroup *disc = plumb_graph_get_group (graph, group);
  double size = MAX (2 * disc->radius * self->zoom, MIN_DOT_PIXELS);

  return plumb_box_around (
      plumb_camera_project (self, plumb_graph_get_node (graph, disc->anchor)->centre), size, size);
}

PlumbBox
plumb_camera_locate_node (const PlumbCamera *self, const PlumbGraph *graph, guint node)
{
  const PlumbGraphNode *shape = plumb_graph_get_node (graph, node);
  double scale = self->zoom;

  if (plumb_camera_hides_node (self, graph, node))
    return plumb_camera_locate_group (self, graph, shape->group);

  /* On a map, dots shrink more slowly than the distances between them. */
  if (graph->kind == PLUMB_GRAPH_MAP)
    scale = CLAMP (MIN (sqrt (scale), 2 * scale), MIN_DOT_PIXELS / shape->width, MAX_DOT_SCALE);

  return plumb_box_around (plumb_camera_project (self, shape->centre), shape->width * scale,
                           shape->height * scale);
}

/* The point that faces @towards, on the rim of the circle in @box or, for a card, of @box. */
static PlumbPoint
leave (PlumbBox box, PlumbPoint towards)
{
  PlumbPoint centre = plumb_box_get_centre (box);
  double width = box.right - box.left, height = box.bottom - box.top;
  double reach =
      width > height + 1
          ? 2 * MAX (fabs (towards.x - centre.x) / width, fabs (towards.y - centre.y) / height)
          : 2 * plumb_point_distance (centre, towards) / width;

  return reach > 1 ? plumb_point_between (centre, towards, 1 / reach) : centre;
}

static void
span (PlumbBox tail, PlumbBox head, double bend, PlumbPoint points[4])
{
  PlumbPoint from = plumb_box_get_centre (tail);
  PlumbPoint to = plumb_box_get_centre (head);
  PlumbPoint apex = plumb_point_between (from, to, 0.5);

  apex.x -= (to.y - from.y) * bend;
  apex.y += (to.x - from.x) * bend;
  points[0] = leave (tail, apex);
  points[3] = leave (head, apex);
  points[1] = plumb_point_between (points[0], apex, 2.0 / 3);
  points[2] = plumb_point_between (points[3], apex, 2.0 / 3);
}

static PlumbBox
get_hull (const GArray *curve)
{
  PlumbBox hull = PLUMB_EMPTY_BOX;

  for (guint p = 0; p < curve->len; p++)
    hull = plumb_box_union (hull, plumb_box_around (g_array_index (curve, PlumbPoint, p), 0, 0));

  return hull;
}

/* Edges between two groups are always drawn in full, since together they show how closely the
 * groups are related. */
gboolean
plumb_graph_is_abridged (const PlumbGraph *graph, guint edge)
{
  const PlumbGraphNode *tail =
      plumb_graph_get_node (graph, plumb_graph_get_edge (graph, edge)->tail);
  const PlumbGraphNode *head =
      plumb_graph_get_node (graph, plumb_graph_get_edge (graph, edge)->head);

  return graph->kind == PLUMB_GRAPH_MAP && graph->edges->len > TANGLED_MAP_EDGES
         && (tail->group == head->group || MAX (tail->group, head->group) == PLUMB_GRAPH_NONE)
         && plumb_point_distance (tail->centre, head->centre) > MAX_TANGLED_EDGE_POINTS;
}

gboolean
plumb_camera_locate_edge (const PlumbCamera *self,
                          const PlumbGraph *graph,
                          guint edge,
                          gboolean is_wanted,
                          GArray *curve)
{
  const PlumbGraphEdge *line = plumb_graph_get_edge (graph, edge);
  PlumbBox frame = plumb_camera_get_frame (self);
  PlumbPoint *points;

  if (!is_wanted
      && (plumb_camera_overlooks_node (self, graph, line->head)
          || plumb_graph_is_abridged (graph, edge)))
    return FALSE;

  g_array_set_size (curve, MAX (line->n_points, 4));
  points = &g_array_index (curve, PlumbPoint, 0);
  for (guint p = 0; p < line->n_points; p++)
    points[p] = plumb_camera_project (
        self, g_array_index (graph->points, PlumbPoint, line->first_point + p));

  if (line->n_points == 0)
    {
      PlumbBox tail = plumb_camera_locate_node (self, graph, line->tail);
      PlumbBox head = plumb_camera_locate_node (self, graph, line->head);

      if (tail.left == head.left && tail.top == head.top)
        return FALSE;
      if (!is_wanted && graph->edges->len > CROWDED_MAP_EDGES && !plumb_box_overlaps (frame, tail)
          && !plumb_box_overlaps (frame, head))
        return FALSE;
      span (tail, head, line->bend, points);
    }

  return plumb_box_overlaps (frame, plumb_box_grow (get_hull (curve), line->width * self->zoom));
}

PlumbPoint
plumb_curve_get_point (const GArray *curve, double fraction)
{
  guint n_segments = curve->len / 3;
  guint segment = MIN ((guint) (fraction * n_segments), n_segments - 1);
  double t = fraction * n_segments - segment;
  const PlumbPoint *p = &g_array_index (curve, PlumbPoint, 3 * segment);
  PlumbPoint middle = plumb_point_between (p[1], p[2], t);

  return plumb_point_between (plumb_point_between (plumb_point_between (p[0], p[1], t), middle, t),
                              plumb_point_between (middle, plumb_point_between (p[2], p[3], t), t),
                              t);
}

static double
measure_distance (const GArray *curve, PlumbPoint point)
{
  guint n_steps = SAMPLES_PER_SEGMENT * (curve->len / 3);
  PlumbPoint from = g_array_index (curve, PlumbPoint, 0);
  double least = INFINITY;

  for (guint step = 1; step <= n_steps; step++)
    {
      PlumbPoint to = plumb_curve_get_point (curve, (double) step / n_steps);
      double dx = to.x - from.x, dy = to.y - from.y;
      double along =
          ((point.x - from.x) * dx + (point.y - from.y) * dy) / (dx * dx + dy * dy + 1e-9);

      least = MIN (
          least, plumb_point_distance (point, plumb_point_between (from, to, CLAMP (along, 0, 1))));
      from = to;
    }

  return least;
}

static PlumbHit
pick_node (const PlumbCamera *self, const PlumbGraph *graph, PlumbPoint point)
{
  PlumbHit hit = { PLUMB_HIT_NOTHING };
  double least = INFINITY;

  for (guint n = 0; n < graph->nodes->len; n++)
    {
      PlumbBox box = plumb_camera_locate_node (self, graph, n);
      double distance = plumb_point_distance (point, plumb_box_get_centre (box));

      if (distance < least && !plumb_camera_hides_node (self, graph, n)
          && !plumb_camera_overlooks_node (self, graph, n)
          && plumb_box_contains (plumb_box_grow (box, REACH_PIXELS / 2), point))
        {
          least = distance;
          hit = (PlumbHit){ PLUMB_HIT_NODE, n };
        }
    }

  return hit;
}

static PlumbHit
pick_edge (const PlumbCamera *self, const PlumbGraph *graph, PlumbPoint point)
{
  g_autoptr (GArray) curve = g_array_new (FALSE, FALSE, sizeof (PlumbPoint));
  double scale = graph->kind == PLUMB_GRAPH_MAP ? 1 : self->zoom;
  PlumbHit hit = { PLUMB_HIT_NOTHING };
  double least = REACH_PIXELS;

  for (guint e = 0; e < graph->edges->len; e++)
    if (plumb_camera_locate_edge (self, graph, e, FALSE, curve)
        && plumb_box_contains (
            plumb_box_grow (get_hull (curve),
                            REACH_PIXELS + plumb_graph_get_edge (graph, e)->width * scale),
            point))
      {
        double distance =
            measure_distance (curve, point) - plumb_graph_get_edge (graph, e)->width * scale / 2;

        if (distance < least)
          {
            least = distance;
            hit = (PlumbHit){ PLUMB_HIT_EDGE, e };
          }
      }

  return hit;
}

static PlumbHit
pick_group (const PlumbCamera *self, const PlumbGraph *graph, PlumbPoint point)
{
  for (guint g = graph->groups->len; g-- > 0;)
    {
      PlumbBox box = plumb_camera_locate_group (self, graph, g);

      if (plumb_point_distance (point, plumb_box_get_centre (box))
          <= (box.right - box.left) / 2 + 1)
        return (PlumbHit){ PLUMB_HIT_GROUP, g };
    }

  return (PlumbHit){ PLUMB_HIT_NOTHING };
}

PlumbHit
plumb_camera_pick (const PlumbCamera *self, const PlumbGraph *graph, PlumbPoint point)
{
  PlumbHit group = pick_group (self, graph, point);
  PlumbHit hit;

  if (group.kind != PLUMB_HIT_NOTHING && plumb_camera_hides_members (self))
    return group;

  hit = pick_node (self, graph, point);
  if (hit.kind == PLUMB_HIT_NOTHING)
    hit = pick_edge (self, graph, point);

  return hit.kind != PLUMB_HIT_NOTHING ? hit : group;
}
