/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "base/plumb-monitor.h"
#include "metrics/capacity/demand/plumb-workload.h"
#include "metrics/capacity/plan/plumb-routes.h"
#include "metrics/capacity/plan/plumb-setup.h"
#include "metrics/cluster/plumb-cluster-samples.h"
#include "metrics/cluster/plumb-job-replay.h"
#include "metrics/relations/fit/plumb-fit.h"
#include "metrics/services/plumb-census.h"

/* One step of a route: a metric, and those that it follows from. */
typedef struct
{
  guint metric;
  guint n_sources;
  guint sources[PLUMB_MAX_WORKLOADS];
  const PlumbRelation *invariant; /* NULL for a direct fit. */
} PlumbRouteLink;

/* Everything about a plan that does not depend on the forecast's values, so that those can change
 * at every keystroke. Immutable. */
typedef struct
{
  PlumbNetwork *network;
  PlumbTable *table; /* The network's metrics, at the same indices, then totals, then pools. */
  guint first_pool;

  /* From metric indices to PlumbCensus: of each pool, and of each sum of passing replicas, which is
   * a pool that nobody had to ask for. */
  GHashTable *censuses;

  guint n_workloads;
  PlumbWorkload workloads[PLUMB_MAX_WORKLOADS];

  PlumbBasis *basis;
  GArray *fit_array;
  const PlumbFit *fits;    /* Its data: one for each metric. */
  gboolean *is_percentage; /* Likewise. */
  guint *order;            /* All metrics, those that planners look for first. */
  PlumbRoutes *routes;

  /* Only if a cluster's submissions are a workload. Its nodes and GPUs may be PLUMB_NO_METRIC. */
  PlumbJobReplay *replay;
  guint cluster_metrics[PLUMB_N_CLUSTER_METRICS];
} PlumbCapacityModel;

/* @setup must name at least one workload. @replay may be NULL. */
PlumbCapacityModel *plumb_capacity_model_new (PlumbNetwork *network,
                                              const PlumbSetup *setup,
                                              PlumbJobReplay *replay,
                                              const PlumbMonitor *monitor,
                                              GError **error);
PlumbCapacityModel *plumb_capacity_model_ref (PlumbCapacityModel *self);
void plumb_capacity_model_unref (PlumbCapacityModel *self);

/* The metric or pool called @pattern, or else the metrics that match it. */
GArray *plumb_capacity_model_match (const PlumbCapacityModel *self, const char *pattern);

/* The replicas that @metric sums, or NULL if it is no pool. */
const PlumbCensus *plumb_capacity_model_get_census (const PlumbCapacityModel *self, guint metric);

/* What a pool of @pattern would hold. The pattern must match something. */
PlumbCensus *plumb_capacity_model_try_pool (const PlumbCapacityModel *self, const char *pattern);

/* The PlumbRouteLink that lead to @metric, each after those that it needs: invariants where they
 * reach, and direct links from the workloads where they do not. Empty if it does not follow them.
 */
GArray *plumb_capacity_model_get_route (const PlumbCapacityModel *self, guint metric);

/* What one more unit of the workload at @position costs of @metric. NaN if the data cannot say. */
double plumb_capacity_model_get_cost (const PlumbCapacityModel *self, guint metric, guint position);

/* The time of the last row, from which plans count their months. */
static inline double
plumb_capacity_model_get_now (const PlumbCapacityModel *self)
{
  return plumb_table_get_time (self->table, self->table->n_rows - 1);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PlumbCapacityModel, plumb_capacity_model_unref)
