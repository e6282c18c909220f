/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "metrics/faults/scoring/plumb-watch.h"

/* The relations to watch, as PlumbWatchedRelation in the order of their responses: the network's
 * invariants and weaker ones between its subnets. Of @watch, only the metrics need be there yet. */
GArray *plumb_relations_find (const PlumbWatch *watch,
                              const PlumbMutes *mutes,
                              const PlumbMonitor *monitor,
                              GError **error);
