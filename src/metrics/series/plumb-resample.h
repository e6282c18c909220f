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

/* Once cancelled, these return early, with rows that mean nothing. */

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

/* Whether most rows that average over @window_seconds would hold no sample of the series. */
gboolean plumb_resample_is_coarse (const PlumbSeries *series, double window_seconds);

/* For such a series: each value, or each rate since the sample before, in the nearest row. The rows
 * between stay gaps, since made-up values would count as evidence. */
GBytes *plumb_resample_coarse (const PlumbSeries *series,
                               PlumbKind kind,
                               const PlumbRowTimes *row_times,
                               guint *n_resets,
                               const PlumbMonitor *monitor);
