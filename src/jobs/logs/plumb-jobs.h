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

typedef enum
{
  PLUMB_ENDING_NONE, /* It still waits or runs when the logs end. */
  PLUMB_ENDING_OK,
  PLUMB_ENDING_FAILED, /* A non-zero exit, a hold after an error, or a requeue for no other reason.
                        */
  PLUMB_ENDING_PREEMPTED, /* Or evicted. */
  PLUMB_ENDING_CANCELLED, /* Or held or requeued by its user. */
  PLUMB_ENDING_UNTOLD,    /* It ended, and the logs do not say how. */
} PlumbEnding;

/* One stay of a job in a queue and then, if it started, on its nodes. Any time may be
 * PLUMB_STEP_NO_TIME, or lie before the logs begin. The names are values, and may be empty. */
typedef struct
{
  gint64 queue_time; /* The submission or, after a requeue, the end of the attempt before. */
  gint64 start_time;
  gint64 end_time;

  guint32 job : 27;
  guint32 ending : 3;   /* A PlumbEnding. */
  guint32 is_first : 1; /* The first of its submission that the logs show. */
  guint32 has_started : 1;
  guint32 site : 27;
  guint32 is_start_logged : 1;      /* Rather than known from a later record, or not at all. */
  guint32 is_submission_logged : 1; /* The same. */

  guint32 user;
  guint32 account;
  guint32 gateway;
  guint32 queue;
  guint32 node;      /* The first, of several. */
  guint32 node_list; /* As in PlumbEvent. */
  guint32 outcome;   /* As in the path: "ok", "timeout", "requeued" and so on. */
  guint32 reason;
  PlumbResources resources;
  PlumbJobExit exit;
} PlumbAttempt;

/* Everything that some logs say about their jobs: each job's steps in all fields. Immutable. */
typedef struct
{
  GArray *jobs;          /* PlumbJob, in input order. */
  GArray *steps;         /* PlumbStep */
  GArray *times;         /* gint64, one for each step of a job that has times. */
  GArray *attempts;      /* PlumbAttempt, by job, and then as they happened. */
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

static inline const PlumbAttempt *
plumb_jobs_get_attempt (const PlumbJobs *self, guint32 attempt)
{
  return &g_array_index (self->attempts, PlumbAttempt, attempt);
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
