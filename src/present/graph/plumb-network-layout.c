/* SPDX-License-Identifier: GPL-3.0-or-later */

/* The layout has two levels, which keeps each problem small. First the members of each group are
 * put on rings around its anchor. A group then counts as one disc, as does a node outside any
 * group. The discs that edges connect form an island and are packed together, and the islands are
 * set side by side. At both levels, springs decide what lies near what. */

#include "config.h"

#include "present/graph/plumb-network-layout.h"

#include "base/plumb-partition.h"
#include "present/graph/plumb-packing.h"
#include "present/graph/plumb-springs.h"

#define GROUP_RIM_POINTS 20.0
#define GROUP_GAP_POINTS 14.0
#define LONE_NODE_RADIUS_POINTS 24.0
#define CARD_GAP_POINTS 32.0 /* Room for half the label of an edge. */
#define ISLAND_GAP_POINTS 36.0

/* In an island of more discs than this, a leaf keeps only this share of its edge's length. */
#define LARGE_ISLAND_DISCS 150
#define LEAF_SHARE 0.05

/* A small map is read in detail and takes little time, so each of its islands gets the best of
 * several attempts. They are limited to about this many nodes in all. */
#define MAX_ATTEMPTS 8
#define MAX_ATTEMPTED_NODES 2000

/* What springs arrange together: the members of a group, or the discs of an island. */
typedef struct
{
  GArray *nodes;   /* guint. A group's anchor comes first, and stands for the group's disc. */
  GArray *springs; /* PlumbSpring, between positions in that array. */
} Cluster;

typedef struct
{
  guint cluster;
  guint position;
} Slot;

typedef struct
{
  PlumbGraph *graph;
  GArray *clusters; /* One for each group, then one for each island. */
  Slot *in_group;   /* By node. */
  Slot *in_island;  /* By node, for those that stand for a disc. */
} Layout;

static void
clear_cluster (gpointer data)
{
  Cluster *cluster = data;

  g_array_unref (cluster->nodes);
  g_array_unref (cluster->springs);
}

static const Cluster *
get_cluster (const Layout *self, guint index)
{
  return &g_array_index (self->clusters, Cluster, index);
}

static guint
add_cluster (Layout *self)
{
  Cluster cluster = { g_array_new (FALSE, FALSE, sizeof (guint)),
                      g_array_new (FALSE, FALSE, sizeof (PlumbSpring)) };

  g_array_append_val (self->clusters, cluster);
  return self->clusters->len - 1;
}

static Slot
add_to_cluster (Layout *self, guint cluster, guint node)
{
  return (Slot){ cluster, g_array_append_val (get_cluster (self, cluster)->nodes, node)->len - 1 };
}

static PlumbGraphNode *
get_node (const Layout *self, const Cluster *cluster, guint position)
{
  return &g_array_index (self->graph->nodes, PlumbGraphNode,
                         g_array_index (cluster->nodes, guint, position));
}

/* The node that stands for the disc that @node is in. */
static guint
get_disc (const PlumbGraph *graph, guint node)
{
  guint group = plumb_graph_get_node (graph, node)->group;

  return group != PLUMB_GRAPH_NONE ? plumb_graph_get_group (graph, group)->anchor : node;
}

static void
gather_groups (Layout *self)
{
  for (guint g = 0; g < self->graph->groups->len; g++)
    {
      guint anchor = plumb_graph_get_group (self->graph, g)->anchor;

      self->in_group[anchor] = add_to_cluster (self, add_cluster (self), anchor);
    }

  for (guint n = 0; n < self->graph->nodes->len; n++)
    if (get_disc (self->graph, n) != n)
      self->in_group[n] = add_to_cluster (self, plumb_graph_get_node (self->graph, n)->group, n);
}

static void
gather_islands (Layout *self)
{
  const PlumbGraph *graph = self->graph;
  g_autofree guint *parents = plumb_partition_new (graph->nodes->len);

  for (guint e = 0; e < graph->edges->len; e++)
    plumb_partition_join (parents, get_disc (graph, plumb_graph_get_edge (graph, e)->tail),
                          get_disc (graph, plumb_graph_get_edge (graph, e)->head));

  for (guint n = 0; n < graph->nodes->len; n++)
    if (get_disc (graph, n) == n)
      {
        guint root = plumb_partition_find (parents, n);

        self->in_island[n] = add_to_cluster (
            self, root == n ? add_cluster (self) : self->in_island[root].cluster, n);
      }
}

static void
add_springs (Layout *self)
{
  for (guint e = 0; e < self->graph->edges->len; e++)
    {
      const PlumbGraphEdge *edge = plumb_graph_get_edge (self->graph, e);
      guint tail_disc = get_disc (self->graph, edge->tail);
      guint head_disc = get_disc (self->graph, edge->head);
      Slot tail = tail_disc == head_disc ? self->in_group[edge->tail] : self->in_island[tail_disc];
      Slot head = tail_disc == head_disc ? self->in_group[edge->head] : self->in_island[head_disc];
      PlumbSpring spring = { tail.position, head.position };

      if (edge->tail != edge->head)
        g_array_append_val (get_cluster (self, tail.cluster)->springs, spring);
    }
}

/* Sets the group's radius, and each member's centre relative to the anchor. */
static void
place_group (Layout *self, guint group, GCancellable *cancellable)
{
  const Cluster *members = get_cluster (self, group);
  g_autofree PlumbPoint *points = g_new (PlumbPoint, members->nodes->len);

  plumb_springs_place (points, members->nodes->len, members->springs, 0, cancellable);
  g_array_index (self->graph->groups, PlumbGraphGroup, group).radius =
      plumb_pack_rings (points, members->nodes->len, PLUMB_GRAPH_MEMBER_PITCH) + GROUP_RIM_POINTS;
  for (guint i = 0; i < members->nodes->len; i++)
    get_node (self, members, i)->centre = points[i];
}

/* In a large island, one edge's length spans many discs. A leaf, which has a single edge, would end
 * up far from its only neighbour, so it is moved close to it before packing. */
static void
draw_in_leaves (const Cluster *island, PlumbPoint *points)
{
  const PlumbSpring *springs = (const PlumbSpring *) island->springs->data;
  g_autofree guint *degrees = g_new0 (guint, island->nodes->len);

  for (guint s = 0; s < island->springs->len; s++)
    {
      degrees[springs[s].tail]++;
      degrees[springs[s].head]++;
    }

  for (guint s = 0; s < island->springs->len; s++)
    {
      guint leaf = degrees[springs[s].tail] == 1 ? springs[s].tail : springs[s].head;
      guint stem = springs[s].tail + springs[s].head - leaf;

      if (degrees[leaf] == 1)
        points[leaf] = plumb_point_between (points[stem], points[leaf], LEAF_SHARE);
    }
}

static double
measure_disc (const PlumbGraph *graph, const PlumbGraphNode *node)
{
  if (node->shape == PLUMB_SHAPE_CARD)
    return node->width / 2 + CARD_GAP_POINTS;

  return node->group != PLUMB_GRAPH_NONE
             ? plumb_graph_get_group (graph, node->group)->radius + GROUP_GAP_POINTS
             : LONE_NODE_RADIUS_POINTS;
}

static double
measure_springs (const GArray *springs, const PlumbDisc *discs)
{
  double length = 0;

  for (guint s = 0; s < springs->len; s++)
    {
      const PlumbSpring *spring = &g_array_index (springs, PlumbSpring, s);

      length += plumb_point_distance (discs[spring->tail].centre, discs[spring->head].centre);
    }

  return length;
}

/* Sets the centre of each disc within its island, and returns the room that the island needs. Of
 * the attempts, the one with the shortest edges is kept. */
static PlumbBox
place_island (Layout *self, const Cluster *island, GCancellable *cancellable)
{
  guint n_discs = island->nodes->len;
  guint n_attempts = CLAMP (MAX_ATTEMPTED_NODES / self->graph->nodes->len, 1, MAX_ATTEMPTS);
  g_autofree PlumbPoint *points = g_new (PlumbPoint, n_discs);
  g_autofree PlumbDisc *discs = g_new (PlumbDisc, n_discs);
  PlumbBox best_bounds = PLUMB_EMPTY_BOX;
  double shortest = INFINITY;

  for (guint attempt = 0; attempt < n_attempts; attempt++)
    {
      PlumbBox bounds;
      double length;

      plumb_springs_place (points, n_discs, island->springs, attempt, cancellable);
      if (g_cancellable_is_cancelled (cancellable))
        break;

      if (n_discs > LARGE_ISLAND_DISCS)
        draw_in_leaves (island, points);
      for (guint i = 0; i < n_discs; i++)
        discs[i] = (PlumbDisc){ points[i], measure_disc (self->graph, get_node (self, island, i)) };
      bounds = plumb_pack_discs (discs, n_discs);
      length = measure_springs (island->springs, discs);
      if (length >= shortest)
        continue;

      shortest = length;
      best_bounds = bounds;
      for (guint i = 0; i < n_discs; i++)
        get_node (self, island, i)->centre = discs[i].centre;
    }

  return plumb_box_grow (best_bounds, ISLAND_GAP_POINTS);
}

/* Moves the nodes of @cluster from the position @first on. */
static void
move_cluster (Layout *self, const Cluster *cluster, guint first, PlumbPoint offset)
{
  for (guint i = first; i < cluster->nodes->len; i++)
    get_node (self, cluster, i)->centre =
        plumb_point_add (get_node (self, cluster, i)->centre, offset);
}

static gboolean
place_nodes (Layout *self, GCancellable *cancellable, GError **error)
{
  guint n_groups = self->graph->groups->len;
  guint n_islands = self->clusters->len - n_groups;
  g_autofree PlumbBox *islands = g_new (PlumbBox, n_islands);
  g_autofree PlumbPoint *offsets = g_new (PlumbPoint, n_islands);

  for (guint g = 0; g < n_groups; g++)
    place_group (self, g, cancellable);
  for (guint i = 0; i < n_islands; i++)
    islands[i] = place_island (self, get_cluster (self, n_groups + i), cancellable);
  if (g_cancellable_set_error_if_cancelled (cancellable, error))
    return FALSE;

  plumb_pack_boxes (islands, n_islands, offsets);
  for (guint i = 0; i < n_islands; i++)
    move_cluster (self, get_cluster (self, n_groups + i), 0, offsets[i]);

  /* The anchors have their final places now, and the other members follow them. */
  for (guint g = 0; g < n_groups; g++)
    move_cluster (self, get_cluster (self, g), 1,
                  get_node (self, get_cluster (self, g), 0)->centre);

  return TRUE;
}

gboolean
plumb_network_lay_out (PlumbGraph *graph, GCancellable *cancellable, GError **error)
{
  g_autoptr (GArray) clusters = g_array_new (FALSE, FALSE, sizeof (Cluster));
  g_autofree Slot *in_group = g_new0 (Slot, graph->nodes->len);
  g_autofree Slot *in_island = g_new0 (Slot, graph->nodes->len);
  Layout layout = { graph, clusters, in_group, in_island };

  g_array_set_clear_func (clusters, clear_cluster);
  gather_groups (&layout);
  gather_islands (&layout);
  add_springs (&layout);

  return place_nodes (&layout, cancellable, error);
}
