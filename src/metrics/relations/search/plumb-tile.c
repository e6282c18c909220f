/* SPDX-License-Identifier: GPL-3.0-or-later */

/* With gaps set to zero, every sum that a correlation needs is a matrix product: of the values,
 * their squares, and masks that are 1 where there is a value. A side without gaps has a single mask
 * for all its metrics, and where neither has any, the first product is the answer.
 *
 * A line fits a sample of the rows at least as closely as it must fit all. So what a fit leaves of
 * a metric in the sample, as a share of all that metric's variation, is at most 1 − r². */

#include "config.h"

#include "metrics/relations/search/plumb-tile.h"

#include <cblas.h>
#include <math.h>

#include "base/plumb-parallel.h"

#define SIDE PLUMB_TILE_SIDE
#define CHUNK_ROWS 512
#define MIN_COMMON_ROWS 3

/* Single precision cannot tell a smaller share of a sum of squares from none. */
#define MIN_VARIATION_SHARE 1e-4f

typedef struct
{
  guint n_metrics;
  guint n_masks;
  float values[SIDE * CHUNK_ROWS];
  float squares[SIDE * CHUNK_ROWS];
  float masks[SIDE * CHUNK_ROWS];
} Panel;

struct _PlumbTile
{
  const PlumbTable *table;
  const PlumbMonitor *monitor;
  Panel a, b;
  float products[SIDE * SIDE], counts[SIDE * SIDE];
  float a_sums[SIDE * SIDE], a_squares[SIDE * SIDE];
  float b_sums[SIDE * SIDE], b_squares[SIDE * SIDE];
};

static gboolean
has_gaps (const PlumbTable *table, const PlumbTileSide *side)
{
  for (guint i = 0; i < side->n_metrics; i++)
    if (table->metrics[side->metrics[i]].n_gaps > 0)
      return TRUE;

  return FALSE;
}

PLUMB_VECTORISED static void
fill_panel (Panel *panel,
            const PlumbTable *table,
            const PlumbTileSide *side,
            gsize first_row,
            gsize n_rows,
            gsize stride,
            gboolean needs_sums)
{
  panel->n_metrics = side->n_metrics;
  panel->n_masks = has_gaps (table, side) ? side->n_metrics : 1;

  for (gsize i = 0; i < side->n_metrics; i++)
    {
      const PlumbMetric *metric = &table->metrics[side->metrics[i]];
      const double *source = metric->values + first_row * stride;
      float *values = panel->values + i * n_rows;
      float *mask = panel->masks + (i % panel->n_masks) * n_rows;
      double mean = metric->mean, scale = 1 / (metric->deviation * sqrt (table->n_rows));

      if (stride == 1)
        {
#pragma omp simd
          for (gsize row = 0; row < n_rows; row++)
            values[row] = (source[row] - mean) * scale;
        }
      else
        {
          for (gsize row = 0; row < n_rows; row++)
            values[row] = (source[row * stride] - mean) * scale;
        }

      if (!needs_sums)
        continue;

#pragma omp simd
      for (gsize row = 0; row < n_rows; row++)
        {
          mask[row] = isnan (values[row]) ? 0 : 1;
          values[row] = isnan (values[row]) ? 0 : values[row];
          panel->squares[i * n_rows + row] = values[row] * values[row];
        }
    }
}

static void
multiply (const float *a,
          guint n_a,
          const float *b,
          guint n_b,
          guint n_rows,
          gboolean adds,
          float *result)
{
  cblas_sgemm (CblasRowMajor, CblasNoTrans, CblasTrans, n_a, n_b, n_rows, 1, a, n_rows, b, n_rows,
               adds ? 1 : 0, result, SIDE);
}

/* Turns the sums of products into correlations or, for a sample, into bounds on them. The bounds
 * rely on each metric being scaled to a sum of squares of 1. */
PLUMB_VECTORISED static void
normalise (PlumbTile *self, gboolean is_sample)
{
  const gsize b_has_masks = self->b.n_masks > 1;

  for (gsize i = 0; i < self->a.n_metrics; i++)
    {
      const gsize row = i * SIDE, mask_row = (i % self->a.n_masks) * SIDE;

#pragma omp simd
      for (gsize j = 0; j < self->b.n_metrics; j++)
        {
          float count = self->counts[mask_row + j * b_has_masks];
          float a_sum = self->a_sums[row + j * b_has_masks],
                a_squares = self->a_squares[row + j * b_has_masks];
          float b_sum = self->b_sums[mask_row + j], b_squares = self->b_squares[mask_row + j];
          float a_variation = a_squares - a_sum * a_sum / count;
          float b_variation = b_squares - b_sum * b_sum / count;
          float correlation =
              (self->products[row + j] - a_sum * b_sum / count) / sqrtf (a_variation * b_variation);
          gboolean is_defined = (count >= MIN_COMMON_ROWS)
                                & (a_variation > MIN_VARIATION_SHARE * a_squares)
                                & (b_variation > MIN_VARIATION_SHARE * b_squares);
          float left = (1 - correlation * correlation) * MAX (a_variation, b_variation);
          float bound = sqrtf (fabsf (1 - left));

          self->products[row + j] =
              is_defined ? (is_sample ? bound : correlation) : (is_sample ? 1.0f : 0.0f);
        }
    }
}

static void
add_up (PlumbTile *self,
        const PlumbTileSide *rows,
        const PlumbTileSide *columns,
        guint stride,
        gboolean needs_sums)
{
  const Panel *a = &self->a, *b = &self->b;
  const guint n_sampled = self->table->n_rows / stride;

  for (guint first = 0; first < n_sampled; first += CHUNK_ROWS)
    {
      guint n_rows = MIN (CHUNK_ROWS, n_sampled - first);
      gboolean adds = first > 0;

      if (adds && plumb_monitor_is_cancelled (self->monitor))
        return;

      fill_panel (&self->a, self->table, rows, first, n_rows, stride, needs_sums);
      fill_panel (&self->b, self->table, columns, first, n_rows, stride, needs_sums);

      multiply (a->values, a->n_metrics, b->values, b->n_metrics, n_rows, adds, self->products);
      if (!needs_sums)
        continue;

      multiply (a->masks, a->n_masks, b->masks, b->n_masks, n_rows, adds, self->counts);
      multiply (a->values, a->n_metrics, b->masks, b->n_masks, n_rows, adds, self->a_sums);
      multiply (a->squares, a->n_metrics, b->masks, b->n_masks, n_rows, adds, self->a_squares);
      multiply (a->masks, a->n_masks, b->values, b->n_metrics, n_rows, adds, self->b_sums);
      multiply (a->masks, a->n_masks, b->squares, b->n_metrics, n_rows, adds, self->b_squares);
    }
}

PlumbTile *
plumb_tile_new (const PlumbTable *table, const PlumbMonitor *monitor)
{
  PlumbTile *self = g_new (PlumbTile, 1);

  self->table = table;
  self->monitor = monitor;

  return self;
}

void
plumb_tile_free (PlumbTile *self)
{
  g_free (self);
}

const float *
plumb_tile_correlate (PlumbTile *self, const PlumbTileSide *rows, const PlumbTileSide *columns)
{
  const gboolean needs_sums = has_gaps (self->table, rows) || has_gaps (self->table, columns);

  add_up (self, rows, columns, 1, needs_sums);
  if (needs_sums)
    normalise (self, FALSE);

  return self->products;
}

const float *
plumb_tile_bound (PlumbTile *self,
                  const PlumbTileSide *rows,
                  const PlumbTileSide *columns,
                  guint stride)
{
  add_up (self, rows, columns, stride, TRUE);
  normalise (self, TRUE);

  return self->products;
}
