/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "base/plumb-monitor.h"
#include "metrics/relations/plumb-network.h"
#include "metrics/relations/search/plumb-learn-options.h"

/* Fewer cannot be divided into blocks to validate on. */
#define PLUMB_MIN_ROWS 10

/* Finds the pairwise and overlay invariants among the active metrics of @table. */
PlumbNetwork *plumb_learn (PlumbTable *table,
                           const PlumbLearnOptions *options,
                           const PlumbMonitor *monitor,
                           GError **error);
