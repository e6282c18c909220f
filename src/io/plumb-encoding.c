/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "io/plumb-encoding.h"

#include <glib/gi18n.h>
#include <uchardet.h>

#include "base/plumb-error.h"
#include "base/plumb-parallel.h"

#define SAMPLE_BYTES (8 << 10)
#define SAMPLE_LEAD_BYTES 256
#define BLOCK_BYTES 4096

PLUMB_VECTORISED static gboolean
is_ascii_block (const char *text)
{
  guchar bits = 0;

#pragma omp simd reduction(| : bits)
  for (gsize i = 0; i < BLOCK_BYTES; i++)
    bits |= (guchar) text[i];

  return bits <= 127;
}

gsize
plumb_encoding_measure_ascii (const char *text, gsize length)
{
  gsize offset = 0;

  while (length - offset >= BLOCK_BYTES && is_ascii_block (text + offset))
    offset += BLOCK_BYTES;
  while (offset < length && (guchar) text[offset] <= 127)
    offset++;

  return offset;
}

/* GLib takes five times as long over ASCII, which would add a third to the time of reading a table,
 * so it is given only the rest. */
gsize
plumb_encoding_measure_utf8 (const char *text, gsize length)
{
  const char *at = text, *end = text + length, *before;

  do
    {
      before = at;
      at += plumb_encoding_measure_ascii (at, end - at);
      g_utf8_validate_len (at, MIN (end - at, BLOCK_BYTES), &at);
    }
  while (at != before);

  return at - text;
}

/* uchardet learns nothing from ASCII, and takes 0.5 s or more for 100 MB, so it is shown only the
 * part where the ASCII ends. */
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

static GBytes *
fail_too_large (const char *encoding, gsize max_bytes, GError **error)
{
  g_set_error (error, PLUMB_ERROR, PLUMB_ERROR_TOO_LARGE,
               _ ("It is more than %u MiB of %s text; convert it to UTF-8 first"),
               (guint) (max_bytes >> 20), encoding);
  return NULL;
}

static void
set_not_text (GError **error)
{
  g_set_error_literal (error, PLUMB_ERROR, PLUMB_ERROR_INVALID,
                       _ ("This does not look like text; if it is, name its encoding"));
}

GBytes *
plumb_encoding_convert (GBytes *bytes, const char *encoding, gsize max_bytes, GError **error)
{
  gsize size, n_read = 0, length;
  const char *data = g_bytes_get_data (bytes, &size);
  g_autoptr (GError) cause = NULL;
  g_autofree char *text = NULL;

  if (size > max_bytes)
    return fail_too_large (encoding, max_bytes, error);

  text = g_convert (data, (gssize) size, "UTF-8", encoding, &n_read, &length, &cause);

  if (g_error_matches (cause, G_CONVERT_ERROR, G_CONVERT_ERROR_NO_CONVERSION))
    g_set_error (error, PLUMB_ERROR, PLUMB_ERROR_INVALID, _ ("“%s” is not a known text encoding"),
                 encoding);
  else if (text == NULL)
    g_set_error (error, PLUMB_ERROR, PLUMB_ERROR_INVALID, _ ("Byte %zu is not %s text"), n_read + 1,
                 encoding);
  /* iconv lets code points beyond Unicode's last one through. */
  else if (plumb_encoding_measure_utf8 (text, length) < length)
    set_not_text (error);
  else if (length > max_bytes)
    return fail_too_large (encoding, max_bytes, error);
  else
    return g_bytes_new_take (g_steal_pointer (&text), length);

  plumb_error_add_option (error, "encoding", NULL);
  return NULL;
}

void
plumb_encoding_fail (GError **error)
{
  set_not_text (error);
  plumb_error_add_option (error, "encoding", NULL);
}
