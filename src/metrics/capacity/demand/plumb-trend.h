/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "metrics/capacity/demand/plumb-outlook.h"
#include "metrics/capacity/demand/plumb-trend-backtest.h"

#define PLUMB_MIN_TREND_DAYS 14
#define PLUMB_MAX_SURGES 12

/* The forecast of a workload's monthly peaks from its own history. */
typedef struct
{
  gboolean is_known; /* If not, the rest is zero. */
  PlumbOutlook outlook;
  PlumbTrendBacktest backtests[PLUMB_N_PEAKS];

  /* The logarithms of each kind of peak, and of the mean, less that of the outlook's level. */
  double offsets[PLUMB_N_PEAKS];
  double mean_offset;

  double last_peaks[PLUMB_N_PEAKS]; /* The logarithms of last month's, yearly surges aside. */

  guint n_surges;
  PlumbSurge surges[PLUMB_MAX_SURGES]; /* The largest of those that may come again. */

  PlumbDate step_date; /* Of the latest step in the level, or 0. */
  double step_factor;
} PlumbTrend;

typedef struct
{
  double value, low, high;
} PlumbTrendValue;

/* @values has one for each of the table's rows. */
void plumb_trend_fit (PlumbTrend *self, const PlumbTable *table, const double *values);

/* The peak of a usual busy day, @months from now. */
double plumb_trend_get_level (const PlumbTrend *self, double months);

/* The peak of the month that ends @months from now, yearly surges aside. The month must lie
 * wholly ahead, so @months is at least 1. */
PlumbTrendValue plumb_trend_get_peak (const PlumbTrend *self, PlumbPeak peak, double months);

/* Whether the history is long enough for a backtest. In a shorter one, growth is hard to tell from
 * chance, and little of it is carried on. */
static inline gboolean
plumb_trend_is_tested (const PlumbTrend *self)
{
  return self->backtests[PLUMB_PEAK_MAX].scores[0].n_forecasts > 0;
}

/* By what share the level grows in the coming year, its seasons aside. */
double plumb_trend_get_yearly_growth (const PlumbTrend *self);
