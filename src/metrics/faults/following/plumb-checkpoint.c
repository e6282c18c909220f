/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "metrics/faults/following/plumb-checkpoint.h"

#include <gio/gio.h>
#include <glib/gi18n.h>
#include <string.h>

#include "base/plumb-error.h"
#include "io/plumb-output.h"

#define VERSION_KEY "plumbline_following"
#define VERSION 1

static PlumbCheckpoint *
parse (GBytes *bytes, GError **error)
{
  g_autoptr (PlumbCheckpoint) self = g_new0 (PlumbCheckpoint, 1);
  gsize size, line_size;
  const char *text = g_bytes_get_data (bytes, &size);
  const char *end = memchr (text, '\n', size);
  GError *failure = NULL;

  line_size = end != NULL ? (gsize) (end + 1 - text) : size;
  self->root = plumb_json_parse (text, line_size, &failure);
  plumb_json_get_int (self->root, VERSION_KEY, VERSION, VERSION, &failure);
  self->place = plumb_json_get_object (self->root, "place", &failure);
  self->follower = plumb_json_get_object (self->root, "follower", &failure);
  self->alerts = plumb_json_get_array (self->root, "alerts", &failure);
  self->time_seconds = plumb_json_get_double (self->root, "time", &failure);
  self->tracker = g_bytes_new_from_bytes (bytes, line_size, size - line_size);

  return plumb_json_check (failure, error) ? g_steal_pointer (&self) : NULL;
}

PlumbCheckpoint *
plumb_checkpoint_read (const char *path, GError **error)
{
  g_autoptr (GFile) file = g_file_new_for_path (path);
  g_autoptr (GError) failure = NULL;
  g_autoptr (GBytes) bytes = g_file_load_bytes (file, NULL, NULL, &failure);
  g_autofree char *name = g_filename_display_name (path);
  PlumbCheckpoint *self;

  if (bytes == NULL && !g_error_matches (failure, G_IO_ERROR, G_IO_ERROR_NOT_FOUND))
    g_propagate_error (error, g_steal_pointer (&failure));
  if (bytes == NULL || g_bytes_get_size (bytes) == 0)
    return NULL;

  self = parse (bytes, NULL);
  if (self == NULL)
    g_set_error (error, PLUMB_ERROR, PLUMB_ERROR_INVALID,
                 _ ("“%s” is not a state that this release saved while following. Name another "
                    "file, or remove it to start afresh"),
                 name);

  return self;
}

void
plumb_checkpoint_free (PlumbCheckpoint *self)
{
  g_clear_pointer (&self->root, json_object_unref);
  g_clear_pointer (&self->tracker, g_bytes_unref);
  g_free (self);
}

gboolean
plumb_checkpoint_write (const char *path,
                        PlumbFileTag *tag,
                        const PlumbFeed *feed,
                        const PlumbFollower *follower,
                        PlumbOutbox *outbox,
                        GError **error)
{
  g_autoptr (PlumbJsonWriter) json = plumb_json_writer_new ();
  g_autoptr (PlumbOutput) output = plumb_output_open (path, tag, error);
  g_autoptr (GBytes) tracker = plumb_tracker_save (plumb_follower_get_tracker (follower));
  const char *text;
  gsize length;

  if (output == NULL)
    return FALSE;

  plumb_json_begin_object (json, NULL);
  plumb_json_add_int (json, VERSION_KEY, VERSION);
  plumb_json_add_double (json, "time", plumb_follower_get_time (follower));
  plumb_json_begin_object (json, "place");
  plumb_feed_save_place (feed, json);
  plumb_json_end_object (json);
  plumb_json_begin_object (json, "follower");
  plumb_follower_save (follower, json);
  plumb_json_end_object (json);
  plumb_outbox_save (outbox, json, "alerts");
  plumb_json_end_object (json);
  text = plumb_json_writer_get_text (json, &length);

  return plumb_output_write (output, text, length, error)
         && plumb_output_write (output, "\n", 1, error)
         && plumb_output_write (output, g_bytes_get_data (tracker, NULL),
                                g_bytes_get_size (tracker), error)
         && plumb_output_commit (output, error);
}
