/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include <gio/gio.h>
#include <math.h>
#include <signal.h>

#include "base/plumb-helper.h"
#include "io/plumb-json-reader.h"
#include "support/plumb-test-chains.h"
#include "support/plumb-test-cli.h"
#include "support/plumb-test-growth.h"

#define BASELINE_ROWS 576
#define N_ROWS 1000

/* Rows 700 to 719, and a time within them. */
#define FIRST_FAULT "2026-01-03T10:20:00Z..2026-01-03T11:55:00Z"
#define IN_FIRST_FAULT "2026-01-03T11:00:00Z"

typedef struct
{
  PlumbTable *table;
  char *project, *healthy, *faulty;
} Fixture;

static char *
write_rows (const PlumbTable *table, const char *name, guint first_row, guint n_rows)
{
  g_autofree char *text = plumb_test_table_to_csv (table, first_row, n_rows, TRUE);

  return plumb_test_file (name, text);
}

/* Checks the status of @run and a part of what it printed, and frees it. */
static void
expect (PlumbTestRun *run, int status, const char *text)
{
  const char *printed = status == 2 ? run->errors : run->output;

  if (run->status != status || strstr (printed, text) == NULL)
    g_error ("Expected %d and “%s”, got %d:\n%s%s", status, text, run->status, run->output,
             run->errors);

  plumb_test_run_free (run);
}

static void
set_up (Fixture *self, gconstpointer data)
{
  const PlumbTestFault faults[] = { { 4, 700, 20, 2 }, { 4, 900, 20, 2 } };
  g_autofree char *baseline = NULL;

  self->table = plumb_test_chains_run (&(PlumbTestChains){ 2, 5, 2, N_ROWS, 0.01, 0.35, 1 }, faults,
                                       G_N_ELEMENTS (faults));
  self->project = plumb_test_file ("system.plumb", NULL);
  self->healthy = write_rows (self->table, "healthy.csv", BASELINE_ROWS, 100);
  self->faulty = write_rows (self->table, "faulty.csv", BASELINE_ROWS, N_ROWS - BASELINE_ROWS);
  baseline = write_rows (self->table, "baseline.csv", 0, BASELINE_ROWS);
  expect (plumb_test_cli ("learn", baseline, "-o", self->project, NULL), 0, "");
}

static void
tear_down (Fixture *self, gconstpointer data)
{
  plumb_table_unref (self->table);
  g_free (self->project);
  g_free (self->healthy);
  g_free (self->faulty);
}

static void
test_json (Fixture *self, gconstpointer data)
{
  g_autoptr (PlumbTestRun) run =
      plumb_test_cli ("detect", self->project, self->faulty, "--json", NULL);
  g_autoptr (JsonObject) json = plumb_test_run_get_json (run);
  JsonArray *incidents = json_object_get_array_member (json, "incidents");
  JsonObject *first = json_array_get_object_element (incidents, 0);
  JsonObject *suspect =
      json_array_get_object_element (json_object_get_array_member (first, "suspects"), 0);

  g_assert_cmpint (run->status, ==, 1);
  g_assert_cmpuint (json_array_get_length (json_object_get_array_member (json, "points")), ==,
                    N_ROWS - BASELINE_ROWS);
  g_assert_cmpuint (json_array_get_length (incidents), ==, 2);
  g_assert_cmpfloat (json_object_get_double_member (first, "start"), ==, plumb_test_time (700));
  g_assert_cmpfloat (json_object_get_double_member (first, "end"), ==, plumb_test_time (719));
  g_assert_cmpstr (json_object_get_string_member (suspect, "metric"), ==, "s0/m4");
}

static void
test_statuses (Fixture *self, gconstpointer data)
{
  g_autoptr (PlumbTestRun) quiet =
      plumb_test_cli ("detect", "-q", self->project, self->healthy, NULL);
  g_autofree char *foreign =
      plumb_test_file ("foreign.csv", "time,x\n1767225600,1\n1767225900,2\n");
  g_autofree char *timeless = plumb_test_file ("timeless.csv", "s0/m0,s0/m1\n1,1\n2,2\n");
  g_autofree char *renamed = NULL;

  g_assert_cmpint (quiet->status, ==, 0);
  g_assert_cmpstr (quiet->output, ==, "");
  expect (plumb_test_cli ("detect", self->project, self->healthy, NULL), 0,
          "No incidents. Checked 12 of 12");
  expect (plumb_test_cli ("detect", self->project, foreign, NULL), 2, "foreign.csv has none");
  expect (plumb_test_cli ("detect", self->project, timeless, NULL), 2, "timeless.csv has no times");

  self->table->metrics[0].name[0] = 'S';
  self->table->metrics[1].name[0] = 'x';
  renamed = write_rows (self->table, "renamed.csv", BASELINE_ROWS, 100);
  expect (plumb_test_cli ("detect", self->project, renamed, NULL), 1,
          "1 is new, and has no baseline.\n  Missing: s0/m1");
}

static void
test_changes (Fixture *self, gconstpointer data)
{
  expect (plumb_test_cli ("changes", self->project, self->faulty, "--from", IN_FIRST_FAULT, "--to",
                          "2026-01-03T11:30:00Z", "--top", "1", NULL),
          0, "s0/m4");
  expect (plumb_test_cli ("changes", self->project, "--to", "2026-01-01T06:00:00Z", NULL), 0,
          "Nothing left its tolerance");
  expect (plumb_test_cli ("changes", self->project, "--from", "soon", NULL), 2,
          "“soon” is not a time");
}

static void
expect_drawn (PlumbTestRun *run, const char *picture, const char *words)
{
  const char *command[] = { "pdftotext", "-raw", picture, "-", NULL };
  g_autofree char *text = NULL;

  expect (run, 0, "");
  g_assert_true (g_spawn_sync (NULL, (GStrv) command, NULL, G_SPAWN_SEARCH_PATH, NULL, NULL, &text,
                               NULL, NULL, NULL));
  if (!g_regex_match_simple (words, text, G_REGEX_DOTALL, 0))
    g_error ("Expected “%s” in:\n%s", words, text);
}

static void
test_timeline (Fixture *self, gconstpointer data)
{
  g_autofree char *pdf = plumb_test_file ("picture.pdf", NULL);
  const char *project = self->project, *faulty = self->faulty;

  expect_drawn (plumb_test_cli ("timeline", project, faulty, "-o", pdf, NULL), pdf,
                "^Incidents in .*faulty.csv.*Score");
  expect_drawn (plumb_test_cli ("timeline", project, "-o", pdf, NULL), pdf,
                "^Incidents in .*baseline.csv.*s\\d/m\\d");
  expect_drawn (plumb_test_cli ("timeline", project, faulty, "--incident=2", "-o", pdf, NULL), pdf,
                "^[^\n]*s0/m4.*Broken");
  expect_drawn (
      plumb_test_cli ("timeline", project, faulty, "--incident=1", "--network", "-o", pdf, NULL),
      pdf, "m4");

  expect (plumb_test_cli ("timeline", project, faulty, "--incident=3", "-o", pdf, NULL), 2,
          "faulty.csv has 2 incidents");
  expect (
      plumb_test_cli ("timeline", project, faulty, "--incident=1", "--suspect=0", "-o", pdf, NULL),
      2, "--suspect: incident 1 has");
  expect (plumb_test_cli ("timeline", project, faulty, "--network", "-o", pdf, NULL), 2,
          "go with --incident");
}

static void
test_choices_are_saved (Fixture *self, gconstpointer data)
{
  const char *project = self->project, *faulty = self->faulty;

  expect (plumb_test_cli ("baseline", project, faulty, "--note", IN_FIRST_FAULT, "--cause",
                          "Cold cache", NULL),
          0, "");
  expect (plumb_test_cli ("detect", project, faulty, NULL), 1,
          "Like the incident of 2026-01-03 10:20:00 UTC\n  Cause: Cold cache");

  expect (plumb_test_cli ("baseline", project, "--mute", "s0/m4", NULL), 0, "Muted metric: s0/m4");
  expect (plumb_test_cli ("detect", project, faulty, NULL), 0, "Checked 11 of 11");
  expect (plumb_test_cli ("baseline", project, "--mute", "nobody", NULL), 2,
          "has no metric “nobody”");
  expect (plumb_test_cli ("baseline", project, "--unmute", "s0/m4", NULL), 0, "nothing is muted");

  expect (plumb_test_cli ("baseline", project, faulty, "--accept", FIRST_FAULT, NULL), 0,
          "Accepted as normal");
  expect (plumb_test_cli ("detect", project, faulty, NULL), 0, "No incidents");
  expect (plumb_test_cli ("baseline", project, "--forget", IN_FIRST_FAULT, NULL), 0,
          "counts as normal");

  expect (plumb_test_cli ("baseline", project, "--cut", "..", NULL), 2, "nothing would be left");
  expect (plumb_test_cli ("baseline", project, "--cut", FIRST_FAULT, NULL), 2,
          "has nothing in that period");
  expect (plumb_test_cli ("baseline", project, "--range", "2026-01-01T02:00:00Z..", "--cut",
                          "2026-01-01T06:00:00Z..2026-01-01T08:00:00Z", NULL),
          0, "Left out: 2026-01-01 06:00:00 UTC, for 2 h");
  expect (plumb_test_cli ("detect", project, faulty, NULL), 1, "2 incidents");
}

static gboolean
shows_metric (const char *project, const char *metric)
{
  g_autoptr (PlumbTestRun) run = plumb_test_cli ("show", project, NULL);

  return strstr (run->output, metric) != NULL;
}

static void
test_validate (Fixture *self, gconstpointer data)
{
  expect (plumb_test_cli ("validate", self->project, self->healthy, NULL), 0, " 0 failed");
  expect (plumb_test_cli ("validate", "--dry-run", self->project, self->faulty, NULL), 0,
          "Failed: ");
  g_assert_true (shows_metric (self->project, "s0/m4"));

  expect (plumb_test_cli ("validate", self->project, self->faulty, NULL), 0, "Failed: ");
  g_assert_false (shows_metric (self->project, "s0/m4"));

  expect (plumb_test_cli ("baseline", self->project, "--restore", NULL), 0, "");
  g_assert_true (shows_metric (self->project, "s0/m4"));
}

static void
assert_event (GDataInputStream *lines, const char *event, guint start_row)
{
  g_autofree char *line = g_data_input_stream_read_line (lines, NULL, NULL, NULL);
  g_autoptr (JsonObject) json = plumb_json_parse (line, strlen (line), NULL);

  g_assert_cmpstr (json_object_get_string_member (json, "event"), ==, event);
  g_assert_cmpfloat (json_object_get_double_member (json, "start"), ==,
                     plumb_test_time (start_row));
}

static void
test_follow (Fixture *self, gconstpointer data)
{
  g_autofree char *program = plumb_helper_get_path ("plumbline-cli");
  g_autofree char *onset = plumb_test_table_to_csv (self->table, BASELINE_ROWS + 100, 30, FALSE);
  g_autoptr (GSubprocess) process =
      g_subprocess_new (G_SUBPROCESS_FLAGS_STDOUT_PIPE | G_SUBPROCESS_FLAGS_STDERR_SILENCE, NULL,
                        program, "detect", "--follow", self->project, self->healthy, NULL);
  g_autoptr (GDataInputStream) lines =
      g_data_input_stream_new (g_subprocess_get_stdout_pipe (process));

  plumb_test_append (self->healthy, onset);
  assert_event (lines, "open", 700);

  /* The file is rotated in the middle of the incident. */
  g_free (write_rows (self->table, "healthy.csv", BASELINE_ROWS + 130, 100));
  assert_event (lines, "close", 700);

  g_subprocess_send_signal (process, SIGTERM);
  g_assert_null (g_data_input_stream_read_line (lines, NULL, NULL, NULL));
  g_assert_true (g_subprocess_wait (process, NULL, NULL));
  g_assert_cmpint (g_subprocess_get_exit_status (process), ==, 1);
}

static void
test_post_mortem (Fixture *self, gconstpointer data)
{
  const PlumbTestFault faults[] = { { 4, 300, 12, 1.3 }, { 9, 700, 12, 4 } };
  g_autoptr (PlumbTable) table = plumb_test_chains_run (
      &(PlumbTestChains){ 2, 5, 2, N_ROWS, 0.01, 0.35, 1 }, faults, G_N_ELEMENTS (faults));
  g_autofree char *export = write_rows (table, "outage.csv", 0, N_ROWS);
  g_autofree char *markdown = plumb_test_file ("incident.md", NULL);
  g_autofree char *html = plumb_test_file ("incident.html", NULL);
  g_autofree char *text = NULL, *page = NULL;
  g_autoptr (PlumbTestRun) run = NULL;

  expect (plumb_test_cli ("learn", export, "-o", self->project, "--force", NULL), 0, "");
  run = plumb_test_cli ("detect", self->project, NULL);
  g_assert_cmpint (run->status, ==, 1);
  g_assert_true (g_str_has_prefix (run->output, "Incident 2: "));
  g_assert_nonnull (strstr (run->output, "\nIncident 1: "));

  expect (plumb_test_cli ("baseline", self->project, "--note", IN_FIRST_FAULT, "--cause",
                          "<b>*a*|\n# b", NULL),
          0, "");
  expect (plumb_test_cli ("incident", self->project, NULL), 0,
          "2026-01-03 10:20:00 UTC — The incident begins");
  expect (plumb_test_cli ("incident", self->project, "--incident=3", NULL), 2, "has 2 incidents");

  expect (plumb_test_cli ("incident", self->project, "-o", markdown, NULL), 0, "");
  g_assert_true (g_file_get_contents (markdown, &text, NULL, NULL));
  g_assert_nonnull (strstr (text, "\nCause: \\<b\\>\\*a\\*\\| \\# b\n"));
  g_assert_nonnull (strstr (text, "\n| s1/m4 |"));
  g_assert_nonnull (strstr (text, " · outage.csv"));
  g_assert_nonnull (strstr (text, "]: data:image/png;base64,"));

  /* Markdown is there to be edited, so it is not replaced unasked. */
  expect (plumb_test_cli ("incident", self->project, "-o", markdown, NULL), 2, "--force");

  expect (plumb_test_cli ("incident", self->project, "-o", html, NULL), 0, "");
  g_assert_true (g_file_get_contents (html, &page, NULL, NULL));
  g_assert_nonnull (strstr (page, "Cause: &lt;b&gt;"));
}

/* Each of a hundred services has a steady CPU, and a latency that bursts now and then. The CPU of
 * service 7 is pinned for the five rows from @fault_row. */
static char *
write_bursty_system (GRand *rand, const char *name, guint first_row, guint n_rows, guint fault_row)
{
  g_autoptr (GString) text = g_string_new ("time");
  guint bursts[100] = { 0 };

  for (guint service = 0; service < G_N_ELEMENTS (bursts); service++)
    g_string_append_printf (text, ",%c%c/cpu_percent,%c%c/latency_ms", 'a' + service / 10,
                            'a' + service % 10, 'a' + service / 10, 'a' + service % 10);

  for (guint row = first_row; row < first_row + n_rows; row++)
    {
      g_string_append_printf (text, "\n%.0f", plumb_test_time (row));
      for (guint service = 0; service < G_N_ELEMENTS (bursts); service++)
        {
          const gboolean is_pinned = service == 7 && row >= fault_row && row < fault_row + 5;

          bursts[service] = g_rand_double (rand) < 0.01 ? 4 : MAX (bursts[service], 1) - 1;
          g_string_append_printf (text, ",%d,%d", is_pinned ? 95 : g_rand_int_range (rand, 8, 12),
                                  g_rand_int_range (rand, 90, 110) * (bursts[service] ? 50 : 1));
        }
    }

  return plumb_test_file (name, text->str);
}

static void
test_bursts_drown_no_fault (void)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (1);
  g_autofree char *baseline = write_bursty_system (rand, "bursts.csv", 0, BASELINE_ROWS, N_ROWS);
  g_autofree char *later = write_bursty_system (rand, "pinned.csv", BASELINE_ROWS, 1500, 2000);
  g_autofree char *project = plumb_test_file ("bursts.plumb", NULL);

  expect (plumb_test_cli ("learn", baseline, "-o", project, NULL), 0, "");
  expect (plumb_test_cli ("detect", project, later, "--top=1", NULL), 1, " ah/cpu_percent\n");
}

/* The gateway answers some requests itself, so its latency is the shorter and rises the more. */
static char *
write_gateway (GRand *rand, const char *name, guint first_row, guint slow_row, guint end_row)
{
  g_autoptr (GString) text =
      g_string_new ("time,api-gateway/cpu,cart/cpu,api-gateway/latency,cart/latency\n");

  for (guint row = first_row; row < end_row; row++)
    {
      const double delay = row >= slow_row ? 300 : 0;
      const double gateway = g_rand_double_range (rand, 40, 42) + delay;

      g_string_append_printf (text, "%u,1,2,%.1f,%.1f\n", 1767225600 + 60 * row, gateway,
                              g_rand_double_range (rand, 60, 62) + delay);
    }

  return plumb_test_file (name, text->str);
}

static void
test_gateway_only_reports (void)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (1);
  g_autofree char *baseline = write_gateway (rand, "calm.csv", 0, N_ROWS, BASELINE_ROWS);
  g_autofree char *later = write_gateway (rand, "slow.csv", BASELINE_ROWS, 600, 610);
  g_autofree char *project = plumb_test_file ("gateway.plumb", NULL);

  expect (plumb_test_cli ("learn", baseline, "-o", project, NULL), 0, "");
  expect (plumb_test_cli ("detect", project, later, "--top=1", NULL), 1, " cart/latency\n");
}

/* The example's first fault alarms for only half of its length. */
static void
test_breaks_last_with_their_incident (void)
{
  const char *normal =
      g_test_get_filename (G_TEST_DIST, "../data/examples/shop-normal.csv.xz", NULL);
  const char *faults =
      g_test_get_filename (G_TEST_DIST, "../data/examples/shop-faults.csv.xz", NULL);
  g_autofree char *project = plumb_test_file ("shop.plumb", NULL);
  g_autoptr (PlumbTestRun) run = NULL;
  g_autoptr (JsonObject) answer = NULL;
  JsonObject *incident;
  JsonArray *broken;
  double last_seconds = 0;

  expect (plumb_test_cli ("learn", normal, "-o", project, NULL), 0, "");
  run = plumb_test_cli ("detect", project, faults, "--json", NULL);
  answer = plumb_test_run_get_json (run);
  incident = json_array_get_object_element (json_object_get_array_member (answer, "incidents"), 0);
  broken = json_object_get_array_member (incident, "broken");
  for (guint i = 0; i < json_array_get_length (broken); i++)
    last_seconds =
        fmax (last_seconds,
              json_object_get_double_member (json_array_get_object_element (broken, i), "end"));

  g_assert_cmpfloat (last_seconds, ==, json_object_get_double_member (incident, "end"));
}

static void
test_wildcards_and_strays (Fixture *self, gconstpointer data)
{
  g_autofree char *tomorrow = plumb_test_table_to_csv (self->table, BASELINE_ROWS + 400, 1, FALSE);
  g_autoptr (PlumbTestRun) run = NULL;

  expect (plumb_test_cli ("baseline", self->project, "--mute", "db/*", NULL), 2, "has no metric");
  expect (plumb_test_cli ("baseline", self->project, "--mute", "s?/m4", NULL), 0, "");
  expect (plumb_test_cli ("detect", self->project, self->faulty, NULL), 0, "Checked 10 of 10");

  plumb_test_append (self->healthy, tomorrow);
  run = plumb_test_cli ("detect", self->project, self->healthy, NULL);
  g_assert_cmpint (run->status, ==, 0);
  g_assert_nonnull (strstr (run->errors, "1 row has a stray time, 2026-01-04 09:20:00"));
}

static void
assert_flow_event (GDataInputStream *lines, const char *event, double earliest_seconds)
{
  g_autofree char *line = g_data_input_stream_read_line (lines, NULL, NULL, NULL);
  g_autoptr (JsonObject) json = plumb_json_parse (line, strlen (line), NULL);

  g_assert_cmpstr (json_object_get_string_member (json, "event"), ==, event);
  g_assert_cmpfloat (json_object_get_double_member (json, "time"), >=, earliest_seconds);
}

static void
test_stall (Fixture *self, gconstpointer data)
{
  double start_seconds = (double) g_get_real_time () / G_USEC_PER_SEC;
  g_autofree char *program = plumb_helper_get_path ("plumbline-cli");
  g_autofree char *live = write_rows (self->table, "live.csv", BASELINE_ROWS, 50);
  g_autofree char *more = plumb_test_table_to_csv (self->table, BASELINE_ROWS + 50, 10, FALSE);
  g_autoptr (GSubprocess) process = g_subprocess_new (
      G_SUBPROCESS_FLAGS_STDOUT_PIPE | G_SUBPROCESS_FLAGS_STDERR_SILENCE, NULL, program, "detect",
      "--follow", "--stall-after=1", self->project, live, NULL);
  g_autoptr (GDataInputStream) lines =
      g_data_input_stream_new (g_subprocess_get_stdout_pipe (process));

  assert_flow_event (lines, "stall", start_seconds + 1);
  plumb_test_append (live, more);
  assert_flow_event (lines, "resume", start_seconds + 1);

  g_subprocess_send_signal (process, SIGTERM);
  g_assert_true (g_subprocess_wait (process, NULL, NULL));
  g_assert_cmpint (g_subprocess_get_exit_status (process), ==, 1);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add ("/detect/json", Fixture, NULL, set_up, test_json, tear_down);
  g_test_add ("/detect/post-mortem", Fixture, NULL, set_up, test_post_mortem, tear_down);
  g_test_add ("/detect/wildcards-and-strays", Fixture, NULL, set_up, test_wildcards_and_strays,
              tear_down);
  g_test_add_func ("/detect/bursts-drown-no-fault", test_bursts_drown_no_fault);
  g_test_add_func ("/detect/gateway-only-reports", test_gateway_only_reports);
  g_test_add_func ("/detect/breaks-last", test_breaks_last_with_their_incident);
  g_test_add ("/detect/statuses", Fixture, NULL, set_up, test_statuses, tear_down);
  g_test_add ("/detect/changes", Fixture, NULL, set_up, test_changes, tear_down);
  g_test_add ("/detect/timeline", Fixture, NULL, set_up, test_timeline, tear_down);
  g_test_add ("/detect/choices-are-saved", Fixture, NULL, set_up, test_choices_are_saved,
              tear_down);
  g_test_add ("/detect/validate", Fixture, NULL, set_up, test_validate, tear_down);
  g_test_add ("/detect/follow", Fixture, NULL, set_up, test_follow, tear_down);
  g_test_add ("/detect/stall", Fixture, NULL, set_up, test_stall, tear_down);

  return g_test_run ();
}
