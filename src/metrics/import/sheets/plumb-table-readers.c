/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "metrics/import/sheets/plumb-table-readers.h"

#include <glib/gi18n.h>

#include "base/plumb-error.h"
#include "metrics/import/sheets/plumb-sheet.h"

#define HEAD_BYTES 64
#define TAR_MAGIC_OFFSET 257

/* Up to version 6, Grafana put commas between thousands in every language, unquoted between its
 * semicolons. Its later exports are ordinary tables. */
static gboolean
recognise_old_grafana (const char *text, gsize length)
{
  g_autofree char *head = g_strndup (text, MIN (length, HEAD_BYTES));
  const char *header = head;

  if (g_str_has_prefix (header, "sep=;"))
    header += strlen ("sep=;") + strspn (header + strlen ("sep=;"), "\r\n");

  return g_str_has_prefix (header, "Series;Time;Value")
         || g_str_has_prefix (header, "\"Series\";\"Time\";\"Value\"")
         || g_str_has_prefix (header, "\"Time\";\"");
}

static gboolean
read_old_grafana (PlumbReading *reading, GError **error)
{
  PlumbDialect dialect = { .separator = ';', .decimal_mark = PLUMB_DECIMAL_POINT };

  return plumb_sheet_read (reading, reading->text, reading->length, &dialect, error);
}

static gboolean
recognise_any (const char *text, gsize length)
{
  return TRUE;
}

static gboolean
read_plain (PlumbReading *reading, GError **error)
{
  PlumbDialect dialect = { 0 };

  if (!plumb_sheet_read (reading, reading->text, reading->length, &dialect, error))
    return FALSE;

  reading->format = *reading->options->labels != NULL ? _ ("Table with labelled rows")
                                                      : _ ("Table with a column for each metric");
  return TRUE;
}

/* What is still an archive after unpacking, and is no workbook, holds several files. */
static gboolean
recognise_archive (const char *text, gsize length)
{
  return (length > 4 && memcmp (text, "PK\3\4", 4) == 0)
         || (length > TAR_MAGIC_OFFSET + 5 && memcmp (text + TAR_MAGIC_OFFSET, "ustar", 5) == 0
             && memchr (text, '\0', TAR_MAGIC_OFFSET) != NULL);
}

static gboolean
refuse_archive (PlumbReading *reading, GError **error)
{
  g_set_error_literal (
      error, PLUMB_ERROR, PLUMB_ERROR_INVALID,
      _ ("This archive is damaged or holds several files; unpack it, and open them together"));
  return FALSE;
}

const PlumbReader plumb_reader_archive = { N_ ("Archive"), TRUE, recognise_archive,
                                           refuse_archive };
const PlumbReader plumb_reader_old_grafana = { N_ ("Grafana export"), FALSE, recognise_old_grafana,
                                               read_old_grafana };
const PlumbReader plumb_reader_table = { N_ ("Table"), FALSE, recognise_any, read_plain };
