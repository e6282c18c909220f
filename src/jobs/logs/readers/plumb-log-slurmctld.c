/* SPDX-License-Identifier: GPL-3.0-or-later */

/* The log of Slurm's controller, in its own file or through syslog or the journal. The wording
 * changes between releases, so a line is told by a phrase in it, and the many lines with a time but
 * none of these are passed over. */

#include "config.h"

#include <glib/gi18n.h>

#include "jobs/logs/readers/plumb-log-slurm.h"
#include "jobs/logs/readers/plumb-log-values.h"

#define MAX_ID_BYTES 48
#define MAX_STAMP_WORDS 4

typedef struct
{
  const char *phrase;
  PlumbEventKind kind; /* A note for what is passed over. */
  const char *outcome;
  PlumbStop stop;
} Rule;

/* The first rule that matches is used. */
static const Rule RULES[] = {
  { "_slurm_rpc_submit_batch_job", PLUMB_EVENT_QUEUED },
  { "_slurm_rpc_allocate_resources", PLUMB_EVENT_QUEUED },
  { "Allocate Job", PLUMB_EVENT_STARTED },
  { "Started Job", PLUMB_EVENT_STARTED },
  { "WEXITSTATUS 0", PLUMB_EVENT_ENDED, "ok" },
  { "WEXITSTATUS ", PLUMB_EVENT_ENDED, "failed" },
  /* This is no signal, but the lack of a status. The next line gives the cause. */
  { "WTERMSIG 126", PLUMB_EVENT_NOTE },
  { "WTERMSIG ", PLUMB_EVENT_ENDED, "killed" },
  { "OOM failure", PLUMB_EVENT_ENDED, "out-of-memory" },
  { "cancelled by interactive user", PLUMB_EVENT_ENDED, "cancelled" },
  { "dependency can't be satisfied, cancelling", PLUMB_EVENT_ENDED, "cancelled" },
  { "Time limit exhausted", PLUMB_EVENT_ENDED, "timeout" },
  { "inactivity time limit reached", PLUMB_EVENT_ENDED, "timeout" },
  { " timed out, ", PLUMB_EVENT_ENDED, "timeout" },
  { " exceeded deadline ", PLUMB_EVENT_ENDED, "timeout" },
  { " on failed node ", PLUMB_EVENT_ENDED, "node-failure" },
  { " on DOWN node ", PLUMB_EVENT_ENDED, "node-failure" },
  { "cancelled by node failure", PLUMB_EVENT_ENDED, "node-failure" },
  { " on defunct partition ", PLUMB_EVENT_ENDED, "aborted" },
  { "Killing non-startable ", PLUMB_EVENT_ENDED, "aborted" },
  { "Killing interactive ", PLUMB_EVENT_ENDED, "aborted" },
  { " has been killed", PLUMB_EVENT_ENDED, "preempted", PLUMB_STOP_PREEMPTED },
  { " had to be killed", PLUMB_EVENT_ENDED, "preempted", PLUMB_STOP_PREEMPTED },
  { " has been requeued", PLUMB_EVENT_REQUEUED, NULL, PLUMB_STOP_PREEMPTED },
  { "Requeuing Job", PLUMB_EVENT_REQUEUED },
  { " due to failure of node ", PLUMB_EVENT_REQUEUED, NULL, PLUMB_STOP_ERROR },
  { " due to node failure", PLUMB_EVENT_REQUEUED, NULL, PLUMB_STOP_ERROR },
  { "job_complete: requeue ", PLUMB_EVENT_REQUEUED },
};

typedef struct
{
  /* A request to cancel is logged before it is checked, and so waits here for a refusal. */
  char cancelled_id[MAX_ID_BYTES];
  gint64 cancel_time;

  GHashTable *arrays; /* From an array's id to the set of the ids of its running tasks. */
} State;

typedef struct
{
  PlumbSlice stamp;
  PlumbSlice text; /* Empty in another program's line. */
  gboolean is_tagged;
} Line;

/* A task of an array is "JobId=123_4(130)", and a part of a job "JobId=123+1(124)". */
typedef struct
{
  PlumbSlice own;
  PlumbSlice as_part;
} Id;

/* With the format thread_id, more follows the time, whose microseconds lack leading zeros. */
static gboolean
cut_own_stamp (PlumbSlice *line, PlumbSlice *stamp)
{
  PlumbSlice rest = *line, inside;
  PlumbLogDate date;
  gint64 n[3];

  if (!plumb_slice_skip (&rest, "[") || !plumb_slice_contains (rest, "]"))
    return FALSE;

  *stamp = inside = plumb_slice_trim (plumb_slice_cut (&rest, ']'));
  if (plumb_log_cut_syslog_date (&inside, &date))
    stamp->length -= inside.length;
  else if (!plumb_slice_scan (&inside, "#-#-#", n))
    {
      /* The format clock counts the processor's time. */
      if (!plumb_slice_scan (&inside, "#", n))
        return FALSE;
      stamp->length = 0;
    }

  *line = rest;
  return TRUE;
}

/* Syslog and journalctl start a line with a time in one of many forms, and then the host. */
static gboolean
cut_system_stamp (PlumbSlice *line, PlumbSlice *stamp)
{
  PlumbSlice rest = *line;
  PlumbLogDate date;
  gint64 n[6];

  if (plumb_slice_scan (&rest, "<#>", n))
    plumb_slice_skip (&rest, "1 ");

  *stamp = rest;
  if (plumb_log_cut_syslog_date (&rest, &date))
    plumb_slice_scan (&rest, ".#", n);
  else if (plumb_slice_scan (&rest, "#-#-#T", n) || plumb_slice_scan (&rest, "#.#", n))
    plumb_slice_advance (&rest, plumb_slice_before (rest, ' ').length);
  else if (!plumb_slice_scan (&rest, "#-#-# #:#:#", n))
    {
      /* A day of the week comes first, and the zone's name last. */
      plumb_slice_cut_word (&rest);
      *stamp = rest = plumb_slice_trim (rest);
      if (!plumb_slice_scan (&rest, "#-#-# #:#:#", n))
        return FALSE;
      plumb_slice_cut_word (&rest);
    }

  stamp->length -= rest.length;
  *line = rest;
  return TRUE;
}

/* Returns whether the line has a time. */
static gboolean
parse_line (PlumbSlice text, Line *line)
{
  PlumbSlice own_stamp;

  *line = (Line){ .text = plumb_slice_trim (text) };
  if (cut_own_stamp (&line->text, &line->stamp))
    return TRUE;
  if (!cut_system_stamp (&line->text, &line->stamp))
    {
      line->stamp.length = 0;
      return FALSE;
    }

  for (guint i = 0; i < MAX_STAMP_WORDS && !line->is_tagged; i++)
    line->is_tagged = plumb_slice_starts_with (plumb_slice_cut_word (&line->text), "slurmctld");

  line->text = plumb_slice_head (plumb_slice_trim (line->text), line->is_tagged ? G_MAXSIZE : 0);
  if (cut_own_stamp (&line->text, &own_stamp) && own_stamp.length > 0)
    line->stamp = own_stamp;
  return TRUE;
}

static gboolean
find_id (PlumbSlice text, Id *id)
{
  PlumbSlice word, rest;
  gint64 number;

  if (!plumb_slice_seek (&text, "JobId=") && !plumb_slice_seek (&text, "JobID=")
      && !plumb_slice_seek (&text, " job ") && !plumb_slice_seek (&text, " job_id "))
    return FALSE;

  word = plumb_slice_cut_word (&text);
  *id = (Id){ word };
  if (plumb_slice_seek (&id->own, "("))
    id->as_part = plumb_slice_before (word, '(');

  rest = id->own;
  if (!plumb_slice_scan (&rest, "#", &number))
    return FALSE;

  /* A request names a task without its own id. "123_*" stands for those that still wait. */
  if (!plumb_slice_scan (&rest, "_#", &number) && !plumb_slice_scan (&rest, "+#", &number)
      && plumb_slice_starts_with (rest, "_["))
    return FALSE;

  id->own.length -= rest.length;
  return TRUE;
}

static const Rule *
find_rule (PlumbSlice text)
{
  for (gsize i = 0; i < G_N_ELEMENTS (RULES); i++)
    if (plumb_slice_contains (text, RULES[i].phrase))
      return &RULES[i];

  return NULL;
}

static gboolean
is_typical_line (PlumbSlice text)
{
  Line line;
  Id id;

  if (!parse_line (text, &line))
    return plumb_slice_contains (text, "_slurm_rpc_") && find_id (text, &id);

  return line.is_tagged || plumb_slice_contains (line.text, "slurmctld")
         || plumb_slice_contains (line.text, "_slurm_rpc_")
         || plumb_slice_contains (line.text, " JobId=")
         || plumb_slice_contains (line.text, " JobID=");
}

static gboolean
prepare (PlumbLogReader *reader, PlumbSlice beginning, GError **error)
{
  State *state = reader->state;

  state->arrays = g_hash_table_new_full (NULL, NULL, NULL, (GDestroyNotify) g_hash_table_unref);
  return TRUE;
}

static gpointer
to_key (PlumbSlice id)
{
  return GUINT_TO_POINTER (plumb_log_parse_count (id));
}

static void
follow_task (State *state, const Id *id, PlumbEventKind kind)
{
  gpointer array = to_key (plumb_slice_before (plumb_slice_before (id->as_part, '_'), '+'));
  GHashTable *tasks = g_hash_table_lookup (state->arrays, array);

  if (array == NULL)
    return;

  if (kind == PLUMB_EVENT_STARTED)
    {
      if (tasks == NULL)
        g_hash_table_insert (state->arrays, array, tasks = g_hash_table_new (NULL, NULL));
      g_hash_table_add (tasks, to_key (id->own));
    }
  else if (kind == PLUMB_EVENT_ENDED && tasks != NULL
           && g_hash_table_remove (tasks, to_key (id->own)) && g_hash_table_size (tasks) == 0)
    g_hash_table_remove (state->arrays, array);
}

/* Cancelling an array cancels all of its tasks. */
static void
finish (PlumbLogReader *reader)
{
  State *state = reader->state;
  PlumbEvent event = { PLUMB_EVENT_ENDED, state->cancel_time,
                       plumb_slice_of (state->cancelled_id) };
  g_autoptr (GHashTable) tasks = NULL;
  GHashTableIter iter;
  gpointer task;

  if (!reader->is_inside_record)
    return;

  reader->is_inside_record = FALSE;
  event.values[PLUMB_FIELD_OUTCOME] = plumb_slice_of ("cancelled");
  plumb_log_reader_emit (reader, &event);
  if (!g_hash_table_steal_extended (state->arrays, to_key (event.job), NULL, (gpointer *) &tasks))
    return;

  for (g_hash_table_iter_init (&iter, tasks); g_hash_table_iter_next (&iter, &task, NULL);)
    {
      g_snprintf (state->cancelled_id, MAX_ID_BYTES, "%u", GPOINTER_TO_UINT (task));
      event.job = plumb_slice_of (state->cancelled_id);
      plumb_log_reader_emit (reader, &event);
    }
}

/* Returns whether the line is about a request to cancel. */
static gboolean
read_request (PlumbLogReader *reader, const Line *line, const Id *id)
{
  State *state = reader->state;

  if (plumb_slice_contains (line->text, "Security violation")
      || (plumb_slice_contains (line->text, "job_str_signal")
          && plumb_slice_contains (line->text, " returned")))
    {
      reader->is_inside_record &= !plumb_slice_is (id->own, state->cancelled_id);
      return TRUE;
    }

  if (!plumb_slice_contains (line->text, "REQUEST_KILL_JOB Job")
      && !plumb_slice_contains (line->text, "REQUEST_KILL_JOB job"))
    return FALSE;

  finish (reader);
  g_snprintf (state->cancelled_id, MAX_ID_BYTES, "%.*s", (int) id->own.length, id->own.data);
  state->cancel_time = plumb_log_reader_parse_time (reader, line->stamp);
  reader->is_inside_record = !plumb_slice_contains (line->text, " routed to ");
  return TRUE;
}

static void
read_details (PlumbSlice text, PlumbEvent *event, char host[PLUMB_SLURM_MAX_HOST_BYTES])
{
  gboolean is_backfill = plumb_slice_contains (text, "Started Job");

  if (event->kind == PLUMB_EVENT_ENDED)
    event->exit =
        plumb_log_make_exit (plumb_log_parse_count (plumb_slice_word_after (text, "WEXITSTATUS ")),
                             plumb_log_parse_count (plumb_slice_word_after (text, "WTERMSIG ")));
  if (event->kind > PLUMB_EVENT_STARTED)
    return;

  event->values[PLUMB_FIELD_QUEUE] =
      plumb_slice_word_after (text, is_backfill ? " in " : "Partition=");
  event->resources.cores = plumb_log_parse_count (plumb_slice_word_after (text, "#CPUs="));
  plumb_slurm_set_hosts (event, plumb_slice_word_after (text, is_backfill ? " on " : "NodeList="),
                         host);
}

static void
read_event (PlumbLogReader *reader, const Line *line, const Id *id, const Rule *rule)
{
  PlumbEvent event = { PLUMB_EVENT_QUEUED, PLUMB_STEP_NO_TIME, id->own, id->as_part };
  char host[PLUMB_SLURM_MAX_HOST_BYTES];

  /* Only the array as a whole has a line for its submission. */
  if (id->as_part.length > 0 && rule->kind == PLUMB_EVENT_STARTED)
    plumb_log_reader_emit (reader, &event);
  follow_task (reader->state, id, rule->kind);

  event.kind = rule->kind;
  event.time = plumb_log_reader_parse_time (reader, line->stamp);
  event.values[PLUMB_FIELD_OUTCOME] = plumb_slice_of (rule->outcome);
  event.stop = rule->stop;
  read_details (line->text, &event, host);
  plumb_log_reader_emit (reader, &event);

  /* An interactive job can get its nodes at once. */
  if (rule->kind == PLUMB_EVENT_QUEUED && event.values[PLUMB_FIELD_NODE].length > 0)
    {
      event.kind = PLUMB_EVENT_STARTED;
      plumb_log_reader_emit (reader, &event);
    }
}

static gboolean
read_line (PlumbLogReader *reader, PlumbSlice text)
{
  const State *state = reader->state;
  Line line;
  gboolean has_time = parse_line (text, &line);
  const Rule *rule;
  Id id;

  if (reader->is_inside_record && line.stamp.length > 0
      && plumb_log_reader_parse_time (reader, line.stamp) > state->cancel_time + G_USEC_PER_SEC)
    finish (reader);

  /* The journal adds lines such as "-- Boot … --". */
  if (!find_id (line.text, &id))
    return has_time || plumb_slice_starts_with (text, "-- ");
  if (read_request (reader, &line, &id))
    return TRUE;

  rule = find_rule (line.text);
  if (rule != NULL && rule->kind != PLUMB_EVENT_NOTE)
    {
      finish (reader);
      read_event (reader, &line, &id, rule);
    }

  return TRUE;
}

static void
clear (PlumbLogReader *reader)
{
  State *state = reader->state;

  g_clear_pointer (&state->arrays, g_hash_table_unref);
}

const PlumbLogFormat plumb_log_format_slurmctld = {
  .name = "slurmctld",
  .title = N_ ("Slurm controller log"),
  .is_from_scheduler = TRUE,
  .state_size = sizeof (State),
  .is_typical_line = is_typical_line,
  .prepare = prepare,
  .read_line = read_line,
  .finish = finish,
  .clear = clear,
};
