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
  if (model->replay != NULL && metric == model->cluster_metrics[PLUMB_CLUSTER_WAIT]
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

static PlumbLimit
start_limit (const PlumbLimits *self, const PlumbLimit *existing, const char *pattern, guint metric)
{
  PlumbLimit limit = existing != NULL ? *existing : get_own_limit (self, metric);

  if (existing == NULL && plumb_capacity_model_get_census (self->model, metric) != NULL)
    limit = (PlumbLimit){ .target = plumb_limits_get (self, metric).target };

  limit.pattern = g_strdup (pattern);
  limit.unit_name = g_strdup (limit.unit_name);

  return limit;
}

PlumbLimit
plumb_limit_start (const PlumbPlanning *planning,
                   const PlumbCapacityModel *model,
                   const char *pattern,
                   guint metric)
{
  g_autoptr (PlumbLimits) self = plumb_limits_new (planning, model);

  return start_limit (self, plumb_planning_find_limit (planning, pattern), pattern, metric);
}

/* How many of @metrics have @limit. */
static guint
count_holders (const PlumbLimits *self, const GArray *metrics, const PlumbLimit *limit)
{
  guint count = 0;

  for (guint i = 0; i < metrics->len; i++)
    count += self->of_metric[g_array_index (metrics, guint, i)] == limit;

  return count;
}

static gboolean
holds_only_for (const PlumbLimits *self, const PlumbLimit *limit, const GArray *metrics)
{
  g_autoptr (GArray) own = plumb_capacity_model_match (self->model, limit->pattern);

  return count_holders (self, own, limit) <= count_holders (self, metrics, limit);
}

static gboolean
have_one_limit (const PlumbLimits *self, const GArray *metrics)
{
  const guint first = g_array_index (metrics, guint, 0);

  for (guint i = 1; i < metrics->len; i++)
    if (get_own_limit (self, g_array_index (metrics, guint, i)).capacity
        != get_own_limit (self, first).capacity)
      return FALSE;

  return count_holders (self, metrics, self->of_metric[first]) == metrics->len;
}

GArray *
plumb_limits_start_for_matches (const PlumbPlanning *planning,
                                const PlumbCapacityModel *model,
                                const char *pattern,
                                const GArray *matches)
{
  g_autoptr (PlumbLimits) self = plumb_limits_new (planning, model);
  g_autoptr (GHashTable) whole = g_hash_table_new (NULL, NULL);
  GArray *started = g_array_new (FALSE, FALSE, sizeof (PlumbLimit));

  /* A pattern also covers the replicas to come, so names are the last resort. */
  const gboolean can_share =
      plumb_planning_find_limit (planning, pattern) == NULL && have_one_limit (self, matches);

  g_array_set_clear_func (started, (GDestroyNotify) plumb_limit_clear);
  for (guint i = 0; i < matches->len && !(can_share && started->len > 0); i++)
    {
      const guint metric = g_array_index (matches, guint, i);
      const PlumbLimit *own = self->of_metric[metric];
      const char *name = can_share ? pattern : model->table->metrics[metric].name;

      if (g_hash_table_contains (whole, own) || plumb_limits_get (self, metric).capacity == 0)
        continue;

      if (own != NULL && holds_only_for (self, own, matches))
        {
          g_hash_table_add (whole, (gpointer) own);
          name = own->pattern;
        }

      g_array_append_vals (started, (PlumbLimit[]){ start_limit (self, own, name, metric) }, 1);
    }

  return started;
}
