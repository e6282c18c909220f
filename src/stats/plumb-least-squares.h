/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Least squares from sums of products, by sweeping the normal equations.
 *
 * Sums can be added and subtracted, so one pass over the rows serves every fit on a subset of their
 * blocks, whereas GSL's fits read the rows each time. The price is precision: the condition number
 * is squared. Sums about an origin near the values, and the refusal of nearly dependent inputs,
 * keep that in bounds; docs/statistics.md gives the digits attained.
 *
 * These functions are inlined so that the compiler unrolls them for pairs, of which there can be
 * many millions. */

#pragma once

#include <math.h>
#include <string.h>

#include "stats/plumb-sums.h"
#include "stats/plumb-sweep.h"

/* Each input of a fit must have this share of its sum of squares to itself. */
#define PLUMB_MIN_OWN_SHARE 1e-9

/* y = intercept + slope × x, where x and y are distances from the origins of the sums. */
typedef struct
{
  double intercept, slope;
  double explained; /* The share of y's sum of squares, R². */
} PlumbLineFit;

/* @products is an n × n matrix over the constant 1, the inputs and the response, in that order.
 * Fills @swept, which the plumb_sweep_get functions read, and sets @variation to the response's sum
 * of squares about its mean. Fails if there are no rows, or an input adds nothing to the others. */
G_ALWAYS_INLINE static inline gboolean
plumb_least_squares_fit (const double *products, gsize n, double *swept, double *variation)
{
  memcpy (swept, products, n * n * sizeof (double));
  if (!plumb_sweep_in (swept, n, 0, 0))
    return FALSE;

  *variation = plumb_sweep_get_error (swept, n);
  for (gsize i = 1; i < n - 1; i++)
    if (!plumb_sweep_in (swept, n, i, PLUMB_MIN_OWN_SHARE * products[i * n + i]))
      return FALSE;

  return TRUE;
}

/* The sum of squared errors that the fit in @swept makes on the rows behind other @products. */
G_ALWAYS_INLINE static inline double
plumb_least_squares_measure_error (const double *swept, gsize n, const double *products)
{
  double error = 0;

  for (gsize i = 0; i < n; i++)
    {
      double product = -products[i * n + n - 1];

      for (gsize j = 0; j < n - 1; j++)
        product += plumb_sweep_get_weight (swept, n, j) * products[i * n + j];
      error += i < n - 1 ? plumb_sweep_get_weight (swept, n, i) * product : -product;
    }

  return MAX (error, 0);
}

/* Every member is NaN if x never changes. */
PlumbLineFit plumb_line_fit (const PlumbPairSums *sums);

/* The same without an intercept, so that R² is a share of y's squares about its origin. */
PlumbLineFit plumb_line_fit_through_origin (const PlumbPairSums *sums);

/* The sum of squared errors that the line makes on the rows behind other @sums. */
static inline double
plumb_line_fit_measure_error (const PlumbLineFit *self, const PlumbPairSums *sums)
{
  const double a = self->intercept, b = self->slope;

  return fabs (sums->yy + b * b * sums->xx + a * a * sums->count
               - 2 * (b * sums->xy + a * sums->y - a * b * sums->x));
}
