/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Follows one submission through a batch system. Schedulers repeat themselves, so a second start,
 * requeue or end in a row adds nothing. A start after an end is a requeue that was not logged. */

#include "config.h"

#include "jobs/logs/plumb-joiner-private.h"

typedef struct
{
  const PlumbSubmission *submission;
  gint64 queue_step_time;
  gboolean was_requeued;

  /* The attempt that is under way, and what has been said of its end. */
  PlumbAttempt attempt;
  const PlumbRecord *interruption;
  const PlumbRecord *end;
  PlumbStop stop;
  guint32 stop_outcome;
} Run;

static gint64
to_time (guint32 seconds)
{
  return seconds != 0 ? (gint64) seconds * G_USEC_PER_SEC : PLUMB_STEP_NO_TIME;
}

static guint32
intern (PlumbJoiner *self, const char *text)
{
  return plumb_joiner_intern (self, plumb_slice_of (text));
}

static guint32
get_outcome (PlumbJoiner *self, const PlumbRecord *record)
{
  return plumb_joiner_get_value (self, record, PLUMB_FIELD_OUTCOME);
}

static PlumbEnding
get_ending (PlumbJoiner *self, const PlumbRecord *record)
{
  return plumb_joiner_get_ending (self, get_outcome (self, record));
}

static void
enter_queue (PlumbJoiner *self, Run *run, guint32 queue)
{
  if (queue == 0 || queue == run->attempt.queue)
    return;

  /* Only a wait that ends in the logs gets a time, so that no wait counts for its job's length. */
  if (run->queue_step_time == PLUMB_STEP_NO_TIME && run->attempt.is_first
      && run->attempt.is_start_logged)
    plumb_joiner_add_earlier_step (self, PLUMB_FIELD_QUEUE, queue, run->attempt.queue_time);
  else
    plumb_joiner_add_step (self, PLUMB_FIELD_QUEUE, queue, run->queue_step_time);
  run->attempt.queue = queue;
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
add_node_step (PlumbJoiner *self, const PlumbAttempt *attempt)
{
  if (attempt->is_start_logged)
    plumb_joiner_add_step (self, PLUMB_FIELD_NODE, attempt->node, attempt->start_time);
  else
    plumb_joiner_add_earlier_step (self, PLUMB_FIELD_NODE, attempt->node, attempt->start_time);
}

static PlumbEnding
judge_stop (PlumbStop stop, PlumbEnding untold)
{
  switch (stop)
    {
    case PLUMB_STOP_PREEMPTED:
      return PLUMB_ENDING_PREEMPTED;
    case PLUMB_STOP_BY_USER:
      return PLUMB_ENDING_CANCELLED;
    case PLUMB_STOP_ERROR:
      return PLUMB_ENDING_FAILED;
    default:
      return untold;
    }
}

static void
add_requeued_attempt (PlumbJoiner *self, Run *run, gint64 time)
{
  PlumbAttempt *attempt = &run->attempt;
  PlumbEnding told = run->end != NULL ? get_ending (self, run->end) : PLUMB_ENDING_UNTOLD;
  guint32 step = run->stop_outcome;

  if (attempt->queue == 0 && !run->was_requeued)
    enter_queue (self, run, find_first_queue (self, run->submission));

  attempt->has_started = TRUE;
  attempt->end_time = time;
  attempt->ending =
      judge_stop (run->stop, told != PLUMB_ENDING_UNTOLD ? told : PLUMB_ENDING_FAILED);
  if (step == 0)
    step = intern (self, attempt->ending == PLUMB_ENDING_PREEMPTED ? "preempted" : "requeued");
  attempt->outcome = told == attempt->ending ? get_outcome (self, run->end) : step;

  add_node_step (self, attempt);
  plumb_joiner_add_step (self, PLUMB_FIELD_OUTCOME, step, time);
  plumb_append (&self->new_attempts, *attempt);
}

static void
forget_end (Run *run)
{
  run->interruption = run->end = NULL;
  run->stop = PLUMB_STOP_UNTOLD;
  run->stop_outcome = run->attempt.reason = 0;
  run->attempt.exit = (PlumbJobExit){ 0 };
}

static void
requeue (PlumbJoiner *self, Run *run, gint64 time)
{
  if (run->attempt.has_started || !run->was_requeued)
    {
      PlumbAttempt next = self->owner;

      add_requeued_attempt (self, run, time);
      next.is_first = FALSE;
      next.queue_time = time;
      next.queue = run->attempt.queue;
      next.resources = run->attempt.resources;
      run->attempt = next;
    }

  self->job.resubmitted = run->was_requeued = TRUE;
  forget_end (run);
}

static void
start (PlumbJoiner *self, Run *run, const PlumbRecord *record)
{
  PlumbAttempt *attempt = &run->attempt;
  const PlumbRecord *stop = run->interruption != NULL ? run->interruption : run->end;

  if (attempt->has_started && stop != NULL)
    requeue (self, run, stop->time);

  forget_end (run);
  attempt->has_started = attempt->is_start_logged = TRUE;
  attempt->node = plumb_joiner_import_value (self, record->node);
  attempt->node_list = 0;
  attempt->start_time = record->time;
}

/* Of several records about one end, the gravest counts: an eviction may be the first sign of a
 * hold. */
static void
note_end (PlumbJoiner *self, Run *run, const PlumbRecord *record, const PlumbDetails *details)
{
  PlumbAttempt *attempt = &run->attempt;

  if (details->reason != 0 && (attempt->reason == 0 || details->stop > run->stop))
    attempt->reason = plumb_joiner_import_value (self, details->reason);
  if (attempt->exit.code == 0 && attempt->exit.signal == 0)
    attempt->exit = details->exit;
  if (details->stop >= run->stop && record->kind != PLUMB_EVENT_ENDED
      && (details->stop > run->stop || get_outcome (self, record) != 0))
    run->stop_outcome = get_outcome (self, record);
  run->stop = MAX (run->stop, details->stop);
}

/* The first end gives the cause, unless a job that was to be cancelled finishes after all. */
static void
end (PlumbJoiner *self, Run *run, const PlumbRecord *record)
{
  if (run->end == NULL
      || (get_ending (self, run->end) == PLUMB_ENDING_CANCELLED
          && get_ending (self, record) == PLUMB_ENDING_OK))
    run->end = record;
}

static void
note_submission (Run *run, const PlumbRecord *record)
{
  PlumbAttempt *attempt = &run->attempt;
  gint64 time = to_time (record->submit_seconds);

  if (record->kind == PLUMB_EVENT_QUEUED && record->time != PLUMB_STEP_NO_TIME)
    {
      run->queue_step_time = record->time;
      if (time == PLUMB_STEP_NO_TIME && !attempt->has_started)
        time = record->time;
    }

  if (attempt->is_first && time != PLUMB_STEP_NO_TIME
      && (attempt->queue_time == PLUMB_STEP_NO_TIME
          || time <= attempt->queue_time - G_USEC_PER_SEC))
    attempt->queue_time = time;
}

/* An end names its node, and so stands in for a start before the log's beginning. After a requeue,
 * the time that it repeats can be that of the first run. */
static void
infer_start (PlumbJoiner *self, Run *run, const PlumbRecord *record)
{
  PlumbAttempt *attempt = &run->attempt;
  gint64 time = to_time (record->start_seconds);

  if (record->kind != PLUMB_EVENT_ENDED
      && (record->kind != PLUMB_EVENT_REQUEUED || run->was_requeued))
    return;

  if (record->node != 0 && !attempt->has_started)
    {
      attempt->has_started = TRUE;
      attempt->node = plumb_joiner_import_value (self, record->node);
    }
  if (attempt->start_time == PLUMB_STEP_NO_TIME && time >= attempt->queue_time)
    attempt->start_time = time;
}

static void
note_resources (PlumbJoiner *self, PlumbAttempt *attempt, const PlumbDetails *details)
{
  if (details->resources.cores != 0)
    attempt->resources.cores = details->resources.cores;
  if (details->resources.nodes != 0)
    attempt->resources.nodes = details->resources.nodes;
  if (details->resources.gpus != 0)
    attempt->resources.gpus = details->resources.gpus;
  if (details->node_list != 0 && attempt->has_started)
    attempt->node_list = plumb_joiner_import_value (self, details->node_list);
}

static void
follow_record (PlumbJoiner *self, Run *run, const PlumbRecord *record)
{
  const PlumbDetails *details = plumb_collector_get_details (self->collector, record);

  /* Slurm's accounting shows a requeue only by another submission, which may never start. */
  if (record->kind == PLUMB_EVENT_QUEUED && run->end != NULL && run->attempt.has_started
      && record->source == run->end->source)
    requeue (self, run, run->end->time);

  note_submission (run, record);
  if (record->kind == PLUMB_EVENT_STARTED)
    start (self, run, record);
  if (run->end == NULL || run->attempt.queue == 0)
    enter_queue (self, run, plumb_joiner_get_value (self, record, PLUMB_FIELD_QUEUE));
  infer_start (self, run, record);

  /* What follows an end, up to the next start, may be about the next attempt. */
  if (run->end == NULL || record->kind == PLUMB_EVENT_ENDED)
    note_resources (self, &run->attempt, details);
  if (record->kind > PLUMB_EVENT_STARTED)
    note_end (self, run, record, details);

  if (record->kind == PLUMB_EVENT_REQUEUED)
    requeue (self, run, run->end != NULL ? run->end->time : record->time);
  else if (record->kind == PLUMB_EVENT_ENDED)
    end (self, run, record);
  else if (record->kind == PLUMB_EVENT_INTERRUPTED && run->interruption == NULL)
    run->interruption = record;
}

/* A job that is removed after an interruption left its node at the interruption, and for its
 * reason. One that was only held while it waited has no attempt to end. */
static void
add_last_attempt (PlumbJoiner *self, Run *run)
{
  PlumbAttempt *attempt = &run->attempt;

  add_node_step (self, attempt);
  if (run->end != NULL)
    {
      attempt->outcome = get_outcome (self, run->end);
      attempt->ending = get_ending (self, run->end);
      attempt->end_time = run->end->time;
    }

  if (run->interruption != NULL && attempt->has_started
      && (run->end == NULL || attempt->ending == PLUMB_ENDING_CANCELLED))
    {
      attempt->end_time = run->interruption->time;
      if (run->end == NULL || run->stop == PLUMB_STOP_ERROR)
        attempt->ending = judge_stop (run->stop, PLUMB_ENDING_UNTOLD);
      if (run->stop == PLUMB_STOP_ERROR)
        {
          attempt->outcome = run->stop_outcome != 0 ? run->stop_outcome : intern (self, "held");
          plumb_joiner_add_step (self, PLUMB_FIELD_OUTCOME, attempt->outcome, attempt->end_time);
        }
    }
  else if (run->interruption == NULL && run->end != NULL && attempt->ending != PLUMB_ENDING_OK)
    attempt->ending = judge_stop (run->stop, attempt->ending);

  if (run->end != NULL)
    plumb_joiner_add_step (self, PLUMB_FIELD_OUTCOME, get_outcome (self, run->end), run->end->time);

  attempt->has_started |=
      attempt->ending == PLUMB_ENDING_OK || attempt->exit.code > 0 || attempt->exit.signal > 0;
  if (!attempt->has_started)
    attempt->start_time = PLUMB_STEP_NO_TIME;
  plumb_append (&self->new_attempts, *attempt);
}

gboolean
plumb_joiner_add_run (PlumbJoiner *self, const PlumbSubmission *submission)
{
  Run run = { submission, PLUMB_STEP_NO_TIME, .attempt = self->owner };

  for (guint32 i = 0; i < submission->length; i++)
    {
      const PlumbRecord *record = plumb_joiner_get_record (self, submission, i);

      if (PLUMB_KIND_BIT (record->kind) & PLUMB_BATCH_KINDS)
        follow_record (self, &run, record);
    }

  add_last_attempt (self, &run);
  return run.end != NULL;
}
