/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "stats/plumb-vector.h"

#include <cblas.h>
#include <math.h>
#include <string.h>

#include "base/plumb-parallel.h"

#define CACHED_ROWS 2048

gsize
plumb_skip_gaps (const double *values, gsize row, gsize n_rows)
{
  while (row < n_rows && isnan (values[row]))
    row++;

  return row;
}

double
plumb_find_first_value (const double *values, gsize n_rows)
{
  gsize row = plumb_skip_gaps (values, 0, n_rows);

  return row < n_rows ? values[row] : NAN;
}

gsize
plumb_drop_gaps (const double *values, gsize n_rows, double *kept)
{
  gsize n_kept = 0;

  for (gsize row = 0; row < n_rows; row++)
    if (!isnan (values[row]))
      kept[n_kept++] = values[row];

  return n_kept;
}

double
plumb_dot (const double *a, const double *b, gsize n_rows)
{
  return cblas_ddot ((blasint) n_rows, a, 1, b, 1);
}

PLUMB_VECTORISED void
plumb_combine (const double *columns,
               const double *weights,
               gsize n_columns,
               gsize n_rows,
               double *sums)
{
  for (gsize first = 0; first < n_rows; first += CACHED_ROWS)
    {
      gsize end = MIN (first + CACHED_ROWS, n_rows);

      memset (&sums[first], 0, (end - first) * sizeof (double));
      for (gsize j = 0; j < n_columns; j++)
        {
          double weight = weights[j];

#pragma omp simd
          for (gsize row = first; row < end; row++)
            sums[row] += weight * columns[j * n_rows + row];
        }
    }
}
