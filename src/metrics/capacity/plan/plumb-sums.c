/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "metrics/capacity/plan/plumb-sums.h"

#include <glib/gi18n.h>
#include <string.h>

#include "base/plumb-error.h"
#include "metrics/capacity/plan/plumb-census.h"
#include "metrics/capacity/plan/plumb-lookup.h"
#include "metrics/services/plumb-replica-sum.h"

#define USER "user"

typedef struct
{
  char *name;
  guint parts[2];
} Total;

static void
clear_total (Total *total)
{
  g_free (total->name);
}

static gboolean
varies (const PlumbMetric *metric)
{
  return metric->status == PLUMB_METRIC_ACTIVE || metric->status == PLUMB_METRIC_DUPLICATE;
}

/* Looks for the metric whose name has “system” where that of @metric has “user”, at @word. */
static void
add_total (GArray *totals, const PlumbTable *table, guint metric, const char *word)
{
  static const char *const spellings[] = { "system", "sys", "System" };
  const PlumbMetric *user = &table->metrics[metric];
  g_autofree char *before = g_strndup (user->name, word - user->name);
  g_autofree char *through = g_strndup (user->name, word - user->name + strlen (USER));
  const char *after = word + strlen (USER);

  for (gsize i = 0; i < G_N_ELEMENTS (spellings); i++)
    {
      g_autofree char *system_name = g_strconcat (before, spellings[i], after, NULL);
      g_autofree char *name = g_strconcat (through, "+", spellings[i], after, NULL);
      guint system = plumb_table_find (table, system_name);

      if (system != PLUMB_NO_METRIC && varies (&table->metrics[system])
          && g_strcmp0 (table->metrics[system].unit, user->unit) == 0
          && plumb_table_find (table, name) == PLUMB_NO_METRIC)
        g_array_append_vals (totals, &(Total){ g_steal_pointer (&name), { metric, system } }, 1);
    }
}

static GArray *
find_totals (const PlumbTable *table)
{
  GArray *totals = g_array_new (FALSE, FALSE, sizeof (Total));

  g_array_set_clear_func (totals, (GDestroyNotify) clear_total);
  for (guint i = 0; i < table->n_metrics; i++)
    {
      const PlumbMetric *metric = &table->metrics[i];
      const char *word = strcasestr (metric->name, "cpu") != NULL && varies (metric)
                             ? strcasestr (metric->name, USER)
                             : NULL;

      for (; word != NULL; word = strcasestr (word + 1, USER))
        add_total (totals, table, i, word);
    }

  return totals;
}

static gboolean
check_pool (const PlumbTable *table,
            const PlumbReplicaPool *pool,
            const GArray *members,
            GError **error)
{
  if (members->len == 0)
    plumb_lookup_set_error (table, pool->pattern, error);
  else if (plumb_table_find (table, pool->name) != PLUMB_NO_METRIC)
    g_set_error (error, PLUMB_ERROR, PLUMB_ERROR_INVALID,
                 _ ("A pool cannot be called “%s”, because a metric is"), pool->name);
  else
    return TRUE;

  return FALSE;
}

/* The sum takes its unit and kind from the metric @like. */
static void
set_sum (PlumbTable *table, guint index, const char *name, guint like, GBytes *sums)
{
  plumb_table_set_metric (table, index, name, table->metrics[like].unit, table->metrics[like].kind,
                          sums);
}

/* Has @n_sums more metrics, which are yet to be set. */
static PlumbTable *
widen (const PlumbTable *table, guint n_sums)
{
  PlumbTable *wider = plumb_table_new (table->n_metrics + n_sums, table->n_rows,
                                       table->start_seconds, table->step_seconds);

  wider->has_clock = table->has_clock;
  wider->window_rows = table->window_rows;
  for (guint i = 0; i < table->n_metrics; i++)
    plumb_table_set_metric (wider, i, table->metrics[i].name, table->metrics[i].unit,
                            table->metrics[i].kind, table->metrics[i].storage);

  return wider;
}

static PlumbTable *
append_totals (PlumbTable *table)
{
  g_autoptr (GArray) totals = find_totals (table);
  PlumbTable *wider;

  if (totals->len == 0)
    return plumb_table_ref (table);

  wider = widen (table, totals->len);
  for (guint i = 0; i < totals->len; i++)
    {
      const Total *total = &g_array_index (totals, Total, i);
      g_auto (PlumbReplicaSum) sum =
          plumb_replica_sum_compute (table, total->parts, G_N_ELEMENTS (total->parts));
      g_autoptr (GBytes) sums =
          g_bytes_new_take (g_steal_pointer (&sum.values), table->n_rows * sizeof (double));

      set_sum (wider, table->n_metrics + i, total->name, total->parts[0], sums);
    }
  plumb_table_finish (wider);

  return wider;
}

/* A pool holds totals only if it matches nothing else, or it would count their parts twice. */
GArray *
plumb_sums_match_replicas (const PlumbTable *table,
                           guint first_total,
                           guint first_pool,
                           const char *pattern)
{
  g_autoptr (GArray) members = plumb_lookup_match (table, first_total, pattern);

  return members->len > 0 ? g_steal_pointer (&members)
                          : plumb_lookup_match (table, first_pool, pattern);
}

PlumbTable *
plumb_sums_append (PlumbTable *table, const GArray *pools, GPtrArray *censuses, GError **error)
{
  g_autoptr (PlumbTable) totalled = append_totals (table);
  g_autoptr (PlumbTable) wider = NULL;

  if (pools->len == 0)
    return g_steal_pointer (&totalled);

  wider = widen (totalled, pools->len);
  for (guint i = 0; i < pools->len; i++)
    {
      const PlumbReplicaPool *pool = &g_array_index (pools, PlumbReplicaPool, i);
      g_autoptr (GArray) members = plumb_sums_match_replicas (totalled, table->n_metrics,
                                                              totalled->n_metrics, pool->pattern);
      PlumbCensus *census;

      if (!check_pool (totalled, pool, members, error))
        return NULL;

      census = plumb_census_new (totalled, members);
      g_ptr_array_add (censuses, census);
      set_sum (wider, totalled->n_metrics + i, pool->name, plumb_census_get (census, 0)->metric,
               census->sums);
    }
  plumb_table_finish (wider);

  return g_steal_pointer (&wider);
}
