/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "project/capacity/plumb-capacity-parts.h"

#include "metrics/capacity/demand/plumb-suggest.h"
#include "project/cluster/plumb-cluster-parts.h"
#include "project/plumb-metric-parts.h"
#include "project/plumb-state.h"

static void
save_setup (gconstpointer value, PlumbJsonWriter *json, PlumbArchiveWriter *archive)
{
  const PlumbSetup *setup = value;

  plumb_json_add_strings (json, "workloads", (const char *const *) setup->workloads->pdata,
                          setup->workloads->len);

  plumb_json_begin_array (json, "pools");
  for (guint i = 0; i < setup->pools->len; i++)
    {
      const PlumbReplicaPool *pool = &g_array_index (setup->pools, PlumbReplicaPool, i);

      plumb_json_begin_object (json, NULL);
      plumb_json_add_string (json, "name", pool->name);
      plumb_json_add_string (json, "pattern", pool->pattern);
      plumb_json_end_object (json);
    }
  plumb_json_end_array (json);
}

static gpointer
load_setup (JsonObject *object,
            const PlumbArchive *archive,
            const PlumbState *inputs,
            GError **error)
{
  g_autoptr (PlumbSetup) setup = plumb_setup_new (NULL);
  GError *failure = NULL;
  JsonArray *workloads = plumb_json_get_array (object, "workloads", &failure);
  JsonArray *pools = plumb_json_get_array (object, "pools", &failure);

  for (guint i = 0; i < plumb_json_get_length (workloads); i++)
    plumb_setup_add_workload (setup, plumb_json_string_at (workloads, i, &failure));

  for (guint i = 0; i < plumb_json_get_length (pools); i++)
    {
      JsonObject *pool = plumb_json_object_at (pools, i, &failure);
      const char *name = plumb_json_get_string (pool, "name", &failure);

      plumb_setup_set_pool (setup, name, plumb_json_get_string (pool, "pattern", &failure));
    }

  return plumb_json_check (failure, error) ? g_steal_pointer (&setup) : NULL;
}

static gpointer
compute_model (const PlumbState *inputs, const PlumbMonitor *monitor, GError **error)
{
  PlumbNetwork *network = plumb_state_get (inputs, &plumb_part_network);
  const PlumbSetup *setup = plumb_state_get (inputs, &plumb_part_capacity_setup);

  if (network == NULL || setup == NULL || setup->workloads->len == 0)
    return NULL;

  return plumb_capacity_model_new (network, setup, plumb_state_get (inputs, &plumb_part_job_replay),
                                   monitor, error);
}

static gpointer
compute_backtest (const PlumbState *inputs, const PlumbMonitor *monitor, GError **error)
{
  PlumbCapacityModel *model = plumb_state_get (inputs, &plumb_part_capacity_model);

  return model != NULL ? plumb_backtest_new (model, monitor, error) : NULL;
}

static gpointer
compute_suggestion (const PlumbState *inputs, const PlumbMonitor *monitor, GError **error)
{
  const PlumbTable *table = plumb_state_get (inputs, &plumb_part_table);
  const char *submitted = plumb_cluster_metric_names[PLUMB_CLUSTER_SUBMITTED];
  g_autoptr (GArray) metrics = NULL;
  PlumbSetup *setup;

  if (table == NULL)
    return NULL;

  setup = plumb_setup_new (NULL);
  if (plumb_table_find (table, submitted) != PLUMB_NO_METRIC)
    {
      plumb_setup_add_workload (setup, submitted);
      return setup;
    }

  metrics = plumb_suggest_workloads (table);
  for (guint i = 0; i < metrics->len; i++)
    plumb_setup_add_workload (setup, table->metrics[g_array_index (metrics, guint, i)].name);

  return setup;
}

const PlumbPart plumb_part_capacity_setup = {
  .name = "capacity-setup",
  .unref = (GDestroyNotify) plumb_setup_unref,
  .save = save_setup,
  .load = load_setup,
};

const PlumbPart plumb_part_capacity_model = {
  .name = "capacity-model",
  .unref = (GDestroyNotify) plumb_capacity_model_unref,
  .inputs = (const PlumbPart *const[]){ &plumb_part_network, &plumb_part_capacity_setup,
                                        &plumb_part_job_replay, NULL },
  .compute = compute_model,
};

const PlumbPart plumb_part_backtest = {
  .name = "backtest",
  .unref = (GDestroyNotify) plumb_backtest_unref,
  .inputs = (const PlumbPart *const[]){ &plumb_part_capacity_model, NULL },
  .compute = compute_backtest,
};

const PlumbPart plumb_part_suggestion = {
  .name = "suggested-workloads",
  .unref = (GDestroyNotify) plumb_setup_unref,
  .inputs = (const PlumbPart *const[]){ &plumb_part_table, NULL },
  .compute = compute_suggestion,
};
