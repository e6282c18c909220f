/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "jobs/agents/plumb-server.h"

/* The batches of events inside one site, numbered from 1 and kept for a window of time. It is the
 * only thing that the agents remember, so any of them can be killed at any moment. */
typedef struct _PlumbEventStream PlumbEventStream;

struct _PlumbEventStream
{
  /* Adds @batch if *@number is still that of the log's last one, or 0 for none, and updates it. */
  gboolean (*append) (PlumbEventStream *self,
                      const char *log,
                      GBytes *batch,
                      guint64 *number,
                      GError **error);

  /* Both leave *@batch alone where there is none. */
  gboolean (*read) (PlumbEventStream *self, guint64 number, GBytes **batch, GError **error);
  gboolean (*read_last) (PlumbEventStream *self,
                         const char *log,
                         GBytes **batch,
                         guint64 *number,
                         GError **error);

  /* The numbers of the batches that are still kept. @first is above @last if there are none. */
  gboolean (*get_range) (PlumbEventStream *self, guint64 *first, guint64 *last, GError **error);

  void (*free) (PlumbEventStream *self);
};

typedef enum
{
  PLUMB_STREAM_SEND,    /* For a sentinel. */
  PLUMB_STREAM_MANAGE,  /* For the manager, which also sets how long events are kept. */
  PLUMB_STREAM_PREVIEW, /* Leaves what is stored as it is. */
} PlumbStreamUse;

/* A JetStream stream. */
PlumbEventStream *plumb_nats_events_open (const PlumbServer *server,
                                          const char *site,
                                          double window_seconds,
                                          PlumbStreamUse use,
                                          GError **error);

/* Files in @folder, for agents in one process. */
PlumbEventStream *plumb_journal_open (const char *folder,
                                      double window_seconds,
                                      PlumbStreamUse use,
                                      GError **error);

static inline void
plumb_event_stream_free (PlumbEventStream *self)
{
  self->free (self);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PlumbEventStream, plumb_event_stream_free)
