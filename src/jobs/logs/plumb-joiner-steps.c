/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "jobs/logs/plumb-joiner-private.h"

guint32
plumb_joiner_intern (PlumbJoiner *self, PlumbSlice text)
{
  g_autofree char *valid = NULL;

  if (text.length > 0 && !g_utf8_validate_len (text.data, text.length, NULL))
    text = plumb_slice_of (valid = plumb_slice_dup (text));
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
plumb_joiner_add_step (PlumbJoiner *self, PlumbField field, guint32 value, gint64 time)
{
  PlumbJobs *jobs = self->jobs;
  PlumbStep step = { value, field, (self->custom_fields & PLUMB_FIELD_BIT (field)) != 0 };

  if (value == 0)
    return;

  g_array_append_val (jobs->steps, step);
  g_array_append_val (jobs->times, time);
  self->job.n_steps++;
  jobs->fields |= PLUMB_FIELD_BIT (field);

  if (time != PLUMB_STEP_NO_TIME)
    {
      self->has_times = TRUE;
      jobs->last_time = MAX (jobs->last_time, time);
      if (jobs->first_time == PLUMB_STEP_NO_TIME || time < jobs->first_time)
        jobs->first_time = time;
    }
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
