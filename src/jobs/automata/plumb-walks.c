/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Counting, checking and listing jobs all follow them through a model here, and so agree.
 *
 * Where a cut-off job has a gap, it goes on by the edge from which the model follows it furthest.
 * Among equals that is one which skips a single step, and then the busiest. A gap takes time in
 * proportion to the edges that have the next symbol. */

#include "config.h"

#include "jobs/automata/plumb-walks.h"

#include "jobs/automata/plumb-index.h"

struct _PlumbWalks
{
  PlumbWalk *walks;
  guint32 *edges;
};

typedef struct
{
  const PlumbModel *model;
  const guint32 *numbers;
  PlumbIndex by_symbol;  /* Made at the first gap, as is the next. */
  guint32 *entered_from; /* For each state, the last state with a gap that has an edge into it. */
} Walker;

static void
walker_clear (Walker *self)
{
  plumb_index_clear (&self->by_symbol);
  g_free (self->entered_from);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Walker, walker_clear)

/* Goes on from @state at @step, and notes the edges unless @edges is NULL. */
static PlumbWalk
follow (const Walker *self, const PlumbTrace *trace, guint32 state, guint32 step, guint32 *edges)
{
  const PlumbDfa *dfa = self->model->dfa;

  for (; step < trace->length; step++)
    {
      guint32 edge = plumb_dfa_find_edge (dfa, state, self->numbers[trace->symbols[step]]);

      if (edge == PLUMB_DFA_NONE)
        return (PlumbWalk){ edges, step, state, FALSE };
      if (edges != NULL)
        edges[step] = edge;
      state = dfa->edges[edge].to;
    }

  return (PlumbWalk){ edges, step, state,
                      dfa->ends[state] > 0 || (trace->flags & PLUMB_TRACE_CUT_TAIL) };
}

static guint64
get_progress (PlumbWalk walk)
{
  return (guint64) walk.n_steps + walk.is_accepted;
}

/* The edge by which @step best goes on after a gap in @state, if it gets further than @walk. */
static guint32
find_resumption (Walker *self, const PlumbTrace *trace, guint32 state, guint32 step, PlumbWalk walk)
{
  const PlumbDfa *dfa = self->model->dfa;
  guint32 symbol = self->numbers[trace->symbols[step]];
  guint32 best = PLUMB_DFA_NONE;
  guint64 best_rank = 2 * get_progress (walk) + 1;

  if (symbol == PLUMB_DFA_NONE)
    return PLUMB_DFA_NONE;

  if (self->entered_from == NULL)
    {
      self->by_symbol =
          plumb_index_by (dfa->edges, dfa->n_edges, PlumbEdge, symbol, self->model->n_symbols);
      self->entered_from = plumb_dfa_new_map (dfa->n_states);
    }
  for (guint32 i = dfa->first_edge[state]; i < dfa->first_edge[state + 1]; i++)
    self->entered_from[dfa->edges[i].to] = state;

  for (guint32 i = self->by_symbol.first[symbol]; i < self->by_symbol.first[symbol + 1]; i++)
    {
      const PlumbEdge *edge = &dfa->edges[self->by_symbol.items[i]];
      guint64 rank = 2 * get_progress (follow (self, trace, edge->to, step + 1, NULL))
                     + (self->entered_from[edge->from] == state);

      if (rank > best_rank
          || (rank == best_rank && best != PLUMB_DFA_NONE && edge->count > dfa->edges[best].count))
        {
          best = self->by_symbol.items[i];
          best_rank = rank;
        }
    }

  return best;
}

static gboolean
skip_ahead (Walker *self, const PlumbTrace *trace, guint32 step, guint32 *edges, PlumbWalk *walk)
{
  const PlumbDfa *dfa = self->model->dfa;
  guint32 state = step > 0 ? dfa->edges[edges[step - 1]].to : 0;
  guint32 edge = find_resumption (self, trace, state, step, *walk);

  if (edge == PLUMB_DFA_NONE)
    return FALSE;

  edges[step] = edge;
  *walk = follow (self, trace, dfa->edges[edge].to, step + 1, edges);
  return TRUE;
}

static const char *
get_symbol (const Walker *self, const PlumbTrace *trace, guint32 step)
{
  guint32 symbol = self->numbers[trace->symbols[step]];

  return symbol != PLUMB_DFA_NONE ? self->model->symbols[symbol] : "";
}

static gboolean
is_still_waiting (const Walker *self, const PlumbTrace *trace)
{
  for (guint32 step = 0; step < trace->length; step++)
    if (plumb_symbol_get_field (get_symbol (self, trace, step)) > PLUMB_FIELD_QUEUE)
      return FALSE;

  return (trace->flags & PLUMB_TRACE_CUT_TAIL) != 0;
}

static PlumbWalk
find_walk (Walker *self, const PlumbTrace *trace, guint32 *edges)
{
  PlumbWalk walk = follow (self, trace, 0, 0, edges);
  gboolean has_skipped = FALSE;

  if (walk.is_accepted || !(trace->flags & PLUMB_TRACE_CUT_OFF))
    return walk;
  if (trace->length == 0)
    return (PlumbWalk){ edges, .is_accepted = TRUE };

  if (is_still_waiting (self, trace))
    skip_ahead (self, trace, 0, edges, &walk);

  while (!walk.is_accepted && (trace->flags & PLUMB_TRACE_CUT_HEAD))
    {
      guint32 step = MIN (walk.n_steps, trace->length - 1);
      gboolean is_resubmission =
          g_str_equal (get_symbol (self, trace, step), "outcome:resubmitted");

      if ((has_skipped && !is_resubmission) || !skip_ahead (self, trace, step, edges, &walk))
        break;
      has_skipped |= !is_resubmission;
    }

  return walk;
}

PlumbWalks *
plumb_walks_new (const PlumbModel *model, const PlumbTraces *traces)
{
  guint32 n_distinct = plumb_traces_get_n_distinct (traces);
  g_autofree guint32 *numbers = plumb_model_translate (model, traces);
  g_auto (Walker) walker = { model, numbers };
  PlumbWalks *self = g_new (PlumbWalks, 1);
  gsize n_steps = 0;

  for (guint32 i = 0; i < n_distinct; i++)
    n_steps += plumb_traces_get_distinct (traces, i)->length;

  self->walks = g_new (PlumbWalk, n_distinct);
  self->edges = g_new (guint32, n_steps + 1);
  n_steps = 0;
  for (guint32 i = 0; i < n_distinct; i++)
    {
      const PlumbTrace *trace = plumb_traces_get_distinct (traces, i);

      self->walks[i] = find_walk (&walker, trace, self->edges + n_steps);
      n_steps += trace->length;
    }

  return self;
}

void
plumb_walks_free (PlumbWalks *self)
{
  g_free (self->walks);
  g_free (self->edges);
  g_free (self);
}

const PlumbWalk *
plumb_walks_get (const PlumbWalks *self, guint32 trace)
{
  return &self->walks[trace];
}

gboolean
plumb_walk_takes_any (const PlumbWalk *self, const gboolean *is_wanted)
{
  for (guint32 step = 0; step < self->n_steps; step++)
    if (is_wanted[self->edges[step]])
      return TRUE;

  return FALSE;
}

guint32 *
plumb_model_translate (const PlumbModel *self, const PlumbTraces *traces)
{
  guint32 *numbers = plumb_dfa_new_map (plumb_traces_get_n_symbols (traces));

  for (guint32 symbol = 0; symbol < plumb_traces_get_n_symbols (traces); symbol++)
    numbers[symbol] = plumb_model_find_symbol (self, plumb_traces_get_symbol (traces, symbol));

  return numbers;
}
