/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Chooses the relations to watch, and measures how closely each holds in the baseline.
 *
 * A fault that moves a whole subnet breaks none of the invariants inside it, and many metrics have
 * no invariant at all. So each subnet is also tied to a few others by pairs of fitness 0.4 or more.
 * Partners are found among one metric of each subnet, on thinned rows with outages clipped off. A
 * partner is skipped when it is closer to one already chosen than to the metric, since it would say
 * the same again: that is the relative neighbourhood graph (Toussaint 1980), which holds a spanning
 * tree and so bridges the clusters. Any two drifts correlate (Granger and Newbold 1974), so a pair
 * must also explain changes, and leave a residual that does not drift itself.
 *
 * O(subnets² × 256) for the search, and O(rows) for each relation. */

#include "config.h"

#include "metrics/faults/scoring/plumb-relations.h"

#include <glib/gi18n.h>
#include <math.h>

#include "base/plumb-parallel.h"
#include "metrics/relations/plumb-prediction.h"
#include "metrics/relations/search/plumb-neighbours.h"
#include "stats/plumb-sums.h"

/* The search only proposes, so where it would be costly it makes do with fewer rows. */
#define MAX_SEARCH_ROWS 256
#define MIN_SEARCH_ROWS 96
#define MAX_SEARCH_OPERATIONS 3e8

#define N_CANDIDATES 8
#define MAX_PARTNERS 3
#define MIN_CORRELATION 0.75
#define MIN_FITNESS 0.4
#define MIN_CHANGE_FITNESS 0.2

/* Fewer independent rows than this correlate by chance. */
#define MIN_INDEPENDENT_ROWS 20

/* No law is trusted to be straighter than this beyond the load at which it was seen. */
#define MIN_SLACK 0.02

/* A residual that wandered in the baseline has not shown its whole range. */
#define DRIFT_ALLOWANCE 2.0
#define WANDER_ALLOWANCE 0.4
#define MAX_STOCK_SWING 0.2
#define MAX_STOCK_STEP 0.02
#define STOCK_SCALE_SHARE 0.05

typedef struct
{
  const PlumbNetwork *network;
  const PlumbWatchedMetric *metrics;
  const PlumbMutes *mutes;
  GArray *relations;
  double *scratch; /* Two columns for each worker. */

  /* While weaker relations are sought: */
  const GArray *delegates;
  PlumbTable *thinned;
} Search;

static void
clear_relation (gpointer relation)
{
  g_clear_pointer (&((PlumbWatchedRelation *) relation)->formula, plumb_relation_unref);
}

/* Takes over the reference in @relation. */
static void
add_candidate (Search *search, PlumbWatchedRelation relation)
{
  if (plumb_mutes_cover_relation (search->mutes, relation.formula, search->network->table))
    clear_relation (&relation);
  else
    g_array_append_val (search->relations, relation);
}

/* The two are taken to be equal until a line is fitted to them. */
static void
add_pair (Search *search, guint response, guint input)
{
  add_candidate (search, (PlumbWatchedRelation){ plumb_relation_new_line (response, input, 0, 1) });
}

static gboolean
can_relate (const Search *search, guint metric)
{
  return search->metrics[metric].role != PLUMB_METRIC_ROLE_UNWATCHED
         && search->metrics[metric].spread.deviation > 0;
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

static void
thin_delegate (gsize item, guint worker, gpointer user_data)
{
  const Search *search = user_data;
  const PlumbTable *table = search->network->table;
  guint metric = g_array_index (search->delegates, guint, item), n_rows = search->thinned->n_rows;
  const PlumbSpread spread = search->metrics[metric].spread;
  double stride = (double) table->n_rows / n_rows, *values = g_new (double, n_rows);
  g_autoptr (GBytes) bytes = g_bytes_new_take (values, n_rows * sizeof *values);

  for (guint row = 0; row < n_rows; row++)
    {
      double value = table->metrics[metric].values[(guint) (row * stride)];

      values[row] = CLAMP (value, spread.low, spread.high);
    }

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
                 guint partners[MAX_PARTNERS])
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
    if (subnet->members[i] == delegate || (is_best && can_relate (search, subnet->members[i])))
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
      guint partners[MAX_PARTNERS];
      guint n_partners = choose_partners (thinned, &neighbours[i * N_CANDIDATES], partners);

      for (guint j = 0; j < n_partners; j++)
        tie_subnet (search, g_array_index (delegates, guint, i),
                    g_array_index (delegates, guint, partners[j]), j == 0);
    }

  return TRUE;
}

PLUMB_VECTORISED static void
subtract (const double *values, const double *others, gsize n_rows, double *differences)
{
#pragma omp simd
  for (gsize row = 0; row < n_rows; row++)
    differences[row] = values[row] - others[row];
}

static double
measure_change (const double *values, guint n_rows, guint lag, double *scratch)
{
  subtract (values + lag, values, n_rows - lag, scratch);

  return plumb_robust_measure_scale (scratch, n_rows - lag, NULL);
}

static gboolean
explains_changes (const PlumbTable *table,
                  const double *response,
                  const double *residuals,
                  double *scratch)
{
  guint lag = MAX (table->window_rows, table->n_rows / (2 * PLUMB_N_TIME_BLOCKS));

  return measure_change (residuals, table->n_rows, lag, scratch)
         < (1 - MIN_CHANGE_FITNESS) * measure_change (response, table->n_rows, lag, scratch);
}

static gboolean
fit_pair (const Search *search, PlumbWatchedRelation *relation)
{
  const PlumbTable *table = search->network->table;
  const PlumbMembers members = plumb_relation_get_members (relation->formula);
  guint response = members.metrics[0], input = members.metrics[1];
  double intercept, slope;

  if (!plumb_robust_fit_line (table->metrics[input].values, table->metrics[response].values,
                              table->n_rows, search->metrics[input].spread.centre,
                              search->metrics[response].spread.centre, &intercept, &slope))
    return FALSE;

  clear_relation (relation);
  relation->formula = plumb_relation_new_line (response, input, intercept, slope);

  return TRUE;
}

/* Stocks, such as the memory of processes that were started together, agree only as long as they
 * share a history. A restart parts them, and is no fault. */
static gboolean
is_stock (const PlumbTable *table,
          const PlumbMetric *metric,
          const PlumbSpread *spread,
          double *scratch)
{
  return metric->kind == PLUMB_KIND_GAUGE && spread->drifts
         && spread->deviation < MAX_STOCK_SWING * fabs (spread->centre)
         && measure_change (metric->values, table->n_rows, 1, scratch)
                < MAX_STOCK_STEP * spread->deviation;
}

/* Leaves the scale NaN for a relation that is not worth watching. */
static void
measure_relation (gsize item, guint worker, gpointer user_data)
{
  const Search *search = user_data;
  const PlumbTable *table = search->network->table;
  PlumbWatchedRelation *relation = &g_array_index (search->relations, PlumbWatchedRelation, item);
  guint metric = plumb_relation_get_response (relation->formula);
  const PlumbMetric *response = &table->metrics[metric];
  const PlumbSpread *spread = &search->metrics[metric].spread;
  double *residuals = &search->scratch[(gsize) 2 * worker * table->n_rows], scale, misfit;
  gboolean is_weak = !relation->is_invariant && response->status != PLUMB_METRIC_DUPLICATE;
  PlumbWander wander;

  relation->scale = NAN;
  if (is_weak && !fit_pair (search, relation))
    return;

  plumb_relation_find_residuals (relation->formula, table, residuals);

  scale = plumb_robust_measure_scale (residuals, table->n_rows, &wander);
  misfit = scale < spread->deviation ? scale / spread->deviation : scale > 0;

  if (is_weak
      && (misfit > 1 - MIN_FITNESS || wander.drifts
          || !explains_changes (table, response->values, residuals, residuals + table->n_rows)))
    return;

  if (!relation->is_invariant)
    plumb_relation_set_quality (relation->formula, 1 - misfit, scale);

  scale *= wander.drifts ? DRIFT_ALLOWANCE : 1 + WANDER_ALLOWANCE * wander.share;
  if (is_stock (table, response, spread, residuals + table->n_rows))
    scale = fmax (scale, STOCK_SCALE_SHARE * fabs (spread->centre));

  relation->scale = scale;
  relation->peak = plumb_robust_measure_peak (residuals, table->n_rows, table->window_rows);
  relation->low = spread->low;
  relation->high = spread->high;
  relation->slack = MIN_SLACK + misfit / 2;
}

static int
compare_responses (gconstpointer a, gconstpointer b)
{
  guint first = plumb_relation_get_response (((const PlumbWatchedRelation *) a)->formula);
  guint second = plumb_relation_get_response (((const PlumbWatchedRelation *) b)->formula);

  return (first > second) - (first < second);
}

static void
drop_unmeasured (GArray *relations)
{
  guint n_kept = 0;

  for (guint i = 0; i < relations->len; i++)
    {
      PlumbWatchedRelation *slot = &g_array_index (relations, PlumbWatchedRelation, i);
      PlumbWatchedRelation relation = *slot;

      slot->formula = NULL;
      if (isfinite (relation.scale))
        g_array_index (relations, PlumbWatchedRelation, n_kept++) = relation;
      else
        clear_relation (&relation);
    }

  g_array_set_size (relations, n_kept);
}

GArray *
plumb_relations_find (const PlumbNetwork *network,
                      const PlumbWatchedMetric *metrics,
                      const PlumbMutes *mutes,
                      const PlumbMonitor *monitor,
                      GError **error)
{
  const PlumbTable *table = network->table;
  g_autoptr (GArray) relations =
      g_array_sized_new (FALSE, FALSE, sizeof (PlumbWatchedRelation),
                         network->n_invariants + (MAX_PARTNERS + 1) * table->n_metrics);
  g_autofree double *scratch =
      g_new (double, (gsize) 2 * plumb_parallel_get_n_threads () * table->n_rows);
  Search search = { network, metrics, mutes, relations, scratch };

  g_array_set_clear_func (relations, clear_relation);
  for (guint i = 0; i < network->n_invariants; i++)
    add_candidate (&search, (PlumbWatchedRelation){ plumb_relation_ref (network->invariants[i]),
                                                    .is_invariant = TRUE, .invariant = i });

  for (guint metric = 0; metric < table->n_metrics; metric++)
    if (table->metrics[metric].status == PLUMB_METRIC_DUPLICATE && can_relate (&search, metric))
      add_pair (&search, metric, table->metrics[metric].twin);

  if (!add_weak_pairs (&search, monitor, error)
      || !plumb_parallel_for (relations->len, measure_relation, &search, monitor,
                              _ ("Measuring the relations"), error))
    return NULL;

  drop_unmeasured (relations);
  g_array_sort (relations, compare_responses);

  return g_steal_pointer (&relations);
}
