/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "io/plumb-input.h"

#include <errno.h>
#include <fcntl.h>
#include <gio/gio.h>
#include <glib/gi18n.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/plumb-error.h"
#include "io/plumb-encoding.h"
#include "io/plumb-snapshot.h"
#include "io/plumb-unpack.h"

#define READ_BYTES (64 << 10)
#define START_BYTES (1 << 20)
#define SCAN_BYTES (8 << 20)
#define BYTE_ORDER_MARK "\xef\xbb\xbf"

static GBytes *
fail_too_large (guint64 max_bytes, GError **error)
{
  g_set_error (error, PLUMB_ERROR, PLUMB_ERROR_TOO_LARGE, _ ("It is larger than %u GiB"),
               (guint) (max_bytes >> 30));
  return NULL;
}

static GBytes *
read_to_end (int fd, const PlumbMonitor *monitor, GError **error)
{
  g_autoptr (GString) content = g_string_new (NULL);

  while (content->len <= PLUMB_INPUT_MAX_UNPACKED_BYTES)
    {
      gsize length = content->len;
      gssize n_read;

      if (!plumb_monitor_check (monitor, error))
        return NULL;

      g_string_set_size (content, length + READ_BYTES);
      n_read = TEMP_FAILURE_RETRY (read (fd, content->str + length, READ_BYTES));
      if (n_read < 0)
        {
          plumb_error_set_errno (error);
          return NULL;
        }

      g_string_truncate (content, length + n_read);
      if (n_read == 0)
        return g_string_free_to_bytes (g_steal_pointer (&content));
    }

  return fail_too_large (PLUMB_INPUT_MAX_UNPACKED_BYTES, error);
}

static GBytes *
read_descriptor (int fd,
                 off_t max_bytes,
                 gboolean *is_on_disk,
                 const PlumbMonitor *monitor,
                 GError **error)
{
  g_autoptr (GError) failure = NULL;
  GBytes *bytes = NULL;
  struct stat status;

  if (fstat (fd, &status) != 0)
    {
      plumb_error_set_errno (error);
      return NULL;
    }

  if (S_ISCHR (status.st_mode) && fd != STDIN_FILENO)
    {
      g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_NOT_REGULAR_FILE,
                           _ ("It is a device, not a file"));
      return NULL;
    }
  if ((guint64) status.st_size > PLUMB_INPUT_MAX_FILE_BYTES)
    return fail_too_large (PLUMB_INPUT_MAX_FILE_BYTES, error);

  if (!S_ISREG (status.st_mode) || status.st_size == 0 || lseek (fd, 0, SEEK_CUR) != 0)
    return read_to_end (fd, monitor, error);

  status.st_size = MIN (status.st_size, max_bytes);

  if (status.st_size > PLUMB_INPUT_MAX_RESIDENT_BYTES)
    bytes = plumb_snapshot_on_disk (fd, &status, monitor, &failure);
  *is_on_disk = bytes != NULL;

  /* The copy on disk only saves memory, so a full disk or a read-only container is no reason to
   * give up. A file that was cut short is. */
  if (failure != NULL && failure->domain == PLUMB_ERROR)
    {
      g_propagate_error (error, g_steal_pointer (&failure));
      return NULL;
    }

  return *is_on_disk ? bytes : plumb_snapshot_in_memory (fd, &status, monitor, error);
}

static GBytes *
read_path (const char *path,
           off_t max_bytes,
           gboolean *is_on_disk,
           const PlumbMonitor *monitor,
           GError **error)
{
  GBytes *bytes;
  int fd;

  if (g_str_equal (path, "-"))
    return read_descriptor (STDIN_FILENO, max_bytes, is_on_disk, monitor, error);

  fd = open (path, O_RDONLY | O_CLOEXEC | O_NOCTTY);
  if (fd < 0)
    {
      plumb_error_set_errno (error);
      return NULL;
    }

  bytes = read_descriptor (fd, max_bytes, is_on_disk, monitor, error);
  close (fd);

  return bytes;
}

/* Goes on from @offset as far as @measure accepts the bytes, and returns where that is. It takes a
 * piece at a time, so that a huge file can leave memory again and the user can cancel. */
static gsize
skip (const PlumbInput *self,
      gsize offset,
      gsize (*measure) (const char *, gsize),
      const PlumbMonitor *monitor)
{
  gsize size, length;
  const char *text = g_bytes_get_data (self->bytes, &size);

  while (offset < size && !plumb_monitor_is_cancelled (monitor)
         && (length = measure (text + offset, MIN (size - offset, SCAN_BYTES))) > 0)
    {
      plumb_input_release (self, text + offset, length);
      offset += length;
    }

  return offset;
}

static void
replace_bytes (PlumbInput *self, GBytes *bytes)
{
  g_bytes_unref (self->bytes);
  self->bytes = bytes;
}

static gboolean
convert (PlumbInput *self, const char *encoding, const PlumbMonitor *monitor, GError **error)
{
  GBytes *text;

  if (!plumb_monitor_step (monitor, _ ("Converting the text"), 0, error))
    return FALSE;

  text = plumb_encoding_convert (self->bytes, encoding, PLUMB_INPUT_MAX_UNPACKED_BYTES, error);
  if (text == NULL)
    return FALSE;

  replace_bytes (self, text);
  self->is_on_disk = FALSE;

  return TRUE;
}

static void
drop_byte_order_mark (PlumbInput *self)
{
  gsize size, mark_size = strlen (BYTE_ORDER_MARK);
  const char *text = g_bytes_get_data (self->bytes, &size);

  if (size >= mark_size && memcmp (text, BYTE_ORDER_MARK, mark_size) == 0)
    replace_bytes (self, g_bytes_new_from_bytes (self->bytes, mark_size, size - mark_size));
}

/* Of a regular file, only the first @max_bytes are read. @is_plain tells that they needed no
 * unpacking. */
static PlumbInput *
open_path (const char *path,
           off_t max_bytes,
           gboolean *is_plain,
           const PlumbMonitor *monitor,
           GError **error)
{
  g_autofree char *name = plumb_input_get_display_name (path);
  gboolean is_on_disk = FALSE;
  g_autoptr (GBytes) bytes = read_path (path, max_bytes, &is_on_disk, monitor, error);
  PlumbInput *self;

  if (bytes == NULL)
    {
      g_prefix_error (error, "%s: ", name);
      return NULL;
    }

  self = plumb_input_new_for_bytes (name, bytes, monitor, error);
  *is_plain = self != NULL && self->bytes == bytes;
  if (*is_plain)
    self->is_on_disk = is_on_disk;

  return self;
}

PlumbInput *
plumb_input_open (const char *path, const PlumbMonitor *monitor, GError **error)
{
  gboolean is_plain;

  return open_path (path, PLUMB_INPUT_MAX_FILE_BYTES, &is_plain, monitor, error);
}

PlumbInput *
plumb_input_open_start (const char *path, GError **error)
{
  gboolean is_plain = FALSE;
  g_autoptr (PlumbInput) start = open_path (path, START_BYTES, &is_plain, NULL, NULL);

  return is_plain ? g_steal_pointer (&start) : plumb_input_open (path, NULL, error);
}

PlumbInput *
plumb_input_new_for_bytes (const char *name,
                           GBytes *bytes,
                           const PlumbMonitor *monitor,
                           GError **error)
{
  GBytes *unpacked = plumb_unpack (bytes, PLUMB_INPUT_MAX_UNPACKED_BYTES, monitor, error);
  PlumbInput *self;

  if (unpacked == NULL)
    {
      g_prefix_error (error, "%s: ", name);
      return NULL;
    }

  self = g_new0 (PlumbInput, 1);
  self->name = g_strdup (name);
  self->bytes = unpacked;

  return self;
}

void
plumb_input_free (PlumbInput *self)
{
  g_free (self->name);
  g_free (self->encoding);
  g_bytes_unref (self->bytes);
  g_free (self);
}

gboolean
plumb_input_decode (PlumbInput *self,
                    const char *encoding,
                    const PlumbMonitor *monitor,
                    GError **error)
{
  gsize size = g_bytes_get_size (self->bytes);
  gboolean may_be_utf8 = encoding == NULL || g_ascii_strcasecmp (encoding, "UTF-8") == 0;
  g_autofree char *name = NULL;
  gsize ascii_length;
  gboolean is_utf8;

  if (self->encoding != NULL)
    return TRUE;

  /* Valid UTF-8 is never shown to uchardet, which may take it for a code page. */
  ascii_length = skip (self, 0, plumb_encoding_measure_ascii, monitor);
  is_utf8 = may_be_utf8 && skip (self, ascii_length, plumb_encoding_measure_utf8, monitor) == size;
  if (!plumb_monitor_check (monitor, error))
    return FALSE;

  if (encoding != NULL)
    name = g_strdup (encoding);
  else if (is_utf8)
    name = g_strdup (ascii_length == size ? "ASCII" : "UTF-8");
  else
    name = plumb_encoding_detect (self->bytes, ascii_length, error);

  if (name == NULL || (!is_utf8 && size > 0 && !convert (self, name, monitor, error)))
    {
      g_prefix_error (error, "%s: ", self->name);
      return FALSE;
    }

  drop_byte_order_mark (self);
  self->encoding = g_steal_pointer (&name);

  return TRUE;
}

void
plumb_input_release (const PlumbInput *self, const char *start, gsize size)
{
  if (self->is_on_disk)
    plumb_snapshot_release (start, size);
}

GBytes *
plumb_input_read_text (const char *path, const char *encoding, GError **error)
{
  g_autoptr (PlumbInput) self = plumb_input_open (path, NULL, error);

  if (self == NULL)
    return NULL;

  if (g_bytes_get_size (self->bytes) > PLUMB_INPUT_MAX_TEXT_BYTES)
    {
      g_set_error (error, PLUMB_ERROR, PLUMB_ERROR_TOO_LARGE, _ ("%s: It is larger than %u MiB"),
                   self->name, PLUMB_INPUT_MAX_TEXT_BYTES >> 20);
      return NULL;
    }

  return plumb_input_decode (self, encoding, NULL, error) ? g_bytes_ref (self->bytes) : NULL;
}

char *
plumb_input_get_display_name (const char *path)
{
  return g_str_equal (path, "-") ? g_strdup (_ ("standard input")) : g_filename_display_name (path);
}
