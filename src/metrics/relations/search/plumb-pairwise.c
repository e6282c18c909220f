/* SPDX-License-Identifier: GPL-3.0-or-later */

/* The exhaustive search of Jiang, Chen and Yoshihira (ICAC 2006), with the same result but far
 * less work. Pairs are screened a tile at a time in single precision, by their sketches or, where
 * there are many gaps, by a sample of their rows and then by all. The few that pass are verified in
 * double precision.
 *
 * That is O(metrics² × segments) where few pairs hold, and O(metrics² × rows) at worst. So where
 * the metrics are too many, they are first put into groups, and tiles cover only those. */

#include "config.h"

#include "metrics/relations/search/plumb-pairwise.h"

#include <glib/gi18n.h>
#include <math.h>

#include "base/plumb-parallel.h"
#include "base/plumb-partition.h"
#include "metrics/relations/search/plumb-dense-pairs.h"
#include "metrics/relations/search/plumb-pair-groups.h"
#include "metrics/relations/search/plumb-sketch.h"

#define SIDE PLUMB_TILE_SIDE

/* Covers single precision's rounding of a squared correlation. */
#define CORRELATION_MARGIN 0.005

/* Measuring one pair costs about as much as this many cells of a tile. */
#define CELLS_PER_PAIR 24

/* A sample of the rows must hold this many times the variation that a residual may. */
#define SAMPLE_RESIDUALS 20
#define MIN_SAMPLE_ROWS 96

/* Screening by rows costs this many times as much as by sketches. */
#define ROW_SCREEN_COST 10

typedef struct
{
  guint16 row, column;
} Cell;

typedef struct
{
  PlumbTile *tile;
  PlumbDensePairs *dense_pairs;
  guint *parents; /* Of the pairs that hold in one strip of tiles. */
  GArray *spanning;
  PlumbSketchSide row_sketches, column_sketches;
  float cosines[SIDE * SIDE];
  Cell candidates[SIDE * SIDE];
  PlumbPairEdge verified[SIDE * SIDE];
} Scratch;

typedef struct
{
  const PlumbVerifier *verifier;
  const PlumbMonitor *monitor;
  PlumbSketch *sketch;
  const guint *groups; /* By metric. */
  GArray *sides;       /* PlumbTileSide, in the order of the groups. */
  guint sample_stride;
  float correlation_limits[SIDE];
  Scratch *scratch[PLUMB_MAX_THREADS];
  PlumbEdges *edges;
} Search;

typedef struct
{
  const PlumbVerifier *verifier;
  const GArray *selected;
  const guint *order; /* Subnet by subnet, so that their rows stay in the cache. */
  PlumbRelation **invariants;
} Fitting;

static int
compare_gaps (gconstpointer a, gconstpointer b, gpointer user_data)
{
  const PlumbMetric *metrics = user_data;

  return (int) metrics[*(const guint *) a].n_gaps - (int) metrics[*(const guint *) b].n_gaps;
}

static int
compare_groups (gconstpointer a, gconstpointer b, gpointer user_data)
{
  const guint *groups = user_data;
  const guint first = groups[*(const guint *) a], second = groups[*(const guint *) b];

  return (first > second) - (first < second);
}

static void
add_sides (GArray *sides, const guint *metrics, guint n_metrics)
{
  for (guint first = 0; first < n_metrics; first += SIDE)
    {
      PlumbTileSide side = { metrics + first, MIN (SIDE, n_metrics - first) };

      g_array_append_val (sides, side);
    }
}

PLUMB_VECTORISED static guint
list_candidates (const float *scores,
                 const PlumbTileSide *rows,
                 const PlumbTileSide *columns,
                 const float *row_limits,
                 const float *column_limits,
                 Cell *candidates)
{
  guint n_candidates = 0;

  for (gsize i = 0; i < rows->n_metrics; i++)
    {
      const float *row = scores + i * SIDE;
      const gsize first = rows == columns ? i + 1 : 0, end = columns->n_metrics;
      int n_passing = 0;

#pragma omp simd reduction(+ : n_passing)
      for (gsize j = first; j < end; j++)
        n_passing += row[j] * row[j] >= MAX (row_limits[i], column_limits[j]);

      for (gsize j = first; n_passing > 0 && j < end; j++)
        if (row[j] * row[j] >= MAX (row_limits[i], column_limits[j]))
          candidates[n_candidates++] = (Cell){ i, j };
    }

  return n_candidates;
}

static gboolean
are_many (guint n_candidates, const PlumbTileSide *rows, const PlumbTileSide *columns)
{
  return n_candidates * CELLS_PER_PAIR > rows->n_metrics * columns->n_metrics;
}

static guint
screen_by_sketches (const Search *search,
                    Scratch *scratch,
                    const PlumbTileSide *rows,
                    const PlumbTileSide *columns)
{
  plumb_sketch_compare (search->sketch, &scratch->row_sketches, &scratch->column_sketches,
                        scratch->cosines);

  return list_candidates (scratch->cosines, rows, columns, scratch->row_sketches.limits,
                          scratch->column_sketches.limits, scratch->candidates);
}

static guint
screen_by_rows (const Search *search,
                Scratch *scratch,
                const PlumbTileSide *rows,
                const PlumbTileSide *columns)
{
  const float *limits = search->correlation_limits;
  const float *scores = search->sample_stride > 1
                            ? plumb_tile_bound (scratch->tile, rows, columns, search->sample_stride)
                            : plumb_tile_correlate (scratch->tile, rows, columns);

  return list_candidates (scores, rows, columns, limits, limits, scratch->candidates);
}

static guint
verify_tile (const Search *search,
             Scratch *scratch,
             const PlumbTileSide *rows,
             const PlumbTileSide *columns,
             gboolean rows_are_sketched)
{
  const guint n_candidates =
      rows_are_sketched && plumb_sketch_gather (search->sketch, columns, &scratch->column_sketches)
          ? screen_by_sketches (search, scratch, rows, columns)
          : screen_by_rows (search, scratch, rows, columns);
  guint n_verified = 0;

  if (are_many (n_candidates, rows, columns))
    return plumb_dense_pairs_verify (scratch->dense_pairs, rows, columns, scratch->verified);

  for (guint i = 0; i < n_candidates && !plumb_monitor_is_cancelled (search->monitor); i++)
    {
      const Cell cell = scratch->candidates[i];
      guint a = rows->metrics[cell.row], b = columns->metrics[cell.column];
      PlumbRelationDraft relation;

      if (plumb_verify_pair (search->verifier, a, b, &relation))
        scratch->verified[n_verified++] =
            (PlumbPairEdge){ MIN (a, b), MAX (a, b), relation.fitness };
    }

  return n_verified;
}

static Scratch *
get_scratch (Search *search, guint worker)
{
  if (search->scratch[worker] == NULL)
    {
      search->scratch[worker] = g_new (Scratch, 1);
      search->scratch[worker]->tile = plumb_tile_new (search->verifier->table, search->monitor);
      search->scratch[worker]->dense_pairs =
          plumb_dense_pairs_new (search->verifier, search->monitor);
      search->scratch[worker]->parents = plumb_partition_new (search->verifier->table->n_metrics);
      search->scratch[worker]->spanning = g_array_new (FALSE, FALSE, sizeof (PlumbPairEdge));
    }

  return search->scratch[worker];
}

static void
scratch_free (Scratch *scratch)
{
  plumb_tile_free (scratch->tile);
  plumb_dense_pairs_free (scratch->dense_pairs);
  g_free (scratch->parents);
  g_array_unref (scratch->spanning);
  g_free (scratch);
}

static gboolean
may_pair (const Search *search, const PlumbTileSide *rows, const PlumbTileSide *columns)
{
  const guint last = search->groups[rows->metrics[rows->n_metrics - 1]];
  const guint first = search->groups[columns->metrics[0]];

  return last == PLUMB_GROUP_UNKNOWN || (first <= last && first != PLUMB_GROUP_ALONE);
}

static void
search_strip (gsize strip, guint worker, gpointer user_data)
{
  Search *search = user_data;
  Scratch *scratch = get_scratch (search, worker);
  const PlumbTileSide *rows = &g_array_index (search->sides, PlumbTileSide, strip);
  const PlumbTileSide *end = rows + (search->sides->len - strip);
  const gboolean is_sketched = plumb_sketch_gather (search->sketch, rows, &scratch->row_sketches);
  GArray *spanning = g_array_set_size (scratch->spanning, 0);
  guint n_verified = 0;

  for (const PlumbTileSide *columns = rows; columns < end && may_pair (search, rows, columns)
                                            && !plumb_monitor_is_cancelled (search->monitor);
       columns++)
    {
      /* After a tile that was full of pairs, screening would hardly rule any out. */
      n_verified =
          n_verified > SIDE * SIDE / 4
              ? plumb_dense_pairs_verify (scratch->dense_pairs, rows, columns, scratch->verified)
              : verify_tile (search, scratch, rows, columns, is_sketched);
      plumb_edges_add (search->edges, scratch->verified, n_verified);

      for (guint i = 0; i < n_verified; i++)
        if (plumb_partition_join (scratch->parents, scratch->verified[i].a, scratch->verified[i].b))
          g_array_append_val (spanning, scratch->verified[i]);
    }

  plumb_edges_add_spanning (search->edges, (PlumbPairEdge *) spanning->data, spanning->len);
  for (guint i = 0; i < spanning->len; i++)
    {
      const PlumbPairEdge *edge = &g_array_index (spanning, PlumbPairEdge, i);

      scratch->parents[edge->a] = edge->a;
      scratch->parents[edge->b] = edge->b;
    }
}

static double
count_screened_pairs (double n_active, double n_sketched)
{
  return (n_sketched * n_sketched
          + ROW_SCREEN_COST * (n_active * n_active - n_sketched * n_sketched))
         / 2;
}

static gboolean
find_edges (const PlumbVerifier *verifier,
            double max_screened_pairs,
            PlumbEdges *edges,
            const PlumbMonitor *monitor,
            GError **error)
{
  const PlumbTable *table = verifier->table;
  g_autofree guint *active = g_new (guint, table->n_metrics);
  g_autoptr (GArray) sides = g_array_new (FALSE, FALSE, sizeof (PlumbTileSide));
  g_autoptr (PlumbSketch) sketch = NULL;
  g_autofree guint *groups = NULL;
  Search search = { .verifier = verifier, .monitor = monitor, .sides = sides, .edges = edges };
  guint n_active = 0, n_unknown = 0, n_sketched;
  gboolean finished;

  for (guint i = 0; i < table->n_metrics; i++)
    if (table->metrics[i].status == PLUMB_METRIC_ACTIVE)
      active[n_active++] = i;
  g_qsort_with_data (active, n_active, sizeof *active, compare_gaps, table->metrics);

  search.sketch = sketch =
      plumb_sketch_new (table, active, n_active, verifier->max_residual_share, monitor, error);
  if (sketch == NULL)
    return FALSE;

  n_sketched = plumb_sketch_get_n_metrics (sketch);
  search.groups = groups = count_screened_pairs (n_active, n_sketched) > max_screened_pairs
                               ? plumb_pair_groups_find (verifier, active, n_active, monitor, error)
                               : g_new0 (guint, table->n_metrics + 1);
  if (groups == NULL)
    return FALSE;

  /* The sort is stable, so in each group the sketched metrics still come first. */
  g_qsort_with_data (active, n_active, sizeof *active, compare_groups, groups);
  while (n_unknown < n_active && groups[active[n_unknown]] == PLUMB_GROUP_UNKNOWN)
    n_unknown++;
  n_sketched = MIN (n_sketched, n_unknown);
  add_sides (sides, active, n_sketched);
  add_sides (sides, active + n_sketched, n_unknown - n_sketched);
  add_sides (sides, active + n_unknown, n_active - n_unknown);

  search.sample_stride = fmin (round (1 / (SAMPLE_RESIDUALS * verifier->max_residual_share)),
                               floor ((double) table->n_rows / MIN_SAMPLE_ROWS));
  for (guint i = 0; i < SIDE; i++)
    search.correlation_limits[i] = 1 - verifier->max_residual_share - CORRELATION_MARGIN;

  finished =
      plumb_parallel_for (sides->len, search_strip, &search, monitor, _ ("Searching pairs"), error);

  for (guint worker = 0; worker < PLUMB_MAX_THREADS; worker++)
    g_clear_pointer (&search.scratch[worker], scratch_free);

  return finished;
}

/* A pair that does not hold stays NULL. That happens where a metric is joined to its representative
 * only through others. */
static void
fit_edge (gsize place, guint worker, gpointer user_data)
{
  const Fitting *fitting = user_data;
  const guint index = fitting->order[place];
  const PlumbPairEdge *edge = &g_array_index (fitting->selected, PlumbPairEdge, index);
  PlumbRelationDraft draft;

  if (plumb_verify_pair (fitting->verifier, edge->a, edge->b, &draft))
    fitting->invariants[index] = plumb_relation_new (&draft);
}

static guint *
order_by_subnet (const GArray *edges, const guint *representatives, guint n_metrics)
{
  g_autofree guint *starts = g_new0 (guint, n_metrics + 1);
  guint *order = g_new (guint, edges->len);

  for (guint i = 0; i < edges->len; i++)
    starts[representatives[g_array_index (edges, PlumbPairEdge, i).a] + 1]++;
  for (guint metric = 0; metric < n_metrics; metric++)
    starts[metric + 1] += starts[metric];
  for (guint i = 0; i < edges->len; i++)
    order[starts[representatives[g_array_index (edges, PlumbPairEdge, i).a]]++] = i;

  return order;
}

/* The invariants of those of @edges that hold. */
static GPtrArray *
fit_edges (const PlumbVerifier *verifier,
           const GArray *edges,
           const guint *representatives,
           const PlumbMonitor *monitor,
           GError **error)
{
  g_autofree PlumbRelation **fitted = g_new0 (PlumbRelation *, edges->len);
  g_autofree guint *order = order_by_subnet (edges, representatives, verifier->table->n_metrics);
  Fitting fitting = { verifier, edges, order, fitted };
  g_autoptr (GPtrArray) invariants = plumb_relation_array_new ();
  gboolean finished =
      plumb_parallel_for (edges->len, fit_edge, &fitting, monitor, _ ("Fitting pairs"), error);

  for (guint i = 0; i < edges->len; i++)
    if (fitted[i] != NULL)
      g_ptr_array_add (invariants, fitted[i]);

  return finished ? g_steal_pointer (&invariants) : NULL;
}

PlumbPairs *
plumb_pairwise_search (const PlumbVerifier *verifier,
                       double max_screened_pairs,
                       const PlumbMonitor *monitor,
                       GError **error)
{
  const PlumbTable *table = verifier->table;
  g_autoptr (PlumbEdges) edges = plumb_edges_new (table->n_metrics);
  g_autoptr (PlumbPairs) self = g_new0 (PlumbPairs, 1);
  g_autoptr (GArray) spokes = g_array_new (FALSE, FALSE, sizeof (PlumbPairEdge));
  g_autoptr (GArray) selected = NULL;
  g_autofree guint *representatives = NULL;

  if (!find_edges (verifier, max_screened_pairs, edges, monitor, error))
    return NULL;

  representatives = plumb_edges_choose_representatives (edges, table);
  self->degrees = g_memdup2 (plumb_edges_get_degrees (edges), table->n_metrics * sizeof (guint));
  self->is_representative = g_new0 (gboolean, table->n_metrics);

  for (guint metric = 0; metric < table->n_metrics; metric++)
    {
      const PlumbPairEdge spoke = { MIN (metric, representatives[metric]),
                                    MAX (metric, representatives[metric]) };

      if (spoke.a != spoke.b)
        g_array_append_val (spokes, spoke);
      else
        self->is_representative[metric] = table->metrics[metric].status == PLUMB_METRIC_ACTIVE;
    }

  selected = plumb_edges_select (edges, spokes);
  self->invariants = fit_edges (verifier, selected, representatives, monitor, error);

  return self->invariants != NULL ? g_steal_pointer (&self) : NULL;
}

void
plumb_pairs_free (PlumbPairs *self)
{
  g_clear_pointer (&self->invariants, g_ptr_array_unref);
  g_free (self->degrees);
  g_free (self->is_representative);
  g_free (self);
}
