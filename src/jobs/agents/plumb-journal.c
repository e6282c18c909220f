/* SPDX-License-Identifier: GPL-3.0-or-later */

/* The event stream of agents in one process. Batches are appended to segments, which are files
 * named after the Unix time of their start, and go a segment at a time. Each batch has a line
 * "LOG SIZE" before it. One that a crash cut short is removed, and its sentinel sends it again. */

#include "config.h"

#include <errno.h>
#include <fcntl.h>
#include <gio/gio.h>
#include <glib/gi18n.h>
#include <glib/gstdio.h>
#include <sys/file.h>
#include <sys/mman.h>
#include <sys/uio.h>
#include <unistd.h>

#include "base/plumb-error.h"
#include "jobs/agents/plumb-event-stream.h"
#include "jobs/logs/plumb-slice.h"

#define SEGMENTS_PER_WINDOW 8
#define SUFFIX ".batches"
#define MAX_HEADER_BYTES (PLUMB_NAME_MAX_LENGTH + 16)

typedef struct
{
  char *path;
  int fd;
  gint64 start_seconds;
  gint64 size;
  guint n_batches;
} Segment;

typedef struct
{
  int fd;
  guint32 size;
  gint64 offset;
} Place;

typedef struct
{
  PlumbEventStream parent;
  char *folder;
  int lock_fd;
  double window_seconds;
  gboolean is_preview;
  GQueue segments;
  GArray *places;
  guint64 first_number;
  GHashTable *last_numbers; /* By log. */
} Journal;

static gboolean
fail (const Journal *self, GError **error)
{
  int code = errno;
  g_autofree char *name = g_filename_display_name (self->folder);

  g_set_error (error, G_IO_ERROR, g_io_error_from_errno (code), _ ("Cannot keep events in %s: %s"),
               name, g_strerror (code));
  return FALSE;
}

static void
free_segment (gpointer data)
{
  Segment *segment = data;

  close (segment->fd);
  g_free (segment->path);
  g_free (segment);
}

/* Returns NULL, and leaves errno alone, if @fd is not valid. */
static Segment *
add_segment (Journal *self, const char *path, int fd, gint64 start_seconds)
{
  if (fd < 0)
    return NULL;

  g_queue_push_tail (&self->segments, g_memdup2 (&(Segment){ g_strdup (path), fd, start_seconds },
                                                 sizeof (Segment)));
  return g_queue_peek_tail (&self->segments);
}

static guint64
add_place (Journal *self, Segment *segment, PlumbSlice log, gsize header_size, gsize size)
{
  Place place = { segment->fd, size, segment->size + (gint64) header_size };
  guint64 number = self->first_number + self->places->len;

  g_array_append_val (self->places, place);
  g_hash_table_insert (self->last_numbers, plumb_slice_dup (log),
                       g_memdup2 (&number, sizeof number));
  segment->size = place.offset + place.size;
  segment->n_batches++;

  return number;
}

static void
index_segment (Journal *self, Segment *segment)
{
  gint64 file_size = lseek (segment->fd, 0, SEEK_END);
  char header[MAX_HEADER_BYTES];
  gssize n_read;

  while ((n_read = pread (segment->fd, header, sizeof header, segment->size)) > 0)
    {
      PlumbSlice rest = { header, n_read };
      PlumbSlice log = plumb_slice_cut (&rest, ' ');
      gint64 size;

      if (!plumb_slice_scan (&rest, "#\n", &size)
          || size > file_size - segment->size - (rest.data - header))
        return;
      add_place (self, segment, log, rest.data - header, size);
    }
}

static int
compare_names (gconstpointer a, gconstpointer b)
{
  return strcmp (*(const char *const *) a, *(const char *const *) b);
}

static gboolean
load_segments (Journal *self, GError **error)
{
  g_autoptr (GDir) dir = g_dir_open (self->folder, 0, NULL);
  g_autoptr (GPtrArray) names = g_ptr_array_new_with_free_func (g_free);
  const char *name;

  while (dir != NULL && (name = g_dir_read_name (dir)) != NULL)
    if (g_str_has_suffix (name, SUFFIX))
      g_ptr_array_add (names, g_strdup (name));
  g_ptr_array_sort (names, compare_names);

  for (guint i = 0; i < names->len; i++)
    {
      g_autofree char *path = g_build_filename (self->folder, names->pdata[i], NULL);
      Segment *segment =
          add_segment (self, path, open (path, (self->is_preview ? O_RDONLY : O_RDWR) | O_CLOEXEC),
                       g_ascii_strtoll (names->pdata[i], NULL, 10));

      if (segment == NULL)
        return fail (self, error);

      index_segment (self, segment);
      if (!self->is_preview && ftruncate (segment->fd, segment->size) != 0)
        return fail (self, error);
    }

  return TRUE;
}

static void
expire (Journal *self)
{
  double limit_seconds = (double) g_get_real_time () / G_USEC_PER_SEC
                         - self->window_seconds * (1 + 1.0 / SEGMENTS_PER_WINDOW);
  Segment *segment;

  while ((segment = g_queue_peek_head (&self->segments)) != NULL
         && (double) segment->start_seconds < limit_seconds)
    {
      if (!self->is_preview)
        g_unlink (segment->path);
      g_array_remove_range (self->places, 0, segment->n_batches);
      self->first_number += segment->n_batches;
      free_segment (g_queue_pop_head (&self->segments));
    }
}

/* A preview adds its batches to a file that has no name. */
static Segment *
get_open_segment (Journal *self)
{
  Segment *last = g_queue_peek_tail (&self->segments);
  gint64 now_seconds = g_get_real_time () / G_USEC_PER_SEC;
  g_autofree char *path =
      g_strdup_printf ("%s/%012" G_GINT64_FORMAT SUFFIX, self->folder, now_seconds);

  if (self->is_preview)
    return last != NULL && last->path == NULL
               ? last
               : add_segment (self, NULL, memfd_create ("preview", MFD_CLOEXEC), now_seconds);

  if (last != NULL
      && (double) (now_seconds - last->start_seconds) < self->window_seconds / SEGMENTS_PER_WINDOW)
    return last;

  return add_segment (self, path, open (path, O_RDWR | O_CREAT | O_EXCL | O_CLOEXEC, 0600),
                      now_seconds);
}

/* The lock lets no other writer in, so @number cannot be out of date. */
static gboolean
append_batch (PlumbEventStream *stream,
              const char *log,
              GBytes *batch,
              guint64 *number,
              GError **error)
{
  Journal *self = (Journal *) stream;
  Segment *segment = get_open_segment (self);
  gsize size = g_bytes_get_size (batch);
  g_autofree char *header = g_strdup_printf ("%s %zu\n", log, size);
  struct iovec parts[] = { { header, strlen (header) },
                           { (gpointer) g_bytes_get_data (batch, NULL), size } };

  if (segment == NULL)
    return fail (self, error);

  /* A short write gives no reason. */
  errno = ENOSPC;
  if (ftruncate (segment->fd, segment->size) != 0
      || pwritev (segment->fd, parts, 2, segment->size) != (gssize) (strlen (header) + size)
      || fdatasync (segment->fd) != 0)
    return fail (self, error);

  *number = add_place (self, segment, plumb_slice_of (log), strlen (header), size);
  return TRUE;
}

static gboolean
read_batch (PlumbEventStream *stream, guint64 number, GBytes **batch, GError **error)
{
  Journal *self = (Journal *) stream;
  g_autofree char *data = NULL;
  const Place *place;

  if (number < self->first_number)
    return TRUE;

  place = &g_array_index (self->places, Place, number - self->first_number);
  data = g_malloc (place->size);
  if (pread (place->fd, data, place->size, place->offset) != (gssize) place->size)
    return fail (self, error);

  *batch = g_bytes_new_take (g_steal_pointer (&data), place->size);
  return TRUE;
}

static gboolean
read_last_batch (PlumbEventStream *stream,
                 const char *log,
                 GBytes **batch,
                 guint64 *number,
                 GError **error)
{
  const guint64 *last = g_hash_table_lookup (((Journal *) stream)->last_numbers, log);

  *number = last != NULL ? *last : 0;
  return read_batch (stream, *number, batch, error);
}

static gboolean
get_range (PlumbEventStream *stream, guint64 *first, guint64 *last, GError **error)
{
  Journal *self = (Journal *) stream;

  expire (self);
  *first = self->first_number;
  *last = self->first_number + self->places->len - 1;
  return TRUE;
}

static void
free_journal (PlumbEventStream *stream)
{
  Journal *self = (Journal *) stream;

  if (self->lock_fd >= 0)
    close (self->lock_fd);
  g_queue_clear_full (&self->segments, free_segment);
  g_array_unref (self->places);
  g_hash_table_unref (self->last_numbers);
  g_free (self->folder);
  g_free (self);
}

static gboolean
lock_folder (Journal *self, GError **error)
{
  if (g_mkdir_with_parents (self->folder, 0700) != 0
      || (self->lock_fd = open (self->folder, O_RDONLY | O_CLOEXEC)) < 0)
    return fail (self, error);
  if (flock (self->lock_fd, LOCK_EX | LOCK_NB) == 0)
    return TRUE;

  g_set_error_literal (error, PLUMB_ERROR, PLUMB_ERROR_FAILED,
                       _ ("Another manager is using the same state folder"));
  return FALSE;
}

PlumbEventStream *
plumb_journal_open (const char *folder, double window_seconds, PlumbStreamUse use, GError **error)
{
  Journal *self = g_new0 (Journal, 1);
  g_autoptr (PlumbEventStream) stream = &self->parent;

  *stream =
      (PlumbEventStream){ append_batch, read_batch, read_last_batch, get_range, free_journal };
  self->folder = g_strdup (folder);
  self->lock_fd = -1;
  self->window_seconds = window_seconds;
  self->is_preview = use == PLUMB_STREAM_PREVIEW;
  self->places = g_array_new (FALSE, FALSE, sizeof (Place));
  self->first_number = 1;
  self->last_numbers = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free);

  if ((!self->is_preview && !lock_folder (self, error)) || !load_segments (self, error))
    return NULL;

  expire (self);
  return g_steal_pointer (&stream);
}
