/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include <math.h>

#include "base/plumb-error.h"
#include "base/plumb-init.h"
#include "present/text/plumb-plan-sentences.h"
#include "present/text/plumb-plan-words.h"
#include "support/plumb-test-service.h"

#define N_ROWS (4 * PLUMB_TEST_DAY_ROWS)

/* A load, and a pool “api” of all “pod…”, each of which has a capacity of 100. */
static PlumbTestService *
new_service (void)
{
  PlumbTestService *service = plumb_test_service_new (1, N_ROWS);

  plumb_test_service_add_workload (service, "load", 100);
  plumb_setup_set_pool (service->setup, "api", "pod*");
  plumb_test_service_limit (service, "pod*", (PlumbLimit){ .capacity = 100, .target = 1 });

  return service;
}

static void
silence (double *values, guint from, guint to)
{
  for (guint row = from; row < to; row++)
    values[row] = NAN;
}

/* Adds a pod that has values from row @from until @to. */
static double *
add_pod (PlumbTestService *service, guint from, guint to)
{
  g_autofree char *name = g_strdup_printf ("pod%u", service->names->len);
  double *values = plumb_test_service_add (service, name);

  silence (values, 0, from);
  silence (values, to, N_ROWS);

  return values;
}

static void
add_pods (PlumbTestService *service, guint n_pods, guint from, guint to)
{
  for (guint i = 0; i < n_pods; i++)
    add_pod (service, from, to);
}

/* Shares the load evenly among the pods that have a value, so that their true sum is the load. */
static void
balance (PlumbTestService *service)
{
  double **columns = (double **) service->columns->pdata;

  for (guint row = 0; row < N_ROWS; row++)
    {
      guint n_pods = 0;

      for (guint i = 1; i < service->columns->len; i++)
        n_pods += !isnan (columns[i][row]);
      for (guint i = 1; i < service->columns->len; i++)
        if (!isnan (columns[i][row]))
          columns[i][row] = columns[0][row] / n_pods;
    }
}

static PlumbPlan *
plan_for (PlumbTestService *service, double load)
{
  plumb_test_service_set_value (service, "load", load);

  return plumb_test_service_plan (service);
}

/* Every sum must be within @error of the load, as a share of it. Returns how many rows have none.
 */
static guint
assert_sums (const PlumbPlan *plan, double error)
{
  const PlumbTable *table = plan->model->table;
  const PlumbMetric *pool = &table->metrics[plumb_table_find (table, "api")];

  for (guint row = 0; row < N_ROWS; row++)
    if (!isnan (pool->values[row]))
      g_assert_cmpfloat_with_epsilon (pool->values[row] / table->metrics[0].values[row], 1, error);

  return pool->n_gaps;
}

static void
assert_capacity (const PlumbPlan *plan, double capacity)
{
  g_assert_cmpfloat_with_epsilon (plumb_test_plan_get_resource (plan, "api")->limit.capacity,
                                  capacity, 1e-9);
}

static void
test_rollouts (void)
{
  g_autoptr (PlumbTestService) service = new_service ();
  PlumbScenario *scenario = plumb_planning_get_current (service->planning);
  g_autoptr (PlumbPlan) plan = NULL, wounded = NULL;
  g_autoptr (GArray) listed = NULL;
  g_autoptr (GError) error = NULL;
  g_autofree char *advice = NULL;

  for (guint row = 0; row < N_ROWS; row += PLUMB_TEST_DAY_ROWS)
    add_pods (service, 4, row, row + PLUMB_TEST_DAY_ROWS);
  balance (service);
  plan = plan_for (service, 550);
  listed = plumb_plan_list_metrics (plan);

  g_assert_cmpuint (assert_sums (plan, 1e-9), ==, 0);
  assert_capacity (plan, 400);
  g_assert_cmpuint (plan->resources->len, ==, 1);
  g_assert_cmpuint (listed->len, ==, 6);

  plumb_scenario_set_loss (scenario, "api", 1);
  wounded = plumb_test_service_plan (service);
  advice = plumb_word_advice (wounded, NULL, plumb_test_plan_get_resource (wounded, "api"));
  assert_capacity (wounded, 300);
  g_assert_cmpstr (advice, ==, "Grow to 7 replicas");
  g_assert_cmpfloat_with_epsilon (wounded->shares[16], 4 / 3.0, 1e-9);
  g_assert_cmpfloat (wounded->shares[1], ==, 1);

  plumb_scenario_set_loss (scenario, "api", 4);
  g_assert_null (plumb_plan_new (service->model, service->planning, 0, &error));
  g_assert_error (error, PLUMB_ERROR, PLUMB_ERROR_INVALID);
}

static void
test_end_of_data (void)
{
  /* Two pods run throughout. Two old ones stop, and two new ones start, so many rows from the end.
   */
  static const struct
  {
    guint stop, start;
    double capacity;
  } cases[] = {
    { 1, 0, 400 }, { 2, 0, 400 }, { 3, 0, 200 }, /* Missed scrapes, or scaling in. */
    { 0, 1, 400 }, { 0, 2, 400 }, { 0, 3, 600 }, /* A rollout's surplus, or scaling out. */
    { 1, 1, 400 }, { 1, 2, 400 }, { 2, 1, 400 }, { 2, 4, 400 }, { 9, 9, 400 },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (PlumbTestService) service = new_service ();
      g_autoptr (PlumbPlan) plan = NULL;

      add_pods (service, 2, 0, N_ROWS);
      add_pods (service, 2, 0, N_ROWS - cases[i].stop);
      add_pods (service, 2, N_ROWS - cases[i].start, N_ROWS);
      balance (service);
      plan = plan_for (service, 300);

      assert_capacity (plan, cases[i].capacity);
      assert_sums (plan, 1e-9);
    }
}

static void
test_autoscaling (void)
{
  g_autoptr (PlumbTestService) service = new_service ();
  g_autoptr (PlumbPlan) plan = NULL;
  g_auto (GStrv) caveats = NULL;

  add_pods (service, 2, 0, N_ROWS);
  for (guint i = 0; i < 3; i++)
    {
      double *pod = add_pod (service, 0, N_ROWS);

      for (guint row = 0; row < N_ROWS; row += PLUMB_TEST_DAY_ROWS)
        silence (pod, row + 30 * (i + 1), row + PLUMB_TEST_DAY_ROWS);
    }
  balance (service);
  silence (service->columns->pdata[1], 500, 502);
  silence (service->columns->pdata[5], 10, 11);
  plan = plan_for (service, 300);
  caveats = plumb_describe_caveats (plan, plumb_test_plan_get_resource (plan, "api")->metric);

  g_assert_cmpuint (assert_sums (plan, 1e-9), ==, 3);
  assert_capacity (plan, 200);
  g_assert_cmpstr (caveats[0], ==,
                   "2 replicas are alive at the end of the data. Up to 5 ran at once.");
}

static void
test_exporter_outage (void)
{
  g_autoptr (PlumbTestService) service = new_service ();
  g_autoptr (PlumbPlan) plan = NULL;

  add_pods (service, 3, 0, N_ROWS);
  balance (service);
  silence (service->columns->pdata[1], 300, 600);
  silence (service->columns->pdata[2], 0, 1);
  silence (service->columns->pdata[3], N_ROWS - 1, N_ROWS);
  plan = plan_for (service, 200);

  g_assert_cmpuint (assert_sums (plan, 1e-9), ==, 302);
  assert_capacity (plan, 300);
}

static void
test_every_row_misses_a_scrape (void)
{
  g_autoptr (PlumbTestService) service = new_service ();
  g_autoptr (PlumbPlan) plan = NULL;

  add_pods (service, 50, 0, N_ROWS);
  balance (service);
  for (guint row = 0; row < N_ROWS; row++)
    silence (service->columns->pdata[1 + row % 50], row, row + 1);
  plan = plan_for (service, 200);

  g_assert_cmpuint (assert_sums (plan, 0.01), ==, 0);
  assert_capacity (plan, 5000);
}

static void
test_ended (void)
{
  g_autoptr (PlumbTestService) service = new_service ();
  g_autoptr (PlumbPlan) plan = NULL;
  double *nightly;

  add_pods (service, 2, 0, N_ROWS / 2);
  balance (service);
  silence (
      plumb_test_service_add_resource (service, "shorter%", service->columns->pdata[0], 0, 0.1, 0),
      N_ROWS - 20, N_ROWS);
  nightly =
      plumb_test_service_add_resource (service, "nightly%", service->columns->pdata[0], 0, 0.1, 0);
  for (guint row = 0; row < N_ROWS; row += PLUMB_TEST_DAY_ROWS)
    silence (nightly, row + 100, row + PLUMB_TEST_DAY_ROWS);
  plumb_test_service_limit (service, "api", (PlumbLimit){ .capacity = 100, .target = 1 });
  plan = plan_for (service, 200);

  g_assert_cmpuint (plan->resources->len, ==, 2);
  g_assert_nonnull (plumb_test_plan_get_resource (plan, "shorter%"));
  g_assert_nonnull (plumb_test_plan_get_resource (plan, "nightly%"));
  g_assert_cmpint (plumb_test_plan_get_estimate (plan, "pod1")->outcome, ==, PLUMB_OUTCOME_ENDED);
}

/* Adds a metric for each of two hosts, which is @weight × the load. */
static void
add_family (PlumbTestService *service, const char *family, const char *label, double weight)
{
  for (guint host = 1; host <= 2; host++)
    {
      g_autofree char *name = g_strdup_printf ("%s{host=\"%u\",%s}", family, host, label);

      plumb_test_service_add_resource (service, name, service->columns->pdata[0], 0, weight, 0.1);
    }
}

static void
test_one_quantity_twice (void)
{
  g_autoptr (PlumbTestService) service = new_service ();
  g_autoptr (PlumbPlan) plan = NULL;
  g_auto (GStrv) caveats = NULL;

  add_family (service, "pod_group_time", "mode=\"a\"", 0.4);
  add_family (service, "pod_group_time", "mode=\"b\"", 0.1);
  add_family (service, "pod_time", "job=\"app\"", 0.5);
  plan = plan_for (service, 300);
  caveats = plumb_describe_caveats (plan, plumb_test_plan_get_resource (plan, "api")->metric);

  assert_sums (plan, 0.05);
  assert_capacity (plan, 200);
  g_assert_cmpstr (
      caveats[0], ==,
      "“pod_group_time” is left out of the sum, because it measures the same as “pod_time”.");
}

static void
test_alike_but_distinct (void)
{
  g_autoptr (PlumbTestService) service = new_service ();
  g_autoptr (PlumbPlan) plan = NULL;

  add_family (service, "pod_received", "job=\"proxy\"", 0.1);
  add_family (service, "pod_sent", "job=\"proxy\"", 0.1);
  add_family (service, "pod_other", "job=\"other\"", 0.11);
  plumb_test_service_add_resource (service, "pod/east", service->columns->pdata[0], 0, 0.19, 0);
  plumb_test_service_add_resource (service, "pod/west", service->columns->pdata[0], 0, 0.19, 0);
  plan = plan_for (service, 300);

  assert_sums (plan, 0.05);
  assert_capacity (plan, 800);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  plumb_init ();

  g_test_add_func ("/pools/rollouts", test_rollouts);
  g_test_add_func ("/pools/end-of-data", test_end_of_data);
  g_test_add_func ("/pools/autoscaling", test_autoscaling);
  g_test_add_func ("/pools/exporter-outage", test_exporter_outage);
  g_test_add_func ("/pools/every-row-misses-a-scrape", test_every_row_misses_a_scrape);
  g_test_add_func ("/pools/ended", test_ended);
  g_test_add_func ("/pools/one-quantity-twice", test_one_quantity_twice);
  g_test_add_func ("/pools/alike-but-distinct", test_alike_but_distinct);

  return g_test_run ();
}
