/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "metrics/import/prometheus/plumb-prometheus-answer.h"
#include "metrics/import/prometheus/plumb-prometheus-client.h"
#include "metrics/series/plumb-kind.h"

/* Asks a server about its series in a range of time. No answer grows with the number of series. */
typedef struct
{
  PlumbPrometheusClient *client;
  gint64 start_msec;
  gint64 end_msec;
  GCancellable *cancellable;
  PlumbPrometheusAnswers *answers; /* Takes the notes. */
} PlumbPrometheusProbe;

/* The names of the metrics, and of the labels, that the series of @selector have. */
GStrv plumb_prometheus_probe_metrics (const PlumbPrometheusProbe *self,
                                      const char *selector,
                                      GError **error);
GStrv plumb_prometheus_probe_labels (const PlumbPrometheusProbe *self,
                                     const char *selector,
                                     GError **error);

/* The time between the scrapes of one metric, in the group that is scraped least often; 0 if there
 * are too few to tell. A group's series differ only in the comma-separated @replica_labels. */
gboolean plumb_prometheus_probe_interval (const PlumbPrometheusProbe *self,
                                          const char *selector,
                                          const char *replica_labels,
                                          gint64 *interval_msec,
                                          GError **error);

/* The most that any series of one metric rises and falls in an hour. */
gboolean plumb_prometheus_probe_shape (const PlumbPrometheusProbe *self,
                                       const char *selector,
                                       PlumbSeriesShape *shape,
                                       GError **error);
