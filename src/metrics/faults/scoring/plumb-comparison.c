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

/* A row has each value in another line of the cache, so all the rows of a line are read at once. */
#define ROWS_AHEAD 8
#define PREFETCHED_COLUMNS 16

struct _PlumbComparisonPrivate
{
  PlumbTable *table;
  const double **columns;
  GArray *needed; /* guint: the members of the checks that are made. */
  double *ahead;  /* Their values, row by row, from @first_ahead up to @end_ahead. */
  guint first_ahead, end_ahead;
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
  PlumbComparisonPrivate *priv = self->priv;
  const PlumbWatchCheck *check = &self->watch->checks[index];
  const PlumbSpread *spread = &self->watch->metrics[check->metric].spread;
  const double size = fmax (fabs (spread->centre), spread->high - spread->low);
  const double unit = 1 / check->tolerance;

  priv->responses[index] = check->metric;
  priv->units[index] = unit;
  priv->centres[index] = spread->centre;
  priv->sizes[index] = unit * spread->centre;
  priv->proportions[index] = size > 0 ? PROPORTIONAL_SHARE / (unit * size) : 0;
  priv->slacks[index] = plumb_watch_is_law (self->watch, index) ? INVARIANT_SLACK : WEAK_SLACK;
  priv->lows[index] = unit * (spread->low - spread->centre);
  priv->highs[index] = unit * (spread->high - spread->centre);
}

static void
pack_metric (PlumbComparison *self, guint metric)
{
  PlumbComparisonPrivate *priv = self->priv;
  const PlumbWatchedMetric *watched = &self->watch->metrics[metric];
  const guint level = plumb_watch_get_check (self->watch, PLUMB_CHECK_LEVEL, metric);
  const gboolean is_expected = plumb_watch_expects (self->watch, metric);
  const gboolean is_never_idle = watched->spread.low > fabs (watched->spread.centre) / 4;

  self->expected[level] = watched->spread.centre;
  if (watched->profile != NULL && level >= self->first_check && level < self->end_check)
    g_array_append_val (priv->profiled, metric);

  priv->n_expected += is_expected;
  priv->absences[metric] = -1;
  priv->usual_gaps[metric] = is_expected ? (gint32) watched->usual_gap : -1;
  priv->stops[metric] =
      watched->is_load && is_never_idle ? STOPPED_SHARE * watched->spread.low : -INFINITY;
}

static PlumbRowPredictor *
new_predictor (const PlumbComparison *self)
{
  g_autoptr (GPtrArray) formulas = g_ptr_array_new ();

  for (guint check = self->first_check; check < self->end_check; check++)
    if (self->watch->checks[check].kind == PLUMB_CHECK_RELATION)
      g_ptr_array_add (formulas, plumb_watch_get_relation (self->watch, check)->formula);

  return plumb_row_predictor_new ((const PlumbRelation **) formulas->pdata, formulas->len);
}

static GArray *
list_needed (const PlumbComparison *self)
{
  const guint n_metrics = self->watch->n_metrics;
  g_autofree gboolean *is_needed = g_new0 (gboolean, n_metrics);
  GArray *needed = g_array_new (FALSE, FALSE, sizeof (guint));

  for (guint check = self->first_check; check < self->end_check && needed->len < n_metrics; check++)
    {
      const PlumbMembers members = plumb_watch_get_members (self->watch, check);

      for (guint i = 0; i < members.len; i++)
        if (!is_needed[members.metrics[i]])
          {
            is_needed[members.metrics[i]] = TRUE;
            g_array_append_vals (needed, &members.metrics[i], 1);
          }
    }

  return needed;
}

PlumbComparison *
plumb_comparison_new (const PlumbWatch *watch, guint first_check, guint end_check)
{
  PlumbComparison *self = g_new0 (PlumbComparison, 1);
  PlumbComparisonPrivate *priv = self->priv = g_new0 (PlumbComparisonPrivate, 1);
  const gsize n_checks = watch->n_checks;

  self->watch = watch;
  self->first_check = first_check;
  self->end_check = end_check;
  self->restarted = g_array_new (FALSE, FALSE, sizeof (guint));
  self->expected = g_new0 (double, n_checks);
  self->widenings = g_new0 (float, n_checks);
  self->deviations = g_new0 (float, n_checks);

  priv->needed = list_needed (self);
  priv->ahead = g_new (double, (gsize) ROWS_AHEAD * priv->needed->len);
  priv->predictor = new_predictor (self);
  priv->families = plumb_outliers_new (watch);
  priv->outliers = g_new0 (PlumbOutlier, n_checks - plumb_watch_get_first_sibling_check (watch));
  priv->profiled = g_array_new (FALSE, FALSE, sizeof (guint));
  priv->n_rows = plumb_row_predictor_get_max_lag (priv->predictor) + 1;
  for (guint lag = 0; lag < priv->n_rows; lag++)
    {
      priv->rows[lag] = g_new (double, watch->n_metrics);
      for (guint metric = 0; metric < watch->n_metrics; metric++)
        priv->rows[lag][metric] = NAN;
    }

  priv->absences = g_new (gint32, watch->n_metrics);
  priv->usual_gaps = g_new (gint32, watch->n_metrics);
  priv->stops = g_new (double, watch->n_metrics);
  for (guint metric = 0; metric < watch->n_metrics; metric++)
    pack_metric (self, metric);

  priv->responses = g_new (guint, n_checks);
  priv->units = g_new (double, n_checks);
  priv->centres = g_new (double, n_checks);
  priv->sizes = g_new (float, 5 * n_checks);
  priv->proportions = priv->sizes + n_checks;
  priv->slacks = priv->proportions + n_checks;
  priv->lows = priv->slacks + n_checks;
  priv->highs = priv->lows + n_checks;
  for (guint check = self->first_check; check < self->end_check; check++)
    pack_check (self, check);

  return self;
}

void
plumb_comparison_free (PlumbComparison *self)
{
  PlumbComparisonPrivate *priv = self->priv;

  g_clear_pointer (&priv->table, plumb_table_unref);
  g_free (priv->columns);
  g_array_unref (priv->needed);
  g_free (priv->ahead);
  plumb_row_predictor_free (priv->predictor);
  plumb_outliers_free (priv->families);
  g_free (priv->outliers);
  g_array_unref (priv->profiled);
  for (guint lag = 0; lag < priv->n_rows; lag++)
    g_free (priv->rows[lag]);
  g_free (priv->absences);
  g_free (priv->usual_gaps);
  g_free (priv->stops);
  g_free (priv->responses);
  g_free (priv->units);
  g_free (priv->centres);
  g_free (priv->sizes);
  g_free (priv);

  g_array_unref (self->restarted);
  g_free (self->expected);
  g_free (self->widenings);
  g_free (self->deviations);
  g_free (self);
}

static void
set_table (PlumbComparison *self, const PlumbTable *table)
{
  PlumbComparisonPrivate *priv = self->priv;

  g_clear_pointer (&priv->table, plumb_table_unref);
  g_free (priv->columns);
  priv->table = plumb_table_ref ((PlumbTable *) table);
  priv->columns = plumb_watch_find_columns (self->watch, table);
  priv->end_ahead = 0;
  plumb_outliers_set_table (priv->families, table);
}

static inline double
read_value (const double *const *columns, guint metric, guint row)
{
  return columns != NULL && columns[metric] != NULL ? columns[metric][row] : NAN;
}

static void
read_ahead (PlumbComparisonPrivate *priv, guint row)
{
  const gsize n_needed = priv->needed->len, n_rows = MIN (ROWS_AHEAD, priv->table->n_rows - row);
  const guint *needed = (const guint *) priv->needed->data;

  priv->first_ahead = row;
  priv->end_ahead = row + n_rows;
  for (gsize i = 0; i < n_needed; i++)
    {
      const double *column = priv->columns[needed[i]];
      const double *later = priv->columns[needed[MIN (i + PREFETCHED_COLUMNS, n_needed - 1)]];

      if (later != NULL)
        {
          __builtin_prefetch (later + row);
          __builtin_prefetch (later + row + n_rows - 1);
        }

      for (gsize j = 0; j < n_rows; j++)
        priv->ahead[j * n_needed + i] = column != NULL ? column[row + j] : NAN;
    }
}

static double *
read_row (PlumbComparison *self, const double *const *columns, guint row)
{
  PlumbComparisonPrivate *priv = self->priv;
  const guint *needed = (const guint *) priv->needed->data;
  const gsize n_needed = priv->needed->len;
  double *values = priv->rows[priv->n_rows - 1];

  memmove (priv->rows + 1, priv->rows, (priv->n_rows - 1) * sizeof values);
  priv->rows[0] = values;

  if (columns != NULL && (row < priv->first_ahead || row >= priv->end_ahead))
    read_ahead (priv, row);
  for (gsize i = 0; i < n_needed; i++)
    values[needed[i]] =
        columns != NULL ? priv->ahead[(row - priv->first_ahead) * n_needed + i] : NAN;

  return values;
}

PLUMB_VECTORISED static void
check_presence (PlumbComparison *self)
{
  const PlumbComparisonPrivate *priv = self->priv;
  const double *values = self->values, *stops = priv->stops;
  const gint32 *usual_gaps = priv->usual_gaps;
  const gsize n_metrics = self->watch->n_metrics;
  gint32 *absences = priv->absences;
  float *deviations = self->deviations;
  guint n_present = 0;

#pragma omp simd reduction(+ : n_present)
  for (gsize i = 0; i < n_metrics; i++)
    {
      const gint32 is_present = !isnan (values[i]), has_stopped = values[i] < stops[i];
      const gint32 absence = (1 - is_present) * (absences[i] + (absences[i] >= 0));
      const gint32 is_expected = usual_gaps[i] >= 0, is_checked = is_expected & (absence >= 0);
      const float deviation = -PLUMB_ABSENCE_TOLERANCES * ((absence > usual_gaps[i]) | has_stopped);

      absences[i] = absence;
      deviations[i] = deviation + (is_checked ? 0.0f : NAN);
      n_present += is_present & is_expected;
    }

  self->checked = priv->n_expected > 0 ? (double) n_present / priv->n_expected : 1;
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
      PlumbOutlier *outlier = &self->priv->outliers[check - first];
      const gboolean was_turning_over = outlier->is_turning_over;

      *outlier = has_row ? plumb_outliers_find (self->priv->families, check, row)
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
  const GArray *profiled = self->priv->profiled;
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
  const double *units = self->priv->units, *centres = self->priv->centres;
  const guint *responses = self->priv->responses;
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
  const PlumbComparisonPrivate *priv = self->priv;
  const float *sizes = priv->sizes, *proportions = priv->proportions;
  const float *slacks = priv->slacks, *lows = priv->lows, *highs = priv->highs;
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
  PlumbComparisonPrivate *priv = self->priv;
  const guint first_relation = plumb_watch_get_check (watch, PLUMB_CHECK_RELATION, 0);
  const guint first = MAX (self->first_check, first_relation);
  const guint end = MIN (self->end_check, plumb_watch_get_first_sibling_check (watch));
  const double *const *columns;
  double *values;

  if (table != NULL && table != priv->table)
    set_table (self, table);

  columns = table != NULL ? priv->columns : NULL;
  self->seconds = seconds;
  self->values = values = read_row (self, columns, row);
  if (self->first_check < watch->n_metrics)
    check_presence (self);

  check_siblings (self, table != NULL, row, values);
  expect_levels (self);
  if (first < end)
    plumb_row_predictor_predict (priv->predictor, (const double *const *) priv->rows, seconds,
                                 self->expected + first);

  find_residuals (self, MAX (self->first_check, watch->n_metrics), end);
  deviate (self, MAX (self->first_check, watch->n_metrics), end,
           measure_overload (self, columns, row));
}

const PlumbMetric *
plumb_comparison_get_outlier (const PlumbComparison *self, guint check)
{
  return self->priv->outliers[check - plumb_watch_get_first_sibling_check (self->watch)].replica;
}

gint32 *
plumb_comparison_get_absences (const PlumbComparison *self)
{
  return self->priv->absences;
}
