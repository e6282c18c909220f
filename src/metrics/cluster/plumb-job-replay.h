/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "metrics/cluster/plumb-ledger.h"
#include "metrics/cluster/plumb-wait-table.h"

typedef enum
{
  PLUMB_REPLAY_HOLDS,
  PLUMB_REPLAY_TOO_SHORT,

  /* Jobs waited far more or less in the log than they do for want of room, or not then. */
  PLUMB_REPLAY_OTHER_WAITS,
  PLUMB_REPLAY_OTHER_TIMES,
} PlumbReplayVerdict;

typedef struct
{
  char *name; /* Of its first queues. */
  guint n_nodes;
  double gpus;
  double size_share; /* Of the cluster's nodes or, if the log names none, of its cores. */
  double job_share;
  PlumbWaitTable table;
} PlumbReplayedPartition;

/* How long a cluster's jobs would wait if there were more or fewer of them, on more or fewer nodes.
 * Waits are means in seconds. plumb-allocation.h has the answers. Immutable. */
typedef struct
{
  PlumbReplayVerdict verdict;
  double period_seconds; /* What was replayed, or what there is of it if that is too short. */
  double needed_seconds; /* The least that would do. */

  PlumbRoom size;
  guint n_nodes;       /* 0 if the log names none. */
  double busy_cores;   /* On average: the work that was submitted, over the period. */
  gboolean lacks_jobs; /* Jobs outlast the log, so more cores may have been busy. */

  /* The rest is not set for a log that is too short. */
  guint n_jobs;
  double seen_wait, replayed_wait;
  double agreement; /* The correlation of the two, over time. */
  gboolean is_full; /* Jobs waited for room, so any nodes that the log lacks were not theirs. */

  /* The factors by which the load and the wait may in effect be higher or lower. */
  double load_margin, wait_margin;

  guint n_partitions; /* Of those that ran jobs. */
  PlumbReplayedPartition partitions[PLUMB_MAX_PARTITIONS];
} PlumbJobReplay;

/* Replays the latest weeks between the two times. Fails only when cancelled. */
PlumbJobReplay *plumb_job_replay_new (const PlumbLedger *ledger,
                                      double from_seconds,
                                      double to_seconds,
                                      const PlumbMonitor *monitor,
                                      GError **error);
PlumbJobReplay *plumb_job_replay_ref (PlumbJobReplay *self);
void plumb_job_replay_unref (PlumbJobReplay *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PlumbJobReplay, plumb_job_replay_unref)
