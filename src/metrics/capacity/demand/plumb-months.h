/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "metrics/capacity/demand/plumb-load-steps.h"
#include "metrics/capacity/demand/plumb-peak.h"
#include "metrics/capacity/demand/plumb-surges.h"

/* A workload's history in months that count back from the last row, the latest last. All values are
 * logarithms, as they would have been after the last step. */
typedef struct
{
  guint n_months; /* At least one, which may be short. */

  /* The peak of a usual busy day. No surge moves it, and it has no gaps. */
  double levels[PLUMB_MAX_HISTORY_MONTHS];

  /* Of the rows, but for those of yearly surges and a last holiday. NaN for a month without load.
   */
  double peaks[PLUMB_N_PEAKS][PLUMB_MAX_HISTORY_MONTHS];

  /* What has been added to each month for the steps that followed it. */
  double lifts[PLUMB_MAX_HISTORY_MONTHS];
} PlumbMonths;

/* The share of days whose peak is below that of a usual busy day. */
#define PLUMB_BUSY_DAY_SHARE 0.8

/* @steps and @surges have been removed from @days. Fails if no day had load. */
gboolean plumb_months_init (PlumbMonths *self,
                            const PlumbTable *table,
                            const double *values,
                            const PlumbDays *days,
                            const GArray *steps,
                            const GArray *surges);

/* How many whole months @table has, from 1 to PLUMB_MAX_HISTORY_MONTHS. */
guint plumb_months_count (const PlumbTable *table);

/* The first row that lies less than @months before @last_row. */
guint plumb_months_find_row (const PlumbTable *table, guint last_row, guint months);

/* How far @peak lay above the level in the half-year before the month @end. */
double plumb_months_get_offset (const PlumbMonths *self, PlumbPeak peak, guint end);
