/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "ui/flows/plumb-model-files.h"

#include <glib/gi18n.h>

#include "jobs/automata/plumb-model-dot.h"
#include "jobs/automata/plumb-model-file.h"
#include "jobs/automata/plumb-model-share.h"
#include "project/flows/plumb-imported-models.h"
#include "project/logs/plumb-logs.h"
#include "ui/shell/plumb-export-dialog.h"
#include "ui/shell/plumb-file-dialog.h"
#include "ui/shell/plumb-shell.h"

typedef struct
{
  GtkWidget *parent;
  PlumbMergeKind kind;
  GStrv paths;
} Import;

static void
import_free (Import *self)
{
  g_object_unref (self->parent);
  g_strfreev (self->paths);
  g_free (self);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (Import, import_free)

static gpointer
load_models (gpointer paths, const PlumbMonitor *monitor, GError **error)
{
  g_autoptr (GPtrArray) models =
      g_ptr_array_new_with_free_func ((GDestroyNotify) plumb_model_unref);

  for (GStrv path = paths; *path != NULL; path++)
    {
      PlumbModel *model =
          plumb_monitor_check (monitor, error) ? plumb_model_load (*path, error) : NULL;

      if (model == NULL)
        return NULL;
      g_ptr_array_add (models, model);
    }

  return g_steal_pointer (&models);
}

static void
on_models_loaded (GObject *source, GAsyncResult *result, gpointer user_data)
{
  PlumbProject *project = PLUMB_PROJECT (source);
  g_autoptr (Import) import = user_data;
  g_autoptr (GError) error = NULL;
  g_autoptr (GPtrArray) models = plumb_project_run_finish (project, result, &error);
  guint n_added = 0;

  if (models == NULL)
    {
      plumb_shell_show_error (import->parent, _ ("Could Not Read the Model"), error);
      return;
    }

  plumb_project_begin_edits (project);
  for (guint i = 0; i < models->len; i++)
    {
      const PlumbImportedModels *old = plumb_project_get (project, &plumb_part_imported_models);
      g_autofree char *name = g_filename_display_basename (import->paths[i]);
      PlumbImportedModels *added =
          plumb_imported_models_add (old, name, import->kind, models->pdata[i]);

      n_added += added != NULL;
      if (added != NULL)
        plumb_project_edit (project, _ ("Merge Model"), &plumb_part_imported_models, added);
    }
  plumb_project_end_edits (project);

  if (n_added > 0)
    plumb_shell_toast_edit (import->parent, ngettext ("Added %u model", "Added %u models", n_added),
                            n_added);
  else
    plumb_shell_toast (import->parent,
                       ngettext ("The project has a newer revision of this model",
                                 "The project has newer revisions of these models", models->len));
}

static void
import_models (GtkWidget *parent,
               PlumbProject *project,
               const char *const *paths,
               PlumbMergeKind kind)
{
  Import *import = g_new (Import, 1);

  *import = (Import){ g_object_ref (parent), kind, g_strdupv ((GStrv) paths) };
  plumb_project_run_async (project, load_models, import->paths, NULL,
                           (GDestroyNotify) g_ptr_array_unref, on_models_loaded, import);
}

void
plumb_model_files_open (GtkWidget *parent, PlumbProject *project, const char *const *paths)
{
  import_models (parent, project, paths, PLUMB_MERGE_CONGRUENT);
}

static void
on_models_chosen (GtkWidget *parent, const char *const *paths, gpointer kind)
{
  import_models (parent, plumb_shell_get_project (parent), paths, GPOINTER_TO_INT (kind));
}

void
plumb_model_files_choose (GtkWidget *parent, PlumbMergeKind kind)
{
  plumb_file_dialog_open (parent, _ ("Merge Models"), PLUMB_CHOOSE_FILES, on_models_chosen,
                          GINT_TO_POINTER (kind), NULL);
}

/* The jobs are read here too, so that a file that is not a log is reported at once. */
static gpointer
load_logs (gpointer paths, const PlumbMonitor *monitor, GError **error)
{
  g_autoptr (PlumbLogs) logs = plumb_logs_load (paths, monitor, error);
  g_autoptr (PlumbJobs) jobs = logs != NULL ? plumb_logs_read_jobs (logs, monitor, error) : NULL;

  return jobs != NULL ? g_steal_pointer (&logs) : NULL;
}

static void
on_logs_loaded (GObject *project, GAsyncResult *result, gpointer user_data)
{
  g_autoptr (GtkWidget) parent = user_data;
  g_autoptr (GError) error = NULL;
  PlumbLogs *logs = plumb_project_run_finish (PLUMB_PROJECT (project), result, &error);

  if (logs != NULL)
    plumb_project_edit (PLUMB_PROJECT (project), _ ("Check Logs"), &plumb_part_checked_logs, logs);
  else
    plumb_shell_show_error (parent, _ ("Could Not Read the Logs"), error);
}

static void
on_logs_chosen (GtkWidget *parent, const char *const *paths, gpointer user_data)
{
  plumb_project_run_async (plumb_shell_get_project (parent), load_logs, g_strdupv ((GStrv) paths),
                           (GDestroyNotify) g_strfreev, (GDestroyNotify) plumb_logs_unref,
                           on_logs_loaded, g_object_ref (parent));
}

void
plumb_model_files_choose_checked_logs (GtkWidget *parent, const char *title)
{
  plumb_file_dialog_open (parent, title, PLUMB_CHOOSE_FILES, on_logs_chosen, NULL, NULL);
}

static char *
make_dot (gconstpointer model, const PlumbMonitor *monitor, GError **error)
{
  return plumb_model_to_dot (model);
}

void
plumb_model_files_export_dot (GtkWidget *parent, const PlumbModel *model)
{
  g_autofree char *name = g_strconcat (_ ("Job Flows"), ".dot", NULL);

  plumb_export_dialog_save_text (parent, name, make_dot, plumb_model_ref (model),
                                 (GDestroyNotify) plumb_model_unref);
}

static char *
make_shareable (gconstpointer model, const PlumbMonitor *monitor, GError **error)
{
  g_autoptr (PlumbModel) shareable = plumb_model_share (model, NULL, monitor, error);
  g_autoptr (GBytes) json = shareable != NULL ? plumb_model_to_bytes (shareable) : NULL;

  return json != NULL ? g_strndup (g_bytes_get_data (json, NULL), g_bytes_get_size (json)) : NULL;
}

void
plumb_model_files_export_shareable (GtkWidget *parent, const PlumbModel *model)
{
  g_autofree char *name = g_strconcat (_ ("Shared Model"), ".json", NULL);

  plumb_export_dialog_save_text (parent, name, make_shareable, plumb_model_ref (model),
                                 (GDestroyNotify) plumb_model_unref);
}
