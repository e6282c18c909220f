/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "jobs/logs/plumb-jobs.h"
#include "metrics/cluster/plumb-ledger.h"
#include "metrics/import/reading/plumb-import-options.h"
#include "metrics/series/plumb-samples.h"

/* Metrics, and the jobs behind those of them that are a cluster's. Either may be NULL. */
typedef struct
{
  PlumbSamples *samples;
  PlumbLedger *ledger;
} PlumbImported;

/* Adds files of metrics and schedulers' logs to @base, whose jobs the logs go on from. */
gboolean plumb_cluster_import (PlumbImported *self,
                               const PlumbImported *base,
                               const char *const *paths,
                               const PlumbImportOptions *options,
                               const PlumbMonitor *monitor,
                               GError **error);

/* The metrics of @jobs, in place of any cluster's that @base has, and beside its others. @zone is
 * the one that the cluster keeps its hours in, or NULL for this computer's. */
gboolean plumb_cluster_import_jobs (PlumbImported *self,
                                    const PlumbImported *base,
                                    const PlumbJobs *jobs,
                                    GTimeZone *zone,
                                    const PlumbMonitor *monitor,
                                    GError **error);

void plumb_imported_clear (PlumbImported *self);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (PlumbImported, plumb_imported_clear)
