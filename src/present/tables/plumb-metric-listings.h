/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "metrics/faults/incidents/plumb-incident.h"
#include "metrics/relations/plumb-service-links.h"
#include "present/tables/plumb-listing.h"
#include "present/text/plumb-row-names.h"
#include "project/notes/plumb-notes.h"

/* The names of all metrics, each in two lines. A row is a metric's index. @notes may be NULL, and
 * so may @names, which are those of @table without its titles. */
PlumbListing *plumb_listing_of_metrics (PlumbTable *table, PlumbNotes *notes, PlumbRowNames *names);

/* All invariants, with the @names of their members. CSV has their whole formulas and full
 * names. A row is an invariant's index. */
PlumbListing *plumb_listing_of_invariants (PlumbNetwork *network, PlumbRowNames *names);

/* The whole formulas of the invariants of one @kind, as far as each @is_shown. */
PlumbListing *plumb_listing_of_formulas (PlumbNetwork *network,
                                         PlumbRelationKind kind,
                                         const gboolean *is_shown);

/* The main links between services. It borrows its argument. */
PlumbListing *plumb_listing_of_links (const PlumbServiceLinks *links);

/* An incident's suspects by rank, with no headings. It borrows its arguments. */
PlumbListing *plumb_listing_of_suspects (const PlumbIncident *incident, const PlumbWatch *watch);
