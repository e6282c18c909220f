/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "present/chart/plumb-chart.h"

#define PLUMB_MAX_TICKS 24

typedef struct
{
  double value;
  char label[48];
  char context[48]; /* The date and zone, or the year, if the tick before has another. */
} PlumbTick;

typedef struct
{
  guint length;
  PlumbTick ticks[PLUMB_MAX_TICKS];
} PlumbTicks;

/* Whether labels carry @unit. A longer one belongs in the title. */
gboolean plumb_ticks_show_unit (const char *unit);

/* Round values within @range, no closer than 1 / @n_steps of it. */
void plumb_ticks_choose_numbers (PlumbTicks *self,
                                 PlumbRange range,
                                 const char *unit,
                                 double n_steps);

/* The same for Unix seconds, round on the clock and calendar of @zone. */
void plumb_ticks_choose_times (PlumbTicks *self, PlumbRange range, GTimeZone *zone, double n_steps);
