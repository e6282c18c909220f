/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "base/plumb-monitor.h"

/* Vectors must have at least this many coordinates, and their size should be spread over all. */
#define PLUMB_SIGN_INDEX_MIN_DIMENSIONS 192

#define PLUMB_N_MATCHES 64

/* Finds the vectors that are likely to be most nearly parallel to a query, in either direction,
 * from the signs of their coordinates. Immutable. */
typedef struct _PlumbSignIndex PlumbSignIndex;

typedef struct
{
  guint len;
  guint vectors[PLUMB_N_MATCHES];
} PlumbMatches;

PlumbSignIndex *plumb_sign_index_new (const float *vectors,
                                      guint n_vectors,
                                      guint n_dimensions,
                                      const PlumbMonitor *monitor,
                                      GError **error);
void plumb_sign_index_free (PlumbSignIndex *self);

/* One call for many queries is far faster than a call for each, and gives the same answers. */
void plumb_sign_index_match (const PlumbSignIndex *self,
                             const float *const *queries,
                             guint n_queries,
                             PlumbMatches *matches);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PlumbSignIndex, plumb_sign_index_free)
