/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Takes O(totals × rows + the replicas' lifetimes) time. */

#include "config.h"

#include "metrics/services/plumb-totals.h"

#include <glib/gi18n.h>
#include <string.h>

#include "base/plumb-parallel.h"
#include "metrics/services/plumb-combining.h"
#include "metrics/services/plumb-replica-sum.h"

typedef struct
{
  const char *name;
  GArray *members;
  guint n_replicas;
  gboolean counts_replicas; /* It is the one that its service's live count is taken from. */
  PlumbCombining combining;
  GBytes *values, *live_counts;
} Total;

typedef struct
{
  const PlumbTable *table;
  GArray *totals;
} Job;

static void
clear_total (Total *self)
{
  g_array_unref (self->members);
  g_bytes_unref (self->values);
  g_bytes_unref (self->live_counts);
}

static const PlumbMetric *
get_member (const PlumbTable *table, const Total *total, guint position)
{
  return &table->metrics[g_array_index (total->members, guint, position)];
}

static GArray *
gather_totals (const PlumbGrouping *grouping)
{
  GArray *totals = g_array_new (FALSE, FALSE, sizeof (Total));
  g_autoptr (GHashTable) positions = g_hash_table_new (g_str_hash, g_str_equal);

  g_array_set_clear_func (totals, (GDestroyNotify) clear_total);
  for (guint i = 0; i < grouping->places->len; i++)
    {
      char *name = plumb_grouping_get_place (grouping, i)->total;
      gpointer position;

      if (name == NULL)
        continue;

      if (!g_hash_table_lookup_extended (positions, name, NULL, &position))
        {
          position = GUINT_TO_POINTER (totals->len);
          g_hash_table_insert (positions, name, position);
          g_array_append_vals (totals, &(Total){ name, g_array_new (FALSE, FALSE, sizeof (guint)) },
                               1);
        }
      g_array_append_val (g_array_index (totals, Total, GPOINTER_TO_UINT (position)).members, i);
    }

  return totals;
}

static guint
count_replicas (const PlumbTable *table, const Total *total)
{
  g_autoptr (GHashTable) replicas = g_hash_table_new (NULL, NULL);

  for (guint i = 0; i < total->members->len; i++)
    if (get_member (table, total, i)->n_gaps < table->n_rows)
      g_hash_table_add (replicas, (gpointer) get_member (table, total, i)->replica);

  return g_hash_table_size (replicas);
}

/* The best witness is reported by the most replicas, and comes closest to one series for each. A
 * gauge is there from a replica's first scrape, and a rate only a window later. */
static gboolean
is_better_witness (const PlumbTable *table, const Total *a, const Total *b)
{
  if (a->n_replicas != b->n_replicas)
    return a->n_replicas > b->n_replicas;
  if (a->members->len != b->members->len)
    return a->members->len < b->members->len;

  return get_member (table, a, 0)->kind < get_member (table, b, 0)->kind;
}

static void
choose_witnesses (const PlumbTable *table, GArray *totals)
{
  g_autofree Total **witnesses = g_new0 (Total *, table->services->len);

  for (guint i = 0; i < totals->len; i++)
    {
      Total *total = &g_array_index (totals, Total, i);
      Total **best = &witnesses[get_member (table, total, 0)->service];

      total->n_replicas = count_replicas (table, total);
      if (*best == NULL || is_better_witness (table, total, *best))
        *best = total;
    }

  for (guint i = 0; i < table->services->len; i++)
    if (witnesses[i] != NULL)
      witnesses[i]->counts_replicas = TRUE;
}

static PlumbCombining
choose_combining (const PlumbTable *table, const Total *total)
{
  const PlumbMetric *first = get_member (table, total, 0);
  const char *replica =
      strchr (first->name, '{') == NULL ? strstr (first->name, first->replica) : NULL;

  for (guint i = 1; i < total->members->len; i++)
    if (get_member (table, total, i)->kind != first->kind
        || g_strcmp0 (get_member (table, total, i)->unit, first->unit) != 0)
      return PLUMB_COMBINE_NOTHING;

  /* A replica's name says nothing of what it measures. */
  return plumb_combining_choose (replica != NULL ? replica + strlen (first->replica) : first->name,
                                 first->unit, first->kind, TRUE);
}

static GBytes *
count_live (const PlumbReplicaSum *sum, guint n_rows)
{
  double *counts = g_new (double, n_rows);

  /* Where none reports, the service may as well be unobserved as stopped. */
  for (guint row = 0; row < n_rows; row++)
    counts[row] = sum->n_reporting[row] > 0 ? sum->n_running[row] : NAN;

  return g_bytes_new_take (counts, n_rows * sizeof (double));
}

static void
compute (gsize index, guint worker, gpointer user_data)
{
  const Job *job = user_data;
  const PlumbTable *table = job->table;
  Total *total = &g_array_index (job->totals, Total, index);
  g_auto (PlumbReplicaSum) sum =
      plumb_replica_sum_compute (table, (guint *) total->members->data, total->members->len);

  total->combining = choose_combining (table, total);
  if (total->counts_replicas)
    total->live_counts = count_live (&sum, table->n_rows);

  if (total->combining == PLUMB_COMBINE_MEAN)
    total->values =
        plumb_replica_mean_compute (table, (guint *) total->members->data, total->members->len);
  else if (total->combining != PLUMB_COMBINE_NOTHING)
    total->values =
        g_bytes_new_take (g_steal_pointer (&sum.values), table->n_rows * sizeof (double));
}

/* A name that is taken stays with what was measured. */
static guint
append (PlumbTable *table, PlumbComputedMetric computed, const Total *total)
{
  g_autofree char *other = g_strconcat (computed.name, " (replicas)", NULL);

  computed.sources = (guint *) total->members->data;
  computed.n_sources = total->members->len;
  if (plumb_table_find (table, computed.name) != PLUMB_NO_METRIC)
    computed.name = other;

  return plumb_table_append (table, &computed);
}

static void
append_total (PlumbTable *table, const Total *total)
{
  const PlumbMetric *first = get_member (table, total, 0);
  const PlumbOrigin origin =
      total->combining == PLUMB_COMBINE_MEAN ? PLUMB_ORIGIN_MEAN : PLUMB_ORIGIN_SUM;
  const guint index = append (table,
                              (PlumbComputedMetric){ total->name, first->unit, first->kind, origin,
                                                     .values = total->values },
                              total);

  for (guint i = 0; i < total->members->len; i++)
    table->metrics[g_array_index (total->members, guint, i)].total = index;
}

static void
append_live_count (PlumbTable *table, const PlumbGrouping *grouping, const Total *witness)
{
  const guint service = get_member (table, witness, 0)->service;

  g_array_index (table->services, PlumbService, service).live_count = append (
      table,
      (PlumbComputedMetric){ grouping->live_count_names->pdata[service], NULL, PLUMB_KIND_GAUGE,
                             PLUMB_ORIGIN_LIVE_COUNT, .values = witness->live_counts },
      witness);
}

/* A server that has totalled the replicas has counted them too. */
static void
find_fetched_counts (PlumbTable *table)
{
  for (guint i = 0; i < table->n_measured; i++)
    if (table->metrics[i].service != PLUMB_NO_SERVICE
        && g_str_has_prefix (table->metrics[i].name, PLUMB_LIVE_COUNT_FAMILY "{"))
      g_array_index (table->services, PlumbService, table->metrics[i].service).live_count = i;
}

gboolean
plumb_totals_append (PlumbTable *table,
                     const PlumbGrouping *grouping,
                     const PlumbMonitor *monitor,
                     GError **error)
{
  g_autoptr (GArray) totals = gather_totals (grouping);

  choose_witnesses (table, totals);
  if (!plumb_parallel_for (totals->len, compute, &(Job){ table, totals }, monitor,
                           _ ("Adding up replicas"), error))
    return FALSE;

  find_fetched_counts (table);
  for (guint i = 0; i < totals->len; i++)
    {
      const Total *total = &g_array_index (totals, Total, i);

      if (total->values != NULL)
        append_total (table, total);
      if (total->live_counts != NULL)
        append_live_count (table, grouping, total);
    }

  return TRUE;
}

gboolean
plumb_total_is_sum (const PlumbMetric *total)
{
  return total->origin == PLUMB_ORIGIN_DERIVED
             ? total->kind == PLUMB_KIND_COUNTER || g_strcmp0 (total->unit, "cores") == 0
             : total->origin == PLUMB_ORIGIN_SUM;
}
