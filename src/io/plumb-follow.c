/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Rotation shows as another inode under the name, and truncation as other bytes before the offset,
 * which also catches a file that has already grown past its old size again. Either way, reading
 * goes on in the renamed file or the copy. That is kept until the live file has content, since its
 * writer may not have reopened yet, and since an empty file has no bytes to be known by. */

#include "config.h"

#include "io/plumb-follow.h"

#include <errno.h>
#include <gio/gio.h>
#include <glib/gi18n.h>
#include <string.h>
#include <unistd.h>

#include "base/plumb-error.h"
#include "io/plumb-input.h"
#include "io/plumb-rotation.h"

#define BATCH_BYTES (4 << 20)
#define CHUNK_BYTES (64 << 10)

struct _PlumbFollow
{
  char *path;
  PlumbGeneration *file;
  gboolean is_copy;
  PlumbFollowPosition position;
  PlumbFileChange searched; /* Of the live file, when its folder was last searched. */
  GByteArray *pending;      /* Read, but not yet returned. */
  gboolean is_skipping;     /* The rest of a line that was too long. */
  gboolean has_ended;
  gboolean has_gap;
};

/* Takes @file, which has the bytes before the position. */
static void
continue_in (PlumbFollow *self, PlumbGeneration *file, gboolean is_copy)
{
  g_clear_pointer (&self->file, plumb_generation_free);
  self->file = file;
  self->is_copy = is_copy;
  self->position.inode = file->inode;
  self->searched = (PlumbFileChange){ 0 };
}

/* Takes @file. */
static void
start_in (PlumbFollow *self, PlumbGeneration *file, gboolean is_copy)
{
  continue_in (self, file, is_copy);
  self->position.offset = self->position.fingerprint = 0;
  if (!is_copy)
    self->position.time = plumb_generation_get_change (file).time;
  self->is_skipping = FALSE;
  g_byte_array_set_size (self->pending, 0);
}

static gboolean
holds_position (const PlumbFollow *self, const PlumbGeneration *file)
{
  return file->inode == self->position.inode
         && plumb_generation_take_fingerprint (file, self->position.offset)
                == self->position.fingerprint;
}

/* Finds the file of the position again, or else the one after it. The live file is opened before
 * each search, so that a rotation meanwhile cannot hide a file. */
static gboolean
relocate (PlumbFollow *self, GError **error)
{
  g_autoptr (GError) failure = NULL;
  g_autoptr (PlumbGeneration) live = plumb_generation_open (self->path, &failure);
  PlumbGeneration *copy;

  if (live != NULL && !live->is_regular)
    start_in (self, g_steal_pointer (&live), FALSE);
  else if (live != NULL && holds_position (self, live))
    continue_in (self, g_steal_pointer (&live), FALSE);
  else if ((copy = plumb_rotation_find (self->path, &self->position)) != NULL)
    continue_in (self, copy, TRUE);
  else
    {
      self->has_gap = TRUE;
      copy = plumb_rotation_find_next (self->path, &self->position, live, &self->has_gap);
      if (copy == NULL && live == NULL)
        {
          g_propagate_error (error, g_steal_pointer (&failure));
          return FALSE;
        }
      start_in (self, copy != NULL ? copy : g_steal_pointer (&live), copy != NULL);
    }

  return TRUE;
}

PlumbFollow *
plumb_follow_new (const char *path, const PlumbFollowPosition *position, GError **error)
{
  g_autoptr (PlumbFollow) self = g_new0 (PlumbFollow, 1);
  PlumbGeneration *live;

  self->path = g_strdup (path);
  self->pending = g_byte_array_new ();
  if (position != NULL)
    {
      self->position = *position;
      return relocate (self, error) ? g_steal_pointer (&self) : NULL;
    }

  live = plumb_generation_open (path, error);
  if (live == NULL)
    return NULL;

  start_in (self, live, FALSE);
  return g_steal_pointer (&self);
}

void
plumb_follow_free (PlumbFollow *self)
{
  g_clear_pointer (&self->file, plumb_generation_free);
  g_byte_array_unref (self->pending);
  g_free (self->path);
  g_free (self);
}

static gssize
read_pipe (int fd, guint8 *chunk, gboolean *has_ended)
{
  GPollFD ready = { fd, G_IO_IN };
  gssize size;

  if (g_poll (&ready, 1, 0) <= 0)
    return 0;

  size = read (fd, chunk, CHUNK_BYTES);
  *has_ended = size == 0;

  return size;
}

/* A writer that does not append leaves zeros where its file was truncated. */
static guint64
measure_hole (const PlumbGeneration *file)
{
  guint8 chunk[CHUNK_BYTES];
  guint64 offset = file->unpacked == NULL ? MAX (lseek (file->fd, 0, SEEK_DATA), 0) : 0;
  gssize size;

  while ((size = plumb_generation_read (file, chunk, sizeof chunk, offset)) > 0)
    for (gssize i = 0; i < size; i++, offset++)
      if (chunk[i] != '\0')
        return offset;

  return offset;
}

/* Appends a batch of @file from @offset to @text, or the next bytes of a pipe. */
static gboolean
read_batch (const PlumbGeneration *file, guint64 offset, GByteArray *text, gboolean *has_ended)
{
  guint8 chunk[CHUNK_BYTES];
  gboolean has_line = FALSE;

  while (text->len < (has_line ? BATCH_BYTES : PLUMB_FOLLOW_MAX_LINE_BYTES))
    {
      gssize size = file->is_regular
                        ? plumb_generation_read (file, chunk, sizeof chunk, offset + text->len)
                        : read_pipe (file->fd, chunk, has_ended);

      if (size <= 0)
        return size == 0 || errno == EINTR || errno == EAGAIN;

      has_line = has_line || memchr (chunk, '\n', size) != NULL;
      g_byte_array_append (text, chunk, size);
    }

  return TRUE;
}

/* The size of the lines up to the first or the last line end; 0 if there is none. */
static gsize
measure_lines (const GByteArray *text, gboolean only_first)
{
  const guint8 *end;

  if (text->len == 0)
    return 0;

  end = only_first ? memchr (text->data, '\n', text->len) : memrchr (text->data, '\n', text->len);
  return end != NULL ? end + 1 - text->data : 0;
}

static gboolean
fill (PlumbFollow *self, guint64 offset, GError **error)
{
  /* Half a line is read anew each time, in case the file was rewritten. */
  if (self->file->is_regular)
    g_byte_array_set_size (self->pending, 0);

  if (!read_batch (self->file, offset, self->pending, &self->has_ended))
    {
      plumb_generation_set_error (self->path, errno, error);
      return FALSE;
    }

  /* Nothing more can come from a pipe that has ended, so its last line needs no line end. */
  if (self->has_ended && self->pending->len > 0
      && self->pending->data[self->pending->len - 1] != '\n')
    g_byte_array_append (self->pending, (const guint8 *) "\n", 1);

  return TRUE;
}

/* Fails, and leaves the position alone, if the file was truncated while it was being read. */
static gboolean
move_to (PlumbFollow *self, guint64 offset, gint64 time)
{
  if (self->file->is_regular)
    {
      guint64 fingerprint = plumb_generation_take_fingerprint (self->file, offset);

      if (fingerprint == 0 || !holds_position (self, self->file))
        return FALSE;
      self->position.fingerprint = fingerprint;
    }

  self->position.offset = offset;
  if (!self->is_copy)
    self->position.time = time;
  return TRUE;
}

static GBytes *
take_lines (PlumbFollow *self, gboolean *is_start, GError **error)
{
  gint64 time = plumb_generation_get_change (self->file).time;
  gboolean is_first = self->position.offset == 0;
  guint64 offset =
      is_first && self->file->is_regular ? measure_hole (self->file) : self->position.offset;
  gboolean is_too_long, is_unended;
  gsize skipped, size;
  GBytes *lines;

  if (!fill (self, offset, error))
    return NULL;

  size = measure_lines (self->pending, FALSE);
  is_too_long =
      size == 0 && !self->is_skipping && self->pending->len >= PLUMB_FOLLOW_MAX_LINE_BYTES;
  is_unended = size == 0 && (self->is_skipping || is_too_long);
  skipped = self->is_skipping ? measure_lines (self->pending, TRUE) : 0;
  if (is_unended)
    skipped = size = self->pending->len;

  if (size == 0 || !move_to (self, offset + size, time))
    return g_bytes_new (NULL, 0);

  lines = !is_too_long ? g_bytes_new (self->pending->data + skipped, size - skipped) : NULL;
  g_byte_array_remove_range (self->pending, 0, size);
  self->is_skipping = is_unended;
  *is_start = is_first && !is_too_long;

  if (is_too_long)
    {
      g_autofree char *name = plumb_input_get_display_name (self->path);

      g_set_error (error, PLUMB_ERROR, PLUMB_ERROR_TOO_LARGE,
                   _ ("%s has a line of more than %d MiB"), name,
                   PLUMB_FOLLOW_MAX_LINE_BYTES >> 20);
    }

  return lines;
}

/* Whether the @live file has changed since this was last asked. */
static gboolean
is_search_due (PlumbFollow *self, const PlumbGeneration *live)
{
  PlumbFileChange last = self->searched;

  self->searched = live != NULL ? plumb_generation_get_change (live) : (PlumbFileChange){ -1 };
  return self->searched.time != last.time || self->searched.size != last.size;
}

/* After only a header, or nothing at all, a truncated file looks the same as before. */
static gboolean
check_truncation (PlumbFollow *self, GError **error)
{
  PlumbGeneration *copy;

  if (!holds_position (self, self->file))
    return relocate (self, error);

  if (!self->is_copy && self->position.offset < PLUMB_FINGERPRINT_BYTES
      && is_search_due (self, self->file)
      && (copy = plumb_rotation_find_unseen (self->path, &self->position, self->file)) != NULL)
    continue_in (self, copy, TRUE);

  return TRUE;
}

/* Goes from a file that has been read to its end to the next, if there is one yet. */
static gboolean
advance (PlumbFollow *self, PlumbGeneration **live, gboolean has_content)
{
  gboolean has_gap = self->pending->len > 0;
  PlumbGeneration *copy;

  if (!is_search_due (self, *live) && !has_content)
    return FALSE;

  copy = plumb_rotation_find_next (self->path, &self->position, *live, &has_gap);
  if (copy == NULL && !has_content)
    return FALSE;

  self->has_gap |= has_gap;
  start_in (self, copy != NULL ? copy : g_steal_pointer (live), copy != NULL);
  return TRUE;
}

static GBytes *
read_pipe_lines (PlumbFollow *self, gboolean *is_start, GError **error)
{
  g_autoptr (GBytes) lines = take_lines (self, is_start, error);

  if (lines == NULL || g_bytes_get_size (lines) > 0 || !self->has_ended)
    return g_steal_pointer (&lines);

  g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_CLOSED, _ ("The input has ended"));
  return NULL;
}

GBytes *
plumb_follow_read (PlumbFollow *self, gboolean *is_start, GError **error)
{
  *is_start = FALSE;
  while (self->file->is_regular)
    {
      /* Looked at first, so that nothing written to the old file before the new one began is
       * missed. */
      g_autoptr (GError) failure = NULL;
      g_autoptr (PlumbGeneration) live = plumb_generation_open (self->path, &failure);
      gboolean had_content = live != NULL && plumb_generation_get_change (live).size > 0;
      g_autoptr (GBytes) lines = NULL;
      guint64 offset;

      self->is_copy = live == NULL || live->inode != self->file->inode;
      if (!check_truncation (self, error))
        return NULL;

      offset = self->position.offset;
      lines = take_lines (self, is_start, error);
      if (lines == NULL || g_bytes_get_size (lines) > 0 || !self->is_copy)
        return g_steal_pointer (&lines);
      if (self->position.offset != offset)
        continue;

      if (failure != NULL && !g_error_matches (failure, G_IO_ERROR, G_IO_ERROR_NOT_FOUND))
        {
          g_propagate_error (error, g_steal_pointer (&failure));
          return NULL;
        }
      if (!advance (self, &live, had_content))
        return g_steal_pointer (&lines);
    }

  return read_pipe_lines (self, is_start, error);
}

PlumbFollowPosition
plumb_follow_get_position (const PlumbFollow *self)
{
  return self->position;
}

void
plumb_follow_rewind (PlumbFollow *self, const PlumbFollowPosition *position)
{
  self->position.offset = position->offset;
  self->position.fingerprint = position->fingerprint;
}

GBytes *
plumb_follow_peek_start (const PlumbFollow *self, GError **error)
{
  g_autoptr (GByteArray) text = g_byte_array_new ();

  if (self->file->is_regular && !read_batch (self->file, measure_hole (self->file), text, NULL))
    {
      plumb_generation_set_error (self->path, errno, error);
      return NULL;
    }

  return g_bytes_new (text->data, measure_lines (text, FALSE));
}

gboolean
plumb_follow_take_gap (PlumbFollow *self)
{
  gboolean has_gap = self->has_gap;

  self->has_gap = FALSE;
  return has_gap;
}
