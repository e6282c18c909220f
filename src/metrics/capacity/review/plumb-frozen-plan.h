/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "metrics/capacity/plan/plumb-plan.h"

typedef enum
{
  PLUMB_FROZEN_WORKLOAD,
  PLUMB_FROZEN_RESOURCE,
  PLUMB_FROZEN_STOCK, /* A resource that keeps what is added to it, such as a disk. */
} PlumbFrozenKind;

/* What a plan expected of one metric. All arrays are of doubles, with NaN for no estimate. */
typedef struct
{
  char *name;
  PlumbFrozenKind kind;
  GArray *values, *lows, *highs; /* One for each of the plan's months. */

  /* Only of a workload. */
  PlumbPeak peak;
  GArray *means; /* Over all the time up to each of the months. */

  /* Only of the others: what load was thought to cost. The workloads, summed under the weights,
   * give a factor. At each of the plan's factors, the cost is the need or, of a stock, its rise
   * per second. */
  GArray *weights;
  GArray *costs;
} PlumbFrozenMetric;

/* A plan as plain numbers, which newer data and newer fits leave as they are. Immutable once
 * handed on. */
typedef struct
{
  char *scenario;
  double start_seconds; /* The end of the data from which it was made. */
  GArray *months;       /* Rising from 0. */
  GArray *factors;      /* Likewise. */
  guint n_workloads;
  GArray *metrics; /* PlumbFrozenMetric: the workloads, then the resources. */
} PlumbFrozenPlan;

extern const char *const plumb_frozen_kind_names[];

/* An empty one, to fill in. */
PlumbFrozenPlan *plumb_frozen_plan_new (const char *scenario, double start_seconds);
void plumb_frozen_plan_unref (PlumbFrozenPlan *self);

/* Appends a metric whose arrays are empty. The result is valid until the next is added. */
PlumbFrozenMetric *plumb_frozen_plan_add (PlumbFrozenPlan *self,
                                          const char *name,
                                          PlumbFrozenKind kind);

/* Needs are frozen at today's capacities, since that is what the metrics are measured against.
 * Fails for data without a clock. */
PlumbFrozenPlan *plumb_plan_freeze (const PlumbPlan *plan, GError **error);

static inline const PlumbFrozenMetric *
plumb_frozen_plan_get (const PlumbFrozenPlan *self, guint position)
{
  return &g_array_index (self->metrics, PlumbFrozenMetric, position);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PlumbFrozenPlan, plumb_frozen_plan_unref)
