/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Rotation shows as another inode under the name. The old file is kept until the new one has
 * content, since its writer may not have reopened yet. Truncation shows as other bytes before the
 * offset, which also catches a file that has already grown past its old size again. */

#include "config.h"

#include "io/plumb-follow.h"

#include <errno.h>
#include <fcntl.h>
#include <gio/gio.h>
#include <glib/gi18n.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>
#include <xxhash.h>

#include "base/plumb-error.h"
#include "io/plumb-input.h"

#define BATCH_BYTES (4 << 20)
#define CHUNK_BYTES (64 << 10)
#define FINGERPRINT_BYTES 1024

struct _PlumbFollow
{
  char *path;
  int fd;
  gboolean is_pipe;
  PlumbFollowPosition position;
  GByteArray *pending;  /* Read, but not yet returned. */
  gboolean is_skipping; /* The rest of a line that was too long. */
  gboolean has_ended;
};

static gboolean
fail (const char *path, int number, GError **error)
{
  g_autofree char *name = plumb_input_get_display_name (path);

  g_set_error (error, G_IO_ERROR, g_io_error_from_errno (number), _ ("Cannot follow %s: %s"), name,
               g_strerror (number));

  return FALSE;
}

/* A hash of the bytes just before @offset; 0 if there are none, or the file is shorter. */
static guint64
take_fingerprint (int fd, guint64 offset)
{
  char bytes[FINGERPRINT_BYTES];
  gssize size = MIN (offset, sizeof bytes);

  if (size == 0 || pread (fd, bytes, size, (off_t) offset - size) != size)
    return 0;

  return XXH64 (bytes, size, 0);
}

static void
start_over (PlumbFollow *self)
{
  self->position.offset = self->position.fingerprint = 0;
  self->is_skipping = FALSE;
  g_byte_array_set_size (self->pending, 0);
}

static gboolean
open_file (PlumbFollow *self, const char *path, GError **error)
{
  int fd = g_str_equal (path, "-") ? fcntl (STDIN_FILENO, F_DUPFD_CLOEXEC, 0)
                                   : open (path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
  struct stat status;

  if (fd < 0 || fstat (fd, &status) != 0 || S_ISDIR (status.st_mode))
    {
      int number = fd < 0 ? errno : EISDIR;

      if (fd >= 0)
        close (fd);
      return fail (path, number, error);
    }

  if (self->fd >= 0)
    close (self->fd);

  self->fd = fd;
  self->is_pipe = !S_ISREG (status.st_mode) || g_str_equal (path, "-");
  self->position.inode = status.st_ino;
  start_over (self);

  return TRUE;
}

static gboolean
holds_position (const char *path, const PlumbFollowPosition *position)
{
  struct stat status;
  gboolean holds;
  int fd;

  if (stat (path, &status) != 0 || !S_ISREG (status.st_mode) || status.st_ino != position->inode)
    return FALSE;

  fd = open (path, O_RDONLY | O_CLOEXEC);
  if (fd < 0)
    return FALSE;

  holds = take_fingerprint (fd, position->offset) == position->fingerprint;
  close (fd);

  return holds;
}

static char *
find_file_at (const char *path, const PlumbFollowPosition *position)
{
  g_autofree char *folder = g_path_get_dirname (path);
  g_autoptr (GDir) dir = NULL;
  const char *name;

  if (holds_position (path, position))
    return g_strdup (path);

  dir = g_dir_open (folder, 0, NULL);
  while (dir != NULL && (name = g_dir_read_name (dir)) != NULL)
    {
      g_autofree char *sibling = g_build_filename (folder, name, NULL);

      if (holds_position (sibling, position))
        return g_steal_pointer (&sibling);
    }

  return NULL;
}

PlumbFollow *
plumb_follow_new (const char *path, const PlumbFollowPosition *position, GError **error)
{
  g_autoptr (PlumbFollow) self = g_new0 (PlumbFollow, 1);
  g_autofree char *resumed = position != NULL ? find_file_at (path, position) : NULL;

  self->path = g_strdup (path);
  self->fd = -1;
  self->pending = g_byte_array_new ();

  if (!open_file (self, resumed != NULL ? resumed : path, error))
    return NULL;

  if (resumed != NULL)
    self->position = *position;

  return g_steal_pointer (&self);
}

void
plumb_follow_free (PlumbFollow *self)
{
  if (self->fd >= 0)
    close (self->fd);

  g_byte_array_unref (self->pending);
  g_free (self->path);
  g_free (self);
}

static gssize
read_chunk (PlumbFollow *self, guint8 *chunk)
{
  GPollFD ready = { self->fd, G_IO_IN };
  gssize size;

  if (!self->is_pipe)
    return pread (self->fd, chunk, CHUNK_BYTES, (off_t) self->position.offset + self->pending->len);

  if (g_poll (&ready, 1, 0) <= 0)
    return 0;

  size = read (self->fd, chunk, CHUNK_BYTES);
  self->has_ended = size == 0;

  return size;
}

static gboolean
fill (PlumbFollow *self, GError **error)
{
  guint8 chunk[CHUNK_BYTES];
  gboolean has_line = FALSE;

  /* Half a line is read anew each time, in case the file was rewritten. */
  if (!self->is_pipe)
    g_byte_array_set_size (self->pending, 0);

  while (self->pending->len < (has_line ? BATCH_BYTES : PLUMB_FOLLOW_MAX_LINE_BYTES))
    {
      gssize size = read_chunk (self, chunk);

      if (size < 0 && errno != EINTR && errno != EAGAIN)
        return fail (self->path, errno, error);
      if (size <= 0)
        break;

      has_line = has_line || memchr (chunk, '\n', size) != NULL;
      g_byte_array_append (self->pending, chunk, size);
    }

  /* Nothing more can come from a pipe that has ended, so its last line needs no line end. */
  if (self->has_ended && self->pending->len > 0
      && self->pending->data[self->pending->len - 1] != '\n')
    g_byte_array_append (self->pending, (const guint8 *) "\n", 1);

  return TRUE;
}

static void
consume (PlumbFollow *self, gsize size)
{
  g_byte_array_remove_range (self->pending, 0, size);
  self->position.offset += size;
  self->position.fingerprint =
      self->is_pipe ? 0 : take_fingerprint (self->fd, self->position.offset);
}

/* The size of the pending lines up to the first or the last line end; 0 if there is none. */
static gsize
measure_lines (const PlumbFollow *self, gboolean only_first)
{
  const guint8 *data = self->pending->data, *end;

  if (self->pending->len == 0)
    return 0;

  end = only_first ? memchr (data, '\n', self->pending->len)
                   : memrchr (data, '\n', self->pending->len);

  return end != NULL ? end + 1 - data : 0;
}

static GBytes *
take_lines (PlumbFollow *self, gboolean *is_start, GError **error)
{
  GBytes *lines;
  gsize size;

  if (!fill (self, error))
    return NULL;

  if (self->is_skipping)
    {
      size = measure_lines (self, TRUE);
      self->is_skipping = size == 0;
      consume (self, size > 0 ? size : self->pending->len);
    }

  size = measure_lines (self, FALSE);
  if (size == 0 && self->pending->len >= PLUMB_FOLLOW_MAX_LINE_BYTES)
    {
      g_autofree char *name = plumb_input_get_display_name (self->path);

      g_set_error (error, PLUMB_ERROR, PLUMB_ERROR_TOO_LARGE,
                   _ ("%s has a line of more than %d MiB"), name,
                   PLUMB_FOLLOW_MAX_LINE_BYTES >> 20);
      self->is_skipping = TRUE;
      consume (self, self->pending->len);
      return NULL;
    }

  if (is_start != NULL)
    *is_start = self->position.offset == 0 && size > 0;

  lines = g_bytes_new (self->pending->data, size);
  if (size > 0)
    consume (self, size);

  return lines;
}

static gboolean
was_rotated (const PlumbFollow *self)
{
  struct stat status;

  return !self->is_pipe && stat (self->path, &status) == 0 && status.st_ino != self->position.inode
         && status.st_size > 0;
}

GBytes *
plumb_follow_read (PlumbFollow *self, gboolean *is_start, GError **error)
{
  /* Asked first, so that nothing written to the old file before the new one began is missed. */
  gboolean has_successor = was_rotated (self);
  g_autoptr (GBytes) lines = NULL;

  if (!self->is_pipe
      && take_fingerprint (self->fd, self->position.offset) != self->position.fingerprint)
    start_over (self);

  lines = take_lines (self, is_start, error);
  if (lines == NULL || g_bytes_get_size (lines) > 0)
    return g_steal_pointer (&lines);

  if (self->has_ended)
    {
      g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_CLOSED, _ ("The input has ended"));
      return NULL;
    }

  if (!has_successor)
    return g_steal_pointer (&lines);

  return open_file (self, self->path, error) ? take_lines (self, is_start, error) : NULL;
}

PlumbFollowPosition
plumb_follow_get_position (const PlumbFollow *self)
{
  return self->position;
}
