/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "metrics/cluster/plumb-backfill.h"
#include "metrics/cluster/plumb-cluster-size.h"

/* The jobs of one partition in a period, as tasks whose times count from its start. Those that were
 * there already come first, with a negative arrival and what was left of their run. */
typedef struct
{
  const PlumbPartition *partition;
  double period_seconds;
  GArray *tasks; /* PlumbTask, by arrival. */
  guint n_earlier;
  double *waits;     /* For each task, as in the log. */
  gboolean *is_half; /* For each task: whether it is in a half that is like the whole. */

  /* In core-seconds and GPU-seconds, of the tasks that arrive in the period. */
  PlumbRoom work;
  double work_variance; /* Of the core-seconds, if bursts arrive by chance. */
} PlumbTaskMix;

/* @period must be whole weeks long. A job that still runs counts as ending at @last_seconds. */
PlumbTaskMix *plumb_task_mix_new (const PlumbLedger *ledger,
                                  const PlumbClusterSize *cluster,
                                  guint partition,
                                  PlumbPeriod period,
                                  double last_seconds);
void plumb_task_mix_free (PlumbTaskMix *self);

/* The PlumbTask of @n_halves half loads, by arrival. */
GArray *plumb_task_mix_scale (const PlumbTaskMix *self, guint n_halves);
