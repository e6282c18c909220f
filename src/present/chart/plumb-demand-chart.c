/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "present/chart/plumb-demand-chart.h"

#include <glib/gi18n.h>
#include <math.h>

#include "present/chart/plumb-invariant-chart.h"
#include "present/text/plumb-demand-words.h"
#include "present/text/plumb-plan-words.h"

/* Beside the rows' own highs, the forecast of a percentile would look like a fall. So the rows then
 * recede, behind that percentile of each past month. */
static void
add_history (PlumbPanel *panel, const PlumbPlan *plan, guint position, const PlumbPositions *rows)
{
  const PlumbWorkload *workload = &plan->model->workloads[position];
  const PlumbMetric *metric = &plan->model->table->metrics[workload->metric];
  const PlumbPeak peak = plumb_forecast_get_peak (
      plumb_scenario_get_forecast (plan->scenario, metric->name), workload);
  const gboolean has_peaks = peak != PLUMB_PEAK_MAX && workload->n_months > 1;
  double times[PLUMB_MAX_HISTORY_MONTHS], values[PLUMB_MAX_HISTORY_MONTHS];
  g_autofree char *label = NULL;

  plumb_panel_add_line (panel, _ ("Observed"), has_peaks ? PLUMB_INK_BORDER : PLUMB_INK_DIM_TEXT,
                        PLUMB_STROKE_SOLID, rows, metric->values);
  if (!has_peaks)
    return;

  for (guint month = 0; month < workload->n_months; month++)
    {
      times[month] = plumb_plan_get_time (plan, month + 1.0 - workload->n_months);
      values[month] = workload->monthly_peaks[month][peak];
    }

  /* Translators: %s is a percentile, “p95” or “p99”. */
  label = g_strdup_printf (_ ("Monthly %s"), plumb_peak_names[peak]);
  plumb_panel_add_line (panel, label, PLUMB_INK_TEXT, PLUMB_STROKE_SOLID,
                        &(PlumbPositions){ workload->n_months, times }, values);
}

static void
add_forecast (PlumbPanel *panel, const PlumbPlan *plan, guint position, double end_months)
{
  gsize room = plan->timeline->len, n = 0;
  g_autofree double *times = g_new (double, 5 * room);
  double *values = times + room, *lows = values + room, *highs = lows + room, *tops = highs + room;
  gboolean has_range = FALSE, has_tops = FALSE;

  for (; n < room && g_array_index (plan->timeline, PlumbDemand, n).position <= end_months; n++)
    {
      const PlumbDemand *demand = &g_array_index (plan->timeline, PlumbDemand, n);
      const PlumbForecastValue *value = &demand->values[position];

      times[n] = plumb_plan_get_time (plan, demand->position);
      values[n] = value->value;
      lows[n] = value->low;
      highs[n] = value->high;
      tops[n] = value->cautious;
      has_range |= value->low < value->high;
      has_tops |= value->cautious > value->high;
    }

  if (has_tops)
    plumb_panel_add_band (panel, _ ("Top of an event"), PLUMB_INK_WARNING,
                          &(PlumbPositions){ n, times }, highs, tops);
  if (has_range)
    plumb_panel_add_band (panel, _ ("95% range"), PLUMB_INK_ACCENT, &(PlumbPositions){ n, times },
                          lows, highs);
  plumb_panel_add_line (panel, _ ("Forecast peak"), PLUMB_INK_ACCENT, PLUMB_STROKE_SOLID,
                        &(PlumbPositions){ n, times }, values);
}

static void
mark_event (PlumbChart *chart, const PlumbPlanEvent *event, double end_seconds)
{
  PlumbInk ink = event->status == PLUMB_EVENT_SEEN_ONCE ? PLUMB_INK_DIM_TEXT : PLUMB_INK_WARNING;

  for (guint years = 0; years == 0 || event->next.is_yearly; years++)
    {
      PlumbDate date = plumb_plan_event_get_date (event, years);
      double from = plumb_date_get_time (date);

      if (!(from < end_seconds))
        break;
      plumb_chart_add_movable_period (chart, plumb_word_event_name (event), ink, from,
                                      plumb_date_get_time (date + (int) event->next.n_days));
    }
}

PlumbChart *
plumb_demand_chart_new (const PlumbPlan *plan, guint position, const char *name)
{
  const PlumbTable *table = plan->model->table;
  const PlumbMetric *metric = &table->metrics[plan->model->workloads[position].metric];
  const PlumbResource *resource =
      plumb_plan_get_resource (plan, plan->model->workloads[position].metric);
  double end_months = fmax (plan->scenario->horizon_months, 1);
  PlumbPositions rows;
  PlumbChart *chart = plumb_chart_new_for_table (table, &rows);
  PlumbPanel *panel = plumb_chart_add_panel (chart, NULL, plumb_word_unit (metric), 1);

  plumb_chart_set_heading (chart, name);
  plumb_panel_include (panel, 0);
  add_history (panel, plan, position, &rows);
  add_forecast (panel, plan, position, end_months);
  if (resource != NULL)
    plumb_panel_add_limit (panel, _ ("Capacity"), PLUMB_INK_DANGER, resource->limit.capacity);

  for (guint i = 0; i < plan->events->len; i++)
    if (!g_array_index (plan->events, PlumbPlanEvent, i).next.is_dismissed)
      mark_event (chart, &g_array_index (plan->events, PlumbPlanEvent, i),
                  plumb_plan_get_time (plan, end_months));

  return chart;
}
