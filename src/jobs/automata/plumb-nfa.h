/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "base/plumb-monitor.h"
#include "jobs/automata/plumb-index.h"
#include "jobs/automata/plumb-model.h"

/* In place of a symbol, for the jobs that are cut off in a state and those that end in it. */
#define PLUMB_ARC_CUT (PLUMB_DFA_NONE - 1)
#define PLUMB_ARC_END PLUMB_DFA_NONE

/* An edge, or one of those two. */
typedef struct
{
  PlumbEdge edge;
  gboolean is_relative; /* The count tells only how jobs divide here, not how many come. */
  guint n_tallies;
  const PlumbTally *tallies; /* Borrowed: the waits of these jobs, in proportion. */
} PlumbArc;

/* The paths of one source's jobs, as an automaton that need not be deterministic. */
typedef struct
{
  guint32 start;
  double n_jobs;
} PlumbNfaLayer;

/* Layers side by side, with no state in common. */
typedef struct
{
  guint32 n_states;
  GArray *arcs;   /* PlumbArc */
  GArray *layers; /* PlumbNfaLayer */
} PlumbNfa;

/* The number of an arc's jobs that fall to one slot of a DFA. */
typedef struct
{
  guint32 arc;
  guint32 layer;
  guint32 slot;
  double count;
} PlumbPiece;

/* Bounds the arcs, and the work of the subset construction. */
#define PLUMB_NFA_MAX_SIZE 4000000

PlumbNfa *plumb_nfa_new (void);
void plumb_nfa_free (PlumbNfa *self);

/* The DFA of the union of the layers, with estimated counts. */
PlumbDfa *plumb_nfa_determinise (const PlumbNfa *self,
                                 guint32 max_states,
                                 const PlumbMonitor *monitor,
                                 GError **error);

/* Divides each arc's jobs among the slots of @dfa, which accepts all that the layers do. Returns
 * PlumbPieces, each above zero, which are of no use once the work is cancelled. */
GArray *plumb_nfa_spread (const PlumbNfa *self, const PlumbDfa *dfa, const PlumbMonitor *monitor);

void plumb_nfa_set_too_large (GError **error);

static inline const PlumbArc *
plumb_nfa_get_arc (const PlumbNfa *self, guint32 arc)
{
  return &g_array_index (self->arcs, PlumbArc, arc);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PlumbNfa, plumb_nfa_free)
