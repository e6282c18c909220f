/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include <glib/gi18n.h>

#include "cli/plumb-commands.h"
#include "cli/plumb-model-arguments.h"
#include "jobs/automata/plumb-model-check.h"
#include "jobs/automata/plumb-model-file.h"

static void
add_job (PlumbJsonWriter *json, const PlumbCheck *check, guint32 job)
{
  guint32 trace = plumb_traces_get_job_trace (check->traces, job);
  const PlumbFinding *finding = &check->findings[trace];
  g_autofree char *id = plumb_traces_dup_job_id (check->traces, job);

  plumb_json_begin_object (json, NULL);
  plumb_json_add_string (json, "id", id);
  plumb_json_add_string (json, "verdict", plumb_trace_verdict_names[finding->verdict]);
  if (finding->verdict != PLUMB_VERDICT_ACCEPTED)
    {
      plumb_json_add_int (json, "state", finding->state);
      plumb_json_add_int (json, "steps", finding->n_steps);
      plumb_json_add_string (json, "symbol", plumb_check_get_leaving_symbol (check, trace));
    }
  plumb_json_end_object (json);
}

static void
print_json (const PlumbCheck *check)
{
  g_autoptr (PlumbJsonWriter) json = plumb_json_writer_new ();

  plumb_json_begin_object (json, NULL);
  for (PlumbTraceVerdict verdict = 0; verdict < PLUMB_N_TRACE_VERDICTS; verdict++)
    plumb_json_add_int (json, plumb_trace_verdict_names[verdict], check->n_jobs[verdict]);

  plumb_json_begin_array (json, "traces");
  for (guint32 job = 0; job < plumb_traces_get_n_jobs (check->traces); job++)
    add_job (json, check, job);
  plumb_json_end_array (json);

  plumb_json_end_object (json);
  plumb_command_print_json (json);
}

static void
print_job (const PlumbCheck *check, guint32 job)
{
  guint32 trace = plumb_traces_get_job_trace (check->traces, job);
  const PlumbFinding *finding = &check->findings[trace];
  gboolean is_reordered = finding->verdict == PLUMB_VERDICT_REORDERED;
  const char *symbol = plumb_check_get_leaving_symbol (check, trace);
  g_autofree char *id = plumb_traces_dup_job_id (check->traces, job);

  if (symbol != NULL)
    plumb_command_print (is_reordered
                             ? _ ("%s: reordered: step %u, %s, leaves the model in state %u\n")
                             : _ ("%s: anomalous: step %u, %s, leaves the model in state %u\n"),
                         id, finding->n_steps + 1, symbol, finding->state);
  else
    plumb_command_print (is_reordered
                             ? _ ("%s: reordered: ends too early, after step %u, in state %u\n")
                             : _ ("%s: anomalous: ends too early, after step %u, in state %u\n"),
                         id, finding->n_steps, finding->state);
}

static void
print_text (const PlumbCheck *check)
{
  for (guint32 job = 0; job < plumb_traces_get_n_jobs (check->traces); job++)
    if (check->findings[plumb_traces_get_job_trace (check->traces, job)].verdict
        != PLUMB_VERDICT_ACCEPTED)
      print_job (check, job);

  plumb_command_print (
      _ ("Accepted: %u, reordered: %u, anomalous: %u\n"), check->n_jobs[PLUMB_VERDICT_ACCEPTED],
      check->n_jobs[PLUMB_VERDICT_REORDERED], check->n_jobs[PLUMB_VERDICT_ANOMALOUS]);
}

PlumbExit
plumb_command_dfa_check (GOptionContext *context, GStrv *arguments, GError **error)
{
  gboolean wants_json = FALSE;
  const GOptionEntry entries[] = {
    { "json", 0, 0, G_OPTION_ARG_NONE, &wants_json, N_ ("Print the result as JSON") },
    G_OPTION_ENTRY_NULL,
  };
  g_autoptr (PlumbTraceArguments) logs = plumb_trace_arguments_new (context);
  g_autoptr (PlumbModel) model = NULL;
  g_autoptr (PlumbTraces) traces = NULL;
  g_autoptr (PlumbCheck) check = NULL;

  if (!plumb_command_parse (context, entries, arguments, 2, G_MAXUINT, error))
    return PLUMB_EXIT_FAILED;

  model = plumb_model_load ((*arguments)[0], error);
  if (model != NULL)
    traces = plumb_model_read_logs (model, logs, (const char *const *) *arguments + 1, error);
  if (traces != NULL)
    check = plumb_model_check (model, traces, plumb_command_get_monitor (), error);
  if (check == NULL)
    return PLUMB_EXIT_FAILED;

  (wants_json ? print_json : print_text) (check);

  return check->n_jobs[PLUMB_VERDICT_ANOMALOUS] > 0 ? PLUMB_EXIT_FOUND : PLUMB_EXIT_DONE;
}
