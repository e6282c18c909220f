/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "stats/plumb-statistics.h"

#include <gsl/gsl_statistics_double.h>
#include <math.h>
#include <string.h>

#include "base/plumb-parallel.h"

#define SINGULAR_SHARE 1e-11
#define CACHED_ROWS 2048

gsize
plumb_drop_gaps (const double *values, gsize n_values, double *kept)
{
  gsize n_kept = 0;

  for (gsize i = 0; i < n_values; i++)
    if (!isnan (values[i]))
      kept[n_kept++] = values[i];

  return n_kept;
}

static void
swap (double *a, double *b)
{
  double kept = *a;

  *a = *b;
  *b = kept;
}

double
plumb_quantile_in_place (double *values, gsize n_values, double share)
{
  if (n_values == 0)
    return NAN;

  return gsl_stats_select (values, 1, n_values, (gsize) round (share * (n_values - 1)));
}

double
plumb_quantile (const double *values, gsize n_values, double share)
{
  g_autofree double *kept = g_new (double, n_values);

  return plumb_quantile_in_place (kept, plumb_drop_gaps (values, n_values, kept), share);
}

PLUMB_VECTORISED static double
add_up (const double *values, gsize n_values)
{
  double sum = 0;

#pragma omp simd reduction(+ : sum)
  for (gsize i = 0; i < n_values; i++)
    sum += values[i];

  return sum;
}

/* The lag-one formula misses a slow drift under white noise, and batch means miss a memory that
 * is longer than a batch, so the smaller answer counts. */
PLUMB_VECTORISED double
plumb_effective_sample_size (double *values, gsize n_values)
{
  gsize n = n_values, batch = (gsize) sqrt (n);
  double mean, squares, memory, batch_squares = 0;

  if (n < 3)
    return n;

  mean = add_up (values, n) / n;
#pragma omp simd
  for (gsize i = 0; i < n; i++)
    values[i] -= mean;

  squares = plumb_dot (values, values, n);
  if (squares == 0)
    return n;

  for (gsize first = 0; first < n; first += batch)
    batch_squares += pow (add_up (&values[first], MIN (batch, n - first)), 2);
  memory = fmax (plumb_dot (values, values + 1, n - 1) / squares, 0);

  return fmax (n * fmin ((1 - memory) / (1 + memory), squares / batch_squares), 1);
}

PLUMB_VECTORISED double
plumb_dot (const double *a, const double *b, gsize length)
{
  double sum = 0;

#pragma omp simd reduction(+ : sum)
  for (gsize i = 0; i < length; i++)
    sum += a[i] * b[i];

  return sum;
}

PLUMB_VECTORISED void
plumb_combine (const double *columns,
               const double *weights,
               gsize n_columns,
               gsize length,
               double *sums)
{
  for (gsize first = 0; first < length; first += CACHED_ROWS)
    {
      gsize end = MIN (first + CACHED_ROWS, length);

      memset (&sums[first], 0, (end - first) * sizeof (double));
      for (gsize j = 0; j < n_columns; j++)
        {
          double weight = weights[j];

#pragma omp simd
          for (gsize i = first; i < end; i++)
            sums[i] += weight * columns[j * length + i];
        }
    }
}

void
plumb_solve_small (double *matrix, double *vector, guint size)
{
  double negligible = 0;

  for (guint i = 0; i < size; i++)
    negligible = MAX (negligible, SINGULAR_SHARE * fabs (matrix[i * size + i]));

  for (guint column = 0; column < size; column++)
    {
      double *top = &matrix[column * size];
      guint pivot = column;

      for (guint row = column + 1; row < size; row++)
        if (fabs (matrix[row * size + column]) > fabs (matrix[pivot * size + column]))
          pivot = row;
      if (fabs (matrix[pivot * size + column]) <= negligible)
        continue;

      for (guint i = column; i < size; i++)
        swap (&top[i], &matrix[pivot * size + i]);
      swap (&vector[column], &vector[pivot]);

      for (guint row = column + 1; row < size; row++)
        {
          double factor = matrix[row * size + column] / top[column];

          for (guint i = column; i < size; i++)
            matrix[row * size + i] -= factor * top[i];
          vector[row] -= factor * vector[column];
        }
    }

  for (guint row = size; row-- > 0;)
    {
      const double *equation = &matrix[row * size];

      for (guint i = row + 1; i < size; i++)
        vector[row] -= equation[i] * vector[i];
      vector[row] = fabs (equation[row]) > negligible ? vector[row] / equation[row] : 0;
    }
}
