/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Opens and saves a project without holding up the main loop. */

#include "config.h"

#include "project/plumb-project-private.h"

#include "project/plumb-state-file.h"

typedef struct
{
  char *path;
  PlumbFileTag tag;
} Load;

/* The project as it was when the user asked to save it. */
typedef struct
{
  char *path; /* NULL for the project's own file, until it is this save's turn. */
  PlumbFileTag tag;
  gboolean replaces_any_version;
  PlumbState *state;
  guint64 revision;
  guint64 n_feeds;
} Save;

static void start_next_save (PlumbProject *self);

static void
mark_saved (PlumbProject *self,
            const char *path,
            const PlumbFileTag *tag,
            guint64 revision,
            guint64 n_feeds)
{
  g_free (self->path);
  self->path = g_strdup (path);
  self->file_tag = *tag;
  self->saved_revision = revision;
  self->saved_n_feeds = n_feeds;
}

static void
load_free (Load *load)
{
  g_free (load->path);
  g_free (load);
}

static gpointer
read_load (gpointer data, const PlumbMonitor *monitor, GError **error)
{
  Load *load = data;

  load->tag = plumb_file_tag_of_path (load->path);

  return plumb_state_load (load->path, monitor, error);
}

static void
on_loaded (GObject *source, GAsyncResult *result, gpointer user_data)
{
  PlumbProject *self = PLUMB_PROJECT (source);
  g_autoptr (GTask) task = user_data;
  const Load *load = g_task_get_task_data (task);
  GError *error = NULL;
  PlumbState *state = plumb_project_run_finish (self, result, &error);

  if (state == NULL)
    {
      g_task_return_error (task, error);
      return;
    }

  plumb_project_replace_state (self, state);
  plumb_history_free (self->history);
  self->history = plumb_history_new ();
  mark_saved (self, load->path, &load->tag, plumb_history_get_revision (self->history),
              self->n_feeds);

  plumb_project_update (self);
  plumb_project_notify_document (self);
  g_task_return_boolean (task, TRUE);
}

static void
save_free (Save *save)
{
  plumb_state_free (save->state);
  g_free (save->path);
  g_free (save);
}

static gpointer
write_save (gpointer data, const PlumbMonitor *monitor, GError **error)
{
  Save *save = data;

  if (save->replaces_any_version)
    save->tag = plumb_file_tag_of_path (save->path);

  return plumb_state_save_version (save->state, save->path, &save->tag, monitor, error) ? data
                                                                                        : NULL;
}

static void
on_saved (GObject *source, GAsyncResult *result, gpointer user_data)
{
  PlumbProject *self = PLUMB_PROJECT (source);
  g_autoptr (GTask) task = g_queue_pop_head (&self->saves);
  GError *error = NULL;
  const Save *save = plumb_project_run_finish (self, result, &error);

  /* The next save must expect the version that this one wrote. */
  if (save != NULL)
    mark_saved (self, save->path, &save->tag, save->revision, save->n_feeds);
  if (!g_queue_is_empty (&self->saves))
    start_next_save (self);

  if (save == NULL)
    {
      g_task_return_error (task, error);
      return;
    }

  plumb_project_notify_document (self);
  g_task_return_boolean (task, TRUE);
}

static void
start_next_save (PlumbProject *self)
{
  g_autoptr (GCancellable) cancellable = g_cancellable_new ();
  g_autoptr (GTask) task = g_task_new (self, cancellable, on_saved, NULL);
  Save *save = g_task_get_task_data (g_queue_peek_head (&self->saves));

  if (save->path == NULL)
    {
      save->path = g_strdup (self->path);
      save->tag = self->file_tag;
    }

  /* A Cancel that comes after the file was replaced must not be reported as a failed save. */
  g_task_set_check_cancellable (task, FALSE);
  plumb_workers_run (self->workers, task, write_save, save, NULL, NULL);
}

void
plumb_project_set_file (PlumbProject *self, const char *path, const PlumbFileTag *tag)
{
  g_return_if_fail (PLUMB_IS_PROJECT (self));

  mark_saved (self, path, tag, self->saved_revision, self->saved_n_feeds);
  plumb_project_notify_document (self);
}

const PlumbFileTag *
plumb_project_get_file_tag (PlumbProject *self)
{
  g_return_val_if_fail (PLUMB_IS_PROJECT (self), NULL);

  return &self->file_tag;
}

void
plumb_project_load_async (PlumbProject *self,
                          const char *path,
                          GAsyncReadyCallback callback,
                          gpointer user_data)
{
  GTask *task;
  Load *load;

  g_return_if_fail (PLUMB_IS_PROJECT (self));
  g_return_if_fail (path != NULL);

  task = g_task_new (self, NULL, callback, user_data);
  load = g_new0 (Load, 1);
  load->path = g_strdup (path);
  g_task_set_task_data (task, load, (GDestroyNotify) load_free);
  plumb_project_run_async (self, read_load, load, NULL, (GDestroyNotify) plumb_state_free,
                           on_loaded, task);
}

gboolean
plumb_project_load_finish (PlumbProject *self, GAsyncResult *result, GError **error)
{
  g_return_val_if_fail (g_task_is_valid (result, self), FALSE);

  return g_task_propagate_boolean (G_TASK (result), error);
}

void
plumb_project_save_async (PlumbProject *self,
                          const char *path,
                          GAsyncReadyCallback callback,
                          gpointer user_data)
{
  GTask *task;
  Save *save;

  g_return_if_fail (PLUMB_IS_PROJECT (self));
  g_return_if_fail (path != NULL || self->path != NULL);

  plumb_history_close_step (self->history);
  save = g_new (Save, 1);
  *save = (Save){ .path = g_strdup (path),
                  .replaces_any_version = path != NULL,
                  .state = plumb_state_copy (self->state),
                  .revision = plumb_history_get_revision (self->history),
                  .n_feeds = self->n_feeds };
  task = g_task_new (self, NULL, callback, user_data);
  g_task_set_task_data (task, save, (GDestroyNotify) save_free);

  /* One at a time, so that an older save cannot finish after a newer one. */
  g_queue_push_tail (&self->saves, task);
  if (self->saves.length == 1)
    start_next_save (self);
}

gboolean
plumb_project_save_finish (PlumbProject *self, GAsyncResult *result, GError **error)
{
  g_return_val_if_fail (g_task_is_valid (result, self), FALSE);

  return g_task_propagate_boolean (G_TASK (result), error);
}
