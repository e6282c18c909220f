/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "jobs/automata/plumb-model.h"

/* The way of one trace through a model, as far as the model follows it. */
typedef struct
{
  const guint32 *edges; /* That of each step. After a gap, it need not start where the last ends. */
  guint32 n_steps;
  guint32 state;        /* Where those steps lead. */
  gboolean is_accepted; /* They are all its steps, and it may end there or is cut off there. */
} PlumbWalk;

/* One walk for each distinct trace. */
typedef struct _PlumbWalks PlumbWalks;

/* A trace whose head is cut may skip ahead once, and also to each resubmission. One that is still
 * waiting may lack its first steps, which only the record of its start would have told. */
PlumbWalks *plumb_walks_new (const PlumbModel *model, const PlumbTraces *traces);
void plumb_walks_free (PlumbWalks *self);

const PlumbWalk *plumb_walks_get (const PlumbWalks *self, guint32 trace);

/* Whether it takes any of the edges that @is_wanted flags. */
gboolean plumb_walk_takes_any (const PlumbWalk *self, const gboolean *is_wanted);

/* For each symbol of @traces, its number in the model or PLUMB_DFA_NONE. */
guint32 *plumb_model_translate (const PlumbModel *self, const PlumbTraces *traces);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PlumbWalks, plumb_walks_free)
