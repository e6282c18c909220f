/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "metrics/faults/scoring/plumb-watch.h"
#include "metrics/relations/plumb-prediction.h"

/* What the scorer reads of a watch for every row, packed so that a row of thousands of metrics
 * stays in the cache and the loops over metrics can be vectorised. */

typedef struct
{
  gsize first, end;
} PlumbIndices;

/* Some metrics, with the relations in which they respond and the variants of their checks. */
typedef struct
{
  PlumbIndices metrics, relations, variants;
} PlumbShard;

typedef struct
{
  /* For each metric. A scale is NaN where that check is not made. */
  double *low, *high;
  double *level_scale;
  double *level_slack; /* 1 where the scale grows with the load, else 0. */
  double *level_bound; /* Of the deviation. */
  double *stopped_below, *stopped_deviation;
  double *change_scale;
  double *change_limit; /* 0 unless the metric is judged by its changes. */
  double *absence;      /* The deviation of a gap; NaN where none is a finding. */

  /* For each relation: */
  double *relation_scale, *slack, *relation_low, *relation_high;
  guint *response;
  PlumbRowPredictor *predictor;

  GArray *variants; /* PlumbVariant, in the order of their metrics. */
} PlumbExpectations;

void plumb_expectations_init (PlumbExpectations *self, const PlumbWatch *watch);
void plumb_expectations_clear (PlumbExpectations *self);

/* The shard from the end of the one @before up to @end_metric. */
PlumbShard plumb_expectations_cut_shard (const PlumbExpectations *self,
                                         const PlumbWatch *watch,
                                         PlumbShard before,
                                         gsize end_metric);

static inline PlumbIndices
plumb_shard_get_checks (const PlumbShard *self, const PlumbWatch *watch, PlumbCheckKind kind)
{
  const PlumbIndices own = kind == PLUMB_CHECK_RELATION ? self->relations : self->metrics;
  const gsize base = plumb_watch_get_check (watch, kind, 0);

  return (PlumbIndices){ base + own.first, base + own.end };
}
