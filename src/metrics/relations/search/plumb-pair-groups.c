/* SPDX-License-Identifier: GPL-3.0-or-later */

/* A metric's contour is the direction of its means over segments of the rows. Random trees put
 * close contours into one leaf. There each metric is verified with its closest few that are not yet
 * in its group, and joins those with which it holds. A pair is missed only if every tree parts it.
 *
 * O(trees × metrics × (log metrics + rows)). */

#include "config.h"

#include "metrics/relations/search/plumb-pair-groups.h"

#include <cblas.h>
#include <glib/gi18n.h>
#include <math.h>

#include "base/plumb-memory.h"
#include "base/plumb-parallel.h"
#include "base/plumb-partition.h"
#include "metrics/relations/search/plumb-argmax.h"
#include "metrics/relations/search/plumb-random-tree.h"
#include "stats/plumb-blocks.h"
#include "stats/plumb-sums.h"

#define N_SEGMENTS PLUMB_TREE_DIMENSIONS
#define N_TREES 24
#define LEAF_SIZE 128
#define MAX_TRIES 4

/* Gaps bend a contour. Where they are expected to do so by more than this squared sine, trees
 * would often part the metric from its partners. They may do so by some times what is expected. */
#define MAX_BEND 0.05
#define BEND_SAFETY 4

#define N_SAMPLED_METRICS 255

typedef struct
{
  const PlumbVerifier *verifier;
  const PlumbMonitor *monitor;
  guint n_segments;
  gboolean has_gaps;
  gboolean is_outage[N_SEGMENTS]; /* Most metrics have no value there. */

  /* These have an entry for each metric that takes part. */
  guint n_metrics;
  guint *metrics;
  PlumbDirection *contours;
  float *slacks; /* The squared sine between two contours that hold is within the sum of theirs. */
  guint *groups;
  guint *links; /* By place in the tree's order: a member of the group that it has just joined. */

  PlumbRandomTree trees[N_TREES];
  const PlumbRandomTree *tree;
} Search;

/* One metric's segments, without the outages. */
typedef struct
{
  guint len;
  double means[N_SEGMENTS]; /* Standardised. An empty segment repeats the one before. */
  double sampling_error;    /* The variance that gaps add to the means, if that of a row is 1. */
  guint n_empty;
  guint distance; /* The sum of the empty segments' distances from a value. */
} Segments;

static const PlumbMetric *
get_metric (const Search *search, gsize index)
{
  return &search->verifier->table->metrics[search->metrics[index]];
}

static void
find_outages (Search *search)
{
  guint n_empty[N_SEGMENTS] = { 0 };

  for (guint i = 0; i < search->n_metrics; i++)
    search->has_gaps |= get_metric (search, i)->n_gaps > 0;

  for (gsize i = 0; i < N_SAMPLED_METRICS && search->has_gaps; i++)
    {
      PlumbSums sums[N_SEGMENTS];

      plumb_sum_blocks (get_metric (search, i * search->n_metrics / N_SAMPLED_METRICS)->values,
                        search->verifier->table->n_rows, 0, search->n_segments, sums);
      for (guint segment = 0; segment < search->n_segments; segment++)
        n_empty[segment] += sums[segment].count == 0;
    }

  for (guint segment = 0; segment < search->n_segments; segment++)
    search->is_outage[segment] = n_empty[segment] > N_SAMPLED_METRICS / 2;
}

static void
measure_segments (const Search *search, const PlumbMetric *metric, Segments *segments)
{
  const guint n = search->n_segments, n_rows = search->verifier->table->n_rows;
  PlumbSums sums[N_SEGMENTS];
  double mean = 0;
  guint distance = 0;

  plumb_sum_blocks (metric->values, n_rows, metric->mean, n, sums);
  for (guint i = 0; i < n; i++)
    {
      const double size = plumb_block_start (i + 1, n, n_rows) - plumb_block_start (i, n, n_rows);

      if (search->is_outage[i])
        continue;

      if (sums[i].count > 0)
        {
          mean = sums[i].sum / (sums[i].count * metric->deviation);
          segments->sampling_error += (size - sums[i].count) / (size * sums[i].count);
          distance = 0;
        }
      else
        {
          /* There is no telling how far away a value before the first is. */
          distance = segments->len == 0 ? N_SEGMENTS : distance + 1;
          segments->distance += distance;
          segments->n_empty++;
        }
      segments->means[segments->len++] = mean;
    }
}

/* A partner that has a gap at the metric's most extreme row lacks this share of its variation. */
static double
get_peak_share (const PlumbMetric *metric, guint n_rows)
{
  const double peak = MAX (metric->max - metric->mean, metric->mean - metric->min);

  return peak * peak / (metric->deviation * metric->deviation * (n_rows - metric->n_gaps));
}

/* The slack of a metric that cannot be placed is NaN. */
static void
draw_contour (gsize index, guint worker, gpointer user_data)
{
  const Search *search = user_data;
  const PlumbMetric *metric = get_metric (search, index);
  Segments segments = { 0 };
  double centre, squares = G_MINFLOAT, steps = 0, share, bend;

  measure_segments (search, metric, &segments);
  centre = plumb_mean (segments.means, segments.len);
  for (guint i = 0; i < segments.len; i++)
    {
      squares += pow (segments.means[i] - centre, 2);
      steps += pow (segments.means[i] - segments.means[i - (i > 0)], 2);
    }
  for (guint i = 0; i < N_SEGMENTS; i++)
    search->contours[index].at[i] =
        i < segments.len ? (segments.means[i] - centre) * (1 / sqrt (squares)) : 0;

  /* Across empty segments, the metric may have wandered as it does between the others. */
  share = MIN (squares / segments.len, 1);
  bend = ((1 - share) * segments.sampling_error
          + fmin (segments.distance * steps / (segments.len - segments.n_empty),
                  2 * share * segments.n_empty))
         / squares;

  /* The first term is the bound of plumb-sketch.c. */
  search->slacks[index] = search->verifier->max_residual_share / (2 * share) + BEND_SAFETY * bend;
  if (search->has_gaps)
    search->slacks[index] += get_peak_share (metric, search->verifier->table->n_rows);
  if (!(bend <= MAX_BEND))
    search->slacks[index] = NAN;
}

static void
drop_unplaceable (Search *search)
{
  guint n_kept = 0;

  for (guint i = 0; i < search->n_metrics; i++)
    if (!isnan (search->slacks[i]))
      {
        search->metrics[n_kept] = search->metrics[i];
        search->contours[n_kept] = search->contours[i];
        search->slacks[n_kept++] = search->slacks[i];
      }

  search->n_metrics = n_kept;
}

static void
grow_tree (gsize index, guint worker, gpointer user_data)
{
  Search *search = user_data;

  plumb_random_tree_init (&search->trees[index], search->contours, search->n_metrics, LEAF_SIZE,
                          index, search->monitor);
}

/* Turns a row of @cosines into their squares where the pair is worth a try, and else into 0. */
PLUMB_VECTORISED static gboolean
rank_partners (float *cosines, const float *slacks, const guint *groups, gsize own, gsize n)
{
  const float limit = 1 - slacks[own];
  const guint group = groups[own];
  int n_passing = 0;

#pragma omp simd reduction(+ : n_passing)
  for (gsize j = 0; j < n; j++)
    {
      const float square = cosines[j] * cosines[j];
      const int passes = (square > limit - slacks[j]) & (groups[j] != group);

      cosines[j] = passes ? square : 0;
      n_passing += passes;
    }

  return n_passing > 0;
}

static void
merge_groups (guint *groups, guint n, guint from, guint to)
{
  for (guint i = 0; i < n; i++)
    groups[i] = groups[i] == from ? to : groups[i];
}

static void
search_leaf (gsize leaf, guint worker, gpointer user_data)
{
  const Search *search = user_data;
  const GArray *ends = search->tree->leaf_ends;
  const guint first = leaf > 0 ? g_array_index (ends, guint, leaf - 1) : 0;
  const guint n = g_array_index (ends, guint, leaf) - first;
  const guint *members = search->tree->order + first;
  PlumbDirection contours[LEAF_SIZE] = { 0 };
  float cosines[LEAF_SIZE][LEAF_SIZE], slacks[LEAF_SIZE];
  guint *groups = search->links + first;

  for (guint i = 0; i < n; i++)
    {
      contours[i] = search->contours[members[i]];
      slacks[i] = search->slacks[members[i]];
      groups[i] = search->groups[members[i]];
    }

  cblas_sgemm (CblasRowMajor, CblasNoTrans, CblasTrans, n, n, N_SEGMENTS, 1, contours->at,
               N_SEGMENTS, contours->at, N_SEGMENTS, 0, cosines[0], LEAF_SIZE);

  for (guint i = 0; i < n; i++)
    {
      if (!rank_partners (cosines[i], slacks, groups, i, n))
        continue;

      for (guint attempt = 0; attempt < MAX_TRIES; attempt++)
        {
          const guint j = plumb_argmax (cosines[i], n);
          PlumbRelationDraft draft;

          if (cosines[i][j] == 0)
            break;

          cosines[i][j] = cosines[j][i] = 0;
          if (groups[i] != groups[j]
              && plumb_verify_pair (search->verifier, search->metrics[members[i]],
                                    search->metrics[members[j]], &draft))
            merge_groups (groups, n, groups[j], groups[i]);
        }
    }
}

static gboolean
search_trees (Search *search, GError **error)
{
  const PlumbMonitor silent = plumb_monitor_silence (search->monitor);
  const char *stage = _ ("Grouping metrics");

  if (!plumb_parallel_for (N_TREES, grow_tree, search, search->monitor, _ ("Indexing metrics"),
                           error))
    return FALSE;

  for (guint round = 0; round < N_TREES; round++)
    {
      search->tree = &search->trees[round];
      if (!plumb_monitor_step (search->monitor, stage, (double) round / N_TREES, error)
          || !plumb_parallel_for (search->tree->leaf_ends->len, search_leaf, search, &silent, NULL,
                                  error))
        return FALSE;

      for (guint i = 0; i < search->n_metrics; i++)
        plumb_partition_join (search->groups, search->tree->order[i], search->links[i]);
      for (guint i = 0; i < search->n_metrics; i++)
        search->groups[i] = plumb_partition_find (search->groups, i);
    }

  return TRUE;
}

static guint *
number_groups (const Search *search)
{
  guint *numbers = g_new0 (guint, search->verifier->table->n_metrics);

  /* A group's root is its first member. */
  for (guint i = 0; i < search->n_metrics; i++)
    {
      const guint root = search->groups[i];

      numbers[search->metrics[root]] = numbers[search->metrics[i]] =
          root == i ? PLUMB_GROUP_ALONE : PLUMB_GROUP_UNKNOWN + 1 + root;
    }

  return numbers;
}

guint *
plumb_pair_groups_find (const PlumbVerifier *verifier,
                        const guint *metrics,
                        guint n_metrics,
                        const PlumbMonitor *monitor,
                        GError **error)
{
  g_autofree guint *placed = g_memdup2 (metrics, n_metrics * sizeof *metrics);
  g_autofree PlumbDirection *contours = plumb_alloc_large (n_metrics, sizeof *contours);
  g_autofree float *slacks = g_new (float, n_metrics);
  g_autofree guint *groups = plumb_partition_new (n_metrics);
  g_autofree guint *links = g_new (guint, n_metrics);
  Search search = { .verifier = verifier,
                    .monitor = monitor,
                    .n_segments = MIN (N_SEGMENTS, verifier->table->n_rows),
                    .n_metrics = n_metrics,
                    .metrics = placed,
                    .contours = contours,
                    .slacks = slacks,
                    .groups = groups,
                    .links = links };
  gboolean finished;

  find_outages (&search);
  if (!plumb_parallel_for (n_metrics, draw_contour, &search, monitor, _ ("Sketching metrics"),
                           error))
    return NULL;

  drop_unplaceable (&search);
  finished = search_trees (&search, error);
  for (guint i = 0; i < N_TREES; i++)
    plumb_random_tree_clear (&search.trees[i]);

  return finished ? number_groups (&search) : NULL;
}
