/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "base/plumb-safe-text.h"

#include <string.h>

#define REPLACEMENT 0xfffd

/* Unicode's property Bidi_Control. GLib files these under format characters, along with the joiners
 * that emoji and several scripts need. */
static gboolean
steers_direction (gunichar c)
{
  return c == 0x061c || c == 0x200e || c == 0x200f || (c >= 0x202a && c <= 0x202e)
         || (c >= 0x2066 && c <= 0x2069);
}

static gboolean
is_noncharacter (gunichar c)
{
  return (c & 0xfffe) == 0xfffe || (c >= 0xfdd0 && c <= 0xfdef);
}

/* What stands for @c, or 0 if nothing does. */
static gunichar
replace (gunichar c, gboolean keeps_layout)
{
  if (c == '\n' || c == '\t')
    return keeps_layout ? c : ' ';
  if (c == '\r' || c == 0x2028 || c == 0x2029)
    return ' ';
  if (g_unichar_iscntrl (c) || is_noncharacter (c))
    return REPLACEMENT;

  return steers_direction (c) ? 0 : c;
}

static gboolean
is_safe (const char *text, gsize length, gboolean keeps_layout)
{
  const char *end = text + length;

  while (text < end && *text >= ' ' && *text <= '~')
    text++;
  if (text == end)
    return TRUE;
  if (!g_utf8_validate_len (text, end - text, NULL))
    return FALSE;

  for (; text < end; text = g_utf8_next_char (text))
    if (replace (g_utf8_get_char (text), keeps_layout) != g_utf8_get_char (text))
      return FALSE;

  return TRUE;
}

static char *
dup_safe (const char *text, gssize length, gboolean keeps_layout)
{
  gsize size = length < 0 ? strlen (text) : (gsize) length;
  g_autofree char *valid = NULL;
  GString *safe;

  if (is_safe (text, size, keeps_layout))
    return g_strndup (size > 0 ? text : "", size);

  valid = g_utf8_make_valid (text, (gssize) size);
  safe = g_string_sized_new (size);
  for (const char *at = valid; *at != '\0'; at = g_utf8_next_char (at))
    {
      gunichar c = replace (g_utf8_get_char (at), keeps_layout);

      if (c != 0)
        g_string_append_unichar (safe, c);
    }

  return g_string_free (safe, FALSE);
}

char *
plumb_safe_text_dup (const char *text, gssize length)
{
  return dup_safe (text, length, TRUE);
}

char *
plumb_safe_text_dup_name (const char *text, gssize length)
{
  return dup_safe (text, length, FALSE);
}

gboolean
plumb_safe_text_is_name (const char *text, gssize length)
{
  return is_safe (text, length < 0 ? strlen (text) : (gsize) length, FALSE);
}
