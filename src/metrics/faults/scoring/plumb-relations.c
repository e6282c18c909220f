/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Chooses the relations to watch: the network's invariants, and weaker lines between its subnets.
 *
 * A fault that moves a whole subnet breaks none of the invariants inside it, and many metrics have
 * no invariant at all. So each subnet is also tied to a few others. Partners are found among one
 * metric of each subnet, by their changes, since any two drifts correlate (Granger and Newbold
 * 1974). A partner is skipped when it is closer to one already chosen than to the metric, since it
 * would say the same again: that is the relative neighbourhood graph (Toussaint 1980), which holds
 * a spanning tree and so bridges the clusters.
 *
 * O(subnets² × 256) for the search, and O(rows) for each relation. */

#include "config.h"

#include "metrics/faults/scoring/plumb-relations.h"

#include <glib/gi18n.h>
#include <math.h>

#include "base/plumb-parallel.h"
#include "metrics/relations/plumb-prediction.h"
#include "metrics/relations/search/plumb-neighbours.h"
#include "stats/plumb-quantile.h"
#include "stats/plumb-sums.h"

/* The search only proposes, so where it would be costly it makes do with fewer rows. */
#define MAX_SEARCH_ROWS 256
#define MIN_SEARCH_ROWS 96
#define MAX_SEARCH_OPERATIONS 3e8

/* Changes are clipped at this quantile of their sizes, lest an outage choose the partners. */
#define CLIPPING_RANK 0.8

#define N_CANDIDATES 8
#define MAX_PARTNERS 3
#define MIN_CORRELATION 0.75

/* Fewer independent rows than this correlate by chance. */
#define MIN_INDEPENDENT_ROWS 20

typedef struct
{
  const PlumbWatch *watch;
  const PlumbNetwork *network;
  const PlumbMutes *mutes;
  GArray *relations;
  double *scratch; /* A column for each worker. */

  /* While weaker relations are sought: */
  const GArray *delegates;
  PlumbTable *thinned;
} Search;

static void
clear_relation (gpointer relation)
{
  g_clear_pointer (&((PlumbWatchedRelation *) relation)->formula, plumb_relation_unref);
}

/* How many replicas run is the scheduler's business. */
static gboolean
can_relate (const Search *search, guint metric)
{
  return search->watch->metrics[metric].is_watched
         && plumb_watch_get_metric (search->watch, metric)->origin != PLUMB_ORIGIN_LIVE_COUNT
         && search->watch->metrics[metric].spread.deviation > 0;
}

/* Takes over the reference in @relation. */
static void
add_candidate (Search *search, PlumbWatchedRelation relation)
{
  const PlumbMembers members = plumb_relation_get_members (relation.formula);
  gboolean is_wanted =
      !plumb_mutes_cover_relation (search->mutes, relation.formula, search->network->table);

  for (guint i = 0; i < members.len; i++)
    is_wanted &= can_relate (search, members.metrics[i]);

  if (is_wanted)
    g_array_append_val (search->relations, relation);
  else
    clear_relation (&relation);
}

/* The two are taken to be equal until a line is fitted to them. */
static void
add_pair (Search *search, guint response, guint input)
{
  add_candidate (search, (PlumbWatchedRelation){ plumb_relation_new_line (response, input, 0, 1) });
}

/* One metric for each subnet that has any to offer. */
static GArray *
choose_delegates (const Search *search)
{
  GArray *delegates = g_array_new (FALSE, FALSE, sizeof (guint));

  for (guint i = 0; i < search->network->n_subnets; i++)
    {
      const PlumbSubnet *subnet = &search->network->subnets[i];
      guint metric = subnet->representative;

      for (guint j = 0; j < subnet->n_members && !can_relate (search, metric); j++)
        metric = subnet->members[j];

      if (can_relate (search, metric))
        g_array_append_val (delegates, metric);
    }

  return delegates;
}

/* Its changes over two stints. */
static void
thin_delegate (gsize item, guint worker, gpointer user_data)
{
  const Search *search = user_data;
  const PlumbTable *table = search->network->table;
  const guint metric = g_array_index (search->delegates, guint, item);
  const guint n_rows = search->thinned->n_rows;
  const guint lag = MIN (2 * plumb_watch_get_stint_rows (search->watch), table->n_rows / 4);
  const double stride = (double) (table->n_rows - lag) / n_rows;
  double *changes = g_new (double, n_rows), sizes[MAX_SEARCH_ROWS], bound;
  g_autoptr (GBytes) bytes = g_bytes_new_take (changes, n_rows * sizeof *changes);

  for (guint row = 0; row < n_rows; row++)
    {
      const double *value = &table->metrics[metric].values[(guint) (row * stride)];

      changes[row] = value[lag] - value[0];
      sizes[row] = fabs (changes[row]);
    }

  bound = plumb_quantile_in_place (sizes, n_rows, CLIPPING_RANK);
  for (guint row = 0; row < n_rows; row++)
    changes[row] = CLAMP (changes[row], -bound, bound);

  plumb_table_set_metric (search->thinned, item, table->metrics[metric].name, NULL,
                          PLUMB_KIND_GAUGE, bytes);
}

static double
correlate (const PlumbTable *table, guint first, guint second)
{
  const PlumbMetric *a = &table->metrics[first], *b = &table->metrics[second];
  PlumbPairSums sums = plumb_sum_pairs (a->values, b->values, table->n_rows, a->mean, b->mean);

  return sums.xy / (table->n_rows * a->deviation * b->deviation);
}

static guint
choose_partners (const PlumbTable *table,
                 const PlumbNeighbour *candidates,
                 guint partners[N_CANDIDATES])
{
  guint n_partners = 0;

  for (guint i = 0; i < N_CANDIDATES && n_partners < MAX_PARTNERS; i++)
    {
      double closeness = fabs (candidates[i].correlation);
      gboolean is_wanted = candidates[i].metric != PLUMB_NO_METRIC;

      for (guint j = 0; j < n_partners && is_wanted; j++)
        is_wanted = fabs (correlate (table, candidates[i].metric, partners[j])) <= closeness;

      if (is_wanted)
        partners[n_partners++] = candidates[i].metric;
    }

  return n_partners;
}

/* Every member is tied to the best partner, so that the one where a fault began can stand out. */
static void
tie_subnet (Search *search, guint delegate, guint partner, gboolean is_best)
{
  const PlumbSubnet *subnet = plumb_network_get_subnet (search->network, delegate);

  for (guint i = 0; i < subnet->n_members; i++)
    if (subnet->members[i] == delegate || is_best)
      add_pair (search, subnet->members[i], partner);
}

static gboolean
add_weak_pairs (Search *search, const PlumbMonitor *monitor, GError **error)
{
  const PlumbTable *table = search->network->table;
  g_autoptr (GArray) delegates = choose_delegates (search);
  g_autoptr (PlumbTable) thinned = NULL;
  g_autofree PlumbNeighbour *neighbours = NULL;
  double n_rows;

  if (delegates->len < 2 || table->n_rows < MIN_INDEPENDENT_ROWS * table->window_rows)
    return TRUE;

  n_rows = CLAMP (MAX_SEARCH_OPERATIONS / delegates->len / delegates->len, MIN_SEARCH_ROWS,
                  MAX_SEARCH_ROWS);
  thinned = plumb_table_new (delegates->len, MIN (table->n_rows, n_rows), 0, 1);
  search->delegates = delegates;
  search->thinned = thinned;
  if (!plumb_parallel_for (delegates->len, thin_delegate, search, monitor,
                           _ ("Measuring the relations"), error))
    return FALSE;

  plumb_table_finish (thinned);
  neighbours = plumb_neighbours_find (thinned, N_CANDIDATES, MIN_CORRELATION, monitor, error);
  if (neighbours == NULL)
    return FALSE;

  for (guint i = 0; i < delegates->len; i++)
    {
      guint partners[N_CANDIDATES];
      guint n_partners = choose_partners (thinned, &neighbours[(gsize) i * N_CANDIDATES], partners);

      for (guint j = 0; j < n_partners; j++)
        tie_subnet (search, g_array_index (delegates, guint, i),
                    g_array_index (delegates, guint, partners[j]), j == 0);
    }

  return TRUE;
}

/* Leaves a pair without a formula if no line fits it. */
static void
fit_pair (gsize item, guint worker, gpointer user_data)
{
  const Search *search = user_data;
  const PlumbTable *table = search->network->table;
  const PlumbWatchedMetric *metrics = search->watch->metrics;
  PlumbWatchedRelation *relation = &g_array_index (search->relations, PlumbWatchedRelation, item);
  const PlumbMembers members = plumb_relation_get_members (relation->formula);
  const guint response = members.metrics[0], input = members.metrics[1];
  double *residuals = search->scratch + (gsize) worker * table->n_rows;
  double intercept, slope, scale, fitness;

  if (relation->is_invariant || table->metrics[response].status == PLUMB_METRIC_DUPLICATE)
    return;

  clear_relation (relation);
  if (!plumb_robust_fit_line (table->metrics[input].values, table->metrics[response].values,
                              table->n_rows, metrics[input].spread.centre,
                              metrics[response].spread.centre, &intercept, &slope))
    return;

  relation->formula = plumb_relation_new_line (response, input, intercept, slope);
  plumb_relation_find_residuals (relation->formula, table, residuals);
  scale = plumb_robust_measure_scale (residuals, table->n_rows, NULL);
  fitness = 1 - scale / metrics[response].spread.deviation;
  plumb_relation_set_quality (relation->formula, fitness, scale);
}

static int
compare_responses (gconstpointer a, gconstpointer b)
{
  const PlumbRelation *first = ((const PlumbWatchedRelation *) a)->formula;
  const PlumbRelation *second = ((const PlumbWatchedRelation *) b)->formula;
  const guint one = first != NULL ? plumb_relation_get_response (first) : G_MAXUINT;
  const guint other = second != NULL ? plumb_relation_get_response (second) : G_MAXUINT;

  return (one > other) - (one < other);
}

GArray *
plumb_relations_find (const PlumbWatch *watch,
                      const PlumbMutes *mutes,
                      const PlumbMonitor *monitor,
                      GError **error)
{
  const PlumbNetwork *network = watch->network;
  const PlumbTable *table = network->table;
  g_autoptr (GArray) relations = g_array_new (FALSE, FALSE, sizeof (PlumbWatchedRelation));
  g_autofree double *scratch =
      g_new (double, (gsize) plumb_parallel_get_n_threads () * table->n_rows);
  Search search = { watch, network, mutes, relations, scratch };

  g_array_set_clear_func (relations, clear_relation);
  for (guint i = 0; i < network->n_invariants; i++)
    add_candidate (&search, (PlumbWatchedRelation){ plumb_relation_ref (network->invariants[i]),
                                                    .is_invariant = TRUE, .invariant = i });

  for (guint metric = 0; metric < table->n_metrics; metric++)
    if (table->metrics[metric].status == PLUMB_METRIC_DUPLICATE)
      add_pair (&search, metric, table->metrics[metric].twin);

  if (!add_weak_pairs (&search, monitor, error)
      || !plumb_parallel_for (relations->len, fit_pair, &search, monitor,
                              _ ("Measuring the relations"), error))
    return NULL;

  g_array_sort (relations, compare_responses);
  while (relations->len > 0
         && g_array_index (relations, PlumbWatchedRelation, relations->len - 1).formula == NULL)
    g_array_set_size (relations, relations->len - 1);

  return g_steal_pointer (&relations);
}
