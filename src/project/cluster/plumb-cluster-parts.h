/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "metrics/cluster/plumb-job-replay.h"
#include "project/plumb-part.h"

extern const PlumbPart plumb_part_ledger;     /* PlumbLedger: behind a cluster's metrics */
extern const PlumbPart plumb_part_job_replay; /* PlumbJobReplay, computed */
