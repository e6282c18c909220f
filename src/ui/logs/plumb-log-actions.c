/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "ui/logs/plumb-log-actions.h"

#include <glib/gi18n.h>

#include "ui/logs/plumb-logs-dialog.h"
#include "ui/logs/plumb-paths-dialog.h"
#include "ui/shell/plumb-file-dialog.h"
#include "ui/shell/plumb-shell.h"

#define EXAMPLES_PATH PLUMB_RESOURCE_PATH "/examples/"

gboolean
plumb_logs_recognise (const char *path)
{
  g_autoptr (PlumbInput) input = plumb_input_open_start (path, NULL);

  return input != NULL && plumb_log_is_recognised (input);
}

static gboolean
needs_help (PlumbProject *project)
{
  const PlumbJobs *jobs = plumb_project_get (project, &plumb_part_jobs);
  const GError *error = plumb_project_get_error (project, &plumb_part_jobs);

  if (error != NULL)
    return !g_error_matches (error, G_IO_ERROR, G_IO_ERROR_CANCELLED);

  for (guint i = 0; jobs != NULL && i < jobs->summaries->len; i++)
    if (((const PlumbLogSummary *) jobs->summaries->pdata[i])->format == NULL)
      return TRUE;

  return FALSE;
}

static void
on_added_logs_read (GtkWidget *parent, PlumbProject *project)
{
  if (plumb_project_get_status (project, &plumb_part_jobs) == PLUMB_PART_PENDING)
    return;

  g_signal_handlers_disconnect_by_func (project, on_added_logs_read, parent);
  if (needs_help (project) && plumb_shell_get_project (parent) != NULL
      && gtk_widget_get_ancestor (parent, PLUMB_TYPE_LOGS_DIALOG) == NULL)
    plumb_logs_present_logs (parent, project);
}

static gpointer
load_logs (gpointer paths, const PlumbMonitor *monitor, GError **error)
{
  return plumb_logs_load (paths, monitor, error);
}

static void
add_logs (GtkWidget *parent, PlumbProject *project, const PlumbLogs *added)
{
  g_autoptr (PlumbLogs) logs = plumb_logs_copy (plumb_project_get (project, &plumb_part_logs));
  guint n_before = plumb_logs_get_length (logs), n_new;

  for (guint i = 0; i < plumb_logs_get_length (added); i++)
    plumb_logs_add (logs, plumb_logs_get (added, i));

  n_new = plumb_logs_get_length (logs) - n_before;
  if (n_new == 0)
    {
      plumb_shell_toast (parent, _ ("The project already has these logs"));
      return;
    }

  plumb_project_edit (project, _ ("Add Logs"), &plumb_part_logs, g_steal_pointer (&logs));
  plumb_project_require (project, &plumb_part_jobs);
  g_signal_connect_object (project, "changed::jobs", G_CALLBACK (on_added_logs_read), parent,
                           G_CONNECT_SWAPPED);
  plumb_shell_toast_edit (parent, ngettext ("Added %u log", "Added %u logs", n_new), n_new);
}

static void
on_logs_loaded (GObject *source, GAsyncResult *result, gpointer user_data)
{
  g_autoptr (GtkWidget) parent = user_data;
  g_autoptr (GError) error = NULL;
  g_autoptr (PlumbLogs) logs = plumb_project_run_finish (PLUMB_PROJECT (source), result, &error);

  if (logs != NULL)
    add_logs (parent, PLUMB_PROJECT (source), logs);
  else
    plumb_shell_show_error (parent, _ ("Could Not Add the Logs"), error);
}

void
plumb_logs_add_files (GtkWidget *parent, PlumbProject *project, const char *const *paths)
{
  plumb_project_run_async (project, load_logs, g_strdupv ((GStrv) paths),
                           (GDestroyNotify) g_strfreev, (GDestroyNotify) plumb_logs_unref,
                           on_logs_loaded, g_object_ref (parent));
}

static void
on_files_chosen (GtkWidget *parent, const char *const *paths, gpointer project)
{
  plumb_logs_add_files (parent, project, paths);
}

void
plumb_logs_choose_files (GtkWidget *parent, PlumbProject *project)
{
  plumb_file_dialog_open (parent, _ ("Add Job Logs"), PLUMB_CHOOSE_FILES, on_files_chosen,
                          g_object_ref (project), g_object_unref);
}

PlumbLogs *
plumb_logs_new_example (void)
{
  static const struct
  {
    const char *name;
    const char *site;
    const char *gateway;
  } examples[] = {
    { "north-ce1-globus", "north", "ce1.north.example" },
    { "north-ce1-blah", "north" },
    { "north-ce2-blah", "north" },
    { "north-head-pbs", "north" },
    { "south-ce-blah", "south" },
    { "south-head-pbs", "south" },
  };
  PlumbLogs *logs = plumb_logs_copy (NULL);

  for (gsize i = 0; i < G_N_ELEMENTS (examples); i++)
    {
      g_autofree char *path =
          g_strconcat (EXAMPLES_PATH "generated-", examples[i].name, ".xz", NULL);
      PlumbLog log = {
        g_strdup_printf (_ ("%s (generated)"), examples[i].name),
        g_resources_lookup_data (path, G_RESOURCE_LOOKUP_FLAGS_NONE, NULL),
        { g_strdup (examples[i].site), g_strdup (examples[i].gateway), g_strdup ("UTC") },
      };

      g_assert (log.packed != NULL);
      g_array_append_val (logs->logs, log);
    }

  return logs;
}

static void
present (GtkWidget *parent, GtkWindow *dialog)
{
  gtk_window_set_transient_for (dialog, GTK_WINDOW (gtk_widget_get_root (parent)));
  gtk_window_present (dialog);
}

void
plumb_logs_present_paths (GtkWidget *parent, PlumbProject *project)
{
  present (parent, GTK_WINDOW (plumb_paths_dialog_new (project)));
}

void
plumb_logs_present_logs (GtkWidget *parent, PlumbProject *project)
{
  PlumbLogsDialog *dialog = plumb_logs_dialog_new (project);

  g_signal_connect (dialog, "add-requested", G_CALLBACK (plumb_logs_choose_files), project);
  present (parent, GTK_WINDOW (dialog));
}

void
plumb_logs_set_group_open (PlumbProject *project, const char *group, gboolean is_open)
{
  const PlumbPathOptions *old = plumb_project_get (project, &plumb_part_path_options);
  PlumbPathOptions *options;

  if (plumb_path_options_is_group_open (old, group) == is_open)
    return;

  options = plumb_path_options_copy (old);
  plumb_path_options_set_group_open (options, group, is_open);
  plumb_project_edit (project, is_open ? _ ("Open Node Group") : _ ("Close Node Group"),
                      &plumb_part_path_options, options);
}
