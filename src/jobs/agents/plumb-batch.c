/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "jobs/agents/plumb-batch.h"

#include <glib/gi18n.h>

#include "base/plumb-error.h"
#include "jobs/agents/plumb-server.h"

#define VERSION 1

void
plumb_batch_label_clear (PlumbBatchLabel *self)
{
  g_clear_pointer (&self->log, g_free);
  g_clear_pointer (&self->host, g_free);
  g_clear_pointer (&self->bookmark.path, g_free);
}

PlumbJsonWriter *
plumb_batch_begin (void)
{
  PlumbJsonWriter *json = plumb_json_writer_new ();

  plumb_json_begin_object (json, NULL);
  plumb_json_add_int (json, "version", VERSION);
  plumb_json_begin_array (json, "events");
  return json;
}

/* As text, since JSON's numbers do not hold 64 bits. */
static void
write_position (PlumbJsonWriter *json, const char *key, const PlumbFollowPosition *position)
{
  g_autofree char *text =
      g_strdup_printf ("%" G_GUINT64_FORMAT " %" G_GUINT64_FORMAT " %" G_GUINT64_FORMAT,
                       position->inode, position->offset, position->fingerprint);

  plumb_json_add_string (json, key, text);
}

static PlumbFollowPosition
read_position (JsonObject *object, const char *key, GError **error)
{
  const char *text = plumb_json_get_string (object, key, error);
  PlumbFollowPosition position = { 0 };
  char *rest;

  position.inode = g_ascii_strtoull (text, &rest, 10);
  position.offset = g_ascii_strtoull (rest, &rest, 10);
  position.fingerprint = g_ascii_strtoull (rest, &rest, 10);
  plumb_json_expect (*rest == '\0', key, error);
  return position;
}

GBytes *
plumb_batch_end (PlumbJsonWriter *json, const PlumbBatchLabel *label)
{
  g_autofree char *path = g_uri_escape_string (label->bookmark.path, "/", TRUE);
  const char *text;
  gsize length;

  plumb_json_end_array (json);
  plumb_json_add_string (json, "log", label->log);
  plumb_json_add_string (json, "host", label->host);
  plumb_json_add_int (json, "microseconds", label->time);
  plumb_json_add_double (json, "interval", label->interval_seconds);
  plumb_json_add_string (json, "path", path);
  write_position (json, "start", &label->bookmark.start);
  write_position (json, "end", &label->bookmark.end);
  plumb_json_add_int (json, "sent", (gint64) label->bookmark.n_events);
  plumb_json_add_int (json, "modified", label->bookmark.end.time);
  plumb_json_add_int (json, "gaps", label->n_gaps);
  plumb_json_end_object (json);

  text = plumb_json_writer_get_text (json, &length);
  return g_bytes_new (text, length);
}

static void
read_label (JsonObject *object, PlumbBatchLabel *label, GError **error)
{
  if (plumb_json_get_int (object, "version", 1, G_MAXINT, error) > VERSION)
    g_set_error_literal (error, PLUMB_ERROR, PLUMB_ERROR_NEWER_VERSION,
                         _ ("A newer release of Plumbline sent these events"));

  label->log = g_strdup (plumb_json_get_string (object, "log", error));
  plumb_json_expect (plumb_name_check (label->log, NULL), "log", error);
  label->host = g_strdup (plumb_json_get_string (object, "host", error));
  label->time = plumb_json_get_int (object, "microseconds", 0, G_MAXINT64, error);
  label->interval_seconds = plumb_json_get_double (object, "interval", error);
  label->bookmark.path =
      g_uri_unescape_string (plumb_json_get_string (object, "path", error), NULL);
  label->bookmark.start = read_position (object, "start", error);
  label->bookmark.end = read_position (object, "end", error);
  label->bookmark.n_events = plumb_json_get_int (object, "sent", 0, G_MAXINT64, error);

  /* The first release wrote neither. */
  label->bookmark.end.time = plumb_json_get_int (object, "modified", 0, G_MAXINT64, NULL);
  label->n_gaps = plumb_json_get_int (object, "gaps", 0, G_MAXINT, NULL);
}

gboolean
plumb_batch_read (GBytes *batch,
                  PlumbBatchLabel *label,
                  PlumbEventFunc func,
                  gpointer user_data,
                  GError **error)
{
  g_autoptr (JsonObject) object =
      plumb_json_parse (g_bytes_get_data (batch, NULL), g_bytes_get_size (batch), error);
  GError *failure = NULL;
  JsonArray *events;

  if (object == NULL)
    return FALSE;

  read_label (object, label, &failure);
  events = plumb_json_get_array (object, "events", &failure);
  for (guint i = 0; func != NULL && failure == NULL && i < plumb_json_get_length (events); i++)
    {
      JsonObject *item = plumb_json_object_at (events, i, &failure);
      PlumbEvent event;

      if (item != NULL && plumb_event_read (&event, item, &failure))
        func (&event, user_data);
    }

  return plumb_json_check (failure, error);
}
