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

/* So many equal distances in a row are no missed samples, but a new interval. */
#define MIN_RUN 8

/* An interval within this factor of the usual one needs no treatment of its own. */
#define MIN_INTERVAL_CHANGE 1.5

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

/* The distance of the samples from @first on, if a run of them is evenly spaced; else 0. */
static double
measure_run (const double *times, gsize first, gsize length)
{
  double distance = first + MIN_RUN < length ? times[first + 1] - times[first] : 0;

  for (gsize i = first + 1; distance > 0 && i < first + MIN_RUN; i++)
    if (fabs (times[i + 1] - times[i] - distance) > REGULAR_TOLERANCE * distance)
      return 0;

  return distance;
}

/* Where a collector's interval changed, most samples may come from a short stretch of time. This is
 * the interval at evenly spread moments, or 0 if most of them lie in no even run. */
static double
find_lasting_interval (const double *times, gsize length)
{
  double intervals[N_PROBES];
  gsize first = 0;

  for (guint probe = 0; probe < N_PROBES; probe++)
    {
      double moment = times[0] + (times[length - 1] - times[0]) * probe / N_PROBES;

      for (gsize end = length; end - first > 1;)
        if (times[(first + end) / 2] <= moment)
          first = (first + end) / 2;
        else
          end = (first + end) / 2;
      intervals[probe] = measure_run (times, first, length);
    }

  return plumb_quantile_in_place (intervals, N_PROBES, PLUMB_LOW_MEDIAN);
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

  if (times[length - 1] - times[0] > (1 + REGULAR_TOLERANCE) * spacing.step_seconds * length)
    {
      double lasting = find_lasting_interval (times, length);

      if (lasting >= MIN_INTERVAL_CHANGE * spacing.step_seconds)
        spacing = (PlumbSpacing){ remove_jitter (lasting), TRUE };
    }

  return spacing;
}

double *
plumb_spacing_find_intervals (const double *times, gsize length, double step_seconds)
{
  double *intervals = NULL;
  double interval = step_seconds, run_distance = 0;
  gsize run_start = 0;

  if (length <= MIN_RUN
      || fabs (times[length - 1] - times[0] - (length - 1) * step_seconds) < step_seconds)
    return NULL;

  for (gsize i = 1; i < length; i++)
    {
      double distance = times[i] - times[i - 1];

      if (fabs (distance - run_distance) > REGULAR_TOLERANCE * run_distance)
        {
          run_distance = distance;
          run_start = i;
        }
      else if (i + 1 - run_start == MIN_RUN)
        {
          interval = run_distance;
          if (intervals == NULL
              && MAX (interval, step_seconds) >= MIN_INTERVAL_CHANGE * MIN (interval, step_seconds))
            {
              intervals = g_new (double, length);
              for (gsize j = 0; j < run_start; j++)
                intervals[j] = run_start > 1 ? step_seconds : interval;
            }
          for (gsize j = run_start; intervals != NULL && j < i; j++)
            intervals[j] = interval;
        }

      if (intervals != NULL)
        intervals[i] = interval;
    }

  return intervals;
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
