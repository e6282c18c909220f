/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "jobs/automata/plumb-model-traffic.h"
#include "project/plumb-project.h"

/* Adds the traffic of the project's jobs over @edges of @model to its samples, in jobs per second,
 * as an undoable edit. Returns the metric's name. */
char *plumb_flows_add_traffic (PlumbProject *project,
                               const PlumbModel *model,
                               const GArray *edges,
                               GError **error);
