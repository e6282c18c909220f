/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Each copy is a folder in the user's state directory, holding the project and a file for each
 * note. Its owner keeps a lock on the folder, which the system lifts however the owner ends. */

#include "config.h"

#include "ui/app/plumb-autosave.h"

#include "io/plumb-output.h"
#include "project/plumb-state-file.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gstdio.h>
#include <sys/file.h>

#define MIN_DELAY_MILLISECONDS 2000

/* The largest share of the running time that is spent on writing copies. A large project is
 * therefore copied less often. */
#define WRITING_SHARE 0.02

struct _PlumbAutosave
{
  GObject parent_instance;

  char *folder;
  char *path;
  GStrv notes;
  int lock; /* Negative while there is no folder. */

  PlumbProject *due; /* The project, if it has changed since the last write began. */
  GCancellable *writing;
  gint64 start_microseconds;
  guint delay_milliseconds;
  guint delay_source;
};

G_DEFINE_FINAL_TYPE (PlumbAutosave, plumb_autosave, G_TYPE_OBJECT)

typedef struct
{
  PlumbState *state;
  GStrv notes;
} Copy;

static const char *const note_files[PLUMB_AUTOSAVE_N_NOTES] = { "name", "file", "file-tag" };

static void start_delay (PlumbAutosave *self);

static char *
get_base_folder (void)
{
  return g_build_filename (g_get_user_state_dir (), "plumbline", "autosave", NULL);
}

static PlumbAutosave *
create (const char *id)
{
  PlumbAutosave *self = g_object_new (PLUMB_TYPE_AUTOSAVE, NULL);
  g_autofree char *base = get_base_folder ();

  self->folder = g_build_filename (base, id, NULL);
  self->path = g_build_filename (self->folder, "project.plumb", NULL);

  return self;
}

static void
unlock (PlumbAutosave *self)
{
  if (self->lock >= 0)
    close (self->lock);
  self->lock = -1;
}

static gboolean
lock (PlumbAutosave *self)
{
  self->lock = g_open (self->folder, O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC, 0);
  if (self->lock >= 0 && flock (self->lock, LOCK_EX | LOCK_NB) != 0)
    unlock (self);

  return self->lock >= 0;
}

static void
remove_folder (PlumbAutosave *self)
{
  g_autoptr (GDir) folder = self->lock >= 0 ? g_dir_open (self->folder, 0, NULL) : NULL;
  const char *name;

  while (folder != NULL && (name = g_dir_read_name (folder)) != NULL)
    unlinkat (self->lock, name, 0);
  if (folder != NULL)
    g_rmdir (self->folder);

  unlock (self);
}

static void
read_notes (PlumbAutosave *self)
{
  for (guint i = 0; i < PLUMB_AUTOSAVE_N_NOTES; i++)
    {
      g_autofree char *path = g_build_filename (self->folder, note_files[i], NULL);

      if (!g_file_get_contents (path, &self->notes[i], NULL, NULL))
        self->notes[i] = g_strdup ("");
    }
}

static void
free_copy (gpointer data)
{
  Copy *copy = data;

  plumb_state_free (copy->state);
  g_strfreev (copy->notes);
  g_free (copy);
}

static void
write_copy (GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
  const PlumbAutosave *self = source;
  const Copy *copy = data;
  GError *error = NULL;

  plumb_state_save (copy->state, self->path, &(PlumbMonitor){ cancellable }, &error);

  /* The notes are written after the project. After a crash in between, an old copy must not carry
   * the tag of a newer file, or saving it would replace that file without a warning. */
  for (guint i = 0; i < PLUMB_AUTOSAVE_N_NOTES && error == NULL; i++)
    {
      g_autofree char *path = g_build_filename (self->folder, note_files[i], NULL);

      plumb_output_replace (path, copy->notes[i], strlen (copy->notes[i]), &error);
    }

  if (error == NULL)
    g_task_return_boolean (task, TRUE);
  else
    g_task_return_error (task, error);
}

static void
on_written (GObject *source, GAsyncResult *result, gpointer application)
{
  PlumbAutosave *self = PLUMB_AUTOSAVE (source);
  g_autoptr (GError) error = NULL;
  double milliseconds = (g_get_monotonic_time () - self->start_microseconds) / 1e3;

  if (g_cancellable_is_cancelled (self->writing))
    remove_folder (self);
  else if (!g_task_propagate_boolean (G_TASK (result), &error))
    g_signal_emit_by_name (self, "failed", error->message);

  self->delay_milliseconds = MAX (MIN_DELAY_MILLISECONDS, milliseconds / WRITING_SHARE);
  g_clear_object (&self->writing);
  start_delay (self);
  g_application_release (application);
}

static void
on_delay_over (gpointer data)
{
  PlumbAutosave *self = data;
  g_autoptr (PlumbProject) project = g_steal_pointer (&self->due);
  g_autoptr (GTask) task = NULL;
  Copy *copy;

  self->delay_source = 0;
  if (self->lock < 0 && (g_mkdir_with_parents (self->folder, 0700) != 0 || !lock (self)))
    {
      g_signal_emit_by_name (self, "failed", g_strerror (errno));
      return;
    }

  copy = g_new (Copy, 1);
  *copy = (Copy){ plumb_project_copy_state (project), g_strdupv (self->notes) };
  self->writing = g_cancellable_new ();
  self->start_microseconds = g_get_monotonic_time ();

  /* A copy that is discarded while it is written must still be removed before the program ends. */
  g_application_hold (g_application_get_default ());
  task = g_task_new (self, self->writing, on_written, g_application_get_default ());
  g_task_set_task_data (task, copy, free_copy);
  g_task_run_in_thread (task, write_copy);
}

static void
start_delay (PlumbAutosave *self)
{
  if (self->due != NULL && self->writing == NULL && self->delay_source == 0)
    self->delay_source = g_timeout_add_once (self->delay_milliseconds, on_delay_over, self);
}

static void
plumb_autosave_finalize (GObject *object)
{
  PlumbAutosave *self = PLUMB_AUTOSAVE (object);

  unlock (self);
  g_clear_handle_id (&self->delay_source, g_source_remove);
  g_clear_object (&self->due);
  g_free (self->folder);
  g_free (self->path);
  g_strfreev (self->notes);

  G_OBJECT_CLASS (plumb_autosave_parent_class)->finalize (object);
}

static void
plumb_autosave_class_init (PlumbAutosaveClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = plumb_autosave_finalize;

  g_signal_new ("failed", PLUMB_TYPE_AUTOSAVE, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE,
                1, G_TYPE_STRING);
}

static void
plumb_autosave_init (PlumbAutosave *self)
{
  self->lock = -1;
  self->notes = g_new0 (char *, PLUMB_AUTOSAVE_N_NOTES + 1);
  self->delay_milliseconds = MIN_DELAY_MILLISECONDS;
}

PlumbAutosave *
plumb_autosave_new (void)
{
  g_autofree char *id = g_uuid_string_random ();

  return create (id);
}

PlumbAutosave *
plumb_autosave_claim_orphan (void)
{
  g_autofree char *base = get_base_folder ();
  g_autoptr (GDir) folder = g_dir_open (base, 0, NULL);
  const char *id;

  while (folder != NULL && (id = g_dir_read_name (folder)) != NULL)
    {
      g_autoptr (PlumbAutosave) self = create (id);

      if (!g_uuid_string_is_valid (id) || !lock (self))
        continue;

      if (g_file_test (self->path, G_FILE_TEST_EXISTS))
        {
          read_notes (self);
          return g_steal_pointer (&self);
        }

      /* The program that made this folder ended before it had written a whole copy. */
      remove_folder (self);
    }

  return NULL;
}

void
plumb_autosave_schedule (PlumbAutosave *self,
                         PlumbProject *project,
                         const char *const notes[PLUMB_AUTOSAVE_N_NOTES])
{
  for (guint i = 0; i < PLUMB_AUTOSAVE_N_NOTES; i++)
    {
      g_free (self->notes[i]);
      self->notes[i] = g_strdup (notes[i] != NULL ? notes[i] : "");
    }

  g_set_object (&self->due, project);
  start_delay (self);
}

void
plumb_autosave_discard (PlumbAutosave *self)
{
  g_clear_object (&self->due);
  g_clear_handle_id (&self->delay_source, g_source_remove);

  if (self->writing != NULL)
    g_cancellable_cancel (self->writing);
  else
    remove_folder (self);
}

const char *
plumb_autosave_get_note (PlumbAutosave *self, PlumbAutosaveNote note)
{
  return self->notes[note];
}

const char *
plumb_autosave_get_path (PlumbAutosave *self)
{
  return self->path;
}
