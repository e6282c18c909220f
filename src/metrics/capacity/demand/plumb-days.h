/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "metrics/relations/fit/plumb-drift.h"

#define PLUMB_DAYS_PER_WEEK 7
#define PLUMB_DAYS_PER_MONTH (PLUMB_SECONDS_PER_MONTH / PLUMB_SECONDS_PER_DAY)
#define PLUMB_DAYS_PER_YEAR 365.25

/* A year that keeps the days of the week in place. */
#define PLUMB_DAYS_PER_52_WEEKS 364

/* Forecasts look back five years, and a month more to compare with. */
#define PLUMB_MAX_HISTORY_MONTHS 61

/* The last day of the year 9999. */
#define PLUMB_LAST_DATE 2932896

/* A day on this computer's calendar, counted from 1 January 1970. */
typedef int PlumbDate;

/* A workload's history, a day at a time. */
typedef struct
{
  PlumbDate first_date;
  guint n_days;
  guint *first_rows; /* One more than there are days, to end the last. */

  /* Logarithms of each day's highest and mean value. NaN for a day without load. */
  double *peaks;
  double *means;

  guint holiday;  /* The first day of one at the end of the history, or else n_days. */
  double scatter; /* The robust deviation of a peak from the one a week before. */
} PlumbDays;

/* Times outside the years 1970 to 9999 give the first or the last day of those. */
PlumbDate plumb_date_from_time (double seconds);

/* When @self begins, in Unix seconds. */
double plumb_date_get_time (PlumbDate self);

/* The same date @years later or, with @keeps_weekday, the nearest on the same day of the week. */
PlumbDate plumb_date_add_years (PlumbDate self, guint years, gboolean keeps_weekday);

/* @table must have a clock. A row that stands for several days counts for each of them. */
PlumbDays *plumb_days_new (const PlumbTable *table, const double *values);
void plumb_days_free (PlumbDays *self);

/* The quantile of the peaks from the day @first up to, but without, @end. Either may lie outside
 * the history. NaN if none of those days had load. */
double plumb_days_get_quantile (const PlumbDays *self, int first, int end, double share);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PlumbDays, plumb_days_free)
