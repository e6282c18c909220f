/* SPDX-License-Identifier: GPL-3.0-or-later */

/* With gaps set to zero, the sums of products of a tile are one matrix product. A metric's own sums
 * serve all its pairs, once they have lost the rows in which the partner has a gap. Those are few,
 * so they are added up one by one.
 *
 * O(rows) a pair in the product, and O(gaps) outside it. */

#include "config.h"

#include "metrics/relations/search/plumb-tile-sums.h"

#include <cblas.h>
#include <math.h>
#include <string.h>

#include "base/plumb-memory.h"
#include "base/plumb-parallel.h"
#include "stats/plumb-blocks.h"
#include "stats/plumb-design.h"
#include "stats/plumb-sums.h"

#define SIDE PLUMB_TILE_SIDE
#define CHUNK_ROWS 320

/* The blocks of a tile are the mean of those of this many of its pairs. */
#define N_CUT_PAIRS 8

/* Within this many rows of a block's start, all pairs of a strip move their rows together. */
#define NEAR_ROWS 32

/* Sums that stay in registers while rows are added to them. A loop that the compiler vectorises
 * keeps them in memory instead, and takes twice as long. */
#define N_LANES 4
typedef double Lanes __attribute__ ((vector_size (8 * N_LANES), aligned (8), may_alias));
typedef gint64 Mask __attribute__ ((vector_size (8 * N_LANES)));
#define KEEP(mask, lanes) ((Lanes) ((mask) & (Mask) (lanes)))

/* A side's sums over the gaps of one metric of the other side. The padding keeps those of
 * successive metrics out of each other's places in the cache. */
typedef struct
{
  double count[PLUMB_N_FOLDS][SIDE], sum[PLUMB_N_FOLDS][SIDE], squares[PLUMB_N_FOLDS][SIDE];
  double padding[8];
} Lost;

typedef struct
{
  guint n_metrics;
  gboolean has_gaps;
  PlumbDesignColumn metrics[SIDE];
  double scales[SIDE];
  Lost own; /* Over all rows. */

  double values[SIDE * CHUNK_ROWS]; /* A chunk of rows, standardised, with 0 for a gap. */
  guint8 is_gap[SIDE * CHUNK_ROWS];
  Lost lost[SIDE];
} Panel;

struct _PlumbTileSums
{
  const PlumbTable *table;
  const PlumbMonitor *monitor;
  gsize starts[PLUMB_N_FOLDS + 1];
  Panel a, b;
  double by_row[CHUNK_ROWS][SIDE + 8]; /* One panel's chunk, transposed, with NaN for a gap. */
  double near[PLUMB_N_FOLDS][2 * NEAR_ROWS][SIDE]; /* Of the columns, around each start. */
  double products[PLUMB_N_FOLDS][SIDE * SIDE];
};

static void
start_panel (Panel *panel, const PlumbTable *table, const PlumbTileSide *side)
{
  panel->n_metrics = side->n_metrics;
  panel->has_gaps = FALSE;
  memset (&panel->own, 0, sizeof panel->own);

  for (guint i = 0; i < side->n_metrics; i++)
    {
      const PlumbMetric *metric = &table->metrics[side->metrics[i]];

      panel->metrics[i] = (PlumbDesignColumn){ metric->values, metric->mean, metric->deviation };
      panel->scales[i] = 1 / metric->deviation;
      panel->has_gaps |= metric->n_gaps > 0;
    }
}

static void
choose_blocks (PlumbTileSums *self)
{
  const Panel *a = &self->a, *b = &self->b;
  gsize totals[PLUMB_N_FOLDS] = { 0 };

  for (guint pair = 0; pair < N_CUT_PAIRS; pair++)
    {
      const PlumbDesign design = { 2,
                                   { a->metrics[pair * a->n_metrics / N_CUT_PAIRS],
                                     b->metrics[pair * b->n_metrics / N_CUT_PAIRS] },
                                   self->table->n_rows,
                                   a->has_gaps || b->has_gaps };

      plumb_design_cut (&design, PLUMB_N_FOLDS, self->starts);
      for (guint block = 0; block < PLUMB_N_FOLDS; block++)
        totals[block] += self->starts[block];
    }

  for (guint block = 0; block < PLUMB_N_FOLDS; block++)
    self->starts[block] = totals[block] / N_CUT_PAIRS;
  self->starts[PLUMB_N_FOLDS] = self->table->n_rows;
}

PLUMB_VECTORISED static void
fill_panel (Panel *panel, guint block, gsize first_row, gsize n_rows)
{
  for (gsize i = 0; i < panel->n_metrics; i++)
    {
      const double *source = panel->metrics[i].values + first_row;
      const double mean = panel->metrics[i].mean, scale = panel->scales[i];
      double *values = panel->values + i * n_rows;
      guint8 *is_gap = panel->is_gap + i * n_rows;
      double count = 0, sum = 0, squares = 0;

#pragma omp simd reduction(+ : count, sum, squares)
      for (gsize row = 0; row < n_rows; row++)
        {
          const double value = (source[row] - mean) * scale, known = isnan (value) ? 0 : value;

          values[row] = known;
          count += isnan (value) ? 0.0 : 1.0;
          sum += known;
          squares += known * known;
        }

      panel->own.count[block][i] += count;
      panel->own.sum[block][i] += sum;
      panel->own.squares[block][i] += squares;
      if (!panel->has_gaps)
        continue;

#pragma omp simd
      for (gsize row = 0; row < n_rows; row++)
        is_gap[row] = isnan (source[row]) != 0;
    }
}

static void
transpose (PlumbTileSums *self, const Panel *panel, gsize n_rows)
{
  const guint8 *gap = panel->is_gap, *end = gap + panel->n_metrics * n_rows;

  cblas_domatcopy (CblasRowMajor, CblasTrans, panel->n_metrics, n_rows, 1, panel->values, n_rows,
                   self->by_row[0], G_N_ELEMENTS (self->by_row[0]));

  for (; panel->has_gaps && (gap = memchr (gap, TRUE, end - gap)) != NULL; gap++)
    self->by_row[(guint) (gap - panel->is_gap) % n_rows][(guint) (gap - panel->is_gap) / n_rows] =
        NAN;
}

/* Adds up @panel's values in the rows of this chunk in which a metric of @other has a gap. The
 * first chunk of a block starts the sums afresh. */
PLUMB_VECTORISED static void
add_lost (PlumbTileSums *self,
          Panel *panel,
          const Panel *other,
          guint block,
          gsize n_rows,
          gboolean goes_on)
{
  const Lanes zeros = { 0 }, ones = zeros + 1;

  if (n_rows > 0)
    transpose (self, panel, n_rows);

  for (gsize j = 0; j < other->n_metrics; j++)
    {
      const guint8 *first = other->is_gap + j * n_rows, *end = first + n_rows;
      Lanes *counts = (Lanes *) panel->lost[j].count[block];
      Lanes *sums = (Lanes *) panel->lost[j].sum[block];
      Lanes *squares = (Lanes *) panel->lost[j].squares[block];
      const Lanes *rows[CHUNK_ROWS];
      gsize n_gaps = 0;

      for (const guint8 *gap = first; (gap = memchr (gap, TRUE, end - gap)) != NULL; gap++)
        rows[n_gaps++] = (const Lanes *) self->by_row[gap - first];

      for (gsize i = 0; i * N_LANES < panel->n_metrics; i++)
        {
          Lanes count = goes_on ? counts[i] : zeros, sum = goes_on ? sums[i] : zeros;
          Lanes square = goes_on ? squares[i] : zeros;

          for (gsize gap = 0; gap < n_gaps; gap++)
            {
              const Mask is_known = rows[gap][i] >= -INFINITY;
              const Lanes known = KEEP (is_known, rows[gap][i]);

              count += KEEP (is_known, ones);
              sum += known;
              square += known * known;
            }

          counts[i] = count;
          sums[i] = sum;
          squares[i] = square;
        }
    }
}

static void
add_chunk (PlumbTileSums *self, guint block, gsize first_row, gsize n_rows)
{
  const gboolean goes_on = first_row > self->starts[block];
  Panel *a = &self->a, *b = &self->b;

  fill_panel (a, block, first_row, n_rows);
  fill_panel (b, block, first_row, n_rows);

  cblas_dgemm (CblasRowMajor, CblasNoTrans, CblasTrans, a->n_metrics, b->n_metrics, n_rows, 1,
               a->values, n_rows, b->values, n_rows, goes_on, self->products[block], SIDE);

  if (b->has_gaps)
    add_lost (self, a, b, block, n_rows, goes_on);
  if (a->has_gaps)
    add_lost (self, b, a, block, n_rows, goes_on);
}

static void
clear_block (PlumbTileSums *self, guint block)
{
  memset (self->products[block], 0, sizeof self->products[block]);
  if (self->b.has_gaps)
    add_lost (self, &self->a, &self->b, block, 0, FALSE);
  if (self->a.has_gaps)
    add_lost (self, &self->b, &self->a, block, 0, FALSE);
}

/* NaN outside the table. */
static inline double
standardise (const PlumbTileSums *self, const Panel *panel, gsize i, gsize row)
{
  const PlumbDesignColumn *metric = &panel->metrics[i];

  return row < self->table->n_rows ? (metric->values[row] - metric->mean) * panel->scales[i] : NAN;
}

static void
gather_near_rows (PlumbTileSums *self)
{
  for (guint block = 1; block < PLUMB_N_FOLDS; block++)
    for (gsize j = 0; j < self->b.n_metrics; j++)
      for (gsize i = 0; i < G_N_ELEMENTS (self->near[block]); i++)
        self->near[block][i][j] =
            standardise (self, &self->b, j, self->starts[block] + i - NEAR_ROWS);
}

PlumbTileSums *
plumb_tile_sums_new (const PlumbTable *table, const PlumbMonitor *monitor)
{
  /* What is lost to gaps takes most of the space, and stays untouched without them. */
  PlumbTileSums *self = plumb_alloc_large (1, sizeof *self);

  self->table = table;
  self->monitor = monitor;

  return self;
}

void
plumb_tile_sums_free (PlumbTileSums *self)
{
  g_free (self);
}

gboolean
plumb_tile_sums_measure (PlumbTileSums *self,
                         const PlumbTileSide *rows,
                         const PlumbTileSide *columns)
{
  start_panel (&self->a, self->table, rows);
  start_panel (&self->b, self->table, columns);
  choose_blocks (self);

  if (self->a.has_gaps || self->b.has_gaps)
    gather_near_rows (self);

  for (guint block = 0; block < PLUMB_N_FOLDS; block++)
    {
      const gsize end = self->starts[block + 1];

      if (self->starts[block] == end)
        clear_block (self, block);

      for (gsize row = self->starts[block]; row < end; row += CHUNK_ROWS)
        {
          if (plumb_monitor_is_cancelled (self->monitor))
            return FALSE;

          add_chunk (self, block, row, MIN (CHUNK_ROWS, end - row));
        }
    }

  return TRUE;
}

PLUMB_VECTORISED void
plumb_tile_sums_get (const PlumbTileSums *self, guint i, PlumbStripSums *blocks)
{
  static const Lost nothing;
  const Panel *a = &self->a, *b = &self->b;
  const Lost *lost = a->has_gaps ? &b->lost[i] : &nothing;
  const gsize n = b->n_metrics;

  for (gsize block = 0; block < PLUMB_N_FOLDS; block++)
    {
      PlumbStripSums *sums = &blocks[block];
      const double x = a->own.sum[block][i], xx = a->own.squares[block][i];
      const double *products = &self->products[block][(gsize) i * SIDE];

#pragma omp simd
      for (gsize j = 0; j < n; j++)
        {
          sums->count[j] = b->own.count[block][j] - lost->count[block][j];
          sums->x[j] = x;
          sums->y[j] = b->own.sum[block][j] - lost->sum[block][j];
          sums->xx[j] = xx;
          sums->xy[j] = products[j];
          sums->yy[j] = b->own.squares[block][j] - lost->squares[block][j];
        }

      for (gsize j = 0; b->has_gaps && j < n; j++)
        {
          sums->x[j] -= a->lost[j].sum[block][i];
          sums->xx[j] -= a->lost[j].squares[block][i];
        }
    }
}

/* A block's start moves, for each pair, over the complete rows that the block before it lacks, or
 * back over those that it has too many. */
typedef struct
{
  double n_lacking[SIDE];
  PlumbStripSums moved; /* Into the block before; negative if out of it. */
} Move;

/* Moves over one row in the direction of @sign. Returns whether a pair must go further. */
G_ALWAYS_INLINE static inline gboolean
move_over_row (Move *move, double sign, double x, const double *ys, gsize n)
{
  PlumbStripSums *moved = &move->moved;
  double n_left = 0;

#pragma omp simd reduction(+ : n_left)
  for (gsize j = 0; j < n; j++)
    {
      const double n_wanted = sign * (move->n_lacking[j] - moved->count[j]);
      const double y = isnan (ys[j]) ? 0 : ys[j];
      const double weight = (n_wanted > 0) & !isnan (ys[j]) ? sign : 0;

      moved->count[j] += weight;
      moved->x[j] += weight * x;
      moved->y[j] += weight * y;
      moved->xx[j] += weight * x * x;
      moved->xy[j] += weight * y * x;
      moved->yy[j] += weight * y * y;
      n_left += n_wanted > sign * weight ? 1.0 : 0.0;
    }

  return n_left > 0;
}

/* Finishes the move of one pair, beyond the near rows. */
static void
move_far (const PlumbTileSums *self, guint block, guint i, guint j, Move *move)
{
  const PlumbDesignColumn *a = &self->a.metrics[i], *b = &self->b.metrics[j];
  const double x_scale = self->a.scales[i], y_scale = self->b.scales[j];
  const double sign = move->n_lacking[j] > 0 ? 1 : -1;
  PlumbStripSums *moved = &move->moved;
  gsize first = self->starts[block] - NEAR_ROWS, end = self->starts[block] + NEAR_ROWS;

  while (moved->count[j] != move->n_lacking[j])
    {
      const gsize n_rows = fabs (move->n_lacking[j] - moved->count[j]);
      const gsize row = sign > 0 ? end : first - n_rows;
      const PlumbPairSums sums =
          plumb_sum_pairs (a->values + row, b->values + row, n_rows, a->mean, b->mean);

      first -= n_rows;
      end += n_rows;
      moved->count[j] += sign * sums.count;
      moved->x[j] += sign * sums.x * x_scale;
      moved->y[j] += sign * sums.y * y_scale;
      moved->xx[j] += sign * sums.xx * x_scale * x_scale;
      moved->xy[j] += sign * sums.xy * x_scale * y_scale;
      moved->yy[j] += sign * sums.yy * y_scale * y_scale;
    }
}

PLUMB_VECTORISED static void
move_start (const PlumbTileSums *self, guint block, guint i, Move *move)
{
  const gsize n = self->b.n_metrics;

  for (int sign = -1; sign <= 1; sign += 2)
    {
      gboolean goes_on = TRUE;

      for (gssize distance = 0; distance < NEAR_ROWS && goes_on; distance++)
        {
          const gssize offset = sign > 0 ? distance : -1 - distance;
          const double x = standardise (self, &self->a, i, self->starts[block] + offset);

          if (!isnan (x))
            goes_on = move_over_row (move, sign, x, self->near[block][NEAR_ROWS + offset], n);
        }

      for (guint j = 0; j < n && goes_on; j++)
        if (sign * move->n_lacking[j] > 0)
          move_far (self, block, i, j, move);
    }
}

PLUMB_VECTORISED void
plumb_strip_sums_add (PlumbStripSums *self, const PlumbStripSums *other, double weight, gsize n)
{
#pragma omp simd
  for (gsize j = 0; j < n; j++)
    {
      self->count[j] += weight * other->count[j];
      self->x[j] += weight * other->x[j];
      self->y[j] += weight * other->y[j];
      self->xx[j] += weight * other->xx[j];
      self->xy[j] += weight * other->xy[j];
      self->yy[j] += weight * other->yy[j];
    }
}

void
plumb_tile_sums_even_out (const PlumbTileSums *self,
                          guint i,
                          const guint *n_complete,
                          PlumbStripSums *blocks)
{
  const gsize n = self->b.n_metrics;

  for (guint block = 1; block < PLUMB_N_FOLDS && (self->a.has_gaps || self->b.has_gaps); block++)
    {
      Move move = { 0 };

      for (gsize j = 0; j < n; j++)
        if (n_complete[j] > 0)
          move.n_lacking[j] =
              (guint) (plumb_block_start (block, PLUMB_N_FOLDS, n_complete[j])
                       - plumb_block_start (block - 1, PLUMB_N_FOLDS, n_complete[j]))
              - blocks[block - 1].count[j];

      move_start (self, block, i, &move);
      plumb_strip_sums_add (&blocks[block - 1], &move.moved, 1, n);
      plumb_strip_sums_add (&blocks[block], &move.moved, -1, n);
    }
}
