/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "support/plumb-test-series.h"

#define PREPARE(...) plumb_test_prepare (PLUMB_STRINGS (__VA_ARGS__), NULL)

static const PlumbMetric *
get_metric (const PlumbTable *table, const char *name)
{
  g_assert_cmpuint (plumb_table_find (table, name), !=, PLUMB_NO_METRIC);

  return &table->metrics[plumb_table_find (table, name)];
}

static void
test_mean (void)
{
  g_autoptr (PlumbTable) table = PREPARE ("wait_seconds_sum{path=\"/\"} += 1 3 0 8",
                                          "wait_seconds_count{path=\"/\"} += 10 20 0 16",
                                          "size_sum += 1 2 3 4", "size_count = 5 5 5 5");

  plumb_test_assert_metric (table, "wait_seconds_mean{path=\"/\"}", "0.1 0.15 nan 0.5");
  g_assert_cmpstr (get_metric (table, "wait_seconds_mean{path=\"/\"}")->unit, ==, "s");

  /* A rate over a running total would mean nothing. */
  g_assert_cmpuint (plumb_table_find (table, "size_mean"), ==, PLUMB_NO_METRIC);
}

/* The values are those of Prometheus' histogram_quantile(). */
static void
test_percentiles (void)
{
  g_autoptr (PlumbTable) table = PREPARE (
      "t_bucket{le=\"+Inf\",path=\"/\"} += 100 100 0 200",
      "t_bucket{le=\"10\",path=\"/\"} += 100 90 0 200",
      "t_bucket{le=\"2\",path=\"/\"} += 80 10 0 200", "t_count{path=\"/\"} += 100 100 0 200",
      "u_bucket{le=\"1\"} += 1 2 3 4", "u_bucket{le=\"+Inf\"} += 2 3 4 6",
      "partial_bucket{le=\"1\"} += 5 2 3 4", "partial_bucket{le=\"2\"} += 6 3 4 5");

  plumb_test_assert_metric (table, "t_p50{path=\"/\"}", "1.25 6 nan 1");
  plumb_test_assert_metric (table, "t_p95{path=\"/\"}", "8 10 nan 1.9");
  g_assert_cmpint (get_metric (table, "t_bucket{le=\"+Inf\",path=\"/\"}")->status, ==,
                   PLUMB_METRIC_INGREDIENT);
  g_assert_cmpint (get_metric (table, "t_count{path=\"/\"}")->status, ==, PLUMB_METRIC_ACTIVE);

  /* Nothing else counts these observations. */
  g_assert_cmpint (get_metric (table, "u_bucket{le=\"+Inf\"}")->status, ==, PLUMB_METRIC_ACTIVE);
  g_assert_cmpint (get_metric (table, "u_bucket{le=\"1\"}")->status, ==, PLUMB_METRIC_INGREDIENT);

  g_assert_cmpuint (plumb_table_find (table, "partial_p50"), ==, PLUMB_NO_METRIC);
  g_assert_cmpint (get_metric (table, "partial_bucket{le=\"1\"}")->status, ==, PLUMB_METRIC_ACTIVE);
}

static void
test_shares_by_status (void)
{
  g_autoptr (PlumbTable) table = PREPARE (
      "http_requests_total{code=\"200\"} = 90 70 nan 0",
      "http_requests_total{code=\"404\"} = 10 10 nan 0",
      "http_requests_total{code=\"503\"} = nan 20 5 0", "calm_total{status=\"2xx\"} += 1 2 3 4",
      "only_total{code=\"500\"} += 1 2 3 4", "sent_bytes_total{code=\"200\"} += 1 2 3 5");

  plumb_test_assert_metric (table, "http_requests_error_percent", "0 20 nan nan");
  plumb_test_assert_metric (table, "calm_error_percent", "0 0 0 0");
  g_assert_cmpuint (table->n_metrics, ==, table->n_measured + 2);
}

static void
test_shares_by_name (void)
{
  g_autoptr (PlumbTable) table =
      PREPARE ("edge_errors_total{zone=\"a\"} += 1 0 5",
               "edge_requests_total{type=\"get\",zone=\"a\"} += 8 5 10",
               "edge_requests_total{type=\"put\",zone=\"a\"} += 2 5 10",
               "edge_requests_total{type=\"put\",zone=\"b\"} += 7 7 8", "jobs_failed += 1 1 0",
               "jobs += 4 2 0", "terrors = 1 2 3", "trequests = 1 2 4");

  plumb_test_assert_metric (table, "edge_errors_percent{zone=\"a\"}", "10 0 25");
  plumb_test_assert_metric (table, "jobs_failed_percent", "25 50 nan");
  g_assert_cmpuint (table->n_metrics, ==, table->n_measured + 2);
}

static void
test_processors (void)
{
  g_autoptr (PlumbTable) table = PREPARE (
      "cpu{mode=\"user\"} += 1 2 3", "cpu{mode=\"system\"} += 0 0 0", "CPU_ALL/User% = 10 20 nan",
      "CPU_ALL/Sys% = 15 5 1", "CPU_ALL/CPUs = 4 8 8", "db_cpu_percent = 80 40 50",
      "db_cores = 2 4 4", "app_cpu_percent = 10 20 30", "app_cpu_cores = 1.1 1.2 1.3");

  plumb_test_assert_metric (table, "cpu{mode=\"user+system\"}", "1 2 3");
  plumb_test_assert_metric (table, "CPU_ALL/User+Sys%", "25 25 nan");
  plumb_test_assert_metric (table, "CPU_ALL/CPUs_in_use", "1 2 nan");
  plumb_test_assert_metric (table, "db_cores_in_use", "1.6 1.6 2");
  g_assert_cmpuint (table->n_metrics, ==, table->n_measured + 4);
}

/* The busy replica is the fast one, and the small one is the busier. */
static void
test_services (void)
{
  g_autoptr (PlumbTable) table =
      PREPARE ("web1/t_sum += 9 9 18", "web1/t_count += 9 9 18", "web2/t_sum += 11 21 22",
               "web2/t_count += 1 1 2", "web1/cpu_percent = 10 20 30", "web1/cores = 10 10 10",
               "web2/cpu_percent = 50 100 50", "web2/cores = 2 2 2");

  plumb_test_assert_metric (table, "web/t_mean", "2 3 2");
  plumb_test_assert_metric (table, "web/cores_in_use", "2 4 4");
  g_assert_cmpuint (get_metric (table, "web2/t_mean")->total, ==,
                    plumb_table_find (table, "web/t_mean"));
  g_assert_cmpuint (get_metric (table, "web1/cores_in_use")->total, ==,
                    plumb_table_find (table, "web/cores_in_use"));
}

static void
test_measured_name_stands (void)
{
  g_autoptr (PlumbTable) table = PREPARE ("t_sum += 1 2 3", "t_count += 2 2 2", "t_mean = 7 8 9");

  plumb_test_assert_metric (table, "t_mean", "7 8 9");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);

  g_test_add_func ("/derive/mean", test_mean);
  g_test_add_func ("/derive/percentiles", test_percentiles);
  g_test_add_func ("/derive/shares-by-status", test_shares_by_status);
  g_test_add_func ("/derive/shares-by-name", test_shares_by_name);
  g_test_add_func ("/derive/processors", test_processors);
  g_test_add_func ("/derive/services", test_services);
  g_test_add_func ("/derive/measured-name-stands", test_measured_name_stands);

  return g_test_run ();
}
