/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "stats/plumb-least-squares.h"

static const PlumbLineFit no_line = { NAN, NAN, NAN };

PlumbLineFit
plumb_line_fit (const PlumbPairSums *sums)
{
  const double products[3][3] = {
    { sums->count, sums->x, sums->y },
    { sums->x, sums->xx, sums->xy },
    { sums->y, sums->xy, sums->yy },
  };
  double swept[3 * 3], variation;

  if (!plumb_least_squares_fit ((const double *) products, 3, swept, &variation))
    return no_line;

  return (PlumbLineFit){ plumb_sweep_get_weight (swept, 3, 0), plumb_sweep_get_weight (swept, 3, 1),
                         plumb_sweep_get_loss (swept, 3, 1) / variation };
}

PlumbLineFit
plumb_line_fit_through_origin (const PlumbPairSums *sums)
{
  double swept[2 * 2] = { sums->xx, sums->xy, sums->xy, sums->yy };

  if (!plumb_sweep_in (swept, 2, 0, 0))
    return no_line;

  return (PlumbLineFit){ 0, plumb_sweep_get_weight (swept, 2, 0),
                         plumb_sweep_get_loss (swept, 2, 0) / sums->yy };
}
