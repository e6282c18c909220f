/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "metrics/capacity/plan/plumb-capacity-model.h"
#include "present/tables/plumb-listing.h"

/* What the pattern of a limit or a pool matches, and whether each metric counts. Both keep a
 * reference to @model and to @names, which has a name for each of the model's metrics. */

/* Those of @matches that have ended come last. */
PlumbListing *plumb_listing_of_matches (PlumbCapacityModel *model,
                                        GPtrArray *names,
                                        const GArray *matches);
PlumbListing *plumb_listing_of_replicas (PlumbCapacityModel *model,
                                         GPtrArray *names,
                                         const PlumbCensus *census);
