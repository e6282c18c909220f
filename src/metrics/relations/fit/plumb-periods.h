/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "metrics/relations/fit/plumb-fit-rows.h"

#define PLUMB_MAX_PERIODS 24

/* Rows between two shifts. All but the first period are compared with the one before. */
typedef struct
{
  guint first, end;     /* Indices of the basis's rows. */
  guint typical;        /* A row with the load at which the two are compared. */
  double before, after; /* The metric's values at that load, in the units of the rows. */
  gboolean is_gradual, is_brief, is_added;
} PlumbPeriod;

typedef struct
{
  guint len;
  PlumbPeriod periods[PLUMB_MAX_PERIODS];
} PlumbPeriods;

typedef enum
{
  PLUMB_SEEK_NO_SHIFTS,
  PLUMB_SEEK_STEPS,
  PLUMB_SEEK_ALL_SHIFTS,
} PlumbShiftSearch;

/* Divides @rows, which have been fitted as one period. @edits is NULL, or holds the PlumbShiftEdit
 * that concern the metric. */
void plumb_periods_find (PlumbPeriods *self,
                         const PlumbFitRows *rows,
                         PlumbShiftSearch search,
                         const GArray *edits);
