/* SPDX-License-Identifier: GPL-3.0-or-later */

/* The consistency check of section 5.1 of Mulder, Jacobs and van Someren compares description
 * lengths. Equal lengths do not prove equal models, so this compares the languages too: it walks
 * the two automata together, breadth first, in time proportional to their product. */

#include "config.h"

#include "jobs/automata/plumb-model-compare.h"

#include <glib/gi18n.h>

#include "base/plumb-error.h"
#include "base/plumb-interner.h"
#include "jobs/automata/plumb-flow.h"

#define MAX_LINKS 8000000

typedef struct
{
  guint32 own;
  guint32 other; /* PLUMB_DFA_NONE once the other model has refused. */
} Pair;

static Pair
get_pair (const PlumbInterner *pairs, guint32 node)
{
  return *(const Pair *) plumb_interner_get (pairs, node);
}

static void
expand (const PlumbDfa *own,
        const PlumbDfa *other,
        const guint32 *numbers,
        PlumbInterner *pairs,
        guint32 node,
        GArray *links)
{
  Pair pair = get_pair (pairs, node);
  double visits = plumb_dfa_get_visits (own, pair.own);

  for (guint32 i = own->first_edge[pair.own]; i < own->first_edge[pair.own + 1]; i++)
    {
      const PlumbEdge *edge = &own->edges[i];
      guint32 twin = pair.other != PLUMB_DFA_NONE
                         ? plumb_dfa_find_edge (other, pair.other, numbers[edge->symbol])
                         : PLUMB_DFA_NONE;
      Pair next = { edge->to, twin != PLUMB_DFA_NONE ? other->edges[twin].to : PLUMB_DFA_NONE };
      PlumbEdge link = { node, edge->symbol, plumb_interner_add (pairs, &next, sizeof next),
                         edge->count / visits };

      g_array_append_val (links, link);
    }
}

static GStrv
format_path (const PlumbModel *self, const GArray *links, guint32 n_nodes, guint32 node)
{
  /* The pairs are numbered breadth first too, which is all that finding a path needs. */
  PlumbDfa product = { n_nodes, links->len, (PlumbEdge *) links->data };
  PlumbModel view = { .dfa = &product, .symbols = self->symbols };

  return plumb_model_dup_path (&view, node);
}

gboolean
plumb_model_find_coverage (const PlumbModel *self,
                           const PlumbModel *other,
                           PlumbModelCoverage *coverage,
                           GError **error)
{
  g_autofree guint32 *numbers = plumb_dfa_new_map (self->n_symbols);
  g_autoptr (GArray) links = g_array_new (FALSE, FALSE, sizeof (PlumbEdge));
  g_autoptr (PlumbInterner) pairs = plumb_interner_new ();
  g_autofree double *visits = NULL;
  Pair start = { 0, 0 };

  for (guint32 symbol = 0; symbol < self->n_symbols; symbol++)
    numbers[symbol] = plumb_model_find_symbol (other, self->symbols[symbol]);

  plumb_interner_add (pairs, &start, sizeof start);
  for (guint32 node = 0; node < plumb_interner_get_length (pairs); node++)
    {
      expand (self->dfa, other->dfa, numbers, pairs, node, links);
      if (links->len > MAX_LINKS)
        {
          g_set_error_literal (error, PLUMB_ERROR, PLUMB_ERROR_TOO_LARGE,
                               _ ("The models are too large to compare"));
          return FALSE;
        }
    }

  *coverage = (PlumbModelCoverage){ 1, NULL };
  visits =
      plumb_flow_solve (plumb_interner_get_length (pairs), links, PLUMB_FLOW_MAX_OPERATIONS, NULL);
  for (guint32 node = 0; node < plumb_interner_get_length (pairs); node++)
    {
      Pair pair = get_pair (pairs, node);

      if (self->dfa->ends[pair.own] == 0
          || (pair.other != PLUMB_DFA_NONE && other->dfa->ends[pair.other] > 0))
        continue;

      coverage->share -=
          visits[node] * self->dfa->ends[pair.own] / plumb_dfa_get_visits (self->dfa, pair.own);
      if (coverage->example == NULL)
        coverage->example = format_path (self, links, plumb_interner_get_length (pairs), node);
    }

  coverage->share = MAX (coverage->share, 0);
  return TRUE;
}

void
plumb_model_coverage_clear (PlumbModelCoverage *self)
{
  g_clear_pointer (&self->example, g_strfreev);
}
