/* SPDX-License-Identifier: GPL-3.0-or-later */

/* The sweep operator (Goodnight, “A tutorial on the SWEEP operator”, 1979): one step of
 * Gauss–Jordan elimination, in place. Every linear system here is solved with it.
 *
 * Take a symmetric n × n matrix of sums of products whose last variable is the response. Once a set
 * of variables is swept, the last column holds their least-squares weights, and the last corner the
 * residual sum of squares. Sweeping a variable again takes it out of the fit, which stepwise
 * selection needs and GSL's factorisations do not offer. The systems are also tiny and come by the
 * million, so that a call into GSL would cost more than the work. A sweep takes O(n²) time. */

#pragma once

#include <glib.h>

/* Sweeps a row-major matrix of any shape, but leaves the columns before @first_column stale. */
G_ALWAYS_INLINE static inline void
plumb_sweep_columns (double *matrix,
                     gsize n_rows,
                     gsize n_columns,
                     gsize first_column,
                     gsize variable)
{
  double *pivot_row = matrix + variable * n_columns;
  double reciprocal = 1 / pivot_row[variable];

  for (gsize j = first_column; j < n_columns; j++)
    pivot_row[j] *= reciprocal;

  for (gsize i = 0; i < n_rows; i++)
    {
      double *row = matrix + i * n_columns;
      double factor = row[variable];

      if (i == variable)
        continue;

      for (gsize j = first_column; j < n_columns; j++)
        row[j] -= factor * pivot_row[j];
      row[variable] = -factor * reciprocal;
    }

  pivot_row[variable] = reciprocal;
}

static inline void
plumb_sweep (double *matrix, gsize n, gsize variable)
{
  plumb_sweep_columns (matrix, n, n, 0, variable);
}

/* Sweeps a variable into the fit, unless those already in it leave no more than @min_squares of its
 * sum of squares: its weight would then be mostly rounding. */
static inline gboolean
plumb_sweep_in (double *matrix, gsize n, gsize variable, double min_squares)
{
  if (!(matrix[variable * n + variable] > min_squares))
    return FALSE;

  plumb_sweep (matrix, n, variable);

  return TRUE;
}

/* The least-squares weight of a swept variable. */
static inline double
plumb_sweep_get_weight (const double *matrix, gsize n, gsize variable)
{
  return matrix[variable * n + n - 1];
}

/* The residual sum of squares. */
static inline double
plumb_sweep_get_error (const double *matrix, gsize n)
{
  return MAX (matrix[n * n - 1], 0);
}

/* By how much the residual sum of squares would rise without a swept variable. */
static inline double
plumb_sweep_get_loss (const double *matrix, gsize n, gsize variable)
{
  double weight = plumb_sweep_get_weight (matrix, n, variable);

  return weight * weight / matrix[variable * n + variable];
}

/* Solves @n equations that need not be symmetric, and spoils them. Each row of @equations has @n
 * coefficients and then the right-hand side. An unknown that they leave open becomes zero. */
void plumb_solve (double *equations, gsize n, double *solution);
