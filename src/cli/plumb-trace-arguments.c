/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "cli/plumb-trace-arguments.h"

#include <glib/gi18n.h>
#include <glib/gstdio.h>
#include <math.h>

#include "base/plumb-error.h"
#include "cli/plumb-command.h"
#include "jobs/logs/plumb-collector.h"

#define NOTED_UNKNOWN_LINES 3

struct _PlumbTraceArguments
{
  char *fields;
  char *from;
  char *to;
  char *date_order;
  char *epoch;
  GStrv filters;
  GStrv open_groups;
  GStrv sites;
  GStrv gateways;
  GStrv zones;
  PlumbLogOptions log_options; /* Those that hold for every file. */
  PlumbPathOptions *path_options;
};

PlumbTraceArguments *
plumb_trace_arguments_new (GOptionContext *context)
{
  PlumbTraceArguments *self = g_new0 (PlumbTraceArguments, 1);
  GOptionGroup *group = g_option_group_new (
      "logs", _ ("Job Log Options:"), _ ("Show the options for reading job logs"), NULL, NULL);
  const GOptionEntry entries[] = {
    { "fields", 0, 0, G_OPTION_ARG_STRING, &self->fields,
      N_ ("What makes up a path: user, account, organisation, site, gateway, queue, node-group, "
          "node, activity, other, outcome"),
      N_ ("FIELD,…") },
    { "open", 0, 0, G_OPTION_ARG_STRING_ARRAY, &self->open_groups,
      N_ ("Show the nodes of this node group"), N_ ("GROUP") },
    { "from", 0, 0, G_OPTION_ARG_STRING, &self->from, N_ ("Leave out jobs that ended before this"),
      N_ ("TIME") },
    { "to", 0, 0, G_OPTION_ARG_STRING, &self->to, N_ ("Leave out jobs that began after this"),
      N_ ("TIME") },
    { "filter", 0, 0, G_OPTION_ARG_STRING_ARRAY, &self->filters,
      N_ ("Keep jobs with this value, or with != drop them; * and ? are wildcards"),
      N_ ("FIELD=VALUE") },
    { "site", 0, 0, G_OPTION_ARG_STRING_ARRAY, &self->sites,
      N_ ("The site of all logs, or of those whose path matches FILES"), N_ ("[FILES=]NAME") },
    { "gateway", 0, 0, G_OPTION_ARG_STRING_ARRAY, &self->gateways,
      N_ ("The host that wrote a Globus log"), N_ ("[FILES=]NAME") },
    { "zone", 0, 0, G_OPTION_ARG_STRING_ARRAY, &self->zones,
      N_ ("The time zone of times that name none"), N_ ("[FILES=]ZONE") },
    { "pattern", 0, 0, G_OPTION_ARG_STRING_ARRAY, &self->log_options.patterns,
      N_ ("Read any log with a regular expression that has named groups"), N_ ("REGEX") },
    { "columns", 0, 0, G_OPTION_ARG_STRING, &self->log_options.columns,
      N_ ("The titles of an event table’s columns"), N_ ("CASE,ACTIVITY[,TIME]") },
    { "date-order", 0, 0, G_OPTION_ARG_STRING, &self->date_order,
      N_ ("The order of day, month and year"), "dmy|mdy|ymd" },
    { "epoch", 0, 0, G_OPTION_ARG_STRING, &self->epoch, N_ ("What a time that is a number counts"),
      N_ ("UNIT") },
    { "encoding", 0, 0, G_OPTION_ARG_STRING, &self->log_options.encoding,
      N_ ("The text encoding, if it is not detected correctly"), N_ ("NAME") },
    G_OPTION_ENTRY_NULL,
  };

  g_option_group_add_entries (group, entries);
  g_option_group_set_translation_domain (group, GETTEXT_PACKAGE);
  g_option_context_add_group (context, group);
  self->path_options = plumb_path_options_copy (NULL);
  return self;
}

void
plumb_trace_arguments_free (PlumbTraceArguments *self)
{
  g_free (self->fields);
  g_free (self->from);
  g_free (self->to);
  g_free (self->date_order);
  g_free (self->epoch);
  g_strfreev (self->filters);
  g_strfreev (self->open_groups);
  g_strfreev (self->sites);
  g_strfreev (self->gateways);
  g_strfreev (self->zones);
  plumb_log_options_clear (&self->log_options);
  plumb_path_options_unref (self->path_options);
  g_free (self);
}

/* The value of the last [FILES=]VALUE that holds for @path. FILES may match any part of it. */
static const char *
find_value (GStrv assignments, const char *path)
{
  const char *value = NULL;

  for (char **text = assignments; text != NULL && *text != NULL; text++)
    {
      const char *sign = strrchr (*text, '=');
      g_autofree char *files = NULL;

      if (sign == NULL)
        {
          value = *text;
          continue;
        }

      files = g_strdup_printf ("*%.*s*", (int) (sign - *text), *text);
      if (path != NULL && g_pattern_match_simple (files, path))
        value = sign + 1;
    }

  return value;
}

const PlumbPathOptions *
plumb_trace_arguments_get_path_options (const PlumbTraceArguments *self)
{
  return self->path_options;
}

static gboolean
parse_time (const PlumbTraceArguments *self, const char *text, double *seconds, GError **error)
{
  const char *name = find_value (self->zones, NULL);
  g_autoptr (GTimeZone) zone = NULL;
  PlumbTimeFormat format = { self->log_options.date_order, PLUMB_EPOCH_SECONDS };

  if (text == NULL)
    return TRUE;

  format.zone = zone = plumb_time_zone_parse (name != NULL ? name : "local", error);
  if (zone == NULL)
    return FALSE;

  *seconds = NAN;
  if (plumb_time_parse (&format, text, -1, seconds))
    return TRUE;

  g_set_error (error, G_OPTION_ERROR, G_OPTION_ERROR_BAD_VALUE,
               _ ("“%s” is not a time such as 2024-03-05 15:30"), text);
  return FALSE;
}

static gboolean
parse_options (PlumbTraceArguments *self, GError **error)
{
  PlumbPathOptions *options = self->path_options;
  guint date_order = 0, epoch_unit = 0;

  if (!plumb_command_parse_choice ("--date-order", self->date_order, plumb_date_order_names,
                                   &date_order, error)
      || !plumb_command_parse_choice ("--epoch", self->epoch, plumb_epoch_unit_names, &epoch_unit,
                                      error))
    return FALSE;
  self->log_options.date_order = date_order;
  self->log_options.epoch_unit = epoch_unit;

  for (char **group = self->open_groups; group != NULL && *group != NULL; group++)
    plumb_path_options_set_group_open (options, *group, TRUE);

  if (self->filters != NULL)
    {
      g_strfreev (options->filters);
      options->filters = g_steal_pointer (&self->filters);
    }
  for (char **text = options->filters; *text != NULL; text++)
    if (!plumb_filter_parse (&(PlumbFilter){ 0 }, *text, error))
      return FALSE;

  return (self->fields == NULL || plumb_fields_parse (self->fields, &options->fields, error))
         && parse_time (self, self->from, &options->from_seconds, error)
         && parse_time (self, self->to, &options->to_seconds, error);
}

static gboolean
read_file (const PlumbTraceArguments *self,
           PlumbCollector *collector,
           const char *path,
           GError **error)
{
  g_autoptr (PlumbInput) input = plumb_input_open (path, plumb_command_get_monitor (), error);
  g_auto (PlumbLogOptions) options = { 0 };
  GStatBuf status;

  plumb_log_options_copy (&options, &self->log_options);
  options.site = g_strdup (find_value (self->sites, path));
  options.gateway = g_strdup (find_value (self->gateways, path));
  options.zone = g_strdup (find_value (self->zones, path));
  options.written_seconds = g_stat (path, &status) == 0 ? status.st_mtime : 0;

  return input != NULL
         && plumb_collector_read (collector, input, &options, plumb_command_get_monitor (), error);
}

static gboolean
report (const PlumbLogSummary *summary, GError **error)
{
  if (summary->format == NULL)
    {
      g_set_error (error, PLUMB_ERROR, PLUMB_ERROR_INVALID,
                   _ ("%s: This is no known kind of job log. Describe its lines with --pattern, or "
                      "name the columns of an event table with --columns"),
                   summary->name);
      return FALSE;
    }

  if (summary->n_unknown_lines > 0)
    plumb_command_note (
        ngettext ("%s: Passed over %zu unknown line:",
                  "%s: Passed over %zu unknown lines, such as:", summary->n_unknown_lines),
        summary->name, (gsize) summary->n_unknown_lines);

  for (guint i = 0; i < MIN (summary->unknown_lines->len, NOTED_UNKNOWN_LINES); i++)
    {
      const PlumbUnknownLine *line = &g_array_index (summary->unknown_lines, PlumbUnknownLine, i);

      plumb_command_note ("  %zu: %s", (gsize) line->number, line->text);
    }

  return TRUE;
}

static gboolean
check_jobs (const PlumbTraceArguments *self, const PlumbJobs *jobs, GError **error)
{
  const PlumbPathOptions *options = self->path_options;
  const PlumbLogSummary *first = jobs->summaries->pdata[0];
  g_autofree char *fields = plumb_fields_to_string (jobs->fields);

  if (jobs->jobs->len == 0)
    g_set_error (error, PLUMB_ERROR, PLUMB_ERROR_TOO_LITTLE, _ ("%s: There are no jobs in it"),
                 first->name);
  else if (options->fields != 0 && (options->fields & jobs->fields) == 0)
    g_set_error (error, PLUMB_ERROR, PLUMB_ERROR_INVALID,
                 _ ("%s: The logs have none of those fields, only %s"), first->name, fields);
  else if ((self->from != NULL || self->to != NULL) && jobs->first_time == PLUMB_STEP_NO_TIME)
    g_set_error (error, PLUMB_ERROR, PLUMB_ERROR_INVALID,
                 _ ("%s: The logs have no times to select by"), first->name);
  else
    return TRUE;

  return FALSE;
}

PlumbJobs *
plumb_trace_arguments_read_jobs (PlumbTraceArguments *self,
                                 const char *const *paths,
                                 GError **error)
{
  g_autoptr (PlumbCollector) collector = plumb_collector_new ();
  g_autoptr (PlumbJobs) jobs = NULL;

  g_return_val_if_fail (paths[0] != NULL, NULL);

  if (!parse_options (self, error))
    return NULL;

  for (; *paths != NULL; paths++)
    if (!read_file (self, collector, *paths, error))
      return NULL;

  jobs = plumb_collector_join (collector, plumb_command_get_monitor (), error);
  if (jobs == NULL)
    return NULL;

  for (guint i = 0; i < jobs->summaries->len; i++)
    if (!report (jobs->summaries->pdata[i], error))
      return NULL;

  return check_jobs (self, jobs, error) ? g_steal_pointer (&jobs) : NULL;
}

PlumbTraces *
plumb_trace_arguments_read (PlumbTraceArguments *self, const char *const *paths, GError **error)
{
  g_autoptr (PlumbJobs) jobs = plumb_trace_arguments_read_jobs (self, paths, error);

  if (jobs == NULL)
    return NULL;

  return plumb_jobs_to_traces (jobs, self->path_options, plumb_command_get_monitor (), error);
}
