/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <glib.h>

/* Copies the @values that are not NaN to @kept, which may be the same array, and counts them. */
gsize plumb_drop_gaps (const double *values, gsize n_values, double *kept);

/* The quantile of the @n_values that are not NaN, or NaN if there are none. */
double plumb_quantile (const double *values, gsize n_values, double share);

/* The same for values without gaps, which it reorders. */
double plumb_quantile_in_place (double *values, gsize n_values, double share);

/* How many independent values would tell as much about the mean as these do, which have no gaps.
 * It takes their mean off them. */
double plumb_effective_sample_size (double *values, gsize n_values);

double plumb_dot (const double *a, const double *b, gsize length);

/* Writes to @sums the weighted sum of @columns, which lie one after the other. */
void plumb_combine (const double *columns,
                    const double *weights,
                    gsize n_columns,
                    gsize length,
                    double *sums);

/* Solves @matrix · x = @vector into @vector, and spoils the row-major @matrix. An unknown that the
 * equations leave open becomes zero. For the tiny systems that are solved by the hundred thousand,
 * where a call into LAPACK costs more than the work. */
void plumb_solve_small (double *matrix, double *vector, guint size);
