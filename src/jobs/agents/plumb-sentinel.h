/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "jobs/agents/plumb-event-stream.h"
#include "jobs/agents/plumb-site-config.h"

/* Follows one log, and sends its events to the site's stream, each exactly once. */
typedef struct _PlumbSentinel PlumbSentinel;

/* Goes on where the last batch of this log in @stream ended. @log and @stream must outlive it. */
PlumbSentinel *plumb_sentinel_new (const PlumbLogConfig *log,
                                   double interval_seconds,
                                   PlumbEventStream *stream,
                                   GError **error);
void plumb_sentinel_free (PlumbSentinel *self);

/* Sends the next few megabytes of the log, or else a sign of life if one is due. Sets @has_more if
 * it should be called again at once. After a failure, free it and make a new one. */
gboolean plumb_sentinel_step (PlumbSentinel *self, gboolean *has_more, GError **error);

/* What the user should know of lines that gave nothing since the last call, or NULL. */
char *plumb_sentinel_take_remark (PlumbSentinel *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PlumbSentinel, plumb_sentinel_free)
