/* SPDX-License-Identifier: GPL-3.0-or-later */

/* HTCondor's job event log in JSON: an object for each event, one after another. */

#include "config.h"

#include <glib/gi18n.h>

#include "jobs/logs/readers/plumb-log-condor-event.h"
#include "jobs/logs/readers/plumb-log-json.h"
#include "jobs/logs/readers/plumb-log-values.h"

typedef enum
{
  TEXT_CODE,
  TEXT_CLUSTER,
  TEXT_PROCESS,
  TEXT_TIME,
  TEXT_ADDRESS,
  TEXT_SLOT,
  TEXT_NOTES,
  TEXT_REASON,
  TEXT_REASON_CODE,
  TEXT_NODE,
  TEXT_CORES,
  TEXT_GPUS,
  TEXT_NORMAL,
  TEXT_RETURN_VALUE,
  TEXT_SIGNAL,
  TEXT_REQUEUED,
  N_TEXTS,
} Text;

static const struct
{
  const char *path;
  Text text;
} MEMBERS[] = {
  { "EventTypeNumber", TEXT_CODE },
  { "Cluster", TEXT_CLUSTER },
  { "Proc", TEXT_PROCESS },
  { "EventTime", TEXT_TIME },
  { "SubmitHost", TEXT_ADDRESS },
  { "ExecuteHost", TEXT_ADDRESS },
  { "SlotName", TEXT_SLOT },
  { "LogNotes", TEXT_NOTES },
  { "Reason", TEXT_REASON },
  { "HoldReason", TEXT_REASON },
  { "Message", TEXT_REASON },
  { "ReasonCode", TEXT_REASON_CODE },
  { "HoldReasonCode", TEXT_REASON_CODE },
  { "Node", TEXT_NODE },
  { "Cpus", TEXT_CORES },
  { "ExecuteProps/Cpus", TEXT_CORES },
  { "GPUs", TEXT_GPUS },
  { "Gpus", TEXT_GPUS },
  { "ExecuteProps/GPUs", TEXT_GPUS },
  { "TerminatedNormally", TEXT_NORMAL },
  { "ReturnValue", TEXT_RETURN_VALUE },
  { "TerminatedBySignal", TEXT_SIGNAL },
  { "TerminatedAndRequeued", TEXT_REQUEUED },
};

typedef struct
{
  PlumbLogJson *json;
  GString *texts[N_TEXTS];
  gboolean is_unknown; /* Of the object that ended last. */
} State;

static gboolean
is_typical_line (PlumbSlice line)
{
  return plumb_slice_seek (&line, "\"EventTypeNumber\"")
         && plumb_slice_starts_with (plumb_slice_trim (line), ":");
}

static void
on_value (PlumbSlice path, PlumbSlice text, gpointer user_data)
{
  const State *state = ((PlumbLogReader *) user_data)->state;

  for (gsize i = 0; i < G_N_ELEMENTS (MEMBERS); i++)
    if (plumb_slice_is (path, MEMBERS[i].path))
      g_string_append_len (g_string_truncate (state->texts[MEMBERS[i].text], 0), text.data,
                           (gssize) text.length);
}

static PlumbSlice
get_text (const State *state, Text text)
{
  return (PlumbSlice){ state->texts[text]->str, state->texts[text]->len };
}

static guint32
get_count (const State *state, Text text)
{
  return plumb_log_parse_count (plumb_slice_before (get_text (state, text), '.'));
}

static void
forget_texts (const State *state)
{
  for (Text text = 0; text < N_TEXTS; text++)
    g_string_truncate (state->texts[text], 0);
}

static const char *
get_outcome (const State *state)
{
  if (state->texts[TEXT_RETURN_VALUE]->len > 0
      && !plumb_slice_is (get_text (state, TEXT_NORMAL), "false"))
    return plumb_slice_is (get_text (state, TEXT_RETURN_VALUE), "0") ? "ok" : "failed";

  return plumb_slice_is (get_text (state, TEXT_NORMAL), "false") ? "killed" : NULL;
}

static void
on_object_end (PlumbSlice path, gpointer user_data)
{
  PlumbLogReader *reader = user_data;
  State *state = reader->state;
  PlumbCondorEvent event;

  if (path.length > 0)
    return;

  event = (PlumbCondorEvent){
    .process = get_count (state, TEXT_PROCESS),
    .time = plumb_log_reader_parse_time (reader, get_text (state, TEXT_TIME)),
    .address = get_text (state, TEXT_ADDRESS),
    .slot = get_text (state, TEXT_SLOT),
    .notes = get_text (state, TEXT_NOTES),
    .reason = get_text (state, TEXT_REASON),
    .reason_code = get_count (state, TEXT_REASON_CODE),
    .parallel_node = get_count (state, TEXT_NODE),
    .resources = { .cores = get_count (state, TEXT_CORES), .gpus = get_count (state, TEXT_GPUS) },
    .outcome = get_outcome (state),
    .exit =
        plumb_log_make_exit (get_count (state, TEXT_RETURN_VALUE), get_count (state, TEXT_SIGNAL)),
    .is_requeued = plumb_slice_is (get_text (state, TEXT_REQUEUED), "true"),
  };

  state->is_unknown = !plumb_slice_to_int (get_text (state, TEXT_CODE), &event.code)
                      || !plumb_slice_to_int (get_text (state, TEXT_CLUSTER), &event.cluster);
  if (!state->is_unknown)
    plumb_condor_event_emit (&event, reader);
  forget_texts (state);
}

static gboolean
prepare (PlumbLogReader *reader, PlumbSlice beginning, GError **error)
{
  static const PlumbLogJsonHandler handler = { on_value, on_object_end };
  State *state = reader->state;

  state->json = plumb_log_json_new (&handler, reader);
  for (Text text = 0; text < N_TEXTS; text++)
    state->texts[text] = g_string_new (NULL);
  return TRUE;
}

static gboolean
feed (State *state, PlumbSlice line)
{
  if (plumb_log_json_feed (state->json, line))
    return TRUE;

  forget_texts (state);
  return FALSE;
}

/* An event that a crash cut short fails at the start of the next, which is then read again. */
static gboolean
read_line (PlumbLogReader *reader, PlumbSlice line)
{
  State *state = reader->state;
  PlumbSlice text = plumb_slice_trim (line);
  gboolean is_known;

  /* Some releases set events apart as in the text format, and a tool may make a list of them. */
  if (!reader->is_inside_record)
    {
      while (text.length > 0 && text.data[0] != '\0' && strchr ("[], .", text.data[0]) != NULL)
        plumb_slice_advance (&text, 1);
      if (!plumb_slice_starts_with (text, "{"))
        return text.length == 0;
    }

  state->is_unknown = FALSE;
  is_known = feed (state, text);
  if (!is_known && reader->is_inside_record && plumb_slice_starts_with (text, "{"))
    feed (state, text);

  reader->is_inside_record = plumb_log_json_is_inside_object (state->json);
  return is_known && !state->is_unknown;
}

static void
clear (PlumbLogReader *reader)
{
  State *state = reader->state;

  for (Text text = 0; state->json != NULL && text < N_TEXTS; text++)
    g_string_free (state->texts[text], TRUE);
  g_clear_pointer (&state->json, plumb_log_json_free);
}

const PlumbLogFormat plumb_log_format_htcondor_json = {
  .name = "htcondor-json",
  .title = N_ ("HTCondor event log in JSON"),
  .is_from_scheduler = TRUE,
  .state_size = sizeof (State),
  .is_typical_line = is_typical_line,
  .prepare = prepare,
  .read_line = read_line,
  .clear = clear,
};
