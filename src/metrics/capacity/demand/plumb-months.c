/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "metrics/capacity/demand/plumb-months.h"

#include <math.h>

#include "stats/plumb-quantile.h"
#include "stats/plumb-vector.h"

#define OFFSET_MONTHS 6

static double
get_lift (const GArray *steps, guint day)
{
  double lift = 0;

  for (guint i = 0; i < steps->len; i++)
    if (g_array_index (steps, PlumbLoadStep, i).day > day)
      lift += g_array_index (steps, PlumbLoadStep, i).size;

  return lift;
}

static gboolean
is_in_yearly_surge (const GArray *surges, guint day)
{
  for (guint i = 0; i < surges->len; i++)
    {
      const PlumbSurge *surge = &g_array_index (surges, PlumbSurge, i);

      if (surge->is_yearly && surge->first_day <= day && day < surge->end_day)
        return TRUE;
    }

  return FALSE;
}

/* The rows from that of the first day on, without steps, yearly surges and a last holiday. */
static double *
level_rows (const double *values, const PlumbDays *days, const GArray *steps, const GArray *surges)
{
  guint start = days->first_rows[0];
  double *rows = g_new (double, days->first_rows[days->n_days] - start + 1);

  for (guint day = 0; day < days->n_days; day++)
    {
      gboolean is_holiday = day >= days->holiday && isnan (days->peaks[day]);
      double factor =
          is_holiday || is_in_yearly_surge (surges, day) ? NAN : exp (get_lift (steps, day));

      for (guint row = days->first_rows[day]; row < days->first_rows[day + 1]; row++)
        rows[row - start] = factor * values[row];
    }

  return rows;
}

/* Joins the values on both sides of a gap by a line, and extends the outermost ones. */
static gboolean
fill_gaps (double *values, guint n)
{
  guint before = plumb_skip_gaps (values, 0, n);

  if (before == n)
    return FALSE;

  for (guint i = 0; i < n; i++)
    {
      guint after = plumb_skip_gaps (values, i, n);

      if (after == n || after == before)
        values[i] = values[before];
      else if (after > i)
        values[i] = values[before] + (values[after] - values[before]) / (after - before);
      before = MAX (before, i);
    }

  return TRUE;
}

gboolean
plumb_months_init (PlumbMonths *self,
                   const PlumbTable *table,
                   const double *values,
                   const PlumbDays *days,
                   const GArray *steps,
                   const GArray *surges)
{
  g_autofree double *rows = level_rows (values, days, steps, surges);
  guint start = days->first_rows[0], stop = days->first_rows[days->n_days];

  self->n_months = plumb_months_count (table);
  for (guint month = 0; month < self->n_months; month++)
    {
      guint age = self->n_months - month;
      guint first_row = CLAMP (plumb_months_find_row (table, table->n_rows - 1, age), start, stop);
      guint end_row =
          CLAMP (plumb_months_find_row (table, table->n_rows - 1, age - 1), start, stop);
      int first_day = (int) days->n_days - (int) round (age * PLUMB_DAYS_PER_MONTH);
      int end_day = (int) days->n_days - (int) round ((age - 1) * PLUMB_DAYS_PER_MONTH);
      double peaks[PLUMB_N_PEAKS];

      self->levels[month] =
          plumb_days_get_quantile (days, first_day, end_day, PLUMB_BUSY_DAY_SHARE);
      self->lifts[month] = get_lift (steps, MAX ((first_day + end_day) / 2, 0));
      plumb_peaks_measure (rows + first_row - start, end_row - first_row, peaks);
      for (PlumbPeak peak = 0; peak < PLUMB_N_PEAKS; peak++)
        self->peaks[peak][month] = peaks[peak] > 0 ? log (peaks[peak]) : NAN;
    }

  return fill_gaps (self->levels, self->n_months);
}

guint
plumb_months_count (const PlumbTable *table)
{
  double months =
      (table->n_rows * table->step_seconds + PLUMB_SECONDS_PER_DAY) / PLUMB_SECONDS_PER_MONTH;

  return (guint) CLAMP (months, 1, PLUMB_MAX_HISTORY_MONTHS);
}

guint
plumb_months_find_row (const PlumbTable *table, guint last_row, guint months)
{
  return (guint) fmax (last_row + 1 - ceil (months * PLUMB_SECONDS_PER_MONTH / table->step_seconds),
                       0);
}

double
plumb_months_get_offset (const PlumbMonths *self, PlumbPeak peak, guint end)
{
  double offsets[OFFSET_MONTHS];
  guint n = 0;

  for (guint month = end; month-- > 0 && n < OFFSET_MONTHS;)
    if (!isnan (self->peaks[peak][month]))
      offsets[n++] = self->peaks[peak][month] - self->levels[month];

  return (plumb_quantile (offsets, n, PLUMB_LOW_MEDIAN) + plumb_quantile (offsets, n, 0.5)) / 2;
}
