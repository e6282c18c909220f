/* SPDX-License-Identifier: GPL-3.0-or-later */

/* A job's records may lie in several logs, and a log's ends show too little load. So all logs are
 * read as one, and a cluster's metrics are always made anew from all of its jobs. */

#include "config.h"

#include "project/cluster/plumb-cluster-import.h"

#include <glib/gi18n.h>
#include <glib/gstdio.h>

#include "base/plumb-error.h"
#include "jobs/logs/plumb-collector.h"
#include "metrics/cluster/plumb-cluster-samples.h"
#include "metrics/import/plumb-import.h"
#include "metrics/import/plumb-join.h"
#include "metrics/import/plumb-read-file.h"
#include "project/cluster/plumb-job-ledger.h"

static gboolean
read_log (PlumbCollector *collector,
          PlumbInput *input,
          const char *path,
          const PlumbImportOptions *own,
          const PlumbMonitor *monitor,
          GError **error)
{
  GStatBuf status;
  g_auto (PlumbLogOptions) options = {
    .zone = own->time.zone != NULL ? g_strdup (g_time_zone_get_identifier (own->time.zone)) : NULL,
    .encoding = g_strdup (own->encoding),
    .date_order = own->time.date_order,
    .epoch_unit = own->time.epoch_unit,
    .written_seconds = g_stat (path, &status) == 0 ? status.st_mtime : 0,
  };

  return plumb_collector_read (collector, input, &options, monitor, error);
}

static char *
tell_unknown_lines (const PlumbJobs *jobs)
{
  const guint n = (guint) MIN (plumb_jobs_count_unknown_lines (jobs), G_MAXUINT);

  return n > 0 ? g_strdup_printf (ngettext ("%u line of the logs was not understood.",
                                            "%u lines of the logs were not understood.", n),
                                  n)
               : NULL;
}

static const char *
get_log_name (const PlumbJobs *jobs, guint log)
{
  return ((const PlumbLogSummary *) jobs->summaries->pdata[log])->name;
}

static PlumbSamples *
measure_cluster (const PlumbLedger *ledger,
                 const PlumbJobs *jobs,
                 const PlumbImportOptions *options,
                 GTimeZone *zone,
                 const PlumbMonitor *monitor,
                 GError **error)
{
  PlumbSamples *samples = plumb_cluster_samples_new (ledger, monitor, error);
  g_autoptr (GTimeZone) local = g_time_zone_new_local ();
  g_autofree char *unknown = tell_unknown_lines (jobs);

  if (samples == NULL)
    {
      if (unknown != NULL)
        g_prefix_error (error, "%s ", unknown);
      g_prefix_error (error, "%s: ", get_log_name (jobs, 0));
      return NULL;
    }

  for (guint i = 0; i < jobs->summaries->len; i++)
    g_ptr_array_add (samples->sources, g_strdup (get_log_name (jobs, i)));
  if (unknown != NULL)
    plumb_samples_add_note (samples, "%s", unknown);
  plumb_reading_keep_zone (&(PlumbReading){ .samples = samples }, zone != NULL ? zone : local);
  for (guint i = samples->series->len; options != NULL && i-- > 0;)
    if (!plumb_import_options_wants (options, plumb_samples_get (samples, i)->name))
      g_array_remove_index (samples->series, i);

  if (samples->series->len > 0)
    return samples;

  g_set_error (error, PLUMB_ERROR, PLUMB_ERROR_TOO_LITTLE, "%s: %s",
               (const char *) samples->sources->pdata[0],
               _ ("None of its metrics is among those chosen"));
  plumb_samples_unref (samples);

  return NULL;
}

/* NULL if @base has nothing but a cluster's metrics. */
static PlumbSamples *
drop_cluster (const PlumbImported *base)
{
  g_autoptr (PlumbImportOptions) options = plumb_import_options_new (NULL);

  if (base->samples == NULL)
    return NULL;

  for (guint i = 0; base->ledger != NULL && i < base->samples->series->len; i++)
    if (plumb_cluster_has_metric (plumb_samples_get (base->samples, i)->name))
      g_hash_table_add (options->left_out, g_strdup (plumb_samples_get (base->samples, i)->name));

  return g_hash_table_size (options->left_out) < base->samples->series->len
             ? plumb_import_amend (base->samples, options)
             : NULL;
}

/* Joins the metrics of the bookings that @self has, and any other @parts, to those of @base. */
static gboolean
add_cluster (PlumbImported *self,
             const PlumbImported *base,
             const PlumbJobs *jobs,
             GPtrArray *parts,
             const PlumbImportOptions *options,
             GTimeZone *zone,
             const PlumbMonitor *monitor,
             GError **error)
{
  PlumbSamples *cluster = measure_cluster (self->ledger, jobs, options, zone, monitor, error);
  g_autoptr (PlumbSamples) others = drop_cluster (base);

  if (cluster == NULL)
    return FALSE;

  g_ptr_array_insert (parts, 0, cluster);
  self->samples = plumb_join (others, parts, monitor, error);

  return self->samples != NULL;
}

static gboolean
add_logs (PlumbImported *self,
          const PlumbImported *base,
          const PlumbCollector *collector,
          GPtrArray *parts,
          const PlumbImportOptions *options,
          GTimeZone *zone,
          const PlumbMonitor *monitor,
          GError **error)
{
  g_autoptr (PlumbJobs) jobs = plumb_collector_join (collector, monitor, error);
  g_autoptr (PlumbLedger) ledger = jobs != NULL ? plumb_jobs_to_ledger (jobs) : NULL;

  if (ledger == NULL)
    return FALSE;

  self->ledger =
      base->ledger != NULL ? plumb_ledger_merge (base->ledger, ledger) : plumb_ledger_ref (ledger);

  return add_cluster (self, base, jobs, parts, options, zone, monitor, error);
}

gboolean
plumb_cluster_import (PlumbImported *self,
                      const PlumbImported *base,
                      const char *const *paths,
                      const PlumbImportOptions *options,
                      const PlumbMonitor *monitor,
                      GError **error)
{
  g_autoptr (GPtrArray) parts =
      g_ptr_array_new_with_free_func ((GDestroyNotify) plumb_samples_unref);
  g_autoptr (PlumbCollector) collector = plumb_collector_new ();
  g_autoptr (PlumbReading) last_log = NULL;
  g_autoptr (PlumbSamples) joined = NULL;

  /* Each file is opened once, since it may be a pipe. */
  for (; *paths != NULL; paths++)
    {
      g_autoptr (PlumbInput) input = plumb_input_open (*paths, monitor, error);
      g_autoptr (PlumbReading) reading = plumb_reading_new (options, *paths);
      const gboolean is_log = input != NULL && plumb_log_is_from_scheduler (input);

      if (input == NULL
          || !(is_log ? read_log (collector, input, *paths, reading->options, monitor, error)
                      : plumb_reading_run (reading, input, monitor, error)))
        return FALSE;

      if (is_log)
        {
          g_clear_pointer (&last_log, plumb_reading_free);
          last_log = g_steal_pointer (&reading);
        }
      else
        {
          g_ptr_array_add (parts, plumb_samples_ref (reading->samples));
        }
    }

  if (last_log != NULL)
    add_logs (self, base, collector, parts, options, last_log->options->time.zone, monitor, error);
  else
    *self = (PlumbImported){ plumb_join (base->samples, parts, monitor, error),
                             base->ledger != NULL ? plumb_ledger_ref (base->ledger) : NULL };

  joined = g_steal_pointer (&self->samples);
  if (joined != NULL)
    self->samples = plumb_import_amend (joined, options);

  return joined != NULL;
}

gboolean
plumb_cluster_import_jobs (PlumbImported *self,
                           const PlumbImported *base,
                           const PlumbJobs *jobs,
                           GTimeZone *zone,
                           const PlumbMonitor *monitor,
                           GError **error)
{
  g_autoptr (GPtrArray) parts =
      g_ptr_array_new_with_free_func ((GDestroyNotify) plumb_samples_unref);

  self->ledger = plumb_jobs_to_ledger (jobs);

  return add_cluster (self, base, jobs, parts, NULL, zone, monitor, error);
}

void
plumb_imported_clear (PlumbImported *self)
{
  g_clear_pointer (&self->samples, plumb_samples_unref);
  g_clear_pointer (&self->ledger, plumb_ledger_unref);
}
