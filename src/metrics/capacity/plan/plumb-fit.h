/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "metrics/capacity/demand/plumb-drift.h"
#include "metrics/capacity/plan/plumb-basis.h"
#include "metrics/capacity/plan/plumb-bend.h"

/* Why a metric has an estimate, or has none. */
typedef enum
{
  PLUMB_OUTCOME_GIVEN,
  PLUMB_OUTCOME_FOLLOWS,
  PLUMB_OUTCOME_BEYOND_BEND,
  PLUMB_OUTCOME_UNSEEN_MIX,
  PLUMB_OUTCOME_FILLS,
  PLUMB_OUTCOME_UNRELATED,
  PLUMB_OUTCOME_CONSTANT,
  PLUMB_OUTCOME_TOO_FEW,
  PLUMB_OUTCOME_ENDED,
  PLUMB_OUTCOME_NEGATIVE, /* Only of a resource's need. The metric itself may have an estimate. */
} PlumbOutcome;

typedef enum
{
  PLUMB_SHAPE_STRAIGHT,
  PLUMB_SHAPE_CURVED, /* Slightly: the line is extended, and the range covers the curve. */
  PLUMB_SHAPE_SATURATING,
  PLUMB_SHAPE_STEEPENING,
} PlumbShape;

typedef struct
{
  PlumbOutcome outcome;
  double value, low, high; /* NaN where there is no estimate. */
  double cautious;         /* The high end, or the value with the worst spike seen on top. */
} PlumbEstimate;

/* How one metric follows the given ones. It does not depend on the values that they are given. */
typedef struct
{
  PlumbOutcome outcome;
  PlumbShape shape;
  double explained; /* The share of the variance, spikes aside. */
  guint n_spikes;
  double spike;     /* The most by which a spike exceeded the fit. */
  PlumbDrift drift; /* Of what the given metrics leave unexplained. */

  /*< private >*/
  double mean, deviation; /* The rest is in these standard units. */
  double floor;
  double direction; /* −1 for a metric that falls as load rises, else 1. */
  double scatter;
  double widening;     /* Of the scatter, for each unit of level above the centre. */
  double busy_level;   /* The mean over the busiest quarter of the rows. */
  double hidden_slope; /* The error of slope that would have stayed within the scatter. */
  double doubt;
  PlumbBend bend;
  double *coefficients;
  double *margins;
} PlumbFit;

/* A fit for each metric of @table. Those that are given only say so. With @earlier fits, only the
 * metrics that followed there are tried. Fails only when cancelled. */
GArray *plumb_fits_new (const PlumbBasis *basis,
                        const PlumbTable *table,
                        const PlumbFit *earlier,
                        const PlumbMonitor *monitor,
                        GError **error);

PlumbEstimate plumb_fit_estimate (const PlumbFit *self,
                                  const PlumbBasis *basis,
                                  const PlumbLoad *load);

/* For a fit that follows: writes the weight of each given metric, and returns the intercept. */
double plumb_fit_get_weights (const PlumbFit *self, const PlumbBasis *basis, double *weights);
double plumb_fit_get_weight_margin (const PlumbFit *self, const PlumbBasis *basis, guint position);

/* By how much the variance at @fitted would exceed the usual one, if in proportion to the size. */
static inline double
plumb_fit_get_scatter_growth (const PlumbFit *self, double fitted)
{
  double offset = self->mean / self->deviation;

  return MAX ((offset + fitted) * (offset + fitted) / (offset * offset + 1), 1);
}

static inline gboolean
plumb_fit_is_bent (const PlumbFit *self)
{
  return self->shape == PLUMB_SHAPE_SATURATING || self->shape == PLUMB_SHAPE_STEEPENING;
}

static inline gboolean
plumb_fit_rises_with_load (const PlumbFit *self)
{
  return self->outcome == PLUMB_OUTCOME_FOLLOWS && self->direction > 0;
}
