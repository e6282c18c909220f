/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "metrics/capacity/demand/plumb-days.h"

#include <math.h>

#include "io/plumb-time.h"
#include "stats/plumb-quantile.h"
#include "stats/plumb-sums.h"

/* GDate counts from 1 January of the year 1. */
#define JULIAN_DAY_OF_1970 719163

/* Of a normal distribution. */
#define DEVIATIONS_PER_MEDIAN_DISTANCE 1.48

static double
get_midnight (GTimeZone *zone, PlumbDate date)
{
  return plumb_time_from_wall_clock (zone, date * PLUMB_SECONDS_PER_DAY, NAN);
}

static void
find_first_rows (PlumbDays *self, const PlumbTable *table)
{
  g_autoptr (GTimeZone) zone = g_time_zone_new_local ();

  self->first_rows = g_new (guint, self->n_days + 1);
  for (guint day = 0; day <= self->n_days; day++)
    {
      double midnight = get_midnight (zone, self->first_date + (int) day);
      double row = ceil ((midnight - table->start_seconds) / table->step_seconds);

      self->first_rows[day] = (guint) CLAMP (row, 0, table->n_rows);
    }
}

static double
measure_scatter (const PlumbDays *self)
{
  guint n = MAX (self->n_days, PLUMB_DAYS_PER_WEEK) - PLUMB_DAYS_PER_WEEK;
  g_autofree double *changes = g_new (double, n + 1);
  double median;

  for (guint day = 0; day < n; day++)
    changes[day] = self->peaks[day + PLUMB_DAYS_PER_WEEK] - self->peaks[day];
  median = plumb_quantile (changes, n, 0.5);
  for (guint day = 0; day < n; day++)
    changes[day] = fabs (changes[day] - median);

  return DEVIATIONS_PER_MEDIAN_DISTANCE * plumb_quantile_in_place (changes, n, 0.5);
}

PlumbDate
plumb_date_from_time (double seconds)
{
  g_autoptr (GDateTime) time = g_date_time_new_from_unix_local (
      (gint64) CLAMP (seconds, PLUMB_SECONDS_PER_DAY, PLUMB_LAST_DATE * PLUMB_SECONDS_PER_DAY));
  gint64 wall = g_date_time_to_unix (time) + g_date_time_get_utc_offset (time) / G_TIME_SPAN_SECOND;

  return (PlumbDate) ((double) wall / PLUMB_SECONDS_PER_DAY);
}

double
plumb_date_get_time (PlumbDate self)
{
  g_autoptr (GTimeZone) zone = g_time_zone_new_local ();

  return get_midnight (zone, self);
}

PlumbDate
plumb_date_add_years (PlumbDate self, guint years, gboolean keeps_weekday)
{
  GDate date;
  int days;

  g_date_clear (&date, 1);
  g_date_set_julian (&date, JULIAN_DAY_OF_1970 + self);
  g_date_add_years (&date, years);
  days = (int) g_date_get_julian (&date) - JULIAN_DAY_OF_1970 - self;
  if (keeps_weekday)
    days = (days + PLUMB_DAYS_PER_WEEK / 2) / PLUMB_DAYS_PER_WEEK * PLUMB_DAYS_PER_WEEK;

  return self + days;
}

PlumbDays *
plumb_days_new (const PlumbTable *table, const double *values)
{
  PlumbDays *self = g_new0 (PlumbDays, 1);
  PlumbDate today = plumb_date_from_time (plumb_table_get_time (table, table->n_rows - 1));

  self->first_date = MAX (plumb_date_from_time (table->start_seconds),
                          today - (int) (PLUMB_MAX_HISTORY_MONTHS * PLUMB_DAYS_PER_MONTH));
  self->n_days = today - self->first_date + 1;
  self->holiday = self->n_days;
  self->peaks = g_new (double, self->n_days);
  self->means = g_new (double, self->n_days);
  find_first_rows (self, table);

  for (guint day = 0; day < self->n_days; day++)
    {
      guint first = MIN (self->first_rows[day], table->n_rows - 1);
      guint n_rows = MAX (self->first_rows[day + 1], first + 1) - first;
      double peak = plumb_find_extremes (values + first, n_rows).max;
      double mean = plumb_mean (values + first, n_rows);

      self->peaks[day] = peak > 0 ? log (peak) : NAN;
      self->means[day] = mean > 0 ? log (mean) : NAN;
    }
  self->scatter = measure_scatter (self);

  return self;
}

void
plumb_days_free (PlumbDays *self)
{
  g_free (self->first_rows);
  g_free (self->peaks);
  g_free (self->means);
  g_free (self);
}

double
plumb_days_get_quantile (const PlumbDays *self, int first, int end, double share)
{
  first = MAX (first, 0);
  end = MIN (end, (int) self->n_days);

  return first < end ? plumb_quantile (self->peaks + first, end - first, share) : NAN;
}
