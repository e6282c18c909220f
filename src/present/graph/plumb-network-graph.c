/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "present/graph/plumb-network-graph.h"

#include <glib/gi18n.h>
#include <string.h>

#include "metrics/series/plumb-labels.h"
#include "present/graph/plumb-network-layout.h"

#define DOT_POINTS 11.0
#define REPRESENTATIVE_POINTS 20.0
#define DIAMOND_POINTS 13.0
#define BRIDGE_BEND 0.12
#define MAX_ONE_LINE_CHARS 20
#define MAX_LINE_CHARS 32

/* Returns a node's label. A long name makes two lines, of which the second is the @detail. */
static char *
make_label (const PlumbRowNames *names, guint metric, char **detail)
{
  if (g_utf8_strlen (names->short_names[metric], -1) <= MAX_ONE_LINE_CHARS)
    return g_strdup (names->short_names[metric]);

  if (*plumb_row_names_get (names, metric, PLUMB_NAME_OWNER) != '\0')
    *detail = plumb_row_names_fit_chars (names, metric, PLUMB_NAME_OWNER, MAX_LINE_CHARS);

  return plumb_row_names_fit_chars (names, metric, PLUMB_NAME_MEASURE, MAX_LINE_CHARS);
}

static char *
name_group (const PlumbNetworkGraph *self, guint metric)
{
  const char *label = g_str_has_prefix (self->grouping, PLUMB_GROUP_BY_LABEL)
                          ? self->grouping + strlen (PLUMB_GROUP_BY_LABEL)
                          : NULL;
  char *name = plumb_labels_get_group (self->network->table->metrics[metric].name, label);

  if (name != NULL)
    return name;

  /* Translators: the metrics that lack a label, as in "No “job”". */
  return label != NULL ? g_strdup_printf (_ ("No “%s”"), label) : g_strdup (_ ("No host"));
}

/* The first metric of a group founds it, as its anchor. @groups has their numbers by name. */
static guint
join_group (PlumbNetworkGraph *self, GHashTable *groups, const PlumbSubnet *subnet, guint metric)
{
  gboolean by_subnet = g_str_equal (self->grouping, PLUMB_GROUP_BY_SUBNET);
  g_autofree char *name = NULL;
  gpointer group;

  if (by_subnet && subnet->n_members == 1)
    return PLUMB_GRAPH_NONE;

  name = by_subnet ? g_strdup (self->network->table->metrics[subnet->representative].name)
                   : name_group (self, metric);
  if (!g_hash_table_lookup_extended (groups, name, NULL, &group))
    {
      PlumbGraphGroup founded = { self->graph->nodes->len, .label = by_subnet ? NULL : name };

      group = GUINT_TO_POINTER (plumb_graph_add_group (self->graph, &founded));
      g_hash_table_insert (groups, g_steal_pointer (&name), group);
    }

  g_array_index (self->graph->groups, PlumbGraphGroup, GPOINTER_TO_UINT (group)).n_members++;
  return GPOINTER_TO_UINT (group);
}

static void
add_metric (PlumbNetworkGraph *self, GHashTable *groups, const PlumbSubnet *subnet, guint metric)
{
  guint group = join_group (self, groups, subnet, metric);
  gboolean is_representative = subnet->n_members > 1 && metric == subnet->representative;
  double size = is_representative ? REPRESENTATIVE_POINTS : DOT_POINTS;
  PlumbGraphNode node = {
    .width = size,
    .height = size,
    .shape = is_representative ? PLUMB_SHAPE_RINGED_DOT : PLUMB_SHAPE_DOT,
    .ink = group != PLUMB_GRAPH_NONE ? plumb_ink_for_series (group) : PLUMB_INK_DIM_TEXT,
    .group = group,
    .item = metric,
  };
  g_autofree char *detail = NULL;
  g_autofree char *label = make_label (self->names, metric, &detail);

  node.label = label;
  node.detail = detail;
  self->node_of_metric[metric] = plumb_graph_add_node (self->graph, &node);
  self->n_subnets_drawn += is_representative;
}

static gboolean
is_drawn (const PlumbNetwork *network, const PlumbSubnet *subnet, gboolean hides_lone_pairs)
{
  if (subnet->n_members > (hides_lone_pairs ? 2 : 1))
    return TRUE;

  for (guint m = 0; m < subnet->n_members; m++)
    {
      guint n_invariants;
      const guint *invariants =
          plumb_network_get_invariants_of (network, subnet->members[m], &n_invariants);

      for (guint i = 0; i < n_invariants; i++)
        if (subnet->n_members == 1
            || plumb_relation_get_kind (network->invariants[invariants[i]])
                   == PLUMB_RELATION_OVERLAY)
          return TRUE;
    }

  return FALSE;
}

/* Representatives come first, so that theirs are the labels seen from afar. */
static void
add_metrics (PlumbNetworkGraph *self, gboolean hides_lone_pairs)
{
  const PlumbNetwork *network = self->network;
  g_autoptr (GHashTable) groups = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);

  for (guint m = 0; m < network->table->n_metrics; m++)
    self->node_of_metric[m] = PLUMB_GRAPH_NONE;

  for (guint s = 0; s < network->n_subnets; s++)
    if (is_drawn (network, &network->subnets[s], hides_lone_pairs))
      add_metric (self, groups, &network->subnets[s], network->subnets[s].representative);

  for (guint s = 0; s < network->n_subnets; s++)
    {
      const PlumbSubnet *subnet = &network->subnets[s];

      for (guint i = 0; i < subnet->n_members; i++)
        if (subnet->members[i] != subnet->representative
            && self->node_of_metric[subnet->representative] != PLUMB_GRAPH_NONE)
          add_metric (self, groups, subnet, subnet->members[i]);
    }

  self->n_metrics_drawn = self->graph->nodes->len;
  for (guint m = 0; m < network->table->n_metrics; m++)
    self->node_of_metric[m] = self->node_of_metric[network->table->metrics[m].twin];
}

/* A diamond lies within the host or label that has all its members, so that only what relates
 * several of those is left between them. */
static guint
find_common_group (const PlumbNetworkGraph *self, const PlumbMembers *members)
{
  guint group =
      plumb_graph_get_node (self->graph, self->node_of_metric[members->metrics[0]])->group;

  for (guint i = 1; i < members->len; i++)
    if (plumb_graph_get_node (self->graph, self->node_of_metric[members->metrics[i]])->group
        != group)
      return PLUMB_GRAPH_NONE;

  return g_str_equal (self->grouping, PLUMB_GROUP_BY_SUBNET) ? PLUMB_GRAPH_NONE : group;
}

static void
add_invariant (PlumbNetworkGraph *self, guint index)
{
  const PlumbRelation *invariant = self->network->invariants[index];
  const PlumbMembers members = plumb_relation_get_members (invariant);
  PlumbGraphEdge edge = { .head = self->node_of_metric[members.metrics[0]],
                          .width = 1,
                          .item = index };
  guint first_tail = 1;

  edge.ink = plumb_graph_get_node (self->graph, edge.head)->ink;
  if (plumb_relation_get_kind (invariant) == PLUMB_RELATION_OVERLAY)
    {
      PlumbGraphNode diamond = {
        .width = DIAMOND_POINTS,
        .height = DIAMOND_POINTS,
        .shape = PLUMB_SHAPE_DIAMOND,
        .ink = PLUMB_INK_TEXT,
        .group = find_common_group (self, &members),
        .item = index,
      };

      edge.head = plumb_graph_add_node (self->graph, &diamond);
      edge.ink = PLUMB_INK_DIM_TEXT;
      edge.width = 1.25;
      edge.bend = BRIDGE_BEND;
      first_tail = 0;
    }

  for (guint i = first_tail; i < members.len; i++)
    {
      edge.tail = self->node_of_metric[members.metrics[i]];
      plumb_graph_add_edge (self->graph, &edge);
    }
}

static int
compare_names (gconstpointer a, gconstpointer b)
{
  return strcmp (*(const char *const *) a, *(const char *const *) b);
}

/* The sorted names of the node's metrics, and the grouping unless that is the default. */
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

PlumbNetworkGraph *
plumb_network_graph_new (const PlumbNetworkRequest *request,
                         GCancellable *cancellable,
                         GError **error)
{
  PlumbNetwork *network = request->network;
  PlumbNetworkLook look = plumb_network_look_or_default (request->look);
  g_autoptr (PlumbNetworkGraph) self = g_atomic_rc_box_new0 (PlumbNetworkGraph);

  self->network = plumb_network_ref (network);
  self->graph = plumb_graph_new (PLUMB_GRAPH_MAP);
  self->names = plumb_row_names_new (network->table, network->table->n_metrics, request->notes);
  self->node_of_metric = g_new (guint, network->table->n_metrics);
  self->first_edges = g_new0 (guint, network->n_invariants + 1);
  self->grouping = g_strdup (look.grouping);

  add_metrics (self, look.hides_lone_pairs);
  for (guint i = 0; i < network->n_invariants; i++)
    {
      if (self->node_of_metric[plumb_relation_get_response (network->invariants[i])]
          != PLUMB_GRAPH_NONE)
        add_invariant (self, i);
      self->first_edges[i + 1] = self->graph->edges->len;
    }

  self->keys = g_new0 (char *, self->graph->nodes->len + 1);
  for (guint n = 0; n < self->graph->nodes->len; n++)
    self->keys[n] = make_key (self, n);
  self->places = plumb_network_places_new (self->graph, self->keys);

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
}

void
plumb_network_graph_unref (PlumbNetworkGraph *self)
{
  g_atomic_rc_box_release_full (self, clear);
}

void
plumb_network_graph_mark_invariant (const PlumbNetworkGraph *self,
                                    PlumbGraphMarks *marks,
                                    guint invariant,
                                    PlumbMark mark)
{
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
