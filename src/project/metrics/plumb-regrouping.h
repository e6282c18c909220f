/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "project/plumb-metric-parts.h"
#include "project/plumb-state.h"

/* The parts that plumb_state_regroup() may change, NULL-terminated. */
extern const PlumbPart *const plumb_regrouped_parts[];

/* Takes over @options, which group the replicas in another way than those of @self. The workloads,
 * limits, formulas and other choices that name a total follow it to its new name. */
gboolean plumb_state_regroup (PlumbState *self,
                              PlumbPrepareOptions *options,
                              const PlumbMonitor *monitor,
                              GError **error);
