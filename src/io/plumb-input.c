/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "io/plumb-input.h"

#include <errno.h>
#include <fcntl.h>
#include <gio/gio.h>
#include <glib/gi18n.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/plumb-error.h"
#include "base/plumb-parallel.h"
#include "io/plumb-unpack.h"
#include "io/plumb-encoding.h"

#define READ_BYTES (64 << 10)
#define MIN_MAPPED_BYTES (1 << 20)
#define MAX_RESIDENT_BYTES (128 << 20)
#define SCAN_BYTES (8 << 20)
#define BYTE_ORDER_MARK "\xef\xbb\xbf"

/* What a part of the bytes is as text. */
typedef struct
{
  gsize first_high; /* Where its first byte above 127 is; else the size of the whole. */
  gboolean is_utf8;
} Verdict;

typedef struct
{
  const PlumbInput *input;
  Verdict *pieces;
} Scan;

static GBytes *
fail_too_large (guint64 max_bytes, GError **error)
{
  g_set_error (error, PLUMB_ERROR, PLUMB_ERROR_TOO_LARGE, _ ("It is larger than %u GiB"),
               (guint) (max_bytes >> 30));
  return NULL;
}

static gboolean
check_whole (const PlumbMapping *mapping, const char *name, GError **error)
{
  if (mapping == NULL || !plumb_mapping_was_cut (mapping))
    return TRUE;

  g_clear_error (error);
  g_set_error (error, PLUMB_ERROR, PLUMB_ERROR_FAILED,
               _ ("%s: The file was cut short while it was being read; try again"), name);
  return FALSE;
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
read_descriptor (int fd, const PlumbMapping **mapping, const PlumbMonitor *monitor, GError **error)
{
  struct stat status;
  GBytes *bytes;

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

  if (!S_ISREG (status.st_mode) || status.st_size < MIN_MAPPED_BYTES
      || lseek (fd, 0, SEEK_CUR) != 0)
    return read_to_end (fd, monitor, error);

  bytes = plumb_mapping_open (fd, status.st_size, mapping);
  if (bytes == NULL)
    plumb_error_set_errno (error);

  return bytes;
}

static GBytes *
read_path (const char *path,
           const PlumbMapping **mapping,
           const PlumbMonitor *monitor,
           GError **error)
{
  GBytes *bytes;
  int fd;

  if (g_str_equal (path, "-"))
    return read_descriptor (STDIN_FILENO, mapping, monitor, error);

  fd = open (path, O_RDONLY | O_CLOEXEC | O_NOCTTY);
  if (fd < 0)
    {
      plumb_error_set_errno (error);
      return NULL;
    }

  bytes = read_descriptor (fd, mapping, monitor, error);
  close (fd);

  return bytes;
}

PLUMB_VECTORISED static gboolean
has_high_byte (const guchar *data, gsize size)
{
  guchar bits = 0;

#pragma omp simd reduction(| : bits)
  for (gsize i = 0; i < size; i++)
    bits |= data[i];

  return bits > 127;
}

/* A piece starts with a whole character. */
static gsize
find_piece (const guchar *data, gsize size, gsize piece)
{
  gsize start = MIN (piece * SCAN_BYTES, size);

  for (int i = 0; i < 3 && piece > 0 && start < size && (data[start] & 0xc0) == 0x80; i++)
    start++;

  return start;
}

static void
scan_piece (gsize piece, guint worker, gpointer user_data)
{
  const Scan *scan = user_data;
  gsize size;
  const guchar *data = g_bytes_get_data (scan->input->bytes, &size);
  gsize start = find_piece (data, size, piece), end = find_piece (data, size, piece + 1);
  gsize first = has_high_byte (data + start, end - start) ? start : size;

  while (first < size && data[first] <= 127)
    first++;

  scan->pieces[piece] =
      (Verdict){ first, first >= end
                            || plumb_encoding_is_utf8 ((const char *) data + first, end - first) };
  plumb_input_release (scan->input, (const char *) data + start, end - start);
}

static gboolean
scan_text (const PlumbInput *self, Verdict *whole, const PlumbMonitor *monitor, GError **error)
{
  gsize size = g_bytes_get_size (self->bytes);
  gsize n_pieces = (size + SCAN_BYTES - 1) / SCAN_BYTES;
  g_autofree Verdict *pieces = g_new (Verdict, n_pieces);
  PlumbMonitor silent = plumb_monitor_silence (monitor);

  if (!plumb_parallel_for (n_pieces, scan_piece, &(Scan){ self, pieces }, &silent, NULL, error))
    return FALSE;

  *whole = (Verdict){ size, TRUE };
  for (gsize i = 0; i < n_pieces; i++)
    {
      whole->first_high = MIN (whole->first_high, pieces[i].first_high);
      whole->is_utf8 &= pieces[i].is_utf8;
    }

  return TRUE;
}

static void
replace_bytes (PlumbInput *self, GBytes *bytes)
{
  g_bytes_unref (self->bytes);
  self->bytes = bytes;
}

static void
drop_byte_order_mark (PlumbInput *self)
{
  gsize size, mark_size = strlen (BYTE_ORDER_MARK);
  const char *text = g_bytes_get_data (self->bytes, &size);

  if (size >= mark_size && memcmp (text, BYTE_ORDER_MARK, mark_size) == 0)
    replace_bytes (self, g_bytes_new_from_bytes (self->bytes, mark_size, size - mark_size));
}

/* NULL on failure. UTF-8 is never put to uchardet, whose release 0.0.7 takes it for a code page if
 * it holds an emoji or only one accent. */
static char *
choose_encoding (const PlumbInput *self, const Verdict *verdict, GError **error)
{
  if (!verdict->is_utf8)
    return plumb_encoding_detect (self->bytes, verdict->first_high, error);

  return g_strdup (verdict->first_high < g_bytes_get_size (self->bytes) ? "UTF-8" : "ASCII");
}

PlumbInput *
plumb_input_open (const char *path, const PlumbMonitor *monitor, GError **error)
{
  g_autofree char *name = plumb_input_get_display_name (path);
  const PlumbMapping *mapping = NULL;
  g_autoptr (GBytes) bytes = read_path (path, &mapping, monitor, error);
  g_autoptr (PlumbInput) self = NULL;

  if (bytes == NULL)
    {
      g_prefix_error (error, "%s: ", name);
      return NULL;
    }

  self = plumb_input_new_for_bytes (name, bytes, monitor, error);
  if (!check_whole (mapping, name, error))
    return NULL;

  if (self != NULL && self->bytes == bytes)
    self->mapping = mapping;

  return g_steal_pointer (&self);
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
  g_autofree char *name = NULL;
  g_autoptr (GBytes) text = NULL;
  Verdict verdict;

  if (self->encoding != NULL)
    return TRUE;
  if (!scan_text (self, &verdict, monitor, error))
    return FALSE;

  name = encoding != NULL ? g_strdup (encoding) : choose_encoding (self, &verdict, error);
  if (g_bytes_get_size (self->bytes) == 0
      || (verdict.is_utf8 && (encoding == NULL || g_ascii_strcasecmp (encoding, "UTF-8") == 0)))
    text = g_bytes_ref (self->bytes);
  else if (name != NULL)
    text =
        plumb_encoding_convert (self->bytes, name, PLUMB_INPUT_MAX_UNPACKED_BYTES, monitor, error);

  g_prefix_error (error, "%s: ", self->name);
  if (!plumb_input_check_whole (self, error) || text == NULL)
    return FALSE;

  if (text != self->bytes)
    self->mapping = NULL;
  replace_bytes (self, g_steal_pointer (&text));
  drop_byte_order_mark (self);
  self->encoding = g_steal_pointer (&name);

  return TRUE;
}

void
plumb_input_release (const PlumbInput *self, const char *start, gsize size)
{
  gsize offset = GPOINTER_TO_SIZE (start) % sysconf (_SC_PAGESIZE);

  if (self->mapping != NULL && g_bytes_get_size (self->bytes) > MAX_RESIDENT_BYTES)
    madvise ((char *) start - offset, size + offset, MADV_DONTNEED);
}

gboolean
plumb_input_check_whole (const PlumbInput *self, GError **error)
{
  return check_whole (self->mapping, self->name, error);
}

GBytes *
plumb_input_read_text (const char *path, const char *encoding, GError **error)
{
  g_autoptr (PlumbInput) self = plumb_input_open (path, NULL, error);
  g_autoptr (GBytes) text = NULL;

  if (self == NULL)
    return NULL;

  if (g_bytes_get_size (self->bytes) > PLUMB_INPUT_MAX_TEXT_BYTES)
    {
      g_set_error (error, PLUMB_ERROR, PLUMB_ERROR_TOO_LARGE, _ ("%s: It is larger than %u MiB"),
                   self->name, PLUMB_INPUT_MAX_TEXT_BYTES >> 20);
      return NULL;
    }

  if (plumb_input_decode (self, encoding, NULL, error))
    text = self->mapping == NULL
               ? g_bytes_ref (self->bytes)
               : g_bytes_new (g_bytes_get_data (self->bytes, NULL), g_bytes_get_size (self->bytes));

  return plumb_input_check_whole (self, error) ? g_steal_pointer (&text) : NULL;
}

char *
plumb_input_get_display_name (const char *path)
{
  return g_str_equal (path, "-") ? g_strdup (_ ("standard input")) : g_filename_display_name (path);
}
