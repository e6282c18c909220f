/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "metrics/relations/fit/plumb-basis.h"

/* One value for each given metric, as the terms of a basis. */
typedef struct
{
  double values[PLUMB_MAX_WORKLOADS];
  double terms[PLUMB_MAX_TERMS];
  double mismatch; /* The share by which the values contradict how the metrics always moved. */
  gboolean is_seen;
} PlumbLoad;

void plumb_basis_locate (const PlumbBasis *self, const double *values, PlumbLoad *load);

/* Moves @self the given @share of the way to @other. */
void plumb_load_blend (PlumbLoad *self, const PlumbLoad *other, double share);

/* Turns the coefficients of the terms into a weight for each given metric. Returns the intercept.
 */
double plumb_basis_get_weights (const PlumbBasis *self,
                                const double *coefficients,
                                double *weights);

/* Whether the given metric at @position moved apart from the others, so that its weight has a
 * meaning of its own. */
gboolean plumb_basis_is_separable (const PlumbBasis *self, guint position);
