/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include <math.h>

#include "base/plumb-init.h"
#include "metrics/prepare/plumb-prepare.h"
#include "metrics/services/plumb-census.h"
#include "metrics/services/plumb-stem.h"
#include "metrics/services/plumb-successors.h"

#define N_ROWS 120
#define STEP 60
#define NAMES(...) ((const char *const[]){ __VA_ARGS__, NULL })

/* A series that is @level + its row's remainder by 7, from row @first to the one before @end. */
static void
add_life (PlumbSamples *samples, const char *name, guint first, guint end, double level)
{
  const gsize size = (end - first) * sizeof (double);
  double *times = g_malloc (size), *values = g_malloc (size);
  g_autoptr (GBytes) time_bytes = g_bytes_new_take (times, size);
  g_autoptr (GBytes) value_bytes = g_bytes_new_take (values, size);

  for (guint row = first; row < end; row++)
    {
      times[row - first] = row * STEP;
      values[row - first] = level + row % 7;
    }
  plumb_samples_add (samples, name, NULL, PLUMB_KIND_UNKNOWN, time_bytes, value_bytes);
}

static PlumbSamples *
make_samples (const char *const *names)
{
  PlumbSamples *samples = plumb_samples_new (TRUE);

  for (guint i = 0; names[i] != NULL; i++)
    add_life (samples, names[i], 0, N_ROWS, 10 * (i + 1));

  return samples;
}

static PlumbTable *
prepare (const PlumbSamples *learnt,
         const PlumbSamples *samples,
         const PlumbPrepareOptions *options)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (PlumbRecipe) recipe = plumb_recipe_choose (learnt, options, NULL, &error);
  PlumbTable *table = plumb_prepare_baseline (samples, recipe, options, NULL, &error);

  g_assert_no_error (error);

  return table;
}

/* Such as "db web×2". */
static char *
describe_services (const PlumbTable *table)
{
  GString *text = g_string_new (NULL);

  for (guint i = 0; i < table->services->len; i++)
    {
      const PlumbService *service = plumb_table_get_service (table, i);

      g_string_append_printf (text, "%s%s", i > 0 ? " " : "", service->name);
      if (service->replicas->len > 0)
        g_string_append_printf (text, "×%u", service->replicas->len);
    }

  return g_string_free (text, FALSE);
}

static void
assert_services (const PlumbTable *table, const char *expected)
{
  g_autofree char *found = describe_services (table);

  g_assert_cmpstr (found, ==, expected);
}

static const PlumbMetric *
find (const PlumbTable *table, const char *name)
{
  const guint metric = plumb_table_find (table, name);

  if (metric == PLUMB_NO_METRIC)
    g_error ("There is no %s, and the last metric is %s", name,
             table->metrics[table->n_metrics - 1].name);

  return &table->metrics[metric];
}

static void
test_stems (void)
{
  static const char *const cases[][2] = {
    { "web3", "web" },
    { "web-03.eu.example.org", "web" },
    { "web-03-prod", "web-prod" },
    { "web.1", "web" },
    { "api-7c9d6b5f44-xk2qp", "api" },
    { "api-bcdfghjklm-xkwqp", "api" },
    { "oauth2-proxy-5d8f7b9c6-4hzlq", "oauth2-proxy" },
    { "orders-pgsql-0", "orders-pgsql" },
    { "orders-pgsql-5d8f7b9c6-4hzlq", "orders-pgsql" },
    { "backup-28391020-7wz2k", "backup" },
    { "worker-3f2a9c1e-77b0-4c1d-9e2f-0a1b2c3d4e5f", "worker" },
    { "shop_web_1", "shop_web" },
    { "ts-order-service", "ts-order-service" },
    { "m17", NULL },
    { "10.0.0.7", NULL },
    { "ip-172-31-28-107", NULL },
    { "i-0a1b2c3d4e5f", NULL },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      gboolean is_generated;
      g_autofree char *stem = plumb_stem_find (cases[i][0], &is_generated);

      g_assert_cmpstr (stem, ==, cases[i][1]);
    }
}

static void
test_names (void)
{
  const struct
  {
    const char *const *names;
    const char *services;
    const char *total;
  } cases[] = {
    { NAMES ("web1/cpu", "web2/cpu", "db1/cpu", "db1/iops"), "db1 web×2", "web/cpu" },
    { NAMES ("web1_requests", "web2_requests", "db_iops"), "web×2", "web_requests" },
    { NAMES ("servers.web1.load", "servers.web2.load"), "web×2", "servers.web.load" },
    { NAMES ("cart/cpu", "cart/memory", "shop/cpu", "shop/memory"), "cart shop" },
    { NAMES ("hits{instance=\"alpha:80\",job=\"api\"}", "hits{instance=\"beta:80\",job=\"api\"}"),
      "api×2", "hits{job=\"api\"}" },
    { NAMES ("hits{instance=\"a:80\",job=\"api\"}", "hits{instance=\"a:81\",job=\"api\"}"), "api×2",
      "hits{job=\"api\"}" },
    { NAMES ("free{instance=\"web1:9100\",job=\"node\"}",
             "free{instance=\"web2:9100\",job=\"node\"}",
             "free{instance=\"db1:9100\",job=\"node\"}"),
      "db1 web×2", "free{job=\"node\",service=\"web\"}" },
    { NAMES ("rss{id=\"/a\",namespace=\"shop\",pod=\"api-7c9d6b5f44-xk2qp\",service=\"kubelet\"}",
             "rss{id=\"/b\",namespace=\"shop\",pod=\"api-7c9d6b5f44-aloud\",service=\"kubelet\"}",
             "rss{id=\"/c\",namespace=\"test\",pod=\"api-7c9d6b5f44-9zzkq\",service=\"kubelet\"}"),
      "shop/api×2 test/api×1", "rss{namespace=\"shop\",service=\"api\"}" },
    { NAMES ("rss{groupname=\"app1\",instance=\"h:9256\",job=\"process\"}",
             "rss{groupname=\"app2\",instance=\"h:9256\",job=\"process\"}",
             "hits{instance=\"app1:80\",job=\"app\"}", "hits{instance=\"app2:80\",job=\"app\"}"),
      "app×2", "rss{job=\"process\",service=\"app\"}" },
    { NAMES ("Hits{Host=\"web1\"}", "Hits{Host=\"web2\"}"), "web×2", "Hits{service=\"web\"}" },
    { NAMES ("m17", "m18", "resource1", "resource2"), "" },
    { NAMES ("load1_avg", "load5_avg", "p50_latency", "p99_latency", "eth0/rx", "eth1/rx"), "" },
    { NAMES ("requests/sec", "errors/sec", "memory/used", "memory/free"), "" },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (PlumbSamples) samples = make_samples (cases[i].names);
      g_autoptr (PlumbTable) table = prepare (samples, samples, NULL);

      assert_services (table, cases[i].services);
      if (cases[i].total != NULL)
        g_assert_cmpfloat (find (table, cases[i].total)->values[1], ==, 11 + 21);
      else
        g_assert_cmpuint (table->n_metrics, ==, table->n_measured);
    }
}

static void
test_means (void)
{
  g_autoptr (PlumbSamples) samples = make_samples (
      NAMES ("web1/CPU %", "web2/CPU %", "web1/latency_ms", "web2/latency_ms", "web1/CpuUsage(m)",
             "web2/CpuUsage(m)", "web1/boot_time", "web2/boot_time"));
  g_autoptr (PlumbTable) table = prepare (samples, samples, NULL);

  g_assert_cmpfloat (find (table, "web/CPU %")->values[0], ==, 15);
  g_assert_cmpfloat (find (table, "web/latency_ms")->values[0], ==, 35);
  g_assert_cmpfloat (find (table, "web/CpuUsage(m)")->values[0], ==, 110);
  g_assert_cmpfloat (find (table, "web/live_replicas")->values[0], ==, 2);
  g_assert_cmpuint (plumb_table_find (table, "web/boot_time"), ==, PLUMB_NO_METRIC);
}

/* The suffixes look like words, so only the lifetimes can tell that they belong together. */
static PlumbSamples *
make_rollouts (void)
{
  static const char *const pods[] = { "alpha-maple", "alpha-birch", "bravo-olive",
                                      "bravo-aspen", "delta-cedar", "delta-rowan" };
  PlumbSamples *samples = make_samples (NAMES ("cpu{pod=\"api-audit-store\"}"));

  for (guint i = 0; i < G_N_ELEMENTS (pods); i++)
    {
      g_autofree char *name = g_strdup_printf ("cpu{pod=\"api-%s\"}", pods[i]);

      add_life (samples, name, i / 2 * 40, i / 2 * 40 + 40, 100);
    }

  return samples;
}

static void
test_succession (void)
{
  g_autoptr (PlumbSamples) samples = make_rollouts ();
  g_autoptr (PlumbTable) table = prepare (samples, samples, NULL);
  const PlumbMetric *pod = find (table, "cpu{pod=\"api-bravo-olive\"}");

  assert_services (table, "api×6 api-audit-store");
  g_assert_cmpfloat (plumb_service_count_alive (table, 0), ==, 2);
  for (guint row = 0; row < N_ROWS; row++)
    g_assert_cmpfloat (find (table, "cpu{service=\"api\"}")->values[row], ==, 2 * (100 + row % 7));

  g_assert_cmpint (pod->status, ==, PLUMB_METRIC_PASSING);
  g_assert_cmpuint (pod->span.n_rows, <=, 42);
  g_assert_cmpfloat (plumb_span_get (&pod->span, 40), ==, 105);
  g_assert_true (isnan (plumb_span_get (&pod->span, 39)));
}

static void
test_later_data (void)
{
  g_autoptr (PlumbSamples) learnt = make_rollouts ();
  g_autoptr (PlumbSamples) later =
      make_samples (NAMES ("cpu{pod=\"api-gamma-larch\"}", "cpu{pod=\"api-gateway\"}"));
  g_autoptr (PlumbTable) table = prepare (learnt, later, NULL);

  assert_services (table, "api×1 api-gateway");
  g_assert_cmpfloat (find (table, "cpu{service=\"api\"}")->values[0], ==, 10);
}

/* What is learnt of the total still holds when the pod is replaced. */
static void
test_lone_pod (void)
{
  g_autoptr (PlumbSamples) samples = make_samples (NAMES ("cpu{pod=\"api-7c9d6b5f44-xk2qp\"}"));
  g_autoptr (PlumbTable) table = prepare (samples, samples, NULL);

  g_assert_cmpint (table->metrics[0].status, ==, PLUMB_METRIC_DUPLICATE);
  g_assert_cmpstr (table->metrics[table->metrics[0].twin].name, ==, "cpu{service=\"api\"}");
}

static void
test_rules (void)
{
  g_autoptr (PlumbSamples) samples =
      make_samples (NAMES ("web1/hits", "web2/hits", "web3/hits", "alpha/hits", "beta/hits"));
  g_autoptr (PlumbPrepareOptions) options = plumb_prepare_options_new (NULL);
  g_autoptr (PlumbTable) table = NULL;

  plumb_service_rules_add (options->service_rules, "web3", NULL);
  plumb_service_rules_add (options->service_rules, "*a", "cache");
  plumb_service_rules_add (options->service_rules, "web", "front");
  plumb_service_rules_add (options->service_rules, "cache", "store");
  table = prepare (samples, samples, options);

  assert_services (table, "front×2 store×2 web3");
  g_assert_cmpfloat (find (table, "front/hits")->values[0], ==, 30);
  g_assert_cmpfloat (find (table, "store/hits")->values[0], ==, 90);
}

static void
test_merging (void)
{
  g_autoptr (PlumbSamples) samples = make_samples (NAMES ("blue/hits", "green/hits"));
  g_autoptr (PlumbPrepareOptions) options = plumb_prepare_options_new (NULL);
  g_autoptr (PlumbTable) table = NULL;

  plumb_service_rules_add (options->service_rules, "blue", "green");
  table = prepare (samples, samples, options);

  assert_services (table, "green×2");
  g_assert_cmpfloat (find (table, "green/hits (replicas)")->values[0], ==, 30);
}

/* Under an autoscaler a replica returns under its old name, and has no rate in its first row. */
static void
test_returning_counter (void)
{
  g_autoptr (PlumbSamples) samples = plumb_samples_new (TRUE);
  g_autoptr (PlumbTable) table = NULL;
  const PlumbMetric *total;

  for (guint replica = 0; replica < 2; replica++)
    {
      g_autofree char *name = g_strdup_printf ("web%u/hits_total", replica + 1);
      double times[N_ROWS], counts[N_ROWS], count = 0;
      g_autoptr (GBytes) time_bytes = NULL, count_bytes = NULL;

      for (guint row = 0; row < N_ROWS; row++)
        {
          const guint n_running = row % 40 < 10 ? 2 : 1;

          times[row] = row * STEP;
          count += replica < n_running ? 100.0 * STEP / n_running : 0;
          counts[row] = replica < n_running ? count : NAN;
        }
      time_bytes = g_bytes_new (times, sizeof times);
      count_bytes = g_bytes_new (counts, sizeof counts);
      plumb_samples_add (samples, name, NULL, PLUMB_KIND_COUNTER, time_bytes, count_bytes);
    }

  table = prepare (samples, samples, NULL);
  total = find (table, "web/hits_total");
  g_assert_cmpuint (total->n_gaps, <, N_ROWS / 10);
  g_assert_cmpfloat_with_epsilon (total->min, 100, 1e-6);
}

/* Percentiles share their sources, and must not be taken for each other. */
static void
test_successors (void)
{
  g_autoptr (PlumbSamples) samples = make_samples (
      NAMES ("t_bucket{le=\"1\",pod=\"web-1\"}", "t_bucket{le=\"+Inf\",pod=\"web-1\"}",
             "t_bucket{le=\"1\",pod=\"web-2\"}", "t_bucket{le=\"+Inf\",pod=\"web-2\"}"));
  g_autoptr (PlumbPrepareOptions) options = plumb_prepare_options_new (NULL);
  g_autoptr (PlumbTable) before = prepare (samples, samples, options), renamed = NULL,
                         parted = NULL;
  g_autoptr (GHashTable) successors = NULL, none = NULL;

  plumb_service_rules_add (options->service_rules, "web", "shop");
  renamed = prepare (samples, samples, options);
  successors = plumb_successors_find (before, renamed);
  g_assert_cmpstr (g_hash_table_lookup (successors, "t_p95{service=\"web\"}"), ==,
                   "t_p95{service=\"shop\"}");

  plumb_service_rules_add (options->service_rules, "web-*", NULL);
  parted = prepare (samples, samples, options);
  none = plumb_successors_find (before, parted);
  g_assert_cmpuint (g_hash_table_size (none), ==, 0);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  plumb_init ();

  g_test_add_func ("/grouping/stems", test_stems);
  g_test_add_func ("/grouping/names", test_names);
  g_test_add_func ("/grouping/means", test_means);
  g_test_add_func ("/grouping/succession", test_succession);
  g_test_add_func ("/grouping/later-data", test_later_data);
  g_test_add_func ("/grouping/lone-pod", test_lone_pod);
  g_test_add_func ("/grouping/rules", test_rules);
  g_test_add_func ("/grouping/merging", test_merging);
  g_test_add_func ("/grouping/returning-counter", test_returning_counter);
  g_test_add_func ("/grouping/successors", test_successors);

  return g_test_run ();
}
