/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "base/plumb-monitor.h"
#include "metrics/cluster/plumb-task-mix.h"

#define PLUMB_WAIT_TABLE_N_LOADS 5
#define PLUMB_WAIT_TABLE_N_SIZES 12

/* A mean wait for room, in seconds, that nobody would notice. */
#define PLUMB_SLIGHT_WAIT_SECONDS 120

/* One partition's mean wait in seconds, by load and size. Both are multiples of today's. */
typedef struct
{
  PlumbBackfillPolicy policy;
  PlumbRoom usable;        /* The size at which a replay gives today's waits. */
  double utilisation;      /* Of that, today. */
  double bare_utilisation; /* Of all that the partition has. */
  double delay;            /* The part of the wait that no size removes. */
  double correction;       /* What the rest of a replay's wait is multiplied by. */
  double log_waits[PLUMB_WAIT_TABLE_N_LOADS][PLUMB_WAIT_TABLE_N_SIZES];
} PlumbWaitTable;

/* A table at one load. */
typedef struct
{
  const PlumbWaitTable *table;
  double least_size; /* That gets the work done. */
  double log_waits[PLUMB_WAIT_TABLE_N_SIZES];
} PlumbWaitCurve;

/* The three steps that make a table. The first writes the @waits of the tasks in a replay of today,
 * without the @delay of each, and the last reads them. Threads may fill different loads at once. */
void plumb_wait_table_calibrate (PlumbWaitTable *self,
                                 const PlumbTaskMix *mix,
                                 PlumbBackfillPolicy policy,
                                 double delay,
                                 double *waits,
                                 const PlumbMonitor *monitor);
void plumb_wait_table_fill (PlumbWaitTable *self,
                            const PlumbTaskMix *mix,
                            guint load_index,
                            const PlumbMonitor *monitor);
void plumb_wait_table_correct (PlumbWaitTable *self, const PlumbTaskMix *mix, const double *waits);

PlumbWaitCurve plumb_wait_table_get_curve (const PlumbWaitTable *self, double load);

/* The wait for room, without the delay, which is infinite below the least size. And its inverse. */
double plumb_wait_curve_get_queueing (const PlumbWaitCurve *self, double size);
double plumb_wait_curve_find_size (const PlumbWaitCurve *self, double queueing);
