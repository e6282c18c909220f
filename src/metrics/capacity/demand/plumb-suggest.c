/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Forward selection of workloads.
 *
 * The data shows which metrics move together but not which is the cause, so a candidate is scored
 * by how much of the other metrics' changes it explains, times a prior from the words in its name.
 * What a chosen metric explains is subtracted from the rest before the next choice. If the first
 * choice has siblings that differ only in their labels, they are the only further choices, since
 * requests by type make up the whole workload. Large tables are sampled, which bounds the time at
 * O(metrics + rows). */

#include "config.h"

#include "metrics/capacity/demand/plumb-suggest.h"

#include <math.h>
#include <string.h>

#include "metrics/services/plumb-role.h"
#include "stats/plumb-quantile.h"
#include "stats/plumb-vector.h"

#define MAX_SUGGESTIONS 6
#define MAX_CANDIDATES 120
#define MAX_TARGETS 400
#define MAX_CHANGES 600
#define MAX_GAP_SHARE 0.2
#define MIN_EXPLAINED 0.08
#define MIN_EXPLAINED_TIMES_CHANGES 15.0
#define MIN_OWN_SHARE 0.1
#define MIN_SCORE_SHARE 0.2
#define LIKELY 4
#define UNLIKELY 0.125
#define MIN_NAMED_SCORE_SHARE 0.01

typedef struct
{
  guint metric;
  double prior;
  double *changes; /* Scaled to a norm of 1; each choice then subtracts what it explains. */
} Series;

/* What a name adds to the role: load enters a system at its edge, and is a count of its own work.
 */
static const struct
{
  const char *words;
  double factor;
} clues[] = {
  { "front|edge|ingress|gateway|balancer|incoming", 2 },
  { "byte|(?<!per.)second|percent|%|scrape|syscall|promhttp|^go_|^node_", UNLIKELY },
};

static void
clear_series (Series *series)
{
  g_free (series->changes);
}

static GArray *
new_series_array (void)
{
  GArray *array = g_array_new (FALSE, FALSE, sizeof (Series));

  g_array_set_clear_func (array, (GDestroyNotify) clear_series);

  return array;
}

static guint
count_changes (const PlumbTable *table)
{
  return MIN ((table->n_rows - 1) / table->window_rows, MAX_CHANGES);
}

/* Changes are clipped, or one spike that two metrics share would make them seem related. */
static void
measure_changes (Series *series, const PlumbTable *table)
{
  const double *values = table->metrics[series->metric].values;
  gsize n = count_changes (table), stride = (table->n_rows - 1) / n;
  double length;

  series->changes = g_new (double, n);
  for (gsize i = 0; i < n; i++)
    {
      double change = (values[(i + 1) * stride] - values[i * stride])
                      / table->metrics[series->metric].deviation;

      series->changes[i] = isnan (change) ? 0 : CLAMP (change, -2, 2);
    }

  length = sqrt (plumb_dot (series->changes, series->changes, n));
  for (gsize i = 0; i < n && length > 0; i++)
    series->changes[i] /= length;
}

/* Whether a few bursts make up most of the variation, so that its p95 is no guide to its load. */
static gboolean
is_bursty (const PlumbTable *table, const PlumbMetric *metric)
{
  double sample[MAX_CHANGES];
  gsize n = MIN (table->n_rows, MAX_CHANGES);

  for (gsize i = 0; i < n; i++)
    sample[i] = metric->values[i * table->n_rows / n];

  return plumb_quantile (sample, n, 0.95) - plumb_quantile (sample, n, 0.05) < metric->deviation;
}

static int
compare_priors (gconstpointer a, gconstpointer b)
{
  const Series *first = a, *second = b;

  return (first->prior < second->prior) - (first->prior > second->prior);
}

static gboolean
is_eligible (const PlumbTable *table, guint metric)
{
  return table->metrics[metric].status == PLUMB_METRIC_ACTIVE
         && table->metrics[metric].n_gaps <= MAX_GAP_SHARE * table->n_rows;
}

static double
weigh_role (const PlumbTable *table, guint metric)
{
  PlumbMetricRole role = plumb_metric_role_judge (table, metric, NULL);

  if (role == PLUMB_METRIC_ROLE_OTHER)
    return 1;

  return role == PLUMB_METRIC_ROLE_LOAD ? LIKELY : UNLIKELY;
}

/* A replica's share of the load changes with the number of replicas, so only the total is one. */
static gboolean
can_be_workload (const PlumbMetric *metric)
{
  return metric->min >= 0 && metric->total == PLUMB_NO_METRIC
         && metric->origin != PLUMB_ORIGIN_LIVE_COUNT;
}

static GArray *
list_candidates (const PlumbTable *table)
{
  GArray *candidates = new_series_array ();

  for (guint metric = 0; metric < table->n_metrics; metric++)
    if (is_eligible (table, metric) && can_be_workload (&table->metrics[metric]))
      g_array_append_vals (candidates, &(Series){ metric, weigh_role (table, metric), NULL }, 1);

  for (gsize clue = 0; clue < G_N_ELEMENTS (clues); clue++)
    {
      g_autoptr (GRegex) regex = g_regex_new (clues[clue].words, G_REGEX_CASELESS, 0, NULL);

      for (guint i = 0; i < candidates->len; i++)
        {
          Series *series = &g_array_index (candidates, Series, i);

          if (g_regex_match (regex, table->metrics[series->metric].name, 0, NULL))
            series->prior *= clues[clue].factor;
        }
    }

  g_array_sort (candidates, compare_priors);
  g_array_set_size (candidates, MIN (candidates->len, MAX_CANDIDATES));
  for (guint i = 0; i < candidates->len; i++)
    {
      Series *series = &g_array_index (candidates, Series, i);
      const PlumbMetric *metric = &table->metrics[series->metric];

      measure_changes (series, table);
      if (is_bursty (table, metric) || g_strcmp0 (metric->unit, "%") == 0)
        series->prior *= UNLIKELY;
    }

  return candidates;
}

static GArray *
list_targets (const PlumbTable *table)
{
  GArray *targets = new_series_array ();
  guint n_eligible = 0, seen = 0;

  for (guint metric = 0; metric < table->n_metrics; metric++)
    n_eligible += is_eligible (table, metric);

  for (guint metric = 0; metric < table->n_metrics; metric++)
    if (is_eligible (table, metric) && seen++ % (n_eligible / MAX_TARGETS + 1) == 0)
      {
        Series series = { metric, 1, NULL };

        measure_changes (&series, table);
        g_array_append_val (targets, series);
      }

  return targets;
}

static double
score (const Series *candidate, const GArray *targets, gsize n)
{
  double own = plumb_dot (candidate->changes, candidate->changes, n), sum = 0;

  for (guint i = 0; i < targets->len && own >= MIN_OWN_SHARE; i++)
    {
      const Series *target = &g_array_index (targets, Series, i);
      double explained = pow (plumb_dot (candidate->changes, target->changes, n), 2) / own;

      if (target->metric != candidate->metric
          && explained >= fmax (MIN_EXPLAINED, MIN_EXPLAINED_TIMES_CHANGES / n))
        sum += explained;
    }

  return sum * candidate->prior;
}

static void
take_out (GArray *all, const double *chosen, gsize n)
{
  double own = plumb_dot (chosen, chosen, n);

  for (guint i = 0; i < all->len; i++)
    {
      double *changes = g_array_index (all, Series, i).changes;
      double share = plumb_dot (changes, chosen, n) / own;

      for (gsize j = 0; j < n; j++)
        changes[j] -= share * chosen[j];
    }
}

static gboolean
are_siblings (const char *name, const char *other)
{
  const char *labels = strchr (name, '{');

  return labels != NULL && strncmp (name, other, labels - name + 1) == 0;
}

static const Series *
find_sibling (const PlumbTable *table, const GArray *candidates, guint metric)
{
  for (guint i = 0; i < candidates->len; i++)
    {
      const Series *candidate = &g_array_index (candidates, Series, i);

      if (plumb_dot (candidate->changes, candidate->changes, count_changes (table)) >= MIN_OWN_SHARE
          && are_siblings (table->metrics[metric].name, table->metrics[candidate->metric].name))
        return candidate;
    }

  return NULL;
}

/* The first choice sets @first_score. Later ones must earn a share of it, which is small for those
 * that are named like workloads. */
static const Series *
find_best (const GArray *candidates, const GArray *targets, gsize n, double *first_score)
{
  const Series *best = NULL;
  double best_score = 0;

  for (guint i = 0; i < candidates->len; i++)
    {
      const Series *candidate = &g_array_index (candidates, Series, i);
      double own_score = score (candidate, targets, n);
      double bar = *first_score * (candidate->prior > 1 ? MIN_NAMED_SCORE_SHARE : MIN_SCORE_SHARE);

      if (own_score > fmax (best_score, bar))
        {
          best = candidate;
          best_score = own_score;
        }
    }

  if (*first_score == 0)
    *first_score = best_score;

  return best;
}

GArray *
plumb_suggest_workloads (const PlumbTable *table)
{
  GArray *chosen = g_array_new (FALSE, FALSE, sizeof (guint));
  g_autoptr (GArray) candidates = NULL;
  g_autoptr (GArray) targets = NULL;
  gboolean is_family = FALSE;
  double first_score = 0;

  if (table->n_rows <= table->window_rows)
    return chosen;

  candidates = list_candidates (table);
  targets = list_targets (table);
  while (chosen->len < MAX_SUGGESTIONS)
    {
      const Series *best = chosen->len > 0
                               ? find_sibling (table, candidates, g_array_index (chosen, guint, 0))
                               : NULL;
      gsize n = count_changes (table);
      g_autofree double *changes = NULL;

      is_family |= best != NULL;
      if (!is_family)
        best = find_best (candidates, targets, n, &first_score);
      if (best == NULL)
        break;

      g_array_append_val (chosen, best->metric);
      changes = g_memdup2 (best->changes, n * sizeof (double));
      take_out (candidates, changes, n);
      take_out (targets, changes, n);
    }

  return chosen;
}
