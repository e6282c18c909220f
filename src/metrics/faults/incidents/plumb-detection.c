/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "metrics/faults/incidents/plumb-detection.h"

#include <glib/gi18n.h>
#include <math.h>

#include "base/plumb-error.h"
#include "metrics/faults/incidents/plumb-tracker.h"

#define ROWS_BETWEEN_REPORTS 64

/* The rows before a period that show what was already so, in recovery periods. */
#define LEAD_IN_PERIODS 30

static void
clear_detection (PlumbDetection *self)
{
  plumb_watch_unref (self->watch);
  plumb_table_unref (self->table);
  g_free (self->source);
  g_clear_pointer (&self->coverage, plumb_coverage_free);
  g_free (self->scores);
  g_free (self->checked);
  g_ptr_array_unref (self->incidents);
  g_array_unref (self->shifts);
}

static void
keep_if_closed (PlumbIncident *incident, gpointer user_data)
{
  if (!incident->is_open)
    g_ptr_array_add (user_data, plumb_incident_ref (incident));
}

static int
compare_numbers (gconstpointer a, gconstpointer b)
{
  guint first = (*(PlumbIncident *const *) a)->number;
  guint second = (*(PlumbIncident *const *) b)->number;

  return (first > second) - (first < second);
}

static gboolean
report_row (const PlumbMonitor *monitor, guint row, guint n_rows, GError **error)
{
  return (row % ROWS_BETWEEN_REPORTS != 0 && !plumb_monitor_is_cancelled (monitor))
         || plumb_monitor_step (monitor, _ ("Looking for faults"), (double) row / n_rows, error);
}

PlumbDetection *
plumb_detect (PlumbWatch *watch,
              PlumbTable *table,
              const char *source,
              const PlumbMonitor *monitor,
              GError **error)
{
  g_autoptr (PlumbDetection) self = g_atomic_rc_box_new0 (PlumbDetection);
  g_autofree const double **columns = plumb_watch_find_columns (watch, table);
  const PlumbRows rows = { columns, table->start_seconds, table->step_seconds };
  g_autoptr (PlumbTracker) tracker = NULL;

  self->watch = plumb_watch_ref (watch);
  self->table = plumb_table_ref (table);
  self->source = g_strdup (source);
  self->scores = g_new (double, table->n_rows);
  self->checked = g_new (double, table->n_rows);
  self->incidents = g_ptr_array_new_with_free_func ((GDestroyNotify) plumb_incident_unref);
  self->shifts = g_array_new (FALSE, FALSE, sizeof (PlumbShift));
  self->coverage = plumb_coverage_new (watch, table, source, error);
  if (self->coverage == NULL)
    return NULL;

  tracker = plumb_tracker_new (watch, keep_if_closed, self->incidents);
  for (guint row = 0; row < table->n_rows; row++)
    {
      PlumbRowScore point = plumb_tracker_step (tracker, &rows, row, table->n_rows);

      self->scores[row] = point.score;
      self->checked[row] = point.checked;
      if (!report_row (monitor, row, table->n_rows, error))
        return NULL;
    }

  g_ptr_array_extend_and_steal (self->incidents, plumb_tracker_list_open (tracker));
  g_ptr_array_sort (self->incidents, compare_numbers);

  return g_steal_pointer (&self);
}

PlumbDetection *
plumb_detection_ref (PlumbDetection *self)
{
  return g_atomic_rc_box_acquire (self);
}

void
plumb_detection_unref (PlumbDetection *self)
{
  g_atomic_rc_box_release_full (self, (GDestroyNotify) clear_detection);
}

PlumbIncident *
plumb_explain_period (PlumbWatch *watch,
                      const PlumbTable *table,
                      double from_seconds,
                      double to_seconds,
                      const PlumbMonitor *monitor,
                      GError **error)
{
  g_autoptr (PlumbTracker) tracker = plumb_tracker_new (watch, NULL, NULL);
  g_autofree const double **columns = plumb_watch_find_columns (watch, table);
  const PlumbRows rows = { columns, table->start_seconds, table->step_seconds };
  double first = ceil ((from_seconds - table->start_seconds) / table->step_seconds);
  double end = floor ((to_seconds - table->start_seconds) / table->step_seconds) + 1;
  guint first_row = CLAMP (first, 0, table->n_rows), end_row = CLAMP (end, 0, table->n_rows);
  guint lead_in = MIN (first_row, LEAD_IN_PERIODS * plumb_watch_get_recovery_rows (watch));
  gboolean is_known = FALSE;

  for (guint row = first_row - lead_in; row < end_row; row++)
    {
      PlumbRowScore point;

      if (row == first_row)
        plumb_tracker_begin_inquiry (tracker);

      point = plumb_tracker_step (tracker, &rows, row, end_row);
      is_known |= row >= first_row && !isnan (point.score);
      if (!report_row (monitor, row, end_row, error))
        return NULL;
    }

  if (!is_known)
    {
      g_set_error_literal (error, PLUMB_ERROR, PLUMB_ERROR_TOO_LITTLE,
                           _ ("None of the watched metrics has a value in that period"));
      return NULL;
    }

  return plumb_tracker_conclude_inquiry (tracker);
}

gboolean
plumb_trace_check (const PlumbWatch *watch,
                   const PlumbTable *table,
                   guint check,
                   double *expected,
                   double *lows,
                   double *highs,
                   const PlumbMonitor *monitor)
{
  g_autoptr (PlumbScorer) scorer = plumb_scorer_new (watch, check);
  g_autofree const double **columns = plumb_watch_find_columns (watch, table);
  const PlumbRows rows = { columns, table->start_seconds, table->step_seconds };
  guint n_shards;
  const PlumbShard *shard = plumb_scorer_get_shards (scorer, &n_shards);

  for (guint row = 0; row < table->n_rows; row++)
    {
      double reach;

      if (plumb_monitor_is_cancelled (monitor))
        return FALSE;

      plumb_scorer_read (scorer, &rows, row, 1);
      plumb_scorer_check (scorer, shard, 0);
      reach = watch->checks[check].limit * plumb_scorer_get_scale (scorer, check);
      expected[row] = plumb_scorer_get_expected (scorer, check);
      lows[row] = expected[row] - reach;
      highs[row] = expected[row] + reach;
    }

  return TRUE;
}
