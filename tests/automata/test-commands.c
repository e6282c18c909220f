/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include <glib/gstdio.h>
#include <string.h>

#include "jobs/automata/plumb-model-file.h"
#include "support/plumb-test-cli.h"
#include "support/plumb-test-grid.h"

static const char events[] = "case,activity,time\n"
                             "j1,submit,2024-03-05T10:00:00Z\n"
                             "j1,run,2024-03-05T10:00:32Z\n"
                             "j2,submit,2024-03-05T10:00:10Z\n"
                             "j2,run,2024-03-05T10:00:42Z\n"
                             "j3,submit,2024-03-05T10:02:00Z\n"
                             "j3,run,2024-03-05T10:02:32Z\n";

/* Each takes over @run. */
static JsonObject *
expect_json (PlumbTestRun *run, int status)
{
  g_autoptr (PlumbTestRun) own = run;

  g_assert_cmpint (own->status, ==, status);
  return plumb_test_run_get_json (own);
}

static void
expect_text (PlumbTestRun *run, int status, const char *part)
{
  g_autoptr (PlumbTestRun) own = run;
  const char *text = status == 2 ? own->errors : own->output;

  g_assert_cmpint (own->status, ==, status);
  if (strstr (text, part) == NULL)
    g_error ("“%s” is not in: %s", part, text);
}

static JsonObject *
get_item (JsonObject *object, const char *key, guint index)
{
  return json_array_get_object_element (json_object_get_array_member (object, key), index);
}

static char *
learn (const char *name, const char *content)
{
  g_autofree char *log = plumb_test_file (name, content);
  char *model = g_strconcat (log, ".json", NULL);

  expect_text (plumb_test_cli ("dfa", "learn", log, "-o", model, "--site", name, NULL), 0, name);
  return model;
}

static void
test_learn_and_show (void)
{
  g_autofree char *model = learn ("north", events);
  g_autofree char *log = plumb_test_file ("north", NULL);
  g_autoptr (JsonObject) shown =
      expect_json (plumb_test_cli ("dfa", "show", model, "--json", NULL), 0);
  JsonObject *run = get_item (shown, "transitions", 1);

  g_assert_cmpstr (json_object_get_string_member (run, "symbol"), ==, "run");
  g_assert_cmpint (json_object_get_int_member (run, "typical_wait"), ==, 32);
  g_assert_cmpint (
      json_object_get_int_member (json_object_get_object_member (run, "sources"), "north"), ==, 3);

  expect_text (plumb_test_cli ("dfa", "show", model, NULL), 0, "3  run → 2, after 32 s");
  expect_text (plumb_test_cli ("dfa", "show", model, "--dot", NULL), 0, "s1 -> s2");
  expect_text (plumb_test_cli ("dfa", "show", log, NULL), 2, log);
  expect_text (plumb_test_cli ("dfa", "learn", log, "-o", model, NULL), 2, "--force");
  expect_text (plumb_test_cli ("dfa", "learn", log, "-o", log, "--force", NULL), 2, "input");
}

static void
test_check (void)
{
  g_autofree char *model = learn ("north", "a b c\n");
  g_autofree char *harmless = plumb_test_file ("harmless", "a b c\na c b\n");
  g_autofree char *faulty = plumb_test_file ("faulty", "a b c\na x c\na b\n");
  g_autoptr (JsonObject) result =
      expect_json (plumb_test_cli ("dfa", "check", model, faulty, "--json", NULL), 1);

  g_assert_cmpstr (json_object_get_string_member (get_item (result, "traces", 0), "verdict"), ==,
                   "accepted");
  g_assert_cmpstr (json_object_get_string_member (get_item (result, "traces", 1), "symbol"), ==,
                   "x");
  g_assert_cmpint (json_object_get_int_member (get_item (result, "traces", 2), "steps"), ==, 2);
  expect_text (plumb_test_cli ("dfa", "check", model, harmless, NULL), 0,
               "2: reordered: step 2, c, leaves");
}

static void
test_merge_and_compare (void)
{
  g_autofree char *gateway = learn ("gateway", "in q\nin lost\n");
  g_autofree char *batch = learn ("batch", "q ok\n");
  g_autofree char *single = learn ("single", "in q ok\n");
  g_autofree char *merged = plumb_test_file ("merged.json", NULL);

  expect_text (plumb_test_cli ("dfa", "merge", gateway, batch, "-o", merged, NULL), 2,
               "--congruent");
  expect_text (
      plumb_test_cli ("dfa", "merge", "--complementary", gateway, batch, "-o", merged, NULL), 0,
      "no later path starts with lost");
  expect_text (plumb_test_cli ("dfa", "compare", merged, single, NULL), 0,
               "50.00% of such jobs, but not: in lost");
  expect_text (plumb_test_cli ("dfa", "merge", "--congruent", merged, single, "--site", "all",
                               "--revision", "9", "--force", "-o", batch, NULL),
               0, "Source all, revision 9, private. Jobs: 3");
  expect_text (plumb_test_cli ("dfa", "compare", merged, batch, "--json", NULL), 0,
               "\"same_paths\":true");
}

/* A job a minute. From the 200th on, every other one crashes. */
static char *
write_crashes (const char *name, guint first_job, guint end_job)
{
  g_autoptr (GString) text = g_string_new ("case,activity,time\n");

  for (guint job = first_job; job < end_job; job++)
    g_string_append_printf (text, "j%u,run,%u\nj%u,%s,%u\n", job, 1709632800 + 60 * job, job,
                            job >= 200 && job % 2 == 0 ? "crash" : "done", 1709632810 + 60 * job);

  return plumb_test_file (name, text->str);
}

static void
test_compare_logs (void)
{
  g_autofree char *all = write_crashes ("all.csv", 0, 400);
  g_autofree char *early = write_crashes ("early.csv", 0, 200);
  g_autofree char *late = write_crashes ("late.csv", 200, 400);
  g_autofree char *picture = plumb_test_file ("changes.svg", NULL);
  g_autofree char *model = learn ("compared", events);
  g_autoptr (JsonObject) result =
      expect_json (plumb_test_cli ("dfa", "compare", all, "--split", "2024-03-05 14:20 +01:00",
                                   "--json", "-o", picture, NULL),
                   0);

  g_assert_cmpint (
      json_object_get_int_member (json_object_get_object_member (result, "before"), "jobs"), ==,
      200);
  g_assert_cmpstr (json_object_get_string_member (get_item (result, "changes", 0), "previous_step"),
                   ==, "run");
  g_assert_cmpfloat (
      json_object_get_double_member (
          json_object_get_object_member (get_item (result, "changes", 0), "after"), "value"),
      ==, 0.5);
  g_assert_true (g_file_test (picture, G_FILE_TEST_IS_REGULAR));

  expect_text (plumb_test_cli ("dfa", "compare", early, late, NULL), 0,
               "0%  50% ↑  200 and 200 steps  crash after run");
  expect_text (plumb_test_cli ("dfa", "compare", early, "--with", late, NULL), 0, "2 changes");
  expect_text (plumb_test_cli ("dfa", "compare", early, "--with", late, early, NULL), 0,
               "Before: 200 jobs");
  expect_text (plumb_test_cli ("dfa", "compare", early, late, "--with", NULL), 2,
               "before and after");
  expect_text (plumb_test_cli ("dfa", "compare", late, "--split", "middle", NULL), 0, "No change");
  expect_text (plumb_test_cli ("dfa", "compare", late, "--split", "2024-03-01", NULL), 2,
               "between 2024-03-05 13:20:00 UTC and");
  expect_text (plumb_test_cli ("dfa", "compare", late, NULL), 2, "--split");
  expect_text (plumb_test_cli ("dfa", "compare", model, "--split", "middle", NULL), 2,
               "compare the logs");
}

static void
test_same_name (void)
{
  g_autofree char *first = learn ("north", "a\n");
  g_autofree char *log = plumb_test_file ("other", "b\n");
  g_autofree char *second = plumb_test_file ("other.json", NULL);
  g_autofree char *merged = plumb_test_file ("merged.json", NULL);
  g_autoptr (PlumbTestRun) run = NULL;

  expect_text (
      plumb_test_cli ("dfa", "learn", log, "--site=north", "--revision=1", "-o", second, NULL), 0,
      "revision 1,");
  run = plumb_test_cli ("dfa", "merge", "--congruent", first, second, "-o", merged, NULL);
  g_assert_nonnull (strstr (run->errors, "other.json: Left out the source “north”"));
}

static void
test_share (void)
{
  g_autofree char *model = learn ("north", events);
  g_autofree char *shared = plumb_test_file ("shared.json", NULL);
  g_autofree char *reversed = plumb_test_file ("reversed", "run submit\n");

  expect_text (plumb_test_cli ("dfa", "share", model, "-o", shared, "--min-jobs", "3", NULL), 2,
               "Nothing is left");
  expect_text (plumb_test_cli ("dfa", "share", model, "-o", shared, "--fields", "activity", NULL),
               2, "Nothing is left");
  expect_text (plumb_test_cli ("dfa", "share", model, "-o", shared, "--fields", "activity",
                               "--min-jobs", "3", NULL),
               0, "shareable");

  expect_text (plumb_test_cli ("dfa", "check", model, reversed, NULL), 0, "1: reordered");
  expect_text (plumb_test_cli ("dfa", "check", shared, reversed, NULL), 1, "1: anomalous");
}

/* Ten jobs of each row, in Torque's accounting. An administrator has submitted one from the teapot.
 */
static char *
write_private_log (void)
{
  static const struct
  {
    const char *user, *host, *queue, *node;
  } rows[] = {
    { "ann", "login.example.org", "batch", "wn01" },
    { "bob", "login.example.org", "batch", "wn02" },
    { "ann", "teapot.example.org", "batch", "wn01" },
    { "ann", "login.example.org", "thesis", "wn01" },
    { "ann", "login.example.org", "batch", "bigmem" },
    { "bob", "login.example.org", "batch", "bigmem" },
    { "ann", "login.example.org", "batch", "fat01" },
    { "bob", "login.example.org", "batch", "fat01.example.org" },
    { "bob", "login.example.org", "batch", "owned01" },
    { "bob", "login.example.org", "batch", "owned02" },
    { "ann", "desk-of-Ann.example.org", "batch", "wn01" },
    { "bob", "desk-of-Ann.example.org", "batch", "wn01" },
    { "ann", "wn02.example.org", "batch", "wn01" },
    { "bob", "wn02.example.org", "batch", "wn01" },
  };
  g_autoptr (GString) log = g_string_new (NULL);

  for (guint job = 0; job < 10 * G_N_ELEMENTS (rows); job++)
    for (const char *kind = "QSE"; *kind != '\0'; kind++)
      g_string_append_printf (
          log,
          "03/05/2024 10:00:00;%c;%u.head;user=%s queue=%s owner=%s@%s exec_host=%s/0 Exit_status=0\n",
          *kind, job, job % 10 == 0 && rows[job / 10].host[0] == 't' ? "root" : rows[job / 10].user,
          rows[job / 10].queue, rows[job / 10].user, rows[job / 10].host, rows[job / 10].node);

  return plumb_test_file ("private.log", log->str);
}

static void
assert_shared_symbols (const char *model, const char *option, const char *expected)
{
  g_autofree char *path = plumb_test_file ("names-shared.json", NULL);
  g_autoptr (PlumbTestRun) run =
      plumb_test_cli ("dfa", "share", model, "-o", path, "--force", option, NULL);
  g_autoptr (PlumbModel) shared = plumb_model_load (path, NULL);
  g_autofree char *symbols = g_strjoinv (" ", shared->symbols);

  g_assert_nonnull (strstr (run->errors, "withheld names"));
  g_assert_cmpstr (symbols, ==, expected);
  g_assert_cmpfloat (plumb_model_get_n_jobs (shared), ==, 140);
}

static void
test_private_names (void)
{
  g_autofree char *log = write_private_log ();
  g_autofree char *model = plumb_test_file ("names.json", NULL);
  g_autofree char *shared = plumb_test_file ("names-shared.json", NULL);
  g_autofree char *text = NULL;
  g_autofree char *old_model = NULL;
  g_autoptr (GString) old = NULL;

  expect_text (plumb_test_cli ("dfa", "learn", log, "-o", model, NULL), 0, "Jobs: 140");
  assert_shared_symbols (model, NULL,
                         "gateway:(withheld) gateway:login.example.org node-group:(withheld) "
                         "node-group:wn* outcome:ok queue:(withheld) queue:batch");
  expect_text (plumb_test_cli ("dfa", "check", shared, log, NULL), 0, "Accepted: 140");
  assert_shared_symbols (model, "--public-fields=queue",
                         "gateway:(withheld) gateway:login.example.org node-group:(withheld) "
                         "node-group:wn* outcome:ok queue:batch queue:thesis");

  /* The first release did not store which names are public. */
  g_assert_true (g_file_get_contents (model, &text, NULL, NULL));
  old = g_string_new (text);
  g_assert_cmpuint (g_string_replace (old, "\"public\":", "\"unknown\":", 0), ==, 1);
  old_model = plumb_test_file ("old.json", old->str);
  assert_shared_symbols (old_model, NULL,
                         "gateway:(withheld) node-group:(withheld) outcome:ok queue:(withheld)");
}

static void
test_traffic (void)
{
  g_autofree char *log = plumb_test_file ("events.csv", events);
  g_autofree char *twice = plumb_test_file (
      "twice.csv",
      "case,activity,time\n1,a,1709632800\n1,b,1709632801\n2,c,1709632802\n2,a,1709632803\n");

  expect_text (plumb_test_cli ("dfa", "traffic", twice, "--step", "a", "--interval", "10s", NULL),
               0, "time,jobs a\n2024-03-05T10:00:10Z,0.2\n");
  expect_text (plumb_test_cli ("dfa", "traffic", twice, "--step", "a", "--after", "c", "--interval",
                               "10s", NULL),
               0, "time,jobs a after c\n2024-03-05T10:00:10Z,0.1\n");
  expect_text (plumb_test_cli ("dfa", "traffic", log, "--step", "run", "--interval", "100s", NULL),
               0, "time,jobs run\n2024-03-05T10:01:40Z,0.02\n2024-03-05T10:03:20Z,0.01\n");
  expect_text (plumb_test_cli ("dfa", "traffic", log, "--step", "run", "--after", "run", NULL), 2,
               "no step");
}

static void
test_fields_of_model (void)
{
  static const char *const choices[] = { "--fields=user,outcome", "--fields=node",
                                         "--fields=queue,node-group,node", "--open=wn-elm-*" };
  g_autofree char *folder = plumb_test_file ("grid", NULL);
  g_autofree char *log = g_build_filename (folder, "north-head-pbs", NULL);
  g_autofree char *model = plumb_test_file ("model.json", NULL);
  g_autofree char *plain = learn ("plain", "queue:a outcome:ok\n");
  g_autofree char *intruded =
      plumb_test_file ("intruded", "queue:a x outcome:ok\nqueue:a user:x outcome:ok\n");

  g_mkdir (folder, 0700);
  plumb_test_grid_write (folder, 200, 1);
  for (gsize i = 0; i < G_N_ELEMENTS (choices); i++)
    {
      expect_text (plumb_test_cli ("dfa", "learn", log, choices[i], "--force", "-o", model, NULL),
                   0, "States");
      expect_text (plumb_test_cli ("dfa", "check", model, log, NULL), 0,
                   "reordered: 0, anomalous: 0");
    }

  expect_text (plumb_test_cli ("dfa", "check", plain, intruded, NULL), 1, "anomalous: 2");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);

  g_test_add_func ("/dfa-commands/learn-and-show", test_learn_and_show);
  g_test_add_func ("/dfa-commands/check", test_check);
  g_test_add_func ("/dfa-commands/merge-and-compare", test_merge_and_compare);
  g_test_add_func ("/dfa-commands/fields-of-model", test_fields_of_model);
  g_test_add_func ("/dfa-commands/same-name", test_same_name);
  g_test_add_func ("/dfa-commands/share", test_share);
  g_test_add_func ("/dfa-commands/private-names", test_private_names);
  g_test_add_func ("/dfa-commands/compare-logs", test_compare_logs);
  g_test_add_func ("/dfa-commands/traffic", test_traffic);

  return g_test_run ();
}
