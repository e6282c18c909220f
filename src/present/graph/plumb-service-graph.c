/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "present/graph/plumb-service-graph.h"

#include "present/graph/plumb-graph-draw.h"
#include "present/graph/plumb-network-layout.h"
#include "present/text/plumb-fitness.h"
#include "present/text/plumb-network-words.h"

/* More cards cannot be read when all are in view. They become dots, whose names keep their size. */
#define MAX_CARDS 70
#define DOT_POINTS 14.0
#define DOT_GAP_POINTS 34.0

/* Beyond so many links, the lesser ones would only hide the main ones. */
#define MAX_LINKS 60

#define MAIN_LINK_POINTS 2.5
#define THIN_LINK_POINTS 1.75
#define LESSER_LINK_BEND 0.12 /* It passes the cards that lie between its ends. */

/* The layout gives each card a disc, of whose height it needs less than this share. */
#define FLATTENING 0.6

#define CARD_GAP_POINTS 14.0
#define SHELF_GAP_POINTS 44.0
#define SHELF_ASPECT 2.0

static guint
add_card (PlumbGraph *graph, const PlumbServiceLinks *links, guint service, gboolean is_linked)
{
  const PlumbTable *table = links->network->table;
  g_autofree char *detail = plumb_describe_owner (links, service);
  PlumbGraphNode card = {
    .shape = PLUMB_SHAPE_CARD,
    .ink = is_linked ? PLUMB_INK_ACCENT : PLUMB_INK_DIM_TEXT,
    .is_stack = service < table->services->len
                && plumb_table_get_service (table, service)->live_count != PLUMB_NO_METRIC,
    .label = plumb_name_owner (table, service),
    .detail = detail,
    .group = PLUMB_GRAPH_NONE,
    .item = service,
  };

  if (graph->kind == PLUMB_GRAPH_DIAGRAM)
    plumb_graph_node_size_card (&card);
  else
    {
      card.shape = PLUMB_SHAPE_DOT;
      card.width = card.height = DOT_POINTS;
      card.detail = NULL;
    }

  return plumb_graph_add_node (graph, &card);
}

static void
add_link (PlumbGraph *graph,
          const PlumbServiceLinks *links,
          guint index,
          const guint *node_of_service)
{
  const PlumbServiceLink *link = plumb_service_links_get (links, index);
  g_autofree char *fitness = plumb_format_fitness (link->best.fitness);

  plumb_graph_add_edge (
      graph, &(PlumbGraphEdge){
                 .tail = node_of_service[link->services[0]],
                 .head = node_of_service[link->services[1]],
                 .width = link->is_main && graph->kind == PLUMB_GRAPH_DIAGRAM ? MAIN_LINK_POINTS
                                                                              : THIN_LINK_POINTS,
                 .bend = link->is_main ? 0 : LESSER_LINK_BEND,
                 .ink = link->is_main ? PLUMB_INK_ACCENT : PLUMB_INK_DIM_TEXT,
                 .line = link->is_main ? PLUMB_LINE_SOLID : PLUMB_LINE_DOTTED,
                 .label = link->is_main && graph->kind == PLUMB_GRAPH_DIAGRAM ? fitness : NULL,
                 .item = link->best.invariant,
             });
}

static int
compare_degrees (gconstpointer a, gconstpointer b, gpointer user_data)
{
  const guint *degrees = user_data;

  return (int) degrees[*(const guint *) b] - (int) degrees[*(const guint *) a];
}

PlumbGraph *
plumb_service_graph_new (const PlumbServiceLinks *links, guint *node_of_service)
{
  g_autofree guint *degrees = g_new0 (guint, links->n_services);
  g_autoptr (GArray) services = g_array_new (FALSE, FALSE, sizeof (guint));
  const guint n_edges = links->links->len <= MAX_LINKS ? links->links->len : links->n_main;
  PlumbGraph *graph;

  for (guint i = 0; i < links->n_main; i++)
    for (guint end = 0; end < 2; end++)
      degrees[plumb_service_links_get (links, i)->services[end]]++;

  for (guint service = 0; service < links->n_services; service++)
    {
      node_of_service[service] = PLUMB_GRAPH_NONE;
      if (links->n_metrics[service] > 0)
        g_array_append_val (services, service);
    }

  /* Where room is short, the names of those with the most links win. */
  g_array_sort_with_data (services, compare_degrees, degrees);
  graph = plumb_graph_new (services->len > MAX_CARDS ? PLUMB_GRAPH_MAP : PLUMB_GRAPH_DIAGRAM);
  for (guint i = 0; i < services->len; i++)
    {
      const guint service = g_array_index (services, guint, i);

      node_of_service[service] = add_card (graph, links, service, degrees[service] > 0);
    }
  for (guint i = 0; i < n_edges; i++)
    add_link (graph, links, i, node_of_service);

  return graph;
}

static PlumbGraphNode *
get_card (PlumbGraph *graph, guint node)
{
  return &g_array_index (graph->nodes, PlumbGraphNode, node);
}

/* The cards that main links join, with only those links. */
static PlumbGraph *
extract_forest (const PlumbGraph *graph, guint *copy_of_node)
{
  PlumbGraph *forest = plumb_graph_new (graph->kind);

  for (guint n = 0; n < graph->nodes->len; n++)
    copy_of_node[n] = PLUMB_GRAPH_NONE;

  for (guint e = 0; e < graph->edges->len; e++)
    {
      PlumbGraphEdge edge = *plumb_graph_get_edge (graph, e);
      guint *ends[] = { &edge.tail, &edge.head };

      if (edge.line != PLUMB_LINE_SOLID)
        continue;

      for (gsize i = 0; i < G_N_ELEMENTS (ends); i++)
        {
          if (copy_of_node[*ends[i]] == PLUMB_GRAPH_NONE)
            copy_of_node[*ends[i]] =
                plumb_graph_add_node (forest, plumb_graph_get_node (graph, *ends[i]));
          *ends[i] = copy_of_node[*ends[i]];
        }
      plumb_graph_add_edge (forest, &edge);
    }

  return forest;
}

/* Sets @cards in rows, all of one size, centred under @above. */
static void
shelve (PlumbGraph *graph, const GArray *cards, PlumbBox above)
{
  const double gap = graph->kind == PLUMB_GRAPH_DIAGRAM ? CARD_GAP_POINTS : DOT_GAP_POINTS;
  const double row_height = get_card (graph, g_array_index (cards, guint, 0))->height + gap;
  double width = 0, pitch, left;
  guint n_columns;

  for (guint i = 0; i < cards->len; i++)
    width = MAX (width, get_card (graph, g_array_index (cards, guint, i))->width);

  pitch = width + gap;
  n_columns =
      fmin (cards->len, fmax (floor ((above.right - above.left) / pitch),
                              ceil (sqrt (SHELF_ASPECT * cards->len * row_height / pitch))));
  left = plumb_box_get_centre (above).x - (n_columns - 1) * pitch / 2;

  for (guint i = 0; i < cards->len; i++)
    {
      PlumbGraphNode *card = get_card (graph, g_array_index (cards, guint, i));
      const guint row = i / n_columns, column = i % n_columns;

      card->width = width;
      card->centre = (PlumbPoint){ left + column * pitch,
                                   above.bottom + SHELF_GAP_POINTS + (row + 0.5) * row_height };
    }
}

gboolean
plumb_service_graph_lay_out (PlumbGraph *graph, GCancellable *cancellable, GError **error)
{
  g_autofree guint *copy_of_node = g_new (guint, graph->nodes->len);
  g_autoptr (PlumbGraph) forest = extract_forest (graph, copy_of_node);
  g_autoptr (GArray) unlinked = g_array_new (FALSE, FALSE, sizeof (guint));

  if (forest->nodes->len > 0 && !plumb_network_lay_out (forest, cancellable, error))
    return FALSE;

  for (guint n = 0; n < forest->nodes->len && graph->kind == PLUMB_GRAPH_DIAGRAM; n++)
    get_card (forest, n)->centre.y *= FLATTENING;

  for (guint n = 0; n < graph->nodes->len; n++)
    if (copy_of_node[n] != PLUMB_GRAPH_NONE)
      get_card (graph, n)->centre = get_card (forest, copy_of_node[n])->centre;
    else
      g_array_append_val (unlinked, n);

  if (unlinked->len > 0)
    shelve (graph, unlinked,
            forest->nodes->len > 0 ? plumb_graph_get_bounds (forest) : (PlumbBox){ 0 });

  return TRUE;
}
