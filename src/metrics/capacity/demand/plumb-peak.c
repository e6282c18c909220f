/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "metrics/capacity/demand/plumb-peak.h"

#include "stats/plumb-quantile.h"
#include "stats/plumb-vector.h"

const char *const plumb_peak_names[] = { "p95", "p99", "max", NULL };

const double plumb_peak_shares[PLUMB_N_PEAKS] = { 0.95, 0.99, 1 };

void
plumb_peaks_measure (double *values, gsize n_rows, double peaks[PLUMB_N_PEAKS])
{
  gsize n_values = plumb_drop_gaps (values, n_rows, values);

  for (PlumbPeak peak = 0; peak < PLUMB_N_PEAKS; peak++)
    peaks[peak] = plumb_quantile_in_place (values, n_values, plumb_peak_shares[peak]);
}
