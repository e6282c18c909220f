/* SPDX-License-Identifier: GPL-3.0-or-later */

/* The subset construction (Hopcroft and Ullman), and counts for its result.
 *
 * One edge of a source may become several, and models do not say which jobs took which. Its count
 * is divided as a Markov chain with the source's own frequencies would divide it. The parts sum to
 * the count, so an edge that is not divided stays exact.
 *
 * The construction can be exponential, and is stopped by limits on its states and its work. */

#include "config.h"

#include "jobs/automata/plumb-nfa.h"

#include <glib/gi18n.h>
#include <stdlib.h>

#include "base/plumb-error.h"
#include "base/plumb-interner.h"
#include "jobs/automata/plumb-flow.h"

/* A path that is possible keeps a count, however unlikely it is. */
#define SMALLEST_COUNT 1e-9

PlumbNfa *
plumb_nfa_new (void)
{
  PlumbNfa *self = g_new0 (PlumbNfa, 1);

  self->arcs = g_array_new (FALSE, FALSE, sizeof (PlumbArc));
  self->layers = g_array_new (FALSE, FALSE, sizeof (PlumbNfaLayer));

  return self;
}

void
plumb_nfa_free (PlumbNfa *self)
{
  g_array_unref (self->arcs);
  g_array_unref (self->layers);
  g_free (self);
}

void
plumb_nfa_set_too_large (GError **error)
{
  g_set_error_literal (
      error, PLUMB_ERROR, PLUMB_ERROR_TOO_LARGE,
      _ ("The models differ in so many ways that their merged model would be too large"));
}

static PlumbIndex
index_arcs (const PlumbNfa *self)
{
  return plumb_index_by (self->arcs->data, self->arcs->len, PlumbArc, edge.from, self->n_states);
}

static int
compare_moves (gconstpointer a, gconstpointer b)
{
  guint64 first = *(const guint64 *) a;
  guint64 second = *(const guint64 *) b;

  return (first > second) - (first < second);
}

/* Each move packs its symbol into the high bits and its target into the low ones. Cuts and ends
 * sort last. */
static void
list_moves (const PlumbNfa *self,
            const PlumbIndex *outgoing,
            const PlumbInterner *subsets,
            guint32 subset,
            GArray *moves)
{
  const guint32 *members = plumb_interner_get (subsets, subset);

  g_array_set_size (moves, 0);
  for (gsize i = 0; i < plumb_interner_get_size (subsets, subset) / sizeof *members; i++)
    for (guint32 j = outgoing->first[members[i]]; j < outgoing->first[members[i] + 1]; j++)
      {
        const PlumbEdge *edge = &plumb_nfa_get_arc (self, outgoing->items[j])->edge;
        guint64 move = (guint64) edge->symbol << 32 | edge->to;

        g_array_append_val (moves, move);
      }

  g_array_sort (moves, compare_moves);
}

static gboolean
has_move (const GArray *moves, guint32 symbol)
{
  for (guint i = moves->len; i > 0 && g_array_index (moves, guint64, i - 1) >> 32 >= symbol; i--)
    if (g_array_index (moves, guint64, i - 1) >> 32 == symbol)
      return TRUE;

  return FALSE;
}

static void
follow_moves (const GArray *moves, PlumbInterner *subsets, guint32 subset, GArray *edges)
{
  g_autofree guint32 *members = g_new (guint32, moves->len + 1);

  for (guint i = 0; i < moves->len;)
    {
      PlumbEdge edge = { subset, g_array_index (moves, guint64, i) >> 32, 0, 1 };
      guint n_members = 0;

      if (edge.symbol >= PLUMB_ARC_CUT)
        return;

      for (; i < moves->len && g_array_index (moves, guint64, i) >> 32 == edge.symbol; i++)
        if (n_members == 0 || members[n_members - 1] != (guint32) g_array_index (moves, guint64, i))
          members[n_members++] = (guint32) g_array_index (moves, guint64, i);

      edge.to = plumb_interner_add (subsets, members, n_members * sizeof *members);
      g_array_append_val (edges, edge);
    }
}

static void
estimate_counts (const PlumbNfa *self, PlumbDfa *dfa, const PlumbMonitor *monitor)
{
  g_autoptr (GArray) pieces = plumb_nfa_spread (self, dfa, monitor);

  for (guint32 slot = 0; slot < plumb_dfa_get_n_slots (dfa); slot++)
    *plumb_dfa_find_count (dfa, slot) = 0;

  for (guint i = 0; i < pieces->len; i++)
    {
      const PlumbPiece *piece = &g_array_index (pieces, PlumbPiece, i);

      *plumb_dfa_find_count (dfa, piece->slot) += piece->count;
    }
}

PlumbDfa *
plumb_nfa_determinise (const PlumbNfa *self,
                       guint32 max_states,
                       const PlumbMonitor *monitor,
                       GError **error)
{
  g_auto (PlumbIndex) outgoing = index_arcs (self);
  g_autoptr (PlumbInterner) subsets = plumb_interner_new ();
  g_autoptr (GArray) moves = g_array_new (FALSE, FALSE, sizeof (guint64));
  g_autoptr (GArray) edges = g_array_new (FALSE, FALSE, sizeof (PlumbEdge));
  g_autoptr (GArray) ends = g_array_new (FALSE, FALSE, sizeof (double));
  g_autoptr (GArray) cuts = g_array_new (FALSE, FALSE, sizeof (double));
  g_autofree guint32 *starts = g_new (guint32, self->layers->len);
  gsize n_moves = 0;
  g_autoptr (PlumbDfa) dfa = NULL;

  for (guint i = 0; i < self->layers->len; i++)
    starts[i] = g_array_index (self->layers, PlumbNfaLayer, i).start;
  plumb_interner_add (subsets, starts, self->layers->len * sizeof *starts);

  for (guint32 subset = 0; subset < plumb_interner_get_length (subsets); subset++)
    {
      if (subset % 256 == 0
          && !plumb_monitor_step (monitor, _ ("Joining models"),
                                  (double) subset / plumb_interner_get_length (subsets), error))
        return NULL;

      list_moves (self, &outgoing, subsets, subset, moves);
      follow_moves (moves, subsets, subset, edges);
      g_array_append_vals (ends, &(double){ has_move (moves, PLUMB_ARC_END) }, 1);
      g_array_append_vals (cuts, &(double){ has_move (moves, PLUMB_ARC_CUT) }, 1);

      n_moves += moves->len;
      if (plumb_interner_get_length (subsets) > max_states || n_moves > PLUMB_NFA_MAX_SIZE)
        {
          plumb_nfa_set_too_large (error);
          return NULL;
        }
    }

  dfa = plumb_dfa_new (ends->len, (const double *) ends->data, (const double *) cuts->data,
                       edges->len, (const PlumbEdge *) edges->data);
  estimate_counts (self, dfa, monitor);

  return plumb_monitor_check (monitor, error) ? g_steal_pointer (&dfa) : NULL;
}

typedef struct
{
  const PlumbNfa *nfa;
  const PlumbDfa *dfa;
  const PlumbMonitor *monitor;
  PlumbIndex outgoing;
  GArray *pieces;
  GArray *nodes; /* For each piece of the current layer, the pair of states that it leaves. */
  GArray *links;
} Spread;

static guint32
find_slot (const PlumbDfa *dfa, guint32 state, guint32 symbol)
{
  if (symbol < PLUMB_ARC_CUT)
    return plumb_dfa_find_edge (dfa, state, symbol);

  return symbol == PLUMB_ARC_CUT ? plumb_dfa_get_cut_slot (dfa, state)
                                 : plumb_dfa_get_end_slot (dfa, state);
}

/* Leaves each piece's chance in its count. */
static void
expand_pair (Spread *self, guint32 layer, PlumbInterner *pairs, guint32 node)
{
  guint32 own = ((const guint32 *) plumb_interner_get (pairs, node))[0];
  guint32 state = ((const guint32 *) plumb_interner_get (pairs, node))[1];
  const PlumbIndex *outgoing = &self->outgoing;
  double visits = 0;

  for (guint32 i = outgoing->first[own]; i < outgoing->first[own + 1]; i++)
    visits += plumb_nfa_get_arc (self->nfa, outgoing->items[i])->edge.count;

  for (guint32 i = outgoing->first[own]; i < outgoing->first[own + 1]; i++)
    {
      const PlumbEdge *edge = &plumb_nfa_get_arc (self->nfa, outgoing->items[i])->edge;
      PlumbPiece piece = { outgoing->items[i], layer, find_slot (self->dfa, state, edge->symbol),
                           edge->count / visits };

      if (piece.slot == PLUMB_DFA_NONE)
        continue;

      g_array_append_val (self->pieces, piece);
      g_array_append_val (self->nodes, node);
      if (edge->symbol < PLUMB_ARC_CUT)
        {
          guint32 pair[] = { edge->to, self->dfa->edges[piece.slot].to };
          PlumbEdge link = { node, edge->symbol, plumb_interner_add (pairs, pair, sizeof pair),
                             piece.count };

          g_array_append_val (self->links, link);
        }
    }
}

static void
spread_layer (Spread *self, guint32 index)
{
  const PlumbNfaLayer *layer = &g_array_index (self->nfa->layers, PlumbNfaLayer, index);
  g_autoptr (PlumbInterner) pairs = plumb_interner_new ();
  g_autofree double *visits = NULL;
  guint32 start[] = { layer->start, 0 };
  guint first_piece = self->pieces->len;

  g_array_set_size (self->nodes, 0);
  g_array_set_size (self->links, 0);
  plumb_interner_add (pairs, start, sizeof start);
  for (guint32 node = 0;
       node < plumb_interner_get_length (pairs) && !plumb_monitor_is_cancelled (self->monitor);
       node++)
    expand_pair (self, index, pairs, node);

  visits = plumb_flow_solve (plumb_interner_get_length (pairs), self->links,
                             PLUMB_FLOW_MAX_OPERATIONS / self->nfa->layers->len, self->monitor);
  for (guint i = 0; i < self->nodes->len; i++)
    {
      double *count = &g_array_index (self->pieces, PlumbPiece, first_piece + i).count;

      *count = MAX (*count * layer->n_jobs * visits[g_array_index (self->nodes, guint32, i)],
                    SMALLEST_COUNT);
    }
}

static void
scale_to_arcs (const PlumbNfa *self, GArray *pieces)
{
  g_autofree double *sums = g_new0 (double, self->arcs->len + 1);

  for (guint i = 0; i < pieces->len; i++)
    sums[g_array_index (pieces, PlumbPiece, i).arc] += g_array_index (pieces, PlumbPiece, i).count;

  for (guint i = 0; i < pieces->len; i++)
    {
      PlumbPiece *piece = &g_array_index (pieces, PlumbPiece, i);
      const PlumbArc *arc = plumb_nfa_get_arc (self, piece->arc);

      if (!arc->is_relative)
        piece->count = MAX (piece->count / sums[piece->arc] * arc->edge.count, SMALLEST_COUNT);
    }
}

GArray *
plumb_nfa_spread (const PlumbNfa *self, const PlumbDfa *dfa, const PlumbMonitor *monitor)
{
  g_auto (PlumbIndex) outgoing = index_arcs (self);
  g_autoptr (GArray) nodes = g_array_new (FALSE, FALSE, sizeof (guint32));
  g_autoptr (GArray) links = g_array_new (FALSE, FALSE, sizeof (PlumbEdge));
  GArray *pieces = g_array_new (FALSE, FALSE, sizeof (PlumbPiece));
  Spread spread = { self, dfa, monitor, outgoing, pieces, nodes, links };

  for (guint32 layer = 0; layer < self->layers->len; layer++)
    spread_layer (&spread, layer);
  scale_to_arcs (self, pieces);

  return pieces;
}
