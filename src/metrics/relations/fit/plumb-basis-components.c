/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Principal components of the given metrics.
 *
 * A fit can only speak of mixes of the given metrics that the data shows. A component is unseen if
 * it has no variance, or if it is small and forgets itself from one averaging window to the next:
 * that is how the measuring noise of metrics that move together looks, and a fit along it would be
 * confident and wrong. A load that lies off the seen components gets no estimate.
 *
 * Noise in a seen component flattens a least-squares slope. The same component just outside the
 * averaging window shares the signal but not the noise, and so serves as an instrument (Griliches
 * and Hausman, “Errors in variables in panel data”, 1986).
 *
 * Takes O(rows × given²) time. */

#include "config.h"

#include "metrics/relations/fit/plumb-basis-private.h"

#include <math.h>
#include <string.h>

#include "base/plumb-memory.h"
#include "base/plumb-parallel.h"
#include "stats/plumb-eigen.h"
#include "stats/plumb-vector.h"

#define SMALL_VARIANCE 0.25
#define MIN_PERSISTENCE 0.15
#define PERSISTENCE_SIGMAS 2.5

/* Interpolating counters smears a row's noise one step beyond its window. */
static guint
get_instrument_lag (const PlumbBasis *self)
{
  return self->window_rows > 1 ? self->window_rows + 1 : 1;
}

static gboolean
is_persistent (const PlumbBasis *self, const double *scores)
{
  guint lag = get_instrument_lag (self), n = self->n_rows;

  return n > 2 * lag
         && plumb_dot (scores, scores + lag, n - lag) / (n - lag) > fmax (
                MIN_PERSISTENCE, PERSISTENCE_SIGMAS * sqrt ((double) self->window_rows / n));
}

static void
fill_instrument (const PlumbBasis *self, const double *scores, double *instrument)
{
  guint lag = get_instrument_lag (self), n = self->n_rows;

  if (!is_persistent (self, scores))
    {
      memcpy (instrument, scores, n * sizeof (double));
      return;
    }

  for (guint i = 0; i < n; i++)
    instrument[i] =
        (scores[i >= lag ? i - lag : i + lag] + scores[i + lag < n ? i + lag : i - lag]) / 2;
}

/* Writes the scores on @direction as the next term, and keeps them if the direction is seen. */
static gboolean
try_term (PlumbBasis *self, const double *columns, const double *direction, double variance)
{
  gsize n = self->n_rows;
  double *scores = &self->terms[self->n_terms * n];
  double weights[PLUMB_MAX_WORKLOADS];

  if (variance < PLUMB_NO_VARIANCE)
    return FALSE;

  for (guint j = 0; j < self->n_given; j++)
    weights[j] = direction[j] / sqrt (variance);
  plumb_combine (columns, weights, self->n_given, n, scores);

  if (variance < SMALL_VARIANCE && !is_persistent (self, scores))
    return FALSE;

  self->n_terms++;

  return TRUE;
}

typedef struct
{
  const double *columns;
  gsize n_columns, n_rows, lag;
  double *matrix;
} Moments;

static void
sum_moment (gsize place, guint worker, gpointer user_data)
{
  const Moments *moments = user_data;
  gsize k = moments->n_columns, n = moments->n_rows, lag = moments->lag, i = place / k,
        j = place % k;
  const double *a = &moments->columns[i * n], *b = &moments->columns[j * n];
  double sum;

  if (j > i)
    return;

  sum = plumb_dot (a, b + lag, n - lag);
  if (lag > 0)
    sum = (sum + plumb_dot (b, a + lag, n - lag)) / 2;
  moments->matrix[i * k + j] = moments->matrix[j * k + i] = sum / n;
}

/* Fills in the mean products of each two columns, one of them late by the lag. */
static gboolean
measure_moments (Moments moments, const PlumbMonitor *monitor, GError **error)
{
  return plumb_parallel_for (moments.n_columns * moments.n_columns, sum_moment, &moments, monitor,
                             NULL, error);
}

gboolean
plumb_basis_find_components (PlumbBasis *self,
                             const double *columns,
                             const PlumbMonitor *monitor,
                             GError **error)
{
  gsize k = self->n_given, n = self->n_rows, last_free = k;
  double matrix[PLUMB_MAX_WORKLOADS * PLUMB_MAX_WORKLOADS], variances[PLUMB_MAX_WORKLOADS];

  if (!measure_moments ((Moments){ columns, k, n, 0, matrix }, monitor, error))
    return FALSE;

  plumb_diagonalise (matrix, k, variances);

  self->terms = plumb_alloc_large ((k + 1) * n, sizeof (double));
  self->n_terms = 1;
  for (gsize i = 0; i < n; i++)
    self->terms[i] = 1;

  for (gsize j = 0; j < k; j++)
    {
      const double *direction = &matrix[j * k];
      double variance = fmax (variances[j], 0);
      gsize place = try_term (self, columns, direction, variance) ? self->n_terms - 2 : --last_free;

      memcpy (self->directions[place], direction, k * sizeof (double));
      self->spread[place] = sqrt (variance);
      if (!plumb_monitor_check (monitor, error))
        return FALSE;
    }

  return TRUE;
}

/* The terms are mixed anew into those that remember most and least. A steady workload and a bursty
 * one make two terms that both seem to remember, though only one thing does; their neighbours would
 * be the same instrument twice, and the fit wild. */
gboolean
plumb_basis_find_instruments (PlumbBasis *self, const PlumbMonitor *monitor, GError **error)
{
  gsize k = self->n_terms - 1, n = self->n_rows, lag = MIN (get_instrument_lag (self), n);
  const double *terms = &self->terms[n];
  double mixes[PLUMB_MAX_WORKLOADS * PLUMB_MAX_WORKLOADS], memories[PLUMB_MAX_WORKLOADS];
  g_autofree double *scores = g_new (double, n);

  if (!measure_moments ((Moments){ terms, k, n, lag, mixes }, monitor, error))
    return FALSE;

  plumb_diagonalise (mixes, k, memories);

  self->instruments = plumb_alloc_large ((k + 1) * n, sizeof (double));
  memcpy (self->instruments, self->terms, n * sizeof (double));
  for (gsize j = 0; j < k; j++)
    {
      plumb_combine (terms, &mixes[j * k], k, n, scores);
      fill_instrument (self, scores, &self->instruments[(j + 1) * n]);
      if (!plumb_monitor_check (monitor, error))
        return FALSE;
    }

  return TRUE;
}
