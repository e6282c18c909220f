/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "jobs/agents/plumb-nats.h"

#include <glib/gi18n.h>

#define TIMEOUT_MSEC 5000

G_DEFINE_AUTOPTR_CLEANUP_FUNC (natsOptions, natsOptions_Destroy)

/* The library's own handler prints. The request that was refused reports it too. */
static void
ignore_error (natsConnection *connection,
              natsSubscription *subscription,
              natsStatus status,
              void *closure)
{
}

static natsStatus
set_tls (natsOptions *options, const PlumbServer *server)
{
  g_autofree char *host = NULL;
  natsStatus status = natsOptions_SetSecure (options, true);

  /* Whether nats.c checks the name by itself depends on how it was built. */
  g_uri_split_network (server->address, G_URI_FLAGS_NONE, NULL, &host, NULL, NULL);
  if (status == NATS_OK)
    status = natsOptions_SetExpectedHostname (options, host);
  if (status == NATS_OK && server->ca_file != NULL)
    status = natsOptions_LoadCATrustedCertificates (options, server->ca_file);
  if (status == NATS_OK && server->certificate_file != NULL)
    status =
        natsOptions_LoadCertificatesChain (options, server->certificate_file, server->key_file);

  return status;
}

static natsStatus
set_options (natsOptions *options, const PlumbServer *server)
{
  natsStatus status = natsOptions_SetURL (options, server->address);

  natsOptions_SetTimeout (options, TIMEOUT_MSEC);
  natsOptions_SetWriteDeadline (options, TIMEOUT_MSEC);
  natsOptions_SetAllowReconnect (options, false);
  natsOptions_SetSendAsap (options, true);
  natsOptions_SetErrorHandler (options, ignore_error, NULL);

  if (status == NATS_OK && g_str_has_prefix (server->address, "tls:"))
    status = set_tls (options, server);
  if (status == NATS_OK && server->user != NULL)
    status = natsOptions_SetUserInfo (options, server->user, server->password);
  if (status == NATS_OK && server->credentials_file != NULL)
    status = natsOptions_SetUserCredentialsFromFiles (options, server->credentials_file, NULL);

  return status;
}

gboolean
plumb_nats_open (PlumbNats *self, const PlumbServer *server, GError **error)
{
  g_autoptr (natsOptions) options = NULL;
  jsOptions waiting = { .Wait = TIMEOUT_MSEC };
  natsStatus status;

  if (!plumb_server_check (server, error))
    return FALSE;

  self->address = g_strdup (server->address);
  status = natsOptions_Create (&options);
  if (status == NATS_OK)
    status = set_options (options, server);
  if (status == NATS_OK)
    status = natsConnection_Connect (&self->connection, options);
  if (status == NATS_OK)
    status = natsConnection_JetStream (&self->context, self->connection, &waiting);

  return plumb_nats_check (self, status, error);
}

void
plumb_nats_clear (PlumbNats *self)
{
  g_clear_pointer (&self->context, jsCtx_Destroy);
  g_clear_pointer (&self->connection, natsConnection_Destroy);
  g_clear_pointer (&self->address, g_free);
}

/* The library's words, without the place in its source that they start with. */
static char *
describe (natsStatus status)
{
  natsStatus last = NATS_OK;
  const char *text = nats_GetLastError (&last);
  const char *words = text != NULL && last == status ? strstr (text, "): ") : NULL;

  if (status == NATS_NO_SERVER)
    return g_strdup (_ ("No server answers"));
  if (status == NATS_NO_RESPONDERS)
    return g_strdup (_ ("JetStream does not answer"));

  return g_utf8_make_valid (words != NULL ? words + strlen ("): ") : natsStatus_GetText (status),
                            -1);
}

gboolean
plumb_nats_check (const PlumbNats *self, natsStatus status, GError **error)
{
  g_autofree char *cause = status != NATS_OK ? describe (status) : NULL;
  const char *violation = NULL;

  if (status == NATS_OK)
    return TRUE;

  if (status == NATS_CONNECTION_AUTH_FAILED)
    g_set_error (error, PLUMB_SERVER_ERROR, PLUMB_SERVER_ERROR_REFUSED,
                 _ ("%s refused the credentials"), self->address);
  else if (self->connection != NULL
           && natsConnection_GetLastError (self->connection, &violation) == NATS_NOT_PERMITTED)
    g_set_error (error, PLUMB_SERVER_ERROR, PLUMB_SERVER_ERROR_REFUSED,
                 _ ("%s does not allow this user to do that"), self->address);
  else
    g_set_error (error, PLUMB_SERVER_ERROR, PLUMB_SERVER_ERROR_FAILED, "%s: %s", self->address,
                 cause);

  return FALSE;
}
