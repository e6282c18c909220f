/* SPDX-License-Identifier: GPL-3.0-or-later */

/* What is derived depends on names, kinds and units, and not on whether a metric happened to vary,
 * so later data gets the same metrics as the baseline. Takes O(metrics) time to search, and
 * O(sources × rows of their lifetime) for each metric found. */

#include "config.h"

#include "metrics/services/plumb-derive.h"

#include <glib/gi18n.h>

#include "base/plumb-parallel.h"
#include "metrics/services/plumb-derive-cpu-private.h"
#include "metrics/services/plumb-derive-errors-private.h"
#include "metrics/services/plumb-derive-histograms-private.h"

static void
compute (gsize item, guint worker, gpointer user_data)
{
  const PlumbDeriveSearch *search = user_data;
  PlumbDerivation *derivation = &g_array_index (search->found, PlumbDerivation, item);

  if (derivation->values == NULL)
    plumb_derivation_compute (derivation, search->table);
}

/* A metric that the data has under the same name stands. */
static gboolean
append_found (PlumbDeriveSearch *search, const PlumbMonitor *monitor, GError **error)
{
  if (search->found->len > 0
      && !plumb_parallel_for (search->found->len, compute, search, monitor, _ ("Deriving metrics"),
                              error))
    return FALSE;

  for (guint i = 0; i < search->found->len; i++)
    {
      const PlumbDerivation *found = &g_array_index (search->found, PlumbDerivation, i);

      plumb_table_append (search->table, &(PlumbComputedMetric){
                                             .name = found->name,
                                             .unit = found->unit,
                                             .kind = found->kind,
                                             .origin = PLUMB_ORIGIN_DERIVED,
                                             .definition = found->definition,
                                             .sources = (const guint *) found->sources->data,
                                             .n_sources = found->sources->len,
                                             .first_row = found->first_row,
                                             .values = found->values,
                                         });
    }
  g_array_set_size (search->found, 0);

  return TRUE;
}

static char *
make_key (const PlumbMetric *derived, guint source)
{
  return g_strdup_printf ("%u %s", source, derived->definition);
}

/* A replica's derived metric has as its total the one that is derived in the same way, from the
 * total of its first source or from the replica's metric itself. */
static void
link_totals (PlumbTable *table, guint first_total, guint first_derived)
{
  g_autoptr (GHashTable) totals = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);

  for (guint total = first_derived; total < table->n_metrics; total++)
    for (guint i = 0; i < table->metrics[total].n_sources; i++)
      {
        const PlumbMetric *metric = &table->metrics[total];

        if (table->metrics[metric->sources[i]].replica != NULL)
          table->metrics[metric->sources[i]].total = total;
        else
          g_hash_table_insert (totals, make_key (metric, metric->sources[i]),
                               GUINT_TO_POINTER (total));
      }

  for (guint i = table->n_measured; i < first_total; i++)
    {
      PlumbMetric *metric = &table->metrics[i];
      g_autofree char *key = NULL;
      gpointer total;

      if (metric->origin != PLUMB_ORIGIN_DERIVED || metric->replica == NULL)
        continue;

      key = make_key (metric, table->metrics[metric->sources[0]].total);
      if (g_hash_table_lookup_extended (totals, key, NULL, &total))
        metric->total = GPOINTER_TO_UINT (total);
    }
}

gboolean
plumb_derive (PlumbTable *table,
              guint first_metric,
              gboolean keeps_buckets,
              const PlumbMonitor *monitor,
              GError **error)
{
  g_autoptr (GArray) found = g_array_new (FALSE, FALSE, sizeof (PlumbDerivation));
  PlumbDeriveSearch search = { table, first_metric, table->n_metrics, found };

  g_array_set_clear_func (found, (GDestroyNotify) plumb_derivation_clear);
  plumb_derive_means (&search);
  plumb_derive_percentiles (&search, keeps_buckets);
  plumb_derive_shares_by_status (&search);
  plumb_derive_shares_by_name (&search);
  plumb_derive_cpu_times (&search);
  if (!append_found (&search, monitor, error))
    return FALSE;

  /* The busy share may be user plus system time, so it has to be in the table by now. */
  plumb_derive_cores (&search);
  if (!append_found (&search, monitor, error))
    return FALSE;

  if (first_metric > 0)
    link_totals (table, first_metric, search.end);

  return TRUE;
}
