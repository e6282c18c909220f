/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "metrics/relations/search/plumb-changes-sample.h"

#include <math.h>

#include "metrics/relations/fit/plumb-stock.h"
#include "stats/plumb-least-squares.h"
#include "stats/plumb-vector.h"

#define N PLUMB_N_SAMPLED_CHANGES

/* The rows of a pair are at most this share of the table apart. */
#define MAX_DISTANCE_SHARE (1 / 16.0)

/* In mean sizes. Each pass takes more of an outage out of that mean. */
#define CLIP_SIZES 2.2
#define N_CLIPPINGS 3

void
plumb_changes_sample_init (PlumbChangesSample *self, const PlumbTable *table)
{
  const guint nearest = MIN (table->window_rows, table->n_rows / 2);

  self->table = table;
  for (guint i = 0; i < N; i++)
    {
      guint distance =
          nearest + (guint) (fmod (i * G_SQRT2, 1) * MAX_DISTANCE_SHARE * table->n_rows);

      self->from[i] = 1 + (guint64) i * (table->n_rows - 1 - distance) / N;
      self->to[i] = self->from[i] + distance;
    }
}

double
plumb_changes_sample_take (const PlumbChangesSample *self, guint metric, double *changes)
{
  const double *values = self->table->metrics[metric].values;
  const double scale = 1 / self->table->metrics[metric].deviation;
  guint n_rising = 0;
  double norm;

  for (guint i = 0; i < N; i++)
    {
      changes[i] = values[self->to[i]] - values[self->from[i]];
      n_rising += !(changes[i] <= 0);
    }

  if (3 * n_rising > 2 * N && plumb_metric_is_stock (self->table, metric))
    for (guint i = 0; i < N; i++)
      changes[i] -= values[self->to[i] - 1] - values[self->from[i] - 1];

  for (guint i = 0; i < N; i++)
    changes[i] = isnan (changes[i]) ? 0 : changes[i] * scale;

  for (guint pass = 0; pass < N_CLIPPINGS; pass++)
    {
      double bound = 0;

#pragma omp simd reduction(+ : bound)
      for (gsize i = 0; i < N; i++)
        bound += fabs (changes[i]);
      bound *= CLIP_SIZES / N;

#pragma omp simd
      for (gsize i = 0; i < N; i++)
        changes[i] = CLAMP (changes[i], -bound, bound);
    }

  norm = sqrt (plumb_dot (changes, changes, N));
  for (gsize i = 0; i < N; i++)
    changes[i] *= norm > 1e-9 ? 1 / norm : 0;

  return norm / sqrt (N);
}

double
plumb_changes_sample_compare_levels (const PlumbChangesSample *self, guint a, guint b)
{
  const PlumbMetric *first = &self->table->metrics[a], *second = &self->table->metrics[b];
  double x[N], y[N];
  PlumbPairSums sums;

  for (guint i = 0; i < N; i++)
    {
      x[i] = first->values[self->from[i]];
      y[i] = second->values[self->from[i]];
    }
  sums = plumb_sum_pairs (x, y, N, first->mean, second->mean);

  return fmax (plumb_line_fit (&sums).explained, 0);
}
