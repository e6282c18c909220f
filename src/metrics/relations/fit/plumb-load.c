/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Translates between the given metrics and the terms of their basis. */

#include "config.h"

#include "metrics/relations/fit/plumb-load.h"

#include <math.h>
#include <string.h>

#define SEEN_SIGMAS 3.5
#define TOLERATED_MISMATCH 0.025
#define MAX_LEVEL_DEVIATIONS 100
#define SEPARABLE_LOADING 0.05

void
plumb_basis_locate (const PlumbBasis *self, const double *values, PlumbLoad *load)
{
  double growth = INFINITY;

  /* The least growth, so that one workload that runs away cannot excuse itself. */
  for (guint i = 0; i < self->n_given; i++)
    growth = fmin (growth, fabs (values[i]) / hypot (self->mean[i], self->deviation[i]));
  growth = fmax (growth, 1);

  *load = (PlumbLoad){ .terms = { 1 }, .is_seen = TRUE };
  memcpy (load->values, values, self->n_given * sizeof *values);
  for (guint j = 0; j < self->n_given; j++)
    {
      double score = 0, size = 0, noise = self->spread[j] * growth;

      for (guint i = 0; i < self->n_given; i++)
        {
          double loading = self->directions[j][i] / self->deviation[i];
          double move = values[i] - self->mean[i] - self->mean_remainder[i];

          /* A level that dwarfs a metric's changes must not excuse any of them. */
          double own_size =
              fmin (fabs (values[i]), fabs (move) + MAX_LEVEL_DEVIATIONS * self->deviation[i]);

          score += loading * move;
          size += fabs (loading) * fmax (own_size, self->deviation[i]);
        }

      if (j + 1 < self->n_terms)
        {
          load->terms[j + 1] = score / self->spread[j];
          continue;
        }

      load->mismatch = fmax (load->mismatch, (fabs (score) - noise) / size);
      if (fabs (score) > fmax (SEEN_SIGMAS * noise, TOLERATED_MISMATCH * size))
        load->is_seen = FALSE;
    }
}

void
plumb_load_blend (PlumbLoad *self, const PlumbLoad *other, double share)
{
  for (guint i = 0; i < PLUMB_MAX_WORKLOADS; i++)
    self->values[i] += share * (other->values[i] - self->values[i]);
  for (guint i = 0; i < PLUMB_MAX_TERMS; i++)
    self->terms[i] += share * (other->terms[i] - self->terms[i]);
}

double
plumb_basis_get_weights (const PlumbBasis *self, const double *coefficients, double *weights)
{
  double intercept = coefficients[0];

  for (guint i = 0; i < self->n_given; i++)
    {
      weights[i] = 0;
      for (guint j = 0; j + 1 < self->n_terms; j++)
        weights[i] +=
            coefficients[j + 1] * self->directions[j][i] / self->spread[j] / self->deviation[i];
      intercept -= weights[i] * self->mean[i];
    }

  return intercept;
}

gboolean
plumb_basis_is_separable (const PlumbBasis *self, guint position)
{
  for (guint j = self->n_terms - 1; j < self->n_given; j++)
    if (fabs (self->directions[j][position]) > SEPARABLE_LOADING)
      return FALSE;

  return TRUE;
}
