/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Mends false merges by splitting states.
 *
 * In the prefix tree of a few long paths, the states near the root are visited too seldom to be
 * told apart, and one false merge there folds all the rest the wrong way. The result does count
 * every step, though. So each state is split by the edge that leads into it, the tree gives the
 * parts their counts, and the general learner merges those that are alike. Each round looks one
 * step further back, and the shortest description wins.
 *
 * A round takes time in proportion to the tree, plus a bounded search. */

#include "config.h"

#include "jobs/automata/plumb-split.h"

#include "base/plumb-interner.h"

#define MAX_ROUNDS 12
#define MAX_IDLE_ROUNDS 2
#define MAX_SEARCH_STEPS 5000000

/* Shares of the description length. A first round that saves less shows no false merge. */
#define LEAST_FIRST_SAVING 0.02
#define LEAST_LATER_SAVING 0.001

/* Whether the mean path is longer than the model has states, and so goes round its loops. */
static gboolean
has_long_paths (const PlumbDfa *dfa)
{
  double n_steps = 0, n_jobs = 0;

  for (guint32 i = 0; i < dfa->n_edges; i++)
    n_steps += dfa->edges[i].count;
  for (guint32 state = 0; state < dfa->n_states; state++)
    n_jobs += dfa->ends[state] + dfa->cuts[state];

  return n_steps > n_jobs * dfa->n_states;
}

/* A state for the start and for each edge of @dfa, with the counts of @tree. */
static PlumbDfa *
split_by_entry (const PlumbDfa *dfa, const PlumbDfa *tree)
{
  g_autofree guint32 *parts = g_new0 (guint32, tree->n_states);
  g_autofree double *ends = g_new0 (double, (gsize) dfa->n_edges + 1);
  g_autofree double *cuts = g_new0 (double, (gsize) dfa->n_edges + 1);
  g_autoptr (GArray) edges = g_array_new (FALSE, FALSE, sizeof (PlumbEdge));
  g_autoptr (PlumbInterner) pairs = plumb_interner_new ();

  for (guint32 i = 0; i < tree->n_edges; i++)
    {
      const PlumbEdge *branch = &tree->edges[i];
      guint32 from = parts[branch->from];
      guint32 state = from > 0 ? dfa->edges[from - 1].to : 0;
      guint32 pair[] = { from, plumb_dfa_find_edge (dfa, state, branch->symbol) + 1 };
      guint32 edge = plumb_interner_add (pairs, pair, sizeof pair);

      if (edge == edges->len)
        g_array_append_vals (edges, (&(PlumbEdge){ from, branch->symbol, pair[1] }), 1);
      g_array_index (edges, PlumbEdge, edge).count += branch->count;
      parts[branch->to] = pair[1];
    }

  for (guint32 state = 0; state < tree->n_states; state++)
    {
      ends[parts[state]] += tree->ends[state];
      cuts[parts[state]] += tree->cuts[state];
    }

  return plumb_dfa_new (dfa->n_edges + 1, ends, cuts, edges->len, (const PlumbEdge *) edges->data);
}

static double
measure (const PlumbDfa *dfa, const PlumbSearch *search)
{
  return plumb_code_length (dfa, search->n_symbols, search->score, search->sample);
}

PlumbDfa *
plumb_split_states (PlumbDfa *dfa,
                    const PlumbDfa *tree,
                    const PlumbSearch *search,
                    const PlumbMonitor *monitor,
                    GError **error)
{
  g_autoptr (PlumbDfa) best = dfa;
  g_autoptr (PlumbDfa) latest =
      NULL; /* The last round's automaton, where it is not the best one. */
  double bits_to_beat = (1 - LEAST_FIRST_SAVING) * measure (dfa, search);
  PlumbSearch bounded = { search->score, .n_symbols = search->n_symbols,
                          .max_steps = MAX_SEARCH_STEPS };

  if (search->score != PLUMB_MODEL_SCORE_FREQUENCY || !has_long_paths (dfa))
    return g_steal_pointer (&best);

  for (guint round = 0, n_idle = 0; round < MAX_ROUNDS && n_idle < MAX_IDLE_ROUNDS; round++)
    {
      g_autoptr (PlumbDfa) parts = split_by_entry (latest != NULL ? latest : best, tree);

      g_clear_pointer (&latest, plumb_dfa_free);
      latest = plumb_generalise (parts, &bounded, monitor, error);
      if (latest == NULL)
        return NULL;

      n_idle++;
      if (measure (latest, search) < bits_to_beat)
        {
          plumb_dfa_free (best);
          best = g_steal_pointer (&latest);
          bits_to_beat = (1 - LEAST_LATER_SAVING) * measure (best, search);
          n_idle = 0;
        }
    }

  return g_steal_pointer (&best);
}
