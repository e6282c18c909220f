/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Sums over the rows that are not gaps. GSL's statistics know no gaps.
 *
 * Each value is taken as its distance from an origin, which need only lie near the values. That
 * keeps a large offset from costing digits when a variance is later found by subtraction. */

#pragma once

#include <glib.h>

typedef struct
{
  double count, sum, squares;
} PlumbSums;

/* The sums of two series, over the rows in which both have a value. */
typedef struct
{
  double count, x, y, xx, xy, yy;
} PlumbPairSums;

typedef struct
{
  double min, max;
} PlumbExtremes;

/* All but the count are NaN if there are no values. */
typedef struct
{
  gsize count;
  double min, max, mean;
  double deviation; /* The root of the mean square about the mean: it divides by n, not n − 1. */
} PlumbSummary;

PlumbSums plumb_sum (const double *values, gsize n_rows, double origin);

/* The same for each of @n_blocks, as plumb_block_start() cuts them. */
void plumb_sum_blocks (const double *values,
                       gsize n_rows,
                       double origin,
                       guint n_blocks,
                       PlumbSums *blocks);

PlumbPairSums plumb_sum_pairs (const double *x,
                               const double *y,
                               gsize n_rows,
                               double x_origin,
                               double y_origin);

/* Without values, the minimum is +∞ and the maximum −∞. */
PlumbExtremes plumb_find_extremes (const double *values, gsize n_rows);

/* Finds its own origin. The deviation overflows if the values are more than 1e150 apart. */
PlumbSummary plumb_summarise (const double *values, gsize n_rows);

/* NaN if there are no values. */
static inline double
plumb_mean (const double *values, gsize n_rows)
{
  PlumbSums sums = plumb_sum (values, n_rows, 0);

  return sums.sum / sums.count;
}

/* Both must have the same origins. */
static inline void
plumb_pair_sums_add (PlumbPairSums *self, const PlumbPairSums *other)
{
  self->count += other->count;
  self->x += other->x;
  self->y += other->y;
  self->xx += other->xx;
  self->xy += other->xy;
  self->yy += other->yy;
}
