/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Against Prometheus itself, backfilled, behind a private authority, a password and a path. */

#include "config.h"

#include <glib/gstdio.h>
#include <math.h>

#include "metrics/import/plumb-import.h"
#include "metrics/import/prometheus/plumb-prometheus-client.h"
#include "metrics/import/prometheus/plumb-prometheus-feed.h"
#include "support/plumb-test-cli.h"
#include "support/plumb-test-prometheus.h"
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

static PlumbTestPrometheus *server;
static char *address;
static char *ca_file;

/* One target is scraped every second. The other is scraped every 15 s, a quarter of a second late,
 * and is gone after a minute. */
static char *
make_samples (void)
{
  GString *text = g_string_new (NULL);

  for (int i = 0; i < N_SECONDS; i++)
    g_string_append_printf (text, REQUESTS " %d %d\n", 3 * i, NOON + i);
  for (int i = 0; i < N_SECONDS; i++)
    g_string_append_printf (text, "load{host=\"a\"} %d %d\n", i % 7, NOON + i);
  for (int i = 0; i < 5; i++)
    g_string_append_printf (text, "brief{path=\"C:\\\\\\\"é\\\"\"} %d %d.25\n", i, NOON + 15 * i);

  return g_string_free (text, FALSE);
}

static void
start_server (void)
{
  g_autofree char *samples = make_samples ();

#define NEW_KEY "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -days 2 "
  plumb_test_prometheus_run (server, NEW_KEY "-subj /CN=authority -keyout ca.key -out ca.pem");
  plumb_test_prometheus_run (
      server,
      NEW_KEY "-subj /CN=server -keyout server.key -out server.pem -CA ca.pem -CAkey ca.key "
              "-addext subjectAltName=IP:127.0.0.1 -addext basicConstraints=CA:FALSE");
  plumb_test_prometheus_write (server, "web.yml",
                               "tls_server_config: {cert_file: server.pem, key_file: server.key}\n"
                               "basic_auth_users: {ann: '" PASSWORD_HASH "'}\n");
  plumb_test_prometheus_start (server, samples,
                               "--web.config.file=web.yml --web.route-prefix=/prom "
                               "--query.max-samples=" MAX_SAMPLES);
  address = g_strdup_printf ("https://127.0.0.1:%u/prom", server->port);
}

static PlumbPrometheusQuery *
new_query (const char *expressions, double n_seconds, double step_seconds)
{
  PlumbPrometheusQuery *query = plumb_prometheus_query_new (NULL);

  query->address = g_strdup (address);
  query->auth = PLUMB_HTTP_AUTH_BASIC;
  query->user = g_strdup ("ann");
  query->ca_file = g_strdup (ca_file);
  g_strfreev (query->expressions);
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
  query->auth = PLUMB_HTTP_AUTH_NONE;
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
  g_autofree char *password_file = g_build_filename (server->folder, "password", NULL);
  g_autofree char *output = g_build_filename (server->folder, "fetched.jsonl", NULL);
  g_autoptr (PlumbTestRun) done = NULL;
  g_autoptr (PlumbSamples) samples = NULL;

  plumb_test_prometheus_write (server, "password", PASSWORD "\r\n");
  done =
      plumb_test_cli ("fetch", address, "-q", "requests_total", "--from", "2026-03-14 13:00 +01:00",
                      "--to", "2026-03-15", "--step", "1s", "--user", "ann", "--password-file",
                      password_file, "--ca-file", ca_file, "-o", output, NULL);
  g_assert_cmpstr (done->errors, ==,
                   "Fetched 1 metric, from 2026-03-14 12:00:00 UTC to 2026-03-14 15:28:19 UTC.\n");
  g_assert_cmpint (done->status, ==, 0);

  samples = plumb_import ((const char *[]){ output, NULL }, NULL, NULL, NULL);
  assert_every_second (samples, REQUESTS, 3);
}

int
main (int argc, char **argv)
{
  int status;

  g_setenv ("ASAN_OPTIONS", SANITIZER_OPTIONS, TRUE);
  g_test_init (&argc, &argv, NULL);
  g_test_add_data_func ("/real-server/long-range/scraped", GINT_TO_POINTER (0), test_long_range);
  g_test_add_data_func ("/real-server/long-range/stepped", GINT_TO_POINTER (1), test_long_range);
  g_test_add_func ("/real-server/expression", test_expression);
  g_test_add_func ("/real-server/no-repeats", test_no_repeats);
  g_test_add_func ("/real-server/refusals", test_refusals);
  g_test_add_func ("/real-server/command", test_command);

  server = plumb_test_prometheus_new ();
  ca_file = g_build_filename (server->folder, "ca.pem", NULL);
  start_server ();
  status = g_test_run ();
  plumb_test_prometheus_free (server);

  return status;
}
