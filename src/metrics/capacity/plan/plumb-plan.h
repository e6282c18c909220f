/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "metrics/capacity/plan/plumb-cluster-plan.h"
#include "metrics/capacity/plan/plumb-demand.h"

typedef enum
{
  PLUMB_VERDICT_SHORT,   /* The expected need is over the target. */
  PLUMB_VERDICT_AT_RISK, /* The cautious need is, or the observed peak reached it. */
  PLUMB_VERDICT_UNKNOWN,
  PLUMB_VERDICT_FITS,
  PLUMB_VERDICT_OVERSIZED,
  PLUMB_N_VERDICTS,
} PlumbVerdict;

/* Where on a course a resource meets its target: infinite for nowhere on it, and NaN where the
 * data cannot say. */
typedef struct
{
  double expected;
  double cautious;
} PlumbRunOut;

/* A metric that has a limit. Any number that the data cannot give is NaN. */
typedef struct
{
  guint metric;
  PlumbLimit limit;    /* Its strings are borrowed. The capacity is the scenario's, less losses. */
  double installed;    /* The capacity that there is today. */
  double planned;      /* That of the scenario, before any loss. */
  gboolean is_implied; /* The limit is the 100 of a percentage. */
  guint n_lost;

  PlumbVerdict verdict;
  PlumbEstimate need; /* Unlike the plan's estimate, it includes growth with time. */
  double shortfall;   /* Of the expected need against the target. */
  PlumbRunOut factor;
  PlumbRunOut months;
  PlumbRunOut installed_months; /* The same without what the scenario adds. */
  gboolean is_steady; /* It follows nothing, and its need is the most that load could make of it. */

  /* The capacity that keeps both the cautious need and the observed peak within the target, that
   * rounded up to whole units, and their number. All include replacements for lost replicas. */
  double required;
  double recommended;
  double n_units;

  /* A limit on a latency or on errors is an objective, and is kept by buying something else: its
   * cause, which must grow to a multiple of today's size. That tightens the target of the cause,
   * which then names the objective. Both indices may be PLUMB_NO_METRIC. */
  gboolean is_objective;
  guint cause;
  double cause_growth;
  guint objective;
} PlumbResource;

/* The answer for one scenario. Immutable, and quick enough to make at every keystroke. */
typedef struct
{
  PlumbCapacityModel *model;
  PlumbPlanning *planning;
  const PlumbScenario *scenario;

  gboolean is_dated;   /* Whether any workload changes with time. */
  GArray *events;      /* PlumbPlanEvent */
  GArray *timeline;    /* PlumbDemand */
  PlumbDemand *demand; /* The busiest moment up to the horizon, which the plan is for. */
  double reach;      /* The most by which a workload exceeds its observed maximum, as a multiple. */
  GArray *growth;    /* PlumbDemand: multiples of that demand. */
  guint growth_unit; /* The index of the multiple 1. */

  PlumbClusterPlan cluster; /* Only if the model has a replay. */

  double *shares;           /* For each metric: not 1 where its pool loses or gains replicas. */
  gboolean *is_pooled;      /* For each metric: whether it is a pool, or in one. */
  double *strains;          /* For each metric: today's capacity over the scenario's. */
  PlumbEstimate *estimates; /* One for each metric. */
  GArray *resources;        /* PlumbResource, the most urgent first. */
  guint *resource_of_metric;
} PlumbPlan;

extern const char *const plumb_verdict_names[];

PlumbPlan *plumb_plan_new (PlumbCapacityModel *model,
                           PlumbPlanning *planning,
                           guint scenario,
                           GError **error);
PlumbPlan *plumb_plan_ref (PlumbPlan *self);
void plumb_plan_unref (PlumbPlan *self);

/* A plan for each scenario. */
GPtrArray *plumb_plan_all (PlumbCapacityModel *model,
                           PlumbPlanning *planning,
                           const PlumbMonitor *monitor,
                           GError **error);

/* NULL for a metric without a limit. */
const PlumbResource *plumb_plan_get_resource (const PlumbPlan *self, guint metric);

/* The plan must have some resources. */
const PlumbResource *plumb_plan_find_first_to_run_out (const PlumbPlan *self);

/* The indices of the metrics: the resources in their order, then those that follow the workloads,
 * then the workloads, then those without an estimate. Those that have ended are left out. */
GArray *plumb_plan_list_metrics (const PlumbPlan *self);

/* What @metric needs under @demand, @months from now. */
PlumbEstimate plumb_plan_estimate_need (const PlumbPlan *self,
                                        guint metric,
                                        const PlumbDemand *demand,
                                        double months);

static inline double
plumb_plan_get_time (const PlumbPlan *self, double months)
{
  return plumb_capacity_model_get_now (self->model) + months * PLUMB_SECONDS_PER_MONTH;
}

static inline double
plumb_resource_get_usable (const PlumbResource *self)
{
  return self->limit.capacity * self->limit.target;
}

/* What is at risk is expected to last, so its cautious date is the one that matters. */
static inline gboolean
plumb_resource_has_dated_risk (const PlumbResource *self, const PlumbPlan *plan)
{
  return self->verdict == PLUMB_VERDICT_AT_RISK && plan->model->table->has_clock
         && self->months.cautious > 0 && self->months.cautious <= plan->scenario->horizon_months;
}

/* The most that @metric is known to have needed. A cluster is full at times whatever its size, and
 * is judged by its mean wait, so its peaks say nothing. */
static inline double
plumb_plan_get_past_need (const PlumbPlan *self, guint metric)
{
  const PlumbCapacityModel *model = self->model;

  return model->replay != NULL && plumb_cluster_has_metric (model->table->metrics[metric].name)
             ? 0
             : model->fits[metric].peak;
}

/* Whether @metric is in a pool, which is bought in its place. */
static inline gboolean
plumb_plan_is_replica (const PlumbPlan *self, guint metric)
{
  return self->is_pooled[metric] && plumb_capacity_model_get_census (self->model, metric) == NULL;
}

/* Whether its sizes are only known as multiples of today's, as those of a percentage are. */
static inline gboolean
plumb_resource_is_relative (const PlumbResource *self, const PlumbPlan *plan)
{
  return plan->model->is_percentage[self->metric] && self->limit.unit_name == NULL
         && (self->limit.unit_size == 0
             || (self->limit.unit_size == self->installed && !plan->is_pooled[self->metric]));
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PlumbPlan, plumb_plan_unref)
