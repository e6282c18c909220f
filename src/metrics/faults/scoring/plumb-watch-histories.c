/* SPDX-License-Identifier: GPL-3.0-or-later */

/* The checks that hold a metric against its own history: its level, its changes and its presence.
 * O(rows) for each metric. */

#include "config.h"

#include "metrics/faults/scoring/plumb-watch-histories.h"

#include <glib/gi18n.h>
#include <math.h>

#include "base/plumb-parallel.h"
#include "metrics/faults/scoring/plumb-watch-private.h"
#include "stats/plumb-vector.h"

#define FLOOR_OF_CONSTANT 1e-7

/* Zero has no scale. This passes the rounding of a difference of percentages. */
#define FLOOR_OF_ZERO 1e-13

#define LEAST_BURST_SHARE 0.25
#define LEAST_COUNTS 1.5
#define WHOLE_TOLERANCE 1e-6
#define MAX_PROFILE_MISFIT 0.9

typedef struct
{
  PlumbWatch *watch;
  const PlumbMutes *mutes;
  guint8 *bins;         /* Each row's time of day. */
  gboolean *has_values; /* Whether any metric has a value in each row. */
  double *scratch;      /* A column for each worker. */
} Builder;

static gboolean
is_whole (const double *values, guint n_rows, double factor)
{
  for (guint row = 0; row < n_rows; row++)
    if (fabs (factor * values[row] - rint (factor * values[row])) > WHOLE_TOLERANCE)
      return FALSE;

  return TRUE;
}

static gboolean
is_still (const PlumbSpread *spread)
{
  return spread->deviation <= FLOOR_OF_CONSTANT * fabs (spread->centre);
}

static double
choose_floor (const PlumbMetric *metric, const PlumbSpread *spread)
{
  if (metric->status == PLUMB_METRIC_CONSTANT)
    return spread->centre != 0 ? FLOOR_OF_CONSTANT * fabs (spread->centre) : FLOOR_OF_ZERO;

  return fmax (PLUMB_FLOOR_OF_LEVEL * fabs (spread->centre),
               PLUMB_FLOOR_OF_SPREAD
                   * (is_still (spread) ? metric->max - metric->min : spread->deviation));
}

/* The least move that can be a finding. A count that has moved at all may move by one, and a metric
 * that is still but for a few bursts may show a part of one. */
static double
choose_least_move (const PlumbTable *table, const PlumbMetric *metric, const PlumbSpread *spread)
{
  double count = metric->kind == PLUMB_KIND_COUNTER ? 1 / table->step_seconds : 1;
  double range = metric->max - metric->min, quantum = count / table->window_rows;
  double least = is_still (spread) ? LEAST_BURST_SHARE * range : 0;

  if (range > quantum / 2 && is_whole (metric->values, table->n_rows, 1 / quantum))
    return fmax (least, LEAST_COUNTS * count);

  return least;
}

PLUMB_VECTORISED static void
shift (const double *values, gsize n_rows, double offset, double *shifted)
{
#pragma omp simd
  for (gsize row = 0; row < n_rows; row++)
    shifted[row] = values[row] + offset;
}

static double
measure_shortfall (const PlumbTable *table, const double *residuals)
{
  g_autofree double *shortfalls = g_new (double, table->n_rows);

  for (guint row = 0; row < table->n_rows; row++)
    shortfalls[row] = residuals[row] > 0 ? 0 : residuals[row];

  return plumb_robust_measure_peak (shortfalls, table->n_rows, table->window_rows).usual;
}

/* Returns the scale of what is left in @residuals. */
static double
take_out_level (const Builder *builder, guint index, double *residuals)
{
  const PlumbTable *table = builder->watch->network->table;
  PlumbWatchedMetric *watched = &builder->watch->metrics[index];
  const double *values = table->metrics[index].values;
  guint n_days = plumb_profile_count_days (table);
  PlumbProfile profile;
  PlumbWander wander;
  double scale;

  shift (values, table->n_rows, -watched->spread.centre, residuals);

  if (n_days == 0 || !(watched->spread.deviation > 0))
    return watched->spread.deviation;

  /* The days that a profile is learnt from fit it better than a new day will. */
  plumb_profile_extract (&profile, table, builder->bins, residuals);
  scale = plumb_robust_measure_scale (residuals, table->n_rows, &wander)
          * sqrt ((n_days + 1.0) / (n_days - 1.0));

  if (scale < MAX_PROFILE_MISFIT * watched->spread.deviation)
    {
      watched->profile = g_memdup2 (&profile, sizeof profile);
      watched->shortfall = measure_shortfall (table, residuals);
      watched->spread.drifts = wander.drifts;
      return scale;
    }

  shift (values, table->n_rows, -watched->spread.centre, residuals);

  return watched->spread.deviation;
}

/* Each row would wait for the one before, so two are taken in one step wherever they can be. */
PLUMB_VECTORISED static void
take_out_recent_level (double *residuals, gsize n_rows, double rate)
{
  const double kept = 1 - rate;
  double recent = plumb_find_first_value (residuals, n_rows);

  for (gsize row = 0; row < n_rows; row++)
    {
      double value;

      for (; row + 1 < n_rows && !isunordered (residuals[row], residuals[row + 1]); row += 2)
        {
          const double first = residuals[row], second = residuals[row + 1];

          residuals[row] = first - recent;
          residuals[row + 1] = second - (kept * recent + rate * first);
          recent = rate * (kept * first + second) + kept * kept * recent;
        }

      value = row < n_rows ? residuals[row] : NAN;
      if (!isnan (value))
        {
          residuals[row] = value - recent;
          recent += rate * (value - recent);
        }
    }
}

/* A gap is usual if the baseline has another as long. A metric that is mostly absent is not
 * expected at all. */
static void
learn_presence (const Builder *builder, guint index)
{
  PlumbWatch *self = builder->watch;
  const PlumbTable *table = self->network->table;
  const PlumbMetric *metric = &table->metrics[index];
  PlumbWatchCheck *check = &self->checks[plumb_watch_get_check (self, PLUMB_CHECK_PRESENCE, index)];
  guint n_absent = 0, gap = 0, longest = 0, second = 0;

  for (guint row = 0; metric->n_gaps > 0 && row <= table->n_rows; row++)
    if (row == table->n_rows || !isnan (metric->values[row]))
      {
        second = MAX (second, MIN (gap, longest));
        longest = MAX (longest, gap);
        n_absent += gap;
        gap = 0;
      }
    else
      gap += builder->has_values[row];

  if (n_absent > table->n_rows - metric->n_gaps)
    return;

  check->scale = 1;
  check->limit = self->limit;
  check->patience = self->window_rows + 2 + 3 * second;
  check->alarms = TRUE;
}

static void
learn_metric (gsize item, guint worker, gpointer user_data)
{
  const Builder *builder = user_data;
  PlumbWatch *self = builder->watch;
  const PlumbTable *table = self->network->table;
  const PlumbMetric *metric = &table->metrics[item];
  PlumbWatchedMetric *watched = &self->metrics[item];
  double *residuals = &builder->scratch[(gsize) worker * table->n_rows], least, least_move, scale;

  if (metric->status == PLUMB_METRIC_SPARSE || metric->status == PLUMB_METRIC_INGREDIENT
      || metric->status == PLUMB_METRIC_PASSING
      || plumb_mutes_cover_metric (builder->mutes, metric->name))
    return;

  watched->spread = plumb_robust_measure_spread (metric->values, table->n_rows);
  least = choose_floor (metric, &watched->spread);

  /* A mean latency has a gap wherever no request came, and its sources tell of a real absence. */
  if (metric->origin != PLUMB_ORIGIN_DERIVED && metric->origin != PLUMB_ORIGIN_FORMULA)

    /* A pod may make way for another. If none comes, its service's live count falls. */
    if (!plumb_table_is_replaceable (table, item))
      learn_presence (builder, item);

  if (metric->status == PLUMB_METRIC_CONSTANT)
    {
      watched->role = PLUMB_METRIC_ROLE_CONSTANT;
      watched->spread.deviation = 0;
      plumb_watch_set_check (self, plumb_watch_get_check (self, PLUMB_CHECK_LEVEL, item), least,
                             (PlumbExcursion){ 0 }, 0);
      return;
    }

  least_move = choose_least_move (table, metric, &watched->spread);
  scale = take_out_level (builder, item, residuals);
  watched->role = watched->spread.drifts ? PLUMB_METRIC_ROLE_DRIFTING : PLUMB_METRIC_ROLE_STEADY;
  plumb_watch_set_check (
      self, plumb_watch_get_check (self, PLUMB_CHECK_LEVEL, item), hypot (scale, least),
      plumb_robust_measure_peak (residuals, table->n_rows, self->window_rows), least_move);

  take_out_recent_level (residuals, table->n_rows, plumb_watch_get_change_rate (self));
  plumb_watch_set_check (self, plumb_watch_get_check (self, PLUMB_CHECK_CHANGE, item),
                         hypot (plumb_robust_measure_scale (residuals, table->n_rows, NULL), least),
                         plumb_robust_measure_peak (residuals, table->n_rows, self->window_rows),
                         least_move);
}

gboolean
plumb_watch_learn_histories (PlumbWatch *self,
                             const PlumbMutes *mutes,
                             const PlumbMonitor *monitor,
                             GError **error)
{
  const PlumbTable *table = self->network->table;
  g_autofree guint8 *bins = g_new (guint8, table->n_rows);
  g_autofree gboolean *has_values = g_new0 (gboolean, table->n_rows);
  g_autofree double *scratch =
      g_new (double, (gsize) plumb_parallel_get_n_threads () * table->n_rows);
  Builder builder = { self, mutes, bins, has_values, scratch };

  for (guint row = 0; row < table->n_rows; row++)
    {
      bins[row] = plumb_profile_get_bin (plumb_table_get_time (table, row));
      for (guint i = 0; i < table->n_metrics && !has_values[row]; i++)
        has_values[row] = !isnan (table->metrics[i].values[row]);
    }

  self->n_checks = plumb_watch_get_check (self, PLUMB_CHECK_RELATION, 0);
  self->checks = g_new (PlumbWatchCheck, self->n_checks);
  for (guint i = 0; i < self->n_checks; i++)
    self->checks[i] =
        (PlumbWatchCheck){ i / self->n_metrics, i % self->n_metrics, NAN, self->limit };

  return plumb_parallel_for (self->n_metrics, learn_metric, &builder, monitor,
                             _ ("Measuring the baseline"), error);
}
