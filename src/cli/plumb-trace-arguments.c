/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "cli/plumb-trace-arguments.h"

#include <glib/gi18n.h>
#include <glib/gstdio.h>
#include <math.h>

#include "base/plumb-error.h"
#include "cli/plumb-command.h"
#include "cli/plumb-option-arguments.h"
#include "jobs/logs/plumb-collector.h"
#include "options/plumb-option-types.h"

#define NOTED_UNKNOWN_LINES 3

struct _PlumbTraceArguments
{
  PlumbOptionArguments *typed_log_options;
  PlumbOptionArguments *typed_path_options;
  PlumbLogOptions log_options; /* Those that hold for every file. */
  PlumbPathOptions *path_options;
};

PlumbTraceArguments *
plumb_trace_arguments_new (GOptionContext *context)
{
  PlumbTraceArguments *self = g_new0 (PlumbTraceArguments, 1);
  GOptionGroup *group = g_option_group_new (
      "logs", _ ("Job Log Options:"), _ ("Show the options for reading job logs"), NULL, NULL);

  self->typed_path_options = plumb_option_arguments_new (&plumb_path_option_set);
  self->typed_log_options = plumb_option_arguments_new (&plumb_log_option_set);
  g_option_group_add_entries (group, plumb_option_arguments_get_entries (self->typed_path_options));
  g_option_group_add_entries (group, plumb_option_arguments_get_entries (self->typed_log_options));
  g_option_group_set_translation_domain (group, GETTEXT_PACKAGE);
  g_option_context_add_group (context, group);
  plumb_log_options_copy (&self->log_options, NULL);
  self->path_options = plumb_path_options_copy (NULL);
  return self;
}

void
plumb_trace_arguments_free (PlumbTraceArguments *self)
{
  plumb_option_arguments_free (self->typed_log_options);
  plumb_option_arguments_free (self->typed_path_options);
  plumb_log_options_clear (&self->log_options);
  plumb_path_options_unref (self->path_options);
  g_free (self);
}

/* The value of the last [FILES=]VALUE that holds for @path. FILES may match any part of it. */
static const char *
find_value (const PlumbTraceArguments *self, const char *key, const char *path)
{
  const char *const *assignments = plumb_option_arguments_get (self->typed_log_options, key);
  const char *value = NULL;

  for (const char *const *text = assignments; text != NULL && *text != NULL; text++)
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
parse_options (PlumbTraceArguments *self, GError **error)
{
  const char *name = find_value (self, "zone", NULL);
  g_autoptr (GTimeZone) zone = NULL;

  if (name != NULL && (zone = plumb_time_zone_parse (name, error)) == NULL)
    return plumb_option_arguments_refuse ("zone", error);

  return plumb_option_arguments_apply (self->typed_log_options, &self->log_options, NULL, error)
         && plumb_option_arguments_apply (
             self->typed_path_options, self->path_options,
             &(PlumbTimeFormat){ self->log_options.date_order, PLUMB_EPOCH_SECONDS, zone }, error);
}

gboolean
plumb_trace_arguments_parse_time (const PlumbTraceArguments *self,
                                  const char *text,
                                  double *seconds,
                                  GError **error)
{
  static const PlumbOption option = { .type = &plumb_option_type_time };
  const char *name = find_value (self, "zone", NULL);
  g_autoptr (GTimeZone) zone = name != NULL ? plumb_time_zone_parse (name, NULL) : NULL;

  return option.type->parse (
      &option, text, &(PlumbTimeFormat){ self->log_options.date_order, PLUMB_EPOCH_SECONDS, zone },
      seconds, error);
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
  options.written_seconds = g_stat (path, &status) == 0 ? status.st_mtime : 0;
  if (input == NULL)
    return FALSE;

  for (const PlumbOption *option = plumb_log_option_set.options; option->key != NULL; option++)
    if (option->is_per_file
        && !plumb_option_parse (option, &options, find_value (self, option->key, path), NULL,
                                error))
      return plumb_option_arguments_refuse (option->key, error);

  return plumb_collector_read (collector, input, &options, plumb_command_get_monitor (), error);
}

static gboolean
report (const PlumbLogSummary *summary, GError **error)
{
  if (summary->advice != NULL)
    {
      /* Translators: the file, the kind of file, and a sentence that says what to do instead. */
      g_set_error (error, PLUMB_ERROR, PLUMB_ERROR_INVALID,
                   _ ("%s: This format is not read: %s. %s"), summary->name, summary->title,
                   summary->advice);
      return FALSE;
    }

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
  else if ((isfinite (options->from_seconds) || isfinite (options->to_seconds))
           && jobs->first_time == PLUMB_STEP_NO_TIME)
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
