/* SPDX-License-Identifier: GPL-3.0-or-later */

/* The sentinel of Mulder, Jacobs and van Someren, section 3.2.
 *
 * It keeps nothing on disk. Each batch carries the bookmark that follows it, and is stored only if
 * the batch before it is still the log's last. So after a crash on either side, or a lost answer,
 * the stream alone says where to go on. Lines are read again from the bookmark's start, and the
 * events that had been sent from there are passed over. */

#include "config.h"

#include "jobs/agents/plumb-sentinel.h"

#include <fnmatch.h>
#include <gio/gio.h>
#include <glib/gi18n.h>
#include <glob.h>

#include "base/plumb-error.h"
#include "jobs/agents/plumb-batch.h"
#include "jobs/agents/plumb-sites.h"

/* Even with every byte of its last event escaped, a batch stays within a default max_payload. */
#define BATCH_BYTES (256 << 10)
#define MAX_EVENT_BYTES (64 << 10)

/* The first lines of a new file may not show its format, and a date without a year is resolved
 * against the present. So the reader is made anew while the file is small, and at intervals after
 * that. */
#define YOUNG_FILE_BYTES (256 << 10)
#define READER_LIFE_USEC G_TIME_SPAN_HOUR

#define REMARK_INTERVAL_USEC G_TIME_SPAN_HOUR

struct _PlumbSentinel
{
  const PlumbLogConfig *log;
  PlumbEventStream *stream;
  guint64 last_number;
  PlumbBatchLabel label;

  PlumbFollow *follow;
  gboolean is_resuming; /* No lines have come since the bookmark was taken up. */
  PlumbLogReader *reader;
  gint64 reader_time;
  guint64 n_events_to_pass;

  PlumbJsonWriter *batch; /* NULL while it would be empty. */
  GError *failure;        /* An error from sending a batch inside the reader's callback. */

  guint64 n_unused_lines;
  gint64 next_remark_time;
  gboolean has_gap_to_remark;
};

static gboolean
send_batch (PlumbSentinel *self, GError **error)
{
  g_autoptr (PlumbJsonWriter) json =
      self->batch != NULL ? g_steal_pointer (&self->batch) : plumb_batch_begin ();
  g_autoptr (GBytes) batch = NULL;

  self->label.time = g_get_real_time ();
  batch = plumb_batch_end (json, &self->label);
  self->label.n_gaps = 0;
  return self->stream->append (self->stream, self->label.log, batch, &self->last_number, error);
}

static gsize
measure_event (const PlumbEvent *event)
{
  gsize size = event->job.length + event->alias.length + event->grid_job.length
               + event->node_list.length + event->reason.length;

  for (PlumbField field = 0; field < PLUMB_N_FIELDS; field++)
    size += event->values[field].length;

  return size;
}

static void
on_event (const PlumbEvent *event, gpointer user_data)
{
  PlumbSentinel *self = user_data;
  gsize size;

  if (measure_event (event) > MAX_EVENT_BYTES)
    self->n_unused_lines++;
  else if (self->n_events_to_pass > 0)
    self->n_events_to_pass--;
  else if (self->failure == NULL)
    {
      if (self->batch == NULL)
        self->batch = plumb_batch_begin ();
      plumb_event_write (event, self->batch);
      self->label.bookmark.n_events++;

      plumb_json_writer_get_text (self->batch, &size);
      if (size >= BATCH_BYTES)
        send_batch (self, &self->failure);
    }
}

static PlumbSlice
get_text (GBytes *lines)
{
  return (PlumbSlice){ g_bytes_get_data (lines, NULL), g_bytes_get_size (lines) };
}

static gboolean
open_reader (PlumbSentinel *self, GError **error)
{
  const PlumbBookmark *bookmark = &self->label.bookmark;
  g_autofree char *name = plumb_input_get_display_name (bookmark->path);
  g_autoptr (GBytes) beginning = plumb_follow_peek_start (self->follow, error);

  if (beginning != NULL)
    self->reader = plumb_log_reader_new (name, get_text (beginning), &self->log->options, on_event,
                                         self, NULL, error);
  self->reader_time = g_get_monotonic_time ();

  return self->reader != NULL;
}

/* The record that a file ends with goes out under that file's bookmark. */
static gboolean
end_file (PlumbSentinel *self, GError **error)
{
  if (self->reader != NULL)
    plumb_log_reader_finish (self->reader);
  g_clear_pointer (&self->reader, plumb_log_reader_free);

  self->n_events_to_pass = 0;
  return plumb_json_check (g_steal_pointer (&self->failure), error)
         && (self->batch == NULL || send_batch (self, error));
}

static void
set_bookmark (PlumbSentinel *self, PlumbFollowPosition position)
{
  self->label.bookmark.start = self->label.bookmark.end = position;
  self->label.bookmark.n_events = self->n_events_to_pass;
}

static gboolean
feed (PlumbSentinel *self, GBytes *lines, GError **error)
{
  const PlumbLogSummary *summary = plumb_log_reader_get_summary (self->reader);
  guint64 n_unknown_before = summary->n_unknown_lines;

  if (!plumb_log_reader_feed (self->reader, get_text (lines), error)
      || !plumb_json_check (g_steal_pointer (&self->failure), error))
    return FALSE;

  self->n_unused_lines += summary->n_unknown_lines - n_unknown_before;
  return TRUE;
}

static gboolean
take_lines (PlumbSentinel *self, GBytes *lines, gboolean is_start, GError **error)
{
  PlumbFollowPosition end = plumb_follow_get_position (self->follow);

  if (is_start && !(self->is_resuming && self->label.bookmark.start.offset == 0))
    {
      if (!end_file (self, error))
        return FALSE;
      set_bookmark (self, (PlumbFollowPosition){ .inode = end.inode, .time = end.time });
    }

  self->is_resuming = FALSE;
  self->label.bookmark.end = end;
  if ((self->reader == NULL && !open_reader (self, error)) || !feed (self, lines, error))
    return FALSE;

  if (plumb_log_reader_is_between_records (self->reader))
    {
      set_bookmark (self, end);
      if (end.offset < YOUNG_FILE_BYTES
          || g_get_monotonic_time () - self->reader_time > READER_LIFE_USEC)
        g_clear_pointer (&self->reader, plumb_log_reader_free);
    }

  return self->batch == NULL || send_batch (self, error);
}

/* The first file of the series whose name comes after @previous, or NULL. */
static char *
find_next_file (const PlumbSentinel *self, const char *previous)
{
  const char *next = NULL;
  char *copy;
  glob_t found = { 0 };

  glob (self->log->path, GLOB_NOSORT, NULL, &found);
  for (gsize i = 0; i < found.gl_pathc; i++)
    if (strcmp (found.gl_pathv[i], previous) > 0
        && (next == NULL || strcmp (found.gl_pathv[i], next) < 0))
      next = found.gl_pathv[i];

  copy = g_strdup (next);
  globfree (&found);
  return copy;
}

static gboolean
begin_file (PlumbSentinel *self, const char *path, GError **error)
{
  g_clear_pointer (&self->follow, plumb_follow_free);
  self->follow = plumb_follow_new (path, NULL, error);
  if (self->follow == NULL)
    return FALSE;

  g_free (self->label.bookmark.path);
  self->label.bookmark.path = g_strdup (path);
  set_bookmark (self, plumb_follow_get_position (self->follow));
  return TRUE;
}

static void
note_gap (PlumbSentinel *self)
{
  self->label.n_gaps++;
  self->has_gap_to_remark = TRUE;
  self->is_resuming = FALSE;
}

gboolean
plumb_sentinel_step (PlumbSentinel *self, gboolean *has_more, GError **error)
{
  /* Asked first, so that nothing written to this file before the next began is missed. */
  g_autofree char *next = find_next_file (self, self->label.bookmark.path);
  g_autoptr (GError) cause = NULL;
  gboolean is_start = FALSE;
  g_autoptr (GBytes) lines = plumb_follow_read (self->follow, &is_start, &cause);

  if (plumb_follow_take_gap (self->follow))
    note_gap (self);
  if (g_error_matches (cause, PLUMB_ERROR, PLUMB_ERROR_TOO_LARGE))
    {
      self->n_unused_lines++;
      return *has_more = TRUE;
    }
  if (lines == NULL)
    return plumb_json_check (g_steal_pointer (&cause), error);

  *has_more = g_bytes_get_size (lines) > 0 || next != NULL;
  if (g_bytes_get_size (lines) > 0 && !take_lines (self, lines, is_start, error))
    return FALSE;
  if (g_bytes_get_size (lines) == 0 && next != NULL
      && !(end_file (self, error) && begin_file (self, next, error)))
    return FALSE;

  return (self->label.n_gaps == 0
          && (double) ABS (g_get_real_time () - self->label.time)
                 < self->label.interval_seconds * G_USEC_PER_SEC)
         || send_batch (self, error);
}

/* Whoever can write to the stream must not be able to choose which file is read. */
static gboolean
is_own_path (const PlumbSentinel *self)
{
  const char *path = self->label.bookmark.path;

  return path != NULL
         && (g_str_equal (path, self->log->path)
             || fnmatch (self->log->path, path, FNM_PATHNAME | FNM_PERIOD) == 0);
}

/* Refuses a name that is in use for another file: the two sentinels would each restart the other's
 * log from its beginning. */
static gboolean
take_over (PlumbSentinel *self, GBytes *last, GError **error)
{
  const PlumbBatchLabel *label = &self->label;

  if (!plumb_batch_read (last, &self->label, NULL, NULL, error))
    {
      g_prefix_error (error, _ ("The last message of the log “%s”: "), self->log->name);
      return FALSE;
    }

  if ((g_str_equal (label->host, g_get_host_name ()) && is_own_path (self))
      || plumb_is_stale (label->time, label->interval_seconds))
    return TRUE;

  g_set_error (error, PLUMB_ERROR, PLUMB_ERROR_FAILED,
               _ ("A sentinel on %s has just sent another file as the log “%s”. "
                  "Each log needs a name of its own"),
               label->host, self->log->name);
  return FALSE;
}

static gboolean
begin_file_after (PlumbSentinel *self, const char *previous, GError **error)
{
  g_autofree char *path = find_next_file (self, previous);

  return begin_file (self, path != NULL ? path : self->log->path, error);
}

static gboolean
resume (PlumbSentinel *self, GError **error)
{
  const PlumbBookmark *bookmark = &self->label.bookmark;
  g_autoptr (GError) failure = NULL;

  if (!is_own_path (self))
    return begin_file_after (self, "", error);

  self->follow = plumb_follow_new (bookmark->path, &bookmark->end, &failure);
  if (g_error_matches (failure, G_IO_ERROR, G_IO_ERROR_NOT_FOUND))
    {
      note_gap (self);
      return begin_file_after (self, bookmark->path, error);
    }
  if (self->follow == NULL)
    return plumb_json_check (g_steal_pointer (&failure), error);

  if (plumb_follow_take_gap (self->follow))
    {
      note_gap (self);
      set_bookmark (self, plumb_follow_get_position (self->follow));
      return TRUE;
    }

  self->is_resuming = TRUE;
  self->n_events_to_pass = bookmark->n_events;
  plumb_follow_rewind (self->follow, &bookmark->start);
  return TRUE;
}

PlumbSentinel *
plumb_sentinel_new (const PlumbLogConfig *log,
                    double interval_seconds,
                    PlumbEventStream *stream,
                    GError **error)
{
  g_autoptr (PlumbSentinel) self = g_new0 (PlumbSentinel, 1);
  g_autoptr (GBytes) last = NULL;

  self->log = log;
  self->stream = stream;
  if (!stream->read_last (stream, log->name, &last, &self->last_number, error)
      || (last != NULL && !take_over (self, last, error)))
    return NULL;

  g_free (self->label.log);
  g_free (self->label.host);
  self->label.log = g_strdup (log->name);
  self->label.host = g_strdup (g_get_host_name ());
  self->label.interval_seconds = interval_seconds;
  self->label.n_gaps = 0;

  return resume (self, error) ? g_steal_pointer (&self) : NULL;
}

void
plumb_sentinel_free (PlumbSentinel *self)
{
  plumb_batch_label_clear (&self->label);
  g_clear_pointer (&self->follow, plumb_follow_free);
  g_clear_pointer (&self->reader, plumb_log_reader_free);
  g_clear_pointer (&self->batch, plumb_json_writer_free);
  g_clear_error (&self->failure);
  g_free (self);
}

char *
plumb_sentinel_take_remark (PlumbSentinel *self)
{
  gulong n_lines = self->n_unused_lines;

  if (self->has_gap_to_remark)
    {
      self->has_gap_to_remark = FALSE;
      return g_strdup_printf (
          _ ("%s: Lines may have been lost, because the log was rotated or truncated and no whole copy of it could be read in its folder"),
          self->log->name);
    }

  if (n_lines == 0 || g_get_monotonic_time () < self->next_remark_time)
    return NULL;

  self->n_unused_lines = 0;
  self->next_remark_time = g_get_monotonic_time () + REMARK_INTERVAL_USEC;
  return g_strdup_printf (ngettext ("%s: %lu line is of no known kind, or too long",
                                    "%s: %lu lines are of no known kind, or too long", n_lines),
                          self->log->name, n_lines);
}
