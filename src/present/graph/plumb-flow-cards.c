/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "present/graph/plumb-flow-cards.h"

#include <glib/gi18n.h>

#include "present/graph/plumb-graph-draw.h"
#include "present/tables/plumb-flow-change-listing.h"
#include "present/text/plumb-flow-change-words.h"
#include "present/text/plumb-flow-words.h"

/* A diagram is far wider than it is high, so a line for each site keeps its text large. */
#define MAX_SITE_LINES 3
#define MAX_DRAWN_CHANGES 24
#define MAX_CHANGES_ON_CARD 3

/* Where a step has several cards, those with less of its jobs do not repeat its changes. */
#define LEAST_CARD_SHARE 0.15

/* A step that this share of the chosen jobs takes is drawn, however rare it is among all. */
#define NOTABLE_CHOSEN_SHARE 0.05

typedef struct
{
  const PlumbFlowChange *change;
  gboolean *edges; /* Whether it concerns each. */
  double count;    /* Of those. */
  guint32 busiest;
} DrawnChange;

struct _PlumbFlowCards
{
  PlumbFlowGraph *flow;
  const PlumbFlowRequest *request;
  GHashTable *black_holes;            /* From the name of a node or its group to how many it has. */
  double *side_counts[PLUMB_N_SIDES]; /* By edge, in a comparison. */
  DrawnChange changes[MAX_DRAWN_CHANGES];
  guint n_changes;
};

static const struct
{
  PlumbInk ink;
  PlumbLine line;
  PlumbBadge badge;
} looks[] = {
  [PLUMB_ROLE_STEP] = { PLUMB_INK_ACCENT, PLUMB_LINE_SOLID, PLUMB_BADGE_NONE },
  [PLUMB_ROLE_SUCCESS] = { PLUMB_INK_GOOD, PLUMB_LINE_SOLID, PLUMB_BADGE_TICK },
  [PLUMB_ROLE_FAILURE] = { PLUMB_INK_DANGER, PLUMB_LINE_DASHED, PLUMB_BADGE_CROSS },
  [PLUMB_ROLE_RESUBMISSION] = { PLUMB_INK_WARNING, PLUMB_LINE_DOTTED, PLUMB_BADGE_LOOP },
  [PLUMB_ROLE_CANCELLATION] = { PLUMB_INK_DIM_TEXT, PLUMB_LINE_SOLID, PLUMB_BADGE_DASH },
};

static GHashTable *
index_black_holes (const PlumbCauses *causes)
{
  GHashTable *counts = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);

  for (guint i = 0; causes != NULL && i < causes->causes->len; i++)
    {
      const char *node = plumb_causes_get (causes, i)->party.value;
      char *group;

      if (plumb_causes_get (causes, i)->party.field != PLUMB_FIELD_NODE)
        continue;

      group = plumb_node_get_group (node);
      g_hash_table_replace (
          counts, group,
          GUINT_TO_POINTER (GPOINTER_TO_UINT (g_hash_table_lookup (counts, group)) + 1));
      g_hash_table_replace (counts, g_strdup (node), GUINT_TO_POINTER (1));
    }

  return counts;
}

/* A black hole is a node that fails most of its jobs. Whoever opens a node group wants to see those
 * by themselves. */
static void
single_out_black_holes (PlumbFlowCards *self)
{
  PlumbFlowOutline *outline = self->flow->outline;

  for (guint32 e = 0; e < outline->model->dfa->n_edges; e++)
    {
      const char *symbol = outline->model->symbols[outline->model->dfa->edges[e].symbol];

      if (plumb_symbol_get_field (symbol) == PLUMB_FIELD_NODE
          && g_hash_table_contains (self->black_holes, plumb_symbol_get_value (symbol)))
        outline->is_bundled[e] = outline->is_folded[e] = FALSE;
    }
}

static guint
count_black_holes (const PlumbFlowCards *self, const GArray *edges)
{
  g_autoptr (GHashTable) seen = g_hash_table_new (NULL, NULL);
  guint count = 0;

  for (guint i = 0; i < edges->len; i++)
    {
      char *symbol =
          self->flow->model
              ->symbols[self->flow->model->dfa->edges[g_array_index (edges, guint32, i)].symbol];
      PlumbField field = plumb_symbol_get_field (symbol);

      if ((field == PLUMB_FIELD_NODE || field == PLUMB_FIELD_NODE_GROUP)
          && g_hash_table_add (seen, symbol))
        count += GPOINTER_TO_UINT (
            g_hash_table_lookup (self->black_holes, plumb_symbol_get_value (symbol)));
    }

  return count;
}

static char *
describe_traffic (const PlumbFlowCards *self, const GArray *edges, PlumbInk *ink)
{
  const PlumbModel *model = self->flow->model;
  g_autofree char *jobs = plumb_flow_format_traffic (model, edges);
  g_autofree char *stay = NULL;

  if (self->request->shows_sites)
    {
      /* Sites get no colour that could be mistaken for those of failure and success. */
      static const guint site_series[] = { 0, 3, 5, 4 };
      guint leader = G_MAXUINT;
      char *sites = plumb_flow_list_sites (model, edges, "\n", MAX_SITE_LINES, &leader);

      if (*ink == looks[PLUMB_ROLE_STEP].ink)
        *ink = leader < G_N_ELEMENTS (site_series) ? plumb_ink_for_series (site_series[leader])
                                                   : PLUMB_INK_DIM_TEXT;
      return sites;
    }

  stay = plumb_flow_describe_stay (self->flow->stays, (const guint32 *) edges->data, edges->len);
  return g_strjoin (" · ", jobs, stay, NULL);
}

static const char *
get_symbol (const PlumbFlowCards *self, const GArray *edges)
{
  const PlumbModel *model = self->flow->model;

  return model->symbols[model->dfa->edges[g_array_index (edges, guint32, 0)].symbol];
}

static double
sum_counts (const double *counts, const GArray *edges)
{
  double sum = 0;

  for (guint i = 0; i < edges->len; i++)
    sum += counts[g_array_index (edges, guint32, i)];

  return sum;
}

/* The failure rate of all jobs has no card of its own, and would repeat an outcome's share. */
static gboolean
is_repeated (const PlumbFlowComparison *comparison, const PlumbFlowChange *change)
{
  if (change->measure != PLUMB_MEASURE_FAILURES || change->symbol != NULL)
    return FALSE;

  for (guint i = 0; i < comparison->changes->len; i++)
    {
      const PlumbFlowChange *other = plumb_flow_comparison_get_change (comparison, i);

      if (other->measure == PLUMB_MEASURE_SHARE && other->symbol != NULL
          && plumb_symbol_is_failure (other->symbol))
        return TRUE;
    }

  return FALSE;
}

static guint32
find_busiest (const PlumbDfa *dfa, const GArray *edges)
{
  guint32 busiest = PLUMB_DFA_NONE;

  for (guint i = 0; i < edges->len; i++)
    if (i == 0 || dfa->edges[g_array_index (edges, guint32, i)].count > dfa->edges[busiest].count)
      busiest = g_array_index (edges, guint32, i);

  return busiest;
}

static void
single_out_changes (PlumbFlowCards *self, const PlumbFlowComparison *comparison)
{
  PlumbFlowOutline *outline = self->flow->outline;

  for (guint i = 0; i < comparison->changes->len && self->n_changes < MAX_DRAWN_CHANGES; i++)
    {
      const PlumbFlowChange *change = plumb_flow_comparison_get_change (comparison, i);
      g_autoptr (GArray) edges = plumb_flow_change_find_edges (change, outline->model);
      guint32 busiest = find_busiest (outline->model->dfa, edges);
      double count = plumb_model_count_edges (outline->model, edges);

      if (busiest == PLUMB_DFA_NONE || is_repeated (comparison, change))
        continue;

      self->changes[self->n_changes++] =
          (DrawnChange){ change, plumb_dfa_flag_edges (outline->model->dfa, edges), count,
                         busiest };
      plumb_flow_outline_show_edge (outline, busiest);
      for (guint j = 0; change->symbol != NULL && j < edges->len; j++)
        {
          guint32 edge = g_array_index (edges, guint32, j);

          if (edge == busiest || outline->model->dfa->edges[edge].count > LEAST_CARD_SHARE * count)
            outline->is_bundled[edge] = outline->is_folded[edge] = FALSE;
        }
    }
}

static void
show_chosen_jobs (PlumbFlowGraph *flow)
{
  for (guint32 edge = 0; edge < flow->model->dfa->n_edges; edge++)
    if (flow->chosen_counts[edge] > NOTABLE_CHOSEN_SHARE * plumb_traces_get_n_jobs (flow->chosen))
      plumb_flow_outline_show_edge (flow->outline, edge);
}

PlumbFlowCards *
plumb_flow_cards_new (PlumbFlowGraph *flow, const PlumbFlowRequest *request)
{
  PlumbFlowCards *self = g_new (PlumbFlowCards, 1);

  *self = (PlumbFlowCards){ flow, request,
                            index_black_holes (flow->comparison == NULL ? request->causes : NULL) };
  single_out_black_holes (self);
  if (flow->chosen != NULL)
    show_chosen_jobs (flow);
  if (flow->comparison == NULL)
    return self;

  single_out_changes (self, flow->comparison);
  for (PlumbSide side = 0; side < PLUMB_N_SIDES; side++)
    self->side_counts[side] =
        plumb_flow_comparison_count_edges (flow->comparison, flow->model, side);

  return self;
}

void
plumb_flow_cards_free (PlumbFlowCards *self)
{
  g_hash_table_unref (self->black_holes);
  for (PlumbSide side = 0; side < PLUMB_N_SIDES; side++)
    g_free (self->side_counts[side]);
  for (guint i = 0; i < self->n_changes; i++)
    g_free (self->changes[i].edges);
  g_free (self);
}

static gboolean
is_concerned (const PlumbFlowCards *self, const DrawnChange *drawn, const GArray *edges)
{
  double count = 0;

  for (guint i = 0; i < edges->len; i++)
    {
      guint32 edge = g_array_index (edges, guint32, i);

      if (edge == drawn->busiest)
        return TRUE;
      count += drawn->edges[edge] ? self->flow->model->dfa->edges[edge].count : 0;
    }

  return count > LEAST_CARD_SHARE * drawn->count;
}

/* Only what changed has a colour: that of its first change. */
static char *
describe_changes (const PlumbFlowCards *self, const GArray *edges, PlumbGraphNode *card)
{
  static const PlumbInk inks[] = {
    [PLUMB_TONE_PLAIN] = PLUMB_INK_ACCENT,
    [PLUMB_TONE_GOOD] = PLUMB_INK_GOOD,
    [PLUMB_TONE_WARNING] = PLUMB_INK_WARNING,
    [PLUMB_TONE_DANGER] = PLUMB_INK_DANGER,
  };
  g_autofree char *after = plumb_flow_format_crossings (
      self->flow->model, edges, sum_counts (self->side_counts[PLUMB_SIDE_AFTER], edges));
  GString *text = g_string_new (NULL);
  guint n_lines = 0;

  card->ink = PLUMB_INK_BORDER;
  card->badge = PLUMB_BADGE_NONE;
  g_string_printf (text, "%'.0f → %s", sum_counts (self->side_counts[PLUMB_SIDE_BEFORE], edges),
                   after);

  for (guint i = 0; i < self->n_changes && n_lines < MAX_CHANGES_ON_CARD; i++)
    {
      const PlumbFlowChange *change = self->changes[i].change;
      g_autofree char *line = is_concerned (self, &self->changes[i], edges)
                                  ? plumb_flow_change_describe (change)
                                  : NULL;

      if (line == NULL)
        continue;

      g_string_append_printf (text, "\n%s", line);
      if (n_lines++ == 0)
        {
          card->ink = inks[plumb_flow_change_get_tone (change)];
          card->badge = plumb_flow_change_is_rise (change) ? PLUMB_BADGE_UP : PLUMB_BADGE_DOWN;
        }
    }

  return g_string_free (text, FALSE);
}

static char *
describe (const PlumbFlowCards *self, const GArray *edges, PlumbGraphNode *card)
{
  g_autofree char *all = NULL;

  if (self->flow->comparison != NULL)
    return describe_changes (self, edges, card);
  if (self->flow->chosen == NULL)
    return describe_traffic (self, edges, &card->ink);

  all = plumb_flow_format_traffic (self->flow->model, edges);
  /* Translators: as in "312 of 1,202 jobs". */
  return g_strdup_printf (_ ("%'.0f of %s"), sum_counts (self->flow->chosen_counts, edges), all);
}

guint
plumb_flow_cards_add (const PlumbFlowCards *self, const GArray *edges, guint owner, guint item)
{
  const char *symbol = get_symbol (self, edges);
  PlumbField field = plumb_symbol_get_field (symbol);
  guint n_black_holes = count_black_holes (self, edges);
  PlumbGraphNode card = {
    .shape = PLUMB_SHAPE_CARD,
    .ink = looks[plumb_symbol_get_role (symbol)].ink,
    .badge = looks[plumb_symbol_get_role (symbol)].badge,
    .has_strong_detail = self->request->shows_sites,
    .is_stack = self->flow->outline->is_folded[g_array_index (edges, guint32, 0)],
    .caption = field < PLUMB_FIELD_ACTIVITY ? plumb_field_get_title (field) : NULL,
    .is_attached = TRUE,
    .owner = owner,
    .group = PLUMB_GRAPH_NONE,
    .item = item,
  };
  g_autofree char *label = plumb_flow_name_edges (self->flow->model, edges);
  g_autofree char *detail = describe (self, edges, &card);
  g_autofree char *warning =
      g_strdup_printf (ngettext ("%u black hole", "%u black holes", n_black_holes), n_black_holes);

  if (n_black_holes > 0)
    {
      card.badge = PLUMB_BADGE_ALERT;
      card.caption = warning;
    }
  card.label = label;
  card.detail = detail;
  plumb_graph_node_size_card (&card);
  return plumb_graph_add_node (self->flow->graph, &card);
}

PlumbLine
plumb_flow_cards_get_line (const PlumbFlowCards *self, const GArray *edges)
{
  return looks[plumb_symbol_get_role (get_symbol (self, edges))].line;
}

double
plumb_flow_cards_count (const PlumbFlowCards *self, const GArray *edges)
{
  return self->flow->chosen != NULL ? sum_counts (self->flow->chosen_counts, edges)
                                    : plumb_model_count_edges (self->flow->model, edges);
}

char *
plumb_flow_cards_label_line (const PlumbFlowCards *self, const GArray *edges)
{
  double count = plumb_flow_cards_count (self, edges);

  return self->flow->comparison == NULL && count > 0 ? g_strdup_printf ("%'.0f", MAX (count, 1))
                                                     : NULL;
}
