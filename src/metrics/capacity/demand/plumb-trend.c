/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Least squares on time, with a level of its own for each hour of the week, which takes out the
 * daily and the weekly season together. In less than two weeks, a weekend would pass for a trend.
 * The slope's margin allows for autocorrelation in the residuals. Takes O(rows) time. */

#include "config.h"

#include "metrics/capacity/demand/plumb-trend.h"

#include <gsl/gsl_cdf.h>
#include <math.h>

#include "metrics/relations/fit/plumb-drift.h"
#include "stats/plumb-independent-rows.h"
#include "stats/plumb-least-squares.h"

#define SECONDS_PER_HOUR 3600
#define HOURS_PER_DAY 24
#define DAYS_PER_WEEK 7
#define N_SLOTS (HOURS_PER_DAY * DAYS_PER_WEEK)

#define MIN_ROWS_PER_SLOT 2
#define MIN_LEVEL_SHARE 0.05

typedef struct
{
  const PlumbTable *table;
  const double *values;
  guint n_slots; /* The hours after which the seasons repeat. */
} History;

static guint
get_slot (const History *history, guint row)
{
  if (history->n_slots == 1)
    return 0;

  return (guint64) (row * history->table->step_seconds / SECONDS_PER_HOUR) % N_SLOTS;
}

static double
get_days (const PlumbTable *table)
{
  return table->n_rows * table->step_seconds / PLUMB_SECONDS_PER_DAY;
}

static double
get_months (const PlumbTable *table, guint row)
{
  return ((double) row - (table->n_rows - 1)) * table->step_seconds / PLUMB_SECONDS_PER_MONTH;
}

/* Subtracts from @series its mean in each slot of the season, and gives it the history's gaps.
 * Returns how many slots have values. */
static guint
remove_season (const History *history, double *series)
{
  double sums[N_SLOTS] = { 0 }, counts[N_SLOTS] = { 0 };
  guint n_used = 0;

  for (guint row = 0; row < history->table->n_rows; row++)
    if (!isnan (history->values[row]))
      {
        sums[get_slot (history, row)] += series[row];
        n_used += counts[get_slot (history, row)]++ == 0;
      }

  for (guint row = 0; row < history->table->n_rows; row++)
    series[row] =
        isnan (history->values[row])
            ? NAN
            : series[row] - sums[get_slot (history, row)] / counts[get_slot (history, row)];

  return n_used;
}

/* Regresses the values on time within the slots of the season. Returns the slope a month. */
static double
fit_slope (const History *history, guint n_values, double *margin)
{
  gsize n = history->table->n_rows;
  g_autofree double *months = g_new (double, 2 * n);
  double *errors = months + n;
  double slope, error_squares, freedom, n_independent;
  PlumbPairSums sums;

  for (guint row = 0; row < n; row++)
    {
      months[row] = get_months (history->table, row);
      errors[row] = history->values[row];
    }
  remove_season (history, months);
  freedom = n_values - 1.0 - remove_season (history, errors);

  /* The rows within an hour move together, so estimating a level for each hour of the week uses up
   * about one week of rows, not one row an hour. */
  if (history->n_slots > 1)
    freedom = fmin (freedom, n_values * (1 - DAYS_PER_WEEK / get_days (history->table)));

  sums = plumb_sum_pairs (months, errors, n, 0, 0);
  slope = plumb_line_fit_through_origin (&sums).slope;
  for (guint row = 0; row < n; row++)
    errors[row] -= slope * months[row];
  error_squares = plumb_sum (errors, n, 0).squares;
  n_independent = plumb_count_independent_rows (errors, n);

  *margin = gsl_cdf_tdist_Pinv (0.975, fmax (n_independent * freedom / n_values - 2, 2))
            * sqrt (error_squares / freedom / sums.xx * n_values / n_independent);

  return freedom >= (double) n_values / MIN_ROWS_PER_SLOT - 1 ? slope : NAN;
}

PlumbTrend
plumb_trend_fit (const PlumbTable *table, const double *values, double *levelled)
{
  History history = { table, values, N_SLOTS };
  double level = 0, slope, margin;
  guint n_values = 0;

  if (!table->has_clock || get_days (table) < PLUMB_MIN_TREND_DAYS)
    return (PlumbTrend){ 0 };

  /* Rows more than a day apart, such as monthly figures, have no weekly season to take out. */
  if (table->step_seconds > PLUMB_SECONDS_PER_DAY)
    history.n_slots = 1;

  for (guint row = 0; row < table->n_rows; row++)
    n_values += !isnan (values[row]);
  slope = fit_slope (&history, n_values, &margin);

  for (guint row = 0; row < table->n_rows; row++)
    if (!isnan (values[row]))
      level += (values[row] - slope * get_months (table, row)) / n_values;
  if (!(level > 0) || !isfinite (margin))
    return (PlumbTrend){ 0 };

  /* Daily and weekly swings grow with the level, so each row is scaled up to today's. Where the
   * level was too near zero to scale from, the growth since then is added instead. */
  for (guint row = 0; row < table->n_rows; row++)
    {
      double growth = slope * get_months (table, row);

      levelled[row] = level + growth > MIN_LEVEL_SHARE * level
                          ? values[row] * level / (level + growth)
                          : values[row] - growth;
    }

  return (PlumbTrend){ TRUE, slope / level, margin / level };
}
