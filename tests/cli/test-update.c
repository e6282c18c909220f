/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include <math.h>
#include <string.h>

#include "base/plumb-init.h"
#include "io/plumb-json-reader.h"
#include "support/plumb-test-cli.h"

#define START_SECONDS 1767225600

/* Rows a minute apart, from the minute @first on. "vol" rises by whole numbers. */
static char *
write_minutes (const char *name, double first, guint n_rows, guint cost)
{
  g_autoptr (GString) text = g_string_new ("time,requests,queries,vol\n");

  for (guint row = 0; row < n_rows; row++)
    {
      double minute = first + row;
      int requests = 500 + 300 * sin (minute * minute);

      g_string_append_printf (text, "%.0f,%d,%d,%.0f\n", START_SECONDS + 60 * minute, requests,
                              cost * requests, 4000 + 10 * minute);
    }

  return plumb_test_file (name, text->str);
}

/* Takes @run. */
static JsonObject *
get_json (PlumbTestRun *run)
{
  g_autoptr (PlumbTestRun) taken = run;

  g_assert_cmpint (taken->status, ==, 0);

  return plumb_test_run_get_json (taken);
}

static void
assert_size (PlumbTestRun *run, guint n_metrics, guint n_rows)
{
  g_autoptr (JsonObject) answer = get_json (run);
  JsonObject *summary = json_object_get_object_member (answer, "summary");

  g_assert_cmpint (json_object_get_int_member (summary, "metrics"), >=, n_metrics);
  g_assert_cmpint (json_object_get_int_member (summary, "metrics"), <, 2 * n_metrics);
  g_assert_cmpint (json_object_get_int_member (summary, "rows"), ==, n_rows);
}

static void
test_learns_from_new_rows (void)
{
  g_autofree char *old = write_minutes ("old.csv", 0, 100, 4);
  g_autofree char *new = write_minutes ("new.csv", 100, 50, 4);
  g_autofree char *project = plumb_test_file ("a.plumb", NULL);
  g_autoptr (JsonObject) baseline = NULL;
  JsonArray *changes;

  assert_size (
      plumb_test_cli ("learn", old, "-o", project, "--to", "2026-01-01T01:00Z", "--json", NULL), 3,
      60);
  plumb_test_run_free (plumb_test_cli ("baseline", project, "--mute", "vol", NULL));
  assert_size (plumb_test_cli ("update", project, new, "--json", NULL), 3, 149);

  /* The mute is still there, and so is the choice to leave the old rows out. */
  baseline = get_json (plumb_test_cli ("baseline", project, "--json", NULL));
  changes = json_object_get_array_member (baseline, "changes");
  g_assert_cmpuint (json_array_get_length (changes), ==, 2);
  g_assert_cmpfloat (
      json_object_get_double_member (json_array_get_object_element (changes, 0), "from"), ==,
      START_SECONDS + 3600);
  g_assert_cmpfloat (
      json_object_get_double_member (json_array_get_object_element (changes, 0), "to"), ==,
      START_SECONDS + 99 * 60);
}

static void
test_overlapping_export (void)
{
  g_autofree char *old = write_minutes ("old.csv", 0, 100, 4);
  g_autofree char *new = write_minutes ("new.csv", 50.5, 100, 4);
  g_autofree char *project = plumb_test_file ("a.plumb", NULL);

  assert_size (plumb_test_cli ("learn", old, "-o", project, "--json", NULL), 3, 99);
  assert_size (plumb_test_cli ("update", project, new, "--json", NULL), 3, 149);
}

static void
test_metrics_named_after_files (void)
{
  g_autofree char *left = write_minutes ("left.csv", 0, 100, 4);
  g_autofree char *right = write_minutes ("right.csv", 0, 100, 5);
  g_autofree char *project = plumb_test_file ("a.plumb", NULL);

  assert_size (plumb_test_cli ("learn", left, right, "-o", project, "--json", NULL), 6, 99);
  g_free (write_minutes ("left.csv", 100, 50, 4));
  g_free (write_minutes ("right.csv", 100, 50, 5));
  assert_size (plumb_test_cli ("update", project, left, right, "--json", NULL), 6, 149);
}

static double
plan_volume (const char *project, const char *limit)
{
  g_autoptr (JsonObject) answer = get_json (
      plumb_test_cli ("plan", project, "--set", "requests=1x", "--limit", limit, "--json", NULL));
  JsonArray *estimates = json_object_get_array_member (answer, "estimates");

  for (guint i = 0; i < json_array_get_length (estimates); i++)
    {
      JsonObject *estimate = json_array_get_object_element (estimates, i);

      if (g_str_equal (json_object_get_string_member (estimate, "metric"), "vol"))
        return json_object_get_double_member (estimate, "observed_peak");
    }

  g_assert_not_reached ();
}

static void
test_limit_settles_kind (void)
{
  g_autofree char *metrics = write_minutes ("old.csv", 0, 100, 4);
  g_autofree char *project = plumb_test_file ("a.plumb", NULL);

  assert_size (plumb_test_cli ("learn", metrics, "-o", project, "--json", NULL), 3, 99);
  g_assert_cmpfloat_with_epsilon (plan_volume (project, "vol=1"), 10.0 / 60, 1e-9);
  g_assert_cmpfloat_with_epsilon (plan_volume (project, "vol=8000/s"), 10.0 / 60, 1e-9);
  g_assert_cmpfloat_with_epsilon (plan_volume (project, "vol=8000"), 4990, 50);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  plumb_init ();

  g_test_add_func ("/update/learns-from-new-rows", test_learns_from_new_rows);
  g_test_add_func ("/update/overlapping-export", test_overlapping_export);
  g_test_add_func ("/update/metrics-named-after-files", test_metrics_named_after_files);
  g_test_add_func ("/update/limit-settles-kind", test_limit_settles_kind);

  return g_test_run ();
}
