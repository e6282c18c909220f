/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "jobs/automata/plumb-model-check.h"
#include "jobs/automata/plumb-model-traffic.h"
#include "jobs/automata/plumb-stays.h"
#include "present/tables/plumb-listing.h"

/* A row is the index of a transition. */
PlumbListing *plumb_listing_of_transitions (const PlumbStays *stays);

/* The ways out of one state, with symbols as the command line spells them. It has no headings. */
PlumbListing *plumb_listing_of_exits (const PlumbStays *stays, guint32 state);

/* @deviations come from plumb_deviations_find(). A row is an index into them. */
PlumbListing *plumb_listing_of_deviations (const PlumbCheck *check, GArray *deviations);

/* Jobs a second, as the metric @name. It has only CSV columns, and borrows its arguments. */
PlumbListing *plumb_listing_of_traffic (const PlumbTraffic *traffic, const char *name);
