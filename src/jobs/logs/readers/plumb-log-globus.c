/* SPDX-License-Identifier: GPL-3.0-or-later */

/* The Globus gatekeeper's notices and its job managers' accounting lines. Each accounting line
 * names its job manager, which the event takes as the job's id until the batch id is known. */

#include "config.h"

#include <glib/gi18n.h>

#include "jobs/logs/readers/plumb-log-values.h"

#define MAX_ID_BYTES 64

typedef struct
{
  gint64 notice_time;
  gboolean is_in_message; /* A failure or a summary runs over several lines. */
} State;

static gboolean
is_typical_line (PlumbSlice line)
{
  gint64 n[6];

  if (plumb_slice_scan (&line, "JMA #/#/# #:#:# ", n)
      || plumb_slice_contains (line, " to batch system lcgpbs with ID "))
    return TRUE;

  return (plumb_slice_starts_with (line, " PID: ") || plumb_slice_starts_with (line, "TIME: "))
         && (plumb_slice_contains (line, " -- Notice: ")
             || plumb_slice_contains (line, " -- Failure: "));
}

static void
emit (PlumbLogReader *reader, PlumbEvent *event)
{
  event->values[PLUMB_FIELD_GATEWAY] = plumb_slice_of (reader->options.gateway);
  if (event->job.length > 0 && !plumb_slice_is (event->job, "none"))
    plumb_log_reader_emit (reader, event);
}

/* A certificate name may itself hold " on ". */
static PlumbSlice
get_certificate_name (PlumbSlice text)
{
  PlumbSlice rest = text;
  gsize length = text.length;

  while (plumb_slice_seek (&rest, " on "))
    length = text.length - rest.length - strlen (" on ");

  return plumb_slice_head (text, length);
}

static void
set_batch_id (PlumbEvent *event, PlumbSlice id)
{
  event->kind = PLUMB_EVENT_SUBMITTED;
  if (!plumb_slice_is (event->job, "none"))
    event->alias = event->job;
  event->job = plumb_log_shorten_batch_id (plumb_slice_before (id, '|'));
}

/* @text is what follows "GATEKEEPER_JM_ID ". */
static gboolean
read_manager_text (PlumbLogReader *reader, gint64 time, PlumbSlice text)
{
  State *state = reader->state;
  PlumbEvent event = { PLUMB_EVENT_NOTE, time, plumb_slice_cut_word (&text) };

  text = plumb_slice_trim (text);
  if (plumb_slice_skip (&text, "for "))
    event.values[PLUMB_FIELD_USER] = get_certificate_name (text);
  else if (plumb_slice_skip (&text, "has EDG_WL_JOBID '"))
    event.grid_job = plumb_slice_before (text, '\'');
  else if (plumb_slice_is (plumb_slice_word_after (text, " manager type "), "fork")
           || plumb_slice_is (plumb_slice_word_after (text, " manager type "), "managedfork"))
    event.kind = PLUMB_EVENT_LOCAL;
  else if (plumb_slice_skip (&text, "has GRAM_SCRIPT_JOB_ID "))
    set_batch_id (&event, plumb_slice_cut_word (&text));
  else if (plumb_slice_starts_with (text, "JM exiting"))
    event.kind = PLUMB_EVENT_CLOSED;
  else
    {
      state->is_in_message = plumb_slice_starts_with (text, "summary:");
      return state->is_in_message || plumb_slice_starts_with (text, "mapped to ");
    }

  emit (reader, &event);
  return TRUE;
}

/* A failed authentication is anyone's connection; a failed authorisation is a user's job. */
static void
read_notice (PlumbLogReader *reader, gint64 pid, PlumbSlice text)
{
  State *state = reader->state;

  state->is_in_message = TRUE;
  if (plumb_slice_skip (&text, "Failure: ") && plumb_slice_contains (text, "failed authorization"))
    {
      PlumbEvent event = { PLUMB_EVENT_BLOCKED, state->notice_time };
      char id[MAX_ID_BYTES];

      g_snprintf (id, sizeof id, "pid-%" G_GINT64_FORMAT "-at-%" G_GINT64_FORMAT, pid,
                  state->notice_time / G_USEC_PER_SEC);
      event.job = plumb_slice_of (id);
      emit (reader, &event);
    }
}

/* Removes a time such as "Wed Mar 18 20:21:00 2009". */
static gboolean
cut_notice_time (PlumbLogReader *reader, PlumbSlice *line)
{
  State *state = reader->state;
  PlumbLogDate date;

  plumb_slice_cut (line, ' ');
  if (!plumb_log_cut_syslog_date (line, &date) || !plumb_slice_scan (line, " #", &date.year))
    return FALSE;

  state->notice_time = plumb_log_reader_resolve_date (reader, date);
  *line = plumb_slice_trim (*line);
  return TRUE;
}

/* The job manager "lcgpbs" has ids of its own, and tells syslog the batch id. */
static gboolean
read_syslog_line (PlumbLogReader *reader, PlumbSlice line)
{
  PlumbEvent event = { .job = plumb_slice_word_after (line, "Submitted job ") };
  PlumbSlice id = plumb_slice_word_after (line, " with ID ");
  PlumbLogDate date;

  if (event.job.length == 0 || id.length == 0 || !plumb_log_cut_syslog_date (&line, &date))
    return FALSE;

  event.time = plumb_log_reader_resolve_date (reader, date);
  event.job = plumb_log_shorten_batch_id (event.job);
  set_batch_id (&event, id);
  emit (reader, &event);
  return TRUE;
}

static gboolean
prepare (PlumbLogReader *reader, PlumbSlice beginning, GError **error)
{
  State *state = reader->state;

  state->notice_time = PLUMB_STEP_NO_TIME;
  return TRUE;
}

static gboolean
read_line (PlumbLogReader *reader, PlumbSlice line)
{
  State *state = reader->state;
  gboolean was_in_message = state->is_in_message;
  gint64 n[6];

  state->is_in_message = FALSE;
  reader->is_inside_record = FALSE;
  line = plumb_slice_trim (line);

  if (plumb_slice_scan (&line, "JMA #/#/# #:#:# GATEKEEPER_JM_ID ", n))
    {
      PlumbLogDate date = { n[0], n[1], n[2], n[3], n[4], n[5] };

      return read_manager_text (reader, plumb_log_reader_resolve_date (reader, date), line);
    }

  if (plumb_slice_skip (&line, "TIME: "))
    {
      if (!cut_notice_time (reader, &line))
        return FALSE;
      reader->is_inside_record = line.length == 0;
    }

  if (plumb_slice_scan (&line, "PID: # -- ", n))
    read_notice (reader, n[0], line);
  else if (line.length > 0 && !plumb_slice_starts_with (line, "JMA -- end of summary")
           && !read_syslog_line (reader, line))
    return state->is_in_message = was_in_message;

  return TRUE;
}

const PlumbLogFormat plumb_log_format_globus = {
  .name = "globus",
  .title = N_ ("Globus gatekeeper log"),
  .state_size = sizeof (State),
  .is_typical_line = is_typical_line,
  .prepare = prepare,
  .read_line = read_line,
};
