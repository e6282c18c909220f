/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "base/plumb-monitor.h"
#include "metrics/series/plumb-samples.h"

typedef struct
{
  double start_seconds;
  double step_seconds;
  guint n_rows;
  guint window_rows;
} PlumbRowTimes;

/* Once cancelled, these two return early, with rows that mean nothing. */

/* Each row's mean over the window that ends at it. A series whose samples are at the row times
 * already is not copied. */
GBytes *plumb_resample_gauge (const PlumbSeries *series,
                              const PlumbRowTimes *row_times,
                              const PlumbMonitor *monitor);

/* Each row's increase a second over the window that ends at it, across any resets. */
GBytes *plumb_resample_counter (const PlumbSeries *series,
                                const PlumbRowTimes *row_times,
                                guint *n_resets,
                                const PlumbMonitor *monitor);
