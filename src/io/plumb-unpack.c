/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "io/plumb-unpack.h"

#include <archive.h>
#include <archive_entry.h>
#include <glib/gi18n.h>

#include "base/plumb-error.h"

#define BLOCK_BYTES (256 << 10)

/* Even constant metrics compress only about 100 to 1. Content that exceeds both this ratio and this
 * size is taken for a decompression bomb. */
#define MAX_RATIO 500
#define ANY_RATIO_BYTES (128 << 20)

typedef struct archive Archive;
G_DEFINE_AUTOPTR_CLEANUP_FUNC (Archive, archive_read_free)

static GBytes *
fail (Archive *archive, GError **error)
{
  const char *cause = archive_error_string (archive);

  g_set_error (error, PLUMB_ERROR, PLUMB_ERROR_INVALID,
               _ ("The compressed data cannot be read: %s"),
               cause != NULL ? cause : _ ("it is damaged or cut short"));
  return NULL;
}

static GBytes *
read_entry (Archive *archive,
            gsize packed_bytes,
            gsize max_bytes,
            const PlumbMonitor *monitor,
            GError **error)
{
  g_autoptr (GString) content = g_string_new (NULL);

  while (content->len <= max_bytes)
    {
      gsize length = content->len;
      la_ssize_t n_read;

      if (!plumb_monitor_step (monitor, _ ("Unpacking"),
                               (double) archive_filter_bytes (archive, -1) / (double) packed_bytes,
                               error))
        return NULL;

      g_string_set_size (content, length + BLOCK_BYTES);
      n_read = archive_read_data (archive, content->str + length, BLOCK_BYTES);
      if (n_read < 0)
        return fail (archive, error);

      g_string_truncate (content, length + n_read);
      if (n_read == 0)
        return g_string_free_to_bytes (g_steal_pointer (&content));
    }

  g_set_error (error, PLUMB_ERROR, PLUMB_ERROR_TOO_LARGE,
               _ ("It unpacks to more than %u MiB; unpack it first"), (guint) (max_bytes >> 20));
  return NULL;
}

static gboolean
open_bytes (Archive *archive, GBytes *bytes)
{
  return archive_read_open_memory (archive, g_bytes_get_data (bytes, NULL),
                                   g_bytes_get_size (bytes))
         == ARCHIVE_OK;
}

static GBytes *
decompress (GBytes *bytes, gsize max_bytes, const PlumbMonitor *monitor, GError **error)
{
  g_autoptr (Archive) archive = archive_read_new ();
  struct archive_entry *entry;

  /* The filters are listed because some of libarchive's others run external programs. */
  archive_read_support_filter_gzip (archive);
  archive_read_support_filter_bzip2 (archive);
  archive_read_support_filter_xz (archive);
  archive_read_support_filter_zstd (archive);
  archive_read_support_filter_lz4 (archive);
  archive_read_support_format_raw (archive);
  archive_read_support_format_empty (archive);

  if (!open_bytes (archive, bytes))
    return fail (archive, error);
  if (archive_filter_code (archive, 0) == ARCHIVE_FILTER_NONE)
    return g_bytes_ref (bytes);

  switch (archive_read_next_header (archive, &entry))
    {
    case ARCHIVE_OK:
      return read_entry (archive, g_bytes_get_size (bytes), max_bytes, monitor, error);
    case ARCHIVE_EOF:
      return g_bytes_new (NULL, 0);
    default:
      return fail (archive, error);
    }
}

/* NULL if the bytes are no archive. */
static Archive *
open_archive (GBytes *bytes)
{
  g_autoptr (Archive) archive = archive_read_new ();

  archive_read_support_format_zip (archive);
  archive_read_support_format_tar (archive);

  return open_bytes (archive, bytes) ? g_steal_pointer (&archive) : NULL;
}

/* Passes over folders, and the attributes that macOS stores as files. */
static gboolean
next_file (Archive *archive)
{
  struct archive_entry *entry;
  int status;

  while ((status = archive_read_next_header (archive, &entry)) == ARCHIVE_OK
         || status == ARCHIVE_WARN)
    {
      const char *path = archive_entry_pathname (entry);

      if (archive_entry_filetype (entry) == AE_IFREG
          && (path == NULL || !g_str_has_prefix (path, "__MACOSX/")))
        return TRUE;
    }

  return FALSE;
}

static GBytes *
extract_only_file (GBytes *bytes, gsize max_bytes, const PlumbMonitor *monitor, GError **error)
{
  g_autoptr (Archive) listing = open_archive (bytes);
  g_autoptr (Archive) archive = NULL;

  if (listing == NULL || !next_file (listing) || next_file (listing))
    return g_bytes_ref (bytes);

  archive = open_archive (bytes);
  next_file (archive);

  return read_entry (archive, g_bytes_get_size (bytes), max_bytes, monitor, error);
}

gsize
plumb_unpack_get_limit (gsize packed_bytes, gsize max_bytes)
{
  return MIN (max_bytes, MAX (ANY_RATIO_BYTES, MAX_RATIO * packed_bytes));
}

GBytes *
plumb_unpack (GBytes *bytes, gsize max_bytes, const PlumbMonitor *monitor, GError **error)
{
  g_autoptr (GBytes) plain = NULL;

  if (g_bytes_get_size (bytes) == 0)
    return g_bytes_ref (bytes);

  max_bytes = plumb_unpack_get_limit (g_bytes_get_size (bytes), max_bytes);
  plain = decompress (bytes, max_bytes, monitor, error);

  return plain != NULL ? extract_only_file (plain, max_bytes, monitor, error) : NULL;
}
