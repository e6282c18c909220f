/* SPDX-License-Identifier: GPL-3.0-or-later */

/* A disk seldom fills along one straight line.
 *
 * A single clean-up is taken out, and is not expected again. Several are a routine, and then the
 * disk fills only as fast as its highs between them rise. Without a routine, the rises of the last
 * days are held against those before, at every split, and the rate is that of the days since the
 * clearest change. Takes O(rows) time. */

#include "config.h"

#include "metrics/relations/fit/plumb-filling.h"

#include <float.h>
#include <gsl/gsl_cdf.h>
#include <gsl/gsl_statistics_double.h>
#include <math.h>

#include "metrics/relations/fit/plumb-clean-ups.h"
#include "stats/plumb-quantile.h"
#include "stats/plumb-sums.h"

#define MAX_DAYS 120
#define MONTH_DAYS 30
#define MIN_RECENT_DAYS 3
#define MIN_EARLIER_DAYS 7

/* A slower rise may be a holiday, so it has to last longer than one. */
#define MIN_SLOWER_DAYS 28

/* For a day's level, more rows than this add time and no precision. */
#define MAX_ROWS_PER_DAY 48

#define CHANGE_SIGNIFICANCE 1e-4
#define ROUTINE_SIGNIFICANCE 1e-3

/* Until a metric has gone longer than a week without a clean-up, they may be a weekly routine. */
#define MIN_UNCLEANED_DAYS 8

/* With only two highs to compare, the share of the growth that the clean-ups must have left,
 * and by how many times the noise of a level. */
#define MIN_KEPT_SHARE 0.1
#define MIN_KEPT_MARGINS 5

#define REACH_SPANS 100

/* The last whole days, the latest first. */
typedef struct
{
  double day_months;
  double level; /* In the middle of the last day. */
  double swing; /* How far that day rose above it. */
  guint n_rises;
  double rises[MAX_DAYS]; /* From each day's median to the next. */
} Days;

static double
measure_level (const double *values, guint n_rows)
{
  double sample[2 * MAX_ROWS_PER_DAY];
  guint n = 0;

  for (guint row = 0; row < n_rows; row += MAX (n_rows / MAX_ROWS_PER_DAY, 1))
    sample[n++] = values[row];

  return plumb_quantile_in_place (sample, n, 0.5);
}

static void
measure_days (Days *days, const PlumbTable *table, const double *values)
{
  guint day_rows = (guint) CLAMP (round (PLUMB_SECONDS_PER_DAY / table->step_seconds), 1, G_MAXINT);
  guint n_days = MIN (table->n_rows / day_rows, MAX_DAYS + 1);
  double later = NAN;

  days->day_months = day_rows * table->step_seconds / PLUMB_SECONDS_PER_MONTH;
  days->level = days->swing = NAN;
  days->n_rises = 0;
  for (guint day = 1; n_days > MIN_RECENT_DAYS + MIN_EARLIER_DAYS && day <= n_days; day++)
    {
      const double *rows = &values[table->n_rows - day * day_rows];
      double level = measure_level (rows, day_rows);

      if (day == 1)
        {
          days->level = level;
          days->swing = plumb_find_extremes (rows, day_rows).max - level;
        }
      else if (!isnan (later - level))
        {
          days->rises[days->n_rises++] = later - level;
        }
      later = level;
    }
}

/* How many days ago the rate changed, or 0. Neither side counts as steadier than the recent one,
 * so that a single jump is no change of rate. */
static guint
find_change (const Days *days)
{
  PlumbSums all = plumb_sum (days->rises, days->n_rises, 0), recent = { 0 };
  double clearest = 0;
  guint found = 0;

  for (guint n = 1; n + MIN_EARLIER_DAYS <= days->n_rises; n++)
    {
      double n_earlier = all.count - n, mean, earlier_mean, variance, earlier_variance, t;

      recent.sum += days->rises[n - 1];
      recent.squares += days->rises[n - 1] * days->rises[n - 1];
      if (n < MIN_RECENT_DAYS)
        continue;

      mean = recent.sum / n;
      earlier_mean = (all.sum - recent.sum) / n_earlier;
      variance = (recent.squares - n * mean * mean) / (n - 1);
      earlier_variance = (all.squares - recent.squares - n_earlier * earlier_mean * earlier_mean)
                         / (n_earlier - 1);
      variance = fmax (fmax (variance, earlier_variance), DBL_EPSILON * all.squares);
      t = fabs (mean - earlier_mean) / sqrt (variance / n + variance / n_earlier);
      if (t > clearest && mean > 0 && (mean > earlier_mean || n >= MIN_SLOWER_DAYS))
        {
          clearest = t;
          found = n;
        }
    }

  return found > 0 && gsl_cdf_tdist_Q (clearest, all.count - 2) < CHANGE_SIGNIFICANCE / all.count
             ? found
             : 0;
}

/* A metric that is only on its way back to where it has been is not filling. */
static gboolean
is_at_its_highest (const PlumbTable *table, const double *values, const Days *days, guint n_days)
{
  guint n_rows =
      (guint) round (n_days * days->day_months * PLUMB_SECONDS_PER_MONTH / table->step_seconds);

  return days->level > plumb_quantile (values, table->n_rows - n_rows, 0.99);
}

static PlumbDrift
follow_latest (const PlumbTable *table, const double *values)
{
  PlumbDrift drift = plumb_drift_measure (table, values);
  Days days;
  guint n_days;
  double deviation;

  measure_days (&days, table, values);
  if (isnan (days.level) || days.n_rises < MIN_RECENT_DAYS)
    return drift;

  n_days = find_change (&days);
  if (n_days > 0 && (drift.is_rising || is_at_its_highest (table, values, &days, n_days)))
    {
      drift.is_rising = TRUE;
      drift.changed_months = n_days * days.day_months;
      drift.per_month = plumb_mean (days.rises, n_days) / days.day_months;
      drift.per_month_margin = gsl_cdf_tdist_Pinv (0.975, n_days - 1)
                               * gsl_stats_sd (days.rises, 1, n_days) / sqrt (n_days)
                               / days.day_months;
      drift.reach_months = fmax (drift.reach_months, REACH_SPANS * drift.changed_months);
    }
  if (!drift.is_rising)
    return drift;

  n_days = MIN (drift.changed_months > 0 ? n_days : days.n_rises, MONTH_DAYS);
  deviation = gsl_stats_sd (days.rises, 1, n_days);
  drift.recent_per_month = plumb_mean (days.rises, n_days) / days.day_months;
  drift.level =
      days.level
      + drift.per_month * (days.day_months - table->step_seconds / PLUMB_SECONDS_PER_MONTH) / 2;
  drift.level_margin = fmax (days.level + days.swing - drift.level, 0) + 2 * deviation;

  return drift;
}

static gboolean
outlasts_routines (const PlumbTable *table, guint n_rows)
{
  return n_rows * table->step_seconds > MIN_UNCLEANED_DAYS * PLUMB_SECONDS_PER_DAY;
}

/* @gross is the drift without the clean-ups. */
static PlumbDrift
follow_highs (const PlumbTable *table,
              const double *values,
              const GArray *clean_ups,
              PlumbDrift gross)
{
  const PlumbCleanUp *all = &g_array_index (clean_ups, PlumbCleanUp, 0);
  double row_months = table->step_seconds / PLUMB_SECONDS_PER_MONTH;
  guint n = clean_ups->len - 1;
  g_autofree double *rises = g_new (double, n);
  double period_months = (all[n].first_row - all[0].first_row) * row_months / n;
  double rise, deviation;
  PlumbDrift drift = gross;

  for (guint i = 0; i < n; i++)
    rises[i] = all[i + 1].top - all[i].top;
  rise = plumb_mean (rises, n);
  deviation = n > 1 ? gsl_stats_sd (rises, 1, n) : rise / 2;

  /* Clean-ups that are long overdue have stopped. */
  if ((table->n_rows - all[n].end_row) * row_months > 2 * period_months
      && outlasts_routines (table, table->n_rows - all[n].end_row))
    {
      gross.n_clean_ups = 0;
      return gross;
    }

  if (!(n * rise > 2 * gross.level_margin)
      || (n > 1 ? !(rise > gsl_cdf_tdist_Qinv (ROUTINE_SIGNIFICANCE, n - 1) * deviation / sqrt (n))
                : !(rise > fmax (MIN_KEPT_SHARE * gross.per_month * period_months,
                                 MIN_KEPT_MARGINS * gross.level_margin))))
    return plumb_drift_measure (table, values);

  drift.per_month = drift.recent_per_month = rise / period_months;
  drift.per_month_margin =
      (n > 1 ? gsl_cdf_tdist_Pinv (0.975, n - 1) : 2) * deviation / sqrt (n) / period_months;
  drift.level =
      fmax (all[n].top + drift.per_month * (table->n_rows - 1 - all[n].first_row) * row_months,
            gross.level);
  drift.level_margin = gross.level_margin + 2 * deviation;
  drift.changed_months = 0;

  return drift;
}

PlumbDrift
plumb_filling_measure (const PlumbTable *table, const double *values)
{
  g_autoptr (GArray) clean_ups = NULL;
  g_autofree double *undone = NULL;
  const PlumbCleanUp *first;
  PlumbDrift drift;

  if (!table->has_clock)
    return (PlumbDrift){ 0 };

  clean_ups = plumb_clean_ups_find (table, values);
  if (clean_ups->len == 0)
    return follow_latest (table, values);

  first = &g_array_index (clean_ups, PlumbCleanUp, 0);
  if (clean_ups->len == 1
      && !outlasts_routines (table, MAX (first->first_row, table->n_rows - first->end_row)))
    return plumb_drift_measure (table, values);

  undone = plumb_clean_ups_undo (clean_ups, values, table->n_rows);
  drift = follow_latest (table, undone);
  if (!drift.is_rising)
    return plumb_drift_measure (table, values);

  drift.n_clean_ups = clean_ups->len;

  return clean_ups->len > 1 ? follow_highs (table, values, clean_ups, drift) : drift;
}
