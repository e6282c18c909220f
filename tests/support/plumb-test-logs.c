/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "support/plumb-test-logs.h"

#include "jobs/logs/plumb-collector.h"

PlumbJobs *
plumb_test_read_logs (const PlumbLogOptions *options, const char *const *texts, GError **error)
{
  static const PlumbLogOptions defaults;
  g_autoptr (PlumbCollector) collector = plumb_collector_new ();

  for (; *texts != NULL; texts++)
    {
      /* With no NUL after the text, a sanitizer sees any reading past its end. */
      g_autoptr (GBytes) bytes = g_bytes_new (*texts, strlen (*texts));
      g_autoptr (PlumbInput) input = plumb_input_new_for_bytes ("log", bytes, NULL, error);

      if (input == NULL
          || !plumb_collector_read (collector, input, options != NULL ? options : &defaults, NULL,
                                    error))
        return NULL;
    }

  return plumb_collector_join (collector, NULL, error);
}

char *
plumb_test_describe_jobs (const PlumbJobs *jobs, const PlumbPathOptions *options)
{
  g_autoptr (PlumbTraces) traces = plumb_jobs_to_traces (jobs, options, NULL, NULL);
  GString *text = g_string_new (NULL);

  for (guint32 job = 0; job < plumb_traces_get_n_jobs (traces); job++)
    {
      guint32 trace = plumb_traces_get_job_trace (traces, job);
      PlumbTraceFlags flags = plumb_traces_get_distinct (traces, trace)->flags;
      g_autofree char *id = plumb_traces_dup_job_id (traces, job);
      g_autofree char *path = plumb_traces_format (traces, trace, " ");

      g_string_append_printf (text, "%s%s %s%s\n", id,
                              plumb_traces_is_job_resubmitted (traces, job) ? "*" : "", path,
                              flags & PLUMB_TRACE_NOT_EXAMPLE ? " (other)" : "");
    }

  return g_string_free (text, FALSE);
}
