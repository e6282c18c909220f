/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "metrics/relations/fit/plumb-basis.h"

/* The sums from which one metric is regressed on the terms of a basis. */
typedef struct _PlumbRegression PlumbRegression;

/* @values has one for each of the basis's rows; those that are NaN are left out. @scratch has room
 * for as many. */
PlumbRegression *plumb_regression_new (const PlumbBasis *basis,
                                       const double *values,
                                       double *scratch);
void plumb_regression_free (PlumbRegression *self);

void plumb_regression_solve_least_squares (const PlumbRegression *self, double *coefficients);

/* Corrects for noise in the given metrics. For terms t, the 95% margin of t · @coefficients is the
 * root of t · @margins · t. Fails if the values lie in too few blocks of rows. */
gboolean plumb_regression_solve (const PlumbRegression *self,
                                 double *coefficients,
                                 double *margins);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PlumbRegression, plumb_regression_free)
