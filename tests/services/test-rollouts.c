/* SPDX-License-Identifier: GPL-3.0-or-later */

/* A deployment whose pods are replaced, from the file to the answers. */

#include "config.h"

#include <glib/gstdio.h>
#include <math.h>
#include <string.h>

#include "base/plumb-init.h"
#include "support/plumb-test-cli.h"

#define START_SECONDS 1767225600
#define N_PODS 3
#define LIFE_ROWS 100
#define CORES_PER_REQUEST 0.002
#define TOTAL "cpu{container=\"api\",service=\"api\"}"

/* A wide table of the rows from @first to @end. From @dear_row on, requests cost twice as much on
 * the first @n_dear_pods. Like cAdvisor, it has each pod's whole beside its one container. */
static char *
write_pods (const char *name, guint first, guint end, guint dear_row, guint n_dear_pods)
{
  g_autoptr (GString) text = g_string_new ("time,requests");
  g_autoptr (GRand) random = g_rand_new_with_seed (first);
  const guint first_pod = first / LIFE_ROWS * N_PODS,
              end_pod = (end - 1) / LIFE_ROWS * N_PODS + N_PODS;

  for (guint pod = first_pod; pod < end_pod; pod++)
    for (guint i = 0; i < 2; i++)
      g_string_append_printf (text,
                              ",\"cpu{container=\"\"%s\"\",pod=\"\"api-7c9d%04u-xk%uqp\"\"}\"",
                              i == 0 ? "api" : "", pod / N_PODS, pod % N_PODS);

  for (guint row = first; row < end; row++)
    {
      const double requests = 500 + 300 * sin (row / 8.0) + g_rand_double_range (random, -40, 40);

      g_string_append_printf (text, "\n%u,%g", START_SECONDS + 60 * row, requests);
      for (guint pod = first_pod; pod < end_pod; pod++)
        {
          const double cores = CORES_PER_REQUEST
                               * (row >= dear_row && pod % N_PODS < n_dear_pods ? 2 : 1) * requests
                               / N_PODS * g_rand_double_range (random, 0.99, 1.01);

          if (pod / N_PODS == row / LIFE_ROWS)
            g_string_append_printf (text, ",%g,%g", cores, cores + 0.001);
          else
            g_string_append (text, ",,");
        }
    }

  return plumb_test_file (name, text->str);
}

/* Takes @run. */
static JsonObject *
get_json (PlumbTestRun *run, int status)
{
  g_autoptr (PlumbTestRun) taken = run;

  g_assert_cmpint (taken->status, ==, status);

  return plumb_test_run_get_json (taken);
}

static JsonObject *
get_only (JsonObject *answer, const char *key)
{
  JsonArray *array = json_object_get_array_member (answer, key);

  g_assert_cmpuint (json_array_get_length (array), ==, 1);

  return json_array_get_object_element (array, 0);
}

static char *
learn (guint n_rows)
{
  g_autofree char *file = write_pods ("pods.csv", 0, n_rows, G_MAXUINT, 0);
  char *project = plumb_test_file ("pods.plumb", NULL);

  json_object_unref (get_json (plumb_test_cli ("learn", file, "-o", project, "--json", NULL), 0));

  return project;
}

static void
assert_pool (JsonObject *answer, const char *name)
{
  JsonObject *pool = get_only (answer, "resources");

  g_assert_cmpstr (json_object_get_string_member (pool, "metric"), ==, name);
  g_assert_cmpfloat_with_epsilon (json_object_get_double_member (pool, "value"),
                                  2700 * CORES_PER_REQUEST, 0.05);
  g_assert_cmpfloat (json_object_get_double_member (pool, "capacity"), ==, N_PODS);
  g_assert_cmpfloat (json_object_get_double_member (pool, "recommended"), ==, 6);
}

static void
test_plan (void)
{
  g_autofree char *project = learn (10 * LIFE_ROWS);
  g_autoptr (JsonObject) unasked =
      get_json (plumb_test_cli ("plan", project, "--set", "requests=2700", "--limit",
                                "cpu{container=\"api\"*=1", "--json", NULL),
                0);
  g_autoptr (JsonObject) pooled =
      get_json (plumb_test_cli ("plan", project, "--set", "requests=2700", "--limit", "cpu*=1",
                                "--pool", "API=cpu*", "--json", NULL),
                0);
  g_autoptr (PlumbTestRun) refused = plumb_test_cli (
      "plan", project, "--set", "cpu{container=\"api\",pod=\"api-7c9d0009-xk0qp\"}=2x", NULL);

  assert_pool (unasked, TOTAL);
  assert_pool (pooled, "API");
  g_assert_cmpint (refused->status, ==, 2);
  g_assert_nonnull (strstr (refused->errors, TOTAL));
}

static void
test_storage (void)
{
  g_autofree char *project = learn (20 * LIFE_ROWS);
  const gsize n_samples = 20 * LIFE_ROWS * (2 * N_PODS + 1);
  GStatBuf status;

  g_assert_no_errno (g_stat (project, &status));
  g_assert_cmpuint (status.st_size, <, 3 * sizeof (double) * n_samples);
}

/* The baseline's pods have all gone, whether or not it saw any rollout. */
static void
test_detect (gconstpointer data)
{
  const guint n_rows = GPOINTER_TO_UINT (data), end = n_rows + 3 * LIFE_ROWS;
  g_autofree char *project = learn (n_rows);
  g_autofree char *healthy = write_pods ("healthy.csv", n_rows, end, G_MAXUINT, 0);
  g_autofree char *faulty = write_pods ("faulty.csv", n_rows, end, end - 30, N_PODS);
  g_autoptr (JsonObject) found =
      get_json (plumb_test_cli ("detect", project, faulty, "--json", NULL), 1);

  json_object_unref (get_json (plumb_test_cli ("detect", project, healthy, "--json", NULL), 0));
  g_assert_cmpfloat_with_epsilon (
      json_object_get_double_member (get_only (found, "incidents"), "start"),
      START_SECONDS + 60 * (end - 30), 3 * 60);
}

static void
test_new_pod_is_named (void)
{
  g_autofree char *project = learn (4 * LIFE_ROWS);
  g_autofree char *faulty =
      write_pods ("faulty.csv", 4 * LIFE_ROWS, 6 * LIFE_ROWS, 6 * LIFE_ROWS - 30, 1);
  g_autoptr (JsonObject) found =
      get_json (plumb_test_cli ("detect", project, faulty, "--top", "1", "--json", NULL), 1);
  JsonObject *suspect = get_only (get_only (found, "incidents"), "suspects");

  g_assert_cmpstr (json_object_get_string_member (suspect, "symptom"), ==, "siblings");
  g_assert_cmpstr (json_object_get_string_member (suspect, "service"), ==, "api");
  g_assert_cmpstr (json_object_get_string_member (suspect, "replica"), ==, "api-7c9d0005-xk0qp");
}

static void
test_nothing_to_check (void)
{
  g_autofree char *project = learn (6 * LIFE_ROWS);
  g_autoptr (GString) text = g_string_new ("time,requests\n");
  g_autofree char *file = NULL;
  g_autoptr (PlumbTestRun) run = NULL;

  for (guint row = 6 * LIFE_ROWS; row < 7 * LIFE_ROWS; row++)
    g_string_append_printf (text, "%u,%g\n", START_SECONDS + 60 * row, 500 + 300 * sin (row / 8.0));
  file = plumb_test_file ("requests.csv", text->str);
  run = plumb_test_cli ("detect", project, file, NULL);

  g_assert_cmpint (run->status, ==, 1);
  g_assert_nonnull (strstr (run->output, " and 0 of "));
}

static void
assert_service (PlumbTestRun *run, const char *name)
{
  g_autoptr (JsonObject) answer = get_json (run, 0);
  JsonObject *service = get_only (answer, "services");

  g_assert_cmpstr (json_object_get_string_member (service, "service"), ==, name);
  g_assert_cmpint (json_object_get_int_member (service, "alive"), ==, N_PODS);
  g_assert_cmpuint (json_array_get_length (json_object_get_array_member (service, "replicas")), ==,
                    4 * N_PODS);
}

static void
test_corrections (void)
{
  g_autofree char *project = learn (4 * LIFE_ROWS);
  g_autoptr (PlumbTestRun) typo = plumb_test_cli ("services", project, "--alone", "apx*", NULL);

  g_assert_cmpint (typo->status, ==, 2);
  assert_service (plumb_test_cli ("services", project, "--service", "api=front", "--json", NULL),
                  "front");
  assert_service (plumb_test_cli ("services", project, "--json", NULL), "front");
  assert_service (plumb_test_cli ("services", project, "--forget", "api", "--json", NULL), "api");
}

static void
test_choices_follow_a_rename (void)
{
  static const char renamed[] = "cpu{container=\"api\",service=\"front\"}";
  g_autofree char *project = learn (4 * LIFE_ROWS);
  g_autoptr (JsonObject) formulas = NULL, plan = NULL, back = NULL;

  json_object_unref (
      get_json (plumb_test_cli ("formulas", project, "--formula",
                                "share=" TOTAL "/`live_replicas{service=\"api\"}`", "--json", NULL),
                0));
  json_object_unref (
      get_json (plumb_test_cli ("scenario", project, "--save", "A", "--set", TOTAL "=5.4",
                                "--limit", "each:" TOTAL "=1", "--json", NULL),
                0));
  assert_service (plumb_test_cli ("services", project, "--service", "api=front", "--json", NULL),
                  "front");

  plan = get_json (plumb_test_cli ("plan", project, "--json", NULL), 0);
  assert_pool (plan, renamed);
  formulas = get_json (plumb_test_cli ("formulas", project, "--json", NULL), 0);
  g_assert_cmpstr (json_object_get_string_member (get_only (formulas, "formulas"), "formula"), ==,
                   "cpu{container=\"api\",service=\"front\"}/live_replicas{service=\"front\"}");

  assert_service (plumb_test_cli ("services", project, "--forget", "api", "--json", NULL), "api");
  back = get_json (plumb_test_cli ("plan", project, "--json", NULL), 0);
  assert_pool (back, TOTAL);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  plumb_init ();

  g_test_add_func ("/rollouts/plan", test_plan);
  g_test_add_func ("/rollouts/storage", test_storage);
  g_test_add_data_func ("/rollouts/detect/first-rollout", GUINT_TO_POINTER (LIFE_ROWS),
                        test_detect);
  g_test_add_data_func ("/rollouts/detect/turnover", GUINT_TO_POINTER (6 * LIFE_ROWS), test_detect);
  g_test_add_func ("/rollouts/new-pod-is-named", test_new_pod_is_named);
  g_test_add_func ("/rollouts/nothing-to-check", test_nothing_to_check);
  g_test_add_func ("/rollouts/corrections", test_corrections);
  g_test_add_func ("/rollouts/choices-follow-a-rename", test_choices_follow_a_rename);

  return g_test_run ();
}
