/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "base/plumb-interner.h"
#include "base/plumb-monitor.h"
#include "jobs/automata/plumb-job-period.h"

typedef enum
{
  PLUMB_SIDE_BEFORE,
  PLUMB_SIDE_AFTER,
  PLUMB_N_SIDES,
} PlumbSide;

/* In the order in which changes are listed. */
typedef enum
{
  PLUMB_MEASURE_FAILURES, /* Among the outcomes that follow a step, cancellations aside. */
  PLUMB_MEASURE_WAIT,
  PLUMB_MEASURE_RUN_TIME,
  PLUMB_MEASURE_SHARE, /* Among the steps of its field or, for an activity, after one step. */
  PLUMB_MEASURE_DELAY,
  PLUMB_N_MEASURES,
} PlumbFlowMeasure;

extern const char *const plumb_flow_measure_names[];

static inline gboolean
plumb_flow_measure_is_time (PlumbFlowMeasure measure)
{
  return measure != PLUMB_MEASURE_FAILURES && measure != PLUMB_MEASURE_SHARE;
}

#define PLUMB_ANY_STEP G_MAXUINT32
#define PLUMB_NO_STEP (G_MAXUINT32 - 1)

typedef struct
{
  guint32 measure; /* A PlumbFlowMeasure. */
  guint32 field;   /* A PlumbField, or PLUMB_N_FIELDS for all jobs. */
  guint32 after;   /* For an activity's share, the symbol before it or PLUMB_NO_STEP. */
  guint32 symbol;  /* Or PLUMB_ANY_STEP, for all that have the same members above. */
} PlumbFlowSeriesKey;

typedef struct
{
  float seconds;
  guint8 side;
  guint8 block;
} PlumbTimedStep;

/* What one measure of one step was in both periods. */
typedef struct
{
  PlumbFlowSeriesKey key;
  PlumbBlockSums sides[PLUMB_N_SIDES]; /* Of shares and failures. */
  GArray *times;                       /* PlumbTimedStep, for the other measures. */
} PlumbFlowSeries;

typedef struct
{
  PlumbInterner *symbols;
  PlumbInterner *keys;
  GPtrArray *series; /* PlumbFlowSeries, numbered as their keys are. */
} PlumbFlowMeasures;

PlumbFlowMeasures *plumb_flow_measures_new (const PlumbJobPeriod periods[PLUMB_N_SIDES],
                                            const PlumbMonitor *monitor,
                                            GError **error);
void plumb_flow_measures_free (PlumbFlowMeasures *self);

/* NULL if no job had such a step. */
PlumbFlowSeries *plumb_flow_measures_find (const PlumbFlowMeasures *self, PlumbFlowSeriesKey key);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PlumbFlowMeasures, plumb_flow_measures_free)
