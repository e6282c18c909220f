/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Damped growth with yearly seasons, fitted by medians.
 *
 * Growth comes from changes over twelve months, which no season touches, and fades as in Gardner
 * and McKenzie's damped trend. It fades less where it has been steady. A month's season is its
 * distance from the straight line through its year, and counts as far as the years agree. With less
 * than a year to compare, growth is the median change, shrunk by how easily chance gives one so
 * large. Takes O(months) time. */

#include "config.h"

#include "metrics/capacity/demand/plumb-outlook.h"

#include <gsl/gsl_math.h>
#include <gsl/gsl_sort_double.h>
#include <math.h>

#include "stats/plumb-quantile.h"
#include "stats/plumb-sums.h"

#define YEAR PLUMB_MONTHS_PER_YEAR
#define QUARTER 3
#define MAX_YEARS 3

#define DAMPING 0.9

/* Growth fades half as fast where it is this many times its own scatter. */
#define STEADY_SCATTERS 17

/* How far a level wanders from one period to the next without any growth. */
#define WANDER 0.03

/* The weight of seasons that were seen only once, and how many months of evidence it is worth. */
#define PRIOR_SEASON_WEIGHT 0.25
#define PRIOR_SEASON_MONTHS 3

/* Averaging the years takes out some of the noise that kept them from agreeing. */
#define AGREEMENT_GAIN 1.3

static double
fit_short_growth (const double *levels, guint n_levels, double period_months)
{
  guint n = n_levels - 1, middle;
  g_autofree double *changes = g_new (double, n_levels);
  double growth, doubt;

  if (n == 0)
    return 0;

  for (guint i = 0; i < n; i++)
    changes[i] = (levels[i + 1] - levels[i]) / period_months;

  /* A step within a month shows in two changes, so the median is taken one rank nearer to zero. */
  gsl_sort (changes, 1, n);
  middle = n > 2 ? (n - 3) / 2 : 0;
  growth = CLAMP (0, changes[middle], changes[n - 1 - middle]);
  for (guint i = 0; i < n; i++)
    changes[i] = gsl_pow_2 (changes[i] - growth);
  doubt = (plumb_quantile (changes, n, 0.5) + gsl_pow_2 (WANDER / period_months)) / n;

  return n > 1 ? growth * gsl_pow_2 (growth) / (gsl_pow_2 (growth) + doubt) : 0;
}

/* The latest quarter and the last two years count alike. */
static void
fit_growth (PlumbOutlook *self, const double *levels, guint n_levels)
{
  guint n = MIN (n_levels - YEAR, 2 * YEAR);
  double changes[2 * YEAR], yearly, variance;

  for (guint i = 0; i < n; i++)
    changes[i] = levels[n_levels - 1 - i] - levels[n_levels - 1 - i - YEAR];

  yearly = (plumb_quantile (changes, MIN (n, QUARTER), 0.5) + plumb_quantile (changes, n, 0.5)) / 2;
  variance = (plumb_sum (changes, n, yearly).squares + gsl_pow_2 (WANDER)) / n;

  self->growth = yearly / YEAR;
  self->damping += (1 - DAMPING) * gsl_pow_2 (yearly)
                   / (gsl_pow_2 (yearly) + gsl_pow_2 (STEADY_SCATTERS) * variance);
}

/* The concordance of each quarter's change with that of the same quarter a year before. */
static double
weigh_seasons (const double *levels, guint n_levels)
{
  guint n_changes = n_levels - QUARTER, n_pairs = MAX (n_changes, YEAR) - YEAR;
  g_autofree double *changes = g_new (double, n_changes);
  double mean, agreement = 0;
  PlumbPairSums sums;

  for (guint i = 0; i < n_changes; i++)
    changes[i] = levels[i + QUARTER] - levels[i];
  mean = plumb_mean (changes, n_changes);
  sums = plumb_sum_pairs (changes, changes + n_changes - n_pairs, n_pairs, mean, mean);
  if (sums.xy > 0)
    agreement = fmin (AGREEMENT_GAIN * 2 * sums.xy / (sums.xx + sums.yy), 1);

  return (n_pairs * agreement + PRIOR_SEASON_MONTHS * PRIOR_SEASON_WEIGHT)
         / (n_pairs + PRIOR_SEASON_MONTHS);
}

static void
fit_seasons (PlumbOutlook *self, const double *levels, guint n_levels)
{
  guint n_years = MIN ((n_levels - 1) / YEAR, MAX_YEARS);

  self->season_weight = weigh_seasons (levels, n_levels);
  for (guint age = 1; age <= n_years; age++)
    {
      const double *year = &levels[n_levels - 1 - age * YEAR];

      for (guint month = 0; month < YEAR; month++)
        {
          double season = year[month] - year[0] - (year[YEAR] - year[0]) * month / YEAR;

          self->seasons[month] += self->season_weight * season / n_years;
          if (age == 1)
            self->last_seasons[month] = season;
        }
    }
}

/* One odd month is half believed: the level lies midway between it and what its quarter says. */
static void
steady_level (PlumbOutlook *self, const double *levels, guint n_levels)
{
  double recent[QUARTER];

  for (guint age = 0; age < QUARTER; age++)
    recent[age] =
        levels[n_levels - 1 - age] - self->seasons[(YEAR - age) % YEAR] + age * self->growth;

  self->level = (self->level + plumb_quantile_in_place (recent, QUARTER, 0.5)) / 2;
}

static double
grow (const PlumbOutlook *self, guint months)
{
  return self->level
         + self->growth * self->damping * (1 - pow (self->damping, months)) / (1 - self->damping);
}

PlumbOutlook
plumb_outlook_fit (const double *levels, guint n_levels, double period_months)
{
  PlumbOutlook self = { .level = levels[n_levels - 1], .damping = DAMPING };

  if (n_levels < PLUMB_MIN_SEASON_MONTHS)
    {
      self.growth = fit_short_growth (levels, n_levels, period_months);
      for (guint age = 1; period_months == 1 && age < n_levels; age++)
        self.last_seasons[YEAR - age] = levels[n_levels - 1 - age] - self.level + age * self.growth;
      return self;
    }

  fit_growth (&self, levels, n_levels);
  fit_seasons (&self, levels, n_levels);
  steady_level (&self, levels, n_levels);

  return self;
}

double
plumb_outlook_get_level (const PlumbOutlook *self, guint months)
{
  return grow (self, months) + self->seasons[months % YEAR];
}

double
plumb_outlook_get_repeat (const PlumbOutlook *self, guint months)
{
  return grow (self, months) + self->last_seasons[months % YEAR];
}
