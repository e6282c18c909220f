/* SPDX-License-Identifier: GPL-3.0-or-later */

/* The sweep operator (Goodnight, 1979), on a symmetric n × n matrix of sums of products whose last
 * variable is the response. With a set of variables swept, the last column holds their
 * least-squares weights, and the last corner the residual sum of squares. Sweeping a variable again
 * takes it out of the fit, which is what stepwise selection needs and a factorisation does not
 * offer. O(n²). */

#pragma once

#include <glib.h>

static inline void
plumb_sweep (double *matrix, gsize n, gsize variable)
{
  double *pivot_row = matrix + variable * n;
  double reciprocal = 1 / pivot_row[variable];

  for (gsize j = 0; j < n; j++)
    pivot_row[j] *= reciprocal;

  for (gsize i = 0; i < n; i++)
    {
      double *row = matrix + i * n;
      double factor = row[variable];

      if (i == variable)
        continue;

      for (gsize j = 0; j < n; j++)
        row[j] -= factor * pivot_row[j];
      row[variable] = -factor * reciprocal;
    }

  pivot_row[variable] = reciprocal;
}

/* By how much the residual sum of squares would rise without a swept variable. */
static inline double
plumb_sweep_get_loss (const double *matrix, gsize n, gsize variable)
{
  double weight = matrix[variable * n + n - 1];

  return weight * weight / matrix[variable * n + variable];
}
