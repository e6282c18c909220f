/* SPDX-License-Identifier: GPL-3.0-or-later */

/* The daily profile: for each half hour, the median over the days of that half hour's mean. The
 * median keeps one bad day out. A half hour that was never seen has no offset. O(rows). */

#include "config.h"

#include "metrics/faults/scoring/plumb-profile.h"

#include <math.h>

#include "stats/plumb-quantile.h"

#define DAY_SECONDS 86400.0
#define MIN_DAYS 3
#define MIN_ROWS_A_DAY 8

guint
plumb_profile_get_bin (double seconds)
{
  double days = seconds / DAY_SECONDS;

  return (guint) ((days - floor (days)) * PLUMB_PROFILE_BINS + 1e-6) % PLUMB_PROFILE_BINS;
}

PlumbProfilePlace
plumb_profile_locate (double seconds)
{
  const double bin_seconds = DAY_SECONDS / PLUMB_PROFILE_BINS, bins = seconds / bin_seconds - 0.5;
  const guint earlier = plumb_profile_get_bin (floor (bins) * bin_seconds);

  return (PlumbProfilePlace){ earlier, (earlier + 1) % PLUMB_PROFILE_BINS, bins - floor (bins) };
}

guint
plumb_profile_count_days (const PlumbTable *table)
{
  double days = table->n_rows * table->step_seconds / DAY_SECONDS;

  if (!table->has_clock || days < MIN_DAYS || table->step_seconds * MIN_ROWS_A_DAY > DAY_SECONDS)
    return 0;

  return (guint) days;
}

void
plumb_profile_extract (PlumbProfile *self,
                       const PlumbTable *table,
                       const guint8 *bins,
                       double *residuals)
{
  guint capacity = plumb_profile_count_days (table) + 2, n_means[PLUMB_PROFILE_BINS] = { 0 };
  g_autofree double *means = g_new (double, (gsize) capacity *PLUMB_PROFILE_BINS);

  for (guint row = 0; row < table->n_rows;)
    {
      guint bin = bins[row], count = 0;
      double sum = 0;

      for (; row < table->n_rows && bins[row] == bin; row++)
        if (!isnan (residuals[row]))
          {
            sum += residuals[row];
            count++;
          }

      if (count > 0 && n_means[bin] < capacity)
        means[bin * capacity + n_means[bin]++] = sum / count;
    }

  for (guint bin = 0; bin < PLUMB_PROFILE_BINS; bin++)
    self->offsets[bin] =
        n_means[bin] > 0 ? plumb_quantile_in_place (&means[bin * capacity], n_means[bin], 0.5) : 0;

  for (guint row = 0; row < table->n_rows; row++)
    residuals[row] -= self->offsets[bins[row]];
}
