/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "jobs/logs/plumb-jobs.h"
#include "metrics/cluster/plumb-ledger.h"

/* What a cluster's load needs of its jobs, which is nothing about their users. */
PlumbLedger *plumb_jobs_to_ledger (const PlumbJobs *jobs);

/* Whether the logs say when any job started on a node. */
gboolean plumb_jobs_have_starts (const PlumbJobs *jobs);
