/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "base/plumb-interner.h"
#include "jobs/logs/plumb-log-reader.h"

#define PLUMB_STEP_VALUE_BITS 27

typedef struct
{
  guint32 value : PLUMB_STEP_VALUE_BITS; /* Among the values of the jobs. */
  guint32 field : 4; /* A PlumbField. A node's group is not a step of its own. */
  guint32
      is_custom : 1; /* A pattern or a table's title named the field, so it may hold anything. */
} PlumbStep;

#define PLUMB_JOBS_MAX_STEPS 250000000
#define PLUMB_JOB_NONE G_MAXUINT32

typedef struct
{
  guint32 first_step; /* Jobs that repeat a plain trace share their steps. */
  guint32 n_steps;
  guint32 first_time; /* Or PLUMB_JOB_NONE, as may be the offset of the id. */
  guint32 id_offset;
  guint32 site : 28; /* A value, which may be the empty one. */
  guint32 flags : 3; /* PlumbTraceFlags */
  guint32 resubmitted : 1;
} PlumbJob;

/* Everything that some logs say about their jobs: each job's steps in all fields. Immutable. */
typedef struct
{
  GArray *jobs;          /* PlumbJob, in input order. */
  GArray *steps;         /* PlumbStep */
  GArray *times;         /* gint64, one for each step of a job that has times. */
  GString *ids;          /* Each ends in a NUL. */
  PlumbInterner *values; /* UTF-8. The first is empty. */
  GPtrArray *summaries;  /* PlumbLogSummary, one a log. */

  PlumbFields fields;         /* Those that occur. */
  PlumbFields default_fields; /* Those that make a readable path. */
  gint64 first_time;          /* PLUMB_STEP_NO_TIME where there are no times, as is the last. */
  gint64 last_time;
} PlumbJobs;

PlumbJobs *plumb_jobs_new (void);
void plumb_jobs_unref (PlumbJobs *self);

guint64 plumb_jobs_count_unknown_lines (const PlumbJobs *self);

static inline const PlumbJob *
plumb_jobs_get (const PlumbJobs *self, guint32 job)
{
  return &g_array_index (self->jobs, PlumbJob, job);
}

static inline PlumbStep
plumb_jobs_get_step (const PlumbJobs *self, const PlumbJob *job, guint32 step)
{
  return g_array_index (self->steps, PlumbStep, job->first_step + step);
}

static inline gint64
plumb_jobs_get_time (const PlumbJobs *self, const PlumbJob *job, guint32 step)
{
  return job->first_time == PLUMB_JOB_NONE
             ? PLUMB_STEP_NO_TIME
             : g_array_index (self->times, gint64, job->first_time + step);
}

static inline const char *
plumb_jobs_get_value (const PlumbJobs *self, guint32 value)
{
  return plumb_interner_get (self->values, value);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PlumbJobs, plumb_jobs_unref)
