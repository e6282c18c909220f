/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "base/plumb-monitor.h"
#include "metrics/series/plumb-samples.h"

/* Which of a server's metrics are counters, by its answer to /api/v1/metadata. */
typedef struct _PlumbPrometheusKinds PlumbPrometheusKinds;

PlumbPrometheusKinds *plumb_prometheus_kinds_new (GBytes *answer,
                                                  const PlumbMonitor *monitor,
                                                  GError **error);
void plumb_prometheus_kinds_free (PlumbPrometheusKinds *self);

/* Unknown, and so left to the samples' shape, where the metadata is silent or is in doubt. @self
 * may be NULL. */
PlumbKind plumb_prometheus_kinds_get (const PlumbPrometheusKinds *self, const char *metric);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PlumbPrometheusKinds, plumb_prometheus_kinds_free)
