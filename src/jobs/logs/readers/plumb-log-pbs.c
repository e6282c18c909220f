/* SPDX-License-Identifier: GPL-3.0-or-later */

/* The accounting log of Torque, OpenPBS and PBS Pro: "MM/DD/YYYY HH:MM:SS;TYPE;ID;KEY=VALUE…". */

#include "config.h"

#include <glib/gi18n.h>

#include "jobs/logs/readers/plumb-log-values.h"

#define ZONE_STEP_SECONDS 900
#define ZONE_SLACK_SECONDS 5
#define MAX_ZONE_SECONDS (14 * 3600)
#define VOTES_TO_CHANGE_ZONE 3
#define SURVEYED_BYTES (8 << 20)
#define FIRST_SIGNAL_STATUS 256

/* Records about licences, reservations and changes that leave a job where it is. */
#define PASSED_OVER_TYPES "BCFKLMPTUYacekprsuz"

typedef struct
{
  gboolean knows_offset;
  gint64 offset_seconds;
  gint64 first_wall_seconds;
  gint64 voted_offset_seconds;
  guint n_votes;
} State;

typedef struct
{
  PlumbLogDate date;
  gint64 wall_seconds;
  char type;
  PlumbSlice id;
  PlumbSlice message;
} Record;

typedef struct
{
  PlumbSlice queued;
  PlumbSlice start;
  PlumbSlice end;
  PlumbSlice exit_status;
} Result;

static gboolean
parse_record (PlumbSlice line, Record *record)
{
  PlumbSlice type;
  gint64 n[6], fraction;

  if (!plumb_slice_scan (&line, "#/#/# #:#:#", n))
    return FALSE;
  plumb_slice_scan (&line, ".#", &fraction);
  if (!plumb_slice_skip (&line, ";"))
    return FALSE;

  type = plumb_slice_cut (&line, ';');
  record->date = (PlumbLogDate){ n[2], n[0], n[1], n[3], n[4], n[5] };
  record->type = type.length == 1 ? type.data[0] : '\0';
  record->id = plumb_slice_before (line, ';');
  record->message = line;
  plumb_slice_advance (&record->message, record->id.length + 1);

  return g_ascii_isalpha (record->type) && record->id.length > 0 && record->id.length < line.length
         && plumb_log_date_to_wall_clock (&record->date, &record->wall_seconds);
}

static gboolean
is_typical_line (PlumbSlice line)
{
  Record record;

  return parse_record (line, &record);
}

/* A quoted value may hold blanks. Words without "=" are the rest of a job's name. */
static void
cut_pair (PlumbSlice *message, PlumbSlice *key, PlumbSlice *value)
{
  PlumbSlice rest = *message;

  *value = plumb_slice_cut (message, ' ');
  *key = plumb_slice_cut (value, '=');

  if (value->length > 0 && (value->data[0] == '"' || value->data[0] == '\''))
    {
      char quote = value->data[0];
      PlumbSlice quoted;

      plumb_slice_advance (&rest, key->length + 2);
      quoted = plumb_slice_before (rest, quote);
      if (quoted.length < rest.length && !plumb_slice_is (*key, "jobname"))
        {
          *value = plumb_slice_cut (&rest, quote);
          *message = rest;
        }
    }
}

static void
parse_message (PlumbSlice message, PlumbSlice *values, Result *result)
{
  message = plumb_slice_trim (message);
  while (message.length > 0)
    {
      PlumbSlice key, value;

      cut_pair (&message, &key, &value);
      if (plumb_slice_is (key, "user") && values[PLUMB_FIELD_USER].length == 0)
        values[PLUMB_FIELD_USER] = value;
      else if (plumb_slice_is (key, "group") && values[PLUMB_FIELD_ACCOUNT].length == 0)
        values[PLUMB_FIELD_ACCOUNT] = value;
      else if (plumb_slice_is (key, "queue"))
        values[PLUMB_FIELD_QUEUE] = value;
      else if (plumb_slice_is (key, "owner") && plumb_slice_seek (&value, "@"))
        values[PLUMB_FIELD_GATEWAY] = value;
      else if (plumb_slice_is (key, "exec_host"))
        values[PLUMB_FIELD_NODE] = plumb_slice_before (plumb_slice_before (value, '/'), '+');
      else if (plumb_slice_is (key, "qtime"))
        result->queued = value;
      else if (plumb_slice_is (key, "start"))
        result->start = value;
      else if (plumb_slice_is (key, "end"))
        result->end = value;
      else if (plumb_slice_is (key, "Exit_status"))
        result->exit_status = value;
    }
}

/* The stamp is on the server's clock, and @unix_time is the same moment in UTC. A record that was
 * written late can fit another zone by chance, so a change takes several in a row. */
static void
learn_offset (State *state, const Record *record, PlumbSlice unix_time)
{
  gint64 seconds, offset;

  if (!plumb_slice_to_int (unix_time, &seconds))
    return;

  offset = record->wall_seconds - seconds + MAX_ZONE_SECONDS + ZONE_SLACK_SECONDS;
  if (offset < 0 || offset > 2 * (MAX_ZONE_SECONDS + ZONE_SLACK_SECONDS)
      || offset % ZONE_STEP_SECONDS > 2 * ZONE_SLACK_SECONDS)
    {
      state->n_votes = 0;
      return;
    }

  offset -= offset % ZONE_STEP_SECONDS + MAX_ZONE_SECONDS;
  state->n_votes = offset == state->voted_offset_seconds ? state->n_votes + 1 : 1;
  state->voted_offset_seconds = offset;
  if (!state->knows_offset || state->n_votes >= VOTES_TO_CHANGE_ZONE)
    state->offset_seconds = offset;
  state->knows_offset = TRUE;
}

static gboolean
prepare (PlumbLogReader *reader, PlumbSlice beginning, GError **error)
{
  State *state = reader->state;

  beginning = plumb_slice_head (beginning, SURVEYED_BYTES);
  while (beginning.length > 0 && !state->knows_offset)
    {
      Record record;

      if (!parse_record (plumb_slice_cut_line (&beginning), &record))
        continue;

      if (state->first_wall_seconds == 0)
        state->first_wall_seconds = record.wall_seconds;
      if (record.type == 'S' || record.type == 'E')
        learn_offset (
            state, &record,
            plumb_slice_word_after (record.message, record.type == 'S' ? " start=" : " end="));
    }

  return TRUE;
}

/* The meanings of most negative statuses differ between Torque and OpenPBS. */
static const char *
get_outcome (PlumbSlice exit_status)
{
  gint64 status;

  if (!plumb_slice_to_int (exit_status, &status))
    return "ended";
  if (status == 0)
    return "ok";
  if (status < 0)
    return "aborted";

  return status > FIRST_SIGNAL_STATUS ? "killed" : "failed";
}

/* PBS Pro has a Q record only for the array as a whole. A task is whole if that is in this log. */
static void
queue_array_task (PlumbLogReader *reader, const Record *record, PlumbEvent event, PlumbSlice queued)
{
  const State *state = reader->state;
  gint64 seconds;

  if (!plumb_slice_contains (event.job, "[") || !state->knows_offset
      || !plumb_slice_to_int (queued, &seconds)
      || seconds + state->offset_seconds < state->first_wall_seconds
      || seconds + state->offset_seconds > record->wall_seconds)
    return;

  event.kind = PLUMB_EVENT_QUEUED;
  event.time = seconds * G_USEC_PER_SEC;
  plumb_log_reader_emit (reader, &event);
}

static gboolean
read_line (PlumbLogReader *reader, PlumbSlice line)
{
  State *state = reader->state;
  PlumbEvent event = { PLUMB_EVENT_ENDED };
  Result result = { 0 };
  Record record;

  if (!parse_record (line, &record))
    return FALSE;
  if (strchr ("QSREDA", record.type) == NULL)
    return strchr (PASSED_OVER_TYPES, record.type) != NULL;

  parse_message (record.message, event.values, &result);
  if (record.type == 'Q')
    event.kind = PLUMB_EVENT_QUEUED;
  else if (record.type == 'S')
    event.kind = PLUMB_EVENT_STARTED;
  else if (record.type == 'R')
    event.kind = PLUMB_EVENT_REQUEUED;
  else if (record.type == 'E')
    event.values[PLUMB_FIELD_OUTCOME] = plumb_slice_of (get_outcome (result.exit_status));
  else
    event.values[PLUMB_FIELD_OUTCOME] =
        plumb_slice_of (record.type == 'D' ? "cancelled" : "aborted");

  /* After a requeue, "start" can still be that of the first run. */
  if (record.type == 'E' || (record.type == 'S' && !state->knows_offset))
    learn_offset (state, &record, record.type == 'E' ? result.end : result.start);

  event.job = plumb_log_shorten_batch_id (record.id);
  event.time = state->knows_offset ? (record.wall_seconds - state->offset_seconds) * G_USEC_PER_SEC
                                   : plumb_log_reader_resolve_date (reader, record.date);
  if (record.type == 'S')
    queue_array_task (reader, &record, event, result.queued);
  plumb_log_reader_emit (reader, &event);
  return TRUE;
}

const PlumbLogFormat plumb_log_format_pbs = {
  .name = "pbs",
  .title = N_ ("PBS or Torque accounting"),
  .state_size = sizeof (State),
  .is_typical_line = is_typical_line,
  .prepare = prepare,
  .read_line = read_line,
};
