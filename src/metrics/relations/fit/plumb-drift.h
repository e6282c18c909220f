/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "metrics/series/plumb-table.h"

#define PLUMB_SECONDS_PER_DAY 86400.0
#define PLUMB_SECONDS_PER_MONTH (30.4375 * PLUMB_SECONDS_PER_DAY)

/* A steady rise with time, as of a disk that fills. */
typedef struct
{
  gboolean is_rising;  /* If not, the rest is zero. */
  double level;        /* At the table's last row. */
  double level_margin; /* Both margins are at 95%. */
  double per_month;
  double per_month_margin;
  double reach_months; /* How far ahead the history can speak. */

  double recent_per_month; /* The rate in the last month, or since it changed if that is later. */
  double changed_months;   /* How long ago the rate changed to what it is, or 0. */
  guint n_clean_ups; /* With more than one, the level and the rates are of the highs between. */
} PlumbDrift;

/* @values has one for each of the table's rows; NaN is a gap. */
PlumbDrift plumb_drift_measure (const PlumbTable *table, const double *values);
