/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Forward selection by partial correlation, also called orthogonal least squares (Chen, Billings
 * and Luo, 1989). It extends a Cholesky factor of the correlation matrix by one row a step, and so
 * knows for every column what is left of its variance and of its covariance with the response.
 * A step is O(columns × length). */

#include "config.h"

#include "metrics/relations/search/plumb-forward.h"

#include <math.h>
#include <string.h>

#include "base/plumb-parallel.h"
#include "metrics/relations/search/plumb-argmax.h"

/* With less variance left than this, a column's score would be mostly rounding. */
#define MIN_VARIANCE (10 * (float) PLUMB_ROUNDING_SHARE)

struct _PlumbForward
{
  const PlumbCorrelations *correlations;
  guint max_length;
  PlumbPath path;

  const float *response_row;
  float *start_scores;
  float *variances;
  float *covariances;
  float *scores;
  float *factor; /* One row for each input on the path. */
};

PLUMB_VECTORISED static void
extend_factor (PlumbForward *self, guint column)
{
  const gsize n = self->correlations->n_columns;
  const float scale = 1 / sqrtf (self->variances[column]);
  const float explained = self->covariances[column] * scale;
  float *direction = self->factor + self->path.length * n;
  const float *row = plumb_correlations_get_rows (self->correlations, column, 1, direction);
  float *variances = self->variances, *covariances = self->covariances, *scores = self->scores;

  if (row != direction)
    memcpy (direction, row, n * sizeof (float));
  for (gsize step = 0; step < self->path.length; step++)
    {
      const float *earlier = self->factor + step * n;
      const float overlap = earlier[column];

#pragma omp simd
      for (gsize j = 0; j < n; j++)
        direction[j] -= overlap * earlier[j];
    }

  variances[column] = 0;

#pragma omp simd
  for (gsize j = 0; j < n; j++)
    {
      float score;

      direction[j] *= scale;
      variances[j] -= direction[j] * direction[j];
      covariances[j] -= explained * direction[j];
      score = covariances[j] * covariances[j] / variances[j];
      scores[j] = variances[j] > MIN_VARIANCE ? score : 0;
    }

  self->path.residual_share = fmax (self->path.residual_share - (double) explained * explained, 0);
}

PlumbForward *
plumb_forward_new (const PlumbCorrelations *correlations,
                   guint response,
                   const float *row,
                   guint max_length)
{
  PlumbForward *self = g_new0 (PlumbForward, 1);
  const gsize n = correlations->n_columns;

  self->correlations = correlations;
  self->max_length = MIN (max_length, PLUMB_MAX_PATH);
  self->path.response = response;
  self->response_row = row;
  self->start_scores = g_new (float, n);
  self->variances = g_new (float, n);
  self->covariances = g_new (float, n);
  self->scores = g_new (float, n);
  self->factor = g_new (float, self->max_length *n);

#pragma omp simd
  for (gsize j = 0; j < n; j++)
    self->start_scores[j] = row[j] * row[j];

  return self;
}

void
plumb_forward_free (PlumbForward *self)
{
  g_free (self->start_scores);
  g_free (self->variances);
  g_free (self->covariances);
  g_free (self->scores);
  g_free (self->factor);
  g_free (self);
}

void
plumb_forward_start (PlumbForward *self)
{
  const gsize n = self->correlations->n_columns;

  self->path.length = 0;
  self->path.residual_share = 1;
  memcpy (self->covariances, self->response_row, n * sizeof (float));

#pragma omp simd
  for (gsize j = 0; j < n; j++)
    self->variances[j] = 1;

  /* A metric's own past is no input: that would make any smooth metric an invariant. */
  for (gsize own = self->path.response; own < n; own += self->correlations->n_metrics)
    self->variances[own] = self->start_scores[own] = 0;
}

gboolean
plumb_forward_choose (PlumbForward *self, guint *column, double *gain)
{
  const float *scores = self->path.length == 0 ? self->start_scores : self->scores;
  double left = self->path.residual_share;

  if (self->path.length == self->max_length)
    return FALSE;

  *column = plumb_argmax (scores, self->correlations->n_columns);
  *gain = log ((left + PLUMB_ROUNDING_SHARE)
               / (fmax (left - scores[*column], 0) + PLUMB_ROUNDING_SHARE));

  return scores[*column] > 0;
}

void
plumb_forward_add (PlumbForward *self, guint column)
{
  if (self->path.length == 0)
    self->start_scores[column] = 0;

  extend_factor (self, column);
  self->path.columns[self->path.length++] = column;
}

const PlumbPath *
plumb_forward_get_path (const PlumbForward *self)
{
  return &self->path;
}
