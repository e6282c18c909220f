/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "metrics/relations/search/plumb-path.h"

#include <math.h>

#include "stats/plumb-sweep.h"

#define MAX_SIZE (PLUMB_MAX_PATH + 1)

static void
gather_matrix (const PlumbPath *self, const PlumbCorrelations *correlations, double *matrix)
{
  const guint n = self->length + 1;
  guint columns[MAX_SIZE];
  float buffer[MAX_SIZE];

  for (guint i = 0; i < n; i++)
    {
      const float *row;

      columns[i] = i < self->length ? self->columns[i] : self->response;
      row = plumb_correlations_get (correlations, columns[i], columns, i + 1, buffer);
      for (guint j = 0; j <= i; j++)
        matrix[i * n + j] = matrix[j * n + i] = row[j];
    }
}

void
plumb_path_trim (PlumbPath *self, const PlumbCorrelations *correlations, double needed_gain)
{
  const guint n = self->length + 1;
  double matrix[MAX_SIZE * MAX_SIZE] = { 0 };
  double before = 1;

  gather_matrix (self, correlations, matrix);
  self->length = 0;
  self->residual_share = 1;

  for (guint i = 0; i < n - 1 && plumb_sweep_in (matrix, n, i, PLUMB_ROUNDING_SHARE); i++)
    {
      double after = plumb_sweep_get_error (matrix, n);

      if (log ((before + PLUMB_ROUNDING_SHARE) / (after + PLUMB_ROUNDING_SHARE)) >= needed_gain)
        {
          self->length = i + 1;
          self->residual_share = after;
        }
      before = after;
    }
}

gboolean
plumb_path_eliminate (PlumbPath *self,
                      const PlumbCorrelations *correlations,
                      double needed_gain,
                      guint max_inputs)
{
  const guint n = self->length + 1;
  double matrix[MAX_SIZE * MAX_SIZE] = { 0 };
  gboolean is_in[MAX_SIZE] = { FALSE };
  gboolean lost_nothing = TRUE;
  guint n_inputs = 0;

  gather_matrix (self, correlations, matrix);
  for (guint i = 0; i < n - 1; i++)
    {
      is_in[i] = plumb_sweep_in (matrix, n, i, PLUMB_ROUNDING_SHARE);
      n_inputs += is_in[i];
    }

  for (; n_inputs > 0; n_inputs--)
    {
      double least_loss = INFINITY;
      gboolean earns_place;
      guint weakest = 0;

      for (guint i = 0; i < n - 1; i++)
        if (is_in[i] && plumb_sweep_get_loss (matrix, n, i) < least_loss)
          {
            least_loss = plumb_sweep_get_loss (matrix, n, i);
            weakest = i;
          }

      earns_place = log1p (least_loss / (plumb_sweep_get_error (matrix, n) + PLUMB_ROUNDING_SHARE))
                    >= needed_gain;
      if (earns_place && n_inputs <= max_inputs)
        break;

      lost_nothing &= !earns_place;
      plumb_sweep (matrix, n, weakest);
      is_in[weakest] = FALSE;
    }

  self->residual_share = plumb_sweep_get_error (matrix, n);
  self->length = 0;
  for (guint i = 0; i < n - 1; i++)
    if (is_in[i])
      self->columns[self->length++] = self->columns[i];

  return lost_nothing;
}
