/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include <glib/gi18n.h>
#include <math.h>

#include "cli/plumb-commands.h"
#include "cli/plumb-trace-arguments.h"
#include "present/tables/plumb-cause-listings.h"
#include "present/tables/plumb-path-listing.h"
#include "present/text/plumb-cause-words.h"

#define SHOWN_ROWS 10
#define SHOWN_IDS 3

typedef struct
{
  const PlumbJobs *jobs;
  const PlumbTraces *traces;
  const PlumbCauses *causes;
  const PlumbJobTimes *times;
  GArray *paths; /* PlumbResubmittedPath */
  guint32 n_resubmitted;
} Report;

typedef struct
{
  const char *all;
  const char *name;
  const char *count;
  const char *median;
  const char *p90;
} DurationKeys;

static const DurationKeys WAIT_KEYS = { "queues", "queue", "started_jobs", "median_wait",
                                        "p90_wait" };
static const DurationKeys RUN_KEYS = { "node_groups", "node_group", "ended_runs", "median_run_time",
                                       "p90_run_time" };

static void
write_text_or_null (PlumbJsonWriter *json, const char *key, const char *text)
{
  plumb_json_add_string (json, key, *text != '\0' ? text : NULL);
}

static void
write_party (PlumbJsonWriter *json, const PlumbParty *party)
{
  plumb_json_add_string (json, "field", plumb_field_get_name (party->field));
  plumb_json_add_string (json, "value", party->value);
}

static void
write_mode (PlumbJsonWriter *json, const PlumbFailureMode *mode)
{
  plumb_json_begin_object (json, NULL);
  write_text_or_null (json, "outcome", mode->outcome);
  plumb_json_add_double (json, "exit_code", mode->exit.code != 0 ? mode->exit.code : NAN);
  plumb_json_add_double (json, "signal", mode->exit.signal != 0 ? mode->exit.signal : NAN);
  write_text_or_null (json, "reason", mode->reason);
  plumb_json_add_int (json, "failures", mode->count);
  plumb_json_end_object (json);
}

static void
write_cause (PlumbJsonWriter *json, const PlumbCause *cause)
{
  plumb_json_begin_object (json, NULL);
  if (cause->party.field == PLUMB_FIELD_NODE)
    {
      plumb_json_add_string (json, "node", cause->party.value);
      plumb_json_add_double (json, "site_failure_rate", cause->other_rate);
    }
  else
    write_party (json, &cause->party);

  write_text_or_null (json, "site", cause->party.site);
  plumb_json_add_int (json, "starts", cause->all_starts);
  plumb_json_add_int (json, "failures", cause->all_failures);
  plumb_json_add_int (json, "own_starts", cause->starts);
  plumb_json_add_int (json, "own_failures", cause->failures);
  plumb_json_add_double (json, "expected_failure_rate", cause->expected_rate);
  plumb_json_add_double (json, "p_value", cause->p_value);
  plumb_json_add_int (json, "users", cause->n_users);
  plumb_json_add_int (json, "nodes", cause->n_nodes);
  plumb_json_add_double (json, "median_run_time", cause->median_run_seconds);

  plumb_json_begin_array (json, "failure_modes");
  for (guint i = 0; i < cause->modes->len; i++)
    write_mode (json, &g_array_index (cause->modes, PlumbFailureMode, i));
  plumb_json_end_array (json);

  plumb_json_begin_array (json, "same_jobs");
  for (guint i = 0; i < cause->twins->len; i++)
    {
      plumb_json_begin_object (json, NULL);
      write_party (json, &g_array_index (cause->twins, PlumbParty, i));
      plumb_json_end_object (json);
    }
  plumb_json_end_array (json);
  plumb_json_end_object (json);
}

static void
write_causes (PlumbJsonWriter *json, const char *key, const PlumbCauses *causes, gboolean are_nodes)
{
  plumb_json_begin_array (json, key);
  for (guint i = 0; i < causes->causes->len; i++)
    if ((plumb_causes_get (causes, i)->party.field == PLUMB_FIELD_NODE) == are_nodes)
      write_cause (json, plumb_causes_get (causes, i));
  plumb_json_end_array (json);
}

static void
write_durations (PlumbJsonWriter *json, const GArray *stays, const DurationKeys *keys)
{
  plumb_json_begin_array (json, keys->all);
  for (guint i = 0; i < stays->len; i++)
    {
      const PlumbDurations *stay = &g_array_index (stays, PlumbDurations, i);

      plumb_json_begin_object (json, NULL);
      write_text_or_null (json, keys->name, stay->name);
      write_text_or_null (json, "site", stay->site);
      plumb_json_add_int (json, keys->count, stay->count);
      plumb_json_add_double (json, keys->median, stay->median_seconds);
      plumb_json_add_double (json, keys->p90, stay->long_seconds);
      plumb_json_end_object (json);
    }
  plumb_json_end_array (json);
}

static void
write_path (PlumbJsonWriter *json, const PlumbTraces *traces, const PlumbResubmittedPath *path)
{
  const PlumbTrace *trace = plumb_traces_get_distinct (traces, path->trace);

  plumb_json_begin_object (json, NULL);
  plumb_json_begin_array (json, "path");
  for (guint32 i = 0; i < trace->length; i++)
    plumb_json_add_string (json, NULL, plumb_traces_get_symbol (traces, trace->symbols[i]));
  plumb_json_end_array (json);
  plumb_json_add_boolean (json, "cut_at_start", (trace->flags & PLUMB_TRACE_CUT_HEAD) != 0);
  plumb_json_add_boolean (json, "cut_at_end", (trace->flags & PLUMB_TRACE_CUT_TAIL) != 0);

  plumb_json_begin_array (json, "jobs");
  for (guint i = 0; i < path->jobs->len; i++)
    {
      g_autofree char *id =
          plumb_traces_dup_job_id (traces, g_array_index (path->jobs, guint32, i));

      plumb_json_add_string (json, NULL, id);
    }
  plumb_json_end_array (json);
  plumb_json_end_object (json);
}

static void
write_log (PlumbJsonWriter *json, const PlumbLogSummary *summary)
{
  plumb_json_begin_object (json, NULL);
  plumb_json_add_string (json, "file", summary->name);
  plumb_json_add_string (json, "format", summary->format);
  plumb_json_add_int (json, "lines", (gint64) summary->n_lines);
  plumb_json_add_int (json, "unknown_lines", (gint64) summary->n_unknown_lines);
  plumb_json_end_object (json);
}

static void
print_json (const Report *self)
{
  g_autoptr (PlumbJsonWriter) json = plumb_json_writer_new ();

  plumb_json_begin_object (json, NULL);
  plumb_json_add_int (json, "jobs", plumb_traces_get_n_jobs (self->traces));
  plumb_json_add_int (json, "resubmitted_jobs", self->n_resubmitted);
  plumb_json_add_int (
      json, "cut_off_jobs",
      plumb_traces_count_jobs (self->traces, PLUMB_TRACE_CUT_HEAD | PLUMB_TRACE_CUT_TAIL));
  plumb_json_add_int (json, "starts", self->causes->n_starts);
  plumb_json_add_int (json, "failures", self->causes->n_failures);
  plumb_json_add_int (json, "tested_nodes", self->causes->n_tested_nodes);
  write_causes (json, "black_holes", self->causes, TRUE);
  write_causes (json, "causes", self->causes, FALSE);
  write_durations (json, self->times->waits, &WAIT_KEYS);
  write_durations (json, self->times->runs, &RUN_KEYS);

  plumb_json_begin_array (json, "resubmitted_paths");
  for (guint i = 0; i < self->paths->len; i++)
    write_path (json, self->traces, &g_array_index (self->paths, PlumbResubmittedPath, i));
  plumb_json_end_array (json);

  plumb_json_begin_array (json, "logs");
  for (guint i = 0; i < self->jobs->summaries->len; i++)
    write_log (json, self->jobs->summaries->pdata[i]);
  plumb_json_end_array (json);

  plumb_json_end_object (json);
  plumb_command_print_json (json);
}

static void
print_cause (const PlumbCause *cause)
{
  g_autofree char *name = plumb_party_describe (&cause->party);
  g_autofree char *rate = plumb_format_failure_rate ((double) cause->failures / cause->starts);
  g_autofree char *expected = plumb_format_failure_rate (cause->expected_rate);
  g_autofree char *relations = plumb_cause_relate_to_others (cause);
  g_autofree char *modes = plumb_cause_describe_modes (cause, 0, G_MAXUINT);
  g_autofree char *spread = plumb_cause_describe_spread (cause);
  const char *const details[] = { relations, modes, spread };

  plumb_command_print ("\n  %s: %s\n    ", name, plumb_cause_get_advice (cause));
  /* Translators: the last three are such as "98%", "4%" and "on other nodes". */
  plumb_command_print (ngettext ("%'u of %'u start failed: %s, against %s %s\n",
                                 "%'u of %'u starts failed: %s, against %s %s\n", cause->starts),
                       cause->failures, cause->starts, rate, expected,
                       plumb_cause_name_peers (cause));
  for (gsize i = 0; i < G_N_ELEMENTS (details); i++)
    if (details[i] != NULL && *details[i] != '\0')
      plumb_command_print ("    %s\n", details[i]);
}

static void
print_omitted (guint n_omitted)
{
  if (n_omitted > 0)
    plumb_command_print (_ ("… and %u more (--all lists all)\n"), n_omitted);
}

static void
print_causes (const PlumbCauses *causes, guint max_rows)
{
  guint n_black_holes = 0, n_shown = 0;

  if (causes->n_starts == 0)
    return;

  for (guint i = 0; i < causes->causes->len; i++)
    n_black_holes += plumb_causes_get (causes, i)->party.field == PLUMB_FIELD_NODE;

  plumb_command_print (
      ngettext ("%'u of %'u start failed.\n", "%'u of %'u starts failed.\n", causes->n_starts),
      causes->n_failures, causes->n_starts);
  if (causes->n_tested_nodes == 0)
    plumb_command_print ("%s\n", _ ("There are no nodes to compare for black holes."));
  else
    plumb_command_print (ngettext ("Black holes among %'u node: %'u.\n",
                                   "Black holes among %'u nodes: %'u.\n", causes->n_tested_nodes),
                         causes->n_tested_nodes, n_black_holes);

  if (causes->causes->len > 0)
    plumb_command_print ("\n%s\n", _ ("Causes of failures, worst first:"));

  /* A long list of users must not hide a broken node. */
  for (guint i = 0; i < causes->causes->len; i++)
    if (i < max_rows || plumb_causes_get (causes, i)->party.field == PLUMB_FIELD_NODE)
      {
        print_cause (plumb_causes_get (causes, i));
        n_shown++;
      }
  print_omitted (causes->causes->len - n_shown);
}

/* Takes @stays. */
static void
print_durations (const char *title, PlumbListing *stays, guint max_rows)
{
  if (stays->rows->len > 0)
    {
      plumb_command_print ("\n%s\n", title);
      plumb_command_print_listing (plumb_listing_head (stays, max_rows));
      print_omitted (stays->rows->len - MIN (stays->rows->len, max_rows));
    }
  plumb_listing_unref (stays);
}

static void
print_text (const Report *self, gboolean shows_all)
{
  guint32 n_jobs = plumb_traces_get_n_jobs (self->traces);
  g_autoptr (PlumbListing) paths =
      plumb_listing_of_paths (self->traces, self->paths, shows_all ? G_MAXUINT : SHOWN_IDS);
  guint max_rows = shows_all ? G_MAXUINT : SHOWN_ROWS;
  guint n_paths = MIN (self->paths->len, max_rows);

  plumb_command_print (
      ngettext ("%'u job: %'u resubmitted, %'u cut off by the start or end of the logs.\n",
                "%'u jobs: %'u resubmitted, %'u cut off by the start or end of the logs.\n",
                n_jobs),
      n_jobs, self->n_resubmitted,
      plumb_traces_count_jobs (self->traces, PLUMB_TRACE_CUT_HEAD | PLUMB_TRACE_CUT_TAIL));
  print_causes (self->causes, max_rows);
  print_durations (_ ("Waits from submission to first start, by queue:"),
                   plumb_listing_of_waits (self->times), max_rows);
  print_durations (_ ("Run times, by node group:"), plumb_listing_of_run_times (self->times),
                   max_rows);

  if (n_paths < self->paths->len)
    plumb_command_print (
        ngettext ("\nResubmitted jobs on the %u commonest of %u path (--all lists all):\n",
                  "\nResubmitted jobs on the %u commonest of %u paths (--all lists all):\n",
                  self->paths->len),
        n_paths, self->paths->len);
  else if (n_paths > 0)
    plumb_command_print ("\n%s\n", _ ("Resubmitted jobs, by path:"));

  plumb_command_print_listing (plumb_listing_head (paths, n_paths));
}

static void
print_traces (const PlumbTraces *traces)
{
  for (guint32 job = 0; job < plumb_traces_get_n_jobs (traces); job++)
    {
      g_autofree char *id = plumb_traces_dup_job_id (traces, job);
      guint32 trace = plumb_traces_get_job_trace (traces, job);
      g_autofree char *steps = plumb_traces_format (traces, trace, " ");

      plumb_command_print ("%s\t%s\n", id, steps);
    }
}

static gboolean
print_report (Report *self,
              const PlumbPathOptions *options,
              gboolean as_json,
              gboolean shows_all,
              GError **error)
{
  const PlumbMonitor *monitor = plumb_command_get_monitor ();
  g_autoptr (PlumbCauses) causes = plumb_causes_find (self->jobs, options, monitor, error);
  g_autoptr (PlumbJobTimes) times =
      causes != NULL ? plumb_job_times_measure (self->jobs, options, monitor, error) : NULL;
  g_autoptr (GArray) paths = plumb_resubmitted_paths_find (self->traces);

  if (times == NULL)
    return FALSE;

  self->causes = causes;
  self->times = times;
  self->paths = paths;
  for (guint i = 0; i < paths->len; i++)
    self->n_resubmitted += g_array_index (paths, PlumbResubmittedPath, i).jobs->len;

  if (as_json)
    print_json (self);
  else
    print_text (self, shows_all);
  return TRUE;
}

PlumbExit
plumb_command_jobs (GOptionContext *context, GStrv *arguments, GError **error)
{
  gboolean as_json = FALSE, shows_all = FALSE, lists_paths = FALSE;
  const GOptionEntry entries[] = {
    { "json", 0, 0, G_OPTION_ARG_NONE, &as_json, N_ ("Print the result as JSON"), NULL },
    { "all", 0, 0, G_OPTION_ARG_NONE, &shows_all,
      N_ ("List every cause, queue, node group and resubmitted job"), NULL },
    { "paths", 0, 0, G_OPTION_ARG_NONE, &lists_paths,
      N_ ("Print only each job’s id and path, one a line"), NULL },
    G_OPTION_ENTRY_NULL,
  };
  g_autoptr (PlumbTraceArguments) logs = plumb_trace_arguments_new (context);
  const PlumbPathOptions *options = plumb_trace_arguments_get_path_options (logs);
  g_autoptr (PlumbJobs) jobs = NULL;
  g_autoptr (PlumbTraces) traces = NULL;

  if (plumb_command_parse (context, entries, arguments, 1, G_MAXUINT, error))
    jobs = plumb_trace_arguments_read_jobs (logs, (const char *const *) *arguments, error);
  if (jobs != NULL)
    traces = plumb_jobs_to_traces (jobs, options, plumb_command_get_monitor (), error);
  if (traces == NULL)
    return PLUMB_EXIT_FAILED;

  if (lists_paths && !as_json)
    print_traces (traces);
  else if (!print_report (&(Report){ jobs, traces }, options, as_json, shows_all, error))
    return PLUMB_EXIT_FAILED;

  return PLUMB_EXIT_DONE;
}
