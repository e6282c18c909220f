/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "metrics/series/plumb-table.h"

/* The indices of the metric called @pattern or, if there is none, of all whose names it matches,
 * with * for any text and ? for one character. Only the first @n_metrics take part in matching.
 * What is said of each replica is not true of their total, so totals match only if nothing else
 * does. PLUMB_EACH_REPLICA before a total's name matches its replicas. */
GArray *plumb_lookup_match (const PlumbTable *table, guint n_metrics, const char *pattern);

/* The same, but it is an error if nothing matches. */
GArray *plumb_lookup_require (const PlumbTable *table,
                              guint n_metrics,
                              const char *pattern,
                              GError **error);

/* Sets @error to say that nothing matches @pattern, naming a metric that comes close. */
void plumb_lookup_set_error (const PlumbTable *table, const char *pattern, GError **error);
