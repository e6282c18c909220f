/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "present/graph/plumb-network-hits.h"

const PlumbGraphNode *
plumb_network_graph_get_card_at (const PlumbNetworkGraph *self, const PlumbHit *hit)
{
  return hit->kind == PLUMB_HIT_NODE && self->links != NULL
             ? plumb_graph_get_node (self->graph, hit->index)
             : NULL;
}

guint
plumb_network_graph_get_invariant_at (const PlumbNetworkGraph *self, const PlumbHit *hit)
{
  if (hit->kind == PLUMB_HIT_EDGE)
    return plumb_graph_get_edge (self->graph, hit->index)->item;
  if (hit->kind == PLUMB_HIT_NODE && self->links == NULL && hit->index >= self->n_metrics_drawn)
    return plumb_graph_get_node (self->graph, hit->index)->item;

  return PLUMB_NO_INVARIANT;
}

const PlumbGraphGroup *
plumb_network_graph_get_named_group_at (const PlumbNetworkGraph *self, const PlumbHit *hit)
{
  const PlumbGraphGroup *group =
      hit->kind == PLUMB_HIT_GROUP ? plumb_graph_get_group (self->graph, hit->index) : NULL;

  return group != NULL && group->label != NULL ? group : NULL;
}

guint
plumb_network_graph_get_metric_at (const PlumbNetworkGraph *self, const PlumbHit *hit)
{
  if (hit->kind == PLUMB_HIT_GROUP && plumb_network_graph_get_named_group_at (self, hit) == NULL)
    return plumb_graph_get_node (self->graph,
                                 plumb_graph_get_group (self->graph, hit->index)->anchor)
        ->item;
  if (hit->kind == PLUMB_HIT_NODE && hit->index < self->n_metrics_drawn)
    return plumb_graph_get_node (self->graph, hit->index)->item;
  if (hit->kind == PLUMB_HIT_EDGE && self->links != NULL)
    return plumb_service_links_get (self->links, hit->index)->best.duplicate;

  return PLUMB_NO_METRIC;
}
