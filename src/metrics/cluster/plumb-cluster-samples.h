/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "base/plumb-monitor.h"
#include "metrics/cluster/plumb-ledger.h"
#include "metrics/series/plumb-samples.h"

typedef enum
{
  PLUMB_CLUSTER_SUBMITTED,
  PLUMB_CLUSTER_CORES,
  PLUMB_CLUSTER_NODES,
  PLUMB_CLUSTER_GPUS,
  PLUMB_CLUSTER_RUNNING,
  PLUMB_CLUSTER_WAITING,
  PLUMB_CLUSTER_WAIT,
  PLUMB_N_CLUSTER_METRICS,
} PlumbClusterMetric;

/* Those of the whole cluster. A queue's have the label "queue" besides. */
extern const char *const plumb_cluster_metric_names[PLUMB_N_CLUSTER_METRICS];

/* The cluster's metrics, for the time in which the logs show all of its jobs. They have no source
 * yet. Fails if there is no such time. */
PlumbSamples *plumb_cluster_samples_new (const PlumbLedger *ledger,
                                         const PlumbMonitor *monitor,
                                         GError **error);

/* Whether plumb_cluster_samples_new() gives such a name, to the whole or to a queue. */
gboolean plumb_cluster_has_metric (const char *name);
