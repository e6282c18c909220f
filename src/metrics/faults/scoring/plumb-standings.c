/* SPDX-License-Identifier: GPL-3.0-or-later */

/* A check's standing is the median of its means over the last three stints, so it ignores a spike,
 * and has taken in a lasting change after two. Its tolerance follows the median of its noise by
 * stochastic approximation (Robbins and Monro 1951): a step up for each block that was noisier than
 * the tolerance allows, and one down for each that was not. O(checks) for each row. */

#include "config.h"

#include "metrics/faults/scoring/plumb-standings.h"

#include <math.h>

#include "base/plumb-parallel.h"

#define GAIN_STEP 1.2

/* An anchor follows the standing by at most this many tolerances in a stint. */
#define ANCHOR_PACE 0.03

#define N_LEARNT_ARRAYS 8
#define N_ARRAYS (N_LEARNT_ARRAYS + 3)

void
plumb_standings_init (PlumbStandings *self, const PlumbWatch *watch)
{
  float **const arrays[N_ARRAYS] = { &self->standings, &self->gains,    &self->squares,
                                     &self->means[0],  &self->means[1], &self->anchors,
                                     &self->sums,      &self->counts,   &self->news,
                                     &self->least,     &self->most };

  self->watch = watch;
  self->n_checks = watch->n_checks;
  self->storage = g_new0 (float, N_ARRAYS * self->n_checks);
  for (gsize i = 0; i < N_ARRAYS; i++)
    *arrays[i] = self->storage + i * self->n_checks;

  for (guint check = 0; check < self->n_checks; check++)
    {
      self->gains[check] = 1;
      self->least[check] = watch->checks[check].least;
      self->most[check] = watch->checks[check].most;
      plumb_standings_set (self, check, NAN);
    }
}

void
plumb_standings_clear (PlumbStandings *self)
{
  g_clear_pointer (&self->storage, g_free);
}

gpointer
plumb_standings_get_memory (const PlumbStandings *self, gsize *size)
{
  *size = N_LEARNT_ARRAYS * self->n_checks * sizeof (float);

  return self->storage;
}

void
plumb_standings_set (PlumbStandings *self, guint check, float standing)
{
  self->standings[check] = standing;
  self->sums[check] = self->counts[check] = 0;
  for (gsize i = 0; i < G_N_ELEMENTS (self->means); i++)
    self->means[i][check] = NAN;
}

PLUMB_VECTORISED void
plumb_standings_step (PlumbStandings *self, const PlumbComparison *row)
{
  const float *deviations = row->deviations, *gains = self->gains;
  const float *least = self->least, *most = self->most, *anchors = self->anchors;
  const gsize first = row->first_check, end = row->end_check;
  float *standings = self->standings, *sums = self->sums, *counts = self->counts;
  float *news = self->news, *squares = self->squares;

#pragma omp simd
  for (gsize i = first; i < end; i++)
    {
      const float deviation = deviations[i];
      const float standing = isnan (standings[i]) ? deviation : standings[i];
      const float size = plumb_measure_news (deviation, standing, MIN (least[i], anchors[i]),
                                             MAX (most[i], anchors[i]))
                         / gains[i];

      standings[i] = standing;
      sums[i] += isnan (deviation) ? 0 : deviation;
      counts[i] += isnan (deviation) ? 0 : 1;
      news[i] = size;
      squares[i] += size * size;
    }
}

PLUMB_VECTORISED void
plumb_standings_end_stint (PlumbStandings *self, const PlumbComparison *row)
{
  const gsize first = row->first_check, end = row->end_check;
  float *standings = self->standings, *sums = self->sums, *counts = self->counts;
  float *latest = self->means[0], *middle = self->means[1], *anchors = self->anchors;
  const float pace = ANCHOR_PACE;

#pragma omp simd
  for (gsize i = first; i < end; i++)
    {
      const float a = counts[i] > 0 ? sums[i] / counts[i] : standings[i];
      const float b = isnan (latest[i]) ? standings[i] : latest[i];
      const float c = isnan (middle[i]) ? standings[i] : middle[i];

      standings[i] = MAX (MIN (a, b), MIN (MAX (a, b), c));
      anchors[i] += isnan (standings[i]) ? 0 : CLAMP (standings[i] - anchors[i], -pace, pace);
      middle[i] = b;
      latest[i] = a;
      sums[i] = counts[i] = 0;
    }
}

void
plumb_standings_end_block (PlumbStandings *self, guint n_rows)
{
  const float rise = GAIN_STEP, fall = 1 / GAIN_STEP;
  const float expected = n_rows / (PLUMB_TOLERANCE_DEVIATIONS * PLUMB_TOLERANCE_DEVIATIONS);

  for (gsize i = self->watch->n_metrics; i < self->n_checks; i++)
    {
      self->gains[i] = MAX (self->gains[i] * (self->squares[i] > expected ? rise : fall), 1);
      self->squares[i] = 0;
    }
}
