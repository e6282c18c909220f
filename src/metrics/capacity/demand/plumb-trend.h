/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "metrics/series/plumb-table.h"

#define PLUMB_MIN_TREND_DAYS 14

/* A workload's straight-line growth once its daily and weekly seasons are taken out. */
typedef struct
{
  gboolean is_known;
  double growth_per_month; /* As a share of the level at the last row. */
  double growth_margin;    /* At 95%. */
} PlumbTrend;

/* Unless the trend is unknown, fills @levelled, which has room for every row, with the history as
 * it would have been at the level of the last row. */
PlumbTrend plumb_trend_fit (const PlumbTable *table, const double *values, double *levelled);
