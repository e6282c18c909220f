/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "present/graph/plumb-network-graph-private.h"

#include <glib/gi18n.h>
#include <string.h>

#include "metrics/series/plumb-labels.h"
#include "present/text/plumb-network-words.h"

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

static gboolean
groups_subnets (const PlumbNetworkGraph *self)
{
  return self->service != PLUMB_NO_SERVICE || g_str_equal (self->grouping, PLUMB_GROUP_BY_SUBNET);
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
  gboolean by_subnet = groups_subnets (self);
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
  gboolean is_representative =
      subnet->n_members > 1
      && metric == plumb_network_get_subnet (self->network, metric)->representative;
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
  const guint owner = plumb_table_get_owner (self->network->table, metric);

  /* Beside an opened service's metrics, those of others are grey and say whose they are. */
  if (self->service != PLUMB_NO_SERVICE && owner != self->service)
    {
      const char *service = plumb_name_owner (self->network->table, owner);
      g_autofree char *rest = g_steal_pointer (&detail);

      detail = rest == NULL || strstr (rest, service) != NULL
                   ? g_strdup (rest != NULL ? rest : service)
                   : g_strjoin (" · ", service, rest, NULL);
      node.ink = PLUMB_INK_DIM_TEXT;
    }
  else if (self->service != PLUMB_NO_SERVICE && group == PLUMB_GRAPH_NONE)
    node.ink = PLUMB_INK_ACCENT;

  node.label = label;
  node.detail = detail;
  self->node_of_metric[metric] = plumb_graph_add_node (self->graph, &node);
  self->n_subnets_drawn += subnet->n_members > 1 && metric == subnet->representative;
}

static gboolean *
mark_shown_metrics (const PlumbNetworkGraph *self)
{
  gboolean *is_shown = g_new0 (gboolean, self->network->table->n_metrics);

  for (guint i = 0; i < self->network->n_invariants; i++)
    {
      const PlumbMembers members = plumb_relation_get_members (self->network->invariants[i]);

      for (guint j = 0; j < members.len; j++)
        is_shown[members.metrics[j]] |= self->is_shown[i];
    }

  return is_shown;
}

/* A subnet as far as it is shown. Where the representative is not, another takes its place. */
static PlumbSubnet
narrow_subnet (const PlumbSubnet *subnet, const gboolean *is_shown)
{
  PlumbSubnet part = { is_shown[subnet->representative] ? subnet->representative
                                                        : PLUMB_NO_METRIC };

  for (guint i = 0; i < subnet->n_members; i++)
    if (is_shown[subnet->members[i]])
      {
        part.n_members++;
        if (part.representative == PLUMB_NO_METRIC)
          part.representative = subnet->members[i];
      }

  return part;
}

/* Representatives come first, so that theirs are the labels seen from afar. */
static void
add_metrics (PlumbNetworkGraph *self)
{
  const PlumbNetwork *network = self->network;
  g_autoptr (GHashTable) groups = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_autofree gboolean *is_shown = mark_shown_metrics (self);
  g_autofree PlumbSubnet *parts = g_new (PlumbSubnet, network->n_subnets);

  for (guint m = 0; m < network->table->n_metrics; m++)
    self->node_of_metric[m] = PLUMB_GRAPH_NONE;

  for (guint s = 0; s < network->n_subnets; s++)
    {
      parts[s] = narrow_subnet (&network->subnets[s], is_shown);
      if (parts[s].n_members > 0)
        add_metric (self, groups, &parts[s], parts[s].representative);
    }

  for (guint s = 0; s < network->n_subnets; s++)
    for (guint i = 0; i < network->subnets[s].n_members; i++)
      {
        guint metric = network->subnets[s].members[i];

        if (is_shown[metric] && metric != parts[s].representative)
          add_metric (self, groups, &parts[s], metric);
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

  return groups_subnets (self) ? PLUMB_GRAPH_NONE : group;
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

/* The sorted names of the node's metrics, any grouping other than by subnet, and any opened
 * service. */
static char *
make_key (const PlumbNetworkGraph *self, guint node)
{
  guint item = plumb_graph_get_node (self->graph, node)->item;
  const PlumbMembers members = node < self->n_metrics_drawn
                                   ? (PlumbMembers){ 1, { item } }
                                   : plumb_relation_get_members (self->network->invariants[item]);
  char *names[PLUMB_MAX_MEMBERS + 3] = { NULL };

  for (guint i = 0; i < members.len; i++)
    names[i] = self->network->table->metrics[members.metrics[i]].name;

  qsort (names, members.len, sizeof *names, compare_names);
  if (!g_str_equal (self->grouping, PLUMB_GROUP_BY_SUBNET))
    names[members.len] = self->grouping;
  if (self->service != PLUMB_NO_SERVICE)
    names[members.len + 1] = (char *) plumb_name_owner (self->network->table, self->service);

  return g_strjoinv ("\n", names);
}

void
plumb_network_graph_add_metrics (PlumbNetworkGraph *self)
{
  self->graph = plumb_graph_new (PLUMB_GRAPH_MAP);
  add_metrics (self);
  for (guint i = 0; i < self->network->n_invariants; i++)
    {
      if (self->is_shown[i])
        add_invariant (self, i);
      self->first_edges[i + 1] = self->graph->edges->len;
    }

  self->keys = g_new0 (char *, self->graph->nodes->len + 1);
  for (guint n = 0; n < self->graph->nodes->len; n++)
    self->keys[n] = make_key (self, n);
}
