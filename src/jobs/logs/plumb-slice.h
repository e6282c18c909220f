/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <glib.h>
#include <string.h>

/* A borrowed piece of a log. It need not be UTF-8, and does not end in a NUL. */
typedef struct
{
  const char *data;
  gsize length;
} PlumbSlice;

static inline PlumbSlice
plumb_slice_of (const char *text)
{
  return (PlumbSlice){ text, text != NULL ? strlen (text) : 0 };
}

static inline PlumbSlice
plumb_slice_head (PlumbSlice self, gsize length)
{
  return (PlumbSlice){ self.data, MIN (length, self.length) };
}

static inline void
plumb_slice_advance (PlumbSlice *self, gsize length)
{
  if (length > 0 && self->length > 0)
    *self = (PlumbSlice){ self->data + MIN (length, self->length),
                          self->length - MIN (length, self->length) };
}

static inline gboolean
plumb_slice_starts_with (PlumbSlice self, const char *prefix)
{
  return self.length >= strlen (prefix) && memcmp (self.data, prefix, strlen (prefix)) == 0;
}

static inline gboolean
plumb_slice_is (PlumbSlice self, const char *text)
{
  return self.length == strlen (text) && plumb_slice_starts_with (self, text);
}

static inline gboolean
plumb_slice_equal (PlumbSlice self, PlumbSlice other)
{
  return self.length == other.length
         && (self.length == 0 || memcmp (self.data, other.data, self.length) == 0);
}

/* Removes @prefix, if the slice starts with it. */
static inline gboolean
plumb_slice_skip (PlumbSlice *self, const char *prefix)
{
  if (!plumb_slice_starts_with (*self, prefix))
    return FALSE;

  plumb_slice_advance (self, strlen (prefix));
  return TRUE;
}

/* Removes and returns what comes before the first @separator, or everything. */
static inline PlumbSlice
plumb_slice_cut (PlumbSlice *self, char separator)
{
  const char *end = self->length > 0 ? memchr (self->data, separator, self->length) : NULL;
  PlumbSlice piece = { self->data, end != NULL ? (gsize) (end - self->data) : self->length };

  plumb_slice_advance (self, end != NULL ? piece.length + 1 : piece.length);
  return piece;
}

static inline PlumbSlice
plumb_slice_before (PlumbSlice self, char separator)
{
  return plumb_slice_cut (&self, separator);
}

PlumbSlice plumb_slice_trim (PlumbSlice self);

/* Removes all up to the end of the first @needle, if there is one. */
gboolean plumb_slice_seek (PlumbSlice *self, const char *needle);
gboolean plumb_slice_contains (PlumbSlice self, const char *needle);
gboolean plumb_slice_has_letter (PlumbSlice self);

/* The word that follows @needle; empty if there is none. */
PlumbSlice plumb_slice_word_after (PlumbSlice self, const char *needle);

/* Each removes what it returns. Words have blanks between them, and lines any kind of line end. */
PlumbSlice plumb_slice_cut_word (PlumbSlice *self);
PlumbSlice plumb_slice_cut_line (PlumbSlice *self);

/* Removes what matches @layout, in which each # is an unsigned integer that is stored in @numbers
 * and any other character stands for itself. Without a match, the slice stays as it is. */
gboolean plumb_slice_scan (PlumbSlice *self, const char *layout, gint64 *numbers);

/* Whether the whole slice is an integer, which may be negative. */
gboolean plumb_slice_to_int (PlumbSlice self, gint64 *number);

/* A copy that is valid UTF-8. */
char *plumb_slice_dup (PlumbSlice self);
