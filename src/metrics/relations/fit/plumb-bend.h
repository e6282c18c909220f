/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <glib.h>

/* Two straight lines that meet at a knot: a metric against its level, which is its straight fit
 * with the sign chosen so that it rises with load. */
typedef struct
{
  double intercept;
  double slope;
  double knot;
  double slope_change; /* Above the knot. Zero where there are too few rows to tell. */
  double curvature;    /* Of a parabola that turns as much. */
  double tilt;         /* The slope change if the knot were at the centre. */
  double gain;         /* By how much the knot lowers the sum of squared errors. */
  double centre, top;  /* The mean and the highest level. */
} PlumbBend;

/* Fits the rows where @values has no gap, with at least @min_rows on either side of the knot. The
 * level is @direction × @fitted. */
void plumb_bend_fit (PlumbBend *self,
                     double direction,
                     const double *fitted,
                     const double *values,
                     guint n_rows,
                     guint min_rows);

static inline double
plumb_bend_evaluate (const PlumbBend *self, double level)
{
  return self->intercept + self->slope * level + self->slope_change * MAX (level - self->knot, 0);
}
