/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Grid Engine's accounting file: a line for each attempt that has ended, with colons between its
 * fields. The fields and codes are those of accounting(5) and sge_status(5). */

#include "config.h"

#include <glib/gi18n.h>

#include "jobs/logs/readers/plumb-log-values.h"

#define MAX_ID_BYTES 48
#define FIRST_SIGNAL_STATUS 128
#define STATUS_RESCHEDULE 99

/* Counted from 1, as in the manual. */
enum
{
  FIELD_QUEUE = 1,
  FIELD_HOST = 2,
  FIELD_GROUP = 3,
  FIELD_OWNER = 4,
  FIELD_JOB = 6,
  FIELD_SUBMIT = 9,
  FIELD_START = 10,
  FIELD_END = 11,
  FIELD_FAILED = 12,
  FIELD_EXIT_STATUS = 13,
  FIELD_PROJECT = 32,
  FIELD_PARALLEL_ENVIRONMENT = 34,
  FIELD_SLOTS = 35,
  FIELD_TASK = 36,
  FIELD_PARALLEL_TASK = 42,
};

enum
{
  FAILED_NOT = 0,
  FAILED_THROUGH_SIGNAL = 17,
  FAILED_MIGRATING = 24,
  FAILED_RESCHEDULING = 25,
  FAILED_APPLICATION_ERROR = 30,
  FAILED_OVER_LIMIT = 37,
  FAILED_AFTER_JOB = 100,
};

static const char *const REASONS[] = {
  [1] = "assumedly before job",
  [3] = "before writing config",
  [4] = "before writing PID",
  [7] = "before prolog",
  [8] = "in prolog",
  [9] = "before pestart",
  [10] = "in pestart",
  [11] = "before job",
  [13] = "in pestop",
  [15] = "in epilog",
  [18] = "shepherd returned error",
  [19] = "before writing exit_status",
  [26] = "opening output file",
  [27] = "searching requested shell",
  [28] = "changing to working directory",
};

typedef struct
{
  PlumbSlice fields[FIELD_PARALLEL_TASK + 1];
  gint64 numbers[FIELD_EXIT_STATUS + 1];
} Record;

static gboolean
parse_record (PlumbSlice line, Record *record)
{
  line = plumb_slice_trim (line);
  for (guint i = 1; i <= FIELD_PARALLEL_TASK; i++)
    record->fields[i] = plumb_slice_cut (&line, ':');

  for (guint i = FIELD_SUBMIT; i <= FIELD_EXIT_STATUS; i++)
    if (!plumb_slice_to_int (record->fields[i], &record->numbers[i]))
      return FALSE;

  return plumb_slice_to_int (record->fields[FIELD_JOB], &record->numbers[FIELD_JOB])
         && record->fields[FIELD_TASK].length > 0;
}

static gboolean
is_typical_line (PlumbSlice line)
{
  Record record;

  return parse_record (line, &record);
}

static void
set_ending (PlumbEvent *event, gint64 failed, gint64 status)
{
  gboolean is_signal = status > FIRST_SIGNAL_STATUS
                       && (failed == FAILED_AFTER_JOB || failed == FAILED_THROUGH_SIGNAL
                           || failed == FAILED_OVER_LIMIT);
  const char *outcome = "aborted";

  event->exit = is_signal ? plumb_log_make_exit (0, status - FIRST_SIGNAL_STATUS)
                          : plumb_log_make_exit (status, 0);
  if (failed == FAILED_MIGRATING || failed == FAILED_RESCHEDULING)
    {
      event->kind = PLUMB_EVENT_REQUEUED;
      event->stop = failed == FAILED_MIGRATING    ? PLUMB_STOP_PREEMPTED
                    : status == STATUS_RESCHEDULE ? PLUMB_STOP_BY_USER
                                                  : PLUMB_STOP_UNTOLD;
      return;
    }

  if (failed == FAILED_NOT || failed == FAILED_APPLICATION_ERROR)
    outcome = failed == FAILED_NOT && status == 0 ? "ok" : "failed";
  else if (failed == FAILED_AFTER_JOB || failed == FAILED_THROUGH_SIGNAL)
    outcome = "killed";
  else if (failed == FAILED_OVER_LIMIT)
    outcome = "timeout";
  else if (failed > 0 && failed < (gint64) G_N_ELEMENTS (REASONS))
    event->reason = plumb_slice_of (REASONS[failed]);

  event->values[PLUMB_FIELD_OUTCOME] = plumb_slice_of (outcome);
}

static gboolean
is_none (PlumbSlice field)
{
  return field.length == 0 || plumb_slice_is (field, "NONE");
}

/* Beside a parallel job's own line, each of its tasks may have one, with an id such as "1.node7".
 */
static gboolean
is_parallel_task (PlumbSlice field)
{
  gint64 number;

  return plumb_slice_scan (&field, "#.", &number) && field.length > 0
         && g_ascii_isalpha (field.data[0]);
}

static gboolean
read_line (PlumbLogReader *reader, PlumbSlice line)
{
  PlumbLogAttempt attempt = { { PLUMB_EVENT_ENDED }, .has_started = TRUE };
  PlumbEvent *event = &attempt.last;
  char id[MAX_ID_BYTES];
  Record record;
  const PlumbSlice *fields = record.fields;
  guint32 task;

  if (!parse_record (line, &record))
    return FALSE;
  if (is_parallel_task (fields[FIELD_PARALLEL_TASK]))
    return TRUE;

  task = plumb_log_parse_count (fields[FIELD_TASK]);
  g_snprintf (id, sizeof id, "%" G_GINT64_FORMAT ".%u", record.numbers[FIELD_JOB], task);
  event->job = task > 0 ? plumb_slice_of (id) : fields[FIELD_JOB];
  event->values[PLUMB_FIELD_USER] = fields[FIELD_OWNER];
  event->values[PLUMB_FIELD_ACCOUNT] =
      fields[is_none (fields[FIELD_PROJECT]) ? FIELD_GROUP : FIELD_PROJECT];
  event->values[PLUMB_FIELD_QUEUE] = fields[FIELD_QUEUE];
  event->values[PLUMB_FIELD_NODE] = fields[FIELD_HOST];
  event->resources.cores = plumb_log_parse_count (fields[FIELD_SLOTS]);
  event->resources.nodes = is_none (fields[FIELD_PARALLEL_ENVIRONMENT]) ? 1 : 0;
  set_ending (event, record.numbers[FIELD_FAILED], record.numbers[FIELD_EXIT_STATUS]);

  /* Some releases count milliseconds, and a job that failed to start may have zeros. */
  attempt.submit_time = plumb_log_reader_parse_time (reader, fields[FIELD_SUBMIT]);
  attempt.start_time = plumb_log_reader_parse_time (reader, fields[FIELD_START]);
  event->time = plumb_log_reader_parse_time (reader, fields[FIELD_END]);
  plumb_log_reader_emit_attempt (reader, &attempt);
  return TRUE;
}

const PlumbLogFormat plumb_log_format_grid_engine = {
  .name = "grid-engine",
  .title = N_ ("Grid Engine accounting"),
  .is_from_scheduler = TRUE,
  .is_typical_line = is_typical_line,
  .read_line = read_line,
};
