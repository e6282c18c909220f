/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "base/plumb-appender.h"
#include "base/plumb-monitor.h"
#include "jobs/automata/plumb-dfa.h"

typedef struct
{
  guint32 parent;    /* The state that absorbed this one, or itself. */
  guint32 first_arc; /* The head of its list of arcs. */
  guint32 degree;
  gboolean is_red; /* A red state absorbs any other that it is joined with. */
  double ends;
  double visits;
  double cuts; /* They keep the state, but are no evidence of what it is like. */
} PlumbFoldState;

typedef struct
{
  guint32 from;
  guint32 symbol;
  guint32 to; /* The target, which another state may have absorbed since. */
  guint32 next;
  guint32 next_in_bucket;
  double count;
} PlumbFoldArc;

/* One state absorbed another. */
typedef struct
{
  guint32 kept;
  guint32 gone;
  double kept_ends; /* The kept state's count of ends before the join. */
  double kept_visits;
  double kept_cuts;
} PlumbJoin;

/* A DFA in which states can be merged, and the last merge taken back. */
typedef struct
{
  const PlumbDfa *dfa;
  PlumbFoldState *states;
  GArray *arcs; /* PlumbFoldArc: the DFA's edges, then those that states took over. */
  guint32 n_states;
  guint32 n_edges;
  guint64 n_steps; /* A measure of the work done. */

  /* What the open merge did. */
  GArray *joins; /* PlumbJoin */
  guint32 first_new_arc;

  /*< private >*/
  const PlumbMonitor *monitor;
  GArray *old_counts;
  GArray *pending;
  PlumbAppender new_arcs, new_joins, new_old_counts, new_pending;
  guint32 *buckets;
  guint32 bucket_mask;
} PlumbFolding;

/* Both must outlive the result. */
PlumbFolding *plumb_folding_new (const PlumbDfa *dfa, const PlumbMonitor *monitor);
void plumb_folding_free (PlumbFolding *self);

/* The state that @state has become part of. */
guint32 plumb_folding_find (const PlumbFolding *self, guint32 state);

/* The bits by which the frequency code grows if only these two states combine their counts. */
double plumb_folding_get_combining_cost (PlumbFolding *self, guint32 kept, guint32 gone);

/* Merges two states, and then all those that keep the automaton deterministic. Returns the total
 * cost of combining their counts. Commit or undo each merge before the next. Where one pair costs
 * more than @max_bits_per_edge for each edge of the smaller, or the work is cancelled, it gives up
 * and returns infinity: undo that. */
double plumb_folding_merge (PlumbFolding *self,
                            guint32 kept,
                            guint32 gone,
                            double max_bits_per_edge);

/* The same at any cost, which it saves working out. */
void plumb_folding_force_merge (PlumbFolding *self, guint32 kept, guint32 gone);
void plumb_folding_commit (PlumbFolding *self);
void plumb_folding_undo (PlumbFolding *self);

PlumbDfa *plumb_folding_to_dfa (const PlumbFolding *self);

static inline PlumbFoldArc *
plumb_folding_get_arc (const PlumbFolding *self, guint32 arc)
{
  return &g_array_index (self->arcs, PlumbFoldArc, arc);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PlumbFolding, plumb_folding_free)
