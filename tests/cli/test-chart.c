/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "support/plumb-test-cli.h"

#include <math.h>

static char *
create_project (void)
{
  g_autoptr (GString) text = g_string_new ("searches,queries,cores\n");
  g_autofree char *table = NULL;
  g_autoptr (PlumbTestRun) run = NULL;
  char *project = plumb_test_file ("metrics.plumb", NULL);

  for (int row = 0; row < 200; row++)
    {
      int searches = 100 + (int) (50 * sin (row / 5.0));

      g_string_append_printf (text, "%d,%d,8\n", searches, 4 * searches);
    }

  table = plumb_test_file ("metrics.csv", text->str);
  run = plumb_test_cli ("learn", table, "-o", project, NULL);
  g_assert_cmpint (run->status, ==, 0);

  return project;
}

static char *
read_picture (const char *picture)
{
  const char *command[] = { "pdftotext", "-raw", picture, "-", NULL };
  char *text;

  g_assert_true (g_spawn_sync (NULL, (GStrv) command, NULL, G_SPAWN_SEARCH_PATH, NULL, NULL, &text,
                               NULL, NULL, NULL));

  return text;
}

static void
assert_drawn (const char *project, const char *metric, const char *heading)
{
  g_autofree char *picture = plumb_test_file ("chart.pdf", NULL);
  g_autoptr (PlumbTestRun) run =
      plumb_test_cli ("chart", project, "--metric", metric, "-o", picture, NULL);
  g_autofree char *text = NULL;

  g_assert_cmpint (run->status, ==, 0);
  text = read_picture (picture);
  text[strcspn (text, "\n")] = '\0';
  g_assert_cmpstr (text, ==, heading);
}

static void
assert_refused (const char *project,
                const char *metric,
                const char *rank,
                const char *name,
                const char *cause)
{
  g_autofree char *picture = plumb_test_file (name, NULL);
  g_autoptr (PlumbTestRun) run = plumb_test_cli ("chart", project, "--metric", metric,
                                                 "--invariant", rank, "-o", picture, NULL);

  g_assert_cmpint (run->status, ==, 2);
  g_assert_nonnull (strstr (run->errors, cause));
  g_assert_false (g_file_test (picture, G_FILE_TEST_EXISTS));
}

static void
test_chart (void)
{
  g_autofree char *project = create_project ();

  assert_drawn (project, "queries", "queries = 4 × searches");
  assert_drawn (project, "searches", "searches = 0.25 × queries");
  assert_drawn (project, "cores", "cores");

  assert_refused (project, "disks", "1", "no.svg", "no metric called “disks”");
  assert_refused (project, "queries", "2", "no.svg", "has 1 invariant");
  assert_refused (project, "queries", "1", "no.gif", ".svg, .png or .pdf");
}

static void
test_replicas (void)
{
  g_autofree char *table = plumb_test_file ("hosts.csv", NULL);
  g_autofree char *project = plumb_test_file ("hosts.plumb", NULL);
  g_autofree char *picture = plumb_test_file ("hosts.pdf", NULL);
  g_autoptr (GString) csv = g_string_new ("web1/requests,web2/requests,orders\n");
  g_autoptr (PlumbTestRun) learnt = NULL, drawn = NULL, refused = NULL;
  g_autofree char *text = NULL;

  for (int row = 0; row < 200; row++)
    g_string_append_printf (csv, "%d,%d,%d\n", row % 7, row % 11, row % 13);
  g_assert_true (g_file_set_contents (table, csv->str, -1, NULL));
  learnt = plumb_test_cli ("learn", table, "-o", project, NULL);
  drawn = plumb_test_cli ("chart", project, "--metric", "web/requests", "--replicas", "-o", picture,
                          NULL);
  refused =
      plumb_test_cli ("chart", project, "--metric", "orders", "--replicas", "-o", picture, NULL);

  g_assert_cmpint (learnt->status + drawn->status, ==, 0);
  text = read_picture (picture);
  g_assert_true (g_str_has_prefix (text, "web/requests\nweb1 web2\n"));
  g_assert_cmpint (refused->status, ==, 2);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/cli/chart", test_chart);
  g_test_add_func ("/chart/replicas", test_replicas);

  return g_test_run ();
}
