/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "io/plumb-http-client.h"

#include <glib/gi18n.h>
#include <libsoup/soup.h>
#include <math.h>
#include <string.h>

#include "base/plumb-error.h"
#include "base/plumb-safe-text.h"
#include "io/plumb-json-reader.h"
#include "io/plumb-secret.h"

#define MAX_REDIRECTS 5
#define READ_BYTES (256 << 10)
#define MAX_COMPLAINT_BYTES (64 << 10)
#define MAX_COMPLAINT_CHARACTERS 400
#define STATUS_TOO_MANY_REQUESTS 429

struct _PlumbHttpClient
{
  char *address;
  char *tenant;
  SoupSession *session;
  GStrv secrets; /* NULL without authentication. */
  char *authorization;
};

G_DEFINE_QUARK (plumb_http_error, plumb_http_error)

static gboolean
set_secret (PlumbHttpClient *self,
            const PlumbHttpServer *server,
            const char *secret,
            GError **error)
{
  g_autoptr (GStrvBuilder) secrets = g_strv_builder_new ();

  if (server->auth == PLUMB_HTTP_AUTH_NONE)
    return TRUE;

  if (secret == NULL || *secret == '\0')
    {
      g_set_error_literal (error, PLUMB_HTTP_ERROR, PLUMB_HTTP_ERROR_DENIED,
                           _ ("The password or token is missing"));
      return FALSE;
    }

  if (server->auth == PLUMB_HTTP_AUTH_BASIC)
    {
      g_autofree char *pair = g_strconcat (server->user, ":", secret, NULL);
      g_autofree char *encoded = g_base64_encode ((const guchar *) pair, strlen (pair));

      self->authorization = g_strconcat ("Basic ", encoded, NULL);

      /* An echo may lack the padding. */
      g_strv_builder_add (secrets, g_strdelimit (encoded, "=", '\0'));
    }
  else if (g_regex_match_simple ("\\A[!-~]+\\z", secret, G_REGEX_RAW, 0))
    self->authorization = g_strconcat ("Bearer ", secret, NULL);
  else
    {
      g_set_error_literal (error, PLUMB_HTTP_ERROR, PLUMB_HTTP_ERROR_DENIED,
                           _ ("A token is one word of ASCII, without “Bearer” before it"));
      return FALSE;
    }

  g_strv_builder_add (secrets, secret);
  self->secrets = g_strv_builder_end (secrets);

  return TRUE;
}

static gboolean
set_authorities (PlumbHttpClient *self, const char *ca_file, GError **error)
{
  g_autofree char *path = NULL;
  g_autoptr (GTlsCertificate) first = NULL;
  g_autoptr (GTlsDatabase) database = NULL;

  if (ca_file == NULL)
    return TRUE;

  /* GTlsFileDatabase reports no error for a file that is missing or holds no certificate. */
  path = g_canonicalize_filename (ca_file, NULL);
  first = g_tls_certificate_new_from_file (path, error);
  if (first == NULL || (database = g_tls_file_database_new (path, error)) == NULL)
    {
      g_prefix_error (error, _ ("Could not read the certificate authority “%s”: "), ca_file);
      return FALSE;
    }

  soup_session_set_tls_database (self->session, database);

  return TRUE;
}

static SoupMessage *
new_message (const PlumbHttpClient *self, GUri *uri, const char *content_type, const char *content)
{
  SoupMessage *message = soup_message_new_from_uri (content != NULL ? "POST" : "GET", uri);
  SoupMessageHeaders *headers = soup_message_get_request_headers (message);

  soup_message_add_flags (message, SOUP_MESSAGE_NO_REDIRECT | SOUP_MESSAGE_IDEMPOTENT);
  soup_message_headers_append (headers, "Accept", "application/json");
  if (self->authorization != NULL)
    soup_message_headers_append (headers, "Authorization", self->authorization);
  if (self->tenant != NULL)
    soup_message_headers_append (headers, "X-Scope-OrgID", self->tenant);

  if (content != NULL)
    {
      g_autoptr (GBytes) body = g_bytes_new (content, strlen (content));

      soup_message_set_request_body_from_bytes (message, content_type, body);
    }

  return message;
}

/* The session's timeout ends a silence; @deadline_usec ends an answer that only trickles. */
static GBytes *
read_body (GInputStream *stream, gint64 deadline_usec, GCancellable *cancellable, GError **error)
{
  g_autoptr (GByteArray) body = g_byte_array_new ();

  while (body->len <= PLUMB_HTTP_MAX_ANSWER_BYTES)
    {
      guint length = body->len;
      gssize n_read;

      g_byte_array_set_size (body, length + READ_BYTES);
      n_read = g_input_stream_read (stream, body->data + length, READ_BYTES, cancellable, error);
      if (n_read < 0)
        return NULL;

      g_byte_array_set_size (body, length + n_read);
      if (n_read == 0)
        return g_byte_array_free_to_bytes (g_steal_pointer (&body));

      if (g_get_monotonic_time () > deadline_usec)
        {
          g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_TIMED_OUT, _ ("Timed out"));
          return NULL;
        }
    }

  g_set_error (error, PLUMB_HTTP_ERROR, PLUMB_HTTP_ERROR_TOO_MUCH,
               _ ("The answer is larger than %u MiB; select fewer metrics"),
               (guint) (PLUMB_HTTP_MAX_ANSWER_BYTES >> 20));

  return NULL;
}

static gboolean
is_same_server (GUri *a, GUri *b)
{
  return g_str_equal (g_uri_get_scheme (a), g_uri_get_scheme (b))
         && g_strcmp0 (g_uri_get_host (a), g_uri_get_host (b)) == 0
         && g_uri_get_port (a) == g_uri_get_port (b);
}

/* Neither the secret nor the request goes to a server that the user did not name. */
static GUri *
get_redirect (SoupMessage *message, const char *location, GError **error)
{
  GUri *from = soup_message_get_uri (message);
  g_autoptr (GUri) to = g_uri_parse_relative (from, location, SOUP_HTTP_URI_FLAGS, NULL);
  g_autofree char *server = NULL;

  if (to != NULL && is_same_server (from, to))
    return g_steal_pointer (&to);

  if (to != NULL && g_uri_get_host (to) != NULL)
    server = g_uri_join (G_URI_FLAGS_ENCODED, g_uri_get_scheme (to), NULL, g_uri_get_host (to),
                         g_uri_get_port (to), "", NULL, NULL);

  g_set_error (error, PLUMB_HTTP_ERROR, PLUMB_HTTP_ERROR_REFUSED,
               _ ("The server redirects to another, %s, which was not contacted. If that is "
                  "the right one, use its address; if it is a sign-in page, use a token"),
               server != NULL ? server : "?");

  return NULL;
}

static void
explain_failure (const PlumbHttpClient *self, const GError *cause, GError **error)
{
  if (cause->domain == PLUMB_HTTP_ERROR
      || g_error_matches (cause, G_IO_ERROR, G_IO_ERROR_CANCELLED))
    g_propagate_error (error, g_error_copy (cause));
  else if (g_error_matches (cause, G_IO_ERROR, G_IO_ERROR_TIMED_OUT))
    g_set_error (error, PLUMB_HTTP_ERROR, PLUMB_HTTP_ERROR_TIMED_OUT,
                 _ ("The server did not answer within %u s"),
                 soup_session_get_timeout (self->session));
  else if (g_error_matches (cause, G_TLS_ERROR, G_TLS_ERROR_BAD_CERTIFICATE))
    {
      g_set_error_literal (error, PLUMB_ERROR, PLUMB_ERROR_FAILED,
                           _ ("The server’s certificate is not trusted for this address. If a "
                              "private authority issued it, give that one’s certificate"));
      plumb_error_add_option (error, "ca-file", NULL);
    }
  else if (cause->domain == G_TLS_ERROR && cause->code != G_TLS_ERROR_EOF)
    g_set_error_literal (error, PLUMB_HTTP_ERROR, PLUMB_HTTP_ERROR_REFUSED, cause->message);
  else if (cause->domain == G_RESOLVER_ERROR
           || g_error_matches (cause, G_IO_ERROR, G_IO_ERROR_CONNECTION_REFUSED))
    g_set_error_literal (error, PLUMB_HTTP_ERROR, PLUMB_HTTP_ERROR_UNREACHABLE, cause->message);
  else
    g_set_error_literal (error, PLUMB_HTTP_ERROR, PLUMB_HTTP_ERROR_BUSY, cause->message);
}

/* What the server says went wrong, without the secret, which some proxies quote. */
static char *
get_complaint (const PlumbHttpClient *self, const PlumbHttpReply *reply)
{
  gsize size;
  const char *body = g_bytes_get_data (reply->body, &size);
  g_autoptr (JsonObject) object = NULL;
  g_autoptr (GString) text = NULL;
  const char *cause;

  if (size == 0 || size > MAX_COMPLAINT_BYTES || plumb_http_reply_starts_with (reply, '<'))
    return g_strdup (soup_status_get_phrase (reply->status));

  object = plumb_json_parse (body, size, NULL);
  cause = plumb_json_get_optional_string (object, "error", NULL);
  text = cause != NULL ? g_string_new (cause) : g_string_new_len (body, size);
  plumb_secrets_hide (plumb_http_client_get_secrets (self), text);

  return g_strstrip (
      plumb_safe_text_dup_name (text->str, MIN (text->len, MAX_COMPLAINT_CHARACTERS)));
}

static void
read_head (SoupMessage *message, PlumbHttpReply *reply)
{
  const char *wish =
      soup_message_headers_get_one (soup_message_get_response_headers (message), "Retry-After");
  guint64 seconds = 0;

  reply->status = soup_message_get_status (message);
  reply->has_retry_after =
      wish != NULL && g_ascii_string_to_unsigned (wish, 10, 0, G_MAXUINT, &seconds, NULL);
  reply->retry_after_seconds = seconds;
}

static gboolean
exchange (PlumbHttpClient *self,
          GUri *first_uri,
          const char *content_type,
          const char *content,
          PlumbHttpReply *reply,
          GCancellable *cancellable,
          GError **error)
{
  gint64 deadline_usec =
      g_get_monotonic_time () + (gint64) soup_session_get_timeout (self->session) * G_USEC_PER_SEC;
  g_autoptr (GUri) uri = g_uri_ref (first_uri);

  for (guint n_redirects = 0; n_redirects <= MAX_REDIRECTS; n_redirects++)
    {
      g_autoptr (SoupMessage) message = new_message (self, uri, content_type, content);
      g_autoptr (GInputStream) stream =
          soup_session_send (self->session, message, cancellable, error);
      g_autoptr (GBytes) body =
          stream != NULL ? read_body (stream, deadline_usec, cancellable, error) : NULL;
      const char *location;

      if (body == NULL)
        return FALSE;

      location =
          soup_message_headers_get_one (soup_message_get_response_headers (message), "Location");
      if (!SOUP_STATUS_IS_REDIRECTION (soup_message_get_status (message)) || location == NULL)
        {
          read_head (message, reply);
          reply->body = g_steal_pointer (&body);
          return TRUE;
        }

      g_uri_unref (uri);
      uri = get_redirect (message, location, error);
      if (uri == NULL)
        return FALSE;
    }

  g_set_error_literal (error, PLUMB_HTTP_ERROR, PLUMB_HTTP_ERROR_REFUSED,
                       _ ("The server redirects in a circle"));

  return FALSE;
}

static void
explain_status (const PlumbHttpClient *self, const PlumbHttpReply *reply, GError **error)
{
  g_autofree char *complaint = get_complaint (self, reply);
  guint status = reply->status;

  /* This is how Mimir and Cortex say it, with the status for a missing password. */
  if (self->tenant == NULL && strstr (complaint, "no org id") != NULL)
    {
      g_set_error (error, PLUMB_ERROR, PLUMB_ERROR_FAILED,
                   _ ("The server asks for a tenant (HTTP %u: %s)"), status, complaint);
      plumb_error_add_option (error, "tenant", NULL);
    }
  else if (status == SOUP_STATUS_UNAUTHORIZED || status == SOUP_STATUS_FORBIDDEN)
    g_set_error (error, PLUMB_HTTP_ERROR, PLUMB_HTTP_ERROR_DENIED,
                 self->secrets != NULL
                     ? _ ("The password or token was not accepted (HTTP %u: %s)")
                     : _ ("The server asks for a password or a token (HTTP %u: %s)"),
                 status, complaint);
  else
    g_set_error (error, PLUMB_HTTP_ERROR,
                 status == STATUS_TOO_MANY_REQUESTS || SOUP_STATUS_IS_SERVER_ERROR (status)
                     ? PLUMB_HTTP_ERROR_BUSY
                     : PLUMB_HTTP_ERROR_REFUSED,
                 _ ("%s (HTTP %u)"), complaint, status);
}

PlumbHttpClient *
plumb_http_client_new (const PlumbHttpServer *server, const char *secret, GError **error)
{
  g_autoptr (PlumbHttpClient) self = NULL;

  if (!plumb_http_server_check (server, error))
    return NULL;

  self = g_new0 (PlumbHttpClient, 1);
  self->address = g_strdup (server->address);
  self->tenant = g_strdup (server->tenant);
  self->session = soup_session_new_with_options ("timeout", (guint) ceil (server->timeout_seconds),
                                                 "user-agent", "Plumbline/" PACKAGE_VERSION, NULL);

  /* A proxy would reach its own loopback rather than this machine's, and compression only costs
   * time here. */
  if (plumb_http_address_is_loopback (server->address))
    {
      soup_session_set_proxy_resolver (self->session, NULL);
      soup_session_remove_feature_by_type (self->session, SOUP_TYPE_CONTENT_DECODER);
    }

  /* libsoup's authentication manager would replace our Authorization header. */
  soup_session_remove_feature_by_type (self->session, SOUP_TYPE_AUTH_MANAGER);

  if (!set_secret (self, server, secret, error) || !set_authorities (self, server->ca_file, error))
    return NULL;

  return g_steal_pointer (&self);
}

void
plumb_http_client_free (PlumbHttpClient *self)
{
  g_object_unref (self->session);
  g_free (self->address);
  g_free (self->tenant);
  g_strfreev (self->secrets);
  g_free (self->authorization);
  g_free (self);
}

const char *const *
plumb_http_client_get_secrets (const PlumbHttpClient *self)
{
  return (const char *const *) self->secrets;
}

gboolean
plumb_http_client_send (PlumbHttpClient *self,
                        const char *path,
                        const char *content_type,
                        const char *content,
                        PlumbHttpReply *reply,
                        GCancellable *cancellable,
                        GError **error)
{
  g_autofree char *address = g_strconcat (self->address, path, NULL);
  g_autoptr (GUri) uri = g_uri_parse (address, SOUP_HTTP_URI_FLAGS, error);
  g_autoptr (GError) cause = NULL;

  if (uri == NULL)
    return FALSE;

  if (!exchange (self, uri, content_type, content, reply, cancellable, &cause))
    {
      plumb_secrets_hide_in_place (plumb_http_client_get_secrets (self), &cause->message);
      explain_failure (self, cause, error);
    }
  else if (reply->status != SOUP_STATUS_OK)
    explain_status (self, reply, error);

  return reply->status == SOUP_STATUS_OK;
}

gboolean
plumb_http_reply_starts_with (const PlumbHttpReply *self, char first)
{
  return g_bytes_get_size (self->body) > 0
         && *(const char *) g_bytes_get_data (self->body, NULL) == first;
}

void
plumb_http_reply_clear (PlumbHttpReply *self)
{
  g_clear_pointer (&self->body, g_bytes_unref);
}
