/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "io/plumb-follow.h"
#include "jobs/logs/plumb-event.h"

/* How far a sentinel has come: it has sent all that lies before @start, where its reader was
 * between records, and the first @n_events after that. It had read up to @end. */
typedef struct
{
  char *path;
  PlumbFollowPosition start;
  PlumbFollowPosition end;
  guint64 n_events;
} PlumbBookmark;

/* What a sentinel says along with some events. The bookmark travels in the same message as they
 * do, so that either both are stored or neither is. */
typedef struct
{
  char *log;
  char *host;
  gint64 time; /* When it was sent, in microseconds since the Unix epoch. */
  double interval_seconds;
  PlumbBookmark bookmark;
  guint n_gaps; /* The rotations since the batch before at which lines may have been lost. */
} PlumbBatchLabel;

void plumb_batch_label_clear (PlumbBatchLabel *self);

/* Events go into the writer with plumb_event_write() between these two. */
PlumbJsonWriter *plumb_batch_begin (void);
GBytes *plumb_batch_end (PlumbJsonWriter *json, const PlumbBatchLabel *label);

/* Fills @label, and then gives each event to @func, unless that is NULL. */
gboolean plumb_batch_read (GBytes *batch,
                           PlumbBatchLabel *label,
                           PlumbEventFunc func,
                           gpointer user_data,
                           GError **error);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (PlumbBatchLabel, plumb_batch_label_clear)
