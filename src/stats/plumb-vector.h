/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Arrays of doubles. Throughout stats/, a NaN is a gap: a row that has no value. */

#pragma once

#include <glib.h>

/* The first row from @row on that is not a gap, or @n_rows if there is none. */
gsize plumb_skip_gaps (const double *values, gsize row, gsize n_rows);

/* The first value that is not a gap, or NaN if there is none. */
double plumb_find_first_value (const double *values, gsize n_rows);

/* Copies the @values that are not gaps to @kept, which may be the same array, and counts them. */
gsize plumb_drop_gaps (const double *values, gsize n_rows, double *kept);

/* The dot product, which is NaN if either array has a gap. */
double plumb_dot (const double *a, const double *b, gsize n_rows);

/* Writes to @sums the weighted sum of @columns, which lie one after the other. */
void plumb_combine (const double *columns,
                    const double *weights,
                    gsize n_columns,
                    gsize n_rows,
                    double *sums);
