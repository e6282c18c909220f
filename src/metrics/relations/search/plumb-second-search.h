/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "metrics/relations/search/plumb-verify.h"

/* Seeks the relations that no one straight line through all rows shows: those with shifts, outages,
 * calendar terms, a queue or the response's own past. Adds those that are invariants to
 * @invariants, and returns the weaker ones that have shifts. */
GPtrArray *plumb_second_search (const PlumbVerifier *verifier,
                                GPtrArray *invariants,
                                const gboolean *is_representative,
                                guint max_inputs,
                                const PlumbMonitor *monitor,
                                GError **error);
