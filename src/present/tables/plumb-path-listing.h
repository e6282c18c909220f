/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "jobs/logs/plumb-traces.h"
#include "present/tables/plumb-listing.h"

/* The resubmitted jobs that took one path. */
typedef struct
{
  guint32 trace;
  GArray *jobs; /* guint32 */
} PlumbResubmittedPath;

/* The PlumbResubmittedPaths of @traces, the commonest first. */
GArray *plumb_resubmitted_paths_find (const PlumbTraces *traces);

/* Each of those @paths with its number of jobs, over the ids of the first @max_ids. It has no
 * headings, and borrows its arguments. */
PlumbListing *plumb_listing_of_paths (const PlumbTraces *traces,
                                      const GArray *paths,
                                      guint max_ids);
