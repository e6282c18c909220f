/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "jobs/logs/plumb-collector-private.h"

/* A record, with the time by which it is sorted. */
typedef struct
{
  gint64 time;
  guint32 record;
  guint32 piece; /* Records repeat each other only if these differ. */
} PlumbMoment;

/* Records that tell of one submission, with what they say together. */
typedef struct
{
  GArray *moments; /* PlumbMoment */
  guint16 source;  /* Of the latest. */
  guint16 gateway_source;
  guint kinds;
  guint n_starts;
  guint32 user;
  guint32 cluster;
  guint32 submit_host;
  guint32 first_node;
  gint64 first_time; /* Each time may be PLUMB_STEP_NO_TIME. */
  gint64 last_time;
  gint64 queue_time;
  gint64 start_time;
  gint64 submit_time;      /* As later records repeat it. */
  const PlumbRecord *last; /* Of those from a batch system. */
  gint64 last_batch_time;
} PlumbStory;

typedef enum
{
  PLUMB_KINSHIP_SAME,     /* They share a moment, or the second goes on where the first stops. */
  PLUMB_KINSHIP_COPIES,   /* They say the same, but have no times to prove it. */
  PLUMB_KINSHIP_UNLIKELY, /* The second begins as the first did, or goes on after its end. */
  PLUMB_KINSHIP_LATER,    /* The id was used again. */
  PLUMB_KINSHIP_CONFLICT, /* They cannot come from one system. */
} PlumbKinship;

/* Forgets all, but keeps the array. */
void plumb_story_reset (PlumbStory *self);
void plumb_story_add (PlumbStory *self, const PlumbCollector *collector, PlumbMoment moment);

/* @later does not begin before @self. @log_end is the last time in the log that @self is from. */
PlumbKinship plumb_story_compare (const PlumbStory *self,
                                  const PlumbStory *later,
                                  const PlumbCollector *collector,
                                  gint64 log_end);

/* Looks for a moment that says the same as @moment, a short way on from @cursor, and moves that
 * past it. */
gboolean plumb_moment_find_repeat (const PlumbMoment *moment,
                                   const PlumbMoment **cursor,
                                   const PlumbMoment *end,
                                   const PlumbCollector *collector);

static inline const PlumbMoment *
plumb_story_get (const PlumbStory *self, guint index)
{
  return &g_array_index (self->moments, PlumbMoment, index);
}
