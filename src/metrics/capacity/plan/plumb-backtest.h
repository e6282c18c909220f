/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "metrics/capacity/plan/plumb-capacity-model.h"

/* How one metric fared. All are NaN if the quiet rows gave it no estimate at the busy load. */
typedef struct
{
  double actual; /* The mean over the busy rows, as are the next three. */
  double predicted, low, high;
  double error;    /* Of the prediction, as a share of the actual mean. */
  double coverage; /* The share of the busy rows that lay inside their own ranges. */
} PlumbBacktestResult;

/* Fits made on the quiet rows only, held against the busiest rows. Immutable. */
typedef struct
{
  PlumbCapacityModel *model;
  guint n_quiet_rows;
  guint n_busy_rows;
  double load_ratio; /* The mean busy load over the mean quiet one, if that is above zero. */
  PlumbBacktestResult *results; /* One for each metric. */

  guint n_tested;
  double median_error; /* Without its sign. */
  double coverage;     /* The mean of the results'. */
} PlumbBacktest;

PlumbBacktest *plumb_backtest_new (PlumbCapacityModel *model,
                                   const PlumbMonitor *monitor,
                                   GError **error);
void plumb_backtest_unref (PlumbBacktest *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PlumbBacktest, plumb_backtest_unref)
