/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Least angle regression (Efron, Hastie, Johnstone and Tibshirani, 2004), on correlations.
 *
 * The estimate moves in the direction that makes equal angles with all the active inputs, whose
 * correlations with the residual thus stay equal in size as they fall, until another candidate's is
 * as large; that one enters. The path ends early when the residual is gone, or when the next input
 * is a combination of the active ones. A step is O(candidates × steps + steps³). */

#include "config.h"

#include "metrics/relations/search/plumb-lar.h"

#include <math.h>
#include <string.h>

#include "stats/plumb-sweep.h"

#define NO_CANDIDATE G_MAXUINT

typedef struct
{
  guint n_candidates;
  double *with_residual;  /* Each candidate's covariance with the residual. */
  double *with_direction; /* And with the direction of the present step. */
  float *rows;            /* Each active input's correlations with the candidates. */

  guint n_active;
  guint active[PLUMB_MAX_INPUTS];
  double direction[PLUMB_MAX_INPUTS];
} Lar;

/* Scaled so that each active input's covariance with the residual shrinks by 1 a unit of length. */
static gboolean
find_direction (Lar *self)
{
  const gsize n = self->n_active, size = n + 1;
  double matrix[(PLUMB_MAX_INPUTS + 1) * (PLUMB_MAX_INPUTS + 1)];

  /* The signs take the place of a response, so that its weights are the direction. */
  for (gsize i = 0; i < n; i++)
    {
      for (gsize j = 0; j <= i; j++)
        matrix[i * size + j] = matrix[j * size + i] =
            self->rows[i * self->n_candidates + self->active[j]];
      matrix[i * size + n] = matrix[n * size + i] =
          copysign (1, self->with_residual[self->active[i]]);
    }
  matrix[n * size + n] = 0;

  for (gsize i = 0; i < n; i++)
    if (!plumb_sweep_in (matrix, size, i, PLUMB_ROUNDING_SHARE))
      return FALSE;

  memset (self->with_direction, 0, self->n_candidates * sizeof (double));
  for (gsize i = 0; i < n; i++)
    {
      const double weight = plumb_sweep_get_weight (matrix, size, i);

      self->direction[i] = weight;
      for (gsize j = 0; j < self->n_candidates; j++)
        self->with_direction[j] += weight * self->rows[i * self->n_candidates + j];
    }

  return TRUE;
}

static gboolean
is_active (const Lar *self, guint candidate)
{
  for (guint i = 0; i < self->n_active; i++)
    if (self->active[i] == candidate)
      return TRUE;

  return FALSE;
}

/* The candidate that catches up first, if any does before the least-squares fit is reached. */
static guint
find_next (const Lar *self, double *length)
{
  const double level = fabs (self->with_residual[self->active[0]]);
  guint next = NO_CANDIDATE;

  *length = level;
  for (guint j = 0; j < self->n_candidates; j++)
    for (int sign = -1; sign <= 1; sign += 2)
      {
        double closing_speed = 1 - sign * self->with_direction[j];
        double distance = level - sign * self->with_residual[j];

        if (closing_speed > 0 && distance < *length * closing_speed && !is_active (self, j))
          {
            *length = fmax (distance, 0) / closing_speed;
            next = j;
          }
      }

  return next;
}

void
plumb_lar (const PlumbCorrelations *correlations,
           const guint *candidates,
           guint n_candidates,
           guint max_steps,
           PlumbPath *path,
           double *weights)
{
  g_autofree double *with_residual = g_new (double, n_candidates);
  g_autofree double *with_direction = g_new (double, n_candidates);
  g_autofree float *rows = g_new (float, (gsize) max_steps *n_candidates);
  Lar self = { n_candidates, with_residual, with_direction, rows };
  guint next = NO_CANDIDATE;

  g_return_if_fail (max_steps > 0 && max_steps <= PLUMB_MAX_INPUTS);

  plumb_correlations_get (correlations, path->response, candidates, n_candidates, rows);
  for (guint j = 0; j < n_candidates; j++)
    {
      with_residual[j] = rows[j];
      if (next == NO_CANDIDATE || fabs (with_residual[j]) > fabs (with_residual[next]))
        next = j;
    }

  for (path->length = 0; path->length < max_steps && next != NO_CANDIDATE
                         && fabs (with_residual[next]) > PLUMB_ROUNDING_SHARE;
       path->length++)
    {
      double length;

      plumb_correlations_get (correlations, candidates[next], candidates, n_candidates,
                              rows + (gsize) self.n_active * n_candidates);
      self.active[self.n_active++] = next;
      if (!find_direction (&self))
        return;

      path->columns[path->length] = candidates[next];
      next = find_next (&self, &length);

      for (guint j = 0; j < n_candidates; j++)
        with_residual[j] -= length * with_direction[j];
      for (guint i = 0; weights != NULL && i < self.n_active; i++)
        weights[i] = (i < path->length ? weights[i] : 0) + length * self.direction[i];
    }
}
