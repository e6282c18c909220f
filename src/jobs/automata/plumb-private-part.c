/* SPDX-License-Identifier: GPL-3.0-or-later */

/* A path is a string of symbol numbers and the waits are one string of Base64, since json-glib
 * takes about a hundred bytes for each element of an array. The waits have one byte for each step
 * of each job, path by path: the bucket of the time since the last step that has a time. The
 * places have the same order, and say where in its bucket each wait lies.
 *
 * A path's string starts with < if its head is cut, and then with > if its tail is. */

#include "config.h"

#include "jobs/automata/plumb-private-part.h"

#include <glib/gi18n.h>
#include <math.h>

#include "base/plumb-error.h"
#include "jobs/automata/plumb-waits.h"

#include "jobs/logs/plumb-public-names.h"

static void
append_number (GString *text, guint32 number)
{
  if (number >= 10)
    append_number (text, number / 10);
  g_string_append_c (text, (char) ('0' + number % 10));
}

static void
write_paths (const PlumbTraces *traces, PlumbJsonWriter *json)
{
  g_autoptr (GString) text = g_string_new (NULL);

  plumb_json_begin_array (json, "paths");
  for (guint32 i = 0; i < plumb_traces_get_n_distinct (traces); i++)
    {
      const PlumbTrace *trace = plumb_traces_get_distinct (traces, i);

      if (!plumb_trace_is_example (trace))
        continue;

      g_string_assign (text, trace->flags & PLUMB_TRACE_CUT_HEAD ? "<" : "");
      g_string_append (text, trace->flags & PLUMB_TRACE_CUT_TAIL ? ">" : "");
      append_number (text, trace->count);
      for (guint32 step = 0; step < trace->length; step++)
        append_number (g_string_append_c (text, ' '), trace->symbols[step]);
      plumb_json_add_string (json, NULL, text->str);
    }
  plumb_json_end_array (json);
}

static void
encode_waits (const gint64 *times, guint32 length, guint8 *waits, guint8 *places)
{
  gint64 last = PLUMB_STEP_NO_TIME;

  for (guint32 step = 0; times != NULL && step < length; step++)
    if (times[step] != PLUMB_STEP_NO_TIME && times[step] >= last)
      {
        double seconds = fmax (plumb_step_times_subtract (times[step], last), 0);

        waits[step] = plumb_wait_from_seconds (seconds);
        places[step] = (guint8) plumb_wait_get_place (seconds);
        last = times[step];
      }
}

static gboolean
has_times (const PlumbTraces *traces)
{
  for (guint32 job = 0; job < plumb_traces_get_n_jobs (traces); job++)
    if (plumb_traces_get_job_times (traces, job) != NULL)
      return TRUE;

  return FALSE;
}

static void
write_bytes (const char *key, const guint8 *bytes, gsize size, PlumbJsonWriter *json)
{
  g_autofree char *text = g_base64_encode (bytes, size);

  plumb_json_add_string (json, key, text);
}

static void
write_waits (const PlumbTraces *traces, PlumbJsonWriter *json)
{
  g_autofree gsize *offsets = g_new0 (gsize, plumb_traces_get_n_distinct (traces));
  g_autofree guint8 *waits = NULL;
  g_autofree guint8 *places = NULL;
  gsize size = 0;

  for (guint32 i = 0; i < plumb_traces_get_n_distinct (traces); i++)
    {
      const PlumbTrace *trace = plumb_traces_get_distinct (traces, i);

      offsets[i] = size;
      size += plumb_trace_is_example (trace) ? (gsize) trace->count * trace->length : 0;
    }

  waits = g_malloc0 (size + 1);
  places = g_malloc0 (size + 1);
  for (guint32 job = 0; job < plumb_traces_get_n_jobs (traces); job++)
    {
      guint32 index = plumb_traces_get_job_trace (traces, job);
      const PlumbTrace *trace = plumb_traces_get_distinct (traces, index);

      if (!plumb_trace_is_example (trace))
        continue;

      encode_waits (plumb_traces_get_job_times (traces, job), trace->length, waits + offsets[index],
                    places + offsets[index]);
      offsets[index] += trace->length;
    }

  write_bytes ("waits", waits, size, json);
  write_bytes ("places", places, size, json);
}

static void
write_public_names (const PlumbTraces *traces, PlumbJsonWriter *json)
{
  GHashTable *names = plumb_traces_get_public_names (traces);

  if (names == NULL)
    return;

  plumb_json_begin_array (json, "public");
  for (guint32 symbol = 0; symbol < plumb_traces_get_n_symbols (traces); symbol++)
    if (g_hash_table_contains (names, plumb_traces_get_symbol (traces, symbol)))
      plumb_json_add_string (json, NULL, plumb_traces_get_symbol (traces, symbol));
  plumb_json_end_array (json);
}

void
plumb_private_part_write (const PlumbTraces *traces, PlumbJsonWriter *json)
{
  plumb_json_begin_array (json, "symbols");
  for (guint32 symbol = 0; symbol < plumb_traces_get_n_symbols (traces); symbol++)
    {
      plumb_json_begin_array (json, NULL);
      plumb_json_add_string (json, NULL,
                             plumb_field_get_name (plumb_traces_get_field (traces, symbol)));
      plumb_json_add_string (json, NULL, plumb_traces_get_symbol (traces, symbol));
      plumb_json_end_array (json);
    }
  plumb_json_end_array (json);

  write_public_names (traces, json);
  write_paths (traces, json);
  if (has_times (traces))
    write_waits (traces, json);
  else
    plumb_json_add_string (json, "waits", NULL);
}

typedef struct
{
  PlumbTracesBuilder *builder;
  GArray *symbols; /* The builder's number for each of the file's. */
  GArray *path;
  guint64 n_jobs;      /* With those of the model's earlier parts. */
  const guint8 *waits; /* Those not read yet, or NULL if the file has none. */
  gsize n_waits;
  const guint8 *places; /* As many, or NULL. */
} Reading;

static void
read_symbols (Reading *self, JsonArray *symbols, GError **error)
{
  for (guint i = 0; i < plumb_json_get_length (symbols) && *error == NULL; i++)
    {
      JsonArray *pair = plumb_json_array_at (symbols, i, error);
      const char *name = plumb_json_string_at (pair, 0, error);
      const char *text = plumb_json_string_at (pair, 1, error);
      PlumbField field;
      guint32 symbol;

      if (*error != NULL)
        return;

      /* A field of a later release stays private. */
      if (!plumb_field_from_name (name, &field))
        field = PLUMB_FIELD_OTHER;
      symbol = plumb_traces_builder_intern (self->builder, field, text, -1);
      g_array_append_val (self->symbols, symbol);
    }
}

static void
read_public_names (Reading *self, JsonArray *symbols, GError **error)
{
  g_autoptr (GHashTable) names = plumb_public_names_new ();

  for (guint i = 0; i < plumb_json_get_length (symbols) && *error == NULL; i++)
    g_hash_table_add (names, g_strdup (plumb_json_string_at (symbols, i, error)));
  plumb_traces_builder_set_public_names (self->builder, names);
}

static gboolean
parse_number (const char **text, guint32 limit, guint32 *number)
{
  const char *start = *text;
  guint64 value = 0;

  for (; g_ascii_isdigit (**text) && value < limit; ++*text)
    value = value * 10 + (**text - '0');

  *number = value;
  return *text > start && value < limit;
}

static guint32
add_job (Reading *self, PlumbTraceFlags flags)
{
  gint64 now = 0;

  for (guint step = 0; step < self->path->len; step++)
    {
      guint8 wait = self->waits != NULL ? *self->waits++ : PLUMB_WAIT_UNKNOWN;
      gint8 place = (gint8) (self->places != NULL ? *self->places++ : 0);
      gboolean has_time = wait != PLUMB_WAIT_UNKNOWN && wait < PLUMB_N_WAITS;

      if (has_time && now < G_MAXINT64 / 2)
        now += (gint64) (plumb_wait_to_seconds (wait, place) * G_USEC_PER_SEC);
      plumb_traces_builder_add_step (self->builder, g_array_index (self->path, guint32, step),
                                     has_time ? now : PLUMB_STEP_NO_TIME);
    }

  return plumb_traces_builder_end_job (self->builder, &(PlumbJobLabel){ .flags = flags });
}

static gboolean
read_path (Reading *self, const char *text)
{
  PlumbTraceFlags flags = 0;
  guint32 count;
  guint32 symbol;
  guint32 trace;

  for (; *text == '<' || *text == '>'; text++)
    flags |= *text == '<' ? PLUMB_TRACE_CUT_HEAD : PLUMB_TRACE_CUT_TAIL;

  if (!parse_number (&text, G_MAXUINT32, &count) || count == 0
      || (self->n_jobs += count) > PLUMB_PRIVATE_MAX_JOBS)
    return FALSE;

  g_array_set_size (self->path, 0);
  while (*text != '\0')
    {
      if (*text++ != ' ' || !parse_number (&text, self->symbols->len, &symbol))
        return FALSE;
      g_array_append_val (self->path, g_array_index (self->symbols, guint32, symbol));
    }

  if (self->waits != NULL)
    {
      if ((gsize) count * self->path->len > self->n_waits)
        return FALSE;
      self->n_waits -= (gsize) count * self->path->len;
    }

  trace = add_job (self, flags);
  while (--count > 0)
    if (self->waits != NULL)
      add_job (self, flags);
    else
      plumb_traces_builder_repeat (self->builder, trace, NULL);

  return TRUE;
}

gboolean
plumb_private_part_check_size (guint64 n_jobs, GError **error)
{
  if (n_jobs > PLUMB_PRIVATE_MAX_JOBS)
    g_set_error (error, PLUMB_ERROR, PLUMB_ERROR_TOO_LARGE,
                 _ ("A model file holds the paths of at most %d million jobs"),
                 PLUMB_PRIVATE_MAX_JOBS / 1000000);
  return n_jobs <= PLUMB_PRIVATE_MAX_JOBS;
}

PlumbTraces *
plumb_private_part_read (JsonObject *object, guint64 n_earlier_jobs, GError **error)
{
  GError *failure = NULL;
  JsonArray *paths = plumb_json_get_array (object, "paths", &failure);
  const char *encoded = plumb_json_get_optional_string (object, "waits", &failure);
  g_autoptr (GArray) symbols = g_array_new (FALSE, FALSE, sizeof (guint32));
  g_autoptr (GArray) path = g_array_new (FALSE, FALSE, sizeof (guint32));
  Reading reading = { plumb_traces_builder_new (), symbols, path, n_earlier_jobs };
  g_autofree guint8 *waits = encoded != NULL ? g_base64_decode (encoded, &reading.n_waits) : NULL;
  const char *refinement = plumb_json_get_optional_string (object, "places", &failure);
  gsize n_places = 0;
  g_autofree guint8 *places = refinement != NULL ? g_base64_decode (refinement, &n_places) : NULL;
  g_autoptr (PlumbTraces) traces = NULL;

  reading.waits = waits;
  reading.places = n_places > 0 && n_places == reading.n_waits ? places : NULL;
  read_symbols (&reading, plumb_json_get_array (object, "symbols", &failure), &failure);
  if (json_object_has_member (object, "public"))
    read_public_names (&reading, plumb_json_get_array (object, "public", &failure), &failure);
  for (guint i = 0; i < plumb_json_get_length (paths) && failure == NULL; i++)
    {
      const char *text = plumb_json_string_at (paths, i, &failure);

      if (failure == NULL && !read_path (&reading, text)
          && plumb_private_part_check_size (reading.n_jobs, &failure))
        g_set_error (&failure, PLUMB_ERROR, PLUMB_ERROR_INVALID,
                     _ ("Path %u of the private part is damaged"), i + 1);
    }

  traces = plumb_traces_builder_finish (reading.builder);
  return plumb_json_check (failure, error) ? g_steal_pointer (&traces) : NULL;
}
