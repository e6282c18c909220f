/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "metrics/series/plumb-spacing.h"

#include <math.h>

#include "stats/plumb-quantile.h"
#include "stats/plumb-vector.h"

#define N_PROBES 31
#define REGULAR_TOLERANCE 0.1
#define REGULAR_SHARE 0.8

/* Collectors wake a little early or late, so a step this near a round interval is that interval. */
#define JITTER_SHARE 0.005

static double
remove_jitter (double step_seconds)
{
  static const double units_seconds[] = { 60, 1, 0.1, 0.001 };

  for (gsize i = 0; i < G_N_ELEMENTS (units_seconds); i++)
    {
      double rounded = round (step_seconds / units_seconds[i]) * units_seconds[i];

      if (fabs (rounded - step_seconds) <= JITTER_SHARE * step_seconds)
        return rounded;
    }

  return step_seconds;
}

PlumbSpacing
plumb_spacing_measure (const PlumbSeries *series)
{
  const double *times = plumb_series_get_times (series);
  const double *values = plumb_series_get_values (series);
  gsize length = plumb_series_get_length (series);
  double distances[N_PROBES];
  guint n_distances = 0, n_regular = 0;
  PlumbSpacing spacing = { 0 };
  gsize next = 0;

  /* A few distances, spread over the series, give the median without reading all of it. */
  for (guint probe = 0; probe < N_PROBES; probe++)
    {
      gsize first = plumb_skip_gaps (values, MAX (next, probe * length / N_PROBES), length);

      next = plumb_skip_gaps (values, first + 1, length);
      if (next >= length)
        break;
      distances[n_distances++] = times[next] - times[first];
    }

  if (n_distances == 0)
    return spacing;

  /* Missed samples only ever lengthen a distance, so the shorter of two middle ones is safer. */
  spacing.step_seconds =
      remove_jitter (plumb_quantile_in_place (distances, n_distances, PLUMB_LOW_MEDIAN));
  for (guint i = 0; i < n_distances; i++)
    n_regular += fabs (distances[i] / spacing.step_seconds - 1) <= REGULAR_TOLERANCE;
  spacing.is_regular = n_distances >= N_PROBES / 2 && n_regular >= REGULAR_SHARE * n_distances;

  return spacing;
}

void
plumb_spacing_widen_span (const PlumbSeries *series, double *first_seconds, double *last_seconds)
{
  gsize length = plumb_series_get_length (series);

  if (length > 0)
    {
      *first_seconds = fmin (*first_seconds, plumb_series_get_times (series)[0]);
      *last_seconds = fmax (*last_seconds, plumb_series_get_times (series)[length - 1]);
    }
}

void
plumb_spacing_get_span (const PlumbSamples *samples, double *first_seconds, double *last_seconds)
{
  *first_seconds = INFINITY;
  *last_seconds = -INFINITY;

  for (guint i = 0; i < samples->series->len; i++)
    plumb_spacing_widen_span (plumb_samples_get (samples, i), first_seconds, last_seconds);
}
