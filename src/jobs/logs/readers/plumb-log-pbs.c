/* SPDX-License-Identifier: GPL-3.0-or-later */

/* The accounting log of Torque, OpenPBS and PBS Pro: "MM/DD/YYYY HH:MM:SS;TYPE;ID;KEY=VALUE…". */

#include "config.h"

#include <glib/gi18n.h>

#include "base/plumb-interner.h"
#include "jobs/logs/readers/plumb-log-values.h"

#define ZONE_STEP_SECONDS 900
#define ZONE_SLACK_SECONDS 5
#define MAX_ZONE_SECONDS (14 * 3600)
#define VOTES_TO_CHANGE_ZONE 3
#define SURVEYED_BYTES (8 << 20)
#define FIRST_SIGNAL_STATUS 256

/* Records about licences, reservations and changes that leave a job where it is. */
#define PASSED_OVER_TYPES "BCFKLMPTUYacekprsuz"

/* Exit statuses that the batch system gives itself. */
enum
{
  TORQUE_OVER_MEMORY = -10,
  TORQUE_OVER_WALL_TIME = -11,
  TORQUE_OVER_CPU_TIME = -12,
  PRO_RERUN = -11,
  PRO_CHECKPOINTED = -12,
  PRO_SISTER_FAILED = -14,
  PRO_FIRST_NODE_FAILED = -20,
  PRO_OVER_VIRTUAL_MEMORY = -26,
  PRO_OVER_MEMORY = -27,
  PRO_OVER_CPU_TIME = -28,
  PRO_OVER_WALL_TIME = -29,
};

typedef struct
{
  gboolean knows_offset;
  gint64 offset_seconds;
  gint64 first_wall_seconds;
  gint64 voted_offset_seconds;
  guint n_votes;
  GString *node_list;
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
  PlumbSlice hosts;
  PlumbSlice gpus;      /* Torque's list of them. */
  PlumbSlice node_spec; /* As in "2:ppn=8:gpus=1+big:ppn=4". */
  gboolean is_torque;
  gboolean is_pro;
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
parse_request (PlumbSlice key, PlumbSlice value, PlumbResources *resources, Result *result)
{
  if (plumb_slice_is (key, "ncpus") || plumb_slice_is (key, "procs"))
    resources->cores = MAX (resources->cores, plumb_log_parse_count (value));
  else if (plumb_slice_is (key, "nodect"))
    resources->nodes = plumb_log_parse_count (value);
  else if (plumb_slice_is (key, "ngpus") || plumb_slice_is (key, "gpus"))
    resources->gpus = plumb_log_parse_count (value);
  else if (plumb_slice_is (key, "nodes"))
    result->node_spec = value;
}

static void
parse_message (PlumbSlice message, PlumbEvent *event, Result *result)
{
  PlumbSlice *values = event->values;

  message = plumb_slice_trim (message);
  while (message.length > 0)
    {
      PlumbSlice key, value;

      cut_pair (&message, &key, &value);
      if (plumb_slice_skip (&key, "Resource_List."))
        parse_request (key, value, &event->resources, result);
      else if (plumb_slice_is (key, "user") && values[PLUMB_FIELD_USER].length == 0)
        values[PLUMB_FIELD_USER] = value;
      else if (plumb_slice_is (key, "group") && values[PLUMB_FIELD_ACCOUNT].length == 0)
        values[PLUMB_FIELD_ACCOUNT] = value;
      else if (plumb_slice_is (key, "queue"))
        values[PLUMB_FIELD_QUEUE] = value;
      else if (plumb_slice_is (key, "owner") && plumb_slice_seek (&value, "@"))
        values[PLUMB_FIELD_GATEWAY] = value;
      else if (plumb_slice_is (key, "exec_host"))
        result->hosts = value;
      else if (plumb_slice_is (key, "exec_gpus"))
        result->gpus = value;
      else if (plumb_slice_is (key, "exec_vnode"))
        result->is_pro = TRUE;
      else if (plumb_slice_is (key, "qtime"))
        result->queued = value;
      else if (plumb_slice_is (key, "start"))
        result->start = value;
      else if (plumb_slice_is (key, "end"))
        result->end = value;
      else if (plumb_slice_is (key, "Exit_status"))
        result->exit_status = value;
    }

  result->is_torque = !result->is_pro && values[PLUMB_FIELD_GATEWAY].length > 0;
}

/* Slots are "3", "0-3,7" or, in PBS Pro, "0*4". */
static guint32
count_slots (PlumbSlice slots)
{
  guint32 count = 0;

  if (plumb_slice_seek (&slots, "*"))
    return plumb_log_parse_count (slots);

  do
    {
      PlumbSlice range = plumb_slice_cut (&slots, ',');
      gint64 n[2];

      count += plumb_slice_scan (&range, "#-#", n) && n[1] > n[0] ? (guint32) (n[1] - n[0]) + 1 : 1;
    }
  while (slots.length > 0);

  return count;
}

/* Both hosts and GPUs are listed as "NAME/SLOTS+…". */
static guint32
count_all_slots (PlumbSlice list)
{
  guint32 count = 0;

  while (list.length > 0)
    {
      PlumbSlice slots = plumb_slice_cut (&list, '+');

      plumb_slice_cut (&slots, '/');
      count += count_slots (slots);
    }

  return count;
}

static void
set_hosts (PlumbEvent *event, PlumbSlice list, GString *node_list)
{
  PlumbSlice first = plumb_slice_before (plumb_slice_before (list, '+'), '/');
  g_autoptr (PlumbInterner) others = NULL;

  event->values[PLUMB_FIELD_NODE] = first;
  event->resources.nodes = 1;
  g_string_append_len (g_string_truncate (node_list, 0), first.data, (gssize) first.length);

  while (list.length > 0)
    {
      PlumbSlice host = plumb_slice_before (plumb_slice_cut (&list, '+'), '/');

      if (host.length == 0 || plumb_slice_equal (host, first))
        continue;

      others = others != NULL ? others : plumb_interner_new ();
      if (plumb_interner_add (others, host.data, host.length) + 1 == event->resources.nodes)
        {
          g_string_append_len (g_string_append_c (node_list, ','), host.data, (gssize) host.length);
          event->node_list = (PlumbSlice){ node_list->str, node_list->len };
          event->resources.nodes++;
        }
    }
}

static guint32
count_requested_gpus (PlumbSlice node_spec)
{
  guint32 count = 0;

  while (node_spec.length > 0)
    {
      PlumbSlice part = plumb_slice_cut (&node_spec, '+');
      guint32 n_nodes = plumb_log_parse_count (plumb_slice_before (part, ':'));

      if (plumb_slice_seek (&part, ":gpus="))
        count += MAX (n_nodes, 1) * plumb_log_parse_count (plumb_slice_before (part, ':'));
    }

  return count;
}

static void
set_resources (PlumbEvent *event, const Result *result, GString *node_list)
{
  PlumbResources *resources = &event->resources;
  guint32 n_slots = count_all_slots (result->hosts);

  resources->cores = MAX (resources->cores, n_slots);
  if (resources->gpus == 0)
    resources->gpus = result->gpus.length > 0 ? count_all_slots (result->gpus)
                                              : count_requested_gpus (result->node_spec);
  if (result->hosts.length > 0)
    set_hosts (event, result->hosts, node_list);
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

  state->node_list = g_string_new (NULL);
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

/* Between -8 and -23, the meanings of statuses differ between Torque and PBS Pro. */
static const char *
get_outcome (gint64 status, const Result *result)
{
  if (status == PRO_OVER_WALL_TIME || status == PRO_OVER_CPU_TIME
      || (result->is_torque && (status == TORQUE_OVER_WALL_TIME || status == TORQUE_OVER_CPU_TIME)))
    return "timeout";
  if (status == PRO_OVER_MEMORY || status == PRO_OVER_VIRTUAL_MEMORY
      || (result->is_torque && status == TORQUE_OVER_MEMORY))
    return "out-of-memory";
  if (result->is_pro && (status == PRO_SISTER_FAILED || status == PRO_FIRST_NODE_FAILED))
    return "node-failure";
  if (status <= 0)
    return status == 0 ? "ok" : "aborted";

  return status > FIRST_SIGNAL_STATUS ? "killed" : "failed";
}

static void
set_ending (PlumbEvent *event, char type, const Result *result)
{
  const char *outcome = type == 'D' ? "cancelled" : type == 'A' ? "aborted" : "ended";
  gint64 status;

  if (plumb_slice_to_int (result->exit_status, &status))
    {
      outcome = get_outcome (status, result);
      event->exit = status > FIRST_SIGNAL_STATUS
                        ? plumb_log_make_exit (0, status - FIRST_SIGNAL_STATUS)
                        : plumb_log_make_exit (status, 0);

      /* Someone asked for these, be it the user or the scheduler that preempts the job. */
      if (result->is_pro && (status == PRO_RERUN || status == PRO_CHECKPOINTED))
        event->stop = status == PRO_RERUN ? PLUMB_STOP_BY_USER : PLUMB_STOP_PREEMPTED;
    }

  if (type != 'R')
    event->values[PLUMB_FIELD_OUTCOME] = plumb_slice_of (outcome);
}

/* An array, "9[].head", stands for its tasks only until one of them starts. */
static void
dismiss_array (PlumbLogReader *reader, const PlumbEvent *task)
{
  PlumbSlice server = task->job;
  g_autofree char *number = plumb_slice_dup (plumb_slice_cut (&server, '['));
  g_autofree char *suffix = plumb_slice_seek (&server, "]") ? plumb_slice_dup (server) : NULL;
  g_autofree char *id = g_strconcat (number, "[]", suffix, NULL);

  plumb_log_reader_emit (reader,
                         &(PlumbEvent){ PLUMB_EVENT_LOCAL, task->time, plumb_slice_of (id) });
}

/* PBS Pro has a Q record only for the array as a whole. A task is whole if that is in this log. */
static void
queue_array_task (PlumbLogReader *reader, const Record *record, PlumbEvent event)
{
  const State *state = reader->state;
  gint64 seconds = event.submit_seconds;

  if (!state->knows_offset || seconds + state->offset_seconds < state->first_wall_seconds
      || seconds + state->offset_seconds > record->wall_seconds)
    return;

  event.kind = PLUMB_EVENT_QUEUED;
  event.time = seconds * G_USEC_PER_SEC;
  event.start_seconds = 0;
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

  parse_message (record.message, &event, &result);
  set_resources (&event, &result, state->node_list);
  event.submit_seconds = plumb_log_parse_count (result.queued);
  event.start_seconds = plumb_log_parse_count (result.start);
  if (record.type == 'Q' || record.type == 'S')
    event.kind = record.type == 'Q' ? PLUMB_EVENT_QUEUED : PLUMB_EVENT_STARTED;
  else
    {
      event.kind = record.type == 'R' ? PLUMB_EVENT_REQUEUED : PLUMB_EVENT_ENDED;
      set_ending (&event, record.type, &result);
    }

  /* After a requeue, "start" can still be that of the first run. */
  if (record.type == 'E' || (record.type == 'S' && !state->knows_offset))
    learn_offset (state, &record, record.type == 'E' ? result.end : result.start);

  event.job = plumb_log_shorten_batch_id (record.id);
  event.time = state->knows_offset ? (record.wall_seconds - state->offset_seconds) * G_USEC_PER_SEC
                                   : plumb_log_reader_resolve_date (reader, record.date);
  if (plumb_slice_contains (event.job, "[") && strchr ("SRE", record.type) != NULL)
    {
      dismiss_array (reader, &event);
      if (plumb_slice_contains (event.job, "[]"))
        return TRUE;
      if (record.type == 'S')
        queue_array_task (reader, &record, event);
    }

  plumb_log_reader_emit (reader, &event);
  return TRUE;
}

static void
clear (PlumbLogReader *reader)
{
  State *state = reader->state;

  if (state->node_list != NULL)
    g_string_free (state->node_list, TRUE);
}

const PlumbLogFormat plumb_log_format_pbs = {
  .name = "pbs",
  .title = N_ ("PBS or Torque accounting"),
  .is_from_scheduler = TRUE,
  .state_size = sizeof (State),
  .is_typical_line = is_typical_line,
  .prepare = prepare,
  .read_line = read_line,
  .clear = clear,
};
