/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "project/plumb-state-file.h"

#include <glib/gi18n.h>
#include <string.h>

#include "base/plumb-error.h"

static gboolean
is_stored (const PlumbArchive *archive, const PlumbPart *part)
{
  return part->load != NULL
         && json_object_has_member (plumb_archive_get_manifest (archive), part->name);
}

/* A part is loaded after all that it depends on, since setting an input would drop it. */
static gboolean
load_part (PlumbState *self,
           const PlumbArchive *archive,
           const PlumbPart *part,
           const PlumbMonitor *monitor,
           GError **error)
{
  g_autoptr (GError) failure = NULL;
  JsonObject *object;
  gpointer value;

  if (!is_stored (archive, part) || plumb_state_get (self, part) != NULL)
    return TRUE;

  for (const PlumbPart *const *other = plumb_parts; *other != NULL; other++)
    if (plumb_part_depends_on (part, *other) && !load_part (self, archive, *other, monitor, error))
      return FALSE;

  for (const PlumbPart *const *input = part->inputs; input != NULL && *input != NULL; input++)
    if (!plumb_state_settle (self, *input, monitor, error))
      return FALSE;

  object = plumb_json_get_object (plumb_archive_get_manifest (archive), part->name, &failure);
  value = object != NULL ? part->load (object, archive, self, &failure) : NULL;
  plumb_state_take (self, part, value);

  if (g_error_matches (failure, PLUMB_ERROR, PLUMB_ERROR_INVALID))
    g_prefix_error (&failure, _ ("The project is damaged in “%s”: "), part->name);
  if (failure == NULL)
    return TRUE;

  g_propagate_error (error, g_steal_pointer (&failure));

  return FALSE;
}

/* Opening a project without one of its parts would lose that part at the next save. */
static gboolean
check_parts_are_known (const PlumbArchive *archive, GError **error)
{
  guint n_known = 0;

  for (const PlumbPart *const *part = plumb_parts; *part != NULL; part++)
    n_known += is_stored (archive, *part);

  if (n_known == json_object_get_size (plumb_archive_get_manifest (archive)))
    return TRUE;

  g_set_error_literal (error, PLUMB_ERROR, PLUMB_ERROR_NEWER_VERSION,
                       _ ("The project has content that needs a newer Plumbline"));

  return FALSE;
}

PlumbState *
plumb_state_load (const char *path, const PlumbMonitor *monitor, GError **error)
{
  g_autoptr (PlumbArchive) archive = plumb_archive_read (path, monitor, error);
  g_autoptr (PlumbState) self = plumb_state_new ();
  g_autofree char *name = g_filename_display_name (path);
  gboolean loaded = archive != NULL && check_parts_are_known (archive, error);

  for (const PlumbPart *const *part = plumb_parts; loaded && *part != NULL; part++)
    loaded = load_part (self, archive, *part, monitor, error);

  if (loaded)
    return g_steal_pointer (&self);

  g_prefix_error (error, "%s: ", name);

  return NULL;
}

/* Leaves out the parts that have a value in @saved. */
static void
save_parts (const PlumbState *self,
            const PlumbState *saved,
            PlumbJsonWriter *json,
            PlumbArchiveWriter *archive)
{
  for (const PlumbPart *const *part = plumb_parts; *part != NULL; part++)
    {
      gconstpointer value = plumb_state_get (self, *part);

      if ((*part)->save == NULL || value == NULL
          || (saved != NULL && plumb_state_get (saved, *part) != NULL))
        continue;

      plumb_json_begin_object (json, (*part)->name);
      (*part)->save (value, json, archive);
      plumb_json_end_object (json);
    }
}

typedef struct
{
  const PlumbState *state;
  PlumbJsonWriter *json;
  PlumbArchiveWriter *archive;
} Saving;

static gpointer
save_in_thread (gpointer data)
{
  const Saving *saving = data;

  save_parts (saving->state, NULL, saving->json, saving->archive);
  plumb_archive_writer_sync (saving->archive);

  return NULL;
}

gboolean
plumb_state_settle_and_save (PlumbState *self,
                             const PlumbPart *part,
                             const char *path,
                             PlumbFileTag *tag,
                             const PlumbMonitor *monitor,
                             GError **error)
{
  /* Two stages at once would make the progress flicker between them. */
  const PlumbMonitor silent = plumb_monitor_silence (monitor);
  g_autoptr (PlumbArchiveWriter) archive =
      plumb_archive_writer_new (path, tag, part != NULL ? &silent : monitor, error);
  g_autoptr (PlumbJsonWriter) json = plumb_json_writer_new ();
  g_autoptr (PlumbState) saved = NULL;

  if (archive == NULL)
    return FALSE;

  plumb_json_begin_object (json, NULL);

  if (part != NULL)
    {
      /* Writing and syncing the samples takes about as long as learning from them. */
      GThread *writer;
      gboolean is_settled;

      saved = plumb_state_copy (self);
      writer = g_thread_new ("save", save_in_thread, &(Saving){ saved, json, archive });
      is_settled = plumb_state_settle (self, part, monitor, error);
      g_thread_join (writer);
      if (!is_settled)
        return FALSE;
    }

  save_parts (self, saved, json, archive);
  plumb_json_end_object (json);

  return plumb_archive_writer_commit (archive, json, error);
}

gboolean
plumb_state_save_version (const PlumbState *self,
                          const char *path,
                          PlumbFileTag *tag,
                          const PlumbMonitor *monitor,
                          GError **error)
{
  g_autoptr (PlumbState) copy = plumb_state_copy (self);

  return plumb_state_settle_and_save (copy, NULL, path, tag, monitor, error);
}

gboolean
plumb_state_save (const PlumbState *self,
                  const char *path,
                  const PlumbMonitor *monitor,
                  GError **error)
{
  return plumb_state_save_version (self, path, NULL, monitor, error);
}

char *
plumb_state_file_get_name (const char *path)
{
  char *name = g_filename_display_basename (path);

  if (g_str_has_suffix (name, ".plumb"))
    *strrchr (name, '.') = '\0';

  return name;
}
