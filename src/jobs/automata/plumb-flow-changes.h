/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "jobs/automata/plumb-flow-measures.h"

/* The chance that two periods of a steady system show any change at all. */
#define PLUMB_FLOW_CHANGE_LEVEL 0.01

/* A measure that differs between two periods by more than it swings within them. */
typedef struct
{
  PlumbFlowMeasure measure;
  char *symbol;    /* NULL for all jobs, or for the share of the paths that end. */
  char *after;     /* For an activity's share, the step before it: empty at the start. Else NULL. */
  double quantile; /* Of a time: the median, unless only the longer times have changed. */
  double values[PLUMB_N_SIDES]; /* Shares of 1, or seconds. */
  double counts[PLUMB_N_SIDES]; /* The observations behind them. */
  double p_value;               /* Corrected for the number of tests. */
} PlumbFlowChange;

/* Returns PlumbFlowChanges by measure, and in each those that touch most jobs first. It sorts the
 * times of @measures. */
GArray *plumb_flow_changes_find (PlumbFlowMeasures *measures, guint *n_tests);

static inline gboolean
plumb_flow_change_is_rise (const PlumbFlowChange *self)
{
  return self->values[PLUMB_SIDE_AFTER] > self->values[PLUMB_SIDE_BEFORE];
}
