/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include <math.h>

#include "base/plumb-init.h"
#include "metrics/capacity/plan/plumb-purchase-parse.h"
#include "present/text/plumb-budget-words.h"
#include "present/text/plumb-plan-words.h"
#include "support/plumb-test-service.h"

#define N_ROWS (4 * PLUMB_TEST_DAY_ROWS)

#define assert_words(call, expected)                                                               \
  G_STMT_START                                                                                     \
  {                                                                                                \
    g_autofree char *words = (call);                                                               \
                                                                                                   \
    g_assert_cmpstr (words, ==, (expected));                                                       \
  }                                                                                                \
  G_STMT_END

static PlumbTestService *
new_service (const double **load)
{
  PlumbTestService *service = plumb_test_service_new (1, N_ROWS);

  *load = plumb_test_service_add_workload (service, "load", 100);

  return service;
}

static void
set_capacity (PlumbTestService *service, const char *name, const char *text)
{
  PlumbCapacityModel *model = plumb_test_service_get_model (service);

  g_assert_true (plumb_planning_parse_capacity (service->planning, model,
                                                plumb_table_find (model->table, name), text, NULL));
}

static char *
advise (const PlumbPlan *plan, const char *name)
{
  return plumb_word_advice (plan, NULL, plumb_test_plan_get_resource (plan, name));
}

static void
test_prices (void)
{
  static const struct
  {
    const char *text;
    PlumbPrice price;
  } cases[] = {
    { "1200", { 1200 } },
    { "€1,200.50", { 1200.5, FALSE, "€" } },
    { "1.2k EUR", { 1200, FALSE, "EUR" } },
    { "40€ a month", { 40, TRUE, "€" } },
    { "USD 1200/year", { 100, TRUE, "USD" } },
    { "$0.10 per hour", { 73.05, TRUE, "$" } },
    { "", { 0 } },
  };
  static const char *const refused[] = {
    "cheap", "-5", "€5 USD", "5/GiB", "5 GiB", "1e200", "\xff"
  };
  PlumbLimit limit = { 0 }, again = { 0 };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autofree char *text = NULL;

      g_assert_true (plumb_limit_parse_price (&limit, cases[i].text, NULL));
      text = plumb_limit_format_price (&limit);
      g_assert_true (plumb_limit_parse_price (&again, text, NULL));
      g_assert_cmpfloat_with_epsilon (again.price.amount, cases[i].price.amount, 1e-9);
      g_assert_cmpint (again.price.is_monthly, ==, cases[i].price.is_monthly);
      g_assert_cmpstr (again.price.currency, ==, cases[i].price.currency);
    }

  for (gsize i = 0; i < G_N_ELEMENTS (refused); i++)
    g_assert_false (plumb_limit_parse_price (&limit, refused[i], NULL));
}

static void
test_lead_times (void)
{
  PlumbLimit limit = { 0 };

  g_assert_true (plumb_limit_parse_lead_time (&limit, "6 weeks", NULL));
  g_assert_cmpfloat (limit.lead_days, ==, 42);
  assert_words (plumb_limit_format_lead_time (&limit), "6w");
  g_assert_true (plumb_limit_parse_lead_time (&limit, "3mo", NULL));
  assert_words (plumb_word_lead_time (limit.lead_days), "3 months");

  /* These could be minutes or months, and days or weeks. */
  g_assert_false (plumb_limit_parse_lead_time (&limit, "3m", NULL));
  g_assert_false (plumb_limit_parse_lead_time (&limit, "6", NULL));
}

static void
test_sizes_keep_units (void)
{
  const double *load;
  g_autoptr (PlumbTestService) service = new_service (&load);
  g_autoptr (PlumbPlan) plan = NULL;

  plumb_test_service_add_resource (service, "used_gib", load, 0, 10, 0);
  plumb_test_service_add_resource (service, "Cache (GB)", load, 0, 10, 0);
  plumb_test_service_add_resource (service, "cpu_cores", load, 0, 0.03, 0);
  plumb_test_service_limit (service, "used_gib", (PlumbLimit){ NULL, 3072, 1, 1024 });
  plumb_test_service_limit (service, "Cache (GB)", (PlumbLimit){ NULL, 3000, 1 });
  plumb_test_service_limit (service, "cpu_cores", (PlumbLimit){ NULL, 8, 1, 4, (char *) "cores" });
  plumb_test_service_set_value (service, "load", 350);
  plan = plumb_test_service_plan (service);

  assert_words (advise (plan, "used_gib"), "Grow to 4 × 1 TiB");
  assert_words (advise (plan, "Cache (GB)"), "Grow to 3.5 TB");
  assert_words (advise (plan, "cpu_cores"), "Grow to 3 × 4 cores");
}

static void
test_steady_memory (void)
{
  const double *load;
  g_autoptr (PlumbTestService) service = new_service (&load);
  g_autoptr (PlumbPlan) near = NULL, far = NULL;

  plumb_test_service_add_resource (service, "memory", load, 100, 0, 1);
  plumb_test_service_limit (service, "memory", (PlumbLimit){ NULL, 1000, 1 });
  plumb_test_service_set_value (service, "load", 500);
  near = plumb_test_service_plan (service);
  plumb_test_service_set_value (service, "load", 50000);
  far = plumb_test_service_plan (service);

  g_assert_cmpint (plumb_test_plan_get_resource (near, "memory")->verdict, ==, PLUMB_VERDICT_FITS);
  g_assert_cmpint (plumb_test_plan_get_resource (far, "memory")->verdict, ==,
                   PLUMB_VERDICT_UNKNOWN);
}

/* Three replicas of 100, which together need 1.15 × load, and are noisy. */
static PlumbTestService *
new_pool (void)
{
  const double *load;
  PlumbTestService *service = new_service (&load);

  for (guint i = 0; i < 3; i++)
    plumb_test_service_add_resource (service, NULL, load, 0, 1.15 / 3, 5);
  plumb_setup_set_pool (service->setup, "app", "m?");
  plumb_test_service_limit (service, "m?",
                            (PlumbLimit){ NULL, 100, 1, .price = { 30, TRUE }, .lead_days = 14 });
  plumb_test_service_set_value (service, "load", 320);

  return service;
}

static void
test_noise_does_not_size_pool (void)
{
  g_autoptr (PlumbTestService) service = new_pool ();
  g_autoptr (PlumbPlan) plan = plumb_test_service_plan (service);

  g_assert_cmpfloat (plumb_test_plan_get_resource (plan, "app")->need.high, >, 400);
  assert_words (advise (plan, "app"), "Grow to 4 replicas");
}

static void
test_scenario_buys_replicas (void)
{
  g_autoptr (PlumbTestService) service = new_pool ();
  g_autoptr (PlumbPlan) plan = NULL;
  g_autoptr (PlumbBudget) budget = NULL;

  set_capacity (service, "app", "+3 replicas");
  plumb_scenario_set_loss (plumb_planning_get_current (service->planning), "app", 1);
  plan = plumb_test_service_plan (service);
  budget = plumb_budget_new (plan);

  g_assert_cmpuint (plan->resources->len, ==, 1);
  g_assert_cmpfloat (plumb_test_plan_get_resource (plan, "app")->limit.capacity, ==, 500);
  g_assert_cmpfloat_with_epsilon (plumb_test_plan_get_estimate (plan, "m1")->value, 1.15 * 320 / 5,
                                  2);
  g_assert_cmpuint (budget->purchases->len, ==, 1);
  g_assert_cmpfloat (budget->planned_cost, ==, 3 * 30 * 12);
  g_assert_cmpfloat (budget->total_cost, ==, budget->planned_cost);
}

/* The need doubles in 7.27 months, and is 3.14 times as much in a year. */
static void
test_order_dates (void)
{
  const double *load;
  g_autoptr (PlumbTestService) service = new_service (&load);
  g_autoptr (PlumbPlan) plan = NULL, bought = NULL;
  g_autoptr (PlumbBudget) budget = NULL, spent = NULL;
  const PlumbPurchase *first, *second;
  double peak;

  plumb_test_service_add_resource (service, "rented", load, 0, 1, 0);
  plumb_test_service_add_resource (service, "owned", load, 0, 2, 0);
  peak = plumb_test_service_get_model (service)->workloads[0].peaks[PLUMB_PEAK_MAX];
  plumb_test_service_limit (service, "rented",
                            (PlumbLimit){ NULL, 2 * peak, 1, peak, .price = { 10, TRUE } });
  plumb_test_service_limit (
      service, "owned", (PlumbLimit){ NULL, 4 * peak, 1, .price = { 500 }, .lead_days = 60.875 });
  plumb_test_service_forecast (service, "load", "10%/month max");
  plan = plumb_test_service_plan (service);
  budget = plumb_budget_new (plan);
  first = plumb_budget_get_purchase (budget, 0);
  second = plumb_budget_get_purchase (budget, 1);

  g_assert_true (first->resource == plumb_test_plan_get_resource (plan, "owned"));
  g_assert_cmpfloat_with_epsilon (first->order_months, 5.27, 0.03);
  g_assert_cmpfloat (first->n_units, ==, 1);
  g_assert_cmpfloat_with_epsilon (second->order_months, 7.27, 0.03);
  g_assert_cmpfloat_with_epsilon (budget->total_cost, 500 + 2 * 10 * 5, 1e-9);
  g_assert_cmpfloat (budget->planned_cost, ==, 0);

  plumb_budget_apply (budget, plumb_planning_get_current (service->planning));
  bought = plumb_test_service_plan (service);
  spent = plumb_budget_new (bought);
  g_assert_cmpint (g_array_index (bought->resources, PlumbResource, 0).verdict, ==,
                   PLUMB_VERDICT_FITS);
  g_assert_cmpfloat_with_epsilon (spent->planned_cost, budget->total_cost, 1e-9);
  g_assert_cmpfloat_with_epsilon (plumb_budget_get_purchase (spent, 0)->order_months,
                                  first->order_months, 1e-9);
}

/* The latency is 215 ms when the processor is 80% busy, which is at a load of 200. */
static void
test_objective (void)
{
  const double *load;
  g_autoptr (PlumbTestService) service = new_service (&load);
  double *busy = plumb_test_service_add_resource (service, "cpu_percent", load, 0, 0.4, 0);
  double *latency = plumb_test_service_add (service, "latency_ms");
  g_autoptr (PlumbPlan) plan = NULL, bought = NULL;
  g_autoptr (PlumbBudget) budget = NULL;
  const PlumbResource *objective;

  for (guint row = 0; row < N_ROWS; row++)
    latency[row] = 15 + 40 / (1 - busy[row] / 100);
  plumb_test_service_disturb (service, latency, 0.3, 0);
  plumb_test_service_limit (service, "latency_ms", (PlumbLimit){ NULL, 215, 1 });
  plumb_test_service_limit (service, "cpu_percent",
                            (PlumbLimit){ NULL, 100, 1, 25, (char *) "servers" });
  plumb_test_service_set_value (service, "load", 280);
  plan = plumb_test_service_plan (service);
  budget = plumb_budget_new (plan);
  objective = plumb_test_plan_get_resource (plan, "latency_ms");

  g_assert_cmpint (objective->verdict, ==, PLUMB_VERDICT_SHORT);
  g_assert_cmpfloat_with_epsilon (280 * objective->factor.expected, 200, 3);
  assert_words (advise (plan, "latency_ms"), "Grow cpu_percent to 6 servers");
  g_assert_cmpuint (budget->purchases->len, ==, 1);
  assert_words (plumb_word_purpose (plan, NULL, plumb_budget_get_purchase (budget, 0)),
                "Keeps latency_ms within 215 ms");

  set_capacity (service, "cpu_percent", "7 servers");
  bought = plumb_test_service_plan (service);
  objective = plumb_test_plan_get_resource (bought, "latency_ms");
  g_assert_cmpint (objective->verdict, ==, PLUMB_VERDICT_FITS);
  g_assert_cmpfloat_with_epsilon (objective->need.value, 15 + 40 / (1 - 0.64), 3);
  g_assert_cmpfloat (bought->estimates[objective->metric].value, ==, objective->need.value);
}

/* Whichever replica the latency seems to wait for, it is the pool that must grow. */
static void
test_objective_of_pool (void)
{
  const double *load;
  g_autoptr (PlumbTestService) service = new_service (&load);
  double *latency = plumb_test_service_add (service, "latency_ms");
  g_autoptr (PlumbPlan) plan = NULL, bought = NULL;
  g_autoptr (PlumbBudget) budget = NULL;
  const PlumbResource *pool, *objective;

  for (guint row = 0; row < N_ROWS; row++)
    latency[row] = 15 + 40 / (1 - load[row] / 250);
  plumb_test_service_add_resource (service, "a_cpu_cores", load, 0, 0.016, 0.01);
  plumb_test_service_add_resource (service, "b_cpu_cores", load, 0, 0.016, 0.01);
  plumb_setup_set_pool (service->setup, "web", "*_cores");
  plumb_test_service_limit (service, "latency_ms", (PlumbLimit){ NULL, 215, 1 });
  plumb_test_service_limit (service, "*_cores", (PlumbLimit){ NULL, 4, 1 });
  plumb_test_service_set_value (service, "load", 350);
  plan = plumb_test_service_plan (service);
  budget = plumb_budget_new (plan);
  assert_words (advise (plan, "latency_ms"), "Grow web to 4 replicas");

  plumb_budget_apply (budget, plumb_planning_get_current (service->planning));
  bought = plumb_test_service_plan (service);
  pool = plumb_test_plan_get_resource (bought, "web");
  objective = plumb_test_plan_get_resource (bought, "latency_ms");
  g_assert_cmpint (objective->verdict, ==, PLUMB_VERDICT_FITS);
  g_assert_cmpfloat_with_epsilon (objective->factor.cautious, pool->factor.cautious, 1e-9);
  assert_words (plumb_word_value (bought->model->table, pool->metric, pool->planned), "16 cores");
}

static void
test_objective_without_cause (void)
{
  const double *load;
  g_autoptr (PlumbTestService) service = new_service (&load);
  g_autoptr (PlumbPlan) plan = NULL;

  plumb_test_service_add_resource (service, "latency_ms", load, 50, 1, 0);
  plumb_test_service_limit (service, "latency_ms", (PlumbLimit){ NULL, 250, 1 });
  plumb_test_service_set_value (service, "load", 300);
  plan = plumb_test_service_plan (service);

  assert_words (advise (plan, "latency_ms"), "Grow what serves it to 1.5× its size");
  assert_words (
      plumb_describe_objective (plan, NULL, plumb_test_plan_get_resource (plan, "latency_ms")),
      "latency_ms breaks its objective of 250 ms at load = 200.");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  plumb_init ();

  g_test_add_func ("/budget/prices", test_prices);
  g_test_add_func ("/budget/lead-times", test_lead_times);
  g_test_add_func ("/budget/sizes-keep-units", test_sizes_keep_units);
  g_test_add_func ("/budget/steady-memory", test_steady_memory);
  g_test_add_func ("/budget/noise-does-not-size-pool", test_noise_does_not_size_pool);
  g_test_add_func ("/budget/scenario-buys-replicas", test_scenario_buys_replicas);
  g_test_add_func ("/budget/order-dates", test_order_dates);
  g_test_add_func ("/budget/objective-without-cause", test_objective_without_cause);
  g_test_add_func ("/budget/objective", test_objective);
  g_test_add_func ("/budget/objective-of-pool", test_objective_of_pool);

  return g_test_run ();
}
