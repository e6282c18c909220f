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

/* What one record of a log says about one job. Every slice is borrowed, and may be empty. */
typedef struct
{
  PlumbEventKind kind;
  gint64 time; /* Microseconds since the Unix epoch, or PLUMB_STEP_NO_TIME. */

  PlumbSlice job;      /* The id of one submission at one site. Only a trace can do without. */
  PlumbSlice alias;    /* Another id of the same submission. */
  PlumbSlice grid_job; /* The id that all submissions of a job share. A URL holds across sites. */
  gboolean is_grid_job_reused; /* After a success, the same grid id means a new job. */

  /* The value of PLUMB_FIELD_OTHER is a list of NAME:VALUE, with line feeds between them. */
  PlumbSlice values[PLUMB_N_FIELDS];
} PlumbEvent;

typedef void (*PlumbEventFunc) (const PlumbEvent *event, gpointer user_data);

/* Writes the event as an object, into an array or at the top. */
void plumb_event_write (const PlumbEvent *self, PlumbJsonWriter *json);

/* The slices point into @object, which is not trusted. */
gboolean plumb_event_read (PlumbEvent *self, JsonObject *object, GError **error);
