/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "metrics/relations/fit/plumb-clean-ups.h"

#include <math.h>

/* A clean-up is this many times the mean change from one window to the next. */
#define MIN_CHANGES 6

/* All of these windows before it lie above all of those after it, which no spike does. */
#define N_WINDOWS 3

static double
measure_mean_change (const double *values, guint n_rows, guint window)
{
  double sum = 0, count = 0;

  for (guint row = window; row < n_rows; row += window)
    {
      double change = fabs (values[row] - values[row - window]);

      sum += isnan (change) ? 0 : change;
      count += !isnan (change);
    }

  return sum / count;
}

static double
measure_lasting_fall (const double *values, guint n_rows, guint window, guint first, guint end)
{
  double before = INFINITY, after = -INFINITY;

  for (guint i = 0; i < N_WINDOWS; i++)
    {
      before = fmin (before, first >= i * window ? values[first - i * window] : NAN);
      after = fmax (after, end + i * window < n_rows ? values[end + i * window] : NAN);
    }

  return before - after;
}

GArray *
plumb_clean_ups_find (const PlumbTable *table, const double *values)
{
  GArray *clean_ups = g_array_new (FALSE, FALSE, sizeof (PlumbCleanUp));
  guint window = table->window_rows, n_rows = table->n_rows;
  double least = MIN_CHANGES * measure_mean_change (values, n_rows, window);

  for (guint first = 0, next = 0; next < n_rows; next++)
    {
      /* Averaging spreads a fall over a window of rows. */
      guint end = MIN (next + window - 1, n_rows - 1);

      if (isnan (values[next]))
        continue;

      if (values[next] < values[first] && values[first] - values[end] > least
          && measure_lasting_fall (values, n_rows, window, first, end) > least)
        {
          while (end + 1 < n_rows && values[end] - values[end + 1] > least / MIN_CHANGES / window)
            end++;
          g_array_append_vals (
              clean_ups, &(PlumbCleanUp){ first, end, values[first], values[first] - values[end] },
              1);
          next = end;
        }
      first = next;
    }

  return clean_ups;
}

double *
plumb_clean_ups_undo (const GArray *clean_ups, const double *values, guint n_rows)
{
  double *undone = g_new (double, n_rows);
  guint n_left = clean_ups->len;
  double cleaned = 0;

  for (guint row = n_rows; row-- > 0;)
    {
      const PlumbCleanUp *last =
          n_left > 0 ? &g_array_index (clean_ups, PlumbCleanUp, n_left - 1) : NULL;

      undone[row] = last != NULL && row > last->first_row && row < last->end_row
                        ? NAN
                        : values[row] - cleaned;
      if (last != NULL && row == last->first_row + 1)
        {
          cleaned += last->size;
          n_left--;
        }
    }

  return undone;
}
