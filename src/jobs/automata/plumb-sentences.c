/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Counts the sentences that a DFA accepts, up to a length.
 *
 * A state with one way in is reached by exactly the paths that reach its predecessor, one step
 * later. So paths are counted only at junctions (the start, and states with several ways in), and
 * every other state is a junction with a delay. Time is O(n + l j) for n states, length l and j
 * edges into junctions, so the trees that hang from a half-learnt automaton cost no more than their
 * size. Counts pass any floating-point range, and are kept as logarithms. */

#include "config.h"

#include "jobs/automata/plumb-sentences.h"

#include <math.h>

/* Below this, a count from logarithms is near enough to the true one to be rounded to it. */
#define LG_EXACT_BELOW 36

typedef struct
{
  guint32 junction;
  guint32 delay;
} Origin;

typedef struct
{
  Origin from;
  guint32 to;
} Link;

static double
add_logarithms (double a, double b)
{
  double high = MAX (a, b);
  double low = MIN (a, b);

  return low < high - 64 || low == -INFINITY ? high : high + log2 (1 + exp2 (low - high));
}

/* Returns the number of junctions. */
static guint32
find_links (const PlumbDfa *dfa, Origin *origins, GArray *links)
{
  g_autofree guint32 *n_entries = g_new0 (guint32, dfa->n_states);
  guint32 n_junctions = 0;

  n_entries[0] = 2;
  for (guint32 i = 0; i < dfa->n_edges; i++)
    n_entries[dfa->edges[i].to]++;
  for (guint32 state = 0; state < dfa->n_states; state++)
    if (n_entries[state] > 1)
      origins[state].junction = n_junctions++;

  for (guint32 i = 0; i < dfa->n_edges; i++)
    {
      const PlumbEdge *edge = &dfa->edges[i];
      Link link = { origins[edge->from], origins[edge->to].junction };

      link.from.delay++;
      if (n_entries[edge->to] > 1)
        g_array_append_val (links, link);
      else
        origins[edge->to] = link.from;
    }

  return n_junctions;
}

/* For each length and junction, the paths of at most that length which arrive there. */
static double *
count_paths (const GArray *links, gsize n_junctions, guint32 max_length)
{
  double *paths = g_new0 (double, ((gsize) max_length + 1) * n_junctions);

  for (gsize length = 0; length <= max_length; length++)
    {
      double *row = paths + length * n_junctions;

      /* The empty path arrives at the start. */
      for (gsize junction = 1; junction < n_junctions; junction++)
        row[junction] = -INFINITY;

      for (guint i = 0; i < links->len; i++)
        {
          const Link *link = &g_array_index (links, Link, i);

          if (link->from.delay <= length)
            row[link->to] = add_logarithms (
                row[link->to],
                paths[(length - link->from.delay) * n_junctions + link->from.junction]);
        }
    }

  return paths;
}

double
plumb_sentences_count (const PlumbDfa *dfa, guint32 max_length)
{
  g_autofree Origin *origins = g_new0 (Origin, dfa->n_states);
  g_autoptr (GArray) links = g_array_new (FALSE, FALSE, sizeof (Link));
  gsize n_junctions = find_links (dfa, origins, links);
  g_autofree double *paths = NULL;
  double total = -INFINITY;

  if ((max_length + 1.0) * (links->len + 1.0) > PLUMB_SENTENCES_MAX_WORK)
    return NAN;

  paths = count_paths (links, n_junctions, max_length);
  for (guint32 state = 0; state < dfa->n_states; state++)
    if (dfa->ends[state] > 0 && origins[state].delay <= max_length)
      total = add_logarithms (
          total,
          paths[(max_length - origins[state].delay) * n_junctions + origins[state].junction]);

  return total < LG_EXACT_BELOW ? log2 (round (exp2 (total))) : total;
}
