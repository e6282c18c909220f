/* SPDX-License-Identifier: GPL-3.0-or-later */

/* A random projection tree (Dasgupta and Freund, STOC 2008). A node draws two of its members, and
 * splits all near the median of how much closer they are to the one than to the other. So the cuts
 * follow the data, however much of it is one daily cycle. O(n log n). */

#include "config.h"

#include "metrics/relations/search/plumb-random-tree.h"

#include <math.h>

#include "base/plumb-parallel.h"
#include "base/plumb-partition.h"
#include "stats/plumb-quantile.h"

#define N_SAMPLED 19
#define PREFETCHED_AHEAD 12
#define CACHE_LINE_FLOATS 16

typedef struct
{
  PlumbRandomTree *tree;
  const PlumbDirection *directions;
  guint max_leaf_size;
  GRand *rand;
  const PlumbMonitor *monitor;
} Builder;

static inline float
measure_lean (const PlumbDirection *x, const PlumbDirection *a, const PlumbDirection *b)
{
  float to_a = 0, to_b = 0;

#pragma omp simd simdlen(8) reduction(+ : to_a, to_b)
  for (gsize i = 0; i < PLUMB_TREE_DIMENSIONS; i++)
    {
      to_a += x->at[i] * a->at[i];
      to_b += x->at[i] * b->at[i];
    }

  return fabsf (to_a) - fabsf (to_b);
}

static const PlumbDirection *
draw (const Builder *builder, const guint *members, guint n)
{
  return &builder->directions[members[g_rand_int_range (builder->rand, 0, (int) n)]];
}

/* Returns how many of @members now come first. */
PLUMB_VECTORISED static guint
split (const Builder *builder, guint *members, guint n)
{
  const PlumbDirection *a = draw (builder, members, n), *b = draw (builder, members, n);
  double sample[N_SAMPLED];
  guint n_first = 0;
  float median;

  for (guint i = 0; i < N_SAMPLED; i++)
    sample[i] = measure_lean (draw (builder, members, n), a, b);
  median = plumb_quantile (sample, N_SAMPLED, 0.5);

  for (guint i = 0; i < n; i++)
    {
      const PlumbDirection *ahead =
          &builder->directions[members[MIN (i + PREFETCHED_AHEAD, n - 1)]];
      const guint member = members[i];

      for (gsize j = 0; j < PLUMB_TREE_DIMENSIONS; j += CACHE_LINE_FLOATS)
        __builtin_prefetch (&ahead->at[j]);

      members[i] = members[n_first];
      members[n_first] = member;
      n_first += measure_lean (&builder->directions[member], a, b) < median;
    }

  /* Where nearly all are alike, any cut serves. */
  return MIN (n_first, n - n_first) < n / 16 ? n / 2 : n_first;
}

static void
divide (const Builder *builder, guint first, guint end)
{
  guint middle;

  if (plumb_monitor_is_cancelled (builder->monitor))
    return;

  if (end - first <= builder->max_leaf_size)
    {
      g_array_append_val (builder->tree->leaf_ends, end);
      return;
    }

  middle = first + split (builder, builder->tree->order + first, end - first);
  divide (builder, first, middle);
  divide (builder, middle, end);
}

void
plumb_random_tree_init (PlumbRandomTree *self,
                        const PlumbDirection *directions,
                        guint n_directions,
                        guint max_leaf_size,
                        guint32 seed,
                        const PlumbMonitor *monitor)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (seed);

  self->order = plumb_partition_new (n_directions);
  self->leaf_ends = g_array_new (FALSE, FALSE, sizeof (guint));
  divide (&(Builder){ self, directions, max_leaf_size, rand, monitor }, 0, n_directions);
}

void
plumb_random_tree_clear (PlumbRandomTree *self)
{
  g_clear_pointer (&self->order, g_free);
  g_clear_pointer (&self->leaf_ends, g_array_unref);
}
