/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "metrics/capacity/demand/plumb-months.h"

#define PLUMB_N_TESTED_HORIZONS 4

/* How the forecasts did that were made a number of months ahead. Both shares are NaN without any.
 */
typedef struct
{
  guint months;
  guint n_forecasts;
  double error;    /* The mean miss, as a share of the lesser of forecast and outcome. */
  double coverage; /* The share inside the range that the misses before them gave. */
} PlumbTrendScore;

/* What the trend would have forecast at the end of each past month, against what came. */
typedef struct
{
  PlumbTrendScore scores[PLUMB_N_TESTED_HORIZONS];
  double usual_miss; /* One month ahead, between logarithms. */
} PlumbTrendBacktest;

PlumbTrendBacktest plumb_trend_backtest_run (const PlumbMonths *months, PlumbPeak peak);

/* Half the width of the 95% range of a monthly peak's logarithm, @months ahead. */
double plumb_trend_backtest_get_margin (const PlumbTrendBacktest *self, double months);
