/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <nats/nats.h>

#include "jobs/agents/plumb-server.h"

/* A connection to a server. It is never reopened behind its user's back: after a failure the server
 * may have lost things, so agents start again from what it then holds. */
typedef struct
{
  char *address;
  natsConnection *connection;
  jsCtx *context;
} PlumbNats;

gboolean plumb_nats_open (PlumbNats *self, const PlumbServer *server, GError **error);
void plumb_nats_clear (PlumbNats *self);

/* Returns whether @status is a success. A refusal of the credentials, or of what they were used
 * for, is PLUMB_SERVER_ERROR_REFUSED. */
gboolean plumb_nats_check (const PlumbNats *self, natsStatus status, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (natsMsg, natsMsg_Destroy)
G_DEFINE_AUTOPTR_CLEANUP_FUNC (jsPubAck, jsPubAck_Destroy)
G_DEFINE_AUTOPTR_CLEANUP_FUNC (jsStreamInfo, jsStreamInfo_Destroy)
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (PlumbNats, plumb_nats_clear)

static inline GBytes *
plumb_nats_dup_data (const natsMsg *message)
{
  return g_bytes_new (natsMsg_GetData (message), natsMsg_GetDataLength (message));
}
