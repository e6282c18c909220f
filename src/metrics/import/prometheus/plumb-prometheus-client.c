/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "metrics/import/prometheus/plumb-prometheus-client.h"

#include <glib/gi18n.h>
#include <libsoup/soup.h>
#include <string.h>

#include "base/plumb-error.h"
#include "io/plumb-json-reader.h"

#define MAX_REDIRECTS 5
#define FIRST_PAUSE_SECONDS 0.25
#define MAX_PAUSE_SECONDS 30.0
#define READ_BYTES (256 << 10)
#define MAX_COMPLAINT_BYTES (64 << 10)
#define MAX_COMPLAINT_CHARACTERS 400
#define STATUS_TOO_MANY_REQUESTS 429

struct _PlumbPrometheusClient
{
  PlumbPrometheusQuery *query;
  SoupSession *session;
  char *secret;
  char *authorization;
};

typedef struct
{
  SoupMessage *message;
  GBytes *body;
} Reply;

G_DEFINE_QUARK (plumb_prometheus_error, plumb_prometheus_error)

static void
clear_reply (Reply *reply)
{
  g_clear_object (&reply->message);
  g_clear_pointer (&reply->body, g_bytes_unref);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Reply, clear_reply)

static gboolean
set_secret (PlumbPrometheusClient *self, const char *secret, GError **error)
{
  if (self->query->auth == PLUMB_PROMETHEUS_AUTH_NONE)
    return TRUE;

  if (secret == NULL || *secret == '\0')
    {
      g_set_error_literal (error, PLUMB_PROMETHEUS_ERROR, PLUMB_PROMETHEUS_ERROR_DENIED,
                           _ ("The password or token is missing"));
      return FALSE;
    }

  if (self->query->auth == PLUMB_PROMETHEUS_AUTH_BASIC)
    {
      g_autofree char *pair = g_strconcat (self->query->user, ":", secret, NULL);
      g_autofree char *encoded = g_base64_encode ((const guchar *) pair, strlen (pair));

      self->authorization = g_strconcat ("Basic ", encoded, NULL);
    }
  else if (g_regex_match_simple ("\\A[!-~]+\\z", secret, G_REGEX_RAW, 0))
    self->authorization = g_strconcat ("Bearer ", secret, NULL);
  else
    {
      g_set_error_literal (error, PLUMB_PROMETHEUS_ERROR, PLUMB_PROMETHEUS_ERROR_DENIED,
                           _ ("A token is one word of ASCII, without “Bearer” before it"));
      return FALSE;
    }

  self->secret = g_strdup (secret);

  return TRUE;
}

static gboolean
set_authorities (PlumbPrometheusClient *self, GError **error)
{
  g_autofree char *path = NULL;
  g_autoptr (GTlsCertificate) first = NULL;
  g_autoptr (GTlsDatabase) database = NULL;

  if (self->query->ca_file == NULL)
    return TRUE;

  /* GTlsFileDatabase reports no error for a file that is missing or holds no certificate. */
  path = g_canonicalize_filename (self->query->ca_file, NULL);
  first = g_tls_certificate_new_from_file (path, error);
  if (first == NULL || (database = g_tls_file_database_new (path, error)) == NULL)
    {
      g_prefix_error (error, _ ("Could not read the certificate authority “%s”: "),
                      self->query->ca_file);
      return FALSE;
    }

  soup_session_set_tls_database (self->session, database);

  return TRUE;
}

static SoupMessage *
new_message (const PlumbPrometheusClient *self, GUri *uri, const char *form)
{
  SoupMessage *message = soup_message_new_from_uri (form != NULL ? "POST" : "GET", uri);
  SoupMessageHeaders *headers = soup_message_get_request_headers (message);

  soup_message_add_flags (message, SOUP_MESSAGE_NO_REDIRECT | SOUP_MESSAGE_IDEMPOTENT);
  soup_message_headers_append (headers, "Accept", "application/json");
  if (self->authorization != NULL)
    soup_message_headers_append (headers, "Authorization", self->authorization);
  if (self->query->tenant != NULL)
    soup_message_headers_append (headers, "X-Scope-OrgID", self->query->tenant);

  if (form != NULL)
    {
      g_autoptr (GBytes) body = g_bytes_new (form, strlen (form));

      soup_message_set_request_body_from_bytes (message, SOUP_FORM_MIME_TYPE_URLENCODED, body);
    }

  return message;
}

/* The session's timeout ends a silence; @deadline_usec ends an answer that only trickles. */
static GBytes *
read_body (GInputStream *stream, gint64 deadline_usec, GCancellable *cancellable, GError **error)
{
  g_autoptr (GByteArray) body = g_byte_array_new ();

  while (body->len <= PLUMB_PROMETHEUS_MAX_ANSWER_BYTES)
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

  g_set_error (error, PLUMB_PROMETHEUS_ERROR, PLUMB_PROMETHEUS_ERROR_TOO_MUCH,
               _ ("The answer is larger than %u MiB; select fewer metrics"),
               (guint) (PLUMB_PROMETHEUS_MAX_ANSWER_BYTES >> 20));

  return NULL;
}

static gboolean
is_same_server (GUri *a, GUri *b)
{
  return g_str_equal (g_uri_get_scheme (a), g_uri_get_scheme (b))
         && g_strcmp0 (g_uri_get_host (a), g_uri_get_host (b)) == 0
         && g_uri_get_port (a) == g_uri_get_port (b);
}

/* Neither the secret nor the query goes to a server that the user did not name. */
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

  g_set_error (error, PLUMB_PROMETHEUS_ERROR, PLUMB_PROMETHEUS_ERROR_REFUSED,
               _ ("The server redirects to another, %s, which was not contacted. If that is "
                  "Prometheus, use its address; if it is a sign-in page, use a token"),
               server != NULL ? server : "?");

  return NULL;
}

static gboolean
exchange (PlumbPrometheusClient *self,
          GUri *first_uri,
          const char *form,
          Reply *reply,
          GCancellable *cancellable,
          GError **error)
{
  gint64 deadline_usec =
      g_get_monotonic_time ()
      + (gint64) plumb_prometheus_query_get_timeout (self->query) * G_USEC_PER_SEC;
  g_autoptr (GUri) uri = g_uri_ref (first_uri);

  for (guint n_redirects = 0; n_redirects <= MAX_REDIRECTS; n_redirects++)
    {
      g_autoptr (GInputStream) stream = NULL;
      const char *location;

      clear_reply (reply);
      reply->message = new_message (self, uri, form);
      stream = soup_session_send (self->session, reply->message, cancellable, error);
      if (stream == NULL
          || (reply->body = read_body (stream, deadline_usec, cancellable, error)) == NULL)
        return FALSE;

      location = soup_message_headers_get_one (soup_message_get_response_headers (reply->message),
                                               "Location");
      if (!SOUP_STATUS_IS_REDIRECTION (soup_message_get_status (reply->message))
          || location == NULL)
        return TRUE;

      g_uri_unref (uri);
      uri = get_redirect (reply->message, location, error);
      if (uri == NULL)
        return FALSE;
    }

  g_set_error_literal (error, PLUMB_PROMETHEUS_ERROR, PLUMB_PROMETHEUS_ERROR_REFUSED,
                       _ ("The server redirects in a circle"));

  return FALSE;
}

static void
explain_failure (const PlumbPrometheusClient *self, const GError *cause, GError **error)
{
  if (cause->domain == PLUMB_PROMETHEUS_ERROR
      || g_error_matches (cause, G_IO_ERROR, G_IO_ERROR_CANCELLED))
    g_propagate_error (error, g_error_copy (cause));
  else if (g_error_matches (cause, G_IO_ERROR, G_IO_ERROR_TIMED_OUT))
    g_set_error (error, PLUMB_PROMETHEUS_ERROR, PLUMB_PROMETHEUS_ERROR_UNREACHABLE,
                 _ ("The server did not answer within %u s"),
                 plumb_prometheus_query_get_timeout (self->query));
  else if (g_error_matches (cause, G_TLS_ERROR, G_TLS_ERROR_BAD_CERTIFICATE))
    {
      g_set_error_literal (error, PLUMB_ERROR, PLUMB_ERROR_FAILED,
                           _ ("The server’s certificate is not trusted for this address. If a "
                              "private authority issued it, give that one’s certificate"));
      plumb_error_add_option (error, "ca-file", NULL);
    }
  else if (cause->domain == G_TLS_ERROR && cause->code != G_TLS_ERROR_EOF)
    g_set_error_literal (error, PLUMB_PROMETHEUS_ERROR, PLUMB_PROMETHEUS_ERROR_REFUSED,
                         cause->message);
  else if (cause->domain == G_RESOLVER_ERROR
           || g_error_matches (cause, G_IO_ERROR, G_IO_ERROR_CONNECTION_REFUSED))
    g_set_error_literal (error, PLUMB_PROMETHEUS_ERROR, PLUMB_PROMETHEUS_ERROR_UNREACHABLE,
                         cause->message);
  else
    g_set_error_literal (error, PLUMB_PROMETHEUS_ERROR, PLUMB_PROMETHEUS_ERROR_BUSY,
                         cause->message);
}

static gboolean
starts_with (GBytes *body, char first)
{
  return g_bytes_get_size (body) > 0 && *(const char *) g_bytes_get_data (body, NULL) == first;
}

/* What the server says went wrong, without the secret, which some proxies quote. */
static char *
get_complaint (const PlumbPrometheusClient *self, const Reply *reply)
{
  gsize size;
  const char *body = g_bytes_get_data (reply->body, &size);
  g_autoptr (JsonObject) object = NULL;
  g_autoptr (GString) text = NULL;
  const char *cause;

  if (size == 0 || size > MAX_COMPLAINT_BYTES || starts_with (reply->body, '<'))
    return g_strdup (soup_status_get_phrase (soup_message_get_status (reply->message)));

  object = plumb_json_parse (body, size, NULL);
  cause = plumb_json_get_optional_string (object, "error", NULL);
  text = cause != NULL ? g_string_new (cause) : g_string_new_len (body, size);
  if (self->secret != NULL)
    {
      g_string_replace (text, strchr (self->authorization, ' ') + 1, "…", 0);
      g_string_replace (text, self->secret, "…", 0);
    }

  return g_strstrip (g_utf8_make_valid (text->str, MIN (text->len, MAX_COMPLAINT_CHARACTERS)));
}

static PlumbPrometheusError
classify (guint status, const char *complaint)
{
  if (status == SOUP_STATUS_GATEWAY_TIMEOUT
      || g_regex_match_simple ("too many samples|query timed out|exceeded maximum resolution|"
                               "time range exceeds",
                               complaint, 0, 0))
    return PLUMB_PROMETHEUS_ERROR_TOO_MUCH;

  if (status == STATUS_TOO_MANY_REQUESTS || SOUP_STATUS_IS_SERVER_ERROR (status))
    return PLUMB_PROMETHEUS_ERROR_BUSY;

  return PLUMB_PROMETHEUS_ERROR_REFUSED;
}

static gboolean
check_reply (const PlumbPrometheusClient *self, const Reply *reply, GError **error)
{
  guint status = soup_message_get_status (reply->message);
  g_autofree char *complaint = NULL;

  if (status == SOUP_STATUS_OK && starts_with (reply->body, '{'))
    return TRUE;

  complaint = get_complaint (self, reply);
  if (status == SOUP_STATUS_OK || status == SOUP_STATUS_NOT_FOUND)
    g_set_error (error, PLUMB_PROMETHEUS_ERROR, PLUMB_PROMETHEUS_ERROR_REFUSED,
                 _ ("This is not Prometheus’s API (HTTP %u). The address may lack a path such as "
                    "/prometheus, or lead to a sign-in page"),
                 status);
  else if (status == SOUP_STATUS_UNAUTHORIZED || status == SOUP_STATUS_FORBIDDEN)
    g_set_error (error, PLUMB_PROMETHEUS_ERROR, PLUMB_PROMETHEUS_ERROR_DENIED,
                 self->secret != NULL
                     ? _ ("The password or token was not accepted (HTTP %u: %s)")
                     : _ ("The server asks for a password or a token (HTTP %u: %s)"),
                 status, complaint);
  else
    g_set_error (error, PLUMB_PROMETHEUS_ERROR, classify (status, complaint), _ ("%s (HTTP %u)"),
                 complaint, status);

  return FALSE;
}

static double
get_pause_seconds (const Reply *reply, guint n_retries)
{
  const char *wish = soup_message_headers_get_one (
      soup_message_get_response_headers (reply->message), "Retry-After");
  guint64 wished_seconds;

  if (wish != NULL && g_ascii_string_to_unsigned (wish, 10, 0, G_MAXUINT, &wished_seconds, NULL))
    return MIN (wished_seconds, MAX_PAUSE_SECONDS);

  return FIRST_PAUSE_SECONDS * (1U << (2 * n_retries));
}

PlumbPrometheusClient *
plumb_prometheus_client_new (const PlumbPrometheusQuery *query, const char *secret, GError **error)
{
  g_autoptr (PlumbPrometheusClient) self = NULL;

  if (!plumb_prometheus_query_check (query, error))
    return NULL;

  self = g_new0 (PlumbPrometheusClient, 1);
  self->query = plumb_prometheus_query_new (query);
  self->session =
      soup_session_new_with_options ("timeout", plumb_prometheus_query_get_timeout (query),
                                     "user-agent", "Plumbline/" PACKAGE_VERSION, NULL);

  /* A proxy would reach its own loopback rather than this machine's, and compression only costs
   * time here. */
  if (plumb_prometheus_address_is_loopback (query->address))
    {
      soup_session_set_proxy_resolver (self->session, NULL);
      soup_session_remove_feature_by_type (self->session, SOUP_TYPE_CONTENT_DECODER);
    }

  /* libsoup's authentication manager would replace our Authorization header. */
  soup_session_remove_feature_by_type (self->session, SOUP_TYPE_AUTH_MANAGER);

  return set_secret (self, secret, error) && set_authorities (self, error) ? g_steal_pointer (&self)
                                                                           : NULL;
}

void
plumb_prometheus_client_free (PlumbPrometheusClient *self)
{
  plumb_prometheus_query_unref (self->query);
  g_object_unref (self->session);
  g_free (self->secret);
  g_free (self->authorization);
  g_free (self);
}

GBytes *
plumb_prometheus_client_ask (PlumbPrometheusClient *self,
                             const char *endpoint,
                             const char *form,
                             GCancellable *cancellable,
                             GError **error)
{
  g_autofree char *address = g_strconcat (self->query->address, "/api/v1/", endpoint, NULL);
  g_autoptr (GUri) uri = g_uri_parse (address, SOUP_HTTP_URI_FLAGS, error);

  if (uri == NULL)
    return NULL;

  for (guint n_retries = 0;; n_retries++)
    {
      g_auto (Reply) reply = { NULL };
      g_autoptr (GError) cause = NULL;
      g_autoptr (GError) failure = NULL;

      if (!exchange (self, uri, form, &reply, cancellable, &cause))
        explain_failure (self, cause, &failure);
      else if (check_reply (self, &reply, &failure))
        return g_steal_pointer (&reply.body);

      if (n_retries == PLUMB_PROMETHEUS_MAX_RETRIES
          || !g_error_matches (failure, PLUMB_PROMETHEUS_ERROR, PLUMB_PROMETHEUS_ERROR_BUSY))
        {
          g_propagate_error (error, g_steal_pointer (&failure));
          return NULL;
        }

      if (!plumb_prometheus_wait (get_pause_seconds (&reply, n_retries), cancellable, error))
        return NULL;
    }
}

GBytes *
plumb_prometheus_client_ask_range (PlumbPrometheusClient *self,
                                   const char *promql,
                                   gint64 start_msec,
                                   gint64 end_msec,
                                   gint64 step_msec,
                                   GCancellable *cancellable,
                                   GError **error)
{
  g_autofree char *start = plumb_prometheus_format_msec (start_msec);
  g_autofree char *end = plumb_prometheus_format_msec (end_msec);
  g_autofree char *step = plumb_prometheus_format_msec (step_msec);
  g_autofree char *timeout =
      g_strdup_printf ("%u", plumb_prometheus_query_get_timeout (self->query));
  g_autofree char *form = soup_form_encode ("query", promql, "start", start, "end", end, "step",
                                            step, "timeout", timeout, NULL);

  return plumb_prometheus_client_ask (self, "query_range", form, cancellable, error);
}

char *
plumb_prometheus_format_msec (gint64 msec)
{
  return g_strdup_printf ("%" G_GINT64_FORMAT ".%03d", msec / 1000, (int) (msec % 1000));
}

gboolean
plumb_prometheus_wait (double seconds, GCancellable *cancellable, GError **error)
{
  GPollFD cancelled = { 0 };
  gboolean can_cancel = g_cancellable_make_pollfd (cancellable, &cancelled);

  g_poll (&cancelled, can_cancel ? 1 : 0, (int) (seconds * 1000));
  if (can_cancel)
    g_cancellable_release_fd (cancellable);

  return !g_cancellable_set_error_if_cancelled (cancellable, error);
}
