/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "metrics/capacity/review/plumb-frozen-plan.h"

/* One metric's forecast against what came. Any number that the data cannot give is NaN. */
typedef struct
{
  guint metric; /* In the review's table, or PLUMB_NO_METRIC if it has none of that name. */
  double forecast, low, high;
  double actual;

  /* The two parts of actual − forecast: what the other load would have made at the old costs, and
   * the rest. */
  double demand_miss;
  double cost_miss;
} PlumbMiss;

/* A frozen plan against the rows that came after it. Immutable. */
typedef struct
{
  PlumbFrozenPlan *frozen;
  PlumbTable *table;
  double months;     /* How much of the plan those rows cover; 0 if there are none. */
  PlumbMiss *misses; /* One for each frozen metric. */
} PlumbReview;

PlumbReview *plumb_review_new (PlumbFrozenPlan *frozen, PlumbTable *table);
void plumb_review_unref (PlumbReview *self);

/* An unknown end of the range holds any value. */
static inline gboolean
plumb_miss_is_outside_range (const PlumbMiss *self)
{
  return self->low < self->high && (self->actual < self->low || self->actual > self->high);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PlumbReview, plumb_review_unref)
