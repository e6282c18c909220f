/* SPDX-License-Identifier: GPL-3.0-or-later */

/* What a fit says at a load, and the 95% range of that for one row of the table. The range joins:
 *
 * - The scatter around the fit. It grows as it did from the usual rows to the busiest quarter, and
 *   at least in proportion to the estimate.
 * - The uncertainty of the coefficients, and any disagreement between the slopes of levels and of
 *   changes.
 * - Beyond the busy rows, a slope that is off by as much as the scatter could hide. Costs are never
 *   quite constant, and more rows do not make them so.
 * - Any curve that the data hints at, on its side.
 *
 * Takes O(terms²) time. */

#include "config.h"

#include "metrics/relations/fit/plumb-fit.h"

#include <math.h>

#define BEND_REACH 1.1

static double
square_margin (const PlumbFit *self, guint n_terms, const double *terms)
{
  double square = 0;

  for (gsize i = 0; i < n_terms; i++)
    {
      const double *row = &self->margins[i * n_terms];
      double sum = row[i] * terms[i] / 2;

      for (gsize j = 0; j < i; j++)
        sum += row[j] * terms[j];
      square += 2 * sum * terms[i];
    }

  return MAX (square, 0);
}

static double
get_scatter (const PlumbFit *self, double level)
{
  return self->scatter + self->widening * MAX (level - self->bend.centre, 0);
}

/* Half the width of the range around @fitted, in standard units. */
static double
get_margin (const PlumbFit *self, guint n_terms, const PlumbLoad *load, double fitted)
{
  double size = fabs (self->mean / self->deviation + fitted);
  double level = self->direction * fitted;
  double widened = pow (get_scatter (self, level), 2);
  double grown = pow (get_scatter (self, MIN (level, self->busy_level)), 2)
                 * plumb_fit_get_scatter_growth (self, fitted);
  double squares = MAX (widened, grown);

  squares += square_margin (self, n_terms, load->terms);
  squares += pow (self->doubt * fitted, 2);
  squares += pow (self->hidden_slope * MAX (level - self->busy_level, 0), 2);

  return sqrt (squares) + load->mismatch * size;
}

static double
restore_unit (const PlumbFit *self, double standard)
{
  return MAX (self->mean + self->deviation * standard, self->floor);
}

/* How far the truth lies from the line at @level, if the curve that the data hints at goes on. */
static double
get_curve (const PlumbFit *self, double level)
{
  double distance = level - self->bend.centre;

  if (self->shape == PLUMB_SHAPE_CURVED)
    return self->bend.curvature * distance * distance / 2;

  return self->bend.tilt * MAX (level - self->bend.top, 0);
}

/* The margin on the side to which the curve turns. One that flattens does not turn back. */
static double
add_curve (const PlumbFit *self, double level, double margin, double curve)
{
  double both = sqrt (margin * margin + curve * curve);

  if (self->direction * curve > 0 || level <= self->bend.top)
    return both;

  return MIN (both, MAX (margin, level - self->bend.top + 2 * self->scatter));
}

PlumbEstimate
plumb_fit_estimate (const PlumbFit *self, const PlumbBasis *basis, const PlumbLoad *load)
{
  PlumbEstimate estimate = { self->outcome, NAN, NAN, NAN, NAN };
  const PlumbBend *bend = &self->bend;
  double fitted = 0, level, margin, curve = 0;

  if (self->outcome != PLUMB_OUTCOME_FOLLOWS)
    return estimate;

  for (guint i = 0; i < basis->n_terms; i++)
    fitted += self->coefficients[i] * load->terms[i];
  level = self->direction * fitted;

  if (!load->is_seen)
    estimate.outcome = PLUMB_OUTCOME_UNSEEN_MIX;
  else if (!plumb_fit_is_bent (self))
    curve = get_curve (self, level);
  else if (level - bend->centre > BEND_REACH * (bend->top - bend->centre))
    estimate.outcome = PLUMB_OUTCOME_BEYOND_BEND;
  else
    fitted = plumb_bend_evaluate (bend, level);
  if (estimate.outcome != PLUMB_OUTCOME_FOLLOWS)
    return estimate;

  margin = get_margin (self, basis->n_terms, load, fitted);
  estimate.value = restore_unit (self, fitted);
  estimate.low =
      restore_unit (self, fitted - (curve < 0 ? add_curve (self, level, margin, curve) : margin));
  estimate.high =
      restore_unit (self, fitted + (curve > 0 ? add_curve (self, level, margin, curve) : margin));
  estimate.cautious = MAX (estimate.high, estimate.value + self->spike);

  return estimate;
}

double
plumb_fit_get_weights (const PlumbFit *self, const PlumbBasis *basis, double *weights)
{
  double intercept = plumb_basis_get_weights (basis, self->coefficients, weights);

  for (guint i = 0; i < basis->n_given; i++)
    weights[i] *= self->deviation;

  return self->mean + self->deviation * intercept;
}

double
plumb_fit_get_weight_margin (const PlumbFit *self, const PlumbBasis *basis, guint position)
{
  double step[PLUMB_MAX_TERMS] = { 0 };

  for (guint j = 0; j + 1 < basis->n_terms; j++)
    step[j + 1] = basis->directions[j][position] / basis->spread[j] / basis->deviation[position];

  return self->deviation * sqrt (square_margin (self, basis->n_terms, step));
}

PlumbEstimate
plumb_fit_estimate_at_utilisation (const PlumbFit *self, double utilisation)
{
  double value = utilisation < self->pole
                     ? self->wait + self->service / (1 - utilisation / self->pole)
                     : INFINITY;

  return (PlumbEstimate){ self->outcome, value, value, value, value };
}

double
plumb_fit_find_utilisation (const PlumbFit *self, double latency)
{
  return latency >= self->wait + self->service
             ? self->pole * (1 - self->service / (latency - self->wait))
             : NAN;
}
