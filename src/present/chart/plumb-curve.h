/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <glib.h>
#include <math.h>

typedef struct
{
  double from, to;
} PlumbRange;

/* Where values lie along the x axis, in rising order. */
typedef struct
{
  gsize length;
  const double *x; /* If NULL, they are evenly spaced by the next two. */
  double start;
  double step;
} PlumbPositions;

/* Nothing lies in it, and widening it by a value gives just that value. */
#define PLUMB_EMPTY_RANGE ((PlumbRange){ INFINITY, -INFINITY })

/* Values along an axis, indexed so that the extremes of any stretch are found quickly. */
typedef struct
{
  gsize length;
  double *x; /* NULL where evenly spaced. */
  double start;
  double step;
  double *y;          /* Finite, or NaN. */
  PlumbRange *blocks; /* The extremes of each block of values. */
} PlumbCurve;

PlumbCurve *plumb_curve_new (const PlumbPositions *positions, const double *values);
void plumb_curve_free (PlumbCurve *self);

/* The first point at or after @x; the length if there is none. */
gsize plumb_curve_search (const PlumbCurve *self, double x);

/* The least and greatest of the values from @first up to, but without, @end. */
PlumbRange plumb_curve_get_extremes (const PlumbCurve *self, gsize first, gsize end);

/* The points within @range and their neighbour on each side, to which a line leads. */
void plumb_curve_find_visible (const PlumbCurve *self, PlumbRange range, gsize *first, gsize *end);

static inline double
plumb_curve_get_x (const PlumbCurve *self, gsize index)
{
  return self->x != NULL ? self->x[index] : self->start + index * self->step;
}

static inline gboolean
plumb_range_is_empty (PlumbRange self)
{
  return !(self.from <= self.to);
}

/* Ignores NaN. */
static inline void
plumb_range_widen (PlumbRange *self, double from, double to)
{
  self->from = from < self->from ? from : self->from;
  self->to = to > self->to ? to : self->to;
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PlumbCurve, plumb_curve_free)
