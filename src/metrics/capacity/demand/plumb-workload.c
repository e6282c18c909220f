/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "metrics/capacity/demand/plumb-workload.h"

#include "stats/plumb-quantile.h"
#include "stats/plumb-sums.h"
#include "stats/plumb-vector.h"

const char *const plumb_peak_names[] = { "p95", "p99", "max", NULL };

static void
measure_peaks (double *values, gsize n_rows, double peaks[PLUMB_N_PEAKS])
{
  peaks[PLUMB_PEAK_P95] = plumb_quantile_in_place (values, n_rows, 0.95);
  peaks[PLUMB_PEAK_P99] = plumb_quantile_in_place (values, n_rows, 0.99);
  peaks[PLUMB_PEAK_MAX] = plumb_find_extremes (values, n_rows).max;
}

void
plumb_workload_init (PlumbWorkload *self, const PlumbTable *table, guint metric)
{
  const double *values = table->metrics[metric].values;
  g_autofree double *levelled = g_new (double, table->n_rows);

  *self = (PlumbWorkload){ .metric = metric, .trend = plumb_trend_fit (table, values, levelled) };
  if (self->trend.is_known)
    measure_peaks (levelled, table->n_rows, self->trend_peaks);
  measure_peaks (levelled, plumb_drop_gaps (values, table->n_rows, levelled), self->peaks);
}
