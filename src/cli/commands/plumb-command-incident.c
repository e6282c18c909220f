/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include <glib/gi18n.h>

#include "base/plumb-error.h"
#include "cli/plumb-commands.h"
#include "cli/plumb-fault-arguments.h"
#include "cli/plumb-output-arguments.h"
#include "metrics/faults/incidents/plumb-incident-order.h"
#include "present/report/plumb-incident-report.h"

#define NOT_GIVEN G_MININT

static gboolean
check_output (PlumbOutputArguments *output,
              const char *const *inputs,
              PlumbIncidentFormat *format,
              GError **error)
{
  if (output->path == NULL)
    return TRUE;

  if (plumb_incident_format_from_path (output->path, format))
    return plumb_output_arguments_check (
        output,
        *format == PLUMB_INCIDENT_FORMAT_MARKDOWN ? PLUMB_OUTPUT_DOCUMENT : PLUMB_OUTPUT_EXPORT,
        inputs, error);

  g_set_error_literal (error, G_OPTION_ERROR, G_OPTION_ERROR_BAD_VALUE,
                       _ ("The name must end in .md, .html or .pdf"));

  return FALSE;
}

static const PlumbIncident *
choose_incident (const PlumbDetection *detection, int number, GError **error)
{
  g_autoptr (GPtrArray) incidents = plumb_incidents_sort_worst_first (detection->incidents);

  if (number != NOT_GIVEN)
    return plumb_fault_arguments_find_incident (detection, number, error);
  if (incidents->len > 0)
    return incidents->pdata[0];

  g_set_error (error, PLUMB_ERROR, PLUMB_ERROR_TOO_LITTLE, _ ("%s has no incidents"),
               detection->source);

  return NULL;
}

PlumbExit
plumb_command_incident (GOptionContext *context, GStrv *arguments, GError **error)
{
  g_auto (PlumbOutputArguments) output = { NULL };
  int number = NOT_GIVEN;
  const GOptionEntry entries[] = {
    { "incident", 0, 0, G_OPTION_ARG_INT, &number,
      N_ ("The incident’s number (default: the worst one’s)"), "N" },
    G_OPTION_ENTRY_NULL,
  };
  g_autoptr (PlumbFaultArguments) input = NULL;
  PlumbIncidentFormat format = PLUMB_INCIDENT_FORMAT_PDF;
  PlumbIncidentReport report;
  g_autofree char *text = NULL;

  plumb_output_arguments_add (&output, context,
                              N_ ("The .md, .html or .pdf file to write, instead of printing text"),
                              N_ ("FILE"));
  input = plumb_fault_arguments_new (context, entries, arguments, FALSE, error);
  if (input == NULL || !check_output (&output, (const char *const *) *arguments, &format, error)
      || !plumb_fault_arguments_load (input, error)
      || !plumb_fault_arguments_check_files (input, error)
      || (report.detection = plumb_fault_arguments_detect (input, error)) == NULL
      || (report.incident = choose_incident (report.detection, number, error)) == NULL)
    return PLUMB_EXIT_FAILED;

  report.remedies = plumb_state_get (input->state, &plumb_part_incident_notes);
  report.notes = plumb_state_get (input->state, &plumb_part_notes);
  if (output.path != NULL)
    return plumb_incident_report_write (&report, format, output.path, plumb_command_get_monitor (),
                                        error)
               ? PLUMB_EXIT_DONE
               : PLUMB_EXIT_FAILED;

  text = plumb_incident_report_to_text (&report);
  plumb_command_print ("%s", text);

  return PLUMB_EXIT_DONE;
}
