/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "metrics/import/prometheus/plumb-prometheus-query.h"

#include <gio/gio.h>
#include <glib/gi18n.h>
#include <math.h>
#include <string.h>

#include "base/plumb-error.h"
#include "options/plumb-option-types.h"

/* Prometheus counts in milliseconds. */
#define MIN_STEP_SECONDS 0.002

/* The pages and endpoints that end an address copied from a browser or a script. */
#define PAGE_AT_END "(?:/api/v1(?:/.*)?|/graph|/query|/targets|/alerts)?/*$"

const char *const plumb_prometheus_auth_names[] = { "none", "basic", "bearer", NULL };

static void
clear_query (PlumbPrometheusQuery *self)
{
  plumb_options_clear (&plumb_prometheus_option_set, self);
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
parse_address (const PlumbOption *option,
               const char *text,
               const PlumbTimeFormat *clock,
               gpointer member,
               GError **error)
{
  g_autofree char *address = text != NULL ? plumb_prometheus_parse_address (text, error) : NULL;

  return (text == NULL || address != NULL)
         && plumb_option_type_text.parse (option, address, clock, member, error);
}

static const PlumbOptionType plumb_option_type_address = {
  .parse = parse_address,
  .format = plumb_option_format_string,
  .copy = (GBoxedCopyFunc) g_strdup,
  .free = g_free,
};

static gboolean
check_tenant (const char *text, GError **error)
{
  return require (g_regex_match_simple ("\\A[!-~]+\\z", text, 0, 0),
                  _ ("A tenant can hold only ASCII letters, digits and punctuation"), error);
}

/* The names go into queries, so nothing else may pass. */
static gboolean
check_replica_labels (const char *text, GError **error)
{
  return require (
             g_regex_match_simple ("\\A[, ]*+(?:[A-Za-z_][A-Za-z0-9_]*+[, ]*+)*+\\z", text, 0, 0),
             _ ("Give the names of labels with commas between them, such as “id,name”"), error)
         && require (!g_regex_match_simple ("\\b(?:le|quantile|__name__)\\b", text, 0, 0),
                     _ ("The labels “le”, “quantile” and “__name__” do not name replicas"), error);
}

static const PlumbOption options[] = {
  {
      PLUMB_OPTION ("address", address, PlumbPrometheusQuery, address),
      .label = N_ ("Address"),
      .tooltip = N_ ("The server’s URL, starting with http:// or https://"),
      .section = "server",
  },
  {
      PLUMB_OPTION ("query", texts, PlumbPrometheusQuery, expressions),
      .help = N_ ("A selector or other PromQL; may be repeated"),
      .placeholder = N_ ("SELECTOR"),
      .short_name = 'q',
  },
  {
      PLUMB_OPTION ("last", duration, PlumbPrometheusQuery, last_seconds),
      .initial = "6h",
      .max = PLUMB_PROMETHEUS_MAX_SECONDS,
      .choices = PLUMB_STRINGS ("3600", "21600", "86400", "604800", "1209600", ""),
      .choice_labels = PLUMB_STRINGS (N_ ("Last Hour"),
                                      N_ ("Last 6 Hours"),
                                      N_ ("Last 24 Hours"),
                                      N_ ("Last 7 Days"),
                                      N_ ("Last 14 Days"),
                                      N_ ("Between Two Times")),
      .help = N_ ("The length of the range; 15m when following"),
      .label = N_ ("Period"),
      .tooltip = N_ ("The time to fetch"),
  },
  {
      PLUMB_OPTION ("from", time, PlumbPrometheusQuery, from_seconds),
      .open_value = NAN,
      .max = PLUMB_PROMETHEUS_MAX_SECONDS,
      .help = N_ ("The start of the range"),
      .label = N_ ("From (Such as 2026-03-14 12:00)"),
      .tooltip = N_ ("The start, on this computer’s clock"),
  },
  {
      PLUMB_OPTION ("to", time, PlumbPrometheusQuery, to_seconds),
      .open_value = NAN,
      .max = PLUMB_PROMETHEUS_MAX_SECONDS,
      .help = N_ ("The end of the range (now)"),
      .label = N_ ("To (Empty for Now)"),
      .tooltip = N_ ("The end, on this computer’s clock"),
  },
  {
      PLUMB_OPTION ("step", duration, PlumbPrometheusQuery, step_seconds),
      .min = MIN_STEP_SECONDS,
      .max = PLUMB_PROMETHEUS_MAX_SECONDS,
      .choices = PLUMB_STRINGS ("", "15", "60", "300", "900", "3600"),
      .choice_labels = PLUMB_STRINGS (N_ ("Every Scrape")),
      .help = N_ ("One sample this often, instead of every scrape"),
      .label = N_ ("Step"),
      .subtitle = N_ ("A longer step suits a long period"),
      .tooltip = N_ ("The time between samples"),
  },
  {
      PLUMB_OPTION ("totals", flag, PlumbPrometheusQuery, totals),
      .help = N_ ("Have the server total the replicas of each selector"),
      .label = N_ ("Total the Replicas"),
      .subtitle = N_ ("For large fleets: the server adds up pods and hosts"),
      .tooltip = N_ ("Have the server total the replicas of each selector"),
      .section = "totals",
  },
  {
      PLUMB_OPTION ("replica-labels", text, PlumbPrometheusQuery, replica_labels),
      .check_text = check_replica_labels,
      .help = N_ ("Total over these labels too, besides pod, instance, host and the like"),
      .placeholder = N_ ("LABEL,…"),
      .label = N_ ("More Replica Labels (Such as id, name)"),
      .tooltip = N_ ("Total over these labels too, besides pod, instance, host and the like"),
      .section = "totals",
  },
  {
      PLUMB_OPTION ("auth", choice, PlumbPrometheusQuery, auth),
      .initial = "none",
      .choices = plumb_prometheus_auth_names,
      .choice_labels =
          PLUMB_STRINGS (N_ ("Not Needed"), N_ ("With a Password"), N_ ("With a Token")),
      .label = N_ ("Sign In"),
      .tooltip = N_ ("How the server knows you"),
      .section = "server",
  },
  {
      PLUMB_OPTION ("user", text, PlumbPrometheusQuery, user),
      .help = N_ ("Sign in with a password from --password-file, "
                  "$PLUMBLINE_PROMETHEUS_PASSWORD or the keyring"),
      .label = N_ ("User Name"),
      .tooltip = N_ ("The name for basic authentication"),
      .section = "server",
  },
  {
      PLUMB_OPTION ("allow-unencrypted", flag, PlumbPrometheusQuery, allow_unencrypted),
      .help = N_ ("Send the password or token over plain HTTP"),
      .label = N_ ("Send Unencrypted"),
      .subtitle = N_ ("Without https, others on the network can read it"),
      .tooltip = N_ ("Send the password or token over plain HTTP"),
      .section = "secret",
  },
  {
      PLUMB_OPTION ("ca-file", path, PlumbPrometheusQuery, ca_file),
      .help = N_ ("Trust the certificate authorities in this PEM file"),
      .label = N_ ("Certificate Authority File"),
      .tooltip = N_ ("A PEM file of the authorities to trust instead of the system’s"),
      .section = "connection",
  },
  {
      PLUMB_OPTION ("tenant", text, PlumbPrometheusQuery, tenant),
      .check_text = check_tenant,
      .help = N_ ("Send this as X-Scope-OrgID"),
      .placeholder = N_ ("ID"),
      .label = N_ ("Tenant"),
      .tooltip = N_ ("Sent as X-Scope-OrgID, for Mimir and Cortex"),
      .section = "connection",
  },
  {
      PLUMB_OPTION ("timeout", duration, PlumbPrometheusQuery, timeout_seconds),
      .initial = "2m",
      .min = 0.001,
      .max = PLUMB_PROMETHEUS_MAX_TIMEOUT_SECONDS,
      .choices = PLUMB_STRINGS ("30", "120", "600"),
      .help = N_ ("How long to wait for each answer"),
      .label = N_ ("Timeout"),
      .tooltip = N_ ("How long to wait for each answer"),
      .section = "connection",
  },
  { NULL },
};

static gboolean
require_of (const char *key, gboolean holds, const char *message, GError **error)
{
  return require (holds, message, error) || plumb_error_add_option (error, key, NULL);
}

static gboolean
check_query (gconstpointer values, GError **error)
{
  const PlumbPrometheusQuery *self = values;
  guint n_expressions = self->expressions != NULL ? g_strv_length (self->expressions) : 0;

  return require_of ("address", self->address != NULL,
                     _ ("The server’s address is missing. It must be a URL that starts with "
                        "http:// or https://"),
                     error)
         && require_of ("user",
                        self->auth != PLUMB_PROMETHEUS_AUTH_BASIC
                            || (has_text (self->user) && strchr (self->user, ':') == NULL),
                        _ ("A password needs a user name, which cannot hold a colon"), error)
         && require_of ("allow-unencrypted",
                        self->auth == PLUMB_PROMETHEUS_AUTH_NONE || self->allow_unencrypted
                            || !plumb_prometheus_address_is_exposed (self->address),
                        _ ("The password or token would cross the network unencrypted; use an "
                           "https address, or allow it"),
                        error)
         && plumb_options_check_range (self->from_seconds, self->to_seconds, error)
         && require_of ("query", n_expressions > 0,
                        _ ("Name the metrics to fetch with a selector, such as {job=\"node\"}"),
                        error)
         && require (n_expressions <= PLUMB_PROMETHEUS_MAX_EXPRESSIONS,
                     _ ("There are more than 1,000 selectors"), error);
}

const PlumbOptionSet plumb_prometheus_option_set = { options, sizeof (PlumbPrometheusQuery),
                                                     check_query };

guint
plumb_prometheus_query_get_timeout (const PlumbPrometheusQuery *self)
{
  return (guint) ceil (self->timeout_seconds);
}

PlumbPrometheusQuery *
plumb_prometheus_query_new (const PlumbPrometheusQuery *original)
{
  return plumb_options_new (&plumb_prometheus_option_set, original);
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
  return plumb_options_check (&plumb_prometheus_option_set, self, error);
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
