/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "metrics/capacity/plan/plumb-capacity-model.h"
#include "metrics/capacity/plan/plumb-planning.h"

#define PLUMB_NODES_UNIT "nodes"

/* Which limit holds for each metric. It borrows the planning and the model. */
typedef struct _PlumbLimits PlumbLimits;

PlumbLimits *plumb_limits_new (const PlumbPlanning *planning, const PlumbCapacityModel *model);
void plumb_limits_free (PlumbLimits *self);

/* The limit that the user set, or that a cluster's log suggests. Failing that, it has no pattern,
 * and a capacity of 100 for a percentage, of the replicas together for a pool, or else of 0. Its
 * strings are borrowed. A pool and whatever has a price come in units, by default a replica or
 * another of the same. */
PlumbLimit plumb_limits_get (const PlumbLimits *self, guint metric);

/* What @scenario has of @metric, before it loses any replicas. */
double plumb_limits_get_capacity (const PlumbLimits *self,
                                  const PlumbScenario *scenario,
                                  guint metric);

/* A limit for @pattern to edit and then clear, starting from what holds for it so far. @metric is
 * one that it matches. */
PlumbLimit plumb_limit_start (const PlumbPlanning *planning,
                              const PlumbCapacityModel *model,
                              const char *pattern,
                              guint metric);

/* The limits to edit and set, so that a change reaches all the @matches of @pattern and no others,
 * and each keeps its capacity: an array of PlumbLimit. Those that have no capacity are left out. */
GArray *plumb_limits_start_for_matches (const PlumbPlanning *planning,
                                        const PlumbCapacityModel *model,
                                        const char *pattern,
                                        const GArray *matches);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PlumbLimits, plumb_limits_free)
