/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "jobs/logs/plumb-event.h"

/* Ten thousand years either way. */
#define MAX_TIME_USEC (G_GINT64_CONSTANT (315576000000) * G_USEC_PER_SEC)

static const char *const KIND_NAMES[] = {
  "note",        "submitted", "blocked", "closed", "local", "queued",      "started",
  "interrupted", "requeued",  "ended",   "step",   "trace", "other-trace", NULL,
};

G_STATIC_ASSERT (G_N_ELEMENTS (KIND_NAMES) == PLUMB_EVENT_OTHER_TRACE + 2);

static const char *const STOP_NAMES[] = { "untold", "preempted", "by-user", "error", NULL };

static void
write_number (PlumbJsonWriter *json, const char *key, gint64 number)
{
  if (number != 0)
    plumb_json_add_int (json, key, number);
}

static gint64
read_number (JsonObject *object, const char *key, gint64 min, gint64 max, GError **error)
{
  return json_object_has_member (object, key) ? plumb_json_get_int (object, key, min, max, error)
                                              : 0;
}

static void
write_slice (PlumbJsonWriter *json, const char *key, PlumbSlice slice)
{
  g_autofree char *text = slice.length > 0 ? plumb_slice_dup (slice) : NULL;

  if (text != NULL)
    plumb_json_add_string (json, key, text);
}

static PlumbSlice
read_slice (JsonObject *object, const char *key, GError **error)
{
  return plumb_slice_of (plumb_json_get_optional_string (object, key, error));
}

void
plumb_event_write (const PlumbEvent *self, PlumbJsonWriter *json)
{
  plumb_json_begin_object (json, NULL);
  plumb_json_add_string (json, "kind", KIND_NAMES[self->kind]);
  if (self->time != PLUMB_STEP_NO_TIME)
    plumb_json_add_int (json, "microseconds", self->time);
  write_slice (json, "job", self->job);
  write_slice (json, "alias", self->alias);
  write_slice (json, "cluster", self->cluster);
  write_slice (json, "grid_job", self->grid_job);
  if (self->is_grid_job_reused)
    plumb_json_add_boolean (json, "grid_job_reused", TRUE);
  for (PlumbField field = 0; field < PLUMB_N_FIELDS; field++)
    write_slice (json, plumb_field_get_name (field), self->values[field]);
  write_number (json, "cores", self->resources.cores);
  write_number (json, "nodes", self->resources.nodes);
  write_number (json, "gpus", self->resources.gpus);
  write_number (json, "exit_code", self->exit.code);
  write_number (json, "signal", self->exit.signal);
  write_number (json, "submit_seconds", self->submit_seconds);
  write_number (json, "start_seconds", self->start_seconds);
  write_slice (json, "node_list", self->node_list);
  write_slice (json, "reason", self->reason);
  if (self->stop != PLUMB_STOP_UNTOLD)
    plumb_json_add_string (json, "stop", STOP_NAMES[self->stop]);
  plumb_json_end_object (json);
}

gboolean
plumb_event_read (PlumbEvent *self, JsonObject *object, GError **error)
{
  GError *cause = NULL;

  g_return_val_if_fail (object != NULL, FALSE);

  self->kind = plumb_json_get_choice (object, "kind", KIND_NAMES, &cause);
  self->time = PLUMB_STEP_NO_TIME;
  if (json_object_has_member (object, "microseconds"))
    self->time = plumb_json_get_int (object, "microseconds", -MAX_TIME_USEC, MAX_TIME_USEC, &cause);
  self->job = read_slice (object, "job", &cause);
  self->alias = read_slice (object, "alias", &cause);
  self->cluster = read_slice (object, "cluster", &cause);
  self->grid_job = read_slice (object, "grid_job", &cause);
  self->is_grid_job_reused = json_object_has_member (object, "grid_job_reused")
                             && plumb_json_get_boolean (object, "grid_job_reused", &cause);
  for (PlumbField field = 0; field < PLUMB_N_FIELDS; field++)
    self->values[field] = read_slice (object, plumb_field_get_name (field), &cause);
  self->resources.cores = read_number (object, "cores", 0, G_MAXUINT32, &cause);
  self->resources.nodes = read_number (object, "nodes", 0, G_MAXUINT32, &cause);
  self->resources.gpus = read_number (object, "gpus", 0, G_MAXUINT32, &cause);
  self->exit.code = read_number (object, "exit_code", G_MININT16, G_MAXINT16, &cause);
  self->exit.signal = read_number (object, "signal", 0, G_MAXUINT16, &cause);
  self->submit_seconds = read_number (object, "submit_seconds", 0, G_MAXUINT32, &cause);
  self->start_seconds = read_number (object, "start_seconds", 0, G_MAXUINT32, &cause);
  self->node_list = read_slice (object, "node_list", &cause);
  self->reason = read_slice (object, "reason", &cause);
  self->stop = json_object_has_member (object, "stop")
                   ? plumb_json_get_choice (object, "stop", STOP_NAMES, &cause)
                   : PLUMB_STOP_UNTOLD;

  return plumb_json_check (cause, error);
}
