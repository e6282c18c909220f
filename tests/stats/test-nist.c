/* SPDX-License-Identifier: GPL-3.0-or-later */

/* The data and the certified values are those of the Statistical Reference Datasets of the US
 * National Institute of Standards and Technology, https://www.itl.nist.gov/div898/strd/, and are in
 * the public domain. Each test demands a digit or two fewer than are attained, as the order of a
 * sum depends on the processor. Run with --verbose to see the digits. */

#include "config.h"

#include "stats/plumb-design.h"
#include "stats/plumb-independent-rows.h"
#include "stats/plumb-least-squares.h"

#define CERTIFIED_DIGITS 15
#define MAX_ROWS 40
#define MAX_INPUTS 6
#define N_WAMPLER_ROWS 21
#define N_NUMACC_ROWS 1001

/* clang-format off */
static const double lew[] = {
  -213, -564, -35, -15, 141, 115, -420, -360, 203, -338, -431, 194, -220, -513, 154, -125, -559,
  92, -21, -579, -52, 99, -543, -175, 162, -457, -346, 204, -300, -474, 164, -107, -572, -8, 83,
  -541, -224, 180, -420, -374, 201, -236, -531, 83, 27, -564, -112, 131, -507, -254, 199, -311,
  -495, 143, -46, -579, -90, 136, -472, -338, 202, -287, -477, 169, -124, -568, 17, 48, -568, -135,
  162, -430, -422, 172, -74, -577, -13, 92, -534, -243, 194, -355, -465, 156, -81, -578, -64, 139,
  -449, -384, 193, -198, -538, 110, -44, -577, -6, 66, -552, -164, 161, -460, -344, 205, -281,
  -504, 134, -28, -576, -118, 156, -437, -381, 200, -220, -540, 83, 11, -568, -160, 172, -414,
  -408, 188, -125, -572, -32, 139, -492, -321, 205, -262, -504, 142, -83, -574, 0, 48, -571, -106,
  137, -501, -266, 190, -391, -406, 194, -186, -553, 83, -13, -577, -49, 103, -515, -280, 201, 300,
  -506, 131, -45, -578, -80, 138, -462, -361, 201, -211, -554, 32, 74, -533, -235, 187, -372, -442,
  182, -147, -566, 25, 68, -535, -244, 194, -351, -463, 174, -125, -570, 15, 72, -550, -190, 172,
  -424, -385, 198, -218, -536, 96,
};

static const double mavro[] = {
  2.0018, 2.0017, 2.0018, 2.0019, 2.0018, 2.0017, 2.0015, 2.0014, 2.0015, 2.0015,
  2.0017, 2.0018, 2.0018, 2.0019, 2.0019, 2.0021, 2.0020, 2.0016, 2.0014, 2.0013,
  2.0013, 2.0015, 2.0015, 2.0016, 2.0015, 2.0014, 2.0013, 2.0014, 2.0015, 2.0014,
  2.0015, 2.0016, 2.0015, 2.0016, 2.0019, 2.0020, 2.0020, 2.0021, 2.0022, 2.0023,
  2.0024, 2.0025, 2.0027, 2.0026, 2.0026, 2.0026, 2.0027, 2.0026, 2.0025, 2.0024,
};

static const double michelso[] = {
  299.85, 299.74, 299.90, 300.07, 299.93, 299.85, 299.95, 299.98, 299.98, 299.88,
  300.00, 299.98, 299.93, 299.65, 299.76, 299.81, 300.00, 300.00, 299.96, 299.96,
  299.96, 299.94, 299.96, 299.94, 299.88, 299.80, 299.85, 299.88, 299.90, 299.84,
  299.83, 299.79, 299.81, 299.88, 299.88, 299.83, 299.80, 299.79, 299.76, 299.80,
  299.88, 299.88, 299.88, 299.86, 299.72, 299.72, 299.62, 299.86, 299.97, 299.95,
  299.88, 299.91, 299.85, 299.87, 299.84, 299.84, 299.85, 299.84, 299.84, 299.84,
  299.89, 299.81, 299.81, 299.82, 299.80, 299.77, 299.76, 299.74, 299.75, 299.76,
  299.91, 299.92, 299.89, 299.86, 299.88, 299.72, 299.84, 299.85, 299.85, 299.78,
  299.89, 299.84, 299.78, 299.81, 299.76, 299.81, 299.79, 299.81, 299.82, 299.85,
  299.87, 299.87, 299.81, 299.74, 299.81, 299.94, 299.95, 299.80, 299.81, 299.87,
};

static const double norris_x[] = {
  0.2, 337.4, 118.2, 884.6, 10.1, 226.5, 666.3, 996.3, 448.6, 777.0, 558.2, 0.4,
  0.6, 775.5, 666.9, 338.0, 447.5, 11.6, 556.0, 228.1, 995.8, 887.6, 120.2, 0.3,
  0.3, 556.8, 339.1, 887.2, 999.0, 779.0, 11.1, 118.3, 229.2, 669.1, 448.9, 0.5,
};

static const double norris_y[] = {
  0.1, 338.8, 118.1, 888.0, 9.2, 228.1, 668.5, 998.5, 449.1, 778.9, 559.2, 0.3,
  0.1, 778.1, 668.8, 339.3, 448.9, 10.8, 557.7, 228.3, 998.0, 888.8, 119.6, 0.3,
  0.6, 557.6, 339.3, 888.0, 998.5, 778.9, 10.2, 117.6, 228.9, 668.4, 449.2, 0.2,
};

/* At loads from 150,000 to 3,000,000 in even steps, twice over. */
static const double pontius_y[] = {
  0.11019, 0.21956, 0.32949, 0.43899, 0.54803, 0.65694, 0.76562, 0.87487, 0.98292, 1.09146,
  1.20001, 1.30822, 1.41599, 1.52399, 1.63194, 1.73947, 1.84646, 1.95392, 2.06128, 2.16844,
  0.11052, 0.22018, 0.32939, 0.43886, 0.54798, 0.65739, 0.76596, 0.87474, 0.98300, 1.09150,
  1.20004, 1.30818, 1.41613, 1.52408, 1.63159, 1.73965, 1.84696, 1.95445, 2.06177, 2.16829,
};

static const double wampler3_y[N_WAMPLER_ROWS] = {
  760, -2042, 2111, -1684, 3888, 1858, 11379, 17560, 39287, 64382, 113159, 175108, 273291, 400186,
  581243, 811568, 1121004, 1506550, 2002767, 2611612, 3369180,
};

/* Six inputs, and the response. */
static const double longley[][MAX_INPUTS + 1] = {
  {  83.0, 234289, 2356, 1590, 107608, 1947, 60323 },
  {  88.5, 259426, 2325, 1456, 108632, 1948, 61122 },
  {  88.2, 258054, 3682, 1616, 109773, 1949, 60171 },
  {  89.5, 284599, 3351, 1650, 110929, 1950, 61187 },
  {  96.2, 328975, 2099, 3099, 112075, 1951, 63221 },
  {  98.1, 346999, 1932, 3594, 113270, 1952, 63639 },
  {  99.0, 365385, 1870, 3547, 115094, 1953, 64989 },
  { 100.0, 363112, 3578, 3350, 116219, 1954, 63761 },
  { 101.2, 397469, 2904, 3048, 117388, 1955, 66019 },
  { 104.6, 419180, 2822, 2857, 118734, 1956, 67857 },
  { 108.4, 442769, 2936, 2798, 120445, 1957, 68169 },
  { 110.8, 444546, 4681, 2637, 121950, 1958, 66513 },
  { 112.6, 482704, 3813, 2552, 123366, 1959, 68655 },
  { 114.2, 502601, 3931, 2514, 125368, 1960, 69564 },
  { 115.7, 518173, 4806, 2572, 127852, 1961, 69331 },
  { 116.9, 554894, 4007, 2827, 130081, 1962, 70551 },
};
/* clang-format on */

typedef struct
{
  guint n_inputs, n_rows;
  double columns[MAX_INPUTS + 1][MAX_ROWS]; /* The response is the last. */
} Problem;

/* The intercept comes first. An exact fit has no error. */
typedef struct
{
  double coefficients[MAX_INPUTS + 1];
  double error;
} Solution;

static void
assert_digits (const char *what, double value, double certified, double wanted_digits)
{
  double digits = -log10 (fabs (value / certified - 1));

  g_test_message ("%s: %.1f digits", what, MIN (digits, CERTIFIED_DIGITS));
  g_assert_cmpfloat (digits, >=, wanted_digits);
}

/* NIST's deviation divides by n − 1. */
static void
assert_summary (const char *name,
                const double *values,
                gsize n,
                double mean,
                double deviation,
                double deviation_digits)
{
  PlumbSummary summary = plumb_summarise (values, n);

  g_test_message ("%s", name);
  assert_digits ("mean", summary.mean, mean, 14);
  assert_digits ("deviation", summary.deviation * sqrt (n / (n - 1.0)), deviation,
                 deviation_digits);
}

static void
test_observed_summaries (void)
{
  assert_summary ("Lew", lew, G_N_ELEMENTS (lew), -177.435, 277.332168044316, 14);
  assert_summary ("Mavro", mavro, G_N_ELEMENTS (mavro), 2.001856, 0.000429123454003053, 12);
  assert_summary ("Michelso", michelso, G_N_ELEMENTS (michelso), 299.8524, 0.0790105478190518, 13);
}

/* The digits that NumAcc3 and NumAcc4 lose are lost when their values are stored as doubles. */
static void
test_numacc (void)
{
  static const struct
  {
    const char *name;
    double low, mean, high, digits;
  } sets[] = {
    { "NumAcc2", 1.1, 1.2, 1.3, 13 },
    { "NumAcc3", 1000000.1, 1000000.2, 1000000.3, 9 },
    { "NumAcc4", 10000000.1, 10000000.2, 10000000.3, 8 },
  };
  double values[N_NUMACC_ROWS];

  assert_summary ("NumAcc1", (double[]){ 10000001, 10000003, 10000002 }, 3, 10000002, 1, 14);

  for (gsize i = 0; i < G_N_ELEMENTS (sets); i++)
    {
      values[0] = sets[i].mean;
      for (guint row = 1; row < N_NUMACC_ROWS; row++)
        values[row] = row % 2 == 1 ? sets[i].low : sets[i].high;

      assert_summary (sets[i].name, values, N_NUMACC_ROWS, sets[i].mean, 0.1, sets[i].digits);
    }
}

/* For these two, the lag-one autocorrelation decides the count, and can be read back from it. */
static void
test_autocorrelation (void)
{
  const gsize n_mavro = G_N_ELEMENTS (mavro), n_michelso = G_N_ELEMENTS (michelso);
  g_autofree double *filter = g_memdup2 (mavro, sizeof mavro);
  g_autofree double *light = g_memdup2 (michelso, sizeof michelso);
  double count = plumb_count_independent_rows (filter, n_mavro);

  assert_digits ("Mavro", (n_mavro - count) / (n_mavro + count), 0.937989183438248, 12);
  count = plumb_count_independent_rows (light, n_michelso);
  assert_digits ("Michelso", (n_michelso - count) / (n_michelso + count), 0.535199668621283, 12);
}

static void
test_norris (void)
{
  const gsize n = G_N_ELEMENTS (norris_x);
  const double x_mean = plumb_mean (norris_x, n), y_mean = plumb_mean (norris_y, n);
  PlumbPairSums sums = plumb_sum_pairs (norris_x, norris_y, n, x_mean, y_mean);
  PlumbLineFit line = plumb_line_fit (&sums);

  assert_digits ("intercept", y_mean + line.intercept - line.slope * x_mean, -0.262323073774029,
                 11);
  assert_digits ("slope", line.slope, 1.00211681802045, 13);
  assert_digits ("R²", line.explained, 0.999993745883712, 14);
  assert_digits ("error", plumb_line_fit_measure_error (&line, &sums), 26.6173985294224, 9);
}

static void
test_no_intercept (void)
{
  double x[11], y[11];
  PlumbPairSums sums;
  PlumbLineFit line;

  for (gsize row = 0; row < G_N_ELEMENTS (x); row++)
    {
      x[row] = 60.0 + row;
      y[row] = 130.0 + row;
    }

  sums = plumb_sum_pairs (x, y, G_N_ELEMENTS (x), 0, 0);
  line = plumb_line_fit_through_origin (&sums);
  assert_digits ("NoInt1 slope", line.slope, 2.07438016528926, 14);
  assert_digits ("NoInt1 R²", line.explained, 0.999365492298663, 14);
  assert_digits ("NoInt1 error", plumb_line_fit_measure_error (&line, &sums), 127.272727272727, 11);

  sums = plumb_sum_pairs ((double[]){ 4, 5, 6 }, (double[]){ 3, 4, 4 }, 3, 0, 0);
  assert_digits ("NoInt2 slope", plumb_line_fit_through_origin (&sums).slope, 0.727272727272727,
                 14);
}

/* As the search does it: on standardised columns, with the weights turned back afterwards. */
static Solution
solve (const Problem *problem)
{
  const guint n = problem->n_inputs + 2;
  PlumbDesign design = { .n_columns = n - 1, .n_rows = problem->n_rows };
  const PlumbDesignColumn *response = &design.columns[problem->n_inputs];
  double products[(MAX_INPUTS + 2) * (MAX_INPUTS + 2)], swept[G_N_ELEMENTS (products)], variation;
  Solution solution = { 0 };

  for (guint i = 0; i < design.n_columns; i++)
    {
      PlumbSummary summary = plumb_summarise (problem->columns[i], problem->n_rows);

      design.columns[i] =
          (PlumbDesignColumn){ problem->columns[i], summary.mean, summary.deviation };
    }

  plumb_design_sum_products (&design, 0, design.n_rows, products);
  g_assert_true (plumb_least_squares_fit (products, n, swept, &variation));

  solution.error = plumb_sweep_get_error (swept, n) * pow (response->deviation, 2);
  solution.coefficients[0] =
      response->mean + plumb_sweep_get_weight (swept, n, 0) * response->deviation;
  for (guint i = 1; i < n - 1; i++)
    {
      const PlumbDesignColumn *input = &design.columns[i - 1];

      solution.coefficients[i] =
          plumb_sweep_get_weight (swept, n, i) * response->deviation / input->deviation;
      solution.coefficients[0] -= solution.coefficients[i] * input->mean;
    }

  return solution;
}

static void
assert_solution (const Problem *problem,
                 const Solution *certified,
                 double digits,
                 double error_digits)
{
  Solution solution = solve (problem);

  for (guint i = 0; i <= problem->n_inputs; i++)
    assert_digits ("coefficient", solution.coefficients[i], certified->coefficients[i], digits);

  if (certified->error > 0)
    assert_digits ("error", solution.error, certified->error, error_digits);
  else
    g_assert_cmpfloat (
        solution.error, <,
        pow (10, -error_digits)
            * plumb_sum (problem->columns[problem->n_inputs], problem->n_rows, 0).squares);
}

static void
set_polynomial_row (Problem *problem, guint row, double x, double y)
{
  for (guint i = 0; i < problem->n_inputs; i++)
    problem->columns[i][row] = pow (x, i + 1);
  problem->columns[problem->n_inputs][row] = y;
}

static void
test_pontius (void)
{
  static const Solution certified = {
    { 0.673565789473684e-3, 0.732059160401003e-6, -0.316081871345029e-14 }, 0.155761768796992e-5
  };
  Problem problem = { 2, G_N_ELEMENTS (pontius_y) };

  for (guint row = 0; row < problem.n_rows; row++)
    set_polynomial_row (&problem, row, 150000.0 * (row % 20 + 1), pontius_y[row]);

  assert_solution (&problem, &certified, 10, 7);
}

static void
test_longley (void)
{
  static const Solution certified = {
    { -3482258.63459582, 15.0618722713733, -0.358191792925910e-1, -2.02022980381683,
      -1.03322686717359, -0.511041056535807e-1, 1829.15146461355 },
    836424.055505915,
  };
  Problem problem = { MAX_INPUTS, G_N_ELEMENTS (longley) };

  for (guint row = 0; row < problem.n_rows; row++)
    for (guint i = 0; i <= MAX_INPUTS; i++)
      problem.columns[i][row] = longley[row][i];

  assert_solution (&problem, &certified, 10, 11);
}

/* Wampler1 and Wampler2 are exact polynomials whose coefficients are the powers of a @ratio. */
static void
assert_exact_wampler (double ratio, double digits)
{
  Problem problem = { 5, N_WAMPLER_ROWS };
  Solution certified = { 0 };

  for (guint i = 0; i <= problem.n_inputs; i++)
    certified.coefficients[i] = pow (ratio, i);

  for (guint row = 0; row < problem.n_rows; row++)
    {
      double y = 0;

      for (guint i = 0; i <= problem.n_inputs; i++)
        y += certified.coefficients[i] * pow (row, i);
      set_polynomial_row (&problem, row, row, y);
    }

  assert_solution (&problem, &certified, digits, 14);
}

static void
test_wampler1 (void)
{
  assert_exact_wampler (1, 5);
}

static void
test_wampler2 (void)
{
  assert_exact_wampler (0.1, 8);
}

static void
test_wampler3 (void)
{
  Problem problem = { 5, N_WAMPLER_ROWS };

  for (guint row = 0; row < problem.n_rows; row++)
    set_polynomial_row (&problem, row, row, wampler3_y[row]);

  assert_solution (&problem, &(Solution){ { 1, 1, 1, 1, 1, 1 }, 83554268 }, 5, 9);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);

  g_test_add_func ("/nist/observed-summaries", test_observed_summaries);
  g_test_add_func ("/nist/numacc", test_numacc);
  g_test_add_func ("/nist/autocorrelation", test_autocorrelation);
  g_test_add_func ("/nist/norris", test_norris);
  g_test_add_func ("/nist/no-intercept", test_no_intercept);
  g_test_add_func ("/nist/pontius", test_pontius);
  g_test_add_func ("/nist/longley", test_longley);
  g_test_add_func ("/nist/wampler1", test_wampler1);
  g_test_add_func ("/nist/wampler2", test_wampler2);
  g_test_add_func ("/nist/wampler3", test_wampler3);

  return g_test_run ();
}
