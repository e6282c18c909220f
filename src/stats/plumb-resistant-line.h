/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <glib.h>

#define PLUMB_MAX_RESISTANT_POINTS 512

typedef struct
{
  double intercept, slope;
  double deviation; /* Of the points that agree with the line. */
} PlumbResistantLine;

/* The line that most of the points agree with, wherever the rest lie. There must be from one to
 * PLUMB_MAX_RESISTANT_POINTS, without gaps. It is level if x never changes. */
PlumbResistantLine plumb_resistant_line_fit (const double *x, const double *y, guint n_points);

static inline double
plumb_resistant_line_evaluate (const PlumbResistantLine *self, double x)
{
  return self->intercept + self->slope * x;
}
