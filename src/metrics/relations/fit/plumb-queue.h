/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "metrics/relations/fit/plumb-fitter.h"

/* What a latency may be waiting for. */
typedef struct
{
  guint metric;
  const PlumbFit *fit; /* On the same basis as the latency's, if estimates are wanted. */
  GBytes *values;   /* For each row: as fitted where it can be, and so without measuring noise. */
  gboolean is_load; /* It is no resource, and only stands for one that was not measured. */
} PlumbQueueCandidate;

/* An empty array of PlumbQueueCandidate. */
GArray *plumb_queue_candidates_new (void);

/* Adds @metric with its @fit, if it could be a utilisation or @is_load. @fit may be NULL. */
void plumb_queue_candidates_offer (GArray *candidates,
                                   const PlumbTable *table,
                                   guint metric,
                                   const PlumbFit *fit,
                                   gboolean is_load);

/* Whether @metric is a latency that its straight @fit does no justice. */
gboolean plumb_fit_may_queue (const PlumbFit *self, const PlumbTable *table, guint metric);

/* Gives such a fit a queueing term, if one of @candidates explains it that way. */
void plumb_fit_try_queue (PlumbFit *self, const PlumbFitter *fitter, const GArray *candidates);
