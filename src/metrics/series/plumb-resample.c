/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Values between two samples are interpolated only where those are neighbours in time: a missed
 * sample stays a gap. What counts as a neighbour follows the collector's interval as it changes. */

#include "config.h"

#include "metrics/series/plumb-resample.h"

#include <float.h>
#include <math.h>

#include "base/plumb-parallel.h"
#include "metrics/series/plumb-counter.h"
#include "metrics/series/plumb-spacing.h"

/* In the series' own steps. It lies between the distance of a late sample and that of a missed
 * one. */
#define MAX_NEIGHBOUR_DISTANCE 1.75

/* In steps of the table. A sample this close to a row is taken as it is. */
#define SNAP_DISTANCE 0.01

/* The values of a series, without its gaps. */
typedef struct
{
  double *times;
  double *values;
  gsize length;
  double step_seconds;
  double *intervals; /* See plumb_spacing_find_intervals(). */
  const PlumbMonitor *monitor;
} Points;

static void
points_clear (Points *points)
{
  g_free (points->times);
  g_free (points->values);
  g_free (points->intervals);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Points, points_clear)

static Points
gather_points (const PlumbSeries *series, PlumbKind kind, const PlumbMonitor *monitor)
{
  const double *times = plumb_series_get_times (series);
  const double *values = plumb_series_get_values (series);
  gsize length = plumb_series_get_length (series);
  Points points = { g_new0 (double, length), g_new0 (double, length), 0,
                    plumb_spacing_measure (series).step_seconds, .monitor = monitor };

  for (gsize i = 0; i < length && !plumb_monitor_poll (monitor, i); i++)
    {
      points.times[points.length] = times[i];
      points.values[points.length] = values[i];
      points.length += !isnan (values[i]);
    }

  if (kind == PLUMB_KIND_COUNTER)
    points.length = plumb_counter_mend (points.times, points.values, points.length);
  points.intervals =
      plumb_spacing_find_intervals (points.times, points.length, points.step_seconds);

  return points;
}

/* Whether no sample was missed between the point at @index and the one before. */
static inline gboolean
is_neighbour (const Points *points, gsize index)
{
  double distance = points->times[index] - points->times[index - 1];

  return distance <= MAX_NEIGHBOUR_DISTANCE * points->step_seconds
         || (points->intervals != NULL
             && distance <= MAX_NEIGHBOUR_DISTANCE * points->intervals[index]);
}

/* The row times, with the earlier rows that the first windows reach back to. */
static PlumbRowTimes
extend_back (const PlumbRowTimes *row_times, guint n_rows)
{
  return (PlumbRowTimes){ row_times->start_seconds - n_rows * row_times->step_seconds,
                          row_times->step_seconds, row_times->n_rows + n_rows, 1 };
}

/* Each value goes to the nearest row. */
static GBytes *
scatter (const Points *points, const PlumbRowTimes *row_times)
{
  double *rows = g_new (double, row_times->n_rows);

  for (guint row = 0; row < row_times->n_rows; row++)
    rows[row] = NAN;

  for (gsize i = 0; i < points->length; i++)
    {
      double row = round ((points->times[i] - row_times->start_seconds) / row_times->step_seconds);

      if (row >= 0 && row < row_times->n_rows)
        rows[(guint) row] = points->values[i];
    }

  return g_bytes_new_take (rows, row_times->n_rows * sizeof (double));
}

/* @reach_seconds is how far away a lone sample may be, and still stand for a row. */
static double *
interpolate (const Points *points,
             const double *values,
             const PlumbRowTimes *row_times,
             double reach_seconds)
{
  double *rows = g_new0 (double, row_times->n_rows);
  gsize next = 0;

  for (guint row = 0; row < row_times->n_rows && !plumb_monitor_poll (points->monitor, row); row++)
    {
      double time = row_times->start_seconds + row * row_times->step_seconds;
      double before, after;

      while (next < points->length && points->times[next] <= time)
        next++;

      before = next > 0 ? time - points->times[next - 1] : INFINITY;
      after = next < points->length ? points->times[next] - time : INFINITY;

      if (next > 0 && next < points->length
          && MIN (before, after) > SNAP_DISTANCE * row_times->step_seconds
          && is_neighbour (points, next))
        rows[row] =
            values[next - 1] + (values[next] - values[next - 1]) * (before / (before + after));
      else if (MIN (before, after) <= reach_seconds)
        rows[row] = values[before <= after ? next - 1 : next];
      else
        rows[row] = NAN;
    }

  return rows;
}

/* Offsets from the first value are summed, so that the mean of a constant is that constant. */
static double
mean_of (const double *values, gsize length, gsize min_count)
{
  double first = NAN, sum = 0;
  gsize count = 0;

  for (gsize i = 0; i < length; i++)
    {
      if (isnan (values[i]))
        continue;
      if (count++ == 0)
        first = values[i];
      sum += values[i] - first;
    }

  return count >= min_count ? first + sum / count : NAN;
}

/* Overwrites the rows at whose time the series was sampled more finely than they are. */
static void
average_into_rows (const Points *points, const PlumbRowTimes *row_times, double *rows)
{
  gsize end = 0;

  for (guint row = 0; row < row_times->n_rows && !plumb_monitor_poll (points->monitor, row); row++)
    {
      double time = row_times->start_seconds + row * row_times->step_seconds
                    + SNAP_DISTANCE * points->step_seconds;
      double interval = points->step_seconds;
      gsize first;

      while (end < points->length && points->times[end] <= time - row_times->step_seconds)
        end++;
      for (first = end; end < points->length && points->times[end] <= time;)
        end++;

      if (points->intervals != NULL)
        interval = points->intervals[MIN (first, points->length - 1)];
      if (interval * MAX_NEIGHBOUR_DISTANCE < row_times->step_seconds)
        rows[row] = mean_of (points->values + first, end - first, 1);
    }
}

/* The index of the sample at the first row, if every row has a sample of its own. */
PLUMB_VECTORISED static gssize
find_aligned_start (const PlumbSeries *series, const PlumbRowTimes *row_times)
{
  const double *times = plumb_series_get_times (series);
  gsize length = plumb_series_get_length (series);
  double tolerance = SNAP_DISTANCE * row_times->step_seconds;
  gsize first = 0;
  guint n_strays = 0;

  while (first < length && times[first] < row_times->start_seconds - tolerance)
    first++;
  if (length - first < row_times->n_rows)
    return -1;

#pragma omp simd reduction(+ : n_strays)
  for (int row = 0; row < (int) row_times->n_rows; row++)
    n_strays +=
        fabs (times[first + row] - (row_times->start_seconds + row * row_times->step_seconds))
        > tolerance;

  return n_strays == 0 ? (gssize) first : -1;
}

GBytes *
plumb_resample_gauge (const PlumbSeries *series,
                      const PlumbRowTimes *row_times,
                      const PlumbMonitor *monitor)
{
  const PlumbRowTimes extended = extend_back (row_times, row_times->window_rows - 1);
  gssize aligned_start = row_times->window_rows == 1 ? find_aligned_start (series, row_times) : -1;
  g_auto (Points) points = { 0 };
  gboolean is_finer;
  double *rows;

  if (aligned_start >= 0)
    return g_bytes_new_from_bytes (series->values, aligned_start * sizeof (double),
                                   row_times->n_rows * sizeof (double));

  points = gather_points (series, PLUMB_KIND_GAUGE, monitor);
  is_finer = points.step_seconds * MAX_NEIGHBOUR_DISTANCE < row_times->step_seconds;
  rows = is_finer && points.intervals == NULL
             ? g_new0 (double, extended.n_rows)
             : interpolate (&points, points.values, &extended, row_times->step_seconds / 2);
  if (is_finer || points.intervals != NULL)
    average_into_rows (&points, &extended, rows);

  for (guint row = 0; row < row_times->n_rows && !plumb_monitor_poll (monitor, row); row++)
    rows[row] = mean_of (rows + row, row_times->window_rows, row_times->window_rows / 2 + 1);

  return g_bytes_new_take (rows, row_times->n_rows * sizeof (double));
}

/* Turns the increase since the first point into each point's rate since the one before. */
static void
find_rates (Points *points, const double *breaks)
{
  for (gsize i = points->length; i-- > 0;)
    points->values[i] = i > 0 && is_neighbour (points, i) && breaks[i] == breaks[i - 1]
                            ? (points->values[i] - points->values[i - 1])
                                  / (points->times[i] - points->times[i - 1])
                            : NAN;
}

/* A counter of seconds has a rate of 1 in every row, apart from the rounding of the large numbers
 * that it came from. */
static void
flatten_rounding (double *rates, guint n_rows, double rounding)
{
  double min = INFINITY, max = -INFINITY;

  for (guint row = 0; row < n_rows; row++)
    {
      min = rates[row] < min ? rates[row] : min;
      max = rates[row] > max ? rates[row] : max;
    }

  if (min > 0 && max - min <= rounding && rounding < min / 1000)
    for (guint row = 0; row < n_rows; row++)
      rates[row] = isnan (rates[row]) ? NAN : (min + max) / 2;
}

GBytes *
plumb_resample_counter (const PlumbSeries *series,
                        const PlumbRowTimes *row_times,
                        guint *n_resets,
                        const PlumbMonitor *monitor)
{
  const PlumbRowTimes extended = extend_back (row_times, row_times->window_rows);
  double window_seconds = row_times->window_rows * row_times->step_seconds;
  double reach_seconds = SNAP_DISTANCE * row_times->step_seconds;
  g_auto (Points) points = gather_points (series, PLUMB_KIND_COUNTER, monitor);
  g_autofree double *breaks = g_new0 (double, points.length);
  g_autofree double *row_breaks = NULL;
  double last_value = points.length > 0 ? points.values[points.length - 1] : 0;
  double *rows;

  *n_resets = plumb_counter_undo_resets (points.times, points.values, points.length, breaks);
  rows = interpolate (&points, points.values, &extended, reach_seconds);
  if (*n_resets > 0)
    row_breaks = interpolate (&points, breaks, &extended, reach_seconds);

  for (guint row = 0; row < row_times->n_rows && !plumb_monitor_poll (monitor, row); row++)
    {
      guint end = row + row_times->window_rows;

      if (row_breaks != NULL && row_breaks[end] != row_breaks[row])
        rows[row] = NAN;
      else
        rows[row] = (rows[end] - rows[row]) / window_seconds;
    }
  if (!plumb_monitor_is_cancelled (monitor))
    flatten_rounding (rows, row_times->n_rows, 4 * DBL_EPSILON * last_value / window_seconds);

  return g_bytes_new_take (rows, row_times->n_rows * sizeof (double));
}

gboolean
plumb_resample_is_coarse (const PlumbSeries *series, double window_seconds)
{
  return plumb_spacing_measure (series).step_seconds > MAX_NEIGHBOUR_DISTANCE * window_seconds;
}

GBytes *
plumb_resample_coarse (const PlumbSeries *series,
                       PlumbKind kind,
                       const PlumbRowTimes *row_times,
                       guint *n_resets,
                       const PlumbMonitor *monitor)
{
  g_auto (Points) points = gather_points (series, kind, monitor);

  if (kind == PLUMB_KIND_COUNTER)
    {
      g_autofree double *breaks = g_new0 (double, points.length);

      *n_resets = plumb_counter_undo_resets (points.times, points.values, points.length, breaks);
      find_rates (&points, breaks);
    }

  return scatter (&points, row_times);
}
