/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "io/plumb-file-tag.h"
#include "metrics/faults/alerts/plumb-outbox.h"
#include "metrics/faults/following/plumb-feed.h"
#include "metrics/faults/following/plumb-follower.h"

/* The file from which following goes on after a restart: a line of JSON, and then what the tracker
 * has learnt. All of it is of one moment, so a crash repeats some rows and skips none. */
typedef struct
{
  JsonObject *place; /* For plumb_feed_resume_file(). */
  JsonObject *follower;
  JsonArray *alerts;
  GBytes *tracker;
  double time_seconds; /* Of the last row checked, or NaN. */

  /*< private >*/
  JsonObject *root;
} PlumbCheckpoint;

/* Returns NULL without an error if the file is missing or empty, as it is at the first start. */
PlumbCheckpoint *plumb_checkpoint_read (const char *path, GError **error);
void plumb_checkpoint_free (PlumbCheckpoint *self);

/* @tag is as for plumb_output_open(). */
gboolean plumb_checkpoint_write (const char *path,
                                 PlumbFileTag *tag,
                                 const PlumbFeed *feed,
                                 const PlumbFollower *follower,
                                 PlumbOutbox *outbox,
                                 GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PlumbCheckpoint, plumb_checkpoint_free)
