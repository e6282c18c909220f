/* SPDX-License-Identifier: GPL-3.0-or-later */

/* HTCondor's job event log: a header "CODE (CLUSTER.PROCESS.SUB) TIME TEXT", more lines, and "...".
 */

#include "config.h"

#include <glib/gi18n.h>

#include "jobs/logs/readers/plumb-log-values.h"

#define MAX_BODY_BYTES (64 << 10)
#define MAX_ID_BYTES 48

typedef enum
{
  CODE_SUBMIT = 0,
  CODE_EXECUTE = 1,
  CODE_EXECUTABLE_ERROR = 2,
  CODE_EVICTED = 4,
  CODE_TERMINATED = 5,
  CODE_SHADOW_EXCEPTION = 7,
  CODE_ABORTED = 9,
  CODE_HELD = 12,
  CODE_RECONNECT_FAILED = 24,
} Code;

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
    return plumb_log_reader_resolve_date (reader,
                                          (PlumbLogDate){ 0, n[0], n[1], n[2], n[3], n[4] });

  if (!plumb_slice_contains (plumb_slice_cut_word (line), "T"))
    plumb_slice_cut_word (line);
  return plumb_log_reader_parse_time (reader,
                                      plumb_slice_head (stamp, stamp.length - line->length));
}

/* An address is "<IP:PORT?NAME=VALUE&…>". */
static PlumbSlice
find_host (PlumbSlice body)
{
  PlumbSlice slot = plumb_slice_word_after (body, "SlotName: ");
  PlumbSlice address = plumb_slice_word_after (body, "host: ");

  if (plumb_slice_seek (&slot, "@"))
    {
      plumb_slice_seek (&slot, "@");
      return slot;
    }

  address = plumb_slice_before (address, '>');
  if (plumb_slice_seek (&address, "alias="))
    return plumb_slice_before (address, '&');
  if (plumb_slice_skip (&address, "<["))
    return plumb_slice_before (address, ']');

  plumb_slice_skip (&address, "<");
  return plumb_slice_before (address, ':');
}

static const char *
get_outcome (PlumbSlice body)
{
  if (plumb_slice_contains (body, "Abnormal termination"))
    return "killed";
  if (plumb_slice_contains (body, "(return value 0)"))
    return "ok";

  return plumb_slice_contains (body, "(return value ") ? "failed" : "ended";
}

/* DAGMan retries a node under a new cluster, and every run of a workflow has the same nodes. */
static char *
dup_workflow_id (const State *state, PlumbSlice body)
{
  g_autofree char *node = plumb_slice_dup (plumb_slice_word_after (body, "DAG Node: "));

  return *node != '\0' ? g_strdup_printf ("%s.%" G_GINT64_FORMAT, node, state->process) : NULL;
}

static void
finish (PlumbLogReader *reader)
{
  const State *state = reader->state;
  PlumbSlice body = { state->body->str, state->body->len };
  PlumbEvent event = { PLUMB_EVENT_ENDED, state->time };
  g_autofree char *workflow_id = NULL;
  char id[MAX_ID_BYTES];

  if (!reader->is_inside_record)
    return;
  reader->is_inside_record = FALSE;

  switch (state->code)
    {
    case CODE_SUBMIT:
      workflow_id = dup_workflow_id (state, body);
      event.kind = PLUMB_EVENT_QUEUED;
      event.grid_job = plumb_slice_of (workflow_id);
      event.is_grid_job_reused = workflow_id != NULL;
      event.values[PLUMB_FIELD_GATEWAY] = find_host (body);
      break;
    case CODE_EXECUTE:
      event.kind = PLUMB_EVENT_STARTED;
      event.values[PLUMB_FIELD_NODE] = find_host (body);
      break;
    case CODE_EXECUTABLE_ERROR:
    case CODE_EVICTED:
    case CODE_SHADOW_EXCEPTION:
    case CODE_HELD:
    case CODE_RECONNECT_FAILED:
      event.kind = plumb_slice_contains (body, "terminated and was requeued")
                       ? PLUMB_EVENT_REQUEUED
                       : PLUMB_EVENT_INTERRUPTED;
      break;
    case CODE_TERMINATED:
      event.values[PLUMB_FIELD_OUTCOME] = plumb_slice_of (get_outcome (body));
      break;
    case CODE_ABORTED:
      event.values[PLUMB_FIELD_OUTCOME] = plumb_slice_of ("cancelled");
      break;
    default:
      return;
    }

  g_snprintf (id, sizeof id, "%" G_GINT64_FORMAT ".%" G_GINT64_FORMAT, state->cluster,
              state->process);
  event.job = plumb_slice_of (id);
  plumb_log_reader_emit (reader, &event);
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
  .state_size = sizeof (State),
  .is_typical_line = is_typical_line,
  .prepare = prepare,
  .read_line = read_line,
  .finish = finish,
  .clear = clear,
};
