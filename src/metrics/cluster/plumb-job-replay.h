/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "base/plumb-monitor.h"
#include "metrics/cluster/plumb-backfill.h"
#include "metrics/cluster/plumb-ledger.h"

#define PLUMB_REPLAY_N_LOADS 5
#define PLUMB_REPLAY_N_SIZES 12

typedef enum
{
  PLUMB_REPLAY_HOLDS,
  PLUMB_REPLAY_TOO_SHORT,

  /* Jobs waited far more or less in the log than they do for want of room, or not then. */
  PLUMB_REPLAY_OTHER_WAITS,
  PLUMB_REPLAY_OTHER_TIMES,
} PlumbReplayVerdict;

/* How long a cluster's jobs would wait if there were more or fewer of them, on more or fewer nodes.
 * Loads and sizes are multiples of those in the log, and waits are means in seconds. Immutable. */
typedef struct
{
  PlumbReplayVerdict verdict;
  double period_seconds; /* What was replayed, or what there is of it if that is too short. */
  double needed_seconds; /* The least that would do. */

  PlumbRoom size;
  guint n_nodes;     /* 0 if the log names none. */
  double busy_cores; /* On average: the work that was submitted, over the period. */

  /* The rest is not set for a log that is too short. */
  guint n_jobs;
  double seen_wait, replayed_wait;
  double agreement; /* The correlation of the two, over time. */
  gboolean is_full; /* Jobs waited for room, so any nodes that the log lacks were not theirs. */
  double doubt;     /* The share by which the load may in effect be higher or lower. */

  /*< private >*/
  double utilisation; /* Of the busiest partition. */
  double delay;       /* The part of every wait that no size removes. */
  double log_waits[PLUMB_REPLAY_N_LOADS][PLUMB_REPLAY_N_SIZES];
  double correction;
} PlumbJobReplay;

/* Replays the latest weeks between the two times. Fails only when cancelled. */
PlumbJobReplay *plumb_job_replay_new (const PlumbLedger *ledger,
                                      double from_seconds,
                                      double to_seconds,
                                      const PlumbMonitor *monitor,
                                      GError **error);
PlumbJobReplay *plumb_job_replay_ref (PlumbJobReplay *self);
void plumb_job_replay_unref (PlumbJobReplay *self);

/* For a replay that holds. Infinite if more work comes than can be done. */
double plumb_job_replay_get_wait (const PlumbJobReplay *self, double load, double size);

/* The least size that keeps to @wait or, where none does, that has no queue to speak of. */
double plumb_job_replay_find_size (const PlumbJobReplay *self, double load, double wait);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PlumbJobReplay, plumb_job_replay_unref)
