/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "base/plumb-monitor.h"
#include "metrics/relations/search/plumb-verify.h"

typedef struct
{
  GPtrArray *invariants;       /* PlumbRelation: those that are kept. */
  guint *degrees;              /* For each metric, in how many it is, kept or not. */
  gboolean *is_representative; /* Also true of an active metric that is in none. */
} PlumbPairs;

/* Finds every pair of active metrics that passes verification. Of each subnet it keeps a spanning
 * tree, each metric's best few invariants, and its invariant with the representative. */
PlumbPairs *plumb_pairwise_search (const PlumbVerifier *verifier,
                                   const PlumbMonitor *monitor,
                                   GError **error);
void plumb_pairs_free (PlumbPairs *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PlumbPairs, plumb_pairs_free)
