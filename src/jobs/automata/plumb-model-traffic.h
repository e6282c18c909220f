/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "jobs/automata/plumb-model.h"

/* For each symbol of @traces, its number in the model or PLUMB_DFA_NONE. */
guint32 *plumb_model_translate (const PlumbModel *self, const PlumbTraces *traces);

/* One flag for each edge: whether it lies on a whole path whose edges all carry @min_count jobs or
 * more. */
gboolean *plumb_model_find_common_edges (const PlumbModel *self, double min_count);

/* The part of all jobs that use only the flagged edges: exact for sources with a private part, and
 * estimated from the counts for others. */
double plumb_model_measure_share (const PlumbModel *self, const gboolean *is_common);

/* How often an edge was crossed in each of a run of equal intervals. */
typedef struct
{
  double start;    /* Unix seconds, a multiple of @interval. */
  double interval; /* Seconds. */
  gsize n_intervals;
  double *counts;
} PlumbTraffic;

/* Covers the time that the log does. An @interval of zero seconds is chosen from that time. */
PlumbTraffic *plumb_model_count_traffic (const PlumbModel *self,
                                         const PlumbTraces *traces,
                                         guint32 edge,
                                         double interval,
                                         GError **error);
void plumb_traffic_free (PlumbTraffic *self);

/* As with a counter's rate, a value belongs to the end of its interval. */
static inline double
plumb_traffic_get_end (const PlumbTraffic *self, gsize index)
{
  return self->start + self->interval * (double) (index + 1);
}

/* A name for the edge's traffic as a metric. */
char *plumb_model_dup_traffic_name (const PlumbModel *self, guint32 edge);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PlumbTraffic, plumb_traffic_free)
