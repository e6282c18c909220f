/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "project/logs/plumb-logs.h"

#include <archive.h>
#include <archive_entry.h>
#include <glib/gi18n.h>
#include <glib/gstdio.h>

#include "base/plumb-error.h"
#include "jobs/logs/plumb-collector.h"

#define MIN_PACKED_BYTES (64 << 10)
#define PIECE_BYTES (4 << 20)

typedef struct archive Archive;
typedef struct archive_entry ArchiveEntry;

G_DEFINE_AUTOPTR_CLEANUP_FUNC (Archive, archive_write_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC (ArchiveEntry, archive_entry_free)

static void
clear_log (gpointer data)
{
  PlumbLog *self = data;

  g_free (self->name);
  g_bytes_unref (self->packed);
  plumb_log_options_clear (&self->options);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (PlumbLog, clear_log)

static void
append_log (PlumbLogs *self, const PlumbLog *log)
{
  PlumbLog copy = { g_strdup (log->name), g_bytes_ref (log->packed) };

  plumb_log_options_copy (&copy.options, &log->options);
  g_array_append_val (self->logs, copy);
}

PlumbLogs *
plumb_logs_copy (const PlumbLogs *source)
{
  PlumbLogs *self = g_atomic_rc_box_new (PlumbLogs);

  self->logs = g_array_new (FALSE, FALSE, sizeof (PlumbLog));
  g_array_set_clear_func (self->logs, clear_log);
  for (guint i = 0; i < plumb_logs_get_length (source); i++)
    append_log (self, plumb_logs_get (source, i));

  return self;
}

PlumbLogs *
plumb_logs_ref (const PlumbLogs *self)
{
  return g_atomic_rc_box_acquire ((PlumbLogs *) self);
}

static void
clear_logs (gpointer data)
{
  g_array_unref (((PlumbLogs *) data)->logs);
}

void
plumb_logs_unref (PlumbLogs *self)
{
  g_atomic_rc_box_release_full (self, clear_logs);
}

guint
plumb_logs_get_length (const PlumbLogs *self)
{
  return self != NULL ? self->logs->len : 0;
}

PlumbLog *
plumb_logs_get (const PlumbLogs *self, guint index)
{
  g_assert (index < self->logs->len);

  return &g_array_index (self->logs, PlumbLog, index);
}

guint
plumb_logs_add (PlumbLogs *self, const PlumbLog *log)
{
  for (guint i = 0; i < self->logs->len; i++)
    if (g_bytes_equal (plumb_logs_get (self, i)->packed, log->packed))
      return i;

  append_log (self, log);
  return self->logs->len - 1;
}

static la_ssize_t
append_packed (Archive *archive, void *user_data, const void *data, size_t size)
{
  g_byte_array_append (user_data, data, (guint) size);
  return (la_ssize_t) size;
}

static GBytes *
pack (const PlumbInput *input, const PlumbMonitor *monitor, GError **error)
{
  g_autoptr (GByteArray) packed = g_byte_array_new ();
  g_autoptr (Archive) archive = archive_write_new ();
  g_autoptr (ArchiveEntry) entry = archive_entry_new ();
  gsize size;
  const char *data = g_bytes_get_data (input->bytes, &size);
  gboolean is_sound;

  archive_entry_set_filetype (entry, AE_IFREG);
  is_sound = archive_write_add_filter_zstd (archive) == ARCHIVE_OK
             && archive_write_set_format_raw (archive) == ARCHIVE_OK
             && archive_write_set_bytes_per_block (archive, 0) == ARCHIVE_OK
             && archive_write_open (archive, packed, NULL, append_packed, NULL) == ARCHIVE_OK
             && archive_write_header (archive, entry) == ARCHIVE_OK;

  for (gsize at = 0; is_sound && at < size; at += PIECE_BYTES)
    {
      if (!plumb_monitor_step (monitor, _ ("Storing logs"), (double) at / (double) size, error))
        return NULL;

      is_sound = archive_write_data (archive, data + at, MIN (PIECE_BYTES, size - at)) >= 0;
      plumb_input_release (input, data + at, MIN (PIECE_BYTES, size - at));
    }

  if (!is_sound || archive_write_close (archive) != ARCHIVE_OK)
    {
      g_set_error (error, PLUMB_ERROR, PLUMB_ERROR_FAILED, "%s: %s", input->name,
                   archive_error_string (archive));
      return NULL;
    }

  return g_byte_array_free_to_bytes (g_steal_pointer (&packed));
}

static gboolean
load_file (PlumbLogs *self, const char *path, const PlumbMonitor *monitor, GError **error)
{
  g_autoptr (PlumbInput) input = plumb_input_open (path, monitor, error);
  g_auto (PlumbLog) log = { g_filename_display_basename (path) };
  GStatBuf status;

  if (input == NULL)
    return FALSE;

  if (g_bytes_get_size (input->bytes) > PLUMB_INPUT_MAX_UNPACKED_BYTES)
    {
      g_set_error (error, PLUMB_ERROR, PLUMB_ERROR_TOO_LARGE,
                   _ ("%s: A project holds logs of up to %u GiB each"), input->name,
                   (guint) (PLUMB_INPUT_MAX_UNPACKED_BYTES >> 30));
      return FALSE;
    }

  log.options.written_seconds =
      g_stat (path, &status) == 0 ? status.st_mtime : g_get_real_time () / G_USEC_PER_SEC;
  log.packed = g_bytes_get_size (input->bytes) < MIN_PACKED_BYTES ? g_bytes_ref (input->bytes)
                                                                  : pack (input, monitor, error);
  if (log.packed != NULL)
    plumb_logs_add (self, &log);
  return log.packed != NULL;
}

PlumbLogs *
plumb_logs_load (const char *const *paths, const PlumbMonitor *monitor, GError **error)
{
  g_autoptr (PlumbLogs) self = plumb_logs_copy (NULL);

  for (; *paths != NULL; paths++)
    if (!load_file (self, *paths, monitor, error))
      return NULL;

  return g_steal_pointer (&self);
}

PlumbInput *
plumb_log_open (const PlumbLog *self, const PlumbMonitor *monitor, GError **error)
{
  return plumb_input_new_for_bytes (self->name, self->packed, monitor, error);
}

PlumbJobs *
plumb_logs_read_jobs (const PlumbLogs *self, const PlumbMonitor *monitor, GError **error)
{
  g_autoptr (PlumbCollector) collector = plumb_collector_new ();

  for (guint i = 0; i < self->logs->len; i++)
    {
      const PlumbLog *log = plumb_logs_get (self, i);
      g_autoptr (PlumbInput) input = plumb_log_open (log, monitor, error);

      if (input == NULL || !plumb_collector_read (collector, input, &log->options, monitor, error))
        return NULL;
    }

  return plumb_collector_join (collector, monitor, error);
}
