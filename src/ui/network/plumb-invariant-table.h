/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "present/graph/plumb-network-graph.h"
#include "ui/widgets/plumb-listing-view.h"

/* The invariants of a network, to search, sort and copy.
 *
 * Signals: invariant-chosen (guint index)
 *          metric-chosen (guint metric), on Enter in the search, or PLUMB_NO_METRIC on leaving a
 *            metric's invariants
 *          matches-changed () */
#define PLUMB_TYPE_INVARIANT_TABLE (plumb_invariant_table_get_type ())
G_DECLARE_FINAL_TYPE (PlumbInvariantTable, plumb_invariant_table, PLUMB, INVARIANT_TABLE, AdwBin)

/* @graph may be NULL. */
void plumb_invariant_table_set_graph (PlumbInvariantTable *self, const PlumbNetworkGraph *graph);

/* Lists only the invariants of @metric, or all for PLUMB_NO_METRIC. */
void plumb_invariant_table_narrow (PlumbInvariantTable *self, guint metric);

/* Lists only those with a member in @service, until the next call of the above. */
void plumb_invariant_table_narrow_to_service (PlumbInvariantTable *self, guint service);

/* The drawn metrics whose names have all the words searched for, as guint. NULL without a search.
 */
GArray *plumb_invariant_table_get_matches (PlumbInvariantTable *self);

PlumbListingView *plumb_invariant_table_get_rows (PlumbInvariantTable *self);
void plumb_invariant_table_start_search (PlumbInvariantTable *self);
