/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "metrics/series/plumb-table.h"

typedef enum
{
  PLUMB_REPLICA_ALIVE,
  PLUMB_REPLICA_STARTING, /* One more than before, and too new to tell from a rollout's surplus. */
  PLUMB_REPLICA_STOPPED,
  PLUMB_REPLICA_REPEAT, /* It measures what others do, and is not in the sum. */
} PlumbReplicaState;

typedef struct
{
  guint metric;
  PlumbReplicaState state;
  guint original; /* For a repeat, a metric of the family that is summed in its place. */
} PlumbReplica;

/* What a pool makes of the metrics that its pattern matches. Immutable. */
typedef struct
{
  GArray *replicas; /* PlumbReplica, by state. The first n_alive make up the capacity. */
  guint n_alive;
  guint n_repeats; /* These come last. */
  guint n_most_at_once;
  GBytes *sums; /* One for each row, over all that ran then. */
} PlumbCensus;

/* @matches holds at least one index of a metric. */
PlumbCensus *plumb_census_new (const PlumbTable *table, const GArray *matches);

/* Of the replicas behind a service's total, or behind its live count. */
PlumbCensus *plumb_census_new_for_total (const PlumbTable *table, guint total);
void plumb_census_free (PlumbCensus *self);

/* How many of a service's replicas are alive at the end. NaN if the data does not count them. */
double plumb_service_count_alive (const PlumbTable *table, guint service);

static inline const PlumbReplica *
plumb_census_get (const PlumbCensus *self, guint position)
{
  return &g_array_index (self->replicas, PlumbReplica, position);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PlumbCensus, plumb_census_free)
