/* SPDX-License-Identifier: GPL-3.0-or-later */

/* The last row alone does not say how many replicas are alive: a missed scrape hides some, and a
 * rollout runs old and new ones side by side. So the number is the median over the last rows, which
 * follows a change once that has outlasted the grace. Those places go to the replicas that were
 * seen last, and among them to the ones that have run longest. */

#include "config.h"

#include "metrics/services/plumb-census.h"

#include <math.h>

#include "metrics/services/plumb-lifetime.h"
#include "metrics/services/plumb-repeats.h"
#include "metrics/services/plumb-replica-sum.h"
#include "metrics/services/plumb-siblings.h"
#include "stats/plumb-quantile.h"

typedef struct
{
  guint metric;
  PlumbLifetime life;
} Candidate;

static int
compare_candidates (gconstpointer a, gconstpointer b)
{
  const PlumbLifetime *first = &((const Candidate *) a)->life;
  const PlumbLifetime *second = &((const Candidate *) b)->life;

  if (first->end != second->end)
    return first->end > second->end ? -1 : 1;

  return (first->resumed > second->resumed) - (first->resumed < second->resumed);
}

/* Rows in which nothing reported say nothing of the number. */
static guint
count_places (const PlumbReplicaSum *sum, guint grace)
{
  guint n_rows = MIN (2 * grace + 1, sum->end), n_counts = 0;
  g_autofree double *counts = g_new (double, n_rows);

  for (guint row = sum->end - n_rows; row < sum->end; row++)
    if (sum->n_running[row] > 0)
      counts[n_counts++] = sum->n_running[row];

  return n_counts > 0 ? (guint) ceil (plumb_quantile_in_place (counts, n_counts, 0.5)) : 0;
}

static void
call_roll (PlumbCensus *self,
           const PlumbTable *table,
           const GArray *members,
           const PlumbReplicaSum *sum)
{
  g_autoptr (GArray) candidates = g_array_new (FALSE, FALSE, sizeof (Candidate));
  guint grace = plumb_lifetime_get_grace_rows (table), n_places;
  gboolean have_all_ended = TRUE;

  for (guint i = 0; i < members->len; i++)
    {
      guint metric = g_array_index (members, guint, i);
      Candidate candidate = { metric, plumb_lifetime_measure (table, metric) };

      g_array_append_val (candidates, candidate);
      have_all_ended =
          have_all_ended && (candidate.life.end == 0 || plumb_lifetime_has_ended (table, metric));
    }
  g_array_sort (candidates, compare_candidates);
  n_places = count_places (sum, grace);

  for (guint i = 0; i < candidates->len; i++)
    {
      const Candidate *candidate = &g_array_index (candidates, Candidate, i);
      PlumbReplica replica = { candidate->metric, PLUMB_REPLICA_STOPPED, PLUMB_NO_METRIC };
      guint silence = sum->end - candidate->life.end;

      if (!have_all_ended && i < n_places && silence <= grace)
        replica.state = PLUMB_REPLICA_ALIVE;
      else if (!have_all_ended && silence == 0)
        replica.state = PLUMB_REPLICA_STARTING;

      self->n_alive += replica.state == PLUMB_REPLICA_ALIVE;
      g_array_append_val (self->replicas, replica);
    }
}

/* @originals is as plumb_repeats_find() returns it, or NULL if there can be no repeats. */
static PlumbCensus *
take_census (const PlumbTable *table, const GArray *matches, const guint *originals)
{
  PlumbCensus *self = g_new0 (PlumbCensus, 1);
  g_autoptr (GArray) members = g_array_new (FALSE, FALSE, sizeof (guint));
  g_autoptr (GArray) repeats = g_array_new (FALSE, FALSE, sizeof (PlumbReplica));
  g_auto (PlumbReplicaSum) sum = { 0 };

  for (guint i = 0; i < matches->len; i++)
    {
      PlumbReplica repeat = { g_array_index (matches, guint, i), PLUMB_REPLICA_REPEAT,
                              originals != NULL ? originals[i] : PLUMB_NO_METRIC };

      if (repeat.original != PLUMB_NO_METRIC)
        g_array_append_val (repeats, repeat);
      else
        g_array_append_val (members, repeat.metric);
    }
  sum = plumb_replica_sum_compute (table, (guint *) members->data, members->len);

  self->replicas = g_array_sized_new (FALSE, FALSE, sizeof (PlumbReplica), matches->len);
  call_roll (self, table, members, &sum);
  g_array_append_vals (self->replicas, repeats->data, repeats->len);
  self->n_repeats = repeats->len;
  for (guint row = sum.first; row < sum.end; row++)
    self->n_most_at_once = MAX (self->n_most_at_once, sum.n_reporting[row]);
  self->sums = g_bytes_new_take (g_steal_pointer (&sum.values), table->n_rows * sizeof (double));

  return self;
}

PlumbCensus *
plumb_census_new (const PlumbTable *table, const GArray *matches)
{
  g_autofree guint *originals = plumb_repeats_find (table, matches);

  return take_census (table, matches, originals);
}

PlumbCensus *
plumb_census_new_for_total (const PlumbTable *table, guint total)
{
  const PlumbMetric *facts = &table->metrics[total];
  g_autoptr (GArray) members =
      facts->origin == PLUMB_ORIGIN_LIVE_COUNT ? g_array_append_vals (
          g_array_new (FALSE, FALSE, sizeof (guint)), facts->sources, facts->n_sources)
                                               : plumb_siblings_list (table, total);

  return take_census (table, members, NULL);
}

void
plumb_census_free (PlumbCensus *self)
{
  g_array_unref (self->replicas);
  g_bytes_unref (self->sums);
  g_free (self);
}

double
plumb_service_count_alive (const PlumbTable *table, guint service)
{
  const guint count = plumb_table_get_service (table, service)->live_count;
  g_autoptr (PlumbCensus) census = NULL;
  guint end;

  if (count == PLUMB_NO_METRIC)
    return NAN;

  if (table->metrics[count].origin == PLUMB_ORIGIN_MEASURED)
    {
      end = plumb_lifetime_measure (table, count).end;

      return end > 0 && !plumb_lifetime_has_ended (table, count)
                 ? round (plumb_span_get (&table->metrics[count].span, end - 1))
                 : 0;
    }

  census = plumb_census_new_for_total (table, count);

  return census->n_alive;
}
