/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "ui/faults/plumb-incident-export.h"

#include <glib/gi18n.h>

#include "present/report/plumb-incident-report.h"
#include "present/text/plumb-incident-words.h"
#include "project/faults/plumb-fault-parts.h"
#include "ui/shell/plumb-export-dialog.h"
#include "ui/shell/plumb-shell.h"

typedef struct
{
  PlumbIncidentDetails *details;
  PlumbIncidentNotes *remedies;
  PlumbIncidentFormat format;
} Export;

static void
free_export (gpointer data)
{
  Export *export = data;

  plumb_incident_details_unref (export->details);
  g_clear_pointer (&export->remedies, plumb_incident_notes_unref);
  g_free (export);
}

static PlumbIncidentNotes *
get_remedies (GtkWidget *widget)
{
  return plumb_project_get (plumb_shell_get_project (widget), &plumb_part_incident_notes);
}

static PlumbIncidentReport
make_report (const PlumbIncidentDetails *details, const PlumbIncidentNotes *remedies)
{
  return (PlumbIncidentReport){ details->detection, details->incident, remedies, details->notes };
}

static gboolean
write_report (gconstpointer data, const char *path, const PlumbMonitor *monitor, GError **error)
{
  const Export *export = data;
  const PlumbIncidentReport report = make_report (export->details, export->remedies);
  PlumbIncidentFormat format = export->format;

  /* If the file's extension names a format, it overrides the one chosen in the menu. */
  plumb_incident_format_from_path (path, &format);

  return plumb_incident_report_write (&report, format, path, monitor, error);
}

void
plumb_incident_export (GtkWidget *widget, PlumbIncidentDetails *details, const char *extension)
{
  g_autofree char *title = plumb_incident_dup_title (details->incident);
  g_autofree char *file_name = g_strconcat (title, ".", extension, NULL);
  Export *export = g_new (Export, 1);

  *export = (Export){ plumb_incident_details_ref (details),
                      plumb_part_value_ref (get_remedies (widget)) };
  plumb_incident_format_from_path (file_name, &export->format);
  plumb_export_dialog_save (widget, file_name, write_report, export, free_export);
}

void
plumb_incident_copy (GtkWidget *widget, const PlumbIncidentDetails *details)
{
  const PlumbIncidentReport report = make_report (details, get_remedies (widget));
  g_autofree char *text = plumb_incident_report_to_text (&report);

  gdk_clipboard_set_text (gtk_widget_get_clipboard (widget), text);
  plumb_shell_toast (widget, _ ("Incident copied"));
}
