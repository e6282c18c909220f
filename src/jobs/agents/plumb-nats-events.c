/* SPDX-License-Identifier: GPL-3.0-or-later */

/* The stream plumbline-events-SITE has the subject plumbline.events.SITE.LOG for each log. Batches
 * are read by number, so the server keeps no consumer that could disagree with a manager. */

#include "config.h"

#include "jobs/agents/plumb-event-stream.h"
#include "jobs/agents/plumb-nats.h"

typedef struct
{
  PlumbEventStream parent;
  PlumbNats nats;
  char *name;
  char *prefix;
} NatsEvents;

static gboolean
append_batch (PlumbEventStream *stream,
              const char *log,
              GBytes *batch,
              guint64 *number,
              GError **error)
{
  NatsEvents *self = (NatsEvents *) stream;
  g_autofree char *subject = g_strconcat (self->prefix, log, NULL);
  jsPubOptions options = { .ExpectLastSubjectSeq = *number, .ExpectNoMessage = *number == 0 };
  g_autoptr (jsPubAck) answer = NULL;
  natsStatus status =
      js_Publish (&answer, self->nats.context, subject, g_bytes_get_data (batch, NULL),
                  (int) g_bytes_get_size (batch), &options, NULL);

  if (status == NATS_OK)
    *number = answer->Sequence;

  return plumb_nats_check (&self->nats, status, error);
}

static gboolean
read_batch (PlumbEventStream *stream, guint64 number, GBytes **batch, GError **error)
{
  NatsEvents *self = (NatsEvents *) stream;
  g_autoptr (natsMsg) message = NULL;
  jsErrCode code = 0;
  natsStatus status = js_GetMsg (&message, self->nats.context, self->name, number, NULL, &code);

  if (status == NATS_OK)
    *batch = plumb_nats_dup_data (message);

  return code == JSNoMessageFoundErr || plumb_nats_check (&self->nats, status, error);
}

static gboolean
read_last_batch (PlumbEventStream *stream,
                 const char *log,
                 GBytes **batch,
                 guint64 *number,
                 GError **error)
{
  NatsEvents *self = (NatsEvents *) stream;
  g_autofree char *subject = g_strconcat (self->prefix, log, NULL);
  g_autoptr (natsMsg) message = NULL;
  jsErrCode code = 0;
  natsStatus status =
      js_GetLastMsg (&message, self->nats.context, self->name, subject, NULL, &code);

  *number = natsMsg_GetSequence (message);
  if (status == NATS_OK)
    *batch = plumb_nats_dup_data (message);

  return code == JSNoMessageFoundErr || plumb_nats_check (&self->nats, status, error);
}

static gboolean
get_range (PlumbEventStream *stream, guint64 *first, guint64 *last, GError **error)
{
  NatsEvents *self = (NatsEvents *) stream;
  g_autoptr (jsStreamInfo) info = NULL;

  if (!plumb_nats_check (
          &self->nats, js_GetStreamInfo (&info, self->nats.context, self->name, NULL, NULL), error))
    return FALSE;

  *last = info->State.LastSeq;
  *first = info->State.Msgs > 0 ? info->State.FirstSeq : *last + 1;
  return TRUE;
}

static void
free_events (PlumbEventStream *stream)
{
  NatsEvents *self = (NatsEvents *) stream;

  plumb_nats_clear (&self->nats);
  g_free (self->name);
  g_free (self->prefix);
  g_free (self);
}

/* Whichever agent comes first makes the stream. An operator's other settings for it stay. */
static natsStatus
ensure_stream (NatsEvents *self, gint64 window_nsec, PlumbStreamUse use)
{
  g_autofree char *subjects = g_strconcat (self->prefix, "*", NULL);
  g_autoptr (jsStreamInfo) info = NULL;
  natsStatus status = js_GetStreamInfo (&info, self->nats.context, self->name, NULL, NULL);
  jsStreamConfig config;

  if (status == NATS_NOT_FOUND && use != PLUMB_STREAM_PREVIEW)
    {
      jsStreamConfig_Init (&config);
      config.Name = self->name;
      config.Subjects = (const char *[]){ subjects };
      config.SubjectsLen = 1;
      config.MaxAge = window_nsec;
      return js_AddStream (NULL, self->nats.context, &config, NULL, NULL);
    }

  if (status != NATS_OK || use != PLUMB_STREAM_MANAGE || info->Config->MaxAge == window_nsec)
    return status;

  info->Config->MaxAge = window_nsec;
  info->Config->Duplicates = 0;
  return js_UpdateStream (NULL, self->nats.context, info->Config, NULL, NULL);
}

PlumbEventStream *
plumb_nats_events_open (const PlumbServer *server,
                        const char *site,
                        double window_seconds,
                        PlumbStreamUse use,
                        GError **error)
{
  NatsEvents *self = g_new0 (NatsEvents, 1);
  g_autoptr (PlumbEventStream) stream = &self->parent;

  *stream = (PlumbEventStream){ append_batch, read_batch, read_last_batch, get_range, free_events };
  self->name = g_strconcat ("plumbline-events-", site, NULL);
  self->prefix = g_strconcat ("plumbline.events.", site, ".", NULL);

  if (!plumb_nats_open (&self->nats, server, error)
      || !plumb_nats_check (&self->nats, ensure_stream (self, (gint64) (window_seconds * 1e9), use),
                            error))
    return NULL;

  return g_steal_pointer (&stream);
}
