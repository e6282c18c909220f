/* SPDX-License-Identifier: GPL-3.0-or-later */

/* HTCondor's job event log: a header "CODE (CLUSTER.PROCESS.SUB) TIME TEXT", more lines, and "...".
 */

#include "config.h"

#include <glib/gi18n.h>

#include "jobs/logs/readers/plumb-log-condor-event.h"
#include "jobs/logs/readers/plumb-log-values.h"

#define MAX_BODY_BYTES (64 << 10)

typedef struct
{
  gint64 code;
  gint64 cluster;
  gint64 process;
  gint64 time;
  GString *body;
} State;

static gboolean
cut_header (PlumbSlice *line, gint64 numbers[4])
{
  return line->length > 4 && line->data[3] == ' '
         && (plumb_slice_scan (line, "# (#.#.#) ", numbers)
             || plumb_slice_scan (line, "# (#.-01.-01) ", numbers));
}

static gboolean
is_typical_line (PlumbSlice line)
{
  gint64 numbers[4];

  return cut_header (&line, numbers);
}

static gint64
cut_time (PlumbLogReader *reader, PlumbSlice *line)
{
  PlumbSlice stamp = *line;
  gint64 n[5];

  if (plumb_slice_scan (line, "#/# #:#:#", n))
    {
      plumb_slice_cut (line, ' ');
      return plumb_log_reader_resolve_date (reader,
                                            (PlumbLogDate){ 0, n[0], n[1], n[2], n[3], n[4] });
    }

  if (!plumb_slice_contains (plumb_slice_cut_word (line), "T"))
    plumb_slice_cut_word (line);
  return plumb_log_reader_parse_time (reader,
                                      plumb_slice_head (stamp, stamp.length - line->length));
}

static void
read_exit (PlumbCondorEvent *event, PlumbSlice line)
{
  gint64 number;

  if (plumb_slice_scan (&line, "(1) Normal termination (return value #", &number))
    {
      event->outcome = number == 0 ? "ok" : "failed";
      event->exit = plumb_log_make_exit (number, 0);
    }
  else if (plumb_slice_scan (&line, "(0) Abnormal termination (signal #", &number))
    {
      event->outcome = "killed";
      event->exit = plumb_log_make_exit (0, number);
    }
  else if (plumb_slice_skip (&line, "(1) Normal termination (return value -"))
    event->outcome = "failed";
  else if (plumb_slice_skip (&line, "(0) Job terminated and was requeued"))
    event->is_requeued = TRUE;
}

/* A start has "Cpus = 4", and an end "Cpus : USED REQUESTED ALLOCATED", with names after GPUs. */
static guint32
parse_allocation (PlumbSlice line)
{
  guint32 count = 0;

  for (PlumbSlice word; (word = plumb_slice_cut_word (&line)).length > 0;)
    if (g_ascii_isdigit (word.data[0]))
      count = plumb_log_parse_count (word);

  return count;
}

static void
read_body_line (PlumbCondorEvent *event, PlumbSlice line, gboolean is_first)
{
  if (plumb_slice_starts_with (line, "("))
    read_exit (event, line);
  else if (plumb_slice_skip (&line, "SlotName: "))
    event->slot = line;
  else if (plumb_slice_starts_with (line, "DAG Node: "))
    event->notes = line;
  else if (plumb_slice_skip (&line, "Cpus "))
    event->resources.cores = parse_allocation (line);
  else if (plumb_slice_skip (&line, "GPUs ") || plumb_slice_skip (&line, "Gpus "))
    event->resources.gpus = parse_allocation (line);
  else if (!plumb_slice_scan (&line, "Code #", &event->reason_code)
           && (plumb_slice_skip (&line, "Reason: ") || is_first))
    event->reason = line;
}

static void
finish (PlumbLogReader *reader)
{
  const State *state = reader->state;
  PlumbSlice body = { state->body->str, state->body->len };
  PlumbSlice title = plumb_slice_trim (plumb_slice_cut_line (&body));
  PlumbCondorEvent event = { state->code, state->cluster, state->process, state->time,
                             plumb_slice_word_after (title, "host: ") };

  if (!reader->is_inside_record)
    return;
  reader->is_inside_record = FALSE;

  plumb_slice_scan (&title, "Node #", &event.parallel_node);
  plumb_slice_scan (&title, "Job was evicted. Code #", &event.reason_code);
  for (gboolean is_first = TRUE; body.length > 0; is_first = FALSE)
    read_body_line (&event, plumb_slice_trim (plumb_slice_cut_line (&body)), is_first);

  plumb_condor_event_emit (&event, reader);
}

static gboolean
prepare (PlumbLogReader *reader, PlumbSlice beginning, GError **error)
{
  State *state = reader->state;

  state->body = g_string_new (NULL);
  return TRUE;
}

static gboolean
read_line (PlumbLogReader *reader, PlumbSlice line)
{
  State *state = reader->state;
  gint64 numbers[4] = { 0 };

  if (plumb_slice_is (plumb_slice_trim (line), "..."))
    {
      finish (reader);
      return TRUE;
    }

  if (cut_header (&line, numbers))
    {
      finish (reader);
      *state = (State){ numbers[0], numbers[1], numbers[2], cut_time (reader, &line), state->body };
      g_string_truncate (state->body, 0);
      reader->is_inside_record = TRUE;
    }

  if (reader->is_inside_record && state->body->len < MAX_BODY_BYTES)
    g_string_append_c (g_string_append_len (state->body, line.data, (gssize) line.length), '\n');
  return reader->is_inside_record;
}

static void
clear (PlumbLogReader *reader)
{
  State *state = reader->state;

  if (state->body != NULL)
    g_string_free (state->body, TRUE);
}

const PlumbLogFormat plumb_log_format_htcondor = {
  .name = "htcondor",
  .title = N_ ("HTCondor event log"),
  .is_from_scheduler = TRUE,
  .state_size = sizeof (State),
  .is_typical_line = is_typical_line,
  .prepare = prepare,
  .read_line = read_line,
  .finish = finish,
  .clear = clear,
};
