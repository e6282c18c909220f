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

typedef struct
{
  /* The share of the variance that lies between blocks. It is high if few rows are independent. */
  double share;
  gboolean drifts;
} PlumbWander;

PlumbSpread plumb_robust_measure_spread (const double *values, guint n_rows);

/* The usual root mean square of @residuals. Also says how they wander, unless @wander is NULL. */
double plumb_robust_measure_scale (const double *residuals, guint n_rows, PlumbWander *wander);

/* Fits y = intercept + weight × x, leaving out the blocks that disagree with the rest. @x_centre
 * and @y_centre need only be near the values; they keep a large offset from costing digits. */
gboolean plumb_robust_fit_line (const double *x,
                                const double *y,
                                guint n_rows,
                                double x_centre,
                                double y_centre,
                                double *intercept,
                                double *weight);
