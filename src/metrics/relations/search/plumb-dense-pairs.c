/* SPDX-License-Identifier: GPL-3.0-or-later */

/* The test of plumb-verify.c, in closed form for one input, on a whole tile of pairs at once.
 *
 * If metrics have their gaps in the same rows, each one's own sums serve all its pairs. A pair then
 * needs only its sum of products in each block, and for a tile those make one matrix product. That
 * takes O(rows) time a pair, and the test itself O(blocks), without a branch. */

#include "config.h"

#include "metrics/relations/search/plumb-dense-pairs.h"

#include <cblas.h>
#include <math.h>
#include <string.h>

#include "base/plumb-parallel.h"
#include "stats/plumb-blocks.h"
#include "stats/plumb-least-squares.h"

#define SIDE PLUMB_TILE_SIDE
#define CHUNK_ROWS 512

/* Fit i leaves out block i, and the last one none. */
#define WHOLE PLUMB_N_FOLDS
#define N_FITS (PLUMB_N_FOLDS + 1)

/* One side's metrics, standardised. */
typedef struct
{
  double values[SIDE * CHUNK_ROWS];
  double sums[N_FITS][SIDE], squares[N_FITS][SIDE]; /* In the block left out. */
  double means[N_FITS][SIDE], variations[N_FITS][SIDE];
  double left_out_variations[N_FITS][SIDE]; /* About the fit's mean. */
  double limits[SIDE]; /* The share that it may leave as a response; NaN if it has no fit. */
  double deviations[SIDE], numbers[SIDE]; /* These decide which member responds. */
} Panel;

struct _PlumbDensePairs
{
  const PlumbVerifier *verifier;
  const PlumbMonitor *monitor;
  Panel a, b;
  guint n_rows;
  double counts[N_FITS]; /* Of the rows left out. */
  double products[PLUMB_N_FOLDS][SIDE * SIDE];
};

static gboolean
start_panel (Panel *panel, const PlumbTable *table, const PlumbTileSide *side, guint n_gaps)
{
  memset (panel->sums, 0, sizeof panel->sums);
  memset (panel->squares, 0, sizeof panel->squares);

  for (guint i = 0; i < side->n_metrics; i++)
    if (table->metrics[side->metrics[i]].n_gaps != n_gaps)
      return FALSE;

  return TRUE;
}

/* Fails if a metric has a gap in one of @rows. */
PLUMB_VECTORISED static gboolean
add_to_panel (Panel *panel,
              const PlumbTable *table,
              const PlumbTileSide *side,
              guint block,
              const guint *rows,
              gsize n_rows)
{
  const gboolean are_consecutive = rows[n_rows - 1] - rows[0] == n_rows - 1;

  for (gsize i = 0; i < side->n_metrics; i++)
    {
      const PlumbMetric *metric = &table->metrics[side->metrics[i]];
      double *values = panel->values + i * n_rows;
      const double *source = are_consecutive ? metric->values + rows[0] : values;
      double mean = metric->mean, scale = 1 / metric->deviation, sum = 0, squares = 0;

      for (gsize row = 0; !are_consecutive && row < n_rows; row++)
        values[row] = metric->values[rows[row]];

#pragma omp simd reduction(+ : sum, squares)
      for (gsize row = 0; row < n_rows; row++)
        {
          values[row] = (source[row] - mean) * scale;
          sum += values[row];
          squares += values[row] * values[row];
        }

      if (isnan (sum))
        return FALSE;

      panel->sums[block][i] += sum;
      panel->squares[block][i] += squares;
    }

  return TRUE;
}

static void
finish_panel (const PlumbDensePairs *self, Panel *panel, const PlumbTileSide *side)
{
  for (guint i = 0; i < side->n_metrics; i++)
    {
      panel->limits[i] =
          plumb_verifier_get_pair_limit (self->verifier, side->metrics[i], self->n_rows);
      panel->deviations[i] = self->verifier->table->metrics[side->metrics[i]].deviation;
      panel->numbers[i] = side->metrics[i];

      for (guint fit = 0; fit < N_FITS; fit++)
        {
          double count = self->n_rows - self->counts[fit], sum = 0, squares = 0, mean;

          for (guint block = 0; block < PLUMB_N_FOLDS; block++)
            {
              sum += block != fit ? panel->sums[block][i] : 0;
              squares += block != fit ? panel->squares[block][i] : 0;
            }

          panel->means[fit][i] = mean = sum / count;
          panel->variations[fit][i] = squares - sum * mean;
          panel->left_out_variations[fit][i] =
              panel->squares[fit][i] - mean * (2 * panel->sums[fit][i] - self->counts[fit] * mean);

          if (count < 2 + PLUMB_MIN_SPARE_ROWS
              || !(panel->variations[fit][i] > PLUMB_MIN_OWN_SHARE * squares))
            panel->limits[i] = NAN;
        }
    }
}

static gboolean
measure (PlumbDensePairs *self, const PlumbTileSide *rows, const PlumbTileSide *columns)
{
  const PlumbTable *table = self->verifier->table;
  const PlumbMetric *first_metric = &table->metrics[rows->metrics[0]];
  g_autofree guint *complete_rows = g_new (guint, table->n_rows);

  if (!start_panel (&self->a, table, rows, first_metric->n_gaps)
      || !start_panel (&self->b, table, columns, first_metric->n_gaps))
    return FALSE;

  self->n_rows = 0;
  for (guint row = 0; row < table->n_rows; row++)
    if (!isnan (first_metric->values[row]))
      complete_rows[self->n_rows++] = row;

  for (guint block = 0; block < PLUMB_N_FOLDS; block++)
    {
      guint start = plumb_block_start (block, PLUMB_N_FOLDS, self->n_rows);
      guint end = plumb_block_start (block + 1, PLUMB_N_FOLDS, self->n_rows);

      self->counts[block] = end - start;
      for (guint first = start; first < end; first += CHUNK_ROWS)
        {
          guint n_rows = MIN (CHUNK_ROWS, end - first);

          if (plumb_monitor_is_cancelled (self->monitor)
              || !add_to_panel (&self->a, table, rows, block, complete_rows + first, n_rows)
              || !add_to_panel (&self->b, table, columns, block, complete_rows + first, n_rows))
            return FALSE;

          cblas_dgemm (CblasRowMajor, CblasNoTrans, CblasTrans, rows->n_metrics, columns->n_metrics,
                       n_rows, 1, self->a.values, n_rows, self->b.values, n_rows, first > start,
                       self->products[block], SIDE);
        }
    }

  finish_panel (self, &self->a, rows);
  finish_panel (self, &self->b, columns);

  return TRUE;
}

/* The fitness of metric @i of the tile's rows with each metric of its columns, or 0 where the pair
 * does not hold. */
PLUMB_VECTORISED static void
judge_row (const PlumbDensePairs *self, gsize i, gsize n_columns, double *fitnesses)
{
  const Panel *a = &self->a, *b = &self->b;
  const double max_share = self->verifier->max_residual_share;
  double totals[SIDE] = { 0 }, errors[SIDE] = { 0 }, a_responds[SIDE];

  for (gsize block = 0; block < PLUMB_N_FOLDS; block++)
    {
#pragma omp simd
      for (gsize j = 0; j < n_columns; j++)
        totals[j] += self->products[block][i * SIDE + j];
    }

#pragma omp simd
  for (gsize j = 0; j < n_columns; j++)
    {
      double lead = a->deviations[i] - b->deviations[j], order = a->numbers[i] - b->numbers[j];

      a_responds[j] = lead != 0 ? lead : order;
    }

  for (gsize fit = 0; fit < PLUMB_N_FOLDS; fit++)
    {
      const double *products = &self->products[fit][i * SIDE];
      const double a_mean = a->means[fit][i], a_variation = a->variations[fit][i];
      const double a_left = a->left_out_variations[fit][i];
      const double a_fitted_sum = a_mean * (self->n_rows - self->counts[fit]);
      const double a_left_sum = a->sums[fit][i] - self->counts[fit] * a_mean;

#pragma omp simd
      for (gsize j = 0; j < n_columns; j++)
        {
          double b_variation = b->variations[fit][j], b_left = b->left_out_variations[fit][j];
          double both = totals[j] - products[j] - a_fitted_sum * b->means[fit][j];
          double both_left = products[j] - a_mean * b->sums[fit][j] - a_left_sum * b->means[fit][j];
          double slope = both / (a_responds[j] > 0 ? b_variation : a_variation);
          double error = (a_responds[j] > 0 ? a_left : b_left)
                         + slope * (slope * (a_responds[j] > 0 ? b_left : a_left) - 2 * both_left);

          errors[j] += both * both > (1 - max_share) * a_variation * b_variation ? error : INFINITY;
        }
    }

#pragma omp simd
  for (gsize j = 0; j < n_columns; j++)
    {
      double a_variation = a->variations[WHOLE][i], b_variation = b->variations[WHOLE][j];
      double a_limit = a->limits[i], b_limit = b->limits[j];
      double both = totals[j] - self->n_rows * a->means[WHOLE][i] * b->means[WHOLE][j];
      double share = 1 - both * both / (a_variation * b_variation);
      double limit = isnan (a_limit + b_limit) ? -1 : a_responds[j] > 0 ? a_limit : b_limit;
      double allowed = max_share * (a_responds[j] > 0 ? a_variation : b_variation);

      share = MAX (share, 0);
      fitnesses[j] = (share < limit) & (errors[j] < allowed) ? 1 - sqrt (share) : 0;
    }
}

PlumbDensePairs *
plumb_dense_pairs_new (const PlumbVerifier *verifier, const PlumbMonitor *monitor)
{
  PlumbDensePairs *self = g_new0 (PlumbDensePairs, 1);

  self->verifier = verifier;
  self->monitor = monitor;

  return self;
}

void
plumb_dense_pairs_free (PlumbDensePairs *self)
{
  g_free (self);
}

gboolean
plumb_dense_pairs_verify (PlumbDensePairs *self,
                          const PlumbTileSide *rows,
                          const PlumbTileSide *columns,
                          PlumbPairEdge *edges,
                          guint *n_edges)
{
  PlumbPairEdge *next = edges;

  if (!measure (self, rows, columns))
    return FALSE;

  for (guint i = 0; i < rows->n_metrics; i++)
    {
      const guint a = rows->metrics[i];
      double fitnesses[SIDE];

      judge_row (self, i, columns->n_metrics, fitnesses);
      for (guint j = rows == columns ? i + 1 : 0; j < columns->n_metrics; j++)
        if (fitnesses[j] > 0)
          *next++ = (PlumbPairEdge){ MIN (a, columns->metrics[j]), MAX (a, columns->metrics[j]),
                                     fitnesses[j] };
    }

  *n_edges = next - edges;

  return TRUE;
}
