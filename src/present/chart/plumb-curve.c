/* SPDX-License-Identifier: GPL-3.0-or-later */

/* The extremes of a stretch of n values take O(n / BLOCK + BLOCK) steps, so a frame reads only a
 * small share of a long series. A stretch of gaps has an empty range. */

#include "config.h"

#include "present/chart/plumb-curve.h"

#define BLOCK 32

static void
scan (PlumbRange *range, const double *values, gsize first, gsize end)
{
  for (gsize i = first; i < end; i++)
    plumb_range_widen (range, values[i], values[i]);
}

PlumbCurve *
plumb_curve_new (const PlumbPositions *positions, const double *values)
{
  PlumbCurve *self = g_new (PlumbCurve, 1);
  gsize length = positions->length;

  self->length = length;
  self->x = g_memdup2 (positions->x, length * sizeof (double));
  self->start = positions->start;
  self->step = positions->step;

  self->y = g_new (double, length);
  for (gsize i = 0; i < length; i++)
    self->y[i] = isfinite (values[i]) ? values[i] : NAN;

  self->blocks = g_new (PlumbRange, length / BLOCK);
  for (gsize i = 0; i < length / BLOCK; i++)
    {
      PlumbRange range = PLUMB_EMPTY_RANGE;

      scan (&range, self->y, i * BLOCK, (i + 1) * BLOCK);
      self->blocks[i] = range;
    }

  return self;
}

void
plumb_curve_free (PlumbCurve *self)
{
  g_free (self->x);
  g_free (self->y);
  g_free (self->blocks);
  g_free (self);
}

gsize
plumb_curve_search (const PlumbCurve *self, double x)
{
  gsize low = 0, high = self->length;

  while (low < high)
    {
      gsize middle = low + (high - low) / 2;

      if (plumb_curve_get_x (self, middle) < x)
        low = middle + 1;
      else
        high = middle;
    }

  return low;
}

PlumbRange
plumb_curve_get_extremes (const PlumbCurve *self, gsize first, gsize end)
{
  PlumbRange range = PLUMB_EMPTY_RANGE;
  gsize first_block = (first + BLOCK - 1) / BLOCK, end_block = end / BLOCK;

  if (first_block >= end_block)
    {
      scan (&range, self->y, first, end);
      return range;
    }

  scan (&range, self->y, first, first_block * BLOCK);
  for (gsize i = first_block; i < end_block; i++)
    plumb_range_widen (&range, self->blocks[i].from, self->blocks[i].to);
  scan (&range, self->y, end_block * BLOCK, end);

  return range;
}

void
plumb_curve_find_visible (const PlumbCurve *self, PlumbRange range, gsize *first, gsize *end)
{
  gsize inside = plumb_curve_search (self, range.from);
  gsize beyond = plumb_curve_search (self, range.to);

  *first = inside > 0 ? inside - 1 : 0;
  *end = MIN (beyond + 1, self->length);

  if (inside == self->length || (beyond == 0 && plumb_curve_get_x (self, 0) > range.to))
    *end = *first;
}
