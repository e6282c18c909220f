/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "present/report/plumb-plan-chart.h"

#include <glib/gi18n.h>
#include <math.h>

#include "present/chart/plumb-invariant-chart.h"
#include "present/text/plumb-plan-words.h"

#define MAX_DOTS 600
#define MAX_SHOWN_FACTOR 8
#define OVERRUN 1.1
#define MAX_SHOWN_HORIZONS 3

/* With less history than this share of the months ahead, the chart against load is shown first. */
#define MIN_HISTORY_SHARE 0.01

const char *const plumb_plan_chart_kind_names[] = { "load", "time", NULL };

/* The columns of a forecast. */
typedef struct
{
  gsize length;
  double *x, *values, *lows, *highs;
} Curve;

static Curve
new_curve (gsize room)
{
  double *space = g_new (double, 4 * room);

  return (Curve){ 0, space, space + room, space + 2 * room, space + 3 * room };
}

static void
extend_curve (Curve *self, double x, PlumbEstimate need)
{
  self->x[self->length] = x;
  self->values[self->length] = need.value;
  self->lows[self->length] = need.low;
  self->highs[self->length++] = need.high;
}

/* Frees @curve. */
static void
add_forecast (PlumbPanel *panel, Curve *curve)
{
  PlumbPositions positions = { curve->length, curve->x };

  while (positions.length > 0 && isnan (curve->values[positions.length - 1]))
    positions.length--;

  if (positions.length > 1)
    {
      plumb_panel_add_band (panel, _ ("95% range"), PLUMB_INK_ACCENT, &positions, curve->lows,
                            curve->highs);
      plumb_panel_add_line (panel, _ ("Estimate"), PLUMB_INK_ACCENT, PLUMB_STROKE_DASHED,
                            &positions, curve->values);
    }
  g_free (curve->x);
}

static PlumbPanel *
add_panel (PlumbChart *chart, const PlumbPlan *plan, guint metric)
{
  PlumbPanel *panel = plumb_chart_add_panel (
      chart, NULL, plumb_word_unit (&plan->model->table->metrics[metric]), 1);
  const PlumbResource *resource = plumb_plan_get_resource (plan, metric);

  plumb_panel_include (panel, 0);
  if (resource != NULL)
    plumb_panel_add_limit (panel, _ ("Capacity"), PLUMB_INK_DANGER, resource->limit.capacity);
  if (resource != NULL && resource->limit.target < 1)
    plumb_panel_add_limit (panel, _ ("Target"), PLUMB_INK_WARNING,
                           plumb_resource_get_usable (resource));

  return panel;
}

static gboolean
has_future (const PlumbPlan *plan, guint metric)
{
  return plan->model->table->has_clock
         && (plan->is_dated || plan->model->fits[metric].drift.is_rising);
}

static double
get_months_shown (const PlumbPlan *plan, guint metric)
{
  const PlumbResource *resource = plumb_plan_get_resource (plan, metric);
  double horizon = fmax (plan->scenario->horizon_months, 1);

  if (resource != NULL && resource->months.expected < MAX_SHOWN_HORIZONS * horizon)
    return fmax (horizon, OVERRUN * resource->months.expected);

  return horizon;
}

static PlumbChart *
chart_over_time (const PlumbPlan *plan, guint metric)
{
  const PlumbTable *table = plan->model->table;
  const PlumbResource *resource = plumb_plan_get_resource (plan, metric);
  PlumbPositions rows;
  PlumbChart *chart = plumb_chart_new_for_table (table, &rows);
  PlumbPanel *panel = add_panel (chart, plan, metric);
  Curve curve = new_curve (plan->timeline->len);
  double end = has_future (plan, metric) ? get_months_shown (plan, metric) : -1, reached = -1;

  for (guint i = 0; i < plan->timeline->len && reached < end; i++)
    {
      const PlumbDemand *demand = &g_array_index (plan->timeline, PlumbDemand, i);

      reached = demand->position;
      extend_curve (&curve, plumb_plan_get_time (plan, reached),
                    plumb_plan_estimate_need (plan, metric, demand, reached));
    }

  plumb_panel_add_line (panel, _ ("Observed"), PLUMB_INK_DIM_TEXT, PLUMB_STROKE_SOLID, &rows,
                        table->metrics[metric].values);
  add_forecast (panel, &curve);

  if (resource != NULL && resource->months.expected > 0 && resource->months.expected <= reached)
    plumb_chart_add_period (chart, _ ("Runs out"), PLUMB_INK_DANGER,
                            plumb_plan_get_time (plan, resource->months.expected),
                            plumb_plan_get_time (plan, resource->months.expected));

  return chart;
}

/* The chart against load has one axis for all workloads: the multiple of the forecast that would
 * need as much of @metric as a row's workloads do. That is their sum under @weights. If the fit
 * gives no costs, each workload is weighted by the inverse of its usual size. */
static void
weigh_workloads (const PlumbPlan *plan, guint metric, double *weights)
{
  const PlumbBasis *basis = plan->model->basis;
  double total = 0;

  for (guint i = 0; i < basis->n_given; i++)
    weights[i] = 1 / hypot (basis->mean[i], basis->deviation[i]);
  if (plan->model->fits[metric].outcome == PLUMB_OUTCOME_FOLLOWS)
    plumb_fit_get_weights (&plan->model->fits[metric], basis, weights);

  for (guint i = 0; i < basis->n_given; i++)
    total += weights[i] * plan->demand->values[i].value;
  for (guint i = 0; i < basis->n_given; i++)
    weights[i] = total != 0 ? weights[i] / total : 0;
}

/* Adds an even sample of the observed rows, which always includes the peak. Returns the highest
 * load among them, as a multiple of the forecast. */
static double
add_dots (PlumbPanel *panel, const PlumbPlan *plan, guint metric)
{
  const PlumbBasis *basis = plan->model->basis;
  const PlumbMetric *metrics = plan->model->table->metrics;
  double weights[PLUMB_MAX_WORKLOADS], x[MAX_DOTS + 1], y[MAX_DOTS + 1], most = 0;
  gboolean lacks_peak = TRUE;
  gsize n = 0;

  weigh_workloads (plan, metric, weights);
  for (guint i = 0; i < basis->n_rows; i++)
    {
      guint row = basis->rows[i];
      gboolean is_peak = lacks_peak && metrics[metric].values[row] == metrics[metric].max;

      if (!is_peak && i % (basis->n_rows / MAX_DOTS + 1) != 0)
        continue;

      lacks_peak &= !is_peak;
      x[n] = 0;
      for (guint j = 0; j < basis->n_given; j++)
        x[n] += weights[j] * metrics[basis->given[j]].values[row];
      most = fmax (most, x[n]);
      y[n++] = metrics[metric].values[row];
    }

  plumb_panel_add_line (panel, _ ("Observed"), PLUMB_INK_DIM_TEXT, PLUMB_STROKE_DOTS,
                        &(PlumbPositions){ n, x }, y);

  return most;
}

static PlumbChart *
chart_by_load (const PlumbPlan *plan, guint metric)
{
  const PlumbResource *resource = plumb_plan_get_resource (plan, metric);
  PlumbChart *chart =
      plumb_chart_new (PLUMB_AXIS_NUMBER, _ ("Load, as a multiple of the forecast"));
  PlumbPanel *panel = add_panel (chart, plan, metric);
  Curve curve = new_curve (plan->growth->len);
  double end = fmax (add_dots (panel, plan, metric), OVERRUN), reached = 0;

  if (resource != NULL && resource->factor.expected < MAX_SHOWN_FACTOR)
    end = fmax (end, resource->factor.expected);

  for (guint i = 0; i < plan->growth->len && reached < end; i++)
    {
      const PlumbDemand *demand = &g_array_index (plan->growth, PlumbDemand, i);

      reached = demand->position;
      extend_curve (
          &curve, reached,
          plumb_plan_estimate_need (plan, metric, demand, plan->scenario->horizon_months));
    }

  add_forecast (panel, &curve);
  plumb_chart_add_period (chart, _ ("Forecast"), PLUMB_INK_DIM_TEXT, 1, 1);

  return chart;
}

PlumbPlanChartKind
plumb_plan_chart_choose (const PlumbPlan *plan, guint metric)
{
  const PlumbTable *table = plan->model->table;
  double history_months = table->n_rows * table->step_seconds / PLUMB_SECONDS_PER_MONTH;

  if (plan->model->fits[metric].outcome != PLUMB_OUTCOME_FOLLOWS
      || (has_future (plan, metric)
          && history_months >= MIN_HISTORY_SHARE * get_months_shown (plan, metric)))
    return PLUMB_PLAN_CHART_OVER_TIME;

  return PLUMB_PLAN_CHART_BY_LOAD;
}

PlumbChart *
plumb_plan_chart_new (const PlumbPlan *plan,
                      guint metric,
                      const char *name,
                      PlumbPlanChartKind kind)
{
  PlumbChart *chart = kind == PLUMB_PLAN_CHART_BY_LOAD ? chart_by_load (plan, metric)
                                                       : chart_over_time (plan, metric);

  plumb_chart_set_heading (chart, name);

  return chart;
}
