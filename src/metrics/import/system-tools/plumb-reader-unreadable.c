/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Binary formats that users bring and Plumbline does not read. Each gets the way to convert it. */

#include "config.h"

#include <glib/gi18n.h>
#include <string.h>

#include "base/plumb-error.h"
#include "metrics/import/system-tools/plumb-tool-readers.h"
#include "metrics/import/xlsx/plumb-xlsx-package.h"

#define HEAD_BYTES 1024

#define STARTS_WITH(magic)                                                                         \
  (length >= sizeof (magic) - 1 && memcmp (text, magic, sizeof (magic) - 1) == 0)
#define HEAD_HAS(magic) (memmem (text, MIN (length, HEAD_BYTES), magic, sizeof (magic) - 1) != NULL)

static gboolean
has_part (const char *text, gsize length, const char *path)
{
  g_autoptr (GBytes) package = g_bytes_new_static (text, length);

  return STARTS_WITH ("PK\3\4") && plumb_xlsx_package_has_part (package, path);
}

/* In the advice, FILE stands for the file's name. */
static const char *
find_advice (const char *text, gsize length)
{
  if ((STARTS_WITH ("\x96\xd5") || STARTS_WITH ("\xd5\x96")) && HEAD_HAS ("Linux"))
    return _ ("This is a binary sysstat file; convert it with: sadf -d FILE -- -A > sar.csv");

  /* Since Vista, a counter log is an event trace, whose header names the time zone's resource. */
  if (HEAD_HAS ("(PDH-BIN ") || HEAD_HAS ("(\0P\0D\0H\0-\0B\0I\0N\0")
      || HEAD_HAS ("@\0t\0z\0r\0e\0s\0.\0d\0l\0l\0"))
    return _ ("This is a binary Performance Monitor log; convert "
              "it on Windows with: relog FILE -f csv -o perfmon.csv");

  if (STARTS_WITH ("\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1"))
    return _ ("This is an old .xls workbook, or one that has a "
              "password; save it as .xlsx without a password, or as CSV");

  if (has_part (text, length, "content.xml") && has_part (text, length, "mimetype"))
    return _ ("This is an OpenDocument file (.ods); save it as .xlsx or as CSV");

  if (has_part (text, length, "xl/workbook.bin"))
    return _ ("This is a binary workbook (.xlsb); save it as .xlsx or as CSV");

  return NULL;
}

static gboolean
recognise (const char *text, gsize length)
{
  return length > 0 && find_advice (text, length) != NULL;
}

static gboolean
advise (PlumbReading *reading, GError **error)
{
  g_autoptr (GString) advice = g_string_new (find_advice (reading->text, reading->length));
  g_autofree char *name = g_path_get_basename (reading->input->name);
  g_autofree char *quoted = g_shell_quote (name);

  g_string_replace (advice, "FILE",
                    g_regex_match_simple ("\\A\\w[\\w.-]*\\z", name, 0, 0) ? name : quoted, 1);
  g_set_error_literal (error, PLUMB_ERROR, PLUMB_ERROR_INVALID, advice->str);

  return FALSE;
}

const PlumbReader plumb_reader_unreadable = { N_ ("Binary file"), TRUE, recognise, advise };
