/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "present/text/plumb-outline.h"

/* "Load", "Latency" and so on. NULL for PLUMB_METRIC_ROLE_OTHER. */
const char *plumb_word_role (PlumbMetricRole role);

/* The name of a node that is a service, a replica or a fold. */
const char *plumb_word_node_title (const PlumbOutline *outline, guint index);

/* What such a node holds, as in "6 of 18 replicas alive", or whether a replica is alive. */
char *plumb_word_node_summary (const PlumbOutline *outline, guint index);

/* What tells a metric from others of its family, apart from its service and replica. May be empty.
 */
char *plumb_word_qualifier (const PlumbOutline *outline, guint metric);

/* "Alive", or when the replica of @node was last seen. */
char *plumb_word_replica_state (const PlumbOutline *outline, guint node);

/* What a metric is computed from. NULL for one that was measured. */
char *plumb_word_origin (const PlumbOutline *outline, guint metric);
