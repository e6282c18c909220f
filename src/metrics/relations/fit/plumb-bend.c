/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Segmented regression with one knot. Sums over evenly spaced bins of the level give the least
 * squares fit for every candidate knot at once, in O(rows) time. Knots in the lowest third are not
 * tried: what a metric does when idle says little about growth. */

#include "config.h"

#include "metrics/relations/fit/plumb-bend.h"

#include <math.h>

#include "base/plumb-parallel.h"
#include "stats/plumb-least-squares.h"

#define N_BINS 24
#define N_LANES 4
#define FIRST_KNOT (N_BINS / 3)

/* The variables of the fit. The hinge is max (level − knot, 0). */
enum
{
  CONSTANT,
  LEVEL,
  HINGE,
  VALUE,
  N_VARIABLES,
};

/* Takes the fit with a hinge at @knot, if it beats the one in @self. In the sums, x is the level.
 */
static void
try_knot (PlumbBend *self, const PlumbPairSums *all, const PlumbPairSums *above, double knot)
{
  const double h = above->x - knot * above->count, hx = above->xx - knot * above->x;
  const double hy = above->xy - knot * above->y;
  const double products[N_VARIABLES][N_VARIABLES] = {
    { all->count, all->x, h, all->y },
    { all->x, all->xx, hx, all->xy },
    { h, hx, hx - knot * h, hy },
    { all->y, all->xy, hy, all->yy },
  };
  double swept[N_VARIABLES * N_VARIABLES], variation;

  /* The fit fails if there are only two distinct levels: the hinge is then the line over again. */
  if (!plumb_least_squares_fit ((const double *) products, N_VARIABLES, swept, &variation)
      || plumb_sweep_get_loss (swept, N_VARIABLES, HINGE) <= self->gain)
    return;

  self->gain = plumb_sweep_get_loss (swept, N_VARIABLES, HINGE);
  self->knot = knot;
  self->intercept = plumb_sweep_get_weight (swept, N_VARIABLES, CONSTANT);
  self->slope = plumb_sweep_get_weight (swept, N_VARIABLES, LEVEL);
  self->slope_change = plumb_sweep_get_weight (swept, N_VARIABLES, HINGE);
  self->curvature = self->slope_change
                    / (above->x / above->count - (all->x - above->x) / (all->count - above->count));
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
  PlumbPairSums lanes[N_LANES][N_BINS + 1] = { 0 }, *bins = lanes[0], all = { 0 }, above;
  double bottom, top, bins_per_level;
  PlumbLineFit line;
  PlumbBend centred;

  find_span (direction, fitted, values, n_rows, &bottom, &top);

  *self = (PlumbBend){ 0 };
  if (!(top - bottom > 1e-12))
    return;

  bins_per_level = N_BINS / (top - bottom);

  /* Neighbouring rows mostly share a bin, and in one lane each would wait for the one before. */
  for (guint i = 0; i < n_rows; i++)
    {
      double x = direction * fitted[i], y = values[i];

      if (!isnan (y))
        plumb_pair_sums_add (&lanes[i % N_LANES][(int) ((x - bottom) * bins_per_level)],
                             &(PlumbPairSums){ 1, x, y, x * x, x * y, y * y });
    }
  for (guint bin = 0; bin <= N_BINS; bin++)
    {
      for (guint lane = 1; lane < N_LANES; lane++)
        plumb_pair_sums_add (&bins[bin], &lanes[lane][bin]);
      plumb_pair_sums_add (&all, &bins[bin]);
    }

  line = plumb_line_fit (&all);
  if (isnan (line.slope))
    return;

  *self = centred = (PlumbBend){ line.intercept, line.slope, .knot = top,
                                 .centre = all.x / all.count, .top = top };

  above = bins[N_BINS];
  for (guint bin = N_BINS - 1; bin > 0; bin--)
    {
      double knot = bottom + bin / bins_per_level;

      plumb_pair_sums_add (&above, &bins[bin]);
      if (above.count < min_rows || all.count - above.count < min_rows)
        continue;

      if (bin >= FIRST_KNOT)
        try_knot (self, &all, &above, knot);
      if (knot <= self->centre && centred.gain == 0)
        try_knot (&centred, &all, &above, knot);
    }

  self->tilt = centred.slope_change;
}
