/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <gio/gio.h>

#include "metrics/import/prometheus/plumb-prometheus-query.h"

/* The password or token for a query is filed in the user's keyring under its address, so that a
 * project from someone else cannot draw it to another server. Both calls block. */

/* NULL if there is none, or no keyring. */
char *plumb_prometheus_keyring_look_up (const PlumbPrometheusQuery *query,
                                        GCancellable *cancellable);
gboolean plumb_prometheus_keyring_store (const PlumbPrometheusQuery *query,
                                         const char *secret,
                                         GCancellable *cancellable,
                                         GError **error);
