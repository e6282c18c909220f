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
 * - Soon after a shift, what the relation was before it.
 * - For a queue, the doubt about its utilisation and its pole.
 *
 * Takes O(terms²) time. */

#include "config.h"

#include "metrics/relations/fit/plumb-fit-private.h"

#include <math.h>

#include "metrics/relations/plumb-prediction.h"
#include "metrics/relations/plumb-relation-private.h"

#define BEND_REACH 1.1

/* A queue is overloaded from this share of its pole on. */
#define FULL_SHARE 0.99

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

/* The square of the margin of the fitted value itself, in standard units. */
static double
square_line_margin (const PlumbFit *self, guint n_terms, const PlumbLoad *load, double fitted)
{
  return square_margin (self, n_terms, load->terms) + pow (self->doubt * fitted, 2)
         + pow (self->hidden_slope * MAX (self->direction * fitted - self->busy_level, 0), 2);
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

  return sqrt (MAX (widened, grown) + square_line_margin (self, n_terms, load, fitted))
         + load->mismatch * size;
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

/* The shift may pass, or may prove to be in proportion to the load. */
static void
cover_earlier_period (const PlumbFit *self, const PlumbLoad *load, PlumbEstimate *estimate)
{
  const PlumbOnset *onset = &self->relation->parts->onset;
  const double margin = estimate->high - estimate->value;
  double before = plumb_relation_evaluate (self->relation->parts->earlier, load->values);
  double scaled = onset->before > 0 ? before * onset->after / onset->before : before;

  estimate->low = fmax (fmin (estimate->low, fmin (before, scaled) - margin), self->floor);
  estimate->high = fmax (estimate->high, fmax (before, scaled) + margin);
}

/* A task adds to the load of its own hours, which need not be the peak's. */
static double
find_worst_hour (const PlumbFit *self, const PlumbBasis *basis, const PlumbEstimate *estimate)
{
  double worst = MAX (estimate->high, estimate->value + self->spike);
  double weights[PLUMB_MAX_WORKLOADS];

  for (guint i = 0; self->tasks != NULL && i < self->tasks->len; i++)
    {
      const PlumbRecurrence *task = &self->tasks->tasks[i];
      double idle = plumb_fit_get_weights (self, basis, weights);

      worst = fmax (worst, idle + task->load_share * (estimate->high - idle) + task->peak);
    }

  return worst;
}

static PlumbEstimate
estimate_directly (const PlumbFit *self, const PlumbBasis *basis, const PlumbLoad *load)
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
  if (self->is_brief)
    cover_earlier_period (self, load, &estimate);
  estimate.cautious = find_worst_hour (self, basis, &estimate);

  return estimate;
}

static PlumbEstimate
estimate_wait (const PlumbQueue *queue, double utilisation)
{
  double stretch = 1 / (1 - fmin (utilisation / queue->pole, FULL_SHARE));
  PlumbLoad load;

  plumb_basis_locate (queue->basis, &stretch, &load);

  return estimate_directly (&queue->fit, queue->basis, &load);
}

/* The utilisation is within @margin of the one given. Up to the busiest that was seen, the other
 * weights make up for a pole that is off. */
static PlumbEstimate
estimate_queue (const PlumbQueue *queue, double utilisation, double margin)
{
  const double beyond = fmax (utilisation - queue->busiest, 0) / (queue->pole - queue->busiest);
  PlumbEstimate estimate, high;

  if (utilisation >= FULL_SHARE * queue->pole)
    return (PlumbEstimate){ PLUMB_OUTCOME_OVERLOADED, NAN, NAN, NAN, NAN };

  margin = hypot (margin, beyond * queue->pole_margin);
  estimate = estimate_wait (queue, utilisation);
  high = estimate_wait (queue, utilisation + margin);
  estimate.low = estimate_wait (queue, utilisation - margin).low;
  estimate.high = high.high;
  estimate.cautious = high.cautious;

  return estimate;
}

/* The scatter of single rows is in the latency's own range, so that of the utilisation is left out.
 */
static PlumbEstimate
estimate_through_queue (const PlumbQueue *queue, const PlumbBasis *basis, const PlumbLoad *load)
{
  const PlumbFit *resource = queue->resource;
  PlumbEstimate used;
  double fitted;

  if (resource->outcome == PLUMB_OUTCOME_GIVEN)
    return estimate_queue (queue, load->values[plumb_basis_find_given (basis, queue->metric)], 0);

  used = estimate_directly (resource, basis, load);
  if (isnan (used.value))
    return used;

  fitted = (used.value - resource->mean) / resource->deviation;

  return estimate_queue (
      queue, used.value,
      resource->is_brief || resource->shape == PLUMB_SHAPE_CURVED
          ? fmax (used.high - used.value, used.value - used.low)
          : resource->deviation
                * sqrt (square_line_margin (resource, basis->n_terms, load, fitted)));
}

PlumbEstimate
plumb_fit_estimate (const PlumbFit *self, const PlumbBasis *basis, const PlumbLoad *load)
{
  return self->queue != NULL ? estimate_through_queue (self->queue, basis, load)
                             : estimate_directly (self, basis, load);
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
  PlumbEstimate estimate = estimate_queue (self->queue, utilisation, 0);

  if (estimate.outcome == PLUMB_OUTCOME_OVERLOADED)
    estimate.value = estimate.low = estimate.high = estimate.cautious = INFINITY;

  return estimate;
}

double
plumb_fit_find_utilisation (const PlumbFit *self, double latency)
{
  const double utilisation = plumb_relation_invert (self->relation, latency);

  return utilisation >= 0 ? fmin (utilisation, FULL_SHARE * self->queue->pole) : NAN;
}
