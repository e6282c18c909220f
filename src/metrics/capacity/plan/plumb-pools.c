/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "metrics/capacity/plan/plumb-pools.h"

#include <glib/gi18n.h>

#include "base/plumb-error.h"
#include "metrics/capacity/plan/plumb-lookup.h"
#include "metrics/capacity/plan/plumb-quantity.h"
#include "metrics/services/plumb-census.h"
#include "metrics/services/plumb-replica-match.h"
#include "metrics/services/plumb-totals.h"

/* The sum takes its unit and kind from the first replica, also a unit that is only in its name. */
static gboolean
append_pool (PlumbTable *table, const char *name, const PlumbCensus *census, GError **error)
{
  const PlumbMetric *first = &table->metrics[plumb_census_get (census, 0)->metric];
  const PlumbComputedMetric sum = { name, plumb_metric_get_unit (first), first->kind,
                                    PLUMB_ORIGIN_SUM, .values = census->sums };

  if (plumb_table_append (table, &sum) != PLUMB_NO_METRIC)
    return TRUE;

  g_set_error (error, PLUMB_ERROR, PLUMB_ERROR_INVALID,
               _ ("A pool cannot be called “%s”, because a metric is"), name);
  return FALSE;
}

/* Passing replicas cannot be planned one by one, so their sum is a pool without being asked for. */
static void
add_services (const PlumbTable *table, GHashTable *censuses)
{
  for (guint i = 0; i < table->n_metrics; i++)
    {
      const guint total = table->metrics[i].total;

      if (table->metrics[i].status == PLUMB_METRIC_PASSING && total != PLUMB_NO_METRIC
          && plumb_total_is_sum (&table->metrics[total])
          && !g_hash_table_contains (censuses, GUINT_TO_POINTER (total)))
        g_hash_table_insert (censuses, GUINT_TO_POINTER (total),
                             plumb_census_new_for_total (table, total));
    }
}

PlumbTable *
plumb_pools_append (PlumbTable *table, const GArray *pools, GHashTable *censuses, GError **error)
{
  g_autoptr (PlumbTable) wider = NULL;

  add_services (table, censuses);
  if (pools->len == 0)
    return plumb_table_ref (table);

  wider = plumb_table_copy (table);
  for (guint i = 0; i < pools->len; i++)
    {
      const PlumbReplicaPool *pool = &g_array_index (pools, PlumbReplicaPool, i);
      g_autoptr (GArray) members = plumb_match_replicas (table, table->n_metrics, pool->pattern);
      PlumbCensus *census;

      if (members->len == 0)
        {
          plumb_lookup_set_error (table, pool->pattern, error);
          return NULL;
        }

      census = plumb_census_new (table, members);
      g_hash_table_insert (censuses, GUINT_TO_POINTER (wider->n_metrics), census);
      if (!append_pool (wider, pool->name, census, error))
        return NULL;
    }
  plumb_table_finish (wider);

  return g_steal_pointer (&wider);
}
