/* SPDX-License-Identifier: GPL-3.0-or-later */

/* A log is read as it comes and may be followed, which PlumbJsonCursor cannot do. */

#include "config.h"

#include "jobs/logs/readers/plumb-log-json.h"

#include <yajl/yajl_parse.h>

#include "io/plumb-json-reader.h"

struct _PlumbLogJson
{
  yajl_handle parser;
  const PlumbLogJsonHandler *handler;
  gpointer user_data;
  GString *path;
  gsize path_lengths[PLUMB_JSON_MAX_DEPTH]; /* Of each open object. */
  guint depth;
  guint n_arrays;
};

static int
on_number (void *data, const char *text, size_t length)
{
  const PlumbLogJson *self = data;

  self->handler->value ((PlumbSlice){ self->path->str, self->path->len },
                        (PlumbSlice){ text, length }, self->user_data);
  return TRUE;
}

static int
on_string (void *data, const unsigned char *text, size_t length)
{
  return on_number (data, (const char *) text, length);
}

static int
on_boolean (void *data, int value)
{
  return value ? on_number (data, "true", 4) : on_number (data, "false", 5);
}

static int
on_object_start (void *data)
{
  PlumbLogJson *self = data;

  if (self->depth + self->n_arrays == PLUMB_JSON_MAX_DEPTH)
    return FALSE;

  self->path_lengths[self->depth++] = self->path->len;
  return TRUE;
}

static int
on_key (void *data, const unsigned char *key, size_t length)
{
  PlumbLogJson *self = data;

  g_string_truncate (self->path, self->path_lengths[self->depth - 1]);
  if (self->depth > 1)
    g_string_append_c (self->path, '/');
  g_string_append_len (self->path, (const char *) key, (gssize) length);
  return TRUE;
}

static int
on_object_end (void *data)
{
  PlumbLogJson *self = data;

  g_string_truncate (self->path, self->path_lengths[--self->depth]);
  self->handler->object_end ((PlumbSlice){ self->path->str, self->path->len }, self->user_data);
  return TRUE;
}

static int
on_array_start (void *data)
{
  PlumbLogJson *self = data;

  return self->depth + self->n_arrays++ < PLUMB_JSON_MAX_DEPTH;
}

static int
on_array_end (void *data)
{
  ((PlumbLogJson *) data)->n_arrays--;
  return TRUE;
}

static void
start_afresh (PlumbLogJson *self)
{
  static const yajl_callbacks callbacks = {
    .yajl_boolean = on_boolean,
    .yajl_number = on_number,
    .yajl_string = on_string,
    .yajl_start_map = on_object_start,
    .yajl_map_key = on_key,
    .yajl_end_map = on_object_end,
    .yajl_start_array = on_array_start,
    .yajl_end_array = on_array_end,
  };

  g_clear_pointer (&self->parser, yajl_free);
  g_string_truncate (self->path, 0);
  self->depth = self->n_arrays = 0;
  self->parser = yajl_alloc (&callbacks, NULL, self);
  yajl_config (self->parser, yajl_allow_multiple_values, TRUE);
  yajl_config (self->parser, yajl_dont_validate_strings, TRUE);
}

PlumbLogJson *
plumb_log_json_new (const PlumbLogJsonHandler *handler, gpointer user_data)
{
  PlumbLogJson *self = g_new (PlumbLogJson, 1);

  *self = (PlumbLogJson){ NULL, handler, user_data, g_string_new (NULL) };
  start_afresh (self);
  return self;
}

void
plumb_log_json_free (PlumbLogJson *self)
{
  yajl_free (self->parser);
  g_string_free (self->path, TRUE);
  g_free (self);
}

gboolean
plumb_log_json_feed (PlumbLogJson *self, PlumbSlice text)
{
  if (yajl_parse (self->parser, (const guchar *) text.data, text.length) == yajl_status_ok)
    return TRUE;

  start_afresh (self);
  return FALSE;
}

gboolean
plumb_log_json_is_inside_object (const PlumbLogJson *self)
{
  return self->depth > 0;
}
