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

/* As many as 32,768 metrics without gaps have. Screening them takes about as long as grouping. */
#define PLUMB_MAX_SCREENED_PAIRS 0x1p29

/* Finds every pair of active metrics that passes verification. Of each subnet it keeps a spanning
 * tree, each metric's best few invariants, and its invariant with the representative.
 *
 * Beyond @max_screened_pairs, normally PLUMB_MAX_SCREENED_PAIRS, it may miss the only link between
 * two subnets. */
PlumbPairs *plumb_pairwise_search (const PlumbVerifier *verifier,
                                   double max_screened_pairs,
                                   const PlumbMonitor *monitor,
                                   GError **error);
void plumb_pairs_free (PlumbPairs *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PlumbPairs, plumb_pairs_free)
