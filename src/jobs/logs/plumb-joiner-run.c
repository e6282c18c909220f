/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Follows one submission through a batch system. Schedulers repeat themselves, so a second start,
 * requeue or end in a row adds nothing. A start after an end is a requeue that was not logged. */

#include "config.h"

#include "jobs/logs/plumb-joiner-private.h"

#define MAX_REPEAT_DISTANCE 16

/* One stay in the queue and on a node. */
typedef struct
{
  gboolean has_started;
  gboolean is_interrupted;
  guint32 node;
  const PlumbRecord *end;
  gint64 start_time;
  gint64 end_time;
} Attempt;

typedef struct
{
  const PlumbSubmission *submission;
  Attempt attempt;
  guint32 queue;
  gint64 queue_time;
  gboolean was_requeued;
} Run;

static const Attempt NO_ATTEMPT = { .start_time = PLUMB_STEP_NO_TIME };

static void
enter_queue (PlumbJoiner *self, Run *run, guint32 queue)
{
  if (queue == 0 || queue == run->queue)
    return;

  plumb_joiner_add_step (self, PLUMB_FIELD_QUEUE, queue, run->queue_time);
  run->queue = queue;
}

/* Torque's record of a requeue names no queue, and may be the job's first in the log. */
static guint32
find_first_queue (PlumbJoiner *self, const PlumbSubmission *submission)
{
  guint32 queue = 0;

  for (guint32 i = 0; i < submission->length && queue == 0; i++)
    queue = plumb_joiner_get_value (self, plumb_joiner_get_record (self, submission, i),
                                    PLUMB_FIELD_QUEUE);

  return queue;
}

static void
requeue (PlumbJoiner *self, Run *run, gint64 time)
{
  if (run->attempt.has_started || !run->was_requeued)
    {
      if (run->queue == 0 && !run->was_requeued)
        enter_queue (self, run, find_first_queue (self, run->submission));
      plumb_joiner_add_step (self, PLUMB_FIELD_NODE, run->attempt.node, run->attempt.start_time);
      plumb_joiner_add_outcome (self, "requeued", time);
    }

  self->job.resubmitted = run->was_requeued = TRUE;
  run->attempt = NO_ATTEMPT;
}

static void
start (PlumbJoiner *self, Run *run, const PlumbRecord *record)
{
  Attempt *attempt = &run->attempt;

  /* A second log may record the same start, perhaps with more precision. */
  if (record->time != PLUMB_STEP_NO_TIME && attempt->end != NULL
      && attempt->end->source != record->source
      && record->time / G_USEC_PER_SEC == attempt->start_time / G_USEC_PER_SEC)
    return;

  if (attempt->has_started && (attempt->end != NULL || attempt->is_interrupted))
    requeue (self, run, attempt->end_time);

  *attempt = (Attempt){ TRUE, .node = plumb_joiner_get_value (self, record, PLUMB_FIELD_NODE),
                        .start_time = record->time };
}

static gboolean
has_outcome (PlumbJoiner *self, const PlumbRecord *record, const char *outcome)
{
  guint32 value = plumb_joiner_get_value (self, record, PLUMB_FIELD_OUTCOME);

  return g_str_equal (plumb_jobs_get_value (self->jobs, value), outcome);
}

/* The first end gives the cause, unless a job that was to be cancelled finishes after all. */
static void
end (PlumbJoiner *self, Attempt *attempt, const PlumbRecord *record)
{
  if (attempt->end != NULL
      && !(has_outcome (self, attempt->end, "cancelled") && has_outcome (self, record, "ok")))
    return;

  attempt->end = record;
  attempt->end_time = record->time;
}

static void
follow_record (PlumbJoiner *self, Run *run, const PlumbRecord *record)
{
  Attempt *attempt = &run->attempt;

  if (record->kind == PLUMB_EVENT_QUEUED && record->time != PLUMB_STEP_NO_TIME)
    run->queue_time = record->time;

  if (record->kind == PLUMB_EVENT_STARTED)
    start (self, run, record);

  if (attempt->end == NULL || run->queue == 0)
    enter_queue (self, run, plumb_joiner_get_value (self, record, PLUMB_FIELD_QUEUE));

  /* An end names its node, and so stands in for a start before the log's beginning. */
  if (record->node != 0 && !attempt->has_started
      && (record->kind == PLUMB_EVENT_ENDED
          || (record->kind == PLUMB_EVENT_REQUEUED && !run->was_requeued)))
    {
      attempt->has_started = TRUE;
      attempt->node = plumb_joiner_import_value (self, record->node);
    }

  if (record->kind == PLUMB_EVENT_REQUEUED)
    requeue (self, run, attempt->end != NULL ? attempt->end_time : record->time);
  else if (record->kind == PLUMB_EVENT_ENDED)
    end (self, attempt, record);
  else if (record->kind == PLUMB_EVENT_INTERRUPTED && !attempt->is_interrupted)
    {
      attempt->is_interrupted = TRUE;
      attempt->end_time = record->time;
    }
}

/* Overlapping logs hold the same records. */
static gboolean
is_repeat (const PlumbJoiner *self, const PlumbSubmission *submission, guint32 index)
{
  const PlumbRecord *record = plumb_joiner_get_record (self, submission, index);

  for (guint32 i = index; i > 0 && index - i < MAX_REPEAT_DISTANCE; i--)
    {
      const PlumbRecord *other = plumb_joiner_get_record (self, submission, i - 1);

      if (other->time != record->time || other->time == PLUMB_STEP_NO_TIME)
        return FALSE;
      if (other->source != record->source && other->kind == record->kind
          && other->details == record->details && other->node == record->node)
        return TRUE;
    }

  return FALSE;
}

gboolean
plumb_joiner_add_run (PlumbJoiner *self, const PlumbSubmission *submission)
{
  Run run = { submission, NO_ATTEMPT, .queue_time = PLUMB_STEP_NO_TIME };

  for (guint32 i = 0; i < submission->length; i++)
    {
      const PlumbRecord *record = plumb_joiner_get_record (self, submission, i);

      if ((PLUMB_KIND_BIT (record->kind) & PLUMB_BATCH_KINDS) && !is_repeat (self, submission, i))
        follow_record (self, &run, record);
    }

  plumb_joiner_add_step (self, PLUMB_FIELD_NODE, run.attempt.node, run.attempt.start_time);
  if (run.attempt.end != NULL)
    plumb_joiner_add_step (self, PLUMB_FIELD_OUTCOME,
                           plumb_joiner_get_value (self, run.attempt.end, PLUMB_FIELD_OUTCOME),
                           run.attempt.end_time);

  return run.attempt.end != NULL;
}
