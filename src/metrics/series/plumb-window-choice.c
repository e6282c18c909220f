/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Chooses over how many rows the rates of counters are averaged.
 *
 * Targets are scraped at different moments, which weakens the correlation between their rates. A
 * longer window restores it, but also flattens peaks and leaves fewer independent rows. So each
 * window is tried on a sample of the counters, and its closely correlated pairs are counted. The
 * shortest window wins that gains most of the pairs that the best window gains. */

#include "config.h"

#include "metrics/series/plumb-window-choice.h"

#include <cblas.h>
#include <math.h>
#include <gsl/gsl_interp.h>

#include "stats/plumb-sums.h"

#define MAX_COUNTERS 256
#define MAX_ROWS 2000
#define MAX_WINDOW_SECONDS 300
#define MIN_INDEPENDENT_ROWS 50
#define CLOSE_CORRELATION 0.995
#define ENOUGH_SHARE 0.8

/* If a window adds less than this share of the pairs, averaging is not worth its cost. */
#define MIN_GAINED_SHARE 0.05

static const guint windows_rows[] = { 1, 2, 3, 5, 10, 20 };

/* Writes the rates with mean 0 and length 1, and gaps as 0. */
static void
standardise (const double *rates, guint n_rows, float *column)
{
  PlumbSummary summary = plumb_summarise (rates, n_rows);
  double scale = summary.deviation > 0 ? 1 / (summary.deviation * sqrt (summary.count)) : 0;

  for (guint row = 0; row < n_rows; row++)
    column[row] = isnan (rates[row]) ? 0 : (rates[row] - summary.mean) * scale;
}

/* Resamples only the samples that the trial's rows cover, which may be few of a long series. */
static GBytes *
resample_start (const PlumbSeries *series, const PlumbRowTimes *row_times)
{
  double end_seconds = row_times->start_seconds + row_times->n_rows * row_times->step_seconds;
  gsize length = gsl_interp_bsearch (plumb_series_get_times (series), end_seconds, 0,
                                     plumb_series_get_length (series) - 1)
                 + 2;
  gsize size = MIN (length, plumb_series_get_length (series)) * sizeof (double);
  g_autoptr (GBytes) times = g_bytes_new_from_bytes (series->times, 0, size);
  g_autoptr (GBytes) values = g_bytes_new_from_bytes (series->values, 0, size);
  guint n_resets;

  return plumb_resample_counter (&(PlumbSeries){ .times = times, .values = values }, row_times,
                                 &n_resets, NULL);
}

static guint
count_close_pairs (const GPtrArray *counters,
                   const PlumbRowTimes *row_times,
                   const PlumbMonitor *monitor)
{
  gsize n = MIN (counters->len, MAX_COUNTERS);
  g_autofree float *columns = g_new (float, n * row_times->n_rows);
  g_autofree float *correlations = g_new (float, n *n);
  guint n_pairs = 0;

  for (gsize i = 0; i < n; i++)
    {
      g_autoptr (GBytes) rates = resample_start (counters->pdata[i * counters->len / n], row_times);

      if (plumb_monitor_is_cancelled (monitor))
        return 0;

      standardise (g_bytes_get_data (rates, NULL), row_times->n_rows,
                   columns + i * row_times->n_rows);
    }

  cblas_ssyrk (CblasRowMajor, CblasLower, CblasNoTrans, n, row_times->n_rows, 1, columns,
               row_times->n_rows, 0, correlations, n);

  for (gsize i = 0; i < n; i++)
    for (gsize j = 0; j < i; j++)
      n_pairs += fabsf (correlations[i * n + j]) > CLOSE_CORRELATION;

  return n_pairs;
}

guint
plumb_window_choose (const GPtrArray *counters,
                     const PlumbRowTimes *row_times,
                     const PlumbMonitor *monitor)
{
  guint n_pairs[G_N_ELEMENTS (windows_rows)] = { 0 };
  guint n_windows = 0, most_pairs = 0, chosen = 0;

  while (n_windows < G_N_ELEMENTS (windows_rows)
         && windows_rows[n_windows] * row_times->step_seconds <= MAX_WINDOW_SECONDS
         && windows_rows[n_windows] * MIN_INDEPENDENT_ROWS <= row_times->n_rows)
    n_windows++;

  if (n_windows < 2 || counters->len < 2)
    return 1;

  for (guint i = 0; i < n_windows; i++)
    {
      PlumbRowTimes trial = { row_times->start_seconds, row_times->step_seconds,
                              MIN (row_times->n_rows, MAX_ROWS), windows_rows[i] };

      n_pairs[i] = count_close_pairs (counters, &trial, monitor);
      most_pairs = MAX (most_pairs, n_pairs[i]);
    }

  if (most_pairs - n_pairs[0] < MIN_GAINED_SHARE * most_pairs)
    return 1;

  while (n_pairs[chosen] < n_pairs[0] + ENOUGH_SHARE * (most_pairs - n_pairs[0]))
    chosen++;

  return windows_rows[chosen];
}
