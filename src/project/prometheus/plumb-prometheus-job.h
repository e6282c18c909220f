/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "metrics/import/prometheus/plumb-prometheus-feed.h"
#include "project/plumb-project.h"

typedef enum
{
  PLUMB_PROMETHEUS_LEARN,
  PLUMB_PROMETHEUS_CHECK,
  PLUMB_PROMETHEUS_FOLLOW,
} PlumbPrometheusPurpose;

/* One fetch for an open project: made and applied in the main thread, and run in a worker. */
typedef struct
{
  PlumbPrometheusPurpose purpose;
  PlumbPrometheusQuery *query;
  char *secret;
  gboolean stores_secret; /* In the keyring, once the server has accepted it. */

  PlumbPrometheusFeed *feed;
  PlumbSamples *fetched;
  PlumbSamples *from_files; /* What the project's metrics are joined with, or NULL. */
  PlumbSamples *joined;
  GError *keyring_error;
} PlumbPrometheusJob;

/* Without a @secret, it takes the one last accepted by this server while the project has been open,
 * or else the keyring's. */
PlumbPrometheusJob *plumb_prometheus_job_new (PlumbProject *project,
                                              PlumbPrometheusPurpose purpose,
                                              const PlumbPrometheusQuery *query,
                                              const char *secret);
PlumbPrometheusJob *plumb_prometheus_job_ref (PlumbPrometheusJob *self);
void plumb_prometheus_job_unref (PlumbPrometheusJob *self);

gboolean plumb_prometheus_job_run (PlumbPrometheusJob *self,
                                   const PlumbMonitor *monitor,
                                   GError **error);

/* One undo step. */
void plumb_prometheus_job_apply (PlumbPrometheusJob *self, PlumbProject *project);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PlumbPrometheusJob, plumb_prometheus_job_unref)
