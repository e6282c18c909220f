/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "metrics/relations/fit/plumb-fit-rows.h"
#include "metrics/relations/plumb-calendar.h"

/* A calendar term, and what a plan needs to know of its task. */
typedef struct
{
  PlumbCalendarTerm term;
  double peak;       /* The most that it has added. */
  double load_share; /* The load while it runs, as a share of the peak load. */
} PlumbRecurrence;

typedef struct
{
  guint len;
  PlumbRecurrence tasks[PLUMB_MAX_CALENDAR_TERMS];
} PlumbRecurrences;

/* Finds the times of the week at which @rows leave their fit. Nothing else is set yet. */
void plumb_recurrences_find (PlumbRecurrences *self, const PlumbFitRows *rows);

/* Makes gaps of the values at those times. */
void plumb_recurrences_hide (const PlumbRecurrences *self, const PlumbFitRows *rows);

/* Sizes the tasks, in the units of @rows, which were fitted without them. @values are the rows'
 * values before any were hidden, and @idle is the fitted value without load. A spike just before or
 * after a task is taken for part of it, and its error becomes zero. */
void plumb_recurrences_measure (PlumbRecurrences *self,
                                const PlumbFitRows *rows,
                                const double *values,
                                double idle);
