/* SPDX-License-Identifier: GPL-3.0-or-later */

/* What stats/ does itself, against the nearest function of GSL. CPU time, the best of a few runs.
 */

#include "config.h"

#include <gsl/gsl_fit.h>
#include <gsl/gsl_linalg.h>
#include <gsl/gsl_statistics_double.h>
#include <time.h>

#include "base/plumb-init.h"
#include "stats/plumb-least-squares.h"
#include "stats/plumb-quantile.h"

#define N_VALUES 100000
#define MAX_UNKNOWNS 25
#define N_CALLS 2000
#define N_RUNS 7

/* Works on the start of @values, which differ from call to call. */
typedef double (*Method) (const double *values, gsize size);

static double
summarise (const double *values, gsize size)
{
  return plumb_summarise (values, size).deviation;
}

static double
summarise_by_gsl (const double *values, gsize size)
{
  return gsl_stats_sd (values, 1, size);
}

static double
fit_line (const double *values, gsize size)
{
  PlumbPairSums sums = plumb_sum_pairs (values, values + size, size, 0.5, 0.5);

  return plumb_line_fit (&sums).slope;
}

static double
fit_line_by_gsl (const double *values, gsize size)
{
  double intercept, slope, covariances[3], error;
  int status = gsl_fit_linear (values, 1, values + size, 1, size, &intercept, &slope,
                               &covariances[0], &covariances[1], &covariances[2], &error);

  return status == GSL_SUCCESS ? slope : NAN;
}

static double
find_median (const double *values, gsize size)
{
  return plumb_quantile (values, size, 0.5);
}

static double
find_median_by_gsl (const double *values, gsize size)
{
  double copy[MAX_UNKNOWNS];

  return gsl_stats_select (memcpy (copy, values, size * sizeof (double)), 1, size, size / 2);
}

static double
solve (const double *values, gsize size)
{
  double equations[MAX_UNKNOWNS * (MAX_UNKNOWNS + 1)], solution[MAX_UNKNOWNS];

  plumb_solve (memcpy (equations, values, size * (size + 1) * sizeof (double)), size, solution);

  return solution[0];
}

static double
solve_by_gsl (const double *values, gsize size)
{
  double cells[MAX_UNKNOWNS * (MAX_UNKNOWNS + 1)];
  gsl_matrix_view matrix = gsl_matrix_view_array (
      memcpy (cells, values, size * (size + 1) * sizeof (double)), size, size);
  gsl_vector_view vector = gsl_vector_view_array (&cells[size * size], size);
  gsl_permutation order = { size, (size_t[MAX_UNKNOWNS]){ 0 } };
  int sign;

  if (gsl_linalg_LU_decomp (&matrix.matrix, &order, &sign) != GSL_SUCCESS
      || gsl_linalg_LU_svx (&matrix.matrix, &order, &vector.vector) != GSL_SUCCESS)
    return NAN;

  return cells[size * size];
}

static double
measure_nanoseconds (Method method, const double *values, gsize size)
{
  double best = INFINITY;

  for (guint run = 0; run < N_RUNS; run++)
    {
      clock_t start = clock ();

      for (gsize call = 0; call < N_CALLS; call++)
        if (isnan (method (&values[call * 32], size)))
          g_error ("A method gave no answer");
      best = fmin (best, 1e9 * (clock () - start) / CLOCKS_PER_SEC / N_CALLS);
    }

  return best;
}

int
main (void)
{
  static const struct
  {
    const char *name;
    gsize size;
    Method own, gsl;
  } cases[] = {
    { "Mean and deviation", 2016, summarise, summarise_by_gsl },
    { "Line", 2016, fit_line, fit_line_by_gsl },
    { "Quantile", 20, find_median, find_median_by_gsl },
    { "Equations", 2, solve, solve_by_gsl },
    { "Equations", 8, solve, solve_by_gsl },
    { "Equations", MAX_UNKNOWNS, solve, solve_by_gsl },
  };
  g_autoptr (GRand) random = g_rand_new_with_seed (1);
  g_autofree double *values = g_new (double, N_VALUES);

  plumb_init ();
  for (gsize i = 0; i < N_VALUES; i++)
    values[i] = g_rand_double (random);

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    g_print ("%s, of %zu: %.0f ns, GSL %.0f ns\n", cases[i].name, cases[i].size,
             measure_nanoseconds (cases[i].own, values, cases[i].size),
             measure_nanoseconds (cases[i].gsl, values, cases[i].size));

  return 0;
}
