/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "base/plumb-safe-text.h"
#include "jobs/logs/plumb-joiner-private.h"

guint32
plumb_joiner_intern (PlumbJoiner *self, PlumbSlice text)
{
  g_autofree char *safe = NULL;

  if (text.length > 0 && !plumb_safe_text_is_name (text.data, (gssize) text.length))
    text = plumb_slice_of (safe = plumb_safe_text_dup_name (text.data, (gssize) text.length));
  return plumb_interner_add (self->jobs->values, text.data, text.length);
}

guint32
plumb_joiner_import_value (PlumbJoiner *self, guint32 value)
{
  if (value != 0 && self->values[value] == 0)
    self->values[value] =
        plumb_joiner_intern (self, plumb_collector_get_value (self->collector, value));
  return self->values[value];
}

guint32
plumb_joiner_get_value (PlumbJoiner *self, const PlumbRecord *record, PlumbField field)
{
  return plumb_joiner_import_value (self,
                                    plumb_collector_get_detail (self->collector, record, field));
}

const PlumbRecord *
plumb_joiner_get_record (const PlumbJoiner *self, const PlumbSubmission *submission, guint32 index)
{
  return plumb_collector_get_record (self->collector,
                                     self->grouping.order[submission->start + index]);
}

void
plumb_joiner_add_earlier_step (PlumbJoiner *self, PlumbField field, guint32 value, gint64 time)
{
  PlumbJobs *jobs = self->jobs;
  PlumbStep step = { value, field, (self->custom_fields & PLUMB_FIELD_BIT (field)) != 0 };

  if (value == 0)
    return;

  plumb_append (&self->new_steps, step);
  plumb_append (&self->new_times, time);
  self->job.n_steps++;
  self->has_times |= time != PLUMB_STEP_NO_TIME;
  jobs->fields |= PLUMB_FIELD_BIT (field);
}

void
plumb_joiner_add_step (PlumbJoiner *self, PlumbField field, guint32 value, gint64 time)
{
  PlumbJobs *jobs = self->jobs;

  plumb_joiner_add_earlier_step (self, field, value, time);
  if (value == 0 || time == PLUMB_STEP_NO_TIME)
    return;

  jobs->last_time = MAX (jobs->last_time, time);
  if (jobs->first_time == PLUMB_STEP_NO_TIME || time < jobs->first_time)
    jobs->first_time = time;
}

void
plumb_joiner_add_outcome (PlumbJoiner *self, const char *outcome, gint64 time)
{
  plumb_joiner_add_step (self, PLUMB_FIELD_OUTCOME,
                         plumb_joiner_intern (self, plumb_slice_of (outcome)), time);
}

void
plumb_joiner_add_trace (PlumbJoiner *self, const PlumbRecord *record)
{
  guint32 value = plumb_collector_get_detail (self->collector, record, PLUMB_FIELD_ACTIVITY);
  PlumbSlice text = plumb_collector_get_value (self->collector, value);

  if (record->kind == PLUMB_EVENT_OTHER_TRACE)
    self->job.flags |= PLUMB_TRACE_NOT_EXAMPLE;

  if (self->first_jobs[value] != 0 && self->job.n_steps == 0)
    {
      const PlumbJob *first = plumb_jobs_get (self->jobs, self->first_jobs[value] - 1);

      self->job.first_step = first->first_step;
      self->job.n_steps = first->n_steps;
      return;
    }

  self->first_jobs[value] = self->jobs->jobs->len + 1;
  while (text.length > 0)
    plumb_joiner_add_step (self, PLUMB_FIELD_ACTIVITY,
                           plumb_joiner_intern (self, plumb_slice_cut_word (&text)),
                           PLUMB_STEP_NO_TIME);
}

void
plumb_joiner_add_row (PlumbJoiner *self, const PlumbRecord *record)
{
  guint32 value = plumb_collector_get_detail (self->collector, record, PLUMB_FIELD_OTHER);
  PlumbSlice others = plumb_collector_get_value (self->collector, value);

  self->custom_fields = PLUMB_FIELDS_ALL;
  for (PlumbField field = PLUMB_FIELD_GATEWAY; field < PLUMB_FIELD_OTHER; field++)
    plumb_joiner_add_step (self, field, plumb_joiner_get_value (self, record, field), record->time);
  while (others.length > 0)
    plumb_joiner_add_step (self, PLUMB_FIELD_OTHER,
                           plumb_joiner_intern (self, plumb_slice_cut (&others, '\n')),
                           record->time);

  value = plumb_joiner_get_value (self, record, PLUMB_FIELD_OUTCOME);
  plumb_joiner_add_step (self, PLUMB_FIELD_OUTCOME, value, record->time);
  self->custom_fields = 0;

  if (value != 0
      && plumb_symbol_get_role (plumb_jobs_get_value (self->jobs, value))
             == PLUMB_ROLE_RESUBMISSION)
    self->job.resubmitted = TRUE;
}

static PlumbEnding
judge_outcome (const char *outcome)
{
  switch (plumb_symbol_get_role (outcome))
    {
    case PLUMB_ROLE_SUCCESS:
      return PLUMB_ENDING_OK;
    case PLUMB_ROLE_FAILURE:
    case PLUMB_ROLE_RESUBMISSION:
      return PLUMB_ENDING_FAILED;
    case PLUMB_ROLE_CANCELLATION:
      return g_ascii_strncasecmp (outcome, "cancel", strlen ("cancel")) == 0
                 ? PLUMB_ENDING_CANCELLED
                 : PLUMB_ENDING_PREEMPTED;
    default:
      return PLUMB_ENDING_UNTOLD;
    }
}

PlumbEnding
plumb_joiner_get_ending (PlumbJoiner *self, guint32 outcome)
{
  while (self->endings->len <= outcome)
    g_byte_array_append (self->endings, &(guint8){ PLUMB_ENDING_NONE }, 1);
  if (self->endings->data[outcome] == PLUMB_ENDING_NONE)
    self->endings->data[outcome] = judge_outcome (plumb_jobs_get_value (self->jobs, outcome));

  return self->endings->data[outcome];
}

/* A row that names both a place and what came of it does not tell when the job got there. */
static void
add_attempt_of_rows (PlumbJoiner *self, PlumbAttempt attempt)
{
  attempt.has_started = attempt.node != 0 || attempt.ending == PLUMB_ENDING_OK
                        || attempt.ending == PLUMB_ENDING_FAILED;
  attempt.is_submission_logged = TRUE;
  if (attempt.queue_time == attempt.start_time || attempt.queue_time == attempt.end_time)
    attempt.queue_time = PLUMB_STEP_NO_TIME;
  if (attempt.start_time == attempt.end_time)
    attempt.start_time = PLUMB_STEP_NO_TIME;
  attempt.is_start_logged = attempt.start_time != PLUMB_STEP_NO_TIME;
  plumb_append (&self->new_attempts, attempt);
}

void
plumb_joiner_add_attempts_of_rows (PlumbJoiner *self, guint32 first_step)
{
  const PlumbJobs *jobs = self->jobs;
  PlumbAttempt attempt = self->owner;

  for (guint32 i = first_step; i < jobs->steps->len; i++)
    {
      PlumbStep step = g_array_index (jobs->steps, PlumbStep, i);
      gint64 time =
          g_array_index (jobs->times, gint64, i - self->job.first_step + self->job.first_time);

      if (step.field == PLUMB_FIELD_QUEUE && step.value != attempt.queue)
        {
          attempt.queue = step.value;
          attempt.queue_time = attempt.queue_time != PLUMB_STEP_NO_TIME ? attempt.queue_time : time;
        }
      else if (step.field == PLUMB_FIELD_NODE && step.value != attempt.node)
        {
          attempt.node = step.value;
          attempt.start_time = time;
        }
      else if ((step.field == PLUMB_FIELD_OUTCOME
                || (step.field == PLUMB_FIELD_ACTIVITY && attempt.node != 0))
               && plumb_joiner_get_ending (self, step.value) != PLUMB_ENDING_UNTOLD)
        {
          attempt.ending = plumb_joiner_get_ending (self, step.value);
          attempt.outcome = step.value;
          attempt.end_time = time;
          add_attempt_of_rows (self, attempt);

          attempt = self->owner;
          attempt.is_first = FALSE;
          attempt.queue = plumb_jobs_get_attempt (jobs, jobs->attempts->len - 1)->queue;
          attempt.queue_time = time;
        }
    }

  if (attempt.node != 0 || (attempt.queue != 0 && attempt.is_first))
    add_attempt_of_rows (self, attempt);
}
