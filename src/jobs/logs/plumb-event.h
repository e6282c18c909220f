/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "io/plumb-json-reader.h"
#include "io/plumb-json-writer.h"
#include "jobs/logs/plumb-slice.h"
#include "jobs/logs/plumb-traces.h"

typedef enum
{
  /* At a gateway. */
  PLUMB_EVENT_NOTE,      /* Only adds values, and makes no job by itself. */
  PLUMB_EVENT_SUBMITTED, /* Handed to the batch system. */
  PLUMB_EVENT_BLOCKED,
  PLUMB_EVENT_CLOSED, /* The gateway is done. A grid job that was never submitted is blocked. */
  PLUMB_EVENT_LOCAL,  /* Runs on the gateway itself, and so is no job. */

  /* In a batch system. */
  PLUMB_EVENT_QUEUED,
  PLUMB_EVENT_STARTED,
  PLUMB_EVENT_INTERRUPTED, /* A requeue, if the job starts again. */
  PLUMB_EVENT_REQUEUED,
  PLUMB_EVENT_ENDED,

  /* Anywhere else. */
  PLUMB_EVENT_STEP,        /* Its values are the next steps of the path. */
  PLUMB_EVENT_TRACE,       /* Its activity is a whole trace, with blanks between the symbols. */
  PLUMB_EVENT_OTHER_TRACE, /* The same, but not an example to learn from. */
} PlumbEventKind;

/* Why a job lost its node, or was held, where the log says so. */
typedef enum
{
  PLUMB_STOP_UNTOLD,    /* A requeue then counts as a failure. */
  PLUMB_STOP_PREEMPTED, /* Or evicted: the scheduler wanted the node. That is no failure. */
  PLUMB_STOP_BY_USER,   /* Held, or sent back to the queue, on request. No failure either. */
  PLUMB_STOP_ERROR,     /* Such as a hold after an error. A failure, even if a removal follows. */
} PlumbStop;

/* What a job holds, or asks for, in all. Zero is unknown. */
typedef struct
{
  guint32 cores;
  guint32 nodes;
  guint32 gpus;
} PlumbResources;

/* How a job's process ended. Zero in both is a success, or unknown. */
typedef struct
{
  gint16 code;
  guint16 signal;
} PlumbJobExit;

/* What one record of a log says about one job. Every slice is borrowed, and may be empty. */
typedef struct
{
  PlumbEventKind kind;
  gint64 time; /* Microseconds since the Unix epoch, or PLUMB_STEP_NO_TIME. */

  PlumbSlice job;      /* The id of one submission at one site. Only a trace can do without. */
  PlumbSlice alias;    /* Another id of the same submission. */
  PlumbSlice cluster;  /* Whose id it is, if the log tells. */
  PlumbSlice grid_job; /* The id that all submissions of a job share. A URL holds across sites. */
  gboolean is_grid_job_reused; /* After a success, the same grid id means a new job. */

  /* The value of PLUMB_FIELD_OTHER is a list of NAME:VALUE, with line feeds between them. */
  PlumbSlice values[PLUMB_N_FIELDS];

  PlumbResources resources;
  PlumbSlice node_list; /* All nodes of a job that has several, as in "a[1-3,7],b2". */

  /* Of an interruption, a requeue or an end. */
  PlumbStop stop;
  PlumbJobExit exit;
  PlumbSlice reason; /* In the scheduler's words, and short. */

  /* Earlier moments that the record repeats, in Unix seconds, or zero. They give the times of a
   * job that began before its log. */
  guint32 submit_seconds;
  guint32 start_seconds;

  /* It has the ids, the cluster and the values up to the queue of the reader's previous event. */
  gboolean continues_record;
} PlumbEvent;

typedef void (*PlumbEventFunc) (const PlumbEvent *event, gpointer user_data);

/* Writes the event as an object, into an array or at the top. */
void plumb_event_write (const PlumbEvent *self, PlumbJsonWriter *json);

/* The slices point into @object, which is not trusted. */
gboolean plumb_event_read (PlumbEvent *self, JsonObject *object, GError **error);
