/* SPDX-License-Identifier: GPL-3.0-or-later */

/* The log of Slurm's controller: "[TIME] TEXT". The wording changes between releases, so a line is
 * told by a phrase in it, and the many lines with a time but none of these are passed over. */

#include "config.h"

#include <glib/gi18n.h>

#include "jobs/logs/readers/plumb-log-slurm.h"
#include "jobs/logs/readers/plumb-log-values.h"

typedef struct
{
  const char *phrase;
  PlumbEventKind kind;
  const char *outcome;
} Rule;

/* The first rule that matches is used. */
static const Rule RULES[] = {
  { "_slurm_rpc_submit_batch_job", PLUMB_EVENT_QUEUED },
  { "_slurm_rpc_allocate_resources", PLUMB_EVENT_QUEUED },
  { "Allocate Job", PLUMB_EVENT_STARTED },
  { "Started Job", PLUMB_EVENT_STARTED },
  { "WEXITSTATUS 0", PLUMB_EVENT_ENDED, "ok" },
  { "WEXITSTATUS ", PLUMB_EVENT_ENDED, "failed" },
  { "WTERMSIG ", PLUMB_EVENT_ENDED, "killed" },
  { "OOM failure", PLUMB_EVENT_ENDED, "out-of-memory" },
  { "cancelled by interactive user", PLUMB_EVENT_ENDED, "cancelled" },
  { "REQUEST_KILL_JOB Job", PLUMB_EVENT_ENDED, "cancelled" },
  { "Time limit exhausted", PLUMB_EVENT_ENDED, "timeout" },
  { " on failed node ", PLUMB_EVENT_ENDED, "node-failure" },
  { "cancelled by node failure", PLUMB_EVENT_ENDED, "node-failure" },
  { " exceeded deadline ", PLUMB_EVENT_ENDED, "timeout" },
  { " has been killed", PLUMB_EVENT_ENDED, "preempted" },
  { " had to be killed", PLUMB_EVENT_ENDED, "preempted" },
  { " has been requeued", PLUMB_EVENT_REQUEUED },
  { "Requeuing Job", PLUMB_EVENT_REQUEUED },
  { " due to failure of node ", PLUMB_EVENT_REQUEUED },
  { "job_complete: requeue ", PLUMB_EVENT_REQUEUED },
};

static gboolean
cut_stamp (PlumbSlice *line, PlumbSlice *stamp)
{
  PlumbSlice rest = *line;
  gint64 n[6];

  if (!plumb_slice_scan (&rest, "[#-#-#T#:#:#", n))
    return FALSE;

  *stamp = plumb_slice_cut (line, ']');
  plumb_slice_advance (stamp, 1);
  return TRUE;
}

/* A task of an array is "JobId=123_4(130)", and a part of a job "JobId=123+1(124)". */
static PlumbSlice
find_id (PlumbSlice text, gboolean *is_part)
{
  PlumbSlice id, rest;
  gint64 number;

  if (!plumb_slice_seek (&text, "JobId=") && !plumb_slice_seek (&text, "JobID=")
      && !plumb_slice_seek (&text, " job ") && !plumb_slice_seek (&text, " job_id "))
    return plumb_slice_of (NULL);

  id = plumb_slice_cut_word (&text);
  *is_part = plumb_slice_seek (&id, "(");
  rest = id;
  if (!plumb_slice_scan (&rest, "#", &number) || plumb_slice_starts_with (rest, "_"))
    return plumb_slice_of (NULL);

  return plumb_slice_head (id, id.length - rest.length);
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
is_typical_line (PlumbSlice line)
{
  PlumbSlice stamp;

  return cut_stamp (&line, &stamp)
         && (plumb_slice_contains (line, "slurm") || plumb_slice_contains (line, " JobId=")
             || plumb_slice_contains (line, " JobID="));
}

static void
read_placement (PlumbSlice text, PlumbEvent *event, char host[PLUMB_SLURM_MAX_HOST_BYTES])
{
  gboolean is_backfill = plumb_slice_contains (text, "Started Job");

  event->values[PLUMB_FIELD_QUEUE] =
      plumb_slice_word_after (text, is_backfill ? " in " : "Partition=");
  plumb_slurm_set_hosts (event, plumb_slice_word_after (text, is_backfill ? " on " : "NodeList="),
                         host);
}

static gboolean
read_line (PlumbLogReader *reader, PlumbSlice line)
{
  PlumbEvent event = { PLUMB_EVENT_QUEUED, PLUMB_STEP_NO_TIME };
  char host[PLUMB_SLURM_MAX_HOST_BYTES];
  gboolean is_part = FALSE;
  const Rule *rule;
  PlumbSlice stamp;

  if (!cut_stamp (&line, &stamp))
    return FALSE;

  event.job = find_id (line, &is_part);
  rule = event.job.length > 0 ? find_rule (line) : NULL;
  if (rule == NULL)
    return TRUE;

  /* Only the array as a whole has a line for its submission. */
  if (is_part && rule->kind == PLUMB_EVENT_STARTED)
    plumb_log_reader_emit (reader, &event);

  event.kind = rule->kind;
  event.time = plumb_log_reader_parse_time (reader, stamp);
  event.values[PLUMB_FIELD_OUTCOME] = plumb_slice_of (rule->outcome);
  if (rule->kind == PLUMB_EVENT_QUEUED || rule->kind == PLUMB_EVENT_STARTED)
    read_placement (line, &event, host);
  plumb_log_reader_emit (reader, &event);

  /* An interactive job can get its nodes at once. */
  if (rule->kind == PLUMB_EVENT_QUEUED && event.values[PLUMB_FIELD_NODE].length > 0)
    {
      event.kind = PLUMB_EVENT_STARTED;
      plumb_log_reader_emit (reader, &event);
    }

  return TRUE;
}

const PlumbLogFormat plumb_log_format_slurmctld = {
  .name = "slurmctld",
  .title = N_ ("Slurm controller log"),
  .is_typical_line = is_typical_line,
  .read_line = read_line,
};
