/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "base/plumb-isolate.h"

/* Pango takes a line's direction from its first letter, isolated or not, hence the first mark. */
#define LEFT_TO_RIGHT_MARK "\xe2\x80\x8e"
#define FIRST_STRONG_ISOLATE "\xe2\x81\xa8"
#define POP_DIRECTIONAL_ISOLATE "\xe2\x81\xa9"

/* Unicode's blocks for right-to-left scripts, and its marks that set that direction. */
static gboolean
is_right_to_left (gunichar c)
{
  return (c >= 0x590 && c <= 0x8ff) || (c >= 0xfb1d && c <= 0xfdff) || (c >= 0xfe70 && c <= 0xfefe)
         || (c >= 0x10800 && c <= 0x10fff) || (c >= 0x1e800 && c <= 0x1efff) || c == 0x200f
         || c == 0x202b || c == 0x202e || c == 0x2067;
}

void
plumb_append_isolated (GString *line, const char *name)
{
  const char *at = name;

  while (*at != '\0' && !is_right_to_left (g_utf8_get_char (at)))
    at = g_utf8_next_char (at);

  if (*at == '\0')
    g_string_append (line, name);
  else
    g_string_append_printf (
        line, LEFT_TO_RIGHT_MARK FIRST_STRONG_ISOLATE "%s" POP_DIRECTIONAL_ISOLATE, name);
}
