/* SPDX-License-Identifier: GPL-3.0-or-later */

/* The Standard Workload Format of the Parallel Workloads Archive: comments after a semicolon, and
 * 18 numbers for each job, of which -1 is unknown. Times count from the comment UnixStartTime. */

#include "config.h"

#include <glib/gi18n.h>
#include <math.h>

#include "jobs/logs/readers/plumb-log-values.h"

#define MAX_NUMBER_BYTES 32
#define MAX_SECONDS 1e10

enum
{
  FIELD_JOB,
  FIELD_SUBMIT,
  FIELD_WAIT,
  FIELD_RUN,
  FIELD_PROCESSORS,
  FIELD_REQUESTED_PROCESSORS = 7,
  FIELD_STATUS = 10,
  FIELD_USER,
  FIELD_GROUP,
  FIELD_QUEUE = 14,
  FIELD_PARTITION,
  N_FIELDS = 18,
};

/* Those between are for the parts of a job's run, which also has a line for the whole. */
enum
{
  STATUS_UNKNOWN = -1,
  STATUS_FAILED = 0,
  STATUS_COMPLETED = 1,
  STATUS_CANCELLED = 5,
};

typedef struct
{
  gint64 start_seconds;
} State;

typedef struct
{
  PlumbSlice fields[N_FIELDS];
  double numbers[N_FIELDS];
  gint64 status;
  gboolean has_unknowns;
} Record;

static gboolean
parse_record (PlumbSlice line, Record *record)
{
  gint64 id;

  record->has_unknowns = FALSE;
  for (guint i = 0; i < N_FIELDS; i++)
    {
      PlumbSlice word = record->fields[i] = plumb_slice_cut_word (&line);
      char text[MAX_NUMBER_BYTES] = "", *end;

      if (word.length == 0 || word.length >= sizeof text)
        return FALSE;

      memcpy (text, word.data, word.length);
      record->numbers[i] = g_ascii_strtod (text, &end);
      record->has_unknowns |= record->numbers[i] == -1;
      if (*end != '\0')
        return FALSE;
    }

  return plumb_slice_cut_word (&line).length == 0
         && plumb_slice_to_int (record->fields[FIELD_JOB], &id) && id >= 0
         && plumb_slice_to_int (record->fields[FIELD_STATUS], &record->status)
         && record->status >= STATUS_UNKNOWN && record->status <= STATUS_CANCELLED;
}

/* Plain traces can be 18 numbers too, but have neither comments nor unknowns. */
static gboolean
recognise (PlumbSlice head, const PlumbLogOptions *options)
{
  guint n_records = 0, n_others = 0;
  gboolean is_marked = FALSE, has_header = FALSE;

  if (!plumb_slice_contains (head, ";") && !plumb_slice_contains (head, "-"))
    return FALSE;

  while (head.length > 0)
    {
      PlumbSlice line = plumb_slice_trim (plumb_slice_cut_line (&head));
      Record record;

      if (plumb_slice_skip (&line, ";"))
        {
          is_marked = TRUE;
          has_header |= plumb_slice_contains (line, "MaxJobs:");
        }
      else if (parse_record (line, &record))
        {
          n_records++;
          is_marked |= record.has_unknowns;
        }
      else
        n_others += line.length > 0;
    }

  return is_marked && n_records + has_header > 2 * n_others;
}

static gboolean
read_comment (State *state, PlumbSlice line)
{
  line = plumb_slice_trim (line);
  if (!plumb_slice_skip (&line, ";"))
    return FALSE;

  if (plumb_slice_seek (&line, "UnixStartTime:"))
    state->start_seconds = plumb_log_parse_count (plumb_slice_cut_word (&line));
  return TRUE;
}

static gboolean
prepare (PlumbLogReader *reader, PlumbSlice beginning, GError **error)
{
  while (read_comment (reader->state, plumb_slice_cut_line (&beginning)))
    continue;

  return TRUE;
}

static gint64
add_seconds (gint64 time, double seconds)
{
  return time != PLUMB_STEP_NO_TIME && seconds >= 0 && seconds < MAX_SECONDS
             ? time + llround (seconds * G_USEC_PER_SEC)
             : PLUMB_STEP_NO_TIME;
}

static PlumbSlice
get_name (const Record *record, guint field)
{
  return record->numbers[field] >= 0 ? record->fields[field] : plumb_slice_of (NULL);
}

static const char *
get_outcome (gint64 status)
{
  switch (status)
    {
    case STATUS_UNKNOWN:
      return "ended";
    case STATUS_FAILED:
      return "failed";
    case STATUS_COMPLETED:
      return "ok";
    case STATUS_CANCELLED:
      return "cancelled";
    default:
      return NULL;
    }
}

static gboolean
read_line (PlumbLogReader *reader, PlumbSlice line)
{
  State *state = reader->state;
  PlumbLogAttempt attempt = { { PLUMB_EVENT_ENDED } };
  PlumbEvent *event = &attempt.last;
  Record record;
  const double *numbers = record.numbers;

  if (!parse_record (line, &record))
    return read_comment (state, line);
  if (get_outcome (record.status) == NULL)
    return TRUE;

  event->job = record.fields[FIELD_JOB];
  event->values[PLUMB_FIELD_USER] = get_name (&record, FIELD_USER);
  event->values[PLUMB_FIELD_ACCOUNT] = get_name (&record, FIELD_GROUP);
  event->values[PLUMB_FIELD_QUEUE] =
      get_name (&record, numbers[FIELD_QUEUE] >= 0 ? FIELD_QUEUE : FIELD_PARTITION);
  event->values[PLUMB_FIELD_OUTCOME] = plumb_slice_of (get_outcome (record.status));
  event->resources.cores = plumb_log_parse_count (
      record.fields[numbers[FIELD_PROCESSORS] > 0 ? FIELD_PROCESSORS : FIELD_REQUESTED_PROCESSORS]);

  attempt.has_started = record.status != STATUS_CANCELLED || numbers[FIELD_RUN] > 0;
  attempt.submit_time = add_seconds (state->start_seconds * G_USEC_PER_SEC, numbers[FIELD_SUBMIT]);
  attempt.start_time = add_seconds (attempt.submit_time, numbers[FIELD_WAIT]);
  event->time = add_seconds (attempt.start_time, attempt.has_started ? numbers[FIELD_RUN] : 0);
  plumb_log_reader_emit_attempt (reader, &attempt);
  return TRUE;
}

const PlumbLogFormat plumb_log_format_swf = {
  .name = "swf",
  .title = N_ ("Standard Workload Format"),
  .is_from_scheduler = TRUE,
  .state_size = sizeof (State),
  .recognise = recognise,
  .prepare = prepare,
  .read_line = read_line,
};
