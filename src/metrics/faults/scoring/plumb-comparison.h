/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "metrics/faults/scoring/plumb-watch.h"

/* A series that has vanished, or a load that has stopped, deviates by this. */
#define PLUMB_ABSENCE_TOLERANCES 100.0f

typedef struct _PlumbComparisonPrivate PlumbComparisonPrivate;

/* The latest row of some data, held against what the baseline would have it be. */
typedef struct
{
  const PlumbWatch *watch;
  guint first_check, end_check; /* Those that are made. */
  double seconds;
  const double *values; /* For each metric. */
  double checked;       /* The share of the expected metrics that have a value. */
  GArray *restarted;    /* guint: the stocks whose replicas have just been replaced. */

  /* For each check. A deviation is NaN where the check could not be made. */
  double *expected;
  float *widenings; /* Of its tolerance, at this load. */
  float *deviations;

  PlumbComparisonPrivate *priv;
} PlumbComparison;

/* Makes the checks from @first_check up to @end_check, and reads only the values that those need.
 * @watch must outlive it. */
PlumbComparison *plumb_comparison_new (const PlumbWatch *watch, guint first_check, guint end_check);
void plumb_comparison_free (PlumbComparison *self);

/* Goes on to a row of @table, or to one without any values if that is NULL. */
void plumb_comparison_step (PlumbComparison *self,
                            const PlumbTable *table,
                            guint row,
                            double seconds);

/* In the metric's unit, at this load. */
static inline double
plumb_comparison_get_tolerance (const PlumbComparison *self, guint check)
{
  return self->widenings[check] * self->watch->checks[check].tolerance;
}

/* The replica that a check of siblings was about in this row, or NULL. */
const PlumbMetric *plumb_comparison_get_outlier (const PlumbComparison *self, guint check);

/* For how many rows each metric has been absent, or -1 if it never had a value. It is all that must
 * be kept to go on after a restart. */
gint32 *plumb_comparison_get_absences (const PlumbComparison *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PlumbComparison, plumb_comparison_free)
