/* SPDX-License-Identifier: GPL-3.0-or-later */

/* The deviation of each check in one row.
 *
 * More load alone is no fault, so scales grow where the baseline no longer vouches for them. A
 * relation's grows with the way that its prediction has gone beyond the baseline's range. That of a
 * metric on its own grows with the system's load, which is how far the quarter of related metrics
 * that are furthest out have left their range, as a share of their level. O(checks) a row. */

#include "config.h"

#include "metrics/faults/scoring/plumb-scorer.h"

#include <math.h>

#include "base/plumb-memory.h"
#include "base/plumb-parallel-static.h"
#include "stats/plumb-quantile.h"

#define SHARD_METRICS 256
#define LOAD_RANK 0.75

/* At twice the baseline's peak load, a level's scale has grown by this share of the level. */
#define LEVEL_SLACK 0.4

/* The further a metric has drifted from the baseline, the faster it may move. */
#define DRIFT_SLACK 0.1

typedef struct
{
  double more, less; /* 0 within the baseline's range. */
} Load;

struct _PlumbScorer
{
  const PlumbWatch *watch;
  PlumbExpectations packed;
  GArray *needed_metrics;
  GArray *shards;

  guint64 n_earlier_rows; /* Before the batch. */
  guint n_rows;
  guint n_kept_rows;
  double *kept_rows; /* A ring of the batch's values and of those just before. */
  PlumbCheckedRow batch[PLUMB_BATCH_ROWS];
  Load loads[PLUMB_BATCH_ROWS];
  guint bins[PLUMB_BATCH_ROWS + 1]; /* The first is that of the row before. */
  double *excesses;

  /* For each metric: */
  double *recent_levels;
  double *usual_levels; /* At the row's time of day. */
  double *absences;     /* The deviation of a gap; NaN until it has been seen. */

  /* For each check: */
  double *expected, *scales;
};

typedef struct
{
  const PlumbScorer *scorer;
  const double *const *columns;
  guint first_row;
} Reading;

static double *
new_unknowns (gsize count)
{
  double *values = plumb_alloc_large (count, sizeof (double));

  for (gsize i = 0; i < count; i++)
    values[i] = NAN;

  return values;
}

static GArray *
list_needed_metrics (const PlumbWatch *watch, guint only_check)
{
  GArray *metrics;

  if (only_check != PLUMB_NO_CHECK)
    {
      const PlumbMembers members = plumb_watch_get_members (watch, only_check);

      return g_array_append_vals (g_array_copy (watch->load_metrics), members.metrics, members.len);
    }

  metrics = g_array_new (FALSE, FALSE, sizeof (guint));
  for (guint metric = 0; metric < watch->n_metrics; metric++)
    if (watch->metrics[metric].role != PLUMB_METRIC_ROLE_UNWATCHED)
      g_array_append_val (metrics, metric);

  return metrics;
}

static GArray *
cut_shards (const PlumbScorer *self, guint only_check)
{
  const PlumbWatch *watch = self->watch;
  GArray *shards = g_array_new (FALSE, FALSE, sizeof (PlumbShard));
  PlumbShard shard = { 0 };

  if (only_check != PLUMB_NO_CHECK)
    {
      const PlumbWatchedRelation *relation = plumb_watch_get_relation (watch, only_check);
      const gsize metric = watch->checks[only_check].metric;
      const gsize first = relation != NULL ? relation - watch->relations : 0;

      shard = plumb_expectations_cut_shard (&self->packed, watch, shard, metric);
      shard = plumb_expectations_cut_shard (&self->packed, watch, shard, metric + 1);
      shard.relations = (PlumbIndices){ first, first + (relation != NULL) };

      return g_array_append_val (shards, shard);
    }

  while (shard.metrics.end < watch->n_metrics)
    {
      shard = plumb_expectations_cut_shard (
          &self->packed, watch, shard, MIN (shard.metrics.end + SHARD_METRICS, watch->n_metrics));
      g_array_append_val (shards, shard);
    }

  return shards;
}

PlumbScorer *
plumb_scorer_new (const PlumbWatch *watch, guint only_check)
{
  PlumbScorer *self = g_new0 (PlumbScorer, 1);
  const guint n_batch_rows = only_check == PLUMB_NO_CHECK ? PLUMB_BATCH_ROWS : 1;
  double *deviations = new_unknowns ((gsize) n_batch_rows * watch->n_checks);

  self->watch = watch;
  plumb_expectations_init (&self->packed, watch);
  self->needed_metrics = list_needed_metrics (watch, only_check);
  self->shards = cut_shards (self, only_check);

  self->n_kept_rows =
      MAX (watch->window_rows + 1, plumb_row_predictor_get_max_lag (self->packed.predictor))
      + n_batch_rows;
  self->kept_rows = new_unknowns ((gsize) self->n_kept_rows * watch->n_metrics);
  for (gsize i = 0; i < n_batch_rows; i++)
    self->batch[i].deviations = &deviations[i * watch->n_checks];
  self->bins[0] = PLUMB_PROFILE_BINS;
  self->excesses = g_new (double, watch->load_metrics->len);

  self->recent_levels = new_unknowns (watch->n_metrics);
  self->usual_levels = new_unknowns (watch->n_metrics);
  self->absences = new_unknowns (watch->n_metrics);
  self->expected = new_unknowns (watch->n_checks);
  self->scales = new_unknowns (watch->n_checks);

  return self;
}

void
plumb_scorer_free (PlumbScorer *self)
{
  g_array_unref (self->needed_metrics);
  g_free (self->kept_rows);
  g_array_unref (self->shards);
  g_free (self->absences);
  g_free (self->expected);
  g_free (self->scales);
  g_free (self->batch[0].deviations);
  g_free (self->recent_levels);
  g_free (self->usual_levels);
  plumb_expectations_clear (&self->packed);
  g_free (self->excesses);
  g_free (self);
}

static inline double *
get_kept_row (const PlumbScorer *self, guint index, guint lag)
{
  gsize slot = (self->n_earlier_rows + index + self->n_kept_rows - lag) % self->n_kept_rows;

  return &self->kept_rows[slot * self->watch->n_metrics];
}

static inline double
measure_excess (double value, double low, double high)
{
  return value - CLAMP (value, low, high);
}

static Load
measure_load (const PlumbScorer *self, const double *values)
{
  const GArray *metrics = self->watch->load_metrics;
  guint n_known = 0, n_beyond = 0;
  Load load = { 0 };

  for (guint i = 0; i < metrics->len; i++)
    {
      guint metric = g_array_index (metrics, guint, i);
      const PlumbSpread *spread = &self->watch->metrics[metric].spread;
      double excess = measure_excess (values[metric], spread->low, spread->high);

      if (!isnan (excess))
        self->excesses[n_known++] = excess / (excess > 0 ? spread->high : spread->centre);
    }

  for (guint i = 0; i < n_known; i++)
    n_beyond += self->excesses[i] != 0;

  if (n_beyond < (1 - LOAD_RANK) * n_known - 1)
    return load;

  load.more = fmax (plumb_quantile_in_place (self->excesses, n_known, LOAD_RANK), 0);
  load.less = fmax (-plumb_quantile_in_place (self->excesses, n_known, 1 - LOAD_RANK), 0);

  return load;
}

static inline double
limit_deviation (double deviation, double bound)
{
  return CLAMP (deviation, -bound, bound);
}

static void
look_up_usual_levels (PlumbScorer *self, PlumbIndices metrics, guint bin)
{
  for (gsize i = metrics.first; i < metrics.end; i++)
    {
      const PlumbWatchedMetric *metric = &self->watch->metrics[i];

      self->usual_levels[i] =
          metric->spread.centre + (metric->profile != NULL ? metric->profile->offsets[bin] : 0);
    }
}

PLUMB_VECTORISED static void
check_levels (PlumbScorer *self, guint index, PlumbIndices range)
{
  const PlumbExpectations packed = self->packed;
  const Load load = self->loads[index];
  const double *values = self->batch[index].values, *levels = self->usual_levels;
  double *expected = self->expected, *scales = self->scales,
         *deviations = self->batch[index].deviations;

#pragma omp simd
  for (gsize i = range.first; i < range.end; i++)
    {
      double value = values[i], level = levels[i], stopped = packed.stopped_deviation[i];
      double growth = packed.level_slack[i] * (value > level ? load.more : load.less);
      double scale = packed.level_scale[i] * (1 + growth) + growth * LEVEL_SLACK * fabs (level);
      double deviation = limit_deviation ((value - level) / scale, packed.level_bound[i]);

      expected[i] = level;
      scales[i] = scale;
      deviations[i] = value < packed.stopped_below[i] ? MIN (deviation, stopped) : deviation;
    }
}

PLUMB_VECTORISED static void
check_changes (PlumbScorer *self, guint index, PlumbIndices range)
{
  const PlumbExpectations packed = self->packed;
  const Load load = self->loads[index];
  guint base = plumb_watch_get_check (self->watch, PLUMB_CHECK_CHANGE, 0);
  const double *values = self->batch[index].values, *levels = self->usual_levels;
  double *expected = &self->expected[base], *scales = &self->scales[base];
  double *deviations = &self->batch[index].deviations[base], *recents = self->recent_levels;
  double rate = plumb_watch_get_change_rate (self->watch);

#pragma omp simd
  for (gsize i = range.first; i < range.end; i++)
    {
      double value = values[i], level = levels[i], limit = packed.change_limit[i];
      double recent = isnan (recents[i]) ? value - level : recents[i],
             change = value - level - recent;
      double room =
          LEVEL_SLACK * (load.more + load.less) * fabs (level)
          + DRIFT_SLACK * fabs (measure_excess (level + recent, packed.low[i], packed.high[i]));
      double scale = packed.change_scale[i] * (1 + 2 * load.more) + (limit > 0 ? room : 0);

      /* If a drifting metric's jump were followed at once, the way back would be a second finding.
       * Where it comes back after a gap, as after a restart, is anybody's guess. */
      double drifting_step = limit_deviation (change, limit * scale);
      double other_step = isnan (change) ? 0 : change;

      expected[i] = level + recent;
      scales[i] = scale;
      deviations[i] = limit_deviation (change / scale, PLUMB_MAX_DEVIATION);
      recents[i] = recent + rate * (limit > 0 ? drifting_step : other_step);
    }
}

/* A series cannot vanish before it has been seen. */
PLUMB_VECTORISED static void
check_presence (PlumbScorer *self, guint index, PlumbIndices range)
{
  guint base = plumb_watch_get_check (self->watch, PLUMB_CHECK_PRESENCE, 0);
  const double *values = self->batch[index].values, *once_seen = self->packed.absence;
  double *deviations = &self->batch[index].deviations[base], *absences = self->absences;

#pragma omp simd
  for (gsize i = range.first; i < range.end; i++)
    {
      double before = absences[i], after = once_seen[i], if_present = isnan (after) ? NAN : 0;

      deviations[i] = isnan (values[i]) ? before : if_present;
      absences[i] = isnan (values[i]) ? before : after;
    }
}

/* The real values wait in the deviations' places, so that the last loop reads nothing scattered. */
PLUMB_VECTORISED static void
check_relations (PlumbScorer *self, guint index, PlumbIndices range)
{
  const PlumbExpectations packed = self->packed;
  const Load load = self->loads[index];
  guint base = plumb_watch_get_check (self->watch, PLUMB_CHECK_RELATION, 0);
  double *expected = &self->expected[base], *scales = &self->scales[base],
         *deviations = &self->batch[index].deviations[base];
  const double *values = self->batch[index].values;
  const double *rows[PLUMB_MAX_LAG + 1] = { values };

  for (guint lag = 1; lag <= plumb_row_predictor_get_max_lag (packed.predictor); lag++)
    rows[lag] = get_kept_row (self, index, lag);

  plumb_row_predictor_predict (packed.predictor, rows, self->batch[index].seconds, range.first,
                               range.end, expected);

#pragma omp simd
  for (gsize i = range.first; i < range.end; i++)
    deviations[i] = values[packed.response[i]];

#pragma omp simd
  for (gsize i = range.first; i < range.end; i++)
    {
      double sum = expected[i], high = packed.relation_high[i];
      double excess = MAX (sum - high, packed.relation_low[i] - sum),
             growth = load.more * fabs (high);
      double scale = packed.relation_scale[i] + packed.slack[i] * MAX (excess, growth);

      scales[i] = scale;
      deviations[i] = limit_deviation ((deviations[i] - sum) / scale, PLUMB_MAX_DEVIATION);
    }
}

/* Each variant builds on the best answer so far, as it did when it was learnt. */
static void
try_variants (PlumbScorer *self, const PlumbCheckedRow *row, PlumbIndices range)
{
  for (gsize i = range.first; i < range.end; i++)
    {
      const PlumbVariant *variant = &g_array_index (self->packed.variants, PlumbVariant, i);
      guint check = variant->check;
      double value = row->values[self->watch->checks[check].metric];
      double expected = variant->gain * self->expected[check] + variant->offset;
      double scale = MAX (variant->scale, self->scales[check] * fabs (variant->gain));

      if (fabs (value - expected) / scale < fabs (row->deviations[check]))
        {
          self->expected[check] = expected;
          self->scales[check] = scale;
          row->deviations[check] = (value - expected) / scale;
        }
    }
}

const PlumbShard *
plumb_scorer_get_shards (const PlumbScorer *self, guint *n_shards)
{
  *n_shards = self->shards->len;

  return &g_array_index (self->shards, PlumbShard, 0);
}

static void
read_metrics (gsize item, guint worker, gpointer user_data)
{
  const Reading *reading = user_data;
  const PlumbScorer *self = reading->scorer;
  const guint *metrics = &g_array_index (self->needed_metrics, guint, item * SHARD_METRICS);
  const gsize n_metrics = MIN (SHARD_METRICS, self->needed_metrics->len - item * SHARD_METRICS);

  for (guint index = 0; index < self->n_rows; index++)
    {
      const gsize row = reading->first_row + index;
      double *values = get_kept_row (self, index, 0);

      for (gsize i = 0; i < n_metrics; i++)
        {
          const double *column = reading->columns[metrics[i]];

          values[metrics[i]] = column != NULL ? column[row] : NAN;
        }
    }
}

const PlumbCheckedRow *
plumb_scorer_read (PlumbScorer *self, const PlumbRows *rows, guint first_row, guint n_rows)
{
  Reading reading = { self, rows->columns, first_row };

  g_return_val_if_fail (
      n_rows > 0 && n_rows <= PLUMB_BATCH_ROWS && self->batch[n_rows - 1].deviations != NULL, NULL);

  self->bins[0] = self->bins[self->n_rows];
  self->n_earlier_rows += self->n_rows;
  self->n_rows = n_rows;
  plumb_parallel_for_static ((self->needed_metrics->len + SHARD_METRICS - 1) / SHARD_METRICS,
                             read_metrics, &reading);

  for (guint index = 0; index < n_rows; index++)
    {
      PlumbCheckedRow *row = &self->batch[index];

      row->values = get_kept_row (self, index, 0);
      row->seconds = rows->start_seconds + (first_row + index) * rows->step_seconds;
      self->bins[index + 1] = plumb_profile_get_bin (row->seconds);
      self->loads[index] = measure_load (self, row->values);
    }

  return self->batch;
}

void
plumb_scorer_check (PlumbScorer *self, const PlumbShard *shard, guint index)
{
  if (self->bins[index + 1] != self->bins[index])
    look_up_usual_levels (self, shard->metrics, self->bins[index + 1]);

  check_levels (self, index, shard->metrics);
  check_changes (self, index, shard->metrics);
  check_presence (self, index, shard->metrics);
  check_relations (self, index, shard->relations);
  try_variants (self, &self->batch[index], shard->variants);
}

double
plumb_scorer_get_expected (const PlumbScorer *self, guint check)
{
  return self->expected[check];
}

double
plumb_scorer_get_scale (const PlumbScorer *self, guint check)
{
  return self->scales[check];
}

double *
plumb_scorer_measure_jumps (const PlumbScorer *self, guint index)
{
  const double *earlier = get_kept_row (self, index, self->watch->window_rows + 1);
  double *jumps = g_new (double, self->watch->n_metrics);

  for (guint i = 0; i < self->watch->n_metrics; i++)
    jumps[i] = (self->batch[index].values[i] - earlier[i]) / self->packed.change_scale[i];

  return jumps;
}
