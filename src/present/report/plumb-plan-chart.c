/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "present/report/plumb-plan-chart.h"

#include <glib/gi18n.h>
#include <math.h>

#include "metrics/capacity/plan/plumb-load-weights.h"
#include "present/chart/plumb-demand-chart.h"
#include "present/chart/plumb-invariant-chart.h"
#include "present/text/plumb-plan-words.h"

#define MAX_DOTS 500
#define N_QUEUE_PARTS 8
#define N_LOAD_BINS 150
#define MAX_SHOWN_WAIT 2
#define MAX_SHOWN_FACTOR 8
#define MIN_SHOWN_TOP 1.02
#define OVERRUN 1.1
#define MAX_SHOWN_HORIZONS 3

/* With less history than this share of the months ahead, the chart against load is shown first. */
#define MIN_HISTORY_SHARE 0.01

const char *const plumb_plan_chart_kind_names[] = { "load", "time", NULL };

/* The columns of a forecast. */
typedef struct
{
  gsize length;
  double *x, *values, *lows, *highs, *tops;
  gboolean has_tops;
  double ceiling;
} Curve;

/* A queue's latency has no bound, and would flatten the rest of the chart, so it is cut off. */
static Curve
new_curve (const PlumbPlan *plan, guint metric, gsize room)
{
  const PlumbResource *resource = plumb_plan_get_resource (plan, metric);
  double *space = g_new (double, 5 * room);
  const PlumbFit *fit = &plan->model->fits[metric];
  const gboolean is_mean_wait =
      fit->outcome == PLUMB_OUTCOME_REPLAYED && resource != NULL && resource->is_objective;
  double most =
      fmax (is_mean_wait ? plan->estimates[metric].value : plan->model->table->metrics[metric].max,
            resource != NULL ? resource->limit.capacity : plan->estimates[metric].value);

  return (Curve){ 0,
                  space,
                  space + room,
                  space + 2 * room,
                  space + 3 * room,
                  space + 4 * room,
                  FALSE,
                  fit->utilisation != PLUMB_NO_METRIC || is_mean_wait ? MAX_SHOWN_WAIT * most
                                                                      : INFINITY };
}

static void
extend_curve (Curve *self, double x, PlumbEstimate need)
{
  if (need.outcome == PLUMB_OUTCOME_OVERLOADED)
    need.value = need.low = need.high = INFINITY;

  self->x[self->length] = x;
  self->values[self->length] = MIN (self->ceiling, need.value);
  self->lows[self->length] = MIN (self->ceiling, need.low);
  self->highs[self->length] = MIN (self->ceiling, need.high);
  self->tops[self->length] = MIN (self->ceiling, fmax (need.high, need.cautious));
  self->has_tops |= self->tops[self->length] > MIN_SHOWN_TOP * self->highs[self->length];
  self->length++;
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
      if (curve->has_tops)
        plumb_panel_add_band (panel, _ ("Cautious need"), PLUMB_INK_WARNING, &positions,
                              curve->highs, curve->tops);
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
    plumb_panel_add_limit (panel, resource->is_objective ? _ ("Objective") : _ ("Capacity"),
                           PLUMB_INK_DANGER, resource->limit.capacity);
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

  if (resource != NULL && !plumb_resource_has_dated_risk (resource, plan)
      && resource->months.expected < MAX_SHOWN_HORIZONS * horizon)
    return fmax (horizon, OVERRUN * resource->months.expected);

  return horizon;
}

static void
mark_run_out (PlumbChart *chart,
              const PlumbPlan *plan,
              const PlumbResource *resource,
              double end_months)
{
  const double risky = plumb_plan_get_time (plan, resource->months.cautious);
  const double expected = plumb_plan_get_time (plan, resource->months.expected);

  if (plumb_resource_has_dated_risk (resource, plan))
    plumb_chart_add_period (chart, resource->is_objective ? _ ("May break") : _ ("May run out"),
                            PLUMB_INK_WARNING, risky, risky);
  else if (resource->months.expected > 0 && resource->months.expected <= end_months)
    plumb_chart_add_period (chart, resource->is_objective ? _ ("Breaks") : _ ("Runs out"),
                            PLUMB_INK_DANGER, expected, expected);
}

static PlumbChart *
chart_over_time (const PlumbPlan *plan, guint metric)
{
  const PlumbTable *table = plan->model->table;
  const PlumbResource *resource = plumb_plan_get_resource (plan, metric);
  g_autoptr (GBytes) observed = plumb_table_dup_values (table, metric);
  PlumbPositions rows;
  PlumbChart *chart = plumb_chart_new_for_table (table, &rows);
  PlumbPanel *panel = add_panel (chart, plan, metric);
  Curve curve = new_curve (plan, metric, plan->timeline->len);
  double end = has_future (plan, metric) ? get_months_shown (plan, metric) : -1, reached = -1;

  for (guint i = 0; i < plan->timeline->len && reached < end; i++)
    {
      const PlumbDemand *demand = &g_array_index (plan->timeline, PlumbDemand, i);

      reached = demand->position;
      extend_curve (&curve, plumb_plan_get_time (plan, reached),
                    plumb_plan_estimate_need (plan, metric, demand, reached));
    }

  plumb_panel_add_line (panel, _ ("Observed"), PLUMB_INK_DIM_TEXT, PLUMB_STROKE_SOLID, &rows,
                        g_bytes_get_data (observed, NULL));
  add_forecast (panel, &curve);

  if (resource != NULL)
    mark_run_out (chart, plan, resource, reached);

  return chart;
}

/* From where on the rows cost what they do today. A queue shifts with its resource. */
static guint
get_first_row (const PlumbCapacityModel *model, guint metric)
{
  const PlumbFit *fit = &model->fits[metric];

  return MAX (fit->first_row,
              fit->utilisation != PLUMB_NO_METRIC ? model->fits[fit->utilisation].first_row : 0);
}

/* Adds some of the rows before or since the last shift: the lowest and the highest at each load, so
 * that the rare busy rows are all there, and an even sample for the density between. Returns the
 * highest load, as a multiple of the forecast. */
static double
add_dots (PlumbPanel *panel, const PlumbPlan *plan, guint metric, gboolean is_earlier)
{
  const PlumbBasis *basis = plan->model->basis;
  const PlumbMetric *metrics = plan->model->table->metrics;
  g_autofree double *loads = g_new0 (double, basis->n_rows);
  double weights[PLUMB_MAX_WORKLOADS], x[2 * N_LOAD_BINS + MAX_DOTS], y[G_N_ELEMENTS (x)];
  guint first_row = get_first_row (plan->model, metric);
  PlumbRange range = PLUMB_EMPTY_RANGE;
  gsize n = 2 * (gsize) N_LOAD_BINS, n_kept = 0;

  plumb_plan_weigh_workloads (plan, &plan->model->fits[metric], weights);
  for (guint i = 0; i < basis->n_rows; i++)
    {
      for (guint j = 0; j < basis->n_given; j++)
        loads[i] += weights[j] * metrics[basis->given[j]].values[basis->rows[i]];
      plumb_range_widen (&range, loads[i], loads[i]);
    }

  for (gsize i = 0; i < n; i++)
    y[i] = NAN;
  for (guint i = 0; i < basis->n_rows; i++)
    {
      double value = plumb_span_get (&metrics[metric].span, basis->rows[i]);
      double share = (loads[i] - range.from) / (range.to - range.from);
      gsize bin = 2 * (gsize) fmin (fmax (share * N_LOAD_BINS, 0), N_LOAD_BINS - 1);
      gboolean is_shown = !isnan (value) && (basis->rows[i] < first_row) == is_earlier;
      const gsize places[] = { bin, bin + 1, n };
      const gboolean is_due[] = { !(y[bin] <= value), !(y[bin + 1] >= value),
                                  i % (basis->n_rows / MAX_DOTS + 1) == 0 };

      for (gsize j = 0; j < G_N_ELEMENTS (places) && is_shown; j++)
        if (is_due[j])
          {
            x[places[j]] = loads[i];
            y[places[j]] = value;
            n += places[j] == n;
          }
    }

  for (gsize i = 0; i < n; i++)
    if (!isnan (y[i]))
      {
        x[n_kept] = x[i];
        y[n_kept++] = y[i];
      }
  if (n_kept > 0)
    plumb_panel_add_line (panel, is_earlier ? _ ("Before its last shift") : _ ("Observed"),
                          is_earlier ? PLUMB_INK_BORDER : PLUMB_INK_DIM_TEXT, PLUMB_STROKE_DOTS,
                          &(PlumbPositions){ n_kept, x }, y);

  return range.to;
}

/* The plan's own multiples of its demand are too far apart for a queue's knee. This is the same
 * course, moved by @part of a step. */
static GArray *
offset_growth (const PlumbPlan *plan, double part)
{
  double factor =
      pow (g_array_index (plan->growth, PlumbDemand, plan->growth_unit + 1).position, part);
  PlumbDemand demand = *plan->demand;
  GArray *course;
  guint unit;

  for (guint i = 0; i < plan->model->n_workloads; i++)
    demand.values[i] = plumb_forecast_value_scale (demand.values[i], factor);
  course = plumb_course_through_growth (plan->model, &demand, &unit);
  for (guint i = 0; i < course->len; i++)
    g_array_index (course, PlumbDemand, i).position *= factor;

  return course;
}

static PlumbChart *
chart_by_load (const PlumbPlan *plan, guint metric)
{
  const PlumbResource *resource = plumb_plan_get_resource (plan, metric);
  PlumbChart *chart =
      plumb_chart_new (PLUMB_AXIS_NUMBER, _ ("Load, as a multiple of the forecast"));
  PlumbPanel *panel = add_panel (chart, plan, metric);
  guint n_parts = plumb_fit_is_queue (&plan->model->fits[metric]) ? N_QUEUE_PARTS : 1;
  g_autoptr (GPtrArray) courses = g_ptr_array_new_with_free_func ((GDestroyNotify) g_array_unref);
  Curve curve = new_curve (plan, metric, (gsize) n_parts * plan->growth->len);
  double end = OVERRUN, reached = 0;

  /* The rows of a cluster show no need, and its jobs outlast the hour of their submission. */
  if (plan->model->fits[metric].outcome != PLUMB_OUTCOME_REPLAYED)
    {
      add_dots (panel, plan, metric, TRUE);
      end = fmax (add_dots (panel, plan, metric, FALSE), end);
    }
  if (resource != NULL && resource->factor.expected < MAX_SHOWN_FACTOR)
    end = fmax (end, resource->factor.expected);

  for (guint part = 0; part < n_parts; part++)
    g_ptr_array_add (courses, offset_growth (plan, (double) part / n_parts));

  for (guint i = 0; i < n_parts * plan->growth->len && reached < end; i++)
    {
      const PlumbDemand *demand =
          &g_array_index ((GArray *) courses->pdata[i % n_parts], PlumbDemand, i / n_parts);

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

  if (!plumb_fit_has_estimates (&plan->model->fits[metric])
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
  int position = plumb_basis_find_given (plan->model->basis, metric);
  PlumbChart *chart;

  if (kind == PLUMB_PLAN_CHART_OVER_TIME && position >= 0
      && (has_future (plan, metric) || plan->model->workloads[position].trend.is_known))
    return plumb_demand_chart_new (plan, position, name);

  chart = kind == PLUMB_PLAN_CHART_BY_LOAD ? chart_by_load (plan, metric)
                                           : chart_over_time (plan, metric);
  plumb_chart_set_heading (chart, name);

  return chart;
}
