/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "metrics/series/plumb-table.h"

/* Metrics added up row by row, as replicas that may come and go. */
typedef struct
{
  double *values;     /* NaN where too much of the sum is unknown. */
  guint *n_reporting; /* How many have a value. */
  guint *n_running;   /* Those, and the ones that only missed a scrape. */
  guint first, end;   /* The first row in which any has a value, and the row after the last. */
} PlumbReplicaSum;

PlumbReplicaSum plumb_replica_sum_compute (const PlumbTable *table,
                                           const guint *metrics,
                                           guint n_metrics);
void plumb_replica_sum_clear (PlumbReplicaSum *self);

/* For each row, the mean of those that have a value. */
GBytes *plumb_replica_mean_compute (const PlumbTable *table, const guint *metrics, guint n_metrics);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (PlumbReplicaSum, plumb_replica_sum_clear)
