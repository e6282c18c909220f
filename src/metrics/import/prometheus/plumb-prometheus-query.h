/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "io/plumb-http-server.h"
#include "options/plumb-option-set.h"

#define PLUMB_PROMETHEUS_MAX_SECONDS 1e10
#define PLUMB_PROMETHEUS_MAX_EXPRESSIONS 1000

/* What to ask of which server. Projects store it, so it never holds a password or a token.
 * Immutable once handed on. */
typedef struct
{
  char *address; /* As plumb_prometheus_parse_address() returns it. */
  PlumbHttpAuth auth;
  char *user;    /* For basic authentication. */
  char *tenant;  /* Sent as X-Scope-OrgID, or NULL. */
  char *ca_file; /* The authorities to trust instead of the system's, or NULL. */
  gboolean allow_unencrypted;
  double timeout_seconds;

  GStrv expressions;   /* Selectors, or any other PromQL. */
  double from_seconds; /* NaN to start @last_seconds before the end. */
  double to_seconds;   /* NaN for the server's present. */
  double last_seconds;
  double step_seconds; /* 0 for the samples as they were scraped. */

  gboolean totals;      /* The server totals the replicas of each selector. */
  char *replica_labels; /* More labels to total over, between commas or spaces, or NULL. */
} PlumbPrometheusQuery;

extern const PlumbOptionSet plumb_prometheus_option_set;
extern const char *const plumb_prometheus_auth_names[];

/* A copy of @original to edit, or the defaults, which name no server, if it is NULL. */
PlumbPrometheusQuery *plumb_prometheus_query_new (const PlumbPrometheusQuery *original);
PlumbPrometheusQuery *plumb_prometheus_query_ref (PlumbPrometheusQuery *self);
void plumb_prometheus_query_unref (PlumbPrometheusQuery *self);

/* Whether the query is complete and safe to send. Contacts nobody. */
gboolean plumb_prometheus_query_check (const PlumbPrometheusQuery *self, GError **error);

/* The root of the server's API, from an address as typed or as copied from a browser. */
char *plumb_prometheus_parse_address (const char *text, GError **error);

/* It points into the query. */
PlumbHttpServer plumb_prometheus_query_get_server (const PlumbPrometheusQuery *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PlumbPrometheusQuery, plumb_prometheus_query_unref)
