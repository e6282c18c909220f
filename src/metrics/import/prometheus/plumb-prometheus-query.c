/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "metrics/import/prometheus/plumb-prometheus-query.h"

#include <glib/gi18n.h>
#include <math.h>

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
      .address_page = PAGE_AT_END,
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
      .check_text = plumb_http_check_tenant,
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
      .max = PLUMB_HTTP_MAX_TIMEOUT_SECONDS,
      .choices = PLUMB_STRINGS ("30", "120", "600"),
      .help = N_ ("How long to wait for each answer"),
      .label = N_ ("Timeout"),
      .tooltip = N_ ("How long to wait for each answer"),
      .section = "connection",
  },
  { NULL },
};

static gboolean
check_query (gconstpointer values, GError **error)
{
  const PlumbPrometheusQuery *self = values;
  const PlumbHttpServer server = plumb_prometheus_query_get_server (self);
  guint n_expressions = self->expressions != NULL ? g_strv_length (self->expressions) : 0;

  if (!plumb_http_server_check (&server, error)
      || !plumb_options_check_range (self->from_seconds, self->to_seconds, error))
    return FALSE;

  if (!require (n_expressions > 0,
                _ ("Name the metrics to fetch with a selector, such as {job=\"node\"}"), error))
    return plumb_error_add_option (error, "query", NULL);

  return require (n_expressions <= PLUMB_PROMETHEUS_MAX_EXPRESSIONS,
                  _ ("There are more than 1,000 selectors"), error);
}

const PlumbOptionSet plumb_prometheus_option_set = { options, sizeof (PlumbPrometheusQuery),
                                                     check_query };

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

PlumbHttpServer
plumb_prometheus_query_get_server (const PlumbPrometheusQuery *self)
{
  return (PlumbHttpServer){ self->address,        self->auth,    self->user,
                            self->tenant,         self->ca_file, self->allow_unencrypted,
                            self->timeout_seconds };
}

char *
plumb_prometheus_parse_address (const char *text, GError **error)
{
  return plumb_http_parse_address (text, PAGE_AT_END, error);
}
