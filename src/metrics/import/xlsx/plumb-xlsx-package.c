/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "metrics/import/xlsx/plumb-xlsx-package.h"

#include <archive.h>
#include <archive_entry.h>
#include <glib/gi18n.h>

#include "base/plumb-error.h"
#include "io/plumb-input.h"
#include "io/plumb-unpack.h"

typedef struct archive ZipReader;

G_DEFINE_AUTOPTR_CLEANUP_FUNC (ZipReader, archive_read_free)

static ZipReader *
open_part (GBytes *package, const char *path, gint64 *size)
{
  g_autoptr (ZipReader) zip = archive_read_new ();
  struct archive_entry *entry;

  archive_read_support_format_zip_seekable (zip);
  if (archive_read_open_memory (zip, g_bytes_get_data (package, NULL), g_bytes_get_size (package))
      != ARCHIVE_OK)
    return NULL;

  while (archive_read_next_header (zip, &entry) >= ARCHIVE_WARN)
    if (archive_entry_pathname (entry) != NULL
        && g_ascii_strcasecmp (archive_entry_pathname (entry), path) == 0)
      {
        *size = archive_entry_size (entry);
        return g_steal_pointer (&zip);
      }

  return NULL;
}

static gboolean
fail_as_damaged (const char *path, GError **error)
{
  g_set_error (error, PLUMB_ERROR, PLUMB_ERROR_INVALID,
               _ ("The workbook is damaged: its part “%s” cannot be read"), path);

  return FALSE;
}

static gboolean
pump (PlumbXmlParser *parser,
      ZipReader *zip,
      const char *path,
      gint64 size,
      gsize max_bytes,
      const PlumbMonitor *monitor,
      GError **error)
{
  for (int status = ARCHIVE_OK; status != ARCHIVE_EOF;)
    {
      g_autoptr (GError) cause = NULL;
      const void *block = NULL;
      size_t length = 0;
      la_int64_t offset = 0;

      status = archive_read_data_block (zip, &block, &length, &offset);
      if ((guint64) MAX (size, offset) > max_bytes)
        {
          g_set_error (error, PLUMB_ERROR, PLUMB_ERROR_TOO_LARGE,
                       _ ("The workbook’s part “%s” unpacks to more than %u MiB"), path,
                       (guint) (max_bytes >> 20));
          return FALSE;
        }

      if (status < ARCHIVE_OK
          || !plumb_xml_parser_feed (parser, block, length, status == ARCHIVE_EOF, &cause))
        {
          if (cause == NULL || cause->domain == G_MARKUP_ERROR)
            return fail_as_damaged (path, error);

          g_propagate_error (error, g_steal_pointer (&cause));
          return FALSE;
        }

      if (!plumb_monitor_step (monitor, _ ("Reading the workbook"),
                               (double) offset / (double) MAX (size, offset + 1), error))
        return FALSE;
    }

  return TRUE;
}

gboolean
plumb_xlsx_package_has_part (GBytes *package, const char *path)
{
  gint64 size;
  g_autoptr (ZipReader) zip = open_part (package, path, &size);

  return zip != NULL;
}

gboolean
plumb_xlsx_package_parse (GBytes *package,
                          const char *path,
                          const PlumbXmlHandler *handler,
                          gpointer user_data,
                          const PlumbMonitor *monitor,
                          GError **error)
{
  gsize max_bytes =
      plumb_unpack_get_limit (g_bytes_get_size (package), PLUMB_INPUT_MAX_UNPACKED_BYTES);
  gint64 size = 0;
  g_autoptr (ZipReader) zip = open_part (package, path, &size);
  g_autoptr (PlumbXmlParser) parser = plumb_xml_parser_new (handler, user_data, FALSE);

  if (zip == NULL)
    return fail_as_damaged (path, error);

  return pump (parser, zip, path, size, max_bytes, monitor, error);
}
