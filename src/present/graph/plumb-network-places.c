/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "present/graph/plumb-network-places.h"

/* With fewer of its nodes left, an earlier picture would be full of holes. */
#define MIN_INHERITED_SHARE 0.6

struct _PlumbNetworkPlaces
{
  PlumbGraph *graph;
  GStrv keys;
  GHashTable *node_of_key;
};

static guint
find_node (const PlumbNetworkPlaces *self, const char *key)
{
  gpointer node;

  return g_hash_table_lookup_extended (self->node_of_key, key, NULL, &node)
             ? GPOINTER_TO_UINT (node)
             : PLUMB_GRAPH_NONE;
}

static const PlumbGraphGroup *
get_group_of (const PlumbNetworkPlaces *self, guint node)
{
  guint group = plumb_graph_get_node (self->graph, node)->group;

  return group != PLUMB_GRAPH_NONE ? plumb_graph_get_group (self->graph, group) : NULL;
}

static const char *
get_anchor_key (const PlumbNetworkPlaces *self, guint node)
{
  return get_group_of (self, node) != NULL ? self->keys[get_group_of (self, node)->anchor] : NULL;
}

PlumbNetworkPlaces *
plumb_network_places_new (PlumbGraph *graph, GStrv keys)
{
  PlumbNetworkPlaces *self = g_new (PlumbNetworkPlaces, 1);

  *self = (PlumbNetworkPlaces){ graph, keys, g_hash_table_new (g_str_hash, g_str_equal) };
  for (guint n = 0; n < graph->nodes->len; n++)
    g_hash_table_insert (self->node_of_key, keys[n], GUINT_TO_POINTER (n));

  return self;
}

void
plumb_network_places_free (PlumbNetworkPlaces *self)
{
  g_hash_table_unref (self->node_of_key);
  g_free (self);
}

gboolean
plumb_network_places_inherit (PlumbNetworkPlaces *self, const PlumbNetworkPlaces *earlier)
{
  if (self->graph->nodes->len < MIN_INHERITED_SHARE * earlier->graph->nodes->len)
    return FALSE;

  for (guint n = 0; n < self->graph->nodes->len; n++)
    {
      PlumbGraphNode *node = &g_array_index (self->graph->nodes, PlumbGraphNode, n);
      guint same = find_node (earlier, self->keys[n]);

      if (same == PLUMB_GRAPH_NONE
          || (node->group != PLUMB_GRAPH_NONE
              && g_strcmp0 (get_anchor_key (self, n), get_anchor_key (earlier, same)) != 0)
          || (node->group == PLUMB_GRAPH_NONE && get_group_of (earlier, same) != NULL))
        return FALSE;

      node->centre = plumb_graph_get_node (earlier->graph, same)->centre;
      if (node->group != PLUMB_GRAPH_NONE)
        g_array_index (self->graph->groups, PlumbGraphGroup, node->group).radius =
            get_group_of (earlier, same)->radius;
    }

  return TRUE;
}

PlumbGraph *
plumb_network_places_apply_pins (const PlumbNetworkPlaces *self, const PlumbNetworkPins *pins)
{
  PlumbGraph *graph;

  if (pins == NULL)
    return plumb_graph_ref (self->graph);

  graph = plumb_graph_copy (self->graph);
  for (guint i = 0; i < pins->items->len; i++)
    {
      const PlumbPin *pin = &g_array_index (pins->items, PlumbPin, i);
      guint node = find_node (self, pin->key);

      if (node != PLUMB_GRAPH_NONE)
        plumb_graph_move_node (graph, node, (PlumbPoint){ pin->x, pin->y });
    }

  return graph;
}
