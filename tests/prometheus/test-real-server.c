/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Against Prometheus itself, backfilled, behind a private authority, a password and a path. */

#include "config.h"

#include <glib/gstdio.h>
#include <math.h>
#include <signal.h>
#include <sys/prctl.h>

#include "metrics/import/plumb-import.h"
#include "metrics/import/prometheus/plumb-prometheus-client.h"
#include "metrics/import/prometheus/plumb-prometheus-feed.h"
#include "support/plumb-test-cli.h"
#include "support/plumb-test-series.h"

#define PASSWORD "sesame"
#define PASSWORD_HASH "$2b$04$imzczfTwGyLQ/uctD.lXW.6lj4PTCfAg2Sj5ougm8UnF.TOb3Hj8."
#define NOON 1773489600
#define N_SECONDS 12500
#define REQUESTS "requests_total{host=\"a\"}"

/* Small enough that the server refuses a chunk of both requests_total and load. */
#define MAX_SAMPLES "12000"

/* LeakSanitizer crashes on the thread-local storage of GnuTLS, which is loaded late. */
#define SANITIZER_OPTIONS "intercept_tls_get_addr=0"

#ifdef __SANITIZE_ADDRESS__
#include <sanitizer/asan_interface.h>

const char *
__asan_default_options (void)
{
  return SANITIZER_OPTIONS;
}
#endif

static char *folder;
static char *address;
static char *ca_file;

static void
write_file (const char *name, const char *content)
{
  g_autofree char *path = g_build_filename (folder, name, NULL);

  g_assert_true (g_file_set_contents (path, content, -1, NULL));
}

static void
die_with_parent (gpointer data)
{
  prctl (PR_SET_PDEATHSIG, SIGKILL);
}

static GSubprocess *
spawn (const char *command)
{
  g_autoptr (GSubprocessLauncher) launcher =
      g_subprocess_launcher_new (G_SUBPROCESS_FLAGS_STDOUT_PIPE | G_SUBPROCESS_FLAGS_STDERR_MERGE);
  g_auto (GStrv) words = g_strsplit (command, " ", -1);
  g_autoptr (GError) error = NULL;
  GSubprocess *process;

  g_subprocess_launcher_set_cwd (launcher, folder);
  g_subprocess_launcher_set_child_setup (launcher, die_with_parent, NULL, NULL);
  process = g_subprocess_launcher_spawnv (launcher, (const char *const *) words, &error);
  g_assert_no_error (error);

  return process;
}

static void
run (const char *command)
{
  g_autoptr (GSubprocess) process = spawn (command);
  g_autofree char *output = NULL;

  if (!g_subprocess_communicate_utf8 (process, NULL, NULL, &output, NULL, NULL)
      || !g_subprocess_get_successful (process))
    g_error ("%s: %s", command, output);
}

/* One target is scraped every second. The other is scraped every 15 s, a quarter of a second late,
 * and is gone after a minute. */
static void
backfill (void)
{
  g_autoptr (GString) text = g_string_new (NULL);

  for (int i = 0; i < N_SECONDS; i++)
    g_string_append_printf (text, REQUESTS " %d %d\n", 3 * i, NOON + i);
  for (int i = 0; i < N_SECONDS; i++)
    g_string_append_printf (text, "load{host=\"a\"} %d %d\n", i % 7, NOON + i);
  for (int i = 0; i < 5; i++)
    g_string_append_printf (text, "brief{path=\"C:\\\\\\\"é\\\"\"} %d %d.25\n", i, NOON + 15 * i);

  write_file ("metrics.txt", g_string_append (text, "# EOF\n")->str);
  run ("promtool tsdb create-blocks-from openmetrics metrics.txt data");
}

static GSubprocess *
start_server (void)
{
  g_autoptr (GDataInputStream) log = NULL;
  GSubprocess *server;
  gboolean is_ready = FALSE;

#define NEW_KEY "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -days 2 "
  run (NEW_KEY "-subj /CN=authority -keyout ca.key -out ca.pem");
  run (NEW_KEY "-subj /CN=server -keyout server.key -out server.pem -CA ca.pem -CAkey ca.key "
               "-addext subjectAltName=IP:127.0.0.1 -addext basicConstraints=CA:FALSE");
  write_file ("prometheus.yml", "");
  write_file ("web.yml", "tls_server_config: {cert_file: server.pem, key_file: server.key}\n"
                         "basic_auth_users: {ann: '" PASSWORD_HASH "'}\n");
  backfill ();

  server =
      spawn ("prometheus --config.file=prometheus.yml --web.config.file=web.yml "
             "--web.listen-address=127.0.0.1:0 --web.route-prefix=/prom --storage.tsdb.path=data "
             "--storage.tsdb.retention.time=100y --query.max-samples=" MAX_SAMPLES);
  log = g_data_input_stream_new (g_subprocess_get_stdout_pipe (server));
  g_filter_input_stream_set_close_base_stream (G_FILTER_INPUT_STREAM (log), FALSE);

  while (address == NULL || !is_ready)
    {
      g_autofree char *line = g_data_input_stream_read_line (log, NULL, NULL, NULL);

      g_assert_nonnull (line);
      is_ready |= strstr (line, "Server is ready") != NULL;
      if (strstr (line, "Listening on") != NULL)
        address = g_strdup_printf ("https://127.0.0.1:%u/prom",
                                   (guint) g_ascii_strtoull (strrchr (line, ':') + 1, NULL, 10));
    }

  return server;
}

static PlumbPrometheusQuery *
new_query (const char *expressions, double n_seconds, double step_seconds)
{
  PlumbPrometheusQuery *query = plumb_prometheus_query_new (NULL);

  query->address = g_strdup (address);
  query->auth = PLUMB_PROMETHEUS_AUTH_BASIC;
  query->user = g_strdup ("ann");
  query->ca_file = g_strdup (ca_file);
  query->expressions = g_strsplit (expressions, ";", -1);
  query->from_seconds = NOON;
  query->to_seconds = NOON + n_seconds;
  query->step_seconds = step_seconds;

  return query;
}

static PlumbSamples *
fetch (PlumbPrometheusQuery *query, const char *password, GError **error)
{
  g_autoptr (PlumbPrometheusFeed) feed = plumb_prometheus_feed_new (query, password, 0, error);

  plumb_prometheus_query_unref (query);

  return feed != NULL ? plumb_prometheus_feed_read (feed, NULL, error) : NULL;
}

static void
assert_every_second (const PlumbSamples *samples, const char *name, double slope)
{
  const PlumbSeries *series = plumb_test_series_find (samples, name);

  g_assert_cmpuint (plumb_series_get_length (series), ==, N_SECONDS);
  for (int i = 0; i < N_SECONDS; i++)
    {
      g_assert_cmpfloat (plumb_series_get_times (series)[i], ==, NOON + i);
      g_assert_cmpfloat (plumb_series_get_values (series)[i], ==, slope * i);
    }
}

static void
test_long_range (gconstpointer step_seconds)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (PlumbSamples) samples =
      fetch (new_query ("{host=\"a\"};load", N_SECONDS + 600, GPOINTER_TO_INT (step_seconds)),
             PASSWORD, &error);

  g_assert_no_error (error);
  g_assert_cmpuint (samples->series->len, ==, 2);
  g_assert_cmpuint (samples->notes->len, ==, 0);
  assert_every_second (samples, REQUESTS, 3);
}

static void
test_expression (void)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (PlumbSamples) samples =
      fetch (new_query ("sum(requests_total) * 2;rate(requests_total[4s])", N_SECONDS - 1, 1),
             PASSWORD, &error);

  g_assert_no_error (error);
  assert_every_second (samples, "sum(requests_total) * 2", 6);
  g_assert_cmpint (plumb_test_series_find (samples, "rate(requests_total[4s]){host=\"a\"}")->kind,
                   ==, PLUMB_KIND_GAUGE);
}

/* A plain range query would give 73 points here, most of them repeats. */
static void
test_no_repeats (void)
{
  g_autoptr (PlumbSamples) scraped = fetch (new_query ("brief", 600, 0), PASSWORD, NULL);
  g_autoptr (PlumbSamples) stepped = fetch (new_query ("brief;misspelt", 600, 5), PASSWORD, NULL);
  const char *name = "brief{path=\"C:\\\\\\\"é\\\"\"}";

  plumb_test_assert_series (scraped, name, "2026-03-14T12:00:00.250Z=0 +15=1 +15=2 +15=3 +15=4");
  plumb_test_assert_series (stepped, name, "2026-03-14T12:00:05Z=0 +15=1 +15=2 +15=3 +15=4");
  plumb_test_assert_note (stepped, "“misspelt” has no samples");
}

static void
assert_refused (PlumbPrometheusQuery *query, const char *password, const char *cause)
{
  g_autoptr (GError) error = NULL;

  g_assert_null (fetch (query, password, &error));
  plumb_test_assert_message (error, cause);
}

static void
test_refusals (void)
{
  PlumbPrometheusQuery *query;

  assert_refused (new_query ("rate(up", 60, 0), PASSWORD, "unclosed left parenthesis");
  assert_refused (new_query ("misspelt", 60, 0), PASSWORD, "“misspelt” has no samples");
  assert_refused (new_query ("load", 60, 0), "wrong", "was not accepted");

  query = new_query ("load", 60, 0);
  query->auth = PLUMB_PROMETHEUS_AUTH_NONE;
  assert_refused (query, NULL, "asks for a password");

  query = new_query ("load", 60, 0);
  g_clear_pointer (&query->ca_file, g_free);
  assert_refused (query, PASSWORD, "not trusted");

  query = new_query ("load", 60, 0);
  *strrchr (query->address, '/') = '\0';
  assert_refused (query, PASSWORD, "may lack a path");
}

static void
test_command (void)
{
  g_autofree char *password_file = g_build_filename (folder, "password", NULL);
  g_autofree char *output = g_build_filename (folder, "fetched.jsonl", NULL);
  g_autoptr (PlumbTestRun) done = NULL;
  g_autoptr (PlumbSamples) samples = NULL;

  write_file ("password", PASSWORD "\r\n");
  done =
      plumb_test_cli ("fetch", address, "-q", "requests_total", "--from", "2026-03-14 13:00 +01:00",
                      "--to", "2026-03-15", "--step", "1s", "--user", "ann", "--password-file",
                      password_file, "--ca-file", ca_file, "-o", output, NULL);
  g_assert_cmpstr (done->errors, ==,
                   "Fetched 1 metric, from 2026-03-14 12:00:00 to 2026-03-14 15:28:19.\n");
  g_assert_cmpint (done->status, ==, 0);

  samples = plumb_import ((const char *[]){ output, NULL }, NULL, NULL, NULL);
  assert_every_second (samples, REQUESTS, 3);
}

int
main (int argc, char **argv)
{
  g_autoptr (GSubprocess) server = NULL;
  g_autofree char *removal = NULL;
  int status;

  g_setenv ("ASAN_OPTIONS", SANITIZER_OPTIONS, TRUE);
  g_test_init (&argc, &argv, NULL);
  g_test_add_data_func ("/real-server/long-range/scraped", GINT_TO_POINTER (0), test_long_range);
  g_test_add_data_func ("/real-server/long-range/stepped", GINT_TO_POINTER (1), test_long_range);
  g_test_add_func ("/real-server/expression", test_expression);
  g_test_add_func ("/real-server/no-repeats", test_no_repeats);
  g_test_add_func ("/real-server/refusals", test_refusals);
  g_test_add_func ("/real-server/command", test_command);

  folder = g_dir_make_tmp ("plumbline-prometheus-XXXXXX", NULL);
  g_assert_nonnull (folder);
  ca_file = g_build_filename (folder, "ca.pem", NULL);
  server = start_server ();
  status = g_test_run ();

  g_subprocess_force_exit (server);
  g_subprocess_wait (server, NULL, NULL);
  removal = g_strconcat ("rm -r ../", strrchr (folder, '/') + 1, NULL);
  run (removal);

  return status;
}
