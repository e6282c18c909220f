/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "metrics/capacity/plan/plumb-limits.h"

#include <math.h>

#include "metrics/capacity/plan/plumb-quantity.h"

struct _PlumbLimits
{
  const PlumbCapacityModel *model;
  const PlumbLimit **of_metric;
};

/* The mean of passing replicas is held against their limit in their place. */
static void
set_limit (PlumbLimits *self, guint metric, const PlumbLimit *limit)
{
  const PlumbMetric *facts = &self->model->table->metrics[metric];

  self->of_metric[metric] = limit;
  if (facts->status == PLUMB_METRIC_PASSING && facts->total != PLUMB_NO_METRIC
      && plumb_capacity_model_get_census (self->model, facts->total) == NULL)
    self->of_metric[facts->total] = limit;
}

static void
apply (PlumbLimits *self, const GArray *limits, gboolean by_name)
{
  for (guint i = 0; i < limits->len; i++)
    {
      const PlumbLimit *limit = &g_array_index (limits, PlumbLimit, i);
      g_autoptr (GArray) matches = NULL;

      if ((plumb_table_find (self->model->table, limit->pattern) != PLUMB_NO_METRIC) != by_name)
        continue;

      matches = plumb_capacity_model_match (self->model, limit->pattern);
      for (guint j = 0; j < matches->len; j++)
        set_limit (self, g_array_index (matches, guint, j), limit);
    }
}

/* The replicas as one, with the price of a whole replica. */
static PlumbLimit
add_up (const PlumbLimits *self, const PlumbCensus *census)
{
  PlumbLimit sum = { .target = 1 };

  for (guint i = 0; i < census->n_alive; i++)
    {
      PlumbLimit own = plumb_limits_get (self, plumb_census_get (census, i)->metric);

      if (own.capacity == 0)
        return own;
      sum.capacity += own.capacity;
      sum.target = fmin (sum.target, own.target);
      sum.lead_days = fmax (sum.lead_days, own.lead_days);
      if (own.price.amount > 0)
        {
          sum.price = own.price;
          sum.price.amount *= own.capacity / own.unit_size;
        }
    }

  return sum;
}

/* What a pool's own limit leaves open comes from its replicas, so that it follows their number. */
static PlumbLimit
get_pool_limit (const PlumbLimits *self, const PlumbLimit *own, const PlumbCensus *census)
{
  PlumbLimit sum = add_up (self, census), limit = own != NULL ? *own : sum;

  if (limit.capacity == 0)
    limit.capacity = sum.capacity;
  if (limit.lead_days == 0)
    limit.lead_days = sum.lead_days;
  if (limit.unit_size == 0 && limit.price.amount == 0)
    limit.price = sum.price;
  if (limit.unit_size == 0 && census->n_alive > 0)
    limit.unit_size = limit.capacity / census->n_alive;

  return limit;
}

PlumbLimits *
plumb_limits_new (const PlumbPlanning *planning, const PlumbCapacityModel *model)
{
  PlumbLimits *self = g_new0 (PlumbLimits, 1);

  self->model = model;
  self->of_metric = g_new0 (const PlumbLimit *, model->table->n_metrics);
  apply (self, planning->limits, FALSE);
  apply (self, planning->limits, TRUE);

  return self;
}

void
plumb_limits_free (PlumbLimits *self)
{
  g_free (self->of_metric);
  g_free (self);
}

/* The nodes that ran jobs, as if they were all alike. */
static PlumbLimit
suggest_size (const PlumbJobReplay *replay, char *name)
{
  double cores_per_node;

  if (replay->n_nodes == 0)
    return (PlumbLimit){ name, replay->size.cores, 1 };

  cores_per_node = replay->size.cores / replay->n_nodes;

  return (PlumbLimit){ name, replay->size.cores, 1, cores_per_node, (char *) PLUMB_NODES_UNIT };
}

/* No worse than in the log, rounded up to what people would say. */
static PlumbLimit
suggest_objective (const PlumbJobReplay *replay, char *name)
{
  static const double minutes[] = { 5, 10, 15, 20, 30, 45, 60, 90, 120, 150 };
  const double seen_minutes = replay->seen_wait / 60;
  double objective = 60 * (floor (seen_minutes / 60) + 1);

  for (gsize i = G_N_ELEMENTS (minutes); i-- > 0 && minutes[i] > seen_minutes;)
    objective = minutes[i];

  return (PlumbLimit){ name, 60 * objective, 1 };
}

static PlumbLimit
get_own_limit (const PlumbLimits *self, guint metric)
{
  const PlumbCapacityModel *model = self->model;

  if (self->of_metric[metric] != NULL)
    return *self->of_metric[metric];
  if (model->replay != NULL && metric == model->cluster_metrics[PLUMB_CLUSTER_CORES])
    return suggest_size (model->replay, model->table->metrics[metric].name);
  if (metric == model->cluster_metrics[PLUMB_CLUSTER_WAIT]
      && model->fits[metric].outcome == PLUMB_OUTCOME_REPLAYED)
    return suggest_objective (model->replay, model->table->metrics[metric].name);

  return (PlumbLimit){ .capacity = self->model->is_percentage[metric] ? 100 : 0, .target = 1 };
}

PlumbLimit
plumb_limits_get (const PlumbLimits *self, guint metric)
{
  const PlumbCensus *census = plumb_capacity_model_get_census (self->model, metric);
  PlumbLimit limit = census != NULL ? get_pool_limit (self, self->of_metric[metric], census)
                                    : get_own_limit (self, metric);

  if (limit.unit_size == 0 && limit.price.amount > 0)
    limit.unit_size = limit.capacity;

  /* Of a metric that is measured in cores, “4 cores” is an amount, and not one thing's name. */
  if (limit.unit_name != NULL
      && g_strcmp0 (limit.unit_name, plumb_metric_get_unit (&self->model->table->metrics[metric]))
             == 0)
    limit.unit_name = NULL;

  return limit;
}

double
plumb_limits_get_capacity (const PlumbLimits *self, const PlumbScenario *scenario, guint metric)
{
  const PlumbCensus *census = plumb_capacity_model_get_census (self->model, metric);
  double own = plumb_scenario_get_capacity (scenario, self->model->table->metrics[metric].name);
  double capacity;

  if (own > 0)
    return own;

  capacity = plumb_limits_get (self, metric).capacity;
  for (guint i = 0; census != NULL && i < census->n_alive; i++)
    {
      guint replica = plumb_census_get (census, i)->metric;

      capacity += plumb_limits_get_capacity (self, scenario, replica)
                  - plumb_limits_get (self, replica).capacity;
    }

  return capacity;
}

PlumbLimit
plumb_limit_start (const PlumbPlanning *planning,
                   const PlumbCapacityModel *model,
                   const char *pattern,
                   guint metric)
{
  const PlumbLimit *existing = plumb_planning_find_limit (planning, pattern);
  g_autoptr (PlumbLimits) limits = plumb_limits_new (planning, model);
  PlumbLimit limit = existing != NULL ? *existing : get_own_limit (limits, metric);

  if (existing == NULL && plumb_capacity_model_get_census (model, metric) != NULL)
    limit = (PlumbLimit){ .target = plumb_limits_get (limits, metric).target };

  limit.pattern = g_strdup (pattern);
  limit.unit_name = g_strdup (limit.unit_name);

  return limit;
}
