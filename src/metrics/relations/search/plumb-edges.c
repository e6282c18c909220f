/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "metrics/relations/search/plumb-edges.h"

#include "base/plumb-partition.h"

/* Fitness is summed in fixed point, where the order of the terms does not matter. */
#define STRENGTH_SCALE 0x1p40

struct _PlumbEdges
{
  GMutex mutex;
  guint n_metrics;
  guint *degrees;
  guint64 *strengths;
  PlumbPairEdge (*best)[PLUMB_BEST_EDGES]; /* An empty place has fitness 0. */
  GArray *spanning;
};

static int
compare_members (const PlumbPairEdge *first, const PlumbPairEdge *second)
{
  return first->a != second->a ? (int) first->a - (int) second->a
                               : (int) first->b - (int) second->b;
}

static int
compare_fitness (const PlumbPairEdge *first, const PlumbPairEdge *second)
{
  if (first->fitness != second->fitness)
    return first->fitness > second->fitness ? -1 : 1;

  return compare_members (first, second);
}

static inline void
add_to_metric (PlumbEdges *self, guint metric, const PlumbPairEdge *edge)
{
  PlumbPairEdge *best = self->best[metric];

  self->degrees[metric]++;
  self->strengths[metric] += (guint64) (edge->fitness * STRENGTH_SCALE);

  for (guint place = PLUMB_BEST_EDGES; place > 0 && compare_fitness (edge, &best[place - 1]) < 0;
       place--)
    {
      if (place < PLUMB_BEST_EDGES)
        best[place] = best[place - 1];
      best[place - 1] = *edge;
    }
}

static void
sort_and_remove_repeats (GArray *edges)
{
  guint n_distinct = 0;

  g_array_sort (edges, (GCompareFunc) compare_members);
  for (guint i = 0; i < edges->len; i++)
    if (i == 0
        || compare_members (&g_array_index (edges, PlumbPairEdge, i),
                            &g_array_index (edges, PlumbPairEdge, n_distinct - 1))
               != 0)
      g_array_index (edges, PlumbPairEdge, n_distinct++) = g_array_index (edges, PlumbPairEdge, i);

  g_array_set_size (edges, n_distinct);
}

static guint *
connect_edges (const GArray *edges, guint n_metrics)
{
  guint *parents = plumb_partition_new (n_metrics);

  for (guint i = 0; i < edges->len; i++)
    plumb_partition_join (parents, g_array_index (edges, PlumbPairEdge, i).a,
                          g_array_index (edges, PlumbPairEdge, i).b);

  return parents;
}

PlumbEdges *
plumb_edges_new (guint n_metrics)
{
  PlumbEdges *self = g_new0 (PlumbEdges, 1);

  g_mutex_init (&self->mutex);
  self->n_metrics = n_metrics;
  self->degrees = g_new0 (guint, n_metrics);
  self->strengths = g_new0 (guint64, n_metrics);
  self->best = g_malloc0_n (n_metrics, sizeof *self->best);
  self->spanning = g_array_new (FALSE, FALSE, sizeof (PlumbPairEdge));

  return self;
}

void
plumb_edges_free (PlumbEdges *self)
{
  g_mutex_clear (&self->mutex);
  g_free (self->degrees);
  g_free (self->strengths);
  g_free (self->best);
  g_array_unref (self->spanning);
  g_free (self);
}

void
plumb_edges_add (PlumbEdges *self, const PlumbPairEdge *edges, guint n_edges)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->mutex);

  for (guint i = 0; i < n_edges; i++)
    {
      add_to_metric (self, edges[i].a, &edges[i]);
      add_to_metric (self, edges[i].b, &edges[i]);
    }
}

void
plumb_edges_add_spanning (PlumbEdges *self, const PlumbPairEdge *edges, guint n_edges)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->mutex);

  g_array_append_vals (self->spanning, edges, n_edges);
}

const guint *
plumb_edges_get_degrees (const PlumbEdges *self)
{
  return self->degrees;
}

/* What is learnt through a pod would be lost at its next rollout. */
static gboolean
represents_better (const PlumbEdges *self, const PlumbTable *table, guint a, guint b)
{
  const gboolean a_lasts = !plumb_table_is_replaceable (table, a);
  const gboolean b_lasts = !plumb_table_is_replaceable (table, b);

  return a_lasts != b_lasts ? a_lasts : self->strengths[a] > self->strengths[b];
}

guint *
plumb_edges_choose_representatives (const PlumbEdges *self, const PlumbTable *table)
{
  g_autofree guint *parents = connect_edges (self->spanning, self->n_metrics);
  guint *representatives = plumb_partition_new (self->n_metrics);

  /* The choice is made at each set's root, and then copied to its members. */
  for (guint metric = 0; metric < self->n_metrics; metric++)
    {
      guint *chosen = &representatives[plumb_partition_find (parents, metric)];

      if (represents_better (self, table, metric, *chosen))
        *chosen = metric;
    }
  for (guint metric = 0; metric < self->n_metrics; metric++)
    representatives[metric] = representatives[plumb_partition_find (parents, metric)];

  return representatives;
}

GArray *
plumb_edges_select (PlumbEdges *self, const GArray *wanted)
{
  GArray *selected = g_array_new (FALSE, FALSE, sizeof (PlumbPairEdge));
  g_autofree guint *parents = NULL;

  for (guint metric = 0; metric < self->n_metrics; metric++)
    g_array_append_vals (selected, self->best[metric],
                         MIN (self->degrees[metric], PLUMB_BEST_EDGES));

  parents = connect_edges (selected, self->n_metrics);
  g_array_sort (self->spanning, (GCompareFunc) compare_fitness);
  for (guint i = 0; i < self->spanning->len; i++)
    {
      const PlumbPairEdge *edge = &g_array_index (self->spanning, PlumbPairEdge, i);

      if (plumb_partition_join (parents, edge->a, edge->b))
        g_array_append_vals (selected, edge, 1);
    }

  g_array_append_vals (selected, wanted->data, wanted->len);
  sort_and_remove_repeats (selected);

  return selected;
}
