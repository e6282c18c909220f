/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "base/plumb-monitor.h"
#include "metrics/series/plumb-resample.h"

/* Chooses how many steps of @row_times a rate is taken over. @counters holds PlumbSeries pointers.
 * Once cancelled, the answer means nothing. */
guint plumb_window_choose (const GPtrArray *counters,
                           const PlumbRowTimes *row_times,
                           const PlumbMonitor *monitor);
