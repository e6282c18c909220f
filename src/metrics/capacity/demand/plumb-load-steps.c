/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Finds steps in a workload's level, so that they are not taken for growth.
 *
 * A day's jump is the median by which the week from it on differs from the week before, weekday by
 * weekday. It is a step if it stands far out from the usual scatter, if the fortnights and the
 * eight weeks around it differ by about as much, and if nothing like it happened a year before or
 * after. A ramp, a holiday and the start of a season each fail one of these. Takes O(days) time. */

#include "config.h"

#include "metrics/capacity/demand/plumb-load-steps.h"

#include <math.h>

#include "stats/plumb-quantile.h"
#include "stats/plumb-sums.h"

#define MIN_SIZE 0.15
#define MIN_SCATTERS 4
#define MIN_AGREEMENT 0.7
#define NEAR_DAYS 14
#define FAR_DAYS 56

/* A fall may be a holiday, so it has to last longer than one. A rise counts after a week. */
#define MIN_FALL_DAYS 28

typedef struct
{
  double median;
  double mean; /* Unlike the median, it is largest on the very day of the step. */
} Jump;

static Jump
measure_jump (const PlumbDays *days, int day)
{
  double changes[PLUMB_DAYS_PER_WEEK], mean;

  if (day < PLUMB_DAYS_PER_WEEK || day + PLUMB_DAYS_PER_WEEK > (int) days->n_days)
    return (Jump){ NAN, NAN };

  for (int i = 0; i < PLUMB_DAYS_PER_WEEK; i++)
    changes[i] = days->peaks[day + i] - days->peaks[day + i - PLUMB_DAYS_PER_WEEK];
  mean = plumb_mean (changes, PLUMB_DAYS_PER_WEEK);

  return (Jump){ plumb_quantile_in_place (changes, PLUMB_DAYS_PER_WEEK, 0.5), mean };
}

static gboolean
is_sharpest (const PlumbDays *days, int day, Jump jump)
{
  for (int other = day - PLUMB_DAYS_PER_WEEK + 1; other < day + PLUMB_DAYS_PER_WEEK; other++)
    {
      double share = measure_jump (days, other).mean / jump.mean;

      if (share > 1 || (share == 1 && other < day))
        return FALSE;
    }

  return TRUE;
}

static gboolean
lasts (const PlumbDays *days, int day, double size, int span)
{
  double share = (plumb_days_get_quantile (days, day, day + span, 0.5)
                  - plumb_days_get_quantile (days, day - span, day, 0.5))
                 / size;

  return share > MIN_AGREEMENT && share < 1 / MIN_AGREEMENT;
}

static gboolean
has_like_near (const PlumbDays *days, int day, double size)
{
  for (int other = day - NEAR_DAYS; other <= day + NEAR_DAYS; other++)
    if (measure_jump (days, other).median / size > 0.5)
      return TRUE;

  return FALSE;
}

static gboolean
is_step (const PlumbDays *days, int day, Jump jump)
{
  return fabs (jump.median) > fmax (MIN_SIZE, MIN_SCATTERS * days->scatter)
         && (jump.median > 0 || day + MIN_FALL_DAYS <= (int) days->n_days)
         && is_sharpest (days, day, jump) && lasts (days, day, jump.median, NEAR_DAYS)
         && lasts (days, day, jump.median, FAR_DAYS)
         && !has_like_near (days, day - PLUMB_DAYS_PER_52_WEEKS, jump.median)
         && !has_like_near (days, day + PLUMB_DAYS_PER_52_WEEKS, jump.median);
}

GArray *
plumb_load_steps_remove (PlumbDays *days)
{
  GArray *steps = g_array_new (FALSE, FALSE, sizeof (PlumbLoadStep));

  for (int day = 0; day < (int) days->n_days; day++)
    {
      Jump jump = measure_jump (days, day);

      if (!is_step (days, day, jump))
        continue;

      g_array_append_vals (steps, &(PlumbLoadStep){ day, jump.median }, 1);
      for (int earlier = 0; earlier < day; earlier++)
        {
          days->peaks[earlier] += jump.median;
          days->means[earlier] += jump.median;
        }
    }

  return steps;
}
