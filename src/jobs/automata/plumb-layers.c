/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Takes models apart into the automata of their sources, for merging.
 *
 * Stitching gives the sentences u s v where the earlier model accepts u s and the later one s v. An
 * edge into an accepting state is divided: the jobs that go on keep it, and those that end there
 * cross to the later model instead, or end as before if that does not start with s. Jobs are
 * counted where they enter, so the later model tells only how they divide. */

#include "config.h"

#include "jobs/automata/plumb-layers.h"

#include "base/plumb-interner.h"
#include "jobs/automata/plumb-model-private.h"

static guint32
translate (const PlumbModel *model, guint32 symbol, const GPtrArray *symbols)
{
  return plumb_symbols_find ((const char *const *) symbols->pdata, symbols->len,
                             model->symbols[symbol]);
}

/* The arc of a slot, between the model's own states. */
static PlumbArc
make_arc (const PlumbModel *model,
          const PlumbTally *tallies,
          guint n_tallies,
          const GPtrArray *symbols)
{
  guint32 state = plumb_dfa_get_slot_state (model->dfa, tallies->slot);
  guint32 symbol =
      plumb_dfa_is_cut_slot (model->dfa, tallies->slot) ? PLUMB_ARC_CUT : PLUMB_ARC_END;
  PlumbArc arc = { { state, symbol, state }, FALSE, n_tallies, tallies };

  if (tallies->slot < model->dfa->n_edges)
    {
      arc.edge = model->dfa->edges[tallies->slot];
      arc.edge.symbol = translate (model, arc.edge.symbol, symbols);
    }

  arc.edge.count = 0;
  for (guint i = 0; i < n_tallies; i++)
    arc.edge.count += tallies[i].count;

  return arc;
}

static guint32
number_state (PlumbInterner *states, guint32 layer, guint32 state)
{
  guint32 key[] = { layer, state };

  return plumb_interner_add (states, key, sizeof key);
}

/* Adds the arcs of all those sources of @model that have a layer. */
static void
add_model (PlumbNfa *nfa,
           PlumbInterner *states,
           const PlumbModel *model,
           const guint32 *layers,
           const GPtrArray *symbols)
{
  const PlumbTally *end = &g_array_index (model->tallies, PlumbTally, model->tallies->len);

  for (const PlumbTally *run = (const PlumbTally *) model->tallies->data, *next; run < end;
       run = next)
    {
      PlumbArc arc;

      for (next = run; next < end && next->slot == run->slot && next->source == run->source;)
        next++;
      if (layers[run->source] == PLUMB_DFA_NONE)
        continue;

      arc = make_arc (model, run, next - run, symbols);
      arc.edge.from = number_state (states, layers[run->source], arc.edge.from);
      arc.edge.to = number_state (states, layers[run->source], arc.edge.to);
      g_array_append_val (nfa->arcs, arc);
    }
}

static PlumbNfa *
lay_side_by_side (const PlumbPickedSource *picks,
                  guint n_picks,
                  const GPtrArray *symbols,
                  PlumbInterner *states)
{
  g_autoptr (GHashTable) added = g_hash_table_new (NULL, NULL);
  PlumbNfa *nfa = plumb_nfa_new ();

  for (guint i = 0; i < n_picks; i++)
    {
      PlumbNfaLayer layer = { number_state (states, i, 0),
                              plumb_model_get_source (picks[i].model, picks[i].source)->n_jobs };

      g_array_append_val (nfa->layers, layer);
    }

  for (guint i = 0; i < n_picks; i++)
    if (g_hash_table_add (added, (gpointer) picks[i].model))
      {
        g_autofree guint32 *layers = plumb_dfa_new_map (picks[i].model->sources->len);

        for (guint j = i; j < n_picks; j++)
          if (picks[j].model == picks[i].model)
            layers[picks[j].source] = j;
        add_model (nfa, states, picks[i].model, layers, symbols);
      }

  nfa->n_states = plumb_interner_get_length (states);
  return nfa;
}

PlumbNfa *
plumb_layers_side_by_side (const PlumbPickedSource *picks, guint n_picks, const GPtrArray *symbols)
{
  g_autoptr (PlumbInterner) states = plumb_interner_new ();

  return lay_side_by_side (picks, n_picks, symbols, states);
}

static void
add_later_copy (PlumbNfa *nfa,
                const PlumbModel *later,
                guint32 first_state,
                const GPtrArray *symbols)
{
  for (guint32 slot = 0; slot < plumb_dfa_get_n_slots (later->dfa); slot++)
    {
      guint n_tallies;
      const PlumbTally *tallies = plumb_model_get_tallies (later, slot, &n_tallies);
      PlumbArc arc;

      if (n_tallies == 0)
        continue;

      arc = make_arc (later, tallies, n_tallies, symbols);
      arc.edge.from += first_state;
      arc.edge.to += first_state;
      arc.is_relative = TRUE;
      g_array_append_val (nfa->arcs, arc);
    }
}

static guint32
find_start_edge (const PlumbModel *later, const char *symbol)
{
  return plumb_dfa_find_edge (later->dfa, 0, plumb_model_find_symbol (later, symbol));
}

static void
add_part (PlumbNfa *nfa, PlumbArc arc, guint32 to, double share)
{
  arc.edge.to = to;
  arc.edge.count *= share;
  if (arc.edge.count > 0)
    g_array_append_val (nfa->arcs, arc);
}

static void
divide_arcs (PlumbNfa *nfa,
             const GArray *arcs,
             const PlumbInterner *states,
             const PlumbModel *later,
             const GPtrArray *symbols)
{
  guint32 n_states = plumb_interner_get_length (states);
  g_autofree double *ending = g_new0 (double, n_states);
  g_autofree double *leaving = g_new0 (double, n_states);

  for (guint i = 0; i < arcs->len; i++)
    {
      const PlumbEdge *edge = &g_array_index (arcs, PlumbArc, i).edge;

      (edge->symbol == PLUMB_ARC_END ? ending : leaving)[edge->from] += edge->count;
    }

  for (guint i = 0; i < arcs->len; i++)
    {
      PlumbArc arc = g_array_index (arcs, PlumbArc, i);
      guint32 to = arc.edge.to;
      guint32 layer = *(const guint32 *) plumb_interner_get (states, to);
      guint32 first_state = n_states + layer * (later->dfa->n_states + 1);
      guint32 start_edge;

      if (arc.edge.symbol == PLUMB_ARC_CUT)
        g_array_append_val (nfa->arcs, arc);
      if (arc.edge.symbol >= PLUMB_ARC_CUT || ending[to] + leaving[to] == 0)
        continue;

      start_edge = find_start_edge (later, symbols->pdata[arc.edge.symbol]);
      add_part (nfa, arc, to, leaving[to] / (ending[to] + leaving[to]));
      add_part (nfa, arc,
                first_state
                    + (start_edge != PLUMB_DFA_NONE ? later->dfa->edges[start_edge].to
                                                    : later->dfa->n_states),
                ending[to] / (ending[to] + leaving[to]));
    }
}

PlumbNfa *
plumb_layers_stitched (const PlumbPickedSource *picks,
                       guint n_picks,
                       const PlumbModel *later,
                       const GPtrArray *symbols,
                       GError **error)
{
  static const PlumbTally untimed = { .count = 1 };
  g_autoptr (PlumbInterner) states = plumb_interner_new ();
  g_autoptr (GArray) earlier_arcs = NULL;
  PlumbNfa *nfa;

  if ((double) n_picks * (later->dfa->n_edges + later->dfa->n_states) > PLUMB_NFA_MAX_SIZE)
    {
      plumb_nfa_set_too_large (error);
      return NULL;
    }

  nfa = lay_side_by_side (picks, n_picks, symbols, states);
  earlier_arcs = nfa->arcs;
  nfa->arcs = g_array_new (FALSE, FALSE, sizeof (PlumbArc));
  divide_arcs (nfa, earlier_arcs, states, later, symbols);

  /* Each layer gets a copy of the later model, and one more state for its open ends. */
  for (guint layer = 0; layer < n_picks; layer++)
    {
      guint32 open = nfa->n_states + later->dfa->n_states;
      PlumbArc open_end = { { open, PLUMB_ARC_END, open, 1 }, TRUE, 1, &untimed };

      add_later_copy (nfa, later, nfa->n_states, symbols);
      g_array_append_val (nfa->arcs, open_end);
      nfa->n_states = open + 1;
    }

  return nfa;
}

/* For each symbol, how many jobs end with it. */
static double *
count_last_steps (const PlumbModel *model)
{
  const PlumbDfa *dfa = model->dfa;
  g_autofree double *shares = g_new (double, dfa->n_states);
  double *counts = g_new0 (double, model->n_symbols + 1);

  for (guint32 state = 0; state < dfa->n_states; state++)
    shares[state] = dfa->ends[state] / (plumb_dfa_get_visits (dfa, state) + dfa->cuts[state]);
  for (guint32 i = 0; i < dfa->n_edges; i++)
    counts[dfa->edges[i].symbol] += dfa->edges[i].count * shares[dfa->edges[i].to];

  return counts;
}

void
plumb_layers_add_open_ends (PlumbModel *stitched,
                            const PlumbModel *earlier,
                            const PlumbModel *later)
{
  g_autofree double *n_ending = count_last_steps (earlier);

  for (guint32 symbol = 0; symbol < earlier->n_symbols; symbol++)
    if (n_ending[symbol] > 0 && find_start_edge (later, earlier->symbols[symbol]) == PLUMB_DFA_NONE)
      plumb_model_add_open_end (
          stitched, &(PlumbOpenEnd){ earlier->symbols[symbol], FALSE, n_ending[symbol] });

  for (guint32 i = 0; i < plumb_dfa_get_degree (later->dfa, 0); i++)
    {
      char *text = later->symbols[later->dfa->edges[i].symbol];
      guint32 symbol = plumb_model_find_symbol (earlier, text);

      if (symbol == PLUMB_DFA_NONE || n_ending[symbol] == 0)
        plumb_model_add_open_end (stitched,
                                  &(PlumbOpenEnd){ text, TRUE, later->dfa->edges[i].count });
    }
}
