/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "metrics/relations/fit/plumb-bend.h"
#include "metrics/relations/fit/plumb-load.h"
#include "metrics/relations/fit/plumb-recurrence.h"
#include "metrics/relations/plumb-relation.h"
#include "metrics/relations/fit/plumb-drift.h"

/* Why a metric has an estimate, or has none. */
typedef enum
{
  PLUMB_OUTCOME_GIVEN,
  PLUMB_OUTCOME_FOLLOWS,
  PLUMB_OUTCOME_REPLAYED, /* A cluster's, from a replay of its jobs rather than from a fit. */
  PLUMB_OUTCOME_BEYOND_BEND,
  PLUMB_OUTCOME_OVERLOADED, /* A latency whose queue grows without end. It breaks any limit. */
  PLUMB_OUTCOME_UNSEEN_MIX,
  PLUMB_OUTCOME_FILLS,
  PLUMB_OUTCOME_UNRELATED,
  PLUMB_OUTCOME_CONSTANT,
  PLUMB_OUTCOME_TOO_FEW,
  PLUMB_OUTCOME_INDIRECT, /* A passing replica or a bucket. */
  PLUMB_OUTCOME_NO_LOG,
  PLUMB_OUTCOME_SHORT_LOG,
  PLUMB_OUTCOME_UNEXPLAINED_WAITS,
  PLUMB_OUTCOME_PART_OF_CLUSTER,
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
  double cautious; /* For the worst hour of the week, and with the worst spike seen on top. */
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
typedef struct _PlumbQueue PlumbQueue;

struct _PlumbFit
{
  PlumbOutcome outcome;
  PlumbRelation *relation; /* NULL if none was found. */
  PlumbShape shape;
  double explained; /* The share of the variance, spikes aside. */
  guint n_spikes;
  double spike;     /* The most by which a spike exceeded the fit. */
  PlumbDrift drift; /* Of what the given metrics leave unexplained. */

  guint first_row;   /* Of the latest period: 0 unless the metric shifted. */
  double peak;       /* The highest value from there on. */
  gboolean is_brief; /* That period is too short to rely on, and ranges cover the one before. */

  PlumbRecurrences *tasks; /* Behind the calendar terms, or NULL. */

  /* Where a bent metric bends: its own value, and that of the given metric if there is only one. */
  double knee_value, knee_load;

  guint utilisation; /* The resource that a queueing metric waits for, or PLUMB_NO_METRIC. */

  /* For a stock whose growth follows the given metrics, the fit of its rise per second between
   * clean-ups. NULL for any other metric. */
  PlumbFit *growth;
  PlumbStock stock;

  /*< private >*/
  double mean, deviation; /* The rest is in these standard units. */
  double floor;
  double direction;    /* −1 for a metric that falls as load rises, else 1. */
  double usual_square; /* The mean square about the metric's own zero. */
  double deviation_left;
  double scatter;
  double widening;     /* Of the scatter, for each unit of level above the centre. */
  double busy_level;   /* The mean over the busiest quarter of the rows. */
  double hidden_slope; /* The error of slope that would have stayed within the scatter. */
  double doubt;
  PlumbBend bend;
  double *coefficients;
  double *margins;
  PlumbQueue *queue;
};

/* The fit of a metric that is not tried. */
void plumb_fit_init_empty (PlumbFit *self, const PlumbMetric *metric, PlumbOutcome outcome);
void plumb_fit_clear (PlumbFit *self);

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

  return MAX ((offset + fitted) * (offset + fitted) / self->usual_square, 1);
}

static inline gboolean
plumb_fit_is_bent (const PlumbFit *self)
{
  return self->shape != PLUMB_SHAPE_STRAIGHT && self->shape != PLUMB_SHAPE_CURVED;
}

static inline gboolean
plumb_fit_has_estimates (const PlumbFit *self)
{
  return self->outcome == PLUMB_OUTCOME_FOLLOWS || self->outcome == PLUMB_OUTCOME_REPLAYED;
}

static inline gboolean
plumb_fit_is_queue (const PlumbFit *self)
{
  return self->shape == PLUMB_SHAPE_QUEUEING || self->outcome == PLUMB_OUTCOME_REPLAYED;
}

static inline gboolean
plumb_fit_rises_with_load (const PlumbFit *self)
{
  return self->outcome == PLUMB_OUTCOME_FOLLOWS && self->direction > 0;
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (PlumbFit, plumb_fit_clear)
