/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <gio/gio.h>

#include "io/plumb-http-server.h"

#define PLUMB_HTTP_MAX_ANSWER_BYTES ((gsize) 256 << 20)

#define PLUMB_HTTP_ERROR (plumb_http_error_quark ())

typedef enum
{
  PLUMB_HTTP_ERROR_UNREACHABLE, /* Nobody is there; that may pass. */
  PLUMB_HTTP_ERROR_TIMED_OUT,   /* That may pass too, or a request for less may succeed. */
  PLUMB_HTTP_ERROR_BUSY,        /* The server failed for now. */
  PLUMB_HTTP_ERROR_TOO_MUCH,    /* A request for less may succeed. */
  PLUMB_HTTP_ERROR_DENIED,      /* The password or token is missing or wrong. */
  PLUMB_HTTP_ERROR_REFUSED,     /* The request, the address or the certificate is wrong. */
} PlumbHttpError;

/* Speaks HTTP to one server and to no other. Its calls block, and one thread makes them at a time.
 */
typedef struct _PlumbHttpClient PlumbHttpClient;

/* It starts as all zeros. */
typedef struct
{
  guint status; /* 0 if the server did not answer. */
  GBytes *body;
  gboolean has_retry_after; /* Whether the server said when to ask again. */
  double retry_after_seconds;
} PlumbHttpReply;

GQuark plumb_http_error_quark (void);

/* Contacts nobody. @secret is the password or the token, as the server's authentication asks. */
PlumbHttpClient *plumb_http_client_new (const PlumbHttpServer *server,
                                        const char *secret,
                                        GError **error);
void plumb_http_client_free (PlumbHttpClient *self);

/* The forms in which the server may echo the secret, for plumb-secret.h. The client's own errors
 * have none of them. */
const char *const *plumb_http_client_get_secrets (const PlumbHttpClient *self);

/* Posts @content of @content_type to @path below the server's address, or gets it if that is NULL.
 * The request must be safe to repeat. Any status but 200 fails, with @reply filled in. */
gboolean plumb_http_client_send (PlumbHttpClient *self,
                                 const char *path,
                                 const char *content_type,
                                 const char *content,
                                 PlumbHttpReply *reply,
                                 GCancellable *cancellable,
                                 GError **error);

gboolean plumb_http_reply_starts_with (const PlumbHttpReply *self, char first);
void plumb_http_reply_clear (PlumbHttpReply *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PlumbHttpClient, plumb_http_client_free)
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (PlumbHttpReply, plumb_http_reply_clear)
