/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Minimisation by partition refinement, after Valmari and Lehtinen, “Efficient minimization of DFAs
 * with partial transition functions” (2008).
 *
 * States and edges are both partitioned. A set of edges splits the states into those that have such
 * an edge and those that do not; a set of states splits the edges by whether they enter it. The
 * smaller half of each split is the new set, so time is O(e log n), whatever the alphabet. */

#include "config.h"

#include "jobs/automata/plumb-minimise.h"

#include "jobs/automata/plumb-index.h"

typedef struct
{
  guint32 start;
  guint32 end;
  guint32 n_marked; /* These come first. */
} Set;

typedef struct
{
  guint32 *members; /* Grouped by set. */
  guint32 *places;  /* Where each is among the members. */
  guint32 *set_of;
  Set *sets;
  guint32 n_sets;
  guint32 *touched;
  guint32 n_touched;
} Partition;

static Partition
partition_new (guint32 n_members)
{
  gsize size = (gsize) n_members + 1;
  Partition self = {
    .members = g_new0 (guint32, size),
    .places = g_new0 (guint32, size),
    .set_of = g_new0 (guint32, size),
    .sets = g_new0 (Set, size),
    .n_sets = 1,
    .touched = g_new0 (guint32, size),
  };

  for (guint32 i = 0; i < n_members; i++)
    self.members[i] = self.places[i] = i;
  self.sets[0].end = n_members;
  return self;
}

static void
partition_clear (Partition *self)
{
  g_free (self->members);
  g_free (self->places);
  g_free (self->set_of);
  g_free (self->sets);
  g_free (self->touched);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Partition, partition_clear)

/* At most once for each member between two splits. */
static void
mark (Partition *self, guint32 member)
{
  Set *set = &self->sets[self->set_of[member]];
  guint32 place = set->start + set->n_marked;
  guint32 displaced = self->members[place];

  self->members[self->places[member]] = displaced;
  self->places[displaced] = self->places[member];
  self->members[place] = member;
  self->places[member] = place;

  if (set->n_marked++ == 0)
    self->touched[self->n_touched++] = self->set_of[member];
}

static void
split_marked (Partition *self)
{
  while (self->n_touched > 0)
    {
      Set *set = &self->sets[self->touched[--self->n_touched]];
      guint32 border = set->start + set->n_marked;
      Set *half = &self->sets[self->n_sets];

      set->n_marked = 0;
      if (border == set->end)
        continue;

      *half = *set;
      if (border - set->start <= set->end - border)
        half->end = set->start = border;
      else
        half->start = set->end = border;

      for (guint32 i = half->start; i < half->end; i++)
        self->set_of[self->members[i]] = self->n_sets;
      self->n_sets++;
    }
}

static void
split_by_symbol (Partition *edges, const PlumbDfa *dfa)
{
  g_auto (PlumbIndex) index = { NULL };
  guint32 n_symbols = 0;

  for (guint32 i = 0; i < dfa->n_edges; i++)
    n_symbols = MAX (n_symbols, dfa->edges[i].symbol + 1);

  index = plumb_index_by (dfa->edges, dfa->n_edges, PlumbEdge, symbol, n_symbols);
  for (guint32 symbol = 0; symbol < n_symbols; symbol++)
    {
      for (guint32 i = index.first[symbol]; i < index.first[symbol + 1]; i++)
        mark (edges, index.items[i]);
      split_marked (edges);
    }
}

static void
refine (Partition *states, Partition *edges, const PlumbDfa *dfa)
{
  g_auto (PlumbIndex) incoming =
      plumb_index_by (dfa->edges, dfa->n_edges, PlumbEdge, to, dfa->n_states);
  guint32 block =
      1; /* Block 0 needs no turn as a splitter: the edges that enter no other block enter it. */

  for (guint32 bundle = 0; bundle < edges->n_sets; bundle++)
    {
      for (guint32 i = edges->sets[bundle].start; i < edges->sets[bundle].end; i++)
        mark (states, dfa->edges[edges->members[i]].from);
      split_marked (states);

      for (; block < states->n_sets; block++)
        {
          for (guint32 i = states->sets[block].start; i < states->sets[block].end; i++)
            for (guint32 j = incoming.first[states->members[i]];
                 j < incoming.first[states->members[i] + 1]; j++)
              mark (edges, incoming.items[j]);
          split_marked (edges);
        }
    }
}

PlumbDfa *
plumb_dfa_minimise (const PlumbDfa *dfa, gboolean keep_start)
{
  g_auto (Partition) states = partition_new (dfa->n_states);
  g_auto (Partition) edges = partition_new (dfa->n_edges);
  guint32 start_set;

  for (guint32 state = 0; state < dfa->n_states; state++)
    if (dfa->ends[state] > 0)
      mark (&states, state);
  split_marked (&states);

  if (keep_start)
    mark (&states, 0);
  split_marked (&states);

  split_by_symbol (&edges, dfa);
  refine (&states, &edges, dfa);

  start_set = states.set_of[0];
  for (guint32 state = 0; state < dfa->n_states; state++)
    if (states.set_of[state] == start_set)
      states.set_of[state] = 0;
    else if (states.set_of[state] == 0)
      states.set_of[state] = start_set;

  return plumb_dfa_new_quotient (dfa, states.set_of, states.n_sets);
}
