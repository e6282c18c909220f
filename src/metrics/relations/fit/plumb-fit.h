/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "metrics/relations/fit/plumb-basis.h"
#include "metrics/relations/fit/plumb-bend.h"
#include "metrics/relations/fit/plumb-drift.h"

/* Why a metric has an estimate, or has none. */
typedef enum
{
  PLUMB_OUTCOME_GIVEN,
  PLUMB_OUTCOME_FOLLOWS,
  PLUMB_OUTCOME_BEYOND_BEND,
  PLUMB_OUTCOME_OVERLOADED, /* A latency whose queue grows without end. It breaks any limit. */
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
  PLUMB_SHAPE_QUEUEING, /* It follows 1 / (1 − utilisation). */
} PlumbShape;

typedef struct
{
  PlumbOutcome outcome;
  double value, low, high; /* NaN where there is no estimate. */
  double cautious;         /* The high end, or the value with the worst spike seen on top. */
} PlumbEstimate;

/* A metric that keeps what is added to it, such as the space used on a disk. */
typedef struct
{
  double level; /* Its last value. */
  guint n_clean_ups;
  double cleaned_per_second; /* What those took away, spread over all of the time. */
} PlumbStock;

/* How one metric follows the given ones. It does not depend on the values that they are given. */
typedef struct _PlumbFit PlumbFit;

struct _PlumbFit
{
  PlumbOutcome outcome;
  PlumbShape shape;
  double explained; /* The share of the variance, spikes aside. */
  guint n_spikes;
  double spike;     /* The most by which a spike exceeded the fit. */
  PlumbDrift drift; /* Of what the given metrics leave unexplained. */

  guint first_row; /* Of the latest period: 0 unless the metric shifted. */
  double peak;     /* The highest value from there on. */

  guint utilisation; /* The resource that a queueing metric waits for, or PLUMB_NO_METRIC. */

  /* For a stock whose growth follows the given metrics, the fit of its rise per second between
   * clean-ups. NULL for any other metric. */
  PlumbFit *growth;
  PlumbStock stock;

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
  double pole, wait, service; /* The latency is wait + service / (1 − utilisation / pole). */
};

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

/* For a fit that has a utilisation: the latency at a value of that metric, which is infinite from
 * the pole on, and the value at which the expected latency is @latency, or NaN if it is always
 * more. */
PlumbEstimate plumb_fit_estimate_at_utilisation (const PlumbFit *self, double utilisation);
double plumb_fit_find_utilisation (const PlumbFit *self, double latency);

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
