/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "io/plumb-generation.h"

#include <errno.h>
#include <fcntl.h>
#include <gio/gio.h>
#include <glib/gi18n.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>
#include <xxhash.h>

#include "io/plumb-input.h"

void
plumb_generation_set_error (const char *path, int number, GError **error)
{
  g_autofree char *name = plumb_input_get_display_name (path);

  g_set_error (error, G_IO_ERROR, g_io_error_from_errno (number), _ ("Cannot follow %s: %s"), name,
               g_strerror (number));
}

PlumbGeneration *
plumb_generation_open (const char *path, GError **error)
{
  gboolean is_input = g_str_equal (path, "-");
  int fd = is_input ? fcntl (STDIN_FILENO, F_DUPFD_CLOEXEC, 0)
                    : open (path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
  PlumbGeneration *self;
  struct stat status;

  if (fd < 0 || fstat (fd, &status) != 0 || S_ISDIR (status.st_mode))
    {
      plumb_generation_set_error (path, fd < 0 ? errno : EISDIR, error);
      if (fd >= 0)
        close (fd);
      return NULL;
    }

  self = g_new (PlumbGeneration, 1);
  *self = (PlumbGeneration){ fd, NULL, status.st_ino, S_ISREG (status.st_mode) && !is_input };
  return self;
}

PlumbGeneration *
plumb_generation_unpack (const char *path, GError **error)
{
  g_autoptr (PlumbGeneration) self = plumb_generation_open (path, error);
  g_autoptr (PlumbInput) input = self != NULL ? plumb_input_open (path, NULL, error) : NULL;

  if (input == NULL)
    return NULL;

  self->unpacked = g_bytes_ref (input->bytes);
  return g_steal_pointer (&self);
}

void
plumb_generation_free (PlumbGeneration *self)
{
  close (self->fd);
  g_clear_pointer (&self->unpacked, g_bytes_unref);
  g_free (self);
}

gssize
plumb_generation_read (const PlumbGeneration *self, guint8 *into, gsize size, guint64 offset)
{
  const guint8 *data;
  gsize length;

  if (self->unpacked == NULL)
    return pread (self->fd, into, size, (off_t) offset);

  data = g_bytes_get_data (self->unpacked, &length);
  if (offset >= length)
    return 0;

  size = MIN (size, length - offset);
  memcpy (into, data + offset, size);
  return (gssize) size;
}

PlumbFileChange
plumb_generation_get_change (const PlumbGeneration *self)
{
  struct stat status = { 0 };

  fstat (self->fd, &status);
  return (PlumbFileChange){
    status.st_mtim.tv_sec * G_USEC_PER_SEC + status.st_mtim.tv_nsec / 1000,
    self->unpacked != NULL ? g_bytes_get_size (self->unpacked) : (guint64) status.st_size,
  };
}

guint64
plumb_generation_take_fingerprint (const PlumbGeneration *self, guint64 offset)
{
  guint8 bytes[PLUMB_FINGERPRINT_BYTES];
  gsize size = MIN (offset, sizeof bytes);

  if (size == 0 || plumb_generation_read (self, bytes, size, offset - size) != (gssize) size)
    return 0;

  return XXH64 (bytes, size, 0);
}
