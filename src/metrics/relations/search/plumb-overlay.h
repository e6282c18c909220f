/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "metrics/relations/search/plumb-learn-options.h"
#include "metrics/relations/search/plumb-verify.h"

typedef struct
{
  const guint *metrics; /* Active, and normally the representatives. */
  guint n_metrics;
  guint n_responses;      /* Only the first so many are tried as responses. */
  guint max_held_columns; /* Normally PLUMB_MAX_HELD_COLUMNS. */
} PlumbOverlayCandidates;

/* Finds the overlay invariants among the candidates, each relation once. The array holds
 * PlumbRelation. */
GPtrArray *plumb_overlay_search (const PlumbVerifier *verifier,
                                 const PlumbOverlayCandidates *candidates,
                                 const PlumbLearnOptions *options,
                                 const PlumbMonitor *monitor,
                                 GError **error);
