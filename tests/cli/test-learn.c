/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include <string.h>

#include "base/plumb-init.h"
#include "io/plumb-json-reader.h"
#include "support/plumb-test-cli.h"

/* Each request makes four queries. Both are counters. */
static char *
write_metrics (void)
{
  g_autoptr (GString) text =
      g_string_new ("time,requests_total,\"queries_total{db=\"\"größe\"\"}\",flat\n");
  g_autoptr (GRand) rand = g_rand_new_with_seed (1);
  guint requests = 0;

  for (guint row = 0; row < 100; row++)
    {
      requests += g_rand_int_range (rand, 100, 900);
      g_string_append_printf (text, "%u,%u,%u,7\n", 1767225600 + 60 * row, requests, 4 * requests);
    }

  return plumb_test_file ("metrics.csv", text->str);
}

static void
assert_run (PlumbTestRun *run, int status, const char *message)
{
  g_assert_cmpint (run->status, ==, status);
  g_assert_nonnull (strstr (run->errors, message));
  plumb_test_run_free (run);
}

static void
test_learn_and_show (void)
{
  g_autofree char *metrics = write_metrics ();
  g_autofree char *project = plumb_test_file ("a.plumb", NULL);
  g_autoptr (PlumbTestRun) text = NULL;
  g_autoptr (PlumbTestRun) json = NULL;
  g_autoptr (JsonObject) answer = NULL;
  JsonObject *invariant, *input;

  assert_run (
      plumb_test_cli ("learn", metrics, "-o", project, "--from", "2026-01-01T00:10:00Z", NULL), 0,
      "2 counters became rates");

  text = plumb_test_cli ("show", project, NULL);
  g_assert_nonnull (strstr (text->output, "queries_total{db=\"größe\"} = 4 × requests_total\n"));

  json = plumb_test_cli ("show", project, "--json", NULL);
  answer = plumb_test_run_get_json (json);
  invariant = plumb_json_object_at (plumb_json_get_array (answer, "invariants", NULL), 0, NULL);
  input = plumb_json_object_at (plumb_json_get_array (invariant, "inputs", NULL), 0, NULL);
  g_assert_cmpstr (plumb_json_get_string (invariant, "kind", NULL), ==, "pairwise");
  g_assert_cmpstr (plumb_json_get_string (input, "metric", NULL), ==, "requests_total");
  g_assert_cmpfloat_with_epsilon (plumb_json_get_double (input, "weight", NULL), 4, 1e-9);
  g_assert_cmpint (
      plumb_json_get_int (plumb_json_get_object (answer, "summary", NULL), "rows", 0, 100, NULL),
      ==, 90);
}

static void
test_replacing (void)
{
  g_autofree char *metrics = write_metrics ();
  g_autofree char *project = plumb_test_file ("a.plumb", "edits");

  assert_run (plumb_test_cli ("learn", metrics, "-o", project, NULL), 2, "--force");
  assert_run (plumb_test_cli ("show", project, NULL), 2, "a.plumb: Not a Plumbline project");
  assert_run (plumb_test_cli ("learn", metrics, "-o", metrics, "--force", NULL), 2, "is an input");
  assert_run (plumb_test_cli ("learn", metrics, "-o", project, "--force", "--gauge", "req*", NULL),
              0, "1 counter became");
}

static void
test_wrong_arguments (void)
{
  static const char *const cases[][3] = {
    { "--threshold", "1.5", "--threshold: It must be" },
    { "--lag", "-1", "--lag: It must be" },
    { "--method", "guess", "auto, mrlr, lar" },
    { "--from", "soon", "--from" },
    { "--from", "2030-01-01", "metrics.csv: No row" },
    { "--counter", "absent", "no metric matches" },
  };
  g_autofree char *metrics = write_metrics ();
  g_autofree char *project = plumb_test_file ("a.plumb", NULL);

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    assert_run (plumb_test_cli ("learn", metrics, "-o", project, cases[i][0], cases[i][1], NULL), 2,
                cases[i][2]);

  assert_run (plumb_test_cli ("learn", metrics, NULL), 2, "-o");
  assert_run (plumb_test_cli ("guess", NULL), 2, "Usage");
  g_assert_false (g_file_test (project, G_FILE_TEST_EXISTS));
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  plumb_init ();

  g_test_add_func ("/learn/learn-and-show", test_learn_and_show);
  g_test_add_func ("/learn/replacing", test_replacing);
  g_test_add_func ("/learn/wrong-arguments", test_wrong_arguments);

  return g_test_run ();
}
