/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include <math.h>

#include "base/plumb-error.h"
#include "base/plumb-init.h"
#include "metrics/capacity/plan/plumb-backtest.h"
#include "metrics/capacity/plan/plumb-plan-parse.h"
#include "present/text/plumb-plan-words.h"
#include "support/plumb-test-service.h"

#define N_ROWS (4 * PLUMB_TEST_DAY_ROWS)
#define LEVEL 1e15

/* The workload is @level + x for a whole x near 100, and cpu = 7 + 3 × x exactly. */
static PlumbTestService *
new_service (double level)
{
  PlumbTestService *service = plumb_test_service_new (1, N_ROWS);
  double *load = plumb_test_service_add_workload (service, "load", 100);
  double *cpu = plumb_test_service_add (service, "cpu");

  for (guint row = 0; row < N_ROWS; row++)
    {
      cpu[row] = 7 + 3 * round (load[row]);
      load[row] = level + round (load[row]);
    }

  return service;
}

static void
test_small_changes_of_huge_workload (void)
{
  g_autoptr (PlumbTestService) service = new_service (LEVEL);
  g_autoptr (PlumbPlan) plan = NULL;
  g_autoptr (PlumbBacktest) backtest = NULL;

  plumb_test_service_limit (service, "cpu", (PlumbLimit){ .capacity = 1507, .target = 1 });
  plumb_test_service_set_value (service, "load", LEVEL + 1000);
  plan = plumb_test_service_plan (service);
  backtest = plumb_backtest_new (plan->model, NULL, NULL);

  g_assert_cmpfloat_with_epsilon (plumb_test_plan_get_estimate (plan, "cpu")->value, 3007, 1e-6);
  g_assert_cmpfloat_with_epsilon (plumb_test_plan_get_resource (plan, "cpu")->factor.expected,
                                  1 - 500 / LEVEL, 1e-14);
  g_assert_cmpfloat (backtest->coverage, ==, 1);
}

static void
test_small_changes_of_huge_resource (void)
{
  g_autoptr (PlumbTestService) service = new_service (0);
  const double *bytes =
      plumb_test_service_add_resource (service, "bytes", service->columns->pdata[0], LEVEL, 3, 0);
  g_autoptr (PlumbPlan) plan = NULL;
  g_autofree char *typed = plumb_format_for_entry (bytes[0], NULL);

  plumb_test_service_limit (service, "bytes",
                            (PlumbLimit){ .capacity = LEVEL + 1500, .target = 1 });
  plumb_test_service_set_value (service, "load", 1000);
  plan = plumb_test_service_plan (service);

  g_assert_cmpfloat (plumb_test_plan_get_resource (plan, "bytes")->shortfall, ==, 1500);
  g_assert_cmpfloat (g_ascii_strtod (typed, NULL), ==, bytes[0]);
}

static void
test_unseen_mix_of_huge_workloads (void)
{
  g_autoptr (PlumbTestService) service = new_service (LEVEL);
  g_autoptr (PlumbPlan) same = NULL, other = NULL;

  plumb_test_service_add_resource (service, "twin", service->columns->pdata[1], LEVEL, 1, 0);
  plumb_setup_add_workload (service->setup, "twin");
  plumb_test_service_set_value (service, "load", LEVEL + 1000);
  plumb_test_service_set_value (service, "twin", LEVEL + 3007);
  same = plumb_test_service_plan (service);
  plumb_test_service_set_value (service, "twin", LEVEL + 307);
  other = plumb_test_service_plan (service);

  g_assert_cmpfloat_with_epsilon (plumb_test_plan_get_estimate (same, "cpu")->value, 3007, 1e-6);
  g_assert_cmpint (plumb_test_plan_get_estimate (other, "cpu")->outcome, ==,
                   PLUMB_OUTCOME_UNSEEN_MIX);
}

/* Its p95 is zero, of which no multiple is a forecast. */
static void
test_rare_workload (void)
{
  g_autoptr (PlumbTestService) service = new_service (0);
  double *load = service->columns->pdata[0];
  g_autoptr (PlumbPlan) plan = NULL;
  g_autofree char *forecast = NULL;

  for (guint row = 0; row < N_ROWS; row++)
    load[row] = row % 40 == 0 ? 50 : 0;
  plumb_test_service_forecast (service, "load", "3x");
  plan = plumb_test_service_plan (service);
  forecast = plumb_word_forecast (plan, 0);

  g_assert_cmpfloat (plumb_test_plan_get_estimate (plan, "load")->value, ==, 150);
  g_assert_cmpstr (forecast, ==, "3× its p99");
}

static void
test_excessive_numbers (void)
{
  g_autoptr (PlumbTestService) service = new_service (0);
  g_auto (PlumbLimit) limit = { 0 };
  g_autoptr (GError) error = NULL;

  plumb_test_service_forecast (service, "load", "1e99x");
  g_assert_null (plumb_plan_new (service->model, service->planning, 0, &error));
  g_assert_error (error, PLUMB_ERROR, PLUMB_ERROR_TOO_LARGE);
  g_assert_false (
      plumb_limit_parse_capacity (&limit, &service->model->table->metrics[1], "1e-101", NULL));
}

static void
test_nothing_shrinks_below_zero (void)
{
  g_autoptr (PlumbTestService) service = new_service (0);
  g_autoptr (PlumbPlan) plan = NULL;

  plumb_test_service_add_resource (service, "debt", service->columns->pdata[0], 0, -3, 0);
  plumb_test_service_limit (service, "debt", (PlumbLimit){ .capacity = 500, .target = 1 });
  plan = plumb_test_service_plan (service);

  g_assert_cmpint (plumb_test_plan_get_resource (plan, "debt")->verdict, ==, PLUMB_VERDICT_UNKNOWN);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  plumb_init ();

  g_test_add_func ("/numerics/small-changes-of-huge-workload", test_small_changes_of_huge_workload);
  g_test_add_func ("/numerics/small-changes-of-huge-resource", test_small_changes_of_huge_resource);
  g_test_add_func ("/numerics/unseen-mix-of-huge-workloads", test_unseen_mix_of_huge_workloads);
  g_test_add_func ("/numerics/rare-workload", test_rare_workload);
  g_test_add_func ("/numerics/excessive-numbers", test_excessive_numbers);
  g_test_add_func ("/numerics/nothing-shrinks-below-zero", test_nothing_shrinks_below_zero);

  return g_test_run ();
}
