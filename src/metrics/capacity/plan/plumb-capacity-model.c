/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "metrics/capacity/plan/plumb-capacity-model.h"

#include <glib/gi18n.h>
#include <math.h>
#include <string.h>

#include "base/plumb-error.h"
#include "base/plumb-parallel.h"
#include "metrics/capacity/plan/plumb-cluster-fits.h"
#include "metrics/capacity/plan/plumb-fits.h"
#include "metrics/capacity/plan/plumb-lookup.h"
#include "metrics/series/plumb-percentage.h"
#include "metrics/capacity/plan/plumb-pools.h"
#include "metrics/services/plumb-replica-match.h"
#include "metrics/services/plumb-role.h"

static void
clear_model (PlumbCapacityModel *self)
{
  g_clear_pointer (&self->fit_array, g_array_unref);
  g_free (self->is_percentage);
  g_free (self->order);
  g_clear_pointer (&self->replay, plumb_job_replay_unref);
  g_clear_pointer (&self->routes, plumb_routes_free);
  g_clear_pointer (&self->basis, plumb_basis_free);
  g_clear_pointer (&self->table, plumb_table_unref);
  g_hash_table_unref (self->censuses);
  plumb_network_unref (self->network);
}

static void
measure_workload (gsize position, guint worker, gpointer user_data)
{
  PlumbCapacityModel *self = user_data;

  plumb_workload_init (&self->workloads[position], self->table, self->basis->given[position]);
}

static gboolean
check_lasting (const PlumbTable *table, const PlumbMetric *workload, GError **error)
{
  if (workload->status != PLUMB_METRIC_PASSING || workload->total == PLUMB_NO_METRIC)
    return TRUE;

  g_set_error (error, PLUMB_ERROR, PLUMB_ERROR_INVALID,
               _ ("“%s” is of a replica that comes and goes; plan for its service’s “%s” instead"),
               workload->name, table->metrics[workload->total].name);

  return FALSE;
}

static gboolean
add_workloads (PlumbCapacityModel *self,
               const GPtrArray *names,
               const PlumbMonitor *monitor,
               GError **error)
{
  guint given[PLUMB_MAX_WORKLOADS];

  if (names->len > PLUMB_MAX_WORKLOADS)
    {
      g_set_error (
          error, PLUMB_ERROR, PLUMB_ERROR_TOO_LARGE,
          _ ("A plan can have at most %d workloads, and this one has %u; sum some in a pool"),
          PLUMB_MAX_WORKLOADS, names->len);
      return FALSE;
    }

  for (guint i = 0; i < names->len; i++)
    {
      given[i] = plumb_table_find (self->table, names->pdata[i]);
      if (given[i] == PLUMB_NO_METRIC)
        {
          plumb_lookup_set_error (self->table, names->pdata[i], error);
          return FALSE;
        }
      if (!check_lasting (self->table, &self->table->metrics[given[i]], error))
        return FALSE;
    }

  self->routes = plumb_routes_new (self->network, given, names->len);
  self->n_workloads = names->len;
  self->basis = plumb_basis_new (self->table, given, names->len, NULL, monitor, error);

  return self->basis != NULL
         && plumb_parallel_for (names->len, measure_workload, self, monitor,
                                _ ("Measuring the workloads"), error);
}

/* After the places of the resources, which are their roles. */
enum
{
  LATENCY_PLACE = PLUMB_METRIC_ROLE_OTHER,
  OTHER_PLACE,
  N_PLACES,
};

/* Pools come first, then whatever is named like something that can be bought, then latencies. A
 * single replica waits until all that is of whole services has been listed. */
static guint
choose_place (const PlumbCapacityModel *self, guint metric)
{
  PlumbMetricRole role;
  guint place;

  if (plumb_capacity_model_get_census (self, metric) != NULL)
    return 0;

  role = plumb_metric_role_judge (self->table, metric, NULL);

  place = plumb_metric_role_is_resource (role) ? (guint) role
          : role == PLUMB_METRIC_ROLE_LATENCY  ? LATENCY_PLACE
                                               : OTHER_PLACE;

  return place + (self->table->metrics[metric].total != PLUMB_NO_METRIC ? N_PLACES : 0);
}

static void
order_metrics (PlumbCapacityModel *self)
{
  guint n_metrics = self->table->n_metrics, n_ordered = 0;
  g_autofree guint *places = g_new (guint, n_metrics);

  for (guint metric = 0; metric < n_metrics; metric++)
    places[metric] = choose_place (self, metric);

  self->order = g_new (guint, n_metrics);
  for (guint place = 0; place < 2 * N_PLACES; place++)
    for (guint metric = 0; metric < n_metrics; metric++)
      if (places[metric] == place)
        self->order[n_ordered++] = metric;
}

/* Where no invariant leads from the workloads, routes go on from what follows them most closely. */
static void
extend_routes (PlumbCapacityModel *self)
{
  g_autoptr (GArray) followers = plumb_fits_list_followers (self->fits, self->network->table);

  for (guint i = 0; i < followers->len; i++)
    plumb_routes_add_direct (self->routes, g_array_index (followers, guint, i));
}

PlumbCapacityModel *
plumb_capacity_model_new (PlumbNetwork *network,
                          const PlumbSetup *setup,
                          PlumbJobReplay *replay,
                          const PlumbMonitor *monitor,
                          GError **error)
{
  g_autoptr (PlumbCapacityModel) self = NULL;

  g_return_val_if_fail (setup->workloads->len > 0, NULL);

  self = g_atomic_rc_box_new0 (PlumbCapacityModel);
  self->network = plumb_network_ref (network);
  self->censuses = g_hash_table_new_full (NULL, NULL, NULL, (GDestroyNotify) plumb_census_free);
  self->table = plumb_pools_append (network->table, setup->pools, self->censuses, error);
  if (self->table == NULL)
    return NULL;

  self->first_pool = self->table->n_metrics - setup->pools->len;
  if (!add_workloads (self, setup->workloads, monitor, error))
    return NULL;

  order_metrics (self);
  self->is_percentage = g_new (gboolean, self->table->n_metrics);
  for (guint i = 0; i < self->table->n_metrics; i++)
    self->is_percentage[i] = plumb_metric_is_percentage (&self->table->metrics[i]);

  self->fit_array = plumb_fits_new (self->basis, self->table, network, NULL, monitor, error);
  if (self->fit_array == NULL)
    return NULL;

  self->fits = (const PlumbFit *) self->fit_array->data;
  plumb_cluster_find_metrics (self->table, self->cluster_metrics);
  if (plumb_cluster_fits_replace (self->fit_array, self->table, self->cluster_metrics, replay))
    self->replay = plumb_job_replay_ref (replay);
  extend_routes (self);

  return g_steal_pointer (&self);
}

PlumbCapacityModel *
plumb_capacity_model_ref (PlumbCapacityModel *self)
{
  return g_atomic_rc_box_acquire (self);
}

void
plumb_capacity_model_unref (PlumbCapacityModel *self)
{
  g_atomic_rc_box_release_full (self, (GDestroyNotify) clear_model);
}

const PlumbCensus *
plumb_capacity_model_get_census (const PlumbCapacityModel *self, guint metric)
{
  return g_hash_table_lookup (self->censuses, GUINT_TO_POINTER (metric));
}

PlumbCensus *
plumb_capacity_model_try_pool (const PlumbCapacityModel *self, const char *pattern)
{
  g_autoptr (GArray) matches = plumb_match_replicas (self->table, self->first_pool, pattern);

  return plumb_census_new (self->table, matches);
}

double
plumb_capacity_model_get_cost (const PlumbCapacityModel *self, guint metric, guint position)
{
  const PlumbFit *fit = &self->fits[metric];
  double weights[PLUMB_MAX_WORKLOADS];

  if (fit->outcome != PLUMB_OUTCOME_FOLLOWS || plumb_fit_is_bent (fit)
      || !plumb_basis_is_separable (self->basis, position))
    return NAN;

  plumb_fit_get_weights (fit, self->basis, weights);

  return weights[position];
}

GArray *
plumb_capacity_model_match (const PlumbCapacityModel *self, const char *pattern)
{
  return plumb_lookup_match (self->table, self->first_pool, pattern);
}

static PlumbRouteLink
link_directly (const PlumbCapacityModel *self, guint metric)
{
  const PlumbFit *fit = &self->fits[metric];
  PlumbRouteLink link = { .metric = metric };
  double weights[PLUMB_MAX_WORKLOADS];

  plumb_fit_get_weights (fit, self->basis, weights);
  for (guint i = 0; i < self->n_workloads; i++)
    if (fabs (weights[i]) > plumb_fit_get_weight_margin (fit, self->basis, i))
      link.sources[link.n_sources++] = self->workloads[i].metric;

  /* The workloads may matter together, and none beyond doubt by itself. */
  if (link.n_sources == 0)
    {
      link.n_sources = self->n_workloads;
      memcpy (link.sources, self->basis->given, sizeof link.sources);
    }

  return link;
}

static PlumbRouteLink
link_by_invariant (const PlumbNetwork *network, const PlumbRouteStep *step)
{
  PlumbRouteLink link = { .metric = step->metric,
                          .invariant = network->invariants[step->invariant] };
  const PlumbMembers members = plumb_relation_get_members (link.invariant);

  for (guint i = 0; i < members.len; i++)
    if (members.metrics[i] != step->metric)
      link.sources[link.n_sources++] = members.metrics[i];

  return link;
}

GArray *
plumb_capacity_model_get_route (const PlumbCapacityModel *self, guint metric)
{
  GArray *links = g_array_new (FALSE, FALSE, sizeof (PlumbRouteLink));
  const guint utilisation = self->fits[metric].utilisation;
  g_autoptr (GArray) steps = NULL;

  if (self->fits[metric].outcome != PLUMB_OUTCOME_FOLLOWS)
    return links;

  if (utilisation != PLUMB_NO_METRIC)
    {
      PlumbRouteLink link = { metric, 1, { utilisation } };

      g_array_unref (links);

      return g_array_append_val (plumb_capacity_model_get_route (self, utilisation), link);
    }

  steps = plumb_routes_trace (self->routes, metric);
  if (steps->len == 0)
    g_array_append_vals (steps, &(PlumbRouteStep){ metric, PLUMB_ROUTE_DIRECT }, 1);

  for (guint i = 0; i < steps->len; i++)
    {
      const PlumbRouteStep *step = &g_array_index (steps, PlumbRouteStep, i);
      PlumbRouteLink link = step->invariant == PLUMB_ROUTE_DIRECT
                                ? link_directly (self, step->metric)
                                : link_by_invariant (self->network, step);

      g_array_append_val (links, link);
    }

  return links;
}
