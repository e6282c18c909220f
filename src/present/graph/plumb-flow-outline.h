/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "jobs/automata/plumb-model.h"

/* No drawing has more steps than this. */
#define PLUMB_FLOW_MAX_DRAWN_STEPS 400

typedef struct
{
  double min_count;   /* Rarer transitions are hidden. Zero chooses so that the rest is readable. */
  GStrv open_bundles; /* Keys from plumb_flow_outline_dup_bundle_key(). May be NULL. */
  gboolean opens_all;
} PlumbFlowOptions;

/* Which transitions of a model to draw, and which of them as one.
 *
 * Many transitions of one field between the same two states, such as those to each node group, are
 * a bundle, and count as one when rare ones are hidden. A step is one card of the drawing: all
 * transitions into one state with one symbol, or all closed bundles of one field into it. */
typedef struct
{
  PlumbModel *model;
  gboolean *is_shown; /* For each transition, as are the next two. */
  gboolean *is_bundled;
  gboolean *is_folded;   /* Its bundle is closed. */
  GArray *levels;        /* The thresholds that each hide something more, as rising doubles. */
  guint level;           /* The one in use. */
  double share;          /* The part of all jobs that take only shown transitions. */
  gboolean is_cut_short; /* No threshold could bring it within the limit; @share is then unknown. */
} PlumbFlowOutline;

/* Once cancelled, it stops searching and uses whichever threshold it has reached. */
PlumbFlowOutline *plumb_flow_outline_new (const PlumbModel *model,
                                          const PlumbFlowOptions *options,
                                          GCancellable *cancellable);
void plumb_flow_outline_free (PlumbFlowOutline *self);

/* Shows a way from the start to @state, however rare. */
void plumb_flow_outline_show_state (PlumbFlowOutline *self, guint32 state);

/* Shows @edge, with a way to it and the busiest way on. */
void plumb_flow_outline_show_edge (PlumbFlowOutline *self, guint32 edge);

/* The steps, the busiest first. Each is a GArray of transitions, as rising guint32. */
GPtrArray *plumb_flow_outline_list_steps (const PlumbFlowOutline *self);

/* Names the bundles that are drawn with that of @edge, in a way that outlasts learning. */
char *plumb_flow_outline_dup_bundle_key (const PlumbFlowOutline *self, guint32 edge);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PlumbFlowOutline, plumb_flow_outline_free)
