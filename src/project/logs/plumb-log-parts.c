/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "project/logs/plumb-log-parts.h"

#include <math.h>

#include "project/plumb-state.h"

static void
write_strings (PlumbJsonWriter *json, const char *key, GStrv strings)
{
  plumb_json_add_strings (json, key, (const char *const *) strings,
                          strings != NULL ? g_strv_length (strings) : 0);
}

static void
read_strings (JsonObject *object, const char *key, GStrv *strings, GError **error)
{
  JsonArray *array = plumb_json_get_array (object, key, error);
  g_autoptr (GStrvBuilder) builder = g_strv_builder_new ();

  for (guint i = 0; i < plumb_json_get_length (array) && *error == NULL; i++)
    g_strv_builder_add (builder, plumb_json_string_at (array, i, error));

  g_strfreev (*strings);
  *strings = g_strv_builder_end (builder);
}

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
      plumb_json_add_string (json, "site", log->options.site);
      plumb_json_add_string (json, "gateway", log->options.gateway);
      plumb_json_add_string (json, "zone", log->options.zone);
      plumb_json_add_string (json, "encoding", log->options.encoding);
      plumb_json_add_string (json, "columns", log->options.columns);
      write_strings (json, "patterns", log->options.patterns);
      plumb_json_add_string (json, "date_order", plumb_date_order_names[log->options.date_order]);
      plumb_json_add_string (json, "epoch", plumb_epoch_unit_names[log->options.epoch_unit]);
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
  PlumbLogOptions *options = &log.options;

  log.packed = content != NULL ? g_bytes_ref (content) : NULL;
  options->site = g_strdup (plumb_json_get_optional_string (object, "site", error));
  options->gateway = g_strdup (plumb_json_get_optional_string (object, "gateway", error));
  options->zone = g_strdup (plumb_json_get_optional_string (object, "zone", error));
  options->encoding = g_strdup (plumb_json_get_optional_string (object, "encoding", error));
  options->columns = g_strdup (plumb_json_get_optional_string (object, "columns", error));
  read_strings (object, "patterns", &options->patterns, error);
  options->date_order = plumb_json_get_choice (object, "date_order", plumb_date_order_names, error);
  options->epoch_unit = plumb_json_get_choice (object, "epoch", plumb_epoch_unit_names, error);
  options->written_seconds = plumb_json_get_int (object, "written", G_MININT64, G_MAXINT64, error);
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
  const PlumbPathOptions *options = value;
  g_autofree char *fields = plumb_fields_to_string (options->fields);

  plumb_json_add_string (json, "fields", fields);
  plumb_json_add_double (json, "from", options->from_seconds);
  plumb_json_add_double (json, "to", options->to_seconds);
  write_strings (json, "filters", options->filters);
  write_strings (json, "open_groups", options->open_groups);
}

static gpointer
load_path_options (JsonObject *object,
                   const PlumbArchive *archive,
                   const PlumbState *inputs,
                   GError **error)
{
  g_autoptr (PlumbPathOptions) options = plumb_path_options_copy (NULL);
  GError *cause = NULL;
  const char *fields = plumb_json_get_string (object, "fields", &cause);

  /* Null is read as NaN, which fmax() and fmin() ignore. */
  options->from_seconds = fmax (plumb_json_get_double (object, "from", &cause), -INFINITY);
  options->to_seconds = fmin (plumb_json_get_double (object, "to", &cause), INFINITY);
  read_strings (object, "filters", &options->filters, &cause);
  read_strings (object, "open_groups", &options->open_groups, &cause);
  for (char **text = options->filters; *text != NULL && cause == NULL; text++)
    plumb_filter_parse (&(PlumbFilter){ 0 }, *text, &cause);

  return plumb_json_check (cause, error) && plumb_fields_parse (fields, &options->fields, error)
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
compute_black_holes (const PlumbState *inputs, const PlumbMonitor *monitor, GError **error)
{
  const PlumbJobs *jobs = plumb_state_get (inputs, &plumb_part_jobs);
  const PlumbPathOptions *options = plumb_state_get (inputs, &plumb_part_path_options);

  return jobs != NULL ? plumb_black_holes_find (jobs, options, monitor, error) : NULL;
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

const PlumbPart plumb_part_black_holes = {
  .name = "black-holes",
  .unref = (GDestroyNotify) plumb_black_holes_unref,
  .inputs = JOBS_AND_OPTIONS,
  .compute = compute_black_holes,
};
