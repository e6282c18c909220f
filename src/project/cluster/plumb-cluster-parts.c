/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "project/cluster/plumb-cluster-parts.h"

#include "metrics/cluster/plumb-cluster-samples.h"
#include "project/plumb-metric-parts.h"
#include "project/plumb-state.h"

static void
save_ledger (gconstpointer value, PlumbJsonWriter *json, PlumbArchiveWriter *archive)
{
  const PlumbLedger *ledger = value;

  plumb_json_add_strings (json, "queues", (const char *const *) ledger->queues->pdata,
                          ledger->queues->len);
  plumb_json_add_strings (json, "places", (const char *const *) ledger->places->pdata,
                          ledger->places->len);
  plumb_archive_writer_add_block (archive, json, "bookings", ledger->storage);
}

static gpointer
load_ledger (JsonObject *object,
             const PlumbArchive *archive,
             const PlumbState *inputs,
             GError **error)
{
  g_autoptr (PlumbLedger) ledger = plumb_ledger_new ();
  GError *failure = NULL;
  GBytes *block = plumb_archive_get_block (archive, object, "bookings", &failure);

  plumb_json_copy_strings (plumb_json_get_array (object, "queues", &failure), ledger->queues,
                           &failure);
  plumb_json_copy_strings (plumb_json_get_array (object, "places", &failure), ledger->places,
                           &failure);
  if (failure == NULL)
    plumb_json_expect (plumb_ledger_set_storage (ledger, block), "bookings", &failure);

  return plumb_json_check (failure, error) ? g_steal_pointer (&ledger) : NULL;
}

static gpointer
compute_replay (const PlumbState *inputs, const PlumbMonitor *monitor, GError **error)
{
  const PlumbLedger *ledger = plumb_state_get (inputs, &plumb_part_ledger);
  const PlumbTable *table = plumb_state_get (inputs, &plumb_part_table);

  if (ledger == NULL || table == NULL
      || plumb_table_find (table, plumb_cluster_metric_names[PLUMB_CLUSTER_SUBMITTED])
             == PLUMB_NO_METRIC)
    return NULL;

  /* The rows are whole steps, and so may end up to a step short of the log on either side. */
  return plumb_job_replay_new (ledger, table->start_seconds - 2 * table->step_seconds,
                               plumb_table_get_time (table, table->n_rows), monitor, error);
}

const PlumbPart plumb_part_ledger = {
  .name = "cluster-jobs",
  .unref = (GDestroyNotify) plumb_ledger_unref,
  .save = save_ledger,
  .load = load_ledger,
};

const PlumbPart plumb_part_job_replay = {
  .name = "job-replay",
  .unref = (GDestroyNotify) plumb_job_replay_unref,
  .inputs = (const PlumbPart *const[]){ &plumb_part_ledger, &plumb_part_table, NULL },
  .compute = compute_replay,
};
