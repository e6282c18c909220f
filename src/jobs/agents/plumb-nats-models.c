/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Each site has the bucket plumbline-SITE, with the one key "model". In a common bucket, any site
 * that may write a key could erase all the others.
 *
 * On a server with an account for each site, the buckets lie in an account of their own, and the
 * requests that read them are imported under IMPORTED_API. There only the operator makes buckets,
 * since a stream's settings can make the server write to any subject of its account. */

#include "config.h"

#include <glib/gi18n.h>

#include "base/plumb-error.h"
#include "jobs/agents/plumb-exchange.h"
#include "jobs/agents/plumb-nats.h"
#include "jobs/automata/plumb-model-file.h"

#define BUCKET_PREFIX "plumbline-"
#define STREAM_PREFIX "KV_" BUCKET_PREFIX
#define KEY_SUBJECT "$KV." BUCKET_PREFIX "%s.model"
#define IMPORTED_API "plumbline.models"

G_DEFINE_AUTOPTR_CLEANUP_FUNC (jsStreamInfoList, jsStreamInfoList_Destroy)
G_DEFINE_AUTOPTR_CLEANUP_FUNC (kvStore, kvStore_Destroy)

typedef struct
{
  PlumbExchange parent;
  PlumbNats nats;
  jsOptions api;
} NatsModels;

static natsStatus
ensure_bucket (const PlumbNats *nats, const char *site)
{
  g_autofree char *name = g_strconcat (BUCKET_PREFIX, site, NULL);
  kvConfig config = { .Bucket = name,
                      .MaxValueSize = (int32_t) plumb_model_limits_received.max_bytes,
                      .History = 1 };
  g_autoptr (kvStore) bucket = NULL;
  natsStatus status = js_KeyValue (&bucket, nats->context, name);

  return status == NATS_NOT_FOUND ? js_CreateKeyValue (&bucket, nats->context, &config) : status;
}

static gboolean
publish (PlumbExchange *exchange, const char *site, GBytes *content, GError **error)
{
  NatsModels *self = (NatsModels *) exchange;
  g_autofree char *subject = g_strdup_printf (KEY_SUBJECT, site);
  natsStatus status = self->api.Prefix == NULL ? ensure_bucket (&self->nats, site) : NATS_OK;

  if (status == NATS_OK)
    status = js_Publish (NULL, self->nats.context, subject, g_bytes_get_data (content, NULL),
                         (int) g_bytes_get_size (content), NULL, NULL);

  if (status == NATS_NO_RESPONDERS && self->api.Prefix != NULL)
    {
      g_set_error (error, PLUMB_SERVER_ERROR, PLUMB_SERVER_ERROR_FAILED,
                   _ ("%s does not let this user publish as “%s”. "
                      "Its operator admits sites with “agent manager --admit”"),
                   self->nats.address, site);
      return FALSE;
    }

  return plumb_nats_check (&self->nats, status, error);
}

static gboolean
list_sites (PlumbExchange *exchange, PlumbPostingFunc func, gpointer user_data, GError **error)
{
  NatsModels *self = (NatsModels *) exchange;
  g_autoptr (jsStreamInfoList) streams = NULL;
  natsStatus status = js_Streams (&streams, self->nats.context, &self->api, NULL);

  for (int i = 0; status == NATS_OK && i < streams->Count; i++)
    {
      const char *name = streams->List[i]->Config->Name;
      const jsStreamState *state = &streams->List[i]->State;

      if (g_str_has_prefix (name, STREAM_PREFIX) && state->Msgs > 0)
        func (name + strlen (STREAM_PREFIX), state->LastSeq + state->LastTime,
              state->LastTime / 1000, user_data);
    }

  return status == NATS_NOT_FOUND || plumb_nats_check (&self->nats, status, error);
}

static GBytes *
read_site (PlumbExchange *exchange, const char *site, GError **error)
{
  NatsModels *self = (NatsModels *) exchange;
  g_autofree char *stream = g_strconcat (STREAM_PREFIX, site, NULL);
  g_autofree char *subject = g_strdup_printf (KEY_SUBJECT, site);
  g_autoptr (natsMsg) message = NULL;
  natsStatus status =
      js_GetLastMsg (&message, self->nats.context, stream, subject, &self->api, NULL);

  if (status == NATS_OK)
    return plumb_nats_dup_data (message);

  if (status == NATS_TIMEOUT || natsConnection_IsClosed (self->nats.connection))
    plumb_nats_check (&self->nats, status, error);
  else
    g_set_error_literal (error, PLUMB_ERROR, PLUMB_ERROR_INVALID, _ ("Its bucket holds no model"));

  return NULL;
}

static void
free_models (PlumbExchange *exchange)
{
  plumb_nats_clear (&((NatsModels *) exchange)->nats);
  g_free (exchange);
}

static natsStatus
find_api (NatsModels *self)
{
  g_autoptr (jsStreamInfoList) streams = NULL;
  natsStatus status;

  self->api.Prefix = IMPORTED_API;
  status = js_Streams (&streams, self->nats.context, &self->api, NULL);
  if (status == NATS_NO_RESPONDERS)
    self->api.Prefix = NULL;

  return status == NATS_NO_RESPONDERS || status == NATS_NOT_FOUND ? NATS_OK : status;
}

PlumbExchange *
plumb_nats_models_open (const PlumbServer *server, GError **error)
{
  NatsModels *self = g_new0 (NatsModels, 1);
  g_autoptr (PlumbExchange) exchange = &self->parent;

  *exchange = (PlumbExchange){ publish, list_sites, read_site, free_models };
  if (!plumb_nats_open (&self->nats, server, error)
      || !plumb_nats_check (&self->nats, find_api (self), error))
    return NULL;

  return g_steal_pointer (&exchange);
}

gboolean
plumb_nats_models_admit (const PlumbServer *server,
                         const char *site,
                         gboolean is_admitted,
                         GError **error)
{
  g_autofree char *bucket = g_strconcat (BUCKET_PREFIX, site, NULL);
  g_auto (PlumbNats) nats = { NULL };

  return plumb_name_check (site, error) && plumb_nats_open (&nats, server, error)
         && plumb_nats_check (&nats,
                              is_admitted ? ensure_bucket (&nats, site)
                                          : js_DeleteKeyValue (nats.context, bucket),
                              error);
}
