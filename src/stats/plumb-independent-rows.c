/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "stats/plumb-independent-rows.h"

#include <math.h>

#include "base/plumb-parallel.h"
#include "stats/plumb-vector.h"

/* For normal values, Kish's count of their products is about this share of their number. */
#define KISH_SHARE 0.33

PLUMB_VECTORISED static double
add_up (const double *values, gsize n_rows)
{
  double sum = 0;

#pragma omp simd reduction(+ : sum)
  for (gsize row = 0; row < n_rows; row++)
    sum += values[row];

  return sum;
}

/* With a lag-one autocorrelation r, n rows are worth n (1 − r) / (1 + r), but that misses a slow
 * drift under white noise. The scatter of the means of batches of √n rows shows such a drift, but
 * misses a memory that is longer than a batch. So the smaller answer counts. Takes O(rows) time. */
PLUMB_VECTORISED double
plumb_count_independent_rows (double *values, gsize n_rows)
{
  gsize n = plumb_drop_gaps (values, n_rows, values), batch = (gsize) sqrt (n);
  double mean, squares, memory, batch_squares = 0;

  if (n < 3)
    return n;

  mean = add_up (values, n) / n;
#pragma omp simd
  for (gsize row = 0; row < n; row++)
    values[row] -= mean;

  squares = plumb_dot (values, values, n);
  if (squares == 0)
    return n;

  for (gsize first = 0; first < n; first += batch)
    batch_squares += pow (add_up (&values[first], MIN (batch, n - first)), 2);
  memory = fmax (plumb_dot (values, values + 1, n - 1) / squares, 0);

  return fmax (n * fmin ((1 - memory) / (1 + memory), squares / batch_squares), 1);
}

/* By Bartlett's formula, the variance of a correlation grows with the products of the two series'
 * autocorrelations. Kish's count, (Σ w)² / Σ w² with the sizes of the products as weights, also
 * discounts a correlation that rests on a few large rows. Takes O(rows × lags) time. */
PLUMB_VECTORISED double
plumb_count_independent_products (const double *a, const double *b, gsize n_rows, gsize n_lags)
{
  const double squares = plumb_dot (a, a, n_rows) * plumb_dot (b, b, n_rows);
  double inflation = 1, sizes = 0, size_squares = 0;

  for (gsize lag = 1; lag <= MIN (n_lags, n_rows / 4); lag++)
    inflation +=
        2 * plumb_dot (a, a + lag, n_rows - lag) * plumb_dot (b, b + lag, n_rows - lag) / squares;

#pragma omp simd reduction(+ : sizes, size_squares)
  for (gsize row = 0; row < n_rows; row++)
    {
      double size = fabs (a[row] * b[row]);

      sizes += size;
      size_squares += size * size;
    }

  return fmin (n_rows, sizes * sizes / size_squares / KISH_SHARE) / fmax (inflation, 1);
}

/* (Σ z²)² / Σ z⁴ is n over the kurtosis. That counts spikes rightly, but only a third of normal
 * values, so 2 is taken off the kurtosis. Takes O(rows) time. */
PLUMB_VECTORISED double
plumb_count_informative_rows (const double *values, gsize n_rows, double mean, double deviation)
{
  const double scale = 1 / deviation;
  double n = 0, fourth_powers = 0;

#pragma omp simd reduction(+ : n, fourth_powers)
  for (gsize row = 0; row < n_rows; row++)
    {
      double z = (values[row] - mean) * scale;

      n += isnan (z) ? 0.0 : 1.0;
      fourth_powers += isnan (z) ? 0.0 : z * z * z * z;
    }

  return n / fmax (fourth_powers / n - 2, 1);
}
