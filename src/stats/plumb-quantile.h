/* SPDX-License-Identifier: GPL-3.0-or-later */

/* The quantile at a share from 0 to 1 is the value whose rank among the n that are not gaps is
 * nearest to share × (n − 1), counting from zero; a tie goes to the higher rank. So it is always
 * one of the values, and NaN only if there are none. */

#pragma once

#include <glib.h>

/* The share that gives the lower of two middle values, where 0.5 gives the higher. */
#define PLUMB_LOW_MEDIAN (0.5 - 1e-12)

double plumb_quantile (const double *values, gsize n_rows, double share);

/* Saves a copy by reordering @values. */
double plumb_quantile_in_place (double *values, gsize n_rows, double share);

/* Where a histogram reaches @share of its total, if each bin is filled evenly: 2.25 is a quarter of
 * the way through bin 2. NaN if it is empty. */
double plumb_histogram_quantile (const double *counts, guint n_bins, double share);
