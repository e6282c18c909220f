/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <glib.h>

/* No state, edge or symbol. */
#define PLUMB_DFA_NONE G_MAXUINT32

typedef struct
{
  guint32 from;
  guint32 symbol;
  guint32 to;
  double count; /* How often jobs crossed it. Above zero, and fractional where it is estimated. */
} PlumbEdge;

/* A deterministic automaton with counts. State 0 is the start. Every other state can be reached and
 * leads to an end. States are numbered breadth first and edges are sorted by state and symbol, so
 * that automata of the same shape have the same numbers. */
typedef struct
{
  guint32 n_states;
  guint32 n_edges;
  PlumbEdge *edges;
  guint32 *first_edge; /* The edges of state s lie from first_edge[s] up to first_edge[s + 1]. */
  double *ends;        /* How many jobs end in each state. A state accepts if any do. */
} PlumbDfa;

/* Sums the edges that share a state and a symbol, which must also share their target, and leaves
 * out the states that no accepted sentence visits. */
PlumbDfa *plumb_dfa_new (guint32 n_states,
                         const double *ends,
                         guint32 n_edges,
                         const PlumbEdge *edges);
void plumb_dfa_free (PlumbDfa *self);

/* Joins the states of each class. Equal symbols must lead from one class to one class, and the
 * start must be in class 0. */
PlumbDfa *plumb_dfa_new_quotient (const PlumbDfa *dfa, const guint32 *classes, guint32 n_classes);

/* The edge, or PLUMB_DFA_NONE. */
guint32 plumb_dfa_find_edge (const PlumbDfa *self, guint32 state, guint32 symbol);

/* How often jobs were in @state. */
double plumb_dfa_get_visits (const PlumbDfa *self, guint32 state);

/* The edges of the first of the shortest paths from the start to @state, as guint32. */
GArray *plumb_dfa_find_path (const PlumbDfa *self, guint32 state);

/* For each state, the one that its paths reach in @image, or PLUMB_DFA_NONE. @image must come from
 * @self by joining states and removing edges. */
guint32 *plumb_dfa_map_states (const PlumbDfa *self, const PlumbDfa *image);

/* For each state of any automaton, whether it leads to an end. */
gboolean *plumb_dfa_find_live_states (guint32 n_states,
                                      const double *ends,
                                      guint32 n_edges,
                                      const PlumbEdge *edges);

/* An array that is filled with PLUMB_DFA_NONE. */
guint32 *plumb_dfa_new_map (guint32 length);

static inline guint32
plumb_dfa_get_degree (const PlumbDfa *self, guint32 state)
{
  return self->first_edge[state + 1] - self->first_edge[state];
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PlumbDfa, plumb_dfa_free)
