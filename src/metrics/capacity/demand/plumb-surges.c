/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Finds the surges in a workload's history, such as sales, and pairs them up a year apart.
 *
 * Each day's peak is held against a high quantile of the eight weeks around it, so a surge may last
 * about a fortnight. Anything longer is left to the seasons. Takes O(days + surges²) time. */

#include "config.h"

#include "metrics/capacity/demand/plumb-surges.h"

#include <math.h>

#define MIN_HISTORY_DAYS 90
#define AROUND_DAYS 28
#define USUAL_SHARE 0.7
#define MIN_EXCESS 0.2
#define MIN_SCATTERS 2.5

/* A surge goes on over a quiet weekend. */
#define MAX_PAUSE_DAYS 2

/* A sale on the fourth Friday of a month comes after 52 weeks, and now and then after 53. */
#define SLACK_DAYS (PLUMB_DAYS_PER_WEEK + 1)

/* Of the logarithms of two factors that are taken for the same event. */
#define MAX_SIZE_RATIO 3

static double *
measure_excesses (const PlumbDays *days)
{
  double *excesses = g_new (double, days->n_days);
  double usual = NAN;

  for (int day = 0; day < (int) days->n_days; day++)
    {
      if (day % PLUMB_DAYS_PER_WEEK == 0)
        usual = plumb_days_get_quantile (days, day - AROUND_DAYS,
                                         day + PLUMB_DAYS_PER_WEEK + AROUND_DAYS, USUAL_SHARE);
      excesses[day] = days->peaks[day] - usual;
    }

  return excesses;
}

static PlumbSurge
measure_surge (const PlumbDays *days, const double *excesses, guint first_day, double threshold)
{
  PlumbSurge surge = { first_day, first_day + 1, .keeps_weekday = TRUE };
  guint first = first_day, end;
  double height = 0;

  for (guint day = first_day; day < MIN (surge.end_day + MAX_PAUSE_DAYS + 1, days->n_days); day++)
    if (excesses[day] > threshold)
      {
        surge.end_day = day + 1;
        height = fmax (height, excesses[day]);
      }

  while (!(excesses[first] >= height / 2))
    first++;
  for (end = surge.end_day; !(excesses[end - 1] >= height / 2);)
    end--;

  surge.date = days->first_date + (int) first;
  surge.n_days = end - first;
  surge.factor = exp (height);

  return surge;
}

/* Returns whether @later is @earlier come again, and notes that in both. */
static gboolean
pair_up (PlumbSurge *earlier, PlumbSurge *later)
{
  double ratio = log (later->factor) / log (earlier->factor);

  if (ABS (later->date - earlier->date - PLUMB_DAYS_PER_52_WEEKS) > SLACK_DAYS
      || ratio > MAX_SIZE_RATIO || ratio < 1.0 / MAX_SIZE_RATIO)
    return FALSE;

  earlier->is_yearly = later->is_yearly = TRUE;
  later->keeps_weekday = later->date != plumb_date_add_years (earlier->date, 1, FALSE);

  return TRUE;
}

/* The days that are still running may be the start of a new level, and no surge at all. */
static gboolean
is_running (const PlumbDays *days, const PlumbSurge *surge)
{
  return surge->end_day + MAX_PAUSE_DAYS > days->n_days;
}

static gboolean
is_foretold (const GArray *surges, const PlumbSurge *surge)
{
  for (guint i = 0; i < surges->len; i++)
    if (g_array_index (surges, PlumbSurge, i).next_date == surge->date)
      return TRUE;

  return FALSE;
}

static void
set_next_date (const PlumbDays *days, GArray *surges, guint index)
{
  PlumbSurge *surge = &g_array_index (surges, PlumbSurge, index);
  PlumbDate today = days->first_date + (int) days->n_days - 1;
  PlumbDate date = plumb_date_add_years (surge->date, 1, surge->keeps_weekday);

  for (guint i = index + 1; i < surges->len; i++)
    {
      PlumbSurge *later = &g_array_index (surges, PlumbSurge, i);

      if (!pair_up (surge, later))
        continue;

      /* Last year's tells how long and how high a running one gets. */
      if (later->date + (int) surge->n_days > today)
        surge->next_date = later->date;
      return;
    }

  if (surge->keeps_weekday && date + (int) surge->n_days <= today)
    date += PLUMB_DAYS_PER_WEEK;
  if (date + (int) surge->n_days > today && !is_foretold (surges, surge))
    surge->next_date = date;
}

GArray *
plumb_surges_remove (PlumbDays *days)
{
  GArray *surges = g_array_new (FALSE, FALSE, sizeof (PlumbSurge));
  double threshold = fmax (MIN_EXCESS, MIN_SCATTERS * days->scatter);
  g_autofree double *excesses = NULL;
  const PlumbSurge *last = NULL;

  if (days->n_days < MIN_HISTORY_DAYS)
    return surges;

  excesses = measure_excesses (days);
  for (guint day = 0; day < days->n_days; day++)
    if (excesses[day] > threshold && (last == NULL || day >= last->end_day))
      {
        PlumbSurge surge = measure_surge (days, excesses, day, threshold);

        g_array_append_val (surges, surge);
        last = &g_array_index (surges, PlumbSurge, surges->len - 1);
      }

  for (guint i = 0; i < surges->len; i++)
    set_next_date (days, surges, i);
  if (last != NULL && is_running (days, last) && !last->is_yearly)
    g_array_set_size (surges, surges->len - 1);

  for (guint i = 0; i < surges->len; i++)
    {
      const PlumbSurge *surge = &g_array_index (surges, PlumbSurge, i);

      for (guint day = surge->first_day; day < surge->end_day; day++)
        days->peaks[day] = days->means[day] = NAN;
    }

  return surges;
}
