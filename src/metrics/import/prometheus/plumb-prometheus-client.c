/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "metrics/import/prometheus/plumb-prometheus-client.h"

#include <glib/gi18n.h>
#include <libsoup/soup.h>
#include <math.h>
#include <string.h>

#define FIRST_PAUSE_SECONDS 0.25
#define MAX_PAUSE_SECONDS 30.0

/* The server gives up on a query first, so that its answer arrives while the client still waits. */
#define SERVER_TIMEOUT_SHARE 0.9

/* In the words of Prometheus, Thanos, Cortex, Mimir and VictoriaMetrics. */
#define TOOK_TOO_LONG "query timed out|deadline exceeded|timeout exceeded|\"errorType\":\"timeout\""
#define ASKED_TOO_MUCH                                                                               \
  "too many samples|exceeded maximum resolution|time range exceeds|"                                 \
  "limit \\d+ violated|exceeded (?:chunks|bytes|series) limit|the query hit the (?:max|aggregated)|" \
  "err-mimir-max-(?:estimated-)?(?:chunks|memory|series-per-query)|"                                 \
  "search\\.max(?:Samples|Points)Per"

#define WARNINGS "\"warnings\":"
#define MAX_WARNINGS_BYTES (64 << 10)

struct _PlumbPrometheusClient
{
  PlumbHttpClient *http;
  char *timeout; /* For the server. */
};

/* NULL if nothing in @text matches. */
static char *
dup_match (const char *pattern, const char *text, gsize size)
{
  g_autoptr (GRegex) regex = g_regex_new (pattern, G_REGEX_RAW, 0, NULL);
  g_autoptr (GMatchInfo) match = NULL;

  return size > 0 && g_regex_match_full (regex, text, (gssize) size, 0, 0, &match, NULL)
             ? g_match_info_fetch (match, 0)
             : NULL;
}

/* The whole answer is searched, since VictoriaMetrics quotes the query before it gives the cause.
 */
static gboolean
complains_of (const PlumbHttpReply *reply, const char *pattern)
{
  gsize size = 0;
  const char *body = reply->body != NULL ? g_bytes_get_data (reply->body, &size) : NULL;
  g_autofree char *complaint = dup_match (pattern, body, size);

  return complaint != NULL;
}

/* Thanos can pass on a store's refusal as a warning, in an answer that lacks that store's series.
 * Asking for less may get them. */
static gboolean
check_warnings (const PlumbHttpReply *reply, GError **error)
{
  gsize size;
  const char *body = g_bytes_get_data (reply->body, &size);
  const char *warnings = memmem (body, size, WARNINGS, strlen (WARNINGS));
  g_autofree char *limit =
      warnings != NULL
          ? dup_match (ASKED_TOO_MUCH, warnings, MIN (body + size - warnings, MAX_WARNINGS_BYTES))
          : NULL;

  if (limit != NULL)
    g_set_error (error, PLUMB_HTTP_ERROR, PLUMB_HTTP_ERROR_TOO_MUCH,
                 _ ("The server left out series because of a limit (%s); select fewer metrics"),
                 limit);

  return limit == NULL;
}

static gboolean
ask_once (PlumbPrometheusClient *self,
          const char *path,
          const char *form,
          PlumbHttpReply *reply,
          GCancellable *cancellable,
          GError **error)
{
  g_autoptr (GError) failure = NULL;

  if (plumb_http_client_send (self->http, path, SOUP_FORM_MIME_TYPE_URLENCODED, form, reply,
                              cancellable, &failure)
      && plumb_http_reply_starts_with (reply, '{'))
    return check_warnings (reply, error);

  if (failure == NULL || reply->status == SOUP_STATUS_NOT_FOUND)
    g_set_error (error, PLUMB_HTTP_ERROR, PLUMB_HTTP_ERROR_REFUSED,
                 _ ("This is not Prometheus’s API (HTTP %u). The address may lack a path such as "
                    "/prometheus, or lead to a sign-in page"),
                 reply->status);
  else if (reply->status == SOUP_STATUS_GATEWAY_TIMEOUT || complains_of (reply, TOOK_TOO_LONG))
    g_set_error_literal (error, PLUMB_HTTP_ERROR, PLUMB_HTTP_ERROR_TIMED_OUT, failure->message);
  else if (complains_of (reply, ASKED_TOO_MUCH))
    g_set_error_literal (error, PLUMB_HTTP_ERROR, PLUMB_HTTP_ERROR_TOO_MUCH, failure->message);
  else
    g_propagate_error (error, g_steal_pointer (&failure));

  return FALSE;
}

static double
get_pause_seconds (const PlumbHttpReply *reply, guint n_retries)
{
  return reply->has_retry_after ? MIN (reply->retry_after_seconds, MAX_PAUSE_SECONDS)
                                : FIRST_PAUSE_SECONDS * (1U << (2 * n_retries));
}

PlumbPrometheusClient *
plumb_prometheus_client_new (const PlumbPrometheusQuery *query, const char *secret, GError **error)
{
  const PlumbHttpServer server = plumb_prometheus_query_get_server (query);
  PlumbPrometheusClient *self;
  PlumbHttpClient *http;

  if (!plumb_prometheus_query_check (query, error)
      || (http = plumb_http_client_new (&server, secret, error)) == NULL)
    return NULL;

  self = g_new (PlumbPrometheusClient, 1);
  self->http = http;
  self->timeout = plumb_prometheus_format_msec (
      llround (ceil (query->timeout_seconds) * SERVER_TIMEOUT_SHARE * 1000));

  return self;
}

void
plumb_prometheus_client_free (PlumbPrometheusClient *self)
{
  plumb_http_client_free (self->http);
  g_free (self->timeout);
  g_free (self);
}

const char *const *
plumb_prometheus_client_get_secrets (const PlumbPrometheusClient *self)
{
  return plumb_http_client_get_secrets (self->http);
}

GBytes *
plumb_prometheus_client_ask (PlumbPrometheusClient *self,
                             const char *endpoint,
                             const char *form,
                             GCancellable *cancellable,
                             GError **error)
{
  g_autofree char *path = g_strconcat ("/api/v1/", endpoint, NULL);

  for (guint n_retries = 0;; n_retries++)
    {
      g_auto (PlumbHttpReply) reply = { 0 };
      g_autoptr (GError) failure = NULL;

      if (ask_once (self, path, form, &reply, cancellable, &failure))
        return g_steal_pointer (&reply.body);

      if (n_retries == PLUMB_PROMETHEUS_MAX_RETRIES
          || !g_error_matches (failure, PLUMB_HTTP_ERROR, PLUMB_HTTP_ERROR_BUSY))
        {
          g_propagate_error (error, g_steal_pointer (&failure));
          return NULL;
        }

      if (!plumb_prometheus_wait (get_pause_seconds (&reply, n_retries), cancellable, error))
        return NULL;
    }
}

GBytes *
plumb_prometheus_client_ask_at (PlumbPrometheusClient *self,
                                const char *promql,
                                gint64 time_msec,
                                GCancellable *cancellable,
                                GError **error)
{
  g_autofree char *time = plumb_prometheus_format_msec (time_msec);
  g_autofree char *form =
      soup_form_encode ("query", promql, "time", time, "timeout", self->timeout, NULL);

  return plumb_prometheus_client_ask (self, "query", form, cancellable, error);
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
  g_autofree char *form = soup_form_encode ("query", promql, "start", start, "end", end, "step",
                                            step, "timeout", self->timeout, NULL);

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
