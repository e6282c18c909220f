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
 * leads to an end or a cut. States are numbered breadth first and edges are sorted by state and
 * symbol, so that automata of the same shape have the same numbers. */
typedef struct
{
  guint32 n_states;
  guint32 n_edges;
  PlumbEdge *edges;
  guint32 *first_edge; /* The edges of state s lie from first_edge[s] up to first_edge[s + 1]. */
  double *ends;        /* How many jobs end in each state. A state accepts if any do. */
  double *cuts;        /* How many were in it when the logs ended. That is no way out of it. */
} PlumbDfa;

/* Sums the edges that share a state and a symbol, which must also share their target, and leaves
 * out the states that lead to no end or cut. @cuts may be NULL. */
PlumbDfa *plumb_dfa_new (guint32 n_states,
                         const double *ends,
                         const double *cuts,
                         guint32 n_edges,
                         const PlumbEdge *edges);
void plumb_dfa_free (PlumbDfa *self);

/* Joins the states of each class. Equal symbols must lead from one class to one class, and the
 * start must be in class 0. */
PlumbDfa *plumb_dfa_new_quotient (const PlumbDfa *dfa, const guint32 *classes, guint32 n_classes);

/* The edge, or PLUMB_DFA_NONE. */
guint32 plumb_dfa_find_edge (const PlumbDfa *self, guint32 state, guint32 symbol);

/* How often jobs were seen to leave @state or to end in it. */
double plumb_dfa_get_visits (const PlumbDfa *self, guint32 state);

/* The edges of the first of the shortest paths from the start to @state, as guint32. */
GArray *plumb_dfa_find_path (const PlumbDfa *self, guint32 state);

/* For each state, the one that its paths reach in @image, or PLUMB_DFA_NONE. @image must come from
 * @self by joining states and removing edges. */
guint32 *plumb_dfa_map_states (const PlumbDfa *self, const PlumbDfa *image);

/* For each state of any automaton, whether it leads to an end or a cut. */
gboolean *plumb_dfa_find_live_states (guint32 n_states,
                                      const double *ends,
                                      const double *cuts,
                                      guint32 n_edges,
                                      const PlumbEdge *edges);

/* For each edge, whether it is among @edges, which holds guint32. */
gboolean *plumb_dfa_flag_edges (const PlumbDfa *self, const GArray *edges);

/* An array that is filled with PLUMB_DFA_NONE. */
guint32 *plumb_dfa_new_map (guint32 length);

static inline guint32
plumb_dfa_get_degree (const PlumbDfa *self, guint32 state)
{
  return self->first_edge[state + 1] - self->first_edge[state];
}

/* All that jobs are counted by is numbered in one series of slots: the edges, then the ends of each
 * state, then its cuts. */
static inline guint32
plumb_dfa_get_n_slots (const PlumbDfa *self)
{
  return self->n_edges + 2 * self->n_states;
}

static inline guint32
plumb_dfa_get_end_slot (const PlumbDfa *self, guint32 state)
{
  return self->n_edges + state;
}

static inline guint32
plumb_dfa_get_cut_slot (const PlumbDfa *self, guint32 state)
{
  return self->n_edges + self->n_states + state;
}

static inline gboolean
plumb_dfa_is_cut_slot (const PlumbDfa *self, guint32 slot)
{
  return slot >= self->n_edges + self->n_states;
}

/* The state that the slot's jobs were in. */
static inline guint32
plumb_dfa_get_slot_state (const PlumbDfa *self, guint32 slot)
{
  return slot < self->n_edges ? self->edges[slot].from : (slot - self->n_edges) % self->n_states;
}

/* Where the slot's count is kept. */
double *plumb_dfa_find_count (const PlumbDfa *self, guint32 slot);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PlumbDfa, plumb_dfa_free)
