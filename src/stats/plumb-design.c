/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "stats/plumb-design.h"

#include <math.h>
#include <string.h>

#include "base/plumb-parallel.h"
#include "stats/plumb-blocks.h"
#include "stats/plumb-sums.h"

/* Small enough that all columns stay in the first-level cache. */
#define CHUNK_ROWS 256

/* A row's sum over the columns is NaN exactly if the row is incomplete. */
PLUMB_VECTORISED static gsize
count_complete (const PlumbDesign *self, gsize first_row, gsize n_rows)
{
  const gsize last = self->n_columns - 1;
  const double *earlier = self->columns[0].values + first_row;
  const double *values = self->columns[last].values + first_row;
  double sums[CHUNK_ROWS];
  gsize count = 0;

  for (gsize i = 1; i < last; i++, earlier = sums)
    {
#pragma omp simd
      for (gsize row = 0; row < n_rows; row++)
        sums[row] = earlier[row] + self->columns[i].values[first_row + row];
    }

#pragma omp simd reduction(+ : count)
  for (gsize row = 0; row < n_rows; row++)
    count += !isnan (earlier[row] + values[row]);

  return count;
}

/* The row after the next @n_complete complete ones from @row on, of which there must be so many. */
static gsize
skip_complete (const PlumbDesign *self, gsize row, gsize n_complete)
{
  while (n_complete > 0 && self->has_gaps)
    {
      gsize n_rows = MIN (n_complete, CHUNK_ROWS);

      n_complete -= count_complete (self, row, n_rows);
      row += n_rows;
    }

  return row + n_complete;
}

void
plumb_design_cut (const PlumbDesign *self, guint n_blocks, gsize *starts)
{
  gsize n_complete = self->has_gaps ? 0 : self->n_rows, n_passed = 0;

  for (gsize row = 0; self->has_gaps && row < self->n_rows; row += CHUNK_ROWS)
    n_complete += count_complete (self, row, MIN (CHUNK_ROWS, self->n_rows - row));

  starts[0] = 0;
  for (guint block = 1; block <= n_blocks; block++)
    {
      gsize n_before = plumb_block_start (block, n_blocks, n_complete);

      starts[block] = skip_complete (self, starts[block - 1], n_before - n_passed);
      n_passed = n_before;
    }
}

/* Incomplete rows become zero in every column, the constant included, and so add nothing. */
PLUMB_VECTORISED static void
add_chunk (const PlumbDesign *self, gsize first_row, gsize n_rows, double *products)
{
  const gsize n = self->n_columns + 1;
  _Alignas(64) double chunk[PLUMB_MAX_DESIGN_COLUMNS + 1][CHUNK_ROWS];

#pragma omp simd
  for (gsize row = 0; row < n_rows; row++)
    chunk[0][row] = 1;

  for (gsize i = 0; self->has_gaps && i < self->n_columns; i++)
    {
      const double *values = self->columns[i].values + first_row;

#pragma omp simd
      for (gsize row = 0; row < n_rows; row++)
        chunk[0][row] = isnan (values[row]) ? 0 : chunk[0][row];
    }

  for (gsize i = 0; i < self->n_columns; i++)
    {
      const double *values = self->columns[i].values + first_row;
      double mean = self->columns[i].mean, scale = 1 / self->columns[i].deviation;

#pragma omp simd
      for (gsize row = 0; row < n_rows; row++)
        {
          double standardised = (values[row] - mean) * scale;

          chunk[i + 1][row] = chunk[0][row] != 0 ? standardised : 0;
        }
    }

  for (gsize i = 0; i < n; i++)
    for (gsize j = 0; j <= i; j++)
      {
        double sum = 0;

#pragma omp simd reduction(+ : sum) simdlen(16)
        for (gsize row = 0; row < n_rows; row++)
          sum += chunk[i][row] * chunk[j][row];

        products[j * n + i] = products[i * n + j] += sum;
      }
}

/* The sums of a pair all fit in registers, so it needs no chunks. */
static void
sum_pair (const PlumbDesignColumn *x,
          const PlumbDesignColumn *y,
          gsize first_row,
          gsize n_rows,
          double *products)
{
  const PlumbPairSums sums =
      plumb_sum_pairs (x->values + first_row, y->values + first_row, n_rows, x->mean, y->mean);
  const double x_scale = 1 / x->deviation, y_scale = 1 / y->deviation;

  products[0] = sums.count;
  products[1] = products[3] = sums.x * x_scale;
  products[2] = products[6] = sums.y * y_scale;
  products[4] = sums.xx * x_scale * x_scale;
  products[5] = products[7] = sums.xy * x_scale * y_scale;
  products[8] = sums.yy * y_scale * y_scale;
}

void
plumb_design_sum_products (const PlumbDesign *self,
                           gsize first_row,
                           gsize end_row,
                           double *products)
{
  const gsize n = self->n_columns + 1;

  if (self->n_columns == 2)
    {
      sum_pair (&self->columns[0], &self->columns[1], first_row, end_row - first_row, products);
      return;
    }

  memset (products, 0, n * n * sizeof (double));
  for (gsize row = first_row; row < end_row; row += CHUNK_ROWS)
    add_chunk (self, row, MIN (CHUNK_ROWS, end_row - row), products);
}
