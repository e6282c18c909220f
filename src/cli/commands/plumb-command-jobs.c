/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include <glib/gi18n.h>

#include "cli/plumb-commands.h"
#include "cli/plumb-trace-arguments.h"
#include "jobs/logs/plumb-black-holes.h"
#include "present/tables/plumb-path-listing.h"

#define SHOWN_PATHS 10
#define SHOWN_IDS 3
#define SMALLEST_SHOWN_P 1e-99

typedef struct
{
  const PlumbJobs *jobs;
  const PlumbTraces *traces;
  const PlumbBlackHoles *black_holes;
  GArray *paths; /* PlumbResubmittedPath */
  guint32 n_resubmitted;
} Report;

static void
write_black_hole (PlumbJsonWriter *json, const PlumbBlackHole *node)
{
  plumb_json_begin_object (json, NULL);
  plumb_json_add_string (json, "node", node->node);
  plumb_json_add_string (json, "site", *node->site != '\0' ? node->site : NULL);
  plumb_json_add_int (json, "starts", node->starts);
  plumb_json_add_int (json, "failures", node->failures);
  plumb_json_add_double (json, "site_failure_rate", node->site_rate);
  plumb_json_add_double (json, "p_value", node->p_value);
  plumb_json_end_object (json);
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
  plumb_json_add_int (json, "tested_nodes", self->black_holes->n_tested_nodes);

  plumb_json_begin_array (json, "black_holes");
  for (guint i = 0; i < self->black_holes->nodes->len; i++)
    write_black_hole (json, &g_array_index (self->black_holes->nodes, PlumbBlackHole, i));
  plumb_json_end_array (json);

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
print_black_holes (const PlumbBlackHoles *black_holes)
{
  if (black_holes->n_tested_nodes == 0)
    plumb_command_print ("\n%s\n", _ ("There are no nodes to compare for black holes."));
  else if (black_holes->nodes->len == 0)
    plumb_command_print (ngettext ("\nNo black holes among %u node.\n",
                                   "\nNo black holes among %u nodes.\n",
                                   black_holes->n_tested_nodes),
                         black_holes->n_tested_nodes);
  else
    plumb_command_print (ngettext ("\nBlack holes among %u node, worst first:\n",
                                   "\nBlack holes among %u nodes, worst first:\n",
                                   black_holes->n_tested_nodes),
                         black_holes->n_tested_nodes);

  for (guint i = 0; i < black_holes->nodes->len; i++)
    {
      const PlumbBlackHole *node = &g_array_index (black_holes->nodes, PlumbBlackHole, i);

      plumb_command_print ("  %s%s%s  ", node->site, *node->site != '\0' ? ": " : "", node->node);
      /* Translators: the last two are "=" or "<", and a probability. */
      plumb_command_print (
          _ ("%u of %u starts failed, against %.0f%% on other nodes (p %s %.1g)\n"), node->failures,
          node->starts, 100 * node->site_rate, node->p_value < SMALLEST_SHOWN_P ? "<" : "=",
          MAX (node->p_value, SMALLEST_SHOWN_P));
    }
}

static void
print_text (const Report *self, gboolean shows_all)
{
  guint32 n_jobs = plumb_traces_get_n_jobs (self->traces);
  g_autoptr (PlumbListing) paths =
      plumb_listing_of_paths (self->traces, self->paths, shows_all ? G_MAXUINT : SHOWN_IDS);
  guint n_paths = shows_all ? self->paths->len : MIN (self->paths->len, SHOWN_PATHS);

  plumb_command_print (
      ngettext ("%u job: %u resubmitted, %u cut off by the start or end of the logs.\n",
                "%u jobs: %u resubmitted, %u cut off by the start or end of the logs.\n", n_jobs),
      n_jobs, self->n_resubmitted,
      plumb_traces_count_jobs (self->traces, PLUMB_TRACE_CUT_HEAD | PLUMB_TRACE_CUT_TAIL));
  print_black_holes (self->black_holes);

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
  g_autoptr (PlumbBlackHoles) black_holes =
      plumb_black_holes_find (self->jobs, options, NULL, error);
  g_autoptr (GArray) paths = plumb_resubmitted_paths_find (self->traces);

  if (black_holes == NULL)
    return FALSE;

  self->black_holes = black_holes;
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
    { "all", 0, 0, G_OPTION_ARG_NONE, &shows_all, N_ ("List every resubmitted job"), NULL },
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
