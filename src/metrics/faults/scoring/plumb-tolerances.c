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

static gboolean
report_row (const PlumbMonitor *monitor, guint row, guint n_rows, GError **error)
{
  return plumb_monitor_count (monitor, _ ("Measuring the relations"), row, n_rows, error);
}

static double
get_block_quantile (const float *blocks, gsize n_checks, guint check, double share)
{
  double values[PLUMB_N_TIME_BLOCKS];

  for (gsize block = 0; block < PLUMB_N_TIME_BLOCKS; block++)
    values[block] = blocks[block * n_checks + check];

  return fmax (plumb_quantile_in_place (values, PLUMB_N_TIME_BLOCKS, share), 0);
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
note_peaks (const PlumbStandings *standings, float *peaks)
{
  const float *news = standings->news;

#pragma omp simd
  for (gsize check = 0; check < standings->n_checks; check++)
    peaks[check] = MAX (fabsf (news[check]), peaks[check]);
}

static void
note_block (PlumbStandings *standings, double n_rows, float *sizes, float *wanders)
{
  for (gsize check = 0; check < standings->n_checks; check++)
    {
      /* A block in which the check was never made says nothing. */
      sizes[check] =
          standings->squares[check] > 0 ? sqrtf (standings->squares[check] / n_rows) : NAN;
      wanders[check] = fabsf (standings->standings[check]);
      standings->squares[check] = 0;
    }
}

gboolean
plumb_watch_learn_tolerances (PlumbWatch *self, const PlumbMonitor *monitor, GError **error)
{
  PlumbTable *table = self->network->table;
  const gsize n_checks = self->n_checks;
  g_autoptr (PlumbComparison) comparison = plumb_comparison_new (self, PLUMB_NO_CHECK);
  g_auto (PlumbStandings) standings = { 0 };
  g_autofree float *sizes = g_new (float, PLUMB_N_TIME_BLOCKS *n_checks);
  g_autofree float *wanders = g_new (float, PLUMB_N_TIME_BLOCKS *n_checks);
  g_autofree float *peaks = g_new0 (float, PLUMB_N_TIME_BLOCKS *n_checks);
  guint row = 0;

  /* Presence has no tolerance to learn. */
  comparison->first_check = self->n_metrics;
  plumb_standings_init (&standings, self);
  for (guint block = 0; block < PLUMB_N_TIME_BLOCKS; block++)
    {
      for (; row < plumb_block_start (block + 1, PLUMB_N_TIME_BLOCKS, table->n_rows); row++)
        {
          plumb_comparison_step (comparison, table, row, plumb_table_get_time (table, row));
          plumb_standings_step (&standings, comparison);
          note_peaks (&standings, peaks + block * n_checks);
          if ((row + 1) % plumb_watch_get_stint_rows (self) == 0)
            plumb_standings_end_stint (&standings, comparison);
          if (!report_row (monitor, row, 2 * table->n_rows, error))
            return FALSE;
        }

      note_block (&standings, (double) table->n_rows / PLUMB_N_TIME_BLOCKS,
                  sizes + block * n_checks, wanders + block * n_checks);
    }

  for (guint i = self->n_metrics; i < n_checks; i++)
    {
      PlumbWatchCheck *check = &self->checks[i];
      const double growth =
          1 + PLUMB_TOLERANCE_DEVIATIONS * get_block_quantile (sizes, n_checks, i, SIZE_RANK);

      check->tolerance *= growth;
      check->burst = fmax (find_second_burst (peaks, n_checks, i) / growth, 1);
      check->wander += get_block_quantile (wanders, n_checks, i, WANDER_RANK) / growth;
    }

  return TRUE;
}

/* Adding the period to the baseline would not do: the robust fits would take it for an outage. */
gboolean
plumb_watch_accept (PlumbWatch *self,
                    PlumbTable *period,
                    const PlumbMonitor *monitor,
                    GError **error)
{
  g_autoptr (PlumbComparison) comparison = plumb_comparison_new (self, PLUMB_NO_CHECK);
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
      if (!report_row (monitor, table->n_rows + row, 2 * table->n_rows, error))
        return FALSE;
    }

  saved = g_variant_ref_sink (plumb_scorer_save (scorer));
  self->experience = g_variant_get_data_as_bytes (saved);

  return TRUE;
}
