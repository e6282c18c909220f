/* SPDX-License-Identifier: GPL-3.0-or-later */

/* The places of nodes that outlast a layout: those that the user pinned, and those that an earlier
 * picture gave them. */

#include "config.h"

#include "present/graph/plumb-network-places-private.h"

#include <string.h>

/* With fewer of its nodes left, an earlier picture would be full of holes. */
#define MIN_INHERITED_SHARE 0.6

static int
compare_names (gconstpointer a, gconstpointer b)
{
  return strcmp (*(const char *const *) a, *(const char *const *) b);
}

static char *
make_key (const PlumbNetworkGraph *self, guint node)
{
  guint item = plumb_graph_get_node (self->graph, node)->item;
  const PlumbMembers members = node < self->n_metrics_drawn
                                   ? (PlumbMembers){ 1, { item } }
                                   : plumb_relation_get_members (self->network->invariants[item]);
  char *names[PLUMB_MAX_MEMBERS + 2] = { NULL };

  for (guint i = 0; i < members.len; i++)
    names[i] = self->network->table->metrics[members.metrics[i]].name;

  qsort (names, members.len, sizeof *names, compare_names);
  if (!g_str_equal (self->grouping, PLUMB_GROUP_BY_SUBNET))
    names[members.len] = self->grouping;

  return g_strjoinv ("\n", names);
}

static guint
find_node (const PlumbNetworkGraph *self, const char *key)
{
  gpointer node;

  return g_hash_table_lookup_extended (self->node_of_key, key, NULL, &node)
             ? GPOINTER_TO_UINT (node)
             : PLUMB_GRAPH_NONE;
}

static const PlumbGraphGroup *
get_group_of (const PlumbNetworkGraph *self, guint node)
{
  guint group = plumb_graph_get_node (self->graph, node)->group;

  return group != PLUMB_GRAPH_NONE ? plumb_graph_get_group (self->graph, group) : NULL;
}

static const char *
get_anchor_key (const PlumbNetworkGraph *self, guint node)
{
  return get_group_of (self, node) != NULL ? self->keys[get_group_of (self, node)->anchor] : NULL;
}

void
plumb_network_graph_make_keys (PlumbNetworkGraph *self)
{
  self->keys = g_new0 (char *, self->graph->nodes->len + 1);
  self->node_of_key = g_hash_table_new (g_str_hash, g_str_equal);
  for (guint n = 0; n < self->graph->nodes->len; n++)
    {
      self->keys[n] = make_key (self, n);
      g_hash_table_insert (self->node_of_key, self->keys[n], GUINT_TO_POINTER (n));
    }
}

gboolean
plumb_network_graph_inherit_places (PlumbNetworkGraph *self, const PlumbNetworkGraph *earlier)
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
plumb_network_graph_apply_pins (const PlumbNetworkGraph *self, const PlumbNetworkPins *pins)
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
