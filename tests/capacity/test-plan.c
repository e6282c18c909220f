/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include <math.h>

#include "base/plumb-error.h"
#include "base/plumb-init.h"
#include "metrics/relations/plumb-relation-private.h"
#include "present/text/plumb-plan-sentences.h"
#include "present/text/plumb-plan-words.h"
#include "support/plumb-test-service.h"

#define N_ROWS (4 * PLUMB_TEST_DAY_ROWS)
#define MONTH_ROWS (30.4375 * PLUMB_TEST_DAY_ROWS)

static void
assert_advice (const PlumbPlan *plan, const char *metric, const char *expected)
{
  g_autofree char *advice =
      plumb_word_advice (plan, NULL, plumb_test_plan_get_resource (plan, metric));

  g_assert_cmpstr (advice, ==, expected);
}

/* One workload, and cpu = 10 + 2 × load exactly. */
static PlumbTestService *
new_simple_service (void)
{
  PlumbTestService *service = plumb_test_service_new (1, N_ROWS);

  plumb_test_service_add_resource (
      service, "cpu", plumb_test_service_add_workload (service, "load", 100), 10, 2, 0);

  return service;
}

static void
test_order_and_sizes (void)
{
  g_autoptr (PlumbTestService) service = new_simple_service ();
  g_autoptr (PlumbPlan) plan = NULL;
  const PlumbResource *resources;

  plumb_test_service_add_resource (service, "net.in", service->columns->pdata[0], 0, 3, 0);
  plumb_test_service_add_resource (service, "net.out", service->columns->pdata[0], 0, 5, 0);
  plumb_test_service_limit (service, "net.out", (PlumbLimit){ .capacity = 2000, .target = 1 });
  plumb_test_service_limit (service, "net.*",
                            (PlumbLimit){ .capacity = 9000, .target = 1, .unit_size = 1000 });
  plumb_test_service_limit (service, "cpu", (PlumbLimit){ NULL, 400, 0.8, 100, (char *) "cores" });
  plumb_test_service_set_value (service, "load", 300);
  plan = plumb_test_service_plan (service);
  resources = (const PlumbResource *) plan->resources->data;

  g_assert_cmpuint (plan->resources->len, ==, 3);
  g_assert_cmpint (resources[0].verdict, ==, PLUMB_VERDICT_SHORT);
  g_assert_cmpfloat_with_epsilon (resources[0].factor.expected, 155.0 / 300, 1e-9);
  g_assert_cmpfloat_with_epsilon (resources[0].shortfall, 610 - 320, 1e-6);
  g_assert_true (isnan (resources[0].months.expected));
  g_assert_cmpint (resources[1].verdict, ==, PLUMB_VERDICT_FITS);
  g_assert_cmpfloat_with_epsilon (resources[1].factor.expected, 4.0 / 3, 1e-9);
  g_assert_cmpint (resources[2].verdict, ==, PLUMB_VERDICT_OVERSIZED);

  assert_advice (plan, "cpu", "Grow to 8 cores");
  assert_advice (plan, "net.out", NULL);
  assert_advice (plan, "net.in", "Could shrink to 1 × 1k");
}

static void
test_percentages (void)
{
  g_autoptr (PlumbTestService) service = new_simple_service ();
  const double *load = service->columns->pdata[0];
  g_autoptr (PlumbPlan) plan = NULL;

  plumb_test_service_add_resource (service, "user%", load, 0, 0.4, 0);
  plumb_test_service_add_resource (service, "idle%", load, 100, -0.4, 0);
  plumb_test_service_add_resource (service, "latency_percentile", load, 0, 0.1, 0);
  plumb_test_service_set_value (service, "load", 500);
  plan = plumb_test_service_plan (service);

  g_assert_cmpuint (plan->resources->len, ==, 1);
  g_assert_cmpfloat_with_epsilon (plumb_test_plan_get_resource (plan, "user%")->need.value, 200,
                                  1e-6);
  assert_advice (plan, "user%", "Grow to 2× its size");
}

static void
test_negative_never_fits (void)
{
  static const char *const names[] = { "net.sent", "net", "balance" };
  g_autoptr (PlumbTestService) service = new_simple_service ();
  const double *load = service->columns->pdata[0];

  plumb_test_service_add_resource (service, "net.sent", load, 0, -4, 0)[7] = 1;
  plumb_test_service_add_resource (service, "net.received", load, 0, 5, 0);
  plumb_test_service_add_resource (service, "balance", load, 120, -1, 0);
  plumb_setup_set_pool (service->setup, "net", "net.*");
  plumb_test_service_set_value (service, "load", 500);

  for (gsize i = 0; i < G_N_ELEMENTS (names); i++)
    {
      g_autoptr (PlumbPlan) plan = NULL;
      const PlumbResource *resource;

      plumb_test_service_limit (service, names[i], (PlumbLimit){ .capacity = 1000, .target = 1 });
      plan = plumb_test_service_plan (service);
      resource = plumb_test_plan_get_resource (plan, names[i]);

      g_assert_cmpint (resource->verdict, ==, PLUMB_VERDICT_UNKNOWN);
      g_assert_cmpint (resource->need.outcome, ==, PLUMB_OUTCOME_NEGATIVE);
      g_assert_true (isnan (resource->factor.expected) && isnan (resource->recommended));
    }
}

static void
test_spiky_memory (void)
{
  g_autoptr (PlumbTestService) service = new_simple_service ();
  double *memory =
      plumb_test_service_add_resource (service, "memory", service->columns->pdata[0], 2000, 2, 10);
  g_autoptr (PlumbPlan) plan = NULL;
  const PlumbResource *resource;

  for (guint row = 200; row < 1000; row += 300)
    memory[row] = memory[row + 1] = 7000;
  plumb_test_service_limit (service, "memory", (PlumbLimit){ .capacity = 7200, .target = 1 });
  plumb_test_service_set_value (service, "load", 400);
  plan = plumb_test_service_plan (service);
  resource = plumb_test_plan_get_resource (plan, "memory");

  g_assert_cmpfloat_with_epsilon (resource->need.value, 2800, 15);
  g_assert_cmpuint (plan->model->fits[resource->metric].n_spikes, ==, 3);
  g_assert_cmpint (resource->verdict, ==, PLUMB_VERDICT_AT_RISK);
  g_assert_cmpfloat (resource->recommended, >, 7500);
}

static void
test_bend_is_not_safe (void)
{
  g_autoptr (PlumbTestService) service = new_simple_service ();
  double *busy =
      plumb_test_service_add_resource (service, "busy", service->columns->pdata[0], 0, 1, 1);
  g_autoptr (PlumbPlan) plan = NULL, pinned = NULL, within = NULL;
  const PlumbResource *resource;

  for (guint row = 0; row < N_ROWS; row++)
    busy[row] = fmin (busy[row], 120);
  plumb_test_service_limit (service, "busy", (PlumbLimit){ .capacity = 1000, .target = 1 });
  plumb_test_service_set_value (service, "load", 400);
  plan = plumb_test_service_plan (service);
  resource = plumb_test_plan_get_resource (plan, "busy");

  g_assert_cmpint (resource->verdict, ==, PLUMB_VERDICT_UNKNOWN);
  g_assert_true (isnan (resource->factor.expected));
  g_assert_cmpfloat_with_epsilon (resource->factor.cautious, 0.4, 0.1);

  plumb_test_service_set_value (service, "load", 140);
  within = plumb_test_service_plan (service);
  g_assert_cmpint (plumb_test_plan_get_resource (within, "busy")->verdict, ==, PLUMB_VERDICT_FITS);

  plumb_test_service_set_value (service, "load", 400);
  plumb_test_service_limit (service, "busy", (PlumbLimit){ .capacity = 120, .target = 1 });
  pinned = plumb_test_service_plan (service);
  g_assert_cmpint (plumb_test_plan_get_resource (pinned, "busy")->verdict, ==,
                   PLUMB_VERDICT_AT_RISK);
}

static void
test_time (void)
{
  g_autoptr (PlumbTestService) service = new_simple_service ();
  double *disk = plumb_test_service_add (service, "disk%"),
         *logs = plumb_test_service_add (service, "logs");
  double *leak =
      plumb_test_service_add_resource (service, "leak", service->columns->pdata[0], 1000, 3, 1);
  g_autoptr (PlumbPlan) plan = NULL;
  const PlumbResource *resource;

  for (guint row = 0; row < N_ROWS; row++)
    {
      disk[row] = 70 - 10 * (N_ROWS - 1.0 - row) / MONTH_ROWS;
      logs[row] = row % 700;
      leak[row] += 100 * row / MONTH_ROWS;
    }
  plumb_test_service_disturb (service, disk, 0.01, 0);
  plumb_test_service_limit (service, "l*s", (PlumbLimit){ .capacity = 2000, .target = 1 });
  plumb_test_service_limit (service, "leak", (PlumbLimit){ .capacity = 2000, .target = 1 });
  plumb_test_service_set_value (service, "load", 100);
  plan = plumb_test_service_plan (service);

  resource = plumb_test_plan_get_resource (plan, "disk%");
  g_assert_cmpfloat_with_epsilon (resource->months.expected, 3, 0.05);
  g_assert_cmpfloat (resource->months.cautious, <, resource->months.expected);
  g_assert_cmpint (resource->verdict, ==, PLUMB_VERDICT_SHORT);
  g_assert_true (isnan (plumb_test_plan_get_estimate (plan, "disk%")->value));

  resource = plumb_test_plan_get_resource (plan, "logs");
  g_assert_true (isnan (resource->months.expected) && isnan (resource->months.cautious));
  g_assert_cmpint (resource->verdict, ==, PLUMB_VERDICT_UNKNOWN);

  g_assert_cmpfloat_with_epsilon (plumb_test_plan_get_resource (plan, "leak")->months.expected, 6.9,
                                  0.7);
}

static void
test_growth (void)
{
  g_autoptr (PlumbTestService) service = new_simple_service ();
  double peak = plumb_test_service_get_model (service)->workloads[0].peaks[PLUMB_PEAK_MAX];
  g_autoptr (PlumbPlan) plan = NULL;

  plumb_test_service_limit (service, "cpu", (PlumbLimit){ .capacity = 10 + 4 * peak, .target = 1 });
  plumb_test_service_forecast (service, "load", "+10%/month max");
  plan = plumb_test_service_plan (service);

  g_assert_cmpfloat_with_epsilon (plan->reach, pow (1.1, 12), 1e-9);
  g_assert_cmpfloat_with_epsilon (plumb_test_plan_get_resource (plan, "cpu")->months.expected,
                                  log (2) / log (1.1), 0.02);
}

static void
test_table_peaks_before_horizon (void)
{
  g_autoptr (PlumbTestService) service = new_simple_service ();
  g_autoptr (PlumbPlan) plan = NULL;
  g_autofree char *date = NULL;

  plumb_test_service_limit (service, "cpu", (PlumbLimit){ .capacity = 1020, .target = 1 });
  plumb_test_service_forecast (service, "load", "2026-11-01,200\n2026-11-21,800\n2026-12-01,300\n");
  plan = plumb_test_service_plan (service);
  date = plumb_word_date (plan, plumb_test_plan_get_resource (plan, "cpu")->months.expected);

  g_assert_cmpfloat_with_epsilon (plumb_test_plan_get_estimate (plan, "cpu")->value, 1610, 1e-6);
  g_assert_cmpstr (date, ==, "11 Nov 2026");
}

static void
test_trend_needs_history (void)
{
  g_autoptr (PlumbTestService) service = new_simple_service ();
  g_autoptr (GError) error = NULL;

  plumb_test_service_forecast (service, "load", "trend");

  g_assert_null (plumb_plan_new (service->model, service->planning, 0, &error));
  g_assert_error (error, PLUMB_ERROR, PLUMB_ERROR_TOO_LITTLE);
}

static void
test_pool_loses_replica (void)
{
  g_autoptr (PlumbTestService) service = new_simple_service ();
  g_autoptr (PlumbPlan) whole = NULL, wounded = NULL;
  g_autoptr (GError) error = NULL;
  PlumbScenario *scenario = plumb_planning_get_current (service->planning);

  for (guint i = 0; i < 4; i++)
    plumb_test_service_add_resource (service, NULL, service->columns->pdata[0], 0, 0.25, 0);
  plumb_setup_set_pool (service->setup, "app", "m?");
  plumb_test_service_limit (service, "m?", (PlumbLimit){ .capacity = 100, .target = 0.9 });
  plumb_test_service_set_value (service, "load", 300);
  whole = plumb_test_service_plan (service);
  plumb_scenario_set_loss (scenario, "app", 1);
  wounded = plumb_test_service_plan (service);

  g_assert_cmpint (plumb_test_plan_get_resource (whole, "app")->verdict, ==, PLUMB_VERDICT_FITS);
  g_assert_cmpfloat_with_epsilon (plumb_test_plan_get_resource (whole, "app")->factor.expected, 1.2,
                                  1e-9);
  g_assert_cmpfloat_with_epsilon (plumb_test_plan_get_resource (wounded, "app")->factor.expected,
                                  0.9, 1e-9);
  g_assert_cmpfloat_with_epsilon (plumb_test_plan_get_estimate (wounded, "m2")->value, 100, 1e-6);
  assert_advice (wounded, "app", "Grow to 5 replicas");

  plumb_scenario_set_loss (scenario, "app", 4);
  g_assert_null (plumb_plan_new (service->model, service->planning, 0, &error));
  g_assert_error (error, PLUMB_ERROR, PLUMB_ERROR_INVALID);
}

/* m1 = m0, m2 = m1 + m3 and m4 = m2, with m0 and m4 given: m3 is only reached against the grain. */
static void
test_routes (void)
{
  const PlumbRelationDraft known[] = {
    { PLUMB_RELATION_PAIRWISE, 1, 1, { { 0, 0, 1 } }, .fitness = 1 },
    { PLUMB_RELATION_PAIRWISE, 4, 1, { { 2, 0, 1 } }, .fitness = 1 },
    { PLUMB_RELATION_OVERLAY, 2, 2, { { 1, 0, 1 }, { 3, 0, 1 } }, .fitness = 1 },
  };
  g_autoptr (PlumbTestService) service = plumb_test_service_new (1, 50);
  g_autoptr (GPtrArray) invariants = plumb_relation_array_new ();
  g_autoptr (PlumbTable) table = NULL;
  g_autoptr (PlumbNetwork) network = NULL;

  for (guint i = 0; i < 5; i++)
    plumb_test_service_add_workload (service, NULL, 100);
  table = plumb_test_service_make_table (service);
  for (guint i = 0; i < G_N_ELEMENTS (known); i++)
    g_ptr_array_add (invariants, plumb_relation_new (&known[i]));
  network = plumb_network_new (table, invariants, NULL, NULL);

  for (guint n_given = 1; n_given <= 2; n_given++)
    {
      PlumbRoutes *routes = plumb_routes_new (network, (guint[]){ 0, 4 }, n_given);
      g_autoptr (GArray) steps = plumb_routes_trace (routes, 3);

      g_assert_cmpuint (steps->len, ==, n_given == 2 ? 3 : 0);
      for (guint i = 0; i < steps->len; i++)
        g_assert_cmpuint (g_array_index (steps, PlumbRouteStep, i).metric, ==, i + 1);
      plumb_routes_free (routes);
    }
}

/* m1 follows m0 closely and m2 loosely, and an invariant ties only m2 to m1. */
static void
test_route_goes_on_from_direct_fit (void)
{
  g_autoptr (PlumbTestService) service = plumb_test_service_new (1, N_ROWS);
  const double *load = plumb_test_service_add_workload (service, NULL, 100);
  g_autoptr (GPtrArray) invariants = plumb_relation_array_new ();
  g_autoptr (PlumbTable) table = NULL;
  g_autoptr (PlumbNetwork) network = NULL;
  g_autoptr (PlumbCapacityModel) model = NULL;
  g_autofree char *route = NULL;

  plumb_test_service_add_resource (
      service, NULL, plumb_test_service_add_resource (service, NULL, load, 0, 1, 3), 0, 1, 3);
  table = plumb_test_service_make_table (service);
  g_ptr_array_add (invariants, plumb_relation_new_line (1, 2, 0, 1));
  network = plumb_network_new (table, invariants, NULL, NULL);
  model = plumb_capacity_model_new (network, service->setup, NULL, NULL, NULL);
  route = plumb_word_route (model, NULL, 2);

  g_assert_cmpstr (route, ==, "m0 → m1 (direct fit)\nm1 → m2 (invariant)");
}

static void
test_pool_speaks_for_replicas (void)
{
  g_autoptr (PlumbTestService) service = new_simple_service ();
  g_autoptr (PlumbPlan) plan = NULL;
  g_autofree char *headline = NULL;

  for (guint i = 0; i < 3; i++)
    plumb_test_service_add_resource (service, NULL, service->columns->pdata[0], 0,
                                     i == 0 ? 0.4 : 0.2, 0);
  plumb_setup_set_pool (service->setup, "app", "m?");
  plumb_test_service_limit (service, "m?", (PlumbLimit){ .capacity = 100, .target = 1 });
  plumb_test_service_set_value (service, "load", 300);
  plan = plumb_test_service_plan (service);
  headline = plumb_describe_headline (plan, NULL);

  g_assert_cmpstr (headline, ==,
                   "1 of 2 resources falls short. First to run out: m2, at 0.83× this forecast.");
}

/* The spiky one is expected to last longer, but might not. */
static void
test_risk_comes_before_room (void)
{
  g_autoptr (PlumbTestService) service = new_simple_service ();
  double *memory =
      plumb_test_service_add_resource (service, "memory", service->columns->pdata[0], 0, 1, 1);
  g_autoptr (PlumbPlan) plan = NULL;
  g_autofree char *headline = NULL;

  memory[500] = 990;
  plumb_test_service_limit (service, "cpu", (PlumbLimit){ .capacity = 610, .target = 1 });
  plumb_test_service_limit (service, "memory", (PlumbLimit){ .capacity = 1000, .target = 1 });
  plumb_test_service_set_value (service, "load", 200);
  plan = plumb_test_service_plan (service);
  headline = plumb_describe_headline (plan, NULL);

  g_assert_cmpint (g_array_index (plan->resources, PlumbResource, 0).verdict, ==,
                   PLUMB_VERDICT_AT_RISK);
  g_assert_cmpstr (headline, ==,
                   "1 resource is at risk. First to run out: cpu, at 1.5× this forecast.");
}

/* The kernel's split between the two is so noisy that only their sum follows the load. */
static void
test_user_and_system_time (void)
{
  g_autoptr (PlumbTestService) service = new_simple_service ();
  const double *load = service->columns->pdata[0];
  double *user = plumb_test_service_add_resource (service, "db_cpu_user", load, 0, 0.5, 5000);
  double *system = plumb_test_service_add (service, "db_cpu_sys");
  g_autoptr (PlumbPlan) plan = NULL;

  for (guint row = 0; row < N_ROWS; row++)
    system[row] = 3 * load[row] - user[row];
  plumb_setup_set_pool (service->setup, "all", "db_cpu_*");
  plumb_test_service_limit (service, "db_cpu_u*", (PlumbLimit){ .capacity = 1800, .target = 1 });
  plumb_test_service_set_value (service, "load", 300);
  plan = plumb_test_service_plan (service);

  g_assert_true (isnan (plumb_test_plan_get_estimate (plan, "db_cpu_user")->value));
  g_assert_cmpfloat_with_epsilon (
      plumb_test_plan_get_resource (plan, "db_cpu_user+sys")->factor.expected, 2, 1e-6);
  g_assert_cmpfloat_with_epsilon (plumb_test_plan_get_estimate (plan, "all")->value, 900, 1e-6);
}

static void
test_right_to_left_names_are_isolated (void)
{
  g_autoptr (PlumbTestService) service = new_simple_service ();
  g_autofree char *formula = plumb_word_formula (plumb_test_service_get_model (service),
                                                 (const char *[]){ "load", "מעבד" }, 1, " ");

  g_assert_cmpstr (formula, ==, "\342\200\216\342\201\250מעבד\342\201\251 = 10 + 2 × load");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  plumb_init ();

  g_test_add_func ("/plan/order-and-sizes", test_order_and_sizes);
  g_test_add_func ("/plan/percentages", test_percentages);
  g_test_add_func ("/plan/negative-never-fits", test_negative_never_fits);
  g_test_add_func ("/plan/spiky-memory", test_spiky_memory);
  g_test_add_func ("/plan/bend-is-not-safe", test_bend_is_not_safe);
  g_test_add_func ("/plan/time", test_time);
  g_test_add_func ("/plan/growth", test_growth);
  g_test_add_func ("/plan/table-peaks-before-horizon", test_table_peaks_before_horizon);
  g_test_add_func ("/plan/trend-needs-history", test_trend_needs_history);
  g_test_add_func ("/plan/pool-loses-replica", test_pool_loses_replica);
  g_test_add_func ("/plan/pool-speaks-for-replicas", test_pool_speaks_for_replicas);
  g_test_add_func ("/plan/risk-comes-before-room", test_risk_comes_before_room);
  g_test_add_func ("/plan/user-and-system-time", test_user_and_system_time);
  g_test_add_func ("/plan/right-to-left-names-are-isolated", test_right_to_left_names_are_isolated);
  g_test_add_func ("/plan/routes", test_routes);
  g_test_add_func ("/plan/route-goes-on-from-direct-fit", test_route_goes_on_from_direct_fit);

  return g_test_run ();
}
