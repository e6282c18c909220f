/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include <glib/gi18n.h>
#include <math.h>

#include "base/plumb-parallel.h"
#include "cli/plumb-commands.h"
#include "cli/plumb-detect-follow.h"
#include "cli/plumb-fault-arguments.h"
#include "cli/plumb-import-arguments.h"
#include "present/text/plumb-incident-words.h"
#include "cli/plumb-option-arguments.h"
#include "cli/plumb-shift-output.h"
#include "metrics/faults/incidents/plumb-incident-order.h"
#include "metrics/faults/plumb-detect-options.h"

#define DEFAULT_PRINTED_SUSPECTS 5

typedef enum
{
  TASK_LOAD,
  TASK_READ,
  N_TASKS,
} Task;

typedef struct
{
  PlumbFaultArguments *input;
  PlumbSamples *samples;
  GError *errors[N_TASKS];
} Opening;

static void
write_points (const PlumbDetection *detection, PlumbJsonWriter *json)
{
  plumb_json_begin_array (json, "points");
  for (guint row = 0; row < detection->table->n_rows; row++)
    if (!isnan (detection->scores[row]))
      {
        plumb_json_begin_object (json, NULL);
        plumb_json_add_double (json, "time", plumb_table_get_time (detection->table, row));
        plumb_json_add_double (json, "score", detection->scores[row]);
        plumb_json_add_double (json, "checked", detection->checked[row]);
        plumb_json_end_object (json);
      }
  plumb_json_end_array (json);
}

static void
print_json (const PlumbDetection *detection,
            const GPtrArray *incidents,
            const PlumbIncidentOutput *output,
            const PlumbNotes *notes)
{
  g_autoptr (PlumbJsonWriter) json = plumb_json_writer_new ();

  plumb_json_begin_object (json, NULL);
  write_points (detection, json);

  plumb_json_begin_array (json, "incidents");
  for (guint i = 0; i < incidents->len; i++)
    {
      plumb_json_begin_object (json, NULL);
      plumb_json_add_int (json, "incident", ((const PlumbIncident *) incidents->pdata[i])->number);
      plumb_incident_output_write (output, incidents->pdata[i], json);
      plumb_json_end_object (json);
    }
  plumb_json_end_array (json);

  plumb_shifts_write (detection->watch->network, detection->shifts, notes, json);
  plumb_coverage_write (detection->coverage, json);
  plumb_json_end_object (json);
  plumb_command_print_json (json);
}

static void
print_text (const PlumbDetection *detection,
            const GPtrArray *incidents,
            const PlumbIncidentOutput *output)
{
  g_autofree char *coverage = plumb_coverage_to_text (detection->coverage);
  guint n_incidents = incidents->len;

  for (guint i = 0; i < n_incidents; i++)
    {
      const PlumbIncident *incident = incidents->pdata[i];
      g_autofree char *time = plumb_incident_summarise (incident, detection->table);

      plumb_command_print (_ ("Incident %u: %s\n"), incident->number, time);
      plumb_incident_output_print (output, incident);
      plumb_command_print ("\n");
    }

  plumb_settled_shifts_print (detection->shifts, detection->watch->network->table, NULL);
  if (n_incidents == 0)
    plumb_command_print (_ ("No incidents. %s\n"), coverage);
  else
    plumb_command_print (ngettext ("%u incident. %s\n", "%u incidents. %s\n", n_incidents),
                         n_incidents, coverage);
}

static gboolean
load_watch (PlumbFaultArguments *input, GError **error)
{
  return plumb_fault_arguments_load (input, error)
         && plumb_fault_arguments_settle (input, &plumb_part_watch, error) != NULL;
}

static void
run_task (gsize task, guint worker, gpointer user_data)
{
  Opening *opening = user_data;
  PlumbFaultArguments *input = opening->input;

  if (task == TASK_LOAD)
    load_watch (input, &opening->errors[task]);
  else
    opening->samples =
        plumb_import_arguments_read (input->files, input->options, &opening->errors[task]);
}

/* Loading a project keeps only one core busy, so the files are read meanwhile. */
static gboolean
load_watch_and_read (PlumbFaultArguments *input, GError **error)
{
  Opening opening = { input };

  plumb_parallel_for (N_TASKS, run_task, &opening, NULL, NULL, NULL);

  if (opening.errors[TASK_LOAD] != NULL)
    {
      g_clear_pointer (&opening.samples, plumb_samples_unref);
      g_clear_error (&opening.errors[TASK_READ]);
      g_propagate_error (error, opening.errors[TASK_LOAD]);
      return FALSE;
    }

  if (opening.samples == NULL)
    {
      g_propagate_error (error, opening.errors[TASK_READ]);
      return FALSE;
    }

  plumb_state_take (input->state, &plumb_part_checked_samples, opening.samples);

  return TRUE;
}

static gboolean
check_following (const PlumbFollowRequest *request, gboolean is_following, GError **error)
{
  const char *const *files = request->input->files;
  const char *problem = NULL;

  if (is_following && (files[0] == NULL || files[1] != NULL))
    problem = _ ("--follow takes one file");
  else if (!is_following
           && (request->options->state_path != NULL
               || request->alert_options->server.address != NULL))
    problem = _ ("--state and --alertmanager go with --follow");

  if (problem != NULL)
    g_set_error_literal (error, G_OPTION_ERROR, G_OPTION_ERROR_FAILED, problem);

  return problem == NULL;
}

static PlumbExit
list_incidents (PlumbFaultArguments *input,
                const PlumbIncidentOutput *output,
                gboolean as_json,
                gboolean is_quiet,
                GError **error)
{
  const PlumbDetection *detection = plumb_fault_arguments_detect (input, error);
  const PlumbNotes *notes = plumb_state_get (input->state, &plumb_part_notes);
  g_autoptr (GPtrArray) worst_first = NULL;
  g_autofree char *strays = NULL;
  gboolean has_found;

  if (detection == NULL)
    return PLUMB_EXIT_FAILED;

  strays = plumb_strays_describe (&detection->strays);
  if (strays != NULL)
    plumb_command_note ("%s: %s", detection->source, strays);

  has_found = detection->incidents->len > 0 || detection->coverage->missing->len > 0
              || plumb_coverage_is_poor (detection->coverage);
  if (is_quiet && !has_found)
    return PLUMB_EXIT_DONE;

  worst_first = plumb_incidents_sort_worst_first (detection->incidents);
  if (as_json)
    print_json (detection, input->files[0] != NULL ? detection->incidents : worst_first, output,
                notes);
  else
    print_text (detection, worst_first, output);

  return has_found ? PLUMB_EXIT_FOUND : PLUMB_EXIT_DONE;
}

PlumbExit
plumb_command_detect_with (const PlumbAlertSender *sender,
                           GOptionContext *context,
                           GStrv *arguments,
                           GError **error)
{
  gboolean as_json = FALSE, is_following = FALSE, is_quiet = FALSE;
  g_autoptr (PlumbOptionArguments) typed =
      plumb_option_arguments_add (context, &plumb_detect_option_set);
  g_autoptr (PlumbOptionArguments) typed_alerts =
      plumb_option_arguments_add (context, &plumb_alert_option_set);
  g_auto (PlumbDetectOptions) options = { 0 };
  g_auto (PlumbAlertOptions) alert_options = { 0 };
  const GOptionEntry entries[] = {
    { "json", 0, 0, G_OPTION_ARG_NONE, &as_json, N_ ("Print JSON"), NULL },
    { "follow", 'f', 0, G_OPTION_ARG_NONE, &is_following,
      N_ ("Watch a growing file, and print a JSON line as each incident opens and closes"), NULL },
    { "quiet", 'q', 0, G_OPTION_ARG_NONE, &is_quiet, N_ ("Print no result when all is well"),
      NULL },
    { NULL },
  };
  g_autoptr (PlumbFaultArguments) input =
      plumb_fault_arguments_new (context, entries, arguments, FALSE, error);
  PlumbIncidentOutput output;
  PlumbFollowRequest request = { input, &options, &output, &alert_options };

  plumb_options_init (&plumb_detect_option_set, &options, NULL);
  plumb_options_init (&plumb_alert_option_set, &alert_options, NULL);
  if (input == NULL || !plumb_option_arguments_apply (typed, &options, NULL, error)
      || !plumb_option_arguments_apply (typed_alerts, &alert_options, NULL, error)
      || !check_following (&request, is_following, error))
    return PLUMB_EXIT_FAILED;

  if (alert_options.server.address != NULL && sender == NULL)
    return PLUMB_EXIT_HAND_OVER;

  if (!(is_following || input->files[0] == NULL ? load_watch : load_watch_and_read) (input, error))
    return PLUMB_EXIT_FAILED;

  if (options.n_suspects == 0)
    options.n_suspects = as_json || is_following ? PLUMB_MAX_SUSPECTS : DEFAULT_PRINTED_SUSPECTS;

  output = (PlumbIncidentOutput){ plumb_state_get (input->state, &plumb_part_watch),
                                  plumb_state_get (input->state, &plumb_part_incident_notes),
                                  options.group_label, options.n_suspects };
  request.sender = alert_options.server.address != NULL ? sender : NULL;

  return is_following ? plumb_detect_follow (&request, error)
                      : list_incidents (input, &output, as_json, is_quiet, error);
}

PlumbExit
plumb_command_detect (GOptionContext *context, GStrv *arguments, GError **error)
{
  return plumb_command_detect_with (NULL, context, arguments, error);
}
