/* SPDX-License-Identifier: GPL-3.0-or-later */

/* A backtest with a rolling origin, which also gives the trend its ranges.
 *
 * Misses grow with a power of the months ahead, so those of all horizons are scaled to one month
 * and pooled. They are averaged by size and not by square, since one freak month would otherwise
 * widen every range for years. A prior stands in where there are few. Takes O(months²) time. */

#include "config.h"

#include "metrics/capacity/demand/plumb-trend-backtest.h"

#include <math.h>

#include "metrics/capacity/demand/plumb-outlook.h"

#define FIRST_ORIGIN 3
#define WIDENING_POWER 0.4

/* A normal distribution would need 2.46 mean misses for 95%. Less does here, because the top of the
 * range also covers last year and last month. */
#define MISSES_PER_MARGIN 2.25

/* The usual miss of real demand, and how many forecasts of the workload's own it is worth. */
#define PRIOR_MISS 0.08
#define PRIOR_WEIGHT 24

/* Forecasts that knew no seasons say little about those that do. */
#define SEASONLESS_WEIGHT 0.2

/* From here on, enough forecasts knew the seasons for the scores to be of those alone. */
#define MIN_SEASONAL_TEST_MONTHS 18

static const guint tested_horizons[PLUMB_N_TESTED_HORIZONS] = { 1, 3, 6, 12 };

/* What was known at the end of a past month. */
typedef struct
{
  PlumbOutlook outlook;
  double offset;
  PlumbTrendBacktest backtest;
} Origin;

static void
add_to_scores (PlumbTrendBacktest *self, const Origin *origin, guint ahead, double miss)
{
  for (guint i = 0; i < PLUMB_N_TESTED_HORIZONS; i++)
    if (tested_horizons[i] == ahead)
      {
        self->scores[i].n_forecasts++;
        self->scores[i].error += miss;
        self->scores[i].coverage +=
            miss <= plumb_trend_backtest_get_margin (&origin->backtest, ahead);
      }
}

PlumbTrendBacktest
plumb_trend_backtest_run (const PlumbMonths *months, PlumbPeak peak)
{
  g_autofree Origin *origins = g_new (Origin, months->n_months);
  PlumbTrendBacktest self = { .usual_miss = PRIOR_MISS };
  double misses = PRIOR_WEIGHT * PRIOR_MISS, weights = PRIOR_WEIGHT;

  for (guint month = FIRST_ORIGIN; month < months->n_months; month++)
    {
      origins[month] = (Origin){ plumb_outlook_fit (months->levels, month, 1),
                                 plumb_months_get_offset (months, peak, month), self };

      for (guint ahead = 1; ahead <= MIN (month + 1 - FIRST_ORIGIN, PLUMB_MONTHS_PER_YEAR); ahead++)
        {
          guint n_known = month + 1 - ahead;
          const Origin *origin = &origins[n_known];
          double weight =
              n_known < PLUMB_MIN_SEASON_MONTHS && months->n_months >= PLUMB_MIN_SEASON_MONTHS
                  ? SEASONLESS_WEIGHT
                  : 1;

          /* A step that came after the origin is a miss like any other. */
          double forecast = plumb_outlook_get_level (&origin->outlook, ahead) + origin->offset
                            - months->lifts[n_known - 1];
          double miss = fabs (forecast - (months->peaks[peak][month] - months->lifts[month]));

          if (isnan (miss))
            continue;

          if (weight == 1 || months->n_months < MIN_SEASONAL_TEST_MONTHS)
            add_to_scores (&self, origin, ahead, miss);
          misses += weight * miss / pow (ahead, WIDENING_POWER);
          weights += weight;
        }
      self.usual_miss = misses / weights;
    }

  for (guint i = 0; i < PLUMB_N_TESTED_HORIZONS; i++)
    {
      PlumbTrendScore *score = &self.scores[i];

      score->months = tested_horizons[i];
      score->error = expm1 (score->error / score->n_forecasts);
      score->coverage /= score->n_forecasts;
    }

  return self;
}

double
plumb_trend_backtest_get_margin (const PlumbTrendBacktest *self, double months)
{
  return MISSES_PER_MARGIN * self->usual_miss * pow (months, WIDENING_POWER);
}
