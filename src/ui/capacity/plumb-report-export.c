/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "ui/capacity/plumb-report-export.h"
#include "ui/shell/plumb-export-dialog.h"

#include <glib/gi18n.h>

#include "project/capacity/plumb-review-parts.h"
#include "project/plumb-state-file.h"

typedef struct
{
  PlumbReport report;
  char *subject;
  GStrv names;
} Export;

static void
free_export (gpointer data)
{
  Export *export = data;

  plumb_plan_unref (export->report.plan);
  g_clear_pointer (&export->report.frozen, plumb_frozen_plan_unref);
  g_free (export->subject);
  g_strfreev (export->names);
  g_free (export);
}

static gboolean
write_report (gconstpointer data, const char *path, const PlumbMonitor *monitor, GError **error)
{
  PlumbReport report = ((const Export *) data)->report;

  /* If the file's extension names a format, it overrides the one chosen in the menu. */
  plumb_report_format_from_path (path, &report.format);

  return plumb_report_write (&report, path, monitor, error);
}

void
plumb_report_export (GtkWidget *widget, PlumbPlanner *planner, PlumbReportFormat format)
{
  const char *project_path = plumb_project_get_path (plumb_planner_get_project (planner));
  g_autofree char *file_name =
      g_strconcat (_ ("Capacity plan"), ".", plumb_report_format_names[format], NULL);
  Export *export = g_new (Export, 1);

  export->subject = project_path != NULL ? plumb_state_file_get_name (project_path) : NULL;
  export->names = g_strdupv ((GStrv) plumb_planner_get_names (planner));
  export->report =
      (PlumbReport){ .plan = plumb_plan_ref (plumb_planner_get_plan (planner)),
                     .names = (const char *const *) export->names,
                     .subject = export->subject,
                     .compares = TRUE,
                     .frozen = plumb_part_value_ref (plumb_project_get (
                         plumb_planner_get_project (planner), &plumb_part_frozen_plan)),
                     .format = format };

  plumb_export_dialog_save (widget, file_name, write_report, export, free_export);
}
