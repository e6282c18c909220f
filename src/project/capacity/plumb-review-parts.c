/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "project/capacity/plumb-review-parts.h"

#include <math.h>

#include "project/capacity/plumb-capacity-parts.h"
#include "project/plumb-metric-parts.h"
#include "project/plumb-state.h"

static void
save_numbers (PlumbJsonWriter *json, const char *key, const GArray *numbers)
{
  plumb_json_begin_array (json, key);
  for (guint i = 0; i < numbers->len; i++)
    plumb_json_add_double (json, NULL, g_array_index (numbers, double, i));
  plumb_json_end_array (json);
}

static void
save_metric (PlumbJsonWriter *json, const PlumbFrozenMetric *metric)
{
  plumb_json_begin_object (json, NULL);
  plumb_json_add_string (json, "metric", metric->name);
  plumb_json_add_string (json, "kind", plumb_frozen_kind_names[metric->kind]);
  save_numbers (json, "values", metric->values);
  save_numbers (json, "lows", metric->lows);
  save_numbers (json, "highs", metric->highs);
  if (metric->kind == PLUMB_FROZEN_WORKLOAD)
    {
      plumb_json_add_string (json, "peak", plumb_peak_names[metric->peak]);
      save_numbers (json, "means", metric->means);
    }
  else if (metric->costs->len > 0)
    {
      save_numbers (json, "weights", metric->weights);
      save_numbers (json, "costs", metric->costs);
    }
  plumb_json_end_object (json);
}

static void
save_frozen_plan (gconstpointer value, PlumbJsonWriter *json, PlumbArchiveWriter *archive)
{
  const PlumbFrozenPlan *frozen = value;

  plumb_json_add_string (json, "scenario", frozen->scenario);
  plumb_json_add_double (json, "time", frozen->start_seconds);
  save_numbers (json, "months", frozen->months);
  save_numbers (json, "factors", frozen->factors);
  plumb_json_begin_array (json, "metrics");
  for (guint i = 0; i < frozen->metrics->len; i++)
    save_metric (json, plumb_frozen_plan_get (frozen, i));
  plumb_json_end_array (json);
}

static void
load_numbers (GArray *numbers, JsonObject *object, const char *key, guint length, GError **error)
{
  JsonArray *array = plumb_json_get_array (object, key, error);

  plumb_json_expect (plumb_json_get_length (array) == length, key, error);
  for (guint i = 0; i < length && *error == NULL; i++)
    g_array_append_vals (numbers, &(double){ plumb_json_double_at (array, i, error) }, 1);
}

/* At least two numbers that rise from zero. */
static void
load_axis (GArray *numbers, JsonObject *object, const char *key, GError **error)
{
  load_numbers (numbers, object, key,
                MAX (plumb_json_get_length (plumb_json_get_array (object, key, error)), 2), error);
  for (guint i = 0; i < numbers->len; i++)
    {
      const double *number = &g_array_index (numbers, double, i);

      plumb_json_expect (i == 0 ? *number == 0 : *number > number[-1] && isfinite (*number), key,
                         error);
    }
}

static void
load_metric (PlumbFrozenPlan *frozen, JsonObject *object, GError **error)
{
  PlumbFrozenKind kind = plumb_json_get_choice (object, "kind", plumb_frozen_kind_names, error);
  PlumbFrozenMetric *metric =
      plumb_frozen_plan_add (frozen, plumb_json_get_string (object, "metric", error), kind);

  load_numbers (metric->values, object, "values", frozen->months->len, error);
  load_numbers (metric->lows, object, "lows", frozen->months->len, error);
  load_numbers (metric->highs, object, "highs", frozen->months->len, error);
  if (kind == PLUMB_FROZEN_WORKLOAD)
    {
      plumb_json_expect (frozen->n_workloads == frozen->metrics->len
                             && frozen->n_workloads <= PLUMB_MAX_WORKLOADS,
                         "kind", error);
      metric->peak = plumb_json_get_choice (object, "peak", plumb_peak_names, error);
      load_numbers (metric->means, object, "means", frozen->months->len, error);
    }
  else if (*error == NULL && json_object_has_member (object, "costs"))
    {
      load_numbers (metric->weights, object, "weights", frozen->n_workloads, error);
      load_numbers (metric->costs, object, "costs", frozen->factors->len, error);
    }
}

static gpointer
load_frozen_plan (JsonObject *object,
                  const PlumbArchive *archive,
                  const PlumbState *inputs,
                  GError **error)
{
  GError *failure = NULL;
  double seconds = plumb_json_get_double (object, "time", &failure);
  g_autoptr (PlumbFrozenPlan) frozen =
      plumb_frozen_plan_new (plumb_json_get_string (object, "scenario", &failure), seconds);
  JsonArray *metrics = plumb_json_get_array (object, "metrics", &failure);

  plumb_json_expect (isfinite (seconds), "time", &failure);
  load_axis (frozen->months, object, "months", &failure);
  load_axis (frozen->factors, object, "factors", &failure);
  for (guint i = 0; i < plumb_json_get_length (metrics) && failure == NULL; i++)
    load_metric (frozen, plumb_json_object_at (metrics, i, &failure), &failure);
  plumb_json_expect (frozen->n_workloads > 0, "metrics", &failure);

  return plumb_json_check (failure, error) ? g_steal_pointer (&frozen) : NULL;
}

/* Only the model's table has the pools. */
static gpointer
compute_review (const PlumbState *inputs, const PlumbMonitor *monitor, GError **error)
{
  PlumbFrozenPlan *frozen = plumb_state_get (inputs, &plumb_part_frozen_plan);
  const PlumbCapacityModel *model = plumb_state_get (inputs, &plumb_part_capacity_model);
  PlumbTable *table = model != NULL ? model->table : plumb_state_get (inputs, &plumb_part_table);

  return frozen != NULL && table != NULL ? plumb_review_new (frozen, table) : NULL;
}

const PlumbPart plumb_part_frozen_plan = {
  .name = "frozen-plan",
  .unref = (GDestroyNotify) plumb_frozen_plan_unref,
  .save = save_frozen_plan,
  .load = load_frozen_plan,
};

const PlumbPart plumb_part_plan_review = {
  .name = "plan-review",
  .unref = (GDestroyNotify) plumb_review_unref,
  .inputs = (const PlumbPart *const[]){ &plumb_part_frozen_plan, &plumb_part_table,
                                        &plumb_part_capacity_model, NULL },
  .compute = compute_review,
};
