/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include <libxml/parser.h>
#include <string.h>

#include "base/plumb-init.h"
#include "io/plumb-json-reader.h"
#include "metrics/capacity/demand/plumb-forecast.h"
#include "support/plumb-test-cli.h"
#include "support/plumb-test-service.h"

#define N_ROWS 300
#define HOSTILE "=cmd<script>&"

#define assert_done(...) assert_status (plumb_test_cli (__VA_ARGS__, NULL), 0, "")
#define assert_refused(words, ...) assert_status (plumb_test_cli (__VA_ARGS__, NULL), 2, words)

static void
assert_status (PlumbTestRun *run, int status, const char *words)
{
  if (run->status != status || strstr (run->errors, words) == NULL)
    g_error ("Expected %d and “%s”, but got %d and: %s", status, words, run->status, run->errors);
  plumb_test_run_free (run);
}

static char *
learn (void)
{
  g_autoptr (PlumbTestService) service = plumb_test_service_new (1, N_ROWS);
  const double *load = plumb_test_service_add_workload (service, NULL, 1000);
  g_autoptr (GString) csv = g_string_new ("time,requests,cpu{pod=a},cpu{pod=b}," HOSTILE ",flat\n");
  g_autofree char *source = NULL;
  char *project = plumb_test_file ("shop.plumb", NULL);

  for (guint row = 0; row < N_ROWS; row++)
    {
      int requests = (int) load[row];

      g_string_append_printf (csv, "%u,%d,%d,%d,%d,1\n", 1767225600 + 300 * row, requests,
                              2 * requests + 5, 3 * requests, 4 * requests);
    }
  source = plumb_test_file ("shop.csv", csv->str);
  assert_done ("learn", source, "-o", project);

  return project;
}

static JsonObject *
get_entry (JsonObject *object, const char *key, guint index)
{
  return json_array_get_object_element (json_object_get_array_member (object, key), index);
}

static void
test_plan (void)
{
  g_autofree char *project = learn ();
  g_autoptr (PlumbTestRun) run = plumb_test_cli ("plan", project, "--set", "cpu{pod=b}=9k",
                                                 "--limit", "cpu{pod=a}=12005", "--json", NULL);
  g_autoptr (JsonObject) plan = plumb_test_run_get_json (run);
  JsonObject *requests = get_entry (plan, "estimates", 0), *flat = get_entry (plan, "estimates", 4);

  g_assert_cmpfloat_with_epsilon (json_object_get_double_member (requests, "value"), 3000, 1e-6);
  g_assert_cmpstr (json_object_get_string_member (get_entry (requests, "route", 0), "kind"), ==,
                   "pairwise");
  g_assert_true (json_object_get_null_member (flat, "value"));
  g_assert_cmpstr (json_object_get_string_member (flat, "reason"), ==, "Never changed in the data");
  g_assert_cmpfloat_with_epsilon (
      json_object_get_double_member (get_entry (plan, "bottlenecks", 0), "factor"), 2, 1e-6);
}

static void
test_plan_as_text (void)
{
  g_autofree char *project = learn ();
  g_autoptr (PlumbTestRun) run = plumb_test_cli ("plan", project, "--set", "requests=3000",
                                                 "--limit", "cpu{pod=b}=6000", "--all", NULL);

  g_assert_nonnull (strstr (run->output, "Never changed in the data.\n  flat\n"));
  g_assert_nonnull (strstr (run->output, "Grow to 9k   cpu{pod=b}\n"));
  g_assert_nonnull (strstr (run->output, "  short by 3k\n"));
  g_assert_true (g_str_has_suffix (run->output, "cpu{pod=b}, at 0.67× this forecast.\n"));
}

static void
test_buying (void)
{
  g_autofree char *project = learn ();
  g_autoptr (PlumbTestRun) run = NULL;
  g_autoptr (JsonObject) all = NULL;
  JsonObject *waiting, *buying;

  assert_done ("scenario", project, "--save", "Wait", "--set", "requests=3000", "--limit",
               "cpu{pod=b}=6000", "--unit", "cpu{pod=b}=2000", "--price", "cpu{pod=b}=€400",
               "--lead-time", "cpu{pod=b}=2w", "--commentary", "Ask <Kim>");
  assert_done ("scenario", project, "--save", "Buy", "--scenario", "Wait", "--buy");
  assert_refused ("other prices are in “€”", "plan", project, "--limit", "flat=5", "--price",
                  "flat=$1");
  assert_refused ("has no limit", "plan", project, "--capacity", "flat=5");
  run = plumb_test_cli ("scenario", project, "--json", NULL);
  all = plumb_test_run_get_json (run);
  waiting = get_entry (all, "scenarios", 0);
  buying = get_entry (all, "scenarios", 1);

  g_assert_cmpstr (json_object_get_string_member (waiting, "commentary"), ==, "Ask <Kim>");
  g_assert_cmpfloat (json_object_get_double_member (waiting, "total_cost"), ==, 800);
  g_assert_cmpfloat (json_object_get_double_member (waiting, "planned_cost"), ==, 0);
  g_assert_cmpfloat (json_object_get_double_member (buying, "planned_cost"), ==, 800);
  g_assert_cmpfloat (
      json_object_get_double_member (get_entry (buying, "purchases", 0), "lead_days"), ==, 14);
  g_assert_cmpstr (json_object_get_string_member (get_entry (buying, "resources", 0), "verdict"),
                   ==, "fits");
}

static void
test_freezing (void)
{
  g_autofree char *project = learn ();
  g_autoptr (PlumbTestRun) run = NULL;
  g_autoptr (JsonObject) review = NULL;

  assert_done ("scenario", project, "--save", "Agreed", "--set", "requests=3000");
  assert_refused ("no frozen plan", "review", project);
  assert_done ("freeze", project);
  assert_refused ("--force", "freeze", project);
  run = plumb_test_cli ("review", project, "--json", NULL);
  review = plumb_test_run_get_json (run);

  g_assert_cmpstr (json_object_get_string_member (review, "scenario"), ==, "Agreed");
  g_assert_true (json_object_get_null_member (get_entry (review, "metrics", 0), "actual"));
  assert_done ("freeze", project, "--remove");
  assert_refused ("no frozen plan", "review", project);
}

static void
test_refusals (void)
{
  g_autofree char *project = learn ();

  assert_refused ("look like workloads:\n  requests", "plan", project);
  assert_refused ("Did you mean “requests”", "plan", project, "--set", "Request=1");
  assert_refused ("never changed", "plan", project, "--set", "flat=1");
  assert_refused ("NAME=VALUE", "plan", project, "--set", "requests");
  assert_refused ("--limit", "plan", project, "--set", "requests=1", "--target", "cpu*=50");
  assert_refused ("no pool", "plan", project, "--set", "requests=1", "--lose", "app");
  assert_refused ("“cpu{job=a}”", "plan", project, "--set", "requests=1", "--lose", "cpu{job=a}");
  assert_done ("plan", project, "--set", "requests=1", "--pool", "app=cpu{pod=*", "--lose", "a*=1");
  assert_refused ("no scenario", "plan", project, "--scenario", "Other");
  assert_refused ("--save", "scenario", project, "--set", "requests=1");
  assert_refused (".pdf", "report", project, "--set", "requests=1", "-o", "plan.doc");
  assert_refused ("never replaced", "report", project, "--set", "requests=1", "-o", project);
}

static char *
write_dates (guint n_headings, guint n_dates)
{
  g_autoptr (GString) csv = g_string_new (NULL);
  g_autofree char *path = NULL;

  for (guint i = 0; i < n_headings; i++)
    g_string_append (csv, "date,value\n");
  for (guint i = 0; i < n_dates; i++)
    g_string_append_printf (csv, "%u-%02u-01,5\n", 2026 + i / 12, i % 12 + 1);
  path = plumb_test_file ("long.csv", csv->str);

  return g_strconcat ("requests=@", path, NULL);
}

static void
test_limits (void)
{
  g_autofree char *project = learn ();
  g_autofree char *dates = write_dates (1, PLUMB_MAX_FORECAST_DATES);

  assert_done ("plan", project, "--set", dates, "--horizon", "120");
  assert_refused ("up to 120", "plan", project, "--set", dates, "--horizon", "120.1");
  g_free (write_dates (1, PLUMB_MAX_FORECAST_DATES + 1));
  assert_refused ("at most 4000 dates", "plan", project, "--set", dates);
  g_free (write_dates (1001, 1));
  assert_refused ("Line 1001", "plan", project, "--set", dates);
}

/* A broad pattern's target or price reaches the exceptions, and leaves them their capacities. */
static void
test_exceptions (void)
{
  g_autofree char *project = learn ();
  const char *const patterns[] = { "cpu*", "c*" };

  assert_done ("scenario", project, "--save", "A", "--set", "requests=1000", "--limit", "cpu*=2000",
               "--limit", "cpu*b}=9000");
  for (gsize i = 0; i < G_N_ELEMENTS (patterns); i++)
    {
      g_autofree char *target = g_strconcat (patterns[i], "=50", NULL);
      g_autoptr (PlumbTestRun) run =
          plumb_test_cli ("plan", project, "--target", target, "--json", NULL);
      g_autoptr (JsonObject) plan = plumb_test_run_get_json (run);

      for (guint j = 0; j < 2; j++)
        {
          JsonObject *resource = get_entry (plan, "resources", j);

          g_assert_cmpfloat (json_object_get_double_member (resource, "capacity"), ==,
                             j == 0 ? 2000 : 9000);
          g_assert_cmpfloat (json_object_get_double_member (resource, "target"), ==, 0.5);
        }
    }
}

static void
test_events (void)
{
  g_autofree char *project = learn ();
  g_autoptr (PlumbTestRun) run = NULL;
  g_autoptr (JsonObject) all = NULL;
  JsonObject *workload;

  assert_done ("scenario", project, "--save", "Big", "--set", "requests=1000", "--peak", "max",
               "--scale", "+50%", "--event", "Launch=2026-03-10,2d,3x", "--event",
               "Spare=2026-05-01,9x");
  assert_done ("scenario", project, "--save", "Big", "--remove-event", "Spare");
  assert_refused ("needs a date", "plan", project, "--event", "Other=2x");
  assert_refused ("is not a size", "plan", project, "--scale", "30%");
  assert_refused ("no “Spare”", "plan", project, "--remove-event", "Spare");
  run = plumb_test_cli ("demand", project, "--json", NULL);
  all = plumb_test_run_get_json (run);
  workload = get_entry (all, "workloads", 0);

  g_assert_cmpuint (json_array_get_length (json_object_get_array_member (workload, "events")), ==,
                    1);
  g_assert_cmpfloat (json_object_get_double_member (get_entry (workload, "events", 0), "start"), ==,
                     1773100800);
  for (guint month = 0; month < 6; month++)
    g_assert_cmpfloat_with_epsilon (
        json_object_get_double_member (get_entry (workload, "months", month), "value"),
        month == 2 ? 4500 : 1500, 1e-6);
}

/* The first month ends on the morning of 1 February. */
static void
test_event_at_end_of_month (void)
{
  g_autofree char *project = learn ();
  g_autoptr (PlumbTestRun) run =
      plumb_test_cli ("demand", project, "--set", "requests=1000", "--peak", "max", "--event",
                      "Sale=2026-01-31,2d,3x", "--json", NULL);
  g_autoptr (JsonObject) all = plumb_test_run_get_json (run);

  for (guint month = 0; month < 2; month++)
    g_assert_cmpfloat_with_epsilon (
        json_object_get_double_member (get_entry (get_entry (all, "workloads", 0), "months", month),
                                       "value"),
        month == 0 ? 3000 : 1000, 1e-6);
}

/* One exporter reports user and system time, from which their sum is derived, and another reports
 * that sum. */
static void
test_one_quantity_is_bought_once (void)
{
  g_autoptr (GString) csv = g_string_new (
      "time;requests;group_cpu{mode=\"user\"};group_cpu{mode=\"system\"};own_cpu{job=\"app\"}\n");
  g_autofree char *project = plumb_test_file ("twice.plumb", NULL), *source = NULL;
  g_autoptr (PlumbTestRun) run = NULL;
  g_autoptr (JsonObject) plan = NULL;

  for (guint row = 0; row < N_ROWS; row++)
    {
      const guint requests = 100 + row * 37 % 50 + row / 24 % 2 * 40;

      g_string_append_printf (csv, "%u;%u;%u;%u;%u\n", 1767225600 + 3600 * row, requests,
                              80 * requests, 20 * requests + row % 7, 100 * requests + row % 5);
    }
  source = plumb_test_file ("twice.csv", csv->str);
  assert_done ("learn", source, "-o", project);
  run = plumb_test_cli ("plan", project, "--set", "requests=350", "--pool", "App=*_cpu*", "--limit",
                        "*_cpu*=20000", "--price", "*_cpu*=10", "--json", NULL);
  plan = plumb_test_run_get_json (run);

  g_assert_cmpuint (json_array_get_length (json_object_get_array_member (plan, "purchases")), ==,
                    1);
  g_assert_cmpfloat (json_object_get_double_member (plan, "total_cost"), ==, 10);
}

/* Three rollouts of two pods make a pool, which the pattern of their limit also stands for. */
static void
test_pool_of_service (void)
{
  static const char *const pods[] = { "7c9d6b5f44-xk2qp", "7c9d6b5f44-m8z7w", "5bf8d7c6d9-q4wzt",
                                      "5bf8d7c6d9-h2nv9", "69dc4f7b85-t6jkc", "69dc4f7b85-z9prd" };
  g_autoptr (GString) csv = g_string_new ("time;requests");
  g_autofree char *project = plumb_test_file ("pods.plumb", NULL), *source = NULL;
  g_autoptr (PlumbTestRun) run = NULL;
  g_autoptr (JsonObject) plan = NULL;

  for (gsize pod = 0; pod < G_N_ELEMENTS (pods); pod++)
    g_string_append_printf (csv, ";cpu{pod=\"api-%s\"}", pods[pod]);
  for (guint row = 0; row < N_ROWS; row++)
    {
      const guint requests = 100 + row * 37 % 50;

      g_string_append_printf (csv, "\n%u;%u", 1767225600 + 3600 * row, requests);
      for (gsize pod = 0; pod < G_N_ELEMENTS (pods); pod++)
        g_string_append_printf (csv, pod / 2 == 3 * row / N_ROWS ? ";%u" : ";", requests);
    }
  source = plumb_test_file ("pods.csv", csv->str);
  assert_done ("learn", source, "-o", project);
  run = plumb_test_cli ("plan", project, "--set", "requests=350", "--limit", "cpu*=200",
                        "--capacity", "cpu*=5 replicas", "--lose", "cpu*", "--json", NULL);
  plan = plumb_test_run_get_json (run);

  g_assert_cmpfloat (json_object_get_double_member (get_entry (plan, "resources", 0), "capacity"),
                     ==, 800);
}

static void
test_scenarios (void)
{
  g_autofree char *project = learn ();
  g_autofree char *dates = plumb_test_file ("dates.csv", "date,value\n2026-06-01,4000\n");
  g_autofree char *forecast = g_strconcat ("requests=@", dates, NULL);
  g_autoptr (PlumbTestRun) run = NULL;
  g_autoptr (JsonObject) all = NULL;

  assert_done ("scenario", project, "--save", "Sale", "--set", forecast, "--pool", "app=cpu{pod=*",
               "--limit", "cpu*=9000");
  assert_done ("scenario", project, "--save", "Outage", "--scenario", "Sale", "--lose", "app");
  assert_done ("scenario", project, "--save", "Spare", "--set", "requests=2x");
  assert_done ("scenario", project, "--remove", "Spare");
  assert_done ("scenario", project, "--save", "Sale", "--scenario", "Sale");
  run = plumb_test_cli ("scenario", project, "--json", NULL);
  all = plumb_test_run_get_json (run);

  g_assert_cmpuint (json_array_get_length (json_object_get_array_member (all, "scenarios")), ==, 2);
  for (guint i = 0; i < 2; i++)
    {
      JsonObject *plan = get_entry (all, "scenarios", i);

      g_assert_cmpstr (json_object_get_string_member (plan, "scenario"), ==,
                       i == 0 ? "Sale" : "Outage");
      g_assert_cmpfloat_with_epsilon (
          json_object_get_double_member (get_entry (plan, "bottlenecks", 0), "factor"),
          0.75 / (i + 1), 1e-6);
    }
}

static void
test_backtest (void)
{
  g_autofree char *project = learn ();
  g_autoptr (PlumbTestRun) run =
      plumb_test_cli ("backtest", project, "--workload", "requests", NULL);

  g_assert_nonnull (strstr (run->output, "3 metrics had a median error of 0%"));
}

static char *
write_report (const char *project, const char *name)
{
  g_autofree char *path = plumb_test_file (name, NULL);
  char *content;

  assert_done ("report", project, "--set", "requests=3x", "--limit", "*=5000", "--title", HOSTILE,
               "-o", path);
  g_assert_true (g_file_get_contents (path, &content, NULL, NULL));

  return content;
}

static void
test_reports_keep_names_as_text (void)
{
  g_autofree char *project = learn ();
  g_autofree char *html = write_report (project, "plan.html");
  g_autofree char *csv = write_report (project, "plan.csv");
  g_autofree char *json = write_report (project, "plan.json");
  g_autofree char *pdf = write_report (project, "plan.PDF");
  g_autoptr (JsonObject) plan = plumb_json_parse (json, strlen (json), NULL);
  xmlDoc *tree = xmlReadMemory (html, (int) strlen (html), NULL, NULL, XML_PARSE_NONET);

  g_assert_nonnull (tree);
  xmlFreeDoc (tree);
  g_assert_null (strstr (html, "<script"));
  g_assert_null (strstr (html, "://"));
  g_assert_nonnull (strstr (html, "<td>=cmd&lt;script&gt;&amp;</td>"));
  g_assert_nonnull (strstr (csv, "'" HOSTILE));
  g_assert_cmpstr (json_object_get_string_member (get_entry (plan, "resources", 0), "metric"), ==,
                   HOSTILE);
  g_assert_true (g_str_has_prefix (pdf, "%PDF-"));
}

static void
test_charts (void)
{
  static const char *const starts[][2] = { { "cpu.svg", "<?xml" },
                                           { "cpu.png", "\x89PNG" },
                                           { "cpu.pdf", "%PDF" } };
  g_autofree char *project = learn ();

  for (gsize i = 0; i < G_N_ELEMENTS (starts); i++)
    {
      g_autofree char *path = plumb_test_file (starts[i][0], NULL), *content = NULL;

      assert_done ("report", project, "--set", "requests=3x", "--metric", "cpu*b*", "--by",
                   i == 0 ? "time" : "load", "-o", path);
      g_assert_true (g_file_get_contents (path, &content, NULL, NULL));
      g_assert_true (g_str_has_prefix (content, starts[i][1]));
    }

  assert_refused ("--metric", "report", project, "--set", "requests=1", "-o", "cpu.svg");
  assert_refused ("matches several", "report", project, "--set", "requests=1", "--metric", "cpu*",
                  "-o", "cpu.svg");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  plumb_init ();

  g_test_add_func ("/commands/plan", test_plan);
  g_test_add_func ("/commands/plan-as-text", test_plan_as_text);
  g_test_add_func ("/commands/buying", test_buying);
  g_test_add_func ("/commands/freezing", test_freezing);
  g_test_add_func ("/commands/refusals", test_refusals);
  g_test_add_func ("/commands/limits", test_limits);
  g_test_add_func ("/commands/scenarios", test_scenarios);
  g_test_add_func ("/commands/exceptions", test_exceptions);
  g_test_add_func ("/commands/events", test_events);
  g_test_add_func ("/commands/event-at-end-of-month", test_event_at_end_of_month);
  g_test_add_func ("/commands/one-quantity-is-bought-once", test_one_quantity_is_bought_once);
  g_test_add_func ("/commands/pool-of-service", test_pool_of_service);
  g_test_add_func ("/commands/charts", test_charts);
  g_test_add_func ("/commands/backtest", test_backtest);
  g_test_add_func ("/commands/reports-keep-names-as-text", test_reports_keep_names_as_text);

  return g_test_run ();
}
