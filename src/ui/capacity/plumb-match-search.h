/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "metrics/capacity/plan/plumb-capacity-model.h"
#include "present/tables/plumb-listing.h"

/* What a pattern matches, ready to show. */
typedef struct
{
  guint first;           /* The first metric, or PLUMB_NO_METRIC if there is none. */
  char *summary;         /* Without a match, it says what is wrong. */
  PlumbListing *listing; /* NULL without a match. */
} PlumbMatches;

/* A question for a worker, since a pool's answer takes a pass over all of its values. */
typedef struct _PlumbMatchSearch PlumbMatchSearch;

/* @names has a name for each metric of @model. */
PlumbMatchSearch *plumb_match_search_new (PlumbCapacityModel *model,
                                          GPtrArray *names,
                                          const char *pattern,
                                          gboolean is_pool);
void plumb_match_search_free (PlumbMatchSearch *self);

PlumbMatches *plumb_match_search_run (const PlumbMatchSearch *self);
void plumb_matches_free (PlumbMatches *self);
