/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "metrics/capacity/plan/plumb-limits.h"

#include <math.h>

struct _PlumbLimits
{
  const PlumbCapacityModel *model;
  const PlumbLimit **of_metric;
};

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
        self->of_metric[g_array_index (matches, guint, j)] = limit;
    }
}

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
    }

  return sum;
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

PlumbLimit
plumb_limits_get (const PlumbLimits *self, guint metric)
{
  const PlumbCensus *census = plumb_capacity_model_get_census (self->model, metric);

  if (self->of_metric[metric] != NULL)
    return *self->of_metric[metric];
  if (census != NULL)
    return add_up (self, census);

  return (PlumbLimit){ .capacity = self->model->is_percentage[metric] ? 100 : 0, .target = 1 };
}

PlumbLimit
plumb_limit_start (const PlumbPlanning *planning,
                   const PlumbCapacityModel *model,
                   const char *pattern,
                   guint metric)
{
  const PlumbLimit *existing = plumb_planning_find_limit (planning, pattern);
  g_autoptr (PlumbLimits) limits = plumb_limits_new (planning, model);
  PlumbLimit limit = existing != NULL ? *existing : plumb_limits_get (limits, metric);

  limit.pattern = g_strdup (pattern);
  limit.unit_name = g_strdup (limit.unit_name);

  return limit;
}
