/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include <math.h>

#include "base/plumb-init.h"
#include "metrics/capacity/review/plumb-review.h"
#include "present/text/plumb-review-words.h"
#include "support/plumb-test-service.h"

#define N_OLD_ROWS (14 * PLUMB_TEST_DAY_ROWS)
#define N_NEW_ROWS (7 * PLUMB_TEST_DAY_ROWS)

enum
{
  LOAD,
  CPU,
  MEMORY,
  DISK,
};

/* After the old rows, the load is a fifth higher, and each unit of it costs a half more of the
 * processor and of the disk. */
static PlumbTestService *
new_service (guint n_rows)
{
  PlumbTestService *service = plumb_test_service_new (1, n_rows);
  double *load = plumb_test_service_add (service, "load");
  double *cpu = plumb_test_service_add (service, "cpu");
  double *memory = plumb_test_service_add (service, "memory");
  double *disk = plumb_test_service_add (service, "disk");

  plumb_setup_add_workload (service->setup, "load");
  for (guint row = 0; row < n_rows; row++)
    {
      double cost = row < N_OLD_ROWS ? 1 : 1.5;

      load[row] = (row < N_OLD_ROWS ? 1 : 1.2)
                  * (100 + 50 * sin (2 * G_PI * row / PLUMB_TEST_DAY_ROWS) + row * 7919 % 11);
      cpu[row] = 2 * cost * load[row];
      memory[row] = 500 + load[row];
      disk[row] = (row > 0 ? disk[row - 1] : 1000) + 0.001 * cost * load[row];
    }

  return service;
}

static PlumbReview *
review_after (guint n_rows)
{
  g_autoptr (PlumbTestService) before = new_service (N_OLD_ROWS), after = new_service (n_rows);
  g_autoptr (PlumbTable) table = plumb_test_service_make_table (after);
  g_autoptr (PlumbPlan) plan = NULL;
  g_autoptr (PlumbFrozenPlan) frozen = NULL;

  plumb_test_service_limit (before, "cpu", (PlumbLimit){ NULL, 1e3, 1 });
  plumb_test_service_limit (before, "memory", (PlumbLimit){ NULL, 1e3, 1 });
  plumb_test_service_limit (before, "disk", (PlumbLimit){ NULL, 1e4, 1 });
  plumb_test_service_forecast (before, "load", "1x");
  plan = plumb_test_service_plan (before);
  frozen = plumb_plan_freeze (plan, NULL);

  return plumb_review_new (frozen, table);
}

static const PlumbMiss *
get_miss (const PlumbReview *review, guint metric)
{
  for (guint i = 0; i < review->frozen->metrics->len; i++)
    if (review->misses[i].metric == metric)
      return &review->misses[i];

  g_assert_not_reached ();
}

static void
test_divides_miss (void)
{
  g_autoptr (PlumbReview) review = review_after (N_OLD_ROWS + N_NEW_ROWS);
  const PlumbMiss *load = get_miss (review, LOAD), *cpu = get_miss (review, CPU);
  g_autofree char *summary = plumb_describe_review (review, NULL);

  g_assert_cmpfloat_with_epsilon (load->actual / load->forecast, 1.2, 0.005);
  g_assert_cmpfloat_with_epsilon (cpu->demand_miss / cpu->forecast, 0.2, 0.005);
  g_assert_cmpfloat_with_epsilon (cpu->cost_miss / cpu->forecast, 0.6, 0.005);
  g_assert_cmpfloat_with_epsilon (get_miss (review, MEMORY)->demand_miss, load->demand_miss, 1e-3);
  g_assert_cmpfloat_with_epsilon (get_miss (review, MEMORY)->cost_miss, 0, 1e-3);
  g_assert_cmpstr (summary, ==,
                   "load came in 20% over its forecast. Higher costs added most to cpu: 60% of "
                   "its forecast.");
}

static void
test_stock (void)
{
  g_autoptr (PlumbReview) review = review_after (N_OLD_ROWS + N_NEW_ROWS);
  double expected_rise = 0.001 * 105 * N_NEW_ROWS;

  g_assert_cmpfloat_with_epsilon (get_miss (review, DISK)->demand_miss / expected_rise, 0.2, 0.02);
  g_assert_cmpfloat_with_epsilon (get_miss (review, DISK)->cost_miss / expected_rise, 0.6, 0.03);
}

static void
test_no_newer_data (void)
{
  for (guint n_rows = N_OLD_ROWS / 2; n_rows <= N_OLD_ROWS; n_rows *= 2)
    {
      g_autoptr (PlumbReview) review = review_after (n_rows);

      g_assert_cmpfloat (review->months, ==, 0);
      g_assert_true (isnan (get_miss (review, CPU)->actual));
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  plumb_init ();

  g_test_add_func ("/review/divides-miss", test_divides_miss);
  g_test_add_func ("/review/no-newer-data", test_no_newer_data);
  g_test_add_func ("/review/stock", test_stock);

  return g_test_run ();
}
