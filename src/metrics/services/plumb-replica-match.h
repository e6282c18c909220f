/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "metrics/series/plumb-table.h"

/* The indices of the metrics that a sum over @pattern is made of, among the first @n_metrics: the
 * one of that name, the replicas after PLUMB_EACH_REPLICA, or else those that match.
 *
 * What is computed from others would count them twice. So it is taken only if nothing measured
 * matches, and a service's total only if nothing of a replica does. */
GArray *plumb_match_replicas (const PlumbTable *table, guint n_metrics, const char *pattern);
