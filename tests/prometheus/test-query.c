/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Only text is judged here; nothing opens a connection. */

#include "config.h"

#include "metrics/import/prometheus/plumb-prometheus-query.h"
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
  query->expressions = g_strsplit ("up", " ", -1);
  g_assert_true (plumb_prometheus_query_check (query, NULL));

  query->auth = PLUMB_PROMETHEUS_AUTH_BEARER;
  assert_refused (query, "unencrypted");
  query->allow_unencrypted = TRUE;
  g_assert_true (plumb_prometheus_query_check (query, NULL));

  query->from_seconds = 2;
  query->to_seconds = 1;
  assert_refused (query, "ends before");
  query->tenant = g_strdup ("two\nlines");
  assert_refused (query, "tenant");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/query/addresses", test_addresses);
  g_test_add_func ("/query/selectors", test_selectors);
  g_test_add_func ("/query/checks", test_checks);

  return g_test_run ();
}
