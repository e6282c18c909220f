/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <glib.h>

#define PLUMB_N_TIME_BLOCKS 20

/* What is usual for a series, judged so that an outage in it counts for nothing. Every member is
 * NaN for a series that is all gaps. */
typedef struct
{
  double centre;
  double deviation; /* About the centre. */
  double low, high; /* The range outside outages. */
  gboolean drifts;  /* It wanders off, so that its level says nothing about later ones. */
} PlumbSpread;

/* The greatest sizes that residuals keep up for more than a window of rows. */
typedef struct
{
  double usual;   /* Outside outages. */
  double highest; /* Of all. */
  guint block;    /* Where that is. */
} PlumbExcursion;

typedef struct
{
  /* Of the variance, that lies between blocks: high where few rows are independent. */
  double share;
  gboolean drifts;
} PlumbWander;

static inline guint
plumb_block_get_start (guint block, guint n_rows)
{
  return (guint) ((guint64) block * n_rows / PLUMB_N_TIME_BLOCKS);
}

/* The value that the share @rank of @values lies below, leaving out NaN. Reorders @values. */
double plumb_select_rank (double *values, guint n_values, double rank);

/* NaN if all are. */
double plumb_find_first_value (const double *values, guint n_rows);

PlumbSpread plumb_blocks_measure_spread (const double *values, guint n_rows);

/* The usual root mean square of @residuals. */
double plumb_blocks_measure_scale (const double *residuals, guint n_rows);

/* The same, and how they wander. */
double plumb_blocks_measure_residuals (const double *residuals, guint n_rows, PlumbWander *wander);

PlumbExcursion plumb_blocks_measure_peak (const double *residuals, guint n_rows, guint window_rows);

/* Fits y = intercept + weight × x, leaving out the blocks that disagree with the rest. @x_centre
 * and @y_centre need only be near the values; they keep a large offset from costing digits. */
gboolean plumb_blocks_fit_line (const double *x,
                                const double *y,
                                guint n_rows,
                                double x_centre,
                                double y_centre,
                                double *intercept,
                                double *weight);
