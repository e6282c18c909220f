/* SPDX-License-Identifier: GPL-3.0-or-later */

/* XES, the XML of process mining: a log holds traces, which hold events, and each of those has
 * attributes with a key and a value. A trace is given out at its end, when its name is known. */

#include "config.h"

#include <glib/gi18n.h>

#include "base/plumb-interner.h"
#include "io/plumb-xml-parser.h"
#include "jobs/logs/readers/plumb-lifecycle.h"
#include "jobs/logs/readers/plumb-log-values.h"

/* How many elements are open inside each. */
enum
{
  DEPTH_TRACE = 2,
  DEPTH_EVENT = 3,
};

/* The texts are in the chunk. */
typedef struct
{
  gint64 time;
  const char *transition;
  const char *values[PLUMB_N_FIELDS];
} Event;

typedef struct
{
  PlumbXmlParser *parser;
  guint depth;
  gboolean is_in_trace;
  gboolean is_in_event;
  guint n_traces;
  PlumbInterner *names; /* Of the traces so far. */

  GStringChunk *texts;
  const char *name;
  GArray *events;
} State;

static gboolean
recognise (PlumbSlice head, const PlumbLogOptions *options)
{
  return plumb_slice_starts_with (plumb_slice_trim (head), "<")
         && (plumb_slice_contains (head, "<log") || plumb_slice_contains (head, ":log "))
         && !plumb_slice_contains (head, "<objects")
         && (plumb_slice_contains (head, "xes.version")
             || plumb_slice_contains (head, "xes-standard")
             || plumb_slice_contains (head, "concept:name"));
}

static const char *
keep_value (const State *state, const PlumbXmlElement *element)
{
  const char *value = plumb_xml_element_get (element, "value");

  return value != NULL ? g_string_chunk_insert (state->texts, value) : NULL;
}

static void
read_event_attribute (PlumbLogReader *reader, const char *key, const PlumbXmlElement *element)
{
  const State *state = reader->state;
  Event *event = &g_array_index (state->events, Event, state->events->len - 1);
  PlumbField field;

  if (g_str_equal (key, "concept:name"))
    event->values[PLUMB_FIELD_ACTIVITY] = keep_value (state, element);
  else if (g_str_equal (key, "lifecycle:transition"))
    event->transition = keep_value (state, element);
  else if (g_str_equal (key, "time:timestamp"))
    event->time = plumb_log_reader_parse_time (
        reader, plumb_slice_of (plumb_xml_element_get (element, "value")));
  else if (g_str_equal (key, "org:resource"))
    event->values[PLUMB_FIELD_USER] = keep_value (state, element);
  else if (plumb_field_from_name (key, &field) && field != PLUMB_FIELD_OTHER
           && event->values[field] == NULL)
    event->values[field] = keep_value (state, element);
}

static void
on_start (const char *name, const PlumbXmlElement *element, gpointer user_data)
{
  PlumbLogReader *reader = user_data;
  State *state = reader->state;
  const char *key = plumb_xml_element_get (element, "key");

  state->depth++;
  if (state->depth == DEPTH_TRACE)
    state->is_in_trace = g_str_equal (name, "trace");
  else if (state->depth == DEPTH_EVENT && state->is_in_trace)
    {
      state->is_in_event = g_str_equal (name, "event");
      if (state->is_in_event)
        g_array_append_vals (state->events, &(Event){ PLUMB_STEP_NO_TIME }, 1);
      else if (g_strcmp0 (key, "concept:name") == 0)
        state->name = keep_value (state, element);
    }
  else if (state->depth == DEPTH_EVENT + 1 && state->is_in_event && key != NULL)
    read_event_attribute (reader, key, element);
}

/* A trace need not have a name, nor one of its own. */
static char *
dup_id (State *state)
{
  guint32 n_names = plumb_interner_get_length (state->names);
  PlumbSlice name = plumb_slice_of (state->name);

  state->n_traces++;
  if (name.length > 0 && plumb_interner_add (state->names, name.data, name.length) == n_names)
    return g_strdup (state->name);

  return g_strdup_printf ("%s#%u", name.length > 0 ? state->name : "", state->n_traces);
}

static void
add_trace (PlumbLogReader *reader)
{
  State *state = reader->state;
  g_autofree char *id = dup_id (state);
  g_autoptr (GString) step = g_string_new (NULL);
  PlumbEvent event = { PLUMB_EVENT_STEP, PLUMB_STEP_NO_TIME, plumb_slice_of (id) };
  PlumbLifecycle best = PLUMB_LIFECYCLE_NONE;

  for (guint i = 0; i < state->events->len; i++)
    {
      PlumbLifecycle lifecycle = plumb_lifecycle_parse (
          plumb_slice_of (g_array_index (state->events, Event, i).transition));

      best = MAX (best, lifecycle);
    }

  if (state->events->len == 0)
    plumb_log_reader_emit (reader, &event);
  for (guint i = 0; i < state->events->len; i++)
    {
      const Event *own = &g_array_index (state->events, Event, i);
      PlumbSlice *activity = &event.values[PLUMB_FIELD_ACTIVITY];

      event.time = own->time;
      for (PlumbField field = 0; field < PLUMB_N_FIELDS; field++)
        event.values[field] = plumb_slice_of (own->values[field]);
      *activity =
          plumb_lifecycle_get_step (*activity, plumb_slice_of (own->transition), best, step);
      if (activity->length > 0 || own->values[PLUMB_FIELD_ACTIVITY] == NULL)
        plumb_log_reader_emit (reader, &event);
    }
}

static gboolean
on_end (const char *name, const GString *text, gpointer user_data, GError **error)
{
  PlumbLogReader *reader = user_data;
  State *state = reader->state;

  if (state->depth-- == DEPTH_TRACE && state->is_in_trace)
    {
      add_trace (reader);
      g_array_set_size (state->events, 0);
      g_string_chunk_clear (state->texts);
      state->name = NULL;
      state->is_in_event = FALSE;
    }

  return TRUE;
}

static gboolean
prepare (PlumbLogReader *reader, PlumbSlice beginning, GError **error)
{
  static const PlumbXmlHandler handler = { on_start, on_end };
  State *state = reader->state;

  state->parser = plumb_xml_parser_new (&handler, reader, TRUE);
  state->names = plumb_interner_new ();
  state->texts = g_string_chunk_new (4096);
  state->events = g_array_new (FALSE, FALSE, sizeof (Event));
  return TRUE;
}

static void
read_text (PlumbLogReader *reader, PlumbSlice text)
{
  const State *state = reader->state;

  /* XML allows nothing before its declaration, but a file that was pasted may have a blank line. */
  if (state->depth == 0 && plumb_slice_trim (text).length == 0)
    return;

  plumb_xml_parser_feed (state->parser, text.data, text.length, FALSE, &reader->error);
  reader->is_inside_record = state->depth > 0;
}

static void
clear (PlumbLogReader *reader)
{
  State *state = reader->state;

  g_clear_pointer (&state->parser, plumb_xml_parser_free);
  g_clear_pointer (&state->names, plumb_interner_free);
  g_clear_pointer (&state->texts, g_string_chunk_free);
  g_clear_pointer (&state->events, g_array_unref);
}

const PlumbLogFormat plumb_log_format_xes = {
  .name = "xes",
  .title = N_ ("XES event log"),
  .state_size = sizeof (State),
  .recognise = recognise,
  .prepare = prepare,
  .read_text = read_text,
  .clear = clear,
};
