/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Cancels each stage of learning from some logs at several moments, and prints the longest time
 * from cancelling to the stage's return.
 *
 *   bench-flow-cancel LOG... */

#include "config.h"

#include "base/plumb-init.h"
#include "jobs/automata/plumb-model-check.h"
#include "jobs/automata/plumb-model-merge.h"
#include "jobs/automata/plumb-model-share.h"
#include "jobs/causes/plumb-causes.h"
#include "jobs/logs/plumb-collector.h"

#define N_MOMENTS 7

/* What each stage made when it was left alone. */
typedef struct
{
  char **paths;
  PlumbCollector *collector;
  PlumbJobs *jobs;
  PlumbTraces *traces;
  PlumbModel *model;
} Results;

typedef gpointer (*Stage) (const Results *results, const PlumbMonitor *monitor);

typedef struct
{
  GCancellable *cancellable;
  gint64 delay_usec;
  gint64 time;
} Alarm;

static gpointer
read_logs (const Results *results, const PlumbMonitor *monitor)
{
  g_autoptr (PlumbCollector) collector = plumb_collector_new ();

  for (char **path = results->paths; *path != NULL; path++)
    {
      g_autoptr (PlumbInput) input = plumb_input_open (*path, monitor, NULL);

      if (input == NULL
          || !plumb_collector_read (collector, input, &(PlumbLogOptions){ 0 }, monitor, NULL))
        return NULL;
    }

  return g_steal_pointer (&collector);
}

static gpointer
join (const Results *results, const PlumbMonitor *monitor)
{
  return plumb_collector_join (results->collector, monitor, NULL);
}

static gpointer
find_causes (const Results *results, const PlumbMonitor *monitor)
{
  return plumb_causes_find (results->jobs, NULL, monitor, NULL);
}

static gpointer
trace (const Results *results, const PlumbMonitor *monitor)
{
  return plumb_jobs_to_traces (results->jobs, NULL, monitor, NULL);
}

static gpointer
learn (const Results *results, const PlumbMonitor *monitor)
{
  return plumb_model_learn (results->traces, NULL, NULL, monitor, NULL);
}

static gpointer
check (const Results *results, const PlumbMonitor *monitor)
{
  return plumb_model_check (results->model, results->traces, monitor, NULL);
}

static gpointer
share (const Results *results, const PlumbMonitor *monitor)
{
  return plumb_model_share (results->model, &(PlumbSharePolicy){ PLUMB_FIELDS_ALL, 2 }, monitor,
                            NULL);
}

static gpointer
merge (const Results *results, const PlumbMonitor *monitor)
{
  g_autoptr (PlumbModel) twin =
      plumb_model_new_named (results->model, &(PlumbSourceName){ "twin" });

  return plumb_model_merge (PLUMB_MERGE_CONGRUENT,
                            (const PlumbModel *const[]){ results->model, twin }, 2, NULL, monitor,
                            NULL);
}

static gpointer
ring (gpointer data)
{
  Alarm *alarm = data;

  g_usleep (alarm->delay_usec);
  alarm->time = g_get_monotonic_time ();
  g_cancellable_cancel (alarm->cancellable);
  return NULL;
}

static gpointer
measure (const char *name, Stage stage, GDestroyNotify free_result, const Results *results)
{
  gint64 start = g_get_monotonic_time ();
  gpointer whole = stage (results, NULL);
  gint64 duration = g_get_monotonic_time () - start, longest = 0;

  for (int moment = 0; moment < N_MOMENTS; moment++)
    {
      g_autoptr (GCancellable) cancellable = g_cancellable_new ();
      Alarm alarm = { cancellable, duration * (2 * moment + 1) / (2 * N_MOMENTS) };
      GThread *thread = g_thread_new ("alarm", ring, &alarm);
      gpointer result = stage (results, &(PlumbMonitor){ cancellable });
      gint64 end = g_get_monotonic_time ();

      g_thread_join (thread);
      longest = MAX (longest, end - alarm.time);
      g_clear_pointer (&result, free_result);
    }

  g_print ("%-12s %7.3f s, cancelled within %4.0f ms\n", name, (double) duration / 1e6,
           (double) longest / 1e3);
  return whole;
}

static void
measure_only (const char *name, Stage stage, GDestroyNotify free_result, const Results *results)
{
  gpointer result = measure (name, stage, free_result, results);

  g_clear_pointer (&result, free_result);
}

int
main (int argc, char **argv)
{
  static Results results;

  plumb_init ();
  if (argc < 2)
    {
      g_print ("Name the logs to read.\n");
      return 0;
    }

  results.paths = argv + 1;
  results.collector =
      measure ("Reading", read_logs, (GDestroyNotify) plumb_collector_free, &results);
  if (results.collector == NULL)
    g_error ("The logs cannot be read");

  results.jobs = measure ("Joining", join, (GDestroyNotify) plumb_jobs_unref, &results);
  measure_only ("Causes", find_causes, (GDestroyNotify) plumb_causes_unref, &results);
  results.traces = measure ("Tracing", trace, (GDestroyNotify) plumb_traces_unref, &results);
  results.model = measure ("Learning", learn, (GDestroyNotify) plumb_model_unref, &results);
  measure_only ("Checking", check, (GDestroyNotify) plumb_check_unref, &results);
  measure_only ("Sharing", share, (GDestroyNotify) plumb_model_unref, &results);
  measure_only ("Merging", merge, (GDestroyNotify) plumb_model_unref, &results);

  return 0;
}
