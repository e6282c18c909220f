/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "base/plumb-monitor.h"
#include "jobs/automata/plumb-dfa.h"
#include "jobs/logs/plumb-traces.h"

/* Learning takes about 130 bytes for each. */
#define PLUMB_PREFIX_TREE_MAX_STATES 20000000

/* The tree of the PlumbTraces in @sample, with each symbol s renumbered to numbers[s]. It accepts
 * exactly those whose tail is not cut. */
PlumbDfa *plumb_prefix_tree_new (const GPtrArray *sample,
                                 const guint32 *numbers,
                                 const PlumbMonitor *monitor,
                                 GError **error);
