/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "io/plumb-http-client.h"
#include "metrics/import/prometheus/plumb-prometheus-query.h"

#define PLUMB_PROMETHEUS_MAX_RETRIES 3

/* Asks one server, again if it is busy. Its calls block, and one thread makes them at a time.
 */
typedef struct _PlumbPrometheusClient PlumbPrometheusClient;

/* @secret is the password or the token, as the query's authentication asks. */
PlumbPrometheusClient *plumb_prometheus_client_new (const PlumbPrometheusQuery *query,
                                                    const char *secret,
                                                    GError **error);
void plumb_prometheus_client_free (PlumbPrometheusClient *self);

const char *const *plumb_prometheus_client_get_secrets (const PlumbPrometheusClient *self);

/* The JSON that /api/v1/@endpoint answers with. It is a POST of the URL-encoded @form, or a GET if
 * that is NULL. */
GBytes *plumb_prometheus_client_ask (PlumbPrometheusClient *self,
                                     const char *endpoint,
                                     const char *form,
                                     GCancellable *cancellable,
                                     GError **error);

/* The answers to an instant query, and to a range query. */
GBytes *plumb_prometheus_client_ask_at (PlumbPrometheusClient *self,
                                        const char *promql,
                                        gint64 time_msec,
                                        GCancellable *cancellable,
                                        GError **error);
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
