/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "ui/network/plumb-network-captions.h"

#include <glib/gi18n.h>

#include "present/text/plumb-network-words.h"
#include "ui/widgets/chart/plumb-formula-view.h"

static char *
summarise_services (const PlumbNetworkGraph *graph)
{
  const PlumbServiceLinks *links = graph->links;
  guint n_services = graph->graph->nodes->len - (links->n_metrics[links->n_services - 1] > 0);
  g_autofree char *services =
      g_strdup_printf (ngettext ("%'u service", "%'u services", n_services), n_services);
  g_autofree char *count =
      g_strdup_printf (ngettext ("%'u link", "%'u links", links->links->len), links->links->len);

  return g_strjoin (" · ", services, count, NULL);
}

static char *
summarise_metrics (const PlumbNetworkGraph *graph)
{
  guint n_metrics = graph->n_metrics_drawn, n_subnets = graph->n_subnets_drawn;
  guint n_overlays = graph->graph->nodes->len - graph->n_metrics_drawn;
  g_autofree char *metrics = g_strdup_printf (
      ngettext ("%'u related metric", "%'u related metrics", n_metrics), n_metrics);
  g_autofree char *subnets =
      g_strdup_printf (ngettext ("%'u subnet", "%'u subnets", n_subnets), n_subnets);
  g_autofree char *overlays = g_strdup_printf (
      ngettext ("%'u overlay invariant", "%'u overlay invariants", n_overlays), n_overlays);

  return g_strjoin (" · ", metrics, subnets, overlays, NULL);
}

char *
plumb_network_caption_graph (const PlumbNetworkGraph *graph)
{
  return graph->links != NULL ? summarise_services (graph) : summarise_metrics (graph);
}

static char *
describe_service (const PlumbNetworkGraph *graph, const PlumbGraphNode *card)
{
  g_autofree char *contents = plumb_describe_owner (graph->links, card->item);

  return g_strjoin ("\n", card->label, contents, NULL);
}

static char *
describe_link (const PlumbNetworkGraph *graph, const PlumbNotes *notes, guint link)
{
  const guint invariant = plumb_service_links_get (graph->links, link)->best.invariant;
  g_autofree char *name = plumb_name_link (graph->links, link);
  g_autofree char *evidence = plumb_describe_link (graph->links, link);
  g_autofree char *formula =
      invariant != PLUMB_NO_INVARIANT ? plumb_notes_format_relation (
          notes, graph->network->invariants[invariant], graph->network->table)
                                      : NULL;

  return g_strjoin ("\n", name, evidence, formula, NULL);
}

char *
plumb_network_caption_hit (const PlumbNetworkGraph *graph,
                           const PlumbNotes *notes,
                           const PlumbHit *hit)
{
  guint invariant = plumb_network_graph_get_invariant_at (graph, hit);
  guint metric = plumb_network_graph_get_metric_at (graph, hit);
  g_autofree char *formula = NULL;
  g_autofree char *fitness = NULL;
  const PlumbGraphGroup *group = plumb_network_graph_get_named_group_at (graph, hit);

  if (plumb_network_graph_get_card_at (graph, hit) != NULL)
    return describe_service (graph, plumb_network_graph_get_card_at (graph, hit));
  if (graph->links != NULL)
    return describe_link (graph, notes, hit->index);

  if (group != NULL)
    return g_strdup_printf (
        ngettext ("%s\n%u related metric", "%s\n%u related metrics", group->n_members),
        group->label, group->n_members);

  if (metric != PLUMB_NO_METRIC)
    {
      const PlumbSubnet *subnet = plumb_network_get_subnet (graph->network, metric);
      const char *name = plumb_notes_get_name (notes, graph->network->table->metrics[metric].name);

      if (subnet->n_members < 2 || subnet->representative != metric)
        return g_strdup (name);

      return g_strdup_printf (ngettext ("%s\nRepresents a subnet of %u metric",
                                        "%s\nRepresents a subnet of %u metrics", subnet->n_members),
                              name, subnet->n_members);
    }

  formula = plumb_notes_format_relation (notes, graph->network->invariants[invariant],
                                         graph->network->table);
  fitness = plumb_describe_invariant (graph->network->invariants[invariant]);
  return g_strjoin ("\n", formula, fitness, NULL);
}
