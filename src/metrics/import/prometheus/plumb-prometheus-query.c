/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "metrics/import/prometheus/plumb-prometheus-query.h"

#include <gio/gio.h>
#include <glib/gi18n.h>
#include <math.h>
#include <string.h>

#include "base/plumb-error.h"
#include "io/plumb-time.h"

/* Prometheus counts in milliseconds. */
#define MIN_STEP_SECONDS 0.002

#define QUOTED "\"(?:\\\\.|[^\"\\\\])*+\"|'(?:\\\\.|[^'\\\\])*+'|`[^`]*+`"
#define SELECTOR                                                                                   \
  "^\\s*(?=\\S)(?:[A-Za-z_:][A-Za-z0-9_:]*+)?\\s*(?:\\{(?:[^{}\"'`#]|" QUOTED ")*+\\})?\\s*$"

/* The pages and endpoints that end an address copied from a browser or a script. */
#define PAGE_AT_END "(?:/api/v1(?:/.*)?|/graph|/query|/targets|/alerts)?/*$"

const char *const plumb_prometheus_auth_names[] = { "none", "basic", "bearer", NULL };

static void
clear_query (PlumbPrometheusQuery *self)
{
  g_free (self->address);
  g_free (self->user);
  g_free (self->tenant);
  g_free (self->ca_file);
  g_strfreev (self->expressions);
}

static gboolean
require (gboolean holds, const char *message, GError **error)
{
  if (!holds)
    g_set_error_literal (error, PLUMB_ERROR, PLUMB_ERROR_INVALID, message);

  return holds;
}

static gboolean
has_text (const char *text)
{
  return text != NULL && *text != '\0';
}

static gboolean
is_time_or_unset (double seconds)
{
  return isnan (seconds) || (seconds >= 0 && seconds < PLUMB_PROMETHEUS_MAX_SECONDS);
}

static gboolean
check_server (const PlumbPrometheusQuery *self, GError **error)
{
  return require (self->address != NULL, _ ("The server’s address is missing"), error)
         && require (self->auth != PLUMB_PROMETHEUS_AUTH_BASIC
                         || (has_text (self->user) && strchr (self->user, ':') == NULL),
                     _ ("A password needs a user name, which cannot hold a colon"), error)
         && require (self->auth == PLUMB_PROMETHEUS_AUTH_NONE || self->allow_unencrypted
                         || !plumb_prometheus_address_is_exposed (self->address),
                     _ ("The password or token would cross the network unencrypted; use an "
                        "https address, or allow it (--allow-unencrypted)"),
                     error)
         && require (self->tenant == NULL
                         || g_regex_match_simple ("\\A[!-~]+\\z", self->tenant, 0, 0),
                     _ ("A tenant can hold only ASCII letters, digits and punctuation"), error)
         && require (self->timeout_seconds > 0
                         && self->timeout_seconds <= PLUMB_PROMETHEUS_MAX_TIMEOUT_SECONDS,
                     _ ("The timeout must be between a second and an hour"), error);
}

static gboolean
check_range (const PlumbPrometheusQuery *self, GError **error)
{
  return require (is_time_or_unset (self->from_seconds) && is_time_or_unset (self->to_seconds)
                      && self->last_seconds >= 0
                      && self->last_seconds < PLUMB_PROMETHEUS_MAX_SECONDS,
                  _ ("The time range is out of bounds"), error)
         && require (!isgreater (self->from_seconds, self->to_seconds),
                     _ ("The time range ends before it starts"), error)
         && require (self->step_seconds == 0
                         || (self->step_seconds >= MIN_STEP_SECONDS
                             && self->step_seconds < PLUMB_PROMETHEUS_MAX_SECONDS),
                     _ ("The step must be at least 2 ms"), error);
}

PlumbPrometheusQuery *
plumb_prometheus_query_new (const PlumbPrometheusQuery *original)
{
  static const PlumbPrometheusQuery defaults = {
    .timeout_seconds = PLUMB_PROMETHEUS_DEFAULT_TIMEOUT_SECONDS,
    .from_seconds = NAN,
    .to_seconds = NAN,
    .last_seconds = PLUMB_PROMETHEUS_DEFAULT_LAST_SECONDS,
  };
  PlumbPrometheusQuery *self = g_atomic_rc_box_new (PlumbPrometheusQuery);

  *self = original != NULL ? *original : defaults;
  self->address = g_strdup (self->address);
  self->user = g_strdup (self->user);
  self->tenant = g_strdup (self->tenant);
  self->ca_file = g_strdup (self->ca_file);
  self->expressions = g_strdupv (self->expressions);

  return self;
}

PlumbPrometheusQuery *
plumb_prometheus_query_ref (PlumbPrometheusQuery *self)
{
  return g_atomic_rc_box_acquire (self);
}

void
plumb_prometheus_query_unref (PlumbPrometheusQuery *self)
{
  g_atomic_rc_box_release_full (self, (GDestroyNotify) clear_query);
}

gboolean
plumb_prometheus_query_check (const PlumbPrometheusQuery *self, GError **error)
{
  guint n_expressions = self->expressions != NULL ? g_strv_length (self->expressions) : 0;

  return check_server (self, error) && check_range (self, error)
         && require (n_expressions > 0,
                     _ ("Name the metrics to fetch with a selector, such as {job=\"node\"}"), error)
         && require (n_expressions <= PLUMB_PROMETHEUS_MAX_EXPRESSIONS,
                     _ ("There are more than 1,000 selectors"), error);
}

/* No message repeats @text, which may hold a password. */
char *
plumb_prometheus_parse_address (const char *text, GError **error)
{
  g_autofree char *trimmed = g_strstrip (g_strdup (text));
  g_autoptr (GUri) uri = g_uri_parse (trimmed, G_URI_FLAGS_ENCODED, NULL);
  g_autoptr (GRegex) page = g_regex_new (PAGE_AT_END, 0, 0, NULL);
  g_autofree char *host = NULL;
  g_autofree char *path = NULL;

  if (!require (uri != NULL && has_text (g_uri_get_host (uri))
                    && (g_str_equal (g_uri_get_scheme (uri), "http")
                        || g_str_equal (g_uri_get_scheme (uri), "https")),
                _ ("The server’s address must be a URL that starts with http:// or https://"),
                error)
      || !require (
          g_uri_get_userinfo (uri) == NULL,
          _ ("The address is saved and shown, so it cannot hold a user name or a password; "
             "give them separately"),
          error))
    return NULL;

  host = g_ascii_strdown (g_uri_get_host (uri), -1);
  path = g_regex_replace_literal (page, g_uri_get_path (uri), -1, 0, "", 0, error);
  if (path == NULL)
    return NULL;

  return g_uri_join (G_URI_FLAGS_ENCODED, g_uri_get_scheme (uri), NULL, host, g_uri_get_port (uri),
                     path, NULL, NULL);
}

gboolean
plumb_prometheus_parse_time (const char *text, double *seconds, GError **error)
{
  const PlumbTimeFormat format = { .epoch_unit = PLUMB_EPOCH_SECONDS };

  *seconds = NAN;
  if (plumb_time_parse (&format, text, -1, seconds))
    return TRUE;

  g_set_error (error, PLUMB_ERROR, PLUMB_ERROR_INVALID,
               _ ("“%s” is not a time such as 2026-03-14 12:00"), text);

  return FALSE;
}

gboolean
plumb_prometheus_address_is_loopback (const char *address)
{
  g_autofree char *host = NULL;
  g_autoptr (GInetAddress) number = NULL;

  if (!g_uri_split_network (address, G_URI_FLAGS_ENCODED, NULL, &host, NULL, NULL))
    return FALSE;

  number = g_inet_address_new_from_string (host);

  return number != NULL ? g_inet_address_get_is_loopback (number) : g_str_equal (host, "localhost");
}

gboolean
plumb_prometheus_address_is_exposed (const char *address)
{
  return !g_str_has_prefix (address, "https:") && !plumb_prometheus_address_is_loopback (address);
}

gboolean
plumb_prometheus_is_selector (const char *expression)
{
  return g_regex_match_simple (SELECTOR, expression, 0, 0);
}
