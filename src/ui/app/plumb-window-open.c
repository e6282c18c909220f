/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "ui/app/plumb-window-private.h"

#include "project/plumb-metric-parts.h"
#include "ui/app/plumb-example.h"
#include "ui/app/plumb-openers.h"
#include "ui/app/plumb-settings.h"
#include "ui/shell/plumb-file-dialog.h"
#include "ui/shell/plumb-shell.h"

#include <glib/gi18n.h>

typedef struct
{
  GStrv paths;
  const PlumbOpener **openers; /* One for each path; NULL for a project. */
  PlumbOpenMode mode;
} Opening;

static void
free_opening (gpointer data)
{
  Opening *opening = data;

  g_strfreev (opening->paths);
  g_free (opening->openers);
  g_free (opening);
}

static GtkWindow *
find_window_showing (PlumbWindow *self, const char *path)
{
  GtkApplication *application = gtk_window_get_application (GTK_WINDOW (self));

  for (const GList *link = gtk_application_get_windows (application); link != NULL;
       link = link->next)
    if (PLUMB_IS_WINDOW (link->data)
        && g_strcmp0 (plumb_project_get_path (PLUMB_WINDOW (link->data)->project), path) == 0)
      return link->data;

  return NULL;
}

/* A project without metrics holds job logs or models, so it opens on the Job Flows view. */
static void
show_content (PlumbWindow *self)
{
  plumb_window_show_view (
      self, plumb_project_get (self->project, &plumb_part_samples) != NULL ? "metrics" : "flows");
}

static void
on_loaded (GObject *project, GAsyncResult *result, gpointer user_data)
{
  g_autoptr (PlumbWindow) self = user_data;
  g_autoptr (GError) error = NULL;

  if (!plumb_project_load_finish (self->project, result, &error))
    {
      plumb_shell_show_error (GTK_WIDGET (self), _ ("Could Not Open the Project"), error);
      return;
    }

  plumb_window_remember_file (self);
  show_content (self);
}

static void
open_project (PlumbWindow *self, const char *path)
{
  GtkWindow *showing = find_window_showing (self, path);

  if (showing != NULL)
    {
      gtk_window_present (showing);
      return;
    }

  self = plumb_window_get_empty (self);
  plumb_project_load_async (self->project, path, on_loaded, g_object_ref (self));
}

/* Hands the file at @first, and all later ones of its kind, to their opener. */
static void
open_data (PlumbWindow *self, Opening *opening, guint first)
{
  const PlumbOpener *opener = opening->openers[first];
  g_autoptr (GPtrArray) paths = g_ptr_array_new_null_terminated (1, NULL, TRUE);
  g_autofree char *name = g_filename_display_basename (opening->paths[first]);

  for (guint i = first; opening->paths[i] != NULL; i++)
    if (opening->openers[i] == opener)
      {
        g_ptr_array_add (paths, opening->paths[i]);
        opening->openers[i] = NULL;
      }

  name[1 + strcspn (name + 1, ".")] = '\0';
  plumb_window_suggest_name (self, name);
  plumb_window_show_view (self, opener->view);
  if (opening->mode == PLUMB_OPEN_AT_ONCE
      || !g_settings_get_boolean (plumb_settings_get (), "review-imports"))
    opener->open (GTK_WIDGET (self), self->project, (const char *const *) paths->pdata);
  else
    opener->review (GTK_WIDGET (self), self->project, (const char *const *) paths->pdata);
}

static void
recognise_files (GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
  Opening *opening = data;

  for (guint i = 0; opening->paths[i] != NULL; i++)
    if (!plumb_archive_has_signature (opening->paths[i]))
      opening->openers[i] = plumb_opener_find (opening->paths[i]);

  g_task_return_boolean (task, TRUE);
}

static void
on_recognised (GObject *source, GAsyncResult *result, gpointer user_data)
{
  PlumbWindow *self = PLUMB_WINDOW (source);
  Opening *opening = g_task_get_task_data (G_TASK (result));
  gboolean has_window = opening->mode == PLUMB_OPEN_INTO;

  if (gtk_window_get_application (GTK_WINDOW (self)) == NULL)
    return;

  for (guint i = 0; opening->paths[i] != NULL; i++)
    if (opening->openers[i] == NULL)
      open_project (self, opening->paths[i]);

  for (guint i = 0; opening->paths[i] != NULL; i++)
    if (opening->openers[i] != NULL)
      {
        if (!has_window)
          self = plumb_window_get_empty (self);
        has_window = TRUE;
        open_data (self, opening, i);
      }
}

static void
open_paths (GtkWidget *self, const char *const *paths, gpointer mode)
{
  g_autoptr (GTask) task = g_task_new (self, NULL, on_recognised, NULL);
  Opening *opening = g_new (Opening, 1);

  opening->paths = g_strdupv ((GStrv) paths);
  opening->openers = g_new0 (const PlumbOpener *, g_strv_length (opening->paths));
  opening->mode = GPOINTER_TO_INT (mode);
  g_task_set_task_data (task, opening, free_opening);
  g_task_run_in_thread (task, recognise_files);
}

static gboolean
on_drop (PlumbWindow *self, const GValue *value)
{
  g_autoptr (GListStore) files = g_list_store_new (G_TYPE_FILE);

  for (const GSList *link = g_value_get_boxed (value); link != NULL; link = link->next)
    g_list_store_append (files, link->data);
  plumb_window_open_files (self, G_LIST_MODEL (files), PLUMB_OPEN_INTO);

  return TRUE;
}

static void
on_open (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  plumb_file_dialog_open (self, _ ("Open Metrics, Job Logs or a Project"), PLUMB_CHOOSE_FILES,
                          open_paths, GINT_TO_POINTER (PLUMB_OPEN_APART), NULL);
}

static void
on_add_files (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  plumb_file_dialog_open (self, _ ("Add Metrics or Job Logs"), PLUMB_CHOOSE_FILES, open_paths,
                          GINT_TO_POINTER (PLUMB_OPEN_INTO), NULL);
}

static gpointer
read_example (gpointer data, const PlumbMonitor *monitor, GError **error)
{
  return plumb_example_read (monitor, error);
}

static gpointer
read_plan_example (gpointer data, const PlumbMonitor *monitor, GError **error)
{
  return plumb_example_read_plan (monitor, error);
}

static gboolean
fill_with_example (PlumbWindow *self, GAsyncResult *result, const char *name)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (PlumbState) state = plumb_project_run_finish (self->project, result, &error);

  self->holds_example = state != NULL;
  if (state != NULL)
    plumb_window_fill (self, name, state);
  else
    plumb_shell_show_error (GTK_WIDGET (self), _ ("Could Not Open the Example"), error);

  return self->holds_example;
}

static void
on_example_read (GObject *project, GAsyncResult *result, gpointer user_data)
{
  g_autoptr (PlumbWindow) self = user_data;

  fill_with_example (self, result, _ ("Example"));
}

static void
on_plan_example_read (GObject *project, GAsyncResult *result, gpointer user_data)
{
  g_autoptr (PlumbWindow) self = user_data;

  if (fill_with_example (self, result, _ ("Generated Shop")))
    plumb_shell_show_view (GTK_WIDGET (self), "capacity");
}

static void
on_open_example (GSimpleAction *action, GVariant *parameter, gpointer user_data)
{
  PlumbWindow *self = plumb_window_get_empty (user_data);

  plumb_project_run_async (self->project, read_example, NULL, NULL,
                           (GDestroyNotify) plumb_state_free, on_example_read, g_object_ref (self));
}

static void
on_open_plan_example (GSimpleAction *action, GVariant *parameter, gpointer user_data)
{
  PlumbWindow *self = plumb_window_get_empty (user_data);

  plumb_project_run_async (self->project, read_plan_example, NULL, NULL,
                           (GDestroyNotify) plumb_state_free, on_plan_example_read,
                           g_object_ref (self));
}

static void
on_open_recent (GSimpleAction *action, GVariant *uri, gpointer self)
{
  g_autofree char *path = g_filename_from_uri (g_variant_get_string (uri, NULL), NULL, NULL);

  if (path != NULL)
    open_project (self, path);
}

void
plumb_window_init_opening (PlumbWindow *self)
{
  static const GActionEntry actions[] = {
    { "add-files", on_add_files },          { "open", on_open },
    { "open-example", on_open_example },    { "open-plan-example", on_open_plan_example },
    { "open-recent", on_open_recent, "s" },
  };
  GtkDropTarget *target = gtk_drop_target_new (GDK_TYPE_FILE_LIST, GDK_ACTION_COPY);

  g_action_map_add_action_entries (G_ACTION_MAP (self), actions, G_N_ELEMENTS (actions), self);
  g_signal_connect_swapped (target, "drop", G_CALLBACK (on_drop), self);
  gtk_widget_add_controller (GTK_WIDGET (self->toast_overlay), GTK_EVENT_CONTROLLER (target));
}

void
plumb_window_open_files (PlumbWindow *self, GListModel *files, PlumbOpenMode mode)
{
  g_autoptr (GError) error = NULL;
  g_auto (GStrv) paths = plumb_paths_from_files (files, &error);

  if (paths == NULL)
    plumb_shell_show_error (GTK_WIDGET (self), _ ("Could Not Open the File"), error);
  else
    open_paths (GTK_WIDGET (self), (const char *const *) paths, GINT_TO_POINTER (mode));
}

PlumbWindow *
plumb_window_get_empty (PlumbWindow *self)
{
  if (!plumb_window_is_empty (self) || plumb_project_is_busy (self->project))
    {
      self = plumb_window_new (gtk_window_get_application (GTK_WINDOW (self)));
      gtk_window_present (GTK_WINDOW (self));
    }

  return self;
}

void
plumb_window_fill (PlumbWindow *self, const char *name, const PlumbState *state)
{
  plumb_window_suggest_name (self, name);

  plumb_project_begin_edits (self->project);
  for (guint i = 0; plumb_parts[i] != NULL; i++)
    if (plumb_parts[i]->compute == NULL && plumb_state_get (state, plumb_parts[i]) != NULL)
      plumb_project_feed (self->project, plumb_parts[i],
                          plumb_part_value_ref (plumb_state_get (state, plumb_parts[i])));
  plumb_project_end_edits (self->project);

  show_content (self);
}
