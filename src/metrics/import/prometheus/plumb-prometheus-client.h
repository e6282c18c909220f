/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <gio/gio.h>

#include "metrics/import/prometheus/plumb-prometheus-query.h"

#define PLUMB_PROMETHEUS_MAX_ANSWER_BYTES ((gsize) 256 << 20)
#define PLUMB_PROMETHEUS_MAX_RETRIES 3

#define PLUMB_PROMETHEUS_ERROR (plumb_prometheus_error_quark ())

typedef enum
{
  PLUMB_PROMETHEUS_ERROR_UNREACHABLE, /* Nobody answered in time; that may pass. */
  PLUMB_PROMETHEUS_ERROR_BUSY,        /* The server failed for now, also when asked again. */
  PLUMB_PROMETHEUS_ERROR_TOO_MUCH,    /* A shorter range may succeed. */
  PLUMB_PROMETHEUS_ERROR_DENIED,      /* The password or token is missing or wrong. */
  PLUMB_PROMETHEUS_ERROR_REFUSED,     /* The request, the address or the certificate is wrong. */
} PlumbPrometheusError;

/* Speaks HTTP to one server and to no other. Its calls block, and one thread makes them at a time.
 */
typedef struct _PlumbPrometheusClient PlumbPrometheusClient;

GQuark plumb_prometheus_error_quark (void);

/* @secret is the password or the token, as the query's authentication asks. */
PlumbPrometheusClient *plumb_prometheus_client_new (const PlumbPrometheusQuery *query,
                                                    const char *secret,
                                                    GError **error);
void plumb_prometheus_client_free (PlumbPrometheusClient *self);

/* The JSON that /api/v1/@endpoint answers with. It is a POST of the URL-encoded @form, or a GET if
 * that is NULL. */
GBytes *plumb_prometheus_client_ask (PlumbPrometheusClient *self,
                                     const char *endpoint,
                                     const char *form,
                                     GCancellable *cancellable,
                                     GError **error);

/* The answer to a range query. */
GBytes *plumb_prometheus_client_ask_range (PlumbPrometheusClient *self,
                                           const char *promql,
                                           gint64 start_msec,
                                           gint64 end_msec,
                                           gint64 step_msec,
                                           GCancellable *cancellable,
                                           GError **error);

/* In seconds, as the API and PromQL take them. */
char *plumb_prometheus_format_msec (gint64 msec);

/* Sleeps, unless or until cancelled. */
gboolean plumb_prometheus_wait (double seconds, GCancellable *cancellable, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PlumbPrometheusClient, plumb_prometheus_client_free)
