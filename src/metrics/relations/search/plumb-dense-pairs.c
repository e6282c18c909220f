/* SPDX-License-Identifier: GPL-3.0-or-later */

/* The test of plumb-verify.c, in closed form for one input, on a whole tile of pairs at once. Given
 * the sums of the blocks, it takes O(blocks) time a pair, without a branch. */

#include "config.h"

#include "metrics/relations/search/plumb-dense-pairs.h"

#include <math.h>

#include "base/plumb-parallel.h"
#include "metrics/relations/search/plumb-tile-sums.h"

#define SIDE PLUMB_TILE_SIDE

/* The sums come from subtractions, so a smaller share of a metric's variation is rounding. */
#define ROUNDING_SHARE 1e-13

struct _PlumbDensePairs
{
  const PlumbVerifier *verifier;
  PlumbTileSums *sums;
  double *chance_limits; /* By the number of complete rows; NaN until needed. */

  /* These are for one metric of the tile's rows, with each of its columns. */
  PlumbStripSums blocks[PLUMB_N_FOLDS], whole;
  double x_responds[SIDE]; /* Positive if so. */
  double shares[SIDE];     /* That the whole fit leaves. */
  double errors[SIDE];     /* Of cross-validation, as a share; infinite if a fit fails. */
};

PLUMB_VECTORISED static void
fit_whole (PlumbDensePairs *self, gsize n)
{
  PlumbStripSums *whole = &self->whole;

  *whole = self->blocks[0];
  for (guint block = 1; block < PLUMB_N_FOLDS; block++)
    plumb_strip_sums_add (whole, &self->blocks[block], 1, n);

#pragma omp simd
  for (gsize j = 0; j < n; j++)
    {
      const double x_mean = whole->x[j] / whole->count[j], y_mean = whole->y[j] / whole->count[j];
      const double xx = whole->xx[j] - whole->x[j] * x_mean;
      const double yy = whole->yy[j] - whole->y[j] * y_mean;
      const double xy = whole->xy[j] - whole->x[j] * y_mean;
      const double share = 1 - xy * xy / (xx * yy);

      self->shares[j] = MAX (share, 0);
    }
}

PLUMB_VECTORISED static void
cross_validate (PlumbDensePairs *self, gsize n)
{
  const PlumbStripSums *whole = &self->whole;
  const double min_explained = 1 - self->verifier->max_residual_share;
  const double rounding = ROUNDING_SHARE * self->verifier->table->n_rows;

  memset (self->errors, 0, sizeof self->errors);
  for (const PlumbStripSums *out = self->blocks; out < self->blocks + PLUMB_N_FOLDS; out++)
    {
#pragma omp simd
      for (gsize j = 0; j < n; j++)
        {
          const double count = whole->count[j] - out->count[j];
          const double x = whole->x[j] - out->x[j], y = whole->y[j] - out->y[j];
          const double x_mean = x / count, y_mean = y / count;
          const double xx = whole->xx[j] - out->xx[j] - x * x_mean;
          const double yy = whole->yy[j] - out->yy[j] - y * y_mean;
          const double xy = whole->xy[j] - out->xy[j] - x * y_mean;

          /* The block that is left out, about the means of the others. */
          const double x_out = out->x[j] - out->count[j] * x_mean;
          const double y_out = out->y[j] - out->count[j] * y_mean;
          const double xx_out = out->xx[j] - x_mean * (out->x[j] + x_out);
          const double yy_out = out->yy[j] - y_mean * (out->y[j] + y_out);
          const double xy_out = out->xy[j] - x_mean * out->y[j] - x_out * y_mean;

          const gboolean x_responds = self->x_responds[j] > 0;
          const double slope = xy / (x_responds ? yy : xx);
          const double error = (x_responds ? xx_out : yy_out)
                               + slope * (slope * (x_responds ? yy_out : xx_out) - 2 * xy_out);
          const gboolean fits = (count >= 2 + PLUMB_MIN_SPARE_ROWS)
                                & (xx > rounding + PLUMB_MIN_OWN_SHARE * x * x_mean)
                                & (yy > rounding + PLUMB_MIN_OWN_SHARE * y * y_mean)
                                & (xy * xy > min_explained * xx * yy);

          self->errors[j] += fits ? error : INFINITY;
        }
    }

#pragma omp simd
  for (gsize j = 0; j < n; j++)
    {
      const double xx = whole->xx[j] - whole->x[j] * whole->x[j] / whole->count[j];
      const double yy = whole->yy[j] - whole->y[j] * whole->y[j] / whole->count[j];

      self->errors[j] /= fabs (self->x_responds[j] > 0 ? xx : yy);
    }
}

static inline double
get_chance_limit (PlumbDensePairs *self, guint n_rows)
{
  if (isnan (self->chance_limits[n_rows]))
    self->chance_limits[n_rows] = plumb_verifier_get_chance_limit (self->verifier, n_rows);

  return self->chance_limits[n_rows];
}

PlumbDensePairs *
plumb_dense_pairs_new (const PlumbVerifier *verifier, const PlumbMonitor *monitor)
{
  PlumbDensePairs *self = g_new0 (PlumbDensePairs, 1);

  self->verifier = verifier;
  self->sums = plumb_tile_sums_new (verifier->table, monitor);
  self->chance_limits = g_new (double, verifier->table->n_rows + 1);
  for (guint n_rows = 0; n_rows <= verifier->table->n_rows; n_rows++)
    self->chance_limits[n_rows] = NAN;

  return self;
}

void
plumb_dense_pairs_free (PlumbDensePairs *self)
{
  plumb_tile_sums_free (self->sums);
  g_free (self->chance_limits);
  g_free (self);
}

guint
plumb_dense_pairs_verify (PlumbDensePairs *self,
                          const PlumbTileSide *rows,
                          const PlumbTileSide *columns,
                          PlumbPairEdge *edges)
{
  const PlumbVerifier *verifier = self->verifier;
  const PlumbTable *table = verifier->table;
  const double max_share = verifier->max_residual_share;
  const guint n = columns->n_metrics;
  double deviations[SIDE], limits[SIDE];
  guint n_edges = 0;

  if (!plumb_tile_sums_measure (self->sums, rows, columns))
    return 0;

  for (guint j = 0; j < n; j++)
    {
      deviations[j] = table->metrics[columns->metrics[j]].deviation;
      limits[j] = plumb_verifier_get_max_share (verifier, columns->metrics[j]);
    }

  for (guint i = 0; i < rows->n_metrics; i++)
    {
      const guint a = rows->metrics[i], first = rows == columns ? i + 1 : 0;
      const double limit = plumb_verifier_get_max_share (verifier, a);
      guint n_complete[SIDE] = { 0 };

      plumb_tile_sums_get (self->sums, i, self->blocks);
      fit_whole (self, n);

      for (guint j = first; j < n; j++)
        {
          const double lead = table->metrics[a].deviation - deviations[j];

          self->x_responds[j] = lead != 0 ? lead : (double) a - columns->metrics[j];
          n_complete[j] = self->shares[j] < max_share ? self->whole.count[j] : 0;
        }

      plumb_tile_sums_even_out (self->sums, i, n_complete, self->blocks);
      cross_validate (self, n);

      for (guint j = first; j < n; j++)
        if (self->errors[j] < max_share
            && self->shares[j] < (self->x_responds[j] > 0 ? limit : limits[j])
            && self->shares[j] < get_chance_limit (self, self->whole.count[j]))
          edges[n_edges++] =
              (PlumbPairEdge){ MIN (a, columns->metrics[j]), MAX (a, columns->metrics[j]),
                               1 - sqrt (self->shares[j]) };
    }

  return n_edges;
}
