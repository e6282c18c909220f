/* SPDX-License-Identifier: GPL-3.0-or-later */

/* The layout has two levels, which keeps each problem small. Within a group, springs
 * order the members. Above that, a body is a group or a node outside any, and springs arrange the
 * bodies of each connected island. */

#include "config.h"

#include "present/graph/plumb-network-layout.h"

#include "base/plumb-partition.h"
#include "present/graph/plumb-packing.h"
#include "present/graph/plumb-springs.h"

#define GROUP_RIM_POINTS 20.0
#define GROUP_GAP_POINTS 14.0
#define LONE_NODE_RADIUS_POINTS 24.0
#define ISLAND_GAP_POINTS 36.0
#define LEAF_SHARE 0.05

/* Graphviz takes quadratic time for each layout, and has much to set up for even the smallest. */
#define MAX_GRAPHVIZ_LAYOUT_NODES 150
#define MAX_GRAPHVIZ_NODES 1000

/* Where a node of the graph is in one of the layouts. */
typedef struct
{
  guint layout;
  guint index;
} Seat;

typedef struct
{
  PlumbGraph *graph;
  GPtrArray *layouts; /* One for each group, then one for each island. */
  Seat *in_group;
  Seat *in_island; /* For the node that heads a body. */
} Plan;

static guint
get_body (const PlumbGraph *graph, guint node)
{
  guint group = plumb_graph_get_node (graph, node)->group;

  return group != PLUMB_GRAPH_NONE ? plumb_graph_get_group (graph, group)->anchor : node;
}

static guint
add_layout (Plan *self)
{
  g_ptr_array_add (self->layouts, plumb_layout_new (PLUMB_LAYOUT_SPRINGS));
  return self->layouts->len - 1;
}

static Seat
add_seat (Plan *self, guint layout)
{
  return (Seat){ layout, plumb_layout_add_node (self->layouts->pdata[layout], 1, 1) };
}

static PlumbLayoutNode *
get_seat (const Plan *self, Seat seat)
{
  return plumb_layout_get_node (self->layouts->pdata[seat.layout], seat.index);
}

static void
seat_members (Plan *self)
{
  for (guint g = 0; g < self->graph->groups->len; g++)
    self->in_group[plumb_graph_get_group (self->graph, g)->anchor] =
        add_seat (self, add_layout (self));

  for (guint n = 0; n < self->graph->nodes->len; n++)
    if (get_body (self->graph, n) != n)
      self->in_group[n] = add_seat (self, plumb_graph_get_node (self->graph, n)->group);
}

static void
seat_bodies (Plan *self)
{
  const PlumbGraph *graph = self->graph;
  g_autofree guint *parents = plumb_partition_new (graph->nodes->len);

  for (guint e = 0; e < graph->edges->len; e++)
    plumb_partition_join (parents, get_body (graph, plumb_graph_get_edge (graph, e)->tail),
                          get_body (graph, plumb_graph_get_edge (graph, e)->head));

  for (guint n = 0; n < graph->nodes->len; n++)
    if (get_body (graph, n) == n)
      {
        guint root = plumb_partition_find (parents, n);

        self->in_island[n] =
            add_seat (self, root == n ? add_layout (self) : self->in_island[root].layout);
      }
}

static void
add_springs (Plan *self)
{
  for (guint e = 0; e < self->graph->edges->len; e++)
    {
      const PlumbGraphEdge *edge = plumb_graph_get_edge (self->graph, e);
      guint tail_body = get_body (self->graph, edge->tail);
      guint head_body = get_body (self->graph, edge->head);
      Seat tail = tail_body == head_body ? self->in_group[edge->tail] : self->in_island[tail_body];
      Seat head = tail_body == head_body ? self->in_group[edge->head] : self->in_island[head_body];

      if (edge->tail != edge->head)
        plumb_layout_add_edge (self->layouts->pdata[tail.layout], tail.index, head.index, 1);
    }
}

/* Leaves each member's offset from its anchor in the group's layout. */
static void
pack_group (Plan *self, guint group)
{
  const PlumbLayout *layout = self->layouts->pdata[group];
  g_autofree PlumbPoint *points = g_new (PlumbPoint, layout->nodes->len);

  for (guint i = 0; i < layout->nodes->len; i++)
    points[i] = plumb_layout_get_node (layout, i)->centre;
  g_array_index (self->graph->groups, PlumbGraphGroup, group).radius =
      plumb_pack_rings (points, layout->nodes->len, PLUMB_GRAPH_MEMBER_PITCH) + GROUP_RIM_POINTS;
  for (guint i = 0; i < layout->nodes->len; i++)
    plumb_layout_get_node (layout, i)->centre = points[i];
}

/* In a large island one edge spans many discs, so a body with a single edge would stray. */
static void
draw_in_leaves (const PlumbLayout *layout)
{
  const PlumbLayoutEdge *edges = (const PlumbLayoutEdge *) layout->edges->data;
  g_autofree guint *degrees = g_new0 (guint, layout->nodes->len);

  for (guint e = 0; e < layout->edges->len; e++)
    {
      degrees[edges[e].tail]++;
      degrees[edges[e].head]++;
    }

  for (guint e = 0; e < layout->edges->len; e++)
    {
      guint leaf = degrees[edges[e].tail] == 1 ? edges[e].tail : edges[e].head;
      guint stem = edges[e].tail + edges[e].head - leaf;
      PlumbPoint *centre = &plumb_layout_get_node (layout, leaf)->centre;

      if (degrees[leaf] == 1)
        *centre =
            plumb_point_between (plumb_layout_get_node (layout, stem)->centre, *centre, LEAF_SHARE);
    }
}

static PlumbBox
pack_island (const PlumbLayout *layout)
{
  g_autofree PlumbDisc *discs = g_new (PlumbDisc, layout->nodes->len);
  PlumbBox bounds;

  if (layout->nodes->len > MAX_GRAPHVIZ_LAYOUT_NODES)
    draw_in_leaves (layout);
  for (guint i = 0; i < layout->nodes->len; i++)
    discs[i] = (PlumbDisc){ plumb_layout_get_node (layout, i)->centre,
                            plumb_layout_get_node (layout, i)->width / 2 };
  bounds = plumb_pack_discs (discs, layout->nodes->len);
  for (guint i = 0; i < layout->nodes->len; i++)
    plumb_layout_get_node (layout, i)->centre = discs[i].centre;

  return plumb_box_grow (bounds, ISLAND_GAP_POINTS);
}

static void
size_bodies (Plan *self)
{
  for (guint n = 0; n < self->graph->nodes->len; n++)
    {
      guint group = plumb_graph_get_node (self->graph, n)->group;

      if (group == PLUMB_GRAPH_NONE)
        get_seat (self, self->in_island[n])->width = 2 * LONE_NODE_RADIUS_POINTS;
      else if (get_body (self->graph, n) == n)
        get_seat (self, self->in_island[n])->width =
            2 * (plumb_graph_get_group (self->graph, group)->radius + GROUP_GAP_POINTS);
    }
}

static void
place_nodes (Plan *self)
{
  guint n_groups = self->graph->groups->len;
  guint n_islands = self->layouts->len - n_groups;
  g_autofree PlumbBox *islands = g_new (PlumbBox, n_islands);
  g_autofree PlumbPoint *offsets = g_new (PlumbPoint, n_islands);

  for (guint g = 0; g < n_groups; g++)
    pack_group (self, g);
  size_bodies (self);
  for (guint i = 0; i < n_islands; i++)
    islands[i] = pack_island (self->layouts->pdata[n_groups + i]);
  plumb_pack_boxes (islands, n_islands, offsets);

  for (guint n = 0; n < self->graph->nodes->len; n++)
    {
      PlumbGraphNode *node = &g_array_index (self->graph->nodes, PlumbGraphNode, n);
      Seat body = self->in_island[get_body (self->graph, n)];

      node->centre =
          plumb_point_add (get_seat (self, body)->centre, offsets[body.layout - n_groups]);
      if (node->group != PLUMB_GRAPH_NONE)
        node->centre = plumb_point_add (node->centre, get_seat (self, self->in_group[n])->centre);
    }
}

static gboolean
arrange (Plan *self, GCancellable *cancellable, char **notice, GError **error)
{
  g_autoptr (GPtrArray) small = g_ptr_array_new ();

  for (guint i = 0; i < self->layouts->len; i++)
    {
      PlumbLayout *layout = self->layouts->pdata[i];

      if (layout->nodes->len <= MAX_GRAPHVIZ_LAYOUT_NODES
          && self->graph->nodes->len <= MAX_GRAPHVIZ_NODES)
        g_ptr_array_add (small, layout);
      else
        plumb_springs_place (layout, cancellable);
    }

  return !g_cancellable_set_error_if_cancelled (cancellable, error)
         && (small->len == 0
             || plumb_layout_arrange (small, PLUMB_LAYOUT_DEADLINE_SECONDS, cancellable, notice,
                                      error));
}

gboolean
plumb_network_lay_out (PlumbGraph *graph, GCancellable *cancellable, char **notice, GError **error)
{
  g_autoptr (GPtrArray) layouts =
      g_ptr_array_new_with_free_func ((GDestroyNotify) plumb_layout_free);
  g_autofree Seat *in_group = g_new0 (Seat, graph->nodes->len);
  g_autofree Seat *in_island = g_new0 (Seat, graph->nodes->len);
  Plan plan = { graph, layouts, in_group, in_island };

  seat_members (&plan);
  seat_bodies (&plan);
  add_springs (&plan);
  if (!arrange (&plan, cancellable, notice, error))
    return FALSE;

  place_nodes (&plan);
  return TRUE;
}
