/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "present/graph/plumb-network-graph-private.h"

#include "metrics/relations/plumb-restatements.h"
#include "present/graph/plumb-network-layout.h"
#include "present/graph/plumb-service-graph.h"
#include "present/text/plumb-network-words.h"

static gboolean
is_lone_pair (const PlumbNetwork *network, const PlumbRelation *invariant)
{
  const PlumbSubnet *subnet =
      plumb_network_get_subnet (network, plumb_relation_get_response (invariant));

  for (guint m = 0; subnet->n_members == 2 && m < subnet->n_members; m++)
    {
      guint n_invariants;
      const guint *invariants =
          plumb_network_get_invariants_of (network, subnet->members[m], &n_invariants);

      for (guint i = 0; i < n_invariants; i++)
        if (plumb_relation_get_kind (network->invariants[invariants[i]]) == PLUMB_RELATION_OVERLAY)
          return FALSE;
    }

  return subnet->n_members == 2;
}

static void
choose_invariants (PlumbNetworkGraph *self, const PlumbNetworkLook *look)
{
  const PlumbNetwork *network = self->network;

  self->is_shown = g_new0 (gboolean, network->n_invariants + 1);
  for (guint i = 0; i < network->n_invariants; i++)
    {
      const PlumbMembers owners =
          plumb_relation_get_owners (network->invariants[i], network->table);

      if (self->service != PLUMB_NO_SERVICE && !plumb_members_contain (&owners, self->service))
        continue;

      self->n_restatements += self->restates[i];
      self->is_shown[i] =
          (look->shows_restatements || !self->restates[i])
          && !(look->hides_lone_pairs && is_lone_pair (network, network->invariants[i]));
    }
}

static void
add_services (PlumbNetworkGraph *self)
{
  const PlumbTable *table = self->network->table;
  g_autofree guint *node_of_service = g_new (guint, table->services->len + 1);

  self->links = plumb_service_links_new (self->network, self->is_shown);
  self->graph = plumb_service_graph_new (self->links, node_of_service);
  for (guint m = 0; m < table->n_metrics; m++)
    self->node_of_metric[m] = node_of_service[plumb_table_get_owner (table, m)];

  self->keys = g_new0 (char *, self->graph->nodes->len + 1);
  for (guint n = 0; n < self->graph->nodes->len; n++)
    self->keys[n] =
        g_strconcat (plumb_graph_get_node (self->graph, n)->label, "\n", self->grouping, NULL);
}

PlumbNetworkGraph *
plumb_network_graph_new (const PlumbNetworkRequest *request,
                         GCancellable *cancellable,
                         GError **error)
{
  PlumbNetwork *network = request->network;
  PlumbNetworkLook look = plumb_network_look_or_default (request->look);
  g_autoptr (PlumbNetworkGraph) self = g_atomic_rc_box_new0 (PlumbNetworkGraph);
  gboolean by_service = g_str_equal (look.grouping, PLUMB_GROUP_BY_SERVICE);

  look.shows_restatements |= request->is_whole;
  if (by_service && (request->is_whole || !plumb_table_has_services (network->table)))
    {
      look.grouping = PLUMB_GROUP_BY_SUBNET;
      by_service = FALSE;
    }

  self->network = plumb_network_ref (network);
  self->names = plumb_row_names_new (network->table, network->table->n_metrics, request->notes);
  self->node_of_metric = g_new (guint, network->table->n_metrics);
  self->first_edges = g_new0 (guint, network->n_invariants + 1);
  self->grouping = g_strdup (look.grouping);
  self->service =
      by_service ? plumb_find_owner (network->table, request->service) : PLUMB_NO_SERVICE;
  self->restates = plumb_network_find_restatements (network);
  self->caveat = plumb_explain_few_invariants (network, self->restates);

  choose_invariants (self, &look);
  if (by_service && self->service == PLUMB_NO_SERVICE)
    add_services (self);
  else
    plumb_network_graph_add_metrics (self);
  self->places = plumb_network_places_new (self->graph, self->keys);

  /* Cards change in size with what they say, so they cannot keep their places. */
  if (self->links != NULL)
    return plumb_service_graph_lay_out (self->graph, cancellable, error) ? g_steal_pointer (&self)
                                                                         : NULL;

  self->has_earlier_places =
      request->earlier != NULL
      && plumb_network_places_inherit (self->places, request->earlier->places);
  if (!self->has_earlier_places && !plumb_network_lay_out (self->graph, cancellable, error))
    return NULL;

  return g_steal_pointer (&self);
}

PlumbNetworkGraph *
plumb_network_graph_ref (const PlumbNetworkGraph *self)
{
  return g_atomic_rc_box_acquire ((PlumbNetworkGraph *) self);
}

static void
clear (gpointer data)
{
  PlumbNetworkGraph *self = data;

  plumb_network_unref (self->network);
  plumb_graph_unref (self->graph);
  plumb_row_names_unref (self->names);
  g_free (self->node_of_metric);
  g_free (self->first_edges);
  plumb_network_places_free (self->places);
  g_strfreev (self->keys);
  g_free (self->grouping);
  g_clear_pointer (&self->links, plumb_service_links_free);
  g_free (self->is_shown);
  g_free (self->restates);
  g_free (self->caveat);
}

void
plumb_network_graph_unref (PlumbNetworkGraph *self)
{
  g_atomic_rc_box_release_full (self, clear);
}

/* Marks the links that an invariant has a part in or, if it has none, its service's card. */
static void
mark_services (const PlumbNetworkGraph *self,
               PlumbGraphMarks *marks,
               const PlumbRelation *invariant,
               PlumbMark mark)
{
  const PlumbMembers owners = plumb_relation_get_owners (invariant, self->network->table);
  const PlumbMembers members = plumb_relation_get_members (invariant);

  for (guint i = 0; i < members.len; i++)
    plumb_graph_marks_add_node (marks, self->node_of_metric[members.metrics[i]],
                                owners.len == 1 ? mark : PLUMB_MARK_LIT);

  for (guint i = 1; i < owners.len; i++)
    {
      guint link = plumb_service_links_find (self->links, owners.metrics[0], owners.metrics[i]);

      if (link < self->graph->edges->len)
        plumb_graph_marks_add_edge (marks, self->graph, link, mark);
    }
}

void
plumb_network_graph_mark_invariant (const PlumbNetworkGraph *self,
                                    PlumbGraphMarks *marks,
                                    guint invariant,
                                    PlumbMark mark)
{
  if (self->links != NULL)
    mark_services (self, marks, self->network->invariants[invariant], mark);

  for (guint e = self->first_edges[invariant]; e < self->first_edges[invariant + 1]; e++)
    {
      plumb_graph_marks_add_edge (marks, self->graph, e, mark);
      if (plumb_relation_get_kind (self->network->invariants[invariant]) == PLUMB_RELATION_OVERLAY)
        plumb_graph_marks_add_node (marks, plumb_graph_get_edge (self->graph, e)->head, mark);
    }
}

void
plumb_network_graph_mark_neighbours (const PlumbNetworkGraph *self,
                                     PlumbGraphMarks *marks,
                                     guint metric)
{
  guint n_invariants;
  const guint *invariants = plumb_network_get_invariants_of (
      self->network, self->network->table->metrics[metric].twin, &n_invariants);

  if (self->node_of_metric[metric] == PLUMB_GRAPH_NONE)
    return;

  plumb_graph_marks_add_node (marks, self->node_of_metric[metric], PLUMB_MARK_SELECTED);
  for (guint i = 0; i < n_invariants; i++)
    plumb_network_graph_mark_invariant (self, marks, invariants[i], PLUMB_MARK_LIT);
}

/* A duplicate is in no invariant, so its twin stands for it. */
static PlumbMembers
replace_duplicates (const PlumbMembers *members, const PlumbTable *table)
{
  PlumbMembers twins = { 0 };

  for (guint i = 0; i < members->len; i++)
    plumb_members_add (&twins, table->metrics[members->metrics[i]].twin);

  return twins;
}

void
plumb_network_graph_mark_like (const PlumbNetworkGraph *self,
                               PlumbGraphMarks *marks,
                               const PlumbMembers *members,
                               PlumbMark mark)
{
  const PlumbMembers wanted = replace_duplicates (members, self->network->table);
  guint invariant = plumb_network_find_invariant (self->network, &wanted);

  if (invariant != PLUMB_NO_INVARIANT)
    {
      plumb_network_graph_mark_invariant (self, marks, invariant, mark);
      return;
    }

  for (guint i = 0; i < wanted.len; i++)
    if (self->node_of_metric[wanted.metrics[i]] != PLUMB_GRAPH_NONE)
      plumb_graph_marks_add_node (marks, self->node_of_metric[wanted.metrics[i]], mark);
}
