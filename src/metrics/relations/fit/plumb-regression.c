/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Least squares and instrumental variables, blended, with a block jackknife.
 *
 * Least squares is precise, but biased when the given metrics are noisy; the instrumental fit is
 * the reverse. The blend moves to the second as far as they differ by more than chance (Hansen,
 * “Stein-like 2SLS estimator”, 2017), and what is left of the difference counts as uncertainty.
 * Leaving out one block of consecutive rows at a time gives a covariance that holds under
 * autocorrelated and uneven errors (Künsch, “The jackknife and the bootstrap for general
 * stationary observations”, 1989).
 *
 * Takes O(rows × terms + gaps × terms² + terms³) time. */

#include "config.h"

#include "metrics/relations/fit/plumb-regression.h"

#include <gsl/gsl_cdf.h>
#include <math.h>
#include <string.h>

#include "stats/plumb-blocks.h"
#include "stats/plumb-sweep.h"
#include "stats/plumb-vector.h"

#define MIN_BLOCKS 4
#define ALL_BLOCKS PLUMB_N_JACKKNIFE_BLOCKS

/* Normal equations for each block, and after them for all blocks together. */
typedef struct
{
  double *matrices;
  double vectors[PLUMB_N_JACKKNIFE_BLOCKS + 1][PLUMB_MAX_TERMS];
} Equations;

struct _PlumbRegression
{
  guint n_terms;
  Equations plain;
  Equations instrumented;
  guint n_blocks;
  guint blocks[PLUMB_N_JACKKNIFE_BLOCKS]; /* Those that have values. */
};

static void
sum_equations (Equations *self,
               const PlumbBasis *basis,
               const double *left,
               const double *products,
               const double *values,
               const double *filled)
{
  gsize p = basis->n_terms, n = basis->n_rows;

  self->matrices = g_new0 (double, (PLUMB_N_JACKKNIFE_BLOCKS + 1) * p * p);
  memcpy (self->matrices, products, PLUMB_N_JACKKNIFE_BLOCKS * p * p * sizeof (double));

  for (guint block = 0; block < PLUMB_N_JACKKNIFE_BLOCKS; block++)
    {
      guint first = plumb_block_start (block, PLUMB_N_JACKKNIFE_BLOCKS, n);
      guint end = plumb_block_start (block + 1, PLUMB_N_JACKKNIFE_BLOCKS, n);
      double *matrix = &self->matrices[block * p * p];

      for (guint row = first; row < end && filled != values; row++)
        for (gsize i = 0; i < p && isnan (values[row]); i++)
          for (gsize j = 0; j < p; j++)
            matrix[i * p + j] -= left[i * n + row] * basis->terms[j * n + row];

      for (gsize i = 0; i < p; i++)
        {
          self->vectors[block][i] = plumb_dot (&left[i * n + first], &filled[first], end - first);
          self->vectors[ALL_BLOCKS][i] += self->vectors[block][i];
        }
      for (gsize i = 0; i < p * p; i++)
        self->matrices[ALL_BLOCKS * p * p + i] += matrix[i];
    }
}

/* Solves without the block @left_out, or with every block if that is ALL_BLOCKS. */
static void
solve (const Equations *self, gsize p, guint left_out, double *coefficients)
{
  const double *all = &self->matrices[ALL_BLOCKS * p * p],
               *part = &self->matrices[left_out * p * p];
  double equations[PLUMB_MAX_TERMS * (PLUMB_MAX_TERMS + 1)];
  double share = left_out == ALL_BLOCKS ? 0 : 1;

  for (gsize i = 0; i < p; i++)
    {
      double *equation = &equations[i * (p + 1)];

      for (gsize j = 0; j < p; j++)
        equation[j] = all[i * p + j] - share * part[i * p + j];
      equation[p] = self->vectors[ALL_BLOCKS][i] - share * self->vectors[left_out][i];
    }

  plumb_solve (equations, p, coefficients);
}

typedef struct
{
  double plain[PLUMB_MAX_TERMS];
  double correction[PLUMB_MAX_TERMS];
} Solution;

static void
solve_both (const PlumbRegression *self, guint left_out, Solution *solution)
{
  solve (&self->plain, self->n_terms, left_out, solution->plain);
  solve (&self->instrumented, self->n_terms, left_out, solution->correction);
  for (guint i = 0; i < self->n_terms; i++)
    solution->correction[i] -= solution->plain[i];
}

/* The share of the correction to apply, from Hausman's statistic. */
static double
weigh_correction (const PlumbRegression *self, const Solution *whole, const Solution *partial)
{
  double statistic = 0;

  for (guint i = 1; i < self->n_terms; i++)
    {
      double variance = 0;

      for (guint b = 0; b < self->n_blocks; b++)
        variance += pow (partial[b].correction[i] - whole->correction[i], 2);
      if (variance > 0)
        statistic += pow (whole->correction[i], 2) / variance;
    }

  return statistic > self->n_terms ? 1 - self->n_terms / statistic : 0;
}

static void
add_outer_product (double *matrix, const double *vector, guint size, double factor)
{
  for (guint i = 0; i < size; i++)
    for (guint j = 0; j < size; j++)
      matrix[i * size + j] += factor * vector[i] * vector[j];
}

PlumbRegression *
plumb_regression_new (const PlumbBasis *basis, const double *values, double *scratch)
{
  PlumbRegression *self = g_new0 (PlumbRegression, 1);
  const double *filled = values;
  gsize p = basis->n_terms;

  if (isnan (plumb_dot (values, values, basis->n_rows)))
    {
      filled = scratch;
      for (guint i = 0; i < basis->n_rows; i++)
        scratch[i] = isnan (values[i]) ? 0 : values[i];
    }

  self->n_terms = p;
  sum_equations (&self->plain, basis, basis->terms, basis->term_products, values, filled);
  sum_equations (&self->instrumented, basis, basis->instruments, basis->instrument_products, values,
                 filled);

  /* The constant term's product with itself counts the rows. */
  for (guint block = 0; block < PLUMB_N_JACKKNIFE_BLOCKS; block++)
    if (self->plain.matrices[block * p * p] > 0)
      self->blocks[self->n_blocks++] = block;

  return self;
}

void
plumb_regression_free (PlumbRegression *self)
{
  g_free (self->plain.matrices);
  g_free (self->instrumented.matrices);
  g_free (self);
}

void
plumb_regression_solve_least_squares (const PlumbRegression *self, double *coefficients)
{
  solve (&self->plain, self->n_terms, ALL_BLOCKS, coefficients);
}

gboolean
plumb_regression_solve (const PlumbRegression *self, double *coefficients, double *margins)
{
  Solution whole, partial[PLUMB_N_JACKKNIFE_BLOCKS];
  guint p = self->n_terms, n_blocks = self->n_blocks;
  double weight, factor;

  if (n_blocks < MIN_BLOCKS)
    return FALSE;

  solve_both (self, ALL_BLOCKS, &whole);
  for (guint b = 0; b < n_blocks; b++)
    solve_both (self, self->blocks[b], &partial[b]);

  weight = weigh_correction (self, &whole, partial);
  for (guint i = 0; i < p; i++)
    coefficients[i] = whole.plain[i] + weight * whole.correction[i];

  memset (margins, 0, (gsize) p * p * sizeof (double));
  factor = pow (gsl_cdf_tdist_Pinv (0.975, n_blocks - 1), 2) * (n_blocks - 1) / n_blocks;
  for (guint b = 0; b < n_blocks; b++)
    {
      double shift[PLUMB_MAX_TERMS];

      for (guint i = 0; i < p; i++)
        shift[i] = partial[b].plain[i] + weight * partial[b].correction[i] - coefficients[i];
      add_outer_product (margins, shift, p, factor);
    }
  add_outer_product (margins, whole.correction, p, pow (2 * (1 - weight), 2));

  return TRUE;
}
