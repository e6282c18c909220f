/* SPDX-License-Identifier: GPL-3.0-or-later */

/* A row of thousands of metrics does not fit in a core's cache, but a shard does, so each shard
 * goes through a batch of rows on its own. Nearly all checks are quiet, and the deviations of a
 * shard that says so are not looked at again. O(checks) a row. */

#include "config.h"

#include "metrics/faults/scoring/plumb-batch-scorer.h"

#include <math.h>

#include "base/plumb-parallel-static.h"

#define MEMORY_PERIODS 10
#define N_KINDS (PLUMB_CHECK_RELATION + 1)

typedef struct
{
  PlumbScoreSums sums[PLUMB_BATCH_ROWS];
  gboolean is_out[PLUMB_BATCH_ROWS][N_KINDS];
  gboolean is_wanted[N_KINDS];
} Report;

struct _PlumbBatchScorer
{
  const PlumbWatch *watch;
  PlumbScorer *scorer;
  PlumbScore *score;
  const PlumbShard *shards;
  guint n_shards;
  Report *reports; /* For each shard. */
  guint n_expected;

  /* For each check: */
  double *limits;
  guint8 *is_wanted;
  double *standing;

  const PlumbCheckedRow *batch;
  guint n_rows, n_earlier_rows; /* In this batch, and in the one before. */
  guint index;                  /* Of the present row. */
  guint n_remembered;           /* The rows of the batch that are part of @standing. */
  PlumbScoreSums sums;
};

PlumbBatchScorer *
plumb_batch_scorer_new (const PlumbWatch *watch)
{
  PlumbBatchScorer *self = g_new0 (PlumbBatchScorer, 1);

  self->watch = watch;
  self->scorer = plumb_scorer_new (watch, PLUMB_NO_CHECK);
  self->score = plumb_score_new (watch);
  self->shards = plumb_scorer_get_shards (self->scorer, &self->n_shards);
  self->reports = g_new0 (Report, self->n_shards);
  self->limits = g_new (double, watch->n_checks);
  self->is_wanted = g_new0 (guint8, watch->n_checks);
  self->standing = g_new0 (double, watch->n_checks);

  for (guint i = 0; i < watch->n_checks; i++)
    self->limits[i] = watch->checks[i].limit;
  for (guint metric = 0; metric < watch->n_metrics; metric++)
    self->n_expected += plumb_watch_expects (watch, metric);

  return self;
}

void
plumb_batch_scorer_free (PlumbBatchScorer *self)
{
  plumb_score_free (self->score);
  plumb_scorer_free (self->scorer);
  g_free (self->reports);
  g_free (self->limits);
  g_free (self->is_wanted);
  g_free (self->standing);
  g_free (self);
}

PLUMB_VECTORISED static void
remember_rows (PlumbBatchScorer *self, const PlumbShard *shard, guint end_index)
{
  double rate = 1.0 / (MEMORY_PERIODS * plumb_watch_get_recovery_rows (self->watch));
  double *standing = self->standing;

  for (PlumbCheckKind kind = 0; kind < N_KINDS; kind++)
    for (guint index = self->n_remembered; index < end_index; index++)
      {
        const PlumbIndices checks = plumb_shard_get_checks (shard, self->watch, kind);
        const double *deviations = self->batch[index].deviations;

#pragma omp simd
        for (gsize i = checks.first; i < checks.end; i++)
          standing[i] += isnan (deviations[i]) ? 0 : rate * (deviations[i] - standing[i]);
      }
}

PLUMB_VECTORISED static gboolean
is_any_out (const double *deviations, const double *limits, PlumbIndices checks)
{
  gsize n_out = 0;

#pragma omp simd reduction(+ : n_out)
  for (gsize i = checks.first; i < checks.end; i++)
    n_out += fabs (deviations[i]) > limits[i];

  return n_out > 0;
}

static void
score_shard (gsize item, guint worker, gpointer user_data)
{
  PlumbBatchScorer *self = user_data;
  const PlumbShard *shard = &self->shards[item];
  Report *report = &self->reports[item];

  remember_rows (self, shard, self->n_earlier_rows);

  for (guint index = 0; index < self->n_rows; index++)
    {
      const double *deviations = self->batch[index].deviations;

      plumb_scorer_check (self->scorer, shard, index);
      report->sums[index] = plumb_score_measure (self->score, shard, deviations);
      for (PlumbCheckKind kind = 0; kind < N_KINDS; kind++)
        report->is_out[index][kind] = is_any_out (
            deviations, self->limits, plumb_shard_get_checks (shard, self->watch, kind));
    }
}

const PlumbCheckedRow *
plumb_batch_scorer_advance (PlumbBatchScorer *self, const PlumbRows *rows, guint row, guint end_row)
{
  if (++self->index >= self->n_rows)
    {
      self->n_earlier_rows = self->n_rows;
      self->n_rows = MIN (PLUMB_BATCH_ROWS, end_row - row);
      self->batch = plumb_scorer_read (self->scorer, rows, row, self->n_rows);
      plumb_parallel_for_static (self->n_shards, score_shard, self);
      self->index = self->n_remembered = 0;
    }

  self->sums = (PlumbScoreSums){ 0 };
  for (guint i = 0; i < self->n_shards; i++)
    {
      const PlumbScoreSums *part = &self->reports[i].sums[self->index];

      self->sums.squares += part->squares;
      self->sums.excess_squares += part->excess_squares;
      self->sums.n_known += part->n_known;
      self->sums.n_present += part->n_present;
    }

  return &self->batch[self->index];
}

/* Returns whether any of @checks is wanted again. */
static gboolean
visit_checks (PlumbBatchScorer *self, PlumbIndices checks, PlumbCheckFunc func, gpointer user_data)
{
  const double *deviations = self->batch[self->index].deviations;
  gboolean is_any_wanted = FALSE;

  for (gsize i = checks.first; i < checks.end; i++)
    if (self->is_wanted[i] || fabs (deviations[i]) > self->limits[i])
      {
        self->is_wanted[i] = func (i, user_data);
        is_any_wanted |= self->is_wanted[i];
      }

  return is_any_wanted;
}

void
plumb_batch_scorer_visit_exceeding (PlumbBatchScorer *self, PlumbCheckFunc func, gpointer user_data)
{
  for (PlumbCheckKind kind = 0; kind < N_KINDS; kind++)
    for (guint i = 0; i < self->n_shards; i++)
      {
        Report *report = &self->reports[i];

        if (report->is_out[self->index][kind] || report->is_wanted[kind])
          report->is_wanted[kind] = visit_checks (
              self, plumb_shard_get_checks (&self->shards[i], self->watch, kind), func, user_data);
      }
}

double
plumb_batch_scorer_score (PlumbBatchScorer *self, guint n_vanished)
{
  return plumb_score_step (self->score, &self->sums, n_vanished);
}

double
plumb_batch_scorer_get_checked_share (const PlumbBatchScorer *self)
{
  return self->n_expected > 0 ? self->sums.n_present / self->n_expected : 1;
}

double *
plumb_batch_scorer_measure_jumps (const PlumbBatchScorer *self)
{
  return plumb_scorer_measure_jumps (self->scorer, self->index);
}

double *
plumb_batch_scorer_get_standing (PlumbBatchScorer *self)
{
  for (guint i = 0; i < self->n_shards; i++)
    remember_rows (self, &self->shards[i], self->index);
  self->n_remembered = self->index;

  return self->standing;
}
