/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Learns from the baseline by checking it as new data would be checked. A tolerance goes by the
 * root mean square of a check's news in the median of 20 blocks of time, so an outage in a few of
 * them hides nothing, while spikes that come in most are normal. Those that come in
 * few leave a check's burst. O(rows × checks). */

#include "config.h"

#include "metrics/faults/scoring/plumb-tolerances.h"

#include <glib/gi18n.h>
#include <math.h>

#include "base/plumb-parallel.h"
#include "metrics/faults/scoring/plumb-scorer.h"
#include "stats/plumb-blocks.h"
#include "stats/plumb-quantile.h"

#define SIZE_RANK 0.5
#define WANDER_RANK 0.8

/* Checks are learnt in parts, side by side. One of this size stays in a core's cache, but each part
 * costs a look at every metric. */
#define PART_CHECKS 4096
#define MAX_PARTS 32

typedef struct
{
  PlumbWatch *watch;
  const PlumbMonitor *monitor;
  guint n_parts;
  PlumbStandings standings;
  float *sizes, *wanders, *peaks; /* For each block and check. */
} Learning;

static double
get_block_quantile (const float *blocks, gsize n_checks, guint check, double share)
{
  double values[PLUMB_N_TIME_BLOCKS];

  for (gsize block = 0; block < PLUMB_N_TIME_BLOCKS; block++)
    values[block] = blocks[block * n_checks + check];

  return fmax (plumb_quantile (values, PLUMB_N_TIME_BLOCKS, share), 0);
}

/* The greatest may be an outage, which can reach into the next block. */
static double
find_second_burst (const float *peaks, gsize n_checks, guint check)
{
  int greatest = 0;
  double second = 0;

  for (int block = 1; block < PLUMB_N_TIME_BLOCKS; block++)
    if (peaks[block * n_checks + check] > peaks[greatest * n_checks + check])
      greatest = block;

  for (int block = 0; block < PLUMB_N_TIME_BLOCKS; block++)
    if (ABS (block - greatest) > 1)
      second = fmax (second, peaks[block * n_checks + check]);

  return second;
}

PLUMB_VECTORISED static void
note_peaks (const PlumbComparison *part, const float *news, float *peaks)
{
  const gsize first = part->first_check, end = part->end_check;

#pragma omp simd
  for (gsize check = first; check < end; check++)
    peaks[check] = MAX (fabsf (news[check]), peaks[check]);
}

static void
note_block (Learning *self, const PlumbComparison *part, gsize block)
{
  const double n_rows = (double) self->watch->network->table->n_rows / PLUMB_N_TIME_BLOCKS;
  const gsize offset = block * self->watch->n_checks;
  float *squares = self->standings.squares;

  for (gsize check = part->first_check; check < part->end_check; check++)
    {
      /* A block in which the check was never made says nothing. */
      self->sizes[offset + check] = squares[check] > 0 ? sqrtf (squares[check] / n_rows) : NAN;
      self->wanders[offset + check] = fabsf (self->standings.standings[check]);
      squares[check] = 0;
    }
}

static gboolean
measure_part (Learning *self, guint first_check, guint end_check)
{
  PlumbTable *table = self->watch->network->table;
  g_autoptr (PlumbComparison) part = plumb_comparison_new (self->watch, first_check, end_check);
  guint row = 0;

  for (gsize block = 0; block < PLUMB_N_TIME_BLOCKS; block++)
    {
      for (; row < plumb_block_start (block + 1, PLUMB_N_TIME_BLOCKS, table->n_rows); row++)
        {
          if (plumb_monitor_is_cancelled (self->monitor))
            return FALSE;

          plumb_comparison_step (part, table, row, plumb_table_get_time (table, row));
          plumb_standings_step (&self->standings, part);
          note_peaks (part, self->standings.news, self->peaks + block * self->watch->n_checks);
          if ((row + 1) % plumb_watch_get_stint_rows (self->watch) == 0)
            plumb_standings_end_stint (&self->standings, part);
        }

      note_block (self, part, block);
    }

  return TRUE;
}

static void
widen_check (const Learning *self, guint index)
{
  const gsize n_checks = self->watch->n_checks;
  PlumbWatchCheck *check = &self->watch->checks[index];
  const double growth =
      1 + PLUMB_TOLERANCE_DEVIATIONS * get_block_quantile (self->sizes, n_checks, index, SIZE_RANK);

  check->tolerance *= growth;
  check->burst = fmax (find_second_burst (self->peaks, n_checks, index) / growth, 1);
  check->wander += get_block_quantile (self->wanders, n_checks, index, WANDER_RANK) / growth;
}

/* Presence has no tolerance to learn, and neither has the level of a passing pod. */
static void
learn_part (gsize index, guint worker, gpointer user_data)
{
  Learning *self = user_data;
  const PlumbWatch *watch = self->watch;
  const guint n_learnt = watch->n_checks - watch->n_metrics;
  const guint end = watch->n_metrics + plumb_block_start (index + 1, self->n_parts, n_learnt);
  guint first = watch->n_metrics + plumb_block_start (index, self->n_parts, n_learnt);

  while (first < end && isnan (watch->checks[first].tolerance))
    first++;

  if (first < end && measure_part (self, first, end))
    for (guint check = first; check < end; check++)
      widen_check (self, check);
}

gboolean
plumb_watch_learn_tolerances (PlumbWatch *self, const PlumbMonitor *monitor, GError **error)
{
  const gsize n_cells = (gsize) PLUMB_N_TIME_BLOCKS * self->n_checks;
  g_autofree float *sizes = g_new (float, n_cells);
  g_autofree float *wanders = g_new (float, n_cells);
  g_autofree float *peaks = g_new0 (float, n_cells);
  Learning learning = { self,
                        monitor,
                        CLAMP (self->n_checks / PART_CHECKS, 1, MAX_PARTS),
                        .sizes = sizes,
                        .wanders = wanders,
                        .peaks = peaks };
  gboolean is_done;

  plumb_standings_init (&learning.standings, self);
  is_done = plumb_parallel_for (learning.n_parts, learn_part, &learning, monitor,
                                _ ("Measuring the relations"), error);
  plumb_standings_clear (&learning.standings);

  return is_done;
}

/* Adding the period to the baseline would not do: the robust fits would take it for an outage. */
gboolean
plumb_watch_accept (PlumbWatch *self,
                    PlumbTable *period,
                    const PlumbMonitor *monitor,
                    GError **error)
{
  g_autoptr (PlumbComparison) comparison = plumb_comparison_new (self, 0, self->n_checks);
  const gint32 *absences = plumb_comparison_get_absences (comparison);

  for (guint row = 0; row < period->n_rows; row++)
    {
      plumb_comparison_step (comparison, period, row, plumb_table_get_time (period, row));
      for (guint i = 0; i < self->n_checks; i++)
        {
          PlumbWatchCheck *check = &self->checks[i];
          const double deviation = comparison->deviations[i];

          if (fabs (deviation) > 1)
            {
              check->least = MIN (check->least, deviation);
              check->most = MAX (check->most, deviation);
            }
        }

      if (!plumb_monitor_check (monitor, error))
        return FALSE;
    }

  for (guint metric = 0; metric < self->n_metrics; metric++)
    {
      PlumbWatchCheck *presence =
          &self->checks[plumb_watch_get_check (self, PLUMB_CHECK_PRESENCE, metric)];

      presence->minds_fall &= absences[metric] >= 0 && presence->least == 0;
    }

  return TRUE;
}

gboolean
plumb_watch_gain_experience (PlumbWatch *self, const PlumbMonitor *monitor, GError **error)
{
  PlumbTable *table = self->network->table;
  g_autoptr (PlumbScorer) scorer = plumb_scorer_new (self);
  g_autoptr (GVariant) saved = NULL;

  for (guint row = 0; row < table->n_rows; row++)
    {
      plumb_scorer_step (scorer, table, row, plumb_table_get_time (table, row));
      if (!plumb_monitor_count (monitor, _ ("Measuring the relations"), row, table->n_rows, error))
        return FALSE;
    }

  saved = g_variant_ref_sink (plumb_scorer_save (scorer));
  self->experience = g_variant_get_data_as_bytes (saved);

  return TRUE;
}
