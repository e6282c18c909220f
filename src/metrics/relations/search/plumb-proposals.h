/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "metrics/relations/search/plumb-learn-options.h"
#include "metrics/relations/search/plumb-path.h"
#include "metrics/relations/search/plumb-verify.h"

/* What the searches for all responses share. Immutable. */
typedef struct
{
  const PlumbLearnOptions *options;
  const PlumbVerifier *verifier;
  const PlumbCorrelations *correlations;
  double needed_gain;
  const PlumbMonitor *monitor;
} PlumbOverlayContext;

/* Verifies the paths proposed for one response, each once, and keeps the invariants among them. */
typedef struct
{
  const PlumbOverlayContext *context;
  GArray *tried;    /* PlumbPath, with sorted columns. */
  GArray *verified; /* PlumbRelationDraft: the best one, or all. */
} PlumbProposals;

void plumb_proposals_init (PlumbProposals *self, const PlumbOverlayContext *context);
void plumb_proposals_clear (PlumbProposals *self);

/* Whether the path fits so well on the correlations that it might on the rows. */
gboolean plumb_proposals_is_promising (const PlumbProposals *self, const PlumbPath *path);

/* Returns whether the path is a new invariant. */
gboolean plumb_proposals_offer (PlumbProposals *self, const PlumbPath *path);
