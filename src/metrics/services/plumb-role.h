/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "metrics/series/plumb-table.h"

/* What a metric says about its service, in the order in which people read a service. */
typedef enum
{
  PLUMB_METRIC_ROLE_LOAD,
  PLUMB_METRIC_ROLE_LATENCY,
  PLUMB_METRIC_ROLE_ERRORS, /* Or their opposite, such as a success rate. */
  PLUMB_METRIC_ROLE_CPU,
  PLUMB_METRIC_ROLE_MEMORY,
  PLUMB_METRIC_ROLE_DISK,
  PLUMB_METRIC_ROLE_NETWORK,
  PLUMB_METRIC_ROLE_OTHER,
} PlumbMetricRole;

/* Goes by the words of the name, so it is a guess that suits ordering and suggesting. A total has
 * the role of its replicas. @rank, which may be NULL, is lower the better the metric stands for its
 * role: "requests" comes before "orders", and "CpuUsage" before "NodeCpuUsageRate". */
PlumbMetricRole plumb_metric_role_judge (const PlumbTable *table, guint metric, guint *rank);

static inline gboolean
plumb_metric_role_is_resource (PlumbMetricRole self)
{
  return self >= PLUMB_METRIC_ROLE_CPU && self <= PLUMB_METRIC_ROLE_NETWORK;
}

/* Latency and errors are what users feel of trouble elsewhere. */
static inline gboolean
plumb_metric_role_is_symptom (PlumbMetricRole self)
{
  return self == PLUMB_METRIC_ROLE_LATENCY || self == PLUMB_METRIC_ROLE_ERRORS;
}
