/* SPDX-License-Identifier: GPL-3.0-or-later */

/* g_file_replace() is not used: where it cannot make a temporary file, or the target has a second
 * link, it overwrites in place, and it compares entity tags only before the writing starts.
 * g_file_set_contents() needs the whole content in one block.
 *
 * A commit locks the old file, compares its tag and renames the new one over it. The lock is
 * advisory, so readers never wait, and it is on the file itself, so it ends with its process. */

#include "config.h"

#include "io/plumb-output.h"

#include <errno.h>
#include <fcntl.h>
#include <gio/gio.h>
#include <glib/gi18n.h>
#include <glib/gstdio.h>
#include <unistd.h>

#include "io/plumb-permissions.h"

#define WRITE_BEHIND_BYTES (2 << 20)
#define MAX_LINKS 40
#define LOCK_INTERVAL_USEC 2000
#define LOCK_TIMEOUT_USEC (30 * G_TIME_SPAN_SECOND)

struct _PlumbOutput
{
  char *path;
  char *target; /* The path with its links resolved. */
  char *folder;
  char *temporary; /* NULL while the new file has no name. */
  PlumbFileTag *tag;
  int fd;
  int old_fd; /* The file to replace, while it is looked at; negative if there is none. */
  gsize unflushed_bytes;
};

typedef enum
{
  ATTEMPT_DONE,
  ATTEMPT_FAILED,
  ATTEMPT_OVERTAKEN, /* Another writer came first. */
} Attempt;

static gboolean
fail (const PlumbOutput *self, int code, GError **error)
{
  g_autofree char *name = g_filename_display_name (self->path);

  g_set_error (error, G_IO_ERROR, g_io_error_from_errno (code), _ ("Could not write “%s”: %s"),
               name, g_strerror (code));

  return FALSE;
}

/* Unlike realpath(), this also follows a link to a file that is yet to be made. */
static char *
resolve_links (const char *path)
{
  char *target = g_strdup (path);

  for (guint i = 0; i < MAX_LINKS; i++)
    {
      g_autofree char *link = g_file_read_link (target, NULL);
      g_autofree char *folder = g_path_get_dirname (target);

      if (link == NULL)
        break;

      g_free (target);
      target = g_path_is_absolute (link) ? g_strdup (link) : g_build_filename (folder, link, NULL);
    }

  return target;
}

static void
close_old (PlumbOutput *self)
{
  if (self->old_fd >= 0)
    close (self->old_fd);
  self->old_fd = -1;
}

/* It is opened for writing, which a lock needs, and which respects a file that is read-only. */
static gboolean
open_old (PlumbOutput *self, GError **error)
{
  GStatBuf status;

  if (g_stat (self->path, &status) != 0)
    return errno == ENOENT || fail (self, errno, error);
  if (!S_ISREG (status.st_mode))
    return fail (self, S_ISDIR (status.st_mode) ? EISDIR : ENOTSUP, error);

  self->old_fd = open (self->target, O_RDWR | O_CLOEXEC);

  return self->old_fd >= 0 || errno == ENOENT || fail (self, errno, error);
}

/* A file that has gone is no conflict, since nothing is lost by writing it again. */
static gboolean
check_tag (const PlumbOutput *self, GError **error)
{
  g_autofree char *name = g_filename_display_name (self->path);
  PlumbFileTag found;

  if (self->tag == NULL || self->old_fd < 0)
    return TRUE;

  found = plumb_file_tag_of_fd (self->old_fd);
  if (g_str_equal (found.text, self->tag->text))
    return TRUE;

  g_set_error (error, G_IO_ERROR, G_IO_ERROR_WRONG_ETAG,
               _ ("Another program has changed “%s” in the meantime, so nothing was saved"), name);

  return FALSE;
}

/* Where the file system allows it, the file has no name until it is whole, so that a process that
 * is killed leaves nothing behind. */
static gboolean
create_file (PlumbOutput *self, GError **error)
{
  const mode_t mode = self->old_fd >= 0 ? 0600 : 0666;

  self->fd = open (self->folder, O_TMPFILE | O_RDWR | O_CLOEXEC, mode);
  if (self->fd < 0)
    {
      self->temporary = g_build_filename (self->folder, ".plumbline-XXXXXX", NULL);
      self->fd = g_mkstemp_full (self->temporary, O_RDWR | O_CLOEXEC, mode);
    }

  if (self->fd >= 0)
    return TRUE;

  fail (self, errno, error);
  g_clear_pointer (&self->temporary, g_free);

  return FALSE;
}

/* Fails with EEXIST rather than replace anything. */
static gboolean
link_as (const PlumbOutput *self, const char *path)
{
  g_autofree char *descriptor = g_strdup_printf ("/proc/self/fd/%d", self->fd);

  return linkat (AT_FDCWD, self->temporary != NULL ? self->temporary : descriptor, AT_FDCWD, path,
                 AT_SYMLINK_FOLLOW)
         == 0;
}

/* Only a file with a name can be renamed. This one follows from the locked file, so that the next
 * writer clears it away if the process is killed just before the renaming. */
static void
give_name (PlumbOutput *self, ino_t old_inode)
{
  if (self->temporary == NULL)
    {
      g_autofree char *path =
          g_strdup_printf ("%s/.plumbline-%" G_GUINT64_FORMAT, self->folder, (guint64) old_inode);

      g_unlink (path);
      if (link_as (self, path))
        self->temporary = g_steal_pointer (&path);
    }
}

static Attempt
rename_to_target (PlumbOutput *self, GError **error)
{
  if (self->temporary == NULL || g_rename (self->temporary, self->target) != 0)
    {
      fail (self, errno, error);
      return ATTEMPT_FAILED;
    }

  g_clear_pointer (&self->temporary, g_free);

  return ATTEMPT_DONE;
}

/* Renaming is for file systems that have no hard links. */
static Attempt
create_target (PlumbOutput *self, GError **error)
{
  if (link_as (self, self->target))
    return ATTEMPT_DONE;

  return errno == EEXIST ? ATTEMPT_OVERTAKEN : rename_to_target (self, error);
}

static Attempt
replace_target (PlumbOutput *self, GError **error)
{
  struct flock lock = { .l_type = F_WRLCK };
  GStatBuf locked, named;

  /* On a file system without locks, the comparison is all that can be done. */
  if (fcntl (self->old_fd, F_OFD_SETLK, &lock) != 0 && (errno == EAGAIN || errno == EACCES))
    return ATTEMPT_OVERTAKEN;

  /* The writer who had the lock before may have replaced the file since it was opened. */
  if (fstat (self->old_fd, &locked) != 0 || g_stat (self->target, &named) != 0
      || locked.st_ino != named.st_ino)
    return ATTEMPT_OVERTAKEN;

  if (!check_tag (self, error))
    return ATTEMPT_FAILED;

  plumb_permissions_copy (self->old_fd, self->fd);
  give_name (self, locked.st_ino);

  return rename_to_target (self, error);
}

static Attempt
attempt_commit (PlumbOutput *self, GError **error)
{
  Attempt attempt;

  if (!open_old (self, error))
    return ATTEMPT_FAILED;

  attempt = self->old_fd >= 0 ? replace_target (self, error) : create_target (self, error);
  close_old (self);

  return attempt;
}

PlumbOutput *
plumb_output_open (const char *path, PlumbFileTag *tag, GError **error)
{
  g_autoptr (PlumbOutput) self = g_new0 (PlumbOutput, 1);

  self->fd = self->old_fd = -1;
  self->path = g_strdup (path);
  self->target = resolve_links (path);
  self->folder = g_path_get_dirname (self->target);
  self->tag = tag;

  /* The commit checks again, but a failure is better known before the work. */
  if (!open_old (self, error) || !check_tag (self, error) || !create_file (self, error))
    return NULL;

  if (self->old_fd >= 0)
    plumb_permissions_copy (self->old_fd, self->fd);
  close_old (self);

  return g_steal_pointer (&self);
}

gboolean
plumb_output_write (PlumbOutput *self, gconstpointer data, gsize size, GError **error)
{
  const char *rest = data;

  while (size > 0)
    {
      gssize written = write (self->fd, rest, size);

      if (written < 0 && errno == EINTR)
        continue;
      if (written < 0)
        return fail (self, errno, error);

      rest += written;
      size -= written;
      self->unflushed_bytes += written;
    }

  /* The disk works while the rest is produced, and the commit has little left to wait for. */
  if (self->unflushed_bytes >= WRITE_BEHIND_BYTES)
    {
      sync_file_range (self->fd, 0, 0, SYNC_FILE_RANGE_WRITE);
      self->unflushed_bytes = 0;
    }

  return TRUE;
}

gboolean
plumb_output_sync (PlumbOutput *self, GError **error)
{
  return g_fsync (self->fd) == 0 || fail (self, errno, error);
}

gboolean
plumb_output_commit (PlumbOutput *self, GError **error)
{
  PlumbFileTag written;
  Attempt attempt;
  gint64 deadline;

  if (!plumb_output_sync (self, error))
    return FALSE;

  written = plumb_file_tag_of_fd (self->fd);
  deadline = g_get_monotonic_time () + LOCK_TIMEOUT_USEC;

  while ((attempt = attempt_commit (self, error)) == ATTEMPT_OVERTAKEN)
    {
      if (g_get_monotonic_time () > deadline)
        return fail (self, EBUSY, error);
      g_usleep (LOCK_INTERVAL_USEC);
    }

  if (attempt == ATTEMPT_DONE && self->tag != NULL)
    *self->tag = written;

  return attempt == ATTEMPT_DONE;
}

void
plumb_output_free (PlumbOutput *self)
{
  close_old (self);
  if (self->fd >= 0)
    g_close (self->fd, NULL);
  if (self->temporary != NULL)
    g_unlink (self->temporary);

  g_free (self->temporary);
  g_free (self->folder);
  g_free (self->target);
  g_free (self->path);
  g_free (self);
}

gboolean
plumb_output_replace_version (const char *path,
                              PlumbFileTag *tag,
                              gconstpointer data,
                              gsize size,
                              GError **error)
{
  g_autoptr (PlumbOutput) self = plumb_output_open (path, tag, error);

  return self != NULL && plumb_output_write (self, data, size, error)
         && plumb_output_commit (self, error);
}

gboolean
plumb_output_replace (const char *path, gconstpointer data, gsize size, GError **error)
{
  return plumb_output_replace_version (path, NULL, data, size, error);
}
