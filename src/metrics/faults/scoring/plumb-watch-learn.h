/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "metrics/faults/scoring/plumb-watch-options.h"
#include "metrics/faults/scoring/plumb-watch.h"

/* @options and @mutes may be NULL. So may @accepted, which holds a PlumbTable for each accepted
 * period. */
PlumbWatch *plumb_watch_learn (PlumbNetwork *network,
                               const PlumbWatchOptions *options,
                               const PlumbMutes *mutes,
                               const GPtrArray *accepted,
                               const PlumbMonitor *monitor,
                               GError **error);
