/* SPDX-License-Identifier: GPL-3.0-or-later */

/* State merging with determinisation, on a union-find forest.
 *
 * When two states join, their edges of equal symbols join too, and so in turn do the targets. This
 * works on any DFA, not only on a tree. A merge and its undoing take time in proportion to the
 * edges of the states that go, whatever the degree of those that stay. */

#include "config.h"

#include "jobs/automata/plumb-folding.h"

#include <math.h>

#include "jobs/automata/plumb-code-length.h"

typedef struct
{
  guint32 arc;
  double count;
} OldCount;

typedef struct
{
  guint32 kept;
  guint32 gone;
} Pair;

PlumbFolding *
plumb_folding_new (const PlumbDfa *dfa, const PlumbMonitor *monitor)
{
  PlumbFolding *self = g_new0 (PlumbFolding, 1);

  self->dfa = dfa;
  self->monitor = monitor;
  self->states = g_new (PlumbFoldState, dfa->n_states);
  self->arcs = g_array_new (FALSE, FALSE, sizeof (PlumbFoldArc));
  self->n_states = dfa->n_states;
  self->n_edges = self->first_new_arc = dfa->n_edges;
  self->joins = g_array_new (FALSE, FALSE, sizeof (PlumbJoin));
  self->old_counts = g_array_new (FALSE, FALSE, sizeof (OldCount));
  self->pending = g_array_new (FALSE, FALSE, sizeof (Pair));
  self->new_arcs.array = self->arcs;
  self->new_joins.array = self->joins;
  self->new_old_counts.array = self->old_counts;
  self->new_pending.array = self->pending;
  self->bucket_mask = (1U << g_bit_storage (dfa->n_edges / 2)) - 1;
  self->buckets = plumb_dfa_new_map (self->bucket_mask + 1);

  g_array_set_size (self->arcs, dfa->n_edges);
  for (guint32 state = 0; state < dfa->n_states; state++)
    {
      PlumbFoldState *own = &self->states[state];

      *own = (PlumbFoldState){ state,           PLUMB_DFA_NONE,   plumb_dfa_get_degree (dfa, state),
                               FALSE,           dfa->ends[state], plumb_dfa_get_visits (dfa, state),
                               dfa->cuts[state] };
      for (guint32 i = dfa->first_edge[state]; i < dfa->first_edge[state + 1]; i++)
        {
          const PlumbEdge *edge = &dfa->edges[i];

          *plumb_folding_get_arc (self, i) =
              (PlumbFoldArc){ state,          edge->symbol,   edge->to,
                              own->first_arc, PLUMB_DFA_NONE, edge->count };
          own->first_arc = i;
        }
    }

  return self;
}

void
plumb_folding_free (PlumbFolding *self)
{
  g_free (self->states);
  g_array_unref (self->arcs);
  g_array_unref (self->joins);
  g_array_unref (self->old_counts);
  g_array_unref (self->pending);
  g_free (self->buckets);
  g_free (self);
}

guint32
plumb_folding_find (const PlumbFolding *self, guint32 state)
{
  while (self->states[state].parent != state)
    state = self->states[state].parent;

  return state;
}

static guint32 *
get_bucket (const PlumbFolding *self, guint32 state, guint32 symbol)
{
  guint64 hash = ((guint64) state << 32 | symbol) * G_GUINT64_CONSTANT (0x9e3779b97f4a7c15);

  return &self->buckets[(hash >> 32 ^ hash >> 17) & self->bucket_mask];
}

static guint32
find_arc (const PlumbFolding *self, guint32 state, guint32 symbol)
{
  guint32 found = plumb_dfa_find_edge (self->dfa, state, symbol);

  if (found != PLUMB_DFA_NONE
      || self->states[state].degree == plumb_dfa_get_degree (self->dfa, state))
    return found;

  for (found = *get_bucket (self, state, symbol); found != PLUMB_DFA_NONE;)
    {
      const PlumbFoldArc *arc = plumb_folding_get_arc (self, found);

      if (arc->from == state && arc->symbol == symbol)
        break;
      found = arc->next_in_bucket;
    }

  return found;
}

static double
get_saving (double count, double other)
{
  return plumb_code_choice_term (count + other) - plumb_code_choice_term (count)
         - plumb_code_choice_term (other);
}

double
plumb_folding_get_combining_cost (PlumbFolding *self, guint32 kept, guint32 gone)
{
  const PlumbFoldState *a = &self->states[kept];
  const PlumbFoldState *b = &self->states[gone];
  guint32 a_choices = a->degree + (a->ends > 0);
  guint32 b_choices = b->degree + (b->ends > 0);
  guint32 n_shared = a->ends > 0 && b->ends > 0;
  double saving = n_shared > 0 ? get_saving (a->ends, b->ends) : 0;

  self->n_steps += b->degree + 1;
  for (guint32 i = b->first_arc; i != PLUMB_DFA_NONE; i = plumb_folding_get_arc (self, i)->next)
    {
      const PlumbFoldArc *arc = plumb_folding_get_arc (self, i);
      guint32 twin = find_arc (self, kept, arc->symbol);

      if (twin == PLUMB_DFA_NONE)
        continue;
      if (a_choices == 1 && b_choices == 1)
        return 0;

      saving += get_saving (arc->count, plumb_folding_get_arc (self, twin)->count);
      n_shared++;
    }

  if (a_choices + b_choices - n_shared == 1)
    return 0;

  return plumb_code_state_term (a->visits + b->visits, a_choices + b_choices - n_shared)
         - plumb_code_state_term (a->visits, a_choices)
         - plumb_code_state_term (b->visits, b_choices) - saving;
}

static void
take_arc (PlumbFolding *self, guint32 state, PlumbFoldArc arc)
{
  guint32 twin = find_arc (self, state, arc.symbol);

  if (twin != PLUMB_DFA_NONE)
    {
      PlumbFoldArc *own = plumb_folding_get_arc (self, twin);
      OldCount old = { twin, own->count };
      Pair targets = { own->to, arc.to };

      plumb_append (&self->new_old_counts, old);
      plumb_append (&self->new_pending, targets);
      own->count += arc.count;
      self->n_edges--;
    }
  else
    {
      guint32 *bucket = get_bucket (self, state, arc.symbol);

      arc.from = state;
      arc.next = self->states[state].first_arc;
      arc.next_in_bucket = *bucket;
      *bucket = self->states[state].first_arc = self->arcs->len;
      self->states[state].degree++;
      plumb_append (&self->new_arcs, arc);
    }
}

static double
join (PlumbFolding *self, guint32 kept, guint32 gone, gboolean needs_cost)
{
  double cost = needs_cost ? plumb_folding_get_combining_cost (self, kept, gone) : 0;
  PlumbFoldState *a = &self->states[kept];
  PlumbFoldState *b = &self->states[gone];
  PlumbJoin record = { kept, gone, a->ends, a->visits, a->cuts };

  self->n_steps += needs_cost ? 0 : b->degree + 1;
  plumb_append (&self->new_joins, record);
  a->ends += b->ends;
  a->visits += b->visits;
  a->cuts += b->cuts;
  b->parent = kept;
  self->n_states--;

  for (guint32 i = b->first_arc; i != PLUMB_DFA_NONE; i = plumb_folding_get_arc (self, i)->next)
    take_arc (self, kept, *plumb_folding_get_arc (self, i));

  return cost;
}

static double
merge (PlumbFolding *self,
       guint32 kept,
       guint32 gone,
       double max_bits_per_edge,
       gboolean needs_cost)
{
  Pair first = { kept, gone };
  double cost = 0;

  plumb_append (&self->new_pending, first);
  while (self->pending->len > 0)
    {
      Pair pair = g_array_index (self->pending, Pair, self->pending->len - 1);
      guint32 a = plumb_folding_find (self, pair.kept);
      guint32 b = plumb_folding_find (self, pair.gone);
      guint32 degree;
      double own_cost;

      plumb_appender_shorten (&self->new_pending, self->pending->len - 1);
      if (a == b)
        continue;

      degree = MIN (self->states[a].degree, self->states[b].degree);
      own_cost = self->states[b].is_red && !self->states[a].is_red ? join (self, b, a, needs_cost)
                                                                   : join (self, a, b, needs_cost);
      if (own_cost > MAX (degree, 1) * max_bits_per_edge
          || plumb_monitor_is_cancelled (self->monitor))
        {
          plumb_appender_shorten (&self->new_pending, 0);
          return INFINITY;
        }
      cost += own_cost;
    }

  return cost;
}

double
plumb_folding_merge (PlumbFolding *self, guint32 kept, guint32 gone, double max_bits_per_edge)
{
  return merge (self, kept, gone, max_bits_per_edge, TRUE);
}

void
plumb_folding_force_merge (PlumbFolding *self, guint32 kept, guint32 gone)
{
  merge (self, kept, gone, INFINITY, FALSE);
}

void
plumb_folding_commit (PlumbFolding *self)
{
  g_array_set_size (self->joins, 0);
  g_array_set_size (self->old_counts, 0);
  self->first_new_arc = self->arcs->len;
}

void
plumb_folding_undo (PlumbFolding *self)
{
  for (guint i = self->old_counts->len; i-- > 0;)
    {
      const OldCount *old = &g_array_index (self->old_counts, OldCount, i);

      plumb_folding_get_arc (self, old->arc)->count = old->count;
    }

  for (guint i = self->arcs->len; i-- > self->first_new_arc;)
    {
      const PlumbFoldArc *arc = plumb_folding_get_arc (self, i);

      *get_bucket (self, arc->from, arc->symbol) = arc->next_in_bucket;
      self->states[arc->from].first_arc = arc->next;
      self->states[arc->from].degree--;
    }

  for (guint i = self->joins->len; i-- > 0;)
    {
      const PlumbJoin *record = &g_array_index (self->joins, PlumbJoin, i);

      self->states[record->kept].ends = record->kept_ends;
      self->states[record->kept].visits = record->kept_visits;
      self->states[record->kept].cuts = record->kept_cuts;
      self->states[record->gone].parent = record->gone;
    }

  self->n_states += self->joins->len;
  self->n_edges += self->old_counts->len;
  g_array_set_size (self->arcs, self->first_new_arc);
  plumb_folding_commit (self);
}

PlumbDfa *
plumb_folding_to_dfa (const PlumbFolding *self)
{
  g_autofree guint32 *numbers = plumb_dfa_new_map (self->dfa->n_states);
  g_autofree guint32 *order = g_new0 (guint32, self->n_states);
  g_autofree double *ends = g_new0 (double, self->n_states);
  g_autofree double *cuts = g_new0 (double, self->n_states);
  g_autofree PlumbEdge *edges = g_new (PlumbEdge, (gsize) self->n_edges + 1);
  guint32 n_states = 1;
  guint32 n_edges = 0;

  order[0] = plumb_folding_find (self, 0);
  numbers[order[0]] = 0;

  for (guint32 number = 0; number < n_states; number++)
    {
      const PlumbFoldState *state = &self->states[order[number]];

      ends[number] = state->ends;
      cuts[number] = state->cuts;
      for (guint32 i = state->first_arc; i != PLUMB_DFA_NONE;
           i = plumb_folding_get_arc (self, i)->next)
        {
          const PlumbFoldArc *arc = plumb_folding_get_arc (self, i);
          guint32 to = plumb_folding_find (self, arc->to);

          if (numbers[to] == PLUMB_DFA_NONE)
            {
              order[n_states] = to;
              numbers[to] = n_states++;
            }
          edges[n_edges++] = (PlumbEdge){ number, arc->symbol, numbers[to], arc->count };
        }
    }

  return plumb_dfa_new (n_states, ends, cuts, n_edges, edges);
}
