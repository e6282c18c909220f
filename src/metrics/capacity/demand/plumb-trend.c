/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Forecasts a workload's monthly peaks.
 *
 * The history becomes a peak for each day. Steps and surges are taken out of those, and what is
 * left gives each month a level, from which the outlook goes on. Each kind of peak keeps its recent
 * distance from that level, and gets its range from a backtest. Takes O(rows) time. */

#include "config.h"

#include "metrics/capacity/demand/plumb-trend.h"

#include <math.h>

#include "stats/plumb-sums.h"
#include "stats/plumb-vector.h"

/* With fewer months, growth is measured from week to week. */
#define MIN_GROWTH_MONTHS 3

/* The mean is of whole weeks, so that every weekday counts alike. */
#define MEAN_DAYS 28

static PlumbOutlook
fit_outlook (const PlumbMonths *months, const PlumbDays *days)
{
  double weeks[PLUMB_MIN_SEASON_MONTHS - 1];
  guint n_weeks = MIN (days->n_days / PLUMB_DAYS_PER_WEEK, G_N_ELEMENTS (weeks));
  PlumbOutlook outlook;

  for (guint week = 0; week < n_weeks; week++)
    {
      int first = (int) (days->n_days - (n_weeks - week) * PLUMB_DAYS_PER_WEEK);

      weeks[week] =
          plumb_days_get_quantile (days, first, first + PLUMB_DAYS_PER_WEEK, PLUMB_BUSY_DAY_SHARE);
    }
  n_weeks = plumb_drop_gaps (weeks, n_weeks, weeks);

  if (months->n_months >= MIN_GROWTH_MONTHS || n_weeks == 0)
    return plumb_outlook_fit (months->levels, months->n_months, 1);

  /* The last week may be a holiday, which the last month's level passes over. */
  outlook = plumb_outlook_fit (weeks, n_weeks, PLUMB_DAYS_PER_WEEK / PLUMB_DAYS_PER_MONTH);
  outlook.level = months->levels[months->n_months - 1];

  return outlook;
}

/* The logarithm of the mean load in the last weeks that had any. */
static double
measure_mean (const PlumbDays *days)
{
  double means[MEAN_DAYS];
  guint n = 0;

  for (guint day = days->n_days; day-- > 0 && n < MEAN_DAYS;)
    if (!isnan (days->means[day]))
      means[n++] = exp (days->means[day]);

  return log (plumb_mean (means, n));
}

static int
compare_surges (gconstpointer a, gconstpointer b)
{
  const PlumbSurge *first = a, *second = b;

  if (first->is_yearly != second->is_yearly)
    return second->is_yearly - first->is_yearly;

  return (first->factor < second->factor) - (first->factor > second->factor);
}

static void
keep_surges (PlumbTrend *self, GArray *surges)
{
  g_array_sort (surges, compare_surges);
  for (guint i = 0; i < surges->len && self->n_surges < PLUMB_MAX_SURGES; i++)
    if (g_array_index (surges, PlumbSurge, i).next_date != 0)
      self->surges[self->n_surges++] = g_array_index (surges, PlumbSurge, i);
}

/* Joins the levels of whole months by lines. */
static double
interpolate (const PlumbOutlook *outlook,
             double (*get) (const PlumbOutlook *, guint),
             double months)
{
  guint before = (guint) months;

  return get (outlook, before)
         + (months - before) * (get (outlook, before + 1) - get (outlook, before));
}

void
plumb_trend_fit (PlumbTrend *self, const PlumbTable *table, const double *values)
{
  guint span = table->n_rows - plumb_skip_gaps (values, 0, table->n_rows);
  g_autoptr (PlumbDays) days = NULL;
  g_autoptr (GArray) steps = NULL;
  g_autoptr (GArray) surges = NULL;
  PlumbMonths months;

  *self = (PlumbTrend){ 0 };
  if (!table->has_clock
      || span * table->step_seconds < PLUMB_MIN_TREND_DAYS * PLUMB_SECONDS_PER_DAY)
    return;

  days = plumb_days_new (table, values);
  steps = plumb_load_steps_remove (days);
  surges = plumb_surges_remove (days);
  if (!plumb_months_init (&months, table, values, days, steps, surges))
    return;

  self->is_known = TRUE;
  self->outlook = fit_outlook (&months, days);
  self->mean_offset = measure_mean (days) - months.levels[months.n_months - 1];
  for (PlumbPeak peak = 0; peak < PLUMB_N_PEAKS; peak++)
    {
      double offset = plumb_months_get_offset (&months, peak, months.n_months);

      self->offsets[peak] = isnan (offset) ? 0 : offset;
      self->last_peaks[peak] = months.peaks[peak][months.n_months - 1];
      self->backtests[peak] = plumb_trend_backtest_run (&months, peak);
    }

  keep_surges (self, surges);
  if (steps->len > 0)
    {
      const PlumbLoadStep *step = &g_array_index (steps, PlumbLoadStep, steps->len - 1);

      self->step_date = days->first_date + (int) step->day;
      self->step_factor = exp (step->size);
    }
}

double
plumb_trend_get_level (const PlumbTrend *self, double months)
{
  /* A month's level is that of its middle. */
  return exp (interpolate (&self->outlook, plumb_outlook_get_level, months + 0.5));
}

PlumbTrendValue
plumb_trend_get_peak (const PlumbTrend *self, PlumbPeak peak, double months)
{
  double value =
      interpolate (&self->outlook, plumb_outlook_get_level, months) + self->offsets[peak];
  double repeat =
      interpolate (&self->outlook, plumb_outlook_get_repeat, months) + self->offsets[peak];
  double margin = plumb_trend_backtest_get_margin (&self->backtests[peak], months);

  /* Whatever the backtest says, last year may come again, and a rise too young to judge may last.
   */
  double high = fmax (value + margin, fmax (repeat, self->last_peaks[peak]));

  return (PlumbTrendValue){ exp (value), exp (value - margin), exp (high) };
}

double
plumb_trend_get_yearly_growth (const PlumbTrend *self)
{
  return expm1 (plumb_outlook_get_level (&self->outlook, PLUMB_MONTHS_PER_YEAR)
                - self->outlook.level);
}
