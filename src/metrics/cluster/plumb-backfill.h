/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <glib.h>

typedef struct
{
  double cores, gpus;
} PlumbRoom;

/* A job to schedule. */
typedef struct
{
  double arrival_seconds, run_seconds;
  PlumbRoom room;
} PlumbTask;

/* When a job may start before an earlier one that does not fit. */
typedef enum
{
  PLUMB_BACKFILL_EASY,      /* If that does not delay the first in the queue. */
  PLUMB_BACKFILL_FIRST_FIT, /* Whenever it fits. */
  PLUMB_N_BACKFILL_POLICIES,
} PlumbBackfillPolicy;

/* Schedules @tasks, which come by their arrival, on a cluster of @size, and writes each one's wait.
 * A task that is larger than the cluster takes all of it. */
void plumb_backfill (const PlumbTask *tasks,
                     guint n_tasks,
                     PlumbRoom size,
                     PlumbBackfillPolicy policy,
                     double *waits);
