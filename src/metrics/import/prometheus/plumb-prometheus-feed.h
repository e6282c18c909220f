/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "base/plumb-monitor.h"
#include "metrics/import/prometheus/plumb-prometheus-query.h"
#include "metrics/series/plumb-samples.h"

#define PLUMB_PROMETHEUS_MAX_SAMPLES 200000000

/* A sample bears the time at which its scrape began, and by default a scrape may take this long. */
#define PLUMB_PROMETHEUS_DEFAULT_DELAY_SECONDS 10

#define PLUMB_PROMETHEUS_DEFAULT_INTERVAL_SECONDS 15
#define PLUMB_PROMETHEUS_FOLLOW_LAST_SECONDS 900.0

/* How a server is followed. */
typedef struct
{
  double interval_seconds;
  double delay_seconds;
} PlumbPrometheusPolling;

extern const PlumbOptionSet plumb_prometheus_polling_set;

/* The samples that a query selects, as they arrive. Its calls block, and one thread makes them at
 * a time. */
typedef struct _PlumbPrometheusFeed PlumbPrometheusFeed;

/* Contacts nobody. The feed stays @delay_seconds behind the server's clock. */
PlumbPrometheusFeed *plumb_prometheus_feed_new (const PlumbPrometheusQuery *query,
                                                const char *secret,
                                                double delay_seconds,
                                                GError **error);
void plumb_prometheus_feed_free (PlumbPrometheusFeed *self);

/* First the query's range, which must have samples; from then on what has come since, which may be
 * nothing. After a failure, the next call catches up. */
PlumbSamples *plumb_prometheus_feed_read (PlumbPrometheusFeed *self,
                                          const PlumbMonitor *monitor,
                                          GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PlumbPrometheusFeed, plumb_prometheus_feed_free)
