/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include <gsl/gsl_multifit.h>
#include <math.h>

#include "base/plumb-init.h"
#include "base/plumb-partition.h"
#include "metrics/relations/search/plumb-lar.h"
#include "metrics/relations/search/plumb-mrmr.h"
#include "support/plumb-test-system.h"

#define N_CANDIDATES 8
#define RESPONSE N_CANDIDATES
#define N_ROWS 60
#define N_SEEDS 20

typedef struct
{
  PlumbTable *table;
  guint *indices;
  PlumbCorrelations *correlations;
} Problem;

/* Correlated candidates, and a noisy response with weights of both signs. */
static Problem
make_problem (guint32 seed, double noise_share)
{
  g_autoptr (PlumbTestSystem) system = plumb_test_system_new (seed, N_ROWS);
  Problem problem;

  for (guint i = 0; i < N_CANDIDATES; i++)
    {
      double *values = plumb_test_system_get (system, plumb_test_system_add_wander (system, i, 0));

      for (guint row = 0; i > 0 && row < N_ROWS; row++)
        values[row] += 0.6 * plumb_test_system_get (system, i - 1)[row];
    }
  plumb_test_system_add_sum (system, (PlumbTerm[]){ { 1, 0, 2 }, { 4, 0, -1.5 }, { 6, 0, 1 } }, 3,
                             noise_share);

  problem.table = plumb_test_system_to_table (system);
  problem.indices = plumb_partition_new (N_CANDIDATES + 1);
  problem.correlations = plumb_correlations_new (problem.table, problem.indices, N_CANDIDATES + 1,
                                                 0, N_ROWS, PLUMB_MAX_HELD_COLUMNS, NULL, NULL);

  return problem;
}

static void
problem_clear (Problem *problem)
{
  plumb_correlations_free (problem->correlations);
  g_free (problem->indices);
  plumb_table_unref (problem->table);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Problem, problem_clear)

static double
standardised (const Problem *problem, guint metric, guint row)
{
  const PlumbMetric *source = &problem->table->metrics[metric];

  return (source->values[row] - source->mean) / (source->deviation * sqrt (N_ROWS));
}

/* From the rows, so that it shares nothing with the code under test. */
static double
correlate_with_residual (const Problem *problem,
                         guint candidate,
                         const PlumbPath *path,
                         const double *weights)
{
  double sum = 0;

  for (guint row = 0; row < N_ROWS; row++)
    {
      double residual = standardised (problem, path->response, row);

      for (guint i = 0; i < path->length; i++)
        residual -= weights[i] * standardised (problem, path->columns[i], row);
      sum += residual * standardised (problem, candidate, row);
    }

  return sum;
}

/* The least-squares weights for the residual of @weights, on the path's columns. */
static void
regress_residual (const Problem *problem,
                  const PlumbPath *path,
                  const double *weights,
                  double *solution)
{
  gsl_multifit_linear_workspace *workspace = gsl_multifit_linear_alloc (N_ROWS, path->length);
  double design[N_ROWS * N_CANDIDATES], residual[N_ROWS], covariance[N_CANDIDATES * N_CANDIDATES],
      error;
  gsl_matrix_view x = gsl_matrix_view_array (design, N_ROWS, path->length);
  gsl_matrix_view unused = gsl_matrix_view_array (covariance, path->length, path->length);
  gsl_vector_view y = gsl_vector_view_array (residual, N_ROWS);
  gsl_vector_view c = gsl_vector_view_array (solution, path->length);

  for (guint row = 0; row < N_ROWS; row++)
    {
      residual[row] = standardised (problem, RESPONSE, row);
      for (guint i = 0; i < path->length; i++)
        {
          design[row * path->length + i] = standardised (problem, path->columns[i], row);
          residual[row] -= weights[i] * design[row * path->length + i];
        }
    }

  g_assert_cmpint (
      gsl_multifit_linear (&x.matrix, &y.vector, &c.vector, &unused.matrix, &error, workspace), ==,
      0);
  gsl_multifit_linear_free (workspace);
}

/* The candidate off the path that correlates most with the residual, and by how much it leads. */
static guint
find_rival (const Problem *problem, const PlumbPath *path, const double *weights, double *lead)
{
  double level = path->length > 0
                     ? fabs (correlate_with_residual (problem, path->columns[0], path, weights))
                     : 0;
  guint rival = 0;

  *lead = -INFINITY;
  for (guint j = 0; j < N_CANDIDATES; j++)
    {
      gboolean is_on_path = FALSE;
      double own_lead = fabs (correlate_with_residual (problem, j, path, weights)) - level;

      for (guint i = 0; i < path->length; i++)
        is_on_path |= path->columns[i] == j;

      if (!is_on_path && own_lead > *lead)
        {
          *lead = own_lead;
          rival = j;
        }
    }

  return rival;
}

/* LAR by its description: walk towards the least-squares fit of the active inputs, and find by
 * bisection where a rival draws level. */
static PlumbPath
walk_by_brute_force (const Problem *problem, guint n_steps, double *weights)
{
  PlumbPath path = { .response = RESPONSE };

  while (path.length < n_steps)
    {
      double start[N_CANDIDATES], towards[N_CANDIDATES], lead, low = 0, high = 1;

      path.columns[path.length] = find_rival (problem, &path, weights, &lead);
      weights[path.length++] = 0;
      regress_residual (problem, &path, weights, towards);
      for (guint i = 0; i < path.length; i++)
        start[i] = weights[i];

      for (guint round = 0; round < 30; round++)
        {
          double middle = (low + high) / 2;

          for (guint i = 0; i < path.length; i++)
            weights[i] = start[i] + middle * towards[i];
          find_rival (problem, &path, weights, &lead);
          *(lead < 0 ? &low : &high) = middle;
        }
    }

  return path;
}

static void
test_equal_correlations (void)
{
  for (guint32 seed = 0; seed < N_SEEDS; seed++)
    {
      g_auto (Problem) problem = make_problem (seed, 0.5);
      double previous_level = 1;

      for (guint n_steps = 1; n_steps < N_CANDIDATES; n_steps++)
        {
          PlumbPath path = { .response = RESPONSE };
          double weights[N_CANDIDATES], level, lead;

          plumb_lar (problem.correlations, problem.indices, N_CANDIDATES, n_steps, &path, weights);
          g_assert_cmpuint (path.length, ==, n_steps);

          level = fabs (correlate_with_residual (&problem, path.columns[0], &path, weights));
          for (guint i = 1; i < n_steps; i++)
            g_assert_cmpfloat_with_epsilon (
                fabs (correlate_with_residual (&problem, path.columns[i], &path, weights)), level,
                1e-5);

          find_rival (&problem, &path, weights, &lead);
          g_assert_cmpfloat_with_epsilon (lead, 0, 1e-5);
          g_assert_cmpfloat (level, <, previous_level);
          previous_level = level;
        }
    }
}

static void
test_brute_force (void)
{
  for (guint32 seed = 0; seed < N_SEEDS; seed++)
    {
      g_auto (Problem) problem = make_problem (seed, 0.5);
      double expected_weights[N_CANDIDATES], weights[N_CANDIDATES];
      const PlumbPath expected = walk_by_brute_force (&problem, 6, expected_weights);
      PlumbPath path = { .response = RESPONSE };

      plumb_lar (problem.correlations, problem.indices, N_CANDIDATES, 6, &path, weights);
      g_assert_cmpmem (path.columns, path.length * sizeof (guint), expected.columns,
                       expected.length * sizeof (guint));
      for (guint i = 0; i < path.length; i++)
        g_assert_cmpfloat_with_epsilon (weights[i], expected_weights[i], 1e-4);
    }
}

static void
test_ends_at_least_squares (void)
{
  g_auto (Problem) problem = make_problem (1, 0.5);
  PlumbPath path = { .response = RESPONSE };
  double weights[N_CANDIDATES], correction[N_CANDIDATES];

  plumb_lar (problem.correlations, problem.indices, N_CANDIDATES, N_CANDIDATES, &path, weights);
  g_assert_cmpuint (path.length, ==, N_CANDIDATES);

  regress_residual (&problem, &path, weights, correction);
  for (guint i = 0; i < N_CANDIDATES; i++)
    g_assert_cmpfloat_with_epsilon (correction[i], 0, 1e-5);
}

static void
test_trimming_and_elimination (void)
{
  g_auto (Problem) problem = make_problem (2, 0.01);
  const PlumbPath padded = { RESPONSE, 6, { 4, 0, 1, 6, 2, 7 } };
  PlumbPath path = padded;

  plumb_path_trim (&path, problem.correlations, 0.3);
  g_assert_cmpuint (path.length, ==, 4);

  path = padded;
  g_assert_true (plumb_path_eliminate (&path, problem.correlations, 0.3, 4));
  g_assert_cmpmem (path.columns, path.length * sizeof (guint), ((guint[]){ 4, 1, 6 }),
                   3 * sizeof (guint));

  g_assert_false (plumb_path_eliminate (&path, problem.correlations, 0.3, 2));
  g_assert_cmpuint (path.length, ==, 2);
}

static double
fitness_between (const Problem *problem, guint a, guint b)
{
  double correlation = correlate_with_residual (problem, a, &(PlumbPath){ .response = b }, NULL);

  return 1 - sqrt (fmax (1 - correlation * correlation, 0));
}

static void
test_mrmr_follows_its_definition (void)
{
  for (guint32 seed = 0; seed < N_SEEDS; seed++)
    {
      g_auto (Problem) problem = make_problem (seed, 0.5);
      g_autoptr (PlumbMrmr) mrmr =
          plumb_mrmr_new (problem.correlations, RESPONSE,
                          plumb_correlations_get (problem.correlations, RESPONSE, NULL, 0, NULL));
      guint subset[N_CANDIDATES], size;

      plumb_mrmr_exclude (mrmr, 1);
      size = plumb_mrmr_select (mrmr, N_CANDIDATES, subset);
      g_assert_cmpuint (size, ==, N_CANDIDATES - 1);

      /* At each step, none that was taken later had more merit. */
      for (guint step = 0; step < size; step++)
        {
          double merits[N_CANDIDATES];

          g_assert_cmpuint (subset[step], !=, 1);
          for (guint i = step; i < size; i++)
            {
              merits[i] = fitness_between (&problem, subset[i], RESPONSE);
              for (guint taken = 0; taken < step; taken++)
                merits[i] -= fitness_between (&problem, subset[i], subset[taken]) / step;
              g_assert_cmpfloat (merits[i], <=, merits[step] + 1e-6);
            }
        }
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  plumb_init ();

  g_test_add_func ("/lar/equal-correlations", test_equal_correlations);
  g_test_add_func ("/lar/brute-force", test_brute_force);
  g_test_add_func ("/lar/ends-at-least-squares", test_ends_at_least_squares);
  g_test_add_func ("/lar/trimming-and-elimination", test_trimming_and_elimination);
  g_test_add_func ("/lar/mrmr-follows-its-definition", test_mrmr_follows_its_definition);

  return g_test_run ();
}
