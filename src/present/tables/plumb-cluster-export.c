/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "present/tables/plumb-cluster-export.h"

#include "present/text/plumb-cluster-words.h"

static void
write_partitions (const PlumbPlan *plan, double load, PlumbJsonWriter *json)
{
  const PlumbJobReplay *replay = plan->model->replay;
  const PlumbAllocation needed =
      plumb_allocate_for_wait (replay, load, plan->cluster.objective_seconds);

  plumb_json_begin_array (json, "partitions");
  for (guint i = 0; i < replay->n_partitions; i++)
    {
      const PlumbReplayedPartition *partition = &replay->partitions[i];

      plumb_json_begin_object (json, NULL);
      plumb_json_add_string (json, "queues", partition->name);
      plumb_json_add_double (json, "nodes",
                             partition->n_nodes > 0 ? (double) partition->n_nodes : NAN);
      plumb_json_add_double (json, "growth", needed.sizes[i]);
      plumb_json_end_object (json);
    }
  plumb_json_end_array (json);
}

void
plumb_cluster_write_json (const PlumbPlan *plan, PlumbJsonWriter *json)
{
  const PlumbJobReplay *replay = plan->model->replay;
  g_autofree char *answer = plumb_describe_cluster (plan);
  double load;

  if (replay == NULL)
    return;

  load = plumb_cluster_plan_get_load (&plan->cluster, &plan->demand->load);
  plumb_json_begin_object (json, "cluster");
  plumb_json_add_string (json, "answer", answer);
  plumb_json_add_double (json, "load", load);
  plumb_json_add_double (json, "busy_cores", load * replay->busy_cores);
  plumb_json_add_double (json, "seconds", replay->period_seconds);
  if (replay->verdict != PLUMB_REPLAY_TOO_SHORT)
    {
      plumb_json_add_int (json, "jobs", replay->n_jobs);
      plumb_json_add_double (json, "observed_wait", replay->seen_wait);
      plumb_json_add_double (json, "replayed_wait", replay->replayed_wait);
      plumb_json_add_double (json, "correlation", replay->agreement);
    }
  if (replay->verdict == PLUMB_REPLAY_HOLDS)
    write_partitions (plan, load, json);
  plumb_json_end_object (json);
}
