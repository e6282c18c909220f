/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "jobs/automata/plumb-model.h"

/* One flag for each edge: whether it lies on a path whose edges all carry @min_count jobs or more,
 * and which leads to an end or to where as many are cut off. */
gboolean *plumb_model_find_common_edges (const PlumbModel *self, double min_count);

/* The part of all jobs whose known steps are all on flagged edges: exact for sources with a private
 * part, and estimated from the counts for others. */
double plumb_model_measure_share (const PlumbModel *self, const gboolean *is_common);

/* How often some edges were crossed in each of a run of equal intervals. */
typedef struct
{
  double start;    /* Unix seconds, a multiple of @interval. */
  double interval; /* Seconds. */
  gsize n_intervals;
  double *counts;
} PlumbTraffic;

/* Covers the time that the log does. @edges holds guint32. An @interval of zero seconds is chosen
 * from that time. */
PlumbTraffic *plumb_model_count_traffic (const PlumbModel *self,
                                         const PlumbTraces *traces,
                                         const GArray *edges,
                                         double interval,
                                         GError **error);
void plumb_traffic_free (PlumbTraffic *self);

/* As with a counter's rate, a value belongs to the end of its interval. */
static inline double
plumb_traffic_get_end (const PlumbTraffic *self, gsize index)
{
  return self->start + self->interval * (double) (index + 1);
}

/* A name for the traffic as a metric. @edges is one edge, or all that have one symbol. */
char *plumb_model_dup_traffic_name (const PlumbModel *self, const GArray *edges);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PlumbTraffic, plumb_traffic_free)
