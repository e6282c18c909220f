/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "jobs/logs/plumb-slice.h"

#define MAX_DIGITS 18
#define LINE_WINDOW_BYTES 1024

PlumbSlice
plumb_slice_trim (PlumbSlice self)
{
  while (self.length > 0 && g_ascii_isspace (self.data[self.length - 1]))
    self.length--;
  while (self.length > 0 && g_ascii_isspace (self.data[0]))
    plumb_slice_advance (&self, 1);

  return self;
}

gboolean
plumb_slice_seek (PlumbSlice *self, const char *needle)
{
  gsize length = strlen (needle);
  const char *found = self->length > 0 ? memmem (self->data, self->length, needle, length) : NULL;

  if (found != NULL)
    plumb_slice_advance (self, (gsize) (found - self->data) + length);
  return found != NULL;
}

gboolean
plumb_slice_has_letter (PlumbSlice self)
{
  for (gsize i = 0; i < self.length; i++)
    if (g_ascii_isalpha (self.data[i]))
      return TRUE;

  return FALSE;
}

gboolean
plumb_slice_contains (PlumbSlice self, const char *needle)
{
  return plumb_slice_seek (&self, needle);
}

PlumbSlice
plumb_slice_word_after (PlumbSlice self, const char *needle)
{
  return plumb_slice_seek (&self, needle) ? plumb_slice_cut_word (&self) : plumb_slice_of (NULL);
}

PlumbSlice
plumb_slice_cut_word (PlumbSlice *self)
{
  PlumbSlice word;

  while (self->length > 0 && g_ascii_isspace (self->data[0]))
    plumb_slice_advance (self, 1);

  word = plumb_slice_head (*self, 0);
  while (word.length < self->length && !g_ascii_isspace (self->data[word.length]))
    word.length++;

  plumb_slice_advance (self, word.length);
  return word;
}

PlumbSlice
plumb_slice_cut_line (PlumbSlice *self)
{
  PlumbSlice line = plumb_slice_head (*self, 0);

  /* The search goes by windows, or a file without line feeds would be scanned for each line. */
  while (line.length < self->length)
    {
      PlumbSlice window = { self->data + line.length,
                            MIN (LINE_WINDOW_BYTES, self->length - line.length) };
      gsize length = plumb_slice_before (plumb_slice_before (window, '\n'), '\r').length;

      line.length += length;
      if (length < window.length)
        break;
    }

  plumb_slice_advance (self, line.length);
  if (!plumb_slice_skip (self, "\r\n"))
    plumb_slice_advance (self, 1);
  return line;
}

gboolean
plumb_slice_scan (PlumbSlice *self, const char *layout, gint64 *numbers)
{
  gsize at = 0;

  for (; *layout != '\0'; layout++)
    {
      gsize start = at;

      if (*layout != '#')
        {
          if (at == self->length || self->data[at++] != *layout)
            return FALSE;
          continue;
        }

      for (*numbers = 0; at < self->length && g_ascii_isdigit (self->data[at]); at++)
        {
          if (at - start == MAX_DIGITS)
            return FALSE;
          *numbers = 10 * *numbers + (self->data[at] - '0');
        }
      if (at == start)
        return FALSE;
      numbers++;
    }

  plumb_slice_advance (self, at);
  return TRUE;
}

gboolean
plumb_slice_to_int (PlumbSlice self, gint64 *number)
{
  gboolean is_negative = plumb_slice_skip (&self, "-");

  if (!plumb_slice_scan (&self, "#", number) || self.length > 0)
    return FALSE;

  *number = is_negative ? -*number : *number;
  return TRUE;
}

char *
plumb_slice_dup (PlumbSlice self)
{
  return self.length > 0 ? g_utf8_make_valid (self.data, (gssize) self.length) : g_strdup ("");
}
