/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "metrics/capacity/demand/plumb-workload.h"

#include <math.h>

#include "stats/plumb-quantile.h"
#include "stats/plumb-sums.h"
#include "stats/plumb-vector.h"

static void
measure_months (PlumbWorkload *self, const PlumbTable *table, const double *values)
{
  self->n_months = table->has_clock ? plumb_months_count (table) : 0;
  for (guint month = 0; month < self->n_months; month++)
    {
      const guint age = self->n_months - month;
      const guint first = plumb_months_find_row (table, table->n_rows - 1, age);
      const guint end = plumb_months_find_row (table, table->n_rows - 1, age - 1);
      g_autofree double *rows = g_memdup2 (values + first, (end - first) * sizeof (double));

      plumb_peaks_measure (rows, end - first, self->monthly_peaks[month]);
    }
}

void
plumb_workload_init (PlumbWorkload *self, const PlumbTable *table, guint metric)
{
  const double *values = table->metrics[metric].values;
  guint last = table->n_rows - 1, first = 0;
  g_autofree double *today = NULL;
  gsize n;

  while (last > 0 && isnan (values[last]))
    last--;
  if (table->has_clock)
    first = plumb_months_find_row (table, last, 1);
  today = g_new (double, last + 1 - first);
  n = plumb_drop_gaps (values + first, last + 1 - first, today);

  self->metric = metric;
  self->mean = plumb_mean (today, n);
  plumb_peaks_measure (today, n, self->peaks);
  measure_months (self, table, values);

  /* A workload that has stopped has no trend, whatever it did before. */
  self->trend = (PlumbTrend){ 0 };
  if (self->peaks[PLUMB_PEAK_MAX] > 0)
    plumb_trend_fit (&self->trend, table, values);

  self->busy_day =
      self->trend.is_known ? exp (self->trend.outlook.level) : self->peaks[PLUMB_PEAK_MAX];
  for (guint i = 0; i < PLUMB_N_SHAPE_POINTS; i++)
    self->shape[i] = fmin (
        plumb_quantile_in_place (today, n, i / (PLUMB_N_SHAPE_POINTS - 1.0)) / self->busy_day, 1);
  self->shape[PLUMB_N_SHAPE_POINTS - 1] = 1;
}

double
plumb_workload_get_shape (const PlumbWorkload *self, double share)
{
  double position = share * (PLUMB_N_SHAPE_POINTS - 1);
  guint before = MIN ((guint) position, PLUMB_N_SHAPE_POINTS - 2);

  return self->shape[before]
         + (position - before) * (self->shape[before + 1] - self->shape[before]);
}
