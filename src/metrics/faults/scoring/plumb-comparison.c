/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Works out each check's deviation in a row. A tolerance grows with the expected value, as noise
 * does, and further where the load has left the range in which it was learnt. What a row needs is
 * packed into arrays, so that the loops over checks can be vectorised. O(checks) for each row. */

#include "config.h"

#include "metrics/faults/scoring/plumb-comparison.h"

#include <math.h>

#include "base/plumb-parallel.h"
#include "metrics/faults/scoring/plumb-outliers.h"
#include "metrics/relations/plumb-prediction.h"
#include "stats/plumb-quantile.h"

/* The part of a tolerance that is in proportion to the expected value. */
#define PROPORTIONAL_SHARE 0.5

/* What an invariant and a weaker check may be off by, of the way that they are extrapolated. */
#define INVARIANT_SLACK 0.05
#define WEAK_SLACK 0.5

/* A load that never idled has stopped below this share of its least value. */
#define STOPPED_SHARE 0.05

#define MAX_DEVIATION 1e9f

struct _PlumbComparisonPrivate
{
  PlumbTable *table;
  const double **columns;
  PlumbMembers needed; /* The members of the only check. */
  PlumbRowPredictor *predictor;
  PlumbOutliers *families;
  PlumbOutlier *outliers;
  guint n_rows;
  double *rows[PLUMB_MAX_LAG + 1]; /* The latest first. */
  GArray *profiled;                /* guint: the metrics whose level goes by the time of day. */

  /* For each metric: */
  gint32 *absences, *usual_gaps;
  double *stops;
  guint n_expected;

  /* For each check: */
  guint *responses;
  double *units, *centres; /* One over its tolerance, and its metric's usual value. */

  /* In its tolerances, which keeps any metric within the range of a float: */
  float *sizes, *proportions, *slacks;
  float *lows, *highs; /* From the centre. */
};

static void
pack_check (PlumbComparison *self, guint index)
{
  PlumbComparisonPrivate *private = self->private;
  const PlumbWatchCheck *check = &self->watch->checks[index];
  const PlumbSpread *spread = &self->watch->metrics[check->metric].spread;
  const double size = fmax (fabs (spread->centre), spread->high - spread->low);
  const double unit = 1 / check->tolerance;

  private->responses[index] = check->metric;
  private->units[index] = unit;
  private->centres[index] = spread->centre;
  private->sizes[index] = unit * spread->centre;
  private->proportions[index] = size > 0 ? PROPORTIONAL_SHARE / (unit * size) : 0;
  private->slacks[index] = plumb_watch_is_law (self->watch, index) ? INVARIANT_SLACK : WEAK_SLACK;
  private->lows[index] = unit * (spread->low - spread->centre);
  private->highs[index] = unit * (spread->high - spread->centre);
}

static void
pack_metric (PlumbComparison *self, guint metric)
{
  PlumbComparisonPrivate *private = self->private;
  const PlumbWatchedMetric *watched = &self->watch->metrics[metric];
  const gboolean is_expected = plumb_watch_expects (self->watch, metric);
  const gboolean is_never_idle = watched->spread.low > fabs (watched->spread.centre) / 4;

  self->expected[plumb_watch_get_check (self->watch, PLUMB_CHECK_LEVEL, metric)] =
      watched->spread.centre;
  if (watched->profile != NULL)
    g_array_append_val (private->profiled, metric);

  private->n_expected += is_expected;
  private->absences[metric] = -1;
  private->usual_gaps[metric] = is_expected ? (gint32) watched->usual_gap : -1;
  private->stops[metric] =
      watched->is_load && is_never_idle ? STOPPED_SHARE * watched->spread.low : -INFINITY;
}

static PlumbRowPredictor *
new_predictor (const PlumbWatch *watch)
{
  g_autofree const PlumbRelation **formulas = g_new (const PlumbRelation *, watch->n_relations);

  for (guint i = 0; i < watch->n_relations; i++)
    formulas[i] = watch->relations[i].formula;

  return plumb_row_predictor_new (formulas, watch->n_relations);
}

PlumbComparison *
plumb_comparison_new (const PlumbWatch *watch, guint only_check)
{
  PlumbComparison *self = g_new0 (PlumbComparison, 1);
  PlumbComparisonPrivate *private = self->private = g_new0 (PlumbComparisonPrivate, 1);
  const gsize n_checks = watch->n_checks;

  self->watch = watch;
  self->first_check = only_check != PLUMB_NO_CHECK ? only_check : 0;
  self->end_check = only_check != PLUMB_NO_CHECK ? only_check + 1 : n_checks;
  self->restarted = g_array_new (FALSE, FALSE, sizeof (guint));
  self->expected = g_new0 (double, n_checks);
  self->widenings = g_new0 (float, n_checks);
  self->deviations = g_new0 (float, n_checks);

  if (only_check != PLUMB_NO_CHECK)
  private->needed = plumb_watch_get_members (watch, only_check);
  private->predictor = new_predictor (watch);
  private->families = plumb_outliers_new (watch);
  private->outliers = g_new0 (PlumbOutlier, n_checks - plumb_watch_get_first_sibling_check (watch));
  private->profiled = g_array_new (FALSE, FALSE, sizeof (guint));
  private->n_rows = plumb_row_predictor_get_max_lag (private->predictor) + 1;
  for (guint lag = 0; lag < private->n_rows; lag++)
    {
      private->rows[lag] = g_new (double, watch->n_metrics);
      for (guint metric = 0; metric < watch->n_metrics; metric++)
      private->rows[lag][metric] = NAN;
    }

  private->absences = g_new (gint32, watch->n_metrics);
  private->usual_gaps = g_new (gint32, watch->n_metrics);
  private->stops = g_new (double, watch->n_metrics);
  for (guint metric = 0; metric < watch->n_metrics; metric++)
    pack_metric (self, metric);

  private->responses = g_new (guint, n_checks);
  private->units = g_new (double, n_checks);
  private->centres = g_new (double, n_checks);
  private->sizes = g_new (float, 5 * n_checks);
  private->proportions = private->sizes + n_checks;
  private->slacks = private->proportions + n_checks;
  private->lows = private->slacks + n_checks;
  private->highs = private->lows + n_checks;
  for (guint check = self->first_check; check < self->end_check; check++)
    pack_check (self, check);

  return self;
}

void
plumb_comparison_free (PlumbComparison *self)
{
  PlumbComparisonPrivate *private = self->private;

  g_clear_pointer (&private->table, plumb_table_unref);
  g_free (private->columns);
  plumb_row_predictor_free (private->predictor);
  plumb_outliers_free (private->families);
  g_free (private->outliers);
  g_array_unref (private->profiled);
  for (guint lag = 0; lag < private->n_rows; lag++)
    g_free (private->rows[lag]);
  g_free (private->absences);
  g_free (private->usual_gaps);
  g_free (private->stops);
  g_free (private->responses);
  g_free (private->units);
  g_free (private->centres);
  g_free (private->sizes);
  g_free (private);

  g_array_unref (self->restarted);
  g_free (self->expected);
  g_free (self->widenings);
  g_free (self->deviations);
  g_free (self);
}

static void
set_table (PlumbComparison *self, const PlumbTable *table)
{
  PlumbComparisonPrivate *private = self->private;

  g_clear_pointer (&private->table, plumb_table_unref);
  g_free (private->columns);
  private->table = plumb_table_ref ((PlumbTable *) table);
  private->columns = plumb_watch_find_columns (self->watch, table);
  plumb_outliers_set_table (private->families, table);
}

static inline double
read_value (const double *const *columns, guint metric, guint row)
{
  return columns != NULL && columns[metric] != NULL ? columns[metric][row] : NAN;
}

static double *
read_row (PlumbComparison *self, const double *const *columns, guint row)
{
  PlumbComparisonPrivate *private = self->private;
  double *values = private->rows[private->n_rows - 1];

  memmove (private->rows + 1, private->rows, (private->n_rows - 1) * sizeof values);
  private->rows[0] = values;

  for (guint i = 0; i < private->needed.len; i++)
    values[private->needed.metrics[i]] = read_value (columns, private->needed.metrics[i], row);
  for (guint metric = 0; private->needed.len == 0 && metric < self->watch->n_metrics; metric++)
    values[metric] = read_value (columns, metric, row);

  return values;
}

PLUMB_VECTORISED static void
check_presence (PlumbComparison *self)
{
  const PlumbComparisonPrivate *private = self->private;
  const double *values = self->values, *stops = private->stops;
  const gint32 *usual_gaps = private->usual_gaps;
  const gsize n_metrics = self->watch->n_metrics;
  gint32 *absences = private->absences;
  float *deviations = self->deviations;
  guint n_present = 0;

#pragma omp simd reduction(+ : n_present)
  for (gsize i = 0; i < n_metrics; i++)
    {
      const gint32 is_present = values[i] == values[i], has_stopped = values[i] < stops[i];
      const gint32 absence = is_present ? 0 : absences[i] + (absences[i] >= 0);
      const float deviation =
          (absence > usual_gaps[i]) | has_stopped ? -PLUMB_ABSENCE_TOLERANCES : 0;

      absences[i] = absence;
      deviations[i] = (usual_gaps[i] < 0) | (absence < 0) ? NAN : deviation;
      n_present += is_present & (usual_gaps[i] >= 0);
    }

  self->checked = private->n_expected > 0 ? (double) n_present / private->n_expected : 1;
}

static void
check_siblings (PlumbComparison *self, gboolean has_row, guint row, double *values)
{
  const PlumbWatch *watch = self->watch;
  const guint first = plumb_watch_get_first_sibling_check (watch);

  g_array_set_size (self->restarted, 0);
  for (guint check = first; check < watch->n_checks; check++)
    {
      guint total = watch->checks[check].metric;
      const PlumbWatchedMetric *watched = &watch->metrics[total];
      PlumbOutlier *outlier = &self->private->outliers[check - first];
      const gboolean was_turning_over = outlier->is_turning_over;

      *outlier = has_row ? plumb_outliers_find (self->private->families, check, row)
                         : (PlumbOutlier){ NULL, NAN, NAN };
      self->expected[check] = outlier->expected;
      self->widenings[check] = 1;
      self->deviations[check] =
          (outlier->value - outlier->expected) / watch->checks[check].tolerance;

      /* A new replica's first rate takes a while, and so may its total's. */
      if (outlier->is_restless && isnan (values[total]))
        self->deviations[plumb_watch_get_check (watch, PLUMB_CHECK_PRESENCE, total)] = NAN;

      /* Latency and errors are what a bad release shows in, so a rollout does not excuse them. */
      if (outlier->is_turning_over && !watched->is_symptom)
        values[total] = NAN;
      if (was_turning_over && !outlier->is_turning_over && watched->is_stock)
        g_array_append_val (self->restarted, total);
    }
}

static void
expect_levels (PlumbComparison *self)
{
  const PlumbWatch *watch = self->watch;
  const PlumbProfilePlace place = plumb_profile_locate (self->seconds);
  const GArray *profiled = self->private->profiled;
  double *expected = self->expected + plumb_watch_get_check (watch, PLUMB_CHECK_LEVEL, 0);

  for (guint i = 0; i < profiled->len; i++)
    {
      const guint metric = g_array_index (profiled, guint, i);
      const PlumbWatchedMetric *watched = &watch->metrics[metric];

      expected[metric] = watched->spread.centre + plumb_profile_read (watched->profile, place);
    }
}

/* How far the load as a whole is above the baseline's range, in such ranges. */
static double
measure_overload (const PlumbComparison *self, const double *const *columns, guint row)
{
  const GArray *metrics = self->watch->load_metrics;
  double excesses[PLUMB_MAX_LOAD_METRICS];

  for (guint i = 0; i < metrics->len; i++)
    {
      const guint metric = g_array_index (metrics, guint, i);
      const PlumbSpread *spread = &self->watch->metrics[metric].spread;

      excesses[i] =
          (read_value (columns, metric, row) - spread->high) / (spread->high - spread->low);
    }

  return fmax (plumb_quantile_in_place (excesses, metrics->len, 0.5), 0);
}

/* Leaves the residuals in the deviations, and the expected values in the widenings. */
PLUMB_VECTORISED static void
find_residuals (PlumbComparison *self, gsize first, gsize end)
{
  const double *values = self->values, *expected = self->expected;
  const double *units = self->private->units, *centres = self->private->centres;
  const guint *responses = self->private->responses;
  float *residuals = self->deviations, *levels = self->widenings;

#pragma omp simd
  for (gsize i = first; i < end; i++)
    {
      residuals[i] = units[i] * (values[responses[i]] - expected[i]);
      levels[i] = units[i] * (expected[i] - centres[i]);
    }
}

PLUMB_VECTORISED static void
deviate (PlumbComparison *self, gsize first, gsize end, float overload)
{
  const PlumbComparisonPrivate *private = self->private;
  const float *sizes = private->sizes, *proportions = private->proportions;
  const float *slacks = private->slacks, *lows = private->lows, *highs = private->highs;
  float *widenings = self->widenings, *deviations = self->deviations;

#pragma omp simd
  for (gsize i = first; i < end; i++)
    {
      const float level = widenings[i], size = fabsf (level + sizes[i]);
      const float above = level - highs[i], below = lows[i] - level, range = highs[i] - lows[i];
      const float outside = MAX (above, below), loaded = overload * MAX (range, size);
      const float widening = (float) (1 - PROPORTIONAL_SHARE) + proportions[i] * size
                             + slacks[i] * MAX (outside, loaded);
      const float deviation = deviations[i] / widening, magnitude = fabsf (deviation);

      widenings[i] = widening;
      deviations[i] = copysignf (magnitude > MAX_DEVIATION ? MAX_DEVIATION : magnitude, deviation);
    }
}

void
plumb_comparison_step (PlumbComparison *self, const PlumbTable *table, guint row, double seconds)
{
  const PlumbWatch *watch = self->watch;
  PlumbComparisonPrivate *private = self->private;
  const guint first_relation = plumb_watch_get_check (watch, PLUMB_CHECK_RELATION, 0);
  const guint first = MAX (self->first_check, first_relation);
  const guint end = MIN (self->end_check, plumb_watch_get_first_sibling_check (watch));
  const double *const *columns;
  double *values;

  if (table != NULL && table != private->table)
    set_table (self, table);

  columns = table != NULL ? private->columns : NULL;
  self->seconds = seconds;
  self->values = values = read_row (self, columns, row);
  if (self->first_check < watch->n_metrics)
    check_presence (self);

  check_siblings (self, table != NULL, row, values);
  expect_levels (self);
  if (first < end)
    plumb_row_predictor_predict (private->predictor, (const double *const *) private->rows, seconds,
                                 first - first_relation, end - first_relation,
                                 self->expected + first_relation);

  find_residuals (self, MAX (self->first_check, watch->n_metrics), end);
  deviate (self, MAX (self->first_check, watch->n_metrics), end,
           measure_overload (self, columns, row));
}

const PlumbMetric *
plumb_comparison_get_outlier (const PlumbComparison *self, guint check)
{
  return self->private->outliers[check - plumb_watch_get_first_sibling_check (self->watch)].replica;
}

gint32 *
plumb_comparison_get_absences (const PlumbComparison *self)
{
  return self->private->absences;
}
