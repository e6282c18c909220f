/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "present/graph/plumb-graph.h"

/* The arrow keys prefer a node straight ahead to a nearer one off to the side. */
#define SIDEWAYS_COST 2.5

PlumbGraph *
plumb_graph_new (PlumbGraphKind kind)
{
  PlumbGraph *self = g_atomic_rc_box_new0 (PlumbGraph);

  self->kind = kind;
  self->nodes = g_array_new (FALSE, FALSE, sizeof (PlumbGraphNode));
  self->edges = g_array_new (FALSE, FALSE, sizeof (PlumbGraphEdge));
  self->groups = g_array_new (FALSE, FALSE, sizeof (PlumbGraphGroup));
  self->points = g_array_new (FALSE, FALSE, sizeof (PlumbPoint));
  self->texts = g_string_chunk_new (4096);
  return self;
}

PlumbGraph *
plumb_graph_copy (PlumbGraph *self)
{
  PlumbGraph *copy = plumb_graph_new (self->kind);

  g_array_append_vals (copy->nodes, self->nodes->data, self->nodes->len);
  g_array_append_vals (copy->edges, self->edges->data, self->edges->len);
  g_array_append_vals (copy->groups, self->groups->data, self->groups->len);
  g_array_append_vals (copy->points, self->points->data, self->points->len);
  copy->legend = self->legend;
  copy->original = plumb_graph_ref (self);
  return copy;
}

PlumbGraph *
plumb_graph_ref (PlumbGraph *self)
{
  return g_atomic_rc_box_acquire (self);
}

static void
clear (gpointer data)
{
  PlumbGraph *self = data;

  g_array_unref (self->nodes);
  g_array_unref (self->edges);
  g_array_unref (self->groups);
  g_array_unref (self->points);
  g_string_chunk_free (self->texts);
  g_clear_pointer (&self->original, plumb_graph_unref);
}

void
plumb_graph_unref (PlumbGraph *self)
{
  g_atomic_rc_box_release_full (self, clear);
}

static const char *
keep_text (PlumbGraph *self, const char *text)
{
  return text != NULL ? g_string_chunk_insert (self->texts, text) : NULL;
}

void
plumb_graph_set_legend (PlumbGraph *self, const char *legend)
{
  self->legend = keep_text (self, legend);
}

guint
plumb_graph_add_node (PlumbGraph *self, const PlumbGraphNode *node)
{
  PlumbGraphNode copy = *node;

  copy.label = keep_text (self, node->label);
  copy.detail = keep_text (self, node->detail);
  copy.caption = keep_text (self, node->caption);
  g_array_append_val (self->nodes, copy);
  return self->nodes->len - 1;
}

guint
plumb_graph_add_edge (PlumbGraph *self, const PlumbGraphEdge *edge)
{
  PlumbGraphEdge copy = *edge;

  copy.label = keep_text (self, edge->label);
  g_array_append_val (self->edges, copy);
  return self->edges->len - 1;
}

guint
plumb_graph_add_group (PlumbGraph *self, const PlumbGraphGroup *group)
{
  PlumbGraphGroup copy = *group;

  copy.label = keep_text (self, group->label);
  g_array_append_val (self->groups, copy);
  return self->groups->len - 1;
}

void
plumb_graph_route_edge (PlumbGraph *self, guint edge, const GArray *route)
{
  g_array_index (self->edges, PlumbGraphEdge, edge).first_point = self->points->len;
  g_array_index (self->edges, PlumbGraphEdge, edge).n_points = route->len;
  g_array_append_vals (self->points, route->data, route->len);
}

/* An end moves with its control point, which keeps the direction in which the edge leaves.
 * The last segment, which carries the label, moves as a whole. */
static void
shift_route_ends (PlumbGraph *self,
                  const PlumbGraphEdge *edge,
                  const gboolean *moves,
                  PlumbPoint offset)
{
  PlumbPoint *route = &g_array_index (self->points, PlumbPoint, edge->first_point);
  guint n_at_head = edge->label != NULL && edge->n_points > 4 ? 5 : 2;

  for (guint i = 0; i < edge->n_points; i++)
    if ((moves[edge->tail] && (i < 2 || moves[edge->head]))
        || (moves[edge->head] && i + n_at_head >= edge->n_points))
      route[i] = plumb_point_add (route[i], offset);
}

void
plumb_graph_move_node (PlumbGraph *self, guint node, PlumbPoint centre)
{
  PlumbGraphNode *nodes = &g_array_index (self->nodes, PlumbGraphNode, 0);
  PlumbPoint offset = { centre.x - nodes[node].centre.x, centre.y - nodes[node].centre.y };
  guint leader = nodes[node].is_attached ? nodes[node].owner : node;
  gboolean is_anchor = plumb_graph_is_anchor (self, leader);
  g_autofree gboolean *moves = g_new0 (gboolean, self->nodes->len);

  for (guint n = 0; n < self->nodes->len; n++)
    {
      moves[n] = n == leader || (nodes[n].is_attached && nodes[n].owner == leader)
                 || (is_anchor && nodes[n].group == nodes[leader].group);
      if (moves[n])
        nodes[n].centre = plumb_point_add (nodes[n].centre, offset);
    }

  for (guint e = 0; e < self->edges->len; e++)
    if (plumb_graph_get_edge (self, e)->n_points > 0)
      shift_route_ends (self, plumb_graph_get_edge (self, e), moves, offset);
}

PlumbBox
plumb_graph_get_bounds (const PlumbGraph *self)
{
  PlumbBox bounds = PLUMB_EMPTY_BOX;

  if (self->nodes->len == 0)
    return (PlumbBox){ 0, 0, 1, 1 };

  for (guint n = 0; n < self->nodes->len; n++)
    {
      const PlumbGraphNode *node = plumb_graph_get_node (self, n);

      bounds = plumb_box_union (bounds, plumb_graph_node_get_box (node));
    }
  for (guint g = 0; g < self->groups->len; g++)
    {
      const PlumbGraphGroup *group = plumb_graph_get_group (self, g);
      PlumbPoint centre = plumb_graph_get_node (self, group->anchor)->centre;

      bounds =
          plumb_box_union (bounds, plumb_box_around (centre, 2 * group->radius, 2 * group->radius));
    }
  for (guint p = 0; p < self->points->len; p++)
    bounds = plumb_box_union (bounds,
                              plumb_box_around (g_array_index (self->points, PlumbPoint, p), 0, 0));

  return bounds;
}

guint
plumb_graph_find_next_node (const PlumbGraph *self, guint node, PlumbPoint direction)
{
  PlumbPoint from = plumb_graph_get_node (self, node)->centre;
  guint best = PLUMB_GRAPH_NONE;
  double least_cost = INFINITY;

  for (guint n = 0; n < self->nodes->len; n++)
    {
      PlumbPoint to = plumb_graph_get_node (self, n)->centre;
      double ahead = (to.x - from.x) * direction.x + (to.y - from.y) * direction.y;
      double aside = fabs ((to.x - from.x) * direction.y - (to.y - from.y) * direction.x);

      if (ahead > 1 && ahead + SIDEWAYS_COST * aside < least_cost)
        {
          least_cost = ahead + SIDEWAYS_COST * aside;
          best = n;
        }
    }

  return best;
}
