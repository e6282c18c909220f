/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include <math.h>
#include <stdio.h>

#include "jobs/logs/plumb-collector.h"
#include "project/logs/plumb-log-parts.h"
#include "project/plumb-state-file.h"
#include "support/plumb-test-cli.h"
#include "support/plumb-test-grid.h"
#include "support/plumb-test-logs.h"

#define N_GRID_JOBS 1500

/* 2024-03-05 10:00:00 UTC */
#define TEN_O_CLOCK 1709632800

static const char GATEWAY_LOG[] =
    "\"timestamp=2024-03-05 10:00:00\" \"userFQAN=/bio\" \"ceID=ce1:1/a-b-q\" \"jobID=A\" \"lrmsID=1.s\"\n"
    "\"timestamp=2024-03-05 10:10:00\" \"userFQAN=/bio\" \"ceID=ce2:1/a-b-q\" \"jobID=A\" \"lrmsID=2.s\"\n"
    "\"timestamp=2024-03-05 12:00:00\" \"userFQAN=/geo\" \"ceID=ce1:1/a-b-q\" \"jobID=B\" \"lrmsID=3.s\"\n";

/* An hour ahead of UTC. */
static const char BATCH_LOG[] =
    "03/05/2024 11:00:02;Q;1.s.org;queue=q\n"
    "03/05/2024 11:00:30;S;1.s.org;user=u start=1709632830 exec_host=c3015/0\n"
    "03/05/2024 11:01:30;E;1.s.org;Exit_status=1\n"
    "03/05/2024 11:10:01;Q;2.s.org;queue=q\n"
    "03/05/2024 11:10:02;S;2.s.org;user=u exec_host=c2813/0\n"
    "03/05/2024 11:10:03;E;2.s.org;Exit_status=0\n"
    "03/09/2024 11:00:00;Q;1.s.org;queue=other\n"
    "03/09/2024 11:00:01;D;1.s.org;requestor=u@h\n";

#define PATH_A_START "2.s* organisation:bio gateway:ce1 queue:q node-group:c30* "
#define PATH_A_END                                                                                 \
  "outcome:failed outcome:resubmitted gateway:ce2 queue:q node-group:c28* outcome:ok\n"
#define PATH_A PATH_A_START PATH_A_END
#define PATH_B "3.s organisation:geo gateway:ce1 queue:q …\n"
#define PATH_C "1.s queue:other outcome:cancelled\n"

static PlumbJobs *
read_both_logs (void)
{
  return plumb_test_read_logs (NULL, (const char *[]){ GATEWAY_LOG, BATCH_LOG, NULL }, NULL);
}

static void
test_join (void)
{
  g_autoptr (PlumbJobs) jobs = read_both_logs ();
  g_autoptr (PlumbJobs) reversed =
      plumb_test_read_logs (NULL, (const char *[]){ BATCH_LOG, GATEWAY_LOG, NULL }, NULL);
  g_autoptr (PlumbJobs) gateway =
      plumb_test_read_logs (NULL, (const char *[]){ GATEWAY_LOG, NULL }, NULL);
  g_autoptr (PlumbTraces) traces = plumb_jobs_to_traces (jobs, NULL, NULL, NULL);

  plumb_assert_paths (jobs, NULL, PATH_A PATH_B PATH_C);
  plumb_assert_paths (reversed, NULL, PATH_A PATH_C PATH_B);
  plumb_assert_paths (gateway, NULL,
                      "2.s* organisation:bio gateway:ce1 outcome:resubmitted gateway:ce2\n"
                      "3.s organisation:geo gateway:ce1\n");

  g_assert_cmpfloat (plumb_traces_get_job_wait (traces, 0, 0), <, 0);
  g_assert_cmpfloat (plumb_traces_get_job_wait (traces, 0, 2), ==, 2);
  g_assert_cmpfloat (plumb_traces_get_job_wait (traces, 0, 3), ==, 28);
  g_assert_cmpfloat (plumb_traces_get_job_wait (traces, 0, 4), ==, 60);
  g_assert_cmpuint (plumb_traces_count_jobs (traces, PLUMB_TRACE_CUT_TAIL), ==, 1);
}

static void
test_clock_set_back (void)
{
  const char *texts[] = { "10/27/2024 02:59:00;Q;1.s;queue=q\n"
                          "10/27/2024 02:59:30;S;1.s;exec_host=n/0\n"
                          "10/27/2024 02:00:10;R;1.s;\n"
                          "10/27/2024 02:00:20;S;1.s;exec_host=m/0\n",
                          NULL };
  g_autoptr (PlumbJobs) jobs = plumb_test_read_logs (NULL, texts, NULL);

  plumb_assert_paths (jobs, NULL, "1.s* queue:q node-group:n outcome:requeued node-group:m …\n");
}

static void
test_zone_changes (void)
{
  /* The second record is written five hours late, and summer time starts before the third. */
  const char *texts[] = { "03/05/2024 11:00:00;E;1.s;end=1709632800\n"
                          "03/05/2024 11:00:01;E;2.s;end=1709614801\n"
                          "03/05/2024 12:00:02;E;3.s;end=1709632802\n"
                          "03/05/2024 12:00:03;E;4.s;end=1709632803\n"
                          "03/05/2024 12:00:04;E;5.s;end=1709632804\n",
                          NULL };
  g_autoptr (PlumbJobs) jobs = plumb_test_read_logs (NULL, texts, NULL);

  for (guint32 job = 1; job < 5; job += 3)
    g_assert_cmpint (plumb_jobs_get_time (jobs, plumb_jobs_get (jobs, job), 0) / G_USEC_PER_SEC, ==,
                     TEN_O_CLOCK + job);
}

static void
test_filters (void)
{
  static const char *const cases[][2] = {
    { "organisation=b*", PATH_A },
    { "organisation=bio organization=geo", PATH_A PATH_B },
    { "queue=q gateway!=ce2", PATH_B },
    { "node-group=c30* user=u", PATH_A },
    { "node=c9999", "" },
  };
  g_autoptr (PlumbJobs) jobs = read_both_logs ();
  g_autoptr (PlumbPathOptions) options = plumb_path_options_copy (NULL);

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_strfreev (options->filters);
      options->filters = g_strsplit (cases[i][0], " ", -1);
      plumb_assert_paths (jobs, options, cases[i][1]);
    }
}

static void
test_time_range (void)
{
  g_autoptr (PlumbJobs) jobs = read_both_logs ();
  g_autoptr (PlumbPathOptions) options = plumb_path_options_copy (NULL);

  options->to_seconds = TEN_O_CLOCK + 60;
  plumb_assert_paths (jobs, options, PATH_A);
  options->from_seconds = TEN_O_CLOCK + 86400;
  options->to_seconds = INFINITY;
  plumb_assert_paths (jobs, options, PATH_B PATH_C);
}

static void
test_node_groups (void)
{
  static const char *const cases[][2] = {
    { "c3015", "c30*" },
    { "cpn-f13-03-01", "cpn-f13-*" },
    { "node007.example.org", "node0*" },
    { "wn-12", "wn-*" },
    { "10.0.9.1", "10.0.9.*" },
    { "gpu5.my-own-lab.org", "gpu*" },
    { "hercules", "hercules" },
    { "2001:db8::7", "2001:db8::*" },
  };
  g_autoptr (PlumbJobs) jobs = read_both_logs ();
  g_autoptr (PlumbPathOptions) options = plumb_path_options_copy (NULL);

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autofree char *group = plumb_node_get_group (cases[i][0]);

      g_assert_cmpstr (group, ==, cases[i][1]);
    }

  plumb_path_options_set_group_open (options, "c30*", TRUE);
  plumb_assert_paths (jobs, options, PATH_A_START "node:c3015 " PATH_A_END PATH_B PATH_C);
  plumb_path_options_set_group_open (options, "c30*", FALSE);
  plumb_assert_paths (jobs, options, PATH_A PATH_B PATH_C);
}

static void
test_select (void)
{
  g_autoptr (PlumbJobs) jobs = read_both_logs ();
  g_autoptr (PlumbTraces) traces = plumb_jobs_to_traces (jobs, NULL, NULL, NULL);
  g_autoptr (GArray) resubmitted = plumb_traces_find_resubmitted (traces);
  g_autoptr (PlumbTraces) few =
      plumb_traces_select (traces, PLUMB_FIELD_BIT (PLUMB_FIELD_GATEWAY), resubmitted, NULL, NULL);
  g_autofree char *path = plumb_traces_format (few, 0, " ");

  g_assert_cmpuint (plumb_traces_get_n_jobs (few), ==, 1);
  g_assert_cmpuint (plumb_traces_get_n_symbols (few), ==, 2);
  g_assert_cmpstr (path, ==, "gateway:ce1 gateway:ce2");
  g_assert_cmpfloat (plumb_traces_get_job_wait (few, 0, 1), ==, 600);
}

static GStrv
write_grid (guint *n_resubmitted)
{
  g_autofree char *first = plumb_test_file (plumb_test_grid_log_names[0], "");
  g_autofree char *folder = g_path_get_dirname (first);
  GStrv paths = g_new0 (char *, PLUMB_TEST_GRID_N_LOGS + 1);

  *n_resubmitted = plumb_test_grid_write (folder, N_GRID_JOBS, 7);
  for (guint i = 0; i < PLUMB_TEST_GRID_N_LOGS; i++)
    paths[i] = plumb_test_file (plumb_test_grid_log_names[i], NULL);

  return paths;
}

static void
test_command (void)
{
  guint n_resubmitted;
  g_auto (GStrv) logs = write_grid (&n_resubmitted);
  g_autoptr (PlumbTestRun) run =
      plumb_test_cli ("jobs", "--json", "--site", "north", "--site", "south-*-=south", logs[0],
                      logs[1], logs[2], logs[3], logs[4], logs[5], NULL);
  g_autoptr (JsonObject) result = plumb_test_run_get_json (run);
  JsonArray *black_holes = json_object_get_array_member (result, "black_holes");
  JsonObject *worst = json_array_get_object_element (black_holes, 0);

  g_assert_cmpstr (run->errors, ==, "");
  g_assert_cmpint (json_object_get_int_member (result, "jobs"), ==, N_GRID_JOBS);
  g_assert_cmpint (json_object_get_int_member (result, "resubmitted_jobs"), ==, n_resubmitted);
  g_assert_cmpint (json_object_get_int_member (result, "cut_off_jobs"), ==, 0);
  g_assert_cmpuint (json_array_get_length (black_holes), ==, 1);
  g_assert_cmpstr (json_object_get_string_member (worst, "node"), ==, PLUMB_TEST_GRID_BLACK_HOLE);
  g_assert_cmpstr (json_object_get_string_member (worst, "site"), ==, "north");
}

static void
test_command_faults (void)
{
  static const char *const cases[][3] = {
    { "2024-03-05 10:00:00 job 7 started\n", "--all", "--pattern" },
    { "", "--all", "no jobs" },
    { "a b\n", "--fields=colour", "“colour” is not a field" },
    { "a b\n", "--fields=queue", "only activity" },
    { "a b\n", "--filter=queue", "FIELD=VALUE" },
    { "a b\n", "--from=2024-03-05", "no times" },
    { "a b\n", "--to=soon", "“soon” is not a time" },
    { "a b\n", "--zone=Atlantis", "Atlantis" },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autofree char *name = g_strdup_printf ("log-%zu", i);
      g_autofree char *path = plumb_test_file (name, cases[i][0]);
      g_autoptr (PlumbTestRun) run = plumb_test_cli ("jobs", cases[i][1], path, NULL);

      g_assert_cmpint (run->status, ==, 2);

      g_assert_nonnull (strstr (run->errors, cases[i][2]));
    }
}

static void
send_as_json (const PlumbEvent *event, gpointer collector)
{
  g_autoptr (PlumbJsonWriter) json = plumb_json_writer_new ();
  g_autoptr (JsonObject) object = NULL;
  PlumbEvent received;
  const char *text;
  gsize length;

  plumb_event_write (event, json);
  text = plumb_json_writer_get_text (json, &length);
  object = plumb_json_parse (text, length, NULL);
  g_assert_true (plumb_event_read (&received, object, NULL));
  plumb_collector_add (collector, &received);
}

/* Takes a new reader every few lines, as a follower does that is stopped and started. */
static void
follow (const char *path, PlumbCollector *collector)
{
  g_autoptr (PlumbLogReader) reader = NULL;
  g_autofree char *text = NULL;

  g_assert_true (g_file_get_contents (path, &text, NULL, NULL));
  for (PlumbSlice rest = plumb_slice_of (text); rest.length > 0;)
    {
      if (reader != NULL && plumb_log_reader_is_between_records (reader)
          && g_test_rand_int_range (0, 200) == 0)
        g_clear_pointer (&reader, plumb_log_reader_free);
      if (reader == NULL)
        reader = plumb_log_reader_new (path, plumb_slice_of (text), &(PlumbLogOptions){ 0 },
                                       send_as_json, collector, NULL, NULL);

      g_assert_true (plumb_log_reader_feed (reader, plumb_slice_cut_line (&rest), NULL));
    }
}

static void
test_following (void)
{
  guint n_resubmitted;
  g_auto (GStrv) files = write_grid (&n_resubmitted);
  g_autoptr (PlumbLogs) logs = plumb_logs_load ((const char *const *) files, NULL, NULL);
  g_autoptr (PlumbJobs) whole = plumb_logs_read_jobs (logs, NULL, NULL);
  g_autoptr (PlumbPathOptions) late = plumb_path_options_copy (NULL);
  g_autoptr (PlumbCollector) collector = plumb_collector_new ();
  g_autoptr (PlumbJobs) followed = NULL;
  g_autoptr (PlumbJobs) remaining = NULL;
  g_autofree char *all_paths = plumb_test_describe_jobs (whole, NULL);
  g_autofree char *late_paths = NULL;

  for (guint16 i = 0; files[i] != NULL; i++)
    {
      plumb_collector_set_source (collector, i);
      follow (files[i], collector);
    }
  followed = plumb_collector_join (collector, NULL, NULL);
  plumb_assert_paths (followed, NULL, all_paths);

  late->from_seconds = TEN_O_CLOCK - 4 * 3600;
  late_paths = plumb_test_describe_jobs (whole, late);
  plumb_collector_drop_before (collector, (gint64) late->from_seconds * G_USEC_PER_SEC);
  remaining = plumb_collector_join (collector, NULL, NULL);
  g_assert_cmpuint (remaining->jobs->len, >, 0);
  g_assert_cmpuint (remaining->jobs->len, <, N_GRID_JOBS / 2);
  plumb_assert_paths (remaining, NULL, late_paths);
}

static char *
describe_state (PlumbState *state)
{
  g_assert_true (plumb_state_settle (state, &plumb_part_traces, NULL, NULL));
  return plumb_test_describe_jobs (plumb_state_get (state, &plumb_part_jobs),
                                   plumb_state_get (state, &plumb_part_path_options));
}

static void
test_project_file (void)
{
  guint n_resubmitted;
  g_auto (GStrv) files = write_grid (&n_resubmitted);
  g_autofree char *path = plumb_test_file ("project.plumb", NULL);
  g_autoptr (PlumbState) state = plumb_state_new ();
  PlumbLogs *logs =
      plumb_logs_load ((const char *[]){ files[4], files[5], files[5], NULL }, NULL, NULL);
  PlumbPathOptions *options = plumb_path_options_copy (NULL);
  g_autoptr (PlumbState) loaded = NULL;
  g_autofree char *before = NULL;
  g_autofree char *after = NULL;

  g_assert_cmpuint (plumb_logs_get_length (logs), ==, 2);
  for (guint i = 0; i < 2; i++)
    plumb_logs_get (logs, i)->options.site = g_strdup ("south");
  options->fields = PLUMB_FIELDS_ALL & ~PLUMB_FIELD_BIT (PLUMB_FIELD_NODE);
  options->to_seconds = TEN_O_CLOCK - 6 * 3600;
  g_strfreev (options->filters);
  options->filters = g_strsplit ("organisation!=physics", " ", -1);
  plumb_path_options_set_group_open (options, "wn-fir-*", TRUE);
  plumb_state_take (state, &plumb_part_logs, logs);
  plumb_state_take (state, &plumb_part_path_options, options);
  before = describe_state (state);

  g_assert_true (plumb_state_save (state, path, NULL, NULL));
  g_assert_cmpint (remove (files[5]), ==, 0);
  loaded = plumb_state_load (path, NULL, NULL);
  after = describe_state (loaded);

  g_assert_nonnull (
      strstr (after, "site:south gateway:ce.south.example queue:short node-group:wn-fir-* node:"));
  g_assert_cmpstr (after, ==, before);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);

  g_test_add_func ("/jobs/join", test_join);
  g_test_add_func ("/jobs/clock-set-back", test_clock_set_back);
  g_test_add_func ("/jobs/zone-changes", test_zone_changes);
  g_test_add_func ("/jobs/filters", test_filters);
  g_test_add_func ("/jobs/time-range", test_time_range);
  g_test_add_func ("/jobs/node-groups", test_node_groups);
  g_test_add_func ("/jobs/select", test_select);
  g_test_add_func ("/jobs/command", test_command);
  g_test_add_func ("/jobs/command-faults", test_command_faults);
  g_test_add_func ("/jobs/following", test_following);
  g_test_add_func ("/jobs/project-file", test_project_file);

  return g_test_run ();
}
