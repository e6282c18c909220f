/* SPDX-License-Identifier: GPL-3.0-or-later */

/* The score of a row. Each metric has one distance: the length of its level's deviation, its
 * change's and its relations' root mean square, so that a metric with many relations counts no more
 * than one with few. The score is the metrics' typical distance, plus the length of what exceeds
 * the √(2 ln n) that the largest of n normal deviations reaches anyway. Without that allowance, the
 * noise of thousands of healthy metrics would bury one broken one. The score is smoothed
 * over the past few rows, and beyond the watch's limit it grows by its logarithm, so that a small
 * fault still shows beside a large one. O(checks). */

#include "config.h"

#include "metrics/faults/scoring/plumb-score.h"

#include <math.h>

#include "base/plumb-parallel.h"

#define SMOOTHING_RATE 0.3
#define RELATION_STRIDE 4

/* In limits: enough to show on the timeline, however many series vanish at once. */
#define MAX_ABSENCE_LIMITS 10.0

typedef struct
{
  double squares, count;
} Tally;

struct _PlumbScore
{
  const PlumbWatch *watch;
  double *weights;  /* For each check. */
  guint *responses; /* For each relation. */
  Tally *tallies;   /* For each metric, over its relations. */
  double allowance;
  double smoothed;
};

PlumbScore *
plumb_score_new (const PlumbWatch *watch)
{
  PlumbScore *self = g_new (PlumbScore, 1);

  self->watch = watch;
  self->weights = g_new (double, watch->n_checks);
  self->responses = g_new (guint, watch->n_relations);
  self->tallies = g_new0 (Tally, watch->n_metrics);
  self->allowance = sqrt (2 * log (watch->n_metrics + 1.0));
  self->smoothed = NAN;

  for (guint i = 0; i < watch->n_checks; i++)
    self->weights[i] = watch->checks[i].weight;
  for (guint i = 0; i < watch->n_relations; i++)
    self->responses[i] = plumb_relation_get_response (watch->relations[i].formula);

  return self;
}

void
plumb_score_free (PlumbScore *self)
{
  g_free (self->weights);
  g_free (self->responses);
  g_free (self->tallies);
  g_free (self);
}

static inline double
square_if_known (double size)
{
  return isnan (size) ? 0 : size * size;
}

/* Neighbouring relations add to the same sum, and would each wait for the one before. */
static void
sum_relations (PlumbScore *self, PlumbIndices relations, const double *all_deviations)
{
  const guint base = plumb_watch_get_check (self->watch, PLUMB_CHECK_RELATION, 0);
  const double *weights = &self->weights[base], *deviations = &all_deviations[base];
  const guint *responses = self->responses;
  Tally *tallies = self->tallies;

  for (gsize offset = 0; offset < RELATION_STRIDE; offset++)
    for (gsize i = relations.first + offset; i < relations.end; i += RELATION_STRIDE)
      {
        const double size = weights[i] * deviations[i];
        Tally *tally = &tallies[responses[i]];

        if (!isnan (size))
          *tally = (Tally){ tally->squares + size * size, tally->count + 1 };
      }
}

/* Leaves the tallies empty for the next row. */
PLUMB_VECTORISED PlumbScoreSums
plumb_score_measure (PlumbScore *self, const PlumbShard *shard, const double *deviations)
{
  gsize n_metrics = self->watch->n_metrics;
  const double *changes = &deviations[PLUMB_CHECK_CHANGE * n_metrics];
  const double *presences = &deviations[PLUMB_CHECK_PRESENCE * n_metrics];
  const double *weights = self->weights, *change_weights = &weights[PLUMB_CHECK_CHANGE * n_metrics];
  Tally *tallies = self->tallies;
  double allowance = self->allowance;
  const PlumbIndices metrics = shard->metrics;
  double total = 0, excess = 0, n_known = 0, n_present = 0;

  sum_relations (self, shard->relations, deviations);

#pragma omp simd reduction(+ : total, excess, n_known, n_present)
  for (gsize i = metrics.first; i < metrics.end; i++)
    {
      double level = weights[i] * deviations[i], change = change_weights[i] * changes[i];
      double square = square_if_known (level) + square_if_known (change)
                      + tallies[i].squares / MAX (tallies[i].count, 1);
      double beyond = sqrt (square) - allowance;

      n_known += isnan (isnan (level) ? change : level) ? 0.0 : 1.0;
      n_present += presences[i] == 0 ? 1.0 : 0.0;
      total += square;
      excess += beyond > 0 ? beyond * beyond : 0;
      tallies[i].squares = tallies[i].count = 0;
    }

  return (PlumbScoreSums){ total, excess, n_known, n_present };
}

double
plumb_score_step (PlumbScore *self, const PlumbScoreSums *sums, guint n_vanished)
{
  double limit = self->watch->limit;
  double score = sqrt (sums->squares / MAX (sums->n_known, 1)) + sqrt (sums->excess_squares)
                 + limit * MIN (2 * sqrt (n_vanished), MAX_ABSENCE_LIMITS);

  if (sums->n_known == 0 && n_vanished == 0)
    score = NAN;

  self->smoothed =
      isnan (self->smoothed) ? score : self->smoothed + SMOOTHING_RATE * (score - self->smoothed);

  return self->smoothed > limit ? limit * (1 + log (self->smoothed / limit)) : self->smoothed;
}
