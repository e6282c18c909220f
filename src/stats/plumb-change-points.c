/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Changes in the mean by optimal partitioning: the best division of the first n values is the best
 * one of some earlier prefix and one more run. Unlike splitting in two again and again, it finds a
 * short bump in a long series. Takes O(values²) time, so callers pass the means of blocks. */

#include "config.h"

#include "stats/plumb-change-points.h"

#include <math.h>

#include "stats/plumb-quantile.h"

#define MEDIAN_WIDTH 5

void
plumb_smooth_by_medians (const double *values, guint n_values, double *smooth)
{
  const guint width = MIN (MEDIAN_WIDTH, n_values);

  for (guint i = 0; i < n_values; i++)
    smooth[i] =
        plumb_quantile (&values[MIN (i - MIN (i, MEDIAN_WIDTH / 2), n_values - width)], width, 0.5);
}

/* Sets @last_starts[n] to where the last run starts in the best division of the first n values. The
 * squares of the values are the same in every division, so the costs leave them out. */
static void
partition (const double *sums, guint n_values, double penalty, guint *last_starts)
{
  g_autofree double *costs = g_new0 (double, n_values + 1);

  for (guint end = 1; end <= n_values; end++)
    {
      double least = INFINITY;

      last_starts[end] = 0;
      for (guint start = 0; start < end; start++)
        {
          double sum = sums[end] - sums[start], cost = costs[start] - sum * sum / (end - start);

          if (cost < least)
            {
              least = cost;
              last_starts[end] = start;
            }
        }
      costs[end] = least + penalty;
    }
}

guint
plumb_find_change_points (const double *values,
                          guint n_values,
                          double penalty,
                          guint max_changes,
                          guint *starts)
{
  g_autofree double *sums = g_new0 (double, n_values + 1);
  g_autofree guint *last_starts = g_new0 (guint, n_values + 1);
  guint n_changes;

  g_return_val_if_fail (penalty > 0, 0);

  for (guint i = 0; i < n_values; i++)
    sums[i + 1] = sums[i] + values[i] - values[0];

  do
    {
      partition (sums, n_values, penalty, last_starts);
      n_changes = 0;
      for (guint start = last_starts[n_values]; start > 0; start = last_starts[start])
        n_changes++;
      penalty *= 2;
    }
  while (n_changes > max_changes);

  for (guint i = n_changes, start = last_starts[n_values]; i > 0; start = last_starts[start])
    starts[--i] = start;

  return n_changes;
}
