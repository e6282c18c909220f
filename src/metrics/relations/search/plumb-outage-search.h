/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "metrics/relations/search/plumb-overlay.h"

/* Adds the overlays among @candidates that hold but for an outage to @invariants, where they give
 * some metric a much closer invariant than it had. Fails only when cancelled. */
gboolean plumb_outage_search (const PlumbVerifier *verifier,
                              const PlumbOverlayCandidates *candidates,
                              const PlumbLearnOptions *options,
                              GPtrArray *invariants,
                              const PlumbMonitor *monitor,
                              GError **error);
