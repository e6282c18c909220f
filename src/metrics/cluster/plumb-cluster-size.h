/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "metrics/cluster/plumb-backfill.h"
#include "metrics/cluster/plumb-ledger.h"
#include "metrics/prepare/plumb-prepare-options.h"

/* Queues that share their nodes with one another, and with no other queue. */
typedef struct
{
  PlumbRoom size;
  double peak_cores; /* The most that were in use at once. */
  guint n_nodes;
} PlumbPartition;

/* A cluster, as far as its jobs show it. Nodes that ran none are missing. */
typedef struct
{
  PlumbRoom size;
  guint n_nodes; /* 0 if the log names none. */

  GArray *partitions; /* PlumbPartition */
  guint *partition_of_queue;
} PlumbClusterSize;

PlumbClusterSize *plumb_cluster_size_new (const PlumbLedger *ledger, PlumbPeriod period);
void plumb_cluster_size_free (PlumbClusterSize *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PlumbClusterSize, plumb_cluster_size_free)
