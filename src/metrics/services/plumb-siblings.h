/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "metrics/series/plumb-table.h"

/* Before a total's name, this makes a pattern that matches its replicas, whatever they are called.
 */
#define PLUMB_EACH_REPLICA "each:"

/* The replicas' metrics that @metric is the total of, or is one of. Empty if it is neither. */
GArray *plumb_siblings_list (const PlumbTable *table, guint metric);

/* If @pattern names a total after PLUMB_EACH_REPLICA, appends its replicas' metrics to @matches. */
gboolean plumb_siblings_match (const PlumbTable *table, const char *pattern, GArray *matches);
