/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "stats/plumb-quantile.h"

#include <gsl/gsl_statistics_double.h>
#include <math.h>

#include "base/plumb-parallel.h"

#define N_FEW 20

/* Rounded down, this is the rank of the quantile. */
static inline double
find_rank (double n_values, double share)
{
  return share * (n_values - 1) + 0.5;
}

/* Robust fits take several quantiles of a few blocks for every pair of metrics. Counting the
 * smaller values for each value needs no branches, which on so few beats GSL's selection. */
PLUMB_VECTORISED static double
select_by_counting (const double *values, gsize n_rows, double share)
{
  double padded[N_FEW], n_below[N_FEW] = { 0 }, n_values = 0, rank, quantile = -INFINITY;

  if (n_rows < N_FEW)
    {
      for (gsize i = 0; i < N_FEW; i++)
        padded[i] = i < n_rows ? values[i] : NAN;
      values = padded;
    }

  for (gsize other = 0; other < N_FEW; other++)
    {
      n_values += isnan (values[other]) ? 0.0 : 1.0;
#pragma omp simd
      for (gsize i = 0; i < N_FEW; i++)
        n_below[i] += values[other] < values[i] ? 1.0 : 0.0;
    }

  rank = find_rank (n_values, share);

#pragma omp simd simdlen(4) reduction(max : quantile)
  for (gsize i = 0; i < N_FEW; i++)
    {
      double value = values[i], candidate = n_below[i] <= rank ? value : -INFINITY;

      quantile = candidate > quantile ? candidate : quantile;
    }

  return n_values > 0 ? quantile : NAN;
}

double
plumb_quantile (const double *values, gsize n_rows, double share)
{
  g_autofree double *copy = NULL;

  if (n_rows <= N_FEW)
    return select_by_counting (values, n_rows, share);

  copy = g_memdup2 (values, n_rows * sizeof (double));

  return plumb_quantile_in_place (copy, n_rows, share);
}

double
plumb_quantile_in_place (double *values, gsize n_rows, double share)
{
  gsize n_values = n_rows;

  g_return_val_if_fail (share >= 0 && share <= 1, NAN);

  /* The gaps move to the end, so that the array can be asked again. */
  for (gsize row = n_rows; row-- > 0;)
    if (isnan (values[row]))
      {
        values[row] = values[--n_values];
        values[n_values] = NAN;
      }

  if (n_values == 0)
    return NAN;

  return gsl_stats_select (values, 1, n_values, (gsize) find_rank (n_values, share));
}

double
plumb_histogram_quantile (const double *counts, guint n_bins, double share)
{
  double total = 0, below = 0;

  for (guint bin = 0; bin < n_bins; bin++)
    total += counts[bin];

  for (guint bin = 0; bin < n_bins; bin++)
    {
      if (counts[bin] > 0 && below + counts[bin] >= share * total)
        return bin + fmin ((share * total - below) / counts[bin], 1);
      below += counts[bin];
    }

  return NAN;
}
