/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "metrics/import/prometheus/plumb-prometheus-query.h"
#include "project/plumb-part.h"

/* The queries that the project's samples came from, for learning and for checking. Nothing is
 * computed from them: only the user's request, never loading a project, contacts a server. */
extern const PlumbPart plumb_part_prometheus_query;       /* PlumbPrometheusQuery */
extern const PlumbPart plumb_part_prometheus_check_query; /* PlumbPrometheusQuery */
