/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Finds steps in a workload's level, so that they are not taken for growth.
 *
 * A day's jump is the median by which the week from it on differs from the week before, weekday by
 * weekday. It is a step if the fortnights and the months around it differ by about as much, and if
 * nothing like it happened a year before or after. A ramp, a holiday and the start of a season each
 * fail one of these. It must also stand far out from the usual scatter, or less far if the level is
 * flat on both sides. Takes O(days) time. */

#include "config.h"

#include "metrics/capacity/demand/plumb-load-steps.h"

#include <math.h>

#include "stats/plumb-quantile.h"
#include "stats/plumb-sums.h"

#define MIN_SIZE 0.15
#define CLEAR_SCATTERS 4
#define MIN_SCATTERS 1.5

/* The spans on each side that are compared, and how much of the step each must show. */
#define NEAR_DAYS 14
#define FAR_DAYS 56
#define MIN_AGREEMENT 0.7
#define SEASON_DAYS 120
#define MIN_SEASON_AGREEMENT 0.4

/* The most by which a flat level moves in four weeks, as a share of the step. */
#define MAX_FLAT_SHARE 0.25

#define FOUR_WEEKS_DAYS 28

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

/* By how much the @span days from @day on lie above those before. */
static double
measure_change (const PlumbDays *days, int day, int span)
{
  return plumb_days_get_quantile (days, day, day + span, 0.5)
         - plumb_days_get_quantile (days, day - span, day, 0.5);
}

static gboolean
lasts (const PlumbDays *days, int day, double size)
{
  double near = measure_change (days, day, NEAR_DAYS) / size;
  double far = measure_change (days, day, FAR_DAYS) / size;

  return fmin (near, far) > MIN_AGREEMENT && fmax (near, far) < 1 / MIN_AGREEMENT
         && measure_change (days, day, SEASON_DAYS) / size > MIN_SEASON_AGREEMENT;
}

/* Weeks that the history does not have count as flat. */
static gboolean
is_flat_around (const PlumbDays *days, int day, double size)
{
  double before = measure_change (days, day - FOUR_WEEKS_DAYS, FOUR_WEEKS_DAYS);
  double after = measure_change (days, day + FOUR_WEEKS_DAYS, FOUR_WEEKS_DAYS);

  return day + FOUR_WEEKS_DAYS <= (int) days->n_days
         && !(fmax (fabs (before), fabs (after)) > MAX_FLAT_SHARE * fabs (size));
}

static gboolean
has_like_near (const PlumbDays *days, int day, double size)
{
  for (int other = day - NEAR_DAYS; other <= day + NEAR_DAYS; other++)
    if (measure_change (days, other, NEAR_DAYS) / size > 0.5)
      return TRUE;

  return FALSE;
}

/* The size of the step at @day, or 0 for none. */
static double
measure_step (const PlumbDays *days, int day, double jump)
{
  gboolean is_clear = fabs (jump) > CLEAR_SCATTERS * days->scatter;
  double size = is_clear ? jump : measure_change (days, day, FOUR_WEEKS_DAYS);

  return fabs (size) > fmax (MIN_SIZE, MIN_SCATTERS * days->scatter) && lasts (days, day, size)
                 && (is_clear || is_flat_around (days, day, size))
                 && !has_like_near (days, day - PLUMB_DAYS_PER_52_WEEKS, size)
                 && !has_like_near (days, day + PLUMB_DAYS_PER_52_WEEKS, size)
             ? size
             : 0;
}

static void
remove_holiday (PlumbDays *days, int first, double jump)
{
  days->holiday = MIN (days->holiday, (guint) first);
  for (int day = first; day < (int) days->n_days; day++)
    if (days->peaks[day]
            - days->peaks[first - PLUMB_DAYS_PER_WEEK + (day - first) % PLUMB_DAYS_PER_WEEK]
        < jump / 2)
      days->peaks[day] = days->means[day] = NAN;
}

GArray *
plumb_load_steps_remove (PlumbDays *days)
{
  GArray *steps = g_array_new (FALSE, FALSE, sizeof (PlumbLoadStep));
  int n_days = (int) days->n_days;

  /* In the last week there is no telling on which day a jump is sharpest. */
  for (int day = 0; day + PLUMB_DAYS_PER_WEEK < n_days; day++)
    {
      Jump jump = measure_jump (days, day);
      double size;

      if (!(fabs (jump.median) > fmax (MIN_SIZE, MIN_SCATTERS * days->scatter))
          || !is_sharpest (days, day, jump) || (size = measure_step (days, day, jump.median)) == 0)
        continue;

      /* A fall counts only once it has lasted longer than a holiday. */
      if (size < 0 && day + FOUR_WEEKS_DAYS > n_days)
        {
          remove_holiday (days, day, size);
          continue;
        }

      g_array_append_vals (steps, &(PlumbLoadStep){ day, size }, 1);
      for (int earlier = 0; earlier < day; earlier++)
        {
          days->peaks[earlier] += size;
          days->means[earlier] += size;
        }
    }

  return steps;
}
