/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "jobs/logs/plumb-collector-private.h"

/* Writes the steps of one job after another. Values that are taken or returned are the jobs',
 * unless they are imported. */
typedef struct
{
  const PlumbCollector *collector;
  PlumbGrouping grouping;
  PlumbJobs *jobs;
  PlumbAppender new_jobs, new_steps, new_times, new_attempts;
  PlumbJob job;
  PlumbAttempt owner;  /* The members that all attempts of the submission share. */
  GByteArray *endings; /* For each value that was met as an outcome, its PlumbEnding. */
  gboolean has_times;
  PlumbFields custom_fields; /* Those whose next steps come from a pattern or a table. */

  /* By the collector's values. */
  guint32 *values;     /* The same among the jobs', or zero. */
  guint32 *first_jobs; /* For a trace, one more than the first job that took it. */
  guint8 *site_logs;
} PlumbJoiner;

guint32 plumb_joiner_intern (PlumbJoiner *self, PlumbSlice text);

guint32 plumb_joiner_import_value (PlumbJoiner *self, guint32 value);

guint32 plumb_joiner_get_value (PlumbJoiner *self, const PlumbRecord *record, PlumbField field);

const PlumbRecord *plumb_joiner_get_record (const PlumbJoiner *self,
                                            const PlumbSubmission *submission,
                                            guint32 index);

void plumb_joiner_add_step (PlumbJoiner *self, PlumbField field, guint32 value, gint64 time);

/* For a time that a later record repeats. It does not widen the span of the logs. */
void plumb_joiner_add_earlier_step (PlumbJoiner *self,
                                    PlumbField field,
                                    guint32 value,
                                    gint64 time);

void plumb_joiner_add_outcome (PlumbJoiner *self, const char *outcome, gint64 time);

void plumb_joiner_add_trace (PlumbJoiner *self, const PlumbRecord *record);

void plumb_joiner_add_row (PlumbJoiner *self, const PlumbRecord *record);

/* What @outcome says of an attempt. It is PLUMB_ENDING_UNTOLD for any other value. */
PlumbEnding plumb_joiner_get_ending (PlumbJoiner *self, guint32 outcome);

/* For tables and patterns, which have no kinds of event: each outcome from @first_step on ends an
 * attempt. */
void plumb_joiner_add_attempts_of_rows (PlumbJoiner *self, guint32 first_step);

/* Adds the steps and the attempts. Returns whether the job has come to an end. */
gboolean plumb_joiner_add_run (PlumbJoiner *self, const PlumbSubmission *submission);
