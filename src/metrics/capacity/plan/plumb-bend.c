/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Segmented regression with one knot. Sums over evenly spaced bins of the level give the least
 * squares fit for every candidate knot at once, in O(rows) time. Knots in the lowest third are not
 * tried: what a metric does when idle says little about growth. */

#include "config.h"

#include "metrics/capacity/plan/plumb-bend.h"

#include <math.h>

#include "base/plumb-parallel.h"

#define N_BINS 24
#define N_LANES 4
#define FIRST_KNOT (N_BINS / 3)

/* Sums of the level x and the value y. */
typedef struct
{
  double n, x, xx, y, xy;
} Sums;

static void
add_sums (Sums *self, const Sums *other)
{
  self->n += other->n;
  self->x += other->x;
  self->xx += other->xx;
  self->y += other->y;
  self->xy += other->xy;
}

/* Adds the hinge h = max (x − knot, 0) to the straight @line, if that beats the knot in @self. */
static void
try_knot (PlumbBend *self, const PlumbBend *line, const Sums *all, const Sums *above, double knot)
{
  double x_squares = all->xx - all->x * line->centre;
  double h = above->x - knot * above->n;
  double hx = above->xx - knot * above->x;
  double hy = above->xy - knot * above->y;
  double h_slope = (hx - h * line->centre) / x_squares;
  double h_squares = hx - knot * h - h * h / all->n - h_slope * h_slope * x_squares;
  double h_errors = hy - line->intercept * h - line->slope * hx;
  double change = h_errors / h_squares;

  /* With only two distinct levels, the hinge is the line over again. */
  if (!(h_squares > 1e-9 * x_squares) || change * h_errors <= self->gain)
    return;

  self->gain = change * h_errors;
  self->knot = knot;
  self->slope_change = change;
  self->slope = line->slope - change * h_slope;
  self->intercept = line->intercept - change * (h / all->n - h_slope * line->centre);
  self->curvature = change / (above->x / above->n - (all->x - above->x) / (all->n - above->n));
}

PLUMB_VECTORISED static void
find_span (double direction,
           const double *fitted,
           const double *values,
           gsize n_rows,
           double *bottom,
           double *top)
{
  double least = INFINITY, most = -INFINITY;

#pragma omp simd reduction(min : least) reduction(max : most)
  for (gsize i = 0; i < n_rows; i++)
    {
      double level = direction * fitted[i];
      double low = isnan (values[i]) ? INFINITY : level,
             high = isnan (values[i]) ? -INFINITY : level;

      least = MIN (least, low);
      most = MAX (most, high);
    }

  *bottom = least;
  *top = most;
}

PLUMB_VECTORISED void
plumb_bend_fit (PlumbBend *self,
                double direction,
                const double *fitted,
                const double *values,
                guint n_rows,
                guint min_rows)
{
  Sums lanes[N_LANES][N_BINS + 1] = { 0 }, *bins = lanes[0], all = { 0 }, above;
  double bottom, top, bins_per_level;
  PlumbBend line = { 0 }, centred;

  find_span (direction, fitted, values, n_rows, &bottom, &top);

  *self = line;
  if (!(top - bottom > 1e-12))
    return;

  bins_per_level = N_BINS / (top - bottom);

  /* Neighbouring rows mostly share a bin, and in one lane each would wait for the one before. */
  for (guint i = 0; i < n_rows; i++)
    {
      double x = direction * fitted[i], y = values[i];

      if (!isnan (y))
        add_sums (&lanes[i % N_LANES][(int) ((x - bottom) * bins_per_level)],
                  &(Sums){ 1, x, x * x, y, x * y });
    }
  for (guint bin = 0; bin <= N_BINS; bin++)
    {
      for (guint lane = 1; lane < N_LANES; lane++)
        add_sums (&bins[bin], &lanes[lane][bin]);
      add_sums (&all, &bins[bin]);
    }

  line.centre = all.x / all.n;
  line.top = line.knot = top;
  line.slope = (all.xy - line.centre * all.y) / (all.xx - line.centre * all.x);
  line.intercept = all.y / all.n - line.slope * line.centre;
  *self = line;

  above = bins[N_BINS];
  centred = line;
  for (guint bin = N_BINS - 1; bin > 0; bin--)
    {
      double knot = bottom + bin / bins_per_level;

      add_sums (&above, &bins[bin]);
      if (above.n < min_rows || all.n - above.n < min_rows)
        continue;

      if (bin >= FIRST_KNOT)
        try_knot (self, &line, &all, &above, knot);
      if (knot <= line.centre && centred.gain == 0)
        try_knot (&centred, &line, &all, &above, knot);
    }

  self->tilt = centred.slope_change;
}
