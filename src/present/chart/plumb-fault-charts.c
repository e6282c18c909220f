/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "present/chart/plumb-fault-charts.h"

#include <glib/gi18n.h>
#include <math.h>

#include "metrics/faults/incidents/plumb-incident-order.h"
#include "metrics/services/plumb-siblings.h"
#include "present/chart/plumb-invariant-chart.h"
#include "present/chart/plumb-sibling-chart.h"
#include "present/text/plumb-baseline-entries.h"
#include "present/text/plumb-plan-words.h"

#define REAL_INK plumb_ink_for_series (0)
#define PREDICTED_INK plumb_ink_for_series (1)

/* Only the worst are numbered, since each label is measured for each frame. */
#define MAX_LABELLED_INCIDENTS 60

/* How much is shown on each side of an incident: its own length, and at least this many rows. */
#define MIN_CONTEXT_ROWS 60

PlumbChart *
plumb_chart_new_for_detection (const PlumbDetection *detection)
{
  const PlumbTable *table = detection->table;
  PlumbPositions rows;
  PlumbChart *chart = plumb_chart_new_for_table (table, &rows);
  PlumbPanel *panel = plumb_chart_add_panel (chart, NULL, NULL, 1);
  g_autofree char *heading = g_strdup_printf (_ ("Incidents in %s"), detection->source);
  g_autoptr (GPtrArray) incidents = plumb_incidents_sort_worst_first (detection->incidents);

  plumb_chart_set_heading (chart, heading);
  plumb_panel_add_line (panel, _ ("Score"), REAL_INK, PLUMB_STROKE_SOLID, &rows, detection->scores);
  plumb_panel_include (panel, 0);

  /* Without this, the noise of a healthy system would fill the chart and look alarming. */
  plumb_panel_include (panel, PLUMB_OUT_TOLERANCES);

  for (guint i = 0; i < incidents->len; i++)
    {
      const PlumbIncident *incident = incidents->pdata[i];

      /* A longer label would reach past a brief incident, and seem to name the next. */
      g_autofree char *label = g_strdup_printf ("%u", incident->number);

      plumb_chart_add_period (chart, i < MAX_LABELLED_INCIDENTS ? label : NULL,
                              incident->severity > PLUMB_SEVERITY_NOTICE ? PLUMB_INK_DANGER
                                                                         : PLUMB_INK_WARNING,
                              incident->start_seconds, incident->end_seconds);
    }

  return chart;
}

static void
mark_baseline (PlumbChart *chart, const PlumbState *state, PlumbPeriod all)
{
  g_autoptr (GArray) entries = plumb_baseline_list_entries (state, NULL);

  for (guint i = 0; i < entries->len; i++)
    {
      const PlumbBaselineEntry *entry = &g_array_index (entries, PlumbBaselineEntry, i);
      const gboolean is_cut = entry->kind == PLUMB_ENTRY_CUT;

      if (is_cut || entry->kind == PLUMB_ENTRY_RANGE)
        plumb_chart_add_period (chart, is_cut ? _ ("Left out") : _ ("Baseline"),
                                is_cut ? PLUMB_INK_DIM_TEXT : PLUMB_INK_GOOD,
                                fmax (entry->period.from_seconds, all.from_seconds),
                                fmin (entry->period.to_seconds, all.to_seconds));
    }
}

PlumbChart *
plumb_chart_new_for_review (const PlumbDetection *review, const PlumbState *state)
{
  const PlumbNotes *notes = plumb_state_get (state, &plumb_part_notes);
  const PlumbNetwork *network = review->watch->network;
  const PlumbTable *table = review->table;
  PlumbPositions rows = { table->n_rows, NULL, table->start_seconds, table->step_seconds };
  PlumbChart *chart = plumb_chart_new_for_detection (review);
  const PlumbMetric *metric = NULL;
  double best = 0;

  for (guint i = 0; i < table->n_metrics; i++)
    {
      const PlumbSpread *spread = &review->watch->metrics[i].spread;
      guint n_invariants;
      double merit;

      plumb_network_get_invariants_of (network, i, &n_invariants);
      merit = n_invariants * spread->deviation / spread->high;
      if (merit > best && spread->low > 0)
        {
          best = merit;
          metric = &table->metrics[i];
        }
    }

  if (metric != NULL)
    plumb_panel_add_line (plumb_chart_add_panel (chart, plumb_notes_get_name (notes, metric->name),
                                                 plumb_word_unit (metric), 1),
                          NULL, plumb_ink_for_series (2), PLUMB_STROKE_SOLID, &rows,
                          metric->values);
  mark_baseline (chart, state, plumb_period_of_table (table));

  return chart;
}

/* Shades the periods in which @check was broken. If there are none, it shades the whole incident
 * faintly. */
static void
mark_breaks (PlumbChart *chart, guint check, const PlumbIncident *incident)
{
  gboolean has_broken = FALSE;

  for (guint i = 0; i < incident->breaks->len; i++)
    {
      const PlumbBreak *item = &g_array_index (incident->breaks, PlumbBreak, i);

      if (item->check == check)
        plumb_chart_add_period (chart, _ ("Broken"), PLUMB_INK_DANGER, item->start_seconds,
                                item->end_seconds);

      has_broken |= item->check == check;
    }

  if (!has_broken)
    plumb_chart_add_period (chart, NULL, PLUMB_INK_DIM_TEXT, incident->start_seconds,
                            incident->end_seconds);
}

PlumbChart *
plumb_chart_new_for_check (const PlumbWatch *watch,
                           const PlumbTable *table,
                           guint check,
                           const PlumbIncident *incident,
                           const PlumbNotes *notes,
                           const PlumbMonitor *monitor)
{
  const PlumbMetric *learnt = plumb_watch_get_metric (watch, watch->checks[check].metric);
  guint metric = plumb_table_find (table, learnt->name);
  const PlumbWatchedRelation *relation = plumb_watch_get_relation (watch, check);
  g_autofree char *heading =
      relation != NULL
          ? plumb_notes_format_relation (notes, relation->formula, watch->network->table)
          : g_strdup (plumb_notes_get_name (notes, learnt->name));
  g_autofree double *expected = g_new (double, table->n_rows);
  g_autofree double *lows = g_new (double, table->n_rows);
  g_autofree double *highs = g_new (double, table->n_rows);
  PlumbPositions rows;
  g_autoptr (PlumbChart) chart = plumb_chart_new_for_table (table, &rows);
  PlumbPanel *panel = plumb_chart_add_panel (chart, NULL, plumb_word_unit (learnt), 1);

  plumb_chart_set_heading (chart, heading);

  if (metric != PLUMB_NO_METRIC)
    {
      g_autoptr (GBytes) values = plumb_table_dup_values (table, metric);

      plumb_panel_add_line (panel, _ ("Real"), REAL_INK, PLUMB_STROKE_SOLID, &rows,
                            g_bytes_get_data (values, NULL));
    }

  if (watch->checks[check].kind != PLUMB_CHECK_PRESENCE)
    {
      if (!plumb_trace_check (watch, table, check, expected, lows, highs, monitor))
        return NULL;

      plumb_panel_add_line (panel, relation != NULL ? _ ("Predicted") : _ ("Usual"), PREDICTED_INK,
                            PLUMB_STROKE_DASHED, &rows, expected);
      plumb_panel_add_band (panel, _ ("Tolerance"), PREDICTED_INK, &rows, lows, highs);
    }

  mark_breaks (chart, check, incident);

  return g_steal_pointer (&chart);
}

PlumbRange
plumb_incident_get_surroundings (const PlumbIncident *incident, const PlumbTable *table)
{
  double context =
      MAX (incident->end_seconds - incident->start_seconds, MIN_CONTEXT_ROWS * table->step_seconds);

  return (PlumbRange){ incident->start_seconds - context, incident->end_seconds + context };
}

PlumbChart *
plumb_chart_new_for_replica (const PlumbTable *table,
                             guint metric,
                             const PlumbIncident *incident,
                             const PlumbNotes *notes)
{
  g_autoptr (GArray) siblings = plumb_siblings_list (table, metric);
  PlumbChart *chart = plumb_chart_new_for_siblings (table, metric, siblings, NULL, notes);

  plumb_chart_add_period (chart, NULL, PLUMB_INK_DANGER, incident->start_seconds,
                          incident->end_seconds);

  return chart;
}

guint
plumb_suspect_find_replica (const PlumbDetection *detection,
                            const PlumbIncident *incident,
                            guint rank)
{
  guint metric = plumb_table_find (
      detection->table, plumb_incident_get_suspect_name (incident, detection->watch, rank));

  return metric != PLUMB_NO_METRIC && detection->table->metrics[metric].total != PLUMB_NO_METRIC
             ? metric
             : PLUMB_NO_METRIC;
}

PlumbChart *
plumb_chart_new_for_suspect (const PlumbDetection *detection,
                             const PlumbIncident *incident,
                             guint rank,
                             const PlumbNotes *notes,
                             const PlumbMonitor *monitor)
{
  const PlumbSuspect *suspect = plumb_incident_get_suspect (incident, rank);
  guint replica = suspect->series != NULL ? plumb_suspect_find_replica (detection, incident, rank)
                                          : PLUMB_NO_METRIC;
  PlumbChart *chart = replica != PLUMB_NO_METRIC
                          ? plumb_chart_new_for_replica (detection->table, replica, incident, notes)
                          : plumb_chart_new_for_check (detection->watch, detection->table,
                                                       suspect->check, incident, notes, monitor);

  if (chart != NULL)
    plumb_chart_set_focus (chart, plumb_incident_get_surroundings (incident, detection->table));

  return chart;
}
