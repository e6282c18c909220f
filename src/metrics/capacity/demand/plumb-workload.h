/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "metrics/capacity/demand/plumb-trend.h"

#define PLUMB_N_SHAPE_POINTS 11

/* What the history of a given metric offers to forecasts. Today is the last month that it has. */
typedef struct
{
  guint metric;
  double peaks[PLUMB_N_PEAKS]; /* Today's. */
  double mean;                 /* Today's. */
  double busy_day;             /* The peak of a usual busy day, today. */

  /* The deciles of today's rows, as shares of that, and up to 1. */
  double shape[PLUMB_N_SHAPE_POINTS];

  /* The peaks of the rows as they came, month by month, and the latest last. */
  guint n_months;
  double monthly_peaks[PLUMB_MAX_HISTORY_MONTHS][PLUMB_N_PEAKS];

  PlumbTrend trend;
} PlumbWorkload;

/* @metric must have values. */
void plumb_workload_init (PlumbWorkload *self, const PlumbTable *table, guint metric);

/* The load that @share of the rows stay within, as a share of a busy day's peak. */
double plumb_workload_get_shape (const PlumbWorkload *self, double share);
