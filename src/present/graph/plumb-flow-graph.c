/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "present/graph/plumb-flow-graph.h"

#include <glib/gi18n.h>

#include "jobs/automata/plumb-walks.h"
#include "present/graph/plumb-diagram-layout.h"
#include "present/graph/plumb-flow-cards.h"
#include "present/graph/plumb-graph-draw.h"
#include "present/text/plumb-flow-change-words.h"
#include "present/text/plumb-flow-words.h"

#define STATE_POINTS 20.0
#define END_STATE_POINTS 26.0
#define MIN_EDGE_POINTS 1.0
#define MAX_EDGE_POINTS 10.0
#define MAX_DRAWN_DEVIATIONS 12
#define MAX_COUNTED_LINES 5
#define MAX_COORDINATE 1e6

typedef struct
{
  PlumbFlowGraph *flow;
  const PlumbFlowCards *cards;
  guint *node_of_state;
  double max_count;
} Builder;

static guint
add_item (Builder *self, PlumbFlowKind kind, guint32 index, GArray *edges)
{
  PlumbFlowItem item = { kind, index, edges != NULL ? g_array_ref (edges) : NULL };

  g_array_append_val (self->flow->items, item);
  return self->flow->items->len - 1;
}

static guint
get_state_node (Builder *self, guint32 state)
{
  const PlumbModel *model = self->flow->model;
  gboolean is_end = model->dfa->ends[state] > 0;
  g_autofree char *number = g_strdup_printf ("%u", state);
  PlumbGraphNode node = {
    .width = is_end ? END_STATE_POINTS : STATE_POINTS,
    .height = is_end ? END_STATE_POINTS : STATE_POINTS,
    .shape = is_end ? PLUMB_SHAPE_DOUBLE_CIRCLE : PLUMB_SHAPE_CIRCLE,
    .ink = PLUMB_INK_DIM_TEXT,
    .label = model->labels[state].name,
    .caption = number,
    .group = PLUMB_GRAPH_NONE,
  };

  if (self->node_of_state[state] != PLUMB_GRAPH_NONE)
    return self->node_of_state[state];

  if (state == 0 && !is_end)
    node.shape = PLUMB_SHAPE_DOT;
  if (state == 0 && node.label == NULL)
    node.label = _ ("Start");
  node.item = add_item (self, PLUMB_FLOW_STATE, state, NULL);
  return self->node_of_state[state] = plumb_graph_add_node (self->flow->graph, &node);
}

static double
get_width (const Builder *self, double count)
{
  return MIN_EDGE_POINTS
         + (MAX_EDGE_POINTS - MIN_EDGE_POINTS) * pow (MIN (count / self->max_count, 1), 0.7);
}

static const PlumbEdge *
get_edge (const Builder *self, const GArray *edges, guint index)
{
  return &self->flow->model->dfa->edges[g_array_index (edges, guint32, index)];
}

static guint
count_origins (const Builder *self, const GArray *edges)
{
  guint count = 1;

  for (guint i = 1; i < edges->len; i++)
    count += get_edge (self, edges, i)->from != get_edge (self, edges, i - 1)->from;

  return count;
}

/* One line leads into the card from each state that its transitions start at. Where there are a few
 * such lines, each is labelled with its share of the card's count. */
static void
add_step (Builder *self, GArray *edges)
{
  PlumbGraph *graph = self->flow->graph;
  guint target = get_state_node (self, get_edge (self, edges, 0)->to);
  guint card = plumb_flow_cards_add (self->cards, edges, target,
                                     add_item (self, PLUMB_FLOW_TRANSITIONS, 0, edges));
  guint n_lines = count_origins (self, edges);
  PlumbGraphEdge line = {
    .tail = card,
    .head = target,
    .width = get_width (self, plumb_flow_cards_count (self->cards, edges)),
    .ink = plumb_graph_get_node (graph, card)->ink,
    .line = plumb_flow_cards_get_line (self->cards, edges),
    .item = plumb_graph_get_node (graph, card)->item,
  };

  plumb_graph_add_edge (graph, &line);

  line.has_arrow = TRUE;
  line.head = card;

  for (guint first = 0, end = 0; first < edges->len; first = end)
    {
      g_autoptr (GArray) part = g_array_new (FALSE, FALSE, sizeof (guint32));
      g_autofree char *count = NULL;

      while (end < edges->len
             && get_edge (self, edges, end)->from == get_edge (self, edges, first)->from)
        g_array_append_val (part, g_array_index (edges, guint32, end++));

      count = plumb_flow_cards_label_line (self->cards, part);
      line.tail = get_state_node (self, get_edge (self, edges, first)->from);
      line.width = get_width (self, plumb_flow_cards_count (self->cards, part));
      line.label = n_lines > 1 && n_lines <= MAX_COUNTED_LINES ? count : NULL;
      line.item = add_item (self, PLUMB_FLOW_TRANSITIONS, 0, part);
      plumb_graph_add_edge (graph, &line);
    }
}

static guint
add_cut_card (Builder *self, PlumbStayKind kind, guint owner)
{
  g_autofree char *jobs = plumb_flow_graph_format_cuts (self->flow, kind);
  PlumbGraphNode card = {
    .shape = PLUMB_SHAPE_CARD,
    .ink = PLUMB_INK_DIM_TEXT,
    .label = plumb_flow_name_cut (kind),
    .detail = jobs,
    .caption = _ ("When the logs end"),
    .is_attached = TRUE,
    .owner = owner,
    .group = PLUMB_GRAPH_NONE,
    .item = add_item (self, PLUMB_FLOW_CUTS, kind, NULL),
  };

  plumb_graph_node_size_card (&card);
  return plumb_graph_add_node (self->flow->graph, &card);
}

/* These are no steps, so their lines are thin and have no arrow. */
static void
add_cuts (Builder *self)
{
  const PlumbFlowOutline *outline = self->flow->outline;
  const PlumbDfa *dfa = self->flow->model->dfa;
  double min_count =
      outline->level > 0 ? g_array_index (outline->levels, double, outline->level) : 0;
  g_autofree guint *cards = plumb_dfa_new_map (PLUMB_N_STAY_KINDS);

  for (guint32 state = 0; state < dfa->n_states; state++)
    {
      PlumbGraphEdge line = { self->node_of_state[state], .width = MIN_EDGE_POINTS,
                              .ink = PLUMB_INK_DIM_TEXT, .line = PLUMB_LINE_DOTTED };
      PlumbStayKind kind;

      if (line.tail == PLUMB_GRAPH_NONE || dfa->cuts[state] == 0
          || (dfa->cuts[state] < min_count && plumb_dfa_get_degree (dfa, state) > 0))
        continue;

      kind = plumb_stays_get_state_kind (self->flow->stays, state);
      if (cards[kind] == PLUMB_GRAPH_NONE)
        cards[kind] = add_cut_card (self, kind, line.tail);
      line.head = cards[kind];
      line.item = plumb_graph_get_node (self->flow->graph, line.head)->item;
      plumb_graph_add_edge (self->flow->graph, &line);
    }
}

static void
add_deviation (Builder *self, guint index)
{
  const PlumbDeviation *deviation = &g_array_index (self->flow->deviations, PlumbDeviation, index);
  g_autofree char *label = plumb_deviation_describe (deviation);
  g_autofree char *jobs = plumb_flow_format_jobs (deviation->n_jobs);
  PlumbGraphNode card = {
    .shape = PLUMB_SHAPE_CARD,
    .ink = plumb_ink_for_series (6),
    .badge = PLUMB_BADGE_ALERT,
    .label = label,
    .detail = jobs,
    .caption = _ ("Not in the model"),
    .is_attached = TRUE,
    .owner = get_state_node (self, deviation->state),
    .group = PLUMB_GRAPH_NONE,
    .item = add_item (self, PLUMB_FLOW_DEVIATION, index, NULL),
  };
  PlumbGraphEdge line = { card.owner,        .width = 2,
                          .ink = card.ink,   .line = PLUMB_LINE_DASHED,
                          .has_arrow = TRUE, .item = card.item };

  plumb_graph_node_size_card (&card);
  line.head = plumb_graph_add_node (self->flow->graph, &card);
  plumb_graph_add_edge (self->flow->graph, &line);
}

static PlumbField
get_card_field (const Builder *self, guint node)
{
  PlumbFlowItem item = plumb_flow_graph_get_item (self->flow, (PlumbHit){ PLUMB_HIT_NODE, node });

  return item.kind == PLUMB_FLOW_TRANSITIONS ? plumb_symbol_get_field (
             self->flow->model->symbols[get_edge (self, item.edges, 0)->symbol])
                                             : PLUMB_FIELD_ACTIVITY;
}

/* The cards of one field mostly stand in one column, which reads best with straight sides.
 * Activities stand anywhere. */
static void
match_widths (const Builder *self)
{
  GArray *nodes = self->flow->graph->nodes;
  double widths[PLUMB_N_FIELDS] = { 0 };

  for (guint pass = 0; pass < 2; pass++)
    for (guint n = 0; n < nodes->len; n++)
      {
        PlumbGraphNode *node = &g_array_index (nodes, PlumbGraphNode, n);
        PlumbField field = get_card_field (self, n);

        if (field != PLUMB_FIELD_ACTIVITY)
          node->width = widths[field] = MAX (widths[field], node->width);
      }
}

static void
build (Builder *self)
{
  PlumbFlowGraph *flow = self->flow;
  guint n_deviations = MIN (flow->deviations->len, MAX_DRAWN_DEVIATIONS);
  g_autoptr (GPtrArray) steps = NULL;

  for (guint i = 0; i < n_deviations; i++)
    plumb_flow_outline_show_state (flow->outline,
                                   g_array_index (flow->deviations, PlumbDeviation, i).state);

  steps = plumb_flow_outline_list_steps (flow->outline);
  self->max_count = 1;
  for (guint i = 0; i < steps->len; i++)
    self->max_count = fmax (self->max_count, plumb_flow_cards_count (self->cards, steps->pdata[i]));

  get_state_node (self, 0);
  for (guint i = 0; i < steps->len; i++)
    add_step (self, steps->pdata[i]);
  match_widths (self);
  if (flow->comparison == NULL)
    add_cuts (self);
  for (guint i = 0; i < n_deviations; i++)
    add_deviation (self, i);
}

/* A card that leads back is far from its state, so it moves with a state that it comes from. */
static void
attach_returning_cards (PlumbGraph *graph)
{
  for (guint e = 0; e < graph->edges->len; e++)
    {
      const PlumbGraphEdge *edge = plumb_graph_get_edge (graph, e);
      PlumbGraphNode *card = &g_array_index (graph->nodes, PlumbGraphNode, edge->head);

      if (card->is_attached && plumb_graph_get_node (graph, card->owner)->centre.x < card->centre.x)
        card->owner = edge->tail;
    }
}

static void
move_placed_states (const Builder *self)
{
  for (guint32 state = 0; state < self->flow->model->dfa->n_states; state++)
    {
      const PlumbStateLabel *label = &self->flow->model->labels[state];

      if (label->is_placed && self->node_of_state[state] != PLUMB_GRAPH_NONE
          && fabs (label->x) < MAX_COORDINATE && fabs (label->y) < MAX_COORDINATE)
        plumb_graph_move_node (self->flow->graph, self->node_of_state[state],
                               (PlumbPoint){ label->x, label->y });
    }
}

static void
count_chosen_jobs (PlumbFlowGraph *self, const PlumbTraces *chosen)
{
  const PlumbDfa *dfa = self->model->dfa;
  g_autoptr (PlumbWalks) walks = plumb_walks_new (self->model, chosen);

  self->chosen = plumb_traces_ref (chosen);
  self->chosen_counts = g_new0 (double, plumb_dfa_get_n_slots (dfa));
  for (guint32 i = 0; i < plumb_traces_get_n_distinct (chosen); i++)
    {
      const PlumbTrace *trace = plumb_traces_get_distinct (chosen, i);
      const PlumbWalk *walk = plumb_walks_get (walks, i);

      for (guint32 step = 0; step < walk->n_steps; step++)
        self->chosen_counts[walk->edges[step]] += trace->count;
      if (walk->is_accepted && (trace->flags & PLUMB_TRACE_CUT_TAIL))
        self->chosen_counts[plumb_dfa_get_cut_slot (dfa, walk->state)] += trace->count;
    }
}

static void
add_legend (PlumbFlowGraph *self)
{
  g_autofree char *share = plumb_flow_format_share (self->outline->share);
  g_autofree char *jobs = plumb_flow_describe_sample (self->model);
  g_autoptr (GString) legend = g_string_new (NULL);

  if (self->comparison != NULL)
    {
      g_autofree char *sides = plumb_flow_comparison_describe (self->comparison, "\n");

      g_string_append_c (g_string_append (legend, sides), '\n');
    }
  if (!self->outline->is_cut_short)
    /* Translators: as in "The known steps of 98% of 2,052 jobs". */
    g_string_append_printf (legend,
                            self->comparison != NULL
                                ? _ ("The known steps of %s of %s.")
                                : _ ("The known steps of %s of %s. Any times are medians."),
                            share, jobs);

  plumb_graph_set_legend (self->graph, legend->len > 0 ? g_strchomp (legend->str) : NULL);
}

static void
clear_item (gpointer item)
{
  g_clear_pointer (&((PlumbFlowItem *) item)->edges, g_array_unref);
}

PlumbFlowGraph *
plumb_flow_graph_new (const PlumbFlowRequest *request, GCancellable *cancellable, GError **error)
{
  g_autoptr (PlumbFlowGraph) self = g_atomic_rc_box_new0 (PlumbFlowGraph);
  g_autoptr (PlumbFlowCards) cards = NULL;
  g_autofree guint *node_of_state = plumb_dfa_new_map (request->model->dfa->n_states);
  Builder builder = { self, .node_of_state = node_of_state };

  self->outline = plumb_flow_outline_new (request->model, &request->options, cancellable);
  self->model = self->outline->model;
  self->stays = plumb_stays_new (self->model);
  self->check = request->check != NULL ? plumb_check_ref (request->check) : NULL;
  self->deviations = self->check != NULL ? plumb_deviations_find (self->check)
                                         : g_array_new (FALSE, FALSE, sizeof (PlumbDeviation));
  if (request->comparison != NULL)
    self->comparison = plumb_flow_comparison_ref (request->comparison);
  if (request->chosen != NULL)
    count_chosen_jobs (self, request->chosen);
  self->graph = plumb_graph_new (PLUMB_GRAPH_DIAGRAM);
  self->items = g_array_new (FALSE, FALSE, sizeof (PlumbFlowItem));
  g_array_set_clear_func (self->items, clear_item);
  if (self->outline->is_cut_short)
    self->notice =
        g_strdup_printf (_ ("Only the first %d steps are drawn"), PLUMB_FLOW_MAX_DRAWN_STEPS);

  if (g_cancellable_set_error_if_cancelled (cancellable, error))
    return NULL;

  builder.cards = cards = plumb_flow_cards_new (self, request);
  build (&builder);
  add_legend (self);
  if (!plumb_diagram_lay_out (self->graph, cancellable, &self->notice, error))
    return NULL;

  attach_returning_cards (self->graph);
  move_placed_states (&builder);
  return g_steal_pointer (&self);
}

PlumbFlowGraph *
plumb_flow_graph_ref (const PlumbFlowGraph *self)
{
  return g_atomic_rc_box_acquire ((PlumbFlowGraph *) self);
}

static void
clear (gpointer data)
{
  PlumbFlowGraph *self = data;

  plumb_flow_outline_free (self->outline);
  plumb_stays_unref (self->stays);
  g_clear_pointer (&self->check, plumb_check_unref);
  g_clear_pointer (&self->comparison, plumb_flow_comparison_unref);
  g_clear_pointer (&self->chosen, plumb_traces_unref);
  g_free (self->chosen_counts);
  g_array_unref (self->deviations);
  plumb_graph_unref (self->graph);
  g_array_unref (self->items);
  g_free (self->notice);
}

void
plumb_flow_graph_unref (PlumbFlowGraph *self)
{
  g_atomic_rc_box_release_full (self, clear);
}

PlumbFlowItem
plumb_flow_graph_get_item (const PlumbFlowGraph *self, PlumbHit hit)
{
  if (hit.kind == PLUMB_HIT_NODE)
    return g_array_index (self->items, PlumbFlowItem,
                          plumb_graph_get_node (self->graph, hit.index)->item);
  if (hit.kind == PLUMB_HIT_EDGE)
    return g_array_index (self->items, PlumbFlowItem,
                          plumb_graph_get_edge (self->graph, hit.index)->item);

  return (PlumbFlowItem){ PLUMB_FLOW_NOTHING };
}

static double
sum_cuts (const PlumbFlowGraph *self, PlumbStayKind kind, const double *cuts)
{
  double count = 0;

  for (guint32 state = 0; state < self->model->dfa->n_states; state++)
    if (cuts[state] > 0 && plumb_stays_get_state_kind (self->stays, state) == kind)
      count += cuts[state];

  return count;
}

char *
plumb_flow_graph_format_cuts (const PlumbFlowGraph *self, PlumbStayKind kind)
{
  const PlumbDfa *dfa = self->model->dfa;
  g_autofree char *all = plumb_flow_format_jobs (sum_cuts (self, kind, dfa->cuts));

  if (self->chosen == NULL)
    return g_steal_pointer (&all);

  return g_strdup_printf (
      _ ("%'.0f of %s"),
      sum_cuts (self, kind, &self->chosen_counts[plumb_dfa_get_cut_slot (dfa, 0)]), all);
}

static void
mark_chosen_jobs (const PlumbFlowGraph *self, PlumbGraphMarks *marks)
{
  for (guint e = 0; e < self->graph->edges->len; e++)
    {
      PlumbFlowItem line = plumb_flow_graph_get_item (self, (PlumbHit){ PLUMB_HIT_EDGE, e });
      PlumbFlowItem tail = plumb_flow_graph_get_item (
          self, (PlumbHit){ PLUMB_HIT_NODE, plumb_graph_get_edge (self->graph, e)->tail });
      double count =
          line.kind == PLUMB_FLOW_CUTS
              ? self->chosen_counts[plumb_dfa_get_cut_slot (self->model->dfa, tail.index)]
              : 0;

      for (guint i = 0; line.edges != NULL && i < line.edges->len; i++)
        count += self->chosen_counts[g_array_index (line.edges, guint32, i)];
      if (count > 0)
        plumb_graph_marks_add_edge (marks, self->graph, e, PLUMB_MARK_LIT);
    }
}

static gboolean
is_part (const PlumbFlowGraph *self,
         PlumbHit hit,
         const PlumbFlowItem *item,
         const gboolean *is_wanted)
{
  PlumbFlowItem drawn = plumb_flow_graph_get_item (self, hit);

  if (drawn.kind != item->kind)
    return FALSE;

  for (guint i = 0; drawn.edges != NULL && i < drawn.edges->len; i++)
    if (is_wanted[g_array_index (drawn.edges, guint32, i)])
      return TRUE;

  return drawn.edges == NULL && drawn.index == item->index;
}

void
plumb_flow_graph_mark (const PlumbFlowGraph *self,
                       PlumbGraphMarks *marks,
                       const PlumbFlowItem *item)
{
  g_autofree gboolean *is_wanted = g_new0 (gboolean, self->model->dfa->n_edges);

  if (item->kind == PLUMB_FLOW_CHOSEN)
    mark_chosen_jobs (self, marks);
  for (guint i = 0; item->edges != NULL && i < item->edges->len; i++)
    is_wanted[g_array_index (item->edges, guint32, i)] = TRUE;

  for (guint e = 0; e < self->graph->edges->len; e++)
    if (is_part (self, (PlumbHit){ PLUMB_HIT_EDGE, e }, item, is_wanted))
      plumb_graph_marks_add_edge (marks, self->graph, e, PLUMB_MARK_SELECTED);

  for (guint n = 0; n < self->graph->nodes->len; n++)
    if (is_part (self, (PlumbHit){ PLUMB_HIT_NODE, n }, item, is_wanted))
      {
        plumb_graph_marks_add_node (marks, n, PLUMB_MARK_SELECTED);
        if (item->kind == PLUMB_FLOW_STATE)
          plumb_graph_marks_add_edges_at (marks, self->graph, n, PLUMB_MARK_LIT);
      }
}
