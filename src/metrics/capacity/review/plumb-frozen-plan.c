/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "metrics/capacity/review/plumb-frozen-plan.h"

#include <glib/gi18n.h>
#include <math.h>

#include "base/plumb-error.h"
#include "metrics/capacity/plan/plumb-load-weights.h"

/* Close enough to follow a queue's knee, from a sixteenth of the plan's demand to eight times. */
#define STEPS_PER_DOUBLING 16
#define N_HALVINGS 4
#define N_DOUBLINGS 3

/* A plan is reviewed after a quarter, even if it looks less far ahead. */
#define MIN_MONTHS 3

const char *const plumb_frozen_kind_names[] = { "workload", "resource", "stock", NULL };

static GArray *
new_numbers (void)
{
  return g_array_new (FALSE, FALSE, sizeof (double));
}

static void
append (GArray *numbers, double value)
{
  g_array_append_val (numbers, value);
}

static void
clear_metric (PlumbFrozenMetric *metric)
{
  g_free (metric->name);
  g_array_unref (metric->values);
  g_array_unref (metric->lows);
  g_array_unref (metric->highs);
  g_array_unref (metric->means);
  g_array_unref (metric->weights);
  g_array_unref (metric->costs);
}

static void
clear_plan (PlumbFrozenPlan *self)
{
  g_free (self->scenario);
  g_array_unref (self->months);
  g_array_unref (self->factors);
  g_array_unref (self->metrics);
}

PlumbFrozenPlan *
plumb_frozen_plan_new (const char *scenario, double start_seconds)
{
  PlumbFrozenPlan *self = g_atomic_rc_box_new0 (PlumbFrozenPlan);

  self->scenario = g_strdup (scenario);
  self->start_seconds = start_seconds;
  self->months = new_numbers ();
  self->factors = new_numbers ();
  self->metrics = g_array_new (FALSE, FALSE, sizeof (PlumbFrozenMetric));
  g_array_set_clear_func (self->metrics, (GDestroyNotify) clear_metric);

  return self;
}

void
plumb_frozen_plan_unref (PlumbFrozenPlan *self)
{
  g_atomic_rc_box_release_full (self, (GDestroyNotify) clear_plan);
}

PlumbFrozenMetric *
plumb_frozen_plan_add (PlumbFrozenPlan *self, const char *name, PlumbFrozenKind kind)
{
  PlumbFrozenMetric metric = { .name = g_strdup (name),
                               .kind = kind,
                               .values = new_numbers (),
                               .lows = new_numbers (),
                               .highs = new_numbers (),
                               .means = new_numbers (),
                               .weights = new_numbers (),
                               .costs = new_numbers () };

  g_array_append_val (self->metrics, metric);
  self->n_workloads += kind == PLUMB_FROZEN_WORKLOAD;

  return &g_array_index (self->metrics, PlumbFrozenMetric, self->metrics->len - 1);
}

static PlumbFrozenMetric *
add_course (PlumbFrozenPlan *self, const PlumbPlan *plan, guint metric, PlumbFrozenKind kind)
{
  PlumbFrozenMetric *frozen =
      plumb_frozen_plan_add (self, plan->model->table->metrics[metric].name, kind);
  const PlumbResource *resource = plumb_plan_get_resource (plan, metric);

  for (guint step = 0; step < self->months->len; step++)
    {
      const PlumbDemand *demand = &g_array_index (plan->timeline, PlumbDemand, step);
      PlumbEstimate need = resource != NULL && resource->is_steady
                               ? resource->need
                               : plumb_plan_estimate_need (plan, metric, demand, demand->position);

      append (frozen->values, need.value);
      append (frozen->lows, need.low);
      append (frozen->highs, need.high);
    }

  return frozen;
}

static void
add_workload (PlumbFrozenPlan *self, const PlumbPlan *plan, guint position)
{
  const PlumbWorkload *workload = &plan->model->workloads[position];
  PlumbFrozenMetric *frozen = add_course (self, plan, workload->metric, PLUMB_FROZEN_WORKLOAD);

  frozen->peak = plumb_forecast_get_peak (
      plumb_scenario_get_forecast (plan->scenario, frozen->name), workload);
  for (guint step = 0; step < self->months->len; step++)
    append (frozen->means, g_array_index (plan->timeline, PlumbDemand, step).means[position].value);
}

static void
add_resource (PlumbFrozenPlan *self, const PlumbPlan *plan, guint metric)
{
  const PlumbBasis *basis = plan->model->basis;
  const PlumbFit *own = &plan->model->fits[metric], *fit = own->growth != NULL ? own->growth : own;
  gboolean is_stock = own->growth != NULL || own->outcome == PLUMB_OUTCOME_FILLS;
  PlumbFrozenMetric *frozen =
      add_course (self, plan, metric, is_stock ? PLUMB_FROZEN_STOCK : PLUMB_FROZEN_RESOURCE);

  if (fit->outcome != PLUMB_OUTCOME_FOLLOWS)
    return;

  g_array_set_size (frozen->weights, basis->n_given);
  plumb_plan_weigh_workloads (plan, fit, &g_array_index (frozen->weights, double, 0));
  for (guint step = 0; step < self->factors->len; step++)
    {
      double values[PLUMB_MAX_WORKLOADS];
      PlumbLoad load;

      for (guint i = 0; i < basis->n_given; i++)
        values[i] = g_array_index (self->factors, double, step) * plan->demand->values[i].value;
      plumb_basis_locate (basis, values, &load);
      append (frozen->costs, plumb_fit_estimate (fit, basis, &load).value);
    }
}

static PlumbPlan *
plan_at_todays_capacities (const PlumbPlan *plan, GError **error)
{
  g_autoptr (PlumbPlanning) planning = plumb_planning_new (plan->planning);
  PlumbScenario *scenario =
      plumb_planning_add_scenario (planning, plan->scenario->name, plan->scenario);

  g_hash_table_remove_all (scenario->capacities);
  plumb_scenario_set_loss (scenario, NULL, 0);

  return plumb_plan_new (plan->model, planning, planning->current, error);
}

/* Replicas may be gone by the next quarter, and their pool speaks for them. No row shows a
 * cluster's need or its mean wait. */
static gboolean
is_worth_freezing (const PlumbPlan *plan, const PlumbResource *resource)
{
  return plan->model->fits[resource->metric].outcome != PLUMB_OUTCOME_GIVEN
         && plan->model->fits[resource->metric].outcome != PLUMB_OUTCOME_REPLAYED
         && !plumb_plan_is_replica (plan, resource->metric)
         && (!isnan (resource->need.value) || isfinite (resource->months.expected)
             || isfinite (resource->factor.expected));
}

PlumbFrozenPlan *
plumb_plan_freeze (const PlumbPlan *plan, GError **error)
{
  g_autoptr (PlumbPlan) today = NULL;
  PlumbFrozenPlan *self;

  if (!plan->model->table->has_clock)
    {
      g_set_error_literal (error, PLUMB_ERROR, PLUMB_ERROR_INVALID,
                           _ ("The data has no times, so newer data could not be held against a "
                              "frozen plan"));
      return NULL;
    }

  today = plan_at_todays_capacities (plan, error);
  if (today == NULL)
    return NULL;

  self = plumb_frozen_plan_new (plan->scenario->name, plumb_plan_get_time (plan, 0));
  for (guint step = 0; step < today->timeline->len; step++)
    if (g_array_index (today->timeline, PlumbDemand, step).position
        <= fmax (plan->scenario->horizon_months, MIN_MONTHS))
      append (self->months, g_array_index (today->timeline, PlumbDemand, step).position);

  append (self->factors, 0);
  for (int step = -N_HALVINGS * STEPS_PER_DOUBLING; step <= N_DOUBLINGS * STEPS_PER_DOUBLING;
       step++)
    append (self->factors, exp2 ((double) step / STEPS_PER_DOUBLING));

  for (guint i = 0; i < plan->model->n_workloads; i++)
    add_workload (self, today, i);
  for (guint i = 0; i < today->resources->len; i++)
    if (is_worth_freezing (today, &g_array_index (today->resources, PlumbResource, i)))
      add_resource (self, today, g_array_index (today->resources, PlumbResource, i).metric);

  return self;
}
