/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "io/plumb-encoding.h"

#include <errno.h>
#include <glib/gi18n.h>
#include <uchardet.h>

#include "base/plumb-error.h"

#define SAMPLE_BYTES (8 << 10)
#define SAMPLE_LEAD_BYTES 256
#define BLOCK_BYTES (256 << 10)

/* uchardet is slow and learns nothing from plain ASCII, so it is shown the part where that ends. */
char *
plumb_encoding_detect (GBytes *bytes, gsize ascii_length, GError **error)
{
  gsize size;
  const char *data = g_bytes_get_data (bytes, &size);
  gsize start = ascii_length - MIN (ascii_length, SAMPLE_LEAD_BYTES);
  uchardet_t detector = uchardet_new ();
  char *encoding = NULL;

  uchardet_handle_data (detector, data + start, MIN (size - start, SAMPLE_BYTES));
  uchardet_data_end (detector);
  if (*uchardet_get_charset (detector) != '\0')
    encoding = g_strdup (uchardet_get_charset (detector));
  else
    plumb_encoding_fail (error);
  uchardet_delete (detector);

  return encoding;
}

/* Converts the next block, and returns the errno of iconv: 0 at the end, E2BIG if there is more. */
static int
convert_block (GIConv converter, char **rest, gsize *n_left, GString *text)
{
  gsize start = text->len, room = BLOCK_BYTES;
  char *end = g_string_set_size (text, start + room)->str + start;
  int code = g_iconv (converter, rest, n_left, &end, &room) == (gsize) -1 ? errno : 0;

  g_string_truncate (text, end - text->str);

  /* iconv passes on code points beyond Unicode's last. */
  if (!plumb_encoding_is_utf8 (text->str + start, text->len - start))
    return EILSEQ;

  return code == EINVAL ? 0 : code;
}

GBytes *
plumb_encoding_convert (GBytes *bytes,
                        const char *encoding,
                        gsize max_bytes,
                        const PlumbMonitor *monitor,
                        GError **error)
{
  GIConv converter = g_iconv_open ("UTF-8", encoding);
  g_autoptr (GString) text = g_string_new (NULL);
  gsize size = g_bytes_get_size (bytes), n_left = size;
  char *rest = (char *) g_bytes_get_data (bytes, NULL);
  int code = E2BIG;

  if (GPOINTER_TO_SIZE (converter) == G_MAXSIZE)
    {
      g_set_error (error, PLUMB_ERROR, PLUMB_ERROR_INVALID, _ ("“%s” is not a known text encoding"),
                   encoding);
      return NULL;
    }

  while (code == E2BIG && MAX (size, text->len) <= max_bytes
         && plumb_monitor_step (monitor, _ ("Converting the text"),
                                1 - (double) n_left / (double) size, error))
    code = convert_block (converter, &rest, &n_left, text);
  g_iconv_close (converter);

  if (MAX (size, text->len) > max_bytes)
    g_set_error (error, PLUMB_ERROR, PLUMB_ERROR_TOO_LARGE,
                 _ ("It is more than %u MiB of %s text; convert it to UTF-8 first"),
                 (guint) (max_bytes >> 20), encoding);
  else if (code == EILSEQ)
    g_set_error (error, PLUMB_ERROR, PLUMB_ERROR_INVALID,
                 _ ("Byte %zu is not %s text; name the encoding with --encoding"),
                 size - n_left + 1, encoding);
  else if (code == 0)
    return g_string_free_to_bytes (g_steal_pointer (&text));

  return NULL;
}

gboolean
plumb_encoding_is_utf8 (const char *text, gsize length)
{
  const char *end = text + length;

  while (!g_utf8_validate_len (text, end - text, &text))
    if (*text++ != '\0')
      return FALSE;

  return TRUE;
}

void
plumb_encoding_fail (GError **error)
{
  g_set_error_literal (
      error, PLUMB_ERROR, PLUMB_ERROR_INVALID,
      _ ("This does not look like text; if it is, name the encoding with --encoding"));
}
