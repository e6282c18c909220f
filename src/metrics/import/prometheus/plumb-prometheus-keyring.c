/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "metrics/import/prometheus/plumb-prometheus-keyring.h"

#include <glib/gi18n.h>
#include <libsecret/secret.h>

static const SecretSchema schema = {
  .name = APP_ID ".Prometheus",
  .flags = SECRET_SCHEMA_NONE,
  .attributes = {
    { "address", SECRET_SCHEMA_ATTRIBUTE_STRING },
    { "user", SECRET_SCHEMA_ATTRIBUTE_STRING },
  },
};

/* A token is filed under no user. */
static const char *
get_user (const PlumbPrometheusQuery *query)
{
  return query->auth == PLUMB_HTTP_AUTH_BASIC && query->user != NULL ? query->user : "";
}

char *
plumb_prometheus_keyring_look_up (const PlumbPrometheusQuery *query, GCancellable *cancellable)
{
  return secret_password_lookup_sync (&schema, cancellable, NULL, "address", query->address, "user",
                                      get_user (query), NULL);
}

gboolean
plumb_prometheus_keyring_store (const PlumbPrometheusQuery *query,
                                const char *secret,
                                GCancellable *cancellable,
                                GError **error)
{
  g_autofree char *label = g_strdup_printf (_ ("Prometheus at %s"), query->address);

  return secret_password_store_sync (&schema, SECRET_COLLECTION_DEFAULT, label, secret, cancellable,
                                     error, "address", query->address, "user", get_user (query),
                                     NULL);
}
