/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Models as files in a folder that sites share, or that something else keeps in step. */

#include "config.h"

#include <gio/gio.h>
#include <glib/gstdio.h>

#include "base/plumb-error.h"
#include "jobs/agents/plumb-exchange.h"
#include "jobs/automata/plumb-model-file.h"

#define SUFFIX ".json"

typedef struct
{
  PlumbExchange parent;
  char *path;
} Folder;

static char *
get_path (PlumbExchange *exchange, const char *site)
{
  return g_strconcat (((Folder *) exchange)->path, G_DIR_SEPARATOR_S, site, SUFFIX, NULL);
}

/* Other sites can write in this folder. A symbolic link of theirs is replaced rather than followed,
 * so that it cannot make this site overwrite one of its own files. */
static gboolean
publish (PlumbExchange *exchange, const char *site, GBytes *content, GError **error)
{
  g_autofree char *path = get_path (exchange, site);

  return g_file_set_contents (path, g_bytes_get_data (content, NULL),
                              (gssize) g_bytes_get_size (content), error);
}

static gint64
get_time (const GStatBuf *status)
{
  return status->st_mtime * G_USEC_PER_SEC + status->st_mtim.tv_nsec / 1000;
}

/* The modification time alone may miss a quick second write, so the version mixes in more. */
static guint64
get_version (const GStatBuf *status)
{
  return (guint64) get_time (status) ^ (guint64) status->st_ino << 40
         ^ (guint64) status->st_size << 20;
}

static gboolean
list_sites (PlumbExchange *exchange, PlumbPostingFunc func, gpointer user_data, GError **error)
{
  g_autoptr (GDir) dir = g_dir_open (((Folder *) exchange)->path, 0, error);
  const char *name;

  while (dir != NULL && (name = g_dir_read_name (dir)) != NULL)
    if (g_str_has_suffix (name, SUFFIX))
      {
        g_autofree char *site = g_strndup (name, strlen (name) - strlen (SUFFIX));
        g_autofree char *path = get_path (exchange, site);
        GStatBuf status;

        if (g_lstat (path, &status) == 0 && S_ISREG (status.st_mode))
          func (site, get_version (&status), get_time (&status), user_data);
      }

  return dir != NULL;
}

/* One byte beyond the limit is enough to refuse the file. */
static GBytes *
read_site (PlumbExchange *exchange, const char *site, GError **error)
{
  g_autofree char *path = get_path (exchange, site);
  g_autoptr (GFile) file = g_file_new_for_path (path);
  g_autoptr (GError) cause = NULL;
  g_autoptr (GFileInputStream) stream = g_file_read (file, NULL, &cause);
  gsize size = plumb_model_limits_received.max_bytes + 1;
  g_autofree char *content = g_malloc (size);

  if (stream != NULL
      && g_input_stream_read_all (G_INPUT_STREAM (stream), content, size, &size, NULL, &cause))
    return g_bytes_new (content, size);

  g_set_error_literal (error, PLUMB_ERROR, PLUMB_ERROR_FAILED, cause->message);
  return NULL;
}

static void
free_folder (PlumbExchange *exchange)
{
  g_free (((Folder *) exchange)->path);
  g_free (exchange);
}

PlumbExchange *
plumb_folder_open (const char *path)
{
  Folder *self = g_new (Folder, 1);

  *self = (Folder){ { publish, list_sites, read_site, free_folder }, g_strdup (path) };
  return &self->parent;
}
