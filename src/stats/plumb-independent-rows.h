/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Neighbouring rows of a time series repeat each other, so a test of significance must count fewer
 * than there are. The count is also called the effective sample size. */

#pragma once

#include <glib.h>

/* How many independent values would tell as much about the mean as these do: at least one, if there
 * are any. Spoils @values. */
double plumb_count_independent_rows (double *values, gsize n_rows);

/* How many independent rows would tell as much about the correlation of @a and @b, which have mean
 * zero, no gaps, and no memory beyond @n_lags. */
double plumb_count_independent_products (const double *a,
                                         const double *b,
                                         gsize n_rows,
                                         gsize n_lags);

/* How many normal values would spread their variance over as many rows as these do. A series that
 * is flat but for five spikes has about five. @mean and @deviation are those of the values. */
double plumb_count_informative_rows (const double *values,
                                     gsize n_rows,
                                     double mean,
                                     double deviation);
