/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <glib.h>

#define PLUMB_MONTHS_PER_YEAR 12

/* Seasons are known from a whole year and the month before it. */
#define PLUMB_MIN_SEASON_MONTHS (PLUMB_MONTHS_PER_YEAR + 1)

/* Where a workload's monthly level is heading. All levels are logarithms. */
typedef struct
{
  double level;   /* Of the month that has just ended. */
  double growth;  /* In the first month. */
  double damping; /* The share of its growth that each month hands on to the next. */

  /* For each month ahead, how far its season lies above that of the month just ended: as expected,
   * and as it was last year. */
  double seasons[PLUMB_MONTHS_PER_YEAR];
  double last_seasons[PLUMB_MONTHS_PER_YEAR];
  double season_weight; /* How much of the seasons seen is expected again, from 0 to 1. */
} PlumbOutlook;

/* @levels has no gaps, and ends with the latest. With less than PLUMB_MIN_SEASON_MONTHS, they may
 * be of periods other than months: @period_months says how long each is. */
PlumbOutlook plumb_outlook_fit (const double *levels, guint n_levels, double period_months);

/* The level of the month that ends @months from now: the expected one, and the one that it has if
 * last year's seasons come again in full. */
double plumb_outlook_get_level (const PlumbOutlook *self, guint months);
double plumb_outlook_get_repeat (const PlumbOutlook *self, guint months);
