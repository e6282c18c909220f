/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Fits latency = a + b / (1 − utilisation / pole), the response time of a simple queue.
 *
 * For each candidate utilisation, the pole is found on a grid by least squares of relative errors,
 * with an a and a b for each period. Resources that rise with the same load fit alike, so among
 * those the one is named whose pole lies nearest its capacity. If none lies near, the queue is for
 * something that was not measured, and follows the load. A resource that shifted, and on which the
 * latency keeps one a and b through its own shifts, comes before all others. The weights, shifts
 * and ranges then come from the ordinary fit on 1 / (1 − utilisation / pole). Takes O(candidates +
 * rows) time. */

#include "config.h"

#include "metrics/relations/fit/plumb-queue.h"

#include <math.h>

#include "metrics/relations/fit/plumb-fit-private.h"
#include "metrics/relations/fit/plumb-periods.h"
#include "metrics/relations/plumb-prediction.h"
#include "metrics/relations/plumb-relation-private.h"
#include "metrics/series/plumb-percentage.h"
#include "metrics/services/plumb-role.h"
#include "stats/plumb-independent-rows.h"
#include "stats/plumb-least-squares.h"
#include "stats/plumb-quantile.h"

#define MAX_CANDIDATES 48
#define SCREENING_POINTS 256
#define MAX_POINTS 16384
#define MIN_POINTS 30
#define N_STEPS 12
#define N_ZOOMS 3

/* The busiest row's share of the pole. */
#define MIN_FULLNESS 0.02
#define MAX_FULLNESS 0.98

/* A queue must leave at most this share of the squared errors of a straight line. */
#define MAX_ERROR_SHARE 0.9

/* Where a shift has pointed at the resource, a curve of this many deviations is enough. */
#define MIN_CURVE_DEVIATIONS 5

/* Candidates within this factor of the least squared error fit alike. */
#define ALIKE_FACTOR 1.25

/* A resource is full when its pole is within this factor of its capacity. */
#define FULL_FACTOR 1.35

typedef struct
{
  double utilisation, latency, weight;
  guint period;
} Point;

typedef enum
{
  PERIODS_APART,
  PERIODS_AS_ONE, /* The candidate is to account for the latency's shifts. */
} Periods;

typedef struct
{
  GArray *points;
  Periods periods;
  double busiest;
  PlumbLineFit lines[PLUMB_MAX_PERIODS];
} Sample;

typedef struct
{
  const PlumbQueueCandidate *candidate;
  double busiest, pole, pole_margin;
  double error; /* The mean squared relative error, or infinite if there are too few points. */
  gboolean is_queue;
} Trial;

static void
clear_candidate (PlumbQueueCandidate *self)
{
  g_bytes_unref (self->values);
}

GArray *
plumb_queue_candidates_new (void)
{
  GArray *candidates = g_array_new (FALSE, FALSE, sizeof (PlumbQueueCandidate));

  g_array_set_clear_func (candidates, (GDestroyNotify) clear_candidate);

  return candidates;
}

/* NaN for a metric that is no utilisation. Processor time is taken to have the next whole core. */
static double
guess_capacity (const PlumbTable *table, guint metric)
{
  if (plumb_metric_is_percentage (&table->metrics[metric]))
    return 100;

  return plumb_metric_role_judge (table, metric, NULL) == PLUMB_METRIC_ROLE_CPU
             ? ceil (table->metrics[metric].max)
             : NAN;
}

void
plumb_queue_candidates_offer (GArray *candidates,
                              const PlumbTable *table,
                              guint metric,
                              const PlumbFit *fit,
                              gboolean is_load)
{
  PlumbQueueCandidate candidate = { metric, fit };
  const gboolean is_fitted = fit != NULL && fit->relation != NULL;

  if (candidates->len == MAX_CANDIDATES || table->metrics[metric].min < 0
      || (is_fitted && (!plumb_fit_rises_with_load (fit) || plumb_fit_is_bent (fit))))
    return;

  candidate.is_load = isnan (guess_capacity (table, metric));
  if (candidate.is_load && !is_load)
    return;

  if (is_fitted)
    {
      double *values = g_new (double, table->n_rows);

      plumb_relation_predict (fit->relation, table, values);
      candidate.values = g_bytes_new_take (values, table->n_rows * sizeof *values);
    }
  else
    {
      candidate.values = plumb_table_dup_values (table, metric);
    }

  g_array_append_val (candidates, candidate);
}

gboolean
plumb_fit_may_queue (const PlumbFit *self, const PlumbTable *table, guint metric)
{
  return plumb_fit_rises_with_load (self) && table->metrics[metric].min >= 0
         && (self->first_row > 0
             || (self->shape != PLUMB_SHAPE_STRAIGHT && self->bend.slope_change > 0))
         && plumb_metric_role_judge (table, metric, NULL) == PLUMB_METRIC_ROLE_LATENCY;
}

static void
take_sample (Sample *self,
             const PlumbRelation *relation,
             const PlumbFitter *fitter,
             const double *utilisations,
             guint n_wanted)
{
  const PlumbBasis *basis = fitter->basis;
  const double *latencies = fitter->table->metrics[relation->response].values;
  const guint n_points = MIN (n_wanted, basis->n_rows);
  guint period = 0;

  self->busiest = 0;
  for (guint i = n_points; i-- > 0;)
    {
      const guint row = basis->rows[(guint64) i * basis->n_rows / n_points];

      for (; plumb_relation_get_earlier (relation) != NULL
             && plumb_table_get_time (fitter->table, row) < relation->parts->onset.seconds;
           period++)
        relation = relation->parts->earlier;

      if (latencies[row] > 0 && !isnan (utilisations[row]))
        {
          Point point = { utilisations[row], latencies[row], pow (latencies[row], -2),
                          self->periods == PERIODS_APART ? period : 0 };

          g_array_append_val (self->points, point);
          self->busiest = fmax (self->busiest, point.utilisation);
        }
    }
}

static double
get_stretch (const Sample *self, const Point *point, double fullness)
{
  return 1 / (1 - fullness * point->utilisation / self->busiest);
}

/* Fits the lines, and returns their mean squared relative error. */
static double
try_fullness (Sample *self, double fullness)
{
  PlumbPairSums sums[PLUMB_MAX_PERIODS] = { 0 };
  double error = 0;

  for (guint i = 0; i < self->points->len; i++)
    {
      const Point *point = &g_array_index (self->points, Point, i);
      const double x = get_stretch (self, point, fullness) - 1, y = point->latency,
                   w = point->weight;

      plumb_pair_sums_add (&sums[point->period],
                           &(PlumbPairSums){ w, w * x, w * y, w * x * x, w * x * y, w * y * y });
    }

  for (guint i = 0; i < PLUMB_MAX_PERIODS; i++)
    if (sums[i].count > 0)
      {
        self->lines[i] = plumb_line_fit (&sums[i]);
        error += fmax (plumb_line_fit_measure_error (&self->lines[i], &sums[i]), 0);
      }

  return error / self->points->len;
}

static double
find_fullness (Sample *self)
{
  double low = MIN_FULLNESS, high = MAX_FULLNESS, best = low, least = INFINITY;

  for (guint zoom = 0; zoom < N_ZOOMS; zoom++)
    {
      const double step = (high - low) / N_STEPS;

      for (guint i = 0; i <= N_STEPS; i++)
        {
          double error = try_fullness (self, low + i * step);

          best = error < least ? low + i * step : best;
          least = fmin (least, error);
        }
      low = fmax (best - step, MIN_FULLNESS);
      high = fmin (best + step, MAX_FULLNESS);
    }

  return best;
}

/* Errors now count against the fitted latency, and spikes not at all. Returns how many independent
 * points there are. */
static double
reweigh (Sample *self, double fullness)
{
  const guint n = self->points->len;
  g_autofree double *errors = g_new (double, 2 * n);
  double *sizes = errors + n, bound;

  try_fullness (self, fullness);
  for (guint i = 0; i < n; i++)
    {
      Point *point = &g_array_index (self->points, Point, i);
      const PlumbLineFit *line = &self->lines[point->period];
      double fitted = line->intercept + line->slope * (get_stretch (self, point, fullness) - 1);

      errors[i] = fitted > 0 ? point->latency / fitted - 1 : NAN;
      sizes[i] = fabs (errors[i]);
      point->weight = 1 / (fitted * fitted);
    }

  bound = PLUMB_SPIKE_SIGMAS * plumb_quantile_in_place (sizes, n, 0.7) + PLUMB_ROUNDING_DEVIATIONS;
  for (guint i = 0; i < n; i++)
    if (!(fabs (errors[i]) <= bound))
      {
        g_array_index (self->points, Point, i).weight = 0;
        errors[i] = NAN;
      }

  return plumb_count_independent_rows (errors, n);
}

static Trial
try_candidate (const PlumbRelation *relation,
               const PlumbFitter *fitter,
               const PlumbQueueCandidate *candidate,
               Periods periods,
               guint n_points)
{
  g_autoptr (GArray) points = g_array_new (FALSE, FALSE, sizeof (Point));
  Trial trial = { candidate, .error = INFINITY };
  Sample sample = { points, periods };
  double n_independent, fullness, straight, error, emptiest;
  gboolean is_curved;

  take_sample (&sample, relation, fitter, g_bytes_get_data (candidate->values, NULL), n_points);
  if (points->len < MIN_POINTS || !(sample.busiest > 0))
    return trial;

  n_independent = reweigh (&sample, find_fullness (&sample));
  fullness = find_fullness (&sample);
  straight = try_fullness (&sample, MIN_FULLNESS);
  trial.error = error = try_fullness (&sample, fullness);
  is_curved = error < MAX_ERROR_SHARE * straight
              || (periods == PERIODS_AS_ONE
                  && n_independent * (straight - error) > pow (MIN_CURVE_DEVIATIONS, 2) * error);
  if (!(is_curved && sample.lines[0].slope > 0))
    return trial;

  /* The pole may lie as far off as leaves the error within two deviations. */
  emptiest = 0.995 * fullness;
  while (emptiest > fullness / 4
         && try_fullness (&sample, emptiest) < error * (1 + 4 / n_independent))
    emptiest -= (fullness - emptiest) / 2;

  return (Trial){ candidate,
                  sample.busiest,
                  sample.busiest / fullness,
                  sample.busiest / emptiest - sample.busiest / fullness,
                  error,
                  TRUE };
}

/* The factor between the pole and the capacity. A load comes after any resource that is full. */
static double
measure_distance (const Trial *trial, const PlumbTable *table)
{
  double ratio = trial->pole / guess_capacity (table, trial->candidate->metric);

  return trial->candidate->is_load ? FULL_FACTOR : fmax (ratio, 1 / ratio);
}

/* Sets @is_named if the data points at that candidate, and not just at the load behind it. */
static const PlumbQueueCandidate *
choose (const PlumbRelation *relation,
        const PlumbFitter *fitter,
        const GArray *candidates,
        gboolean *is_named)
{
  g_autofree Trial *trials = g_new (Trial, candidates->len);
  const Trial *best = NULL;
  double least = INFINITY;

  for (guint i = 0; i < candidates->len; i++)
    {
      trials[i] =
          try_candidate (relation, fitter, &g_array_index (candidates, PlumbQueueCandidate, i),
                         PERIODS_APART, SCREENING_POINTS);
      least = trials[i].is_queue ? fmin (least, trials[i].error) : least;
    }

  for (guint i = 0; i < candidates->len && isfinite (least); i++)
    if (trials[i].is_queue && trials[i].error <= ALIKE_FACTOR * least + PLUMB_ROUNDING_DEVIATIONS
        && (best == NULL
            || measure_distance (&trials[i], fitter->table)
                   < measure_distance (best, fitter->table)))
      best = &trials[i];

  *is_named = best != NULL && measure_distance (best, fitter->table) < FULL_FACTOR;

  return best != NULL ? best->candidate : NULL;
}

/* The resource whose own shift accounts for that of the latency, if there is one. */
static const PlumbQueueCandidate *
find_cause_of_shift (const PlumbRelation *relation,
                     const PlumbFitter *fitter,
                     const GArray *candidates)
{
  const PlumbQueueCandidate *cause = NULL;
  double least = INFINITY;

  for (guint i = 0; i < candidates->len && plumb_relation_get_earlier (relation) != NULL; i++)
    {
      const PlumbQueueCandidate *candidate = &g_array_index (candidates, PlumbQueueCandidate, i);
      double error;

      if (candidate->is_load || candidate->fit == NULL || candidate->fit->first_row == 0)
        continue;

      error = try_candidate (relation, fitter, candidate, PERIODS_AS_ONE, SCREENING_POINTS).error;
      if (error < least
          && error <= ALIKE_FACTOR
                          * try_candidate (relation, fitter, candidate, PERIODS_APART,
                                           SCREENING_POINTS)
                                .error)
        {
          least = error;
          cause = candidate;
        }
    }

  return cause;
}

/* Sets @is_named as choose() does. */
static Trial
find_queue (const PlumbRelation *relation,
            const PlumbFitter *fitter,
            const GArray *candidates,
            gboolean *is_named)
{
  const PlumbQueueCandidate *candidate = find_cause_of_shift (relation, fitter, candidates);
  Trial trial = { NULL };

  *is_named = TRUE;
  if (candidate != NULL)
    trial = try_candidate (relation, fitter, candidate, PERIODS_AS_ONE, MAX_POINTS);
  if (trial.is_queue)
    return trial;

  candidate = choose (relation, fitter, candidates, is_named);

  return candidate != NULL ? try_candidate (relation, fitter, candidate, PERIODS_APART, MAX_POINTS)
                           : trial;
}

static PlumbBasis *
make_basis (const Trial *trial, const PlumbFitter *fitter)
{
  const guint n_rows = fitter->table->n_rows;
  const double *utilisations = g_bytes_get_data (trial->candidate->values, NULL);
  double *stretches = g_new (double, n_rows);
  g_autoptr (GBytes) bytes = g_bytes_new_take (stretches, n_rows * sizeof *stretches);

  for (guint row = 0; row < n_rows; row++)
    stretches[row] = utilisations[row] <= MAX_FULLNESS * trial->pole
                         ? 1 / (1 - utilisations[row] / trial->pole)
                         : NAN;

  return plumb_basis_new_for_series (fitter->table, trial->candidate->metric, bytes, fitter->basis);
}

/* Turns a relation on the stretch into one on the utilisation. */
static PlumbRelation *
add_pole (const PlumbRelation *relation, double pole)
{
  PlumbRelation *copy = plumb_relation_copy (relation);
  PlumbRelationParts *parts = plumb_relation_ensure_parts (copy);
  g_autoptr (PlumbRelation) earlier = parts->earlier;

  copy->kind = PLUMB_RELATION_OVERLAY;
  parts->pole = pole;
  parts->earlier = earlier != NULL ? add_pole (earlier, pole) : NULL;

  return copy;
}

static void
adopt (PlumbFit *self, PlumbQueue *queue, const PlumbTable *table)
{
  const guint response = self->relation->response;

  plumb_relation_unref (self->relation);
  self->relation = add_pole (queue->fit.relation, queue->pole);
  self->queue = queue;
  self->shape = PLUMB_SHAPE_QUEUEING;
  self->explained = queue->fit.explained;
  self->n_spikes = queue->fit.n_spikes;
  self->spike = queue->fit.spike;
  self->drift = (PlumbDrift){ 0 };
  self->knee_load = self->knee_value = NAN;
  self->is_brief = queue->fit.is_brief;
  self->first_row =
      MAX (queue->fit.first_row, queue->resource != NULL ? queue->resource->first_row : 0);
  plumb_fit_measure_peak (self, table, table->metrics[response].values);
}

void
plumb_fit_try_queue (PlumbFit *self, const PlumbFitter *fitter, const GArray *candidates)
{
  g_auto (PlumbFitter) inner = { NULL, fitter->table, fitter->monitor, fitter->edits,
                                 fitter->seeks_no_shifts };
  g_autoptr (PlumbBasis) basis = NULL;
  gboolean is_named;
  const Trial trial = find_queue (self->relation, fitter, candidates, &is_named);
  const PlumbQueueCandidate *candidate = trial.candidate;
  PlumbQueue queue;

  if (trial.is_queue)
    inner.basis = basis = make_basis (&trial, fitter);
  if (basis == NULL)
    return;

  queue = (PlumbQueue){ .pole = trial.pole,
                        .pole_margin = trial.pole_margin,
                        .busiest = trial.busiest,
                        .resource = candidate->fit,
                        .metric = candidate->metric };
  plumb_fit_init (&queue.fit, &inner, self->relation->response);

  /* A bend that is left over shows that the curve is another one. */
  if (!plumb_fit_rises_with_load (&queue.fit) || plumb_fit_is_bent (&queue.fit))
    {
      plumb_fit_clear (&queue.fit);
      return;
    }

  queue.basis = g_steal_pointer (&basis);
  self->utilisation = is_named ? candidate->metric : PLUMB_NO_METRIC;
  adopt (self, g_memdup2 (&queue, sizeof queue), fitter->table);
}
