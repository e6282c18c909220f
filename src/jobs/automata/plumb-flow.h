/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "base/plumb-monitor.h"
#include "jobs/automata/plumb-dfa.h"

/* Where jobs enter at node 0 and each link's count is the chance of taking it, the expected visits
 * to each node for one job. @links is sorted by its sources. Stops after about @max_steps, or when
 * cancelled, with a result that is too low. */
double *plumb_flow_solve (guint32 n_nodes,
                          const GArray *links,
                          gsize max_steps,
                          const PlumbMonitor *monitor);

#define PLUMB_FLOW_MAX_OPERATIONS 50000000
