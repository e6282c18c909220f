/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include <math.h>

#include "base/plumb-error.h"
#include "base/plumb-init.h"
#include "metrics/capacity/demand/plumb-suggest.h"
#include "metrics/capacity/plan/plumb-backtest.h"
#include "support/plumb-test-service.h"

#define N_ROWS (4 * PLUMB_TEST_DAY_ROWS)
#define N_SEEDS 25

static PlumbEstimate
estimate_at (PlumbTestService *service, const char *metric, double load)
{
  g_autoptr (PlumbPlan) plan = NULL;

  plumb_test_service_set_value (service, "load", load);
  plan = plumb_test_service_plan (service);

  return *plumb_test_plan_get_estimate (plan, metric);
}

static const PlumbFit *
get_fit (PlumbTestService *service, const char *metric)
{
  const PlumbCapacityModel *model = plumb_test_service_get_model (service);

  return &model->fits[plumb_table_find (model->table, metric)];
}

static void
test_ranges_hold (gconstpointer kind)
{
  PlumbTrialCounts tallies[2] = { 0 };

  for (guint seed = 0; seed < N_SEEDS; seed++)
    plumb_trial_run (GPOINTER_TO_UINT (kind), 1000 + seed, tallies);

  for (const PlumbTrialCounts *tally = tallies; tally < tallies + 2; tally++)
    {
      g_assert_cmpfloat (tally->n_answered, >=, 0.85 * tally->n_asked);
      g_assert_cmpfloat (tally->n_inside, >=, 0.93 * tally->n_answered);
      g_assert_cmpfloat (tally->error_sum / tally->n_answered, <, 0.03);
      g_assert_cmpfloat (tally->width_sum / tally->n_answered, <, tally == tallies ? 0.25 : 0.6);
    }
}

/* The range is for a single row, so it must hold noisy rows too, and not by being huge. */
static void
test_ranges_hold_rows (void)
{
  g_autoptr (PlumbTestService) service = plumb_test_service_new (1, N_ROWS);
  const double *load = plumb_test_service_add_workload (service, "load", 100);
  const double *cpu = plumb_test_service_add_resource (service, "cpu", load, 500, 1, 10);
  guint n_inside = 0, n_asked = 0;

  for (guint row = 0; row < N_ROWS; row += 3, n_asked++)
    {
      PlumbEstimate estimate = estimate_at (service, "cpu", load[row]);

      n_inside += estimate.low <= cpu[row] && cpu[row] <= estimate.high;
    }

  g_assert_cmpfloat_with_epsilon ((double) n_inside / n_asked, 0.96, 0.03);
}

static void
test_unrelated (void)
{
  /* In a week, a daily sawtooth can pass for the load and some recurring tasks. */
  static const guint lengths[] = { N_ROWS, 200, 7 * PLUMB_TEST_DAY_ROWS };
  guint n_invented = 0;

  for (guint seed = 0; seed < N_SEEDS; seed++)
    n_invented +=
        plumb_trial_count_inventions (1000 + seed, lengths[seed % G_N_ELEMENTS (lengths)], 4);

  g_assert_cmpuint (n_invented, ==, 0);
}

/* Noise that grows with the load must not pass for a curve. */
static void
test_noise_is_no_curve (void)
{
  g_autoptr (PlumbTestService) service = plumb_test_service_new (1, N_ROWS);
  const double *load = plumb_test_service_add_workload (service, NULL, 100);
  const guint n_metrics = 400;
  guint n_curved = 0;

  for (guint i = 0; i < n_metrics; i++)
    {
      double *values = plumb_test_service_add (service, NULL);

      plumb_test_service_disturb (service, values, 0.02, 0);
      for (guint row = 0; row < N_ROWS; row++)
        values[row] = load[row] * (1 + values[row]);
    }

  for (guint i = 1; i <= n_metrics; i++)
    n_curved += plumb_test_service_get_model (service)->fits[i].shape != PLUMB_SHAPE_STRAIGHT;
  g_assert_cmpuint (n_curved, <=, n_metrics / 200);
}

static void
test_exact_at_any_scale (void)
{
  static const double scales[] = { 1e-12, 1, 1e15 };

  for (gsize i = 0; i < G_N_ELEMENTS (scales); i++)
    {
      g_autoptr (PlumbTestService) service = plumb_test_service_new (2, 40);
      const double *load = plumb_test_service_add_workload (service, "load", 100);

      plumb_test_service_add_resource (service, "bytes", load, 7 * scales[i], 3 * scales[i], 0);
      plumb_test_service_add_resource (service, "copy", load, 0, 1, 0);
      plumb_test_service_add_resource (service, "flat", load, 5, 0, 0);

      g_assert_cmpfloat_with_epsilon (estimate_at (service, "bytes", 1000).value / scales[i], 3007,
                                      1e-6);
      g_assert_cmpfloat_with_epsilon (estimate_at (service, "copy", 1000).value, 1000, 1e-6);
      g_assert_cmpint (estimate_at (service, "flat", 1000).outcome, ==, PLUMB_OUTCOME_CONSTANT);
      g_assert_cmpfloat_with_epsilon (
          plumb_capacity_model_get_cost (service->model, 1, 0) / scales[i], 3, 1e-9);
    }
}

/* Plain least squares would find a slope of 1.7 here. */
static void
test_noisy_workload (void)
{
  g_autoptr (PlumbTestService) service = plumb_test_service_new (3, N_ROWS);
  double *load = plumb_test_service_add_workload (service, "load", 100);

  plumb_test_service_add_resource (service, "cpu", load, 0, 2, 1);
  plumb_test_service_disturb (service, load, 12, 0);

  g_assert_cmpfloat_with_epsilon (
      plumb_capacity_model_get_cost (plumb_test_service_get_model (service), 1, 0), 2, 0.06);
}

/* Measuring noise makes the two look as if they had moved apart. */
static void
test_unseen_mix (void)
{
  for (guint seed = 0; seed < N_SEEDS; seed++)
    {
      g_autoptr (PlumbTestService) service = plumb_test_service_new (seed, N_ROWS);
      double *load = plumb_test_service_add_workload (service, "load", 100);

      plumb_test_service_add_resource (service, "writes", load, 0, 0.25, 0.02 * seed);
      plumb_test_service_add_resource (service, "cpu", load, 0, 6, 3);
      plumb_test_service_disturb (service, load, 0.08 * seed, 0);
      plumb_setup_add_workload (service->setup, "writes");

      plumb_test_service_set_value (service, "writes", 75);
      g_assert_cmpfloat_with_epsilon (estimate_at (service, "cpu", 300).value, 1800, 20);
      g_assert_cmpint (estimate_at (service, "cpu", 75).outcome, ==, PLUMB_OUTCOME_UNSEEN_MIX);
      g_assert_true (isnan (plumb_capacity_model_get_cost (service->model, 2, 0)));
    }
}

static void
test_bends (void)
{
  g_autoptr (PlumbTestService) service = plumb_test_service_new (4, N_ROWS);
  const double *load = plumb_test_service_add_workload (service, "load", 100);
  double *clipped = plumb_test_service_add_resource (service, "clipped", load, 0, 0.8, 1.5);
  double *steep = plumb_test_service_add_resource (service, "steep", load, 0, 0, 0.2);
  double *curved = plumb_test_service_add_resource (service, "curved", load, 0, 1, 1);
  double *idle = plumb_test_service_add (service, "idle");
  PlumbEstimate estimate;

  for (guint row = 0; row < N_ROWS; row++)
    {
      clipped[row] = fmin (clipped[row], 100);
      idle[row] = 100 - clipped[row];
      steep[row] += 1000 / (200 - load[row]);
      curved[row] += load[row] * load[row] / 1000;
    }

  g_assert_cmpint (get_fit (service, "clipped")->shape, ==, PLUMB_SHAPE_SATURATING);
  g_assert_cmpint (get_fit (service, "idle")->shape, ==, PLUMB_SHAPE_SATURATING);
  g_assert_cmpint (get_fit (service, "steep")->shape, ==, PLUMB_SHAPE_STEEPENING);
  g_assert_cmpfloat_with_epsilon (estimate_at (service, "clipped", 80).value, 64, 1);
  g_assert_cmpfloat_with_epsilon (estimate_at (service, "clipped", 150).value, 100, 2);
  g_assert_cmpint (estimate_at (service, "clipped", 300).outcome, ==, PLUMB_OUTCOME_BEYOND_BEND);
  g_assert_true (isnan (estimate_at (service, "steep", 300).value));

  estimate = estimate_at (service, "curved", 600);
  g_assert_cmpint (get_fit (service, "curved")->shape, ==, PLUMB_SHAPE_CURVED);
  g_assert_cmpfloat (estimate.high, >, 600 + 360);
  g_assert_cmpfloat (estimate.high, <, 1100);
}

/* Noise in proportion to the load is largest at the peaks, and no spike. */
static void
test_proportional_noise (void)
{
  g_autoptr (PlumbTestService) service = plumb_test_service_new (9, 20 * N_ROWS);
  double *load = plumb_test_service_add_workload (service, "load", 100);
  double *sent = plumb_test_service_add_resource (service, "sent", load, 1, 0, 0.03);

  for (guint row = 0; row < service->n_rows; row++)
    {
      load[row] *= load[row];
      sent[row] *= load[row];
    }

  g_assert_cmpuint (get_fit (service, "sent")->n_spikes, ==, 0);
}

/* Each workload by itself is lost in the noise. */
static void
test_faint_relation (void)
{
  guint n_found = 0;

  for (guint seed = 0; seed < N_SEEDS; seed++)
    {
      g_autoptr (PlumbTestService) service = plumb_test_service_new (seed, PLUMB_TEST_DAY_ROWS);
      double *cpu = plumb_test_service_add (service, "cpu");

      for (guint i = 0; i < 6; i++)
        {
          const double *load = plumb_test_service_add_workload (service, NULL, 100);

          for (guint row = 0; row < service->n_rows; row++)
            cpu[row] += load[row];
        }
      plumb_test_service_disturb (service, cpu, 50, 0);
      n_found += get_fit (service, "cpu")->outcome == PLUMB_OUTCOME_FOLLOWS;
    }

  g_assert_cmpuint (n_found, >, N_SEEDS / 2);
}

static void
test_useless_workloads (void)
{
  g_autoptr (PlumbTestService) service = plumb_test_service_new (5, N_ROWS);
  g_autoptr (PlumbTable) table = NULL;
  double *rare;

  plumb_test_service_add (service, "flat");
  rare = plumb_test_service_add_workload (service, "rare", 1);
  for (guint row = 5; row < N_ROWS; row++)
    rare[row] = NAN;
  table = plumb_test_service_make_table (service);

  for (guint metric = 0; metric < 2; metric++)
    {
      g_autoptr (GError) error = NULL;

      g_assert_null (plumb_basis_new (table, &metric, 1, NULL, NULL, &error));
      g_assert_error (error, PLUMB_ERROR, PLUMB_ERROR_TOO_LITTLE);
    }
}

static void
test_backtest (void)
{
  g_autoptr (PlumbTestService) service = plumb_test_service_new (6, N_ROWS);
  const double *load = plumb_test_service_add_workload (service, "load", 100);
  double *thrashing = plumb_test_service_add_resource (service, "thrashing", load, 0, 1, 1);
  g_autoptr (PlumbBacktest) backtest = NULL;

  plumb_test_service_add_resource (service, "steady", load, 10, 2, 2);
  for (guint row = 0; row < N_ROWS; row++)
    thrashing[row] += 3 * fmax (load[row] - 120, 0);
  backtest = plumb_backtest_new (plumb_test_service_get_model (service), NULL, NULL);

  g_assert_cmpuint (backtest->n_tested, ==, 2);
  g_assert_cmpfloat (backtest->load_ratio, >, 1.5);
  g_assert_cmpfloat (backtest->results[1].error, <, -0.2);
  g_assert_cmpfloat (backtest->results[1].coverage, <, 0.1);
  g_assert_cmpfloat_with_epsilon (backtest->results[2].error, 0, 0.005);
  g_assert_cmpfloat (backtest->results[2].coverage, >, 0.93);
}

/* The busy rows in which it is idle can still be predicted. */
static void
test_backtest_with_rare_workload (void)
{
  g_autoptr (PlumbTestService) service = plumb_test_service_new (12, N_ROWS);
  const double *load = plumb_test_service_add_workload (service, "load", 100);
  double *imports = plumb_test_service_add (service, "imports");
  double *cpu = plumb_test_service_add_resource (service, "cpu", load, 0, 1, 1);
  g_autoptr (PlumbBacktest) backtest = NULL;

  for (guint row = 0; row < N_ROWS; row += 50)
    cpu[row] += imports[row] = 40;
  plumb_setup_add_workload (service->setup, "imports");
  backtest = plumb_backtest_new (plumb_test_service_get_model (service), NULL, NULL);

  g_assert_cmpfloat_with_epsilon (backtest->results[2].error, 0, 0.005);
}

static double
measure_busy_coverage (PlumbTestService *service)
{
  g_autoptr (PlumbBacktest) backtest =
      plumb_backtest_new (plumb_test_service_get_model (service), NULL, NULL);

  return backtest->coverage;
}

/* On top of a large idle level, noise that grows with load is far from proportional. */
static void
test_scatter_widens (void)
{
  g_autoptr (PlumbTestService) service = plumb_test_service_new (10, 4 * N_ROWS);
  const double *load = plumb_test_service_add_workload (service, "load", 100);
  double *memory = plumb_test_service_add_resource (service, "memory", load, 0, 0, 1);

  for (guint row = 0; row < service->n_rows; row++)
    memory[row] = 5000 + load[row] + memory[row] * pow (load[row], 2) / 2000;

  g_assert_cmpfloat (measure_busy_coverage (service), >, 0.93);
}

/* The quiet rows show nothing of it, however many they are. */
static void
test_cost_changes_when_busy (void)
{
  g_autoptr (PlumbTestService) service = plumb_test_service_new (11, 4 * N_ROWS);
  const double *load = plumb_test_service_add_workload (service, "load", 100);
  double *memory = plumb_test_service_add_resource (service, "memory", load, 5000, 1, 3);

  for (guint row = 0; row < service->n_rows; row++)
    memory[row] += 0.07 * fmax (load[row] - 110, 0);

  g_assert_cmpfloat (measure_busy_coverage (service), >, 0.93);
}

/* Neighbouring rows say nothing of the bursts, in whichever terms those are mixed. */
static void
test_bursty_workload (void)
{
  for (guint seed = 0; seed < N_SEEDS; seed++)
    {
      g_autoptr (PlumbTestService) service = plumb_test_service_new (seed, N_ROWS);
      const double *load = plumb_test_service_add_workload (service, "load", 100);
      double *bursts = plumb_test_service_add_resource (service, "bursts", load, 50, 0.02, 10);
      PlumbEstimate estimate;

      plumb_test_service_add_resource (service, "cpu", load, 0, 1, 3);
      plumb_setup_add_workload (service->setup, "bursts");
      plumb_test_service_set_value (service, "bursts", 4 * bursts[0]);
      estimate = estimate_at (service, "cpu", 100);

      g_assert_cmpfloat_with_epsilon (estimate.value, 100, 8);
      g_assert_cmpfloat (estimate.high - estimate.low, <, 30);
    }
}

static void
test_suggestions (void)
{
  g_autoptr (PlumbTestService) service = plumb_test_service_new (7, N_ROWS);
  const double *requests = plumb_test_service_add_workload (service, "http_requests", 100);
  const double *orders = plumb_test_service_add_workload (service, "orders_per_second", 10);
  g_autoptr (PlumbTable) table = NULL;
  g_autoptr (GArray) suggested = NULL;

  plumb_test_service_add_resource (service, "web_cpu", requests, 0, 1, 0);
  plumb_test_service_add_resource (service, "sent_bytes", requests, 0, 900, 90);
  plumb_test_service_add_resource (service, "db_cpu", orders, 0, 1, 0.1);
  plumb_test_service_disturb (service, plumb_test_service_add (service, "stray_requests"), 1, 1);
  table = plumb_test_service_make_table (service);
  suggested = plumb_suggest_workloads (table);

  g_assert_cmpmem (suggested->data, suggested->len * sizeof (guint), ((guint[]){ 0, 1 }),
                   2 * sizeof (guint));
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  plumb_init ();

  for (guint kind = 0; kind < PLUMB_N_TRIALS; kind++)
    {
      g_autofree char *path =
          g_strconcat ("/estimates/ranges-hold/", plumb_trial_names[kind], NULL);

      g_test_add_data_func (path, GUINT_TO_POINTER (kind), test_ranges_hold);
    }
  g_test_add_func ("/estimates/ranges-hold-rows", test_ranges_hold_rows);
  g_test_add_func ("/estimates/unrelated", test_unrelated);
  g_test_add_func ("/estimates/noise-is-no-curve", test_noise_is_no_curve);
  g_test_add_func ("/estimates/exact-at-any-scale", test_exact_at_any_scale);
  g_test_add_func ("/estimates/noisy-workload", test_noisy_workload);
  g_test_add_func ("/estimates/unseen-mix", test_unseen_mix);
  g_test_add_func ("/estimates/bends", test_bends);
  g_test_add_func ("/estimates/proportional-noise", test_proportional_noise);
  g_test_add_func ("/estimates/faint-relation", test_faint_relation);
  g_test_add_func ("/estimates/useless-workloads", test_useless_workloads);
  g_test_add_func ("/estimates/backtest", test_backtest);
  g_test_add_func ("/estimates/backtest-with-rare-workload", test_backtest_with_rare_workload);
  g_test_add_func ("/estimates/scatter-widens", test_scatter_widens);
  g_test_add_func ("/estimates/cost-changes-when-busy", test_cost_changes_when_busy);
  g_test_add_func ("/estimates/bursty-workload", test_bursty_workload);
  g_test_add_func ("/estimates/suggestions", test_suggestions);

  return g_test_run ();
}
