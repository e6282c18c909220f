/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include <math.h>
#include <string.h>

#include "base/plumb-init.h"
#include "io/plumb-json-reader.h"
#include "support/plumb-test-cli.h"

#define START_SECONDS 1767225600
#define RELEASE_SECONDS (START_SECONDS + 40 * 86400)
#define MAX_PODS 9

/* Hours of 2026, from @first_day on. On 10 February a request begins to cost 60% more CPU. */
static char *
write_days (const char *name, guint first_day, guint n_days)
{
  g_autoptr (GString) text = g_string_new ("time,requests,queries,web_cpu\n");
  g_autoptr (GRand) rand = g_rand_new_with_seed (first_day);

  for (guint hour = 24 * first_day; hour < 24 * (first_day + n_days); hour++)
    {
      int seconds = START_SECONDS + 3600 * hour;
      int requests = 5000 + 2000 * sin (hour * G_PI / 12) + g_rand_int_range (rand, -500, 500);

      g_string_append_printf (
          text, "%d,%d,%d,%d\n", seconds, requests, 3 * requests + g_rand_int_range (rand, -20, 20),
          requests * (seconds < RELEASE_SECONDS ? 10 : 16) + g_rand_int_range (rand, -500, 500));
    }

  return plumb_test_file (name, text->str);
}

/* These two take @run. */
static void
assert_run (PlumbTestRun *run, int status, const char *text)
{
  g_autoptr (PlumbTestRun) taken = run;

  g_test_message ("%s%s", run->output, run->errors);
  g_assert_cmpint (taken->status, ==, status);
  g_assert_nonnull (strstr (status == 0 ? run->output : run->errors, text));
}

static JsonArray *
get_array (PlumbTestRun *run, const char *key)
{
  g_autoptr (PlumbTestRun) taken = run;
  g_autoptr (JsonObject) answer = NULL;

  g_assert_cmpint (taken->status, ==, 0);
  answer = plumb_test_run_get_json (taken);

  return json_array_ref (json_object_get_array_member (answer, key));
}

static char *
learn (void)
{
  g_autofree char *metrics = write_days ("days.csv", 0, 60);
  char *project = plumb_test_file ("a.plumb", NULL);

  assert_run (plumb_test_cli ("learn", metrics, "-o", project, NULL), 0, "");

  return project;
}

static void
assert_only_shift (const char *project,
                   const char *metric,
                   double seconds,
                   double factor,
                   const char *name)
{
  g_autoptr (JsonArray) shifts =
      get_array (plumb_test_cli ("show", project, "--json", NULL), "shifts");
  JsonObject *shift;

  g_assert_cmpuint (json_array_get_length (shifts), ==, 1);
  shift = json_array_get_object_element (shifts, 0);
  g_assert_cmpstr (json_object_get_string_member (shift, "metric"), ==, metric);
  g_assert_cmpfloat (json_object_get_double_member (shift, "time"), ==, seconds);
  g_assert_cmpfloat_with_epsilon (json_object_get_double_member (shift, "factor"), factor, 0.02);
  g_assert_cmpstr (plumb_json_get_optional_string (shift, "name", NULL), ==, name);
}

static void
test_name_and_move (void)
{
  g_autofree char *project = learn ();
  g_autofree char *newer = write_days ("newer.csv", 60, 7);

  assert_only_shift (project, "web_cpu", RELEASE_SECONDS, 1.6, NULL);
  assert_run (plumb_test_cli ("shifts", project, "--name", "1=v=2", NULL), 0,
              "a request costs 60% more CPU on web (v=2)");
  assert_run (plumb_test_cli ("shifts", project, "--move", "1=2026-02-10T03:00Z", NULL), 0,
              "You set its time");
  assert_run (plumb_test_cli ("update", project, newer, NULL), 0, "");
  assert_only_shift (project, "web_cpu", RELEASE_SECONDS + 3 * 3600, 1.6, "v=2");
}

static void
test_dismiss_and_add (void)
{
  g_autofree char *project = learn ();

  assert_run (plumb_test_cli ("shifts", project, "--dismiss", "1", "--add",
                              "queries=2026-01-21T00:00Z", NULL),
              0, "Dismissed: web_cpu");
  assert_only_shift (project, "queries", START_SECONDS + 20 * 86400, 1, NULL);

  assert_run (plumb_test_cli ("shifts", project, "--reset", "*", NULL), 0, "");
  assert_run (plumb_test_cli ("shifts", project, "--dismiss", "2", NULL), 2,
              "no shift with the number");
  assert_run (plumb_test_cli ("shifts", project, "--add", "queries=2020-01-01", NULL), 2,
              "before and after");
  assert_run (plumb_test_cli ("shifts", project, "--add", "quer=2026-01-21", NULL), 2,
              "Did you mean");
  assert_only_shift (project, "web_cpu", RELEASE_SECONDS, 1.6, NULL);
}

static double
find_cpu_weight (PlumbTestRun *run)
{
  g_autoptr (JsonArray) invariants = get_array (run, "invariants");

  for (guint i = 0; i < json_array_get_length (invariants); i++)
    {
      JsonObject *invariant = json_array_get_object_element (invariants, i);
      JsonObject *input =
          json_array_get_object_element (json_object_get_array_member (invariant, "inputs"), 0);

      if (g_str_equal (json_object_get_string_member (invariant, "response"), "web_cpu")
          && g_str_equal (json_object_get_string_member (input, "metric"), "requests"))
        return json_object_get_double_member (input, "weight");
    }

  return NAN;
}

static void
test_refit (void)
{
  g_autofree char *project = learn ();

  g_assert_cmpfloat_with_epsilon (
      find_cpu_weight (plumb_test_cli ("refit", project, "--metric", "web_cpu", "--metric",
                                       "requests", "--period", "..2026-02-01", "--save", "--json",
                                       NULL)),
      10, 0.05);
  g_assert_cmpfloat_with_epsilon (
      find_cpu_weight (plumb_test_cli ("show", project, "--json", NULL)), 10, 0.05);
  assert_only_shift (project, "web_cpu", RELEASE_SECONDS, 1.6, NULL);
  assert_run (plumb_test_cli ("refit", project, "--metric", "queries", "--period",
                              "2020-01-01..2020-02-01", NULL),
              2, "");
}

static double
plan_cpu (const char *project)
{
  g_autoptr (JsonArray) estimates = get_array (
      plumb_test_cli ("plan", project, "--set", "requests=10000", "--json", NULL), "estimates");
  JsonObject *cpu = json_array_get_object_element (estimates, 2);

  g_assert_cmpstr (json_object_get_string_member (cpu, "metric"), ==, "web_cpu");

  return json_object_get_double_member (cpu, "value");
}

/* A plan leaves out what came before a refit's period, but not what came after it. */
static void
test_refit_and_plan (void)
{
  static const char *const periods[] = { "2026-01-10..2026-02-01", "2026-02-15.." };
  g_autofree char *project = learn ();

  for (gsize i = 0; i < G_N_ELEMENTS (periods); i++)
    {
      if (i > 0)
        assert_run (plumb_test_cli ("shifts", project, "--dismiss", "1", NULL), 0, "");
      assert_run (plumb_test_cli ("refit", project, "--metric", "web_cpu", "--metric", "requests",
                                  "--period", periods[i], "--save", NULL),
                  0, "");
      g_assert_cmpfloat_with_epsilon (plan_cpu (project), 160000, 1000);
      assert_run (plumb_test_cli ("plan", project, "--set", "requests=10000", NULL), 0,
                  i == 0 ? "all rows since 10 Feb" : "all rows since 15 Feb");
    }
}

/* An autoscaler's replicas follow the CPU so closely that they would hide its shift. */
static void
test_autoscaler (void)
{
  g_autoptr (GString) text = g_string_new ("time,requests");
  g_autoptr (GRand) rand = g_rand_new_with_seed (1);
  g_autofree char *project = plumb_test_file ("a.plumb", NULL), *file = NULL;

  for (guint pod = 0; pod < MAX_PODS; pod++)
    g_string_append_printf (text, ",api%u/cpu", pod);
  for (guint hour = 0; hour < 24 * 60; hour++)
    {
      const int seconds = START_SECONDS + 3600 * hour;
      const int requests = 5000 + 3000 * sin (hour * G_PI / 12) + g_rand_int_range (rand, -50, 50);
      const int work = requests * (seconds < RELEASE_SECONDS ? 10 : 16), n_pods = work / 16000 + 1;

      g_string_append_printf (text, "\n%d,%d", seconds,
                              requests + g_rand_int_range (rand, -200, 200));
      for (int pod = 0; pod < MAX_PODS; pod++)
        g_string_append_printf (text, pod < n_pods ? ",%d" : ",",
                                work / n_pods + g_rand_int_range (rand, -400, 400));
    }
  file = plumb_test_file ("pods.csv", text->str);

  assert_run (plumb_test_cli ("learn", file, "-o", project, NULL), 0, "");
  assert_only_shift (project, "api/cpu", RELEASE_SECONDS, 1.6, NULL);
}

/* The time that all requests took shifts with their mean, and is no second change. */
static void
test_histogram (void)
{
  g_autoptr (GString) text =
      g_string_new ("time,request_duration_seconds_count,request_duration_seconds_sum\n");
  g_autoptr (GRand) rand = g_rand_new_with_seed (1);
  g_autofree char *project = plumb_test_file ("a.plumb", NULL), *file = NULL;
  gint64 count = 0, sum = 0;

  for (guint hour = 0; hour < 24 * 60; hour++)
    {
      const int seconds = START_SECONDS + 3600 * hour;
      const int requests = 5e5 + 2e5 * sin (hour * G_PI / 12) + g_rand_int_range (rand, -5e4, 5e4);

      count += requests;
      sum += requests * (1 + requests / 5e5) * (seconds < RELEASE_SECONDS ? 1 : 1.6)
             * g_rand_double_range (rand, 0.99, 1.01);
      g_string_append_printf (text, "%d,%" G_GINT64_FORMAT ",%" G_GINT64_FORMAT "\n", seconds,
                              count, sum);
    }
  file = plumb_test_file ("histogram.csv", text->str);

  assert_run (plumb_test_cli ("learn", file, "-o", project, NULL), 0, "");
  assert_only_shift (project, "request_duration_seconds_mean", RELEASE_SECONDS, 1.6, NULL);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  plumb_init ();

  g_test_add_func ("/shifts/name-and-move", test_name_and_move);
  g_test_add_func ("/shifts/dismiss-and-add", test_dismiss_and_add);
  g_test_add_func ("/shifts/refit", test_refit);
  g_test_add_func ("/shifts/refit-and-plan", test_refit_and_plan);
  g_test_add_func ("/shifts/autoscaler", test_autoscaler);
  g_test_add_func ("/shifts/histogram", test_histogram);

  return g_test_run ();
}
