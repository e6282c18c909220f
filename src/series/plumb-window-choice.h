/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "base/plumb-monitor.h"
#include "series/plumb-resample.h"

/* Chooses how many steps of @grid a rate is taken over. @counters holds PlumbSeries pointers. Once
 * cancelled, the answer means nothing. */
guint plumb_window_choose (const GPtrArray *counters,
                           const PlumbRowGrid *grid,
                           const PlumbMonitor *monitor);
