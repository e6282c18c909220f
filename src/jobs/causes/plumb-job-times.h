/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "jobs/logs/plumb-paths.h"

/* How long jobs stayed in one queue, or on the nodes of one group. */
typedef struct
{
  char *name; /* Empty where the logs name no queue, as may be the site. */
  char *site;
  guint32 count;
  double median_seconds;
  double long_seconds; /* Nine in ten were no longer. */
} PlumbDurations;

/* A stay counts if it ends in the logs, wherever it began: leaving out the jobs that are cut off
 * would leave out the long stays. Immutable. */
typedef struct
{
  GArray *waits; /* PlumbDurations by queue, from submission to first start. The busiest first. */
  GArray *runs;  /* PlumbDurations by node group, from a start to its end. */
} PlumbJobTimes;

PlumbJobTimes *plumb_job_times_measure (const PlumbJobs *jobs,
                                        const PlumbPathOptions *options,
                                        const PlumbMonitor *monitor,
                                        GError **error);
PlumbJobTimes *plumb_job_times_ref (const PlumbJobTimes *self);
void plumb_job_times_unref (PlumbJobTimes *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PlumbJobTimes, plumb_job_times_unref)
