/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Metrics share daily cycles and are smooth, so among many thousands each has hundreds that look
 * like it by chance. Their rows are therefore decorrelated, with the Cholesky factor of the rows'
 * covariance over a sample of the metrics. A cosine transform with random signs then spreads each
 * row over all coordinates, so that a spike does not end up in one (Ailon and Chazelle, STOC 2006).
 *
 * O(rows²) a column. */

#include "config.h"

#include "metrics/relations/search/plumb-whitening.h"

#include <cblas.h>
#include <glib/gi18n.h>
#include <math.h>

#include "base/plumb-memory.h"
#include "base/plumb-parallel.h"
#include "stats/plumb-cholesky.h"

#define MAX_SAMPLED_COLUMNS 4096
#define COLUMNS_PER_STRIP 512

/* Keeps the covariance positive definite in spite of rounding. */
#define MIN_NOISE_SHARE 1e-3

typedef struct
{
  const PlumbCorrelations *correlations;
  guint n_dimensions;
  const float *map;
  float *vectors;
} Whitening;

/* The lower triangle is the factor. */
static double *
factorise_covariance (const PlumbCorrelations *correlations, double noise_share)
{
  const gsize n = correlations->n_rows;
  const gsize n_sampled = MIN (correlations->n_columns, MAX_SAMPLED_COLUMNS);
  g_autofree double *sample = g_new (double, n_sampled *n);
  double *covariance = g_new0 (double, n *n);

  for (gsize i = 0; i < n_sampled; i++)
    for (gsize row = 0; row < n; row++)
      sample[i * n + row] =
          correlations->columns[i * correlations->n_columns / n_sampled * n + row];

  cblas_dsyrk (CblasRowMajor, CblasLower, CblasTrans, n, n_sampled, 1.0 / n_sampled, sample, n, 0,
               covariance, n);
  for (gsize row = 0; row < n; row++)
    covariance[row * n + row] += MAX (noise_share, MIN_NOISE_SHARE) / n;

  plumb_factorise (covariance, n);

  return covariance;
}

/* @n_dimensions × rows. Where those are more than the rows, it has several transforms. */
static float *
make_map (const PlumbCorrelations *correlations, double noise_share, gsize n_dimensions)
{
  const gsize n = correlations->n_rows;
  g_autofree double *factor = factorise_covariance (correlations, noise_share);
  g_autofree double *map = g_new (double, n_dimensions *n);
  g_autoptr (GRand) rand = g_rand_new_with_seed (0);
  float *rounded = g_new (float, n_dimensions *n);

  for (gsize first = 0; first < n_dimensions; first += n)
    for (gsize row = 0; row < n; row++)
      {
        const double sign = g_rand_boolean (rand) ? 1 : -1;

        for (gsize i = 0; i < n; i++)
          map[(first + i) * n + row] = sign * cos (G_PI * (i + 0.5) * (row + 0.5) / n);
      }

  cblas_dtrsm (CblasRowMajor, CblasRight, CblasLower, CblasNoTrans, CblasNonUnit, n_dimensions, n,
               1, factor, n, map, n);
  for (gsize i = 0; i < n_dimensions * n; i++)
    rounded[i] = map[i];

  return rounded;
}

static void
whiten_strip (gsize strip, guint worker, gpointer user_data)
{
  const Whitening *job = user_data;
  const gsize n_rows = job->correlations->n_rows, n = job->n_dimensions;
  const gsize first = strip * COLUMNS_PER_STRIP;
  const gsize n_columns = MIN (COLUMNS_PER_STRIP, job->correlations->n_columns - first);
  float *vectors = job->vectors + first * n;

  cblas_sgemm (CblasRowMajor, CblasNoTrans, CblasTrans, n_columns, n, n_rows, 1,
               job->correlations->columns + first * n_rows, n_rows, job->map, n_rows, 0, vectors,
               n);

  for (float *vector = vectors; vector < vectors + n_columns * n; vector += n)
    {
      const float squares = cblas_sdot (n, vector, 1, vector, 1);

      cblas_sscal (n, squares > 0 ? 1 / sqrtf (squares) : 0, vector, 1);
    }
}

float *
plumb_whiten (const PlumbCorrelations *correlations,
              double noise_share,
              guint min_dimensions,
              guint *n_dimensions,
              const PlumbMonitor *monitor,
              GError **error)
{
  const guint n_rows = correlations->n_rows, n = (min_dimensions + n_rows - 1) / n_rows * n_rows;
  g_autofree float *map = make_map (correlations, noise_share, n);
  g_autofree float *vectors =
      plumb_alloc_large ((gsize) correlations->n_columns * n, sizeof (float));

  *n_dimensions = n;

  return plumb_parallel_for ((correlations->n_columns + COLUMNS_PER_STRIP - 1) / COLUMNS_PER_STRIP,
                             whiten_strip, &(Whitening){ correlations, n, map, vectors }, monitor,
                             _ ("Indexing metrics"), error)
             ? g_steal_pointer (&vectors)
             : NULL;
}
