/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "jobs/automata/plumb-stays.h"
#include "present/tables/plumb-flow-deviations.h"
#include "present/tables/plumb-listing.h"

/* Jobs with their id, the time of their first step and their path. CSV has the whole paths, with
 * symbols as the command line spells them. */

/* All jobs of a model's logs, including those that are cut off. */
PlumbListing *plumb_listing_of_jobs (const PlumbModel *model);

/* The jobs that @model was learnt from and that took one of @edges, which holds guint32. */
PlumbListing *plumb_listing_of_jobs_on_edges (const PlumbModel *model, const GArray *edges);
PlumbListing *plumb_listing_of_jobs_in_state (const PlumbModel *model, guint32 state);

PlumbListing *plumb_listing_of_deviating_jobs (const PlumbCheck *check,
                                               const PlumbDeviation *deviation);

/* This includes jobs that are cut off. */
PlumbListing *plumb_listing_of_resubmitted_jobs (const PlumbTraces *traces);

/* The jobs that are in a state of this kind when the logs end. */
PlumbListing *plumb_listing_of_cut_jobs (const PlumbStays *stays, PlumbStayKind kind);

PlumbListing *plumb_listing_of_traced_jobs (const PlumbTraces *traces);
