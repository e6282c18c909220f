/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "metrics/series/plumb-percentage.h"

#include <string.h>

/* Shares that are summed from rounded parts overshoot a little. */
#define MAX_PERCENTAGE 102

gboolean
plumb_metric_is_named_percentage (const PlumbMetric *metric)
{
  g_autofree char *name = g_ascii_strdown (metric->name, -1);

  const char *percent = strstr (name, "percent");

  if (g_strcmp0 (metric->unit, "%") == 0)
    return TRUE;

  return metric->kind != PLUMB_KIND_COUNTER
         && (strchr (name, '%') != NULL || strstr (name, "pct") != NULL
             || strstr (name, "cpuutilization") != NULL
             || (percent != NULL && !g_str_has_prefix (percent, "percentile")));
}

gboolean
plumb_metric_is_percentage (const PlumbMetric *metric)
{
  return metric->min >= 0 && metric->max <= MAX_PERCENTAGE
         && plumb_metric_is_named_percentage (metric);
}
