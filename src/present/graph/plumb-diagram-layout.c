/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "present/graph/plumb-diagram-layout.h"

#include "present/graph/plumb-layout.h"

/* For the edges that fan in before a node, and their arrows. */
#define APPROACH_POINTS 34.0

/* Edges with labels come into their node side by side, each with a level stretch for its label. */
#define PORT_PITCH_POINTS 19.0
#define RUN_IN_POINTS 56.0

#define OWNER_WEIGHT 24

/* A few backward edges each get a horizontal lane around the nodes. For many, Graphviz's routes are
 * tidier. */
#define MAX_LANES 10
#define LANE_GAP_POINTS 13.0

/* For each node, the width to keep free on its left for the edges that arrive. */
static double *
measure_approaches (const PlumbGraph *graph)
{
  double *approaches = g_new0 (double, graph->nodes->len);
  g_autofree gboolean *is_reached = g_new0 (gboolean, graph->nodes->len);

  for (guint e = 0; e < graph->edges->len; e++)
    {
      const PlumbGraphEdge *edge = plumb_graph_get_edge (graph, e);

      /* Edges without arrows need room only where several meet. */
      if (!edge->has_arrow && is_reached[edge->head])
        approaches[edge->head] = MAX (approaches[edge->head], 0.8 * APPROACH_POINTS);
      is_reached[edge->head] = TRUE;
      if (edge->has_arrow)
        approaches[edge->head] =
            MAX (approaches[edge->head],
                 APPROACH_POINTS + (edge->label != NULL ? 1.3 * RUN_IN_POINTS : 0));
    }

  return approaches;
}

static void
make_room_for_ports (PlumbGraph *graph)
{
  g_autofree guint *n_ports = g_new0 (guint, graph->nodes->len);

  for (guint e = 0; e < graph->edges->len; e++)
    n_ports[plumb_graph_get_edge (graph, e)->head] +=
        plumb_graph_get_edge (graph, e)->label != NULL;

  for (guint n = 0; n < graph->nodes->len; n++)
    {
      PlumbGraphNode *node = &g_array_index (graph->nodes, PlumbGraphNode, n);

      node->height = MAX (node->height, n_ports[n] * PORT_PITCH_POINTS);
    }
}

static PlumbPoint
get_side (const PlumbGraphNode *node, int direction)
{
  return (PlumbPoint){ node->centre.x + direction * node->width / 2, node->centre.y };
}

/* The point of the node's outline that is nearest to @point, which is outside. */
static PlumbPoint
touch (const PlumbGraphNode *node, PlumbPoint point)
{
  PlumbBox box = plumb_graph_node_get_box (node);

  if (node->shape == PLUMB_SHAPE_CARD)
    return (PlumbPoint){ CLAMP (point.x, box.left, box.right),
                         CLAMP (point.y, box.top, box.bottom) };

  return plumb_point_around (node->centre, node->width / 2,
                             atan2 (point.y - node->centre.y, point.x - node->centre.x));
}

/* Makes the curve meet its node horizontally, at @port. @step is 1 or -1, whichever leads from @end
 * into the curve. */
static void
dock (PlumbPoint *end, int step, PlumbPoint port)
{
  end[0] = port;
  end[step] = (PlumbPoint){ (port.x + end[3 * step].x) / 2, port.y };
}

/* Whether a plain curve from @from to @to would pass clear of all nodes. */
static gboolean
has_clear_way (const PlumbGraph *graph, PlumbPoint from, PlumbPoint to)
{
  PlumbBox way = { from.x + 1, MIN (from.y, to.y) - 4, to.x - 1, MAX (from.y, to.y) + 4 };

  for (guint n = 0; n < graph->nodes->len; n++)
    {
      const PlumbGraphNode *node = plumb_graph_get_node (graph, n);
      PlumbBox box = plumb_graph_node_get_box (node);

      /* A node in the column of either end may be wider and reach into the box, but the curve
       * passes it. */
      if (plumb_box_overlaps (way, box) && box.left > from.x && box.right < to.x)
        return FALSE;
    }

  return TRUE;
}

/* The nearest level above (@side is -1) or below (1) both ends that is free of nodes and lanes. */
static PlumbBox
find_lane (const PlumbGraph *graph, const PlumbGraphEdge *edge, const GArray *lanes, int side)
{
  const PlumbGraphNode *tail = plumb_graph_get_node (graph, edge->tail);
  const PlumbGraphNode *head = plumb_graph_get_node (graph, edge->head);
  double y =
      side * MAX (side * tail->centre.y + tail->height / 2, side * head->centre.y + head->height);
  PlumbBox lane = { head->centre.x, y, get_side (tail, 1).x, y };

  for (gboolean is_blocked = TRUE; is_blocked;)
    {
      PlumbBox room;

      lane.top = lane.bottom += side * LANE_GAP_POINTS / 4;
      room = (PlumbBox){ lane.left, lane.top - LANE_GAP_POINTS, lane.right,
                         lane.top + LANE_GAP_POINTS };
      is_blocked = FALSE;
      for (guint n = 0; n < graph->nodes->len; n++)
        is_blocked |=
            plumb_box_overlaps (room, plumb_graph_node_get_box (plumb_graph_get_node (graph, n)));
      for (guint i = 0; i < lanes->len; i++)
        is_blocked |= plumb_box_overlaps (room, g_array_index (lanes, PlumbBox, i));
    }

  return lane;
}

static void
route_back (const PlumbGraph *graph, const PlumbGraphEdge *edge, GArray *lanes, GArray *curve)
{
  const PlumbGraphNode *head = plumb_graph_get_node (graph, edge->head);
  PlumbPoint from = get_side (plumb_graph_get_node (graph, edge->tail), 1);
  PlumbBox above = find_lane (graph, edge, lanes, -1), below = find_lane (graph, edge, lanes, 1);
  int side = from.y - above.top <= below.top - from.y ? -1 : 1;
  double y = side < 0 ? above.top : below.top;
  double turn = from.x + 20 + fabs (y - from.y) / 8;
  PlumbPoint to = { head->centre.x, head->centre.y + side * head->height / 2 };
  PlumbPoint descent = { MIN (to.x + 40, from.x), y };
  PlumbPoint route[] = {
    from,
    { turn, from.y },
    { turn, y },
    { from.x, y },
    { from.x, y },
    descent,
    descent,
    { to.x, y },
    { to.x, (y + to.y) / 2 },
    to,
  };

  g_array_append_vals (lanes, side < 0 ? &above : &below, 1);
  g_array_append_vals (g_array_set_size (curve, 0), route, G_N_ELEMENTS (route));
}

static gboolean
goes_back (const PlumbGraph *graph, const PlumbGraphEdge *edge)
{
  return plumb_graph_get_node (graph, edge->head)->centre.x
         <= plumb_graph_get_node (graph, edge->tail)->centre.x;
}

/* The point at which an edge enters its node. These are in the order of the edges' tails, so that
 * the edges need not cross. */
static PlumbPoint
find_port (const PlumbGraph *graph, const PlumbGraphEdge *edge)
{
  PlumbPoint port = get_side (plumb_graph_get_node (graph, edge->head), -1);
  double y = plumb_graph_get_node (graph, edge->tail)->centre.y;

  for (guint e = 0; edge->label != NULL && e < graph->edges->len; e++)
    {
      const PlumbGraphEdge *other = plumb_graph_get_edge (graph, e);
      double other_y = plumb_graph_get_node (graph, other->tail)->centre.y;

      if (other != edge && other->head == edge->head && !goes_back (graph, other))
        port.y += (other_y < y || (other_y == y && other < edge) ? 1 : -1) * PORT_PITCH_POINTS / 2;
    }

  return port;
}

static void
route_to (const PlumbGraph *graph, const PlumbGraphEdge *edge, PlumbPoint to, GArray *curve)
{
  PlumbPoint from = get_side (plumb_graph_get_node (graph, edge->tail), 1);
  PlumbPoint *first, *last;

  if (curve->len == 0 || has_clear_way (graph, from, to))
    {
      PlumbPoint plain[] = {
        from, { (from.x + to.x) / 2, from.y }, { (from.x + to.x) / 2, to.y }, to
      };

      g_array_append_vals (g_array_set_size (curve, 0), plain, G_N_ELEMENTS (plain));
      return;
    }

  first = &g_array_index (curve, PlumbPoint, 0);
  last = first + curve->len - 1;
  if (first[3].x > from.x)
    dock (first, 1, from);
  if (last[-3].x < to.x || edge->label != NULL)
    dock (last, -1, to);
}

static void
route_forward (const PlumbGraph *graph, const PlumbGraphEdge *edge, GArray *curve)
{
  PlumbPoint port = find_port (graph, edge);
  PlumbPoint run_in[] = { { port.x - RUN_IN_POINTS, port.y },
                          { port.x - RUN_IN_POINTS * 2 / 3, port.y },
                          { port.x - RUN_IN_POINTS / 3, port.y },
                          port };

  if (edge->label == NULL)
    {
      route_to (graph, edge, port, curve);
      return;
    }

  while (curve->len > 4 && g_array_index (curve, PlumbPoint, curve->len - 4).x >= run_in[0].x)
    g_array_set_size (curve, curve->len - 3);
  route_to (graph, edge, run_in[0], curve);
  g_array_append_vals (curve, run_in + 1, 3);
}

static void
route_edges (PlumbGraph *graph, const PlumbLayout *layout)
{
  g_autoptr (GArray) lanes = g_array_new (FALSE, FALSE, sizeof (PlumbBox));

  for (guint e = 0; e < graph->edges->len; e++)
    {
      PlumbGraphEdge *edge = &g_array_index (graph->edges, PlumbGraphEdge, e);
      GArray *curve = g_array_index (layout->edges, PlumbLayoutEdge, e).curve;

      if (curve->len > 0)
        {
          PlumbPoint *points = &g_array_index (curve, PlumbPoint, 0);

          points[0] = touch (plumb_graph_get_node (graph, edge->tail), points[0]);
          points[curve->len - 1] =
              touch (plumb_graph_get_node (graph, edge->head), points[curve->len - 1]);
        }

      if (!goes_back (graph, edge))
        route_forward (graph, edge, curve);
      else if (curve->len == 0 || lanes->len < MAX_LANES)
        route_back (graph, edge, lanes, curve);

      edge->has_arrow |= goes_back (graph, edge);
      plumb_graph_route_edge (graph, e, curve);
    }
}

static guint
weigh (const PlumbGraph *graph, const PlumbGraphEdge *edge)
{
  const PlumbGraphNode *tail = plumb_graph_get_node (graph, edge->tail);

  return ceil (edge->width) + (tail->is_attached && tail->owner == edge->head ? OWNER_WEIGHT : 0);
}

gboolean
plumb_diagram_lay_out (PlumbGraph *graph, GCancellable *cancellable, char **notice, GError **error)
{
  g_autoptr (PlumbLayout) layout = plumb_layout_new ();
  g_autofree double *approaches = measure_approaches (graph);

  make_room_for_ports (graph);
  for (guint n = 0; n < graph->nodes->len; n++)
    {
      const PlumbGraphNode *node = plumb_graph_get_node (graph, n);

      plumb_layout_add_node (layout, node->width + approaches[n], node->height);
    }
  for (guint e = 0; e < graph->edges->len; e++)
    {
      const PlumbGraphEdge *edge = plumb_graph_get_edge (graph, e);

      plumb_layout_add_edge (layout, edge->tail, edge->head, weigh (graph, edge));
    }

  if (!plumb_layout_arrange (layout, PLUMB_LAYOUT_DEADLINE_SECONDS, cancellable, notice, error))
    return FALSE;

  for (guint n = 0; n < graph->nodes->len; n++)
    {
      PlumbGraphNode *node = &g_array_index (graph->nodes, PlumbGraphNode, n);

      node->centre = plumb_layout_get_node (layout, n)->centre;
      node->centre.x += approaches[n] / 2;
    }

  route_edges (graph, layout);
  return TRUE;
}
