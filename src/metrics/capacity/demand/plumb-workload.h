/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "metrics/capacity/demand/plumb-trend.h"

typedef enum
{
  PLUMB_PEAK_P95,
  PLUMB_PEAK_P99,
  PLUMB_PEAK_MAX,
  PLUMB_N_PEAKS,
} PlumbPeak;

/* What the history of a given metric offers to forecasts. */
typedef struct
{
  guint metric;
  double peaks[PLUMB_N_PEAKS];
  PlumbTrend trend;
  double trend_peaks[PLUMB_N_PEAKS]; /* At the level that the trend has reached. */
} PlumbWorkload;

extern const char *const plumb_peak_names[];

/* @metric must have values. */
void plumb_workload_init (PlumbWorkload *self, const PlumbTable *table, guint metric);
