/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "stats/plumb-sums.h"

#include <math.h>

#include "base/plumb-parallel.h"
#include "stats/plumb-blocks.h"

/* Vectors are kept short: on few rows, folding wide ones into one sum costs more than they save. */
G_ALWAYS_INLINE static inline PlumbSums
sum_rows (const double *values, gsize n_rows, double origin)
{
  double count = 0, sum = 0, squares = 0;

#pragma omp simd simdlen(4) reduction(+ : count, sum, squares)
  for (gsize row = 0; row < n_rows; row++)
    {
      double value = values[row] - origin, known = isnan (value) ? 0 : value;

      count += isnan (value) ? 0.0 : 1.0;
      sum += known;
      squares += known * known;
    }

  return (PlumbSums){ count, sum, squares };
}

PLUMB_VECTORISED PlumbSums
plumb_sum (const double *values, gsize n_rows, double origin)
{
  return sum_rows (values, n_rows, origin);
}

/* Blocks may hold only a dozen rows, so that a call for each would cost as much as its sums. */
PLUMB_VECTORISED void
plumb_sum_blocks (const double *values,
                  gsize n_rows,
                  double origin,
                  guint n_blocks,
                  PlumbSums *blocks)
{
  gsize first = 0;

  for (guint block = 0; block < n_blocks; block++)
    {
      gsize end = plumb_block_start (block + 1, n_blocks, n_rows);

      blocks[block] = sum_rows (&values[first], end - first, origin);
      first = end;
    }
}

PLUMB_VECTORISED PlumbPairSums
plumb_sum_pairs (const double *x, const double *y, gsize n_rows, double x_origin, double y_origin)
{
  double count = 0, x_sum = 0, y_sum = 0, xx = 0, xy = 0, yy = 0;

#pragma omp simd reduction(+ : count, x_sum, y_sum, xx, xy, yy)
  for (gsize row = 0; row < n_rows; row++)
    {
      double u = x[row] - x_origin, v = y[row] - y_origin, both = u + v;

      u = isnan (both) ? 0 : u;
      v = isnan (both) ? 0 : v;
      count += isnan (both) ? 0.0 : 1.0;
      x_sum += u;
      y_sum += v;
      xx += u * u;
      xy += u * v;
      yy += v * v;
    }

  return (PlumbPairSums){ count, x_sum, y_sum, xx, xy, yy };
}

PLUMB_VECTORISED PlumbExtremes
plumb_find_extremes (const double *values, gsize n_rows)
{
  double min = INFINITY, max = -INFINITY;

#pragma omp simd reduction(min : min) reduction(max : max)
  for (gsize row = 0; row < n_rows; row++)
    {
      min = values[row] < min ? values[row] : min;
      max = values[row] > max ? values[row] : max;
    }

  return (PlumbExtremes){ min, max };
}

PlumbSummary
plumb_summarise (const double *values, gsize n_rows)
{
  PlumbExtremes extremes = plumb_find_extremes (values, n_rows);
  double middle = extremes.min / 2 + extremes.max / 2;
  PlumbSums sums;

  if (extremes.min > extremes.max)
    return (PlumbSummary){ 0, NAN, NAN, NAN, NAN };

  sums = plumb_sum (values, n_rows, isfinite (middle) ? middle : 0);

  return (PlumbSummary){
    .count = (gsize) sums.count,
    .min = extremes.min,
    .max = extremes.max,
    .mean = middle + sums.sum / sums.count,
    .deviation = sqrt (MAX (sums.squares - sums.sum * sums.sum / sums.count, 0) / sums.count),
  };
}
