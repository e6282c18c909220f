/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Minimal redundancy, maximal relevance: Algorithm 1 of Shan, Jiang and Yoshihira, "Extracting
 * Overlay Invariants of Distributed Systems for Autonomic System Management". Each step takes the
 * candidate whose fitness with the response, less its mean fitness with those already taken, is
 * greatest. O(candidates × size). */

#include "config.h"

#include "metrics/relations/search/plumb-mrmr.h"

#include <math.h>
#include <string.h>

#include "base/plumb-parallel.h"
#include "metrics/relations/search/plumb-argmax.h"

/* Without a matrix each correlation costs a pass over the rows, so only the most relevant
 * candidates take part. */
#define MAX_CANDIDATES_WITHOUT_MATRIX 256

struct _PlumbMrmr
{
  const PlumbCorrelations *correlations;
  guint *columns; /* NULL while each candidate's position is its column. */
  guint n_candidates;
  float *relevances; /* −∞ for a candidate that is out. */
  float *redundancies;
  float *merits;
  float *buffer;
};

static inline float
fitness_of (float correlation)
{
  float left = 1 - correlation * correlation;

  return 1 - sqrtf (left > 0 ? left : 0);
}

PLUMB_VECTORISED static void
add_redundancy (PlumbMrmr *self, const float *row, guint n_taken)
{
  const float weight = 1.0f / n_taken;

#pragma omp simd
  for (gsize j = 0; j < self->n_candidates; j++)
    {
      self->redundancies[j] += fitness_of (row[j]);
      self->merits[j] = self->relevances[j] - weight * self->redundancies[j];
    }
}

static void
keep_most_relevant (PlumbMrmr *self, guint n_kept)
{
  self->columns = g_new (guint, n_kept);
  memcpy (self->merits, self->relevances, self->n_candidates * sizeof (float));

  for (guint i = 0; i < n_kept; i++)
    {
      self->columns[i] = plumb_argmax (self->merits, self->n_candidates);
      self->relevances[i] = self->merits[self->columns[i]];
      self->merits[self->columns[i]] = -INFINITY;
    }

  self->n_candidates = n_kept;
}

PlumbMrmr *
plumb_mrmr_new (const PlumbCorrelations *correlations, guint response, const float *row)
{
  const guint n = correlations->n_metrics;
  PlumbMrmr *self = g_new (PlumbMrmr, 1);

  *self =
      (PlumbMrmr){ correlations,    NULL, n, g_new (float, n), g_new (float, n), g_new (float, n),
                   g_new (float, n) };

#pragma omp simd
  for (gsize j = 0; j < n; j++)
    self->relevances[j] = fitness_of (row[j]);
  self->relevances[response] = -INFINITY;

  if (correlations->matrix == NULL && n > MAX_CANDIDATES_WITHOUT_MATRIX)
    keep_most_relevant (self, MAX_CANDIDATES_WITHOUT_MATRIX);

  return self;
}

void
plumb_mrmr_free (PlumbMrmr *self)
{
  g_free (self->columns);
  g_free (self->relevances);
  g_free (self->redundancies);
  g_free (self->merits);
  g_free (self->buffer);
  g_free (self);
}

guint
plumb_mrmr_select (PlumbMrmr *self, guint size, guint *subset)
{
  guint n_taken = 0;

  memset (self->redundancies, 0, self->n_candidates * sizeof (float));
  memcpy (self->merits, self->relevances, self->n_candidates * sizeof (float));

  while (n_taken < size)
    {
      guint best = plumb_argmax (self->merits, self->n_candidates);
      guint column = self->columns != NULL ? self->columns[best] : best;

      if (isinf (self->merits[best]))
        break;

      subset[n_taken++] = column;
      self->redundancies[best] = INFINITY;
      if (n_taken < size)
        add_redundancy (self,
                        plumb_correlations_get (self->correlations, column, self->columns,
                                                self->n_candidates, self->buffer),
                        n_taken);
    }

  return n_taken;
}

void
plumb_mrmr_exclude (PlumbMrmr *self, guint column)
{
  for (guint j = 0; j < self->n_candidates; j++)
    if ((self->columns != NULL ? self->columns[j] : j) == column)
      self->relevances[j] = -INFINITY;
}
