/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "jobs/logs/plumb-jobs.h"
#include "jobs/logs/plumb-node-group.h"
#include "jobs/logs/plumb-path-options.h"

/* For each job, whether @options keep it. */
guint8 *plumb_jobs_select (const PlumbJobs *self, const PlumbPathOptions *options, GError **error);

PlumbTraces *plumb_jobs_to_traces (const PlumbJobs *self,
                                   const PlumbPathOptions *options,
                                   const PlumbMonitor *monitor,
                                   GError **error);

/* The same for only the jobs that have @value in @field, whether or not their paths show it. */
PlumbTraces *plumb_jobs_to_traces_of (const PlumbJobs *self,
                                      const PlumbPathOptions *options,
                                      PlumbField field,
                                      const char *value,
                                      const PlumbMonitor *monitor,
                                      GError **error);
