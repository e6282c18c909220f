/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Chooses the distance between rows where series were sampled at different steps.
 *
 * A coarse step averages the peaks of the finer series away, and a fine step leaves the coarser
 * ones with gaps. So the choice starts at the step of most samples, and becomes coarser only for
 * series that move with the finer ones, since relations between the two need rows that mean the
 * same for both. At most 2 × MAX_PROBES series are resampled for each step that is tried. */

#include "config.h"

#include "metrics/series/plumb-step-choice.h"

#include <math.h>
#include <string.h>

#include "metrics/series/plumb-kind.h"
#include "metrics/series/plumb-resample.h"
#include "metrics/series/plumb-spacing.h"
#include "stats/plumb-vector.h"

#define SECONDS_PER_DAY 86400

/* A few fine series do not set the step of many coarse ones, nor make a table of gaps. */
#define MIN_FINE_SHARE 0.1
#define MAX_CELLS_PER_SAMPLE 100

#define MIN_COARSE_ROWS 200
#define MAX_TRIAL_ROWS 2000
#define MAX_PROBES 64

/* The mean product of two series' signs. For normal values, this is a correlation of 0.6. */
#define MIN_AGREEMENT 0.4

typedef struct
{
  const PlumbSeries *series;
  PlumbSpacing spacing;
} Entry;

static int
compare_steps (const Entry *a, const Entry *b)
{
  return (a->spacing.step_seconds > b->spacing.step_seconds)
         - (a->spacing.step_seconds < b->spacing.step_seconds);
}

/* The index after the last entry that has the step of the one at @first. */
static guint
skip_equal_steps (const Entry *entries, guint n_entries, guint first)
{
  guint end = first + 1;

  while (end < n_entries && compare_steps (&entries[first], &entries[end]) == 0)
    end++;

  return end;
}

static gboolean
has_regular (const Entry *entries, guint first, guint end)
{
  while (first < end && !entries[first].spacing.is_regular)
    first++;

  return first < end;
}

static double
count_samples (const Entry *entries, guint n_entries)
{
  double count = 0;

  for (guint i = 0; i < n_entries; i++)
    count += plumb_series_get_length (entries[i].series);

  return count;
}

static double
find_common_step (const Entry *entries, guint n_entries, double span_seconds)
{
  const double n_samples = count_samples (entries, n_entries);
  const guint median = (n_entries - 1) / 2;
  double n_fine_samples = 0;

  for (guint first = 0, end; (end = skip_equal_steps (entries, n_entries, first)) <= median;
       first = end)
    {
      const double step = entries[first].spacing.step_seconds;

      n_fine_samples += count_samples (entries + first, end - first);
      if (has_regular (entries, first, end) && end >= MAX (2, MIN_FINE_SHARE * n_entries)
          && 2 * n_fine_samples >= n_samples
          && span_seconds / step * n_entries <= MAX_CELLS_PER_SAMPLE * n_samples)
        return step;
    }

  return entries[median].spacing.step_seconds;
}

static void
subtract_earlier (double *values, guint n_rows, guint lag)
{
  for (guint row = n_rows; row-- > 0;)
    values[row] = row >= lag ? values[row] - values[row - lag] : NAN;
}

/* Writes which way the series bends in each row: 1, −1, or 0 where that is unknown. Nearly
 * everything follows the time of day, so only what differs from the day before counts. */
static void
find_bends (const PlumbSeries *series,
            const PlumbRowTimes *rows,
            const PlumbMonitor *monitor,
            double *bends)
{
  const double rows_per_day = round (SECONDS_PER_DAY / rows->step_seconds);
  guint n_resets;
  g_autoptr (GBytes) values = plumb_kind_judge (series) == PLUMB_KIND_COUNTER
                                  ? plumb_resample_counter (series, rows, &n_resets, monitor)
                                  : plumb_resample_gauge (series, rows, monitor);

  memcpy (bends, g_bytes_get_data (values, NULL), g_bytes_get_size (values));
  subtract_earlier (bends, rows->n_rows, 1);
  subtract_earlier (bends, rows->n_rows, 1);
  if (rows_per_day > 1 && rows->n_rows >= rows_per_day + MIN_COARSE_ROWS / 2.0)
    subtract_earlier (bends, rows->n_rows, rows_per_day);

  for (guint row = 0; row < rows->n_rows; row++)
    bends[row] = (bends[row] > 0) - (bends[row] < 0);
}

/* Signs are compared, so that a few shared spikes prove nothing. */
static gboolean
agree (const double *a, const double *b, guint n_rows)
{
  double n_shared = 0;

  for (guint row = 0; row < n_rows; row++)
    n_shared += fabs (a[row] * b[row]);

  return n_shared >= MIN_COARSE_ROWS / 2.0
         && fabs (plumb_dot (a, b, n_rows)) >= MIN_AGREEMENT * n_shared;
}

/* The times of @coarse's samples, as far as @fine has samples too. */
static PlumbRowTimes
find_shared_rows (const Entry *coarse, const Entry *fine)
{
  const double *a = plumb_series_get_times (coarse->series);
  const double *b = plumb_series_get_times (fine->series);
  const double step = coarse->spacing.step_seconds;
  const double first = a[0] + step * fmax (ceil ((b[0] - a[0]) / step), 0);
  const double last = fmin (a[plumb_series_get_length (coarse->series) - 1],
                            b[plumb_series_get_length (fine->series) - 1]);

  return (PlumbRowTimes){ first, step, CLAMP ((last - first) / step + 1, 0, MAX_TRIAL_ROWS), 1 };
}

static const Entry *
find_longest (const Entry *entries, guint n_entries)
{
  const Entry *longest = entries;

  for (guint i = 1; i < n_entries; i++)
    if (plumb_series_get_length (entries[i].series) > plumb_series_get_length (longest->series))
      longest = &entries[i];

  return longest;
}

/* Whether any of the entries from @first to @end moves with one before them. */
static gboolean
moves_with_finer (const Entry *entries, guint first, guint end, const PlumbMonitor *monitor)
{
  const PlumbRowTimes rows =
      find_shared_rows (find_longest (entries + first, end - first), find_longest (entries, first));
  const gsize n_fine = MIN (first, MAX_PROBES), n_coarse = MIN (end - first, MAX_PROBES);
  g_autofree double *fine = g_new (double, n_fine *rows.n_rows);
  g_autofree double *coarse = g_new (double, rows.n_rows);

  if (rows.n_rows < MIN_COARSE_ROWS)
    return FALSE;

  for (gsize i = 0; i < n_fine && !plumb_monitor_is_cancelled (monitor); i++)
    find_bends (entries[i * first / n_fine].series, &rows, monitor, fine + i * rows.n_rows);

  for (gsize j = 0; j < n_coarse && !plumb_monitor_is_cancelled (monitor); j++)
    {
      find_bends (entries[first + j * (end - first) / n_coarse].series, &rows, monitor, coarse);
      for (gsize i = 0; i < n_fine; i++)
        if (agree (fine + i * rows.n_rows, coarse, rows.n_rows))
          return TRUE;
    }

  return FALSE;
}

double
plumb_step_choose (const PlumbSamples *samples, const PlumbMonitor *monitor)
{
  g_autoptr (GArray) sorted = g_array_new (FALSE, FALSE, sizeof (Entry));
  double first_seconds, last_seconds, step;
  const Entry *entries;

  for (guint i = 0; i < samples->series->len; i++)
    {
      const PlumbSeries *series = plumb_samples_get (samples, i);
      const Entry entry = { series, plumb_spacing_measure (series) };

      if (entry.spacing.step_seconds > 0)
        g_array_append_val (sorted, entry);
    }

  if (sorted->len == 0)
    return 1;

  g_array_sort (sorted, (GCompareFunc) compare_steps);
  entries = &g_array_index (sorted, Entry, 0);
  plumb_spacing_get_span (samples, &first_seconds, &last_seconds);
  step = find_common_step (entries, sorted->len, last_seconds - first_seconds);

  for (guint first = 0, end; first < sorted->len; first = end)
    {
      end = skip_equal_steps (entries, sorted->len, first);
      if (entries[first].spacing.step_seconds > step && has_regular (entries, first, end)
          && moves_with_finer (entries, first, end, monitor))
        step = entries[first].spacing.step_seconds;
    }

  return step;
}
