/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "metrics/import/prometheus/plumb-prometheus-probe.h"

/* One range query, whose series are gauges. */
typedef struct
{
  char *promql;
  char *name;   /* The metric's name, which the server drops. */
  char *unit;   /* NULL unless it is a rate. */
  GStrv labels; /* Keys and values by turns, which the series get besides their own. */
} PlumbPrometheusTotal;

/* Writes the queries with which a server totals the replicas of one selector. It remembers what it
 * has found out about each metric, so that a metric keeps its meaning while it is followed. */
typedef struct _PlumbPrometheusTotals PlumbPrometheusTotals;

/* @more_labels are replica labels besides the usual ones, as the query has them, or NULL. */
PlumbPrometheusTotals *plumb_prometheus_totals_new (const char *selector,
                                                    const char *more_labels,
                                                    gint64 step_msec);
void plumb_prometheus_totals_free (PlumbPrometheusTotals *self);

/* A PlumbPrometheusTotal for each metric in the probe's range, and one for the live replicas. What
 * is decided about a new metric is noted in the probe's answers. @kinds may be NULL. */
GArray *plumb_prometheus_totals_list (PlumbPrometheusTotals *self,
                                      const PlumbPrometheusProbe *probe,
                                      const PlumbPrometheusKinds *kinds,
                                      GError **error);
