/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "project/logs/plumb-log-parts.h"

#include "project/plumb-state.h"
#include "options/plumb-option-json.h"

void
plumb_logs_part_save (gconstpointer value, PlumbJsonWriter *json, PlumbArchiveWriter *archive)
{
  plumb_json_begin_array (json, "logs");
  for (guint i = 0; i < plumb_logs_get_length (value); i++)
    {
      const PlumbLog *log = plumb_logs_get (value, i);

      plumb_json_begin_object (json, NULL);
      plumb_json_add_string (json, "name", log->name);
      plumb_archive_writer_add_block (archive, json, "content", log->packed);
      plumb_options_save (&plumb_log_option_set, &log->options, json);
      plumb_json_add_int (json, "written", log->options.written_seconds);
      plumb_json_end_object (json);
    }
  plumb_json_end_array (json);
}

static void
read_log (JsonObject *object, const PlumbArchive *archive, PlumbLogs *logs, GError **error)
{
  PlumbLog log = { g_strdup (plumb_json_get_string (object, "name", error)) };
  GBytes *content = plumb_archive_get_block (archive, object, "content", error);

  log.packed = content != NULL ? g_bytes_ref (content) : NULL;
  plumb_log_options_copy (&log.options, NULL);
  if (*error == NULL)
    plumb_options_load (&plumb_log_option_set, &log.options, object,
                        PLUMB_STRINGS ("name", "content", "written"), error);
  log.options.written_seconds =
      plumb_json_get_int (object, "written", G_MININT64, G_MAXINT64, error);
  g_array_append_val (logs->logs, log);
}

gpointer
plumb_logs_part_load (JsonObject *object,
                      const PlumbArchive *archive,
                      const PlumbState *inputs,
                      GError **error)
{
  g_autoptr (PlumbLogs) logs = plumb_logs_copy (NULL);
  GError *cause = NULL;
  JsonArray *array = plumb_json_get_array (object, "logs", &cause);

  for (guint i = 0; i < plumb_json_get_length (array) && cause == NULL; i++)
    read_log (plumb_json_object_at (array, i, &cause), archive, logs, &cause);

  return plumb_json_check (cause, error) ? g_steal_pointer (&logs) : NULL;
}

static void
save_path_options (gconstpointer value, PlumbJsonWriter *json, PlumbArchiveWriter *archive)
{
  plumb_options_save (&plumb_path_option_set, value, json);
}

static gpointer
load_path_options (JsonObject *object,
                   const PlumbArchive *archive,
                   const PlumbState *inputs,
                   GError **error)
{
  g_autoptr (PlumbPathOptions) options = plumb_path_options_copy (NULL);

  return plumb_options_load (&plumb_path_option_set, options, object, NULL, error)
             ? g_steal_pointer (&options)
             : NULL;
}

static gpointer
compute_jobs (const PlumbState *inputs, const PlumbMonitor *monitor, GError **error)
{
  const PlumbLogs *logs = plumb_state_get (inputs, &plumb_part_logs);

  return plumb_logs_get_length (logs) > 0 ? plumb_logs_read_jobs (logs, monitor, error) : NULL;
}

static gpointer
compute_traces (const PlumbState *inputs, const PlumbMonitor *monitor, GError **error)
{
  const PlumbJobs *jobs = plumb_state_get (inputs, &plumb_part_jobs);
  const PlumbPathOptions *options = plumb_state_get (inputs, &plumb_part_path_options);

  return jobs != NULL ? plumb_jobs_to_traces (jobs, options, monitor, error) : NULL;
}

static gpointer
compute_causes (const PlumbState *inputs, const PlumbMonitor *monitor, GError **error)
{
  const PlumbJobs *jobs = plumb_state_get (inputs, &plumb_part_jobs);
  const PlumbPathOptions *options = plumb_state_get (inputs, &plumb_part_path_options);

  return jobs != NULL ? plumb_causes_find (jobs, options, monitor, error) : NULL;
}

static gpointer
compute_job_times (const PlumbState *inputs, const PlumbMonitor *monitor, GError **error)
{
  const PlumbJobs *jobs = plumb_state_get (inputs, &plumb_part_jobs);
  const PlumbPathOptions *options = plumb_state_get (inputs, &plumb_part_path_options);

  return jobs != NULL ? plumb_job_times_measure (jobs, options, monitor, error) : NULL;
}

static const PlumbPart *const LOGS[] = { &plumb_part_logs, NULL };
static const PlumbPart *const JOBS_AND_OPTIONS[] = { &plumb_part_jobs, &plumb_part_path_options,
                                                     NULL };

const PlumbPart plumb_part_logs = {
  .name = "logs",
  .unref = (GDestroyNotify) plumb_logs_unref,
  .save = plumb_logs_part_save,
  .load = plumb_logs_part_load,
};

const PlumbPart plumb_part_path_options = {
  .name = "path-options",
  .unref = (GDestroyNotify) plumb_path_options_unref,
  .save = save_path_options,
  .load = load_path_options,
};

const PlumbPart plumb_part_jobs = {
  .name = "jobs",
  .unref = (GDestroyNotify) plumb_jobs_unref,
  .inputs = LOGS,
  .compute = compute_jobs,
};

const PlumbPart plumb_part_traces = {
  .name = "traces",
  .unref = (GDestroyNotify) plumb_traces_unref,
  .inputs = JOBS_AND_OPTIONS,
  .compute = compute_traces,
};

const PlumbPart plumb_part_causes = {
  .name = "causes",
  .unref = (GDestroyNotify) plumb_causes_unref,
  .inputs = JOBS_AND_OPTIONS,
  .compute = compute_causes,
};

const PlumbPart plumb_part_job_times = {
  .name = "job-times",
  .unref = (GDestroyNotify) plumb_job_times_unref,
  .inputs = JOBS_AND_OPTIONS,
  .compute = compute_job_times,
};
