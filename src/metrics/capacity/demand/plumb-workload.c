/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "metrics/capacity/demand/plumb-workload.h"

#include <gsl/gsl_statistics_double.h>
#include <math.h>

#include "stats/plumb-statistics.h"

const char *const plumb_peak_names[] = { "p95", "p99", "max", NULL };

/* Each peak is sought among the values above the one before. */
static void
measure_peaks (double *values, gsize n_values, double peaks[PLUMB_N_PEAKS])
{
  static const double shares[PLUMB_N_PEAKS] = { 0.95, 0.99, 1 };
  gsize first = 0;

  for (PlumbPeak peak = 0; peak < PLUMB_N_PEAKS; peak++)
    {
      gsize rank = (gsize) round (shares[peak] * (n_values - 1));

      peaks[peak] = gsl_stats_select (&values[first], 1, n_values - first, rank - first);
      first = rank;
    }
}

void
plumb_workload_init (PlumbWorkload *self, const PlumbTable *table, guint metric)
{
  const double *values = table->metrics[metric].values;
  g_autofree double *levelled = g_new (double, table->n_rows);

  *self = (PlumbWorkload){ .metric = metric, .trend = plumb_trend_fit (table, values, levelled) };
  if (self->trend.is_known)
    measure_peaks (levelled, plumb_drop_gaps (levelled, table->n_rows, levelled),
                   self->trend_peaks);
  measure_peaks (levelled, plumb_drop_gaps (values, table->n_rows, levelled), self->peaks);
}
