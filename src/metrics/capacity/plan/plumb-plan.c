/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "metrics/capacity/plan/plumb-plan.h"

#include <glib/gi18n.h>
#include <math.h>

#include "base/plumb-error.h"
#include "metrics/capacity/plan/plumb-plan-private.h"

#define HOUR_SECONDS 3600

const char *const plumb_verdict_names[] = {
  "short", "at-risk", "unknown", "fits", "oversized", NULL,
};

static void
clear_plan (PlumbPlan *self)
{
  g_clear_pointer (&self->timeline, g_array_unref);
  g_clear_pointer (&self->growth, g_array_unref);
  g_clear_pointer (&self->resources, g_array_unref);
  g_clear_pointer (&self->events, g_array_unref);
  g_free (self->demand);
  g_free (self->shares);
  g_free (self->strains);
  g_free (self->is_pooled);
  g_free (self->estimates);
  g_free (self->resource_of_metric);
  plumb_planning_unref (self->planning);
  plumb_capacity_model_unref (self->model);
}

static gboolean
check_forecasts (PlumbPlan *self, GError **error)
{
  const PlumbCapacityModel *model = self->model;

  for (guint i = 0; i < model->n_workloads; i++)
    {
      const PlumbWorkload *workload = &model->workloads[i];
      const PlumbForecast *forecast = plumb_scenario_get_forecast (
          self->scenario, model->table->metrics[workload->metric].name);

      if (!plumb_forecast_check (forecast, model->table, workload, error))
        return FALSE;
      self->is_dated |= plumb_forecast_is_dated (forecast);
    }

  return TRUE;
}

/* The replicas that a pool has in the scenario share its work evenly. */
static gboolean
share_out_pool (PlumbPlan *self, const PlumbLimits *limits, guint pool, GError **error)
{
  const PlumbCensus *census = plumb_capacity_model_get_census (self->model, pool);
  const char *name = self->model->table->metrics[pool].name;
  double own = plumb_scenario_get_capacity (self->scenario, name);
  double installed = plumb_limits_get (limits, pool).capacity;
  double n_replicas = census->n_alive * (own > 0 && installed > 0 ? own / installed : 1);
  guint n_lost = g_strcmp0 (self->scenario->lost_pool, name) == 0 ? self->scenario->n_lost : 0;

  if (n_lost > 0 && n_lost >= round (n_replicas))
    {
      g_set_error (error, PLUMB_ERROR, PLUMB_ERROR_INVALID,
                   _ ("The pool “%s” would have no replica left: it has %u, and loses %u"), name,
                   (guint) round (n_replicas), n_lost);
      return FALSE;
    }

  self->is_pooled[pool] = TRUE;
  self->strains[pool] *= n_lost > 0 ? n_replicas / (n_replicas - n_lost) : 1;
  for (guint i = 0; i < census->n_alive; i++)
    {
      guint replica = plumb_census_get (census, i)->metric;
      guint total = self->model->table->metrics[replica].total;

      self->is_pooled[replica] = TRUE;
      self->shares[replica] *= census->n_alive / (n_replicas - n_lost);
      if (total != PLUMB_NO_METRIC && self->strains[pool] != 1)
        self->strains[total] = self->strains[pool];
    }

  return TRUE;
}

static double
measure_strain (const PlumbPlan *self, const PlumbLimits *limits, guint metric)
{
  double installed;

  if (g_hash_table_size (self->scenario->capacities) == 0)
    return 1;

  installed = plumb_limits_get (limits, metric).capacity;

  return installed > 0 ? installed / plumb_limits_get_capacity (limits, self->scenario, metric) : 1;
}

/* A service is as strained as its worst replica, unless it has a capacity of its own, which then
 * relieves them all. */
static void
spread_strains (PlumbPlan *self)
{
  const PlumbTable *table = self->model->table;
  g_autofree double *worst = g_new0 (double, table->n_metrics);

  for (guint i = 0; i < table->n_metrics; i++)
    {
      guint total = table->metrics[i].total;

      if (total == PLUMB_NO_METRIC || self->is_pooled[i] || self->is_pooled[total])
        continue;
      if (self->strains[total] != 1)
        self->strains[i] = self->strains[total];
      worst[total] = fmax (worst[total], self->strains[i]);
    }

  for (guint i = 0; i < table->n_metrics; i++)
    if (worst[i] > 0)
      self->strains[i] = worst[i];
}

static gboolean
share_out_pools (PlumbPlan *self, const PlumbLimits *limits, GError **error)
{
  const PlumbTable *table = self->model->table;
  const char *lost_pool = self->scenario->lost_pool;
  guint lost = lost_pool != NULL ? plumb_table_find (table, lost_pool) : PLUMB_NO_METRIC;

  if (lost_pool != NULL
      && (lost == PLUMB_NO_METRIC || plumb_capacity_model_get_census (self->model, lost) == NULL))
    {
      g_set_error (error, PLUMB_ERROR, PLUMB_ERROR_INVALID, _ ("There is no pool called “%s”"),
                   lost_pool);
      return FALSE;
    }

  self->is_pooled = g_new0 (gboolean, table->n_metrics);
  self->shares = g_new (double, table->n_metrics);
  self->strains = g_new (double, table->n_metrics);
  for (guint i = 0; i < table->n_metrics; i++)
    {
      self->shares[i] = 1;
      self->strains[i] = measure_strain (self, limits, i);
    }

  for (guint pool = 0; pool < table->n_metrics; pool++)
    if (plumb_capacity_model_get_census (self->model, pool) != NULL
        && !share_out_pool (self, limits, pool, error))
      return FALSE;

  spread_strains (self);

  return TRUE;
}

static gboolean
check_sizes (const PlumbPlan *self, GError **error)
{
  for (guint step = 0; step < self->timeline->len; step++)
    for (guint i = 0; i < self->model->n_workloads; i++)
      if (!(fabs (g_array_index (self->timeline, PlumbDemand, step).values[i].value)
            <= PLUMB_MAX_FORECAST_VALUE))
        {
          g_set_error (error, PLUMB_ERROR, PLUMB_ERROR_TOO_LARGE,
                       _ ("The forecast for “%s” goes beyond %g"),
                       self->model->table->metrics[self->model->workloads[i].metric].name,
                       PLUMB_MAX_FORECAST_VALUE);
          return FALSE;
        }

  return TRUE;
}

static double
measure_reach (const PlumbPlan *self)
{
  double reach = 0;

  for (guint i = 0; i < self->model->n_workloads; i++)
    {
      const PlumbForecastValue *value = &self->demand->values[i];
      double most = self->model->table->metrics[self->model->workloads[i].metric].max;

      if (most > 0)
        reach = fmax (reach, fmax (value->value, self->demand->event != NULL ? value->busy_day : 0)
                                 / most);
    }

  return reach;
}

static PlumbEstimate
take_share (PlumbEstimate estimate, double share)
{
  return (PlumbEstimate){ estimate.outcome, estimate.value * share, estimate.low * share,
                          estimate.high * share, estimate.cautious * share };
}

static PlumbEstimate
estimate_metric (const PlumbPlan *self, guint metric, const PlumbDemand *demand)
{
  return self->model->fits[metric].outcome == PLUMB_OUTCOME_REPLAYED
             ? plumb_cluster_plan_estimate (&self->cluster, metric, demand)
             : plumb_demand_estimate (demand, self->model, metric);
}

PlumbPlan *
plumb_plan_new (PlumbCapacityModel *model, PlumbPlanning *planning, guint scenario, GError **error)
{
  g_autoptr (PlumbPlan) self = NULL;
  g_autoptr (PlumbLimits) limits = NULL;

  g_return_val_if_fail (scenario < planning->scenarios->len, NULL);

  self = g_atomic_rc_box_new0 (PlumbPlan);
  self->model = plumb_capacity_model_ref (model);
  self->planning = plumb_planning_ref (planning);
  self->scenario = planning->scenarios->pdata[scenario];
  limits = plumb_limits_new (planning, model);
  if (!check_forecasts (self, error) || !share_out_pools (self, limits, error))
    return NULL;

  self->events = plumb_plan_events_new (model, self->scenario);
  self->timeline = plumb_course_through_time (model, self->scenario, self->events);
  for (guint step = 0; step < self->timeline->len; step++)
    self->is_dated |= g_array_index (self->timeline, PlumbDemand, step).event != NULL;
  if (!check_sizes (self, error))
    return NULL;

  self->demand = plumb_course_dup_busiest (self->timeline, model, self->scenario->horizon_months);
  self->reach = measure_reach (self);
  self->growth = plumb_course_through_growth (model, self->demand, &self->growth_unit);

  if (model->replay != NULL)
    plumb_cluster_plan_init (&self->cluster, model, self->scenario, limits);

  self->estimates = g_new (PlumbEstimate, model->table->n_metrics);
  self->resource_of_metric = g_new (guint, model->table->n_metrics);
  for (guint i = 0; i < model->table->n_metrics; i++)
    {
      /* A queue's latency depends on how much of its resource the scenario has. */
      self->estimates[i] =
          model->fits[i].utilisation != PLUMB_NO_METRIC
              ? plumb_plan_estimate_need (self, i, self->demand, self->scenario->horizon_months)
              : take_share (estimate_metric (self, i, self->demand), self->shares[i]);
      self->resource_of_metric[i] = PLUMB_NO_METRIC;
    }

  self->resources = plumb_plan_assess_resources (self, limits);
  for (guint i = 0; i < self->resources->len; i++)
    self->resource_of_metric[g_array_index (self->resources, PlumbResource, i).metric] = i;

  return g_steal_pointer (&self);
}

PlumbPlan *
plumb_plan_ref (PlumbPlan *self)
{
  return g_atomic_rc_box_acquire (self);
}

void
plumb_plan_unref (PlumbPlan *self)
{
  g_atomic_rc_box_release_full (self, (GDestroyNotify) clear_plan);
}

GPtrArray *
plumb_plan_all (PlumbCapacityModel *model,
                PlumbPlanning *planning,
                const PlumbMonitor *monitor,
                GError **error)
{
  g_autoptr (GPtrArray) plans = g_ptr_array_new_with_free_func ((GDestroyNotify) plumb_plan_unref);

  for (guint i = 0; i < planning->scenarios->len; i++)
    {
      const PlumbScenario *scenario = planning->scenarios->pdata[i];
      PlumbPlan *plan = plumb_plan_new (model, planning, i, error);

      if (plan == NULL)
        {
          g_prefix_error (error, _ ("Scenario “%s”: "), scenario->name);
          return NULL;
        }
      g_ptr_array_add (plans, plan);
      if (!plumb_monitor_check (monitor, error))
        return NULL;
    }

  return g_steal_pointer (&plans);
}

const PlumbResource *
plumb_plan_get_resource (const PlumbPlan *self, guint metric)
{
  guint index = self->resource_of_metric[metric];

  return index != PLUMB_NO_METRIC ? &g_array_index (self->resources, PlumbResource, index) : NULL;
}

GArray *
plumb_plan_list_metrics (const PlumbPlan *self)
{
  static const PlumbOutcome order[] = {
    PLUMB_OUTCOME_REPLAYED,
    PLUMB_OUTCOME_FOLLOWS,
    PLUMB_OUTCOME_OVERLOADED,
    PLUMB_OUTCOME_BEYOND_BEND,
    PLUMB_OUTCOME_UNSEEN_MIX,
    PLUMB_OUTCOME_FILLS,
    PLUMB_OUTCOME_GIVEN,
    PLUMB_OUTCOME_UNRELATED,
    PLUMB_OUTCOME_TOO_FEW,
    PLUMB_OUTCOME_CONSTANT,
    PLUMB_OUTCOME_NO_LOG,
    PLUMB_OUTCOME_SHORT_LOG,
    PLUMB_OUTCOME_UNEXPLAINED_WAITS,
  };
  guint n_metrics = self->model->table->n_metrics;
  GArray *metrics = g_array_sized_new (FALSE, FALSE, sizeof (guint), n_metrics);

  for (guint i = 0; i < self->resources->len; i++)
    g_array_append_val (metrics, g_array_index (self->resources, PlumbResource, i).metric);

  for (gsize i = 0; i < G_N_ELEMENTS (order); i++)
    for (const guint *metric = self->model->order; metric < self->model->order + n_metrics;
         metric++)
      if (self->estimates[*metric].outcome == order[i]
          && plumb_plan_get_resource (self, *metric) == NULL)
        g_array_append_vals (metrics, metric, 1);

  return metrics;
}

/* A pool is bought for its busiest hour, over which the scatter of shorter rows averages out. This
 * is the part of the cautious estimate that does so. Spikes are no scatter, and stay in it. */
static double
measure_passing_scatter (const PlumbPlan *self, guint metric, const PlumbDemand *demand)
{
  const PlumbTable *table = self->model->table;
  const PlumbFit *fit = &self->model->fits[metric];
  double row_hours = table->window_rows * table->step_seconds / HOUR_SECONDS;
  PlumbEstimate top;

  if (!self->is_pooled[metric] || !table->has_clock || row_hours >= 1
      || fit->outcome != PLUMB_OUTCOME_FOLLOWS)
    return 0;

  top = plumb_fit_estimate (fit, self->model->basis,
                            demand->has_range ? &demand->high_load : &demand->load);

  return top.cautious - top.value - fmax ((top.high - top.value) * sqrt (row_hours), fit->spike);
}

/* The latency of a queue, whose resource needs @used of today's capacity. */
static PlumbEstimate
estimate_wait (const PlumbFit *fit, PlumbEstimate used)
{
  PlumbEstimate wait;

  if (isnan (used.value))
    return used;

  wait = plumb_fit_estimate_at_utilisation (fit, used.value);
  if (!isfinite (wait.value))
    return (PlumbEstimate){ PLUMB_OUTCOME_OVERLOADED, NAN, NAN, NAN, NAN };

  wait.low = fmin (wait.low, plumb_fit_estimate_at_utilisation (fit, used.low).value);
  wait.high = fmax (wait.high, plumb_fit_estimate_at_utilisation (fit, used.high).value);
  wait.cautious = plumb_fit_estimate_at_utilisation (fit, used.cautious).value;

  return wait;
}

PlumbEstimate
plumb_plan_estimate_need (const PlumbPlan *self,
                          guint metric,
                          const PlumbDemand *demand,
                          double months)
{
  const PlumbDrift *drift = &self->model->fits[metric].drift;
  guint utilisation = self->model->fits[metric].utilisation;
  PlumbEstimate need = estimate_metric (self, metric, demand);

  if (utilisation != PLUMB_NO_METRIC)
    return estimate_wait (&self->model->fits[metric],
                          take_share (plumb_plan_estimate_need (self, utilisation, demand, months),
                                      self->strains[utilisation]));

  need.cautious -= fmax (measure_passing_scatter (self, metric, demand), 0);
  if (drift->is_rising)
    {
      PlumbEstimate rise = plumb_demand_estimate_rise (demand, self->model, metric,
                                                       fmin (months, drift->reach_months));

      if (need.outcome != PLUMB_OUTCOME_FILLS)
        need = (PlumbEstimate){ need.outcome, need.value + rise.value, need.low,
                                need.high + rise.high, need.cautious + rise.high };
      else if (months <= drift->reach_months)
        need = rise;
    }

  return take_share (need, self->shares[metric]);
}
