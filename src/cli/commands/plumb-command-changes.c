/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include <glib/gi18n.h>

#include "cli/plumb-commands.h"
#include "cli/plumb-fault-arguments.h"
#include "cli/plumb-incident-output.h"
#include "present/text/plumb-incident-words.h"
#include "project/faults/plumb-baseline-edits.h"

#define DEFAULT_METRICS 20

static void
print_json (const PlumbIncident *changes, const PlumbIncidentOutput *output)
{
  g_autoptr (PlumbJsonWriter) json = plumb_json_writer_new ();

  plumb_json_begin_object (json, NULL);
  plumb_incident_output_write (output, changes, json);
  plumb_json_end_object (json);
  plumb_command_print_json (json);
}

static void
print_text (const PlumbIncident *changes, const PlumbIncidentOutput *output)
{
  g_autofree char *time = plumb_incident_describe_time (changes, output->watch->network->table);

  plumb_command_print (_ ("What changed: %s\n"), time);
  plumb_incident_output_print (output, changes);

  if (changes->breaks->len == 0)
    plumb_command_print (_ ("Nothing left its tolerance in this period.\n"));
}

PlumbExit
plumb_command_changes (GOptionContext *context, GStrv *arguments, GError **error)
{
  g_autofree char *from = NULL, *to = NULL, *label = NULL, *range = NULL;
  gboolean as_json = FALSE;
  int top = DEFAULT_METRICS;
  const GOptionEntry entries[] = {
    { "from", 0, 0, G_OPTION_ARG_STRING, &from, N_ ("The start of the period"), N_ ("TIME") },
    { "to", 0, 0, G_OPTION_ARG_STRING, &to, N_ ("The end of the period"), N_ ("TIME") },
    { "top", 0, 0, G_OPTION_ARG_INT, &top, N_ ("List this many metrics, or all for 0"), "N" },
    { "group-by", 0, 0, G_OPTION_ARG_STRING, &label,
      N_ ("Group the metrics by this label instead of the host"), N_ ("LABEL") },
    { "json", 0, 0, G_OPTION_ARG_NONE, &as_json, N_ ("Print JSON"), NULL },
    { NULL },
  };
  g_autoptr (PlumbFaultArguments) input =
      plumb_fault_arguments_new (context, entries, arguments, FALSE, error);
  PlumbWatch *watch = input != NULL && plumb_fault_arguments_load (input, error)
                          ? plumb_fault_arguments_settle (input, &plumb_part_watch, error)
                          : NULL;
  g_autoptr (PlumbTable) table =
      watch != NULL ? plumb_fault_arguments_prepare (input, error) : NULL;
  g_autoptr (PlumbIncident) changes = NULL;
  PlumbIncidentOutput output;
  PlumbPeriod period;

  range = g_strconcat (from != NULL ? from : "", "..", to, NULL);
  if (table == NULL
      || !plumb_fault_arguments_parse_period (input, "--from, --to", range, &period, error))
    return PLUMB_EXIT_FAILED;

  changes = plumb_explain_period (
      watch, input->files[0] != NULL ? table : plumb_baseline_choose_table (watch, table, period),
      period.from_seconds, period.to_seconds, plumb_command_get_monitor (), error);
  if (changes == NULL)
    return PLUMB_EXIT_FAILED;

  output = (PlumbIncidentOutput){ watch, plumb_state_get (input->state, &plumb_part_incident_notes),
                                  label, top > 0 ? (guint) top : G_MAXUINT };
  (as_json ? print_json : print_text) (changes, &output);

  return PLUMB_EXIT_DONE;
}
