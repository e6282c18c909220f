/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Only text is judged here; nothing opens a connection. */

#include "config.h"

#include "metrics/import/prometheus/plumb-prometheus-query.h"
#include "metrics/import/prometheus/plumb-prometheus-selector.h"
#include "metrics/series/plumb-kind.h"
#include "metrics/services/plumb-combining.h"
#include "support/plumb-test-series.h"

static void
test_addresses (void)
{
  static const char *const cases[][2] = {
    { " HTTP://Metrics.Invalid:9090/ ", "http://metrics.invalid:9090" },
    { "https://metrics.invalid/prom/graph?g0.expr=up#top", "https://metrics.invalid/prom" },
    { "http://[::1]:9090/api/v1/query_range?query=up", "http://[::1]:9090" },
    { "metrics.invalid:9090", NULL },
    { "file:///prometheus", NULL },
    { "", NULL },
    { "https://ann:sesame@metrics.invalid", NULL },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (GError) error = NULL;
      g_autofree char *address = plumb_prometheus_parse_address (cases[i][0], &error);

      g_assert_cmpstr (address, ==, cases[i][1]);
      g_assert_true (address != NULL || strstr (error->message, "sesame") == NULL);
    }
}

static void
test_selectors (void)
{
  static const char *const selectors[] = { "up", "job:rate:5m", " up { job = \"a}\\\"\" } ",
                                           "{__name__=~'a|b{2}'}" };
  static const char *const others[] = {
    "", "rate(up[5m])", "up offset 1d", "{a=\"b\"} or {c=\"d\"}", "up[5m]", "1"
  };

  for (gsize i = 0; i < G_N_ELEMENTS (selectors); i++)
    g_assert_true (plumb_prometheus_is_selector (selectors[i]));
  for (gsize i = 0; i < G_N_ELEMENTS (others); i++)
    g_assert_false (plumb_prometheus_is_selector (others[i]));
}

static void
assert_refused (const PlumbPrometheusQuery *query, const char *cause)
{
  g_autoptr (GError) error = NULL;

  g_assert_false (plumb_prometheus_query_check (query, &error));
  plumb_test_assert_message (error, cause);
}

static void
test_checks (void)
{
  g_autoptr (PlumbPrometheusQuery) query = plumb_prometheus_query_new (NULL);

  assert_refused (query, "address is missing");
  query->address = g_strdup ("http://metrics.invalid");
  assert_refused (query, "selector");
  g_strfreev (query->expressions);
  query->expressions = g_strsplit ("up", " ", -1);
  g_assert_true (plumb_prometheus_query_check (query, NULL));

  query->auth = PLUMB_HTTP_AUTH_BEARER;
  assert_refused (query, "unencrypted");
  query->allow_unencrypted = TRUE;
  g_assert_true (plumb_prometheus_query_check (query, NULL));

  query->replica_labels = g_strdup ("id) (up) or sum by (x");
  assert_refused (query, "names of labels");
  g_free (query->replica_labels);
  query->replica_labels = g_strdup ("id,le");
  assert_refused (query, "do not name replicas");
  g_clear_pointer (&query->replica_labels, g_free);

  query->from_seconds = 2;
  query->to_seconds = 1;
  assert_refused (query, "ends before");
  query->tenant = g_strdup ("two\nlines");
  assert_refused (query, "tenant");
}

static void
test_matchers (void)
{
  const char *selector = " up { a = 'x,b=\"y\"' , \"c.d\"!~`}` , } ";
  g_autofree char *narrow = plumb_prometheus_selector_narrow (selector, "le=\"\"");
  g_auto (GStrv) matchers = plumb_prometheus_selector_get_matchers (selector);

  g_assert_cmpstr (narrow, ==, "{le=\"\",__name__=\"up\",a = 'x,b=\"y\"' , \"c.d\"!~`}` ,}");
  g_assert_cmpstrv (matchers, PLUMB_STRINGS ("__name__", "up", "a", "x,b=\"y\"", "c.d", "!}"));
}

static void
test_combining (void)
{
  static const struct
  {
    const char *metric;
    PlumbKind kind;
    PlumbCombining expected;
  } cases[] = {
    { "node_disk_io_time_seconds_total", PLUMB_KIND_COUNTER, PLUMB_COMBINE_RATES },
    { "cache_hit_ratio_sum", PLUMB_KIND_COUNTER, PLUMB_COMBINE_RATES },
    { "node_netstat_Tcp_InSegs", PLUMB_KIND_COUNTER, PLUMB_COMBINE_RATES },
    { "container_memory_usage_bytes", PLUMB_KIND_GAUGE, PLUMB_COMBINE_SUM },
    { "jvm_memory_max_bytes", PLUMB_KIND_GAUGE, PLUMB_COMBINE_SUM },
    { "requests_per_second", PLUMB_KIND_GAUGE, PLUMB_COMBINE_SUM },
    { "process_cpu_usage", PLUMB_KIND_GAUGE, PLUMB_COMBINE_MEAN },
    { "diskUsedPercent", PLUMB_KIND_GAUGE, PLUMB_COMBINE_MEAN },
    { "job:reply_bytes:p99", PLUMB_KIND_GAUGE, PLUMB_COMBINE_MEAN },
    { "scrape_duration_seconds", PLUMB_KIND_GAUGE, PLUMB_COMBINE_MEAN },
    { "node_hwmon_temp_celsius", PLUMB_KIND_GAUGE, PLUMB_COMBINE_MEAN },
    { "node_boot_time_seconds", PLUMB_KIND_GAUGE, PLUMB_COMBINE_NOTHING },
    { "requests_created", PLUMB_KIND_GAUGE, PLUMB_COMBINE_NOTHING },
    { "container_last_seen", PLUMB_KIND_COUNTER, PLUMB_COMBINE_NOTHING },
    { "go_memstats_last_gc_time_seconds", PLUMB_KIND_COUNTER, PLUMB_COMBINE_NOTHING },
    { "clock_seconds", PLUMB_KIND_COUNTER, PLUMB_COMBINE_NOTHING },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    if (plumb_combining_choose (cases[i].metric, NULL, cases[i].kind, TRUE) != cases[i].expected)
      g_error ("%s is combined wrongly", cases[i].metric);

  g_assert_cmpint (plumb_combining_choose ("cpu_seconds", NULL, PLUMB_KIND_COUNTER, FALSE), ==,
                   PLUMB_COMBINE_RATES);
}

/* Under a growing load, a total's rate rises as steadily as the counter whose name it has. */
static void
test_rising_rate (void)
{
  const PlumbSeries rate = { (char *) "requests_total", (char *) "/s", PLUMB_KIND_GAUGE };

  g_assert_cmpint (plumb_kind_judge_shape (&rate, &(PlumbSeriesShape){ .n_rises = 100 }), ==,
                   PLUMB_KIND_GAUGE);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/query/addresses", test_addresses);
  g_test_add_func ("/query/selectors", test_selectors);
  g_test_add_func ("/query/checks", test_checks);
  g_test_add_func ("/query/matchers", test_matchers);
  g_test_add_func ("/query/combining", test_combining);
  g_test_add_func ("/query/rising-rate", test_rising_rate);

  return g_test_run ();
}
