/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include <gsl/gsl_errno.h>
#include <gsl/gsl_multifit.h>

#include "stats/plumb-eigen.h"
#include "stats/plumb-least-squares.h"
#include "stats/plumb-vector.h"

#define N_ROWS 40
#define MAX_SIZE 10
#define N_CELLS (MAX_SIZE * MAX_SIZE)
#define MAX_UNKNOWNS 25

/* Rows of the constant 1, the inputs and the response, and their sums of products. */
typedef struct
{
  double rows[N_ROWS][MAX_SIZE];
  double products[N_CELLS];
} Sample;

static Sample
draw_sample (GRand *random, gsize n)
{
  Sample sample = { 0 };

  for (guint row = 0; row < N_ROWS; row++)
    {
      double *values = sample.rows[row];

      values[0] = 1;
      for (gsize i = 1; i < n; i++)
        values[i] = values[i - 1] + g_rand_double_range (random, -1, 1);
      for (gsize i = 0; i < n * n; i++)
        sample.products[i] += values[i / n] * values[i % n];
    }

  return sample;
}

/* GSL's singular value decomposition of the rows themselves, on the first @n_terms variables. */
static double
fit_by_svd (const Sample *sample, gsize n, gsize n_terms, double *weights)
{
  gsl_matrix_const_view rows = gsl_matrix_const_view_array_with_tda ((const double *) sample->rows,
                                                                     N_ROWS, n_terms, MAX_SIZE);
  gsl_vector_const_view response =
      gsl_vector_const_view_array_with_stride (&sample->rows[0][n - 1], MAX_SIZE, N_ROWS);
  gsl_multifit_linear_workspace *workspace = gsl_multifit_linear_alloc (N_ROWS, n_terms);
  gsl_vector_view solution = gsl_vector_view_array (weights, n_terms);
  double cells[N_CELLS], error;
  gsl_matrix_view covariance = gsl_matrix_view_array (cells, n_terms, n_terms);

  g_assert_cmpint (gsl_multifit_linear (&rows.matrix, &response.vector, &solution.vector,
                                        &covariance.matrix, &error, workspace),
                   ==, GSL_SUCCESS);
  gsl_multifit_linear_free (workspace);

  return error;
}

static void
test_against_svd (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (1);

  for (gsize n = 3; n <= MAX_SIZE; n++)
    {
      const Sample sample = draw_sample (random, n), other = draw_sample (random, n);
      double swept[N_CELLS], weights[MAX_SIZE], variation = 0, other_error = 0;
      double error = fit_by_svd (&sample, n, n - 1, weights), smaller_error;

      g_assert_true (plumb_least_squares_fit (sample.products, n, swept, &variation));
      g_assert_cmpfloat_with_epsilon (plumb_sweep_get_error (swept, n), error, 1e-10);
      for (gsize i = 0; i < n - 1; i++)
        g_assert_cmpfloat_with_epsilon (plumb_sweep_get_weight (swept, n, i), weights[i], 1e-10);

      for (guint row = 0; row < N_ROWS; row++)
        other_error +=
            pow (other.rows[row][n - 1] - plumb_dot (weights, other.rows[row], n - 1), 2);
      g_assert_cmpfloat_with_epsilon (plumb_least_squares_measure_error (swept, n, other.products),
                                      other_error, 1e-10);

      /* Sweeping the last input again takes it out. */
      smaller_error = fit_by_svd (&sample, n, n - 2, weights);
      g_assert_cmpfloat_with_epsilon (plumb_sweep_get_loss (swept, n, n - 2), smaller_error - error,
                                      1e-10);
      plumb_sweep (swept, n, n - 2);
      g_assert_cmpfloat_with_epsilon (plumb_sweep_get_error (swept, n), smaller_error, 1e-10);

      g_assert_cmpfloat_with_epsilon (variation, fit_by_svd (&sample, n, 1, weights), 1e-10);
    }
}

static void
test_no_fit (void)
{
  const double x[] = { 0.1, 0.1, 0.1 }, y[] = { 1, 2, 4 };
  PlumbPairSums constant = plumb_sum_pairs (x, y, 3, 0, 0), empty = { 0 };
  double products[4 * 4] = { 0 }, swept[4 * 4], variation;

  g_assert_true (isnan (plumb_line_fit (&constant).slope));
  g_assert_true (isnan (plumb_line_fit (&empty).slope));
  g_assert_true (isnan (plumb_line_fit_through_origin (&empty).slope));

  for (guint row = 0; row < N_ROWS; row++)
    {
      const double values[] = { 1, sin (row), 0.3 * sin (row) + 2, row };

      for (gsize i = 0; i < G_N_ELEMENTS (products); i++)
        products[i] += values[i / 4] * values[i % 4];
    }
  g_assert_false (plumb_least_squares_fit (products, 4, swept, &variation));
}

/* The diagonals are zero, so nothing works without pivoting. */
static void
test_solve (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (2);

  for (gsize n = 2; n <= MAX_UNKNOWNS; n++)
    {
      double equations[MAX_UNKNOWNS * (MAX_UNKNOWNS + 1)] = { 0 }, solution[MAX_UNKNOWNS];

      for (gsize i = 0; i < n; i++)
        for (gsize j = 0; j < n; j++)
          {
            equations[i * (n + 1) + j] = i == j ? 0 : g_rand_double_range (random, -1, 1);
            equations[i * (n + 1) + n] += equations[i * (n + 1) + j] * (j + 1);
          }

      plumb_solve (equations, n, solution);
      for (gsize i = 0; i < n; i++)
        g_assert_cmpfloat_with_epsilon (solution[i], i + 1, 1e-9);
    }
}

static void
test_open_unknown_is_zero (void)
{
  double equations[] = { 2, 4, 1, 9, 4, 8, 2, 18, 1, 2, 3, 17 }, solution[3];

  plumb_solve (equations, 3, solution);
  g_assert_cmpfloat_with_epsilon (solution[0], 2, 1e-12);
  g_assert_cmpfloat (solution[1], ==, 0);
  g_assert_cmpfloat_with_epsilon (solution[2], 5, 1e-12);
}

static void
test_diagonalise (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (3);

  for (gsize n = 1; n <= MAX_SIZE; n++)
    {
      const Sample sample = draw_sample (random, n);
      double vectors[N_CELLS], values[MAX_SIZE];

      memcpy (vectors, sample.products, sizeof vectors);
      plumb_diagonalise (vectors, n, values);

      for (gsize i = 0; i < n; i++)
        {
          const double *vector = &vectors[i * n];

          g_assert_true (i == 0 || values[i] <= values[i - 1]);
          g_assert_cmpfloat_with_epsilon (plumb_dot (vector, vector, n), 1, 1e-12);
          for (gsize j = 0; j < n; j++)
            g_assert_cmpfloat_with_epsilon (plumb_dot (&sample.products[j * n], vector, n),
                                            values[i] * vector[j], 1e-9);
        }
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);

  g_test_add_func ("/least-squares/against-svd", test_against_svd);
  g_test_add_func ("/least-squares/no-fit", test_no_fit);
  g_test_add_func ("/least-squares/solve", test_solve);
  g_test_add_func ("/least-squares/open-unknown-is-zero", test_open_unknown_is_zero);
  g_test_add_func ("/least-squares/diagonalise", test_diagonalise);

  return g_test_run ();
}
