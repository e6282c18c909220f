/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "metrics/relations/fit/plumb-basis.h"

/* Errors below this many of the metric's deviations are rounding. */
#define PLUMB_ROUNDING_DEVIATIONS 1e-5

/* An error of more deviations of the scatter than this is a spike. */
#define PLUMB_SPIKE_SIGMAS 5.0

/* A change of less than this share of a metric is too slight to be a shift or a calendar term. */
#define PLUMB_MIN_CHANGE_SHARE 0.05

/* What the steps of a fit work on. Each column has an entry for each of the basis's rows, in
 * deviations of the metric from its mean. NaN is a gap. */
typedef struct
{
  const PlumbBasis *basis;
  const PlumbTable *table;
  const PlumbMonitor *monitor;

  double *values;
  double *kept;   /* The values, with gaps for spikes. */
  double *fitted; /* By the straight fit. */
  double *errors; /* Of the values around the bend of that fit. */
  double *spare;  /* Room for PLUMB_N_SPARE_COLUMNS. */

  double zero;  /* Where the metric's own zero lies. */
  double sigma; /* The deviation of the errors, spikes aside. */
} PlumbFitRows;

#define PLUMB_N_SPARE_COLUMNS 5

static inline double
plumb_fit_rows_get_time (const PlumbFitRows *self, guint index)
{
  return plumb_table_get_time (self->table, self->basis->rows[index]);
}
