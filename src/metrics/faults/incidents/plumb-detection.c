/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "metrics/faults/incidents/plumb-detection.h"

#include <glib/gi18n.h>
#include <math.h>

#include "base/plumb-error.h"
#include "metrics/faults/incidents/plumb-tracker.h"
#include "metrics/faults/scoring/plumb-standings.h"

/* The rows before a period that show what was already so, in stints. */
#define LEAD_IN_STINTS 15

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
  g_clear_pointer (&self->shifts, g_array_unref);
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
  return plumb_monitor_count (monitor, _ ("Looking for faults"), row, n_rows, error);
}

PlumbDetection *
plumb_detect (PlumbWatch *watch,
              PlumbTable *table,
              const char *source,
              const PlumbMonitor *monitor,
              GError **error)
{
  g_autoptr (PlumbDetection) self = g_atomic_rc_box_new0 (PlumbDetection);
  g_autoptr (PlumbTracker) tracker = NULL;

  self->watch = plumb_watch_ref (watch);
  self->table = plumb_table_ref (table);
  self->source = g_strdup (source);
  self->scores = g_new (double, table->n_rows);
  self->checked = g_new (double, table->n_rows);
  self->incidents = g_ptr_array_new_with_free_func ((GDestroyNotify) plumb_incident_unref);
  self->coverage = plumb_coverage_new (watch, table, source, error);
  if (self->coverage == NULL)
    return NULL;

  tracker = plumb_tracker_new (watch, keep_if_closed, self->incidents);
  for (guint row = 0; row < table->n_rows; row++)
    {
      PlumbRowScore point = plumb_tracker_step (tracker, table, row);

      self->scores[row] = point.score;
      self->checked[row] = point.checked;
      if (!report_row (monitor, row, table->n_rows, error))
        return NULL;
    }

  g_ptr_array_extend_and_steal (self->incidents, plumb_tracker_list_open (tracker));
  g_ptr_array_sort (self->incidents, compare_numbers);
  self->shifts = plumb_tracker_list_shifts (tracker);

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
  double first = ceil ((from_seconds - table->start_seconds) / table->step_seconds);
  double end = floor ((to_seconds - table->start_seconds) / table->step_seconds) + 1;
  guint first_row = CLAMP (first, 0, table->n_rows), end_row = CLAMP (end, 0, table->n_rows);
  guint lead_in = MIN (first_row, LEAD_IN_STINTS * plumb_watch_get_stint_rows (watch));
  gboolean is_known = FALSE;

  for (guint row = first_row - lead_in; row < end_row; row++)
    {
      PlumbRowScore point;

      if (row == first_row)
        plumb_tracker_begin_inquiry (tracker);

      point = plumb_tracker_step (tracker, table, row);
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
  const PlumbWatchCheck *own = &watch->checks[check];
  g_autoptr (PlumbComparison) comparison = plumb_comparison_new (watch, check, check + 1);
  g_auto (PlumbStandings) standings = { 0 };

  plumb_standings_init (&standings, watch);
  for (guint row = 0; row < table->n_rows; row++)
    {
      double tolerance, reach = PLUMB_OUT_TOLERANCES;

      if (plumb_monitor_is_cancelled (monitor))
        return FALSE;

      plumb_comparison_step (comparison, table, row, plumb_table_get_time (table, row));
      plumb_standings_step (&standings, comparison);
      tolerance = plumb_comparison_get_tolerance (comparison, check);
      expected[row] = comparison->expected[check];

      /* What drifts has no usual level but its latest. */
      if (isinf (own->wander))
        expected[row] += standings.standings[check] * tolerance;
      else
        reach += own->wander;

      lows[row] = expected[row] + (own->least - reach) * tolerance;
      highs[row] = expected[row] + (own->most + reach) * tolerance;
      if ((row + 1) % plumb_watch_get_stint_rows (watch) == 0)
        plumb_standings_end_stint (&standings, comparison);
    }

  return TRUE;
}
